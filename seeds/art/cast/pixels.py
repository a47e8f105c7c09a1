"""Turn text grids into outlined parts and place them on a frame.

One letter is one palette colour, so no picture can stray from the palette.
"""

from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageChops, ImageColor, ImageDraw

from seeds.art.palette import INK, RAMPS

Picture = Image.Image
Point = tuple[int, int]

# Each ramp's letters, dark to light. "#" is ink and "." is empty.
LETTERS = {
    "stone": "123456",
    "leaf": "abcde",
    "bark": "ABCDEF",
    "water": "pqrst",
    "ember": "PQRST",
    "plum": "vwxyz",
}
HEX = {"#": INK} | {
    letter: RAMPS[ramp][step]
    for ramp, letters in LETTERS.items()
    for step, letter in enumerate(letters)
}
FOOT_GAP = 2
MARGIN = 16


def colour(letter: str, alpha: int = 255) -> tuple[int, int, int, int]:
    if letter not in HEX:
        raise ValueError(f"{letter!r} is not a colour; use one of {''.join(HEX)}")
    red, green, blue = ImageColor.getrgb(HEX[letter])[:3]
    return red, green, blue, alpha


def blank(width: int, height: int) -> Picture:
    return Image.new("RGBA", (width, height))


def grid(text: str) -> Picture:
    """Read rows of colour letters, split by white space. Short rows end empty."""
    rows = text.split()
    picture = blank(max(map(len, rows)), len(rows))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                picture.putpixel((x, y), colour(letter))
    return picture


def padded(picture: Picture, by: int) -> Picture:
    return picture.crop((-by, -by, picture.width + by, picture.height + by))


def centred(picture: Picture, size: int) -> Picture:
    """What the picture shows, in the middle of a square frame."""
    picture = picture.crop(picture.getbbox())
    if max(picture.size) > size:
        raise ValueError(f"a picture of {picture.size} is too big for a {size} px frame; shrink it")
    frame = blank(size, size)
    frame.paste(picture, ((size - picture.width) // 2, (size - picture.height) // 2))
    return frame


def outlined(picture: Picture, letter: str = "#") -> Picture:
    """Add a 1 px line round everything but ink, so that feelers and legs stay thin."""
    inner = padded(picture, 1)
    ink = Image.new("RGB", inner.size, INK)
    tinted = ImageChops.difference(inner.convert("RGB"), ink).convert("L")
    mask = ImageChops.darker(tinted.point(lambda v: 255 * (v > 0)), inner.getchannel("A"))
    result = blank(*inner.size)
    for step in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        result.paste(colour(letter), step, mask)
    result.alpha_composite(inner)
    return result


@cache
def part(text: str) -> Picture:
    """An outlined grid. The result is shared: do not draw on it."""
    return outlined(grid(text))


def mirrored(picture: Picture) -> Picture:
    return picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)


def recoloured(text: str, old: str, new: str) -> str:
    return text.translate(str.maketrans(old, new))


def squashed(picture: Picture, by: int) -> Picture:
    """Make it `by` pixels shorter and as much wider; a negative number stretches."""
    return picture.resize((picture.width + by, picture.height - by), Image.Resampling.NEAREST)


def turned(picture: Picture, degrees: int, pivot: Point | None = None) -> Picture:
    """Turn clockwise about a pixel, which becomes the centre of the result."""
    x, y = pivot or (picture.width // 2, picture.height // 2)
    reach = max(picture.size) + 2
    square = picture.crop((x - reach, y - reach, x + reach + 1, y + reach + 1))
    return square.rotate(-degrees, Image.Resampling.NEAREST)


def add(a: Point, b: Point) -> Point:
    return a[0] + b[0], a[1] + b[1]


class Canvas:
    """A square frame with (0, 0) on the ground between the feet; up is negative.

    It has a hidden margin, so that a pose that leaves the frame is an error, not a silent crop.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self.picture = blank(size + 2 * MARGIN, size + 2 * MARGIN)
        self.origin = (MARGIN + size // 2, MARGIN + size - FOOT_GAP)

    def put(self, picture: Picture, centre: Point) -> None:
        x, y = add(self.origin, centre)
        self.picture.paste(picture, (x - picture.width // 2, y - picture.height // 2), picture)

    def stand(self, picture: Picture, base: Point = (0, 0)) -> None:
        """Place a picture by the middle of the bottom edge of what it shows."""
        picture = picture.crop(picture.getbbox())
        self.put(picture, (base[0], base[1] - (picture.height + 1) // 2))

    def line(self, points: Sequence[Point], letter: str = "#", width: int = 1) -> None:
        """Draw a limb, outlined unless it is ink."""
        layer = blank(*self.picture.size)
        for x in range(width):
            for y in range(width):
                path = [add(add(self.origin, point), (-x, -y)) for point in points]
                ImageDraw.Draw(layer).line(path, colour(letter))
        self.picture.alpha_composite(outlined(layer), source=(1, 1))

    def frame(self) -> Picture:
        left, top, right, bottom = self.picture.getbbox() or (MARGIN,) * 4
        end = MARGIN + self.size
        if min(left, top) < MARGIN or max(right, bottom) > end:
            box = (left - MARGIN, top - MARGIN, right - MARGIN, bottom - MARGIN)
            raise ValueError(f"a pose covers {box} of a {self.size} px frame; pull it in")
        return self.picture.crop((MARGIN, MARGIN, end, end))
