"""Today's engine and game beside those of release 0.1.0, which is read from git."""

import compileall
import io
import subprocess
import sys
import time
import zipfile
from functools import cache

from graftwood.modding.loading.bytecode import CACHE_VARIABLE
from tests.benchmarks.harness import PROGRAMS, ROOT, Figure, Skipped, Target, row
from tests.benchmarks.scaling import game_folder
from tests.benchmarks.shipped import shipped_game
from tests.compatibility.test_api import COMMITS

RELEASE = "0.1.0"


@cache
def checkout(bench, released):
    """Where that version's `framework`, `mods` and `scenes` are, with its engine compiled."""
    root = ROOT
    if released:
        command = ["git", "archive", "--format=zip", COMMITS[RELEASE]]
        done = subprocess.run(command, cwd=ROOT, capture_output=True)
        if done.returncode:
            raise Skipped(f"this checkout's history lacks release {RELEASE}")
        root = bench.scratch / "release"
        zipfile.ZipFile(io.BytesIO(done.stdout)).extractall(root)
    compileall.compile_dir(root / "framework", quiet=2)
    return root


def each_version(measure):
    def case_for(released):
        def case(bench):
            root = checkout(bench, released)
            return {"ms": measure(bench, root, {"PYTHONPATH": root / "framework"})}

        return case

    return case_for(released=False), case_for(released=True)


def timed(bench, task, folder, env):
    return bench.run([sys.executable, PROGRAMS / "timed.py", task, folder], env)[0]["ms"]


def loading(bench, root, env):
    return timed(bench, "scene", game_folder(bench, 1, 10_000), env)


def fighting(bench, root, env):
    return timed(bench, "battle", root, env)


def starting(bench, root, env):
    start(bench, root, env)
    return start(bench, root, env)


def starting_first(bench):
    root = checkout(bench, False)
    env = {"PYTHONPATH": root / "framework", CACHE_VARIABLE: bench.folder()}
    return {"ms": start(bench, root, env)}


def start(bench, root, env):
    folder, _ = shipped_game(bench, root), bench.has_gl
    launched = time.monotonic()
    [result] = bench.play(folder, env=env | {"WARM_UP": 1, "FRAMES": 1})
    return (result["first picture"]["clock"] - launched) * 1e3


@row(*each_version(loading))
def scene_load(now, then):
    yield Target("Loading a scene of 10,000 nodes", now["ms"], then["ms"], RELEASE, 0.5)


def saving(mods, nodes):
    def case_for(released):
        def case(bench):
            env = {"PYTHONPATH": checkout(bench, released) / "framework"}
            return timed(bench, "save", game_folder(bench, mods, nodes), env)

        return case

    return case_for(released=False), case_for(released=True)


@row(*saving(1, 10_000), *saving(200, 200))
def saves(*times):
    for size, now, then in (("10,000 nodes", *times[:2]), ("200 mods", *times[2:])):
        yield Target(f"Save, {size}", now["save"], then["save"], RELEASE, 1)
        yield Target(f"Loading that save, {size}", now["load"], then["load"], RELEASE, 1)


def fighting_quickly(bench):
    root = checkout(bench, False)
    return {"ms": timed(bench, "quick-battle", root, {"PYTHONPATH": root / "framework"})}


def fighting_as_released(bench):
    env = {"PYTHONPATH": checkout(bench, False) / "framework"}
    return {"ms": timed(bench, "battle", checkout(bench, True), env)}


@row(*each_version(fighting), fighting_quickly, fighting_as_released)
def sim(now, then, quick, same):
    yield Target("A battle in `sim`", now["ms"], then["ms"], RELEASE, 0.5)
    work = "The same with the `greedy` player, which tries nothing out"
    yield Target(work, quick["ms"], then["ms"], RELEASE, 0.5)
    work = "The release's own battle and player, on today's engine"
    yield Target(work, same["ms"], then["ms"], RELEASE, 0.5)


@row(*each_version(starting), starting_first)
def first_picture(now, then, first):
    work = "From the command to the shipped game's first picture"
    yield Target(work, now["ms"], then["ms"], RELEASE, 0.75)
    yield Figure("The shipped game's first picture, with no mod compiled before", first["ms"], "ms")
