"""What stands in the vault. Each has a scene of its name, with its looks and animations."""

from graftwood import AnimationPlayer, Node, RigidBody2D, Signal, StaticBody2D, Vector2


class Crate(RigidBody2D):
    throw: float = 620  # the impulse of a flare, at its strongest

    def flared(self, push: Vector2) -> None:
        corner = Vector2(self.game.rng.uniform(-7, 7), self.game.rng.uniform(-7, 7))
        self.apply_impulse(push * self.throw, corner)

    def knock(self, other: Node) -> None:
        if self.linear_velocity.length() > 25:
            self.game.play_sound("lamp:sounds/knock.wav")


class Brazier(StaticBody2D):
    lit: bool = False
    haven: float = 70  # no shade sees a keeper who is this near to a fire

    def flared(self, push: Vector2) -> None:
        if not self.lit:
            self.lit = True
            self.game.play_sound("lamp:sounds/kindle.wav")
            fire = self.get_node("Fire", AnimationPlayer)
            fire.play("kindle")
            fire.queue("burn")


class Gate(StaticBody2D):
    is_open: bool = False

    opened = Signal()

    def open(self) -> None:
        if not self.is_open:
            self.is_open = True
            self.get_node("Winch", AnimationPlayer).play("open")

    def clang(self) -> None:
        """The animation calls this as the leaves strike the wall."""
        self.game.play_sound("lamp:sounds/gate.wav")
        self.opened.emit()
