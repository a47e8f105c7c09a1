"""What a key of a `[[node]]` table sets: a field, a property such as `position`, or mod data."""

import dataclasses
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from graftwood.base.faults import CAUGHT, explain
from graftwood.base.hints import instead_of
from graftwood.base.problems import GraftwoodError, Problem, code_in_file, nearest, suggest
from graftwood.scene.blueprint import DATA, ROOT, Blueprint, NodeSpec, Wire
from graftwood.scene.branches import ancestors
from graftwood.scene.names import mod_of
from graftwood.scene.node import Node, NodeNotFound
from graftwood.scene.schema import declared_fields, field_for_key
from graftwood.scene.signals import Signal, signals_of
from graftwood.scenefile.document import NODE_KEYS
from graftwood.scenefile.patches import is_dormant
from graftwood.scenefile.values import ValueReader, default_of
from graftwood.state.catalog import Catalog

TYPE = "type"


def blank(cls: type[Node]) -> Node:
    node = cls.__new__(cls)
    node._blank_()
    return node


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
        self._name = key
        if key.startswith(DATA):
            record, _, self._name = key.removeprefix(DATA).rpartition(".")
            self._record = catalog.find(record)
            if self._record is None or not dataclasses.is_dataclass(self._record):
                advice = suggest(record, catalog.names(dataclasses.is_dataclass))
                raise GraftwoodError(
                    f'there is no dataclass "{record}".{advice or " Enable its mod."}',
                    code="unknown-type",
                )
        owner = self._record or cls
        fields = declared_fields(owner)
        self._field = field_for_key(owner, self._name)
        self._name = self._field.name if self._field else self._name
        member = getattr(owner, self._name, None)
        settable = (
            isinstance(member, property) and member.fset and self._name not in cls._layout_.all
        )
        if self._field is None and not settable and (self._name or not self._record):
            names = [name for name in fields if not name.startswith("_")]
            names += filter(None, [nearest(self._name, NODE_KEYS)])
            advice = instead_of(self._name) or suggest(self._name, names)
            raise GraftwoodError(
                f"{catalog.name(owner)} has no such field.{advice or ' Remove it.'}",
                code="unknown-field",
            )

    def read(self, written: Any, find_node: Callable[[str], Node]) -> Any:
        return ValueReader(self._catalog, find_node).read(
            written, self._field.type if self._field else Any
        )

    def check(self, written: Any) -> Any:
        """The value as it would be read, with a stand-in for any node that it names."""
        value = self.read(written, lambda path: blank(Node))
        if self._field is None and self._record is None:
            self.set(blank(self._cls), value)
        return value

    def get(self, node: Node) -> Any:
        try:
            return getattr(self._holder(node), self._name, None)
        except Exception:
            return None

    def default(self) -> Any:
        if self._field is None:
            return None if self._record else self.get(blank(self._cls))
        return default_of(self._catalog, self._record or self._cls, self._name)

    def set(self, node: Node, value: Any) -> None:
        try:
            holder = self._holder(node)
            if self._field and holder is node and node._tree_ is None:
                setattr(node, self._field.slot, value)
                node._given_ += (self._name,)
            elif self._name:
                object.__setattr__(holder, self._name, value)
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
    message = f'node "{name}", "{key.removeprefix(DATA)}": {error}'
    return spec.place(key).problem(message, key, code_in_file(error))


def spec_problems(catalog: Catalog, path: str, spec: NodeSpec) -> dict[str, Problem]:
    """By key, what is wrong with one node as written. Data of an absent mod is no problem."""
    cls = catalog.find_node_type(spec.type)
    if cls is None:
        names = catalog.names(lambda kind: issubclass(kind, Node))
        advice = instead_of(spec.type) or suggest(spec.type, names)
        code, subject = "unknown-type", spec.type
        if is_dormant(spec.type, catalog.mods):
            code, subject = "mod-not-running", mod_of(spec.type) or ""
            advice += f' The mod "{mod_of(spec.type)}" is not running; its nodes wait for it.'
        elif not advice:
            advice = ' A mod\'s type is "mod:Class", and must be imported by its __init__.py.'
        message = f'node "{spec.name or path}" has unknown type "{spec.type}".{advice}'
        problem = spec.place().problem(message, TYPE if spec.place().toml else "", code)
        return {TYPE: replace(problem, subject=subject)}
    problems, values = {}, {}
    for key, written in spec.values.items():
        try:
            if not is_dormant(key.removeprefix(DATA), catalog.mods) or not key.startswith(DATA):
                values[key] = Key(catalog, cls, key).check(written)
        except GraftwoodError as error:
            problems[key] = key_problem(path, spec, key, error)
    if not problems and (objection := _objection(cls, values)):
        alone = [
            k for k in values if not _objection(cls, {n: v for n, v in values.items() if n != k})
        ]
        place = spec.place(alone[-1] if alone else "name")
        problem = place.problem(
            f'node "{spec.name or path}": {objection}', alone[-1] if alone else ""
        )
        return dict.fromkeys(alone[-1:] or spec.values, problem)
    return problems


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


def blueprint_problems(catalog: Catalog, blueprint: Blueprint) -> list[Problem]:
    """All that is wrong with a scene, found without making its nodes."""
    found: list[Problem | None] = list(blueprint.problems)
    for path, spec in blueprint.nodes.items():
        found += spec_problems(catalog, path, spec).values()
    found += [wire_problem(catalog, blueprint, wire) for wire in blueprint.wires]
    return list(dict.fromkeys(filter(None, found)))
