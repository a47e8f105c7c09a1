"""Tell which mod a class, function or stack frame belongs to.

A mod's modules are named `_graftwood<generation>_<mod id>.<file>`, so the name alone says
who owns them, also after a reload has retired them.
"""

from functools import lru_cache
from types import FrameType

PREFIX = "_graftwood"


def package_name(mod: str, generation: int) -> str:
    return f"{PREFIX}{generation}_{mod}"


@lru_cache(maxsize=4096)
def split_module(module: str | None) -> tuple[str | None, str]:
    """The owning mod (None outside mods), and the dotted path within it."""
    if not module or not module.startswith(PREFIX):
        return None, module or ""
    package, _, path = module.partition(".")
    return package[len(PREFIX) :].partition("_")[2], path


def owner_of(thing: object) -> str | None:
    return split_module(getattr(thing, "__module__", None))[0]


def place_of(cls: type) -> tuple[str | None, int | None]:
    """The file and line at which a mod defines this very class, as its import noted them."""
    place: tuple[str | None, int | None] = vars(cls).get("__place__", (None, None))
    return place


def frame_owner(frame: FrameType) -> str | None:
    return split_module(frame.f_globals.get("__name__"))[0]


def long_name(module: str | None, qualname: str) -> str:
    """`mod:file.name` for what a mod defines, and `module/name` for anything else."""
    mod, path = split_module(module)
    if mod is None:
        return f"{path}/{qualname}"
    return f"{mod}:{path}.{qualname}" if path else f"{mod}:{qualname}"


def name_of(thing: object) -> str:
    """The long name of a function, method or class, which is the same across reloads."""
    return long_name(getattr(thing, "__module__", None), getattr(thing, "__qualname__", "?"))
