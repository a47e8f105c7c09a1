"""Refuse a node class that Python accepts, but that would not do what its author means."""

import dis
import inspect
import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import chain, pairwise

from graftwood.base.hints import instead_of
from graftwood.base.ownership import place_of
from graftwood.base.problems import GraftwoodError
from graftwood.modding.mod import Mod
from graftwood.scene.fields import RESERVED
from graftwood.scene.node import Node

_CALLBACKS = {
    "_enter_tree": "self",
    "_restore": "self",
    "_ready": "self",
    "_input": "self, event",
    "_process": "self, dt",
    "_exit_tree": "self",
}
_OVERRIDABLE = (*_CALLBACKS, "_migrate", "_draw", "_gui_input", "_inspect")
_Slip = tuple[str, str]
"""A member of the class, and what is wrong with it."""


def check_node_class(cls: type[Node], mod: Mod) -> None:
    slips = chain(_methods(cls), _clashes(cls), _defaults(cls), _misspellings(cls, mod))
    for name, message in slips:
        file, line = place_of(cls)
        code = getattr(vars(cls).get(name), "__code__", None)
        if code is not None and code.co_filename == file:
            line = code.co_firstlineno
        raise GraftwoodError(f"{cls.__name__} {message}", mod=mod.id, file=file, line=line)


def _methods(cls: type[Node]) -> Iterator[_Slip]:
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
    for name, arguments in _CALLBACKS.items():
        for mixin in cls.__mro__[cls.__mro__.index(Node) + 1 :]:
            if name in vars(mixin) and getattr(cls, name) is getattr(Node, name):
                yield "", f"hides {mixin.__name__}.{name}. Put {mixin.__name__} first in its bases."
        if inspect.isfunction(function := members.get(name)):
            try:
                inspect.signature(function, follow_wrapped=False).bind(*arguments.split(", "))
            except TypeError:
                yield name, f"must declare {name}({arguments})."
            if inspect.isgeneratorfunction(function):
                yield name, f"cannot yield in {name}. To wait, use self.after(seconds, method)."
    if inspect.iscoroutinefunction(members.get("_process")):
        yield "_process", "cannot have an async _process. Call self.start(...) from a plain one."


def _clashes(cls: type[Node]) -> Iterator[_Slip]:
    """Private names that the engine's own classes use, such as `_children` or `_walk`."""
    taken = {
        name
        for base in cls.__mro__
        if base.__module__.startswith("graftwood.")
        for name in vars(base)
        if re.match("_[a-z]", name) and name not in _OVERRIDABLE and not name.startswith("_draw_")
    }
    for name, value in vars(cls).items():
        code = getattr(value, "__code__", None)
        used = [name] if code is not None or name in cls._declared else []
        if code is not None and code.co_varnames and not taken.isdisjoint(code.co_names):
            steps = pairwise(dis.get_instructions(code))
            used += [
                store.argval
                for load, store in steps
                if store.opname == "STORE_ATTR" and _loads(load, code.co_varnames[0])
            ]
        for clash in taken.intersection(used):
            yield name, f'cannot have a "{clash}" of its own: the engine uses that name. Rename it.'


def _loads(instruction: dis.Instruction, variable: str) -> bool:
    """Python 3.13 may load two variables in one instruction."""
    names = instruction.argval
    return bool((names[-1] if isinstance(names, tuple) and names else names) == variable)


def _defaults(cls: type[Node]) -> Iterator[_Slip]:
    annotated = inspect.get_annotations(cls)
    for name, value in vars(cls).items():
        if name in cls._declared:
            field = cls._declared[name]
            if isinstance(field.default, str) and (advice := field.refuses(field.default)):
                yield name, f'cannot have {field.default!r} as the default of "{name}".{advice}'
        elif hasattr(value, "__get__") or name.startswith(("__", "_declared")):
            continue
        elif name in RESERVED and hasattr(Node, name):
            yield name, f'cannot set "{name}" in its class. Set it in a scene, or in _ready().'
        elif getattr(getattr(super(cls, cls), name, None), "fset", None):
            fields = [f for f in cls._layout.fields if f.startswith(f"{name}_")]
            fields = ["x", "y"] if name == "position" else fields
            instead = f"Give {' and '.join(fields)} defaults" if fields else "Set it in _ready()"
            yield name, f'cannot give "{name}" a default, since it is no field. {instead}.'
        elif type(value) in (list, dict) and not value and name.islower() and name not in annotated:
            advice = f"Write `{name}: {type(value).__name__} = {value}`, or annotate it ClassVar"
            yield name, f'would share "{name}" among all its nodes, and never save it. {advice}.'


def _misspellings(cls: type[Node], mod: Mod) -> Iterator[_Slip]:
    """New names that are close to a callback or a field, and that the mod never uses."""
    for name, value in vars(cls).items():
        if name.startswith("__") or name in cls._declared or hasattr(super(cls, cls), name):
            continue
        if inspect.isfunction(value):
            known = [n for n in _OVERRIDABLE if n not in vars(cls)] if name.startswith("_") else []
        else:
            known = list(cls._layout.fields) if name.islower() else []
        close = get_close_matches(name, known, n=1, cutoff=0.85)
        advice = instead_of(name) if known else ""
        advice = advice or "".join(f' Did you mean "{each}"?' for each in close)
        if advice and not mod._mentions(name):
            yield name, f'has "{name}", which nothing uses.{advice}'
