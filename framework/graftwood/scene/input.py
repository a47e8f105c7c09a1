"""Input as data. The window, a test and a replay all feed the same events.

A *control* is a physical thing: a key by its lower-case name ("space", "a", "1", "left"), or
"mouse:left", "wheel:up", "pad:a", "pad:dpleft", or half a stick axis such as "pad:leftx-".
An *action* is a name that any number of controls are bound to.

All that a recording must hold goes through `feed` as one text: a control, "text:" and what was
typed, or "rebind:" and an action with its new controls.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import Any

from graftwood.base.faults import callers, problem_in
from graftwood.base.problems import GraftwoodError, Problem, ProblemLog, suggest
from graftwood.scene.control_names import AT, DEFAULT_ACTIONS, WASD, label_of, names_of
from graftwood.scene.control_names import CONTROLS as CONTROLS
from graftwood.scene.vector import Vector2

MOTION = "mouse:motion"
TEXT, REBIND = "text:", "rebind:"
DEAD_ZONE = 0.25
MOST_TYPED = 10_000
"""Characters in one paste, and so in one event of a recording."""

SOURCE_LANGUAGE = "en"
_MODIFIERS = ("shift", "ctrl", "alt")


class _Sourced:
    """What an event knows during its frame. None of this is a field, so nothing stores it."""

    __slots__ = ("_input_", "_key_", "_modifiers_")
    _input_: "Input"
    _key_: str
    """The control as it was fed, with its position."""
    _modifiers_: frozenset[str]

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

    @property
    def physical(self) -> str:
        """A key by its position, such as "at:w". For what no layout moves, it is `control`."""
        place = names_of(getattr(self, "_key_", self.control))[1]
        return place if place in CONTROLS else self.control

    @property
    def shift_pressed(self) -> bool:
        """Whether Shift was down as this happened."""
        return "shift" in getattr(self, "_modifiers_", ())

    @property
    def ctrl_pressed(self) -> bool:
        """Whether Ctrl, or Command, was down as this happened. With Alt too it is AltGr."""
        held = getattr(self, "_modifiers_", ())
        return "ctrl" in held and "alt" not in held

    @property
    def _is_text_(self) -> bool:
        return self.control.startswith(TEXT)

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


def _names_of(control: str | InputEvent) -> tuple[str, str]:
    key = control if isinstance(control, str) else getattr(control, "_key_", control.control)
    return names_of(key.removeprefix(AT))


def _binds(action: str, controls: tuple[str, ...], name: str, place: str) -> bool:
    letter = WASD.get(action)
    if letter in controls and place == f"{AT}{letter}":
        return True
    return place in controls or (name in controls and name != letter)


def _name_for(action: str, control: str | InputEvent) -> str:
    """An event's key goes by its letter, unless in this action that letter means another key."""
    if not isinstance(control, InputEvent):
        return str(control).lower()
    name, place = _names_of(control)
    return name if _binds(action, (name,), name, place) else place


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
        self._defaults = dict(DEFAULT_ACTIONS)
        self._rebound_: dict[str, tuple[str, ...]] = {}
        self._language_ = SOURCE_LANGUAGE
        """Kept with the input, because a recording holds it and a save does not."""
        self._disowned: set[str] = set()
        self._before_events_: Callable[[], None] = lambda: None
        self._copied_: str | None = None
        """Text that the window has yet to put on the clipboard."""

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

    def type_text(self, text: str) -> None:
        """Type or paste into the `LineEdit` that has the focus, up to 10,000 characters."""
        if not isinstance(text, str):
            raise GraftwoodError(f"type_text() takes text, not {text!r:.40}.")
        if len(text) > MOST_TYPED:
            self._problems.notice(f"That is too long to paste whole: {len(text):,} characters")
        # Windows types a character past U+FFFF as two halves, and a half cannot be stored.
        whole = text[:MOST_TYPED].encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        self.feed(TEXT + whole, 0.0)

    def rebind(self, action: str, controls: Iterable[str | InputEvent] | None) -> None:
        """Give an action the player's own controls, or with None its default ones again.

        Give a key that the player pressed as its event, which is right on every layout.
        They outlast reloads and loads. A recording holds them, so a rewind takes them back.
        """
        self._need(action)
        if not isinstance(controls, Iterable | None) or isinstance(controls, str):
            raise GraftwoodError(f'give a list of controls: rebind("{action}", ["j", "pad:a"]).')
        names = None if controls is None else [*{_name_for(action, c): 0 for c in controls}]
        for name in names or ():
            if name not in CONTROLS:
                advice = suggest(name[:40], CONTROLS) or ' Write one such as "space" or "pad:a".'
                raise GraftwoodError(f'"{name:.40}" is no key, button or axis.{advice}')
        self.feed(REBIND + json.dumps([action, names]), 0.0)

    def unbind(self, action: str, control: str | InputEvent) -> None:
        """Rebind an action without a control, or without the key of an event by any name."""
        self._need(action)
        names, controls = _names_of(control), self.actions[action]
        kept = [c for c in controls if c != control and not _binds(action, (c,), *names)]
        if len(kept) < len(controls):
            self.rebind(action, kept)

    def default_controls(self, action: str) -> tuple[str, ...]:
        """The controls that the game and its mods give an action, whatever the player chose."""
        self._need(action)
        return self._defaults.get(action, ())

    def actions_of(self, control: str | InputEvent) -> list[str]:
        """The actions that a control, or the key of an event, is bound to."""
        names = _names_of(control)
        return [action for action, bound in self.actions.items() if _binds(action, bound, *names)]

    def describe(self, control: str) -> str:
        """A control as a player reads it, in English: "Space", "D-pad left"."""
        return label_of(control)

    def feed(self, control: str, strength: float = 1.0, position: Vector2 | None = None) -> None:
        """Set how far a control is down, from 0 to 1. This is what the window calls."""
        control = control.removeprefix(AT)
        strength = float(strength) if strength > DEAD_ZONE else 0.0
        is_news = control == MOTION or control.startswith((TEXT, REBIND))
        if not is_news and self._held_.get(control, 0.0) == strength:
            return
        for listener in self._listeners_:
            listener((control, strength, position))
        if position is not None:
            self.mouse_position = Vector2(float(position[0]), float(position[1]))
        if control.startswith(REBIND):
            self._rebind(*json.loads(control.removeprefix(REBIND)))
        else:
            self._change(control, strength)

    def _change(self, control: str, strength: float) -> None:
        is_action = control.startswith("action:")
        bound = [control.removeprefix("action:")] if is_action else self.actions_of(control)
        before = [action for action in bound if self.is_pressed(action)]
        if strength:
            self._held_[control] = strength
        else:
            self._held_.pop(control, None)
        pressed = tuple(a for a in bound if a not in before and self.is_pressed(a))
        released = tuple(a for a in before if not self.is_pressed(a))
        self._queue.append(InputEvent(control, strength, self.mouse_position, pressed, released))

    def _rebind(self, action: str, controls: list[str] | None) -> None:
        """A held control that changes its meaning is let go, so that downs and ups pair."""
        rebound = {name: old for name, old in self._rebound_.items() if name != action}
        if controls is not None:
            rebound[action] = tuple(controls)
        before, meant = self.actions, {key: self.actions_of(key) for key in sorted(self._held_)}
        self.actions = after = before | self._chosen(rebound)
        changed = [key for key, actions in meant.items() if self.actions_of(key) != actions]
        self.actions = before
        for key in changed:
            self._change(key, 0.0)
        self.actions, self._rebound_ = after, rebound

    def _chosen(self, rebound: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        """A rebinding of an action whose mod is away waits for it."""
        return {name: rebound.get(name, controls) for name, controls in self._defaults.items()}

    def get_strength(self, action: str) -> float:
        """How far an action is down, from 0 to 1."""
        self._check_(action)
        held = self._held_
        if not held:
            return 0.0
        strongest = held.get(f"action:{action}", 0.0)
        controls = self.actions.get(action, ())
        for key, strength in held.items():
            if strength > strongest and _binds(action, controls, *names_of(key)):
                strongest = strength
        return strongest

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
        self._unknown_[action] = problem_in(callers(), self._no_such(action), "unknown-action")
        self._problems.find(Input, self._unknown_.values())

    def _need(self, action: str) -> None:
        if not isinstance(action, str) or action not in self.actions:
            raise GraftwoodError(self._no_such(action), code="unknown-action")

    def _no_such(self, action: str) -> str:
        return (
            f'there is no input action "{action}".{suggest(str(action), self.actions)} '
            "Declare a new one under [input] in mod.toml."
        )

    def _bind_(self, layers: Iterable[Mapping[str, tuple[str, ...]]]) -> None:
        self._unknown_ = {}
        self._problems.find(Input, [])
        self._defaults = dict(DEFAULT_ACTIONS)
        for layer in layers:
            self._defaults.update(layer)
        self.actions = self._chosen(self._rebound_)

    def _is_down_(self, control: str) -> bool:
        """Whether a control is held, or its release has yet to come."""
        keys = [*self._held_, *(event.control for event in self._queue)]
        return any(names_of(key)[0] == control for key in keys)

    def _disown_(self, control: str, press: InputEvent | None = None) -> None:
        """Nobody is to hear the release of this control. `press` is an event of this frame."""
        later = dropwhile(lambda event: event is not press, self._current)
        if release := next((e for e in later if e.control == control and not e.pressed), None):
            release.accept()
        elif self._is_down_(control):
            self._disowned.add(control)

    def _begin_frame_(self) -> list[InputEvent]:
        self._current = []
        self._before_events_()
        self._current, self._queue = self._queue, []
        if not self._current:
            return []
        modifiers = frozenset(self._held_.keys() & _MODIFIERS)
        for event in reversed(self._current):
            event._input_, event._key_, event._modifiers_ = self, event.control, modifiers
            event.control = names_of(event.control)[0]
            if event.control in _MODIFIERS:
                modifiers ^= {event.control}
        for event in self._current:
            if event.control in self._disowned:
                event.accept()
                if not event.pressed:
                    self._disowned.remove(event.control)
        return self._current

    def _state_(self) -> dict[str, Any]:
        held = dict(sorted(self._held_.items()))
        player = {
            "bindings": {action: list(controls) for action, controls in self._rebound_.items()},
            "language": self._language_,
            "disowned": sorted(self._disowned),
        }
        return {"held": held, "queue": self._queue, "mouse": self.mouse_position, "player": player}

    def _set_state_(self, state: dict[str, Any]) -> None:
        self._held_, self._queue, self._current = state["held"], state["queue"], []
        self.mouse_position, player = state["mouse"], state.get("player", {})
        self._rebound_ = {action: tuple(c) for action, c in player.get("bindings", {}).items()}
        self.actions = self.actions | self._chosen(self._rebound_)
        self._language_ = player.get("language", SOURCE_LANGUAGE)
        self._disowned = set(player.get("disowned", ()))
