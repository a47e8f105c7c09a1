"""Work out what the layers of a scene add up to, given today's classes.

A blueprint that nodes follow holds only whole values under today's names. So when a default or an
earlier patch changes, the sum changes, and the three-way merge sees an ordinary edit.
"""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from graftwood.base.problems import GraftwoodError, Problem
from graftwood.scene.blueprint import DATA, Blueprint, NodeSpec, Place
from graftwood.scene.node import Node
from graftwood.scenefile.cells import blank_like
from graftwood.scenefile.defaults import rows_rise
from graftwood.scenefile.keys import Key, blank, current_key, key_problem
from graftwood.scenefile.operations import Origin, Trail, is_operation
from graftwood.scenefile.values import ValueReader, ValueWriter
from graftwood.state.catalog import Catalog
from graftwood.state.walk import same


def summed(catalog: Catalog, blueprint: Blueprint) -> Blueprint:
    """`blueprint` itself, unless it has an operation or a field's former name."""
    nodes, problems = {}, []
    for path, spec in blueprint.nodes.items():
        if (spec.additive or catalog.has_former) and (cls := catalog.find_node_type(spec.type)):
            renamed = any(current_key(catalog, cls, key) != key for key in spec.values)
            if spec.additive or renamed:
                total = Sum(catalog, cls, path, spec)
                nodes[path] = total.spec
                problems += total.problems
    if not nodes:
        return blueprint
    return replace(
        blueprint, nodes=blueprint.nodes | nodes, problems=(*blueprint.problems, *problems)
    )


class _PathWriter(ValueWriter):
    """For values whose nodes are stand-ins, each named by its path."""

    def __init__(self, reader: ValueReader) -> None:
        self.catalog, self._reader = reader.catalog, reader

    def path(self, node: Node) -> str:
        return node._name_


def _stand_in(path: str) -> Node:
    node = blank(Node)
    node._name_ = path
    return node


def written_form(trail: Trail, value: Any) -> Any:
    """One of a trail's values, as a file would have it."""
    return _PathWriter(trail.reader).write(value, trail.annotation)


class Sum:
    """One node's layers, in turn. There is a trail for each key with an operation, and `also`.

    Each value is set on a spare node too, since `position` and `x` change each other.
    """

    def __init__(
        self, catalog: Catalog, cls: type[Node], path: str, spec: NodeSpec, also: str = ""
    ) -> None:
        self._catalog, self._cls, self._path, self._spec = catalog, cls, path, spec
        self._reader = ValueReader(catalog, cache(_stand_in))
        self._spare = blank(cls, catalog)
        self._values: dict[str, Any] = {}
        self._keys: dict[str, Key] = {}
        self.trails: dict[str, Trail] = {}
        self.problems: list[Problem] = []
        lines = [
            (current_key(catalog, cls, key), written, place, key)
            for values, place in spec.layers
            for key, written in values.items()
        ]
        for key, written in [line[:2] for line in lines] + ([(also, None)] if also else []):
            with suppress(GraftwoodError):  # the check of the blueprint reports it
                target = self._keys[key] = Key(catalog, cls, key)
                if key not in self.trails and (key == also or is_operation(written)):
                    subject = f'node "{spec.name or path}", "{key.removeprefix(DATA)}"'
                    self.trails[key] = Trail(
                        self._reader, target.type, target.default(), subject, rows_rise(cls)
                    )
                    self.trails[key].is_sample = target.varies
        for line in lines:
            self._add(*line)
        self.problems += [problem for trail in self.trails.values() for problem in trail.problems]
        places = spec.places | {key: place for key, _, place, _ in lines}
        self.spec = spec._replace(values=self._values, places=places)

    def _add(self, key: str, written: Any, place: Place, said: str) -> None:
        whole, trail = written, self.trails.get(key)
        if trail and trail.is_sample and is_operation(written):
            message = (
                "its default comes from a factory that may vary, so a scene has no one value to "
                "change. Give a whole value, or put this under [defaults] in a patch."
            )
            self.problems.append(trail.problem(message, place, said))
            return
        if trail:
            rows = getattr(self._spare, "rows", None)
            has_shape = key == "heights" and not trail.value and isinstance(rows, str)
            start = blank_like(str(rows)) if has_shape and rows_rise(self._cls) else trail.value
            if not trail.add(written, place, said, start):
                return
            try:
                whole = written_form(trail, trail.value) if is_operation(written) else written
            except GraftwoodError as error:
                self.problems.append(key_problem(self._path, self._spec, key, error))
                trail.origins.pop()
                return
        self._values.pop(key, None)
        self._values[key] = whole
        with suppress(GraftwoodError, KeyError):
            target = self._keys[key]
            target.set(self._spare, target.read(whole, self._reader.node))
            for name, other in self.trails.items():
                if target.is_property or self._keys[name].is_property:
                    self._follow(other, self._keys[name], Origin(None, written, place, said))

    def _follow(self, trail: Trail, key: Key, cause: Origin) -> None:
        value = key.get(self._spare)
        if trail.origins[-1][1:] == cause[1:]:
            trail.origins[-1] = cause._replace(value=value)
        elif not same(value, trail.value, self._catalog.kinds):
            trail.origins.append(cause._replace(value=value))
