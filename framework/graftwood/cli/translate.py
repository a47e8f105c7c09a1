"""`graftwood translate`: gather the text of mods into .po files."""

from pathlib import Path

import click

from graftwood.base.problems import GraftwoodError
from graftwood.cli.common import complete_id, count, game_option, say, short
from graftwood.modding.sources.disk import Disk
from graftwood.modding.sources.edition import Broken, Edition
from graftwood.modding.translation import FOLDER, language_code
from graftwood.toolkit.extracting import update_file, wordings
from graftwood.toolkit.project import Project, root_of


@click.command("translate", epilog="Example: graftwood translate fr inn --into inn_french")
@click.argument("language")
@click.argument("ids", metavar="[ID]...", nargs=-1, shell_complete=complete_id)
@click.option(
    "--into",
    metavar="ID",
    shell_complete=complete_id,
    help="Write the files into this mod, which then translates the others.",
)
@game_option
def command(language: str, ids: tuple[str, ...], into: str | None, game: Path) -> None:
    """Gather the text of mods into .po files for a language.

    With no ID, it takes every mod and the game's own scenes. Run it again whenever the text has
    changed: what is translated stays.
    """
    code, project = language_code(language), Project.to_change(game)
    sources = {name: _edition(project, name).files for name in ids or project.lineup.chosen}
    if not ids:
        disk = Disk(project.folder, watch=False)
        disk.read_all()
        sources[""] = disk.own_files
    editions = (each for each in project.lineup.chosen.values() if isinstance(each, Edition))
    more = {key for edition in editions for key in edition.manifest.translatable}
    plan = []
    for name, files in sources.items():
        if found := list(wordings(files, more)):
            owner = into or name
            home = _folder(project, owner) if owner else project.folder / "scenes"
            path = f"{code}.po" if owner == name else f"{code}/{name or 'game-scenes'}.po"
            plan.append((home / FOLDER / path, found))
    for file, found in plan:
        texts, left = update_file(file, code, found)
        say(f"{short(file)}: {count(texts, 'text')}, {left} to translate.")
    if not plan:
        say('No text was found. Give it to a control as `text`, or wrap it: game.tr("Hello").')


def _edition(project: Project, name: str) -> Edition:
    offer = project.lineup.chosen.get(name) or project.lineup.named(name)[0]
    if isinstance(offer, Broken):
        raise GraftwoodError(offer.problem)
    return offer


def _folder(project: Project, name: str) -> Path:
    edition = _edition(project, name)
    if not (project.entry_of(edition) and root_of(edition).is_dir()):
        raise GraftwoodError(
            f'"{name}" is no folder in {short(project.home)}, so nothing can be written into it. '
            "Name a mod of your own with --into."
        )
    return root_of(edition)
