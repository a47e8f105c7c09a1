"""Warn of hook functions that Python accepts and that nothing will ever call."""

import ast
import inspect
import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from graftwood.base.annotations import signature_of
from graftwood.base.faults import problem_at
from graftwood.base.ownership import split_module
from graftwood.base.problems import GraftwoodError, Problem
from graftwood.hooks.markers import HookSpec
from graftwood.modding.loading.importer import source_text
from graftwood.modding.mod import Mod
from graftwood.modding.sources.files import Files

_MARKERS = ("hookimpl", "hookspec", "around")


def code_files(files: Files) -> dict[str, bytes]:
    """Each Python file but the mod's tests, which a game never imports."""
    return {p: data for p, data in files.items() if p.endswith(".py") and p[:6] != "tests/"}


@lru_cache(maxsize=64)
def syntax_nodes(source: bytes) -> list[ast.AST]:
    """Empty for a file that does not parse, which `check` reports."""
    try:
        return list(ast.walk(ast.parse(source_text(source, "", ""))))
    except (SyntaxError, ValueError, RecursionError, MemoryError, GraftwoodError):
        return []


def oversights(mod: Mod, specs: Mapping[str, HookSpec]) -> Iterator[Problem]:
    for problem in (*_undecorated(mod, specs), *_unimported(mod)):
        yield replace(problem, warning=True)


def _undecorated(mod: Mod, specs: Mapping[str, HookSpec]) -> Iterator[Problem]:
    """Functions with a hook's name and arguments, which the mod does not use in any other way."""
    reach = {None, *(other.id for other in mod._reach_)}
    hooks = {name: spec for name, spec in specs.items() if spec.mod in reach}
    hooks |= {spec.name: spec for spec in mod._marked_.specs}
    for cls, function in _namesakes(mod, hooks):
        name = function.__name__
        arguments = list(signature_of(function).parameters)[1 if cls else 0 :]
        fits = set(arguments) <= signature_of(hooks[name].function).parameters.keys()
        if not fits or (cls and not arguments) or _is_used(mod, name):
            continue
        message = (
            f'"{name}" is a hook, but this function is never called. Put `@hookimpl` above it.'
        )
        if cls:
            message = (
                f'"{name}" is a hook, but a method is never called for one. Make this a top-level '
                "function without `self`, under `@hookimpl`."
            )
        yield problem_at(function, mod.id, message, "unused-hook")


def _namesakes(mod: Mod, hooks: Mapping[str, HookSpec]) -> Iterator[tuple[type | None, Any]]:
    marked = mod._marked_
    taken = {each.function for each in (*marked.impls, *mod._wraps_)}  # type: ignore[attr-defined]
    taken.update(map(inspect.unwrap, list(taken)))
    for module in filter(None, map(sys.modules.get, mod._modules_)):
        classes = [thing for thing in vars(module).values() if isinstance(thing, type)]
        for cls in (None, *(each for each in classes if each.__module__ == module.__name__)):
            members = vars(cls or module)
            for name in sorted(hooks.keys() & members.keys()):
                function = members[name]
                if (
                    inspect.isfunction(function)
                    and (function.__module__, function.__name__) == (module.__name__, name)
                    and inspect.unwrap(function) not in taken
                    and not any(mark.endswith(("_impl", "_spec")) for mark in vars(function))
                    and not (cls and any(name in vars(base) for base in cls.__mro__[1:]))
                ):
                    yield cls, function


def _is_used(mod: Mod, name: str) -> bool:
    """Importing it is no use, and neither is calling the hook."""
    files = mod._edition_.files
    if any(f'"{name}"'.encode() in data for path, data in files.items() if path.endswith(".toml")):
        return True
    return any(
        (isinstance(node, ast.Name) and node.id == name)
        or (isinstance(node, ast.Attribute) and node.attr == name and not _is_hook(node.value))
        for source in code_files(files).values()
        for node in syntax_nodes(source)
    )


def _is_hook(node: ast.AST) -> bool:
    return getattr(node, "attr", getattr(node, "id", "")) == "hook"


def _unimported(mod: Mod) -> Iterator[Problem]:
    """A file that is imported only on some condition, such as for an optional mod, is let be."""
    files = mod._edition_.files
    sources = {_module_of(path): path for path in code_files(files)}
    reached = [split_module(name)[1] for name in mod._modules_]
    marks = re.compile(rf"@[\w.]*({'|'.join(_MARKERS)})\b")
    idle = [
        name
        for name, path in sources.items()
        if name not in reached and marks.search(files[path].replace(b"\0", b"").decode("latin-1"))
    ]
    for name in reached if idle else ():
        named = _imported_names(files[sources[name]]) if name in sources else set()
        reached += [n for n in sources if n not in reached and named.issuperset(n.split(".")[-1:])]
    for name in idle:
        if name not in reached and (line := _first_marker(files[sources[name]])):
            package, _, last = name.rpartition(".")
            message = (
                "nothing imports this file, so its hooks and wrappers never run. Add "
                f"`from .{package} import {last}` to __init__.py."
            )
            yield Problem(message, mod.id, files.locate(sources[name]), line, code="unused-hook")


def _module_of(path: str) -> str:
    return path.removesuffix(".py").removesuffix("__init__").strip("/").replace("/", ".")


def _imported_names(source: bytes) -> set[str]:
    names = []
    for node in syntax_nodes(source):
        if isinstance(node, ast.ImportFrom) and node.level and node.module:
            names.append(node.module)
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None) or ""
            paths = (f"{module}.{alias.name}".lstrip(".") for alias in node.names)
            names += [p for p in paths if getattr(node, "level", 0) or p.startswith("mods.")]
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith("import_module"):
            names += [str(each.value) for each in node.args if isinstance(each, ast.Constant)]
    return {part for name in names for part in name.split(".")}


def _first_marker(source: bytes) -> int | None:
    lines = (
        decorator.lineno
        for node in syntax_nodes(source)
        for decorator in getattr(node, "decorator_list", ())
        if ast.unparse(getattr(decorator, "func", decorator)).rpartition(".")[2] in _MARKERS
    )
    return min(lines, default=None)
