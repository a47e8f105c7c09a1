"""Fonts: the built-in pixel font, TrueType files from mods, and falling back among them.

No system font is ever used, so text measures the same on every machine and with no window.
"""

import io
import math
import sys
import unicodedata
from collections.abc import Callable, Container, Hashable, Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol
from weakref import WeakKeyDictionary

from graftwood.base.problems import GraftwoodError, Problem, ProblemLog
from graftwood.game import runtime_of
from graftwood.modding.assets import Assets
from graftwood.modding.translation import locale_files

if TYPE_CHECKING:
    from PIL.Image import Image

    from graftwood.game import Game

FONT_SIZE = 8
"""The size at which one dot of the built-in font is one pixel."""

_LARGEST = 512
_ROWS_ABOVE, _ROWS, _SPACE = 2, 11, 3
_BASELINE = 9
_TWINS = ("АВЕКМНОРСТХІЈЅаеорсухіјѕ", "ABEKMHOPCTXIJSaeopcyxijs")  # noqa: RUF001
"""Cyrillic letters, and the Latin ones that look the same."""

_LIKE_PIXELS = 10
"""A TrueType font of this size has capitals about as high as those of the built-in one."""

Dots = frozenset[tuple[int, int]]


class Font(Hashable, Protocol):
    """One typeface at one size."""

    line_height: int
    ascent: int
    """From the top of a line down to the baseline."""

    def has(self, char: str) -> bool:
        """Whether it can show `char`."""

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
    text = Path(__file__).with_name("pixel_font.txt").read_text("utf-8")
    glyphs = {}
    for name, top, *rows in (line.split() for line in text.splitlines() if line[0] != "#"):
        glyphs[name if len(name) == 1 else chr(int(name[2:], 16))] = frozenset(
            (x, y) for y, row in enumerate(rows, int(top)) for x, c in enumerate(row) if c == "#"
        )
    return glyphs | {twin: glyphs[latin] for twin, latin in zip(*_TWINS, strict=True)}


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
    base, accent = known["\u0131" if letter in "i\u0456" else letter], known[accents[0]]
    left, top, right, _ = _bounds(base)
    _, row, width, height = _bounds(accent)
    dx, dy = max(0, (left + right - width + 1) // 2), 0 if row else top - 1 - height
    return base | {(x + dx, y + dy) for x, y in accent}


class PixelFont:
    """The built-in font, with each dot `scale` pixels wide."""

    def __init__(self, scale: int) -> None:
        self.scale, self.line_height = scale, _ROWS * scale
        self.advance, self.box = cache(self._advance), cache(self._box)
        self.ascent = _BASELINE * scale

    def has(self, char: str) -> bool:
        return _dots(char, False) is not _dots("\ufffd", False) or char == "\ufffd"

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
        pixels = bytearray((width := right - left) * (bottom - top))
        for x, y in dots:
            pixels[(y - top) * width + x - left] = 255
        return Image.frombytes("L", (width, bottom - top), bytes(pixels))


class TrueTypeFont:
    """A font file at one size. Characters are set one by one, with no kerning or shaping."""

    def __init__(self, file: "_FontFile", size: int) -> None:
        from PIL import ImageFont

        self._file = file
        self._face = ImageFont.truetype(
            io.BytesIO(file.data), size, layout_engine=ImageFont.Layout.BASIC
        )
        self._size = size
        self._stroke = max(1, round(size / 16))
        self.ascent, descent = self._face.getmetrics()
        self.line_height = self.ascent + descent
        self.advance, self.box = cache(self._face.getlength), cache(self._box)

    def has(self, char: str) -> bool:
        return ord(char) in self._file.characters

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
            (-left * detail, (self.ascent - top) * detail),
            char,
            fill=255,
            font=self._face.font_variant(size=self._size * detail),
            anchor="ls",
            stroke_width=self._stroke * detail * outline,
        )
        return image


class _FontFile:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at_size = cache(lambda size: TrueTypeFont(self, size))
        try:
            self.at_size(FONT_SIZE)
        except OSError:
            raise GraftwoodError("this is not a font. Use a .ttf or .otf file.") from None

    @cached_property
    def characters(self) -> Container[int]:
        from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

        try:
            return frozenset(TTFont(io.BytesIO(self.data), fontNumber=0, lazy=True).getBestCmap())
        except Exception:  # FreeType draws more kinds of font than this reads: trust the font
            return range(sys.maxunicode + 1)


class FontChain:
    """Takes each character from the first font that has it, on the first font's baseline."""

    def __init__(self, first: Font, others: Sequence[Font], missing: Callable[[str], None]) -> None:
        self.line_height, self.ascent = first.line_height, first.ascent
        self._first, self._others, self._missing = first, others, missing
        self.font_of, self.box = cache(self._find), cache(self._box)
        self.advance = cache(lambda char: self.font_of(char).advance(char))

    def has(self, char: str) -> bool:
        return self.font_of(char).has(char)

    def _find(self, char: str) -> Font:
        if self._first.has(char):
            return self._first
        found = next((font for font in self._others if font.has(char)), None)
        if found is None:
            self._missing(char)
        return found or self._first

    def _box(self, char: str, outline: bool) -> tuple[float, float, float, float] | None:
        font = self.font_of(char)
        box = font.box(char, outline)
        return box and (box[0], box[1] + self.ascent - font.ascent, box[2], box[3])

    def picture(self, char: str, outline: bool, detail: int) -> "Image":
        return self.font_of(char).picture(char, outline, detail)


@cache
def _pixel_font(scale: int) -> PixelFont:
    return PixelFont(scale)


def is_of_pixel_font(glyph: Glyph) -> bool:
    font = glyph.font.font_of(glyph.char) if isinstance(glyph.font, FontChain) else glyph.font
    return isinstance(font, PixelFont)


def _dot_size(size: float) -> int:
    return max(1, math.floor(size / FONT_SIZE + 0.5))


_chains: WeakKeyDictionary[Assets, tuple[int, dict[tuple[str, float], Font]]] = WeakKeyDictionary()


def find_font(game: "Game | None", name: str, size: float) -> Font:
    """The font `name` ("mod:file.ttf"), or the built-in one if that is empty or unreadable.

    What it lacks comes from the fonts in mods' `locale/` folders, and then from the built-in one.
    """
    if not isinstance(size, int | float) or not 1 <= size <= _LARGEST:
        raise GraftwoodError(f"a font size must be from 1 to {_LARGEST} pixels, not {size!r}.")
    if game is None:
        return _pixel_font(_dot_size(size))
    assets = game.assets
    version, chains = _chains.get(assets, (-1, {}))
    if version != assets.version:
        _, chains = _chains[assets] = assets.version, {}
    key = (name, round(size) if name else _dot_size(size))
    if key not in chains:
        chains[key] = _chain(assets, runtime_of(game).problems, name, size)
    return chains[key]


def _chain(assets: Assets, problems: ProblemLog, name: str, size: float) -> Font:
    file, pixels = assets.load(name, _FontFile) if name else None, _pixel_font(_dot_size(size))
    points = round(size) if file else _LIKE_PIXELS * pixels.scale
    spares = [assets.load(each, _FontFile) for each in locale_files(assets, ".ttf", ".otf")]
    others: list[Font] = [*(spare.at_size(points) for spare in reversed(spares) if spare), pixels]
    return FontChain(file.at_size(points) if file else pixels, others, partial(_warn, problems))


def _warn(problems: ProblemLog, char: str) -> None:
    """Once for each script, so that a page of Japanese is not a thousand warnings."""
    name = unicodedata.name(char, "unnamed")
    message = (
        f"no font has {char!r} (U+{ord(char):04X}, {name.lower()}), so it shows as a box. Put a "
        ".ttf or .otf file that has it into the locale/ folder of any mod."
    )
    script = "symbol" if unicodedata.category(char)[0] != "L" else name.split()[0]
    problems.add(Problem(message, code="missing-glyph", warning=True), key=("glyph", script))
