"""A game's pluggy `PluginManager`: the one registry of its hooks and their implementations.

It lasts as long as the game, and a reload registers again only the mods that changed. So a
reference to it, and a monitor on it, stay good.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from types import ModuleType
from typing import Any, NamedTuple, NoReturn

import pluggy

from graftwood.base.ownership import owner_of
from graftwood.base.problems import GraftwoodError, Problem
from graftwood.hooks.markers import PROJECT, HookSpec, Implementation, Marked
from graftwood.hooks.validation import objection

Call = Callable[[str, Sequence[pluggy.HookImpl], Mapping[str, Any]], Any]
_OURS = "graftwood"
"""The key, among pluggy's options for an implementation, of our own account of it."""


class Plugin(NamedTuple):
    module: ModuleType
    marked: Marked


class Monitor(NamedTuple):
    before: Callable[..., object]
    after: Callable[..., object]


class Registry(pluggy.PluginManager):
    """Each running mod's module is a plugin, under the mod's id. `call` runs a hook."""

    def __init__(self, call: Call) -> None:
        super().__init__(PROJECT)
        self.specs: dict[str, HookSpec] = {}
        self.monitors: list[Monitor] = []
        self.load_order: dict[str, int] = {}
        self._call = call
        self._plugins: dict[str, Plugin] = {}
        self._options: dict[str, Any] = {}
        """By attribute, what pluggy is to find on the object that it is being given."""
        self._warnings: dict[str, list[Problem]] = {}

    def update(self, specs: Mapping[str, HookSpec], plugins: dict[str, Plugin]) -> list[Problem]:
        """Match the running mods. Returns warnings for optional implementations left out."""
        # A hook goes by its reserved name only while a mod's own has the plain one.
        specs = {n: s for n, s in specs.items() if n == s.name or specs[s.name] is not s}
        old, is_new = self._plugins, specs != self.specs
        changed = {name for name, plugin in old.items() if plugins.get(name) is not plugin}
        self.monitors[:] = [m for m in self.monitors if changed.isdisjoint(map(owner_of, m))]
        for name in old if is_new else changed:
            super().unregister(name=name)
            self._warnings.pop(name, None)
        if is_new:
            self._declare(specs)
        for name, plugin in plugins.items():
            if is_new or name in changed or name not in old:
                self._register(name, plugin)
        self._plugins, self.load_order = plugins, dict(zip(plugins, count()))
        return [warning for warnings in self._warnings.values() for warning in warnings]

    def _declare(self, specs: dict[str, HookSpec]) -> None:
        vars(self.hook).clear()
        self.specs, holder = specs, ModuleType("hooks")
        vars(holder).update({name: spec.function for name, spec in specs.items()})
        self._options = {n: vars(spec.function)[f"{PROJECT}_spec"] for n, spec in specs.items()}
        super().add_hookspecs(holder)

    def _register(self, name: str, plugin: Plugin) -> None:
        """pluggy looks among a module's attributes, and a mod's functions may share a name or
        lie in its other files. So each is lent a name for as long as this takes."""
        members, functions, self._options = vars(plugin.module), {}, {}
        for index, impl in enumerate(plugin.marked.impls):
            if hook := self._hook_for(impl):
                functions[lent := f"_hookimpl {index:05}"] = impl.function
                self._options[lent] = impl.options | {"specname": hook, _OURS: (impl, index)}
        own_dir = members.get("__dir__")
        members.update(functions, __dir__=functions.keys)
        try:
            super().register(plugin.module, name)
        finally:
            for lent in (*functions, "__dir__"):
                del members[lent]
            members.update({"__dir__": own_dir} if own_dir else {})

    def _hook_for(self, impl: Implementation) -> str | None:
        if impl.hook not in self.specs:  # it is reserved, or optional and absent
            plain = impl.hook[1:-1]
            return plain if plain in self.specs and self.specs[plain].since else None
        spec = self.specs[impl.hook]
        if spec.since and impl.hook == spec.name:  # it meant some mod's hook of this name
            return None
        if impl.optional and (problem := objection(impl, spec)):  # of a mod it does not depend on
            self._warnings.setdefault(impl.mod, []).append(replace(problem, warning=True))
            return None
        return impl.hook

    def ranked(self, hook_impl: pluggy.HookImpl, hook: str) -> tuple[Implementation, int, int]:
        """Our account of an implementation, with its place in load order and in its mod."""
        options: Mapping[str, Any] = hook_impl.opts
        impl, index = options.get(_OURS) or (Implementation(hook_impl.function, hook, ""), 0)
        return impl, self.load_order.get(impl.mod, len(self.load_order)), index

    # pluggy's own methods

    def parse_hookimpl_opts(self, plugin: object, name: str) -> Any:
        return self._options.get(name)

    def parse_hookspec_opts(self, module_or_class: object, name: str) -> Any:
        return self._options.get(name)

    def _hookexec(
        self,
        hook_name: str,
        methods: Sequence[pluggy.HookImpl],
        kwargs: Mapping[str, object],
        firstresult: bool,
    ) -> Any:
        return self._call(hook_name, methods, kwargs)

    def add_hookcall_monitoring(
        self, before: Callable[..., object], after: Callable[..., object]
    ) -> Callable[[], None]:
        """As pluggy's. A mod's monitor lasts until that mod is reloaded or removed."""
        self.monitors.append(monitor := Monitor(before, after))

        def undo() -> None:
            self.monitors[:] = [other for other in self.monitors if other is not monitor]

        return undo

    def register(self, *args: Any, **keywords: Any) -> NoReturn:
        """Refused, like each method that would change the plugins: they follow from the mods."""
        raise GraftwoodError(
            "a game's plugins are its mods, so that saves, rewinds and reloads can follow them. "
            "Put the hooks in a mod as top-level functions, and their state in an autoload node. "
            "To leave a mod out, run `graftwood mods disable`. To watch calls, use "
            "add_hookcall_monitoring(before, after).",
            code="plugin-object",
        )

    unregister = set_blocked = add_hookspecs = load_setuptools_entrypoints = register
