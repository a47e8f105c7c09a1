"""A control that shows text."""

import math
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from graftwood.drawing.colors import WHITE, Color, to_rgba
from graftwood.drawing.fonts import FONT_SIZE, Font, find_font
from graftwood.drawing.marks import drawn
from graftwood.drawing.text import Align, TextLayout, lay_out, shortened
from graftwood.nodes.checks import check_fields
from graftwood.nodes.ui.anchors import shrunk
from graftwood.nodes.ui.control import Control, laid_out
from graftwood.nodes.ui.theme import themed
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas

SHARES = {"center": 0.5, "right": 1.0, "bottom": 1.0}
LONG_WORD = 10
"""Wrapped text asks for room for its longest word, up to this many times the font's size."""


class Lettered(Control):
    """What labels and buttons share: one text in one font."""

    _added_ = {"clip_text": "0.2"}

    text: str = laid_out("")
    """What it says. None of it is markup."""
    color: Color = drawn(WHITE)
    """The colour of the letters."""
    outline: Color | None = drawn(None)
    """The colour of a line around each letter, or None."""
    font: str = laid_out("")
    """A TrueType file, as "mod:file.ttf". Empty is the built-in pixel font."""
    font_size: int = laid_out(FONT_SIZE)
    """The height of the letters, in pixels."""
    clip_text: bool = laid_out(False)
    """The text asks for no width, and ends in an ellipsis where it does not fit."""
    if TYPE_CHECKING:
        _clip_text_: bool = False

    def _caption_(self) -> str:
        return self._tr_(self.text)

    def _font_(self) -> Font:
        game = self._tree_.game if self._tree_ else None
        return find_font(game, themed(self, "font"), themed(self, "font_size"))

    def _write_(
        self, canvas: "Canvas", text: str, at: Sequence[float], color: Color, outlined: bool = True
    ) -> None:
        font, size = themed(self, "font"), themed(self, "font_size")
        outline = themed(self, "outline") if outlined else None
        canvas.draw_text(text, at, color, font_size=size, outline=outline, font=font)

    def _measured_(self, text: str, width: float = 0.0) -> TextLayout:
        return lay_out(text, self._font_(), width)

    def _fitted_(self, text: str, width: float) -> str:
        lines = text.splitlines() if self._clip_text_ else ()
        return "\n".join(shortened(line, self._font_(), width) for line in lines) or text

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        check_fields(values, color=to_rgba, outline=to_rgba, font_size=partial(find_font, None, ""))

    def _check_(self) -> None:
        to_rgba(self.color)
        to_rgba(self.outline or WHITE)


class Label(Lettered):
    """Shows `text` or its translation, with no markup, in the world or on a `CanvasLayer`.

    - `align`, `valign`: where the text lies in the label's rectangle. For a label with no
      anchor, container or size, they name the point of the text that lies at its position.
    - `autowrap`: lines break to fit the width that layout gives.
    - `wrap_width`: lines break to fit this width instead.
    - `font`: "mod:file.ttf", or empty for the built-in pixel font.
    - `font_size`: in pixels. The built-in font takes the nearest multiple of 8.
    - `outline`: the colour of a rim around each letter, or None.
    - `visible_characters`: show only so many, each in its final place; -1 shows all.
    """

    align: Align = drawn("left")
    valign: Literal["top", "center", "bottom"] = drawn("top")
    autowrap: bool = laid_out(False)
    wrap_width: float = laid_out(0.0)
    visible_characters: int = drawn(-1)

    def get_text_size(self) -> Vector2:
        """The width and height of the text. It is the same with and without a window."""
        return self._layout_in_(shrunk((0, 0, *self.size), self.padding)[2]).size

    def _layout_in_(self, width: float) -> TextLayout:
        if self.wrap_width or self.autowrap:
            return self._measured_(self._caption_(), self.wrap_width or width)
        return self._measured_(self._fitted_(self._caption_(), width))

    def _content_width_(self) -> float:
        if self.autowrap and not self.wrap_width:
            longest = self._measured_("\n".join(self._caption_().split())).size.x
            return 0.0 if self.width else min(longest, LONG_WORD * themed(self, "font_size"))
        return 0.0 if self._clip_text_ and not self.wrap_width else self._layout_in_(0).size.x

    def _content_height_(self, width: float) -> float:
        return self._layout_in_(width).size.y

    def _paint_(self, canvas: "Canvas") -> None:
        x, y, width, height = shrunk((0, 0, *self.size), self.padding)
        layout, placed = self._layout_in_(width), self._home_ is not None
        across, down = SHARES.get(self.align, 0.0), SHARES.get(self.valign, 0.0)
        x += math.floor(width * across) if placed or self.width else 0
        y += math.floor(height * down) if placed or self.height else 0
        y -= math.floor(layout.size.y * down)
        left = self.visible_characters if self.visible_characters >= 0 else sys.maxsize
        for line, length in zip(layout.lines, layout.widths, strict=True):
            at = (x - math.floor(length * across), y)
            self._write_(canvas, line[: max(0, left)], at, themed(self, "color"))
            left -= len(line) + 1
            y += layout.size.y / len(layout.lines)
