"""Lay out a temporary game from links to the real files, so that tracebacks lead to them."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from graftwood.config import CONFIG_FILE
from graftwood.modding.sources.edition import Edition
from graftwood.toolkit.project import Project, root_of

EMPTY_SCENE = "empty_for_test"


def link(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        target.symlink_to(source, target_is_directory=source.is_dir())
    except OSError:  # Windows lets few users make links
        (shutil.copytree if source.is_dir() else shutil.copy)(source, target)


def stage(game: Path, mods: Iterable[str], folder: Path) -> None:
    """Make `folder` that game with only these mods and what they need, and an empty scene."""
    project, mods = Project(game, player_mods=False), list(mods)
    lineup = project.lineup
    for name in mods:
        lineup.named(name)
    (folder / "scenes").mkdir(parents=True)
    (folder / "scenes" / f"{EMPTY_SCENE}.toml").write_text(
        '[[node]]\nname = "Scene"\ntype = "Node2D"\n', encoding="utf-8"
    )
    for path in [*(project.folder / "scenes").glob("*"), *project.folder.glob(CONFIG_FILE)]:
        link(path, folder / path.relative_to(project.folder))
    present = {edition.manifest.id for edition in lineup.editions} | set(mods)
    for name in present.intersection(lineup.with_requirements(mods)):
        for offer in lineup.named(name):
            root = root_of(offer)
            if project.entry_of(offer) is None:
                continue
            place = folder / root.relative_to(project.folder)
            if root.exists():
                link(root, place)
            elif isinstance(offer, Edition):  # inside a zip, perhaps with mods not asked for
                for file, data in offer.files.items():
                    (place / file).parent.mkdir(parents=True, exist_ok=True)
                    (place / file).write_bytes(data)
