"""Keep the engine's names on a node apart from those of mods.

The engine's inner members are written `_like_this_`. Every other name is the mod's, but for the
documented API. That API grows, so a class lists what it has gained since its first release:

    _added_ = {"blend_mode": "0.2"}

Code that does not ask for that version keeps its own member of that name. The engine's is always
there as `_blend_mode_` too, and the engine uses only that form.
"""

import copy
import inspect
from collections.abc import Mapping
from typing import Any, NamedTuple

from graftwood.base.annotations import annotations_of
from graftwood.base.ownership import owner_of
from graftwood.base.problems import log
from graftwood.base.version import module_asks_for


class Kept(NamedTuple):
    """A class whose own member has a name that the engine took in `version`."""

    owner: type
    version: str


def reserved(name: str) -> str:
    """The engine's own form of a public name."""
    return f"_{name}_"


def is_reserved(name: str) -> bool:
    return len(name) > 2 and name[0] == name[-1] == "_" and "_" not in (name[1], name[-2])


def added_names(cls: type) -> dict[str, str]:
    """Each public name that the engine's classes above `cls` have gained, with its version."""
    return {n: v for base in cls.__mro__ for n, v in vars(base).get("_added_", {}).items()}


def kept_names(cls: type) -> dict[str, Kept]:
    """The added names that mean something else on a new class. The nearest owner counts."""
    added, kept = added_names(cls), dict[str, Kept]()
    for base in reversed(cls.__mro__) if added else ():
        if "_kept_" in vars(base):  # a finished node class, which has every field in its vars
            kept |= {n: own for n, own in vars(base)["_kept_"].items() if own.owner is base}
            continue
        for name in added.keys() & {*vars(base), *annotations_of(base)}:
            if not module_asks_for(base.__module__, added[name]):
                kept[name] = Kept(base, added[name])
    return kept


def link_added_members(cls: type, kept: Mapping[str, Kept], fields: Mapping[str, Any]) -> None:
    """Point each added name of a finished class, and its reserved form, at the right member."""
    for name in added_names(cls):
        if name not in kept:
            if name in vars(cls):
                setattr(cls, reserved(name), vars(cls)[name])
            continue
        owner, version = kept[name]
        if name not in fields and name in vars(owner):
            setattr(cls, name, vars(owner)[name])  # a mixin may stand behind the engine's class
        member = inspect.getattr_static(cls, reserved(name), None)
        if getattr(member, "name", None) == name:  # a signal, whose connections go by its name
            setattr(cls, reserved(name), renamed := copy.copy(member))
            renamed.__set_name__(cls, reserved(name))
        if owner is cls and not owner_of(cls):  # a mod gets this among the game's warnings
            line = f'`__graftwood__ = ">={version}"` at the top of {cls.__module__}'
            log.warning("%s", kept_advice(f"{cls.__name__}.{name}", version, line))


def kept_advice(what: str, version: str, line: str = "") -> str:
    """What to tell an author whose member or hook has a name that the engine took later."""
    line = line or f'`graftwood = ">={version}"` to mod.toml'
    return (
        f"{what} has a name that Graftwood {version} uses too. Yours is kept, and works as "
        f"before. To get the engine's, add {line}, and rename yours if it means something else."
    )
