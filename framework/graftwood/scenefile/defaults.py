"""What patches make of the defaults of node types and records."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from graftwood.base.faults import CAUGHT
from graftwood.base.problems import Problem, suggest
from graftwood.scene.fields import NOT_FIELDS, SCALARS, Field, NodeType, fresh
from graftwood.scene.names import type_name
from graftwood.scene.schema import (
    REQUIRED,
    declared_fields,
    field_for_key,
    is_stored_type,
    own_names,
)
from graftwood.scenefile.operations import Trail
from graftwood.scenefile.patches import Patch, is_dormant
from graftwood.scenefile.tables import Table
from graftwood.scenefile.values import ValueReader
from graftwood.state.catalog import Catalog, Varying, builtin_types
from graftwood.state.fitting import converted
from graftwood.state.migration import Migration
from graftwood.state.walk import contents, same


def rows_rise(cls: type) -> bool:
    """Whether y counts from the last row in the maps that this type holds."""
    return getattr(cls, "_rows_rise_", False)


class PatchedDefaults:
    """The `[defaults]` of some patches, in load order. A bad line is left out.

    They start from the code's default, or from what a mod's import has `assigned` to the field.
    """

    def __init__(
        self, catalog: Catalog, patches: Iterable[Patch], assigned: Mapping[type, dict[str, Any]]
    ) -> None:
        self._assigned = assigned
        self._plain, self._records = Catalog(catalog.mods), Catalog(catalog.mods)
        self.problems: list[Problem] = []
        self._catalog, self._reader = catalog, ValueReader(self._plain)
        self._lines: dict[type, dict[str, list[tuple[Table, str]]]] = {}
        for patch in patches:
            for name, table in patch.defaults.items():
                if cls := catalog.find(name):
                    self._read(cls, name, table)
                elif not is_dormant(name, catalog.mods):
                    advice = suggest(name, catalog.names(is_stored_type))
                    message = f'there is no type "{name}".{advice}'
                    self.problems.append(table.place.problem(message, code="unknown-type"))
        records = {cls: keys for cls, keys in self._lines.items() if not isinstance(cls, NodeType)}
        self._records.defaults = self._values(records, [])

    def _read(self, cls: type, name: str, table: Table) -> None:
        fields = {} if hasattr(cls, "__members__") else declared_fields(cls)
        for key in table.values:
            if fields and (field := field_for_key(cls, self._catalog.former(cls).get(key, key))):
                self._lines.setdefault(cls, {}).setdefault(field.name, []).append((table, key))
            else:
                advice = suggest(key, fields)
                if isinstance(getattr(cls, key, None), property) or key in NOT_FIELDS:
                    advice = " Set it on a node of a scene."
                message = f'default "{key}" of {name}: there is no such field.{advice}'
                self.problems.append(table.place.problem(message, key, "unknown-field"))

    def trail(self, cls: type, field: Field) -> Trail:
        """Bases' patches come first, from the nearest class that gives the field a default."""
        lines: list[tuple[Table, str]] = []
        named, start, is_sample = cls, field.default, bool(field.factory)
        for base in cls.__mro__:
            if own := self._lines.get(base, {}).get(field.name):
                named = named if lines else base
                lines[:0] = own
            if field.name in self._assigned.get(base, ()):
                start, is_sample = converted(self._assigned[base][field.name], field.type), False
                break
            if field.name in own_names(base):
                break
        subject = f'default "{field.name}" of {type_name(named)}'
        trail = Trail(self._reader, field.type, self._with_records(start), subject, rows_rise(cls))
        trail.is_sample = is_sample
        for table, key in lines:
            trail.add(table.values[key], table.place, key)
        return trail

    def _with_records(self, default: Any) -> Any:
        """A record in a default was made at import, so it takes its type's patches here."""
        if not self._records.defaults or default is REQUIRED or type(default) in SCALARS:
            return default
        kinds = self._plain.kinds
        held = {type(part) for part in (default, *contents(default, kinds, lambda kind: True))}
        if not any(issubclass(kind, cls) for kind in held for cls in self._lines):
            return default
        try:
            moved = Migration(self._plain, self._records)(fresh(default))
        except CAUGHT:  # it raises again where one is made, and is reported there
            return default
        return default if same(moved, default, kinds) else moved

    def values(self) -> dict[str, dict[str, Any]]:
        """By type name and field."""
        wanted: dict[type, dict[str, Any]] = {}
        for cls, names in (*self._holders(), *self._assigned.items(), *self._lines.items()):
            wanted.setdefault(cls, {}).update(names)
        return self._values(wanted, self.problems)

    def _holders(self) -> Iterator[tuple[type, dict[str, Any]]]:
        """The fields whose defaults hold a record that a patch has changed."""
        if not self._records.defaults:
            return
        own = (cls for mod in self._catalog.mods.values() for cls in mod._types_.values())
        for cls in (*builtin_types().values(), *own):
            fields = {} if hasattr(cls, "__members__") else declared_fields(cls)
            for name in fields.keys() & own_names(cls):
                field = fields[name]
                if not field.factory and self._with_records(field.default) is not field.default:
                    yield cls, {name: None}

    def _values(
        self, wanted: Mapping[type, Iterable[str]], problems: list[Problem]
    ) -> dict[str, dict[str, Any]]:
        found: dict[str, dict[str, Any]] = {}
        told = set()
        for cls in sorted(wanted, key=lambda cls: len(cls.__mro__)):
            for name in wanted[cls]:
                field = declared_fields(cls)[name]
                trail = self.trail(cls, field)
                problems += [p for p in trail.problems if (p.file, p.line, name) not in told]
                told |= {(problem.file, problem.line, name) for problem in trail.problems}
                value = trail.value
                if trail.is_sample and field.factory:
                    value = Varying(value, partial(_sample, trail, field.factory))
                is_assigned = name in self._assigned.get(cls, ())
                if len(trail.origins) > 1 or trail.value is not field.default or is_assigned:
                    found.setdefault(self._catalog.name(cls), {})[name] = value
        return found


def _sample(trail: Trail, factory: Callable[[], Any]) -> Any:
    return trail.applied_to(factory())
