"""Refuse a node class that Python accepts, but that would not do what its author means."""

import inspect
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import chain
from typing import Any

from graftwood.base.annotations import annotations_of, signature_of
from graftwood.base.hints import instead_of
from graftwood.base.ownership import owner_of, place_of
from graftwood.base.problems import GraftwoodError, Problem
from graftwood.modding.mod import Mod
from graftwood.scene.fields import NOT_FIELDS, SCALARS, NodeType, own_members
from graftwood.scene.namespaces import added_names, is_reserved, kept_advice, reserved
from graftwood.scene.node import Node
from graftwood.scene.signals import Signal

_CALLBACKS = {
    "_enter_tree": "self",
    "_restore": "self",
    "_ready": "self",
    "_input": "self, event",
    "_process": "self, dt",
    "_exit_tree": "self",
}
_OVERRIDABLE = (*_CALLBACKS, "_migrate", "_draw", "_gui_input", "_inspect")
_FOR_BASE_TYPES = ("_notify_", "_advance_", "_paint_", "_validate_", "_pacing_")
_Members = dict[str, Any]
_Mistake = tuple[str, str]
"""A member of the class, and what is wrong with it."""


def check_node_class(cls: type[Node], mod: Mod) -> None:
    """Raises for the first mistake. What release 0.1.0 let pass goes among the mod's warnings."""
    members = own_members(cls)
    refusals = chain(_methods(cls), _defaults(cls, members), _misspellings(cls, members, mod))
    for name, message in refusals:
        raise GraftwoodError(_problem(cls, name, f"{cls.__name__} {message}", "bad-class"))
    for name, (owner, version) in cls._kept_.items():
        if owner is cls or not isinstance(owner, NodeType):
            message = kept_advice(f"{owner.__name__}.{name}", version)
            mod._warnings_.append(replace(_problem(cls, name, message, "kept-name"), warning=True))
    slips = chain(_base_callbacks(cls), _slips(cls, members, mod))
    for code, mistakes in (("reserved-name", _reserved_names(cls, members)), ("bad-class", slips)):
        for name, message in mistakes:
            problem = _problem(cls, name, f"{cls.__name__} {message}", code)
            mod._warnings_.append(replace(problem, warning=True))


def _problem(cls: type, member: str, message: str, code: str) -> Problem:
    file, line = place_of(cls)
    source = getattr(vars(cls).get(member), "__code__", None)
    if source is not None and source.co_filename == file:
        line = source.co_firstlineno
    return Problem(message, owner_of(cls), file, line, code=code)


def _reserved_names(cls: type[Node], members: _Members) -> Iterator[_Mistake]:
    functions = (name for name, member in members.items() if inspect.isfunction(member))
    free = {*_FOR_BASE_TYPES, *map(reserved, added_names(cls))}
    for name in (*cls._declared_, *functions):
        if is_reserved(name) and name not in free:
            close = get_close_matches(name, _FOR_BASE_TYPES, n=1, cutoff=0.8)
            advice = f'Did you mean "{close[0]}"?' if close else f'Call it "{name[:-1]}".'
            yield name, f'has "{name}", and a name with "_" at both ends is the engine\'s. {advice}'


def _base_callbacks(cls: type[Node]) -> Iterator[_Mistake]:
    for name in _FOR_BASE_TYPES:
        member = vars(cls).get(name)
        if inspect.isfunction(function := getattr(member, "__func__", member)):
            owners = [base for base in cls.__mro__[1:] if name in vars(base)]
            if inspect.iscoroutinefunction(function):
                yield name, f"has an async {name}, which never runs. Use a plain `def`."
            elif len(owners) > 1 and name not in function.__code__.co_names:
                yield name, f"turns off {owners[0].__name__}'s {name}. Call super().{name}(...)."


def _slips(cls: type[Node], members: _Members, mod: Mod) -> Iterator[_Mistake]:
    """A callback with no "_", a signal with no "()", and a default with a comma after it."""
    for name, value in members.items():
        callback = f"_{name}"
        if value is Signal:
            yield name, f'has "{name}", which is no signal yet. Write `{name} = Signal()`.'
        elif callback in _CALLBACKS and callback not in vars(cls) and inspect.isfunction(value):
            is_used = hasattr(super(cls, cls), name) or mod._mentions_(name)
            if not is_used:
                yield name, f'has "{name}", which nothing calls. Did you mean "{callback}"?'
    for name, field in cls._declared_.items():
        if type(field.default) is tuple and len(field.default) == 1 and field.type in SCALARS:
            yield name, f'has {field.default!r:.40} as the default of "{name}". Remove the comma.'


def _methods(cls: type[Node]) -> Iterator[_Mistake]:
    members = vars(cls)
    if "__dataclass_fields__" in members:
        yield "", "is a node, whose fields need no decorator. Remove @dataclass."
    for name in ("__eq__", "__hash__", "__bool__", "__len__"):
        if getattr(cls, name, None) is not getattr(Node, name, None):
            yield name, f"cannot have {name}: a node is true, and equal only to itself. Rename it."
    init = getattr(members.get("__init__"), "__code__", None)
    if init is not None and "__init__" not in init.co_names and not init.co_freevars:
        yield "__init__", f"has an __init__ that does not call its base's.{instead_of('_init')}"
    if inspect.isfunction(members.get("_migrate")):
        yield "_migrate", "needs @classmethod on _migrate(cls, fields, version)."
    mixins = cls.__mro__[cls.__mro__.index(Node) + 1 :]
    for name, arguments in _CALLBACKS.items():
        for mixin in mixins:
            if name in vars(mixin) and getattr(cls, name) is getattr(Node, name):
                yield "", f"hides {mixin.__name__}.{name}. Put {mixin.__name__} first in its bases."
        if inspect.isfunction(function := members.get(name)):
            try:
                signature_of(function, follow_wrapped=False).bind(*arguments.split(", "))
            except TypeError:
                yield name, f"must declare {name}({arguments})."
            if inspect.isgeneratorfunction(function):
                yield name, f"cannot yield in {name}. To wait, use self.after(seconds, method)."
    if inspect.iscoroutinefunction(members.get("_process")):
        yield "_process", "cannot have an async _process. Call self.start(...) from a plain one."


def _defaults(cls: type[Node], members: _Members) -> Iterator[_Mistake]:
    annotated = annotations_of(cls)
    for name, value in members.items():
        if name in cls._declared_:
            field = cls._declared_[name]
            if isinstance(field.default, str) and (advice := field.refuses(field.default)):
                yield name, f'cannot have {field.default!r} as the default of "{name}".{advice}'
        elif (
            hasattr(value, "__get__")
            or name.startswith("__")
            or name in ("_declared_", "_kept_", *cls._kept_)
        ):
            continue
        elif name in NOT_FIELDS and hasattr(Node, name):
            yield name, f'cannot set "{name}" in its class. Set it in a scene, or in _ready().'
        elif getattr(getattr(super(cls, cls), name, None), "fset", None):
            fields = [f for f in cls._layout_.fields if f.startswith(f"{name}_")]
            fields = ["x", "y"] if name == "position" else fields
            instead = f"Give {' and '.join(fields)} defaults" if fields else "Set it in _ready()"
            yield name, f'cannot give "{name}" a default, since it is no field. {instead}.'
        elif type(value) in (list, dict) and not value and name.islower() and name not in annotated:
            advice = f"Write `{name}: {type(value).__name__} = {value}`, or annotate it ClassVar"
            yield name, f'would share "{name}" among all its nodes, and never save it. {advice}.'


def _misspellings(cls: type[Node], members: _Members, mod: Mod) -> Iterator[_Mistake]:
    """New names that are close to a callback or a field, and that the mod never uses."""
    for name, value in members.items():
        if name.startswith("__") or name in cls._declared_ or hasattr(super(cls, cls), name):
            continue
        if inspect.isfunction(value):
            known = [n for n in _OVERRIDABLE if n not in vars(cls)] if name.startswith("_") else []
        else:
            first = [n for n, field in cls._layout_.fields.items() if not field.added]
            known = [n for n in first if not is_reserved(n)] if name.islower() else []
        close = get_close_matches(name, known, n=1, cutoff=0.85)
        advice = instead_of(name) if known else ""
        advice = advice or "".join(f' Did you mean "{each}"?' for each in close)
        if advice and not mod._mentions_(name):
            yield name, f'has "{name}", which nothing uses.{advice}'
