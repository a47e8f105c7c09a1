"""The five cell states. Each loops over a 40x40 frame whose lower half is the cell."""

import math
from collections.abc import Callable

import numpy as np

from .board import diamond
from .canvas import BARK, EMBER, INK, PLUM, STONE, WATER, WHITE, Canvas, Mask, grow, shift, shrink
from .export import Picture
from .flames import flame

FRAMES = 8


def _puddle(c: Canvas, *pools: tuple[float, float, float]) -> Mask:
    """Round pools, each a centre and a radius, run together on the floor."""
    return np.asarray(
        np.any([c.oval(x, y, radius, radius * 0.52) for x, y, radius in pools], axis=0)
    )


def burning(c: Canvas, phase: float) -> None:
    c.fill(diamond(c, 1, 20), EMBER[1])
    bed = c.fill(diamond(c, 2, 20), EMBER[0])
    heat = np.sin(c.x * 0.9 + c.y * 1.7) + np.sin(c.x * 0.5 - c.y * 2.3 + phase * math.tau)
    c.fill(bed & (heat > 1.3), EMBER[2])
    for x, foot, half, height, lag in (
        (20, 28, 4, 15, 0),
        (10, 32, 3, 10, 0.4),
        (30, 32, 3.2, 11, 0.7),
        (20, 37, 2.6, 7, 0.25),
    ):
        flame(c, x, foot, half, height, phase + lag)
        rise = (phase + lag) % 1
        c.fill(
            c.dots((x + math.sin(rise * 6) * 2, foot - height - rise * 8)), EMBER[4 - int(rise * 3)]
        )


def slippery(c: Canvas, phase: float) -> None:
    c.fill(diamond(c, 0, 20), WATER[2])
    c.fill(diamond(c, 1, 20) & (c.y < 30), WHITE)
    sheet = c.fill(diamond(c, 2, 20) | diamond(c, 1, 20) & (c.y >= 30), WATER[3])
    slant = c.x + c.y * 2
    c.fill(sheet & ((abs(slant - 73) < 4) | (abs(slant - 81) < 1)), WATER[4])
    c.fill(sheet & (abs(slant - 56 - phase * 90) < 2), WHITE)
    c.fill(c.line((24, 35), (25, 32), (29, 31)) | c.line((25, 32), (23, 31)), WATER[2])
    for x, y, lag in ((11, 27, 0.0), (28, 25, 0.5)):
        if (age := int((phase + lag) % 1 * FRAMES)) < 3:
            c.fill(c.star(x, y, (1, 3, 2)[age]), WHITE)


def sticky(c: Canvas, phase: float) -> None:
    sap = _puddle(c, (20, 29, 11), (9, 30, 5), (30, 30, 6), (21, 34, 6), (19, 24.5, 5))
    c.fill(grow(sap | shift(sap, 0, 1)), BARK[1])
    c.fill(shift(sap, 0, 1), BARK[3])
    c.bevel(sap, (EMBER[3], EMBER[3], EMBER[4]))
    c.fill(c.oval(19, 30, 9, 4), EMBER[4])
    c.fill(c.line((10, 29), (13, 27), (15, 27)), WHITE)
    for x, y, lag in ((25, 29, 0.0), (14, 33, 0.5)):
        pull = (1 - math.cos((phase + lag) * math.tau)) * 3.5 + 1
        strand = c.oval(x, y - pull, 2.4) | c.box(x - 1, y - pull, 2, pull) | c.oval(x, y, 3.5, 1.4)
        c.fill(grow(strand) & (c.y < y), BARK[2])
        c.bevel(strand, (EMBER[3], EMBER[3], EMBER[4]))
        c.fill(c.dots((x - 1, y - pull - 1)), WHITE)


def oily(c: Canvas, phase: float) -> None:
    slick = c.fill(_puddle(c, (20, 30, 13), (9, 30, 6), (31, 30, 6), (20, 25, 6), (21, 35, 6)), INK)
    c.fill(shrink(slick) & (c.x + c.y * 2 < 78), PLUM[0])
    for x, y, lag in ((14, 30, 0.0), (25, 31, 0.5)):
        age = (phase + lag) % 1
        for radius, colour in ((2 + age * 7, PLUM[2]), (age * 7, WATER[2])):
            ripple = c.oval(x, y, radius + 1, radius / 2 + 0.5)
            c.fill(ripple & ~shrink(ripple) & shrink(slick), colour if age < 0.7 else PLUM[1])
    c.fill(c.line((16, 26), (19, 24), (21, 24)), STONE[3])


def foggy(c: Canvas, phase: float) -> None:
    puffs = (
        (20, 20, 8),
        (20, 26, 9),
        (11, 25, 7),
        (29, 25, 7),
        (7, 30, 5),
        (33, 30, 5),
        (15, 31, 7),
        (25, 32, 7),
    )
    for index, (x, y, radius) in enumerate(puffs):
        turn = phase * math.tau + index * 2.1
        c.ball(
            x + math.cos(turn) * 1.4,
            y + math.sin(turn),
            radius,
            radius * 0.75,
            (STONE[3], STONE[4], STONE[4], WHITE),
        )
    c.fill(
        c.box(8 + math.sin(phase * math.tau) * 3, 13, 6, 1)
        | c.box(28 - math.sin(phase * math.tau) * 3, 16, 5, 1),
        STONE[4],
    )
    c.pixels[c.drawn, 3] = 205


def _loop(paint: Callable[[Canvas, float], None], ms: int) -> Picture:
    frames = [Canvas(40, 40) for _ in range(FRAMES)]
    for index, frame in enumerate(frames):
        paint(frame, index / FRAMES)
    return Picture(f"cell_{paint.__name__}/cell", {"idle": frames}, ms=ms)


def pictures() -> list[Picture]:
    return [
        _loop(burning, 90),
        _loop(slippery, 150),
        _loop(sticky, 170),
        _loop(oily, 180),
        _loop(foggy, 220),
    ]
