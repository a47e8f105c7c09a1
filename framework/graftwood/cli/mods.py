"""`graftwood mods`: list a game's mods, and turn them on and off."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from graftwood.cli.common import complete_id, game_option, say, short
from graftwood.toolkit.listing import rows
from graftwood.toolkit.project import Project
from graftwood.toolkit.settings import set_disabled

JSON_FORMAT = 1
_ids = click.argument("ids", metavar="ID...", nargs=-1, required=True, shell_complete=complete_id)


@click.group("mods", epilog="Example: graftwood mods disable bats")
def command() -> None:
    """List a game's mods, and turn them on and off."""


@command.command("list", epilog="Example: graftwood mods list --game my_game")
@click.option("--json", "as_json", is_flag=True, help="Print the list as JSON.")
@game_option
def list_mods(as_json: bool, game: Path) -> None:
    """Show each mod's order, version and state, and the reason for it.

    It runs no mod, so a mod that fails as it is imported shows only in `graftwood check`.
    """
    found = rows(Project(game))
    if as_json:
        click.echo(json.dumps({"format": JSON_FORMAT, "mods": list(map(asdict, found))}, indent=2))
        return
    if not found:
        say("There are no mods here. `graftwood new mod ID` makes one.")
        return
    table = [("Order", "Mod", "Version", "State", "Reason")] + [
        (str(row.order or "-"), row.id, row.version or "-", row.state, short(row.reason))
        for row in found
    ]
    widths = [max(len(line[column]) for line in table) for column in range(4)]
    for *cells, reason in table:
        padded = [cell.ljust(width) for cell, width in zip(cells, widths, strict=True)]
        say("  ".join([*padded, reason.replace("\n", " ")]).rstrip())


@command.command("enable", epilog="Example: graftwood mods enable bats")
@_ids
@game_option
def enable(ids: tuple[str, ...], game: Path) -> None:
    """Turn mods on again. A running game loads them at once."""
    project = Project.to_change(game)
    was = project.config.disabled
    for name in set(ids).difference(was):
        project.lineup.named(name)
    if set(ids).intersection(was):
        set_disabled(project.folder, project.config, [name for name in was if name not in ids])
    held = Project(game).lineup.resolution.held
    for name in dict.fromkeys(ids):
        say(f"Enabled {name}." if name in was else f"{name} is already enabled.")
    for name, problem in held.items():
        if name in ids or name not in project.lineup.resolution.held:
            say(short(problem.message))


@command.command("disable", epilog="Example: graftwood mods disable bats")
@_ids
@game_option
def disable(ids: tuple[str, ...], game: Path) -> None:
    """Turn mods off, and keep their files. A running game drops them at once."""
    project = Project.to_change(game)
    was = project.config.disabled
    fresh = [name for name in dict.fromkeys(ids) if name not in was]
    for name in fresh:
        project.lineup.named(name)
    if fresh:
        set_disabled(project.folder, project.config, [*was, *fresh])
    for name in dict.fromkeys(ids):
        say(f"Disabled {name}." if name in fresh else f"{name} is already disabled.")
        if dependents := [n for n in project.lineup.dependents(name) if n not in ids]:
            say(f"Held back until {name} returns, as they need it: {', '.join(dependents)}.")
