"""The acorn. Change a number here and save: it runs and jumps differently at once."""

from graftwood import AnimatedSprite, CharacterBody2D, Signal, Vector2

from .effects import burst


class Hero(CharacterBody2D):
    run_speed: float = 115
    acceleration: float = 1100
    jump_speed: float = 290
    gravity: float = 860
    max_fall_speed: float = 330
    grace: float = 0.1  # a jump still counts this long after a ledge, or before landing

    hearts: int = 3
    coins: int = 0
    in_control: bool = True
    safe_for: float = 0
    stunned_for: float = 0
    time_in_air: float = 0
    jump_wanted_for: float = 0
    jumping: bool = False

    was_hurt = Signal()
    arrived = Signal()

    @property
    def sprite(self) -> AnimatedSprite:
        return self.get_node("Sprite", AnimatedSprite)

    def _ready(self) -> None:
        self.sprite.frame_event.connect(self.on_frame_event)

    def _process(self, dt: float) -> None:
        keys = self.game.input
        self.safe_for = max(0, self.safe_for - dt)
        self.stunned_for = max(0, self.stunned_for - dt)
        standing = self.is_on_floor() and self.velocity.y >= 0
        self.time_in_air = 0 if standing else self.time_in_air + dt
        self.jump_wanted_for = max(0, self.jump_wanted_for - dt)
        if keys.is_just_pressed("jump"):
            self.jump_wanted_for = self.grace

        steering = self.in_control and not self.stunned_for
        wanted = keys.get_axis("left", "right") * self.run_speed if steering else 0
        grip = self.acceleration * dt * (0.2 if self.stunned_for else 1)
        run = self.velocity.x + max(-grip, min(grip, wanted - self.velocity.x))

        # Letting go of the button on the way up makes a lower jump.
        self.jumping = self.jumping and self.velocity.y < 0
        weight = 3 if self.jumping and not keys.is_pressed("jump") else 1
        fall = min(self.velocity.y + self.gravity * weight * dt, self.max_fall_speed)
        self.velocity = Vector2(run, fall)

        if steering and self.jump_wanted_for > 0 and self.time_in_air < self.grace:
            self.launch(self.jump_speed)
            self.jumping = True
            self.game.play_sound("hop:sounds/jump.wav")

        self.move_and_slide()
        if self.is_on_floor() and self.time_in_air > 0.3:
            burst(self, "#fffdf2", amount=5, speed=35, drop=7)
        self.animate(wanted)

    def animate(self, wanted: float) -> None:
        sprite = self.sprite
        sprite.modulate = "#ffffff" if self.safe_for % 0.16 < 0.08 else "#ffffff60"
        if wanted:
            sprite.flip_h = wanted < 0
        if self.stunned_for or not self.hearts:
            sprite.animation = "hurt"
        elif not self.is_on_floor():
            sprite.animation = "jump" if self.velocity.y < 0 else "fall"
        elif not self.in_control:
            sprite.animation = "cheer"
        else:
            sprite.animation = "run" if wanted else "idle"

    def on_frame_event(self, name: str) -> None:
        self.game.play_sound(f"hop:sounds/{name}.wav")

    def launch(self, speed: float) -> None:
        """Go up: from a jump, a toadstool or an enemy's back."""
        self.velocity = Vector2(self.velocity.x, -speed)
        self.jumping, self.jump_wanted_for, self.time_in_air = False, 0, self.grace

    def hurt(self, from_x: float) -> None:
        """Lose a heart, and be thrown away from `from_x`."""
        if self.safe_for or not self.in_control:
            return
        self.hearts -= 1
        self.safe_for, self.stunned_for = 1.5, 0.3
        self.velocity = Vector2(100 if from_x < self.global_position.x else -100, 0)
        self.launch(170)
        self.game.play_sound("hop:sounds/hurt.wav")
        burst(self, "#e3603b")
        self.was_hurt.emit()
