"""Values whose types a mod may declare: nodes, enums, and records (dataclasses and named tuples).

An enum or a record whose type is not at hand is a `MissingEnum` or a `MissingRecord`, of the same
kind as the real thing. A save loads as these, and a migration then gives them their types.
"""

import enum
import inspect
from collections import Counter, OrderedDict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from types import FunctionType
from typing import TYPE_CHECKING, Any

from graftwood.base.ownership import name_of, owner_of
from graftwood.base.problems import GraftwoodError, suggest
from graftwood.scene.names import type_name
from graftwood.scene.namespaces import is_reserved
from graftwood.scene.node import Node
from graftwood.scene.routines import Routine
from graftwood.scene.schema import REQUIRED, Schema, declared_fields, is_record_type, is_stored_type
from graftwood.state.kinds.kind import (
    Kind,
    Leaf,
    Loader,
    Mismatch,
    Saved,
    Saver,
    SceneReader,
    SceneWriter,
    Types,
    read_entry,
)

PLAIN_TYPES = {
    cls.__name__: cls
    for cls in (bool, int, float, str, bytes, tuple, list, dict, deque, Counter, OrderedDict)
}


@dataclass(eq=False, repr=False)
class MissingRecord:
    """Stands for a dataclass or a named tuple whose type has gone. Its fields can be read."""

    _schema_: Schema
    _values_: dict[str, Any]

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if not is_reserved(name) and name in self._values_:
                return self._values_[name]
            raise AttributeError(name)

    def __repr__(self) -> str:
        return f"<missing {self._schema_.name}>"


@dataclass(frozen=True)
class MissingEnum:
    """Stands for an enum member that has gone. `member` is its name, or "A|B" for flags.

    Release 0.1.0 saved flags as their bits, which is then a number.
    """

    type: str
    member: str | int


@dataclass(frozen=True)
class MissingName:
    """Stands for a class or a function that has gone."""

    name: str

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        raise GraftwoodError(f'"{self.name}" has gone. Bring it back, or enable its mod.')


def _flag_names(flags: enum.Flag) -> str:
    """Each bit by its own name, so that a group such as ALL may grow. Other bits are a number."""
    named = [each for each in type(flags) if each.value & flags.value]
    rest = flags.value & ~sum(each.value for each in named)
    groups = (name for name, each in type(flags).__members__.items() if each.value == rest)
    last = [next(groups, str(rest))] if rest else []
    return "|".join([*(str(each.name) for each in named), *last]) or "0"


def member_of(cls: Any, member: str | int) -> enum.Enum:
    """Raises a `KeyError` or a `ValueError` if the enum has no such member."""
    if isinstance(member, int):
        return cls(member)  # type: ignore[no-any-return]
    if not issubclass(cls, enum.Flag):
        return cls[member]  # type: ignore[no-any-return]
    words = [word.strip() for word in member.split("|")]
    bits = (int(word) if word.lstrip("-").isdecimal() else cls[word].value for word in words)
    return cls(reduce(or_, bits))  # type: ignore[no-any-return]


class NodeKind(Leaf):
    """A field refers to a node, and does not own it."""

    tag = "node"

    def covers(self, cls: type) -> bool:
        return issubclass(cls, Node)

    def label(self, value: Any) -> object:
        return value

    def save(self, value: Any, saver: Saver) -> Saved:
        return {self.tag: saver.node(value)}

    def load(self, saved: Saved, loader: Loader) -> Any:
        return loader.node(saved[self.tag])

    def write(self, value: Any, tagged: bool, writer: SceneWriter) -> Any:
        return {"$node": writer.path(value)} if tagged else writer.path(value)

    def read(self, written: Any, cls: type, annotation: Any, reader: SceneReader) -> Any:
        if not isinstance(written, str):
            raise Mismatch("")
        return reader.node(written)

    def read_tagged(self, body: Any, rest: dict[str, Any], reader: SceneReader) -> Any:
        return reader.node(reader.read(body, str))

    def wanted(self, cls: type, annotation: Any) -> str:
        return 'the "path" of a node'


class EnumKind(Leaf):
    tag = "enum"

    def covers(self, cls: type) -> bool:
        return issubclass(cls, enum.Enum | MissingEnum)

    def label(self, value: Any) -> MissingEnum:
        if isinstance(value, MissingEnum):
            return value
        member = _flag_names(value) if isinstance(value, enum.Flag) else value.name
        return MissingEnum(type_name(type(value)), member)

    def save(self, value: Any, saver: Saver) -> Saved:
        if isinstance(value, enum.Enum):
            saver.type(type(value))
        label = self.label(value)
        return {self.tag: label.type, "member": label.member}

    def load(self, saved: Saved, loader: Loader) -> Any:
        member = saved["member"]
        return MissingEnum(str(saved[self.tag]), member if type(member) is int else str(member))

    def write(self, value: Any, tagged: bool, writer: SceneWriter) -> Any:
        label = self.label(value)
        return {"$type": label.type, "member": label.member} if tagged else label.member

    def read(self, written: Any, cls: Any, annotation: Any, reader: SceneReader) -> Any:
        members = cls.__members__
        found = [member for name, member in members.items() if name == written]
        alike = (m for m in members.values() if (type(m.value) is bool) == (type(written) is bool))
        found += [member for member in alike if member.value == written]
        found += [m for name, m in members.items() if name.casefold() == str(written).casefold()]
        if not found and issubclass(cls, enum.Flag):
            if type(written) is int or (type(written) is str and written.isdecimal()):
                return reader.make(cls, int(written))
            names = written.split("|") if type(written) is str and "|" in written else written
            if isinstance(names, list):
                each = (self.read(str(name).strip(), cls, annotation, reader) for name in names)
                return reduce(or_, each, cls(0))
        if not found:
            raise GraftwoodError(
                f"{written!r:.60} is no {cls.__name__}.{suggest(str(written), members)}"
            )
        return found[0]


class NameKind(Leaf):
    """A class or a top-level function, by its name. It is mainly a `defaultdict`'s factory."""

    tag, takes_all = "name", False

    def covers(self, cls: type) -> bool:
        return cls in (FunctionType, MissingName) or issubclass(cls, type)

    def takes(self, value: Any) -> bool:
        if isinstance(value, FunctionType):
            return bool(owner_of(value)) and value.__qualname__.isidentifier()
        return (
            type(value) is MissingName
            or value in PLAIN_TYPES.values()
            or (is_stored_type(value) and "/" not in type_name(value))
        )

    def label(self, value: Any) -> str:
        if type(value) is MissingName:
            return value.name
        if value in PLAIN_TYPES.values():
            return str(value.__name__)
        return type_name(value) if isinstance(value, type) else name_of(value)

    def save(self, value: Any, saver: Saver) -> Saved:
        if is_stored_type(value):
            saver.type(value)
        return {self.tag: self.label(value)}

    def load(self, saved: Saved, loader: Loader) -> Any:
        return PLAIN_TYPES.get(saved[self.tag]) or MissingName(str(saved[self.tag]))

    def write(self, value: Any, tagged: bool, writer: SceneWriter) -> Any:
        return {"$name": self.label(value)} if tagged else self.label(value)

    def read(self, written: Any, cls: type, annotation: Any, reader: SceneReader) -> Any:
        if not isinstance(written, str):
            raise Mismatch("")
        if found := PLAIN_TYPES.get(written) or reader.catalog.find_named(written):
            return found
        raise GraftwoodError(f'there is no class "{written}". Name it as mod:Class.')

    def read_tagged(self, body: Any, rest: dict[str, Any], reader: SceneReader) -> Any:
        return self.read(reader.read(body, str), type, Any, reader)

    def wanted(self, cls: type, annotation: Any) -> str:
        return 'the "mod:Name" of a class'


class RecordKind(Kind):
    """Its parts are its fields. A named tuple is the one record that `build` makes anew."""

    tag, mutable = "record", True

    def covers(self, cls: type) -> bool:
        """Not a dataclass that is also an exception or a list, which holds more than fields."""
        made = (vars(base).get("__new__") for base in cls.__mro__ if base not in (object, tuple))
        return is_record_type(cls) and not any(map(inspect.isbuiltin, made))

    def names(self, record: Any) -> Sequence[str]:
        if type(record) is MissingRecord:
            return tuple(record._values_)
        return tuple(declared_fields(type(record)))

    def values(self, record: Any) -> dict[str, Any]:
        return dict(zip(self.names(record), self.parts(record), strict=True))

    def schema(self, record: Any, catalog: Types) -> Schema:
        return record._schema_ if type(record) is MissingRecord else catalog.schema(type(record))

    def new(self, cls: type) -> Any:
        """An instance of a dataclass with no field set. None of its own code runs."""
        record: Any = object.__new__(cls)
        if cls is Routine:
            record.__post_init__()
        return record

    def parts(self, value: Any) -> Sequence[Any]:
        if type(value) is MissingRecord:
            return tuple(value._values_.values())
        if isinstance(value, tuple):
            return value
        return [getattr(value, name, None) for name in declared_fields(type(value))]

    def label(self, value: Any) -> object:
        name = value._schema_.name if type(value) is MissingRecord else type_name(type(value))
        return name, self.names(value)

    def blank(self, value: Any) -> Any:
        if type(value) is MissingRecord:
            return MissingRecord(value._schema_, dict.fromkeys(value._values_))
        return value if isinstance(value, tuple) else self.new(type(value))

    def build(self, value: Any, parts: Sequence[Any]) -> Any:
        if isinstance(value, tuple):
            return tuple.__new__(type(value), parts)
        named = zip(self.names(value), parts, strict=True)
        if type(value) is MissingRecord:
            value._values_.update(named)
        else:
            for name, part in named:
                object.__setattr__(value, name, part)
        return value

    def save(self, value: Any, saver: Saver) -> Saved:
        if (cls := type(value)) is MissingRecord:
            schema = value._schema_
            return {self.tag: saver.schema(schema), "fields": [*map(schema.key, value._values_)]}
        schema = saver.catalog.schema(cls)
        if cls is not Routine:
            saver.type(cls)
            if (own := getattr(value, "__dict__", None)) and not own.keys() <= schema.types.keys():
                saver.complaints += [
                    f'the undeclared attribute "{stray}" of a {cls.__name__}'
                    for stray in sorted(own.keys() - schema.types.keys())
                ]
        return {self.tag: saver.schema(schema), "fields": schema.keys}

    def put_parts(self, saved: Saved, parts: list[Any]) -> None:
        saved["fields"] = dict(zip(saved["fields"], parts, strict=True))

    def saved_parts(self, saved: Saved) -> Sequence[Any]:
        return tuple(saved["fields"].values())

    def load(self, saved: Saved, loader: Loader) -> Any:
        schema = loader.schema(saved[self.tag])
        if saved["fields"].keys() != schema.types.keys():
            raise ValueError(f"the fields of a {schema.name} are not those of its type")
        return MissingRecord(schema, dict.fromkeys(saved["fields"]))

    def outline(self, saved: Saved, parts: list[Any]) -> Saved:
        return {saved[self.tag].partition("#")[0]: dict(zip(saved["fields"], parts, strict=True))}

    def write(self, value: Any, tagged: bool, writer: SceneWriter) -> Any:
        values = self.values(value)
        if type(value) is MissingRecord:
            return {"$type": value._schema_.name} | writer.form(values, True)
        if not tagged and isinstance(value, tuple):
            return writer.form(list(value), False)
        fields = declared_fields(type(value))
        table = {name: writer.write(item, fields[name].type) for name, item in values.items()}
        return {"$type": writer.catalog.name(type(value))} | table if tagged else table

    def read(self, written: Any, cls: type, annotation: Any, reader: SceneReader) -> Any:
        fields = declared_fields(cls)
        if isinstance(written, list) and issubclass(cls, tuple) and len(written) == len(fields):
            written = dict(zip(fields, written, strict=True))
        if not isinstance(written, dict):
            raise Mismatch("")
        values = reader.catalog.patched_defaults(cls)
        for name, item in written.items():
            if name not in fields:
                raise GraftwoodError(
                    f'{cls.__name__} has no field "{name}".{suggest(name, fields)}',
                    code="unknown-field",
                )
            values[name] = read_entry(reader, name, item, fields[name].type)
        for name, field in fields.items():
            if name not in values and field.default is REQUIRED:
                raise GraftwoodError(f'a {cls.__name__} needs "{name}". Add it to the table.')
        return reader.make(cls, **values)

    def wanted(self, cls: type, annotation: Any) -> str:
        names = ", ".join(declared_fields(cls))
        return f"[{names}]" if issubclass(cls, tuple) else f"a table of {names}"
