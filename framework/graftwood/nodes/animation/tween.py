"""Changes over time, written down as data: a save, a rewind or an edit can land in the middle."""

import math
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.marks import marks_of
from graftwood.game import runtime_of
from graftwood.nodes.animation.easing import (
    ROUNDING,
    Curve,
    Ease,
    Trans,
    added,
    blend,
    eased,
    weights_of,
)
from graftwood.nodes.animation.properties import (
    animator,
    line_of,
    read_property,
    write_property,
)
from graftwood.scene.callbacks import Callback
from graftwood.scene.clock import DT, to_frames
from graftwood.scene.fields import is_immutable, stored, transient
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.routines import start_routine
from graftwood.scene.signals import Signal

_MARGIN = 1e-3
"""Frames before a start or an end within which `_run_` decides, whatever the rounding."""

_Move = tuple[Any, float, dict[float, float], Curve, Callable[[float], object]]
"""A tweener that is under way: its target, its delay, its `Weights`, and what applies a weight."""

_Glide = tuple[Any, float, dict[float, float], float, float, float, float]
"""The first three of a `_Move`, and then its `line_of`."""


@dataclass
class Tweener:
    """One thing that a tween does: change a property, call a function, or only take time."""

    frames: int = 0
    delay: int = 0
    target: Node | None = None
    path: str = ""
    callback: Callback | None = None
    start: Any = None
    end: Any = None
    relative: bool = False
    trans: Trans = "linear"
    ease: Ease = "in_out"
    origin: Any = None
    """Where this pass began. It is read when the tweener's turn comes."""
    done: bool = False


class Tween(Node):
    """What `node.create_tween()` returns: a list of changes, made one after another.

    It starts by itself, pauses and ends with its node, and frees itself when done.
    Each method that adds to it returns it, so calls can be chained. `await tween` gives True
    if it ran to its end, and False if it was killed or its node was freed.
    """

    _internal_: ClassVar[bool] = True
    _pacing_ = "scaled"

    speed_scale: float = 1.0
    """2 plays it twice as fast."""

    _stages_: list[list[Tweener]] = stored([], "_stages")
    _stage_: int = stored(0, "_stage")
    _elapsed_: float = stored(0.0, "_elapsed")
    _loops_left_: int = stored(1, "_loops_left")
    _all_parallel_: bool = stored(False, "_all_parallel")
    _next_parallel_: bool = stored(False, "_next_parallel")
    _started_on_: int = stored(-1, "_started_on")
    _state_: Literal["running", "paused", "finished", "killed"] = stored("running", "_state")

    _moves_: tuple[_Move, ...] = transient(())
    _glide_: _Glide | None = transient(None)
    """Set if `_moves_` is one change of position, which is the commonest by far."""
    _steady_until_: float = transient(-math.inf)
    """Before this time no tweener starts or ends, so `_moves_` is all that there is to do."""

    finished = Signal()
    """Emitted when it has run to its end."""
    loop_finished = Signal()
    """Emitted at the end of each loop but the last."""
    _ended_ = Signal()

    def tween_property(
        self,
        target: Node,
        path: str,
        end: Any,
        seconds: float,
        *,
        trans: Trans = "linear",
        ease: Ease = "in_out",
        delay: float = 0.0,
        start: Any = None,
        relative: bool = False,
    ) -> Self:
        """Move a field or property of `target` to `end`, or by `end` with `relative`.

        `path` may name one part of a point or a colour: "offset:y", "modulate:a".
        """
        if not isinstance(target, Node):
            raise GraftwoodError(
                f"tween_property() takes a node first, not {target!r}. For anything else, use "
                "tween_method()."
            )
        now = read_property(target, path)
        blend(now if start is None else start, end, eased(0, trans, ease))
        frames, wait = _frames(seconds), _frames(delay)
        return self._add_(
            Tweener(frames, wait, target, path, None, start, end, relative, trans, ease)
        )

    def tween_method(
        self,
        method: Callable[..., Any] | Callback,
        start: Any,
        end: Any,
        seconds: float,
        *,
        trans: Trans = "linear",
        ease: Ease = "in_out",
        delay: float = 0.0,
    ) -> Self:
        """Call `method(value)` each frame, with a value that goes from `start` to `end`."""
        blend(start, end, eased(0, trans, ease))
        frames, wait, callback = _frames(seconds), _frames(delay), Callback.of(method)
        return self._add_(Tweener(frames, wait, None, "", callback, start, end, False, trans, ease))

    def tween_callback(
        self, callback: Callable[..., Any] | Callback, *args: Any, delay: float = 0.0
    ) -> Self:
        """Call `callback(*args)` once."""
        return self._add_(Tweener(delay=_frames(delay), callback=Callback.of(callback, *args)))

    def tween_interval(self, seconds: float) -> Self:
        """Add a wait."""
        return self._add_(Tweener(_frames(seconds)))

    def parallel(self) -> Self:
        """Have the next thing added run beside the one before it."""
        self._next_parallel_ = True
        return self

    def set_parallel(self, parallel: bool = True) -> Self:
        """Have all that is added from here on run side by side, until `chain()`."""
        self._all_parallel_ = self._next_parallel_ = parallel
        return self

    def chain(self) -> Self:
        """Have the next thing added wait for all before it."""
        self._next_parallel_ = False
        return self

    def set_loops(self, count: int = 0) -> Self:
        """Play the whole list `count` times. 0 is for ever."""
        if not isinstance(count, int) or count < 0:
            raise GraftwoodError(f"set_loops() takes a count, or 0 for ever, not {count!r}.")
        self._loops_left_ = count
        return self

    def pause(self) -> None:
        """Hold it where it is, until `play`."""
        if self._state_ == "running":
            self._state_, self._steady_until_ = "paused", -math.inf

    def play(self) -> None:
        """Go on after `pause()`."""
        if self._state_ == "paused":
            self._state_ = "running"

    def kill(self) -> None:
        """End it where it is. `finished` is not emitted. Killing it again does nothing."""
        if self.is_valid():
            self._end_("killed")

    def is_valid(self) -> bool:
        """Whether it has yet to end."""
        return self._state_ in ("running", "paused") and not self._freed_

    def is_running(self) -> bool:
        """Whether it is neither paused nor ended."""
        return self._state_ == "running" and not self._freed_

    def __await__(self) -> Generator[Any, Any, bool]:
        # Waiting through a routine of its own means that being freed wakes the caller too.
        if self.is_valid():
            yield from start_routine(self, self._until_ended_()).__await__()
        return self._state_ == "finished"

    async def _until_ended_(self) -> None:
        await self._ended_

    def _add_(self, tweener: Tweener) -> Self:
        if not self.is_valid():
            raise GraftwoodError("this tween has ended. Make another with create_tween().")
        if not (self._next_parallel_ and self._stages_):
            self._stages_.append([])
        self._stages_[-1].append(tweener)
        self._next_parallel_, self._steady_until_ = self._all_parallel_, -math.inf
        return self

    def _end_(self, state: Literal["finished", "killed"]) -> None:
        self._state_, self._stages_, self._moves_, self._glide_ = state, [], (), None
        self._steady_until_ = -math.inf
        self.queue_free()
        if state == "finished":
            self.finished.emit()
        self._ended_.emit()

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what == "ready":
            self._started_on_ = runtime_of(self.game).tree.frame
        elif what == "exit":
            self._steady_until_ = -math.inf

    def _advance_(self, dt: float) -> None:
        self._advance_all_((self,), dt)

    @staticmethod
    def _advance_all_(tweens: "Iterable[Tween]", dt: float) -> None:
        frames, moved = dt / DT, None
        for tween in tweens:
            speed = tween.speed_scale  # a wrong one is put right, and so must not end the tween
            elapsed = tween._elapsed_ + speed * frames
            try:
                if not (elapsed < tween._steady_until_ and speed > 0.0):
                    tween._take_stock_(elapsed)
                    continue
                tween._elapsed_ = elapsed
                if (glide := tween._glide_) is not None:
                    target, delay, known, x, y, across, down = glide
                    weight = known.get(elapsed - delay, 1.0)
                    if weight != 1.0 and not target._freed_:
                        target._raw_x_, target._raw_y_ = x + across * weight, y + down * weight
                        if moved is None:
                            moved = marks_of(target).moved
                        moved[target] = None
                        continue
                for target, delay, known, weigh, apply in tween._moves_:
                    if tween._state_ == "running" and not target._freed_:
                        apply(known.get(elapsed - delay) or weigh(elapsed - delay))
            except Exception:
                tween.kill()  # or whoever awaits it would wait for ever
                raise

    def _take_stock_(self, elapsed: float) -> None:
        """A frame in which a tweener may start or end, or the tween stand still."""
        if self._state_ != "running" or not self._inside_ or self._tree_ is None:
            return
        if self.speed_scale > 0.0 and self._started_on_ != self._tree_.frame:
            self._elapsed_ = elapsed
        self._steady_until_ = -math.inf
        while self._state_ == "running" and self._run_stage_():
            pass
        if self._state_ == "running" and self._inside_ and self.speed_scale > 0.0:
            self._plan_()

    def _plan_(self) -> None:
        """Work out once what `_run_` would do on each frame until a tweener starts or ends."""
        moves, until, line = [], math.inf, None
        for tweener in self._stages_[self._stage_]:
            target, origin, end = tweener.target, tweener.origin, tweener.end
            if tweener.done:
                continue
            if self._elapsed_ - tweener.delay + ROUNDING < 0:
                until = min(until, tweener.delay)
                continue
            until = min(until, tweener.delay + tweener.frames)
            if end is None or (target and (target._freed_ or type(target) is Placeholder)):
                continue
            if target is None or origin is None or not is_immutable((origin, end)):
                return  # a method may add to this tween, and a list may yet be changed
            end = added(origin, end) if tweener.relative else end
            apply = animator(target, tweener.path, origin, end)
            weights = weights_of(tweener.trans, tweener.ease, tweener.frames)
            line = line_of(target, tweener.path, origin, end)
            moves.append((target, float(tweener.delay), *weights, apply))
        self._moves_, self._steady_until_ = tuple(moves), until - _MARGIN
        self._glide_ = (*moves[0][:3], *line) if line and len(moves) == 1 else None

    def _run_stage_(self) -> bool:
        """Bring the current stage up to date. True if it is over, and the next one is due."""
        if self._stage_ < len(self._stages_):
            stage = self._stages_[self._stage_]
            for tweener in stage:
                if self._state_ == "running" and not tweener.done:
                    self._run_(tweener)
            if self._state_ != "running" or not all(tweener.done for tweener in stage):
                return False
            self._elapsed_ -= max(tweener.delay + tweener.frames for tweener in stage)
            self._stage_ += 1
            for tweener in stage:
                tweener.done, tweener.origin = False, None
        elif self._loops_left_ == 1:
            self._end_("finished")
        else:
            if not any(t.delay or t.frames for stage in self._stages_ for t in stage):
                raise GraftwoodError(
                    f'a tween of "{self._parent_ and self._parent_.get_path()}" loops, but '
                    "takes no time. Add a tween_interval()."
                )
            self._loops_left_, self._stage_ = max(0, self._loops_left_ - 1), 0
            self.loop_finished.emit()
        return True

    def _run_(self, tweener: Tweener) -> None:
        time, target = self._elapsed_ - tweener.delay, tweener.target
        if time + ROUNDING < 0:
            return
        tweener.done = time + ROUNDING >= tweener.frames
        if target is not None and (target._freed_ or type(target) is Placeholder):
            return
        values = []
        if tweener.end is not None:
            if tweener.origin is None:
                tweener.origin = tweener.start
                if tweener.start is None and target is not None:
                    tweener.origin = read_property(target, tweener.path)
            end = added(tweener.origin, tweener.end) if tweener.relative else tweener.end
            share = 1.0 if tweener.done else time / tweener.frames
            value = blend(tweener.origin, end, eased(share, tweener.trans, tweener.ease))
            values.append(end if tweener.done and isinstance(end, str) else value)
        if target is not None:
            write_property(target, tweener.path, values[0])
        elif tweener.callback is not None:
            runtime_of(self.game).tree.call(tweener.callback, *values, about=self._parent_)


def _frames(seconds: float) -> int:
    return 0 if seconds == 0 else to_frames(seconds)
