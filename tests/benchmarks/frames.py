"""Frame times for one workload: agents that wander, and chase a circling player when near.

Each is a 16x16 sprite at 1280x720. Every program must end on the same mean of x + y.
"""

import math
import shutil
import sys
from functools import cache

from PIL import Image

from tests.benchmarks.harness import (
    HERE,
    NO_RASTER,
    PROGRAMS,
    Frames,
    Rival,
    Skipped,
    Target,
    once,
    row,
    summary,
)

SETTINGS = "[tool.graftwood]\nwindow = [1280, 720]\nviewport = [1280, 720]\n"
SCENE = 'format = 1\n[[node]]\nname = "Field"\ntype = "agents:{}"\npopulation = {}\n'
KEYFRAME_SPAN = 1000
"""The recording of 10,000 nodes takes a keyframe this often, and our mean must pay for one."""
CHECKSUMS = {(10_000, 60): 1001.052, (10_000, 360): 998.854, (100_000, 360): 998.008}
"""By the number of agents and of frames."""


def conditions(count, raster, short=False):
    span = {"WARM_UP": 15, "FRAMES": 45} if raster or short else {"WARM_UP": 60, "FRAMES": 300}
    return {"AGENTS": count, **span, **({} if raster else NO_RASTER)}


def checked(result, env):
    """Godot keeps positions in 32 bits, so the last digits may differ."""
    expected = CHECKSUMS[env["AGENTS"], env["WARM_UP"] + env["FRAMES"]]
    if not abs(result["checksum"] - expected) < 0.01:
        raise RuntimeError(f"other work was done: the checksum is {result['checksum']}")
    return result


def numbers(result):
    return summary(result["cpu"], result["wall"]) | {"checksum": result["checksum"]}


def game_folder(bench, kind, count):
    files = {"pyproject.toml": SETTINGS, "scenes/main.toml": SCENE.format(kind, count)}
    folder = bench.folder(files, ["agents"])
    shutil.copy(PROGRAMS / "whole_array.py", folder / "mods/agents")
    Image.new("RGBA", (16, 16), (240, 120, 40)).save(folder / "mods/agents/agent.png")
    Image.new("RGBA", (32, 16), (30, 90, 40)).save(folder / "mods/agents/tiles.png")
    return folder


@cache
def graftwood(kind, count=10_000, raster=False, reload=False):
    def case(bench):
        folder, usual = game_folder(bench, kind, count), conditions(count, raster)
        shutil.copytree(HERE / "mods/stopwatch", folder / "mods/stopwatch")
        env = usual | {"CHECKSUM_AT": usual["WARM_UP"] + usual["FRAMES"]}
        env |= {} if raster else {"FRAMES": KEYFRAME_SPAN}
        env |= {"RELOAD": "agents"} if reload else {}
        before, *after = map(numbers, bench.play(folder, env=env))
        if kind != "Still":
            checked(before, usual)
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
        return numbers(
            checked(bench.run_peer(name, [python, PROGRAMS / "peer.py", name], env), env)
        )

    return case


def run_godot(bench, program, env):
    if not (runner := shutil.which("godot3-runner")):
        raise Skipped("Godot 3 (Debian's godot3-runner) is not installed")
    project = shutil.copytree(PROGRAMS / program, bench.folder() / "godot")
    flags = ["--fixed-fps", 60, "--audio-driver", "Dummy", "--video-driver", "GLES2"]
    result = bench.run_peer("Godot", [runner, "--path", project, *flags], env)
    bench.versions["Godot"] = result["version"]
    return result


@cache
def godot(raster=False):
    def case(bench):
        env = conditions(10_000, raster)
        result = checked(run_godot(bench, "godot", env), env)
        # GDScript has no CPU clock for single frames, so its percentiles are of wall time.
        times = summary(result["wall"], result["wall"])
        return times | {"mean": result["cpu"] * 1e3, "checksum": result["checksum"]}

    return case


def target(work, ours, other, against, at_most):
    tails = (ours["p99"], other["p99"])
    return Target(work, ours["mean"], other["mean"], against, at_most, tails=tails)


def rivals(work, ours, peers, **measures):
    for name, theirs in peers.items():
        for measure, words in measures.items():
            yield Rival(name, f"{work}, {words}", theirs[measure], ours[measure])


SPRITES = graftwood("Sprites", reload=True)
FULL = graftwood("Sprites", raster=True)
TAILS = {"mean": "mean", "p99": "99th percentile", "worst": "worst frame"}


@row(SPRITES, peer("arcade"), godot())
def sprites(ours, arcade, godot):
    yield target("10,000 Sprite nodes, each with its own `_process`", ours, arcade, "Arcade", 0.7)
    yield target("The same", ours, godot, "Godot", 0.9)
    yield Frames("Graftwood, 10,000 Sprites", ours)
    yield Frames("Arcade", arcade)
    yield Frames("Godot, GDScript", godot)
    yield from rivals("10,000 sprites", ours, {"Arcade": arcade, "Godot": godot}, **TAILS)


@row(SPRITES)
def hitch(ours):
    work = "The worst frame among those 10,000, with its keyframe"
    yield Target(work, ours["worst"], ours["median"], "the median", 3)


@row(SPRITES, peer("pygame-ce", short=True), peer("pyglet", short=True))
def other_peers(ours, pygame, pyglet):
    yield Frames("pygame-ce (with its blitting)", pygame)
    yield Frames("pyglet, one Sprite each", pyglet)
    yield from rivals("10,000 sprites", ours, {"pygame-ce": pygame, "pyglet": pyglet}, mean="mean")


@row(SPRITES)
def reloaded(ours):
    after = {name: ours[f"reloaded {name}"] for name in ("mean", "median", "p99", "worst", "wall")}
    yield target("10,000 Sprites after a reload of their mod", after, ours, "before it", 1.2)
    yield Frames("Graftwood, 10,000 Sprites, reloaded", after | {"checksum": math.nan})


@row(once(graftwood("Shooting")), SPRITES)
def spawning(shooting, calm):
    yield Frames("Graftwood, 10,000 Sprites", calm)
    yield Frames("Graftwood, 10,000 Sprites, with 5 more made and 5 freed each frame", shooting)


@row(FULL, peer("arcade", raster=True), godot(raster=True), peer("pygame-ce", raster=True))
def full_frame(ours, arcade, godot, pygame):
    yield target("10,000 Sprites, full frame with software rasterising", ours, arcade, "Arcade", 1)
    yield Target("The same, by the wall clock", ours["wall"], arcade["wall"], "Arcade", 1)
    peers = {"Arcade": arcade, "Godot": godot, "pygame-ce": pygame}
    for name, times in {"Graftwood": ours, **peers}.items():
        yield Frames(f"Full frame: {name}", times)
    yield from rivals("A full frame", ours, peers, mean="CPU time", wall="wall time")


@row(graftwood("Agents"), godot())
def swarm(ours, godot):
    yield target("Swarm, 10,000 agents", ours, godot, "Godot", 0.1)
    yield Frames("Graftwood, Swarm of 10,000", ours)


@row(graftwood("Agents", 100_000), peer("numpy", 100_000))
def large_swarm(ours, floor):
    yield target("Swarm, 100,000 agents", ours, floor, "bare NumPy", 2)
    yield Frames("Graftwood, Swarm of 100,000", ours)
    yield Frames("Bare NumPy and one draw call, 100,000", floor)


@row(graftwood("Still"), SPRITES)
def still(still, moving):
    work = "10,000 still sprites and a 500x500 tile map"
    yield target(work, still, moving, "10,000 moving", 0.15)
    yield Frames("Graftwood, still sprites and map", still)
