"""The shape of a type at one time, kept so that its values can be moved to a later shape."""

import dataclasses
import enum
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from graftwood.base.annotations import annotations_of
from graftwood.scene.factories import is_constant
from graftwood.scene.fields import Field, NodeType, stored

REQUIRED: Any = object()
"""The default of a record's field that has none."""


@dataclass(frozen=True, eq=False)
class Schema:
    name: str
    types: dict[str, str] = field(default_factory=dict)
    """Each field's annotation, as text."""
    defaults: dict[str, Any] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)
    """Of the mods that the class and its bases come from."""
    stored: dict[str, str] = field(default_factory=dict)
    """The names that fields have stated for themselves in files."""
    varying: tuple[str, ...] = ()
    """The fields whose default is only a sample of what their factory makes."""
    former: dict[str, str] = field(default_factory=dict)
    """Today's name by each that a field had before."""

    def key(self, name: str) -> str:
        """What files call a field. A stated name that another field has gets a "_" after it."""
        stated = self.stored.get(name)
        return name if stated is None else stated + "_" * (stated in self.types)

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """The `key` of each field."""
        return tuple(map(self.key, self.types) if self.stored else self.types)

    def as_stored(self, values: dict[str, Any]) -> dict[str, Any]:
        """`values`, by the names that files have for the fields."""
        return {self.key(n): value for n, value in values.items()} if self.stored else values

    def renames_from(self, old: "Schema") -> dict[str, str]:
        """Today's names for the fields that `old`, read from a file, has by their stated names."""
        renames = {}
        for was, name in (*self.former.items(), *((new, was) for was, new in old.former.items())):
            if was in old.types.keys() - self.types and name in self.types.keys() - old.types:
                renames[was] = name
        for name, stated in self.stored.items():
            key = next((key for key in (name, f"{stated}_", stated) if key in old.types), name)
            if key != name:
                renames[key] = name
        return renames


def declared_fields(cls: type) -> Mapping[str, Field]:
    """The fields of a node class, a dataclass or a named tuple."""
    if isinstance(cls, NodeType):
        return cls._layout_.fields
    found: dict[str, Field] | None = vars(cls).get("__graftwood_fields__")
    if found is None:
        found = _record_fields(cls)
        cls.__graftwood_fields__ = found  # type: ignore[attr-defined]
    return found


def own_names(cls: type) -> Collection[str]:
    """What the class itself may give a default. A dataclass keeps no attribute for a factory."""
    if isinstance(cls, NodeType):
        return cls._declared_
    made = dataclasses.is_dataclass(cls) and annotations_of(cls)
    return {*vars(cls), *(made or ())}


def field_for_key(cls: type, key: str) -> Field | None:
    """The field that a key of a scene or a patch means."""
    fields = declared_fields(cls)
    stating = (f for f in fields.values() if f.stored and key in (f.stored, f"{f.stored}_"))
    return fields.get(key) or next(stating, None)


def is_record_type(cls: type) -> bool:
    """Whether it is a dataclass or a named tuple."""
    return dataclasses.is_dataclass(cls) or (issubclass(cls, tuple) and hasattr(cls, "_fields"))


def is_stored_type(thing: object) -> bool:
    return isinstance(thing, type) and (
        isinstance(thing, NodeType) or issubclass(thing, enum.Enum) or is_record_type(thing)
    )


def _record_fields(cls: Any) -> dict[str, Field]:
    def declare(name: str, default: object, stored: str = "") -> Field:
        for base in cls.__mro__:
            if name in (annotations := annotations_of(base)):
                return Field(default, name, annotations[name], base, stored=stored)
        return Field(default, name)

    if issubclass(cls, tuple):
        defaults, names = cls._field_defaults, cls._fields
        return {name: declare(name, defaults.get(name, REQUIRED)) for name in names}
    fields = {}
    for found in dataclasses.fields(cls):
        made = declare(found.name, _default(found), found.metadata.get(stored, ""))
        if found.default_factory is not dataclasses.MISSING:
            varies = not is_constant(found.default_factory)
            made = dataclasses.replace(made, factory=found.default_factory if varies else None)
        fields[found.name] = made
    return fields


def _default(found: "dataclasses.Field[Any]") -> object:
    if found.default_factory is not dataclasses.MISSING:
        try:
            return found.default_factory()
        except Exception:
            return REQUIRED  # it raises again where the mod makes one, and is reported there
    return REQUIRED if found.default is dataclasses.MISSING else found.default
