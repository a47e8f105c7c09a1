"""The game that comes with Graftwood: its frames, its start, and its battles."""

import math
import shutil
import time
from functools import cache

from tests.benchmarks.harness import HERE, NO_RASTER, ROOT, Figure, Frames, row, summary


@cache
def shipped_game(bench):
    """A copy, with the stopwatch dropped in."""
    folder = bench.folder()
    for name in ("mods", "scenes"):
        shutil.copytree(ROOT / name, folder / name, dirs_exist_ok=True)
    shutil.copy(ROOT / "pyproject.toml", folder)
    shutil.copytree(HERE / "mods/stopwatch", folder / "mods/stopwatch")
    return folder


def playing(scene, frames, raster=False):
    def case(bench):
        env = {"WARM_UP": 30, "FRAMES": frames, "WALK": "right up left down"}
        env |= {} if raster else NO_RASTER
        folder, _ = shipped_game(bench), bench.screen
        launched = time.monotonic()
        [result] = bench.play(folder, "--scene", scene, "--strict", env=env)
        first = {"first": result["first picture"]["clock"] - launched, "checksum": math.nan}
        return summary(result["cpu"], result["wall"]) | first

    return case


@row(playing("main", 600), playing("main", 90, raster=True))
def overworld(times, full):
    yield Frames("The shipped overworld, walking", times)
    yield Frames("Full frame: the shipped overworld", full)
    yield Figure("From the command to the shipped game's first picture", full["first"], "s")


@row(playing("swarm", 120))
def fireflies(times):
    yield Frames("The shipped `swarm` scene, 50,000 agents", times)
