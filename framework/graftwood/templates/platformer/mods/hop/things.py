"""What stands in a level. Each has a scene in scenes/ that gives it a shape and a sprite."""

from graftwood import AnimatedSprite, Area2D, StaticBody2D, Vector2

from .effects import burst
from .hero import Hero


class Touchable(Area2D):
    """An area that notices only the hero, who is alone on layer 2."""

    collision_layer: int = 0
    collision_mask: int = 0b10


class Coin(Touchable):
    def _ready(self) -> None:
        self.body_entered.connect(self.collect, one_shot=True)

    def collect(self, hero: Hero) -> None:
        hero.coins += 1
        self.remove_from_group("coins")
        self.game.play_sound("hop:sounds/coin.wav")
        burst(self, "#ffd75e", amount=6, speed=50)
        tween = self.create_tween()
        tween.tween_property(self, "y", -14, 0.25, trans="quad", ease="out", relative=True)
        tween.parallel().tween_property(self, "modulate:a", 0, 0.25)
        tween.tween_callback(self.queue_free)


class Thorns(Touchable):
    size: Vector2 = Vector2(12, 6)
    offset: Vector2 = Vector2(0, 5)

    def _process(self, dt: float) -> None:
        for hero in self.get_overlapping_bodies():
            if isinstance(hero, Hero):
                hero.hurt(self.global_position.x)


class Spring(Touchable):
    strength: float = 440

    def _ready(self) -> None:
        self.body_entered.connect(self.bounce)

    def bounce(self, hero: Hero) -> None:
        hero.launch(self.strength)
        self.get_node("Sprite", AnimatedSprite).play("jump", restart=True)
        self.game.play_sound("hop:sounds/spring.wav")


class Lift(StaticBody2D):
    travel: Vector2 = Vector2(80, 0)
    seconds: float = 2

    def _ready(self) -> None:
        tween = self.create_tween().set_loops()
        for way in (self.travel, -self.travel):
            tween.tween_property(self, "position", way, self.seconds, trans="sine", relative=True)
            tween.tween_interval(0.4)


class Flag(Touchable):
    def _ready(self) -> None:
        self.body_entered.connect(self.welcome)

    def welcome(self, hero: Hero) -> None:
        if hero.in_control:
            hero.in_control = False
            hero.arrived.emit()
