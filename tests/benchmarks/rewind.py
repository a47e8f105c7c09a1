"""What recording the shipped game costs in time and memory, and how long going back takes."""

import json
import statistics
import sys
import time
from random import Random

from graftwood import Game
from graftwood.base.limits import MEGABYTE
from graftwood.game import runtime_of
from graftwood.tactics import Battle
from tests.benchmarks.harness import NO_RASTER, ROOT, Figure, Target, once, row
from tests.timeline.kit import mash

MINUTE, BACK, REWINDS = 3600, 180, 20
QUICK_BOT = {"battle_bot": {"style": "greedy"}}
"""To time the engine, and not the thinking."""


def play_frame(game, chance):
    """Random keys, a mouse that never rests, and the scripted player in battles."""
    if isinstance(game.root, Battle) and not game.root.scripted:
        game.root.scripted = True
        game.checkpoint()
    mash(game, chance)
    game.input.move_mouse(game.frame % 600, 100)
    game.step()


def side_by_side(scene, frames=600):
    """Two windows play the same frames in turn, and one of them records."""
    from graftwood.view.window import Window

    games = [
        Game(ROOT, scene=scene, record=record, strict=True, settings=QUICK_BOT)
        for record in (True, False)
    ]
    sides = [(Window(game, vsync=False), Random(0), [], []) for game in games]
    for frame in range(60 + frames):
        for window, chance, steps, whole in sides[:: 1 if frame % 2 else -1]:
            window.native.switch_to()
            started = time.process_time()
            play_frame(window.game, chance)
            steps.append(time.process_time() - started)
            window.show()
            whole.append(time.process_time() - started)
    assert games[0].state_hash() == games[1].state_hash()
    return {
        f"{what} {side}": statistics.fmean(seconds[60:]) * 1e3
        for side, (_, _, steps, whole) in zip(("on", "off"), sides, strict=True)
        for what, seconds in (("step", steps), ("frame", whole))
    }


def recording_in(scene):
    def case(bench):
        return bench.run([sys.executable, "-m", __name__, scene], NO_RASTER | {"PYTHONPATH": ROOT})[
            0
        ]

    return case


@row(recording_in("main"), recording_in("battle"))
def recording(overworld, battle):
    for name, ms in (("overworld", overworld), ("battle", battle)):
        work = f"A frame of the {name}, recorded"
        yield Target(work, ms["frame on"], ms["frame off"], "Not recorded", at_most=1.1)
        yield Figure(
            f"What recording adds to a step of the {name}", ms["step on"] - ms["step off"], "ms"
        )
        yield Figure(
            f"A step of the {name}, not recorded and with no picture", ms["step off"], "ms"
        )


def play(game, chance, frames):
    for _ in range(frames):
        play_frame(game, chance)


def rewinds(game, chance):
    """Milliseconds of CPU. They fall at any distance from a keyframe, and inside actions."""
    times = []
    for _ in range(REWINDS):
        play(game, chance, BACK + 67)
        target, started = game.frame - BACK, time.process_time()
        game.rewind(BACK)
        times.append((time.process_time() - started) * 1e3)
        assert game.frame == target
    return times


@once
def going_back(bench):
    with Game(ROOT, scene="battle", record=True, strict=True, settings=QUICK_BOT) as game:
        battle = rewinds(game, Random(0))
    with Game(ROOT, record=True, strict=True, settings=QUICK_BOT) as game:
        chance = Random(0)
        early = rewinds(game, chance)
        play(game, chance, 5 * MINUTE - game.frame)
        history = runtime_of(game).timeline.history
        assert history.start == 0
        kept = history.size / MEGABYTE
        play(game, chance, 5 * MINUTE)
        late = rewinds(game, chance)
    return {
        "early": max(early),
        "late": max(late),
        "battle": max(battle),
        "median": statistics.median(early + late + battle),
        "kept": kept,
    }


@row(going_back)
def rewind(ms):
    for name, when in (
        ("early", "at the start"),
        ("late", "ten minutes in"),
        ("battle", "in a battle"),
    ):
        work = f"Rewinding 3 s {when}, worst of {REWINDS}"
        yield Target(work, ms[name], 3000, "Playing them", at_most=0.1)
    yield Figure("Rewinding 3 s, the median of all those", ms["median"], "ms")
    yield Figure("The past that five minutes of the shipped game keep", ms["kept"], "MB")


if __name__ == "__main__":
    print(json.dumps(side_by_side(sys.argv[1])))
