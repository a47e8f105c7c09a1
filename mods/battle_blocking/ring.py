"""The ring that closes on a hero as a blow comes, to time the block by."""

from graftwood import Canvas, Node2D, drawn

INNER, PIXELS_A_SECOND, SHOWN_FOR = 9, 44, 0.75


class Ring(Node2D):
    z_index = 20
    left: float = drawn(1.0)

    def _process(self, dt: float) -> None:
        self.left -= dt
        if self.left < 0:
            self.queue_free()

    def _draw(self, canvas: Canvas) -> None:
        if self.left < SHOWN_FOR:
            color = "#ffd75e" if self.left < 20 / 60 else "#fffdf2a0"
            canvas.draw_circle((0, 0), INNER, "#fffdf260", filled=False)
            canvas.draw_circle((0, 0), INNER + PIXELS_A_SECOND * self.left, color, False, 1.5)
