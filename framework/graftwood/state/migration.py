"""Move state to today's types. A reload, a load and a rewind all come through here.

Nothing is dropped: a value with no place is kept aside on its node, and comes back when it has
one. Nodes change only in `commit`, and `abandon` undoes the rest, so a failure costs nothing.
"""

import enum
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from packaging.version import Version

from graftwood.base.ownership import owner_of, place_of
from graftwood.base.problems import GraftwoodError, Problem
from graftwood.scene.blueprint import DATA
from graftwood.scene.fields import POOL, SCALARS, fresh
from graftwood.scene.names import mod_of
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.vector import Vector2
from graftwood.state.catalog import Catalog
from graftwood.state.fitting import converted, fits
from graftwood.state.schema import Schema, declared_fields
from graftwood.state.values import (
    MissingEnum,
    MissingRecord,
    blank_record,
    describe_enum,
    is_record_type,
    record_values,
    same,
)

_PLAIN = SCALARS | {Vector2, bytes}


@dataclass
class Undo:
    """What a rollback needs for one node or record, beyond moving it back."""

    mods: frozenset[str]
    restore: dict[str, Any] = field(default_factory=dict)
    drop: set[str] = field(default_factory=set)
    pinned: set[str] = field(default_factory=set)
    """Fields that equal the new default only by chance."""


UndoLog = dict[tuple[int, str], Undo]


class _Change:
    """How two schemas of one type differ."""

    def __init__(self, old: Schema, new: Schema) -> None:
        shared = [name for name in new.types if name in old.types]
        self.retyped = {name for name in shared if old.types[name] != new.types[name]}
        self.new_default = [
            name
            for name in shared
            if name in old.defaults and name in new.defaults
            if not same(old.defaults[name], new.defaults[name])
        ]
        self.versions = any(old.versions.get(mod, now) != now for mod, now in new.versions.items())
        self.none = old.types == new.types and not self.new_default and not self.versions


class Migration:
    """One move from the types of `old` to those of `new`. With `undo`, it is a rollback."""

    def __init__(self, old: Catalog, new: Catalog, undo: UndoLog | None = None) -> None:
        self.old, self.new, self._undo = old, new, undo
        self.log: UndoLog = {}
        self.problems: dict[tuple[str, str], Problem] = {}
        self._moved: dict[int, tuple[object, Any]] = {}
        self._changes: dict[tuple[Schema, Schema], _Change] = {}
        self._kept: dict[Schema, Schema] = {}
        self._journal: list[Callable[[], object]] = []
        self._commits: list[Callable[[], object]] = []
        self._seen: set[Node] = set()
        self._loose: list[Node] = []
        self._node = Node()
        self._aside: dict[str, list[Any]] = {}
        self._lost_members = 0

    def commit(self) -> None:
        for action in self._commits:
            action()

    def abandon(self) -> None:
        for action in reversed(self._journal):
            action()

    # Nodes

    def live_nodes(self, nodes: Iterable[Node]) -> None:
        """Move `nodes`, and any that they hold which never were in the tree."""
        self._loose = [*reversed(list(nodes)), *self._loose]
        self._seen.update(self._loose)
        while self._loose:
            self.live_node(self._loose.pop())

    def live_node(self, node: Node, to: str | None = None) -> None:
        if type(node) is Placeholder and node._schema:
            schema, values = node._schema, node._values
        else:
            schema, values = self.old.schema(type(node)), type(node)._layout.values(node)
            if node.__dict__:
                values |= self._newly_declared(node, to or schema.name)
        self.node(node, schema, values, node._data, node._aside, to)
        for held in (node._connections, *(link.dropped for link in (node._origins or {}).values())):
            if held:
                self.move(held)
        if node._tree is None:
            for relative in (node._parent, *node._children.values()):
                self.move(relative)

    def _newly_declared(self, node: Node, name: str) -> dict[str, Any]:
        """Attributes that were set without being fields, and are fields now."""
        fields = (self.new.find_node_type(name) or Node)._layout.fields
        found = {key: value for key, value in vars(node).items() if key in fields}
        self._commits += [partial(vars(node).pop, key) for key in found]
        return {key: value for key, value in found.items() if fits(value, fields[key].type)}

    def node(
        self,
        node: Node,
        schema: Schema,
        values: dict[str, Any],
        data: dict[str, Any] | None,
        aside: dict[str, list[Any]] | None,
        to: str | None = None,
    ) -> None:
        """Plan to give `node` these values, as the type named by `schema` or by `to`."""
        self._node, self._aside = node, {}
        if aside:
            self._aside = {key: [self.move(v) for v in kept] for key, kept in aside.items()}
        cls = self.new.find_node_type(to or schema.name)
        if cls is None or cls is Placeholder:
            kept = replace(self._keep(schema), name=to) if to else self._keep(schema)
            cls, values = Placeholder, self._move_all(values, "")[0]
            mode = values.get("process_mode", "inherit")
            values = {"process_mode": mode, "_schema": kept, "_values": values}
        else:
            values = self._fit(cls, schema, values, "")
        if data:
            records = [self.move(record, DATA + name) for name, record in data.items()]
            data = {self._schema_of(record, self.new).name: record for record in records}
        self._commits.append(partial(_become, node, cls, values, data, self._aside or None))

    def _keep(self, schema: Schema) -> Schema:
        """A schema for a missing type, which holds on to none of the old code."""
        if schema not in self._kept:
            self._kept[schema] = kept = replace(schema, defaults={})
            kept.defaults.update({key: self.move(fresh(v)) for key, v in schema.defaults.items()})
        return self._kept[schema]

    # Fields

    def _move_all(self, values: dict[str, Any], where: str) -> tuple[dict[str, Any], set[str]]:
        """The moved values, and the names of those that hold an enum member that has gone."""
        moved, broken = dict(values), set()
        for name, value in values.items():
            if type(value) not in _PLAIN:
                before = self._lost_members
                moved[name] = self.move(value, where + name)
                if self._lost_members != before:
                    broken.add(name)
                    self._lost_members = before
        return moved, broken

    def _fit(self, cls: type, old: Schema, given: dict[str, Any], where: str) -> dict[str, Any]:
        """Values for every field of `cls`, from the `given` values of its `old` shape."""
        new = self.new.schema(cls)
        change = self._changes.get((old, new)) or self._changes.setdefault(
            (old, new), _Change(old, new)
        )
        if change.none and not self._aside and self._undo is None:
            values, unfit = self._move_all(given, where)
            if not unfit:
                return values
        untouched = {n for n in given if n in old.defaults and same(given[n], old.defaults[n])}
        values, unfit = self._move_all(given, where)
        fields = declared_fields(cls)
        for name in change.retyped & values.keys():
            values[name] = converted(values[name], fields[name].type)
            if not fits(values[name], fields[name].type):
                unfit.add(name)
        unfit |= values.keys() - fields.keys()
        undo = Undo(frozenset(new.versions))
        if self._undo is not None:
            edited = self._roll_back(values, where)
        else:
            homeless = unfit or any(key.startswith(where) for key in self._aside)
            edited = set()
            if change.versions or homeless:
                edited = self._run_migrations(cls, old, values, where, undo)
        untouched -= edited
        for name in edited & values.keys():
            unfit.discard(name)
            if name not in fields or not fits(values[name], fields[name].type):
                unfit.add(name)
        for name in change.new_default:
            if name in untouched:
                del values[name]
            elif name in values and same(values[name], new.defaults[name]):
                undo.pinned.add(name)
        homeless_values = {name: values.pop(name) for name in sorted(unfit) if name in values}
        for name in fields:
            if name not in values or name in untouched:
                self._revive(values, name, fields[name].type, where)
            if name not in values:
                values[name] = self._default(new, name)
        for name, value in homeless_values.items():
            if name not in untouched:
                self._set_aside(cls, name, value, where)
        if undo.restore or undo.drop or undo.pinned:
            self.log[self._node._id, where] = undo
        return values

    def _default(self, schema: Schema, name: str) -> Any:
        if name not in schema.defaults:
            raise GraftwoodError(
                f'{schema.name} has the new field "{name}", which has no default, so those that '
                "exist cannot get it. Give it a default, or set it in _migrate().",
                mod=mod_of(schema.name),
            )
        return fresh(schema.defaults[name])

    def _run_migrations(
        self, cls: type, old: Schema, values: dict[str, Any], where: str, undo: Undo
    ) -> set[str]:
        """Let each `_migrate` edit `values`, and return the names that were changed."""
        owners = [b for b in reversed(cls.__mro__) if "_migrate" in vars(b) and b is not Node]
        if not owners:
            return set()
        aside = {
            name: kept[-1]
            for key, kept in self._aside.items()
            if key.startswith(where) and (name := key[len(where) :]).isidentifier()
            if name not in declared_fields(cls)
            or name not in values
            or _is_default(old, values, name)
        }
        before = values | aside
        fields = fresh(before)
        for base in owners:
            mod = owner_of(base) or ""
            version = old.versions.get(mod) or self.new.schema(cls).versions.get(mod, "0")
            release = Version(version).release
            result = vars(base)["_migrate"].__get__(None, cls)(fields, (*release, 0, 0)[:3])
            fields = result if isinstance(result, dict) else fields
        edited = {n for n in fields if n not in before or not same(fields[n], before[n])}
        edited |= before.keys() - fields.keys()
        for name in edited:
            if name in aside:
                self._take(where + name, aside[name])
            if name in before:
                undo.restore[name] = before[name]
            else:
                undo.drop.add(name)
            if name in fields:
                values[name] = fields[name]
            else:
                values.pop(name, None)
        return edited

    def _roll_back(self, values: dict[str, Any], where: str) -> set[str]:
        undo = (self._undo or {}).get((self._node._id, where))
        if undo is None:
            return set()
        for name in undo.drop:
            values.pop(name, None)
        values.update({name: self.move(value) for name, value in undo.restore.items()})
        return {*undo.restore, *undo.drop, *undo.pinned}

    def _revive(self, values: dict[str, Any], name: str, annotation: Any, where: str) -> None:
        for value in reversed(self._aside.get(where + name, ())):
            if fits(converted(value, annotation), annotation) and self._is_whole(value):
                self._take(where + name, value)
                values[name] = converted(value, annotation)
                return

    def _is_whole(self, value: object) -> bool:
        if isinstance(value, dict):
            value = list(value.items())
        if isinstance(value, list | tuple):
            return all(map(self._is_whole, value))
        return not (isinstance(value, MissingEnum) and self.new.find(value.type))

    def _take(self, key: str, value: object) -> None:
        self._aside[key] = [kept for kept in self._aside[key] if kept is not value]
        if not self._aside[key]:
            del self._aside[key]

    def _set_aside(self, cls: type, name: str, value: object, where: str) -> None:
        kept = self._aside.setdefault(where + name, [])
        if not any(same(value, other) for other in kept):
            kept.append(value)
        kind = self.new.name(cls)
        if self._undo is None and not self._node._freed and (kind, name) not in self.problems:
            what = "no longer suits its type" if name in declared_fields(cls) else "has gone"
            self.problems[kind, name] = Problem(
                f'the field "{name}" of {kind} {what}, and "{self._node.name}" had {value!r:.60} '
                "in it. Such values are kept aside, in saves too. Undo the edit to get them back, "
                f"or map them in {cls.__name__}._migrate().",
                mod_of(kind),
                *place_of(cls),
            )

    # Values

    def move(self, value: Any, where: str = "?") -> Any:
        """`value` in today's types. Lists and dicts keep their identity."""
        kind = type(value)
        if kind in _PLAIN:
            return value
        if isinstance(value, Node):
            if value._tree is None and value not in self._seen:
                self._seen.add(value)
                self._loose.append(value)
            return value
        if isinstance(value, enum.Enum | MissingEnum):
            return self._move_enum(describe_enum(value))
        if id(value) in self._moved:
            return self._moved[id(value)][1]
        if kind is MissingRecord or is_record_type(kind):
            return self._move_record(value, where)
        if kind not in (list, dict, tuple):
            return value
        before = [part for pair in value.items() for part in pair] if kind is dict else list(value)
        if _PLAIN.issuperset(map(type, before)):
            return value
        if kind is not tuple:
            self._moved[id(value)] = (value, value)
        items = [self.move(item, f"{where}[{index}]") for index, item in enumerate(before)]
        if all(item is was for item, was in zip(items, before, strict=True)):
            return value
        if kind is tuple:
            return tuple(items)
        self._journal.append(partial(_refill, value, before))
        _refill(value, items)
        return value

    def _move_enum(self, missing: MissingEnum) -> Any:
        cls = self.new.find(missing.type)
        if cls is None or not issubclass(cls, enum.Enum):
            return missing
        try:
            return cls[missing.member] if isinstance(missing.member, str) else cls(missing.member)
        except (KeyError, ValueError):
            self._lost_members += 1
            return missing

    def _report_gone(self, name: str) -> None:
        if self._undo is None and not self._node._freed and mod_of(name) in self.new.mods:
            self.problems[name, ""] = Problem(
                f'the type {name} has gone, and "{self._node.name}" holds one. Its data is kept. '
                f"If you renamed it, add `{name.partition(':')[2]} = NewName`.",
                mod_of(name),
            )

    def _schema_of(self, record: object, catalog: Catalog) -> Schema:
        return record._schema if isinstance(record, MissingRecord) else catalog.schema(type(record))

    def _move_record(self, record: Any, where: str) -> Any:
        schema, before = self._schema_of(record, self.old), record_values(record)
        cls = self.new.find(schema.name)
        if cls is None or not is_record_type(cls):
            if not isinstance(record, MissingRecord):
                self._report_gone(schema.name)
            missing = MissingRecord(self._keep(schema), {})
            self._moved[id(record)] = (record, missing)
            missing._values = self._move_all(before, f"{where}.")[0]
            return missing
        if issubclass(cls, tuple):
            values = self._fit(cls, schema, before, f"{where}.")
            return tuple.__new__(cls, [values[name] for name in declared_fields(cls)])
        moved = record if type(record) is cls else blank_record(cls)
        self._moved[id(record)] = (record, moved)
        if moved is not record and hasattr(moved, "__dict__") and type(record) is not MissingRecord:
            undeclared = getattr(record, "__dict__", {}).items()
            vars(moved).update({key: value for key, value in undeclared if key not in before})
        for name, value in self._fit(cls, schema, before, f"{where}.").items():
            if moved is not record:
                object.__setattr__(moved, name, value)
            elif value is not before[name]:
                self._journal.append(partial(object.__setattr__, record, name, before[name]))
                object.__setattr__(record, name, value)
        return moved


def _is_default(schema: Schema, values: dict[str, Any], name: str) -> bool:
    return name in schema.defaults and same(values[name], schema.defaults[name])


def _refill(container: Any, items: list[Any]) -> None:
    container.clear()
    if isinstance(container, dict):
        container.update(zip(items[::2], items[1::2], strict=True))
    else:
        container.extend(items)


def _become(
    node: Node,
    cls: type[Node],
    values: dict[str, Any],
    data: dict[str, Any] | None,
    aside: dict[str, list[Any]] | None,
) -> None:
    layout = cls._layout
    if type(node) is not cls:
        for slot in type(node)._layout.slots - layout.slots:
            if slot in POOL or slot in vars(node):
                delattr(node, slot)
        node.__class__ = cls
        for each in layout.transients:
            setattr(node, each.slot, fresh(each.default))
    fields = layout.all
    for name, value in values.items():
        setattr(node, fields[name].slot, value)
    node._data, node._aside = data, aside
