"""The shape of a type at one time, kept so that its values can be moved to a later shape."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from graftwood.scene.fields import Field, NodeType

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


def declared_fields(cls: type) -> Mapping[str, Field]:
    """The fields of a node class, a dataclass or a named tuple."""
    if isinstance(cls, NodeType):
        return cls._layout.fields
    found: dict[str, Field] | None = vars(cls).get("__graftwood_fields__")
    if found is None:
        found = _record_fields(cls)
        cls.__graftwood_fields__ = found  # type: ignore[attr-defined]
    return found


def _record_fields(cls: Any) -> dict[str, Field]:
    def declare(name: str, default: object) -> Field:
        for base in cls.__mro__:
            if name in (annotations := getattr(base, "__annotations__", {})):
                return Field(default, name, annotations[name], base)
        return Field(default, name)

    if issubclass(cls, tuple):
        defaults, names = cls._field_defaults, cls._fields
        return {name: declare(name, defaults.get(name, REQUIRED)) for name in names}
    return {found.name: declare(found.name, _default(found)) for found in dataclasses.fields(cls)}


def _default(found: "dataclasses.Field[Any]") -> object:
    if found.default_factory is not dataclasses.MISSING:
        try:
            return found.default_factory()
        except Exception:
            return REQUIRED  # it raises again where the mod makes one, and is reported there
    return REQUIRED if found.default is dataclasses.MISSING else found.default
