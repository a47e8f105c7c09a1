"""The kinds of value that a field may hold, seen alike whether or not their type is at hand."""

import dataclasses
import enum
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from graftwood.scene.fields import SCALARS
from graftwood.scene.names import type_name
from graftwood.scene.routines import Routine
from graftwood.state.schema import Schema


@dataclass(eq=False, repr=False)
class MissingRecord:
    """Stands for a dataclass or a named tuple whose type has gone. Its fields can be read."""

    _schema: Schema
    _values: dict[str, Any]

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if not name.startswith("_") and name in self._values:
                return self._values[name]
            raise AttributeError(name)

    def __repr__(self) -> str:
        return f"<missing {self._schema.name}>"


@dataclass(frozen=True)
class MissingEnum:
    """Stands for an enum member that has gone. `member` is its name, or the bits of a flag."""

    type: str
    member: str | int


def is_record_type(cls: type) -> bool:
    return dataclasses.is_dataclass(cls) or (issubclass(cls, tuple) and hasattr(cls, "_fields"))


def is_frozen(cls: type) -> bool:
    """Whether instances cannot change, so that it does not matter who shares one."""
    params = getattr(cls, "__dataclass_params__", None)
    return issubclass(cls, tuple) or bool(params and params.frozen)


def record_values(record: Any) -> dict[str, Any]:
    if isinstance(record, MissingRecord):
        return record._values
    if isinstance(record, tuple):
        return dict(zip(record._fields, record, strict=True))  # type: ignore[attr-defined]
    return {field.name: getattr(record, field.name, None) for field in dataclasses.fields(record)}


def blank_record(cls: type) -> Any:
    """A dataclass instance with no field set. None of its own code runs."""
    record: Any = object.__new__(cls)
    if cls is Routine:
        record.__post_init__()
    return record


def describe_enum(value: enum.Enum | MissingEnum) -> MissingEnum:
    if isinstance(value, MissingEnum):
        return value
    member = value.value if isinstance(value, enum.Flag) else value.name
    return MissingEnum(type_name(type(value)), member)


def _record_name(value: object) -> str | None:
    if isinstance(value, MissingRecord):
        return value._schema.name
    return type_name(type(value)) if is_record_type(type(value)) else None


def same(a: Any, b: Any, depth: int = 200) -> bool:
    """Equal as state: 40 is 40.0 but not True, and a type is the same across reloads."""
    if a is b:
        return True
    if isinstance(a, enum.Enum | MissingEnum) and isinstance(b, enum.Enum | MissingEnum):
        return describe_enum(a) == describe_enum(b)
    if type(a) in SCALARS and type(b) in SCALARS:
        return (type(a) is bool) == (type(b) is bool) and bool(a == b or (a != a and b != b))
    if depth == 0:
        return False
    if name := _record_name(a):
        return name == _record_name(b) and same(record_values(a), record_values(b), depth - 1)
    if type(a) is not type(b):
        return False
    if isinstance(a, dict):
        a, b = list(a.items()), list(b.items())
    if isinstance(a, list | tuple):
        return len(a) == len(b) and all(same(x, y, depth - 1) for x, y in zip(a, b, strict=True))
    if isinstance(a, np.ndarray):
        return (a.dtype, a.shape, a.tobytes()) == (b.dtype, b.shape, b.tobytes())
    return isinstance(a, bytes) and a == b
