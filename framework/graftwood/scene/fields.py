"""Declared fields: the one schema behind scene files, saves, reload and the inspector.

A reload gives a live node a new class. That slows every later attribute access on an ordinary
Python object by 1.4 to 2.1 times. So all nodes share one fixed pool of slots, and each class
lays its field names over that pool: access stays as fast as `__slots__`, before and after.
"""

import copy
import dataclasses
import enum
import re
import sys
from collections.abc import Callable, Container
from functools import cache, cached_property, lru_cache
from itertools import chain, count
from operator import attrgetter
from types import FunctionType, NoneType, UnionType
from typing import (
    Any,
    Literal,
    TypeVar,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from graftwood.base.annotations import annotations_of
from graftwood.base.ownership import owner_of, place_of
from graftwood.base.problems import GraftwoodError, Problem, suggest
from graftwood.scene.factories import is_constant
from graftwood.scene.namespaces import (
    Kept,
    kept_names,
    link_added_members,
    reserved,
)

T = TypeVar("T")
Polling = bool | Literal["if named"]

_SLOT = "_z{:02}_"
"""CPython lays slots out by name. This puts the first fields together, after `Node`'s own."""

POOL = tuple(map(_SLOT.format, range(64)))
"""Fields past these are kept in the node's `__dict__`, which works but is slower."""

SCALARS = frozenset({type(None), bool, int, float, str})
NOT_FIELDS = frozenset({"name", "parent", "type", "instance", "groups", "data", "game"})
"""The keys of a scene's `[[node]]` that are no fields, and `game`."""


def is_immutable(value: object) -> bool:
    if isinstance(value, tuple):
        for part in value:
            if type(part) not in SCALARS:
                return all(map(is_immutable, value))
        return True
    return type(value) in SCALARS or isinstance(value, enum.Enum | bytes)


def fresh(value: T) -> T:
    """A copy that shares nothing mutable with `value`. Nodes are referred to, not copied."""
    if is_immutable(value):
        return value
    if type(value) in (list, dict) and not value:
        return type(value)()
    return copy.deepcopy(value)


@dataclasses.dataclass(frozen=True)
class Field:
    """One declared attribute of a node class or a record."""

    default: Any
    name: str = ""
    annotation: Any = Any
    owner: type = object
    transient: bool = False
    notify: str = ""
    polled: Polling = False
    slot: str = ""
    stored: str = ""
    """Its name in saves and scenes, where that is not `name`."""
    added: bool = False
    """The engine gained it after its class was released, so a mod may have another of this name."""
    factory: Callable[[], Any] | None = None
    """A `default_factory` that varies. `default` is then only one sample of what it makes."""

    @cached_property
    def text(self) -> str:
        """The annotation as a schema has it."""
        return annotation_text(self.annotation)

    @property
    def type(self) -> Any:
        """The annotation with forward references resolved; `Any` where they cannot be."""
        if "resolved" not in self.__dict__:
            self.__dict__["resolved"] = _resolve(self.annotation, self.owner)
        return self.__dict__["resolved"]

    def but(self, **changes: Any) -> "Field":
        """As `dataclasses.replace`, in a fifth of the time. Each class asks many times."""
        twin = object.__new__(Field)
        twin.__dict__.update(zip(_PARTS, _parts_of(self), strict=True), **changes)
        return twin

    def in_slot(self, slot: str) -> "Field":
        """A copy with that slot. Every subclass asks for one, and most for the same."""
        copies: dict[str, Field] = self.__dict__.setdefault("copies", {})
        if slot not in copies:
            copies[slot] = self.but(slot=slot)
        return copies[slot]

    def refuses(self, text: str) -> str:
        """Advice if the field's type rules this text out, or else nothing."""
        if (choices := self._texts) is None or text in choices:
            return ""
        kind = annotation_text(self.annotation)
        return suggest(text, choices) or f" It is declared as {kind}."

    @cached_property
    def is_copied(self) -> bool:
        """Whether each node needs a copy of the default."""
        return not is_immutable(self.default)

    @cached_property
    def _texts(self) -> tuple[str, ...] | None:
        """All the text that the field takes, where that is certain."""
        is_union = get_origin(self.type) in (Union, UnionType)
        texts: list[str] = []
        for option in get_args(self.type) if is_union else [self.type]:
            if get_origin(option) is Literal:
                texts += [arg for arg in get_args(option) if isinstance(arg, str)]
            elif option not in (int, float, bool, NoneType) and not isinstance(option, NodeType):
                return None
        return tuple(texts)


_PARTS = tuple(part.name for part in dataclasses.fields(Field))
_parts_of = attrgetter(*_PARTS)
_BLANK = Field(None)


class _Scope(dict[str, Any]):
    """Names for an annotation. One imported only for type checking stands for anything."""

    def __missing__(self, name: str) -> Any:
        import builtins

        from graftwood.scene.node import Node

        return getattr(builtins, name, Node if name == "Node" else Any)


def _resolve(annotation: Any, owner: type) -> Any:
    if isinstance(annotation, type):
        return annotation
    module = sys.modules.get(owner.__module__)
    nested = {name: value for name, value in vars(owner).items() if isinstance(value, type)}
    scope = _Scope({**(vars(module) if module else {}), owner.__name__: owner, **nested})
    for _ in range(32):
        try:
            holder = type("Holder", (), {"__annotations__": {"value": annotation}})
            return get_type_hints(holder, dict(scope), dict(scope))["value"]
        except NameError as error:
            scope[error.name or ""] = scope[error.name or ""]
        except Exception:
            break
    return Any


def transient(default: T) -> T:
    """Declare an attribute that is not state, such as a cache.

    It is never saved. A reload, a load or a rewind sets it back to `default`, and then calls
    the node's `_restore()`, which is the place to rebuild it.
    """
    return Field(default, transient=True)  # type: ignore[return-value]


def stored(default: T, name: str) -> T:
    """Declare a field that saves and scenes call `name`, whatever the class calls it."""
    field = default if isinstance(default, Field) else Field(default)
    return field.but(stored=name)  # type: ignore[return-value]


def watched(default: T, notify: str, *, polled: Polling = False) -> T:
    """Declare a field that calls the node's method `notify` when it is given another value.

    With `polled`, classes that have a `_process` get a plain attribute and no call: the view
    reads those every frame, which is cheaper than being told. With "if named", only those do whose
    `_process` mentions the field, and which leave `notify` as it is.
    """
    return Field(default, notify=notify, polled=polled)  # type: ignore[return-value]


class Layout:
    """Where the fields of one node class live."""

    patched: Callable[[type], dict[str, Any]] | None = None
    """Once a patch has changed a default of the class, this gives the running game's."""

    def __init__(self, declared: dict[str, Field]) -> None:
        slots = chain(POOL, map(_SLOT.format, count(len(POOL))))
        self.all = {name: field.in_slot(next(slots)) for name, field in declared.items()}
        self.fields = {name: field for name, field in self.all.items() if not field.transient}
        self.transients = [field for field in self.all.values() if field.transient]
        self._defaults = tuple(field.default for field in self.all.values())
        self._fill: Callable[[object, tuple[Any, ...]], None] = self._first_fill
        self.copied = [(f.slot, f.default) for f in self.all.values() if f.is_copied]
        self.varying = [(f.slot, f.factory) for f in self.all.values() if f.factory]
        self.told: set[str] = set()
        """The fields that call their `notify` in this class."""
        self.has_process = False
        self.slots = frozenset(field.slot for field in self.all.values())
        self.stored_slots = tuple(field.slot for field in self.fields.values())
        # Two spare names make attrgetter return a tuple however few the fields are.
        self.read = attrgetter(*self.stored_slots, "_id_", "_id_")

    def _first_fill(self, node: object, values: tuple[Any, ...]) -> None:
        """Its filler is compiled only now, since most classes have no node for a long while."""
        self._fill = _filler(tuple(field.slot for field in self.all.values()))
        self._fill(node, values)

    def values(self, node: object) -> dict[str, Any]:
        return dict(zip(self.fields, self.row(node), strict=False))

    def row(self, node: Any) -> tuple[Any, ...]:
        """As `read`, but a field that code has deleted is reported, and gets its default."""
        try:
            values: tuple[Any, ...] = self.read(node)
        except AttributeError:
            for name, field in self.fields.items():
                if not hasattr(node, field.slot):
                    setattr(node, field.slot, fresh(field.default))
                    message = (
                        f'code deleted the field "{name}" of "{node._name_}", so it is back at its '
                        "default. Assign to a field, and never `del` it."
                    )
                    cls = type(node)
                    problem = Problem(message, owner_of(cls), *place_of(cls), code="bad-value")
                    if node._tree_:
                        node._tree_.problems.add(problem)
            values = self.read(node)
        return values

    def put(self, node: object, values: dict[str, Any]) -> None:
        """Set fields, and tell nobody."""
        if list(values) == list(self.fields):
            _filler(self.stored_slots)(node, values.values())
        else:
            for name, value in values.items():
                setattr(node, self.all[name].slot, value)

    def reset(self, node: object) -> None:
        self._fill(node, self._defaults)
        for slot, default in self.copied:
            setattr(node, slot, fresh(default))
        for slot, factory in self.varying:
            setattr(node, slot, factory())


@cache
def _filler(slots: tuple[str, ...]) -> Any:
    """What sets these slots of a node, in a quarter of the time of as many `setattr`s."""
    scope: dict[str, Any] = {}
    targets = "".join(f"node.{slot}, " for slot in slots)
    exec(f"def fill(node, values): [{targets}] = values", scope)
    return scope["fill"]


def _is_polled(cls: Any, field: Field) -> bool:
    if not (field.polled and cls._layout_.has_process):
        return False
    names = getattr(getattr(cls._process, "__code__", None), "co_names", ())
    return field.polled != "if named" or (field.name in names and not overrides(cls, field.notify))


def _plain_accessor(cls: type, slot: str) -> object:
    return getattr(cls, slot, None) or property(
        attrgetter(slot), lambda node, value: setattr(node, slot, value)
    )


def _write(node: Any, value: Any) -> None:
    old, kind = node.SLOT, type(value)
    node.SLOT = value
    if kind is not type(old) or not (kind in SCALARS or is_immutable(value)) or old != value:
        node.NOTIFY()


@cache
def _watched_accessor(slot: str, notify: str) -> property:
    """With its names in place, `_write` takes half as long as with `setattr` and `getattr`."""
    code, real = _write.__code__, {"SLOT": slot, "NOTIFY": notify}
    code = code.replace(co_names=tuple(real.get(name, name) for name in code.co_names))
    return property(attrgetter(slot), FunctionType(code, globals()))


def own_members(cls: type) -> dict[str, Any]:
    """`vars(cls)`, without the accessors that a node class gets for the fields that it inherits."""
    if not isinstance(cls, NodeType):
        return dict(vars(cls))
    fields, own = cls._layout_.all, cls._declared_
    return {name: value for name, value in vars(cls).items() if name not in fields or name in own}


def overrides(cls: type, method: str) -> bool:
    """Whether a node class has its own version of one of `Node`'s empty callbacks."""
    return sum(method in vars(base) for base in cls.__mro__) > 1


def annotation_text(annotation: object) -> str:
    """An annotation without module names, so that it compares equal across reloads."""
    return _bare(annotation.__name__ if isinstance(annotation, type) else str(annotation))


@lru_cache(maxsize=512)
def _bare(annotation: str) -> str:
    return re.sub(r"[\w<>]+\.|[\s'\"]", "", annotation)


def _declare(
    cls: type, name: str, annotation: object, inherited: Field | None, kept: Container[str]
) -> Field:
    where = f'{cls.__name__} cannot have the field "{name}"'
    if name not in vars(cls) and inherited is None:
        raise GraftwoodError(f"{where} without a default. Write `{name}: ... = <value>`.")
    value, factory = vars(cls).get(name, inherited), None
    if isinstance(value, dataclasses.Field):
        made = value.default_factory
        value = value.default if made is dataclasses.MISSING else made()
        factory = None if made is dataclasses.MISSING or is_constant(made) else made
    if isinstance(value, Field):
        field = value
    else:
        field = (inherited or _BLANK).but(default=value, factory=factory)
    if inherited is None and (name in NOT_FIELDS or (_is_member(cls, name) and name not in kept)):
        raise GraftwoodError(f"{where}: its base class uses that name. Choose another.")
    if isinstance(field.default, set | frozenset) and not field.transient:
        raise GraftwoodError(
            f"{where} as a set: a set's order differs between runs, which would break replays. "
            "Use a list or a dict."
        )
    added = inherited.added if inherited else name in vars(cls).get("_added_", ())
    if annotation is None and inherited:
        annotation = inherited.annotation
        return field.but(name=name, added=added, annotation=annotation, owner=inherited.owner)
    if type(field.default) is int and annotation_text(annotation) == "float":
        field = field.but(default=float(field.default))
    return field.but(name=name, added=added, annotation=annotation or Any, owner=cls)


def _is_member(cls: type, name: str) -> bool:
    found = (vars(base)[name] for base in cls.__mro__[1:] if name in vars(base))
    return any(hasattr(member, "__get__") for member in found)


@dataclass_transform(kw_only_default=True, eq_default=False)
class NodeType(type):
    """The metaclass that turns annotated class attributes into fields."""

    _declared_: dict[str, Field]
    _layout_: Layout
    _kept_: dict[str, Kept]

    def __new__(
        mcs, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **options: Any
    ) -> "NodeType":
        if any(isinstance(base, NodeType) for base in bases):
            namespace["__slots__"] = ()
        cls = super().__new__(mcs, name, bases, namespace, **options)
        kept = kept_names(cls)
        fields: dict[str, Field] = {}
        for base in reversed(cls.__mro__[1:]):
            declared = vars(base).get("_declared_")
            own = _own_fields(base, fields, kept) if declared is None else declared
            for field in own.values():
                if field.added and field.name in kept:
                    field = field.but(name=reserved(field.name))
                fields[field.name] = field
        cls._kept_, cls._declared_ = kept, _own_fields(cls, fields, kept)
        cls._layout_ = Layout(fields | cls._declared_)
        cls._layout_.has_process = overrides(cls, "_process")
        for field in cls._layout_.all.values():
            if field.notify and not _is_polled(cls, field):
                cls._layout_.told.add(field.name)
                setattr(cls, field.name, _watched_accessor(field.slot, field.notify))
            else:
                setattr(cls, field.name, _plain_accessor(cls, field.slot))
        for hot in getattr(cls, "_raw_", ()):  # `_raw_x_` is `x` with no watcher, and is quicker
            setattr(cls, f"_raw_{hot}_", _plain_accessor(cls, cls._layout_.all[hot].slot))
        link_added_members(cls, kept, cls._layout_.all)
        return cls


def _is_of_the_class(annotation: str, has_default: bool) -> bool:
    """Release 0.1.0 took `boss: FinalBoss` for a constant, and so let it have no default."""
    return bool(re.match(r"(ClassVar|Final)" + r"\b" * has_default, annotation))


def _own_fields(cls: type, inherited: dict[str, Field], kept: Container[str]) -> dict[str, Field]:
    """What `cls` itself declares or gives a new default. A plain mixin may declare fields too."""
    members = vars(cls)
    annotations = {
        name: annotation
        for name, annotation in annotations_of(cls).items()
        if not _is_of_the_class(annotation_text(annotation), name in members)
        and not hasattr(members.get(name), "__get__")
    }
    names = [
        *annotations,
        *(n for n, value in members.items() if n in inherited or isinstance(value, Field)),
    ]
    return {
        name: _declare(cls, name, annotations.get(name), inherited.get(name), kept)
        for name in dict.fromkeys(names)
    }
