"""Stroll to a spot near home, rest, and stroll again. The frequency is the longest rest."""

from dataclasses import dataclass

from graftwood import hookimpl
from graftwood.overworld import Actor


@dataclass
class Wandering:
    """How badly the search for somewhere to go is going."""

    rejections: int = 0
    failed_rounds: int = 0


@hookimpl("do_behavior", key=("wander", 5))
def wander(actor: Actor, frequency: float = 120, warps: bool = True) -> None:
    """Roam near home, by doing the first of these that applies (B5)."""
    state = actor.data(Wandering)
    if is_blocked(actor):
        actor.stop()
    elif actor.action_timer <= 0:
        set_off(actor, frequency)
    elif state.failed_rounds == 10:
        actor.move_to(actor.home, multiplier=0.3)
        state.failed_rounds = 11
    elif warps and (state.failed_rounds >= 20 or has_strayed(actor)):
        actor.stop()
        actor.warp(actor.home)
        state.failed_rounds = 0
        actor.action_timer = 100
    elif actor.force_move:
        if actor.force_move.frames > 60 and actor.velocity.flat().length() < actor.speed / 2:
            actor.stop()
    else:
        actor.stop()
        state.rejections = 0
        actor.tick_timer()


@hookimpl("do_behavior", key=("always_wander", 22))
def always_wander(actor: Actor, frequency: float = 120) -> None:
    """Never rest, and so think of somewhere new on every frame (B22)."""
    if is_blocked(actor):
        actor.stop()
    else:
        set_off(actor, frequency)


@hookimpl("do_behavior", key=("wander_offscreen", 32))
def wander_offscreen(actor: Actor) -> None:
    """Wander, even out of view and through pauses (B32)."""
    actor.run_behavior("wander")


@hookimpl("get_traits", key="wander_offscreen")
def never_halts() -> tuple[str, ...]:
    return "always_active", "ignores_pause"


@hookimpl("do_behavior", key=("wander_no_warp", 33))
def wander_no_warp(actor: Actor, frequency: float = 120) -> None:
    """Wander, but never warp home (B33)."""
    wander(actor, frequency, warps=False)


@hookimpl("on_slot_entered", key=("wander", "wander_offscreen", "wander_no_warp"))
def wait_at_first(actor: Actor, slot: str) -> None:
    if slot == "default":
        actor.action_timer = 120


def is_blocked(actor: Actor) -> bool:
    return actor.force_move is not None and (
        not actor.grounded or actor.wall_ahead() or not actor.ground_ahead()
    )


def has_strayed(actor: Actor) -> bool:
    return actor.distance_to(actor.home) > min(actor.teleport_radius, actor.radius_limit) + 0.01


def set_off(actor: Actor, frequency: float) -> None:
    """Think of a spot near home, and go there unless it is too far."""
    state, rng, reach = actor.data(Wandering), actor.game.rng, actor.wander_radius / 3
    offset = (rng.uniform(-reach, reach), 0, rng.uniform(-reach, reach))
    if actor.distance_to(actor.home + offset) < actor.radius_limit:
        actor.move_to(actor.home + offset)
        state.failed_rounds = 0
    else:
        state.rejections += 1
        if state.rejections < 50:
            return
        state.rejections = 0
        state.failed_rounds += 1
    actor.action_timer = round(rng.uniform(frequency / 3, frequency))
