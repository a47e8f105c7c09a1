"""Pause, step, speed and loop: what a person does with the timeline. It needs no window."""

from collections.abc import Callable
from typing import NamedTuple

from graftwood.base.problems import GraftwoodError
from graftwood.modding.installation import Swap
from graftwood.runtime import Runtime
from graftwood.timeline.history import Position
from graftwood.timeline.moments import Code
from graftwood.timeline.timeline import Timeline


class Span(NamedTuple):
    start: Position
    end: int


def timeline_of(runtime: Runtime) -> Timeline:
    """A game that keeps no past starts to."""
    if not isinstance(runtime.timeline, Timeline):
        runtime.timeline = Timeline(runtime)
    return runtime.timeline


class Transport:
    """Call `tick` sixty times a second, in place of `game.step`.

    In the past it plays the recorded inputs, and where they end the game is live again.
    """

    def __init__(self, runtime: Runtime) -> None:
        self.runtime, self.timeline = runtime, timeline_of(runtime)
        self.paused = False
        self.speed = 1.0
        self.span: Span | None = None
        """What is played over and over, and from its start after each save."""
        self.before_live_frame: Callable[[], None] = lambda: None
        """The last chance to feed input."""
        self.after_frame: list[Callable[[], None]] = []
        """Told of each frame that is played in real time, and of none on the way to a seek."""
        self.before_replay: list[Callable[[Span], None]] = []
        """Told that an edit is about to start a span again. Each may move in time."""
        self.on_replay: list[Callable[[], None]] = []
        """Told once that edit is in."""
        self._action: Span | None = None
        """From the start of an action to where it was paused. Each save plays it once."""
        self._owed = 0.0
        self._left: tuple[int, Code] | None = None
        """The tick that it left for the start of a replay, and the code that it was under."""
        self._return_to: int | None = None
        runtime.reloader.before_swap.append(self._before_swap)
        runtime.on_swap.append(self._swapped)

    @property
    def in_past(self) -> bool:
        return self.timeline.tick < self.timeline.history.end

    @property
    def is_live(self) -> bool:
        """Whether the player's input is wanted."""
        return not (self.paused or self.in_past or self.span)

    @property
    def repeated(self) -> Span | None:
        """What a save would play again: the loop, or the action that it was paused in."""
        return self.span or self._action

    def tick(self) -> None:
        self.runtime.poll()
        if (tick := self._return_to) is not None:
            self._return_to = None
            self._guarded(lambda: self.timeline.play_on(tick))
        self._owed = 0.0 if self.paused else self._owed + self.speed
        while self._owed >= 1 and not (self.paused or self.runtime.quitting):
            self._owed -= 1
            self._frame()
            for listener in self.after_frame:
                listener()
            if self._action and self.timeline.tick >= self._action.end:
                self.paused = True

    def pause(self) -> None:
        self.paused = True

    def play(self) -> None:
        self.paused, self._action = False, None

    def step(self) -> None:
        """Play one frame, and pause."""
        self.paused, self._action = True, None
        self._frame()

    def seek(self, tick: int) -> None:
        """Pause at a tick. Leaving the loop's span ends the loop."""
        self.paused, self._action = True, None
        if self.span and not self.span.start.tick <= tick <= self.span.end:
            self.span = None
        self.timeline.seek(tick)

    def loop(self, start: int, end: int) -> None:
        """Play a span over and over. One that starts inside an action takes in all of it."""
        self.seek(min(start, end))
        span = self._span_to(min(max(start, end), self.timeline.history.end))
        self.span = span if span.end > span.start.tick else None
        self.paused = self.span is None

    def edit_from_start(self, path: str, key: str, written: object) -> None:
        """Set a value at the loop's start. A paused loop comes back to the frame that it shows."""
        span, timeline, shown = self.span, self.timeline, self.timeline.tick
        assert span
        self._leave_for_start(span)
        try:
            if self.runtime.tree.top.get_node_or_null(path) is None:
                raise GraftwoodError(
                    f'"{path.rpartition("/")[2]}" is not there when the loop starts. Switch '
                    '"From start" off, or start the loop later.'
                )
            timeline.edit(path, key, written, holds_until=span.end)
        except GraftwoodError:
            timeline.play_on(shown)
            raise
        self.span = Span(timeline.position, span.end)
        for listener in self.on_replay:
            listener()
        if self.paused:
            timeline.play_on(shown)

    def stop_repeating(self) -> None:
        self.span = self._action = None

    def take_over(self) -> None:
        """Play on from here with live input. What came later is dropped."""
        self.timeline.cut()
        self.span, self.paused, self._action = None, False, None

    def _frame(self) -> None:
        if (span := self.span) and self.timeline.tick >= span.end:
            self._guarded(lambda: self.timeline.go(span.start))
        elif self.in_past:
            self.timeline.advance()
            self.runtime.poll()
        else:
            self.before_live_frame()
            self.runtime.step()

    def _span_to(self, end: int) -> Span:
        """From here, or from before the action that is under way. It goes there."""
        if self.runtime.tree.routines:
            self.timeline.go(self.timeline.idle)
        self.timeline.keep()
        return Span(self.timeline.position, end)

    def _before_swap(self) -> None:
        if not self.timeline.in_frame:
            self._guarded(self._go_to_start)

    def _go_to_start(self) -> None:
        """Go to the start of what the new code is to play, while the old can still get there."""
        timeline, end = self.timeline, self.timeline.history.end
        left = self._left or (timeline.tick, timeline.code)
        is_in_action = self.runtime.tree.routines and timeline.history.keyframes
        if self.repeated is None and self.in_past:
            self.span = self._span_to(end)
        elif self.repeated is None and self.paused and is_in_action:
            self._action = self._span_to(end)
        if span := self.repeated:
            self._leave_for_start(span)
            self._left = left

    def _leave_for_start(self, span: Span) -> None:
        for listener in self.before_replay:
            listener(span)
        self.timeline.go(span.start)

    def _swapped(self, swap: Swap) -> None:
        if self._left is None:
            return
        (tick, code), self._left = self._left, None
        if code == self.timeline.code and not swap.reloaded:  # only a mod's tests have changed
            self._return_to = tick
        else:
            self.paused = False
            for listener in self.on_replay:
                listener()

    def _guarded(self, move: Callable[[], object]) -> None:
        """Nobody is there to raise to, so report, and stop."""
        try:
            move()
        except GraftwoodError as error:
            self.span, self.paused, self._action = None, True, None
            self.runtime.problems.add(error.problem)
