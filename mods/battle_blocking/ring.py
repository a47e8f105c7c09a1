"""The ring that closes on a hero as a blow comes, to time the block by."""

from graftwood import Canvas, Node2D, drawn

INNER, PIXELS_A_SECOND, SHOWN_FOR = 12, 40, 0.75


class Ring(Node2D):
    """It turns gold once a press would be in time: `guard` seconds before the blow."""

    z_index = 20
    left: float = drawn(1.0)
    guard: float = 0.0

    def _process(self, dt: float) -> None:
        self.left -= dt
        if self.left < 0:
            self.queue_free()

    def _draw(self, canvas: Canvas) -> None:
        if self.left < SHOWN_FOR:
            color = "#ffd75e" if self.left < self.guard else "#fffdf2"
            for radius, width in ((INNER, 1), (INNER + PIXELS_A_SECOND * self.left, 2)):
                canvas.draw_circle(
                    (0, 0), radius + 0.7, "#1f1a2eb0", filled=False, width=width + 1.4
                )
                canvas.draw_circle((0, 0), radius, color, filled=False, width=width)
