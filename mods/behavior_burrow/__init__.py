"""Wander and hunt as above ground, but beneath it."""

from typing import Literal

from graftwood import hookimpl
from graftwood.overworld import Actor
from mods.digging import BURIED, dig, is_buried, surface


@hookimpl("do_behavior", key=("wander_underground", 25))
def wander_underground(actor: Actor) -> None:
    """Wander, while digging (B25)."""
    actor.run_behavior("wander")
    dig(actor)


@hookimpl("do_behavior", key=("charge_attack_underground", 24))
def charge_attack_underground(actor: Actor) -> None:
    """It may attack only once it is fully buried, and comes up to do so (B24)."""
    actor.run_behavior("charge_and_attack" if is_buried(actor) else "chase_player")
    if actor.in_sequence:
        surface(actor)
    else:
        dig(actor)


@hookimpl("get_traits", key=("wander_underground", "charge_attack_underground"))
def digs() -> str:
    return "digs"


@hookimpl("on_slot_entered", key="wander_underground")
def spawn_buried(actor: Actor, slot: Literal["default", "in_range"], frequency: float) -> None:
    actor.game.hook.on_slot_entered(key="wander", actor=actor, slot=slot, frequency=frequency)
    if slot == "default":
        dig(actor, at_least=BURIED + 1)
