"""The places of the story: the old oak, the bandits' tunnel, and the cistern's doors and roof."""

from collections.abc import Iterator

from .canvas import BARK, EMBER, INK, LEAF, PLUM, STONE, WATER, Canvas, grow
from .export import Picture
from .plants import foliage, trunk


def old_oak() -> Canvas:
    c = Canvas(120, 132)
    trunk(c, 66, 12)
    c.fill(c.oval(60, 80, 26, 12) & c.drawn, BARK[0])
    c.fill(c.oval(56, 108, 3.5, 5), BARK[0])
    lobes = (
        (60, 66, 30, 15), (94, 58, 23, 17), (26, 59, 23, 17), (86, 34, 24, 19), (33, 35, 24, 19),
        (60, 22, 26, 19), (44, 52, 20, 14), (75, 49, 21, 15),
    )  # fmt: skip
    foliage(c, lobes, LEAF, 11)
    return c.ground(42, 7)


def cellar_door() -> Canvas:
    c = Canvas(26, 30)
    arch = (c.oval(13, 13, 8, 8) | c.box(5, 13, 16, 14)) & (c.y < 27)
    c.bevel(grow(grow(grow(arch))) & (c.y < 27), STONE[2:5])
    c.fill(grow(arch) & (c.y < 27), INK)
    c.bevel(arch, BARK[1:4])
    c.fill(arch & (c.x % 4 == 0), BARK[1])
    c.fill(arch & (c.box(0, 11, 26, 2) | c.box(0, 22, 26, 2)), STONE[1])
    c.bevel(c.box(15, 15, 4, 5), EMBER[2:])
    c.bevel(c.box(3, 26, 20, 3), STONE[2:5])
    return c.outline()


def stairs() -> Canvas:
    """Steps that go down into the dark, inside a stone kerb."""
    c = Canvas(28, 24)
    c.bevel(c.box(1, 2, 26, 19), STONE[2:5])
    c.fill(c.box(5, 5, 18, 16), INK)
    for step, colour in enumerate(BARK[1:5]):
        c.fill(c.box(8 - step, 9 + step * 3, 12 + 2 * step, 3), colour)
        c.fill(c.box(8 - step, 9 + step * 3, 12 + 2 * step, 1), BARK[step + 2])
    c.stamp(".lll. lllld .ddd.", {"l": LEAF[3], "d": LEAF[2]}, 0, 1)
    return c.ground(14, 2)


def tunnel() -> Canvas:
    c = Canvas(32, 20)
    c.ball(16, 10, 14, 7.5, BARK[1:4])
    c.fill(c.oval(16, 9, 8, 4), INK)
    for x, y in ((12, 10), (17, 9), (21, 11), (4, 15), (28, 14)):
        c.ball(x, y, 2.6, 2.1, STONE[1:4])
    return c.ground(16, 3)


def roof() -> Canvas:
    c = Canvas(146, 130)
    slope = c.box(1, 1, 144, 128)
    seams = (c.y % 8 == 0) | ((c.x + c.y // 8 * 6) % 12 == 0)
    for part, ramp in ((c.y < 40, PLUM[:3]), (c.y >= 40, PLUM[1:4])):
        c.fill(slope & part, ramp[1])
        c.fill(slope & part & (c.y % 8 == 1), ramp[2])
        c.fill(slope & part & seams, ramp[0])
    c.bevel(c.box(1, 37, 144, 6) | c.box(1, 125, 144, 4), STONE[1:4])
    for x, y in ((14, 60), (100, 20), (118, 98), (52, 108)):
        c.ball(x, y, 8, 3.5, (WATER[0], LEAF[1], LEAF[2]))
    return c.outline()


def pictures() -> Iterator[Picture]:
    yield Picture("props/old_oak", old_oak())
    yield Picture("props/cellar_door", cellar_door(), "For the face of a wall.")
    yield Picture("props/stairs", stairs())
    yield Picture("props/tunnel", tunnel())
    yield Picture("props/roof", roof(), "It covers 9 cells by 8.")
