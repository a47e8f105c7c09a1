"""`graftwood uninstall`: take a mod out of a game."""

from pathlib import Path

import click

from graftwood.cli.common import complete_id, game_option, say, short
from graftwood.toolkit.installing import plan_uninstall
from graftwood.toolkit.project import Project


@click.command("uninstall", epilog="Example: graftwood uninstall bats")
@click.argument("name", metavar="ID", shell_complete=complete_id)
@click.option("--dry-run", is_flag=True, help="Say what would change. Write nothing.")
@click.option("--force", is_flag=True, help="Remove a folder too. It is kept in mods/.removed/.")
@game_option
def command(name: str, dry_run: bool, force: bool, game: Path) -> None:
    """Take a mod out of the game, and name the mods that need it.

    Saved games keep its data, in case it comes back.
    """
    project = Project.to_change(game)
    proposal = plan_uninstall(project, name, force)
    for line in proposal.lines:
        say(short(line))
    if not dry_run:
        proposal.changes.apply()
        if other := Project(game).lineup.chosen.get(name):
            say(f"Uninstalled. The copy at {short(other.files.root)} takes its place.")
            return
    if dependents := project.lineup.dependents(name):
        say(f"Held back until {name} returns, as they need it: {', '.join(dependents)}.")
    say("Nothing was changed." if dry_run else "Uninstalled.")
