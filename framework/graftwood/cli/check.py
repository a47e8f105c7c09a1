"""`graftwood check`: find what is wrong with a game, with no display."""

import json
import sys
from pathlib import Path

import click

from graftwood.base.problems import Problem
from graftwood.cli.common import FOLDER, count, located, say, short
from graftwood.toolkit.check import check
from graftwood.toolkit.project import game_around, game_here, mod_around

JSON_FORMAT = 1


@click.command("check", epilog="Example: graftwood check my_game --strict")
@click.argument("folder", metavar="[GAME]", type=FOLDER, default=game_here)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--strict", is_flag=True, help="Exit with 1 for warnings too.")
def command(folder: Path, as_json: bool, strict: bool) -> None:
    """Report every problem in a game's mods and scenes.

    It checks manifests, load order, imports, hooks, scenes, patches, assets and clashes between
    mods. It needs no display, and it runs the mods' code.
    """
    folder = folder.resolve()
    report = check((mod_around(folder) and game_around(folder)) or folder)
    errors, warnings = len(report.errors), len(report.problems) - len(report.errors)
    if as_json:
        problems = [_plain(problem) for problem in report.problems]
        plain: dict[str, object] = {"format": JSON_FORMAT, "problems": problems}
        if report.wrappers:
            plain["wrappers"] = [
                {"mod": w.mod, "wraps": w.subject, "file": short(w.file), "line": w.line}
                for w in report.wrappers
            ]
        click.echo(json.dumps(plain, indent=2))
    else:
        for wrapper in report.wrappers:
            say(located(wrapper, "note: "))
        for problem in report.problems:
            say(describe(problem))
        seen = f"{count(len(report.lineup.chosen), 'mod')} and {count(report.scenes, 'scene')}"
        found = f"{count(errors, 'error')}, {count(warnings, 'warning')}"
        say(f"Checked {seen}: {found if report.problems else 'no problems'}.")
    sys.exit(1 if errors or (strict and warnings) else 0)


def describe(problem: Problem) -> str:
    return located(problem, "warning: " if problem.warning else "")


def _plain(problem: Problem) -> dict[str, object]:
    return {
        "severity": "warning" if problem.warning else "error",
        "code": problem.code,
        "mod": problem.mod,
        "file": short(problem.file),
        "line": problem.line,
        "message": short(problem.message),
    }
