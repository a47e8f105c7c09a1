"""Match a mod's implementations to the hooks that it can see, and report any that fits none."""

import inspect
from collections.abc import Container, Mapping
from dataclasses import replace
from types import ModuleType

from graftwood.base.annotations import signature_of
from graftwood.base.problems import Problem, nearest, suggest
from graftwood.base.version import asks_for
from graftwood.hooks.markers import HookSpec, Implementation, Marked
from graftwood.scene.namespaces import kept_advice, reserved


def specs_in(module: ModuleType) -> dict[str, HookSpec]:
    """The engine's hooks. One that a later release added is there by its reserved name too, which
    still leads to it when a mod has kept a hook of its own of that name."""
    found = (getattr(thing, "__hookspec__", None) for thing in vars(module).values())
    specs = {spec.name: spec for spec in found if isinstance(spec, HookSpec)}
    return specs | {reserved(name): spec for name, spec in specs.items() if spec.since}


def bind(
    marked: Marked, specs: Mapping[str, HookSpec], reach: Container[str], wanted: str
) -> list[Problem]:
    """Leave in `marked` the implementations that can run, and return what is wrong with the rest.

    `reach` holds the mods whose hooks it may implement, and `wanted` is its range of Graftwoods.
    """
    visible = {spec.name: spec for spec in specs.values() if spec.mod is None}
    visible |= {spec.name: spec for spec in specs.values() if spec.mod and spec.mod in reach}
    visible |= {spec.name: spec for spec in marked.specs}
    problems, impls, marked.impls = [], marked.impls, []
    for impl in impls:
        spec, problem = visible.get(impl.hook), None
        if spec and spec.since and impl.optional and not asks_for(wanted, spec.since):
            advice = kept_advice(f'The optional hook "{impl.hook}"', spec.since)
            problems.append(replace(impl.problem(advice, "kept-name"), warning=True))
        elif spec:
            problem = objection(impl, spec)
            impl = replace(impl, hook=reserved(impl.hook)) if spec.since else impl
        elif not impl.optional:
            advice = suggest(impl.hook, visible) or " If a mod declares it, require that mod."
            if impl.lenient and not nearest(impl.hook, visible):
                advice += " If this function hides its spec, rename it and give `specname`."
            if impl.hook in specs:
                advice = f' Add "{specs[impl.hook].mod}" to `requires` in mod.toml.'
            problem = impl.problem(f'there is no hook "{impl.hook}" here.{advice}', "unknown-hook")
        if problem:
            problems.append(replace(problem, warning=impl.lenient))
        else:
            marked.impls.append(impl)
    return problems


def objection(impl: Implementation, spec: HookSpec) -> Problem | None:
    """Why `impl` cannot answer `spec`. It covers all that pluggy would refuse to register."""
    function = impl.function
    offered = list(spec.parameters)
    for name, parameter in signature_of(function).parameters.items():
        if parameter.kind is not parameter.POSITIONAL_OR_KEYWORD:
            message = f'name each argument of a hook plainly; "{parameter}" cannot be filled.'
            return impl.problem(message)
        if name not in offered and parameter.default is parameter.empty:
            close = suggest(name, offered) if nearest(name, offered) else ""
            return impl.problem(
                f'the hook "{spec.name}" has no argument "{name}".{close} '
                f"It offers: {', '.join(offered) or 'none'}."
            )
    yields = inspect.isgeneratorfunction(function)
    if inspect.iscoroutinefunction(function) and not spec.awaitable:
        message = (
            f'"{spec.name}" is not awaitable. Use a plain `def`, and node.start(...) inside it.'
        )
    elif not impl.wrapper and (yields or inspect.isasyncgenfunction(function)):
        message = "this yields, so it would never run. Mark it `@hookimpl(wrapper=True)`."
    elif impl.wrapper and not yields:
        message = "a wrapper is a plain `def` that yields once: `result = yield`, `return result`."
    else:
        return None
    return impl.problem(message)
