"""Register a mod's hooks with pluggy, and turn what it refuses into a problem at the right line."""

import inspect
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

import pluggy

from graftwood.base.problems import GraftwoodError, nearest, suggest
from graftwood.hooks.markers import Impl, Marked, Spec

_PROJECT = "graftwood"


def specs_in(module: ModuleType) -> dict[str, Spec]:
    found = (getattr(thing, "__hookspec__", None) for thing in vars(module).values())
    return {spec.name: spec for spec in found if isinstance(spec, Spec)}


def refusal(function: Callable[..., Any], mod: str | None, message: str) -> GraftwoodError:
    code = inspect.unwrap(function).__code__
    return GraftwoodError(message, mod=mod, file=code.co_filename, line=code.co_firstlineno)


def validate(marked: Marked, visible: Mapping[str, Spec], others: Mapping[str, Spec]) -> None:
    """`visible` are the hooks that the mod may implement; `others`, all that exist."""
    for impl in marked.impls:
        spec = visible.get(impl.hook)
        if spec is None and impl.optional:
            continue
        if spec is None:
            advice = suggest(impl.hook, visible) or " If a mod declares it, require that mod."
            if impl.hook in others:
                advice = f' Add "{others[impl.hook].mod}" to `requires` in mod.toml.'
            raise refusal(impl.function, impl.mod, f'there is no hook "{impl.hook}" here.{advice}')
        if message := _objection(impl, spec):
            raise refusal(impl.function, impl.mod, message)


def register(manager: pluggy.PluginManager, spec: Spec, impls: list[Impl]) -> pluggy.HookCaller:
    """Declare `spec` to a manager, and register `impls` so that pluggy calls them in that order."""
    specs = ModuleType("specs")
    mark = pluggy.HookspecMarker(_PROJECT)
    setattr(specs, spec.name, mark(spec.function, firstresult=spec.combine != "all"))
    manager.add_hookspecs(specs)
    for index, impl in reversed(list(enumerate(impls))):
        plugin = ModuleType(f"{impl.mod}#{index}")
        implement = pluggy.HookimplMarker(_PROJECT)(specname=spec.name, wrapper=impl.wrapper)
        setattr(plugin, spec.name, implement(impl.function))
        manager.register(plugin)
    caller: pluggy.HookCaller = getattr(manager.hook, spec.name)
    return caller


def _objection(impl: Impl, spec: Spec) -> str | None:
    function = impl.function
    offered = list(inspect.signature(spec.function).parameters)
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is not parameter.POSITIONAL_OR_KEYWORD:
            return f'name each argument of a hook plainly; "{parameter}" cannot be filled.'
        if name not in offered and parameter.default is parameter.empty:
            close = suggest(name, offered) if nearest(name, offered) else ""
            return (
                f'the hook "{spec.name}" has no argument "{name}".{close} '
                f"It offers: {', '.join(offered) or 'none'}."
            )
    if inspect.iscoroutinefunction(function) and not spec.awaitable:
        return f'"{spec.name}" is not awaitable. Use a plain `def`, and node.start(...) inside it.'
    if not impl.wrapper and (
        inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function)
    ):
        return "this yields, so it would never run. Mark it `@hookimpl(wrapper=True)`."
    try:
        register(pluggy.PluginManager(_PROJECT), spec, [impl])
    except pluggy.PluginValidationError as error:
        if impl.wrapper and not inspect.isgeneratorfunction(function):
            return "a wrapper is a plain `def` that yields once: `result = yield`, `return result`."
        return str(error).splitlines()[-1]
    return None
