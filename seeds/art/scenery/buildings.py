"""The props that the bug folk made: homes, furniture and the camp."""

from collections.abc import Iterator

import numpy as np

from .canvas import BARK, EMBER, INK, LEAF, PLUM, STONE, WATER, WHITE, Canvas, grow, shift
from .export import Picture
from .flames import flame
from .plants import cap

WOOD = BARK[2:5]
DARK_WOOD = BARK[1:4]


def door(c: Canvas, x: int, foot: int) -> None:
    arch = (c.oval(x, foot - 13, 7, 7) | c.box(x - 7, foot - 13, 14, 13)) & (c.y < foot)
    c.fill(grow(arch), BARK[0])
    c.bevel(arch, WATER[:3])
    c.fill(arch & ((c.x - x) % 4 == 1), WATER[0])
    c.fill(c.box(x + 3, foot - 9, 2, 2), EMBER[4])
    c.bevel(c.box(x - 9, foot, 18, 3), STONE[2:5])


def window(c: Canvas, x: float, y: float) -> None:
    c.fill(c.oval(x, y, 4.6), BARK[1])
    pane = c.ball(x, y, 3.4, 3.4, EMBER[3:])
    c.fill(pane & ((c.x == int(x)) | (c.y == int(y))), BARK[1])


def mushroom_house() -> Canvas:
    c = Canvas(72, 72)
    c.column(
        c.oval(36, 56, 24, 30) & c.oval(36, 40, 44, 28) & (c.y > 30),
        (BARK[3], BARK[4], BARK[5], BARK[5]),
    )
    c.fill(c.oval(37, 36, 30, 11) & c.drawn, BARK[3])
    c.column(c.box(57, 5, 7, 16), STONE[1:4])
    c.bevel(c.box(56, 3, 9, 3), STONE[2:5])
    cap(c, (36, 32, 34.5, 30), EMBER)
    door(c, 36, 67)
    window(c, 20.5, 53.5)
    window(c, 52.5, 53.5)
    for x in (13, 49):
        c.stamp(
            "..p...y... .lll.lll.. llldlldll. .dddddddd.",
            {"l": LEAF[3], "d": LEAF[1], "p": PLUM[4], "y": WHITE},
            x,
            63,
        )
    return c.ground(32, 6)


def acorn_house() -> Canvas:
    c = Canvas(56, 62)
    nut = c.ball(
        28, 38, 22, 27, (BARK[2], BARK[3], BARK[3], BARK[4]), c.oval(28, 30, 40, 28) & (c.y > 20)
    )
    c.fill(nut & c.oval(29, 26, 26, 8), BARK[2])
    c.bevel(c.line((28, 10), (29, 4), (32, 2), width=3), DARK_WOOD)
    roof = c.oval(28, 26, 26.5, 18) & c.oval(28, 10, 38, 21) & (c.y < 30)
    scales = np.hypot((c.x + (c.y // 4) * 3) % 6 - 2.5, c.y % 4) / 4
    c.tone(roof, c.glow(28, 21, 27, 15) * 0.85 + 0.3 - (scales > 0.74) * 0.33, BARK[:4])
    c.bevel(c.poly((32, 6), (37, 2), (44, 3), (39, 8)), LEAF[2:])
    door(c, 24, 57)
    window(c, 40.5, 42.5)
    return c.ground(26, 5)


def stall() -> Canvas:
    c = Canvas(52, 48)
    for x in (5, 44):
        c.bevel(c.box(x, 14, 3, 31), DARK_WOOD)
    c.bevel(c.box(4, 37, 44, 8), DARK_WOOD)
    c.fill(c.box(4, 38, 44, 7) & (c.x % 7 == 5), BARK[1])
    c.bevel(c.box(2, 33, 48, 5), BARK[3:])
    for x, ramp in ((11, EMBER[1:4]), (15, EMBER[1:4]), (37, WATER[1:4]), (41, LEAF[2:])):
        c.ball(x, 32, 2.5, 2.5, ramp)
    roof = c.poly((6, 1), (45, 1), (50, 12), (1, 12))
    stripe = np.floor((c.x - 25.5) / (0.76 + c.y.clip(0, 12) * 0.02) / 7 + 0.5) % 2 == 0
    frill = c.box(1, 13, 50, 4) & (c.y < 17 - abs((c.x - 1) % 7 - 3) // 2)
    for part, cloth, trim in ((roof, PLUM[2], WHITE), (frill, PLUM[1], BARK[4])):
        c.fill(part, trim)
        c.fill(part & stripe, cloth)
    c.fill(roof & stripe & (c.y < 3), PLUM[3])
    return c.ground(26)


def gate(closed: bool) -> Canvas:
    c = Canvas(56, 48)
    if closed:
        for x in range(12, 44, 4):
            c.bevel(c.poly((x, 45), (x, 21), (x + 1, 19), (x + 3, 21), (x + 3, 45)), WOOD)
        c.bevel(c.box(12, 26, 32, 3) | c.box(12, 38, 32, 3), STONE[:3])
        c.bevel(c.oval(28, 33, 3), EMBER[2:])
    for x in (3, 44):
        pillar = c.column(c.box(x, 11, 9, 35), STONE[1:4])
        c.fill(
            pillar & ((c.y % 6 == 3) | (c.x == x + 3 + c.y // 6 % 2 * 2) & (c.y % 6 < 3)), STONE[1]
        )
    arch = (abs(c.y - 6 - ((c.x - 27.5) / 14) ** 2) < 3) & c.box(1, 0, 54, 48)
    c.bevel(arch, DARK_WOOD, 2)
    c.bevel(c.poly((23, 3), (32, 3), (32, 11), (28, 15), (27, 15), (23, 11)), EMBER[:3])
    c.stamp("..yy .yyy yyy. yy.. y...", {"y": EMBER[4]}, 26, 6)
    for x, y in ((2, 8), (8, 5), (45, 6)):
        c.stamp(".lll. llddd .dd.d .d...", {"l": LEAF[3], "d": LEAF[2]}, x, y)
    return c.outline()


def tent() -> Canvas:
    c = Canvas(48, 36)
    side = c.fill(c.poly((16, 6), (34, 3), (46, 27), (30, 32)), WATER[1])
    c.fill(side & (c.line((22, 5), (35, 30)) | c.line((28, 4), (41, 29))), WATER[0])
    c.fill(c.line((16, 6), (34, 3)), WATER[3])
    c.bevel(c.poly((16, 6), (30, 32), (2, 32)), WATER[1:4])
    c.fill(c.poly((16, 14), (24, 30), (21, 32), (11, 32), (8, 30)), BARK[5])
    c.fill(c.poly((16, 15), (21, 32), (11, 32)), INK)
    c.fill(c.line((14, 2), (17, 7)) | c.line((18, 2), (15, 7)), BARK[3])
    c.bevel(c.box(32, 17, 4, 4), BARK[3:])
    return c.ground(24, 4)


def campfire(phase: float) -> Canvas:
    c = Canvas(24, 28)
    c.fill(c.oval(12, 22, 8, 3), BARK[0])
    for x, y in ((6, 20), (18, 20), (3.5, 22.5), (20.5, 22.5), (7, 24.5), (17, 24.5), (12, 25)):
        c.ball(x, y, 2.5, 2, STONE[1:4])
    c.fill(c.line((7, 22), (16, 18), width=2) | c.line((16, 22), (7, 18), width=2), BARK[2])
    c.outline()
    flame(c, 12, 22, 5, 16, phase)
    c.fill(c.dots((7 + phase * 2, 11 - phase * 10), (16, 12 - (phase + 0.5) % 1 * 10)), EMBER[4])
    return c


def fence(east_west: bool) -> Canvas:
    if east_west:
        c = Canvas(16, 16)
        c.bevel(c.box(0, 5, 16, 2) | c.box(0, 10, 16, 2), (BARK[2], BARK[3], BARK[3]))
        c.bevel(c.box(6, 2, 4, 12) | c.box(7, 1, 2, 1), WOOD)
    else:
        c = Canvas(16, 28)
        c.column(c.box(7, 1, 2, 16), BARK[2:4])
        c.bevel(c.box(6, 14, 4, 12) | c.box(7, 13, 2, 1), WOOD)
    return c.ground(5, 2)


def signpost() -> Canvas:
    c = Canvas(20, 22)
    c.bevel(c.box(8, 1, 3, 19), DARK_WOOD)
    board = c.bevel(c.poly((1, 3), (14, 3), (18, 7), (14, 11), (1, 11)), BARK[3:])
    c.fill(shift(board, 0, 1) & ~board & c.drawn, BARK[0])
    c.stamp("xxx.xx.xxx ..... xx.xxxx.x", {"x": BARK[1]}, 4, 6)
    return c.ground(6, 2)


def lantern(frame: int) -> Canvas:
    c = Canvas(26, 38)
    c.bevel(c.line((12, 35), (12, 7), (14, 3), (19, 2), (20, 5), width=2), DARK_WOOD)
    c.bevel(c.box(10, 32, 6, 4), STONE[1:4])
    c.ball(20, 12, 4, 4.5, EMBER[3:])
    c.fill(c.oval(20, 12, 1.5 + frame * 0.7, 2 + frame * 0.7), WHITE)
    c.bevel(c.poly((19, 6), (20, 6), (24, 9), (15, 9)), LEAF[1:4])
    return c.ground(6, 2)


def crate() -> Canvas:
    c = Canvas(18, 22)
    c.bevel(c.box(1, 1, 16, 6), BARK[3:])
    c.fill(c.box(2, 3, 14, 1), BARK[3])
    c.bevel(c.box(1, 7, 16, 13), (BARK[2], BARK[3], BARK[3]))
    inner = c.fill(c.box(3, 9, 12, 9), BARK[2])
    c.fill(inner & ((c.x % 3 == 0) | (c.y == 9)), BARK[1])
    c.fill(inner & c.line((3, 17), (14, 9), width=2), BARK[3])
    c.fill(c.dots((2, 8), (15, 8), (2, 18), (15, 18)), STONE[4])
    return c.ground(9, 2)


def chest(opened: bool) -> Canvas:
    c = Canvas(20, 22)
    c.bevel(c.box(2, 13, 16, 7), DARK_WOOD)
    if opened:
        c.bevel(c.box(2, 2, 16, 8), (EMBER[0], EMBER[1], EMBER[3]))
        c.fill(c.box(2, 10, 16, 4), EMBER[3])
        c.fill(c.box(3, 10, 14, 3), BARK[0])
    else:
        c.bevel(c.box(2, 7, 16, 6) | c.box(3, 6, 14, 1), WOOD)
        c.fill(c.box(2, 13, 16, 1), BARK[0])
    straps = c.drawn & (c.box(4, 0, 2, 22) | c.box(14, 0, 2, 22)) & (c.y > 13 * opened)
    c.bevel(straps, EMBER[2:])
    c.stamp("yyyy ykko yooo", {"y": EMBER[4], "o": EMBER[3], "k": BARK[0]}, 8, 12 + opened)
    return c.ground(10, 2)


def plinth() -> Canvas:
    c = Canvas(30, 18)
    c.column(c.oval(15, 11, 13, 5.5) | c.box(2, 7, 26, 4), STONE[1:4])
    c.bevel(c.oval(15, 6.5, 13, 5.5), STONE[3:])
    c.fill(c.oval(15, 6.5, 10, 3.6) & ~c.oval(15, 7, 9, 3), STONE[3])
    c.bevel(c.box(12, 13, 6, 2), (EMBER[3], EMBER[3], EMBER[4]))
    return c.ground(15)


def pictures() -> Iterator[Picture]:
    yield Picture("props/house_mushroom", mushroom_house(), "The wall is 3 cells wide.")
    yield Picture("props/house_acorn", acorn_house(), "The wall is 3 cells wide.")
    yield Picture("props/stall", stall(), "Open above the counter, so a keeper shows behind it.")
    yield Picture("props/gate_closed", gate(closed=True))
    yield Picture("props/gate_open", gate(closed=False), "The gap is 2 cells wide.")
    yield Picture("props/tent", tent())
    yield Picture("props/campfire", {"idle": [campfire(i / 6) for i in range(6)]})
    yield Picture("props/fence", fence(east_west=True), "Joins left and right, one to a cell.")
    yield Picture("props/fence_ns", fence(east_west=False), "Joins the post one cell behind it.")
    yield Picture("props/signpost", signpost())
    yield Picture("props/lantern", {"idle": [lantern(0), lantern(1)]}, ms=450)
    yield Picture("props/crate", crate())
    yield Picture("props/chest_closed", chest(opened=False))
    yield Picture("props/chest_open", chest(opened=True))
    yield Picture("props/plinth", plinth(), "A figure's feet go 11 px above the anchor.")
