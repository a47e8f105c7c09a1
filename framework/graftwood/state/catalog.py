"""Find types and functions by their stored names, among one set of running mods.

Only the node classes, records and enums of mods and the engine, those that a field declares, and
mods' own functions can be found. Only the engine is imported for it, so a scene or a save cannot
make other code run.
"""

import enum
import importlib
import inspect
import sys
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol, get_args

from graftwood.base.ownership import owner_of
from graftwood.scene.callbacks import program_functions
from graftwood.scene.fields import Field, fresh
from graftwood.scene.names import mod_of, type_name
from graftwood.scene.node import Node
from graftwood.scene.schema import REQUIRED, Schema, declared_fields, is_stored_type, own_names
from graftwood.state.kinds import Kinds
from graftwood.state.kinds.custom import CustomKind
from graftwood.state.tables import Reader
from graftwood.state.walk import same

_PACKAGES = ("scene", "nodes", "drawing", "ai", "overworld", "player", "tactics")
STATE_PACKAGES = (*(f"graftwood.{n}." for n in _PACKAGES), "graftwood.modding.sources.options")
"""Where the framework's own stored types live. They go by their bare names."""

_builtins: dict[str, type] = {}
_program_types: weakref.WeakValueDictionary[str, type] = weakref.WeakValueDictionary()


class Provider(Protocol):
    """What a catalog needs of a running mod. Names are without the mod's prefix."""

    @property
    def version(self) -> str: ...
    @property
    def _types_(self) -> Mapping[str, type]: ...
    @property
    def _functions_(self) -> Mapping[str, Callable[..., Any]]: ...
    @property
    def _kinds_(self) -> Sequence[CustomKind]: ...
    @property
    def _former_(self) -> Mapping[str, Mapping[str, str]]: ...
    def _mentions_(self, attribute: str) -> bool: ...
    def _names_in_code_(self, word: str) -> bool: ...


class Varying(NamedTuple):
    """A patched default that starts from a varying factory, and so is made for each new value."""

    sample: Any
    make: Callable[[], Any]


def builtin_types() -> dict[str, type]:
    """All of them, so this imports the rest of the public API."""
    _public("__all__")
    return _builtins_so_far()


def _builtin_type(name: str) -> type | None:
    if is_stored_type(found := _public(name)) and found.__module__.startswith(STATE_PACKAGES):
        _builtins[type_name(found)] = found
    return _builtins.get(name) or _builtins_so_far().get(name) or builtin_types().get(name)


def _public(name: str) -> Any:
    """The engine imports each part of its API when that is first asked for."""
    return getattr(importlib.import_module("graftwood"), name, None)


def _builtins_so_far() -> dict[str, type]:
    for name, module in list(sys.modules.items()):
        if name.startswith(STATE_PACKAGES):
            for thing in vars(module).values():
                if is_stored_type(thing) and thing.__module__ == name:
                    _builtins[type_name(thing)] = thing
    return _builtins


def _imported_type(name: str) -> type | None:
    module, _, path = name.partition("/")
    found: Any = sys.modules.get(module)
    for part in path.split("."):
        found = getattr(found, "__dict__", {}).get(part)
    return found if is_stored_type(found) else None


def _subclasses(cls: type) -> Iterator[type]:
    below: list[type] = type.__subclasses__(cls)
    for each in below:
        yield each
        yield from _subclasses(each)


def _declared_by(classes: Iterable[type]) -> tuple[type, ...]:
    """The records and enums that fields of these classes name, and so on through those."""
    found: dict[type, None] = {}
    pending: list[Any] = [f.type for c in classes for f in _fields_of(c)]
    while pending:
        annotation = pending.pop()
        pending += get_args(annotation)
        cls = type(annotation) if isinstance(annotation, enum.Enum) else annotation
        if is_stored_type(cls) and cls not in found and cls not in (enum.Enum, enum.Flag):
            found[cls] = None
            pending += [field.type for field in _fields_of(cls)]
    return tuple(found)


def _fields_of(cls: type) -> Iterable[Field]:
    return () if issubclass(cls, enum.Enum) else declared_fields(cls).values()


class Catalog:
    def __init__(self, mods: Mapping[str, Provider]) -> None:
        self.mods = mods
        self.defaults: dict[str, dict[str, Any]] = {}
        """What patches make the defaults, by type name and field: a value, or a `Varying`."""
        self.entries: weakref.WeakKeyDictionary[Schema, tuple[dict[str, Any], dict[Schema, str]]]
        self.entries = weakref.WeakKeyDictionary()
        """Schemas as snapshots hold them, each with the keys of those that it names."""
        self.readers: dict[type, tuple[Schema, Reader]] = {}
        """How snapshots read the nodes of each class."""
        self.lasting: set[type] = set()
        """The classes of mods and the engine that `is_lasting` has passed."""
        self._schemas: dict[type, Schema] = {}
        self._patched: dict[type, dict[str, Any]] = {}
        self._unknown: set[str] = set()
        self._declared: dict[type, bool] = {}

    @cached_property
    def kinds(self) -> Kinds:
        return Kinds(kind for mod in self.mods.values() for kind in mod._kinds_)

    def name(self, cls: type) -> str:
        name = type_name(cls)
        if "/" in name:
            _program_types[name] = cls
        return name

    def find(self, name: str) -> type | None:
        mod, colon, rest = name.partition(":")
        if colon:
            types = self.mods[mod]._types_ if mod in self.mods else {}
            return types.get(rest) or types.get(rest.rpartition(".")[2])
        if "/" in name:
            cls = _program_types.get(name) or _imported_type(name)
            return cls if cls and self._is_declared(cls) else None
        if name not in _builtins and name not in self._unknown and not _builtin_type(name):
            self._unknown.add(name)
        return _builtins.get(name)

    def find_stored(self, name: str) -> type | None:
        """As `find`, for a value that a game once held. No constructor runs to bring that back,
        so it may also be of a library's type that this process has stored, or that a mod names."""
        if "/" not in name:
            return self.find(name)
        if name in _program_types:
            return _program_types[name]
        cls = _imported_type(name)
        return cls if cls and self.is_lasting(cls) else None

    def is_lasting(self, cls: type) -> bool:
        """Whether a later run, with the same mods, finds this class by its name."""
        name = self.name(cls)
        if "/" not in name:
            if self.find(name) is cls or mod_of(name) not in self.mods:
                self.lasting.add(cls)
            return cls in self.lasting
        is_named = any(mod._names_in_code_(cls.__name__) for mod in self.mods.values())
        return self._is_declared(cls) or (is_named and _imported_type(name) is cls)

    def _is_declared(self, cls: type) -> bool:
        """A type from outside the mods is a program's own, or else a field must name it."""
        if cls not in self._declared:
            own = [each for each in _subclasses(Node) if "/" in type_name(each)]
            of_mods = [each for mod in self.mods.values() for each in mod._types_.values()]
            is_own = cls.__module__ in ("__main__", *(each.__module__ for each in own))
            self._declared[cls] = is_own or issubclass(cls, _declared_by([*own, *of_mods]))
        return self._declared[cls]

    def find_named(self, name: str) -> Any:
        """The class, or the mod's function, of that name."""
        return None if "/" in name else self.find(name) or self.function(name)

    def find_node_type(self, name: str) -> type[Node] | None:
        cls = self.find(name)
        return cls if cls is not None and issubclass(cls, Node) else None

    def names(self, kind: Callable[[type], bool]) -> list[str]:
        """The stored names of all types of a kind, for suggestions."""
        classes = [cls for mod in self.mods.values() for cls in mod._types_.values()]
        return [type_name(cls) for cls in (*builtin_types().values(), *classes) if kind(cls)]

    def function(self, name: str) -> Callable[..., Any] | None:
        mod, colon, rest = name.partition(":")
        if not colon:
            return program_functions.get(name)
        functions = self.mods[mod]._functions_ if mod in self.mods else {}
        return functions.get(rest) or functions.get(rest.rpartition(".")[2])

    def schema(self, cls: type) -> Schema:
        if cls not in self._schemas:
            types, defaults, stored, varying = {}, {}, {}, []
            for name, field in declared_fields(cls).items():
                types[name] = field.text
                if field.default is not REQUIRED:
                    defaults[name] = field.default
                if field.stored:
                    stored[name] = field.stored
                if field.factory:
                    varying.append(name)
            for name, value in self._patches(cls).items():
                defaults[name] = value.sample if type(value) is Varying else value
                if type(value) is not Varying and name in varying:
                    varying.remove(name)
            owners = filter(None, map(owner_of, cls.__mro__))
            versions = {mod: self.mods[mod].version for mod in owners if mod in self.mods}
            self._schemas[cls] = Schema(
                self.name(cls), types, defaults, versions, stored, tuple(varying), self.former(cls)
            )
        return self._schemas[cls]

    @cached_property
    def has_former(self) -> bool:
        return any(mod._former_ for mod in self.mods.values())

    def former(self, cls: type) -> dict[str, str]:
        """Today's name by each former name of a field, as manifests state them."""
        found: dict[str, str] = {}
        for base in reversed(cls.__mro__) if self.has_former else ():
            if mod := self.mods.get(owner_of(base) or ""):
                found |= mod._former_.get(type_name(base).partition(":")[2], {})
        fields = declared_fields(cls) if found else {}
        return {old: new for old, new in found.items() if new in fields and old not in fields}

    def patched_defaults(self, cls: type) -> dict[str, Any]:
        return {
            name: value.make() if type(value) is Varying else fresh(value)
            for name, value in self._patches(cls).items()
        }

    def apply_patched_defaults(self, node: Node) -> None:
        """Give a new node the patched default of each field that nobody has set."""
        fields = type(node)._layout_.fields
        for name, value in self._patches(type(node)).items():
            field = fields[name]
            if name in node._given_ or type(value) is Varying:
                continue
            if same(getattr(node, field.slot), field.default, self.kinds):
                setattr(node, field.slot, fresh(value))

    def _patches(self, cls: type) -> dict[str, Any]:
        """A base's patch holds for a subclass, unless that gives the field its own default."""
        if not self.defaults:
            return {}
        if cls not in self._patched:
            patched: dict[str, Any] = {}
            for base in reversed(cls.__mro__):
                own = own_names(base)
                patched = {name: value for name, value in patched.items() if name not in own}
                patched |= self.defaults.get(type_name(base), {})
            fields = declared_fields(cls)
            self._patched[cls] = {name: value for name, value in patched.items() if name in fields}
        return self._patched[cls]


def is_mod_function(thing: object) -> bool:
    return inspect.isfunction(thing) and owner_of(thing) is not None
