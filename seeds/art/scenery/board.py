"""The battle board: isometric floor blocks and the white markers that the game tints."""

from collections.abc import Iterator
from random import Random

import numpy as np

from .canvas import BARK, LEAF, STONE, WHITE, Canvas, Mask, shift
from .export import Picture

SIDE = 16


def diamond(c: Canvas, inset: int = 0, top: int = 0) -> Mask:
    """A 40x20 cell whose bounding box starts at row `top`. With no inset, cells tile exactly."""
    return np.asarray(abs(c.x - 19.5) + 2 * abs(c.y - top - 9.5) < 20 - 2 * inset)


def floor(ramp: tuple[str, ...], seed: int) -> Canvas:
    c = Canvas(40, 20 + SIDE)
    rng = Random(seed)
    top = diamond(c)
    below = c.y - 19 + abs(c.x - 19.5) / 2
    left = c.x < 20
    side = (c.y >= 10) & (below < SIDE - 1 - c.x * 7 % 5 // 3)
    for part, (dark, mid, light) in ((side & left, BARK[1:4]), (side & ~left, BARK[:3])):
        c.fill(part, mid)
        c.fill(part & ((below > 11 + np.sin(c.x * 0.9)) | (below < 4)), dark)
        for x in range(2, 40, 6):
            y = 19 - abs(x - 19.5) / 2 + rng.uniform(5, 10)
            c.fill(part & c.box(x, y, rng.choice((2, 3)), 1), rng.choice((dark, light, light)))
    turf = side & (below < 2.4 + np.sin(c.x * np.pi / 2.5 + seed))
    c.fill(turf, LEAF[1])
    c.fill(turf & left, LEAF[2])
    c.fill(top, ramp[1])
    c.fill(top & ~shift(top, 0, -1), ramp[0])
    c.fill(top & ~shift(top, 0, 1) & left & (c.y < 10), ramp[2])
    for _ in range(2):
        c.stamp(
            rng.choice(("x.x .x.", "x", "xx")),
            {"x": ramp[rng.choice((0, 2))]},
            rng.randrange(11, 26),
            rng.randrange(6, 12),
        )
    return c


def marker(kind: str) -> Canvas:
    c = Canvas(40, 20)
    shapes = {
        "fill": diamond(c, 1),
        "outline": diamond(c) & ~diamond(c, 2),
        "dot": c.oval(20, 10, 4, 2.2),
    }
    c.fill(shapes[kind], WHITE)
    return c


def cursor(drop: int) -> Canvas:
    c = Canvas(13, 14)
    arrow = c.box(4, 1 + drop, 5, 4) | c.poly((1, 5 + drop), (11, 5 + drop), (6, 10 + drop))
    c.bevel(arrow, (STONE[3], WHITE, WHITE))
    return c.outline()


def pictures() -> Iterator[Picture]:
    block = "Anchor (20, 10), the cell's centre."
    yield Picture("floor_grass", floor(LEAF[2:], 1), block)
    yield Picture("floor_moss", floor(LEAF[1:4], 5), block)
    yield Picture("floor_earth", floor(BARK[2:5], 3), block)
    yield Picture("floor_stone", floor(STONE[1:4], 7), block)
    for kind in ("fill", "outline", "dot"):
        yield Picture(f"mark_{kind}", marker(kind), "White, to be tinted. Anchor at the centre.")
    bob = [cursor(drop) for drop in (0, 1, 2, 1)]
    yield Picture(
        "cursor", {"idle": bob}, "White, to be tinted. Points at its bottom centre.", ms=130
    )
