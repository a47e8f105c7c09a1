"""What a key of a `[[node]]` table sets: a field, a property such as `position`, or mod data."""

import dataclasses
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from graftwood.base.faults import CAUGHT, explain
from graftwood.base.hints import instead_of
from graftwood.base.problems import GraftwoodError, Problem, code_in_file, nearest, suggest
from graftwood.scene.blueprint import DATA, ROOT, Blueprint, NodeSpec, Wire
from graftwood.scene.branches import ancestors
from graftwood.scene.fields import SCALARS, overrides
from graftwood.scene.names import mod_of
from graftwood.scene.node import Node, NodeNotFound
from graftwood.scene.schema import declared_fields, field_for_key
from graftwood.scene.signals import Signal, signals_of
from graftwood.scenefile.document import NODE_KEYS
from graftwood.scenefile.patches import is_dormant
from graftwood.scenefile.values import ValueReader, default_of
from graftwood.state.catalog import Catalog

TYPE = "type"


def blank(cls: type[Node], catalog: Catalog | None = None) -> Node:
    """A node that no `__init__` has run for. With a `catalog` it has the patched defaults."""
    node = cls.__new__(cls)
    node._blank_()
    if catalog and catalog.defaults:
        catalog.apply_patched_defaults(node)
    return node


def current_key(catalog: Catalog, cls: type, key: str) -> str:
    """`key`, or what it is called now if its field was renamed."""
    if not key.startswith(DATA):
        return catalog.former(cls).get(key, key)
    name, _, field = key.removeprefix(DATA).rpartition(".")
    record = catalog.find(name)
    return f"{DATA}{name}.{catalog.former(record).get(field, field)}" if record else key


def nearest_node(start: Node) -> Callable[[str], Node]:
    """Follow a path from `start`, or else from the nearest node above it where it leads on."""

    def find(path: str) -> Node:
        for node in (start, *ancestors(start)):
            if (found := node.get_node_or_null(path)) is not None:
                return found  # type: ignore[no-any-return]
        siblings = (start._parent_ or start)._children_
        raise NodeNotFound(
            f'there is no node "{path}".{suggest(path, siblings) or " Check the path."}'
        )

    return find


class Key:
    """One key, for nodes of one class. Raises if it sets nothing."""

    def __init__(self, catalog: Catalog, cls: type[Node], key: str) -> None:
        self._catalog, self._cls, self._record = catalog, cls, None
        self.name = key
        if key.startswith(DATA):
            record, _, self.name = key.removeprefix(DATA).rpartition(".")
            self._record = catalog.find(record)
            if self._record is None or not dataclasses.is_dataclass(self._record):
                advice = suggest(record, catalog.names(dataclasses.is_dataclass))
                raise GraftwoodError(
                    f'there is no dataclass "{record}".{advice or " Enable its mod."}',
                    code="unknown-type",
                )
        owner = self._record or cls
        fields = declared_fields(owner)
        self._field = field_for_key(owner, catalog.former(owner).get(self.name, self.name))
        self.name = self._field.name if self._field else self.name
        member = getattr(owner, self.name, None)
        settable = (
            isinstance(member, property) and member.fset and self.name not in cls._layout_.all
        )
        if self._field is None and not settable and (self.name or not self._record):
            names = [name for name in fields if not name.startswith("_")]
            names += filter(None, [nearest(self.name, NODE_KEYS)])
            advice = instead_of(self.name) or suggest(self.name, names)
            raise GraftwoodError(
                f"{catalog.name(owner)} has no such field.{advice or ' Remove it.'}",
                code="unknown-field",
            )
        self.type = self._field.type if self._field else Any
        self.is_property = self._field is None and self._record is None
        self.slot = self._field.slot if self._field and self._record is None else ""
        """Where a node has this value. Only its own fields have one."""

    def read(self, written: Any, find_node: Callable[[str], Node]) -> Any:
        return ValueReader(self._catalog, find_node).read(written, self.type)

    def check(self, written: Any) -> Any:
        """The value as it would be read, with a stand-in for any node that it names."""
        if type(written) is self.type and self.type in SCALARS:
            return written
        if type(written) is int and self.type is float and abs(written) < 1e300:
            return float(written)
        value = self.read(written, lambda path: blank(Node))
        if self.is_property:
            self.set(blank(self._cls), value)
        return value

    def get(self, node: Node) -> Any:
        try:
            return getattr(self._holder(node), self.name, None)
        except Exception:
            return None

    @property
    def varies(self) -> bool:
        """Whether `default()` is only a sample."""
        return self.name in self._catalog.schema(self._record or self._cls).varying

    def default(self) -> Any:
        if self._field is None:
            return None if self._record else self.get(blank(self._cls, self._catalog))
        return default_of(self._catalog, self._record or self._cls, self.name)

    def set(self, node: Node, value: Any) -> None:
        try:
            holder = self._holder(node)
            if self._field and holder is node and node._tree_ is None:
                setattr(node, self._field.slot, value)
                node._given_ += (self.name,)
            elif self.name:
                object.__setattr__(holder, self.name, value)
        except CAUGHT as error:
            raise GraftwoodError(f"it cannot be {value!r:.60}: {explain(error).message}") from None

    def _holder(self, node: Node) -> Any:
        if self._record is None:
            return node
        if not node.has_data(self._record):
            made = self._record(**self._catalog.patched_defaults(self._record))
            node._data_ = (node._data_ or {}) | {self._catalog.name(self._record): made}
        return node.data(self._record)


def key_problem(path: str, spec: NodeSpec, key: str, error: GraftwoodError) -> Problem:
    name = spec.name or path
    whole = ".".join([key.removeprefix(DATA), *error._within_])
    message = f'node "{name}", "{whole}": {error}'
    return spec.place(key).problem(message, key, code_in_file(error), error._within_)


class Keys(dict[tuple[str, str], Key]):
    """The keys that one set of classes has, by type name and key. Each is worked out once."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._refusals: dict[tuple[str, str], Problem] = {}
        self.node_type = cache(catalog.find_node_type)
        self._validates = cache(lambda cls: overrides(cls, "_validate_"))

    def __missing__(self, pair: tuple[str, str]) -> Key:
        if pair not in self._refusals:
            try:
                self[pair] = Key(self._catalog, self.node_type(pair[0]) or Node, pair[1])
                return self[pair]
            except GraftwoodError as error:
                self._refusals[pair] = error.problem
        raise GraftwoodError(self._refusals[pair])

    def check(self, path: str, spec: NodeSpec) -> tuple[dict[str, Any], dict[str, Problem]]:
        """By key, one node's values and what is wrong. Data of an absent mod is in neither."""
        cls = self.node_type(spec.type)
        if cls is None:
            return {}, {TYPE: self._unknown_type(path, spec)}
        problems, values = {}, {}
        for key, written in spec.values.items():
            try:
                if not (key.startswith(DATA) and is_dormant(key[len(DATA) :], self._catalog.mods)):
                    values[key] = self[spec.type, key].check(written)
            except GraftwoodError as error:
                problems[key] = key_problem(path, spec, key, error)
        if not problems and self._validates(cls) and (objection := _objection(cls, values)):
            alone = [
                key
                for key in values
                if not _objection(cls, {n: v for n, v in values.items() if n != key})
            ]
            place = spec.place(alone[-1] if alone else "name")
            problem = place.problem(
                f'node "{spec.name or path}": {objection}', alone[-1] if alone else ""
            )
            problems = dict.fromkeys(alone[-1:] or spec.values, problem)
        return values, problems

    def _unknown_type(self, path: str, spec: NodeSpec) -> Problem:
        if (spec.type, TYPE) not in self._refusals:
            names = self._catalog.names(lambda kind: issubclass(kind, Node))
            advice = instead_of(spec.type) or suggest(spec.type, names)
            code, subject = "unknown-type", spec.type
            if is_dormant(spec.type, self._catalog.mods):
                code, subject = "mod-not-running", mod_of(spec.type) or ""
                advice += f' The mod "{subject}" is not running; its nodes wait for it.'
            elif not advice:
                advice = ' A mod\'s type is "mod:Class", and must be imported by its __init__.py.'
            self._refusals[spec.type, TYPE] = Problem(advice, code=code, subject=subject)
        cause = self._refusals[spec.type, TYPE]
        message = f'node "{spec.name or path}" has unknown type "{spec.type}".{cause.message}'
        problem = spec.place().problem(message, TYPE if spec.place().toml else "", cause.code)
        return replace(problem, subject=cause.subject)


def _objection(cls: type[Node], values: dict[str, Any]) -> str | None:
    try:
        cls._validate_(values)
    except CAUGHT as error:
        return explain(error).message
    return None


def wire_problem(catalog: Catalog, blueprint: Blueprint, wire: Wire) -> Problem | None:
    source, target = (
        catalog.find_node_type(blueprint.nodes[path].type) if path in blueprint.nodes else None
        for path in (wire.source, wire.target or ROOT)
    )
    if source and not isinstance(getattr(source, wire.signal, None), Signal):
        advice = suggest(wire.signal, signals_of(source))
        return wire.place.problem(
            f'"{wire.source}" has no signal "{wire.signal}".{advice}', "signal", "unknown-signal"
        )
    if wire.target and target and not callable(getattr(target, wire.method, None)):
        advice = suggest(wire.method, dir(target)) or " Define it in the node's class."
        return wire.place.problem(
            f'"{wire.target}" has no method "{wire.method}".{advice}', "method", "unknown-function"
        )
    if not wire.target and not (
        catalog.function(wire.method) or is_dormant(wire.method, catalog.mods)
    ):
        names = [
            f"{name}:{function}"
            for name, mod in catalog.mods.items()
            for function in mod._functions_
        ]
        advice = suggest(wire.method, names) or ' Write it as "mod:name".'
        return wire.place.problem(
            f'there is no function "{wire.method}".{advice}', "function", "unknown-function"
        )
    return None
