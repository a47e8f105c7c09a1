"""Changes over time, written down as data: a save, a rewind or an edit can land in the middle."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.drawing.colors import to_rgba
from graftwood.nodes.animation.easing import Ease, Trans, added, blend, eased
from graftwood.scene.callbacks import Callback
from graftwood.scene.clock import to_frames
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.signals import Signal

_CHANNELS = ("r", "g", "b", "a")
_ROUNDING = 1e-9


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

    _internal: ClassVar[bool] = True

    speed_scale: float = 1.0

    _stages: list[list[Tweener]] = []
    _stage: int = 0
    _elapsed: float = 0.0
    _loops_left: int = 1
    _all_parallel: bool = False
    _next_parallel: bool = False
    _started_on: int = -1
    _state: Literal["running", "paused", "finished", "killed"] = "running"

    finished = Signal()
    loop_finished = Signal()
    _ended = Signal()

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
        now = _read(target, path)
        blend(now if start is None else start, end, eased(0, trans, ease))
        frames, wait = _frames(seconds), _frames(delay)
        return self._add(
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
        return self._add(Tweener(frames, wait, None, "", callback, start, end, False, trans, ease))

    def tween_callback(
        self, callback: Callable[..., Any] | Callback, *args: Any, delay: float = 0.0
    ) -> Self:
        """Call `callback(*args)` once."""
        return self._add(Tweener(delay=_frames(delay), callback=Callback.of(callback, *args)))

    def tween_interval(self, seconds: float) -> Self:
        return self._add(Tweener(_frames(seconds)))

    def parallel(self) -> Self:
        """Have the next thing added run beside the one before it."""
        self._next_parallel = True
        return self

    def set_parallel(self, parallel: bool = True) -> Self:
        """Have all that is added from here on run side by side, until `chain()`."""
        self._all_parallel = self._next_parallel = parallel
        return self

    def chain(self) -> Self:
        """Have the next thing added wait for all before it."""
        self._next_parallel = False
        return self

    def set_loops(self, count: int = 0) -> Self:
        """Play the whole list `count` times. 0 is for ever."""
        if not isinstance(count, int) or count < 0:
            raise GraftwoodError(f"set_loops() takes a count, or 0 for ever, not {count!r}.")
        self._loops_left = count
        return self

    def pause(self) -> None:
        if self._state == "running":
            self._state = "paused"

    def play(self) -> None:
        """Go on after `pause()`."""
        if self._state == "paused":
            self._state = "running"

    def kill(self) -> None:
        """End it where it is. `finished` is not emitted. Killing it again does nothing."""
        if self.is_valid():
            self._end("killed")

    def is_valid(self) -> bool:
        """Whether it has yet to end."""
        return self._state in ("running", "paused") and not self._freed

    def is_running(self) -> bool:
        return self._state == "running" and not self._freed

    def __await__(self) -> Generator[Any, Any, bool]:
        # Waiting through a routine of its own means that being freed wakes the caller too.
        if self.is_valid():
            yield from self.start(self._until_ended()).__await__()
        return self._state == "finished"

    async def _until_ended(self) -> None:
        await self._ended

    def _add(self, tweener: Tweener) -> Self:
        if not self.is_valid():
            raise GraftwoodError("this tween has ended. Make another with create_tween().")
        if not (self._next_parallel and self._stages):
            self._stages.append([])
        self._stages[-1].append(tweener)
        self._next_parallel = self._all_parallel
        return self

    def _end(self, state: Literal["finished", "killed"]) -> None:
        self._state, self._stages = state, []
        self.queue_free()
        if state == "finished":
            self.finished.emit()
        self._ended.emit()

    def _notify(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what == "ready":
            self._started_on = self.game._tree.frame

    def _advance(self, dt: float) -> None:
        if self._state != "running":
            return
        if self._started_on != self.game._tree.frame:
            self._elapsed += max(0.0, self.speed_scale)
        try:
            while self._state == "running" and self._run_stage():
                pass
        except Exception:
            self.kill()  # or whoever awaits it would wait for ever
            raise

    def _run_stage(self) -> bool:
        """Bring the current stage up to date. True if it is over, and the next one is due."""
        if self._stage < len(self._stages):
            stage = self._stages[self._stage]
            for tweener in stage:
                if self._state == "running" and not tweener.done:
                    self._run(tweener)
            if self._state != "running" or not all(tweener.done for tweener in stage):
                return False
            self._elapsed -= max(tweener.delay + tweener.frames for tweener in stage)
            self._stage += 1
            for tweener in stage:
                tweener.done, tweener.origin = False, None
        elif self._loops_left == 1:
            self._end("finished")
        else:
            if not any(t.delay or t.frames for stage in self._stages for t in stage):
                raise GraftwoodError(
                    f'a tween of "{self._parent and self._parent.get_path()}" loops, but takes no '
                    "time. Add a tween_interval()."
                )
            self._loops_left, self._stage = max(0, self._loops_left - 1), 0
            self.loop_finished.emit()
        return True

    def _run(self, tweener: Tweener) -> None:
        time, target = self._elapsed - tweener.delay, tweener.target
        if time + _ROUNDING < 0:
            return
        tweener.done = time + _ROUNDING >= tweener.frames
        if target is not None and (target._freed or type(target) is Placeholder):
            return
        values = []
        if tweener.end is not None:
            if tweener.origin is None:
                given = tweener.start is not None or target is None
                tweener.origin = tweener.start if given else _read(target, tweener.path)
            end = added(tweener.origin, tweener.end) if tweener.relative else tweener.end
            share = 1.0 if tweener.done else time / tweener.frames
            value = blend(tweener.origin, end, eased(share, tweener.trans, tweener.ease))
            values.append(end if tweener.done and isinstance(end, str) else value)
        if target is not None:
            _write(target, tweener.path, values[0])
        elif tweener.callback is not None:
            self.game._tree.call(tweener.callback, *values, about=self._parent)


def _frames(seconds: float) -> int:
    return 0 if seconds == 0 else to_frames(seconds)


def _parts(target: Node, path: str) -> tuple[Any, int | None]:
    """The value that `path` starts with, and the index of the part of it that is named."""
    name, _, part = path.partition(":")
    cls = type(target)
    member = getattr(cls, name, None)
    if name not in cls._layout.all and not (isinstance(member, property) and member.fset):
        known = [n for n in dir(cls) if getattr(getattr(cls, n, None), "fset", None)]
        hint = suggest(name, (n for n in [*known, *cls._layout.fields] if n[0] != "_"))
        raise GraftwoodError(f'{cls.__name__} has no field "{name}" to tween.{hint}')
    whole = getattr(target, name)
    if not part:
        return whole, None
    names = getattr(whole, "_fields", None)
    if names is None and isinstance(whole, str | tuple):
        whole, names = (whole, ("x", "y")) if len(whole) == 2 else (to_rgba(whole), _CHANNELS)
    if not names or part not in names:
        raise GraftwoodError(f'"{name}" has no part "{part}".{suggest(part, names or ())}')
    return whole, names.index(part)


def _read(target: Any, path: str) -> Any:
    whole, index = _parts(target, path)
    return whole if index is None else whole[index]


def _write(target: Node, path: str, value: Any) -> None:
    whole, index = _parts(target, path)
    name = path.partition(":")[0]
    field = type(target)._layout.all.get(name)
    if index is not None:
        value = getattr(whole, "_make", tuple)([*whole[:index], value, *whole[index + 1 :]])
    elif field and field.type is int:
        value = round(value)
    setattr(target, name, value)
