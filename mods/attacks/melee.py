"""Attacks at close quarters (B21)."""

from graftwood import frames, hookimpl
from graftwood.overworld import Actor, Player, Vector3
from mods.digging import dig, surface

from .styles import finish_attack

SWING_REACH = 2.0
LEAP_REACH = 1.5
LEAP_HEIGHT = 4.0
LEAP_FRAMES = 40


@hookimpl("do_attack", key="swing")
def swing(actor: Actor, player: Player) -> None:
    actor.animation = "windup"
    actor.wait(frames(12), strike, player)


def strike(actor: Actor, player: Player) -> None:
    actor.attacking = True
    actor.animation = "attack"
    actor.play_cue("strike")
    actor.wait(frames(6), connect, player)


def connect(actor: Actor, player: Player) -> None:
    actor.wait(frames(30), finish_attack)
    if actor.distance_to(player) < SWING_REACH:
        actor.touch(player)


@hookimpl("do_attack", key="leap")
def leap(actor: Actor, player: Player) -> None:
    surface(actor)
    actor.attacking = True
    actor.animation = "leap" if actor.has_clip("leap") else "attack"
    actor.play_cue("jump")
    actor.heading = actor.direction_to(player)
    soar(actor, player, actor.place, actor.leashed(actor.aim_at(player)), 1)


def soar(actor: Actor, player: Player, start: Vector3, end: Vector3, frame: int) -> None:
    if frame > LEAP_FRAMES or actor.wall_ahead():
        if actor.in_range:
            dig(actor, at_least=100)
        finish_attack(actor)
        return
    actor.glide(start.arc(end, LEAP_HEIGHT, frame / LEAP_FRAMES))
    actor.wait(frames(1), soar, player, start, end, frame + 1)
    if actor.distance_to(player) < LEAP_REACH:
        actor.touch(player)
