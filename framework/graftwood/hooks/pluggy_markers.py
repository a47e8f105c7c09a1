"""Find the functions of a mod that bear only pluggy's own markers.

Those leave an attribute and tell nobody, so each module is scanned once it has run.
"""

import inspect
from collections.abc import Container, Iterator
from dataclasses import replace
from types import ModuleType
from typing import Any

from graftwood.base.faults import problem_at
from graftwood.base.problems import Problem
from graftwood.hooks.markers import (
    NO_HISTORY,
    NO_OBJECTS,
    PROJECT,
    HookSpec,
    Implementation,
    Marked,
)
from graftwood.scene.fields import own_members

_IMPL, _SPEC = f"{PROJECT}_impl", f"{PROJECT}_spec"


def collect(module: ModuleType, marked: Marked, engine_hooks: Container[str]) -> list[Problem]:
    """Add what `module` defines to `marked`. Returns warnings for what cannot work."""
    known = {each.function for each in marked.impls} | {spec.function for spec in marked.specs}
    warnings = []

    def warn(function: Any, message: str, code: str) -> None:
        warnings.append(replace(problem_at(function, marked.mod, message, code), warning=True))

    for name, function, is_method in _functions(module):
        marks = vars(function)
        if not marks or function in known:
            continue
        known.add(function)
        if is_method:
            if _IMPL in marks or _SPEC in marks:
                warn(
                    function,
                    f"{function.__qualname__} is never called; {NO_OBJECTS}",
                    "plugin-object",
                )
        elif _IMPL in marks:
            _insert(marked, _implementation(name, function, marks[_IMPL], marked.mod))
        elif _SPEC in marks and marks[_SPEC].get("historic"):
            warn(function, NO_HISTORY, "bad-hook")
        elif _SPEC in marks:
            combine: Any = "first" if marks[_SPEC].get("firstresult") else "all"
            marked.specs.append(HookSpec(function, combine, None, marked.mod, lenient=True))
        elif name in engine_hooks and any(mark.endswith("_impl") for mark in marks):
            advice = f'Mark it with pluggy.HookimplMarker("{PROJECT}"), or graftwood.hookimpl.'
            warn(function, f"{name} has another project's marker. {advice}", "bad-hook")
    return warnings


def _functions(module: ModuleType) -> Iterator[tuple[str, Any, bool]]:
    """Those that it defines, at its top level and in its classes."""
    for name, thing in list(vars(module).items()):
        if inspect.isfunction(thing) and thing.__module__ == module.__name__:
            yield name, thing, False
        elif isinstance(thing, type) and thing.__module__ == module.__name__:
            for member in own_members(thing).values():
                if isinstance(member, staticmethod | classmethod):
                    member = member.__func__
                if inspect.isfunction(member):
                    yield name, member, True


def _implementation(name: str, function: Any, options: dict[str, Any], mod: str) -> Implementation:
    return Implementation(
        function,
        options.get("specname") or name,
        mod,
        wrapper=options["wrapper"] or options["hookwrapper"],
        optional=options["optionalhook"],
        tryfirst=options["tryfirst"],
        trylast=options["trylast"],
        hookwrapper=options["hookwrapper"],
        lenient=True,
    )


def _insert(marked: Marked, impl: Implementation) -> None:
    """At its place in the order of its file."""
    mine = impl.problem("")
    places = enumerate(other.problem("") for other in marked.impls)
    later = (at for at, p in places if p.file == mine.file and (p.line or 0) > (mine.line or 0))
    marked.impls.insert(next(later, len(marked.impls)), impl)
