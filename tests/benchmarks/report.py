"""The benchmark's lines as Markdown tables."""

import math
import os
import platform
import re
from pathlib import Path

from tests.benchmarks.harness import Figure, Frames, Rival, Target, Workload


def number(value, unit=""):
    if math.isnan(value):
        return "skipped"
    digits = max(0, 2 - math.floor(math.log10(abs(value)))) if value else 0
    return f"{value:,.{min(digits, 3)}f} {unit}".strip()


def table(headings, rows):
    if not rows:
        return []
    lines = [headings, ["---"] * len(headings), *rows]
    return [*(f"| {' | '.join(cells)} |" for cells in lines), ""]


def target_cells(line):
    ratio = line.ours / line.other
    met = "skipped" if math.isnan(ratio) else "yes" if ratio <= line.at_most else "**no**"
    other = f"{line.against}: {number(line.other, line.unit)}"
    tails = "" if math.isnan(ratio) else " / ".join(map(number, line.tails))
    ours = number(line.ours, line.unit)
    return [line.work, ours, other, number(ratio), f"{line.at_most:g}", met, tails]


def frames_cells(line):
    checksum = line.numbers["checksum"]
    times = [number(line.numbers[name]) for name in ("mean", "median", "p99", "worst", "wall")]
    return [line.program, *times, "" if math.isnan(checksum) else f"{checksum:.3f}"]


def wins(rivals):
    return [
        [line.peer, line.measure, number(line.theirs, "ms"), number(line.ours, "ms")]
        for line in sorted(rivals, key=lambda line: line.peer.casefold())
        if line.theirs < line.ours
    ]


def machine(bench, rounds):
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    versions = {"CPython": platform.python_version(), **dict(sorted(bench.versions.items()))}
    load = f", load {os.getloadavg()[1]:.1f}" if hasattr(os, "getloadavg") else ""
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{platform.system()}{load}; rounds: {rounds}. "
        f"{', '.join(f'{name} {version}' for name, version in versions.items())}."
    )


def markdown(lines, bench, rounds, names):
    def of(kind):
        return [line for line in lines if type(line) is kind]

    frames = {line.program: line for line in of(Frames)}
    parts = [
        f"From `{' '.join(['python -m tests.benchmarks', *names])}` on {machine(bench, rounds)}",
        "",
        *table(
            ["Ordinary code, a frame", "Graftwood", "Against", "Ratio", "Target", "Met"],
            [target_cells(line)[:-1] for line in of(Workload)],
        ),
        *table(
            ["Work", "Graftwood", "Against", "Ratio", "Target", "Met", "99th of each"],
            [target_cells(line) for line in of(Target)],
        ),
        *table(
            ["Frames, in ms", "CPU mean", "Median", "99th", "Worst", "Wall mean", "Checksum"],
            [frames_cells(line) for line in frames.values()],
        ),
        *table(["Also", "Figure"], [[f.what, number(f.value, f.unit)] for f in of(Figure)]),
        *table(["Where a peer wins", "In", "The peer", "Graftwood"], wins(of(Rival))),
        *(f"Failed: a case of {rows}.\n" for rows in sorted(set(bench.failed.values()))),
        *(f"Skipped: {reason}.\n" for reason in sorted(set(bench.skipped.values()))),
    ]
    return "\n".join(parts).rstrip() + "\n"
