"""How long a saved edit takes to show in a game that runs at 60 Hz."""

import random
import re
import shutil
import statistics
import threading
import time

from tests.benchmarks.harness import NO_RASTER, PROGRAMS, Rival, Target, p99, row
from tests.window import COMMAND

EDITS = 25


def time_edits(process, source):
    """Milliseconds by the wall clock, from just before each save until the new number shows."""

    def shown(number):
        for line in process.stdout:
            if line.startswith(f"shown {number} "):
                return float(line.split()[2])
        raise RuntimeError(f"{process.args} never showed edit {number}")

    patience = threading.Timer(120, process.kill)
    patience.start()
    delays, chance = [], random.Random(0)
    with process:
        try:
            shown(0)
            time.sleep(0.5)
            for number in range(1, EDITS + 1):
                text = re.sub(r"return \d+", f"return {number}", source.read_text())
                time.sleep(chance.uniform(0.1, 0.15))  # so that saves fall anywhere in a frame
                saved = time.monotonic()
                source.write_text(text)
                delays.append((shown(number) - saved) * 1e3)
        finally:
            patience.cancel()
            process.kill()
    return {"median": statistics.median(delays), "p99": p99(delays)}


def graftwood(bench):
    folder = bench.folder(mods=["beacon"])
    process = bench.start([*COMMAND, "run", folder], NO_RASTER)
    return time_edits(process, folder / "mods/beacon/__init__.py")


def jurigged(bench):
    python, folder = bench.python_with("jurigged"), bench.folder()
    shutil.copy(PROGRAMS / "beacon.py", folder)
    process = bench.start([python, "-m", "jurigged", "beacon.py"], cwd=folder)
    return time_edits(process, folder / "beacon.py")


@row(graftwood, jurigged)
def edit(ours, jurigged):
    work, tails = "Save to visible effect, median", (ours["p99"], jurigged["p99"])
    yield Target(work, ours["median"], jurigged["median"], "jurigged", 0.6, tails=tails)
    yield Rival("jurigged", work, jurigged["median"], ours["median"])
