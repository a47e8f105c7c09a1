"""Play a game from a test. The `game` fixture that goes with these is in `_graftwood_pytest`."""

import os
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, TypeVar

from graftwood.game import Game, runtime_of
from graftwood.scene.clock import to_frames
from graftwood.scene.routines import Routine, start_routine

__all__ = ["finish", "play_recording", "step_until"]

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


def play_recording(
    game: Game,
    path: str | os.PathLike[str],
    each_frame: Callable[[], object] | None = None,
    until: Callable[[], object] | None = None,
) -> None:
    """Put the game at a recording's start, and play its inputs under today's code.

    Nothing is compared with what happened then. `each_frame()` is called after every frame. With
    `until`, it stops as soon as `until()` is true, and fails the test if it never is.
    """
    from graftwood.timeline.recording import read_recording
    from graftwood.timeline.transport import timeline_of

    __tracebackhide__ = True
    # As the work of no code that is running, so that old faults and hangs count for nothing.
    history = read_recording(Path(path), lambda choices: {}).history
    timeline = timeline_of(runtime_of(game))
    history.forget_hangs(history.keyframes[0].position)
    timeline.open(history)
    while not (until and until()):
        if timeline.tick >= history.end:
            if until:
                raise AssertionError(
                    f"{Path(path).name} ended after {history.end} frames, and the condition is "
                    f"still false.{_problems(game)}"
                )
            return
        timeline.advance()
        if each_frame:
            each_frame()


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
