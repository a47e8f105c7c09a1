"""`graftwood install`: verify a zip of mods, and put them into a game."""

from pathlib import Path

import click

from graftwood.cli.common import game_option, say, short
from graftwood.toolkit.installing import open_bundle, plan_install
from graftwood.toolkit.project import Project


@click.command("install", epilog="Example: graftwood install bats.zip --game my_game")
@click.argument("file", metavar="FILE", type=click.Path(path_type=Path))
@click.option("--dry-run", is_flag=True, help="Verify it and say what would change. Write nothing.")
@click.option("--force", is_flag=True, help="Replace a folder too. It is kept in mods/.removed/.")
@game_option
def command(file: Path, dry_run: bool, force: bool, game: Path) -> None:
    """Verify a zip of mods, and add them to the game.

    It says what it adds or replaces and what is still missing, and it runs none of their code.
    Once a game loads a mod, that mod can do all that you can: install only what you trust.
    """
    arriving = open_bundle(file)
    proposal = plan_install(Project.to_change(game), arriving, force)
    for line in proposal.lines:
        say(short(line))
    for problem in proposal.unmet:
        say(f"Still missing: {short(problem.message)}")
    if dry_run or not proposal.changes.writes:
        say("Nothing was changed.")
    else:
        proposal.changes.apply()
        say("Installed.")
