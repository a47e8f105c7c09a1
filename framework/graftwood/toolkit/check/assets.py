"""Files that are named but are missing, unreadable, or spelt in another case.

Any field may hold an asset's name, so names are told by their look: in TOML, text that ends like
a picture, a sound, a font or a map, or that reads "mod:file.ext"; in Python, only the latter.
Under a key that the engine reads, such as `texture`, any file's name counts, whatever its ending.
"""

import ast
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from graftwood.base.files import TomlFile
from graftwood.base.problems import GraftwoodError, Problem
from graftwood.base.toml_lines import KeyPath
from graftwood.base.version import asks_for
from graftwood.config import CONFIG_FILE
from graftwood.drawing.fonts import FONT_SIZE, find_font
from graftwood.drawing.shaders import SHADERS
from graftwood.game import Game, runtime_of
from graftwood.modding.assets import IMAGES
from graftwood.modding.sounds import SOUNDS, read_to_the_end
from graftwood.modding.sources.edition import Edition
from graftwood.modding.sources.files import Files
from graftwood.modding.sources.manifest import MANIFEST_FILE
from graftwood.nodes.animation.sheets import read_aseprite, texture_of
from graftwood.nodes.tilemap.sources import load_map
from graftwood.scene.names import mod_of
from graftwood.scenefile.document import scene_name
from graftwood.scenefile.patches import PATCH_FILE, is_dormant
from graftwood.toolkit.check.code import modules
from graftwood.toolkit.check.shaders import check_shader

_FONTS = (".ttf", ".otf")
_NEWER = (".svg", *SHADERS)
"""Release 0.1 read none of these, so a mod that runs on it may have its own use for them."""
_MEDIA = (*IMAGES, *_NEWER, *_FONTS, ".wav", ".ogg", ".mp3", ".flac", ".tmx", ".tmj")
_DATA = (".json", ".toml", ".xml", ".txt", ".csv")
_NAME = re.compile(r"(\w+:)?[^\s:{}%*][^\n:{}%*]*")
_KEYED = re.compile("#[0-9a-fA-F]{6}$")
_NOT_FILES = ("text", "name", "parent", "description", "homepage", "instance", "title")
_SHEET, _MAP, _WITHIN = "sheet", "source", "another asset"
_PICTURE_KEYS = ("texture", "icon", "shadow", _SHEET)
_SOUND_KEYS = ("stream", "press_sound", "focus_sound")
_READ_KEYS = (*_PICTURE_KEYS, *_SOUND_KEYS, "font", _MAP)


@dataclass(frozen=True)
class _Mention:
    name: str
    key: str
    """The TOML key that it stands under; empty in Python."""
    place: Problem
    """With no message yet."""
    is_doubtful: bool = False
    """Only its key says that it is a file, and a mod's own field may have the same key."""
    node_type: object = None

    def problem(self, message: str, code: str, warning: bool = False) -> Problem:
        return replace(self.place, message=message, code=code, warning=warning)


def asset_problems(game: Game, editions: list[Edition]) -> Iterator[Problem]:
    """Release 0.1 opened no sound, font or doubtful name, so those give only warnings."""
    assets, log = game.assets, runtime_of(game).problems
    recent = {e.manifest.id for e in editions if asks_for(str(e.manifest.graftwood), "0.2")}
    mentions = [
        replace(m, is_doubtful=(m.place.mod or mod_of(m.name)) not in recent)
        if m.name.casefold().endswith(_NEWER) and not assets._reader_for_(m.name)
        else m
        for m in _mentions(game, editions)
    ]
    yield from _problems_of(game, editions, [m for m in mentions if not m.is_doubtful])
    for mod, files in assets._sources_.items():  # every file of a format that a mod declares
        for name in filter(assets._reader_for_, (f"{mod}:{p}" if mod else p for p in files)):
            with runtime_of(game).faults.running:
                assets.load(name)
    yield from (known := log.open)
    found = list(_problems_of(game, editions, [m for m in mentions if m.is_doubtful]))
    for mention in mentions:
        if assets.exists(mention.name) and not assets._reader_for_(mention.name):
            _hear_or_see(game, mention)
    yield from (replace(p, warning=True) for p in [*found, *log.open] if p not in known)


def _problems_of(
    game: Game, editions: list[Edition], mentions: list[_Mention]
) -> Iterator[Problem]:
    assets = game.assets
    sources: dict[str | None, Files] = {e.manifest.id: e.files for e in editions}
    sources |= assets._sources_
    optional = {e.manifest.id: [need.id for need in e.manifest.optional] for e in editions}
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
    elif name.casefold().endswith(_NEWER) and not assets._reader_for_(name):
        if name.casefold().endswith(SHADERS):
            check_shader(game, name)
        else:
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


def _hear_or_see(game: Game, mention: _Mention) -> None:
    """Have the game read a file that `_read` does not, by its key or else by its ending."""
    assets, name, key, ending = game.assets, mention.name, mention.key, mention.name.casefold()
    if key in _PICTURE_KEYS and not (key == _SHEET and ending.endswith(".json")):
        assets.image(name)
    elif key == _MAP and mention.node_type == "TileMap":
        load_map(assets, name)
    elif key == "font" or (ending.endswith(_FONTS) and key not in _SOUND_KEYS):
        find_font(game, name, FONT_SIZE)
    elif key in _SOUND_KEYS or ending.endswith(SOUNDS):
        assets.load(name, read_to_the_end)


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
    top = ("tool", "graftwood") if file.endswith(CONFIG_FILE) else ()
    for path, text, holder in _texts(toml.data, (), {}):
        keys = [step for step in path[len(top) :] if isinstance(step, str)]
        if path[: len(top)] != top or not keys or keys[0] == "assets" or keys[-1] in _NOT_FILES:
            continue
        certain = _asset_name(text, keys[-1], formats)
        name = certain or _doubtful_name(text, keys[-1])
        if name and (":" in name or "node" in keys):
            place = Problem("", mod, file, toml.line(path))
            yield _Mention(name, keys[-1], place, not certain, holder.get("type"))


def _texts(
    value: object, path: KeyPath, holder: dict[str, Any]
) -> Iterator[tuple[KeyPath, str, dict[str, Any]]]:
    """Each piece of text, with its path and the table that it stands in."""
    if isinstance(value, str):
        yield path, value, holder
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _texts(item, (*path, key), value)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _texts(item, (*path, index), holder)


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


def _doubtful_name(text: str, key: str) -> str | None:
    has_ending = re.search(r"\.[A-Za-z]\w{1,8}$", text) and "://" not in text
    is_file = has_ending and (key in _READ_KEYS or text.casefold().endswith(SOUNDS))
    return text if is_file and _NAME.fullmatch(text) else None


def _asset_name(text: str, key: str, formats: tuple[str, ...]) -> str | None:
    name = _KEYED.sub("", text)
    endings = _MEDIA + _DATA if ":" in name or key in (_SHEET, _MAP) else _MEDIA
    is_scene = name.endswith(".toml") and key != _MAP
    if is_scene or "://" in name or not name.casefold().endswith(endings + formats):
        return None
    return name if _NAME.fullmatch(name) else None
