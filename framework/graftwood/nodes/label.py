"""A node that shows text."""

from typing import TYPE_CHECKING, Literal

from graftwood.drawing.colors import WHITE, Color
from graftwood.drawing.fonts import FONT_SIZE
from graftwood.drawing.marks import drawn
from graftwood.drawing.text import Align, measure_text
from graftwood.nodes.node2d import Node2D
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas


class Label(Node2D):
    """Shows `text`, exactly as written, in the world or on a `CanvasLayer`.

    - `align`, `valign`: which point of the text lies at the node's position.
    - `wrap_width`: lines break to fit this width; 0 breaks them only at "\\n".
    - `font`: "mod:file.ttf", or empty for the built-in pixel font.
    - `font_size`: in pixels. The built-in font takes the nearest multiple of 8.
    - `outline`: the colour of a rim around each letter, or None.
    """

    text: str = drawn("")
    color: Color = drawn(WHITE)
    outline: Color | None = drawn(None)
    font: str = drawn("")
    font_size: int = drawn(FONT_SIZE)
    align: Align = drawn("left")
    valign: Literal["top", "center", "bottom"] = drawn("top")
    wrap_width: float = drawn(0.0)

    def get_text_size(self) -> Vector2:
        """The width and height of the text. It is the same with and without a window."""
        game = self.game if self.font else None
        return measure_text(
            self.text, font_size=self.font_size, width=self.wrap_width, font=self.font, game=game
        ).size

    def _paint(self, canvas: "Canvas") -> None:
        canvas.draw_text(
            self.text,
            color=self.color,
            font_size=self.font_size,
            outline=self.outline,
            align=self.align,
            valign=self.valign,
            width=self.wrap_width,
            font=self.font,
        )
