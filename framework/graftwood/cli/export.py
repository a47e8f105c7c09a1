"""`graftwood export`: make a game that runs with no Python installed."""

from pathlib import Path

import click

from graftwood.base.problems import GraftwoodError
from graftwood.cli.check import describe
from graftwood.cli.common import FOLDER, count, say, short
from graftwood.toolkit.check import check
from graftwood.toolkit.export import export, refuse_early
from graftwood.toolkit.project import game_here, is_game


@click.command("export", epilog="Example: graftwood export my_game -o my_game-linux.zip")
@click.argument("folder", metavar="[GAME]", type=FOLDER, default=game_here)
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    required=True,
    type=click.Path(path_type=Path),
    help="The folder to write, or a zip if the name ends in .zip.",
)
def command(folder: Path, output: Path) -> None:
    """Make a game for players who have no Python.

    It is for the system that this runs on: one program, with mods/ beside it. A game that fails
    `check` is refused.
    """
    folder, output = folder.resolve(), output.resolve()
    if not is_game(folder):
        raise GraftwoodError("this is not a game. Name a game's folder.", file=str(folder))
    try:
        refuse_early(folder, output)
        say("Checking the game...")
        report = check(folder)
        for problem in report.problems:
            say(describe(problem), err=True)
        if errors := len(report.errors):
            raise GraftwoodError(f"Nothing was exported. Fix the {count(errors, 'error')} above.")
        size = export(folder, report.lineup, output, lambda stage: say(f"{stage}..."))
    except OSError as error:
        raise GraftwoodError(
            f"could not be written: {error.strerror or error}. Close the game if it is running "
            "there, check the space and the permissions, and try again.",
            file=str(output),
        ) from None
    say(f"Exported the game to {short(output)} ({size / 1e6:.0f} MB unpacked).")
