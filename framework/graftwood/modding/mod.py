"""A running mod."""

import re
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from functools import cached_property
from itertools import islice
from types import CodeType, MappingProxyType, ModuleType
from typing import Any, TypeVar

from graftwood.base.faults import callers
from graftwood.base.problems import GraftwoodError, Problem, suggest
from graftwood.hooks.markers import Marked
from graftwood.hooks.registry import Plugin
from graftwood.modding.altering.monkeypatches import Change
from graftwood.modding.altering.wraps import Wrap
from graftwood.modding.sources.edition import Edition
from graftwood.modding.sources.options import Option
from graftwood.scene.fields import SCALARS
from graftwood.scene.node import Node
from graftwood.scene.vector import Vector2
from graftwood.state.kinds.custom import CustomKind

T = TypeVar("T")


class Mod:
    """One of `game.mods`. When its code is reloaded, another takes its place.

    - `id`, `version`, `name`: as its manifest gives them.
    - `path`: its folder, which may lie inside a zip.
    """

    module: ModuleType
    """Its `__init__.py`. A mod of data alone has an empty one."""

    def __init__(
        self, edition: Edition, settings: Mapping[str, Any], needs: "dict[str, Mod]", recipe: object
    ) -> None:
        self.id: str = edition.manifest.id
        self.version: str = edition.manifest.version
        self.name: str = edition.manifest.name
        self.path: str = edition.files.root
        # A copy, since games share a manifest.
        self.settings: Mapping[str, Any] = MappingProxyType(deepcopy(dict(settings)))
        """Changing one reloads the mod, so they may be read once, at import."""
        self.options: Mapping[str, Option] = MappingProxyType(edition.manifest.options)
        """The settings that it offers to players, by name, in the manifest's order."""
        self._former_ = edition.manifest.former_fields
        self._edition_, self._needs_, self._recipe_ = edition, needs, recipe
        self._reach_ = reach_of(needs.values())
        """All that it depends on, directly or not, each after its own dependencies."""
        self._wanted_ = str(edition.manifest.graftwood)
        self._formats_ = formats_for(edition, needs.values())
        self._is_loaded_ = False
        self._marked_ = Marked(self.id)
        self._wraps_: list[Wrap] = []
        self._changes_: dict[Mod, list[Change]] = {}
        """Its monkeypatches, by the mod that they change."""
        self._types_: dict[str, type] = {}
        self._functions_: dict[str, Callable[..., Any]] = {}
        self._kinds_: list[CustomKind] = []
        self._warnings_: list[Problem] = []
        self._audits_: list[Callable[[Mapping[str, Mod]], Iterable[Problem]]] = []
        """Each is given the running mods after every change, and says what does not fit."""
        self._modules_: list[str] = []
        self._mentioned: dict[str, bool] = {}
        self._code_: dict[str, CodeType] = {}
        """Of each module that it has run."""

    def read(self, path: str) -> bytes:
        """One of the mod's own files, from its folder or its zip."""
        files = self._edition_.files
        if (found := files.find(path)) is None:
            raise GraftwoodError(f'"{self.id}" has no file "{path}".{suggest(path, files)}')
        return files[found]

    @cached_property
    def _plugin_(self) -> Plugin:
        return Plugin(self.module, self._marked_)

    def _mentions_(self, attribute: str) -> bool:
        """Whether its code or its scenes could be using an attribute of this name."""
        if attribute not in self._mentioned:
            use = re.compile(rb"""[."']%b\b""" % re.escape(attribute).encode())
            files = self._edition_.files
            texts = (files[path] for path in files if path.endswith((".py", ".toml")))
            self._mentioned[attribute] = any(map(use.search, texts))
        return self._mentioned[attribute]

    def _names_in_code_(self, word: str) -> bool:
        files, use = self._edition_.files, re.compile(rb"\b%b\b" % re.escape(word).encode())
        return any(use.search(files[path]) for path in files if path.endswith(".py"))

    def __repr__(self) -> str:
        return f"<Mod {self.id} {self.version}>"


def reach_of(needs: Iterable[Mod]) -> tuple[Mod, ...]:
    return tuple(dict.fromkeys(mod for need in needs for mod in (*need._reach_, need)))


def formats_for(edition: Edition, needs: Iterable[Mod]) -> frozenset[str]:
    """The endings of the asset formats that a mod declares, or gets from those it depends on."""
    return frozenset(edition.manifest.formats).union(*(need._formats_ for need in needs))


def this_mod() -> Mod:
    """The mod whose code calls this: `SPEED = this_mod().settings["speed"]`."""
    return calling_mod("this_mod()")


def value_kind(cls: type[T], *, save: Callable[[T], Any], load: Callable[[Any], T]) -> None:
    """Let fields hold instances of a class: `value_kind(Dice, save=str, load=Dice.parse)`.

    `save` turns one into anything that a field can hold, and `load` turns that back. Saves, scenes,
    reloads, rewinds and the inspector all use the pair. Call this as the mod is imported.
    """
    mod = calling_mod("value_kind()")
    if mod._is_loaded_:
        raise GraftwoodError("value_kind() ran after its mod had loaded. Call it at the top level.")
    if not (isinstance(cls, type) and callable(save) and callable(load)):
        raise GraftwoodError("value_kind() takes a class, and functions as `save` and `load`.")
    if cls in (*SCALARS, list, tuple, dict, bytes, Vector2) or issubclass(cls, Node):
        raise GraftwoodError(f"fields hold a {cls.__name__} already. Remove this value_kind().")
    mod._kinds_.append(CustomKind(f"{mod.id}:{cls.__qualname__}", cls, save, load))


def calling_mod(function: str) -> Mod:
    """The mod that called `function`, which calls this."""
    mod = next(islice(callers(), 2, None)).f_globals.get("__mod__")
    if not isinstance(mod, Mod):
        raise GraftwoodError(f"{function} works only in a mod that a game has loaded.")
    return mod
