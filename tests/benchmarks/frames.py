"""Frame times for one workload: agents that wander, and chase a circling player when near.

Each is a 16x16 sprite at 1280x720. Every program must end on the same mean of x + y.
"""

import math
import shutil
import sys
from functools import cache

from PIL import Image

from tests.benchmarks.harness import NO_RASTER, PROGRAMS, Frames, Skipped, Target, row, summary

SETTINGS = "[tool.graftwood]\nwindow = [1280, 720]\nviewport = [1280, 720]\n"
SCENE = 'format = 1\n[[node]]\nname = "Field"\ntype = "agents:{}"\npopulation = {}\n'
KEYFRAME_SPAN = 1000
"""The recording of 10,000 nodes takes a keyframe this often, and our mean must pay for one."""


def conditions(count, raster, short=False):
    span = {"WARM_UP": 15, "FRAMES": 45} if raster or short else {"WARM_UP": 60, "FRAMES": 300}
    return {"AGENTS": count, **span, **({} if raster else NO_RASTER)}


def numbers(result):
    return summary(result["cpu"], result["wall"]) | {"checksum": result["checksum"]}


@cache
def graftwood(kind, count=10_000, raster=False, reload=False):
    def case(bench):
        files = {"pyproject.toml": SETTINGS, "scenes/main.toml": SCENE.format(kind, count)}
        folder = bench.folder(files, ["agents", "stopwatch"])
        shutil.copy(PROGRAMS / "whole_array.py", folder / "mods/agents")
        Image.new("RGBA", (16, 16), (240, 120, 40)).save(folder / "mods/agents/agent.png")
        Image.new("RGBA", (32, 16), (30, 90, 40)).save(folder / "mods/agents/tiles.png")
        env = conditions(count, raster) | ({"RELOAD": "agents"} if reload else {})
        env["CHECKSUM_AT"] = env["WARM_UP"] + env["FRAMES"]
        if not raster:
            env["FRAMES"] = KEYFRAME_SPAN
        before, *after = map(numbers, bench.play(folder, "--strict", env=env))
        return before | {f"reloaded {name}": value for a in after for name, value in a.items()}

    return case


@cache
def peer(name, count=10_000, raster=False, short=False):
    def case(bench):
        own = name in ("arcade", "pygame-ce")
        python = bench.python_with(name) if own else sys.executable
        env = conditions(count, raster, short) | {"SDL_FRAMEBUFFER_ACCELERATION": 0}
        if name == "pygame-ce" and not raster:
            env["SDL_VIDEODRIVER"] = "dummy"
        return numbers(bench.run([python, PROGRAMS / "peer.py", name], env)[0])

    return case


@cache
def godot(raster=False):
    def case(bench):
        if not (runner := shutil.which("godot3-runner")):
            raise Skipped("Godot 3 (Debian's godot3-runner) is not installed")
        project = shutil.copytree(PROGRAMS / "godot", bench.folder() / "godot")
        flags = ["--fixed-fps", 60, "--audio-driver", "Dummy", "--video-driver", "GLES2"]
        [result] = bench.run([runner, "--path", project, *flags], conditions(10_000, raster))
        bench.versions["Godot"] = result["version"]
        # GDScript has no CPU clock for single frames, so its percentiles are of wall time.
        times = summary(result["wall"], result["wall"])
        return times | {"mean": result["cpu"] * 1e3, "checksum": result["checksum"]}

    return case


def agreeing(**programs):
    """Godot keeps positions in 32 bits, so the last digits may differ."""
    sums = {name: p["checksum"] for name, p in programs.items() if not math.isnan(p["checksum"])}
    if sums and max(sums.values()) - min(sums.values()) > 0.01:
        raise RuntimeError(f"these did not do the same work: {sums}")


SPRITES = graftwood("Sprites", reload=True)
FULL = graftwood("Sprites", raster=True)


@row(SPRITES, peer("arcade"), godot())
def sprites(ours, arcade, godot):
    agreeing(ours=ours, arcade=arcade, godot=godot)
    work = "10,000 Sprite nodes, each with its own `_process`"
    yield Target(work, ours["mean"], arcade["mean"], "Arcade", 0.7)
    yield Target("The same", ours["mean"], godot["mean"], "Godot", 0.9)
    yield Frames("Graftwood, 10,000 Sprites", ours)
    yield Frames("Arcade", arcade)
    yield Frames("Godot, GDScript", godot)


@row(SPRITES)
def reloaded(ours):
    after = {name: ours[f"reloaded {name}"] for name in ("mean", "median", "p99", "worst", "wall")}
    work = "10,000 Sprites after a reload of their mod"
    yield Target(work, after["mean"], ours["mean"], "before it", 1.2)
    yield Frames("Graftwood, 10,000 Sprites, reloaded", after | {"checksum": math.nan})


@row(FULL, peer("pygame-ce", short=True), peer("pyglet", short=True))
def other_peers(ours, pygame, pyglet):
    agreeing(ours=ours, pygame=pygame, pyglet=pyglet)
    yield Frames("pygame-ce (with its blitting)", pygame)
    yield Frames("pyglet, one Sprite each", pyglet)


@row(graftwood("Agents"), godot())
def swarm(ours, godot):
    agreeing(ours=ours, godot=godot)
    yield Target("Swarm, 10,000 agents", ours["mean"], godot["mean"], "Godot", 0.1)
    yield Frames("Graftwood, Swarm of 10,000", ours)


@row(graftwood("Agents", 100_000), peer("numpy", 100_000))
def large_swarm(ours, floor):
    agreeing(ours=ours, floor=floor)
    yield Target("Swarm, 100,000 agents", ours["mean"], floor["mean"], "bare NumPy", 2)
    yield Frames("Graftwood, Swarm of 100,000", ours)
    yield Frames("Bare NumPy and one draw call, 100,000", floor)


@row(graftwood("Still"), SPRITES)
def still(still, moving):
    work = "10,000 still sprites and a 500x500 tile map"
    yield Target(work, still["mean"], moving["mean"], "10,000 moving", 0.15)
    yield Frames("Graftwood, still sprites and map", still | {"checksum": math.nan})


@row(
    FULL,
    peer("arcade", raster=True),
    godot(raster=True),
    peer("pygame-ce", raster=True),
)
def full_frame(ours, arcade, godot, pygame):
    agreeing(ours=ours, arcade=arcade, godot=godot, pygame=pygame)
    work = "10,000 Sprites, full frame with software rasterising"
    yield Target(work, ours["mean"], arcade["mean"], "Arcade", 1)
    yield Target("The same, by the wall clock", ours["wall"], arcade["wall"], "Arcade", 1)
    programs = {"Graftwood": ours, "Arcade": arcade, "Godot": godot, "pygame-ce": pygame}
    for name, times in programs.items():
        yield Frames(f"Full frame: {name}", times)
