"""`graftwood sim`: play a battle many times, and report on its balance."""

import importlib.util
import json
import multiprocessing
import signal
import sys
import tomllib
from collections import Counter
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import ExitStack, redirect_stdout
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from graftwood.base.problems import GraftwoodError
from graftwood.cli.common import count, game_option, say
from graftwood.modding.sources.user import exported_game
from graftwood.tactics import Estimate, SimReport, simulate
from graftwood.tactics.sim import MOST_ROUNDS
from graftwood.toolkit.project import is_game
from graftwood.toolkit.shipped import shipped_game

Settings = dict[str, dict[str, Any]]
FIGURES = (
    ("win_rate", "Win rate", ".1%"),
    ("rounds", "Rounds", ".1f"),
    ("seconds", "Seconds", ".1f"),
    ("health", "Party's health left", ".1f"),
    ("deaths", "Party's deaths", ".2f"),
)


def _read_settings(ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]) -> Settings:
    settings: Settings = {}
    for text in texts:
        name, equals, value = (part.strip() for part in text.partition("="))
        mod, _, setting = name.partition(".")
        if not (mod and setting and equals):
            raise click.BadParameter(f'write "{text}" as MOD.SETTING=VALUE, such as bats.speed=5.')
        settings.setdefault(mod, {})[setting] = _read_value(value)
    return settings


def _read_value(text: str) -> Any:
    """As TOML, or else as text, so that a word needs no quotes."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        return text


@click.command("sim", epilog="Example: graftwood sim --scene rematch --runs 200 --jobs 4")
@game_option
@click.option("--scene", metavar="S", required=True, help="A scene with a battle in it.")
@click.option(
    "--runs", metavar="N", type=click.IntRange(min=1), required=True, help="How many battles."
)
@click.option("--seed", metavar="N", type=int, default=0, help="The first one's seed (default 0).")
@click.option(
    "--jobs",
    metavar="N",
    type=click.IntRange(min=1),
    default=1,
    help="Play in N processes (default 1). The results are the same.",
)
@click.option(
    "--set",
    "settings",
    metavar="MOD.SETTING=VALUE",
    multiple=True,
    callback=_read_settings,
    help="Change a mod's setting. May be repeated.",
)
@click.option(
    "--against",
    metavar="MOD.SETTING=VALUE",
    multiple=True,
    callback=_read_settings,
    help="Play the same seeds again with this setting too, and compare. May be repeated.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the report for programs.")
@click.option(
    "--plot",
    metavar="PNG",
    type=click.Path(dir_okay=False, path_type=Path, resolve_path=True),
    help="Also save the report as a chart. Needs matplotlib.",
)
def command(
    game: Path,
    scene: str,
    runs: int,
    seed: int,
    jobs: int,
    settings: Settings,
    against: Settings,
    as_json: bool,
    plot: Path | None,
) -> None:
    """Play a battle N times with a scripted player and no window.

    Reports the win rate, the length, the health left, each unit's moves and the damage by source,
    with 95% confidence intervals.
    """
    if plot and not importlib.util.find_spec("matplotlib"):
        if exported_game():
            raise GraftwoodError("--plot needs matplotlib, which this game lacks. Leave it out.")
        raise GraftwoodError("--plot needs matplotlib. Run: pip install matplotlib")
    source = click.get_current_context().get_parameter_source("game")
    if source is click.core.ParameterSource.DEFAULT and not is_game(game):
        say("There is no game in this folder, so this is the one that comes with Graftwood.", True)
        game = shipped_game()
    changed = settings | {mod: settings.get(mod, {}) | each for mod, each in against.items()}
    sides = [settings, changed] if against else [settings]
    report, *others = _play(game, scene, runs, seed, min(jobs, runs), sides)
    plain, lines = _plain(report, scene, settings), _lines(report, scene)
    for other in others:
        plain["against"] = _plain(other, scene, changed)
        plain["difference"] = {n: e._asdict() for n, e in vars(report.minus(other)).items()}
        lines += ["", *_comparison(report, other, against)]
    if as_json:
        click.echo(json.dumps(plain, indent=2, default=str))
    else:
        say("\n".join(lines))
    if plot:
        from graftwood.cli.chart import save_chart

        save_chart(report, scene, plot)


def _play(
    game: Path, scene: str, runs: int, seed: int, jobs: int, sides: list[Settings]
) -> list[SimReport]:
    with ExitStack() as stack:
        pool = stack.enter_context(_pool(jobs)) if jobs > 1 else None
        console = Console(stderr=True)
        bar = Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            console=console,
            transient=True,
            disable=not console.is_terminal,
            redirect_stdout=False,
        )
        task = stack.enter_context(bar).add_task("Battles", total=runs * len(sides))
        stack.enter_context(redirect_stdout(sys.stderr))
        try:
            play = partial(simulate, game, scene, runs, seed=seed, executor=pool)
            # The last goes first, so that a slip in --against is found without a wait.
            return [play(settings=s, progress=lambda _: bar.advance(task)) for s in sides[::-1]][
                ::-1
            ]
        except BrokenExecutor:
            raise GraftwoodError(
                "a worker process died, perhaps for lack of memory. Try fewer --jobs."
            ) from None


def _pool(jobs: int) -> ProcessPoolExecutor:
    """Spawned, because forking beside the progress bar's thread is not safe."""
    return ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    sys.stdout = sys.stderr  # what mods print is no part of the report


def _plain(report: SimReport, scene: str, settings: Settings) -> dict[str, Any]:
    def table(rows: dict[str, dict[str, Estimate]]) -> dict[str, Any]:
        return {unit: {name: e._asdict() for name, e in row.items()} for unit, row in rows.items()}

    return {
        "format": 1,
        "scene": scene,
        "settings": settings,
        "runs": report.runs,
        **{name: getattr(report, name)._asdict() for name, _, _ in FIGURES},
        "moves": table(report.moves),
        "damage": table(report.damage),
        "tallies": table(report.tallies),
        "battles": [asdict(battle) for battle in report.battles],
    }


def _lines(report: SimReport, scene: str) -> list[str]:
    results = Counter(battle.result for battle in report.battles)
    summary = f"{results['won']} won, {results['lost']} lost"
    if results["unfinished"]:
        summary += f", {results['unfinished']} unfinished after {MOST_ROUNDS} rounds"
    rows = [
        ("", "", "95% interval"),
        *(_row(label, getattr(report, name), form) for name, label, form in FIGURES),
    ]
    tables = (
        ("Share of moves", report.moves, ".1%"),
        ("Damage in a battle", report.damage, ".1f"),
        ("Counted in a battle", report.tallies, ".1f"),
    )
    for title, table, form in tables:
        rows += [("", "", ""), (title, "", "")] if table else []
        for unit, row in table.items():
            rows += [_row(f"  {unit}: {name}", figure, form) for name, figure in row.items()]
    width = max(len(label) for label, _, _ in rows)
    return [
        f"{scene}: {count(report.runs, 'battle')} from seed {report.battles[0].seed}, {summary}",
        *(f"{label:{width}}  {value:>6}  {ends}".rstrip() for label, value, ends in rows),
    ]


def _comparison(report: SimReport, other: SimReport, against: Settings) -> list[str]:
    changes = (f"{mod}.{name}={v}" for mod, each in against.items() for name, v in each.items())
    rows, difference = [("", "Above", "Against", "Difference", "95% interval")], report.minus(other)
    for name, label, form in FIGURES:
        ours, theirs = (f"{getattr(each, name).value:{form}}" for each in (report, other))
        rows.append((label, ours, theirs, *_row(label, getattr(difference, name), f"+{form}")[1:]))
    return [
        f"Against {', '.join(changes)}, on the same seeds",
        *("{:19}  {:>6}  {:>7}  {:>10}  {}".format(*row) for row in rows),
    ]


def _row(label: str, figure: Estimate, form: str) -> tuple[str, str, str]:
    ends = "-" if figure.low is None else f"{figure.low:{form}} to {figure.high:{form}}"
    return label, f"{figure.value:{form}}", ends
