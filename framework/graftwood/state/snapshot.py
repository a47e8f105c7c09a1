"""All that a game remembers, as plain data that shares nothing mutable with it.

A save is this written as JSON, and a keyframe is this kept in memory. Taking one changes nothing.
"""

from collections import defaultdict
from dataclasses import replace
from difflib import get_close_matches
from enum import Enum
from itertools import groupby, repeat
from operator import is_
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
    LEFT_OUT,
    Column,
    NodeTable,
    columns_of,
    filled,
    flat_vectors,
    rows_of,
    types_in,
    whole,
)

Snapshot = dict[str, Any]


_NOTHING = Blueprint({})
_HEAD = (
    *("_id_", "_name_", "_parent_", "_groups_", "_given_", "_is_ready_", "_freed_", "_is_part_"),
    *("_connections_", "_data_", "_aside_", "_origins_", "__dict__"),
)


def take_snapshot(tree: SceneTree, chance: Chance) -> Snapshot:
    """What cannot be stored is left out, and reported as a problem."""
    return with_rows(capture(tree, chance))


@in_bulk()
def with_rows(captured: Snapshot) -> Snapshot:
    if "tables" in captured:
        captured["nodes"] = rows_of(captured.pop("tables"))
    return captured


@in_bulk()
def capture(tree: SceneTree, chance: Chance) -> Snapshot:
    """A snapshot that has "tables" in place of "nodes"."""
    writer = _SnapshotWriter(tree)
    encoder = writer.encoder
    writer.add(list(walk(tree.top)))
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
    aside, waiting = [], dict(reversed(tree.aside.items()))
    while encoder.unvisited or not waiting.keys().isdisjoint(encoder.seen):
        for holder in [*waiting]:  # what is kept aside goes with its holder, or not at all
            if holder in encoder.seen:
                aside.append(list(map(encoder, waiting.pop(holder))))
        while encoder.unvisited:
            if (node := encoder.unvisited.pop()) not in writer.written:
                writer.add(list(walk([node, *ancestors(node)][-1])))
    if aside:
        snapshot["aside"] = aside
    return snapshot | {
        "types": encoder.types,
        "tables": writer.tables,
        "shared": encoder.shared,
        "blueprints": [blueprint.plain for blueprint in writer.blueprints],
    }


class _SnapshotWriter:
    def __init__(self, tree: SceneTree) -> None:
        self.tree, self.catalog = tree, tree.catalog
        self.encoder = Encoder(tree.catalog)
        self.written: set[Node] = set()
        self.blueprints: dict[Blueprint, int] = {}
        self.tables: list[NodeTable] = []

    def add(self, nodes: list[Node]) -> None:
        """Write a whole branch."""
        places: defaultdict[Any, list[int]] = defaultdict(list)
        alike: defaultdict[Any, list[Node]] = defaultdict(list)
        first = len(self.written)
        self.written.update(nodes)
        for cls, group in groupby(nodes, type):
            run: list[Any] = list(group)
            runs = groupby(run, lambda n: n._schema_ or Placeholder) if cls is Placeholder else None
            for key, part in runs or [(cls, run)]:
                count = len(alike[key])
                alike[key] += part
                places[key] += range(first, first := first + len(alike[key]) - count)
        for key, order in places.items():
            self._add_table(key, alike[key], order)

    def _add_table(self, kind: Schema | type[Node], nodes: list[Any], order: list[int]) -> None:
        if isinstance(kind, Schema):
            schema, names = kind, list(kind.types)
            columns = columns_of(nodes, _HEAD)
            columns += [[node._values_[name] for node in nodes] for name in names]
        else:
            schema, layout = self.catalog.schema(kind), kind._layout_
            self.encoder.type(kind)
            self.complain(nodes[0], "it")
            names = list(layout.fields)
            try:
                columns = columns_of(nodes, _HEAD + layout.stored_slots)
            except AttributeError:  # a mod has deleted a field
                columns = [*columns_of(nodes, _HEAD), *zip(*map(layout.row, nodes), strict=True)]
        table = NodeTable(
            type=self.encoder.schema(schema),
            order=order,
            head={},
            fields={},
            vectors={},
            defaults={},
        )
        defaults = map(schema.defaults.get, names, repeat(LEFT_OUT))
        for name, column, default in zip(names, columns[len(_HEAD) :], defaults, strict=False):
            if column[0] is default and (
                len(column) == 1 or all(map(is_, column, repeat(default)))
            ):
                continue
            types = types_in(column)
            if len(column) == 1 and isinstance(column[0], Node | Enum):
                cell = self._encoded(column[0], nodes[0], f'the field "{name}"')
                table["fields"][schema.key(name)] = [cell] * len(nodes)
                continue
            column = whole(column, len(nodes))
            if flat := flat_vectors(column, types):
                table["vectors"][schema.key(name)] = flat
                continue
            if types <= SCALARS:
                cells = column
                if type(default) in SCALARS:
                    table["defaults"][schema.key(name)] = default
            else:
                cells = self._encode_column(column, default, nodes, f'the field "{name}"')
            table["fields"][schema.key(name)] = cells
        table["head"] = self._head(nodes, columns[: len(_HEAD)])
        self.tables.append(table)

    def _encode_column(
        self, column: Column, default: object, nodes: list[Node], where: str
    ) -> list[Any]:
        """Many nodes name the same target, or state, and that is encoded once."""
        cells, known = list(column), {id(default): LEFT_OUT}
        for at, cell in enumerate(column):
            if id(cell) in known:
                cells[at] = known[id(cell)]
            elif type(cell) not in SCALARS:
                cells[at] = self._encoded(cell, nodes[at], where)
                if isinstance(cell, Node | Enum):
                    known[id(cell)] = cells[at]
        return cells

    def _head(self, nodes: list[Node], columns: list[Column]) -> dict[str, Column]:
        number, count = self.encoder.node, len(nodes)
        ids, names, parents, groups, given, ready, freed, part, *held, origins, strays = columns
        above = {
            parent: number(parent) if parent else LEFT_OUT for parent in dict.fromkeys(parents)
        }
        head: dict[str, Column] = {
            "id": ids if all(ids) else list(map(number, nodes)),
            "name": whole(names, count),
            "parent": whole(list(map(above.__getitem__, parents)), count),
        }
        if not all(ready):
            head["ready"] = [LEFT_OUT if cell else False for cell in whole(ready, count)]
        for key, column, form in (
            ("groups", groups, list),
            ("given", given, list),
            ("freed", freed, bool),
            ("part", part, int),
        ):
            if any(column):
                cells = column if form is int or form is bool else whole(column, count)
                head[key] = whole([form(cell) if cell else LEFT_OUT for cell in cells], count)
        for key, column in zip(("connections", "data", "aside"), held, strict=True):
            if any(column):
                head[key] = cells = [LEFT_OUT] * len(nodes)
                for at in filled(column := whole(column, count)):
                    cells[at] = self._held(nodes[at], key, column[at]) or LEFT_OUT
        if any(origins):
            head["origins"] = [
                {key: self._link(link) for key, link in cell.items()} if cell else LEFT_OUT
                for cell in whole(origins, count)
            ]
            self.encoder.complaints.clear()
        for at in filled(whole(strays, count)) if any(strays) else ():
            self._report_strays(nodes[at])
        return head

    def _held(self, node: Node, what: str, table: dict[str, Any]) -> Any:
        if what == "connections":
            table = {
                signal: live
                for signal, connections in table.items()
                if (live := [c for c in connections if not getattr(c.callback.node, "_freed_", 0)])
            }
        return {key: self._encoded(value, node, f"the {what}") for key, value in table.items()}

    def _encoded(self, value: object, node: Node, where: str) -> Any:
        encoded = self.encoder(value)
        if self.encoder.complaints or self.encoder.doubts:
            self.complain(node, where)
        return encoded

    def _link(self, link: Link) -> dict[str, Any]:
        encoder, nodes = self.encoder, link.nodes.items()
        if not self.written.issuperset(link.nodes.values()):
            encoder.unvisited += [n for n in link.nodes.values() if not n._freed_]
        return {
            "scene": link.scene,
            "blueprint": self.blueprints.setdefault(link.blueprint, len(self.blueprints)),
            "nodes": {path: n._id_ or encoder.node(n) for path, n in nodes if not n._freed_},
            "parked": (Blueprint(link.parked) if link.parked else _NOTHING).plain,
            "unapplied": {path: list(keys) for path, keys in link.unapplied.items()},
            "dropped": encoder(link.dropped) if link.dropped else {"dict": []},
        }

    def complain(self, node: Node, where: str) -> None:
        for what in self.encoder.complaints:
            self._report(
                node,
                "unsaved-value",
                f"{where} holds {what}, which cannot be saved or rewound. Use numbers, text, "
                "lists, dicts, tuples, enums, dataclasses and nodes, add a value_kind(...), or "
                "declare it transient(...).",
            )
        for what in self.encoder.doubts:
            verb = "is" if where == "it" else "holds"
            self._report(node, "inexact-value", f"{where} {verb} {what}.", warning=True)
        self.encoder.complaints.clear()
        self.encoder.doubts.clear()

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

    def _report(self, node: Node, code: str, message: str, warning: bool = False) -> None:
        kind = self.catalog.name(type(node))
        problem = Problem(
            f'{kind} "{node._name_}": {message}', mod_of(kind), *place_of(type(node)), code=code
        )
        self.tree.problems.add(replace(problem, warning=warning), key=(kind, message))
