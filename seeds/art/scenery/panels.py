"""Nine-slice panels and buttons. Edges and centres are plain, so they stretch or tile alike."""

from collections.abc import Iterator

from .canvas import BARK, EMBER, INK, LEAF, STONE, Canvas, Mask
from .export import Picture


def _rounded(c: Canvas, inset: int, top: int = 0, bottom: int = 0) -> Mask:
    y, width, height = inset + top, c.width - 2 * inset, c.height - 2 * inset - top - bottom
    return c.box(inset + 1, y, width - 2, height) | c.box(inset, y + 1, width, height - 2)


def panel() -> Canvas:
    c = Canvas(24, 24)
    c.bevel(_rounded(c, 1), BARK[2:5])
    c.fill(_rounded(c, 3), BARK[0])
    c.fill(_rounded(c, 4), INK)
    key = {"l": LEAF[4], "m": LEAF[3], "d": LEAF[1]}
    c.stamp("lll.mm lmmdmd lmdd.. .dd... mm.... md....", key, 1, 1)
    c.stamp("..lm .lmd lmmd mddd", key, 19, 19)
    return c.outline()


def button(ramp: tuple[str, str, str], lip: str, sunk: int) -> Canvas:
    c = Canvas(16, 16)
    c.fill(_rounded(c, 1, top=sunk), lip)
    c.bevel(_rounded(c, 1, top=sunk, bottom=2 - sunk), ramp)
    return c.outline()


def pictures() -> Iterator[Picture]:
    yield Picture("ui/panel", panel(), "Nine-slice, 8 px margins. For light text.")
    note = "Nine-slice, 5 px margins. For light text."
    yield Picture("ui/button_normal", button((STONE[0], STONE[1], STONE[2]), STONE[0], 0), note)
    yield Picture("ui/button_hover", button((BARK[1], BARK[2], EMBER[4]), BARK[0], 0), note)
    yield Picture(
        "ui/button_pressed",
        button((BARK[1], BARK[1], BARK[0]), BARK[0], 2),
        f"{note} The face sits 2 px lower.",
    )
