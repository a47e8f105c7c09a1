"""`graftwood schemas`: tell editors what manifests, patches and scenes may hold."""

from pathlib import Path

import click

from graftwood.base.files import write_atomically
from graftwood.cli.common import game_option, say
from graftwood.cli.mods import loaded
from graftwood.toolkit.project import Project
from graftwood.toolkit.schemas import schema_files


@click.command("schemas", epilog="Example: graftwood schemas --game my_game")
@game_option
def command(game: Path) -> None:
    """Write JSON Schemas of the game's TOML files, for editors.

    They know the mods' types, fields and settings, so run it again when those change. It runs the
    mods' code.
    """
    folder = Project.to_change(game).folder
    with loaded(folder) as runtime:
        manifests = {name: e.manifest for name, e in runtime.reloader.running.editions.items()}
        files = schema_files(runtime.tree.catalog, list(runtime.scenes.library.files), manifests)
    for path, data in files.items():
        write_atomically(folder / path, data)
    say(f"Wrote {', '.join(files)}.")
