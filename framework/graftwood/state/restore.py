"""Put a snapshot back, into today's types.

All of it is read and migrated before the game is touched, so a damaged save costs nothing.
A node that the game still has keeps its identity.
"""

from collections.abc import Callable
from functools import partial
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


def _is_plain(saved: Any) -> bool:
    """Whether a value that was just encoded is a scalar, a node, or a sequence of scalars."""
    if type(saved) in SCALARS or "node" in saved:
        return True
    parts = saved.get("list", saved.get("vector", saved.get("tuple")))
    return parts is not None and SCALARS.issuperset(map(type, parts))


def restore(
    tree: SceneTree, chance: Chance, snapshot: Snapshot
) -> tuple[list[Routine], list[Problem]]:
    """Returns the routines that were in flight, to be cancelled, and what was set aside."""
    reader = _read(tree, snapshot, is_trial=False)
    while tree.routines:  # their `finally` blocks act on state that is about to go
        tree.routines[-1]._connections_ = {}
        tree.routines[-1].cancel()
    reader.commit()
    chance.set_state(snapshot["seed"], snapshot["streams"])
    return reader.routines, list(reader.migration.problems.values())


def try_restoring(tree: SceneTree, snapshot: Snapshot) -> None:
    """Raise as `restore` would, and change nothing."""
    _read(tree, snapshot, is_trial=True)


def _read(tree: SceneTree, snapshot: Snapshot, is_trial: bool) -> "_SnapshotReader":
    try:
        return _SnapshotReader(tree, snapshot, is_trial)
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
    def __init__(self, tree: SceneTree, snapshot: Snapshot, is_trial: bool) -> None:
        self.tree, self.rows, self._is_trial = tree, snapshot["nodes"], is_trial
        check_node_count(snapshot)
        Chance(0).set_state(_need(snapshot["seed"], int), snapshot["streams"])
        self.frame, self.paused = _need(snapshot["frame"], int), bool(snapshot["paused"])
        self.nodes = {_need(row["id"], int): self._node_for(row) for row in self.rows}
        if len(self.nodes) != len(self.rows):
            raise ValueError("two nodes have one id")
        self.next_id = max(_need(snapshot["next_id"], int), max(self.nodes) + 1)
        self.decoder = Decoder(snapshot, self.nodes)
        self.blueprints = [Blueprint.from_plain(plain) for plain in snapshot["blueprints"]]
        aside = [list(map(self.decoder, entry)) for entry in snapshot.get("aside", ())]
        self.aside: Aside = {id(holder): (holder, _check_aside(kept)) for holder, kept in aside}
        self.migration = Migration(tree.catalog, tree.catalog, aside=self.aside)
        self._commits: list[Callable[[], None]] = []
        self._children: dict[Node, dict[str, Node]] = {}
        self._depths: dict[Node | None, int] = {None: 0}
        for row in self.rows:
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
            name = (
                node.missing_type
                if type(node) is Placeholder
                else self.tree.catalog.name(type(node))
            )
            if name == row["type"].partition("#")[0]:
                return node
        node = Node.__new__(Node)
        node._blank_()
        node._name_ = str(row["name"])
        return node

    def _value(self, encoded: Any) -> Any:
        return self.migration(self.decoder(encoded))

    def _read_node(self, row: dict[str, Any]) -> None:
        node, name, decode = self.nodes[row["id"]], check_name(row["name"]), self.decoder
        parent = self.nodes[row["parent"]] if "parent" in row else None
        self._depths[node] = self._depths[parent] + 1
        if self._depths[node] > limits.DEPTH + 1:
            raise GraftwoodError(
                f"nodes are nested more than {limits.DEPTH} deep in this.", code="limit"
            )
        self._children[node] = {}
        if parent is not None and self._children[parent].setdefault(name, node) is not node:
            raise ValueError(f'two nodes are named "{name}"')
        schema = self.decoder.schema(row["type"])
        is_plain = (
            self._is_trial and _HELD.isdisjoint(row) and all(map(_is_plain, row["fields"].values()))
        )
        if is_plain:  # nothing in it can fail
            return
        values = dict(schema.defaults)
        for key, value in row["fields"].items():
            if not is_lost(value):
                values[key] = value if type(value) in SCALARS else decode(value)
        if values.keys() != schema.types.keys():
            raise ValueError(f'the fields of "{name}" are not those of its type')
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
        state = {
            "_id_": max(row["id"], 0),
            "_tree_": self.tree if row["id"] > 0 else None,
            "_name_": name,
            "_parent_": parent,
            "_children_": self._children[node],
            "_groups_": groups,
            "_given_": tuple(row.get("given", ())),
            "_is_ready_": bool(row.get("ready", True)),
            "_freed_": bool(row.get("freed")),
            "_is_part_": int(row.get("part", 0)),
            "_connections_": connections,
            "_origins_": origins or None,
        }
        self._commits.append(partial(_assign, node, state))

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
        for action in self._commits:
            action()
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


def _assign(node: Node, state: dict[str, Any]) -> None:
    for name, value in state.items():
        setattr(node, name, value)


def check_node_count(snapshot: Snapshot) -> None:
    if len(snapshot["nodes"]) > limits.NODES:
        raise GraftwoodError(
            f"this has {len(snapshot['nodes']):,} nodes, and the limit is {limits.NODES:,}. "
            "Free the nodes that are done with, or use a Swarm for a crowd.",
            code="limit",
        )
