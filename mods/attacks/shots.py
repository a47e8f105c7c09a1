"""Attacks from afar (B19)."""

import math
from typing import NamedTuple

from graftwood import frames, hookimpl
from graftwood.overworld import Actor, Body, Player, Vector3

from .styles import finish_attack


class Style(NamedTuple):
    sheet: str
    wind_up: int
    launch_height: float
    arc: float
    flight: int
    recovery: int
    cap: int


STYLES = {
    "dart": Style("art_cast:dart.png", 15, 1.75, arc=0, flight=45, recovery=45, cap=1),
    "bomb": Style("art_cast:bomb.json", 0, 1.25, arc=5, flight=80, recovery=60, cap=1),
    "volley": Style("art_cast:seed.json", 30, 1.25, arc=2, flight=60, recovery=18, cap=2),
}


class Shot(Body):
    """Flies from `home` to `end`, unless it meets terrain or the player first."""

    shooter: Actor | None = None
    end: Vector3 = Vector3()
    arc: float = 0.0
    flight: int = 1

    def _process(self, dt: float) -> None:
        world, player = self.world, self.world.player
        point = self.home.arc(self.end, self.arc, (self.age + 1) / self.flight)
        if player and self.is_touching(player):
            self.hit(player)
            self.queue_free()
        elif self.age >= self.flight or world.get_height(point) > point.y or world.in_cutscene:
            self.queue_free()
        else:
            self.glide(point)

    def is_touching(self, player: Player) -> bool:
        return self.flat_distance_to(player) <= 0.9 and 0 <= self.place.y - player.place.y <= 2

    def hit(self, player: Player) -> None:
        shooter = self.shooter
        if isinstance(shooter, Actor) and shooter.is_inside_tree():
            if player.shielded:
                self.play_cue("shield")
            elif "dizzy" not in shooter.conditions:
                shooter.touch(player, ranged=True)


@hookimpl("do_attack", key=list(STYLES))
def take_aim(actor: Actor, player: Player) -> None:
    style = STYLES[actor.attack_style]
    if sum(shot.shooter is actor for shot in actor.world.get_children(Shot)) >= style.cap:
        return
    if style.wind_up:
        actor.animation = "windup"
        actor.wait(frames(style.wind_up), fire, player, style)
    else:
        fire(actor, player, style)


def fire(actor: Actor, player: Player, style: Style) -> None:
    start, end = actor.place + Vector3(y=style.launch_height), actor.aim_at(player)
    shot = Shot(sheet=style.sheet, home=start, end=end, arc=style.arc, flight=style.flight)
    shot.shooter = actor
    if not style.arc:
        x, y = actor.world.project(end - start)
        shot.sprite_angle = math.atan2(y, x)
    actor.world.add_child(shot)
    actor.face(player)
    actor.animation = "attack"
    actor.play_cue("shoot")
    actor.wait(frames(style.recovery), finish_attack)
