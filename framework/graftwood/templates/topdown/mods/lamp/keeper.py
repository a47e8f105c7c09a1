"""The keeper of the lamp. Change a number here and save: the game takes it at once."""

import math
from typing import Protocol, runtime_checkable

from graftwood import (
    AnimationPlayer,
    CharacterBody2D,
    Node2D,
    RigidBody2D,
    Signal,
    Vector2,
    intersect_ray,
)

WALLS = 0b0001
"""The collision layer of walls. Crates are on the next, then the keeper, then shades."""


@runtime_checkable
class Flarable(Protocol):
    """What a flare acts on: a node with this method, in the group "flarable"."""

    def flared(self, push: Vector2) -> None:
        """`push` points away from the keeper, and is 1 long at most."""


class Keeper(CharacterBody2D):
    speed: float = 120
    acceleration: float = 900
    strength: float = 14  # how hard it shoves a crate
    flare_reach: float = 72
    flare_rest: float = 0.8

    hearts: int = 3
    in_control: bool = True
    safe_for: float = 0
    flare_in: float = 0

    was_hurt = Signal()

    def _process(self, dt: float) -> None:
        keys = self.game.input
        self.safe_for = max(0, self.safe_for - dt)
        self.flare_in = max(0, self.flare_in - dt)
        way = keys.get_vector() if self.in_control else Vector2()
        self.velocity = self.velocity.move_toward(way * self.speed, self.acceleration * dt)
        self.move_and_slide()
        for hit in self.get_slide_collisions():
            if isinstance(crate := hit.collider, RigidBody2D):  # off its middle, it turns
                crate.apply_impulse(
                    hit.normal * -self.strength, hit.position - crate.global_position
                )
        if way:
            figure = self.get_node("Figure", Node2D)
            figure.rotation += math.remainder(way.angle() - figure.rotation, math.tau) * 14 * dt
        self.get_node("Legs", AnimationPlayer).play("walk" if way else "stand")
        if keys.is_just_pressed("flare") and self.in_control and not self.flare_in:
            self.flare()

    def flare(self) -> None:
        """Open the lamp wide: it lights braziers, throws crates and burns shades."""
        self.flare_in = self.flare_rest
        self.get_node("Flare", AnimationPlayer).play("flare", restart=True)
        self.game.play_sound("lamp:sounds/flare.wav")
        here = self.global_position
        for node in self.game.get_nodes_in_group("flarable"):
            if isinstance(node, Node2D) and isinstance(node, Flarable):
                there = node.global_position
                share = here.distance_to(there) / self.flare_reach
                if share < 1 and not intersect_ray(self.game, here, there, collision_mask=WALLS):
                    node.flared(here.direction_to(there) * (1 - share / 2))

    def hurt(self, source: Vector2) -> None:
        """Lose a heart, and be thrown away from `source`."""
        if self.safe_for or not self.in_control:
            return
        self.hearts -= 1
        self.safe_for = 1.5
        self.velocity = source.direction_to(self.global_position) * 260
        self.get_node("Wound", AnimationPlayer).play("blink" if self.hearts else "go_out")
        self.game.play_sound("lamp:sounds/hurt.wav")
        self.was_hurt.emit()
