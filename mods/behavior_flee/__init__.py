"""Get away from the player, with no leash and no eye for edges."""

from graftwood import hookimpl
from graftwood.overworld import Actor, Player


@hookimpl("do_behavior", key=("flee_from_player", 3))
def flee_from_player(actor: Actor, player: Player) -> None:
    """B3: go straight away from the player."""
    actor.walk(-actor.direction_to(player), animation="idle")


@hookimpl("do_behavior", key=("walk_away_from_player", 11))
def walk_away_from_player(actor: Actor) -> None:
    """B11: the same."""
    actor.run_behavior("flee_from_player")
