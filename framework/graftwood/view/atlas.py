"""Pack every picture in use into one texture, so that any mix of them is one draw call."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from graftwood.base.problems import Problem
from graftwood.drawing.fonts import Glyph, is_of_pixel_font
from graftwood.drawing.glsl import TABLE_WIDTH
from graftwood.drawing.pictures import PictureKey, Pictures
from graftwood.drawing.quads import Floats
from graftwood.modding.svg import Svg

_SMALLEST = 512


class Placed(NamedTuple):
    x: int
    y: int
    image: Image.Image


class Atlas:
    """Gives each of `pictures` a place on shelves, in a square that doubles when it is full.

    `detail` is how many window pixels a TrueType glyph or an SVG gets to a unit.
    """

    def __init__(self, pictures: Pictures, detail: int, largest: int) -> None:
        self.pictures, self.detail, self._largest = pictures, detail, largest
        self.size = min(_SMALLEST, largest)
        self.left_out: list[Problem] = []
        self._clear()

    def _clear(self) -> None:
        self._boxes: dict[int, tuple[int, int, int, int]] = {}
        self._shelves: list[list[int]] = []  # top, height, width used
        self.left_out.clear()

    @property
    def count(self) -> int:
        return len(self._boxes)

    def add_new(self) -> list[Placed]:
        """Place the pictures that are new. If `size` grew, that is all of them."""
        keys = self.pictures.keys
        if len(self._boxes) == len(keys):
            return []
        images = {n: self.image(keys[n]) for n in range(len(self._boxes), len(keys))}
        placed = []
        for number in sorted(images, key=lambda n: (n > 0, -images[n].height)):
            image = images[number]
            spot = self._find_room(*image.size)
            if spot is None and self.size < self._largest and max(image.size) <= self._largest:
                self.size = min(2 * self.size, self._largest)
                self._clear()
                return self.add_new()
            if spot is None:
                self._boxes[number] = self._boxes[0]
                self.left_out.append(self._too_large(keys[number], image))
            else:
                self._boxes[number] = (*spot, *image.size)
                placed.append(Placed(*spot, image))
        return placed

    def table(self) -> Floats:
        """x, y, width and height of each picture by number, in rows of `TABLE_WIDTH`.

        Half a pixel more in x marks one that no filter may blur.
        """
        table = np.zeros((-(-len(self._boxes) // TABLE_WIDTH) * TABLE_WIDTH, 4), np.float32)
        table[list(self._boxes)] = list(self._boxes.values())
        table[[n for n in self._boxes if is_crisp(self.pictures.keys[n])], 0] += 0.5
        return table.reshape(-1, TABLE_WIDTH, 4)

    def _find_room(self, width: int, height: int) -> tuple[int, int] | None:
        fitting = [s for s in self._shelves if s[1] >= height and s[2] + width <= self.size]
        shelf = min(fitting, key=lambda shelf: shelf[1], default=None)
        top = self._shelves[-1][0] + self._shelves[-1][1] if self._shelves else 0
        room = top + height <= self.size and width <= self.size
        if room and (shelf is None or shelf[1] > 2 * height + 8):
            self._shelves.append(shelf := [top, height, 0])
        if shelf is None:
            return None
        shelf[2] += width
        return shelf[2] - width, shelf[0]

    def image(self, key: PictureKey) -> Image.Image:
        if isinstance(key, Glyph):
            coverage = key.font.picture(key.char, key.outline, self.detail)
            image = Image.new("RGBA", coverage.size, "white")
            image.putalpha(coverage)
            return image
        if callable(key):
            return key()
        if not key:
            return Image.new("RGBA", (1, 1), "white")
        image = self.pictures.game.assets.image(key) or _missing()
        svg: Svg | None = image.info.get("svg")
        return svg.picture(self.detail) if svg else image

    def _too_large(self, key: PictureKey, image: Image.Image) -> Problem:
        name = f"the letter {key.char!r}" if isinstance(key, Glyph) else f'"{key}"'
        return Problem(
            f"{name} ({image.width}x{image.height}) is drawn as a plain box: this graphics card "
            f"holds {self._largest}x{self._largest} pixels for all the textures in use. "
            "Make it smaller, or cut it up.",
            code="limit",
        )


def is_crisp(key: PictureKey) -> bool:
    return isinstance(key, Glyph) and is_of_pixel_font(key)


def _missing() -> Image.Image:
    image = Image.new("RGBA", (2, 2), "magenta")
    image.putpixel((1, 0), (0, 0, 0, 255))
    image.putpixel((0, 1), (0, 0, 0, 255))
    return image
