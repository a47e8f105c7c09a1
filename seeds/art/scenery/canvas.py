"""A small pixel canvas. Shapes are boolean masks, so they combine with &, | and ~.

Nothing is anti-aliased or blended, which keeps every pixel a palette colour.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw

from seeds.art import palette

Mask = NDArray[np.bool_]
Field = NDArray[np.float64]
Point = tuple[float, float]

INK = palette.INK
STONE, LEAF, BARK, WATER, EMBER, PLUM = (
    palette.RAMPS[name] for name in ("stone", "leaf", "bark", "water", "ember", "plum")
)
WHITE = STONE[5]
SHADE = 70  # opacity of INK in a cast shadow


def shift(mask: Mask, dx: int, dy: int) -> Mask:
    """Move a mask; what leaves the frame is lost."""
    pad = max(abs(dx), abs(dy))
    height, width = mask.shape
    return np.pad(mask, pad)[pad - dy : pad - dy + height, pad - dx : pad - dx + width]


def grow(mask: Mask) -> Mask:
    return mask | shift(mask, 1, 0) | shift(mask, -1, 0) | shift(mask, 0, 1) | shift(mask, 0, -1)


def shrink(mask: Mask) -> Mask:
    return mask & shift(mask, 1, 0) & shift(mask, -1, 0) & shift(mask, 0, 1) & shift(mask, 0, -1)


class Canvas:
    """An RGBA picture. `x` and `y` hold each pixel's coordinates."""

    def __init__(self, width: int, height: int, colour: str | None = None) -> None:
        self.width, self.height = width, height
        self.pixels = np.zeros((height, width, 4), np.uint8)
        self.y, self.x = np.mgrid[:height, :width]
        self.all: Mask = np.ones((height, width), bool)
        if colour:
            self.fill(self.all, colour)

    @property
    def drawn(self) -> Mask:
        return self.pixels[..., 3] > 0

    def image(self) -> Image.Image:
        return Image.fromarray(self.pixels)

    def box(self, left: float, top: float, width: float, height: float) -> Mask:
        return np.asarray(
            (self.x >= left) & (self.x < left + width) & (self.y >= top) & (self.y < top + height)
        )

    def oval(self, cx: float, cy: float, rx: float, ry: float | None = None) -> Mask:
        return np.asarray(np.hypot((self.x + 0.5 - cx) / rx, (self.y + 0.5 - cy) / (ry or rx)) <= 1)

    def poly(self, *points: Point) -> Mask:
        sheet = Image.new("1", (self.width, self.height))
        ImageDraw.Draw(sheet).polygon([(round(x), round(y)) for x, y in points], 1)
        return np.array(sheet)

    def line(self, *points: Point, width: int = 1) -> Mask:
        sheet = Image.new("1", (self.width, self.height))
        ImageDraw.Draw(sheet).line([(round(x), round(y)) for x, y in points], 1, width)
        return np.array(sheet)

    def dots(self, *points: Point) -> Mask:
        mask = ~self.all
        for x, y in points:
            mask |= self.box(round(x), round(y), 1, 1)
        return mask

    def star(self, x: float, y: float, arm: int) -> Mask:
        """A four-pointed twinkle centred on a pixel."""
        dx, dy = abs(self.x - round(x)), abs(self.y - round(y))
        cross: Mask = (dx * dy == 0) & (dx + dy <= arm)
        return np.asarray(cross | (dx + dy <= arm // 2 + (arm == 3)))

    def fill(self, mask: Mask, colour: str, alpha: int = 255) -> Mask:
        self.pixels[mask] = (*ImageColor.getrgb(colour), alpha)
        return mask

    def tone(self, mask: Mask, light: Field, ramp: Sequence[str]) -> Mask:
        """Fill with the step of `ramp` that `light` (0 to 1) picks at each pixel."""
        steps = np.clip((light * len(ramp)).astype(int), 0, len(ramp) - 1)
        for step, colour in enumerate(ramp):
            self.fill(mask & (steps == step), colour)
        return mask

    def bevel(self, mask: Mask, ramp: Sequence[str], depth: int = 1) -> Mask:
        """Fill with three tones, dark to light, lit from the top left."""
        self.fill(mask, ramp[1])
        self.fill(mask & ~(shift(mask, -depth, 0) & shift(mask, 0, -depth)), ramp[0])
        self.fill(mask & ~shift(mask, 0, 1), ramp[2])
        self.fill(mask & ~shift(mask, 1, 0) & shift(mask, 0, -1), ramp[2])
        return mask

    def glow(self, cx: float, cy: float, rx: float, ry: float) -> Field:
        """The light on a ball, from the top left."""
        away = np.hypot((self.x + 0.5 - cx) / rx + 0.35, (self.y + 0.5 - cy) / ry + 0.5)
        return np.asarray(1.08 - away / 1.55)

    def ball(
        self,
        cx: float,
        cy: float,
        rx: float,
        ry: float,
        ramp: Sequence[str],
        clip: Mask | None = None,
    ) -> Mask:
        mask = self.oval(cx, cy, rx, ry) & (self.all if clip is None else clip)
        return self.tone(mask, self.glow(cx, cy, rx, ry), ramp)

    def column(self, mask: Mask, ramp: Sequence[str]) -> Mask:
        """Shade each row of a mask as a slice of an upright cylinder."""
        across = (mask.cumsum(1) - 0.5) / np.maximum(mask.sum(1, keepdims=True), 1)
        return self.tone(mask, 1.05 - abs(across - 0.25) * 1.35, ramp)

    def outline(self, colour: str = INK) -> "Canvas":
        self.fill(grow(self.drawn) & ~self.drawn, colour)
        return self

    def ground(self, radius: float, depth: float = 3) -> "Canvas":
        """Finish a prop: an outline, and a soft shadow around its foot."""
        self.outline()
        pool = self.oval(self.width / 2, self.height - depth, radius, depth)
        self.fill(pool & ~self.drawn, INK, SHADE)
        return self

    def paste(self, other: "Canvas", x: int = 0, y: int = 0) -> "Canvas":
        """Copy the drawn pixels of `other`. Its shadows never cut holes in this picture."""
        sheet = Image.new("RGBA", (self.width, self.height))
        sheet.paste(other.image(), (x, y))
        top = np.array(sheet)
        wins = (top[..., 3] > 0) & (top[..., 3] >= self.pixels[..., 3])
        self.pixels[wins] = top[wins]
        return self

    def stamp(self, rows: str, key: Mapping[str, str], x: int = 0, y: int = 0) -> "Canvas":
        """Draw space-separated rows of letters; a letter missing from `key` is skipped."""
        for dy, row in enumerate(rows.split()):
            for dx, letter in enumerate(row):
                if letter in key and 0 <= x + dx < self.width and 0 <= y + dy < self.height:
                    self.pixels[y + dy, x + dx] = (*ImageColor.getrgb(key[letter]), 255)
        return self
