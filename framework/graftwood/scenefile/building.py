"""Check a blueprint once for each set of classes, and make its nodes many times."""

from dataclasses import replace
from typing import Any, NamedTuple

from graftwood.base.problems import Problem
from graftwood.scene.blueprint import ROOT, Blueprint, Link, NodeSpec
from graftwood.scene.fields import SCALARS, is_immutable
from graftwood.scene.node import Node
from graftwood.scene.tree import SceneTree
from graftwood.scenefile.keys import TYPE, Keys, wire_problem
from graftwood.scenefile.merge import Merge, make_node
from graftwood.state.catalog import Catalog


class _Row(NamedTuple):
    path: str
    spec: NodeSpec
    cls: type[Node] | None
    slots: list[tuple[str, Any]]
    """The values that are read already, and that all instances can share."""
    given: tuple[str, ...]
    rest: list[str]
    """The other keys, which a merge sets once all nodes are there."""


class Builder:
    """`problems` is all that is wrong with a scene, found without making its nodes."""

    def __init__(self, catalog: Catalog, blueprint: Blueprint) -> None:
        self._rows: list[_Row] = []
        found: list[Problem | None] = list(blueprint.problems)
        keys, repeats = Keys(catalog), dict[tuple[str, str], list[int]]()
        for path, spec in blueprint.nodes.items():
            cls = keys.node_type(spec.type)
            if cls is None and (spec.type, TYPE) in repeats:
                repeats[spec.type, TYPE][1] += 1
                self._rows.append(_Row(path, spec, None, [], (), list(spec.values)))
                continue
            values, problems = keys.check(path, spec)
            for key, problem in problems.items():
                if cls is None or problem.code == "unknown-field":
                    repeats.setdefault((spec.type, key), [len(found), -1])[1] += 1
                    if repeats[spec.type, key][1]:
                        continue
                found.append(problem)
            slots, given = [], []
            for key, value in values.items() if cls and not problems else ():
                target = keys[spec.type, key]
                if not (target.slot and (type(value) in SCALARS or is_immutable(value))):
                    break
                slots.append((target.slot, value))
                given.append(target.name)
            rest = [] if len(slots) == len(spec.values) else _other_keys(spec, values, len(slots))
            self._rows.append(_Row(path, spec, cls, slots, tuple(given), rest))
        for index, more in repeats.values():
            if more and (first := found[index]):
                others = f"{more:,} more nodes" if more > 1 else "one more node"
                found[index] = replace(first, message=f"{first.message} (So with {others}.)")
        found += [wire_problem(catalog, blueprint, wire) for wire in blueprint.wires]
        self.problems: list[Problem] = list(dict.fromkeys(filter(None, found)))

    def build(
        self, tree: SceneTree, link: Link, blueprint: Blueprint
    ) -> tuple[Node, list[Problem]]:
        """Make the nodes for a new link. Returns the root, and what else proved to be wrong."""
        problems: list[Problem] = []
        nodes = link.nodes
        for path, spec, cls, slots, given, rest in self._rows:
            node = make_node(tree, cls, path, spec, problems)
            if type(node) is cls:
                for slot, value in slots:
                    setattr(node, slot, value)
                node._given_ += given
            else:
                rest = list(spec.values)
            if rest:
                link.unapplied[path] = rest[:]
            if spec.groups:
                node._groups_ = tuple(dict.fromkeys(node._groups_ + spec.groups))
            if path == ROOT:
                root = node
            else:
                parent = path.rpartition("/")[0]
                (nodes[parent] if parent else root)._attach_(node)
                nodes[path] = node
        if link.unapplied or blueprint.wires:
            problems += Merge(tree, root, link).finish().problems
        return root, problems


def _other_keys(spec: NodeSpec, values: dict[str, Any], done: int) -> list[str]:
    first = list(values)[:done]
    return [key for key in spec.values if key not in first]
