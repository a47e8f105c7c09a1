"""Find the line behind a monkeypatch, and say what to write in its place."""

import ast
import inspect
import linecache
import sys
from collections.abc import Iterator
from types import ModuleType

from graftwood.base.problems import Problem
from graftwood.modding.altering.marker import defaults_advice, header
from graftwood.modding.altering.monkeypatches import ABSENT, Change
from graftwood.modding.mod import Mod

_MUTATORS = """add append clear discard extend insert pop popitem remove reverse setdefault sort
update""".split()  # noqa: SIM905


def monkeypatch_warnings(mod: Mod) -> Iterator[Problem]:
    """A change that the other mod's own code made, as a `register(...)` does, gets none."""
    changes = [change for each in mod._changes_.values() for change in each]
    for module in filter(None, map(sys.modules.get, mod._modules_ if changes else ())):
        file = module.__file__ or ""
        nodes = list(ast.walk(ast.parse("".join(linecache.getlines(file)))))
        for change in changes[:]:
            if line := min(_lines(change, module, nodes), default=None):
                changes.remove(change)
                message = (
                    f'this changes {label(change)} of "{change.holder.mod.id}" directly. That is '
                    f"undone with this mod, but not guarded. {_instead(change)}"
                )
                yield Problem(message, mod.id, file, line, code="monkeypatch", warning=True)


def label(change: Change) -> str:
    """Such as "Queen.power" or "MOVES"."""
    return ".".join(filter(None, [change.holder.name, change.key]))


def _lines(change: Change, module: ModuleType, nodes: list[ast.AST]) -> Iterator[int]:
    thing = change.holder.thing
    names = {change.holder.name, *(name for name, value in vars(module).items() if value is thing)}

    def leads_to_it(node: ast.AST) -> bool:
        return any(getattr(n, "id", getattr(n, "attr", None)) in names for n in ast.walk(node))

    def changes_it(node: ast.AST) -> bool:
        is_written = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        match node:
            case ast.Attribute(value, attr) if change.key and is_written:
                return attr == change.key and getattr(value, "id", "") != "self"
            case ast.Call(ast.Name("setattr" | "delattr"), [_, name, *_]) if change.key:
                return not isinstance(name, ast.Constant) or name.value == change.key
            case ast.Subscript(value) if is_written and not change.key:
                return leads_to_it(value)
            case ast.AugAssign(target) if not change.key:
                return leads_to_it(target)
            case ast.Call(ast.Attribute(value, method)) if not change.key:
                return method in _MUTATORS and leads_to_it(value)
        return False

    return (getattr(node, "lineno", 1) for node in nodes if changes_it(node))


def _instead(change: Change) -> str:
    thing, other, key = change.holder.thing, change.holder.mod, change.key
    if inspect.isfunction(thing):
        return f"Write `@around({thing.__qualname__})` above `{header('wrapper', thing)}`."
    if key and isinstance(thing, type):
        if key in getattr(getattr(thing, "_layout_", None), "fields", ()):
            hides = "" if change.is_default else "It hides a field, which saves then miss. "
            return hides + defaults_advice(thing, key)
        if key in getattr(thing, "__dataclass_fields__", ()):
            return f"A new {thing.__name__} keeps the old default. {defaults_advice(thing, key)}"
    old = change.old
    if key and isinstance(thing, type) and old is ABSENT:
        old = inspect.getattr_static(thing, key, ABSENT)  # it may be inherited
    old = old.fget if isinstance(old, property) else getattr(old, "__func__", old)
    if inspect.isfunction(old):
        return f"Write `@around({label(change)})` above `{header('wrapper', old)}`."
    if (setting := (key or change.holder.name).lower()) in other.settings:
        return f"Write `{setting} = ...` under [settings.{other.id}] in patch.toml."
    if key and old is ABSENT:
        return "Keep what you add in your own mod: as a function, or as state in node.data(...)."
    return (
        f'Wrap the function that reads it with `@around(...)`. If "{other.id}" makes it a field or '
        f'a setting, patch.toml can change it, under [defaults."{other.id}:Type"] or '
        f"[settings.{other.id}]."
    )
