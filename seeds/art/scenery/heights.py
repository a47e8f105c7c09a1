"""What stands above the ground: ledge rims, cliff and wall faces, wall tops and bridges."""

import numpy as np

from .canvas import BARK, INK, LEAF, SHADE, STONE, WHITE, Canvas
from .terrain import CORNERS, GRASS, SOUTH, TILE, Patch

ENDS = ((True, False), (False, False), (False, True), (True, True))  # left, middle, right, single


def rim(patch: Patch) -> Canvas:
    c = Canvas(TILE, TILE)
    # The near edge is left open, so that the turf runs on over the cliff face.
    edge = Patch(patch.sides | SOUTH, patch.notch)
    c.fill(~edge.inside(3.6, 4, 0.8), LEAF[4])
    c.fill(~edge.inside(2, 4, 0.5), LEAF[1])
    c.fill(~edge.inside(1, 4), BARK[0])
    c.fill(~patch.inside(1.6, 0, 0.8) & ~c.drawn, LEAF[4])
    return c


def _ends(c: Canvas, left: bool, right: bool, ramp: tuple[str, str, str]) -> Canvas:
    edge, dark, light = ramp
    if left:
        c.fill((c.x == 1) & (c.y % 8 < 6), light)
        c.fill(c.x == 0, edge)
    if right:
        c.fill(c.x >= 13 + (c.y % 8 < 3), dark)
        c.fill(c.x == 15, edge)
    return c


def cliff(left: bool, right: bool, turf: bool) -> Canvas:
    """Packed clods that wrap both ways, so faces stack and run on."""
    c = Canvas(TILE, TILE, BARK[2])
    centres = ((3, 3), (11, 6), (5, 11), (13, 14))
    distances = [
        np.hypot((c.x - x + 8) % 16 - 8, ((c.y - y + 8) % 16 - 8) * 0.9) for x, y in centres
    ]
    clod = np.argmin(distances, axis=0)
    crack = (clod != np.roll(clod, -1, 0)) | (clod != np.roll(clod, -1, 1))
    c.fill(np.roll(crack, 1, 0) & np.roll(crack, 1, 1), BARK[3])
    c.fill(crack, BARK[1])
    c.fill(crack & np.roll(crack, 1, 0) & np.roll(crack, 1, 1), BARK[0])
    if turf:
        hang = np.array([2, 3, 4, 3, 2, 2, 3, 2, 1, 2, 4, 5, 4, 2, 3, 2])
        c.fill(c.y < hang + 3, BARK[1])
        c.fill(c.y < hang + 1, LEAF[1])
        c.fill(c.y < hang, LEAF[2])
        c.fill(c.y < hang - 2, GRASS)
    return _ends(c, left, right, (BARK[0], BARK[1], BARK[3]))


def wall_face(left: bool, right: bool) -> Canvas:
    c = Canvas(TILE, TILE, STONE[1])
    for x, y in (
        (0, 0),
        (8, 0),
        (-4, 4),
        (4, 4),
        (12, 4),
        (0, 8),
        (8, 8),
        (-4, 12),
        (4, 12),
        (12, 12),
    ):
        c.fill(c.box(x, y, 7, 3), STONE[2])
    c.fill(c.box(0, 8, 3, 1) | c.box(4, 4, 4, 1), STONE[3])
    c.fill((c.y % 4 == 3) & ((c.x + c.y) % 8 == 2), STONE[0])
    return _ends(c, left, right, (STONE[0], STONE[1], STONE[3]))


def wall_top(patch: Patch) -> Canvas:
    c = Canvas(TILE, TILE, STONE[0])
    c.fill(patch.inside(1, 0), STONE[3])
    bed = c.fill(patch.inside(1, 0) & patch.inside(1, 0, up=-2), STONE[4])
    c.fill(bed & ~patch.inside(1, 0, up=1), WHITE)
    c.fill(
        bed
        & (c.box(15, 0, 1, 16) | c.box(0, 15, 16, 1) | c.dots((14, 14), (4, 5), (5, 5), (10, 9))),
        STONE[3],
    )
    if patch.sides in CORNERS:
        c.stamp(".lll. lllld .ddd.", {"l": LEAF[3], "d": LEAF[2]}, 6, 7)
    return c


def bridge(start: bool, end: bool, crossing_east: bool) -> Canvas:
    """Planks across the way. `start` adds a beam on the far or left side, `end` opposite it."""
    c = Canvas(TILE, TILE, BARK[3])
    along, across = (c.x, c.y) if crossing_east else (c.y, c.x)
    c.fill((along % 4 == 0) & ((across + along * 3) % 16 < 11), BARK[4])
    c.fill(along % 4 == 3, BARK[1])
    c.fill((along % 4 == 2) & ((across + along * 5) % 16 < 3), BARK[2])
    for wanted, at in ((start, 0), (end, 12)):
        if wanted:
            c.fill((across >= at) & (across < at + 4), BARK[0])
            c.fill(across == at + 1, BARK[3])
            c.fill(across == at + 2, BARK[2])
            c.fill((across > at) & (across < at + 3) & (along % 8 == 5), BARK[5])
    return c


def shadows() -> list[Canvas]:
    """For the ground at the foot of a face, and for the ground east of a ledge."""
    foot, side = Canvas(TILE, TILE), Canvas(TILE, TILE)
    foot.fill(foot.y < 3 + (foot.x % 8 < 5), INK, SHADE)
    foot.fill(foot.y == 0, INK, 2 * SHADE)
    side.fill(side.x < 3 + (side.y % 8 < 5), INK, SHADE)
    return [foot, side]
