"""All that a game remembers, as plain data that shares nothing mutable with it.

A save is this written as JSON, and a keyframe is this kept in memory. Taking one changes nothing.
"""

from difflib import get_close_matches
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

Snapshot = dict[str, Any]


@in_bulk()
def take_snapshot(tree: SceneTree, chance: Chance) -> Snapshot:
    """What cannot be stored is left out, and reported as a problem."""
    writer = _SnapshotWriter(tree)
    encoder = writer.encoder
    rows = writer.rows(tree.top)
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
                rows += writer.rows([node, *ancestors(node)][-1])
    if aside:
        snapshot["aside"] = aside
    return snapshot | {
        "types": encoder.types,
        "nodes": rows,
        "shared": encoder.shared,
        "blueprints": [blueprint.plain for blueprint in writer.blueprints],
    }


class _SnapshotWriter:
    def __init__(self, tree: SceneTree) -> None:
        self.tree, self.catalog = tree, tree.catalog
        self.encoder = Encoder(tree.catalog)
        self.written: set[Node] = set()
        self.blueprints: dict[Blueprint, int] = {}
        self._classes: dict[type, tuple[Schema, str, list[str], list[Any]]] = {}

    def rows(self, root: Node) -> list[dict[str, Any]]:
        nodes = list(walk(root))
        self.written.update(nodes)
        self.encoder.nodes.update({node: node._id_ for node in nodes if node._id_})
        return [self._row(node) for node in nodes]

    def _row(self, node: Node) -> dict[str, Any]:
        encoder = self.encoder
        schema, key, fields = self._fields(node)
        for name, value in fields.items():
            if type(value) not in SCALARS:
                fields[name] = encoder(value)
                if encoder.complaints:
                    self.complain(node, f'the field "{name}"')
        row = {
            "id": encoder.node(node),
            "type": key,
            "name": node._name_,
            "fields": schema.as_stored(fields),
        }
        if node._parent_ is not None:
            row["parent"] = encoder.node(node._parent_)
        if node._groups_:
            row["groups"] = list(node._groups_)
        if node._given_:
            row["given"] = list(node._given_)
        if not node._is_ready_:
            row["ready"] = False
        if node._freed_:
            row["freed"] = True
        if node._is_part_:
            row["part"] = True
        if node._connections_ or node._data_ or node._aside_:
            held = {"connections": node._connections_, "data": node._data_, "aside": node._aside_}
            for name, table in held.items():
                if table:
                    row[name] = {key: encoder(value) for key, value in table.items()}
                    self.complain(node, f"the {name}")
        if node._origins_:
            row["origins"] = {key: self._link(link) for key, link in node._origins_.items()}
            encoder.complaints.clear()
        if node.__dict__:
            self._report_strays(node)
        return row

    def _fields(self, node: Node) -> tuple[Schema, str, dict[str, Any]]:
        """The node's schema, its key, and the values that are not simply its defaults."""
        if type(node) is Placeholder and node._schema_:
            return node._schema_, self.encoder.schema(node._schema_), dict(node._values_)
        cls = type(node)
        if cls not in self._classes:
            schema = self.catalog.schema(cls)
            names = list(schema.types)
            defaults = [schema.defaults[name] for name in names]
            self._classes[cls] = schema, self.encoder.schema(schema), names, defaults
        schema, key, names, defaults = self._classes[cls]
        columns = zip(names, cls._layout_.read(node), defaults, strict=False)
        return (
            schema,
            key,
            {name: value for name, value, default in columns if value is not default},
        )

    def _link(self, link: Link) -> dict[str, Any]:
        encoder = self.encoder
        return {
            "scene": link.scene,
            "blueprint": self.blueprints.setdefault(link.blueprint, len(self.blueprints)),
            "nodes": {path: encoder.node(n) for path, n in link.nodes.items() if not n._freed_},
            "parked": Blueprint(link.parked).plain,
            "unapplied": {path: list(keys) for path, keys in link.unapplied.items()},
            "dropped": encoder(link.dropped),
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
        self.encoder.complaints.clear()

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

    def _report(self, node: Node, code: str, message: str) -> None:
        kind = self.catalog.name(type(node))
        problem = Problem(
            f'{kind} "{node._name_}": {message}', mod_of(kind), *place_of(type(node)), code=code
        )
        self.tree.problems.add(problem, key=(kind, message))
