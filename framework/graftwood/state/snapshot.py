"""All that a game remembers, as plain data that shares nothing mutable with it.

A save is this written as JSON, and a keyframe is this kept in memory. Taking one changes nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from enum import Enum
from itertools import groupby, repeat
from operator import attrgetter
from typing import Any

from graftwood.base.bulk import in_bulk
from graftwood.base.hints import instead_of
from graftwood.base.ownership import place_of
from graftwood.base.problems import Problem, suggest
from graftwood.scene.blueprint import Blueprint, Link
from graftwood.scene.branches import ancestors, walk
from graftwood.scene.chance import Chance
from graftwood.scene.fields import SCALARS
from graftwood.scene.names import mod_of
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.schema import Schema
from graftwood.scene.tree import SceneTree
from graftwood.state.encoding import Encoder
from graftwood.state.tables import (
    EMPTY,
    LEFT_OUT,
    Column,
    NodeTable,
    Reader,
    filled,
    flat_vectors,
    rows_of,
    types_in,
    unusual,
    whole,
)

Snapshot = dict[str, Any]


_NOTHING = Blueprint({})
_HEAD = {
    "_id_": LEFT_OUT,
    "_name_": LEFT_OUT,
    "_parent_": LEFT_OUT,
    "_groups_": (),
    "_given_": (),
    "_is_ready_": True,
    "_freed_": False,
    "_is_part_": 0,
    "_connections_": EMPTY,
    "_data_": None,
    "_aside_": None,
    "_origins_": None,
    "__dict__": EMPTY,
}
"""The slots that all nodes have, each with what it usually holds."""

_HEAD_SLOTS = tuple(_HEAD)
_FORMS: dict[str, tuple[str, Callable[[Any], Any]]] = {
    "_groups_": ("groups", list),
    "_given_": ("given", list),
    "_freed_": ("freed", bool),
    "_is_part_": ("part", int),
}
_HELD = {"_connections_": "connections", "_data_": "data", "_aside_": "aside"}
_NAMED = (Node, Enum)
"""Many nodes name the same target, or state, and that is encoded once."""


def take_snapshot(tree: SceneTree, chance: Chance) -> Snapshot:
    """What cannot be stored is left out, and reported as a problem."""
    return with_rows(capture(tree, chance))


@in_bulk()
def with_rows(captured: Snapshot) -> Snapshot:
    if "tables" in captured:
        captured["nodes"] = rows_of(captured.pop("tables"))
    return captured


@in_bulk()
def capture(tree: SceneTree, chance: Chance, indexed: bool = False) -> Snapshot:
    """A snapshot that has "tables" in place of "nodes".

    `indexed` takes the nodes from the tree's index, which is quicker in play, when that is made.
    """
    nodes = tree.index.nodes if indexed else list(walk(tree.top))
    writer = _SnapshotWriter(tree, tree.index.lists.places if indexed else set(nodes))
    encoder = writer.encoder
    writer.add(nodes)
    queues: dict[str, list[Any]] = {
        "steps": [step for step in tree.steps if step.pending],
        "routines": tree.routines,
        "deferred": tree.deferred,
        "doomed": list(tree.doomed),
        "suspended": tree.suspended,
    }
    snapshot: Snapshot = {
        "mods": {name: mod.version for name, mod in tree.catalog.mods.items()},
        "frame": tree.frame,
        "paused": tree.paused,
        "seed": chance.seed,
        "streams": chance.state(),
        "next_id": tree.next_id,
        "scene": encoder(tree.scene),
        **{name: [encoder(item) for item in items] for name, items in queues.items()},
    }
    if any(tree.suspended_paused):
        snapshot["suspended_paused"] = list(tree.suspended_paused)
    writer.complain(tree.top, "a pending step or routine")
    aside, waiting, outside = [], dict(reversed(tree.aside.items())), set[Node]()
    while encoder.unvisited or not waiting.keys().isdisjoint(encoder.seen):
        for holder in [*waiting]:  # what is kept aside goes with its holder, or not at all
            if holder in encoder.seen:
                aside.append(list(map(encoder, waiting.pop(holder))))
        while encoder.unvisited:
            if (node := encoder.unvisited.pop()) not in writer.inside and node not in outside:
                outside.update(branch := list(walk([node, *ancestors(node)][-1])))
                writer.add(branch)
    if aside:
        snapshot["aside"] = aside
    return snapshot | {
        "types": encoder.types,
        "tables": writer.tables,
        "shared": encoder.shared,
        "blueprints": [blueprint.plain for blueprint in writer.blueprints],
    }


def _usual(schema: Schema) -> tuple[object, ...]:
    return (*_HEAD.values(), *map(schema.defaults.get, schema.types, repeat(LEFT_OUT)))


def _sorted(
    columns: Iterable[tuple[int, Column]],
) -> tuple[dict[str, Column], list[tuple[int, Column, Any]]]:
    """The head's columns by slot, and the fields' with the types in them.

    Each is looked through as soon as it is read, while the processor still has its cells at hand.
    """
    found = sorted([(at, cells, at >= len(_HEAD) and types_in(cells)) for at, cells in columns])
    head = {_HEAD_SLOTS[at]: cells for at, cells, types in found if not types}
    return head, found[len(head) :]


class _SnapshotWriter:
    def __init__(self, tree: SceneTree, inside: Container[Node]) -> None:
        self.tree, self.catalog, self.inside = tree, tree.catalog, inside
        self.encoder = Encoder(tree.catalog)
        self._rows = 0
        self.blueprints: dict[Blueprint, int] = {}
        self.tables: list[NodeTable] = []

    def add(self, nodes: list[Node]) -> None:
        """Write a whole branch."""
        places: defaultdict[Any, list[int]] = defaultdict(list)
        alike: defaultdict[Any, list[Node]] = defaultdict(list)
        first, self._rows = self._rows, self._rows + len(nodes)
        for cls, group in groupby(nodes, type):
            run: list[Any] = list(group)
            runs = groupby(run, lambda n: n._schema_ or Placeholder) if cls is Placeholder else None
            for key, part in runs or [(cls, run)]:
                before = len(alike[key])
                alike[key] += part
                places[key] += range(first, first := first + len(alike[key]) - before)
        for key, order in places.items():
            self._add_table(key, alike[key], order)

    def _add_table(self, kind: Schema | type[Node], nodes: list[Any], order: list[int]) -> None:
        if isinstance(kind, Schema):
            schema, usual, above = kind, _usual(kind), attrgetter(*_HEAD)
            rows = ((*above(n), *map(n._values_.__getitem__, schema.types)) for n in nodes)
            head, columns = _sorted(unusual(enumerate(zip(*rows, strict=True)), usual))
        else:
            schema, reader = self.catalog.readers.get(kind) or self._reader(kind)
            usual = reader.usual
            self.encoder.type(kind)
            if self.encoder.doubts or self.encoder.complaints:
                self.complain(nodes[0], "it")
            try:
                head, columns = _sorted(reader.columns(nodes))
            except AttributeError:  # a mod has deleted a field, and `row` puts it back
                for node in nodes:
                    kind._layout_.row(node)
                head, columns = _sorted(reader.columns(nodes))
        key, fields, defaults = self.encoder.schema(schema), {}, {}
        vectors: dict[str, Column] = {}
        for at, column, types in columns:
            name, default = schema.keys[at - len(_HEAD)], usual[at]
            if types <= SCALARS:
                fields[name] = column
                if type(default) in SCALARS:
                    defaults[name] = default
                continue
            if len(column) > 1 or not isinstance(column[0], _NAMED):
                column = whole(column, len(nodes))
            if flat := flat_vectors(column, types):
                vectors[name] = flat
            else:
                fields[name] = self._encode_column(column, default, nodes, schema, at - len(_HEAD))
        self.tables.append(
            {
                "type": key,
                "order": order,
                "head": self._head(nodes, head),
                "fields": fields,
                "vectors": vectors,
                "defaults": defaults,
            }
        )

    def _reader(self, cls: type[Node]) -> tuple[Schema, Reader]:
        schema = self.catalog.schema(cls)
        reader = Reader(_HEAD_SLOTS + cls._layout_.stored_slots, _usual(schema))
        return self.catalog.readers.setdefault(cls, (schema, reader))

    def _encode_column(
        self, column: Column, default: object, nodes: list[Node], schema: Schema, field: int
    ) -> list[Any]:
        encoder, cells, known = self.encoder, list(column), {id(default): LEFT_OUT}
        for at, cell in enumerate(column):
            if id(cell) in known:
                cells[at] = known[id(cell)]
            elif type(cell) not in SCALARS:
                cells[at] = encoder(cell)
                if encoder.complaints or encoder.doubts:
                    name = [*schema.types][field]
                    self.complain(nodes[at], f'the field "{name}"', self._mentioning(name))
                if id(cell) not in encoder.seen and isinstance(cell, _NAMED):
                    known[id(cell)] = cells[at]
        return cells

    def _head(self, nodes: list[Node], columns: dict[str, Column]) -> dict[str, Column]:
        number, ids, parents = self.encoder.node, columns.pop("_id_"), columns.pop("_parent_")
        above = {
            parent: number(parent) if parent else LEFT_OUT for parent in dict.fromkeys(parents)
        }
        head: dict[str, Column] = {
            "id": ids if all(ids) else list(map(number, nodes)),
            "name": columns.pop("_name_"),
            "parent": list(map(above.__getitem__, parents)),
        }
        if ready := columns.pop("_is_ready_", None):
            head["ready"] = [LEFT_OUT if cell else False for cell in ready]
        for slot, column in columns.items():
            if not any(column):
                continue
            if slot in _FORMS:
                key, form = _FORMS[slot]
                column = whole(column, len(nodes)) if form is list else column
                head[key] = [form(cell) if cell else LEFT_OUT for cell in column]
                continue
            column = whole(column, len(nodes))
            if slot in _HELD:
                head[_HELD[slot]] = cells = [LEFT_OUT] * len(nodes)
                for at in filled(column):
                    cells[at] = self._held(nodes[at], _HELD[slot], column[at]) or LEFT_OUT
            elif slot == "_origins_":
                head["origins"] = [
                    {key: self._link(link) for key, link in cell.items()} if cell else LEFT_OUT
                    for cell in column
                ]
                self.encoder.complaints.clear()
            else:
                for at in filled(column):
                    self._report_strays(nodes[at])
        return head

    def _held(self, node: Node, what: str, table: dict[str, Any]) -> Any:
        if what == "connections":
            table = {
                signal: live
                for signal, connections in table.items()
                if (live := [c for c in connections if not getattr(c.callback.node, "_freed_", 0)])
            }
        saved = {}
        for key, value in table.items():
            saved[key] = self.encoder(value)
            if self.encoder.complaints or self.encoder.doubts:
                owner = mod_of(key) if what == "data" else None
                self.complain(node, f"the {what}", [owner] if owner else [])
        return saved

    def _link(self, link: Link) -> dict[str, Any]:
        encoder, nodes = self.encoder, link.nodes.items()
        if not all(map(self.inside.__contains__, link.nodes.values())):
            encoder.unvisited += [n for n in link.nodes.values() if not n._freed_]
        return {
            "scene": link.scene,
            "blueprint": self.blueprints.setdefault(link.blueprint, len(self.blueprints)),
            "nodes": {path: n._id_ or encoder.node(n) for path, n in nodes if not n._freed_},
            "parked": (Blueprint(link.parked) if link.parked else _NOTHING).plain,
            "unapplied": {path: list(keys) for path, keys in link.unapplied.items()},
            "dropped": encoder(link.dropped) if link.dropped else {"dict": []},
        }

    def _mentioning(self, field: str) -> list[str]:
        return [name for name, mod in self.catalog.mods.items() if mod._mentions_(field)]

    def complain(self, node: Node, where: str, suspects: Sequence[str] = ()) -> None:
        """`suspects` are the mods that may have stored the value."""
        encoder, only = self.encoder, suspects[0] if len(suspects) == 1 else None
        for what in encoder.complaints:
            message = (
                f"{where} holds {what}, which cannot be saved or rewound. Use numbers, text, "
                "lists, dicts, tuples, enums, dataclasses and nodes, add a value_kind(...), or "
                "declare it transient(...)."
            )
            maker = encoder.makers.get(what)
            culprit = maker if maker in suspects or not suspects else only
            self._report(node, "unsaved-value", message, culprit, suspects)
        for what in encoder.doubts:
            verb = "is" if where == "it" else "holds"
            self._report(node, "inexact-value", f"{where} {verb} {what}.", only, suspects)
        encoder.complaints.clear()
        encoder.doubts.clear()

    def _report_strays(self, node: Node) -> None:
        for name in sorted(node.__dict__.keys() - type(node)._layout_.slots):
            mods = self.catalog.mods.values()
            if name in self.tree.strays and not any(mod._mentions_(name) for mod in mods):
                continue  # the line that set it has gone
            self.tree.strays.add(name)
            close = get_close_matches(name, type(node)._layout_.fields, n=1, cutoff=0.8)
            self._report(
                node,
                "undeclared-attribute",
                f'"{name}" is set but not declared, so it is not saved or rewound.'
                f"{instead_of(name) or suggest(name, close)} To keep it, declare it in the class "
                f"as `{name}: ... = <default>`, or as `{name} = transient(None)` and rebuild it "
                "in _restore(). On another mod's node, use node.data(...).",
            )

    def _report(
        self,
        node: Node,
        code: str,
        message: str,
        culprit: str | None = None,
        suspects: Sequence[str] = (),
    ) -> None:
        """With no `culprit`, the node's class is blamed. An edit to any of them clears it."""
        kind = self.catalog.name(type(node))
        own = mod_of(kind)
        place = place_of(type(node)) if culprit in (None, own) else (None, None)
        problem = Problem(f'{kind} "{node._name_}": {message}', culprit or own, *place, code=code)
        involved = filter(None, (own, *suspects))
        problem = replace(problem, warning=code == "inexact-value")
        self.tree.problems.add(problem, involved, key=(kind, message))
