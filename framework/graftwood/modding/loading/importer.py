"""Import a mod from its bytes, into modules of its own that no other game or reload shares.

No `.pyc` is read or written; see `bytecode`. Each module gets an `__import__` that maps `mods.x` to
the very version of `x` that the mod was loaded against.
"""

import builtins
import enum
import importlib
import importlib.util
import itertools
import linecache
import os
import sys
from collections.abc import Container, Sequence
from functools import partial
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import TYPE_CHECKING, Any

from graftwood.base.debugger import pass_breakpoint
from graftwood.base.files import decode_text
from graftwood.base.ownership import owner_of, package_name, split_module
from graftwood.base.problems import GraftwoodError, nearest, suggest
from graftwood.hooks.markers import collecting
from graftwood.hooks.pluggy_markers import collect
from graftwood.modding.altering.monkeypatches import own_doing, undoing_changes
from graftwood.modding.loading import loggers
from graftwood.modding.loading.bytecode import compiled
from graftwood.modding.loading.class_checks import check_node_class
from graftwood.modding.loading.shared_attributes import shared_attributes
from graftwood.modding.mod import Mod
from graftwood.scene.fields import own_members
from graftwood.scene.node import Node
from graftwood.scene.schema import is_stored_type
from graftwood.state.catalog import is_mod_function

if TYPE_CHECKING:
    from importlib.abc import Loader
else:
    Loader = object  # importing it would bring in all of importlib.resources

_generations = itertools.count(1)


class _Finder:
    def __init__(self) -> None:
        self.loaders: dict[str, _Loader] = {}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        loader = self.loaders.get(name.partition(".")[0])
        return loader.find(name) if loader else None


_finder = _Finder()


class _Loader(Loader):
    def __init__(self, mod: Mod, engine_hooks: Container[str], stops: bool) -> None:
        self._engine_hooks = engine_hooks
        self.mod, self.files = mod, mod._edition_.files
        self.package = package_name(mod.id, next(_generations))
        self.builtins = vars(builtins) | {"__import__": partial(_import, mod)}
        if not stops:
            self.builtins["breakpoint"] = pass_breakpoint

    def _path(self, name: str) -> str:
        stem = split_module(name)[1].replace(".", "/")
        package = f"{stem}/__init__.py".lstrip("/")
        return package if package in self.files or f"{stem}.py" not in self.files else f"{stem}.py"

    def find(self, name: str) -> ModuleSpec | None:
        path = self._path(name)
        folder = path.removesuffix("__init__.py")
        if path not in self.files and not any(other.startswith(folder) for other in self.files):
            if real := self.files.find_module(folder.rstrip("/")):
                wanted = split_module(name)[1]
                raise ModuleNotFoundError(
                    f'there is no module "{wanted}", but there is "{real}". Make their case match'
                )
            return None
        spec = ModuleSpec(name, self, origin=self.files.locate(path), is_package=folder != path)
        spec.has_location = True
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """Python makes the usual kind."""

    def exec_module(self, module: ModuleType) -> None:
        path = self._path(module.__name__)
        self.mod._modules_.append(module.__name__)
        vars(module).update(
            __builtins__=self.builtins, __mod__=self.mod, __graftwood__=self.mod._wanted_
        )
        if path in self.files:
            file = self.files.locate(path)
            text = source_text(self.files[path], file, self.mod.id)
            linecache.cache[file] = (len(text), None, text.splitlines(keepends=True), file)
            code = self.mod._code_[module.__name__] = compiled(text, file)
            if "logging" in text:
                loggers.lend(module.__name__)
            with own_doing(self.mod):
                exec(code, vars(module))
            _register(self.mod, module)
            self.mod._warnings_ += collect(module, self.mod._marked_, self._engine_hooks)

    def get_data(self, path: str) -> bytes:
        """For `pkgutil.get_data`."""
        found = self.files.find(os.path.relpath(path, self.files.root))
        if found is None:
            raise FileNotFoundError(path)
        return self.files[found]


def source_text(data: bytes, file: str, mod: str) -> str:
    try:
        return decode_text(data, file, mod)
    except GraftwoodError as error:
        try:
            return importlib.util.decode_source(data)  # it may name its own encoding
        except (SyntaxError, ValueError, LookupError):
            raise error from None


def _register(mod: Mod, module: ModuleType) -> None:
    """Note the types and functions of a module by every name that could be stored for them."""
    path = split_module(module.__name__)[1]

    def note(members: dict[str, Any], prefix: str) -> None:
        for key, thing in list(members.items()):
            name = prefix + key
            if not prefix and is_mod_function(thing):
                table: dict[str, Any] = mod._functions_
            elif isinstance(thing, type) and owner_of(thing):
                table = mod._types_ if is_stored_type(thing) else {}
                if thing.__module__ == module.__name__:
                    if thing.__qualname__ == name:
                        note(own_members(thing), f"{name}.")
                    if table is mod._types_ and "__place__" not in vars(thing):
                        _name_type(mod, module, thing, name, path)
                        if issubclass(thing, Node):
                            check_node_class(thing, mod)
                        if not issubclass(thing, enum.Enum | tuple):
                            mod._warnings_ += shared_attributes(thing, mod)
            else:
                continue
            table[f"{path}.{name}".lstrip(".")] = thing
            if name not in table or owner_of(table[name]) != mod.id:
                table[name] = thing

    note(vars(module), "")


def _name_type(mod: Mod, module: ModuleType, cls: Any, name: str, path: str) -> None:
    """A class made by a function goes by its variable, and one of two namesakes by its file too."""
    lines = linecache.getlines(module.__file__ or "")
    starts = (f"class {cls.__name__}(", f"class {cls.__name__}:")
    line = next((n for n, text in enumerate(lines, 1) if text.lstrip().startswith(starts)), None)
    cls.__place__ = (module.__file__, line)
    if "<locals>" in cls.__qualname__:
        cls.__stored_name__ = f"{mod.id}:{name}"
    elif cls.__qualname__ != name:  # as in `State = Enum("Mood", ...)`
        is_free = getattr(module, cls.__qualname__, cls) is cls
        if not (is_free and mod._types_.setdefault(cls.__qualname__, cls) in (cls,)):
            cls.__stored_name__ = f"{mod.id}:{name}"
    namesake: Any = mod._types_.get(name)
    if namesake not in (None, cls) and owner_of(namesake) == mod.id:
        for each in (namesake, cls):
            if within := split_module(each.__module__)[1]:
                each.__stored_name__ = f"{mod.id}:{within}.{name}"
        if not path:
            mod._types_[name] = cls


def _import(
    mod: Mod,
    name: str,
    globals: Any = None,
    locals: Any = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> ModuleType:
    top, _, rest = name.partition(".")
    if level or top != "mods":
        try:
            return builtins.__import__(name, globals, locals, fromlist or (), level)
        except ModuleNotFoundError as error:
            if not level and error.name == top and (own := mod._edition_.files.find(f"{top}.py")):
                advice = f"import a mod's own file with a dot: `from .{own[:-3]} import ...`"
                raise ModuleNotFoundError(advice, name=top) from None
            raise
    wanted = [rest.partition(".")[0]] if rest else [each for each in fromlist or () if each != "*"]
    reachable = {other.id: other.module for other in (*mod._needs_.values(), mod)}
    for other in wanted:
        if other not in reachable:
            if any(need.id == other for need in mod._edition_.manifest.optional):
                raise ModuleNotFoundError(f'the optional mod "{other}" is not running', name=name)
            advice = suggest(other, mod._needs_) if nearest(other, mod._needs_) else ""
            raise ImportError(
                f'add "{other}" to `requires` in mod.toml before importing it.{advice}'
            )
    if rest:
        real = reachable[wanted[0]].__name__ + rest.removeprefix(wanted[0])
        module = builtins.__import__(real, None, None, fromlist or ("__name__",))
        if fromlist:
            return module
    namespace = ModuleType("mods")
    vars(namespace).update(reachable)
    return namespace


def load(mod: Mod, engine_hooks: Container[str] = (), stops: bool = True) -> None:
    """Run the mod's `__init__.py`. Whatever happens, `retire` must follow one day.

    `stops` says whether `breakpoint()` works in it.
    """
    if _finder not in sys.meta_path:
        sys.meta_path.insert(0, _finder)
    loader = _Loader(mod, engine_hooks, stops)
    _finder.loaders[loader.package] = loader
    spec = loader.find(loader.package)
    assert spec is not None  # a mod has at least its manifest
    sys.modules[loader.package] = mod.module = importlib.util.module_from_spec(spec)
    with collecting(mod._marked_), undoing_changes(mod):
        loader.exec_module(mod.module)
    mod._is_loaded_ = True


def retire(mod: Mod) -> None:
    """Let go of a mod's modules. They are not changed, so code still running in them is safe."""
    for name in mod._modules_:
        sys.modules.pop(name, None)
        _finder.loaders.pop(name, None)
        loggers.take_back(name)
