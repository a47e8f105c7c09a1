"""Run other mods' code, so that its faults cost no more than they do under the engine."""

from collections.abc import Callable, Coroutine, Iterable
from contextlib import AbstractContextManager
from typing import Any

from graftwood.base.ownership import owner_of
from graftwood.base.problems import Problem
from graftwood.game import Game, runtime_of
from graftwood.scene.callbacks import Callback
from graftwood.scene.node import Node
from graftwood.scene.routines import Routine


def as_frame(game: Game) -> AbstractContextManager[None]:
    """A `with` block that counts as part of a frame, also when a program enters it.

    Inside it a hang is interrupted, and a save or a change of scene waits.
    """
    return runtime_of(game).faults.running


def between_frames(game: Game, action: Callable[[], object]) -> None:
    """Call `action` once the frame or reload under way has ended, or now if there is none."""
    runtime = runtime_of(game)
    if runtime.faults.running.busy:
        runtime.requests.append(action)
    else:
        action()


def guarded(node: Node, function: Callable[..., Any], *args: Any) -> Any:
    """`function(*args)`. If that raises, it is reported, is off for `node`, and gives None."""
    return runtime_of(node.game).faults.call(function, *args, node=node)


def guarded_callback(node: Node, callback: Callback, *args: Any) -> Any:
    """As `game.call`, but a function that raises is switched off for `node` alone."""
    return runtime_of(node.game).tree.call(callback, *args, about=node)


def has_failed(node: Node) -> bool:
    """Whether any callback is switched off for it."""
    return any(number == node._id_ for _, number in runtime_of(node.game).faults.off)


def is_away(game: Game, callback: Callback) -> bool:
    """Whether a callback's mod is not running, or its node is a `Placeholder`."""
    return runtime_of(game).tree.is_away(callback)


def run_routine(
    routine: Routine, action: Coroutine[Any, Any, Any], using: Iterable[type] = ()
) -> None:
    """Start `action` in a new `Routine(node)`, which can so be stored before any of it runs.

    A reload of the mods behind the classes in `using` waits for it too.
    """
    routine._mods_.update(owner_of(base) for cls in using for base in cls.__mro__)
    routine._begin_(action)


def routines_of(node: Node) -> list[Routine]:
    """Those that are running on it, oldest first."""
    return [routine for routine in runtime_of(node.game).tree.routines if routine.node is node]


def routine_age(routine: Routine) -> int:
    """The frames that it has run for."""
    return routine._age_


def routine_problem(routine: Routine, message: str, code: str) -> Problem:
    """A problem at the line of mod code that a routine waits on."""
    return routine._problem_(message, code)


def checkpoint_if_outside(game: Game) -> None:
    """Call this after a change that a program may make between frames, so that rewinds keep it."""
    if not runtime_of(game).faults.running.busy:
        game.checkpoint()
