"""Give the values of one node or record the shape of today's class.

Nothing is dropped: a value with no place is kept aside, and comes back when it has one.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from packaging.version import Version

from graftwood.base.ownership import owner_of
from graftwood.base.problems import GraftwoodError
from graftwood.scene.fields import fresh
from graftwood.scene.names import mod_of
from graftwood.scene.node import Node
from graftwood.scene.routines import Routine
from graftwood.scene.schema import Schema, declared_fields
from graftwood.scene.steps import Step
from graftwood.state.fitting import converted, fits
from graftwood.state.kinds import Kinds
from graftwood.state.walk import Copy, same


@dataclass
class Undo:
    """What a rollback needs for one node or record, beyond moving it back."""

    mods: frozenset[str]
    holder: object = None
    """Keeps the record alive, since the log goes by its `id`."""
    restore: dict[str, Any] = field(default_factory=dict)
    drop: set[str] = field(default_factory=set)
    pinned: set[str] = field(default_factory=set)
    """Fields that equal the new default only by chance."""


class SchemaChange:
    """How an `old` schema of `cls` differs from the `new`. `old` gets today's names for fields."""

    def __init__(self, cls: type, old: Schema, new: Schema, kinds: Kinds) -> None:
        self._renames = new.renames_from(old)
        if self._renames:
            old = replace(old, types=self.renamed(old.types), defaults=self.renamed(old.defaults))
        self.cls, self.old, self.new, self.kinds = cls, old, new, kinds
        shared = [name for name in new.types if name in old.types]
        self.retyped = {name for name in shared if old.types[name] != new.types[name]}
        self.new_default = [
            name
            for name in shared
            if name in old.defaults and name in new.defaults and name not in new.varying
            if (was := old.defaults[name]) is not (now := new.defaults[name])
            if not same(was, now, kinds, as_defaults=True)
        ]
        self.versions = any(old.versions.get(mod, now) != now for mod, now in new.versions.items())
        self.none = old.types == new.types and not self.new_default and not self.versions

    def renamed(self, values: dict[str, Any]) -> dict[str, Any]:
        renames = self._renames
        return {renames.get(name, name): v for name, v in values.items()} if renames else values

    def at_default(self, values: dict[str, Any]) -> set[str]:
        """The names of the values that equal their old defaults."""
        defaults, kinds = self.old.defaults, self.kinds
        equal = {n for n, v in values.items() if n in defaults and same(v, defaults[n], kinds)}
        return equal.difference(self.old.varying)


class Reshaping:
    """One node's or record's `values`, and what it has `aside`, on the way to the new shape.

    Both are changed in place. `is_whole` says whether a value holds no enum member that has gone.
    """

    def __init__(
        self,
        change: SchemaChange,
        values: dict[str, Any],
        aside: dict[str, list[Any]],
        is_whole: Callable[[Any], bool],
    ) -> None:
        self.values, self.aside = values, aside
        self.undo = Undo(frozenset(change.new.versions))
        self.set_aside: dict[str, Any] = {}
        """What has no place as of this change."""
        self._change, self._is_whole = change, is_whole

    def run(self, untouched: set[str], rollback: Undo | None) -> None:
        """`untouched` fields were at their old defaults. In a `rollback` no `_migrate` runs."""
        change, values = self._change, self.values
        fields = declared_fields(change.cls)
        for was, name in change.new.former.items():
            if was in self.aside:
                self.aside.setdefault(name, []).extend(self.aside.pop(was))
                # What a scene states under the old name has not reached the new one.
                untouched = untouched | (change.at_default(values) & {name})
        unfit = {n for n, value in values.items() if n not in fields or not self._is_whole(value)}
        for name in change.retyped & values.keys():
            values[name] = converted(values[name], fields[name].type)
            if not fits(values[name], fields[name].type):
                unfit.add(name)
        edited = set[str]()
        if rollback:
            edited = self._roll_back(rollback)
        elif change.versions or unfit or self.aside:
            edited = self._run_migrations()
        untouched = untouched - edited
        for name in edited & values.keys():
            unfit.discard(name)
            if name not in fields or not fits(values[name], fields[name].type):
                unfit.add(name)
        for name in change.new_default:
            if name in untouched:
                del values[name]
            elif name in values and same(values[name], change.new.defaults[name], change.kinds):
                self.undo.pinned.add(name)
        homeless = {name: values.pop(name) for name in sorted(unfit) if name in values}
        for name in fields:
            if name not in values or name in untouched:
                self._revive(name, fields[name].type)
            if name not in values:
                values[name] = self._default(name)
        for name, value in homeless.items():
            if name not in untouched:
                self.set_aside[name] = value
                kept = self.aside.setdefault(name, [])
                if not any(same(value, other, change.kinds) for other in kept):
                    kept.append(value)

    def _default(self, name: str) -> Any:
        schema = self._change.new
        if name in schema.varying and (factory := declared_fields(self._change.cls)[name].factory):
            return factory()
        if name not in schema.defaults:
            raise GraftwoodError(
                f'{schema.name} has the new field "{name}", which has no default, so those that '
                "exist cannot get it. Give it a default, or set it in _migrate().",
                mod=mod_of(schema.name),
                code="bad-class",
            )
        return fresh(schema.defaults[name])

    def _run_migrations(self) -> set[str]:
        """Let each `_migrate` edit a copy of the values, and return the names that it changed."""
        change, values = self._change, self.values
        cls = change.cls
        owners = [b for b in reversed(cls.__mro__) if "_migrate" in vars(b) and b is not Node]
        if not owners:
            return set()
        free = change.at_default(values) if self.aside else set()
        aside = {
            name: kept[-1]
            for name, kept in self.aside.items()
            if name.isidentifier()
            if name not in declared_fields(cls) or name not in values or name in free
        }
        before = values | aside
        # Linked records of this class get a call each, so they are not copied for every call.
        fields = Copy(change.kinds, lambda value: type(value) in (cls, Step, Routine))(before)
        for base in owners:
            mod = owner_of(base) or ""
            version = change.old.versions.get(mod) or change.new.versions.get(mod, "0")
            release = Version(version).release
            result = vars(base)["_migrate"].__get__(None, cls)(fields, (*release, 0, 0)[:3])
            fields = result if isinstance(result, dict) else fields
        edited = {
            n for n in fields if n not in before or not same(fields[n], before[n], change.kinds)
        }
        edited |= before.keys() - fields.keys()
        for name in edited:
            if name in aside:
                self._take(name, aside[name])
            if name in before:
                self.undo.restore[name] = before[name]
            else:
                self.undo.drop.add(name)
            if name in fields:
                values[name] = fields[name]
            else:
                values.pop(name, None)
        return edited

    def _roll_back(self, undo: Undo) -> set[str]:
        for name in undo.drop:
            self.values.pop(name, None)
        self.values.update(undo.restore)
        return {*undo.restore, *undo.drop, *undo.pinned}

    def _revive(self, name: str, annotation: Any) -> None:
        for value in reversed(self.aside.get(name, ())):
            if fits(converted(value, annotation), annotation) and self._is_whole(value):
                self._take(name, value)
                self.values[name] = converted(value, annotation)
                return

    def _take(self, name: str, value: object) -> None:
        self.aside[name] = [kept for kept in self.aside[name] if kept is not value]
        if not self.aside[name]:
            del self.aside[name]
