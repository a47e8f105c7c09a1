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
from graftwood.scene.chance import Chance
from graftwood.scene.fields import SCALARS
from graftwood.scene.names import mod_of
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.tree import SceneTree
from graftwood.state.encoding import Encoder

Snapshot = dict[str, Any]


@in_bulk()
def take_snapshot(tree: SceneTree, chance: Chance) -> Snapshot:
    """What cannot be stored is left out, and reported as a problem."""
    writer = _Writer(tree)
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
        "scene": encoder.value(tree.scene),
        **{name: [encoder.value(item) for item in items] for name, items in queues.items()},
    }
    if any(tree.suspended_paused):
        snapshot["suspended_paused"] = list(tree.suspended_paused)
    writer.complain(tree.top, "a pending step or routine")
    while encoder.unvisited:
        node = encoder.unvisited.pop()
        if node not in writer.written:
            rows += writer.rows([node, *node._ancestors()][-1])
    return snapshot | {
        "types": encoder.types,
        "nodes": rows,
        "shared": encoder.shared,
        "blueprints": [blueprint.plain for blueprint in writer.blueprints],
    }


class _Writer:
    def __init__(self, tree: SceneTree) -> None:
        self.tree, self.catalog = tree, tree.catalog
        self.encoder = Encoder(tree.catalog)
        self.written: set[Node] = set()
        self.blueprints: dict[Blueprint, int] = {}
        self._classes: dict[type, tuple[str, list[str], list[Any]]] = {}

    def rows(self, root: Node) -> list[dict[str, Any]]:
        nodes = list(root._walk())
        self.written.update(nodes)
        self.encoder.nodes.update({node: node._id for node in nodes if node._id})
        return [self._row(node) for node in nodes]

    def _row(self, node: Node) -> dict[str, Any]:
        encoder = self.encoder
        key, fields = self._fields(node)
        for name, value in fields.items():
            if type(value) not in SCALARS:
                fields[name] = encoder.value(value)
                if encoder.complaints:
                    self.complain(node, f'the field "{name}"')
        row = {"id": encoder.node(node), "type": key, "name": node._name, "fields": fields}
        if node._parent is not None:
            row["parent"] = encoder.node(node._parent)
        if node._groups:
            row["groups"] = list(node._groups)
        if node._given:
            row["given"] = list(node._given)
        if not node._is_ready:
            row["ready"] = False
        if node._freed:
            row["freed"] = True
        if node._is_part:
            row["part"] = True
        if node._connections or node._data or node._aside:
            held = {"connections": node._connections, "data": node._data, "aside": node._aside}
            for name, table in held.items():
                if table:
                    row[name] = {key: encoder.value(value) for key, value in table.items()}
                    self.complain(node, f"the {name}")
        if node._origins:
            row["origins"] = {key: self._link(link) for key, link in node._origins.items()}
            encoder.complaints.clear()
        if node.__dict__:
            self._report_strays(node)
        return row

    def _fields(self, node: Node) -> tuple[str, dict[str, Any]]:
        """The key of the node's schema, and the values that are not simply its defaults."""
        if type(node) is Placeholder and node._schema:
            return self.encoder.schema(node._schema), dict(node._values)
        cls = type(node)
        if cls not in self._classes:
            schema = self.catalog.schema(cls)
            names = list(schema.types)
            defaults = [schema.defaults[name] for name in names]
            self._classes[cls] = self.encoder.schema(schema), names, defaults
        key, names, defaults = self._classes[cls]
        columns = zip(names, cls._layout.read(node), defaults, strict=False)
        return key, {name: value for name, value, default in columns if value is not default}

    def _link(self, link: Link) -> dict[str, Any]:
        encoder = self.encoder
        return {
            "scene": link.scene,
            "blueprint": self.blueprints.setdefault(link.blueprint, len(self.blueprints)),
            "nodes": {path: encoder.node(n) for path, n in link.nodes.items() if not n._freed},
            "parked": Blueprint(link.parked).plain,
            "unapplied": {path: list(keys) for path, keys in link.unapplied.items()},
            "dropped": encoder.value(link.dropped),
        }

    def complain(self, node: Node, where: str) -> None:
        for what in self.encoder.complaints:
            self._report(
                node,
                f"{where} holds {what}, which cannot be saved or rewound. Use numbers, text, "
                "lists, dicts, tuples, enums, dataclasses and nodes, or declare it transient(...).",
            )
        self.encoder.complaints.clear()

    def _report_strays(self, node: Node) -> None:
        for name in sorted(node.__dict__.keys() - type(node)._layout.slots):
            mods = self.catalog.mods.values()
            if name in self.tree.strays and not any(mod._mentions(name) for mod in mods):
                continue  # the line that set it has gone
            self.tree.strays.add(name)
            close = get_close_matches(name, type(node)._layout.fields, n=1, cutoff=0.8)
            self._report(
                node,
                f'"{name}" is set but not declared, so it is not saved or rewound.'
                f"{instead_of(name) or suggest(name, close)} To keep it, declare it in the class "
                f"as `{name}: ... = <default>`, or as `{name} = transient(None)` and rebuild it "
                "in _restore(). On another mod's node, use node.data(...).",
            )

    def _report(self, node: Node, message: str) -> None:
        kind = self.catalog.name(type(node))
        problem = Problem(f'{kind} "{node._name}": {message}', mod_of(kind), *place_of(type(node)))
        self.tree.problems.add(problem, key=(kind, message))
