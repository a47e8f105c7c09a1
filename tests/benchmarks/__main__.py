"""Run the benchmarks, and print their tables as Markdown."""

import importlib
import os
import re
import tempfile
import time
from pathlib import Path

import click

from graftwood.modding.loading.bytecode import CACHE_VARIABLE
from tests.benchmarks import report
from tests.benchmarks.harness import ROOT, ROWS, Bench

MODULES = (
    "ordinary",
    "frames",
    "rigid",
    "edits",
    "scaling",
    "wrapping",
    "shipped",
    "released",
    "rewind",
    "brains",
    "menus",
)
PAGE = ROOT / "docs/performance.md"
FIGURES = re.compile(r"(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)", re.DOTALL)

for module in MODULES:
    importlib.import_module(f"tests.benchmarks.{module}")


@click.command(epilog=f"Rows: {', '.join(ROWS)}.")
@click.argument("names", metavar="[ROW]...", nargs=-1, type=click.Choice(list(ROWS)))
@click.option("--rounds", type=click.IntRange(min=1), default=3, help="Runs of each program.")
@click.option("--write", is_flag=True, help="Put the tables into docs/performance.md.")
def main(names, rounds, write):
    """Measure the named rows, or all of them, in interleaved rounds."""
    if write and names:
        raise click.UsageError("--write takes every row, so that the page shows one run.")
    started = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="graftwood-bench-") as scratch:
        os.environ[CACHE_VARIABLE] = str(Path(scratch, "cache"))
        bench = Bench(Path(scratch))
        try:
            lines = bench.measure([ROWS[name] for name in names or ROWS], rounds)
            text = report.markdown(lines, bench, rounds, names)
        finally:
            bench.close()
    click.echo(text)
    click.echo(f"Took {time.monotonic() - started:.0f} s.", err=True)
    if write:
        PAGE.write_text(FIGURES.sub(lambda _: text, PAGE.read_text("utf-8")), "utf-8")
    if bench.failed:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
