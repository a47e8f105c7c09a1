"""Small things that appear, move and free themselves."""

import math

from graftwood import Canvas, Node2D, Sprite, Vector2, drawn


class Missile(Sprite):
    """Flies along a quadratic Bézier curve."""

    z_index = 10
    curve: tuple[Vector2, Vector2, Vector2] = (Vector2(), Vector2(), Vector2())
    seconds: float = 1.0
    spin: float = 0.0
    """Degrees a frame."""
    age: float = 0.0

    def _process(self, dt: float) -> None:
        if self.age >= self.seconds:
            return self.queue_free()
        self.age += dt
        share, (start, control, end) = min(self.age / self.seconds, 1), self.curve
        self.position = start.lerp(control, share).lerp(control.lerp(end, share), share)
        self.rotation += math.radians(self.spin)


class Popup(Node2D):
    """A word or a picture that rises and fades. It is hidden while its age is below 0."""

    z_index = 30
    text: str = drawn("")
    color: str = drawn("#fffdf2")
    texture: str = drawn("")
    about: Node2D | None = None
    age: float = 0.0

    @property
    def font_size(self) -> int:
        return 16 if self.text.lstrip("+-").isdigit() else 8

    def _process(self, dt: float) -> None:
        self.age += dt
        self.visible = self.age >= 0
        if self.visible:
            self.y -= max(0.25 - self.age, 0.04) * 120 * dt
            self.modulate = (1, 1, 1, min(max((0.9 - self.age) * 5, 0), 1))
            self._make_room()
        if self.age > 0.9:
            self.queue_free()

    def _make_room(self) -> None:
        """Lift those before it about the same fighter, so that none is written over."""
        parent, below = self.get_parent(), self
        popups = parent.get_children(Popup) if parent else [self]
        for other in reversed(popups[: popups.index(self)]):
            if other.about is self.about and other.visible:
                other.y = min(other.y, below.y - (18 if below.texture else below.font_size + 2))
                below = other

    def _draw(self, canvas: Canvas) -> None:
        if self.texture:
            canvas.draw_texture(self.texture, (-9, -18), size=(18, 18))
        canvas.draw_text(
            self.text,
            color=self.color,
            font_size=self.font_size,
            outline="#1f1a2e",
            align="center",
            valign="bottom",
        )
