"""The names under which types are stored: `mod:Qualname`, or the bare name of a built-in."""

from graftwood.base.ownership import long_name, split_module


def type_name(cls: type) -> str:
    """The stored name of a node class, a record or an enum."""
    name: str | None = vars(cls).get("__stored_name__")
    if name is not None:
        return name
    if cls.__module__.partition(".")[0] == "graftwood":
        return cls.__qualname__
    mod, _ = split_module(cls.__module__)
    return f"{mod}:{cls.__qualname__}" if mod else long_name(cls.__module__, cls.__qualname__)


def mod_of(name: str) -> str | None:
    """The mod in a name such as "bats:Bat" or "bats:bat.png"."""
    mod, colon, _ = name.partition(":")
    return mod if colon else None
