"""What moves: the acorn, its enemies, and the things that it collects and lands on."""

import math

from seeds.art.cast.pixels import Canvas as Stage
from seeds.art.cast.pixels import Picture, Point, centred, grid, outlined, part, squashed
from seeds.art.cast.sheet import Sheet, still
from seeds.art.scenery.canvas import BARK, EMBER, STONE, WHITE, Canvas

CAP = """
    ....CCDDDC....
    ..CCDDCDDCCB..
    .CDDCDDCCBCCB.
    CDCCDCCBCCBCBB
    BBBBBBBBBBBBBA
"""
EYES = {
    "open": (".EFFFF#FFF#ED.", ".EFFFF#FFF#ED."),
    "shut": (".EFFFFFFFFEED.", ".EFFF##FFF##D."),
    "hurt": (".EFFF#FFFFE#D.", ".EFFF##FFF##D."),
}
CHIN = """
    .EFFzzFFFFEzD.
    .EEFFFFBBEEDD.
    ..EEEEEEEEDD..
    ...DDEEEDDD...
"""
SPRIGS = ("ed... .ddc. ...c.", ".ed.. ..dc. ...c.", "..... eddc. .c.c.")
FOOT = "QRR"
SHELL = """
    ...xyyyx...
    .xyzzyyyxx.
    .yzywwwyxw.
    xyywyyxwxxw
    xyywywxwxxw
    xyywxxwxxww
    wxxywwxxxww
    .wxxxxxxww.
    ..wwwwwww..
"""
SNAIL_HEAD = """
    66.66
    6#.6#
    .e.e.
    .eee.
    eeeed
    eee#d
    eeed.
"""
BEE = """
    ...T#TT#TT...
    ..TT#TT#TTTT.
    .TTT#TT#T6#TT
    #TST#TT#T6#TT
    .SSS#SS#STTzS
    ..SS#SS#SSSS.
    ...R#RR#RR...
"""
WINGS = ("t6..t6 t66.66 .t66t.", "...... t66t66 .tt6t.")
HEART = """
    .RR...RR.
    RzRR.RRRQ
    RzRRRRRRQ
    RRRRRRRQQ
    .RRRRRQQ.
    ..RRRQQ..
    ...RQQ...
    ....Q....
"""
TOADSTOOL = """
    ....RRRRRR....
    ..R66RRRRRRQ..
    .RR66RRR66RQQ.
    RRRRRRRR66RQQQ
    R6RRR66RRRQQ5Q
    QQQQQQQQQQQQQP
"""


def acorn(
    eyes: str = "open",
    lift: int = 0,
    squash: int = 0,
    sprig: int = 0,
    feet: tuple[Point, Point] = ((-3, 0), (3, 0)),
) -> Picture:
    stage = Stage(24)
    body = outlined(squashed(grid(" ".join([CAP, *EYES[eyes], CHIN])), squash))
    stage.stand(part(FOOT), feet[1])
    stage.stand(part(SPRIGS[sprig]), (-1, -lift - body.height))
    stage.stand(body, (0, -2 - lift))
    stage.stand(part(FOOT), feet[0])
    return stage.frame()


def hero() -> Sheet:
    strides = (((-5, -1), (4, 0)), ((-1, -2), (1, 0)), ((4, 0), (-5, -1)), ((1, 0), (-1, -2)))
    breath = [(acorn(), 420), (acorn(squash=1, sprig=1), 420)]
    return {
        "idle": [*breath, *breath, (acorn("shut"), 120)],
        "run": [
            (acorn(lift=step % 2, sprig=2 * (step % 2), feet=feet), 85)
            for step, feet in enumerate(strides)
        ],
        "jump": [(acorn(squash=-1, sprig=2, feet=((-4, 0), (4, -2))), 100)],
        "fall": [(acorn(sprig=1, feet=((-5, -2), (5, -1))), 100)],
        "hurt": [(acorn("hurt", squash=1, sprig=2, feet=((-6, -2), (6, -2))), 100)],
        "cheer": [
            (acorn("shut", squash=1), 160),
            (acorn("shut", 2, -1, 1, ((-4, -2), (4, -2))), 200),
        ],
    }


def snail() -> Sheet:
    def pose(reach: int, squash: int = 0) -> Picture:
        stage = Stage(24)
        stage.stand(part(f"..{'e' * (12 + reach)} {'d' * (14 + reach)}"), (0, 0))
        if squash < 2:
            stage.stand(part(SNAIL_HEAD), (6 + reach // 2, -1))
        stage.stand(outlined(squashed(grid(SHELL), squash)), (-2, -2))
        return stage.frame()

    return {"move": [(pose(0), 220), (pose(2, 1), 220)], "beaten": [(pose(0, 4), 100)]}


def bee() -> Sheet:
    def pose(flap: int, squash: int = 0) -> Picture:
        stage = Stage(24)
        stage.stand(part(WINGS[flap]), (-1, -10 + squash))
        stage.stand(outlined(squashed(grid(BEE), squash)), (0, -2))
        return stage.frame()

    return {"move": [(pose(0), 60), (pose(1), 60)], "beaten": [(pose(1, 3), 100)]}


def coin() -> Sheet:
    def turned(half: float) -> Picture:
        c = Canvas(12, 12)
        c.bevel(c.oval(6, 6, half, 5), (EMBER[3], EMBER[4], WHITE))
        if half > 2:
            c.fill(c.box(6, 4, 1, 4), EMBER[3])
        return c.outline(EMBER[0]).image()

    return {"spin": [(turned(4.2), 260), *((turned(half), 80) for half in (3, 1.2, 3))]}


def spring() -> Sheet:
    def pose(stalk: int, squash: int) -> Picture:
        stage = Stage(24)
        stage.stand(part("6654 " * stalk))
        stage.stand(outlined(squashed(grid(TOADSTOOL), squash)), (0, -stalk))
        return stage.frame()

    bounce = ((2, 2), (8, -2), (3, 1), (5, 0), (4, 0))
    return {"idle": [(pose(4, 0), 100)], "jump": [(pose(*at), 60) for at in bounce]}


def flag() -> Sheet:
    def waving(phase: float) -> Picture:
        c = Canvas(40, 48)
        for dx in range(16):
            wave = math.sin(dx / 2.6 - phase)
            half = 6 * (1 - dx / 18)
            strip = c.box(21 + dx, 13 - half + wave * dx / 9, 1, 2 * half)
            c.fill(strip, EMBER[2] if wave > -0.4 else EMBER[1])
        c.fill(c.star(25, 12, 2), WHITE)
        c.column(c.box(19, 5, 2, 40), BARK[3:])
        c.ball(20, 4, 3, 3, EMBER[3:])
        c.ball(20, 48, 6, 6, STONE[2:5])
        return c.outline().image()

    return {"wave": [(waving(step * math.tau / 6), 110) for step in range(6)]}


def sheets() -> dict[str, Sheet]:
    return {
        "hero": hero(),
        "coin": coin(),
        "spring": spring(),
        "flag": flag(),
        "heart": still(centred(part(HEART), 11)),
    }


def critters() -> dict[str, Sheet]:
    return {"snail": snail(), "bee": bee()}
