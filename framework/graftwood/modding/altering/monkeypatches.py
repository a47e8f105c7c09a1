"""Find what importing a mod does to the mods that it depends on, so that it can be undone.

Their namespaces, classes, lists, dicts and sets are copied before the import and compared after it.
Each difference is taken back at once and kept as a `Change`, which `layers` makes again for as long
as the mod runs. A value given to a node class's field would hide the field, so that one is kept as
a new default instead.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from operator import attrgetter, is_, methodcaller
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

from graftwood.base.ownership import owner_of
from graftwood.scene.fields import SCALARS, NodeType, fresh
from graftwood.scene.namespaces import is_reserved
from graftwood.scene.node import Node
from graftwood.scene.signals import Signal

if TYPE_CHECKING:
    from graftwood.modding.mod import Mod

ABSENT: Any = object()
Undo = Callable[[], object]

_MOST_HOLDERS = 20_000
"""Of one mod, the outermost first. Copying all of a vast table would slow every import."""
_LEAVES = frozenset({*SCALARS, bytes, ModuleType, MemberDescriptorType, property})
_OF_FUNCTIONS = ("__code__", "__defaults__", "__kwdefaults__")


class Holder(NamedTuple):
    """A module, class, function, object or container of `mod`, and the `name` that leads to it."""

    thing: Any
    mod: "Mod"
    name: str


def put(holder: Any, key: Any, value: Any) -> Undo:
    """Set, or with `ABSENT` delete, an entry of a dict or an attribute."""
    entries = _entries(holder)
    old = entries.get(key, ABSENT)
    if type(holder) is FunctionType:
        setattr(holder, key, value)
    elif value is not ABSENT:
        (type.__setattr__ if isinstance(holder, type) else _set)(holder, key, value)
    elif old is not ABSENT and isinstance(holder, type):
        type.__delattr__(holder, key)
    elif old is not ABSENT:
        del entries[key]
    return partial(put, holder, key, old)


def _set(holder: Any, key: Any, value: Any) -> None:
    _entries(holder)[key] = value


def _entries(holder: Any) -> Any:
    if type(holder) is FunctionType:
        return {name: getattr(holder, name) for name in _OF_FUNCTIONS}
    return holder if isinstance(holder, dict) else vars(holder)


@dataclass(frozen=True, eq=False)
class Change:
    """One attribute, or with a `key` of None all the contents of a container."""

    holder: Holder
    key: str | None
    old: Any
    new: Any

    @cached_property
    def is_default(self) -> bool:
        """Whether it gives a field of a node class a value that each node can have a copy of."""
        cls = self.holder.thing
        is_field = isinstance(cls, NodeType) and self.key in cls._layout_.fields
        if not is_field or self.new is ABSENT or hasattr(self.new, "__get__"):
            return False
        try:
            fresh(self.new)
        except Exception:
            return False
        return True

    def make(self) -> Undo:
        if self.is_default:
            return lambda: None
        self._turn(self.old, self.new)
        return self.undo

    def undo(self) -> None:
        self._turn(self.new, self.old)

    def _turn(self, old: Any, new: Any) -> None:
        """What play has put into a container meanwhile stays there."""
        thing = self.holder.thing
        if self.key is not None:
            put(thing, self.key, new)
        elif isinstance(thing, set):
            thing.difference_update(old - new)
            thing.update(new - old)
        elif _is_same(thing, old):
            thing.clear()
            (thing.extend if isinstance(thing, list) else thing.update)(new)
        elif isinstance(thing, dict):
            for key in _differing_keys(old, new):
                put(thing, key, new.get(key, ABSENT))
        else:
            before, after = set(map(id, old)), set(map(id, new))
            gone = before - after
            thing[:] = [each for each in thing if id(each) not in gone]
            thing.extend(each for each in new if id(each) not in before)


def _copy(thing: Any) -> Any:
    if isinstance(thing, list | set):
        return list(thing) if isinstance(thing, list) else set(thing)
    return dict(_entries(thing))


def _is_same(thing: Any, copy: Any) -> bool:
    if isinstance(thing, set):
        return bool(thing == copy)
    now: Any = thing if isinstance(thing, list) else _entries(thing)
    if len(now) != len(copy) or not all(map(is_, now, copy)):
        return False
    return isinstance(thing, list) or all(map(is_, now.values(), copy.values()))


def _differing_keys(old: dict[Any, Any], new: dict[Any, Any]) -> list[Any]:
    return [key for key in old | new if old.get(key, ABSENT) is not new.get(key, ABSENT)]


def _is_bookkeeping(name: str, value: object) -> bool:
    """What Python and the engine note on modules and classes as they go, such as submodules."""
    if name in _OF_FUNCTIONS:
        return False
    if isinstance(value, ModuleType):
        return value.__name__.endswith(f".{name}")
    return (name.startswith("__") or is_reserved(name)) and not isinstance(value, FunctionType)


def _holders(mod: "Mod") -> list[Holder]:
    seen = {id(sys.modules), id(sys.path)}
    found = [Holder(sys.modules[name], mod, "") for name in mod._modules_ if name in sys.modules]
    for thing, _, name in found:
        if len(found) > _MOST_HOLDERS:
            break
        if isinstance(thing, list | tuple | dict | set):
            values = thing.values() if isinstance(thing, dict) else thing
            inside = [(name, value) for value in values if type(value) not in _LEAVES]
        else:
            inside = [
                (key, value)
                for key, value in _entries(thing).items()
                if type(value) not in _LEAVES and not _is_bookkeeping(key, value)
            ]
        for key, value in inside:
            if id(value) not in seen and _can_change(value, mod):
                seen.add(id(value))
                found.append(Holder(value, mod, key))
    return [holder for holder in found[:_MOST_HOLDERS] if not isinstance(holder.thing, tuple)]


def _can_change(value: object, mod: "Mod") -> bool:
    """Or hold what can, as a tuple may."""
    kind = type(value)
    if issubclass(kind, list | tuple | dict | set):
        return True
    if issubclass(kind, type | FunctionType):
        return owner_of(value) == mod.id
    return bool(owner_of(kind)) and not issubclass(kind, Node) and kind.__dictoffset__ != 0


class _Copies:
    """The holders of one mod, each with a copy of what it held."""

    def __init__(self, mod: "Mod") -> None:
        self.pairs = [(holder, _copy(holder.thing)) for holder in _holders(mod)]
        things = [holder.thing for holder, _ in self.pairs]
        self._functions = [each for each in things if type(each) is FunctionType]
        self._containers = [each for each in things if isinstance(each, list | dict | set)]
        self._dicts = [each for each in self._containers if isinstance(each, dict)]
        self._objects = [e for e in things if not isinstance(e, FunctionType | list | dict | set)]
        self._sizes, contents = self._read()
        self._contents = list(contents)

    def _read(self) -> tuple[list[int], Iterator[object]]:
        namespaces = list(map(vars, self._objects))
        sized = [*namespaces, *self._containers]
        values = map(methodcaller("values"), (*namespaces, *self._dicts))
        parts = map(attrgetter(*_OF_FUNCTIONS), self._functions)
        return list(map(len, sized)), chain(*sized, *values, *parts)

    def are_true(self) -> bool:
        """Whether nothing has changed. Each import asks, so all is compared in one sweep."""
        sizes, contents = self._read()
        return sizes == self._sizes and all(map(is_, contents, self._contents))


_recent: ContextVar[dict[tuple["Mod", int], _Copies] | None] = ContextVar("recent", default=None)


@contextmanager
def sharing_copies() -> Iterator[None]:
    """Around many imports. Mods that depend on the same one then share its copies."""
    token = _recent.set({})
    try:
        yield
    finally:
        _recent.reset(token)


def _copies_of(mod: "Mod") -> _Copies:
    recent, key = _recent.get(), (mod, len(mod._modules_))
    copies = recent.get(key) if recent else None
    if copies is None or not copies.are_true():
        copies = _Copies(mod)
        if recent is not None:
            recent[key] = copies
    return copies


class _Watch:
    def __init__(self, mod: "Mod") -> None:
        self.mod = mod
        self.changes: list[Change] = []
        self._copies: list[_Copies] = []

    def start(self) -> None:
        self._copies = list(map(_copies_of, self.mod._reach_))

    def stop(self) -> None:
        copies, self._copies = self._copies, []
        once: dict[int, tuple[Holder, Any]] = {}
        for pair in (pair for each in copies if not each.are_true() for pair in each.pairs):
            once.setdefault(id(pair[0].thing), pair)
        for holder, old in once.values():
            if _is_same(holder.thing, old):
                continue
            new = _copy(holder.thing)
            if isinstance(holder.thing, list | dict | set):
                self.changes.append(Change(holder, None, old, new))
                continue
            for key in _differing_keys(old, new):
                if not _is_bookkeeping(key, new.get(key, old.get(key))):
                    pair = old.get(key, ABSENT), new.get(key, ABSENT)
                    self.changes.append(Change(holder, key, *pair))


_watch: ContextVar[_Watch | None] = ContextVar("watch", default=None)


@contextmanager
def undoing_changes(mod: "Mod") -> Iterator[None]:
    """Around the import of `mod`. However that ends, what it changed is in `mod._changes_` only."""
    watch = _Watch(mod)
    watch.start()
    token = _watch.set(watch)
    try:
        yield
    finally:
        _watch.reset(token)
        watch.stop()
        for change in reversed(watch.changes):
            change.undo()
        for change in watch.changes:
            mod._changes_.setdefault(change.holder.mod, []).append(change)
            _name_member(change, mod)


def _name_member(change: Change, mod: "Mod") -> None:
    """A method or a signal is stored by its name, which must then lead back to it."""
    member, cls = change.new, change.holder.thing
    if change.key and isinstance(cls, type):
        if isinstance(member, FunctionType) and owner_of(member) == mod.id:
            member.__name__ = change.key
        elif isinstance(member, Signal) and not hasattr(member, "name"):
            member.__set_name__(cls, change.key)


@contextmanager
def own_doing(mod: "Mod") -> Iterator[None]:
    """Around a file of `mod`, whose effects are its own even if another mod imports it first."""
    watch = _watch.get()
    if watch is None or watch.mod is mod:
        yield
        return
    watch.stop()
    token = _watch.set(None)
    try:
        yield
    finally:
        _watch.reset(token)
        watch.start()
