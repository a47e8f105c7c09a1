"""Put a snapshot back, into today's types.

All of it is read and migrated before the game is touched, so a damaged save costs nothing.
A node that the game still has keeps its identity.
"""

from functools import cache
from typing import Any, TypeVar

from graftwood.base import limits
from graftwood.base.faults import CAUGHT, explain
from graftwood.base.problems import GraftwoodError, Problem
from graftwood.scene.blueprint import Blueprint, Link
from graftwood.scene.branches import check_name, walk
from graftwood.scene.callbacks import Callback
from graftwood.scene.chance import Chance
from graftwood.scene.fields import SCALARS
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.routines import Routine
from graftwood.scene.signals import Connection
from graftwood.scene.steps import Step
from graftwood.scene.tree import Aside, SceneTree
from graftwood.state.encoding import Decoder, is_lost
from graftwood.state.format1 import move_to_holders
from graftwood.state.migration import Migration
from graftwood.state.snapshot import Snapshot

T = TypeVar("T")
_HELD = frozenset({"connections", "data", "aside", "origins"})


def _need(value: Any, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise ValueError(f"{value!r:.40} is not a {kind.__name__}")
    return value


def _check_callback(callback: Any) -> Callback:
    _need(_need(callback, Callback).name, str)
    _need(callback.args, tuple)
    if callback.node is not None:
        _need(callback.node, Node)
    return _need(callback, Callback)


def _check_connections(table: Any) -> dict[str, list[Connection]]:
    for connections in _need(table, dict).values():
        for connection in _need(connections, list):
            _check_callback(_need(connection, Connection).callback)
    return dict(table)


def _check_aside(table: Any) -> dict[str, list[Any]]:
    return {_need(name, str): _need(kept, list) for name, kept in _need(table, dict).items()}


def _is_plain(saved: dict[str, Any]) -> bool:
    """Whether these values, just encoded, are all scalars, nodes or sequences of scalars."""
    for value in saved.values():
        if type(value) is dict and "node" not in value:
            parts = value.get("list", value.get("vector", value.get("tuple")))
            if parts is None or (parts and not SCALARS.issuperset(map(type, parts))):
                return False
    return True


def restore(
    tree: SceneTree, chance: Chance, snapshot: Snapshot
) -> tuple[list[Routine], list[Problem]]:
    """Returns the routines that were in flight, to be cancelled, and what was set aside."""
    reader = _read(tree, snapshot, is_fresh=False)
    while tree.routines:  # their `finally` blocks act on state that is about to go
        tree.routines[-1]._connections_ = {}
        tree.routines[-1].cancel()
    reader.commit()
    chance.set_state(snapshot["seed"], snapshot["streams"])
    return reader.routines, list(reader.migration.problems.values())


def try_restoring(tree: SceneTree, snapshot: Snapshot, is_fresh: bool = False) -> None:
    """Raise as `restore` would, and change nothing.

    Of a snapshot that `is_fresh` from this tree, only what might not come back is read.
    """
    _read(tree, snapshot, is_fresh)


def _read(tree: SceneTree, snapshot: Snapshot, is_fresh: bool) -> "_SnapshotReader":
    try:
        return _SnapshotReader(tree, snapshot, is_fresh)
    except GraftwoodError:
        raise
    except CAUGHT as error:
        problem = explain(error)
        if problem.mod is None:
            problem = Problem(
                f"this is damaged ({problem.message[:-1]}). Load another save.", code="damaged"
            )
        raise GraftwoodError(problem) from error


class _SnapshotReader:
    def __init__(self, tree: SceneTree, snapshot: Snapshot, is_fresh: bool) -> None:
        self.tree, self.rows, self._is_fresh = tree, snapshot["nodes"], is_fresh
        self._name_of = cache(tree.catalog.name)
        check_node_count(snapshot)
        Chance(0).set_state(_need(snapshot["seed"], int), snapshot["streams"])
        self.frame, self.paused = _need(snapshot["frame"], int), bool(snapshot["paused"])
        self.nodes = {_need(row["id"], int): self._node_for(row) for row in self.rows}
        if len(self.nodes) != len(self.rows):
            raise ValueError("two nodes have one id")
        self.next_id = max(_need(snapshot["next_id"], int), max(self.nodes) + 1)
        self.decoder = Decoder(snapshot, self.nodes)
        self.blueprints = list(map(self._blueprint, snapshot["blueprints"]))
        aside = [list(map(self.decoder, entry)) for entry in snapshot.get("aside", ())]
        self.aside: Aside = {id(holder): (holder, _check_aside(kept)) for holder, kept in aside}
        self.migration = Migration(tree.catalog, tree.catalog, aside=self.aside)
        self._heads: list[tuple[Any, ...]] = []
        self._children: dict[Node, dict[str, Node]] = {}
        self._place_nodes()
        for row in self._rows_that_may_fail(snapshot["types"]) if is_fresh else self.rows:
            self._read_node(row)

        def queue(name: str, kind: type[T]) -> list[T]:
            return [_need(self._value(item), kind) for item in snapshot[name]]

        self.scene = (
            None if snapshot["scene"] is None else _need(self._value(snapshot["scene"]), Node)
        )
        self.suspended, self.doomed = queue("suspended", Node), queue("doomed", Node)
        pauses = snapshot.get("suspended_paused", [False] * len(self.suspended))
        self.suspended_paused = [bool(p) for p, _ in zip(pauses, self.suspended, strict=True)]
        self.steps, self.routines = queue("steps", Step), queue("routines", Routine)
        self.deferred = [_check_callback(callback) for callback in queue("deferred", Callback)]
        for step in self.steps:
            _need(step.node, Node), _need(step.frames_left, int), _check_callback(step.callback)
        for routine in self.routines:
            _need(routine.node, Node), _check_connections(routine._connections_)
        roots = {self.nodes[row["id"]] for row in self.rows[1:] if "parent" not in row}
        if not roots.issuperset(self.suspended) or self.scene not in (
            None,
            *self._children[tree.top].values(),
        ):
            raise ValueError("a scene is out of place")

    def _node_for(self, row: dict[str, Any]) -> Node:
        if row is self.rows[0]:
            return self.tree.top
        node = self.tree.known.get(row["id"])
        if node is not None and node is not self.tree.top:
            cls = type(node)
            name = node.missing_type if type(node) is Placeholder else self._name_of(cls)
            if name == row["type"] or name == row["type"].partition("#")[0]:
                return node
        node = Node.__new__(Node)
        node._blank_()
        node._name_ = str(row["name"])
        return node

    def _value(self, encoded: Any) -> Any:
        return self.migration(self.decoder(encoded))

    def _place_nodes(self) -> None:
        nodes, children = self.nodes, self._children
        depths: dict[Node, int] = {}
        for row, node in zip(self.rows, nodes.values(), strict=True):
            name = check_name(row["name"])
            if "parent" in row:
                depths[node] = depth = depths[parent := nodes[row["parent"]]] + 1
                if depth > limits.DEPTH:
                    raise GraftwoodError(
                        f"nodes are nested more than {limits.DEPTH} deep in this.", code="limit"
                    )
                if children[parent].setdefault(name, node) is not node:
                    raise ValueError(f'two nodes are named "{name}"')
            depths.setdefault(node, 0)
            children[node] = {}

    def _rows_that_may_fail(self, types: dict[str, Any]) -> list[dict[str, Any]]:
        """Of a snapshot that was just taken. Today's types take plain values as they are."""
        doubtful = {key for key, entry in types.items() if not _is_plain(entry["defaults"])}
        for key in doubtful.intersection(row["type"] for row in self.rows):
            self.decoder.schema(key)
        return [r for r in self.rows if not (_HELD.isdisjoint(r) and _is_plain(r["fields"]))]

    def _read_node(self, row: dict[str, Any]) -> None:
        node, decode = self.nodes[row["id"]], self.decoder
        schema = decode.schema(row["type"])
        values = dict(schema.defaults)
        for key, value in row["fields"].items():
            if type(value) in SCALARS:
                values[key] = value
            elif not is_lost(value):
                values[key] = decode(value)
        if values.keys() != schema.types.keys():
            raise ValueError(f'the fields of "{row["name"]}" are not those of its type')
        _need(values.get("process_mode", ""), str)
        data, aside, origins, connections = {}, {}, {}, {}
        if not _HELD.isdisjoint(row):
            data = {key: decode(value) for key, value in row.get("data", {}).items()}
            aside = _check_aside({key: decode(kept) for key, kept in row.get("aside", {}).items()})
            if aside:
                move_to_holders(aside, values, data, self.aside)
            origins = {key: self._link(link) for key, link in row.get("origins", {}).items()}
            self.migration.stated.add(node, origins.values())
        self.migration.node(node, schema, values, data or None, aside)
        if "connections" in row:
            made = {key: self._value(each) for key, each in row["connections"].items()}
            connections = _check_connections(made)
        groups = tuple(_need(group, str) for group in row["groups"]) if "groups" in row else ()
        given, part = tuple(row.get("given", ())), int(row.get("part", 0))
        self._heads.append((node, row, groups, given, part, connections, origins or None))

    def _blueprint(self, plain: dict[str, Any]) -> Blueprint:
        """One that was just written from a blueprint reads back, and a trial needs none."""
        return Blueprint() if self._is_fresh else Blueprint.from_plain(plain)

    def _link(self, link: dict[str, Any]) -> Link:
        dropped = _need(self._value(link["dropped"]), dict)
        return Link(
            _need(link["scene"], str),
            self.blueprints[link["blueprint"]],
            {path: self.nodes[number] for path, number in link["nodes"].items()},
            Blueprint.from_plain(link["parked"]).nodes,
            {path: list(map(str, keys)) for path, keys in link["unapplied"].items()},
            {
                path: {key: [written, live] for key, (written, live) in keys.items()}
                for path, keys in dropped.items()
            },
        )

    def commit(self) -> None:
        tree = self.tree
        for node in tree.known.values():
            node._inside_, node._freed_, node._waiting_ = False, True, None
        self.migration.commit()
        for node, row, groups, given, part, connections, origins in self._heads:
            node._id_, node._tree_ = (row["id"], tree) if row["id"] > 0 else (0, None)
            node._name_, node._children_ = row["name"], self._children[node]
            node._parent_ = self.nodes[row["parent"]] if "parent" in row else None
            node._is_ready_, node._freed_ = bool(row.get("ready", True)), bool(row.get("freed"))
            node._groups_, node._given_, node._is_part_ = groups, given, part
            node._connections_, node._origins_ = connections, origins
        tree.known.clear()
        tree.known.update({number: node for number, node in self.nodes.items() if number > 0})
        for node in walk(tree.top):
            node._inside_ = True
        tree.frame, tree.paused, tree.next_id = self.frame, self.paused, self.next_id
        tree.scene, tree.suspended = self.scene, self.suspended
        tree.suspended_paused, tree.half_ready = self.suspended_paused, {}
        tree.aside = self.migration.aside
        tree.steps, tree.deferred, tree.doomed = (
            self.steps,
            self.deferred,
            dict.fromkeys(self.doomed),
        )
        tree.changed()


def check_node_count(snapshot: Snapshot) -> None:
    if len(snapshot["nodes"]) > limits.NODES:
        raise GraftwoodError(
            f"this has {len(snapshot['nodes']):,} nodes, and the limit is {limits.NODES:,}. "
            "Free the nodes that are done with, or use a Swarm for a crowd.",
            code="limit",
        )
