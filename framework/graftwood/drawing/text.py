"""Break text into lines and measure it. Text is only ever text: nothing in it is markup."""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, Literal, NamedTuple

from graftwood.drawing.fonts import FONT_SIZE, Font, find_font
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.game import Game

Align = Literal["left", "center", "right"]


class TextLayout(NamedTuple):
    """Text as it will be drawn: its lines, the width of each, and the size of them all."""

    lines: tuple[str, ...]
    widths: tuple[float, ...]
    size: Vector2


def measure_text(
    text: str,
    *,
    font_size: int = FONT_SIZE,
    width: float = 0.0,
    font: str = "",
    game: "Game | None" = None,
) -> TextLayout:
    """Lay `text` out as `Canvas.draw_text` would. It needs no window; `font` needs `game`.

    A line of the built-in font is 11 pixels high at size 8. With a `width`, lines break at
    spaces, and inside a word only where it is wider than a whole line.
    """
    return lay_out(str(text), find_font(game, font, font_size), width)


@lru_cache(maxsize=512)
def lay_out(text: str, font: Font, width: float) -> TextLayout:
    lines = re.split(r"\r\n?|\n", unicodedata.normalize("NFC", text).expandtabs(4))
    if width > 0:
        lines = [part for line in lines for part in _wrap(line, font, width)]
    widths = tuple(_width(line, font) for line in lines)
    height = float(len(lines) * font.line_height)
    return TextLayout(tuple(lines), widths, Vector2(max(widths), height))


def shortened(text: str, font: Font, width: float) -> str:
    """One line, ending in an ellipsis if it is wider than `width`."""
    if _width(text, font) <= width:
        return text
    ends = list(accumulate(map(font.advance, text)))
    return text[: bisect_right(ends, width - font.advance("…"))].rstrip() + "…"


def _width(text: str, font: Font) -> float:
    return float(sum(map(font.advance, text)))


def _wrap(text: str, font: Font, width: float) -> list[str]:
    lines, used = [""], 0.0
    for gap, word in re.findall("( *)([^ ]+)", text):
        if lines[-1] and used + _width(gap + word, font) > width:
            lines.append("")
            gap, used = "", 0.0
        for char in gap + word:
            if lines[-1] and used + font.advance(char) > width:
                lines.append("")
                used = 0.0
            lines[-1] += char
            used += font.advance(char)
    return lines
