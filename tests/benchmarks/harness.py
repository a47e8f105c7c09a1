"""Run cases in interleaved rounds, so that a ratio compares like with like on a noisy machine.

A *case* is a function that takes the `Bench`, runs something once, and returns numbers by name.
A *row* names its cases, gets the median of each number over the rounds, and yields lines:

    @row(ours, theirs)
    def sprites(ours, theirs):
        yield Target("10,000 sprites", ours["mean"], theirs["mean"], "Theirs", at_most=0.7)

Every number of a case that raised `Skipped` is NaN, and its lines are reported as skipped.
"""

import json
import math
import os
import shutil
import statistics
import subprocess
import sys
import venv
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tests.window import COMMAND, Screen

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


def summary(cpu, wall):
    """The numbers of a `Frames` line, from the seconds that each frame took."""
    return {
        "mean": statistics.fmean(cpu) * 1e3,
        "median": statistics.median(cpu) * 1e3,
        "p99": statistics.quantiles(cpu, n=100, method="inclusive")[-1] * 1e3,
        "worst": max(cpu) * 1e3,
        "wall": statistics.fmean(wall) * 1e3,
    }


class Bench:
    def __init__(self, scratch):
        self.scratch = scratch
        self.skipped = {}
        self.versions = {}
        self._folders = 0

    def measure(self, rows, rounds):
        cases = list(dict.fromkeys(case for _, needed in rows for case in needed))
        runs = {case: [] for case in cases}
        for number in range(rounds):
            print(f"Round {number + 1} of {rounds}", file=sys.stderr)
            for case in cases if number % 2 == 0 else reversed(cases):
                if case not in self.skipped:
                    try:
                        runs[case].append(case(self))
                    except Skipped as reason:
                        self.skipped[case] = str(reason)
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

    def start(self, command, env=(), **options):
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

    def play(self, folder, *flags, env=()):
        """The real command with its default settings, but for `--fast`."""
        return self.run([*COMMAND, "run", folder, "--fast", *flags], env)

    def python_with(self, package):
        """The Python of an environment of that peer's own, which is made on first use."""
        home = ENVIRONMENTS / package
        python, version = home / "bin/python", home / "version.txt"
        if not version.exists():
            venv.create(home, clear=True, with_pip=True)
            pip = [python, "-m", "pip", "--disable-pip-version-check"]
            if subprocess.run([*pip, "install", "-q", package], capture_output=True).returncode:
                raise Skipped(f"pip could not install {package}")
            ask = f"from importlib.metadata import version; print(version('{package}'))"
            version.write_bytes(subprocess.check_output([python, "-c", ask]))
        self.versions[package] = version.read_text().strip()
        return python

    def close(self):
        if "screen" in vars(self):
            self.screen.close()
