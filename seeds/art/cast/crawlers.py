"""The six-legged enemies: horned beetle, velvet mite, spitting weevil, wasp and water strider."""

from dataclasses import replace

from .critter import CRAWLER, CROSS, Act, Acts, Critter
from .faces import WIDE, Face
from .marks import PUFF, RUSH
from .pixels import grid
from .sheet import Sheet

FANGS = {"rest": "..... .6.6.", "open": ".###. #6#6# .###."}

BEETLE = Critter(
    body="""
        .....xxxxww....
        ...xyyyxxvxww..
        ..xyzzyxvxxxww.
        .xyzyyxvxxxxww.
        .xyyxxvxxxxwwww
        xxxxxvxxxxxwwww
        xxxxvxxxxwwwwwv
        wxxvwxxwwwwwwwv
        wwwvwwwwwwwwvvv
        .vvTSSSSSSRRRv.
        ...vvvvvvvvv...
    """,
    body_at=(-4, -9),
    head="""
        .......F..F.
        .......FEFE.
        ........FED.
        ........FE..
        .......FED..
        ......FEED..
        ..223FEED...
        .2332EDD21..
        233222222221
        232222222221
        222222222221
        122222222211
        .1122222211.
        ...111111...
    """,
    head_back="""
        .......F..F.
        .......FEFE.
        ........FED.
        ........FE..
        .......FED..
        ......FEED..
        ..22333ED...
        .233332221..
        23332222221.
        23222222221.
        22222222211.
        1222222211..
        .11222111...
        ............
    """,
    head_at=(6, -10),
    face=Face(((2, 8), (7, 8)), style=WIDE),
    legs=(
        ((-8, -5), (-11, -3), (-11, -1)),
        ((-4, -5), (-6, -3), (-6, -1)),
        ((0, -5), (-1, -3), (-1, -1)),
        ((1, -6), (5, -4), (6, -1)),
    ),
)

MITE = Critter(
    body="..RRRQ. .RSSRRQ RSR6RQQ RRRRQQQ Q6QQQP. .QQPP..",
    body_at=(-5, -8),
    head="""
        ..R.RR.R...
        .RRSSRRRQ..
        RRSSRRRRRQ.
        .RSRRRRRRRQ
        RRRRRRRRRRQ
        .RRRRRRRRRQ
        QQRRRRRRRQQ
        .QQQRRRQQQ.
        ..PQQQQQP..
    """,
    head_back="""
        ..R.RR.R...
        .RRSSRRRQ..
        RRSSRRRRRQ.
        .RSRRRRRRQQ
        RRRRRRRRQQQ
        .RRRRRRRQQQ
        QQRRRRQQQQP
        .QQQQQQQQP.
        ..PQQQQPP..
    """,
    head_at=(2, -8),
    face=Face(((2, 2), (7, 2)), (4, 6), WIDE, FANGS),
    legs=(
        ((-4, -6), (-8, -4), (-8, -1)),
        ((-1, -5), (-4, -3), (-4, -1)),
        ((2, -5), (2, -3), (1, -1)),
        ((4, -5), (7, -4), (7, -1)),
    ),
    feelers=(((0, -5), (-1, -8)), ((2, -4), (4, -8))),
)

SPITTER = Critter(
    body="""
        ...sssrr...
        .sstttsrrq.
        .sttssrFrq.
        sstsFssrrqq
        sssssrrrqFq
        rsFsrrFrqqq
        rrrrrrrqqqp
        .qrrFqqqqp.
        ..qqqqppp..
    """,
    body_at=(-6, -9),
    head="""
        ..FFFEE........
        .FFFFEEED......
        FFEEEEEEED...RR
        FEEEEEEEED..RSQ
        EEEEEEEEEEEERQ#
        DEEEEEEEEDDDRQ#
        DDyEEEEEDC..QQQ
        .CDDDDDDC....QP
        ...CCCC........
    """,
    head_back="""
        ..FFFEE......RR
        .FFFFEEED...RSQ
        FFFEEEEEEDEERRQ
        FEEEEEEEEDDDRQQ
        EEEEEEEEDD...QP
        DEEEEEEDDC.....
        DDDDDDDDCC.....
        .CDDDDDCC......
        ...CCCC........
    """,
    head_at=(4, -13),
    face=Face(((1, 1), (5, 1))),
    legs=(
        ((-8, -5), (-10, -3), (-10, -1)),
        ((-5, -5), (-6, -3), (-6, -1)),
        ((-3, -5), (-2, -3), (-2, -1)),
        ((-1, -8), (2, -4), (2, -1)),
    ),
    feelers=(((-4, -5), (-5, -8), (-7, -8)), ((-1, -5), (0, -8), (2, -8))),
)
PUCKER = replace(CROSS, head=(-2, -1), body=(-1, 0), squash=-2)
SPITTER_ACTS: Acts = {
    **CRAWLER,
    "windup": [(replace(CROSS, head=(-1, 0), squash=-1), 100), (replace(PUCKER, eyes="shut"), 150)],
    "attack": [
        (replace(CROSS, head=(1, 0), squash=2, marks=((PUFF, (14, -13)),)), 110),
        (replace(CROSS, body=(-2, 0), squash=1, marks=((PUFF, (13, -17)),)), 110),
        (Act(body=(-1, 0)), 160),
    ],
}

WASP = Critter(
    body="""
        ......1221.
        ...TT112221
        ..1T6T11111
        .11TTT1S11.
        .T11TS1....
        .TT11SS....
        .1SS11.....
        .611.......
        6..........
    """,
    body_at=(-4, -8),
    head="""
        ..TT6TTS..
        .T66TTTTS.
        TTTTTTTTTS
        TTTTTTTTTS
        TTTTTTTTTS
        STTTTTTTSS
        .SSTTTTSS.
        ...SSSSR..
    """,
    head_back="""
        ..TT6TTS..
        .T66TTTTS.
        TTTTTTTTTS
        TTTTTTTTSS
        TTTTTTTTSS
        STTTTTTSSS
        .SSSSSSSR.
        ...SSSRR..
    """,
    head_at=(4, -13),
    face=Face(((2, 1), (6, 1)), (4, 5), mouths={"rest": ".... .##.", "open": ".PP. .66."}),
    feelers=(((-1, -4), (0, -8), (2, -8)), ((2, -4), (4, -7), (6, -7))),
    wings=(
        "t6t...t. t66t.t6t t66t.t6t .t6tst6s ..ttssts ...sss.. .....s..",
        "........ ........ .t66t... t6666ts. .sttttss ..sssss. .....s..",
    ),
    wings_at=(-5, -17),
)
HOVER = (0, 0, -1, -1, -2, -2, -1, -1)


def _flying(act: Act, ms: int = 55) -> list[tuple[Act, int]]:
    x, y = act.body
    return [(replace(act, body=(x, y + lift), flap=i), ms) for i, lift in enumerate(HOVER)]


DIVE = replace(CROSS, body=(1, 0), head=(1, 3), squash=2)
WASP_ACTS: Acts = {
    **CRAWLER,
    "idle": _flying(Act(), 70),
    "walk": _flying(Act(head=(1, 1))),
    "idle_back": _flying(Act(back=True), 70),
    "walk_back": _flying(Act(back=True)),
    "chase": _flying(replace(CROSS, head=(1, 1)), 40),
    "air_tackle": [
        (replace(DIVE, flap=1, marks=((RUSH, (-13, -13)),)), 50),
        (replace(DIVE, marks=((RUSH, (-14, -9)),)), 50),
    ],
}

STRIDER = Critter(
    body="...RSSSRRQ.. .RSTTSRRRRQQ RRRRRRRRQQQP .FFEEEEEDDD. ...DDDDCC...",
    body_at=(-3, -10),
    head="""
        ..FFFFE...
        .FFFFFFEE.
        FFFFFFFFFE
        FFFFFFFFFE
        EFFFFFFFEE
        .EEEEEEED.
        ...DDDDDC.
        .......DC.
    """,
    head_back="""
        ..FFFFE...
        .FFFFFEEE.
        FFFFFEEEED
        EFFEEEEEDD
        EEEEEEEDDD
        .DDDDDDDC.
        ...CCCC...
        ..........
    """,
    head_at=(5, -12),
    face=Face(((2, 1), (6, 1))),
    legs=(
        ((-4, -11), (-10, -16), (-13, -3)),
        ((-3, -9), (-7, -7), (-8, -2)),
        ((0, -10), (10, -8), (12, -3)),
        ((0, -9), (3, -6), (4, -2)),
    ),
    leg_colour="E",
    feelers=(((-1, -4), (0, -8)), ((2, -4), (5, -7))),
)
RIPPLES = (grid("t...t .ttt."), grid("s.....s .ss.ss."))


def _afloat(act: Act, index: int) -> Act:
    """Swap the dust of dry land for a ripple round each foot."""
    ripples = tuple((RIPPLES[index % 2], (x, y + 2)) for _, _, (x, y) in STRIDER.legs)
    return replace(act, marks=ripples)


STRIDER_ACTS: Acts = {
    name: [(_afloat(act, index), ms) for index, (act, ms) in enumerate(clip)]
    for name, clip in CRAWLER.items()
}


def sheets() -> dict[str, Sheet]:
    return {
        "beetle": BEETLE.sheet(CRAWLER),
        "mite": MITE.sheet(CRAWLER),
        "spitter": SPITTER.sheet(SPITTER_ACTS),
        "wasp": WASP.sheet(WASP_ACTS),
        "strider": STRIDER.sheet(STRIDER_ACTS),
    }
