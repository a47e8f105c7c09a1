"""Run cases in interleaved rounds, so that a ratio compares like with like on a noisy machine.

A *case* is a function that takes the `Bench`, runs something once, and returns numbers by name.
A *row* names its cases, gets the median of each number over the rounds, and yields lines:

    @row(ours, theirs)
    def sprites(ours, theirs):
        yield Target("10,000 sprites", ours["mean"], theirs["mean"], "Theirs", at_most=0.7)

Every number of a case that raised is NaN, and the report says why: `Skipped` if the machine lacks
something, and anything else if the case failed. The other cases go on.
"""

import json
import math
import os
import shutil
import statistics
import subprocess
import sys
import time
import traceback
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from tests.window import COMMAND, NO_GL, Screen

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PROGRAMS = HERE / "programs"
ENVIRONMENTS = ROOT / "build/peers"
NO_RASTER = {"GALLIUM_NOOP": "1"}
"""Mesa then throws all drawing away, which leaves what the CPU would do beside a real GPU."""

ROWS = {}


class Skipped(Exception):
    """This machine lacks what a case needs."""


@dataclass
class Target:
    work: str
    ours: float
    other: float
    against: str
    at_most: float
    unit: str = "ms"
    tails: tuple = ()
    """The 99th percentiles of ours and of the other."""


class Workload(Target):
    """A target for ordinary game code. These come first, in a table of their own."""


@dataclass
class Rival:
    """One way to compare with a peer. Those in which the peer takes less time are reported."""

    peer: str
    measure: str
    theirs: float
    ours: float


@dataclass
class Figure:
    what: str
    value: float
    unit: str


@dataclass
class Frames:
    """One program's frames, from `summary`."""

    program: str
    numbers: dict


def row(*cases):
    def register(function):
        ROWS[function.__name__.replace("_", "-")] = (function, cases)
        return function

    return register


def once(case):
    """For a case that is long, or the same each time: later rounds reuse its first result."""
    return cache(case)


def p99(values):
    return statistics.quantiles(values, n=100, method="inclusive")[-1]


def summary(cpu, wall):
    """The numbers of a `Frames` line, from the seconds that each frame took."""
    return {
        "mean": statistics.fmean(cpu) * 1e3,
        "median": statistics.median(cpu) * 1e3,
        "p99": p99(cpu) * 1e3,
        "worst": max(cpu) * 1e3,
        "wall": statistics.fmean(wall) * 1e3,
    }


class Bench:
    def __init__(self, scratch):
        self.scratch = scratch
        self.skipped = {}
        self.failed = {}
        self.versions = {}
        self._folders = 0

    def measure(self, rows, rounds):
        cases = list(dict.fromkeys(case for _, needed in rows for case in needed))
        runs = {case: [] for case in cases}
        for number in range(rounds):
            started = time.monotonic()
            for case in cases if number % 2 == 0 else reversed(cases):
                if case not in self.skipped and case not in self.failed:
                    try:
                        runs[case].append(case(self))
                    except Skipped as reason:
                        self.skipped[case] = str(reason)
                    except Exception:
                        traceback.print_exc()
                        names = [report.__name__ for report, needed in rows if case in needed]
                        self.failed[case] = ", ".join(names).replace("_", "-")
            spent = time.monotonic() - started
            print(f"Round {number + 1} of {rounds} took {spent:.0f} s.", file=sys.stderr)
        medians = {case: defaultdict(lambda: math.nan) for case in cases}
        for case, results in runs.items():
            for name in results[0] if results else ():
                medians[case][name] = statistics.median(result[name] for result in results)
        return [line for report, needed in rows for line in report(*map(medians.get, needed))]

    def folder(self, files=(), mods=()):
        """A new game with these files by path, and these of the benchmark's own mods."""
        self._folders += 1
        folder = self.scratch / f"game{self._folders}"
        (folder / "mods").mkdir(parents=True)
        for path, text in dict(files).items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text)
        for mod in mods:
            shutil.copytree(HERE / "mods" / mod, folder / "mods" / mod)
        return folder

    @cached_property
    def screen(self):
        if not shutil.which("Xvfb"):
            raise Skipped("Xvfb is not installed")
        return Screen()

    @cached_property
    def has_gl(self):
        """Without it `graftwood run` goes on headless, which would look very fast."""
        probe = subprocess.run(
            [*COMMAND, "run", self.folder(), "--frames", "1"],
            env=os.environ | {"DISPLAY": self.screen.name},
            capture_output=True,
            text=True,
        )
        return NO_GL not in probe.stderr

    def start(self, command, env=(), **options):
        if not self.has_gl:
            raise Skipped("Xvfb has no OpenGL here; on Debian, install libgl1 and libgl1-mesa-dri")
        own = {
            "DISPLAY": self.screen.name,
            "XDG_DATA_HOME": str(self.scratch / "home"),
            "PYTHONUNBUFFERED": "1",
        }
        return subprocess.Popen(
            list(map(str, command)),
            env=os.environ | own | {name: str(value) for name, value in dict(env).items()},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )

    def run(self, command, env=()):
        """Run a program to its end, and return the lines of JSON that it printed."""
        with self.start(command, env) as process:
            try:
                output = process.communicate(timeout=240)[0]
            finally:
                process.kill()
        found = [json.loads(line) for line in output.splitlines() if line.startswith("{")]
        if process.returncode or not found:
            raise RuntimeError(f"{command} failed:\n{output}")
        return found

    def run_peer(self, name, command, env=()):
        """A peer that does not run here is skipped, since that is no fault of Graftwood's."""
        try:
            return self.run(command, env)[0]
        except (RuntimeError, subprocess.TimeoutExpired) as error:
            reason = str(error).strip().splitlines()[-1]
            raise Skipped(f"{name} does not run here ({reason})") from None

    def play(self, folder, *flags, env=()):
        """The real command with its default settings, but for `--fast`."""
        return self.run([*COMMAND, "run", folder, "--fast", *flags], env)

    def python_with(self, package):
        """The Python of an environment of that peer's own, which is made on first use."""
        home = ENVIRONMENTS / package
        python, version = home / "bin/python", home / "version.txt"
        if not (version.exists() and python.exists()):
            print(f"Installing {package} into {home}", file=sys.stderr)
            ask = f"from importlib.metadata import version; print(version('{package}'))"
            for command in (
                [sys.executable, "-m", "venv", "--clear", home],
                [python, "-m", "pip", "--disable-pip-version-check", "install", "-q", package],
                [python, "-c", ask],
            ):
                done = subprocess.run(command, capture_output=True, text=True)
                if done.returncode:
                    reason = ["no reason given", *(done.stdout + done.stderr).strip().splitlines()]
                    raise Skipped(f"{package} could not be installed ({reason[-1]})")
            version.write_text(done.stdout)
        self.versions[package] = version.read_text().strip()
        return python

    def close(self):
        if "screen" in vars(self):
            self.screen.close()
