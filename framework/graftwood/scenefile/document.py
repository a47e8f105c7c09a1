"""The text of one scene, or of one patch to a scene, checked for shape but not yet for meaning."""

import datetime
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from graftwood.base import limits
from graftwood.base.files import TomlFile
from graftwood.base.problems import GraftwoodError
from graftwood.scene.blueprint import DATA, ROOT, Place, Wire, join
from graftwood.scene.branches import check_name
from graftwood.scene.fields import SCALARS
from graftwood.scenefile.operations import is_operation
from graftwood.scenefile.tables import Table

FORMAT = 1
SCENE_KEYS = ("node", "connection", "remove")
NODE_KEYS = ("name", "parent", "type", "instance", "groups", "data")
_STRUCTURE = frozenset(NODE_KEYS)


class Entry(NamedTuple):
    """One `[[node]]`. With no type and no instance it changes a node that is already there."""

    path: str
    name: str
    type: str
    instance: str
    groups: tuple[str, ...]
    values: dict[str, Any]
    place: Place
    additive: bool
    leaves: tuple[str, ...] = ()
    """The groups that it takes the node out of."""


@dataclass(frozen=True, eq=False)
class Document:
    entries: list[Entry]
    wires: list[Wire]
    removed: tuple[str, ...]
    place: Place
    formerly: tuple[str, ...] = ()
    """The names that the scene had before."""

    @property
    def first_place(self) -> Place:
        """A patch may have no table of the scene's own, and only those of its nodes."""
        return self.entries[0].place if self.entries else self.place


@lru_cache(maxsize=256)
def scene_name(name: str) -> str:
    """The usual form of a scene's name: "main" or "bats:bat", with no folder and no suffix."""
    mod, colon, path = name.replace("\\", "/").rpartition(":")
    return mod + colon + path.removeprefix("./").removeprefix("scenes/").removesuffix(".toml")


def parse_scene(data: bytes, file: str, mod: str | None) -> Document:
    toml = TomlFile(data, file, mod)
    table = Table.of(toml)
    table.check_format(FORMAT)
    table.only(("format", "formerly", *SCENE_KEYS))
    document = read_document(table, has_root=True)
    if not document.entries:
        raise table.error("a scene needs a root. Add [[node]] with a name and a type.")
    return document


def read_document(table: Table, has_root: bool) -> Document:
    nodes = table.tables("node")
    if len(nodes) > limits.NODES:
        raise table.error(
            f"this has {len(nodes):,} nodes, and the limit is {limits.NODES:,}. Split it."
        )
    entries = [read_entry(node, has_root and index == 0) for index, node in enumerate(nodes)]
    wires = [_wire(connection) for connection in table.tables("connection")]
    removed = tuple(map(_path, table.texts("remove")))
    return Document(entries, wires, removed, table.place, table.texts("formerly"))


def _path(text: str) -> str:
    return "/".join(part for part in text.split("/") if part not in ("", ".")) or ROOT


def read_entry(table: Table, is_root: bool) -> Entry:
    said = table.values
    kind, name = table.get("type", str, ""), table.get("name", str, "")
    instance = table.get("instance", str, "") if "instance" in said else ""
    parent = _path(table.get("parent", str, ROOT)) if "parent" in said else ROOT
    if not name:
        raise table.error('this node needs a name. Add `name = "..."`.')
    try:
        if name != ROOT or is_root:
            check_name(name)
    except GraftwoodError as error:
        raise table.error(f"{error} The path goes in `parent`.", "name") from None
    if kind and instance:
        raise table.error(f'node "{name}" has both a type and an instance. Keep one.', "instance")
    if is_root and parent != ROOT:
        raise table.error(
            "the first node is the root, and has no parent. Remove this line.", "parent"
        )
    values = {key: value for key, value in said.items() if key not in _STRUCTURE}
    for record, fields in table.get("data", dict, {}).items() if "data" in said else ():
        if not isinstance(fields, dict):
            raise table.error('write data as `data = {"mod:Class" = {field = 1}}`.', "data")
        values |= {f"{DATA}{record}.{key}": value for key, value in fields.items()}
        if not fields:
            values[f"{DATA}{record}."] = True
    additive = False
    for key, value in values.items():
        if type(value) not in SCALARS:
            refuse_dates(table, key, value)
            additive |= is_operation(value)
    groups, leaves = _groups(table) if "groups" in said else ((), ())
    return Entry(
        ROOT if is_root else join(parent, name),
        name,
        kind,
        instance and scene_name(instance),
        groups,
        values,
        table.place,
        additive,
        leaves,
    )


def _groups(table: Table) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those to join, and those to leave."""
    if not isinstance(table.values["groups"], dict):
        return table.texts("groups"), ()
    operations = table.table("groups")
    operations.only(("$append", "$remove"))
    return operations.texts("$append"), operations.texts("$remove")


def refuse_dates(table: Table, key: str, value: object) -> None:
    if isinstance(value, datetime.date | datetime.time):
        raise table.error(f'{value} is read as a date or a time. Put it in "quotes".', key)
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            refuse_dates(table, key, item)


def _wire(table: Table) -> Wire:
    table.only(("signal", "from", "to", "method", "function", "args", "one_shot"))
    signal, method, function = (table.get(key, str, "") for key in ("signal", "method", "function"))
    if not signal or bool(method) == bool(function):
        raise table.error(
            'a connection needs a `signal`, and either a `method` or a `function = "mod:name"`.'
        )
    args = table.get("args", list, [])
    refuse_dates(table, "args", args)
    source, target = (_path(table.get(key, str, ROOT)) for key in ("from", "to"))
    once = table.get("one_shot", bool, False)
    return Wire(
        source, signal, target if method else "", method or function, args, once, table.place
    )
