"""Statements that do nothing. A running game warns of one when it is reached; this finds all."""

import ast
import inspect
import sys
from collections.abc import Iterator
from contextlib import suppress
from types import ModuleType
from typing import Any

from graftwood.base.problems import GraftwoodError, Problem
from graftwood.game import OWN_ATTRIBUTES, Game, runtime_of, unknown_attribute
from graftwood.modding.loading.importer import source_text
from graftwood.modding.mod import Mod
from graftwood.scene.routines import wait
from graftwood.scene.unawaited import advice
from graftwood.state.catalog import builtin_types


def idle_statements(game: Game) -> Iterator[Problem]:
    classes = [
        *builtin_types().values(),
        *(c for m in game.mods.values() for c in m._types_.values()),
    ]
    is_async: dict[str, bool] = {}  # by name, whether every method of that name is
    for name, member in (item for cls in classes for item in vars(cls).items()):
        is_async[name] = is_async.get(name, True) and inspect.iscoroutinefunction(member)
    for mod in game.mods.values():
        for module, file, tree in _sources(mod):
            for node, owner in _statements(tree, module):
                for message, code in _mistakes(node, game, module, owner, is_async):
                    yield Problem(message, mod.id, file, node.lineno, code=code, warning=True)


def _sources(mod: Mod) -> Iterator[tuple[ModuleType, str, ast.AST]]:
    files = mod._edition_.files
    modules = {
        getattr(sys.modules[name], "__file__", ""): sys.modules[name]
        for name in mod._modules_
        if name in sys.modules
    }
    for path in files:
        if module := modules.get(file := files.locate(path)):
            with suppress(SyntaxError, GraftwoodError, RecursionError):
                yield module, file, ast.parse(source_text(files[path], file, mod.id))


def _statements(tree: ast.AST, module: ModuleType) -> Iterator[tuple[ast.stmt, Any]]:
    """Each with the top-level class that it stands in."""
    for top in ast.iter_child_nodes(tree):
        owner = vars(module).get(top.name) if isinstance(top, ast.ClassDef) else None
        yield from ((node, owner) for node in ast.walk(top) if isinstance(node, ast.stmt))


def _mistakes(
    node: ast.stmt, game: Game, module: ModuleType, owner: Any, is_async: dict[str, bool]
) -> Iterator[tuple[str, str]]:
    match node:
        case ast.Assign([ast.Attribute(ast.Name("game") | ast.Attribute(_, "game"), name)]):
            if not hasattr(Game, name) and name not in OWN_ATTRIBUTES:
                yield unknown_attribute(name), "unknown-attribute"
        case ast.Expr(ast.Call(called)):
            found, guess = _resolve(called, {**vars(module), "self": owner}), False
            if found is None and isinstance(called, ast.Attribute):
                guess = is_async.get(called.attr, False) and not hasattr(list, called.attr)
                if ast.unparse(called.value).endswith("game.hook"):
                    specs = runtime_of(game).reloader.running.specs
                    guess = called.attr in specs and specs[called.attr].awaitable
            if guess or found is wait or inspect.iscoroutinefunction(found):
                name = ast.unparse(called).rpartition(".")[2]
                yield advice(f"{name}(...)", found is wait), "never-awaited"


def _resolve(node: ast.expr, names: dict[str, Any]) -> Any:
    if isinstance(node, ast.Attribute):
        return inspect.getattr_static(_resolve(node.value, names), node.attr, None)
    return names.get(node.id) if isinstance(node, ast.Name) else None
