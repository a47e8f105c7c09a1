"""`graftwood new`: start a game or a mod from a template."""

import re
import sys
from pathlib import Path

import click

from graftwood.cli.common import game_option, quoted, say, short
from graftwood.modding.sources.files import is_litter, windows_objection
from graftwood.modding.sources.manifest import is_mod_id
from graftwood.modding.sources.user import exported_game
from graftwood.scenefile.patches import PATCH_FILE
from graftwood.toolkit.project import Project
from graftwood.toolkit.scaffold import GAME_TEMPLATES, MOD_TEMPLATES, new_game, new_mod


@click.group("new", epilog="Example: graftwood new game my_game")
def command() -> None:
    """Start a game or a mod from a template."""


@command.command("game", epilog="Example: graftwood new game my_game --template demo")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--template",
    type=click.Choice(GAME_TEMPLATES),
    default=GAME_TEMPLATES[0],
    help="A small platformer (the default), a top-down game in vector art, the game that comes "
    "with Graftwood, or one bare scene.",
)
def game(folder: Path, template: str) -> None:
    """Make a game that plays at once, in a new or empty folder."""
    new_game(folder, template)
    _warn_of(folder.resolve().name)
    say(f"Made a game in {folder}. To play it, and edit it as it runs:")
    say(f"    cd {quoted(str(folder))}\n    graftwood run")


def _warn_of(name: str) -> None:
    if objection := windows_objection(name):
        say(f"warning: {objection}", err=True)


def _id(ctx: click.Context, param: click.Parameter, name: str) -> str:
    if not is_mod_id(name) or is_litter(name):
        guess = re.sub(r"\W+", "_", name).strip("_").lower()
        example = guess if is_mod_id(guess) else "my_mod"
        raise click.BadParameter(f'an id is a Python identifier, such as "{example}".')
    return name


def _template(ctx: click.Context, param: click.Parameter, name: str) -> str:
    return "behavior" if name == "behaviour" else name


@command.command("mod", epilog="Example: graftwood new mod bats --template enemy")
@click.argument("name", metavar="ID", callback=_id)
@click.option(
    "--template",
    type=click.Choice([*MOD_TEMPLATES, "behaviour"]),
    metavar=f"[{'|'.join(MOD_TEMPLATES)}]",
    default=MOD_TEMPLATES[0],
    callback=_template,
    help="A node that shows in any game (the default), or a battle's enemy, an overworld "
    "behaviour, a cell state or a guard with a brain.",
)
@game_option
def mod(name: str, template: str, game: Path) -> None:
    """Make a mod that works at once, with a test. A running game loads it."""
    folder = new_mod(Project.to_change(game), name, template)
    _warn_of(name)
    say(f"Made {short(folder)}. Edit its __init__.py while the game runs.")
    if (folder / PATCH_FILE).exists():
        say("Its patch.toml puts it into the game.")
    program = quoted(sys.executable) if exported_game() else "graftwood"
    if (folder / "scenes").exists():
        say(f"To watch it alone: {program} run --scene {name}:demo")
    if exported_game():  # it has no pytest
        say(f"To check it: {program} check")
    else:
        say(f"To test it: pytest {quoted(short(folder))}")
