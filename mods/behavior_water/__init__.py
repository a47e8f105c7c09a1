"""Wander and chase as on land, but riding the water."""

from typing import Literal

from graftwood import hookimpl
from graftwood.overworld import Actor


@hookimpl("do_behavior", key=("wander_on_water", 34))
def wander_on_water(actor: Actor) -> None:
    """Wander on the water, and never warp home (B34)."""
    actor.run_behavior("wander_no_warp")


@hookimpl("do_behavior", key=("chase_on_water", 35))
def chase_on_water(actor: Actor) -> None:
    """Chase across the water (B35)."""
    actor.run_behavior("chase_player")


@hookimpl("get_traits", key=("wander_on_water", "chase_on_water"))
def floats() -> str:
    return "floats"


@hookimpl("on_slot_entered", key="wander_on_water")
def wait_at_first(actor: Actor, slot: Literal["default", "in_range"], frequency: float) -> None:
    actor.game.hook.on_slot_entered(key="wander", actor=actor, slot=slot, frequency=frequency)
