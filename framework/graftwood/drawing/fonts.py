"""Fonts: the built-in pixel font, and TrueType files from mods.

No system font is ever used, so text measures the same on every machine and with no window.
"""

import io
import math
import unicodedata
from collections.abc import Hashable
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING, NamedTuple, Protocol

from graftwood.base.problems import GraftwoodError

if TYPE_CHECKING:
    from PIL.Image import Image

    from graftwood.game import Game

FONT_SIZE = 8
"""The size at which one dot of the built-in font is one pixel."""

_LARGEST = 512
_ROWS_ABOVE, _ROWS, _SPACE = 2, 11, 3

Dots = frozenset[tuple[int, int]]


class Font(Hashable, Protocol):
    """One typeface at one size."""

    line_height: int

    def advance(self, char: str) -> float:
        """How far the pen moves past `char`."""

    def box(self, char: str, outline: bool) -> tuple[float, float, float, float] | None:
        """Where the picture of `char` goes, from the pen at the top of the line. None if blank."""

    def picture(self, char: str, outline: bool, detail: int) -> "Image":
        """The coverage of `char`, fine enough for `detail` window pixels to a unit."""


class Glyph(NamedTuple):
    """Names the picture of one character, as a texture's name does a file's."""

    font: Font
    char: str
    outline: bool


@cache
def _drawn_dots() -> dict[str, Dots]:
    text = resources.files(__package__).joinpath("pixel_font.txt").read_text("utf-8")
    glyphs = {}
    for name, top, *rows in (line.split() for line in text.splitlines() if line[0] != "#"):
        glyphs[name if len(name) == 1 else chr(int(name[2:], 16))] = frozenset(
            (x, y) for y, row in enumerate(rows, int(top)) for x, c in enumerate(row) if c == "#"
        )
    return glyphs


def _bounds(dots: Dots) -> tuple[int, int, int, int]:
    xs, ys = zip(*dots, strict=True)
    return min(xs), min(ys), max(xs) + 1, max(ys) + 1


@cache
def _dots(char: str, outline: bool) -> Dots:
    if outline:
        around = (-1, 0, 1)
        return frozenset(
            (x + dx, y + dy) for x, y in _dots(char, False) for dx in around for dy in around
        )
    known = _drawn_dots()
    if char in known:
        return known[char]
    if char.isspace() or unicodedata.category(char) in ("Cf", "Mn"):
        return frozenset()
    letter, *accents = list(unicodedata.normalize("NFD", char))
    if letter not in known or len(accents) != 1 or accents[0] not in known:
        return known["\ufffd"]
    base, accent = known[letter.replace("i", "\u0131")], known[accents[0]]
    left, top, right, _ = _bounds(base)
    _, row, width, height = _bounds(accent)
    dx, dy = max(0, (left + right - width + 1) // 2), 0 if row else top - 1 - height
    return base | {(x + dx, y + dy) for x, y in accent}


class PixelFont:
    """The built-in font, with each dot `scale` pixels wide."""

    def __init__(self, scale: int) -> None:
        self.scale, self.line_height = scale, _ROWS * scale
        self.advance, self.box = cache(self._advance), cache(self._box)

    def _advance(self, char: str) -> float:
        if char.isdigit() and char.isascii():
            return 5 * self.scale  # all alike, so that a counter does not jiggle
        if dots := _dots(char, False):
            return (_bounds(dots)[2] + 1) * self.scale
        return _SPACE * self.scale if char.isspace() else 0

    def _box(self, char: str, outline: bool) -> tuple[float, float, float, float] | None:
        if not (dots := _dots(char, outline)):
            return None
        left, top, right, bottom = _bounds(dots)
        k = self.scale
        return left * k, (top + _ROWS_ABOVE) * k, (right - left) * k, (bottom - top) * k

    def picture(self, char: str, outline: bool, detail: int) -> "Image":
        from PIL import Image

        dots = _dots(char, outline)
        left, top, right, bottom = _bounds(dots)
        image = Image.new("L", (right - left, bottom - top))
        for x, y in dots:
            image.putpixel((x - left, y - top), 255)
        return image


class TrueTypeFont:
    """A font file at one size. Characters are set one by one, with no kerning or shaping."""

    def __init__(self, data: bytes, size: int) -> None:
        from PIL import ImageFont

        self._face = ImageFont.truetype(
            io.BytesIO(data), size, layout_engine=ImageFont.Layout.BASIC
        )
        self._size = size
        self._stroke = max(1, round(size / 16))
        self._ascent, descent = self._face.getmetrics()
        self.line_height = self._ascent + descent
        self.advance, self.box = cache(self._face.getlength), cache(self._box)

    def _box(self, char: str, outline: bool) -> tuple[float, float, float, float] | None:
        left, top, right, bottom = self._face.getbbox(char)
        if char.isspace() or left >= right or top >= bottom:
            return None
        pad = 1 + self._stroke * outline
        return left - pad, top - pad, right - left + 2 * pad, bottom - top + 2 * pad

    def picture(self, char: str, outline: bool, detail: int) -> "Image":
        from PIL import Image, ImageDraw

        left, top, width, height = self.box(char, outline) or (0, 0, 1, 1)
        image = Image.new("L", (math.ceil(width * detail), math.ceil(height * detail)))
        ImageDraw.Draw(image).text(
            (-left * detail, (self._ascent - top) * detail),
            char,
            fill=255,
            font=self._face.font_variant(size=self._size * detail),
            anchor="ls",
            stroke_width=self._stroke * detail * outline,
        )
        return image


class _FontFile:
    def __init__(self, data: bytes) -> None:
        self.at_size = cache(lambda size: TrueTypeFont(data, size))
        try:
            self.at_size(FONT_SIZE)
        except OSError:
            raise GraftwoodError("this is not a font. Use a .ttf or .otf file.") from None


_pixel_font = cache(PixelFont)


def find_font(game: "Game | None", name: str, size: float) -> Font:
    """The font `name` ("mod:file.ttf"), or the built-in one if that is empty or unreadable."""
    if not isinstance(size, int | float) or not 1 <= size <= _LARGEST:
        raise GraftwoodError(f"a font size must be from 1 to {_LARGEST} pixels, not {size!r}.")
    file = game.assets.load(name, _FontFile) if name and game else None
    if file is None:
        return _pixel_font(max(1, math.floor(size / FONT_SIZE + 0.5)))
    return file.at_size(round(size))
