"""Input as data. The window, a test and a replay all feed the same events.

A *control* is a physical thing: a key by its lower-case name ("space", "a", "1", "left"), or
"mouse:left", "wheel:up", "pad:a", "pad:dpleft", or half a stick axis such as "pad:leftx-".
An *action* is a name that any number of controls are bound to.
"""

import inspect
import string
import traceback
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from graftwood.base.ownership import frame_owner
from graftwood.base.problems import Problem, ProblemLog, suggest
from graftwood.scene.vector import Vector2

MOTION = "mouse:motion"
DEAD_ZONE = 0.25

DEFAULT_ACTIONS: dict[str, tuple[str, ...]] = {
    "left": ("left", "a", "pad:dpleft", "pad:leftx-"),
    "right": ("right", "d", "pad:dpright", "pad:leftx+"),
    "up": ("up", "w", "pad:dpup", "pad:lefty-"),
    "down": ("down", "s", "pad:dpdown", "pad:lefty+"),
    "accept": ("enter", "space", "pad:a"),
    "cancel": ("escape", "pad:b"),
    "click": ("mouse:left",),
}

_KEYS = """left right up down space enter escape tab backspace delete insert home end pageup
pagedown shift ctrl alt comma period slash backslash minus equal semicolon apostrophe grave
bracketleft bracketright"""
_PAD = """a b x y start back guide leftshoulder rightshoulder lefttrigger righttrigger leftstick
rightstick dpleft dpright dpup dpdown leftx- leftx+ lefty- lefty+ rightx- rightx+ righty- righty+"""
CONTROLS = frozenset(
    [
        *string.ascii_lowercase,
        *string.digits,
        *_KEYS.split(),
        *(f"f{number}" for number in range(1, 13)),
        *(f"num_{digit}" for digit in string.digits),
        *("mouse:left", "mouse:middle", "mouse:right", "wheel:up", "wheel:down"),
        *(f"pad:{name}" for name in _PAD.split()),
    ]
)


class _Sourced:
    __slots__ = ("_input",)
    _input: "Input"
    """Whose event it is. This is no field, so that nothing stores it."""

    def _is_among(self, action: str, actions: tuple[str, ...]) -> bool:
        if action not in actions and hasattr(self, "_input"):
            self._input._check(action)
        return action in actions


@dataclass
class InputEvent(_Sourced):
    """A control going down or up, or the mouse moving. `position` is in viewport pixels."""

    control: str
    strength: float = 1.0
    position: Vector2 = field(default_factory=Vector2)
    pressed_actions: tuple[str, ...] = ()
    released_actions: tuple[str, ...] = ()
    accepted: bool = False

    @property
    def pressed(self) -> bool:
        return self.strength > DEAD_ZONE

    @property
    def is_motion(self) -> bool:
        return self.control == MOTION

    def is_action_pressed(self, action: str) -> bool:
        return self._is_among(action, self.pressed_actions)

    def is_action_released(self, action: str) -> bool:
        return self._is_among(action, self.released_actions)

    def accept(self) -> None:
        """Keep the event from the nodes that have not had it yet."""
        self.accepted = True


Feed = tuple[str, float, Vector2 | None]


class Input:
    """The state of the actions. A change shows at once; its event comes with the next frame."""

    def __init__(self, problems: ProblemLog | None = None) -> None:
        self._problems = problems or ProblemLog()
        self._unknown: dict[str, Problem] = {}
        self.mouse_position = Vector2()
        self.actions: dict[str, tuple[str, ...]] = dict(DEFAULT_ACTIONS)
        self._held: dict[str, float] = {}
        self._queue: list[InputEvent] = []
        self._current: list[InputEvent] = []
        self._listeners: list[Callable[[Feed], None]] = []

    def press(self, action: str, strength: float = 1.0) -> None:
        """Hold an action down, as a test or a scripted player does."""
        self._check(action)
        self.feed(f"action:{action}", strength)

    def release(self, action: str) -> None:
        self.feed(f"action:{action}", 0.0)

    def move_mouse(self, x: float, y: float) -> None:
        self.feed(MOTION, 0.0, Vector2(x, y))

    def feed(self, control: str, strength: float = 1.0, position: Vector2 | None = None) -> None:
        """Set how far a control is down, from 0 to 1. This is what the window calls."""
        strength = float(strength) if strength > DEAD_ZONE else 0.0
        if control != MOTION and self._held.get(control, 0.0) == strength:
            return
        for listener in self._listeners:
            listener((control, strength, position))
        if position is not None:
            self.mouse_position = Vector2(float(position[0]), float(position[1]))
        bound = [action for action, controls in self.actions.items() if control in controls]
        if control.startswith("action:"):
            bound = [control.removeprefix("action:")]
        before = [action for action in bound if self.is_pressed(action)]
        if strength:
            self._held[control] = strength
        else:
            self._held.pop(control, None)
        pressed = tuple(a for a in bound if a not in before and self.is_pressed(a))
        released = tuple(a for a in before if not self.is_pressed(a))
        self._queue.append(InputEvent(control, strength, self.mouse_position, pressed, released))

    def get_strength(self, action: str) -> float:
        self._check(action)
        held = self._held
        if not held:
            return 0.0
        return max(held.get(c, 0.0) for c in (f"action:{action}", *self.actions.get(action, ())))

    def is_pressed(self, action: str) -> bool:
        return self.get_strength(action) > 0

    def is_just_pressed(self, action: str) -> bool:
        """True for the one frame after a press, however short, unless a node accepted it."""
        self._check(action)
        return any(action in e.pressed_actions and not e.accepted for e in self._current)

    def is_just_released(self, action: str) -> bool:
        self._check(action)
        return any(action in e.released_actions and not e.accepted for e in self._current)

    def get_axis(self, negative: str, positive: str) -> float:
        return self.get_strength(positive) - self.get_strength(negative)

    def get_vector(
        self, left: str = "left", right: str = "right", up: str = "up", down: str = "down"
    ) -> Vector2:
        """The direction held, at most 1 long."""
        vector = Vector2(self.get_axis(left, right), self.get_axis(up, down))
        return vector.normalized() if vector.length() > 1 else vector

    def _check(self, action: str) -> None:
        """An action that nobody declares is never pressed, so say so at the line that asks."""
        if action in self.actions or action in self._unknown:
            return
        message = (
            f'there is no input action "{action}".{suggest(str(action), self.actions)} '
            "Declare a new one under [input] in mod.toml."
        )
        problem = Problem(message)
        for frame, line in traceback.walk_stack(inspect.currentframe()):
            if mod := frame_owner(frame):
                problem = Problem(message, mod, frame.f_code.co_filename, line)
                break
        self._unknown[action] = problem
        self._problems.find(Input, self._unknown.values())

    def _bind(self, layers: Iterable[Mapping[str, tuple[str, ...]]]) -> None:
        self._unknown = {}
        self._problems.find(Input, [])
        self.actions = dict(DEFAULT_ACTIONS)
        for layer in layers:
            self.actions.update(layer)

    def _begin_frame(self) -> list[InputEvent]:
        self._current, self._queue = self._queue, []
        for event in self._current:
            event._input = self
        return self._current

    def _state(self) -> dict[str, Any]:
        held = dict(sorted(self._held.items()))
        return {"held": held, "queue": self._queue, "mouse": self.mouse_position}

    def _set_state(self, state: dict[str, Any]) -> None:
        self._held, self._queue, self._current = state["held"], state["queue"], []
        self.mouse_position = state["mouse"]
