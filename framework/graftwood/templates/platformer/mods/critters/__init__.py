"""The enemies. Edit a `think` while the game runs and save: they change their minds at once."""

import math

from graftwood import AnimatedSprite, Area2D, CharacterBody2D, Vector2, intersect_point
from mods.hop import Hero
from mods.hop.effects import burst


class Critter(CharacterBody2D):
    """Hurts the hero on touch, unless the hero lands on it."""

    collision_layer: int = 0  # nothing bumps into it; its child "Touch" notices the hero

    facing: int = -1
    beaten: bool = False

    def think(self, hero: Hero, dt: float) -> None:
        """Set `velocity` and `facing` for this frame."""

    def _process(self, dt: float) -> None:
        hero = self.game.get_first_node_in_group("hero")
        if self.beaten or not isinstance(hero, Hero):
            return
        self.think(hero, dt)
        self.move_and_slide()
        self.get_node("Sprite", AnimatedSprite).flip_h = self.facing < 0
        if self.get_node("Touch", Area2D).overlaps_body(hero):
            if hero.velocity.y > 0 or hero.global_position.y < self.global_position.y - 6:
                self.be_beaten(hero)
            else:
                hero.hurt(self.global_position.x)

    def be_beaten(self, hero: Hero) -> None:
        self.beaten = True
        hero.launch(230)
        self.game.play_sound("hop:sounds/stomp.wav")
        burst(self, "#fffdf2")
        self.get_node("Sprite", AnimatedSprite).play("beaten")
        tween = self.create_tween().tween_property(self, "modulate:a", 0, 0.3, delay=0.4)
        tween.tween_callback(self.queue_free)


class Snail(Critter):
    speed: float = 22

    def think(self, hero: Hero, dt: float) -> None:
        """Crawl to and fro, and turn at a wall or a ledge."""
        ground_ahead = intersect_point(self.game, self.to_global((self.facing * 8, 10)))
        if self.is_on_floor() and (self.is_on_wall() or not ground_ahead):
            self.facing *= -1
        self.velocity = Vector2(self.facing * self.speed, self.velocity.y + 800 * dt)

        # Try it: take the # off these two lines, and the snails hop when the hero is near.
        # if self.is_on_floor() and self.position.distance_to(hero.position) < 60:
        #     self.velocity = Vector2(self.velocity.x, -200)


class Bee(Critter):
    motion_mode = "floating"

    speed: float = 34
    sight: float = 70
    home: Vector2 = Vector2()
    clock: float = 0

    def _ready(self) -> None:
        self.home = self.position

    def think(self, hero: Hero, dt: float) -> None:
        """Fly a figure of eight, and go for the hero while the hero is near its home."""
        self.clock += dt
        goal = self.home + Vector2(24 * math.sin(self.clock), 6 * math.sin(2 * self.clock))
        if hero.in_control and hero.position.distance_to(self.home) < self.sight:
            goal = hero.position
        self.velocity = (self.position.move_toward(goal, self.speed * dt) - self.position) / dt
        if abs(self.velocity.x) > 4:
            self.facing = 1 if self.velocity.x > 0 else -1
