"""Two ways to do nothing."""

from graftwood import hookimpl
from graftwood.overworld import Actor


@hookimpl("do_behavior", key=("none", 0))
def none(actor: Actor) -> None:
    """B0: stop."""
    actor.stop()


@hookimpl("do_behavior", key=("unmoveable", 23))
def unmoveable() -> None:
    """B23: not even a stop. It is there for its trait."""


@hookimpl("get_traits", key="unmoveable")
def stands_firm() -> str:
    """The `stun` mod neither tosses nor pushes what has this."""
    return "unmoveable"
