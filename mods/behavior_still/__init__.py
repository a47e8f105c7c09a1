"""Two ways to do nothing."""

from graftwood import hookimpl
from graftwood.overworld import Actor


@hookimpl("do_behavior", key=("none", 0))
def none(actor: Actor) -> None:
    """Stand still (B0)."""
    actor.stop()


@hookimpl("do_behavior", key=("unmoveable", 23))
def unmoveable() -> None:
    """Do nothing, not even stop. An actor takes this behaviour for its trait (B23)."""


@hookimpl("get_traits", key="unmoveable")
def stands_firm() -> str:
    """The `stun` mod neither tosses nor pushes what has this."""
    return "unmoveable"
