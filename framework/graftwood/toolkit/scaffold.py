"""Make a new game or a new mod from a template."""

import os
import shutil
import uuid
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import tomlkit

from graftwood.base.files import TomlFile, replace_file
from graftwood.base.problems import GraftwoodError
from graftwood.config import CONFIG_FILE
from graftwood.modding.sources.edition import scene_files
from graftwood.modding.sources.files import FolderReader, is_litter
from graftwood.scene.blueprint import ROOT
from graftwood.scenefile.library import SceneLibrary
from graftwood.scenefile.patches import PATCH_FILE
from graftwood.toolkit.project import Project, id_of, root_of
from graftwood.toolkit.schemas import add_missing_schemas, schema_files, with_pointers
from graftwood.toolkit.settings import with_setting
from graftwood.toolkit.shipped import TEMPLATES, shipped_game
from graftwood.toolkit.stubs import add_editor_files

GAME_TEMPLATES = ("platformer", "topdown", "demo", "empty")
MOD_TEMPLATES = ("basic", "enemy", "behavior", "cell", "brain")
MENUS = ("menus", "menu_title", "menu_pause", "menu_options", "menu_saves", "menu_mods")
TEMPLATE_SUFFIX = ".template"
_HOSTS = {
    "behavior": ("main", ROOT, "Overworld"),
    "brain": ("main", ROOT, "Overworld"),
    "enemy": ("battle", "Grid", "Grid"),
    "cell": ("battle", "Grid", "Grid"),
}
"""The scene, node and type that a template's patch adds to. A game without it gets no patch."""


def new_game(folder: Path, template: str) -> None:
    """The title becomes the folder's name, since a game's saves are filed under its title."""
    if folder.is_file() or (folder.is_dir() and any(map(_counts, folder.iterdir()))):
        raise GraftwoodError(
            "this already holds files, so nothing was made. Choose a new or empty folder.",
            file=str(folder),
        )
    files = _demo() if template == "demo" else dict(FolderReader(TEMPLATES / template).read())
    if template != "empty":
        files = _menus() | files
    title = folder.resolve().name.encode(errors="replace").decode()
    files[CONFIG_FILE] = with_setting(files[CONFIG_FILE], "title", title, CONFIG_FILE)
    add_editor_files(files)
    _unfold(with_pointers(files) | schema_files(), folder)
    (folder / "mods").mkdir(exist_ok=True)


def _counts(path: Path) -> bool:
    """A folder that has only been set up for work, with git or a virtual environment, is empty."""
    return not is_litter(path.name) and not (path / "pyvenv.cfg").exists()


def _menus() -> dict[str, bytes]:
    """They are kept once, among the mods of the shipped game."""
    return {
        f"mods/{name}/{path}": data
        for name in MENUS
        for path, data in FolderReader(shipped_game() / "mods" / name).read().items()
    }


def _demo() -> dict[str, bytes]:
    source = shipped_game()
    files = {
        f"{part}/{path}": data
        for part in ("mods", "scenes")
        for path, data in FolderReader(source / part).read().items()
    }
    table = TomlFile((source / CONFIG_FILE).read_bytes(), CONFIG_FILE).data["tool"]["graftwood"]
    return files | {CONFIG_FILE: tomlkit.dumps({"tool": {"graftwood": table}}).encode()}


def new_mod(project: Project, name: str, template: str) -> Path:
    folder = project.home / name
    taken = [root_of(offer) for offer in project.lineup.offers if id_of(offer) == name]
    if taken or (os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir()))):
        raise GraftwoodError(
            f'the id "{name}" is taken, so nothing was made. Choose another.',
            file=str(taken[0] if taken else folder),
        )
    words = [word[0].upper() + word[1:] for word in name.split("_") if word]
    blanks = {
        "__id__": name,
        "__Name__": " ".join(words) or name,
    }

    def filled(text: str) -> str:
        for blank, value in blanks.items():
            text = text.replace(blank, value)
        return text

    files = {}
    for path, data in FolderReader(TEMPLATES / "mods" / template).read().items():
        is_text = path.endswith(TEMPLATE_SUFFIX)
        files[filled(path.removesuffix(TEMPLATE_SUFFIX))] = (
            filled(data.decode()).encode() if is_text else data
        )
    if template in _HOSTS and not _has_node(project, *_HOSTS[template]):
        del files[PATCH_FILE]
    _unfold(with_pointers(files, f"mods/{name}"), folder)
    add_missing_schemas(project.folder)
    return folder


def _has_node(project: Project, scene: str, path: str, kind: str) -> bool:
    scenes = scene_files(FolderReader(project.folder / "scenes").read(), "", "")
    for edition in project.lineup.chosen.values():
        scenes |= edition.scenes
    library = SceneLibrary()
    library.update(scenes, {})
    node = library.blueprint(scene).nodes.get(path)
    return node is not None and node.type == kind


def _unfold(files: Mapping[str, bytes], folder: Path) -> None:
    """Write under a hidden name and then rename, so that a running game never sees half of it."""
    exists = folder.is_dir()
    draft = (folder if exists else folder.parent) / f".new-{uuid.uuid4().hex[:8]}"
    try:
        for path, data in files.items():
            (draft / path).parent.mkdir(parents=True, exist_ok=True)
            (draft / path).write_bytes(data)
        if exists:
            for part in list(draft.iterdir()):
                replace_file(part, folder / part.name)
        else:
            replace_file(draft, folder)
    except OSError as error:
        raise GraftwoodError(
            f"could not be made: {error.strerror}. Free some space or choose another place.",
            file=str(folder),
        ) from None
    finally:
        with suppress(OSError):
            shutil.rmtree(draft)
