"""A heap of 500 rigid bodies on Graftwood and on Godot, and the memory after an hour of a few."""

import shutil
import sys
from functools import cache

from PIL import Image

from tests.benchmarks.frames import SETTINGS, numbers
from tests.benchmarks.harness import NO_RASTER, PROGRAMS, Frames, Skipped, Target, once, row

SCENE = 'format = 1\n[[node]]\nname = "Drum"\ntype = "drum:Drum"\n'
SPAN = {"WARM_UP": 60, "FRAMES": 300, "CHECKSUM_AT": 360, **NO_RASTER}


def heaped(result):
    """No two solvers agree on each body, but there is a heap. Godot's sinks into itself, to 64."""
    if not 50 < result["checksum"] < 130:
        raise RuntimeError(f"other work was done: the heap's middle is at {result['checksum']}")
    return result


@cache
def graftwood(area):
    def case(bench):
        files = {"pyproject.toml": SETTINGS, "scenes/main.toml": SCENE}
        folder = bench.folder(files, ["drum", "stopwatch"])
        Image.new("RGBA", (16, 16), (240, 120, 40)).save(folder / "mods/drum/dot.png")
        return heaped(numbers(bench.play(folder, env=SPAN | {"AREA": area})[0]))

    return case


@cache
def godot(area):
    def case(bench):
        if not (runner := shutil.which("godot3-runner")):
            raise Skipped("Godot 3 (Debian's godot3-runner) is not installed")
        project = shutil.copytree(PROGRAMS / "godot_drum", bench.folder() / "godot")
        command = [runner, "--path", project, "--fixed-fps", 60, "--audio-driver", "Dummy"]
        command += ["--video-driver", "GLES2"]
        return heaped(bench.run_peer("Godot", command, SPAN | {"AREA": area}))

    return case


@row(graftwood(0), godot(0), graftwood(1), godot(1))
def rigid(ours, theirs, ours_seen, theirs_seen):
    yield Target("500 rigid bodies in a heap", ours["mean"], theirs["mean"], "Godot", 1.5)
    work = "The same, with an area in the heap"
    yield Target(work, ours_seen["mean"], theirs_seen["mean"], "Godot", 1.5)
    yield Frames("Graftwood, 500 rigid bodies", ours)


@once
def an_hour(bench):
    return bench.run([sys.executable, PROGRAMS / "rigid_hour.py", 3600])[0]


@row(an_hour)
def rigid_memory(hour):
    work = "Memory after an hour of rigid bodies"
    yield Target(work, hour["late"], hour["early"], "after 6 minutes", 1.05, "MB")
