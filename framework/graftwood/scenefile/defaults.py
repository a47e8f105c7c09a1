"""What patches make of the defaults of node types and records."""

from collections.abc import Iterable
from typing import Any

from graftwood.base.problems import Problem, suggest
from graftwood.scene.fields import Field, NodeType
from graftwood.scene.names import type_name
from graftwood.scene.schema import declared_fields, field_for_key, is_stored_type
from graftwood.scenefile.operations import Trail
from graftwood.scenefile.patches import Patch, is_dormant
from graftwood.scenefile.tables import Table
from graftwood.scenefile.values import ValueReader
from graftwood.state.catalog import Catalog


def rows_rise(cls: type) -> bool:
    """Whether y counts from the last row in the maps that this type holds."""
    return getattr(cls, "_rows_rise_", False)


class PatchedDefaults:
    """The `[defaults]` of some patches, in load order. A bad line is left out."""

    def __init__(self, catalog: Catalog, patches: Iterable[Patch]) -> None:
        self.problems: list[Problem] = []
        self._catalog, self._reader = catalog, ValueReader(Catalog(catalog.mods))
        self._lines: dict[type, dict[str, list[tuple[Table, str]]]] = {}
        for patch in patches:
            for name, table in patch.defaults.items():
                if cls := catalog.find(name):
                    self._read(cls, name, table)
                elif not is_dormant(name, catalog.mods):
                    advice = suggest(name, catalog.names(is_stored_type))
                    message = f'there is no type "{name}".{advice}'
                    self.problems.append(table.place.problem(message, code="unknown-type"))

    def _read(self, cls: type, name: str, table: Table) -> None:
        fields = {} if hasattr(cls, "__members__") else declared_fields(cls)
        for key in table.values:
            if fields and (field := field_for_key(cls, self._catalog.former(cls).get(key, key))):
                self._lines.setdefault(cls, {}).setdefault(field.name, []).append((table, key))
            else:
                message = (
                    f'default "{key}" of {name}: there is no such field.{suggest(key, fields)}'
                )
                self.problems.append(table.place.problem(message, key, "unknown-field"))

    def trail(self, cls: type, field: Field) -> Trail:
        """Bases' patches come first, from the nearest class that gives the field a default."""
        lines: list[tuple[Table, str]] = []
        named = cls
        for base in cls.__mro__:
            if own := self._lines.get(base, {}).get(field.name):
                named = named if lines else base
                lines[:0] = own
            if field.name in (base._declared_ if isinstance(base, NodeType) else vars(base)):
                break
        subject = f'default "{field.name}" of {type_name(named)}'
        trail = Trail(self._reader, field.type, field.default, subject, rows_rise(cls))
        for table, key in lines:
            trail.add(table.values[key], table.place, key)
        return trail

    def values(self) -> dict[str, dict[str, Any]]:
        """By type name and field."""
        found: dict[str, dict[str, Any]] = {}
        told = set()
        for cls in sorted(self._lines, key=lambda cls: len(cls.__mro__)):
            for name in self._lines[cls]:
                trail = self.trail(cls, declared_fields(cls)[name])
                self.problems += [p for p in trail.problems if (p.file, p.line, name) not in told]
                told |= {(problem.file, problem.line, name) for problem in trail.problems}
                if len(trail.origins) > 1:
                    found.setdefault(self._catalog.name(cls), {})[name] = trail.value
        return found
