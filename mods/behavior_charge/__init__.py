"""Wind up, dash in a straight line, and recover.

Each function is one step of the sequence. Edit one in mid-charge, and it is the new one that runs.
"""

import math

from graftwood import frames, hookimpl
from graftwood.overworld import Actor, Player


@hookimpl("do_behavior", key=("charge_at_player", 17))
def charge_at_player(actor: Actor, player: Player) -> None:
    """Hop and wind up, then dash through where the player stands (B17)."""
    wind_up(actor, player)
    actor.wait(frames(15), dash, player)


@hookimpl("do_behavior", key=("charge_at_player_flip_sprite", 18))
def charge_at_player_flip_sprite(actor: Actor, player: Player) -> None:
    """Charge as B17 does, with the figure pointing along the dash (B18)."""
    wind_up(actor, player)
    actor.wait(frames(15), dash_head_first, player)


def wind_up(actor: Actor, player: Player) -> None:
    actor.stop()
    actor.face(player)
    actor.hop()
    actor.show_emote("alert", frames(15))
    actor.animation = charging_clip(actor)


def dash(actor: Actor, player: Player) -> None:
    actor.attacking = True
    actor.move_to(actor.leashed(actor.aim_at(player)), actor.speed_multiplier, then=recover)
    actor.animation = charging_clip(actor)


def dash_head_first(actor: Actor, player: Player) -> None:
    way = actor.direction_to(player)
    actor.sprite_angle = math.atan2(-way.z, way.x)
    dash(actor, player)


def recover(actor: Actor) -> None:
    actor.attacking = False
    actor.sprite_angle = None
    actor.animation = "idle"
    actor.hop()
    actor.wait(frames(12), land)


def land(actor: Actor) -> None:
    if not actor.grounded:
        actor.wait(frames(1), land)


def charging_clip(actor: Actor) -> str:
    """A flier is whatever has a clip for tackling from the air."""
    return "air_tackle" if actor.has_clip("air_tackle") else "chase"
