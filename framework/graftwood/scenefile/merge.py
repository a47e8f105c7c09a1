"""Bring live nodes in line with a blueprint, changing only what differs from the one before.

A graft is built by the same merge, from an empty blueprint.
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Self

from graftwood.base.faults import CAUGHT, explain
from graftwood.base.problems import GraftwoodError, Problem
from graftwood.scene.blueprint import ROOT, Blueprint, Link, NodeSpec, Wire, is_within, parent_of
from graftwood.scene.branches import set_order, walk
from graftwood.scene.callbacks import Callback
from graftwood.scene.fields import overrides
from graftwood.scene.names import mod_of
from graftwood.scene.node import Node, NodeNotFound
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.schema import Schema
from graftwood.scene.signals import signal_of
from graftwood.scene.tree import SceneTree
from graftwood.scenefile.keys import Key, Keys, current_key, key_problem, nearest_node, wire_problem
from graftwood.scenefile.operations import is_operation
from graftwood.scenefile.overlaps import overlaps, settle
from graftwood.scenefile.values import ValueReader
from graftwood.state.migration import Migration
from graftwood.state.walk import same

_NOTHING = NodeSpec("")


def _same_spec(a: NodeSpec, b: NodeSpec) -> bool:
    if a is b:
        return True
    if (a.type, a.groups, a.name, a.values.keys()) != (b.type, b.groups, b.name, b.values.keys()):
        return False
    return all(map(same, a.values.values(), map(b.values.__getitem__, a.values)))


def make_node(
    tree: SceneTree, cls: type[Node] | None, path: str, spec: NodeSpec, problems: list[Problem]
) -> Node:
    """A node of the spec's type, `cls`, with nothing set yet, or a placeholder for it."""
    name = spec.name or path.rpartition("/")[2]
    if cls is not None:
        try:
            node = cls()
            node._name_ = name
            if tree.catalog.defaults:
                tree.catalog.apply_patched_defaults(node)
            return node
        except CAUGHT as error:
            problem = explain(error)
            advice = f' (In making node "{name}". A scene calls __init__ with no arguments.)'
            message = problem.message + advice
            problems.append(
                replace(problem, message=message) if problem.mod else spec.place().problem(message)
            )
    return Placeholder(name=name, _schema_=Schema(spec.type))


class Merge:
    def __init__(self, tree: SceneTree, host: Node, link: Link) -> None:
        self.tree, self.catalog, self.host, self.link = tree, tree.catalog, host, link
        self.problems: list[Problem] = []
        """Only those that cannot be told from the blueprint alone."""
        self.touched = False
        """Whether a node that was already live was changed."""
        self._arrivals: list[Node] = []
        self._keys = Keys(self.catalog)

    def finish(self) -> Self:
        """Give nodes that were just built their unapplied values, and their connections."""
        blueprint = self.link.blueprint
        for path in list(self.link.unapplied):
            if node := self._live(path):
                self._update(node, path, blueprint.nodes[path], blueprint.nodes[path])
        self._rewire([], blueprint.wires)
        return self

    def run(self, blueprint: Blueprint) -> Self:
        tree, host, link = self.tree, self.host, self.link
        old, new = link.blueprint, self._without_broken_edits(link, blueprint)
        gone = {path: spec for path, spec in old.nodes.items() if path not in new.nodes}
        link.parked |= gone
        before = {path: self._place(path, spec, old) for path, spec in new.nodes.items()}
        link.blueprint = new
        self._park()
        for path, spec in new.nodes.items():
            node = self._live(path)
            if node and (path in link.unapplied or not _same_spec(before[path], spec)):
                self._update(node, path, before[path], spec)
        self._rewire(old.wires, new.wires)
        if old.nodes:
            self._reorder(old, new)
        elif ROOT not in new.nodes:
            grafted = set(link.nodes.values())
            set_order(
                host, sorted(host._children_.values(), key=lambda child: child not in grafted)
            )
        if self._arrivals:
            tree.enter(*self._arrivals)
        return self

    def _without_broken_edits(self, link: Link, new: Blueprint) -> Blueprint:
        """`new`, with the old spec wherever an edit added a mistake or a scene cannot be read."""
        old, kept = link.blueprint, {}
        for path, was in old.nodes.items():
            spec = new.nodes.get(path)
            if spec is None:
                if any(is_within(path, gap) for gap in new.unresolved):
                    kept[path] = was
            elif not _same_spec(was, spec) and (link.scene == "" or was.name or path != ROOT):
                mistakes = self._keys.check(path, spec)[1].keys()
                if mistakes and mistakes - self._keys.check(path, was)[1].keys():
                    kept[path] = was
                elif unsummed := [k for k in was.values if is_operation(spec.values.get(k))]:
                    # Its class is away, and so the value that it starts from.
                    earlier = {key: was.values[key] for key in unsummed}
                    kept[path] = spec._replace(values=spec.values | earlier)
        added = [wire for wire in new.wires if wire not in old.wires] if old.wires else []
        wrong = [wire for wire in added if wire_problem(self.catalog, new, wire)]
        if not kept and not wrong:
            return new
        away = kept.keys() - new.nodes.keys()
        wires = [wire for wire in new.wires if wire not in wrong]
        wires += [w for w in old.wires if w not in wires and (wrong or {w.source, w.target} & away)]
        order = sorted(new.nodes | kept, key=lambda path: path != ROOT and path.count("/") + 1)
        nodes = {path: kept.get(path) or new.nodes[path] for path in order}
        return Blueprint(nodes, wires)

    def _live(self, path: str) -> Node | None:
        node = self.host if path == ROOT else self.link.nodes.get(path)
        return None if node is None or node._freed_ else node

    # Which nodes there are

    def _place(self, path: str, spec: NodeSpec, old: Blueprint) -> NodeSpec:
        """See that the node exists, unless play has freed it. Returns its earlier spec."""
        link = self.link
        if path in old.nodes or path == ROOT:
            return old.nodes.get(path, _NOTHING)
        was, parent = link.parked.pop(path, None), self._live(parent_of(path))
        if was is None or self._is_namesake(was, spec):
            if stale := self._live(path):
                stale.queue_free()
            for table in (link.nodes, link.unapplied, link.dropped):
                table.pop(path, None)
            was = NodeSpec(spec.type, name=spec.name)
            if parent:
                cls = self._keys.node_type(spec.type)
                link.nodes[path] = make_node(self.tree, cls, path, spec, self.problems)
        node = self._live(path)
        if node and parent and node._parent_ is None:
            parent._attach_(node)
            if parent._inside_ and self.host._is_ready_:  # otherwise it enters with the host
                self._arrivals.append(node)
        return was

    def _is_namesake(self, was: NodeSpec, spec: NodeSpec) -> bool:
        """Whether another mod's node has taken the name of a parked one, which is then given up."""
        exists = self.catalog.find_node_type(spec.type) is not None
        return exists and mod_of(was.type) != mod_of(spec.type)

    def _park(self) -> None:
        parked = {node: None for path in self.link.parked if (node := self._live(path))}
        for node in parked:
            if node._parent_ is not None and node._parent_ not in parked:
                leaving = set(walk(node))
                for routine in [r for r in self.tree.routines if r.node in leaving]:
                    routine.cancel()
                node._parent_.remove_child(node)

    def _reorder(self, old: Blueprint, new: Blueprint) -> None:
        def families(blueprint: Blueprint) -> dict[str, list[str]]:
            found: dict[str, list[str]] = {}
            for path in blueprint.nodes:
                if path != ROOT and path in new.nodes:
                    found.setdefault(parent_of(path), []).append(path)
            return found

        earlier = families(old)
        for path, paths in families(new).items():
            parent = self._live(path)
            if parent and paths != earlier.get(path):
                ours = [n for n in map(self._live, paths) if n and n._parent_ is parent]
                members, in_order = set(ours), iter(ours)
                set_order(
                    parent,
                    [next(in_order) if n in members else n for n in parent._children_.values()],
                )

    # What each holds

    def _update(self, node: Node, path: str, was: NodeSpec, spec: NodeSpec) -> None:
        link = self.link
        waiting = link.unapplied.pop(path, [])
        if self.catalog.has_former:
            now = partial(current_key, self.catalog, type(node))
            was = was._replace(values={now(key): value for key, value in was.values.items()})
            waiting = list(map(now, waiting))
        if was.type and was.type != spec.type:
            fields = node._values_ if type(node) is Placeholder else type(node)._layout_.fields
            held = {*fields, *(node._aside_ or ())}
            waiting = [*waiting, *(key for key in spec.values if key not in held)]
            self._retype(node, spec)
        if spec.name and spec.name != was.name and (was.name or was.type):
            node.name = spec.name
        if spec.groups != was.groups:
            kept = [g for g in node._groups_ if g in spec.groups or g not in was.groups]
            node._groups_ = tuple(
                dict.fromkeys(kept + [g for g in spec.groups if g not in was.groups])
            )
            node._reschedule_()
        dropped = [key for key in was.values if key not in spec.values and key not in waiting]
        due = {
            key
            for key, written in spec.values.items()
            if key in waiting or key not in was.values or not same(was.values[key], written)
        }
        shared = []
        if was is not spec and was.values and (due or list(was.values) != list(spec.values)):
            shared = overlaps(node, partial(self._key, node), was.values, spec.values, due)
        refused = self._keys.check(path, spec)[1] if overrides(type(node), "_validate_") else {}
        self._drop(node, path, {key: was.values[key] for key in dropped})
        for key in spec.values:
            if key in due and (key in refused or not self._set(node, path, spec, key)):
                link.unapplied.setdefault(path, []).append(key)
        for overlap in shared:
            settle(node, overlap)
            for key in overlap.overruled:
                link.dropped.get(path, {}).pop(key, None)

    def _retype(self, node: Node, spec: NodeSpec) -> None:
        had_ready = overrides(type(node), "_ready") or overrides(type(node), "_notify_")
        migration = Migration(self.catalog, self.catalog)
        migration.stated.add(node, [Link("", Blueprint({ROOT: spec}))])
        try:
            migration.live_node(node, to=spec.type)
        except CAUGHT as error:
            migration.abandon()
            self.problems.append(explain(error))
            return
        migration.commit()
        node._is_ready_ &= had_ready
        self.problems += migration.problems.values()
        self.touched = True

    def _key(self, node: Node, key: str) -> Key:
        return self._keys[self.catalog.name(type(node)), key]

    def _drop(self, node: Node, path: str, values: dict[str, Any]) -> None:
        """All are read before any is reset, since resetting `position` changes `x`."""
        if type(node) is Placeholder:  # it keeps its values, and the lines may yet come back
            for key in values.keys() & node._values_.keys():
                self.link.dropped.setdefault(path, {})[key] = [values[key], node._values_[key]]
            return
        live = {}
        for key in values:
            with suppress(GraftwoodError, KeyError):
                live[key] = self._key(node, key).get(node)
        for key, value in live.items():
            with suppress(GraftwoodError, KeyError):
                target = self._key(node, key)
                target.set(node, target.default())
                self.link.dropped.setdefault(path, {})[key] = [values[key], value]
                self.touched = True
                self.tree.faults.retry(node)

    def _set(self, node: Node, path: str, spec: NodeSpec, key: str) -> bool:
        if type(node) is Placeholder:
            return False
        try:
            target = self._key(node, key)
            dropped = self.link.dropped.get(path, {}).pop(key, None)
            if dropped and same(dropped[0], spec.values[key]):
                target.set(node, dropped[1])
            else:
                target.set(node, target.read(spec.values[key], nearest_node(node)))
        except GraftwoodError as error:
            if isinstance(error, NodeNotFound):
                self.problems.append(key_problem(path, spec, key, error))
            return False
        if node._is_ready_:
            self.touched = True
            self.tree.faults.retry(node)
        return True

    def _rewire(self, old: list[Wire], new: list[Wire]) -> None:
        def index(wires: list[Wire]) -> dict[str, Wire]:
            return {
                repr((w.source, w.signal, w.target, w.method, w.args, w.one_shot)): w for w in wires
            }

        before, after = index(old), index(new)
        for key, wire in (before | after).items():
            source, target = self._live(wire.source), self._live(wire.target or ROOT)
            if (key in before and key in after) or source is None or target is None:
                continue
            signal = signal_of(source, wire.signal)
            try:
                args = ValueReader(self.catalog, nearest_node(source)).read(wire.args)
            except GraftwoodError as error:
                self.problems.append(wire.place.problem(f"args: {error}", "args"))
                continue
            callback = Callback(target if wire.target else None, wire.method, tuple(args))
            if key in after:
                signal.connect(callback, one_shot=wire.one_shot)
            else:
                made = source._connections_.get(wire.signal, ())
                signal._remove_([c for c in made if c.callback == callback])
