"""Input as data. The window, a test and a replay all feed the same events.

A *control* is a physical thing: a key by its lower-case name ("space", "a", "1", "left"), or
"mouse:left", "wheel:up", "pad:a", "pad:dpleft", or half a stick axis such as "pad:leftx-".
An *action* is a name that any number of controls are bound to.
"""

import string
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from graftwood.base.faults import callers, problem_in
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
    """Lets an event report an action that nobody declares."""

    __slots__ = ("_input_",)
    _input_: "Input"
    """Whose event it is. This is no field, so that nothing stores it."""

    def _is_among(self, action: str, actions: tuple[str, ...]) -> bool:
        if action not in actions and hasattr(self, "_input_"):
            self._input_._check_(action)
        return action in actions


@dataclass
class InputEvent(_Sourced):
    """A control going down or up, or the mouse moving. `position` is in viewport pixels."""

    control: str
    """The key, button or axis, such as "space" or "pad:a"."""
    strength: float = 1.0
    """How far it is down, from 0 to 1."""
    position: Vector2 = field(default_factory=Vector2)
    pressed_actions: tuple[str, ...] = ()
    """The actions that this event began."""
    released_actions: tuple[str, ...] = ()
    """The actions that it ended."""
    accepted: bool = False
    """Whether a node has called `accept`."""

    @property
    def pressed(self) -> bool:
        """Whether the control is now down."""
        return self.strength > DEAD_ZONE

    @property
    def is_motion(self) -> bool:
        """Whether this is the mouse moving."""
        return self.control == MOTION

    def is_action_pressed(self, action: str) -> bool:
        """Whether this event began that action."""
        return self._is_among(action, self.pressed_actions)

    def is_action_released(self, action: str) -> bool:
        """Whether this event ended that action."""
        return self._is_among(action, self.released_actions)

    def accept(self) -> None:
        """Keep the event from the nodes that have not had it yet."""
        self.accepted = True


Feed = tuple[str, float, Vector2 | None]


class Input:
    """The state of the actions. A change shows at once; its event comes with the next frame."""

    def __init__(self, problems: ProblemLog | None = None) -> None:
        self._problems = problems or ProblemLog()
        self._unknown_: dict[str, Problem] = {}
        self.mouse_position = Vector2()
        self.actions: dict[str, tuple[str, ...]] = dict(DEFAULT_ACTIONS)
        self._held_: dict[str, float] = {}
        self._queue: list[InputEvent] = []
        self._current: list[InputEvent] = []
        self._listeners_: list[Callable[[Feed], None]] = []

    def press(self, action: str, strength: float = 1.0) -> None:
        """Hold an action down, as a test or a scripted player does."""
        self._check_(action)
        self.feed(f"action:{action}", strength)

    def release(self, action: str) -> None:
        """Let go of an action that `press` holds."""
        self.feed(f"action:{action}", 0.0)

    def move_mouse(self, x: float, y: float) -> None:
        """Move the mouse to a point of the viewport."""
        self.feed(MOTION, 0.0, Vector2(x, y))

    def feed(self, control: str, strength: float = 1.0, position: Vector2 | None = None) -> None:
        """Set how far a control is down, from 0 to 1. This is what the window calls."""
        strength = float(strength) if strength > DEAD_ZONE else 0.0
        if control != MOTION and self._held_.get(control, 0.0) == strength:
            return
        for listener in self._listeners_:
            listener((control, strength, position))
        if position is not None:
            self.mouse_position = Vector2(float(position[0]), float(position[1]))
        bound = [action for action, controls in self.actions.items() if control in controls]
        if control.startswith("action:"):
            bound = [control.removeprefix("action:")]
        before = [action for action in bound if self.is_pressed(action)]
        if strength:
            self._held_[control] = strength
        else:
            self._held_.pop(control, None)
        pressed = tuple(a for a in bound if a not in before and self.is_pressed(a))
        released = tuple(a for a in before if not self.is_pressed(a))
        self._queue.append(InputEvent(control, strength, self.mouse_position, pressed, released))

    def get_strength(self, action: str) -> float:
        """How far an action is down, from 0 to 1."""
        self._check_(action)
        held = self._held_
        if not held:
            return 0.0
        return max(held.get(c, 0.0) for c in (f"action:{action}", *self.actions.get(action, ())))

    def is_pressed(self, action: str) -> bool:
        """Whether an action is held."""
        return self.get_strength(action) > 0

    def is_just_pressed(self, action: str) -> bool:
        """True for the one frame after a press, however short, unless a node accepted it."""
        self._check_(action)
        return any(action in e.pressed_actions and not e.accepted for e in self._current)

    def is_just_released(self, action: str) -> bool:
        """True for the one frame after a release, unless a node accepted it."""
        self._check_(action)
        return any(action in e.released_actions and not e.accepted for e in self._current)

    def get_axis(self, negative: str, positive: str) -> float:
        """From -1 with the first action held, to 1 with the second."""
        return self.get_strength(positive) - self.get_strength(negative)

    def get_vector(
        self, left: str = "left", right: str = "right", up: str = "up", down: str = "down"
    ) -> Vector2:
        """The direction held, at most 1 long."""
        vector = Vector2(self.get_axis(left, right), self.get_axis(up, down))
        return vector.normalized() if vector.length() > 1 else vector

    def _check_(self, action: str) -> None:
        """An action that nobody declares is never pressed, so say so at the line that asks."""
        if action in self.actions or action in self._unknown_:
            return
        message = (
            f'there is no input action "{action}".{suggest(str(action), self.actions)} '
            "Declare a new one under [input] in mod.toml."
        )
        self._unknown_[action] = problem_in(callers(), message, "unknown-action")
        self._problems.find(Input, self._unknown_.values())

    def _bind_(self, layers: Iterable[Mapping[str, tuple[str, ...]]]) -> None:
        self._unknown_ = {}
        self._problems.find(Input, [])
        self.actions = dict(DEFAULT_ACTIONS)
        for layer in layers:
            self.actions.update(layer)

    def _begin_frame_(self) -> list[InputEvent]:
        self._current, self._queue = self._queue, []
        for event in self._current:
            event._input_ = self
        return self._current

    def _state_(self) -> dict[str, Any]:
        held = dict(sorted(self._held_.items()))
        return {"held": held, "queue": self._queue, "mouse": self.mouse_position}

    def _set_state_(self, state: dict[str, Any]) -> None:
        self._held_, self._queue, self._current = state["held"], state["queue"], []
        self.mouse_position = state["mouse"]
