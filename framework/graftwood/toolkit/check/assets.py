"""Files that are named but are missing, unreadable, or spelt in another case.

Any field may hold an asset's name, so names are told by their look: in TOML, text that ends like
a picture, a sound, a font or a map, or that reads "mod:file.ext"; in Python, only the latter.
"""

import ast
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace

from graftwood.base.files import TomlFile
from graftwood.base.problems import GraftwoodError, Problem
from graftwood.config import CONFIG_FILE
from graftwood.game import Game, runtime_of
from graftwood.modding.assets import IMAGES
from graftwood.modding.sources.edition import Edition
from graftwood.modding.sources.files import Files
from graftwood.modding.sources.manifest import MANIFEST_FILE
from graftwood.nodes.animation.sheets import read_aseprite, texture_of
from graftwood.nodes.tilemap.sources import load_map
from graftwood.scene.names import mod_of
from graftwood.scenefile.document import scene_name
from graftwood.scenefile.patches import PATCH_FILE, is_dormant
from graftwood.toolkit.check.code import modules

_MEDIA = (*IMAGES, ".wav", ".ogg", ".mp3", ".flac", ".ttf", ".otf", ".tmx", ".tmj")
_DATA = (".json", ".toml", ".xml", ".txt", ".csv")
_NAME = re.compile(r"(\w+:)?[^\s:{}%*][^\n:{}%*]*")
_KEYED = re.compile("#[0-9a-fA-F]{6}$")
_NOT_FILES = ("text", "name", "parent", "description", "homepage", "instance", "title")
_SHEET, _MAP, _WITHIN = "sheet", "source", "another asset"


@dataclass(frozen=True)
class _Mention:
    name: str
    key: str
    """The TOML key that it stands under; empty in Python."""
    place: Problem
    """With no message yet."""

    def problem(self, message: str, code: str, warning: bool = False) -> Problem:
        return replace(self.place, message=message, code=code, warning=warning)


def asset_problems(game: Game, editions: list[Edition]) -> Iterator[Problem]:
    assets = game.assets
    sources: dict[str | None, Files] = {e.manifest.id: e.files for e in editions}
    sources |= assets._sources_
    optional = {e.manifest.id: [need.id for need in e.manifest.optional] for e in editions}
    mentions = list(_mentions(game, editions))
    for mention in mentions:
        name, owner = mention.name, mod_of(mention.name)
        if owner not in sources:
            if mention.key and owner not in optional.get(mention.place.mod or "", ()):
                yield assets._unknown_(name, mention.place)
        elif found := sources[owner].find(name.rpartition(":")[2]):
            if _plain(found) != _plain(name.rpartition(":")[2]):
                message = (
                    f'"{name}" differs in case from its file, "{found}". Graftwood finds it on '
                    "every system, but other tools will not. Make them match."
                )
                yield mention.problem(message, "wrong-case", warning=True)
            if not is_dormant(name, game.mods):
                place = Problem("", owner, assets.path(name), 1)
                mentions += (_Mention(other, _WITHIN, place) for other in _read(game, mention))
        elif is_dormant(name, game.mods):
            yield mention.problem(
                f'there is no file "{name}". Name it as mod:path.', "unknown-asset"
            )
        elif not assets.exists(name):
            yield assets._unknown_(name, mention.place)
    for mod, files in assets._sources_.items():  # every file of a format that a mod declares
        for name in filter(assets._reader_for_, (f"{mod}:{p}" if mod else p for p in files)):
            with runtime_of(game).faults.running:
                assets.load(name)
    yield from game.problems


def map_files(game: Game, editions: list[Edition]) -> set[str | None]:
    """Tile maps that are written in TOML and lie among the scenes."""
    names = (mention.name for mention in _mentions(game, editions) if mention.key == _MAP)
    return {runtime_of(game).scenes.library.find(scene_name(name)) for name in names}


def _plain(path: str) -> str:
    return unicodedata.normalize("NFC", path.replace("\\", "/"))


def _read(game: Game, mention: _Mention) -> list[str]:
    """Have the game read a file, which reports it if it cannot. Returns the files that it names."""
    assets, name = game.assets, mention.name
    if name.casefold().endswith(IMAGES):
        assets.image(name)
    elif mention.key == _SHEET and name.casefold().endswith(".json"):
        sheet = assets.load(name, read_aseprite)
        return [texture_of(sheet, name, assets)] if sheet else []
    elif mention.key != _WITHIN and name.casefold().endswith((".tmx", ".tmj", ".toml")):
        data = load_map(assets, name)
        textures = [_KEYED.sub("", texture) for texture in data.textures()] if data else []
        reads = (each.read for key, each in assets._loaded_.items() if key[0] == name)
        return textures + [
            other for read in reads for other in read if read[other] and other != name
        ]
    return []


def _mentions(game: Game, editions: list[Edition]) -> Iterator[_Mention]:
    disk = runtime_of(game).reloader.disk
    own = tuple(ending for edition in editions for ending in edition.manifest.formats)
    yield from _in_toml(disk.config.source, str(game.folder / CONFIG_FILE), None, own)
    for name, (data, file) in runtime_of(game).scenes.library.files.items():
        if mod_of(name) is None:
            yield from _in_toml(data, file, None, own)
    for edition in editions:
        mod, files = edition.manifest.id, edition.files
        for data, file in edition.scenes.values():
            yield from _in_toml(data, file, mod, own)
        for path in filter(None, map(files.find, (MANIFEST_FILE, PATCH_FILE))):
            yield from _in_toml(files[path], files.locate(path), mod, own)
        for file, tree in modules(files, mod):
            if isinstance(tree, ast.Module):
                yield from _in_python(tree, file, mod, own)


def _in_toml(
    data: bytes, file: str, mod: str | None, formats: tuple[str, ...]
) -> Iterator[_Mention]:
    try:
        toml = TomlFile(data, file, mod)
    except GraftwoodError:
        return  # reported by whoever reads it
    values = toml.data
    if file.endswith(CONFIG_FILE):
        values = values.get("tool", {}).get("graftwood", {})
    lines = list(enumerate(toml.text.split("\n"), 1))
    for key, text, in_node in _texts({k: v for k, v in values.items() if k != "assets"}, "", False):
        name = _asset_name(text, key, formats) if key not in _NOT_FILES else None
        if name and (":" in name or in_node):
            quoted = re.compile(f"^[^#]*[\"']{re.escape(text)}[\"']")
            for line in [n for n, row in lines if quoted.search(row)] or [toml.key_line(key)]:
                yield _Mention(name, key, Problem("", mod, file, line))


def _texts(value: object, key: str, in_node: bool) -> Iterator[tuple[str, str, bool]]:
    if isinstance(value, str):
        yield key, value, in_node
    elif isinstance(value, dict):
        for inner, item in value.items():
            yield from _texts(item, inner, in_node or inner == "node")
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item, key, in_node)


def _in_python(
    tree: ast.Module, file: str, mod: str, formats: tuple[str, ...]
) -> Iterator[_Mention]:
    """Parts of a longer name do not count, nor does a name given to `exists`."""
    partial = {
        part
        for node in ast.walk(tree)
        if isinstance(node, ast.JoinedStr | ast.BinOp)
        or (isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "exists")
        for part in ast.iter_child_nodes(node)
    }
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in partial:
            name = _asset_name(node.value, "", formats)
            if name and ":" in name:
                yield _Mention(name, "", Problem("", mod, file, node.lineno))


def _asset_name(text: str, key: str, formats: tuple[str, ...]) -> str | None:
    name = _KEYED.sub("", text)
    endings = _MEDIA + _DATA if ":" in name or key in (_SHEET, _MAP) else _MEDIA
    is_scene = name.endswith(".toml") and key != _MAP
    if is_scene or "://" in name or not name.casefold().endswith(endings + formats):
        return None
    return name if _NAME.fullmatch(name) else None
