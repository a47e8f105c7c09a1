"""Flat ground: grass, and the autotiled overlays that are laid on it.

Each overlay is one function of a `Patch`, so all 16 tiles and 4 inner corners meet without seams.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np

from .canvas import BARK, EMBER, INK, LEAF, PLUM, STONE, WATER, WHITE, Canvas, Mask

TILE = 16
GRASS = LEAF[3]
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
CORNERS = (NORTH | EAST, SOUTH | EAST, SOUTH | WEST, NORTH | WEST)
TUFT = "d...d .d.d. .d.d."


@dataclass(frozen=True)
class Patch:
    """A cell: which sides continue, and which diagonal neighbour, if any, does not."""

    sides: int
    notch: int = 0

    def inside(self, margin: float, radius: float = 6, rough: float = 0, up: int = 0) -> Mask:
        """The pixels deeper than `margin` into the terrain, sampled `up` pixels higher."""
        y, x = np.mgrid[:TILE, :TILE] + 0.5
        y -= up
        to = {NORTH: y, EAST: TILE - x, SOUTH: TILE - y, WEST: x}
        depth = np.full((TILE, TILE), 99.0)
        for side, distance in to.items():
            if not self.sides & side:
                depth = np.minimum(depth, distance)
        for corner in CORNERS:
            a, b = (to[side] for side in to if side & corner)
            if corner == self.notch:
                depth = np.minimum(depth, np.hypot(a.clip(0), b.clip(0)))
            elif not self.sides & corner:
                rounded = radius - np.hypot(radius - a, radius - b)
                depth = np.where((a < radius) & (b < radius), rounded, depth)
        u, v = x * np.pi / 8, y * np.pi / 8
        wobble = np.sin(u + v + 1) * 0.6 + np.sin(3 * u - 2 * v) * 0.5
        return np.asarray(depth > margin + wobble * rough)


Painter = Callable[[Patch], Canvas]


def autotile(paint: Painter) -> list[Canvas]:
    """Sixteen tiles by neighbour mask, then four patches that mend the inner corners."""
    tiles = [paint(Patch(sides)) for sides in range(16)]
    for corner in CORNERS:
        tile = paint(Patch(15, corner))
        same = (tile.pixels == tiles[15].pixels).all(axis=2)
        tile.fill(~tile.drawn, GRASS)
        tile.pixels[same] = 0
        tiles.append(tile)
    return tiles


def grass() -> list[Canvas]:
    key = {
        "d": LEAF[2],
        "l": LEAF[4],
        "w": WHITE,
        "y": EMBER[4],
        "p": PLUM[4],
        "s": STONE[3],
        "t": STONE[2],
    }
    details = [
        [],
        [("l.l .l.", 4, 9)],
        [("d.d .d.", 10, 4)],
        [("l l", 3, 3), ("l.l l.l", 10, 11)],
        [(TUFT, 3, 9), ("l", 12, 3)],
        [("..l.. l.l.l d.d.d .ddd.", 8, 6), ("d.d .d.", 2, 2)],
        [(".w. wyw .w. .d.", 3, 3), ("w d", 11, 11)],
        [(".p. pyp .p. .d.", 9, 8), ("y d", 3, 4)],
        [("ll.ll lldll .ldd. .lld.", 5, 5)],
        [(".ss. sstt dttd", 8, 9), ("s d", 4, 6)],
    ]
    tiles = [Canvas(TILE, TILE, GRASS) for _ in details]
    for tile, stamps in zip(tiles, details, strict=True):
        for rows, x, y in stamps:
            tile.stamp(rows, key, x, y)
    return tiles


def dirt(patch: Patch) -> Canvas:
    c = Canvas(TILE, TILE)
    c.fill(patch.inside(0.9, 7, 1) & ~patch.inside(1.9, 7, 1, up=-2), LEAF[4])
    c.fill(patch.inside(1.6, 7, 1), BARK[3])
    bed = c.fill(patch.inside(2.2, 7, 1) & patch.inside(1.6, 7, 1, up=1), BARK[4])
    rng = Random(patch.sides if patch.sides < 15 else 2)
    x, y = rng.randrange(3, 12), rng.randrange(3, 12)
    c.fill(bed & c.box(x, y, 2, 1), BARK[5])
    c.fill(bed & c.dots((x + 1, y + 1), ((x + 7) % 16, (y + 9) % 16)), BARK[3])
    return c


def moss(patch: Patch) -> Canvas:
    c = Canvas(TILE, TILE)
    c.fill(patch.inside(1.2, 8, 1.2) & ((c.x + c.y) % 2 == 0), LEAF[2])
    bed = c.fill(patch.inside(3, 8, 1.6), LEAF[2])
    c.fill(bed & c.dots((3, 4), (4, 5), (5, 4), (11, 12), (11, 13)), LEAF[1])
    return c


def flagstone(patch: Patch) -> Canvas:
    c = Canvas(TILE, TILE)
    c.fill(patch.inside(0, 3), STONE[2])
    bed = c.fill(patch.inside(1, 3), STONE[3])
    joints = c.box(0, 7, 16, 1) | c.box(0, 15, 16, 1) | c.box(10, 0, 1, 7) | c.box(3, 8, 1, 7)
    c.fill(bed & (joints | c.dots((9, 6), (11, 0), (2, 14), (4, 8))), STONE[2])
    c.fill(bed & (c.box(12, 0, 3, 1) | c.box(5, 8, 3, 1)), STONE[4])
    c.fill(bed & c.dots((10, 7), (11, 7)), LEAF[2])
    return c


def soil(patch: Patch) -> Canvas:
    c = Canvas(TILE, TILE)
    c.fill(patch.inside(1, 6, 0.9), BARK[1])
    bed = c.fill(patch.inside(2, 6, 0.9), BARK[2])
    for x, y in ((2, 2), (10, 6), (4, 11)):
        c.fill(bed & c.box(x + 1, y, 2, 1), BARK[3])
        c.fill(bed & c.dots((x, y + 2), (x + 1, y + 2), (x + 2, y + 2), (x + 3, y + 1)), BARK[1])
    c.fill(bed & c.dots((13, 13), (11, 1)), BARK[3])
    return c


def ice(patch: Patch) -> Canvas:
    c = Canvas(TILE, TILE)
    c.fill(patch.inside(0.6, 7, 0.7), WHITE)
    c.fill(patch.inside(2.4, 7, 1), WATER[3])
    bed = c.fill(patch.inside(2.4, 7, 1) & patch.inside(2.4, 7, 1, up=1), WATER[4])
    c.fill(bed & (c.line((2, 9), (7, 4)) | c.line((6, 8), (8, 6))), WHITE)
    return c


def _hollow(c: Canvas, patch: Patch, bank: tuple[str, ...]) -> Mask:
    """Cut a hole whose far bank shows one colour a row; return the floor left in view."""
    c.fill(patch.inside(0.3, 7, 0.6), LEAF[2])
    c.fill(patch.inside(1.2, 7, 0.6), BARK[1])
    floor = patch.inside(2.1, 7, 0.6)
    for up, colour in enumerate(bank, 1):
        c.fill(floor, colour)
        floor = floor & patch.inside(2.1, 7, 0.6, up)
    return floor


def water(patch: Patch, frame: int) -> Canvas:
    c = Canvas(TILE, TILE)
    pool = c.fill(_hollow(c, patch, (BARK[2], BARK[2], BARK[1])), WATER[2])
    for x, y, phase in ((2, 4, 0), (9, 12, 2)):
        age = (frame + phase) % 4
        c.fill(pool & c.box(x + (1, 0, 1, 3)[age], y, (2, 4, 4, 1)[age], 1), WATER[3])
    lap = 3.2 + (0, 0.6, 1.1, 0.6)[frame]
    c.fill(pool & ~(patch.inside(lap + 0.8, 7, 0.8) & patch.inside(lap + 0.8, 7, 0.8, 3)), WATER[3])
    c.fill(pool & ~(patch.inside(lap - 0.5, 7, 0.9) & patch.inside(lap - 0.5, 7, 0.9, 3)), WATER[4])
    return c


def pit(patch: Patch) -> Canvas:
    c = Canvas(TILE, TILE)
    floor = _hollow(c, patch, (BARK[2],) * 3 + (BARK[1],) * 4 + (BARK[0],) * 4)
    c.fill(floor, INK)
    c.fill(
        patch.inside(2.1, 7, 0.6, 2) & patch.inside(2.1, 7, 0.6) & ~floor & (c.x % 7 == 3), BARK[0]
    )
    return c
