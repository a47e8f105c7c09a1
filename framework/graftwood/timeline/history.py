"""What is kept of the past, within a budget. Nothing here touches a game.

Time is counted in *ticks*: frames played since recording began. Unlike `game.frame`, a load
does not set that count back.
"""

from bisect import bisect_right
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal, NamedTuple

from graftwood.scene.clock import FPS
from graftwood.timeline.events import Event, Feed, FieldEdit, Load, Write
from graftwood.timeline.moments import Code, Moment

_EVENT_BYTES, _KEYFRAME_BYTES = 500, 2_000
"""Generous figures for the objects around an event and a packed snapshot."""


class Position(NamedTuple):
    """After frame `tick`, and after `done` of the events that came before the next."""

    tick: int
    done: int = 0


@dataclass(eq=False)
class Keyframe:
    position: Position
    moment: Moment
    code: Code
    """What played the frames after it."""
    until: Position | None = None
    """Where that ended, if before the next keyframe: no later state follows from this one."""


class Mark(NamedTuple):
    """Something to show on the timeline."""

    tick: int
    kind: Literal["reload", "fault", "edit", "scene"]
    text: str
    is_input: bool = False
    """It will happen again, whichever code plays that frame."""


def _size(thing: Event | Keyframe) -> int:
    if isinstance(thing, Keyframe | Write):
        return thing.moment.packed.size + _KEYFRAME_BYTES
    if isinstance(thing, Feed) and len(thing.control) > _EVENT_BYTES:
        return _EVENT_BYTES + len(thing.control)
    return _EVENT_BYTES + (thing.packed.size if isinstance(thing, Load) else 0)


class History:
    def __init__(self) -> None:
        self.keyframes: list[Keyframe] = []
        self.events: dict[int, list[Event]] = {}
        self.marks: list[Mark] = []
        self.start = self.end = 0
        """The first and the last tick that there are inputs for."""
        self.size = 0
        self._uncounted: Keyframe | None = None

    def pack_a_step(self) -> None:
        """The frames after the newest keyframe share the work of packing it."""
        if self._uncounted:
            self._uncounted.moment.packed.pack_a_step()
            if self._uncounted.moment.packed.is_packed:
                self.count()

    def count(self) -> None:
        """Add the newest keyframe to `size`, which packs it."""
        if self._uncounted:
            keyframe, self._uncounted = self._uncounted, None
            self.size += _size(keyframe)

    def _drop_keyframe(self, index: int) -> None:
        if (keyframe := self.keyframes.pop(index)) is self._uncounted:
            self._uncounted = None
        else:
            self.size -= _size(keyframe)

    def before(self, position: Position) -> Keyframe | None:
        """The last keyframe that is not after `position`."""
        index = bisect_right(self.keyframes, position, key=attrgetter("position"))
        return self.keyframes[index - 1] if index else None

    def position_of(self, tick: int) -> Position:
        """After all that changed the state at `tick`, and before the next frame's input."""
        events = self.events.get(tick, [])
        changes = (n for n, event in enumerate(events, 1) if not isinstance(event, Feed))
        return Position(tick, max(changes, default=0))

    def add_keyframe(self, keyframe: Keyframe) -> None:
        """It takes the place of any other at its position."""
        index = bisect_right(self.keyframes, keyframe.position, key=attrgetter("position"))
        if index and self.keyframes[index - 1].position == keyframe.position:
            index -= 1
            self._drop_keyframe(index)
        self.count()
        self.keyframes.insert(index, keyframe)
        self._uncounted = keyframe

    def add_event(self, position: Position, event: Event) -> None:
        self.events.setdefault(position.tick, []).insert(position.done, event)
        self.size += _size(event)

    def remove_event(self, position: Position) -> None:
        self.size -= _size(self.events[position.tick].pop(position.done))

    def add_mark(self, mark: Mark) -> None:
        """What happens on every frame is marked once a second."""
        index = bisect_right(self.marks, mark.tick, key=attrgetter("tick"))
        recent = self.marks[max(index - 8, 0) : index]
        if not any(m.text == mark.text and mark.tick - m.tick < FPS for m in recent):
            self.marks.insert(index, mark)

    def forget_outcomes(self, last: Position, tick: int) -> None:
        """Drop the keyframes after `last`, and all else after `tick` that was no input."""
        while self.keyframes and self.keyframes[-1].position > last:
            self._drop_keyframe(-1)
        self.marks = [m for m in self.marks if m.tick <= tick or m.is_input]

    def forget_hangs(self, after: Position) -> None:
        for tick, events in self.events.items():
            for index in reversed(range(len(events)) if tick >= after.tick else ()):
                event = events[index]
                if isinstance(event, Write) and event.cut_short and (tick, index) >= after:
                    self.remove_event(Position(tick, index))

    def forget_edits(self, after: Position, last: int, path: str, key: str) -> list[int]:
        """Drop the edits of one value up to the tick `last`. Returns their ticks."""
        found = [
            Position(tick, done)
            for tick in range(after.tick, last + 1)
            for done, event in enumerate(self.events.get(tick, ()))
            if isinstance(event, FieldEdit) and (event.path, event.key) == (path, key)
            if (tick, done) >= after
        ]
        for position in reversed(found):
            self.remove_event(position)
        return [position.tick for position in found]

    def forget_inputs(self, after: Position) -> None:
        for tick in range(after.tick, self.end + 1):
            self._drop_events(tick, after.done if tick == after.tick else 0)
        self.marks = [mark for mark in self.marks if mark.tick <= after.tick]
        self.end = after.tick

    def trim(self, budget: float, now: int) -> None:
        """Drop the oldest until the rest fits. One keyframe stays, unless its inputs do not fit."""
        self.count()
        while self.size > budget and self.start < now:
            if len(self.keyframes) == 1 and self.size - _size(self.keyframes[0]) <= budget:
                return
            if self.keyframes:
                self._drop_keyframe(0)
            start = self.keyframes[0].position.tick if self.keyframes else now
            for tick in range(self.start, start):
                self._drop_events(tick, 0)
            self.start = start
            self.marks = [mark for mark in self.marks if mark.tick >= start]

    def _drop_events(self, tick: int, keep: int) -> None:
        if events := self.events.get(tick):
            self.size -= sum(map(_size, events[keep:]))
            del events[keep:]
        if not events:
            self.events.pop(tick, None)
