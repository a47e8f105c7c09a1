"""Move through the past: restore the keyframe before a frame, and play the inputs since.

A frame is *familiar* if today's code has played it before. Its faults have been reported and
its keyframes taken. Any other frame is played as if for the first time, and recorded anew.
"""

import operator
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from graftwood.base.bulk import in_bulk
from graftwood.base.problems import GraftwoodError, Problem
from graftwood.runtime import Runtime
from graftwood.timeline.events import Check, Event, Feed, Write
from graftwood.timeline.history import History, Keyframe, Position
from graftwood.timeline.in_place import apply_write
from graftwood.timeline.recorder import Recorder

_SHORT_FUSE = 0.1
"""Seconds that a known hang gets, where its frame has to be played again."""

_FELL_SHORT = (
    "the rewind went back to frame {}, further than asked. A change from outside there started a "
    "routine, or changed the tree while one ran, and that cannot be played again. Leave such a "
    "change to a frame: `game.call_deferred(parent.add_child, node)` or `node.after(0, node.act)`, "
    "and then `game.checkpoint()`."
)


class _Unreachable(Exception):
    """What a program did here, in the middle of a routine, cannot be done again."""


class Timeline(Recorder):
    def __init__(self, runtime: Runtime, scene: str | None = None) -> None:
        self.on_check: Callable[[Check], None] = lambda check: None
        self.on_restore: list[Callable[[], None]] = []
        self._wanted = 0
        """Frames that a mod has asked to rewind."""
        self._fell_short = False
        self.is_looking_back = False
        super().__init__(runtime, scene)

    def step(self) -> None:
        """Play a frame with live input."""
        self.cut()
        self.catch_up()
        self._play_frame()
        self.catch_up()
        self.rewind_as_asked()

    def rewind_as_asked(self) -> None:
        """Carry out the `game.rewind` that a mod's code has called."""
        if self._wanted:
            frames, self._wanted = self._wanted, 0
            try:
                self.rewind(frames)
            except GraftwoodError as error:
                self.runtime.problems.add(error.problem)

    def advance(self) -> None:
        """Play a frame with the inputs that it had."""
        self.catch_up()
        with self.runtime.playing_again():
            self._play_to(self.history.position_of(self.tick + 1), exactly=False)

    def play_on(self, tick: int) -> None:
        """Play up to a tick at once, with the inputs that the frames had."""
        self.catch_up()
        with self.runtime.playing_again(), self._silent(), in_bulk():
            self._play_to(self.history.position_of(min(tick, self.history.end)), exactly=False)

    def look_back(self, keyframe: Keyframe, last: int, seconds: float) -> None:
        """Play the familiar frames after a keyframe again for `on_frame`, and return to now.

        It stops at the tick `last`, or after `seconds`. It does nothing if the way back is unsure.
        """
        self.keep()
        base, here = self.base, Position(self.tick, self._done)
        if base is None or not (here == base.position or self._is_plain_since(base)):
            return
        deadline, self.is_looking_back = time.perf_counter() + seconds, True
        with self.runtime.playing_again(), self._silent(), in_bulk():
            try:
                self._restore(keyframe)
                while self.tick < last and self._is_familiar(Position(self.tick + 1)):
                    self._play_to(Position(self.tick + 1), exactly=True)
                    if time.perf_counter() > deadline:
                        break
            except _Unreachable:
                pass
            finally:
                self._restore(base)
                self._play_to(here, exactly=False)
                self.is_looking_back = False

    def _is_plain_since(self, base: Keyframe) -> bool:
        """Whether today's code and inputs alone lead from the keyframe to now."""
        return self._is_familiar(Position(self.tick, self._done)) and not any(
            isinstance(event, Write) and (tick, done) >= base.position
            for tick in range(base.position.tick, self.tick + 1)
            for done, event in enumerate(self.history.events.get(tick, ()))
        )

    def rewind(self, frames: int) -> None:
        """Go back, and drop what came after."""
        try:
            frames = operator.index(frames)
        except TypeError:
            frames = -1
        if frames < 0:
            raise GraftwoodError("rewind() takes a whole number of frames, 0 or more; 60 a second.")
        runtime = self.runtime
        if self.replaying or not frames:
            return
        if runtime.faults.running.busy:
            self._wanted += frames
            return
        had, self._fell_short = dict(runtime.tree.known), False
        self.seek(self.tick - frames)
        self.cut()
        known = runtime.tree.known
        again = {n: node for n, node in had.items() if known.get(n, node) is not node}
        if again and not runtime.tree.routines:  # made since the keyframe: a program may hold them
            moment = self.moment()
            known.update({n: node for n, node in again.items() if type(node) is type(known[n])})
            with self.runtime.playing_again(), self._played_before(True), self._silent():
                moment.put_back(runtime, self.code)
        if self._fell_short:
            runtime.problems.add(
                Problem(_FELL_SHORT.format(runtime.tree.frame), code="short-rewind")
            )

    def seek(self, tick: int) -> None:
        """Go to a tick, or as near as is kept. What came later stays, until something new does."""
        self.catch_up()
        self.go(self.history.position_of(max(self.history.start, min(tick, self.history.end))))

    def go(self, target: Position) -> None:
        self.catch_up()
        if target == self.position:
            return
        if not self.history.keyframes:
            raise GraftwoodError(
                "there is nothing to go back to: a routine has been running for longer than the "
                "recording reaches. Use node.after(...) for what goes on and on."
            )
        keyframe = self.history.before(target) or self.history.keyframes[0]
        if keyframe.code != self.code and target.tick <= self.known:
            target = keyframe.position
        elif keyframe.until and target.tick <= self.known:
            target = min(target, keyframe.until)
        with self.runtime.playing_again(), self._silent(), in_bulk():
            if keyframe is not self.base or target < (self.tick, self._done):
                self._restore(keyframe)
            try:
                self._play_to(target, exactly=True)
            except _Unreachable:
                assert self.base
                self._fell_short = True
                stuck = self.base.until = Position(self.tick, self._done)
                self._restore(self.base)
                self._play_to(stuck, exactly=False)

    def open(self, history: History) -> None:
        """Stand at the start of a past that was played elsewhere."""
        self.history, self.known, self.base = history, history.start, None
        with self.runtime.playing_again(), self._silent():
            self._restore(history.keyframes[0], familiar=False)
            self._play_to(history.position_of(self.tick), exactly=False)

    def _restore(self, keyframe: Keyframe, familiar: bool = True) -> None:
        with self._played_before(familiar and keyframe.code == self.code):
            keyframe.moment.put_back(self.runtime, self.code)
        self.tick, self._done = self.idle = keyframe.position
        self.base, self._due, self._before_input = keyframe, False, None
        for listener in () if self.is_looking_back else self.on_restore:
            listener()

    def _play_to(self, target: Position, exactly: bool) -> None:
        events = self.history.events
        while True:
            waiting = len(events.get(self.tick, ()))
            if self.tick == target.tick:
                waiting = min(waiting, target.done)
            if self._done >= waiting and self.tick >= target.tick:
                return
            is_event = self._done < waiting
            tick, done = (self.tick, self._done + 1) if is_event else (self.tick + 1, 0)
            familiar = self._is_familiar(Position(tick, done))
            if not familiar:
                self._branch()
                is_event = self._done < min(waiting, len(events.get(self.tick, ())))
            with self._played_before(familiar):
                if is_event:
                    self._apply(events[self.tick][self._done], exactly and familiar)
                elif self.tick < target.tick:
                    self._play_again()
            if familiar and self.base and self.base.until is None:
                self.base = self.history.before(Position(self.tick, self._done))
                self._due = False
            self.catch_up()

    def _is_familiar(self, position: Position) -> bool:
        base = self.base
        if base is None or position.tick > self.known or base.code != self.code:
            return False
        return base.until is None or position <= base.until

    def _play_again(self) -> None:
        first = next(iter(self.history.events.get(self.tick + 1, ())), None)
        if not (isinstance(first, Write) and first.cut_short):
            self._play_frame()
            return
        watch = self.runtime.faults.running
        seconds = watch.seconds
        if self._familiar:
            watch.seconds = min(seconds, _SHORT_FUSE)
        try:
            self._play_frame(simulate=not self._familiar or first.moment.packed.has_routines)
        finally:
            watch.seconds = seconds
        self._cut_short = False  # what it left is on record already

    def _apply(self, event: Event, exactly: bool) -> None:
        runtime = self.runtime
        if isinstance(event, Write) and not apply_write(runtime, event.moment, self.code):
            if exactly:
                raise _Unreachable
            self._branch()
            event.moment.put_back(runtime, self.code)
        self._pass(event)
        if isinstance(event, Check):
            self.on_check(event)
        elif not isinstance(event, Write):
            with suppress(GraftwoodError):  # other code may have no such node or scene by now
                event.apply(runtime)
        if not isinstance(event, Feed | Check):
            runtime.serve()

    @contextmanager
    def _played_before(self, familiar: bool) -> Iterator[None]:
        """A familiar fault switches its callback off again, and does nothing else."""
        faults = self.runtime.faults
        was = self._familiar, faults.undo_edit, faults.problems.strict
        if familiar:
            self._familiar, faults.undo_edit, faults.problems.strict = True, lambda _: True, False
        try:
            yield
        finally:
            self._familiar, faults.undo_edit, faults.problems.strict = was

    @contextmanager
    def _silent(self) -> Iterator[None]:
        try:
            yield
        finally:
            self.runtime.cues.clear()
