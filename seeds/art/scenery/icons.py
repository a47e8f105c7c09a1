"""Ability and medal icons (16x16) and status icons (9x9), all outlined in ink."""

from collections.abc import Iterator

from .canvas import BARK, EMBER, INK, LEAF, PLUM, STONE, WATER, WHITE, Canvas, Mask
from .export import Picture
from .flames import flame

KEY = {
    "k": INK,
    "w": WHITE,
    "s": STONE[3],
    "S": STONE[2],
    "r": EMBER[1],
    "o": EMBER[2],
    "a": EMBER[3],
    "y": EMBER[4],
    "B": WATER[1],
    "b": WATER[2],
    "c": WATER[3],
    "i": WATER[4],
    "P": PLUM[1],
    "p": PLUM[2],
    "m": PLUM[3],
    "g": LEAF[4],
}
STATUSES = {
    "burn": "...o... ..oo... ..oao.o .oaaooo ooayaoo oayyyao .oayao.",
    "invisible": "..www.. .wwwws. wwkwkws wwkwkws wwwwwws wwwwwss w.ws.ss",
    "attack_up": "...o... ..oor.. .ooorr. oooorrr ..orr.. ..orr.. ..orr..",
    "frozen": ".c.w.c. cc.i.cc ..iwi.. wiwwwiw ..iwi.. cc.i.cc .c.w.c.",
    "poison": ".mmmmp. mmmmppp mkkmkkp mkkpkkp mppkppP .ppppP. .p.p.P.",
    "taunt": ".oo.oo. ooo.oor oo...rr ....... oo...rr oor.rrr .rr.rr.",
    "dizzy": "...y... ...y... yyywyyy .yywyy. ..yya.. .yy.aa. .y...a.",
    "shield": "wwwwwss wccibbs wccibbs wccibbs .wcibs. ..wis.. ...s...",
}


def _drop(c: Canvas) -> Mask:
    return c.oval(8, 10, 5) | c.poly((7, 1), (8, 1), (12, 8), (3, 8))


def fire(c: Canvas) -> None:
    flame(c, 4.5, 14, 2, 9, 0.5)
    flame(c, 8.5, 15, 4.8, 14, 0)


def ice(c: Canvas) -> None:
    c.fill(c.poly((2, 4), (7, 7), (7, 14), (2, 11)), WATER[3])
    c.fill(c.poly((8, 7), (13, 4), (13, 11), (8, 14)), WATER[2])
    c.fill(c.poly((2, 4), (7, 1), (8, 1), (13, 4), (8, 7), (7, 7)), WATER[4])
    c.fill(c.line((2, 4), (7, 7), (7, 12)) | c.line((4, 9), (5, 8)) | c.line((7, 4), (9, 3)), WHITE)


def sap(c: Canvas) -> None:
    c.bevel(c.box(1, 1, 14, 3), BARK[1:4])
    goo = c.box(3, 3, 10, 3) | c.box(3, 5, 2, 4) | c.box(8, 5, 3, 5) | c.oval(9.5, 11.5, 3.3)
    c.bevel(goo, (EMBER[3], EMBER[4], EMBER[4]))
    c.fill(c.dots((8, 10), (8, 11), (4, 4), (5, 4)), WHITE)


def oil(c: Canvas) -> None:
    c.tone(_drop(c), c.glow(8, 9, 5, 6), (PLUM[0], PLUM[0], PLUM[1]))
    c.fill(c.line((7, 13), (9, 13), (11, 11)), WATER[2])
    c.fill(c.line((7, 12), (9, 12), (10, 11)), PLUM[2])
    c.fill(c.line((5, 9), (6, 7)), WHITE)


def fog(c: Canvas) -> None:
    for x, y, radius in ((7.5, 5.5, 4), (12, 7.5, 3), (4, 7.5, 3), (8, 8, 2.6)):
        c.ball(x, y, radius, radius, STONE[3:])
    c.fill(c.box(2, 12, 7, 1) | c.box(11, 12, 3, 1) | c.box(6, 14, 6, 1), STONE[4])


def push(c: Canvas) -> None:
    c.bevel(
        c.box(1, 6, 5, 4) | c.poly((5, 2), (10, 7), (10, 8), (5, 13)), (EMBER[3], EMBER[4], WHITE)
    )
    c.bevel(c.box(12, 2, 3, 12), STONE[2:5])


def ignite(c: Canvas) -> None:
    c.bevel(c.line((2, 14), (8, 8), width=3), BARK[2:5])
    flame(c, 10, 11, 3.4, 10, 0.02)
    c.fill(c.star(3, 4, 1), EMBER[4])


def bow(c: Canvas) -> None:
    c.fill(c.line((2, 2), (13, 13)), STONE[3])
    c.bevel(c.oval(3, 13, 12) & ~c.oval(2, 14, 11.2) & c.box(2, 1, 13, 13), BARK[2:5])
    c.fill(c.line((3, 12), (13, 2)), BARK[5])
    c.fill(c.poly((11, 1), (14, 1), (14, 4)), WHITE)
    c.stamp(".oo ooo oo.", KEY, 2, 11)


def sword(c: Canvas) -> None:
    c.fill(c.poly((5, 8), (12, 1), (14, 1), (14, 3), (7, 10)), STONE[3])
    c.fill(c.poly((5, 8), (12, 1), (14, 1), (6, 9)), WHITE)
    c.fill(c.line((2, 13), (5, 10)) | c.line((3, 13), (5, 11)), BARK[2])
    c.fill(c.line((3, 7), (8, 12)) | c.line((3, 8), (7, 12)) | c.box(1, 13, 2, 2), EMBER[4])


def move(c: Canvas) -> None:
    c.bevel(c.box(3, 3, 6, 10) | c.oval(10, 11.5, 4.6, 3) & (c.y < 13), BARK[2:5])
    c.bevel(c.box(2, 2, 8, 3), LEAF[2:])
    c.fill(c.box(3, 13, 3, 1) | c.box(8, 13, 7, 1), BARK[1])
    c.fill(c.box(7, 6, 2, 1) | c.box(7, 8, 2, 1), BARK[5])


def end_turn(c: Canvas) -> None:
    glass = c.fill((abs(c.x - 7.5) < abs(c.y - 7.5) * 1.2 + 0.6) & c.box(4, 3, 8, 10), WATER[4])
    c.fill(glass & ((c.y > 10) | c.box(0, 5, 16, 3) | c.box(7, 8, 1, 3)), EMBER[3])
    c.bevel(c.box(3, 1, 10, 2) | c.box(3, 13, 10, 2), BARK[2:5])


def heart(c: Canvas) -> None:
    shape = (
        c.oval(4.7, 5.6, 3.6) | c.oval(11.3, 5.6, 3.6) | c.poly((2, 8), (13, 8), (8, 13), (7, 13))
    )
    c.tone(shape, c.glow(8, 7, 7, 7), (EMBER[1], EMBER[1], EMBER[2]))
    c.stamp(".ww w..", KEY, 3, 4)


def shout(c: Canvas) -> None:
    c.bevel(c.oval(8, 6.5, 6.8, 5.6) | c.poly((4, 10), (8, 11), (3, 14)), STONE[3:])
    c.fill(c.box(7, 3, 2, 5) | c.box(7, 9, 2, 2), EMBER[1])


def shell(c: Canvas) -> None:
    dome = c.oval(8, 11, 7, 9) & (c.y < 13)
    c.tone(dome, c.glow(8, 9, 7, 7), WATER[2:])
    c.fill(dome & (c.line((6, 3), (4, 8), (4, 12)) | c.line((9, 3), (11, 8), (11, 12))), WATER[1])
    c.fill(c.box(1, 13, 14, 1) | c.star(7, 6, 1), WHITE)


def medal(face: str, emblem: str) -> Canvas:
    c = Canvas(16, 16)
    c.ball(8.5, 8.5, 6.6, 6.6, EMBER[2:])
    c.fill(c.oval(8.5, 8.5, 5.2), face)
    return c.stamp(emblem, KEY, 5, 5).outline()


def pictures() -> Iterator[Picture]:
    paints = (fire, ice, sap, oil, fog)
    for paint in (*paints, push, ignite, bow, sword, move, end_turn, heart, shout, shell):
        c = Canvas(16, 16)
        paint(c)
        yield Picture(f"icons/{paint.__name__}", c.outline())
    spikes = "...w... ...w... w.wws.w w.wws.s wswwsws wwwssss .SSSSS."
    venom = "...g... ...g... ..ggg.. .gwggg. .gwggg. .ggggg. ..ggg.."
    yield Picture("icons/medal_frost_bite", medal(WATER[1], STATUSES["frozen"]))
    yield Picture("icons/medal_spike_bod", medal(EMBER[0], spikes))
    yield Picture("icons/medal_poison_touch", medal(PLUM[1], venom))
    for name, rows in STATUSES.items():
        yield Picture(f"status/{name}", Canvas(9, 9).stamp(rows, KEY, 1, 1).outline())
