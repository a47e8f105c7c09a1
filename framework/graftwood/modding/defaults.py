"""Make a patched default hold from construction: `Queen().health` is the patched health.

A constructor is given the patched defaults as keywords. The engine's classes are shared between
games, so the game is told by the mod that owns the class, or else by the mod that calls it.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from functools import wraps
from typing import Any, cast
from weakref import WeakKeyDictionary, WeakSet

from graftwood.base.annotations import signature_of
from graftwood.base.faults import callers
from graftwood.base.ownership import owner_of
from graftwood.base.problems import Problem
from graftwood.hooks.markers import _marked
from graftwood.modding.mod import Mod
from graftwood.scene.fields import SCALARS, NodeType
from graftwood.scene.names import mod_of
from graftwood.scenefile.defaults import PatchedDefaults
from graftwood.scenefile.patches import Patch
from graftwood.state.catalog import Catalog, builtin_types

_running: WeakSet[Catalog] = WeakSet()
"""Of the games that have patched defaults."""
_made_from: WeakKeyDictionary[Catalog, object] = WeakKeyDictionary()
_reading = ContextVar("reading", default=False)


def patch_defaults(catalog: Catalog, patches: Iterable[Patch], last: Catalog) -> list[Problem]:
    """Fill in `catalog.defaults`. Records that patches spell out start from no earlier patch.

    Those of the `last` catalog are kept if they are scalars, and all that made them is unchanged.
    """
    patches, assigned = [patch for patch in patches if patch.defaults], assigned_defaults(catalog)
    types = [catalog.find(name) for patch in patches for name in patch.defaults]
    is_plain = not assigned and all(isinstance(cls, NodeType) for cls in types)
    named = [(cls, catalog.former(cls)) for cls in types if cls]
    inputs = is_plain and (patches, [*map(id, patches)], named)  # by `id` too, since 1 == True
    if inputs and inputs == _made_from.get(last):
        catalog.defaults, _made_from[catalog] = last.defaults, inputs
        return []
    token = _reading.set(True)
    try:
        defaults = PatchedDefaults(catalog, patches, assigned)
        catalog.defaults = defaults.values()
    finally:
        _reading.reset(token)
    values = (value for fields in catalog.defaults.values() for value in fields.values())
    if not defaults.problems and SCALARS.issuperset(map(type, values)):
        _made_from[catalog] = inputs
    return defaults.problems


def assigned_defaults(catalog: Catalog) -> dict[type, dict[str, Any]]:
    """What monkeypatches such as `Queen.health = 50` give to fields. The last loaded wins."""
    found: dict[type, dict[str, Any]] = {}
    for mod in catalog.mods.values():
        for changes in cast(Mod, mod)._changes_.values():
            for change in changes:
                if change.key and change.is_default:
                    found.setdefault(change.holder.thing, {})[change.key] = change.new
    return found


def hold_defaults(old: Catalog, new: Catalog) -> None:
    """From now on, constructors follow `new` in place of `old`."""
    _running.discard(old)
    if new.defaults:
        _running.add(new)
    if not all(map(mod_of, new.defaults)):
        builtin_types()  # the family of one of these is whole only once all are imported
    for cls in (each for name in new.defaults for each in _family(new.find(name))):
        if isinstance(cls, NodeType):
            cls._layout_.patched = _patched
        elif owner_of(cls):
            name = "__new__" if issubclass(cls, tuple) else "__init__"
            if name in vars(cls) and not hasattr(getattr(cls, name), "__graftwood_patched__"):
                wrapper = _with_patches(getattr(cls, name))
                vars(wrapper)["__graftwood_patched__"] = True  # an `@around` may take it off again
                setattr(cls, name, staticmethod(wrapper) if name == "__new__" else wrapper)


def _family(cls: type | None) -> Iterator[type]:
    if cls is not None:
        yield cls
        subclasses: list[type] = type.__subclasses__(cls)
        for subclass in subclasses:
            yield from _family(subclass)


def _patched(cls: type) -> dict[str, Any]:
    """Nothing is patched while a mod is imported, since nothing is at a fresh start."""
    if not _running or _reading.get() or _marked.get():
        return {}
    mod = getattr(sys.modules.get(cls.__module__), "__mod__", None) or next(
        filter(None, (frame.f_globals.get("__mod__") for frame in callers())), None
    )
    for catalog in _running if mod else ():
        if catalog.mods.get(getattr(mod, "id", "")) is mod:
            return catalog.patched_defaults(cls)
    return {}


def _with_patches(constructor: Callable[..., Any]) -> Callable[..., Any]:
    names = list(signature_of(constructor).parameters)[1:]

    @wraps(constructor)
    def construct(first: Any, /, *args: Any, **keywords: Any) -> Any:
        patched = _patched(first if isinstance(first, type) else type(first))
        unsaid = {name: patched[name] for name in names[len(args) :] if name in patched}
        return constructor(first, *args, **unsaid | keywords)

    return construct
