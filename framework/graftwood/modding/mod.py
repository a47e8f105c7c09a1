"""A running mod."""

import re
import sys
from collections.abc import Callable, Mapping
from types import MappingProxyType, ModuleType
from typing import Any

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.hooks.markers import Marked
from graftwood.modding.shelf import Edition


class Mod:
    """One of `game.mods`. When its code is reloaded, another takes its place."""

    module: ModuleType
    """Its `__init__.py`. A mod of data alone has an empty one."""

    def __init__(
        self, edition: Edition, settings: Mapping[str, Any], needs: "dict[str, Mod]", recipe: object
    ) -> None:
        self.id: str = edition.manifest.id
        self.version: str = edition.manifest.version
        self.name: str = edition.manifest.name
        self.path: str = edition.files.root
        self.settings: Mapping[str, Any] = MappingProxyType(dict(settings))
        """Changing one reloads the mod, so they may be read once, at import."""
        self._edition, self._needs, self._recipe = edition, needs, recipe
        self._marked = Marked(self.id)
        self._types: dict[str, type] = {}
        self._functions: dict[str, Callable[..., Any]] = {}
        self._modules: list[str] = []
        self._mentioned: dict[str, bool] = {}
        self._fingerprints: dict[str, int] = {}
        """Of each function's code, by long name, to tell which ones an edit changed."""

    def read(self, path: str) -> bytes:
        """One of the mod's own files, from its folder or its zip."""
        files = self._edition.files
        if (found := files.find(path)) is None:
            raise GraftwoodError(f'"{self.id}" has no file "{path}".{suggest(path, files)}')
        return files[found]

    def _mentions(self, attribute: str) -> bool:
        """Whether its code or its scenes could be using an attribute of this name."""
        if attribute not in self._mentioned:
            use = re.compile(rb"""[."']%b\b""" % re.escape(attribute).encode())
            files = self._edition.files
            texts = (files[path] for path in files if path.endswith((".py", ".toml")))
            self._mentioned[attribute] = any(map(use.search, texts))
        return self._mentioned[attribute]

    def __repr__(self) -> str:
        return f"<Mod {self.id} {self.version}>"


def this_mod() -> Mod:
    """The mod whose code calls this: `SPEED = this_mod().settings["speed"]`."""
    mod = sys._getframe(1).f_globals.get("__mod__")
    if not isinstance(mod, Mod):
        raise GraftwoodError("this_mod() works only in a mod that a game has loaded.")
    return mod
