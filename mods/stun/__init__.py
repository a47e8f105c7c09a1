"""Knocking an enemy dizzy (OW-17)."""

from typing import Literal

from graftwood import frames, hookimpl
from graftwood.overworld import Actor, Player, Vector3

Blow = Literal["melee", "shield", "thrown"]
DIZZY_FRAMES: dict[Blow, int] = {"melee": 120, "shield": 100, "thrown": 80}
TOSS = 13.5
PUSH = 5.0


def stun(actor: Actor, player: Player, blow: Blow) -> bool:
    """Says whether the blow landed."""
    if actor.touch_cooldown > 0 or not actor.add_condition("dizzy", frames(DIZZY_FRAMES[blow])):
        return False
    actor.touch_cooldown = 30
    actor.play_cue("stun")
    if "unmoveable" not in actor.traits:
        push = 0 if blow == "thrown" else PUSH
        actor.velocity = player.direction_to(actor) * push + Vector3(y=TOSS)
    return True


@hookimpl("do_condition", key="dizzy")
def reel(actor: Actor) -> None:
    actor.animation = "hurt"
    actor.show_emote("dizzy", frames(1))
    actor.leash()
    if actor.grounded:
        actor.stop()


@hookimpl("on_contact")
def bounce_off_shield(actor: Actor, player: Player) -> bool | None:
    if not player.shielded:
        return None
    stun(actor, player, "shield")
    return True
