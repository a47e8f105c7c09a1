"""`graftwood stubs`: tell editors and type checkers of the hooks that a game's mods declare."""

from pathlib import Path

import click

from graftwood.cli.common import game_option, say, short
from graftwood.config import CONFIG_FILE
from graftwood.toolkit.project import Project
from graftwood.toolkit.stubs import CHECKER_SETTINGS, write_stub


@click.command("stubs", epilog="Example: graftwood stubs --game my_game")
@game_option
def command(game: Path) -> None:
    """Write the types of the mods' own hooks, for editors.

    It runs no mod. Once the file is there, `graftwood run` keeps it up to date.
    """
    project = Project.to_change(game)
    say(f"Wrote {short(write_stub(project.folder, project.lineup.chosen.values()))}.")
    if b"typings" not in project.config.source:
        say(f"For mypy and pyright, add this to {CONFIG_FILE}:\n{CHECKER_SETTINGS.rstrip()}")
