"""Get away from the player, with no leash and no eye for edges."""

from graftwood import hookimpl
from graftwood.overworld import Actor, Player


@hookimpl("do_behavior", key=("flee_from_player", 3))
def flee_from_player(actor: Actor, player: Player) -> None:
    """Go straight away from the player (B3)."""
    actor.walk(-actor.direction_to(player), animation="idle")


@hookimpl("do_behavior", key=("walk_away_from_player", 11))
def walk_away_from_player(actor: Actor) -> None:
    """Go straight away from the player, as B3 does (B11)."""
    actor.run_behavior("flee_from_player")
