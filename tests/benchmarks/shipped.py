"""The game that comes with Graftwood: its frames, its start, and its battles."""

import json
import math
import shutil
import subprocess
import time
from functools import cache

from tests.benchmarks.harness import (
    HERE,
    NO_RASTER,
    ROOT,
    Figure,
    Frames,
    Target,
    once,
    row,
    summary,
)
from tests.window import COMMAND

BATTLES = 10


@cache
def shipped_game(bench, root=ROOT):
    """A copy, with the stopwatch dropped in."""
    folder = bench.folder()
    for name in ("mods", "scenes"):
        shutil.copytree(root / name, folder / name, dirs_exist_ok=True)
    shutil.copy(root / "pyproject.toml", folder)
    shutil.copytree(HERE / "mods/stopwatch", folder / "mods/stopwatch")
    return folder


def playing(scene, frames, raster=False):
    def case(bench):
        env = {"WARM_UP": 30, "FRAMES": frames, "WALK": "right up left down"}
        env |= {} if raster else NO_RASTER
        [result] = bench.play(shipped_game(bench), "--scene", scene, env=env)
        return summary(result["cpu"], result["wall"]) | {"checksum": math.nan}

    return case


@row(playing("main", 600), playing("main", 90, raster=True))
def overworld(times, full):
    yield Frames("The shipped overworld, walking", times)
    yield Frames("Full frame: the shipped overworld", full)
    work = "The shipped overworld's worst frame after loading"
    yield Target(work, times["worst"], times["median"], "its median", 4)


@row(playing("swarm", 120))
def fireflies(times):
    yield Frames("The shipped `swarm` scene, 50,000 agents", times)


def simulating(jobs):
    @once
    def case(bench):
        flags = f"--scene rematch --runs {BATTLES * jobs} --jobs {jobs} --json".split()
        flags += ["--set", "battle_bot.style=greedy"]  # to time the engine, and not the thinking
        started = time.monotonic()
        output = subprocess.check_output([*COMMAND, "sim", "--game", ROOT, *flags], timeout=240)
        rate = json.loads(output)["runs"] / (time.monotonic() - started)
        return {"rate": rate}

    return case


@row(simulating(1), simulating(2))
def battles(one, two):
    yield Figure("Battles with `graftwood sim`", one["rate"], "a second")
    yield Figure("The same with `--jobs 2`", two["rate"], "a second")
