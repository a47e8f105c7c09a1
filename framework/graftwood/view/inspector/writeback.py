"""Write values that were set in the inspector into the files that their nodes came from.

A value goes where it takes effect for this node alone: into the patch that sets it, or else into
the scene. For a node inside an instance that is an override, as in Godot. Comments stay.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import tomlkit

from graftwood.base.files import decode_text, write_atomically
from graftwood.base.problems import GraftwoodError
from graftwood.scene.blueprint import DATA, ROOT, Place, parent_of
from graftwood.scene.node import Node
from graftwood.scenefile.document import Document
from graftwood.toolkit.settings import _encoded_like

if TYPE_CHECKING:
    from graftwood.game import Game


class Home(NamedTuple):
    """The table that a value belongs in. With a `path`, it has yet to be added, for that node."""

    place: Place
    path: str | None = None


def home_of(game: "Game", node: Node, key: str) -> Home:
    """Raises if no scene file has the node."""
    for host in reversed([node, *node._ancestors()]):
        for link in (host._origins or {}).values():
            paths = [ROOT] if host is node else [p for p, n in link.nodes.items() if n is node]
            name = link.scene and game.scenes.library.find(link.scene)
            if not (name and paths and paths[0] in link.blueprint.nodes):
                continue
            document = game.scenes.library._parse(name)
            if not isinstance(document, Document):
                raise GraftwoodError(document)
            places = link.blueprint.nodes[paths[0]].places
            own = [entry.place for entry in document.entries if entry.path == paths[0]]
            if key in places and _is_patch(places[key]):
                return Home(places[key])
            if own:
                return Home(own[-1])
            for added in (places.get("type"), places.get("name")):
                if added and _is_patch(added):
                    return Home(added)
            return Home(document.place, paths[0])
    raise GraftwoodError(f'"{node._name}" was made by code or a map, so no scene file has it.')


def _is_patch(place: Place) -> bool:
    return place.table.startswith("scene.")


def write_back(game: "Game", values: Mapping[tuple[Node, str], Any]) -> list[str]:
    """Write values, given as a scene has them. Returns the files; none changes if one cannot."""
    files: dict[str, list[tuple[Home, str, Any]]] = {}
    for (node, key), written in values.items():
        home = home_of(game, node, key)
        files.setdefault(home.place.file or "", []).append((home, key, written))
    edited = {file: _edited(file, changes) for file, changes in files.items()}
    for file, data in edited.items():
        write_atomically(Path(file), data)
    return list(edited)


def _edited(file: str, changes: Iterable[tuple[Home, str, Any]]) -> bytes:
    try:
        data = Path(file).read_bytes()
    except OSError:
        raise GraftwoodError(
            "this cannot be read as a file. If its mod is a zip, unpack it.", file=file
        ) from None
    text = decode_text(data, file)
    added: dict[str, Any] = {}
    homes = [(*home, key, value) for home, key, value in changes]
    if any(place.toml is None or place.toml.text != text for place, *_ in homes):
        raise GraftwoodError(
            "this has changed since the game read it. Mend it if it has a problem, and try again.",
            file=file,
        )
    document = tomlkit.parse(text)
    for place, path, key, written in homes:
        if path is None:
            _set(_tables(document, place.table)[place.index], key, written)
            continue
        if path not in added:
            added[path] = table = tomlkit.table()
            table["name"] = path.rpartition("/")[2]
            if parent_of(path) != ROOT:
                table["parent"] = parent_of(path)
            _tables(document, "node").append(table)
        _set(added[path], key, written)
    return _encoded_like(data, tomlkit.dumps(document))


def _tables(document: Any, name: str) -> Any:
    if name == "node":
        return document["node"]
    return document["scene"][name.removeprefix("scene.").removesuffix(".node")]["node"]


def _set(table: Any, key: str, written: Any) -> None:
    if key.startswith(DATA):
        record, _, key = key.removeprefix(DATA).rpartition(".")
        for name in ("data", record):
            if name not in table:
                _put(table, name, {})
            table = table[name]
    _put(table, key, written)


def _put(table: Any, key: str, written: Any) -> None:
    """A new key goes after the table's last, above any comment that belongs to the next."""
    value = _inline(written)
    body: Any = getattr(getattr(table, "value", None), "body", ())
    keys = [k for k, item in body if k and not (item.is_table() or item.is_aot())]
    if key in table or not keys or not table.is_table() or body[-1][0] is keys[-1]:
        table[key] = value
    else:
        table.value._insert_after(keys[-1], key, value)


def _inline(written: Any) -> Any:
    if isinstance(written, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(value) for key, value in written.items()})
        return table
    if isinstance(written, list):
        items = tomlkit.array()
        items.extend(map(_inline, written))
        return items
    return written


def toml_text(written: Any) -> str:
    """A value on one line, as a scene would have it."""
    return str(tomlkit.item(_inline(written)).as_string())
