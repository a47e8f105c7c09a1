"""Field values as plain data, and back.

A scalar stands for itself, and anything else is an object with a key that says its kind. A value
that is held in two places is written once, under "shared", and so is one that lies very deep.
"""

from functools import partial
from operator import itemgetter
from types import FunctionType
from typing import Any

import numpy as np

from graftwood.base import limits
from graftwood.base.faults import CAUGHT, explain
from graftwood.base.ownership import owner_of
from graftwood.scene.fields import SCALARS
from graftwood.scene.node import Node
from graftwood.scene.schema import Schema
from graftwood.scene.vector import Vector2
from graftwood.state.catalog import Catalog
from graftwood.state.kinds import CUSTOM, RECORD, kind_of_saved
from graftwood.state.kinds.kind import Kind, Saved
from graftwood.state.walk import Inside, Walk, building

LOST, SAME = "lost", "same"
_TAGS: dict[type, str] = {list: "list", tuple: "tuple", dict: "dict", Vector2: "vector"}


class Encoder(Walk):
    def __init__(self, catalog: Catalog) -> None:
        super().__init__()
        self.catalog, self._kinds = catalog, catalog.kinds
        self.types: dict[str, Any] = {}
        self.shared: list[Saved] = []
        self.nodes: dict[Node, int] = {}
        """Every node met so far. One that never was in the tree gets a number below zero."""
        self.unvisited: list[Node] = []
        self.complaints: list[str] = []
        self.makers: dict[str, str | None] = {}
        """By complaint, the mod whose class or function the value is."""
        self.doubts: list[str] = []
        """What is stored, but will not come back just as it is."""
        self._keys: dict[Schema, str] = {}
        self._named: list[Schema] = []
        self._node_count = 0
        """Both with every repeat, so that they tell what a value refers to."""
        self._checked: set[Any] = set(catalog.lasting)
        self._views: dict[int, list[Any]] = {}
        self._flat: dict[type, Any] = dict(_TAGS)
        """Types that are no more than their items, each with its tag, or its schema once met."""

    def type(self, cls: Any) -> None:
        if cls not in self._checked:
            self._checked.add(cls)
            if not self.catalog.is_lasting(cls):
                self.doubts.append(
                    f"a {cls.__name__}, a type that a later run cannot find by its name. Bind the "
                    "class to a top-level name in a mod, or name it in the field's annotation"
                )

    def array(self, array: Any) -> None:
        owner = array
        while isinstance(owner.base, np.ndarray):
            owner = owner.base
        others = self._views.setdefault(id(owner), [])
        if any(np.may_share_memory(array, other) for other in others):
            self.doubts.append(
                "an array that overlaps another, and a load or a rewind gives each its own memory. "
                "Keep one, and take the view where it is used, or store a .copy()"
            )
        others[:] = [*others[:8], array]

    def node(self, node: Node) -> int:
        self._node_count += 1
        if node not in self.nodes:
            self.nodes[node] = node._id_ or -1 - len(self.nodes)
            self.unvisited.append(node)
        return self.nodes[node]

    def schema(self, schema: Schema) -> str:
        """Write a schema once, and return its key."""
        if schema not in self._keys:
            key = (
                schema.name if schema.name not in self.types else f"{schema.name}#{len(self.types)}"
            )
            self._keys[schema] = key
            self.types[key] = None  # it stands before those that it names
            self.types[key] = self._entry(schema)
        self._named.append(schema)
        return self._keys[schema]

    def _entry(self, schema: Schema) -> dict[str, Any]:
        """All snapshots share one that refers to no node and no shared value."""
        entry, keys = self.catalog.entries.get(schema, ({}, {}))
        if entry and all(self.schema(other) == key for other, key in keys.items()):
            return entry
        entry = {"fields": schema.as_stored(schema.types), "versions": schema.versions}
        if schema.varying:
            entry["varying"] = list(schema.varying)
        seen, complaints, self.seen, self.complaints = self.seen, self.complaints, {}, []
        doubts, views, self.doubts, self._views = self.doubts, self._views, [], {}
        before, named = (len(self.shared), self._node_count), len(self._named)
        defaults = {n: v if type(v) in SCALARS else self(v) for n, v in schema.defaults.items()}
        entry["defaults"] = schema.as_stored(defaults)
        if before == (len(self.shared), self._node_count):
            keys = {other: self._keys[other] for other in self._named[named:]}
            self.catalog.entries[schema] = entry, keys
        self.seen, self.complaints = seen, complaints
        self.doubts, self._views = doubts, views
        return entry

    def visit(self, value: Any, depth: int) -> Any:
        """Most values are flat, and are written at once. The steps after that do the same."""
        cls = type(value)
        form = self._flat.get(cls)
        if form and (not value if cls is dict else SCALARS.issuperset(map(type, value))):
            if type(form) is Schema:
                fields = dict(zip(form.keys, value, strict=True))
                saved: Saved = {RECORD.tag: self.schema(form), "fields": fields}
            else:
                saved = {form: [*value]}
            if cls is not Vector2 and (value or cls is not tuple):  # those are not worth sharing
                self.seen[id(value)] = value, saved
            return saved
        kind = self._kinds.of(value)
        if kind is None:
            return self._lose(f"a value of type {cls.__name__}", value)
        if kind is RECORD and issubclass(cls, tuple) and not hasattr(value, "__dict__"):
            self._flat[cls] = self.catalog.schema(cls)
        saved = kind.save(value, self)
        if kind.is_leaf:
            return saved
        try:
            parts = kind.parts(value)
        except CAUGHT as error:  # in a mod's own kind
            return self._lose(f"a {cls.__name__} that failed to save ({explain(error)})", value)
        if depth % limits.DEPTH == limits.DEPTH - 1:  # JSON and marshal recurse
            self._share(saved)
        elif SCALARS.issuperset(map(type, parts)):
            kind.put_parts(saved, list(parts))
            self.seen[id(value)] = value, saved
            return saved
        return Inside(parts, partial(self._finish, kind, saved), saved)

    def _finish(self, kind: Kind, saved: Saved, parts: list[Any]) -> Saved:
        kind.put_parts(unshared(saved, self.shared), parts)
        return saved

    def revisit(self, made: Saved) -> Saved:
        if CUSTOM.tag in made and "data" not in made:
            return self._lose(f"a {made[CUSTOM.tag]} that holds itself")
        return self._share(made)

    def _share(self, saved: Saved) -> Saved:
        if SAME not in saved:
            self.shared.append(dict(saved))
            saved.clear()
            saved[SAME] = len(self.shared) - 1
        return saved

    def _lose(self, what: str, value: object = None) -> Saved:
        self.complaints.append(what)
        self.makers[what] = owner_of(value if type(value) is FunctionType else type(value))
        return {LOST: True}


def is_lost(encoded: object) -> bool:
    return isinstance(encoded, dict) and LOST in encoded


def unshared(saved: Saved, shared: list[Saved]) -> Saved:
    """The saved value itself, where this only refers to it."""
    return shared[saved[SAME]] if SAME in saved else saved


class Decoder(Walk):
    """Records and enums come out as missing ones, for a `Migration` to give them their types."""

    def __init__(self, snapshot: dict[str, Any], nodes: dict[int, Node]) -> None:
        super().__init__()
        self._types, self._shared, self._nodes = snapshot["types"], snapshot["shared"], nodes
        self._schemas: dict[str, Schema] = {}

    def node(self, number: int) -> Node:
        return self._nodes[number]

    def schema(self, key: str) -> Schema:
        if key not in self._schemas:
            entry = self._types[key]
            self._schemas[key] = schema = Schema(
                key.partition("#")[0],
                dict(entry["fields"]),
                versions=dict(entry["versions"]),
                varying=tuple(entry.get("varying", ())),
            )
            defaults = entry["defaults"].items()
            schema.defaults.update({n: v if type(v) in SCALARS else self(v) for n, v in defaults})
        return self._schemas[key]

    def visit(self, value: Any, depth: int) -> Any:
        if SAME in value:
            return Inside((self._shared[int(value[SAME])],), itemgetter(0))
        kind = kind_of_saved(value)
        if kind is None:
            if is_lost(value):
                return None
            raise ValueError(f"{value!r:.40} is not a value")
        blank = kind.load(value, self)
        if kind.is_leaf:
            return blank
        parts = kind.saved_parts(value)
        if not SCALARS.issuperset(map(type, parts)):
            return building(kind, blank, parts)
        self.seen[id(value)] = value, (made := kind.build(blank, list(parts)))
        return made
