"""Tell modders and players of problems, by the same ways as the engine."""

from collections.abc import Hashable, Iterable
from itertools import takewhile

from graftwood.base.faults import callers
from graftwood.base.ownership import frame_owner
from graftwood.base.problems import Problem
from graftwood.game import Game, runtime_of
from graftwood.scene.routines import Routine


def report(game: Game, problem: Problem, mods: Iterable[str] = (), key: Hashable = None) -> None:
    """Open a problem, once for each `key`. An edit to its mod, or to one of `mods`, closes it."""
    runtime_of(game).problems.add(problem, mods, key)


def set_problems(game: Game, topic: Hashable, problems: Iterable[Problem]) -> None:
    """Make these the open problems about `topic`. An empty list closes them all."""
    runtime_of(game).problems.find(topic, problems)


def notice(game: Game, text: str) -> None:
    """Show news that is no problem, in the window and the terminal."""
    runtime_of(game).problems.notice(text)


def report_exception(game: Game, error: BaseException, where: str, outcome: str) -> None:
    """Report what a kit caught from mods' code, and roll back any edit that caused it.

    The message ends "(In `where`. `outcome`)". A strict game raises it instead.
    """
    runtime_of(game).faults.report(error, where, 0, None, outcome)


def calling_mods() -> dict[str, tuple[str, int]]:
    """The mods whose code led to this call, each with its innermost file and line.

    Inside a routine, it looks no further out than that routine.
    """
    places: dict[str, tuple[str, int]] = {}
    for frame in takewhile(lambda f: f.f_code is not Routine._resume_.__code__, callers()):
        if mod := frame_owner(frame):
            places.setdefault(mod, (frame.f_code.co_filename, frame.f_lineno))
    return places
