"""What a scene file says, with its instances and patches worked in, and the nodes made from it.

A node keeps the blueprint it was built from, and so does a save. That is the "old file" of the
three-way merge, whether the file changed a moment ago or since the save was made.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from graftwood.base.files import TomlFile
from graftwood.base.problems import Problem
from graftwood.base.toml_lines import KeyPath

if TYPE_CHECKING:
    from graftwood.scene.node import Node

ROOT = "."
DATA = "data."
"""Starts the key of a value in `node.data(...)`: "data.bats:Fear.level"."""


def join(parent: str, path: str) -> str:
    return path if parent == ROOT else parent if path == ROOT else f"{parent}/{path}"


def parent_of(path: str) -> str:
    return path.rpartition("/")[0] or ROOT


def is_within(path: str, branch: str) -> bool:
    return branch in (ROOT, path) or path.startswith(f"{branch}/")


@dataclass(frozen=True)
class Place:
    """Where something was written: in a TOML file, the `index`th table of that name."""

    file: str | None = None
    mod: str | None = None
    toml: TomlFile | None = None
    table: str = ""
    index: int = 0
    path: tuple[str | int, ...] = ()

    def problem(
        self, message: str, key: str = "", code: str = "bad-value", within: KeyPath = ()
    ) -> Problem:
        """`within` leads on from `key` to a part of its value."""
        line = None
        if self.toml:
            line = self.toml.key_line(key, self.path) if key else self.toml.line(self.path)
            if within:
                line = max(line, self.toml.line((*self.path, key, *within)))
        return Problem(message, self.mod, self.file, line, code=code)


class NodeSpec(NamedTuple):
    """One node. `values` are as TOML gives them. Nothing in it is ever changed."""

    type: str
    values: dict[str, Any] = {}
    groups: tuple[str, ...] = ()
    name: str = ""
    """Needed only where it is not the last part of the node's path."""
    instance: str = ""
    places: dict[str, Place] = {}
    """Where its "type" and its "name" stand."""
    layers: tuple[tuple[dict[str, Any], Place], ...] = ()
    """What each file says of it, in turn: instances, the scene, and then patches."""
    additive: bool = False
    """Whether a layer has an operation, such as "$add"."""
    left: tuple[str, ...] = ()
    """The groups that a layer has taken it out of. Two mods may well remove the same one."""

    def place(self, key: str = "type") -> Place:
        own = (place for values, place in reversed(self.layers) if key in values)
        return self.places.get(key) or next(own, None) or self.places.get("type") or Place()


@dataclass(frozen=True)
class Wire:
    """A connection. With no `target`, `method` names a mod's top-level function."""

    source: str
    signal: str
    target: str
    method: str
    args: list[Any] = field(default_factory=list)
    one_shot: bool = False
    place: Place = field(default=Place(), compare=False)


@dataclass(frozen=True, eq=False)
class Blueprint:
    """Specs by path, parents first. The root's path is "."; a graft has no root."""

    nodes: dict[str, NodeSpec] = field(default_factory=dict)
    wires: list[Wire] = field(default_factory=list)
    unresolved: tuple[str, ...] = ()
    """Paths whose scene could not be read. A merge leaves what lives there alone."""
    problems: tuple[Problem, ...] = ()

    @cached_property
    def plain(self) -> dict[str, Any]:
        """As a save holds it. Made once, so that all snapshots share it."""
        return {
            "nodes": {
                path: [spec.type, spec.values, list(spec.groups), spec.name, spec.instance]
                for path, spec in self.nodes.items()
            },
            "wires": [
                [w.source, w.signal, w.target, w.method, w.args, w.one_shot] for w in self.wires
            ],
        }

    @staticmethod
    def from_plain(plain: dict[str, Any]) -> "Blueprint":
        return Blueprint(
            {
                path: NodeSpec(
                    str(kind), dict(values), tuple(map(str, groups)), str(name), str(scene)
                )
                for path, (kind, values, groups, name, scene) in plain["nodes"].items()
            },
            [
                Wire(str(source), str(signal), str(target), str(method), list(args), bool(once))
                for source, signal, target, method, args, once in plain["wires"]
            ],
        )


@dataclass(eq=False)
class Link:
    """Ties the nodes below a host to the blueprint that they follow."""

    scene: str
    """The scene's name; empty for a graft, whose owner supplies new blueprints."""
    blueprint: Blueprint = field(default_factory=Blueprint)
    nodes: "dict[str, Node]" = field(default_factory=dict)
    parked: dict[str, NodeSpec] = field(default_factory=dict)
    """Specs that left the file. Their nodes wait outside the tree, in case they return."""
    unapplied: dict[str, list[str]] = field(default_factory=dict)
    """By path, the keys that could not be set yet."""
    dropped: dict[str, dict[str, list[Any]]] = field(default_factory=dict)
    """By path and key, the written and the live value at the time the key left the file."""
