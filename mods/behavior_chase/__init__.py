"""Go after the player, as a hunter or as a friend."""

from graftwood import hookimpl
from graftwood.overworld import Actor, Player


@hookimpl("do_behavior", key=("chase_player", 2))
def chase_player(actor: Actor, player: Player) -> None:
    """Run at the player, but not over an edge or beyond the leash (B2)."""
    way = actor.direction_to(player)
    speed = actor.speed * actor.speed_multiplier if actor.ground_ahead(way) else 0
    actor.walk(way, speed, animation="chase")
    actor.face(player)
    actor.show_emote("alert")
    actor.leash()


@hookimpl("do_behavior", key=("follow_player", 10))
def follow_player(actor: Actor, player: Player, frequency: float = 2) -> None:
    """Tag along, however far. The frequency is the gap to keep (B10)."""
    gap, way = frequency if frequency > 0 else 2, actor.direction_to(player)
    if actor.flat_distance_to(player) > gap and actor.ground_ahead(way):
        actor.walk(way)
    else:
        actor.stop()
    actor.face(player)
