"""What stands still: the tiles, and the layers of the backdrop, which repeat sideways."""

import math
from random import Random

import numpy as np

from seeds.art.scenery.canvas import (
    BARK,
    EMBER,
    INK,
    LEAF,
    PLUM,
    STONE,
    WATER,
    WHITE,
    Canvas,
    shift,
)
from seeds.art.scenery.plants import broadleaf, foliage, pine

TILE, COLUMNS = 16, 8
WIDTH, HEIGHT = 400, 225


def ground(grass: bool, edge: int) -> Canvas:
    """Earth, with or without turf. `edge` is -1 or 1 where it ends to the left or the right."""
    c = Canvas(TILE, TILE, BARK[1])
    for x, y in ((2, 9), (10, 12), (12, 3), (5, 1)):
        c.fill(shift(c.box(x, y, 2 + x % 3 // 2, 2), 0, 1), BARK[0], 255)
        c.fill(c.box(x, y, 2 + x % 3 // 2, 2), BARK[2])
    if edge:
        c.fill(c.x == (1 if edge < 0 else 14), BARK[2] if edge < 0 else BARK[0])
    if grass:
        hem = 5.5 + 1.4 * np.sin(c.x * math.tau / 8) + 0.6 * np.sin(c.x * math.tau / 16)
        for depth, colour in ((1.5, BARK[0]), (0.5, LEAF[1]), (-0.7, LEAF[2]), (-2.6, LEAF[3])):
            c.fill(c.y < hem + depth, colour)
        c.fill(c.y <= 1, LEAF[4])
        c.fill(c.y == 0, LEAF[0])
    if edge:
        inward = c.x if edge < 0 else 15 - c.x
        c.fill(inward == 0, INK)
        if grass:
            c.fill(inward + c.y == 2, LEAF[0])
            c.pixels[inward + c.y < 2] = 0
    return c


def plank(width: int = TILE) -> Canvas:
    c = Canvas(width, 7)
    c.fill(c.all, INK)
    for left in range(0, width, TILE):
        c.bevel(c.box(left + 1, 1, TILE - 1 - (left + TILE == width > TILE), 5), BARK[2:5])
        c.fill(c.dots((left + 3, 3), (left + 12, 3)), BARK[1])
    return c


def stone() -> Canvas:
    c = Canvas(TILE, TILE, INK)
    c.bevel(c.box(1, 1, 14, 14), STONE[1:4], 2)
    c.fill(c.line((4, 5), (6, 7), (6, 9)) | c.dots((10, 4), (11, 10)), STONE[1])
    return c


def thorns() -> Canvas:
    c = Canvas(TILE, TILE)
    for x, top in ((3, 8), (8, 5), (13, 8)):
        spike = (abs(c.x + 0.5 - x) < (c.y - top + 2) * 0.26) & (c.y >= top)
        c.fill(spike, STONE[3])
        c.fill(spike & (c.x < x), WHITE)
        c.fill(spike & (c.y < top + 2), EMBER[2])
    return c.outline()


def tuft() -> Canvas:
    c = Canvas(TILE, TILE)
    for x, lean, top in ((4, -2, 12), (6, 0, 10), (8, 2, 11), (12, 1, 13)):
        c.fill(c.line((x, 15), (x + lean, top)), LEAF[2 + x % 4 // 2])
    return c


def flowers() -> Canvas:
    c = Canvas(TILE, TILE)
    for x, y, colour in ((4, 8, WHITE), (11, 11, PLUM[3])):
        c.fill(c.line((x, 15), (x, y)) | c.dots((x + 1, 13)), LEAF[1])
        c.fill(c.star(x, y, 2), colour)
        c.fill(c.dots((x, y)), EMBER[4])
    return c


def bush() -> Canvas:
    c = Canvas(TILE, TILE)
    foliage(c, ((8, 12, 6, 7),), LEAF[1:], 3)
    return c.outline(LEAF[0])


def signpost() -> Canvas:
    c = Canvas(TILE, TILE)
    c.column(c.box(7, 8, 2, 8), BARK[1:4])
    c.bevel(c.poly((2, 3), (11, 3), (14, 6), (11, 9), (2, 9)), BARK[3:])
    c.fill(c.line((4, 6), (11, 6)) | c.line((9, 4), (11, 6), (9, 8)), BARK[1])
    return c.outline()


def tiles() -> Canvas:
    """In the order that the legend in the game's level.toml counts."""
    cells = [
        *(ground(grass, edge) for grass in (True, False) for edge in (-1, 0, 1)),
        *(plank(), stone(), thorns(), tuft(), flowers(), bush(), signpost()),
    ]
    sheet = Canvas(TILE * COLUMNS, TILE * math.ceil(len(cells) / COLUMNS))
    for index, cell in enumerate(cells):
        sheet.paste(cell, index % COLUMNS * TILE, index // COLUMNS * TILE)
    return sheet


def sky(colours: tuple[str, ...], sun: tuple[int, int, str], stars: int) -> Canvas:
    c, rng = Canvas(WIDTH, HEIGHT), Random(4)
    dither = ((c.x + c.y) % 2 - 0.5) * 0.025
    c.tone(c.all, c.y / 170 + dither, colours)
    for _ in range(stars):
        c.fill(c.star(rng.randrange(WIDTH), rng.randrange(80), rng.random() < 0.2), WHITE)
    c.fill(c.oval(sun[0], sun[1], 16), sun[2])
    return c


def clouds() -> Canvas:
    c = Canvas(WIDTH, HEIGHT)
    for x, y, size in ((60, 52, 1.0), (175, 84, 0.6), (255, 36, 0.75), (345, 76, 0.9)):
        puff = ~c.all
        for dx, dy, radius in ((-22, 0, 9), (-9, -5, 13), (8, -3, 11), (22, 1, 8)):
            puff |= c.oval(x + dx * size, y + dy * size, radius * size * 1.2, radius * size)
        puff &= c.y < y + 5 * size
        c.fill(puff, WATER[4])
        c.fill(puff & shift(puff, -1, -3), WHITE)
    return c


def ridge(
    base: float, waves: tuple[tuple[int, float, float], ...], colours: tuple[str, str]
) -> Canvas:
    c = Canvas(WIDTH, HEIGHT)
    crest = base + sum(size * np.sin(c.x * math.tau * n / WIDTH + at) for n, size, at in waves)
    c.fill(c.y > crest, colours[1])
    c.fill(c.y > crest + 2, colours[0])
    return c


def woods() -> Canvas:
    """Trees on a low ridge, all paled by distance so that nothing in it looks solid."""
    c, rng = Canvas(WIDTH, HEIGHT), Random(7)
    for index, x in enumerate((0, 30, 92, 150, 178, 240, 296, 326)):
        tree = pine() if index % 3 else broadleaf(LEAF, index)
        c.paste(tree, x + rng.randrange(14), 118 + rng.randrange(16))
    c.paste(ridge(178, ((2, 4, 1), (5, 2, 0)), (LEAF[2], LEAF[3])))
    c.pixels[..., :3] = c.pixels[..., :3] * 0.36 + np.array((126, 196, 178)) * 0.64
    c.pixels[c.pixels[..., 3] < 255] = 0
    # It darkens toward the bottom, so that a pit looks like one.
    depth = (c.y - 186) / 39 + ((c.x + c.y) % 2 - 0.5) * 0.08
    c.tone(depth > 0, depth, ("#529680", "#3d7a70", "#2b5a5a", LEAF[0], INK))
    return c


def pictures() -> dict[str, Canvas]:
    return {
        "tiles": tiles(),
        "lift": plank(48),
        "day": sky(("#5aa9dc", "#66b8e0", WATER[3], "#93d8e6", WATER[4]), (318, 38, "#fff6c8"), 0),
        "dusk": sky((*PLUM[:4], EMBER[3]), (96, 104, EMBER[4]), 45),
        "clouds": clouds(),
        "hills": ridge(126, ((2, 14, 0.5), (3, 8, 2), (7, 3, 0)), ("#8fc8d4", "#b0e0e4")),
        "woods": woods(),
    }
