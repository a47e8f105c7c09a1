"""Keep one mod's exception from costing the game.

Every call into mod code is made inside a `try` that ends in `Faults.caught`. That blames a
mod, reports one problem, and switches the callback off until a mod involved changes.
"""

import re
import traceback
from collections.abc import Callable
from dataclasses import dataclass, replace
from types import MethodType
from typing import Any

from graftwood.base import debugger
from graftwood.base.faults import CAUGHT, explain, problem_at
from graftwood.base.hangs import Hang, HangWatch
from graftwood.base.ownership import frame_owner, long_name, name_of, owner_of
from graftwood.base.problems import GraftwoodError, Problem, ProblemLog
from graftwood.base.warning import running
from graftwood.scene.blame import problem_with, reset_misfits
from graftwood.scene.names import mod_of
from graftwood.scene.node import Node

OFF = "It is off until you edit the mod."


@dataclass(frozen=True)
class Fault:
    """An exception that left a callback, as the reloader needs it to decide on a rollback."""

    problem: Problem
    callback: str
    functions: tuple[str, ...]
    """Long names of the mod functions that it passed through, outermost first."""
    last_completed: int | None
    """The `Faults.swaps` count at which the callback last returned."""
    cut_short: bool = False
    """It ran out of time or stack, so how far it got will differ the next time."""


class Stretch(HangWatch):
    """Entered around mod code. It also lets that code's warnings find their game."""

    def __init__(self, problems: ProblemLog, seconds: float) -> None:
        super().__init__(seconds)
        self._problems = problems
        self._outer: list[ProblemLog | None] = []

    def __enter__(self) -> None:
        super().__enter__()
        self._outer.append(running.problems)
        running.problems = self._problems

    def __exit__(self, *error: object) -> None:
        running.problems = self._outer.pop()
        super().__exit__(*error)


class Faults:
    """The guard around mod code for one game."""

    def __init__(self, problems: ProblemLog, hang_seconds: float = 2.0) -> None:
        self.problems = problems
        self.running = Stretch(problems, hang_seconds)
        self.swaps = 0
        self.completed: dict[object, int] = {}
        self.off: dict[tuple[str, int], frozenset[str]] = {}
        """(callback, node id or 0) to the mods whose change switches it on again."""
        self.undo_edit: Callable[[Fault], bool] = lambda fault: False
        """Set by the reloader. True means that the edit behind the fault will be rolled back."""
        self.on_fault: list[Callable[[Fault], None]] = []
        self._completed_before: dict[str, int] = {}

    def is_off(self, function: object, node: Node | None) -> bool:
        return bool(self.off) and (name_of(function), node._id_ if node else 0) in self.off

    def call(self, function: Callable[..., Any], *args: Any, node: Node | None = None) -> Any:
        """Call mod code. The result is None if it raises or is switched off."""
        return self.run(function, args, node)

    def run(self, function: Callable[..., Any], args: tuple[Any, ...], node: Node | None) -> Any:
        if self.off and self.is_off(function, node):
            return None
        try:
            result = function(*args)
        except CAUGHT as error:
            self.caught(error, function, node)
            return None
        self.completed[function.__func__ if type(function) is MethodType else function] = self.swaps
        return result

    def caught(self, error: BaseException, function: Any, node: Node | None) -> None:
        """Report an exception from a callback, and switch that callback off."""
        if debugger.was_quit(error):
            self.problems.notice(debugger.NOTICE)
            return
        name = name_of(function)
        last = self.completed.get(getattr(function, "__func__", function))
        owner, code = owner_of(function), getattr(function, "__code__", None)
        misfits = [] if node is None or self.problems.strict else reset_misfits(node)
        for problem in misfits:
            self.problems.add(replace(problem, mod=None))
        if misfits and not owner and not isinstance(error, KeyboardInterrupt):
            return
        place = None
        if owner and code:
            place = problem_at(function, owner, "", "")
        elif node is not None:
            place = problem_with(node, "")
        mods = self.report(error, name, last, owner, OFF, place)
        self.off[name, node._id_ if node else 0] = mods
        if node is not None and node._tree_ is not None:
            node._tree_.changed(node)

    def report(
        self,
        error: BaseException,
        callback: str,
        last_completed: int | None,
        owner: str | None,
        outcome: str,
        place: Problem | None = None,
    ) -> frozenset[str]:
        """Report an exception, or raise it in a strict game. Returns the mods involved.

        `place` locates one that passed through no mod's code. Its message is a prefix.
        """
        if debugger.was_quit(error):
            self.problems.notice(debugger.NOTICE)
            return frozenset()
        if self.problems.strict:
            if isinstance(error, Exception):
                raise error
            raise GraftwoodError(explain(error, owner)) from error
        problem = explain(error, owner)
        frames = [f for f, _ in traceback.walk_tb(error.__traceback__) if frame_owner(f)]
        if place and not frames and not (isinstance(error, GraftwoodError) and problem.file):
            message = place.message + problem.message
            problem = replace(
                place, message=message, traceback=problem.traceback, code=problem.code
            )
        functions = (long_name(f.f_globals["__name__"], f.f_code.co_qualname) for f in frames)
        if last_completed is None:
            last_completed = self._completed_before.get(callback)
        cut = isinstance(error, Hang | RecursionError | MemoryError)
        fault = Fault(problem, callback, tuple(dict.fromkeys(functions)), last_completed, cut)
        mods = frozenset(filter(None, [owner, *map(frame_owner, frames)]))
        if not self.undo_edit(fault):
            where = re.split("[:/]", callback)[-1]
            self.problems.add(
                replace(problem, message=f"{problem.message} (In {where}. {outcome})"),
                mods,
                key=(problem.file, problem.line or callback, type(error).__name__),
            )
        for listener in self.on_fault:
            listener(fault)
        return mods

    def escaped(self, error: BaseException, doing: str, place: Problem | None = None) -> None:
        """Report what left the engine's own code, because of something that a mod gave it."""
        if self.problems.strict and not isinstance(error, GraftwoodError):
            raise error
        problem = explain(error)
        if not isinstance(error, GraftwoodError):
            problem = replace(problem, message=f"{problem.message} (While {doing}.)")
        if place and place.mod and not problem.mod:
            at = place
            if isinstance(error, GraftwoodError) and problem.line:
                at = problem
            elif isinstance(error, GraftwoodError) and problem.file:
                problem = replace(problem, message=f"{problem.file}: {problem.message}")
            problem = replace(problem, mod=place.mod, file=at.file, line=at.line)
        self.problems.add(problem)

    def forgive(self) -> None:
        """Switch everything on again, as after a load, which brings other nodes."""
        self.problems.clear_incidents({mod for mods in self.off.values() for mod in mods})
        self.off = {}

    def retry(self, node: Node) -> None:
        """An edit has set a field of `node`, which may be what made its callbacks fail."""
        mods = {mod for (_, number), who in self.off.items() if number == node._id_ for mod in who}
        if mods:
            self.off = {key: who for key, who in self.off.items() if not who & mods}
            self.problems.clear_incidents(mods)

    def swapped(self, mods: set[str], removed: tuple[str, ...]) -> None:
        """Give whatever `mods` were involved in another chance, and let go of their old code.

        A `removed` one may come back as other code, which has then never worked.
        """
        self.swaps += 1
        failing = {name for name, _ in self.off}
        self.off = {key: who for key, who in self.off.items() if who and not who & mods}
        for function in [f for f in self.completed if owner_of(f) in mods]:
            self._completed_before[name_of(function)] = self.completed.pop(function)
        failing.update(n for n in self._completed_before if removed and mod_of(n) in removed)
        for name in failing:
            self._completed_before.pop(name, None)
        self.problems.clear_incidents(mods)
