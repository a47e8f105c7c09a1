"""Move state to today's types. A reload, a load and a rewind all come through here.

Nodes change only in `commit`, and `abandon` undoes the rest, so a failure costs nothing.
"""

import enum
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from operator import is_
from typing import Any

from graftwood.base.faults import CAUGHT, explain
from graftwood.base.ownership import owner_of, place_of
from graftwood.base.problems import Problem
from graftwood.scene.fields import SCALARS, fresh
from graftwood.scene.names import mod_of, type_name
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.schema import Schema, declared_fields, is_record_type
from graftwood.scene.stated import StatedFields
from graftwood.scene.tree import Aside
from graftwood.scene.vector import Vector2
from graftwood.state.catalog import Catalog
from graftwood.state.fitting import fits
from graftwood.state.kinds import BUILT_IN, CUSTOM, ENUM, NAME, NODE, RECORD, Kinds
from graftwood.state.kinds.containers import DictKind
from graftwood.state.kinds.custom import MissingKind, MissingValue
from graftwood.state.kinds.kind import Kind
from graftwood.state.kinds.named import MissingEnum, MissingName, MissingRecord, member_of
from graftwood.state.reshaping import Reshaping, SchemaChange, Undo
from graftwood.state.walk import Inside, Walk, contents

UndoLog = dict[tuple[str, int], Undo]
"""By ("node", its number) or ("record", its `id`)."""

Kept = dict[str, list[Any]]
_ENTRIES = "(entries)"
"""What a dict keeps aside: the keys that an edit made equal to another, each with its value."""
_SEQUENCES = (list, tuple)


class Migration(Walk):
    """One move from the types of `old` to those of `new`. With `undo`, it is a rollback.

    Called with a value, it gives that in today's types. Lists and dicts keep their identity.
    """

    plain = SCALARS | {Vector2, bytes}

    def __init__(
        self, old: Catalog, new: Catalog, undo: UndoLog | None = None, aside: Aside | None = None
    ) -> None:
        super().__init__()
        self.old, self.new, self._undo = old, new, undo
        self.log: UndoLog = {}
        self.stated = StatedFields()
        self.problems: dict[tuple[str, str], Problem] = {}
        self.aside: Aside = {}
        """To replace `aside`, once all state has been moved."""
        self._was_aside = {} if aside is None else aside
        self._kinds = (
            new.kinds
            if old is new
            else Kinds([*old.kinds.custom.values(), *new.kinds.custom.values()])
        )
        self._node_type = cache(new.find_node_type)
        self._record_type = cache(partial(_record_type, new))
        self._changes: dict[tuple[Schema, type], SchemaChange] = {}
        self._kept: dict[Schema, Schema] = {}
        self._journal: list[Callable[[], object]] = []
        self._commits: list[Callable[[], object]] = []
        self._met: set[Node] = set()
        self._loose: list[Node] = []
        self._node = Node()
        self._has_lost_members = self._has_early_keys = False
        self._keyed: list[tuple[DictKind, Any, list[Any]]] = []

    def __call__(self, root: Any) -> Any:
        moved = super().__call__(root)
        while self._keyed:  # a key that leads back to its dict was hashed before it was whole
            self._fill_dict(*self._keyed.pop())
        return moved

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
        self._met.update(self._loose)
        for host in self._loose:
            if host._origins_:
                self.stated.add(host, host._origins_.values())
        while self._loose:
            self.live_node(self._loose.pop())

    def live_node(self, node: Node, to: str | None = None) -> None:
        if type(node) is Placeholder and node._schema_:
            schema, values = node._schema_, node._values_
        else:
            schema, values = self.old.schema(type(node)), type(node)._layout_.values(node)
            if node.__dict__:
                values |= self._newly_declared(node, to or schema.name)
        self.node(node, schema, values, node._data_, node._aside_, to)
        for held in (
            node._connections_,
            *(link.dropped for link in (node._origins_ or {}).values()),
        ):
            if held:
                self(held)
        if node._tree_ is None:
            for relative in (node._parent_, *node._children_.values()):
                self(relative)

    def _newly_declared(self, node: Node, name: str) -> dict[str, Any]:
        """Attributes that were set without being fields, and are fields now."""
        fields = (self.new.find_node_type(name) or Node)._layout_.fields
        found = {key: value for key, value in vars(node).items() if key in fields}
        self._commits += [partial(vars(node).pop, key) for key in found]
        return {key: value for key, value in found.items() if fits(value, fields[key].type)}

    def node(
        self,
        node: Node,
        schema: Schema,
        values: dict[str, Any],
        data: dict[str, Any] | None,
        aside: Kept | None,
        to: str | None = None,
    ) -> None:
        """Plan to give `node` these values, as the type named by `schema` or by `to`."""
        self._node = node
        cls = self._node_type(to or schema.name)
        if cls is None or cls is Placeholder:
            kept = replace(self._keep(schema), name=to) if to else self._keep(schema)
            cls, values = Placeholder, {name: self(value) for name, value in values.items()}
            mode = values.get("process_mode", "inherit")
            values, aside = (
                {"process_mode": mode, "_schema_": kept, "_values_": values},
                self(aside),
            )
        else:
            parts, finish = self._reshape(cls, schema, values, aside, ("node", node._id_))
            plain = self.plain
            values, aside, undo = finish([p if type(p) in plain else self(p) for p in parts])
            if undo:
                self.log["node", node._id_] = undo
        if data:
            records = list(map(self, data.values()))
            data = {RECORD.schema(record, self.new).name: record for record in records}
        self._commits.append(partial(_become, node, cls, values, data, aside or None))

    def _keep(self, schema: Schema) -> Schema:
        """A schema for a missing type, which holds on to none of the old code."""
        if schema not in self._kept:
            self._kept[schema] = kept = replace(schema, defaults={})
            kept.defaults.update({key: self(fresh(v)) for key, v in schema.defaults.items()})
        return self._kept[schema]

    # Fields

    def _change(self, cls: type, old: Schema) -> SchemaChange:
        if (change := self._changes.get((old, cls))) is None:
            change = SchemaChange(cls, old, self.new.schema(cls), self._kinds)
            self._changes[old, cls] = change
        return change

    def _reshape(
        self,
        cls: type,
        old: Schema,
        given: dict[str, Any],
        aside: Kept | None,
        key: tuple[str, int],
    ) -> tuple[list[Any], Callable[[list[Any]], tuple[dict[str, Any], Kept | None, Undo | None]]]:
        """What has to be moved, and a function that makes values for every field of `cls` of it."""
        change = self._change(cls, old)
        given = change.renamed(given)
        rollback = None if self._undo is None else self._undo.get(key) or Undo(frozenset())
        is_simple = change.none and not aside and not rollback
        untouched = None if is_simple else change.at_default(given)
        if untouched and (names := change.new_default):
            untouched -= self.stated.among(names, self._node, cls, change.new, given)

        def finish(moved: list[Any]) -> tuple[dict[str, Any], Kept | None, Undo | None]:
            values = dict(zip(given, moved, strict=False))
            if is_simple and (not self._has_lost_members or all(map(self._is_whole, moved))):
                return values, None, None
            kept = {name: list(items) for name, items in (aside or {}).items()}
            reshaping = Reshaping(change, values, kept, self._is_whole)
            reshaping.run(change.at_default(given) if untouched is None else untouched, rollback)
            for name, value in reshaping.set_aside.items():
                self._report_aside(cls, name, value)
            undo = reshaping.undo
            return values, kept, undo if undo.restore or undo.drop or undo.pinned else None

        return [*given.values(), aside, rollback and rollback.restore], finish

    def _is_whole(self, value: object) -> bool:
        """A record sets aside its own fields, so this does not look inside one."""
        return not self._has_lost_members or not any(
            type(part) is MissingEnum and self.new.find_stored(part.type)
            for part in contents(value, self._kinds, lambda kind: kind is not RECORD)
        )

    def _report_aside(self, cls: type, name: str, value: object) -> None:
        kind = self.new.name(cls)
        if self._is_news((kind, name)):
            what = "no longer suits its type" if name in declared_fields(cls) else "has gone"
            self.problems[kind, name] = Problem(
                f'the field "{name}" of {kind} {what}, and "{self._node.name}" had {_brief(value)} '
                "in it. Such values are kept aside, in saves too. Undo the edit to get them back, "
                f"or map them in {cls.__name__}._migrate().",
                mod_of(kind),
                *place_of(cls),
                code="kept-aside",
            )

    def _report_gone(self, name: str, advice: str) -> None:
        if self._is_news((name, "")) and mod_of(name) in self.new.mods:
            self.problems[name, ""] = Problem(
                f'the type {name} has gone, and "{self._node.name}" holds one. Its data is kept. '
                + advice,
                mod_of(name),
                code="unknown-type",
                subject=name,
            )

    def _is_news(self, key: tuple[str, str]) -> bool:
        return self._undo is None and not self._node._freed_ and key not in self.problems

    # Values

    def visit(self, value: Any, depth: int) -> Any:
        if type(value) in _SEQUENCES and self.plain.issuperset(map(type, value)):
            return value  # as below, but sooner
        kind = self._kinds.of(value)
        if kind is NODE:
            if value._tree_ is None and value not in self._met:
                self._met.add(value)
                self._loose.append(value)
            return value
        if kind is ENUM:
            return self._member(ENUM.label(value))
        if kind is RECORD:
            made = self._flat_record(value) if type(value) is MissingRecord else None
            return self._record(value) if made is None else made
        if kind is NAME:
            return self._named(value)
        if kind is None:  # unless the edit has just given its class a kind
            kind = self.new.kinds.custom.get(type_name(type(value)))
        if kind is None or kind.is_leaf:
            return value
        if isinstance(kind, MissingKind):
            return self._custom(self.old.kinds.custom.get(kind.label(value), kind), value)
        parts = kind.parts(value)
        if self._was_aside and (kept := self._aside_of(value)):
            return Inside(
                [*parts, *kept[_ENTRIES]], partial(self._refill, kind, value, parts), value
            )
        if self.plain.issuperset(map(type, parts)):
            return value
        finish = partial(self._refill, kind, value, parts)
        return Inside(parts, finish, value) if kind.mutable else Inside(parts, finish)

    def _aside_of(self, holder: object) -> Kept | None:
        return self._was_aside.get(id(holder), (None, None))[1]

    def _refill(self, kind: Kind, value: Any, before: Sequence[Any], parts: list[Any]) -> Any:
        if len(parts) == len(before) and all(map(is_, parts, before)):
            return value
        if kind.mutable:
            self._journal.append(partial(kind.build, value, before))
        if not isinstance(kind, DictKind):
            return kind.build(value, parts)
        if self._has_early_keys:
            self._keyed.append((kind, value, parts))
        return self._fill_dict(kind, value, parts)

    def _fill_dict(self, kind: DictKind, value: Any, parts: list[Any]) -> Any:
        self.aside.pop(id(value), None)
        kind.build(value, parts[: kind.lead])
        for key, item in zip(parts[kind.lead :: 2], parts[kind.lead + 1 :: 2], strict=True):
            if key in value:
                kept = self.aside.setdefault(id(value), (value, {_ENTRIES: []}))[1]
                kept[_ENTRIES] += key, item
            else:
                value[key] = item
        return value

    def _member(self, missing: MissingEnum) -> Any:
        cls = self.new.find_stored(missing.type)
        if cls is None or not issubclass(cls, enum.Enum):
            return missing
        try:
            return member_of(cls, missing.member)
        except (KeyError, ValueError):
            self._has_lost_members = True
            return missing

    def _named(self, value: Any) -> Any:
        name = NAME.label(value)
        if type(value) is not MissingName and not owner_of(value):
            return value
        if found := self.new.find_named(name):
            return found
        if type(value) is not MissingName:
            self._report_gone(name, "If you renamed it, keep the old name as an alias.")
        return MissingName(name)

    def _custom(self, kind: MissingKind, value: Any) -> Any:
        """The code that made the value saves it, and today's loads it."""
        kind = CUSTOM if type(value) is MissingValue else kind
        name = kind.label(value)
        today = self.new.kinds.custom.get(name)
        for saver in (kind, today) if today and kind is not CUSTOM else (kind,):
            try:
                [data] = saver.parts(value)
                break
            except CAUGHT as error:
                explain(error)  # which lets Ctrl-C through. The next save reports it.
        else:
            return value

        def finish(moved: list[Any]) -> Any:
            if today:
                is_plain = moved[0] is data and type(data) in self.plain
                unchanged = is_plain and today is kind and type(value) is today.cls
                return value if unchanged else today.build(value, moved)
            if kind is not CUSTOM:
                self._report_gone(name, "Bring back its value_kind(...).")
            return MissingValue(name, *moved)

        return Inside((data,), finish, value)

    def _flat_record(self, record: MissingRecord) -> Any:
        """Most that a load meets hold plain values and are of a type that has not changed."""
        schema, values = record._schema_, record._values_
        if self._undo is not None or id(record) in self._was_aside:
            return None
        cls = self._record_type(schema.name)
        if not (cls and self.plain.issuperset(map(type, values.values()))):
            return None
        if not (change := self._change(cls, schema)).none:
            return None
        parts = list(map(change.renamed(values).__getitem__, change.new.types))
        if issubclass(cls, tuple):
            made = tuple.__new__(cls, parts)
        else:
            made = RECORD.build(RECORD.new(cls), parts)
        self.seen[id(record)] = record, made
        return made

    def _record(self, record: Any) -> Inside:
        schema, before = RECORD.schema(record, self.old), RECORD.values(record)
        aside = self._aside_of(record) if self._was_aside else None
        if (cls := self._record_type(schema.name)) is None:
            return self._missing_record(record, schema, before, aside)
        parts, reshape = self._reshape(cls, schema, before, aside, ("record", id(record)))
        is_tuple = issubclass(cls, tuple)
        moved = record if type(record) is cls or is_tuple else RECORD.new(cls)
        if moved is not record and hasattr(moved, "__dict__") and type(record) is not MissingRecord:
            undeclared = getattr(record, "__dict__", {}).items()
            vars(moved).update({key: value for key, value in undeclared if key not in before})
        by_value = getattr(cls, "__hash__", None) not in (None, object.__hash__)
        if moved is not record and by_value and owner_of(cls):
            self._has_early_keys = True
            RECORD.build(moved, [before.get(name) for name in declared_fields(cls)])

        def finish(results: list[Any]) -> Any:
            values, kept, undo = reshape(results)
            made, now = moved, [values[name] for name in declared_fields(cls)]
            if type(record) is not cls or not all(map(is_, now, before.values())):
                if moved is record and not is_tuple:
                    self._journal.append(partial(RECORD.build, record, [*before.values()]))
                made = tuple.__new__(cls, now) if is_tuple else RECORD.build(moved, now)
            if kept:
                self.aside[id(made)] = made, kept
            if undo:
                self.log["record", id(made)] = replace(undo, holder=made)
            return made

        return Inside(parts, finish) if is_tuple else Inside(parts, finish, moved)

    def _missing_record(
        self, record: Any, schema: Schema, values: dict[str, Any], aside: Kept | None
    ) -> Inside:
        if "/" in schema.name and self._is_news((schema.name, "")):
            self.problems[schema.name, ""] = Problem(
                f'"{self._node.name}" holds a {schema.name}, a type that no mod names. Its data '
                "is kept. To get it back, import that class in a mod.",
                code="unknown-type",
                subject=schema.name,
            )
        elif type(record) is not MissingRecord:
            advice = f"If you renamed it, add `{schema.name.partition(':')[2]} = NewName`."
            self._report_gone(schema.name, advice)
        missing = MissingRecord(self._keep(schema), dict.fromkeys(values))
        if aside:
            self.aside[id(missing)] = missing, aside
        return Inside(
            [*values.values(), aside], lambda made: RECORD.build(missing, made[:-1]), missing
        )


def _record_type(catalog: Catalog, name: str) -> type | None:
    cls = catalog.find_stored(name)
    return cls if cls and is_record_type(cls) else None


def _brief(value: object) -> str:
    """The repr of linked records may never end."""
    is_linked = len(list(islice(contents(value, BUILT_IN, lambda kind: True), 30))) == 30
    return f"a {type(value).__name__}" if is_linked else f"{value!r:.60}"


def _become(
    node: Node,
    cls: type[Node],
    values: dict[str, Any],
    data: dict[str, Any] | None,
    aside: dict[str, list[Any]] | None,
) -> None:
    layout = cls._layout_
    if type(node) is not cls:
        for slot in type(node)._layout_.slots - layout.slots:
            if hasattr(node, slot):
                delattr(node, slot)
        node.__class__ = cls
        for each in layout.transients:
            setattr(node, each.slot, fresh(each.default))
    layout.put(node, values)
    node._data_, node._aside_ = data, aside
