"""Routines: `async def` functions that run on the game clock.

Python cannot copy a suspended coroutine, so a routine is for a bounded action. A reload waits
for it, and a load counts it as cancelled. What repeats or waits for the player is a step.
"""

import inspect
from collections.abc import Awaitable, Coroutine, Generator, Iterator
from dataclasses import dataclass, field
from types import FrameType
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from graftwood.base.faults import CAUGHT, problem_in
from graftwood.base.ownership import frame_owner, long_name, owner_of
from graftwood.base.problems import GraftwoodError, Problem
from graftwood.base.warning import is_mod_line, warn_caller
from graftwood.scene.clock import FPS, to_frames
from graftwood.scene.fields import stored
from graftwood.scene.signals import BoundSignal, Connection, Signal, signal_of
from graftwood.scene.unawaited import advice

if TYPE_CHECKING:
    from graftwood.scene.node import Node
    from graftwood.scene.tree import SceneTree

OVERDUE_FRAMES = 120 * FPS
_OVERDUE = (
    "this routine has run for two minutes. Routines hold up reloads and rewind, and a "
    "load cancels them: use `node.after(...)` for what repeats or waits for the player."
)


@dataclass
class _Frames:
    count: int
    is_awaited: bool = False

    def __await__(self) -> Generator[Any, Any, None]:
        self.is_awaited = True
        yield self

    def __del__(self) -> None:
        if not self.is_awaited and (frame := inspect.currentframe()) and is_mod_line(frame.f_back):
            warn_caller(advice("wait(...)", is_wait=True), "never-awaited")


class _Current:
    def __await__(self) -> Generator[Any, Any, "Routine"]:
        routine: Routine = yield self
        return routine


def wait(seconds: float) -> Awaitable[None]:
    """In a routine, `await wait(0.5)` lets that much game time pass."""
    return _Frames(to_frames(seconds))


def current_routine() -> Awaitable["Routine"]:
    """In a routine, `await current_routine()` gives that routine at once."""
    return _Current()


@dataclass(eq=False)
class Routine:
    """What `node.start` returns. Await it for its result, which is None unless it finished.

    - `node`: the node that it runs on, and ends with.
    - `state`: "running", and then how it ended.
    - `result`: what the `async def` returned.
    """

    node: "Node"
    state: Literal["running", "finished", "cancelled", "failed"] = "running"
    result: Any = None
    _connections_: dict[str, list[Connection]] = field(
        default_factory=dict, metadata={stored: "_connections"}
    )

    done: ClassVar[Signal] = Signal()
    """Emitted once, however the routine ends, and after a load if it was in flight."""

    def __post_init__(self) -> None:
        """Set what no save holds. A load calls this too."""
        self._waiting_: list[tuple[str, Routine]] | None = None
        self._coroutine: Coroutine[Any, Any, Any] | None = None
        self._signal_: BoundSignal | None = None
        self._frames_left_ = 0
        self._age_ = 0
        self._swaps = 0
        self._executing = False
        self._name_ = ""
        self._mods_: set[str | None] = set()

    def __deepcopy__(self, memo: object) -> "Routine":
        return self

    @property
    def running(self) -> bool:
        """Whether it has yet to end."""
        return self.state == "running"

    def cancel(self) -> None:
        """End it now. Its `finally` blocks run."""
        self._end("cancelled")

    def __await__(self) -> Generator[Any, Any, Any]:
        if self.running:
            yield self.done
        return self.result

    @property
    def _tree_(self) -> "SceneTree | None":
        return self.node._tree_

    def _begin_(self, coroutine: Coroutine[Any, Any, Any]) -> None:
        tree = self._tree_
        if tree is None or self.node._freed_ or not self.running:
            coroutine.close()
            self.state = "cancelled"
            return
        self._coroutine, self._swaps = coroutine, tree.faults.swaps
        for frame in self._stack_():
            self._name_ = long_name(frame.f_globals.get("__name__"), frame.f_code.co_qualname)
            self._mods_.add(frame_owner(frame))
        self._mods_.update(map(owner_of, type(self.node).__mro__))
        tree.routines.append(self)
        self._resume_(None)

    def _stack_(self) -> Iterator[FrameType]:
        """The frames it is suspended in, outermost first."""
        link: Any = self._coroutine
        while frame := getattr(link, "cr_frame", None):
            yield frame
            link = link.cr_await

    def _uses_(self, mods: set[str]) -> bool:
        return not mods.isdisjoint([*self._mods_, *map(frame_owner, self._stack_())])

    def _advance_(self) -> None:
        self._age_ += 1
        if self._age_ == OVERDUE_FRAMES and self._tree_:
            self._tree_.problems.add(self._problem_(_OVERDUE, "long-routine"))
        if self._frames_left_:
            self._frames_left_ -= 1
            if not self._frames_left_:
                self._resume_(None)

    def _problem_(self, message: str, code: str) -> Problem:
        """A problem at the line of mod code that it waits on."""
        problem = problem_in(reversed(list(self._stack_())), message, code)
        return problem if problem.mod else Problem(f"{self._name_}: {message}", code=code)

    def _resume_(self, value: object) -> None:
        coroutine = self._coroutine
        if coroutine is None:
            return
        self._stop_waiting()
        self._executing = True
        try:
            request = coroutine.send(value)
            while not isinstance(request, _Frames | BoundSignal):
                if isinstance(request, _Current):
                    request = coroutine.send(self)
                else:
                    request = coroutine.throw(
                        GraftwoodError(
                            "a routine runs on the game clock, not on asyncio. Await wait(...), "
                            "a signal or another routine."
                        )
                    )
        except StopIteration as stop:
            self._executing = False
            if self.running:
                self.result = stop.value
            if self._tree_:
                self._tree_.faults.completed[self._name_] = self._swaps
            self._end("finished")
        except CAUGHT as error:
            self._executing = False
            try:
                self._report(error)
            finally:
                self._end("failed")
        else:
            self._executing = False
            self._suspend(request)

    def _suspend(self, request: _Frames | BoundSignal) -> None:
        if not self.running:
            self._close()
        elif isinstance(request, _Frames):
            self._frames_left_ = request.count
        elif getattr(request.emitter, "is_freed", False):
            self.cancel()
        else:
            self._signal_ = request
            request.emitter._waiting_ = [*(request.emitter._waiting_ or ()), (request.name, self)]

    def _stop_waiting(self) -> None:
        if self._signal_:
            emitter = self._signal_.emitter
            emitter._waiting_ = [entry for entry in emitter._waiting_ or () if entry[1] is not self]
        self._signal_, self._frames_left_ = None, 0

    def _close(self) -> None:
        """Unwind the coroutine, unless this is it cancelling itself: then at its next await."""
        self._stop_waiting()
        if self._coroutine is not None and not self._executing:
            coroutine, self._coroutine = self._coroutine, None
            try:
                coroutine.close()
            except CAUGHT as error:
                self._report(error)

    def _end(self, state: Literal["finished", "cancelled", "failed"]) -> None:
        if not self.running:
            return
        self.state = state
        if self._tree_ and self in self._tree_.routines:
            self._tree_.routines.remove(self)
        self._close()
        self.done.emit()
        self._connections_ = {}

    def _report(self, error: BaseException) -> None:
        if self._tree_:
            faults = self._tree_.faults
            last = faults.completed.get(self._name_)
            faults.report(error, self._name_, last, None, "The routine was ended.")


def start_routine(node: "Node", action: Coroutine[Any, Any, Any]) -> Routine:
    """What `Node.start` does. The engine calls this, as a node may have a `start` of its own."""
    routine = Routine(node)
    routine._begin_(action)
    return routine


async def _await(awaitable: Awaitable[Any]) -> Any:
    return await awaitable


async def all_of(*awaitables: Awaitable[Any]) -> list[Any]:
    """Run them side by side, and return their results once all have ended."""
    node = (await current_routine()).node
    branches = [start_routine(node, _await(awaitable)) for awaitable in awaitables]
    try:
        return [await branch for branch in branches]
    finally:
        for branch in branches:
            branch.cancel()


@dataclass(eq=False)
class _Race:
    """An emitter for `any_of` to wait on."""

    _tree_: "SceneTree | None"
    _connections_: dict[str, list[Connection]] = field(default_factory=dict)
    _waiting_: list[tuple[str, Routine]] | None = None
    winner: tuple[int, Any] | None = None

    async def run(self, index: int, awaitable: Awaitable[Any]) -> None:
        result = None
        try:
            result = await awaitable
        finally:
            if self.winner is None:
                self.winner = (index, result)
                signal_of(self, "won").emit()


async def any_of(first: Awaitable[Any], *others: Awaitable[Any]) -> tuple[int, Any]:
    """Run them side by side, and return the index and result of the first to end.

    The others are cancelled, except routines that were started elsewhere.
    """
    node = (await current_routine()).node
    race = _Race(node._tree_)
    branches = [start_routine(node, race.run(*entry)) for entry in enumerate((first, *others))]
    try:
        while race.winner is None:
            await signal_of(race, "won")
        return race.winner
    finally:
        for branch in branches:
            branch.cancel()
