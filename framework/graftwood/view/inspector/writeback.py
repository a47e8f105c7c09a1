"""Write values that were set in the inspector into the files that their nodes came from.

A value goes where it takes effect for this node alone: into the patch that sets it, or else into
the scene. For a node inside an instance that is an override, as in Godot. Comments stay.
"""

import re
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError

from graftwood.base.files import TomlFile, decode_text, write_atomically
from graftwood.base.problems import GraftwoodError
from graftwood.game import runtime_of
from graftwood.scene.blueprint import DATA, ROOT, Place, parent_of
from graftwood.scene.branches import ancestors
from graftwood.scene.node import Node
from graftwood.scenefile.document import Document
from graftwood.scenefile.keys import current_key
from graftwood.scenefile.operations import is_operation
from graftwood.toolkit.settings import _encoded_like, _sorted, inline

if TYPE_CHECKING:
    from graftwood.game import Game

_NEXT_TABLE = re.compile(
    r"\s*(\[\[[^]]*\b(node|connection)\s*]]|\[(scene\.(?!.*\.node\.)|defaults|assets|settings))"
)


class Home(NamedTuple):
    """The table that a value belongs in. With a `path`, it has yet to be added, for that node."""

    place: Place
    path: str | None = None


def home_of(game: "Game", node: Node, key: str) -> Home:
    """Raises if no scene file has the node, or if the value would replace an operation."""
    for host in reversed([node, *ancestors(node)]):
        for link in (host._origins_ or {}).values():
            paths = [ROOT] if host is node else [p for p, n in link.nodes.items() if n is node]
            name = link.scene and runtime_of(game).scenes.library.find(link.scene)
            if not (name and paths and paths[0] in link.blueprint.nodes):
                continue
            document = runtime_of(game).scenes.library.parse(name)
            if not isinstance(document, Document):
                raise GraftwoodError(document)
            spec = link.blueprint.nodes[paths[0]]
            places, last = spec.places, spec.place(key)
            catalog = runtime_of(game).tree.catalog
            said = [
                written
                for values, _ in spec.layers
                for name, written in values.items()
                if current_key(catalog, type(node), name) == key
            ]
            own = [entry.place for entry in document.entries if entry.path == paths[0]]
            if said and is_operation(said[-1]) and (_is_patch(last) or last in own):
                raise GraftwoodError(last.problem(f'this works "{key}" out. Edit it here.', key))
            if said and _is_patch(last):
                return Home(last)
            if own:
                return Home(own[-1])
            for added in (places.get("type"), places.get("name")):
                if added and _is_patch(added):
                    return Home(added)
            return Home(document.place, paths[0])
    raise GraftwoodError(f'"{node._name_}" was made by code or a map, so no scene file has it.')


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


def _edited(file: str, changes: list[tuple[Home, str, Any]]) -> bytes:
    try:
        data = Path(file).read_bytes()
    except OSError:
        raise GraftwoodError(
            "this cannot be read as a file. If its mod is a zip, unpack it.", file=file
        ) from None
    text = decode_text(data, file)
    if any(home.place.toml is None or home.place.toml.text != text for home, *_ in changes):
        raise GraftwoodError(
            "this has changed since the game read it. Fix it if it has a problem, and try again.",
            file=file,
        )
    added: dict[str, Place] = {}
    try:
        for (place, path), key, written in changes:
            if path is not None and path not in added:
                added[path] = Place(table="node", index=len(tomllib.loads(text)["node"]))
                names = {"name": path.rpartition("/")[2], "parent": parent_of(path)}
                table = tomlkit.dumps({k: name for k, name in names.items() if name != ROOT})
                text = f"{text.rstrip()}\n\n[[node]]\n{table}"
            text = _with_value(text, place if path is None else added[path], key, written)
    except (TOMLKitError, ValueError, LookupError, GraftwoodError):
        raise GraftwoodError(
            "this is laid out in a way that cannot be rewritten safely, so it is unchanged. "
            "Give each node a [[node]] table of its own.",
            file=file,
        ) from None
    return _encoded_like(data, text)


def _with_value(text: str, place: Place, key: str, written: Any) -> str:
    """tomlkit would put a new key below the comment that heads the next table, so it is given
    the file only as far as this table's last line."""
    lines = text.split("\n")
    start = TomlFile(text.encode(), "").table_line(place.table, place.index)
    heads = (n for n in range(start, len(lines)) if _NEXT_TABLE.match(lines[n]))
    end = next(heads, len(lines)) if start else len(lines)
    while lines[end - 1].strip()[:1] in ("", "#"):
        end -= 1
    head, wanted = tomlkit.parse("\n".join(lines[:end]) + "\n"), tomllib.loads(text)
    _set(_table(head, place), key, written, inline)
    _set(_table(wanted, place), key, written, lambda value: value)
    text = "\n".join([tomlkit.dumps(head).rstrip("\n"), *lines[end:]])
    if repr(_sorted(tomllib.loads(text))) != repr(_sorted(wanted)):
        raise ValueError("the result says something else")
    return text


def _table(document: Any, place: Place) -> Any:
    if _is_patch(place):
        document = document["scene"][place.table.removeprefix("scene.").removesuffix(".node")]
    return document["node"][place.index]


def _set(table: Any, key: str, written: Any, make: Callable[[Any], Any]) -> None:
    names = [key]
    if key.startswith(DATA):
        names = ["data", *key.removeprefix(DATA).rsplit(".", 1)]
    while len(names) > 1 and names[0] in table:
        table = table[names.pop(0)]
    for name in reversed(names[1:]):
        written = {name: written}
    table[names[0]] = make(written)
