"""Play a game from a test. The `game` fixture that goes with these is in `_graftwood_pytest`."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from graftwood.game import Game
from graftwood.scene.clock import to_frames
from graftwood.scene.routines import Routine, start_routine

__all__ = ["finish", "step_until"]

T = TypeVar("T")


def step_until(game: Game, condition: Callable[[], T], seconds: float = 60) -> T:
    """Step until `condition()` is true, and return its value.

    Fails the test if that takes more than `seconds` of game time.
    """
    __tracebackhide__ = True
    return _step_until(game, condition, seconds, lambda: "the condition is still false")


def finish(game: Game, action: Awaitable[Any], seconds: float = 60) -> Any:
    """Step until a routine ends, and return its result, which is None if it was cancelled.

    `action` may be anything else that a routine can await: a call of an `async def`, an
    awaitable hook, a signal. Fails the test after `seconds` of game time.
    """
    __tracebackhide__ = True
    routine = action if isinstance(action, Routine) else start_routine(game.root, _await(action))
    _step_until(game, lambda: not routine.running, seconds, lambda: _where(routine))
    if routine.state == "failed":
        raise AssertionError(f"The routine failed.{_problems(game)}")
    return routine.result


async def _await(action: Awaitable[Any]) -> Any:
    return await action


def _step_until(
    game: Game, condition: Callable[[], T], seconds: float, describe: Callable[[], str]
) -> T:
    __tracebackhide__ = True
    frames_left = to_frames(seconds)
    while not (value := condition()):
        if frames_left <= 0:
            paused = " The game is paused." if game.paused else ""
            raise AssertionError(
                f"After {seconds:g} s of game time, {describe()}.{paused}{_problems(game)}"
            )
        game.step()
        frames_left -= 1
    return value


def _where(routine: Routine) -> str:
    frames = [frame for frame in routine._stack_() if frame.f_code is not _await.__code__]
    signal = f' for the signal "{routine._signal_.name}"' if routine._signal_ else ""
    place = f" at {frames[-1].f_code.co_filename}:{frames[-1].f_lineno}" if frames else ""
    return f"the routine is still waiting{signal}{place}"


def _problems(game: Game) -> str:
    return "".join(f"\n{problem}" for problem in game.problems)
