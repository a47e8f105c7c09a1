"""Stand, and look somewhere."""

from graftwood import hookimpl
from graftwood.overworld import Actor, Player, Vector3

DIRECTIONS = {
    "face_ahead": Vector3(x=1),
    "face_behind": Vector3(x=-1),
    "face_up": Vector3(z=1),
    "face_down": Vector3(z=-1),
}


@hookimpl("do_behavior", key=("face_player", 1))
def face_player(actor: Actor, player: Player) -> None:
    """Stop, and face the player (B1)."""
    actor.stop()
    actor.face(player)


@hookimpl("do_behavior", key=("face_away_from_player", 6))
def face_away_from_player(actor: Actor, player: Player) -> None:
    """Stop, and turn its back on the player (B6)."""
    actor.stop()
    actor.facing_right = player.place.x <= actor.place.x


@hookimpl("do_behavior", key=("face_ahead", 12))
def face_ahead(actor: Actor) -> None:
    """Face along its own +x (B12)."""
    face_along(actor, DIRECTIONS["face_ahead"])


@hookimpl("do_behavior", key=("face_behind", 13))
def face_behind(actor: Actor) -> None:
    """Face along its own -x (B13)."""
    face_along(actor, DIRECTIONS["face_behind"])


@hookimpl("do_behavior", key=("face_up", 14))
def face_up(actor: Actor) -> None:
    """Face along its own +z, away from the camera (B14)."""
    face_along(actor, DIRECTIONS["face_up"])


@hookimpl("do_behavior", key=("face_down", 15))
def face_down(actor: Actor) -> None:
    """Face along its own -z, toward the camera (B15)."""
    face_along(actor, DIRECTIONS["face_down"])


@hookimpl("on_slot_entered", key=list(DIRECTIONS))
def face_at_spawn(actor: Actor, slot: str) -> None:
    if slot == "default":
        face_along(actor, DIRECTIONS[actor.get_behavior("default")])


def face_along(actor: Actor, axis: Vector3) -> None:
    """Face along one of the actor's own axes, which `yaw` turns."""
    x, _, z = axis.turned(actor.yaw)
    actor.stop()
    actor.face(actor.place + Vector3(round(x, 9), 0, round(z, 9)))
