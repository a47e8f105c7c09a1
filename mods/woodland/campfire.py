"""A fire that cannot be walked through."""

from graftwood import hookimpl
from graftwood.overworld import Actor


@hookimpl("do_behavior", key="campfire")
def campfire(actor: Actor) -> None:
    """Burn. A player who jumps onto it does not stand there for long."""
    player = actor.world.player
    if player and actor.flat_distance_to(player) < 0.7 and player.hop():
        player.show_emote("alert", 0.5)


@hookimpl("get_traits", key="campfire")
def is_solid() -> str:
    return "solid"
