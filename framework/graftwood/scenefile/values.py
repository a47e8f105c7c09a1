"""Field values as TOML writes them. The field's annotation says what a written value means.

A tuple or a vector is a list, an enum is its member's name, a dataclass is a table, and a node is
a path. What the annotation leaves open, and None, is written as a table with a key such as
"$none" or "$tuple".
"""

import base64
import enum
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, get_args, get_origin

import numpy as np

from graftwood.base.faults import CAUGHT, explain
from graftwood.base.problems import GraftwoodError, nearest, suggest
from graftwood.scene.fields import annotation_text, fresh
from graftwood.scene.node import Node
from graftwood.state.catalog import Catalog
from graftwood.state.fitting import fits, item_types, options
from graftwood.state.schema import REQUIRED, declared_fields
from graftwood.state.values import (
    MissingEnum,
    MissingRecord,
    describe_enum,
    is_record_type,
    record_values,
    same,
)

_WORDS = {
    float: "a number",
    int: "a whole number",
    str: 'text in "quotes"',
    bool: "true or false",
    list: "a [list]",
    tuple: "a [list]",
    dict: "a {table}",
}


class _Mismatch(GraftwoodError):
    """The value is not of the kind wanted. Another member of a union may take it."""


def _words(annotation: Any) -> str:
    kind = get_origin(annotation) or annotation
    if kind is Literal:
        return " or ".join(map(repr, get_args(annotation)))
    if kind is tuple and (args := get_args(annotation)) and args[-1] is not ...:
        return f"a list of {len(args)}"
    if isinstance(kind, type) and issubclass(kind, Node):
        return 'the "path" of a node'
    if isinstance(kind, type) and is_record_type(kind):
        names = ", ".join(declared_fields(kind))
        return f"[{names}]" if issubclass(kind, tuple) else f"a table of {names}"
    return _WORDS.get(kind) or f"a {annotation_text(annotation)}"


class Reader:
    """Turns written values into live ones. Raises a `GraftwoodError` with no place."""

    def __init__(self, catalog: Catalog, find_node: Callable[[str], Node] | None = None) -> None:
        self._catalog, self._find_node = catalog, find_node

    def read(self, written: Any, annotation: Any = Any) -> Any:
        if isinstance(written, dict) and any(key.startswith("$") for key in written):
            return self._tagged(written)
        choices = [option for option in options(annotation) if option is not type(None)]
        choices.sort(key=lambda option: option is not type(written))
        errors: list[GraftwoodError] = []
        for option in choices:
            try:
                return self._read(written, option)
            except GraftwoodError as error:
                errors.append(error)
        if deeper := [error for error in errors if not isinstance(error, _Mismatch)]:
            raise deeper[0]
        wanted = " or ".join(dict.fromkeys(map(_words, choices))) or "nothing"
        raise GraftwoodError(f"it must be {wanted}, not {written!r:.60}.")

    def _read(self, written: Any, annotation: Any) -> Any:
        kind = get_origin(annotation) or annotation
        args = get_args(annotation)
        if kind is Literal:
            if fits(written, annotation):
                return written
            if close := nearest(str(written), [arg for arg in args if isinstance(arg, str)]):
                raise GraftwoodError(f'it cannot be {written!r:.60}. Did you mean "{close}"?')
        elif not isinstance(kind, type) or kind in (Any, object):
            if isinstance(written, list | dict):
                return self._read(written, type(written))
            if isinstance(written, bool | int | float | str):
                return written
            raise GraftwoodError(f'{written} is a date or a time. Put it in "quotes".')
        elif kind in (bool, int, float, str):
            if type(written) is kind or (
                kind is float and type(written) is int and abs(written) < 1e300
            ):
                return kind(written)
            if kind is int and type(written) is float and written.is_integer():
                return int(written)
        elif issubclass(kind, enum.Enum):
            return self._member(kind, written)
        elif issubclass(kind, Node):
            if isinstance(written, str):
                return self._node(written)
        elif is_record_type(kind):
            names = declared_fields(kind)
            if isinstance(written, list) and issubclass(kind, tuple) and len(written) == len(names):
                written = dict(zip(names, written, strict=True))
            if isinstance(written, dict):
                return self._record(kind, written)
        elif kind in (list, tuple, Sequence):
            if isinstance(written, str) and item_types(annotation, 1) == [str]:
                written = [written]
            if (
                isinstance(written, list)
                and (types := item_types(annotation, len(written))) is not None
            ):
                items = [self.read(*pair) for pair in zip(written, types, strict=True)]
                return tuple(items) if kind is tuple else items
        elif issubclass(kind, Mapping) and isinstance(written, dict):
            keys, values = args if len(args) == 2 else (Any, Any)
            return {self._key(key, keys): self.read(item, values) for key, item in written.items()}
        elif kind is np.ndarray and isinstance(written, list):
            return self._guarded(np.array, written, dtype=float)
        raise _Mismatch("")

    def _key(self, key: str, annotation: Any) -> Any:
        whole = annotation is int and key.removeprefix("-").isdecimal()
        return int(key) if whole else self.read(key, annotation)

    def _node(self, path: str) -> Node:
        if self._find_node is None:
            raise GraftwoodError("a node cannot be named here. Set this field in a scene.")
        return self._find_node(path)

    def _member(self, kind: type[enum.Enum], written: Any) -> enum.Enum:
        members = kind.__members__
        found = [member for name, member in members.items() if name == written]
        found += [member for member in members.values() if same(member.value, written)]
        found += [m for name, m in members.items() if name.casefold() == str(written).casefold()]
        if not found and issubclass(kind, enum.Flag) and type(written) is int:
            found = [self._guarded(kind, written)]
        if not found:
            raise GraftwoodError(
                f"{written!r:.60} is no {kind.__name__}.{suggest(str(written), members)}"
            )
        return found[0]

    def _record(self, kind: type, written: dict[str, Any]) -> Any:
        fields = declared_fields(kind)
        values = self._catalog.patched_defaults(kind)
        for name, item in written.items():
            if name not in fields:
                raise GraftwoodError(
                    f'{kind.__name__} has no field "{name}".{suggest(name, fields)}'
                )
            values[name] = self.read(item, fields[name].type)
        for name, field in fields.items():
            if name not in values and field.default is REQUIRED:
                raise GraftwoodError(f'a {kind.__name__} needs "{name}". Add it to the table.')
        return self._guarded(kind, **values)

    def _guarded(self, make: Callable[..., Any], /, *args: Any, **keywords: Any) -> Any:
        try:
            return make(*args, **keywords)
        except CAUGHT as error:
            raise GraftwoodError(explain(error).message) from None

    def _tagged(self, written: dict[str, Any]) -> Any:
        tag = next(key for key in written if key.startswith("$"))
        body, rest = written[tag], {key: item for key, item in written.items() if key != tag}
        if tag == "$none":
            return None
        if tag == "$node":
            return self._node(self.read(body, str))
        if tag == "$tuple":
            return self.read(body, tuple)
        if tag == "$dict":
            return self._guarded(dict, self.read(body, list))
        if tag == "$bytes":
            return self._guarded(base64.b64decode, body, validate=True)
        if tag == "$array":
            return self._guarded(lambda: np.array(body, rest["dtype"]).reshape(rest["shape"]))
        if tag != "$type":
            tags = ("$none", "$node", "$tuple", "$dict", "$bytes", "$array", "$type")
            raise GraftwoodError(f'"{tag}" means nothing.{suggest(tag, tags)}')
        kind = self._catalog.find(self.read(body, str))
        if kind is not None and issubclass(kind, enum.Enum):
            return self._member(kind, rest.get("member"))
        if kind is not None and is_record_type(kind):
            return self._record(kind, rest)
        advice = suggest(body, self._catalog.names(is_record_type))
        raise GraftwoodError(f'there is no dataclass or enum "{body}".{advice}')


class Writer:
    """Turns live values into written ones, as plainly as reading them back allows."""

    def __init__(self, catalog: Catalog, node: Node) -> None:
        self._catalog, self._node = catalog, node
        self._reader = Reader(catalog, node.get_node)

    def write(self, value: Any, annotation: Any = Any) -> Any:
        try:
            plain = self._write(value, tagged=False)
            if same(self._reader.read(plain, annotation), value):
                return plain
        except GraftwoodError:
            pass
        return self._write(value, tagged=True)

    def _write(self, value: Any, tagged: bool) -> Any:
        if value is None:
            return {"$none": True}
        if isinstance(value, enum.Enum | MissingEnum):
            member = describe_enum(value)
            return {"$type": member.type, "member": member.member} if tagged else member.member
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, bool | int | float | str):
            return value
        if isinstance(value, Node):
            path = self._node.get_path_to(value)
            return {"$node": path} if tagged else path
        if isinstance(value, bytes):
            return {"$bytes": base64.b64encode(value).decode()}
        if isinstance(value, np.ndarray):
            shape = list(value.shape)
            return {"$array": value.ravel().tolist(), "dtype": value.dtype.name, "shape": shape}
        if isinstance(value, MissingRecord) or is_record_type(type(value)):
            return self._record(value, tagged)
        if type(value) in (list, tuple):
            items = [self._write(item, tagged) for item in value]
            return {"$tuple": items} if tagged and type(value) is tuple else items
        if type(value) is dict:
            if all(type(key) is str and not key.startswith("$") for key in value):
                return {key: self._write(item, tagged) for key, item in value.items()}
            return {"$dict": [self._write(list(pair), True) for pair in value.items()]}
        raise GraftwoodError(
            f"a value of type {type(value).__name__} cannot be written to a scene."
        )

    def _record(self, record: Any, tagged: bool) -> Any:
        values = record_values(record)
        if isinstance(record, MissingRecord):
            return {"$type": record._schema.name} | self._write(values, True)
        if not tagged and isinstance(record, tuple):
            return self._write(list(record), False)
        fields = declared_fields(type(record))
        table = {name: self.write(value, fields[name].type) for name, value in values.items()}
        return {"$type": self._catalog.name(type(record))} | table if tagged else table


def default_of(catalog: Catalog, cls: type, name: str) -> Any:
    return fresh(catalog.schema(cls).defaults[name])
