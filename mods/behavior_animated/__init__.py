"""Behaviours whose frequency is the id of an animation."""

from dataclasses import dataclass, field

from graftwood import hookimpl
from graftwood.overworld import Actor

CLIPS = {0: "idle", 1: "walk", 11: "hurt", 14: "sleep", 23: "chase", 26: "air_tackle"}
COOLDOWN = 20
UNMARKED_LEAD_IN = 30


@dataclass
class Animations:
    """`clips` names a character's own ids, from 100 up: `clips = { 100 = "wake" }`."""

    clips: dict[int, str] = field(default_factory=dict)
    cooldown_ends: int = 0


@hookimpl("do_behavior", key=("change_sprite_in_randius", 29))
def change_sprite_in_randius(actor: Actor) -> None:
    """One slot's frequency is shown near the player, and the other's further off (B29)."""
    if player := actor.world.player:
        is_near = actor.distance_to(player) < actor.wander_radius
        shown = actor.default_frequency if is_near else actor.in_range_frequency
        actor.animation = clip_of(actor, shown or 0)


@hookimpl("do_behavior", key=("chase_when_anim", 30))
def chase_when_anim(actor: Actor, frequency: float = 100) -> None:
    """Play a lead-in, then chase (B30)."""
    if actor.animation == "chase":
        actor.run_behavior("chase_player")
        start_cooldown(actor)  # so that walk_when_anim plays its own lead-in afterwards
    elif actor.world.player:
        lead_in(actor, frequency, "chase")
    else:
        actor.stop()


@hookimpl("do_behavior", key=("walk_when_anim", 31))
def walk_when_anim(actor: Actor, frequency: float = 101) -> None:
    """Play a lead-in, then wander (B31)."""
    has_cooled = actor.age >= actor.data(Animations).cooldown_ends
    if actor.animation == "walk" or (actor.animation == "idle" and has_cooled):
        actor.run_behavior("wander", frequency)
    else:
        lead_in(actor, frequency, "walk")


def lead_in(actor: Actor, frequency: float, then: str) -> None:
    """Play a clip as far as its mark, which is the first cel with user data in Aseprite."""
    clip = clip_of(actor, frequency)
    mark = actor.get_mark(clip)
    if actor.animation != clip:
        actor.stop()
        actor.animation = clip
        start_cooldown(actor)
    elif actor.animation_age >= (UNMARKED_LEAD_IN if mark is None else mark):
        actor.animation = then
        actor.data(Animations).cooldown_ends = 0


def start_cooldown(actor: Actor) -> None:
    actor.data(Animations).cooldown_ends = actor.age + COOLDOWN


def clip_of(actor: Actor, animation_id: float) -> str:
    number = int(animation_id)
    return actor.data(Animations).clips.get(number) or CLIPS.get(number, str(number))
