"""A label that lies on the ground."""

from graftwood import Canvas, Node2D, drawn, measure_text


class Plaque(Node2D):
    """Hangs down from its position. Figures walk over it."""

    title: str = drawn("")
    hint: str = drawn("")
    y_sort_origin: float = -100.0

    def _draw(self, canvas: Canvas) -> None:
        width = max(measure_text(self.title).size.x, measure_text(self.hint).size.x) // 2 * 2 + 8
        canvas.draw_rect((-width / 2, 2, width, 23 if self.hint else 13), "#1f1a2ed0")
        canvas.draw_text(self.title, (0, 4), "#ffd75e", align="center")
        canvas.draw_text(self.hint, (0, 14), "#dfe3e0", align="center")
