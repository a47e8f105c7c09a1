"""`graftwood mods`: list a game's mods, turn them on and off, and change their settings."""

import json
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from graftwood.base.problems import GraftwoodError
from graftwood.cli.common import complete_id, game_option, say, short
from graftwood.game import Game, runtime_of
from graftwood.modding.sources.manifest import Manifest
from graftwood.runtime import Runtime
from graftwood.scene.blueprint import DATA, ROOT, Place
from graftwood.toolkit import origins
from graftwood.toolkit.listing import rows
from graftwood.toolkit.project import Project, game_here, id_of
from graftwood.toolkit.settings import set_disabled, set_mod_settings, toml_text

JSON_FORMAT = 1
_ids = click.argument("ids", metavar="ID...", nargs=-1, required=True, shell_complete=complete_id)


@click.group("mods", epilog="Example: graftwood mods disable bats")
def command() -> None:
    """List a game's mods, switch them, and change their settings."""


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


def _complete_setting(ctx: click.Context, param: click.Parameter, start: str) -> list[str]:
    try:
        chosen = Project(ctx.params.get("game") or game_here()).lineup.chosen
    except GraftwoodError:
        return []
    names = (f"{mod}.{key}" for mod, edition in chosen.items() for key in edition.manifest.settings)
    return sorted(name for name in names if name.startswith(start))


_setting = click.argument("setting", metavar="ID.SETTING", shell_complete=_complete_setting)


@command.command(
    "set",
    epilog="Example: graftwood mods set bats.greed 2.5",
    context_settings={"ignore_unknown_options": True},  # so that VALUE may be negative
)
@_setting
@click.argument("value")
@game_option
def set_setting(setting: str, value: str, game: Path) -> None:
    """Give a mod's setting a value, in the game's pyproject.toml. A running game takes it at once.

    VALUE is written as in TOML. Text needs no quotes.
    """
    project = Project.to_change(game)
    manifest, name = _named_setting(project, setting)
    trail = origins.setting_trail(project, manifest, name, game=False)
    written = _typed(value, manifest.settings[name])
    if not trail.add(written, Place(), name):
        raise GraftwoodError(trail.problems[-1])
    set_mod_settings(
        game, project.config, manifest.id, _no_former(manifest, name) | {name: written}
    )
    say(f"{manifest.id}.{name} is now {toml_text(trail.value)}.")


@command.command("unset", epilog="Example: graftwood mods unset bats.greed")
@_setting
@game_option
def unset_setting(setting: str, game: Path) -> None:
    """Take a setting out of the game's pyproject.toml, so that its default and patches decide."""
    project = Project.to_change(game)
    mod, _, key = setting.partition(".")
    if mod in project.config.settings and key in project.config.settings[mod].values:
        set_mod_settings(game, project.config, mod, {key: None})  # its mod may have gone
        say(f"Removed {setting}.")
        return
    manifest, name = _named_setting(project, setting)
    set_mod_settings(game, project.config, mod, _no_former(manifest, name) | {name: None})
    value = origins.setting_trail(project, manifest, name, game=False).value
    say(f"{mod}.{name} is {toml_text(value)}.")


def _named_setting(project: Project, setting: str) -> tuple[Manifest, str]:
    mod, _, key = setting.partition(".")
    manifest = origins.manifest_of(project, mod)
    origins.setting_trail(project, manifest, key)
    return manifest, manifest.former_settings.get(key, key)


def _no_former(manifest: Manifest, name: str) -> dict[str, Any]:
    return {old: None for old, new in manifest.former_settings.items() if new == name}


def _typed(text: str, default: object) -> Any:
    """What is not TOML is text, and so is all that is meant for a setting of text."""
    if not text.isprintable() and text.encode(errors="replace").decode() != text:
        raise GraftwoodError("that value is not text in this terminal's encoding. Type it again.")
    if isinstance(default, bool) and text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        [value] = tomllib.loads(f"value = {text}").values()
    except (ValueError, RecursionError):
        return text
    return text if isinstance(default, str) and not isinstance(value, str) else value


@command.command("why", epilog="Example: graftwood mods why bats:Bat.speed")
@click.argument("name", shell_complete=_complete_setting)
@click.option("--scene", metavar="NAME", help="Look at a node of this scene.")
@game_option
def why(name: str, scene: str | None, game: Path) -> None:
    """Show where a value comes from: its default, the scene, and each patch in turn.

    NAME is ID.SETTING, or ID for all of a mod's settings, or TYPE.FIELD for a default. With
    --scene it is PATH.FIELD, or FIELD for the root.
    """
    project = Project(game)
    mod, _, key = name.partition(".")
    if scene is None and (mod in map(id_of, project.lineup.offers) or not key):
        manifest = origins.manifest_of(project, mod)
        if not key and not manifest.settings:
            say(f"{mod} has no settings.")
        for each in [key] if key else manifest.settings:
            sources = origins.of_setting(project, manifest, each)
            option = manifest.options.get(manifest.former_settings.get(each, each))
            about = [option.label, option.allowed, option.description] if option else []
            _show(f"{mod}.{each}", sources, project.folder, "; ".join(filter(None, about)))
        return
    owner, data, rest = f".{name}".partition(f".{DATA}")
    owner, _, key = (owner[1:], "", DATA + rest) if data else name.rpartition(".")
    with loaded(project.folder) as runtime:
        if scene is None:
            sources = origins.of_type(runtime, owner, key)
        else:
            sources = origins.of_scene(runtime, scene, owner or ROOT, key)
    _show(name, sources, project.folder)


def _show(name: str, sources: list[origins.Source], folder: Path, about: str = "") -> None:
    say(f"{name} = {sources[-1].value}" + (f"  # {about}" if about else ""))
    values = [s.value if len(s.value) <= 40 else f"{s.value[:37]}..." for s in sources]
    for value, source in zip(values, sources, strict=True):
        say(f"  {value.ljust(max(map(len, values)))}  {source.described(folder)}")


@contextmanager
def loaded(folder: Path) -> Iterator[Runtime]:
    """The game with its mods running, away from the player's saves."""
    with TemporaryDirectory(prefix="graftwood-") as scratch:

        class Trial(Game):
            user_folder = Path(scratch)  # a mod may save as it starts

        with Trial(folder) as game:
            yield runtime_of(game)
