"""Cenn, a lanky cricket in a mask; Pisci, a mole cricket in a miner's hat; and Pisci's wall."""

from dataclasses import replace

from .biped import Biped, Moves, Pose, Tool
from .effects import arc
from .faces import Face
from .marks import CLOD, CRUMB, DUST, GLINT, PUFF, RUSH, VEIN
from .moves import COIL, DOWN, GETTING_ABOUT, HURT, LUNGE, STOOP
from .pixels import Canvas, Picture, Point, centred, grid, part, recoloured
from .sheet import Sheet, still

STICK = """
    FEEE..
    .DRRE.
    ...QTE
    ....ED
    ....ED
    ...EDC
    ...ED.
    ..RRQ.
    ..ED..
    .EDC..
    .DC...
"""
PEBBLE = "..4554. .566543 4565443 4444432 3443322 .22222."

CENN = Biped(
    head="""
        RR............
        .RSR..........
        ..QSRxxxw.....
        ..xyQRxxxw....
        .xyyxxxxxxxxww
        wwwwwwwwwwwv..
        ..1111111111..
        ..11111111111.
        ..11111111111.
        ..DEFFFFFFFFE.
        ...DEFFFFFFFE.
        ....DEEFFFFE..
        .......DEEE...
    """,
    face=Face(
        ((4, 6), (9, 6)),
        (7, 9),
        style={
            "open": ".... TTT# .TT#",
            "shut": ".... .... 3333",
            "angry": "TT.. TTQT .TT.",
            "hurt": "TT.. ..TT TT..",
        },
        mouths={
            "rest": "....# .###.",
            "flat": "..... .###.",
            "open": "..... #666# .#Q#.",
        },
    ),
    torso="""
        QRSSRRQ
        .QRRQQ.
        xyxFExw
        xyxFExw
        .xxEDw.
        .xxFEw.
        .BBTTB.
        xxw.xww
        xw...ww
    """,
    boot="yx... xxxww",
    hand="FF FE",
    sleeve="E",
    pack=(
        "......RRR ...RRSRQQ .RSRRQQ.. RRQ.QQ... Q..RQ.... ...Q.....",
        "R.....RRR QRSRRSRQQ .QQRRQQ.. ...RQQ... .RRQ..... .........",
    ),
    pack_at=(-8, -2),
    feelers=(
        ((0, -4), (0, -8), (-3, -10), (-7, -10)),
        ((2, -4), (4, -8), (7, -9), (9, -8)),
    ),
    tool=Tool(STICK, (2, 9), carried=90),
    leg=10,
    trousers="D",
    knee=2,
    shoulder=(3, -2),
    reach=1.6,
    size=48,
)

PISCI = Biped(
    head="""
        .....TTTTS......
        ...TT66TTTS3443.
        ..TT6TTTTTS4t64.
        ..TTTTTTTSS4tt3.
        .STTTTTTSSS2332.
        SSSSSSSSSSSSSSRR
        .BCCCCCCCCCCCC..
        .CDDEEEEEEEEEED.
        CDDEEEEEEEEEEED.
        CDDEEEEEEEEEEEDD
        CDDyyEEEEzyEEEyD
        CDDEEFFFFyxFFFED
        .CDDEFFFFFFFFFD.
        ..CDDEFFFFFFFED.
        ...CCDEEEEEEDC..
    """,
    face=Face(
        ((5, 6), (11, 6)),
        (7, 12),
        style={
            "open": ".... .#6. .##. .##.",
            "shut": ".... .... .... ###.",
            "angry": ".... ##.. .##. .##.",
            "hurt": ".... .#.. ..#. .#..",
        },
        mouths={"rest": "###### ..66..", "flat": ".####. .6..6.", "open": "#6##6# .#QQ#."},
    ),
    torso="""
        ....CDrrDDDDDrqC....
        ..CDDDrrDEEEDrqCCB..
        .CDEDDrrDEEEDrqCCCB.
        .CDDDrTsrrrrrTqqCCB.
        CDDDrssrrrrrrrrqqCBB
        CDDrssrrqqqqqrrqqqBB
        CCrrsrrrqrrrqrrqqqpB
        qrrrrrrrqrrrqrqqqqpp
        qrrrrrrrrqqqrrqEDqpp
        .qrrrrrrrrrrqqqDCpp.
        ..qqqrrrrqqqqqqppp..
        ....qqqqpppppppp....
    """,
    boot=".CCB.. CDCCCB BBBBBA",
    hand=".DDDC. DEDDCC DDDCCB F#F#FE F#F#E. E.E...",
    sleeve="D",
    pack=("....DDC ..DEDCC .DECCCB DCCBBB. .BB....", "....DDC .DDEDCC DEECCCB .CCBBB. ......."),
    pack_at=(-11, 3),
    feelers=(((-4, -4), (-6, -9), (-9, -10)), ((0, -6), (1, -10), (4, -12))),
    feeler_tip="ED DC",
    leg=3,
    stance=5,
    shoulder=(8, -3),
    neck=(1, 2),
    arm_width=3,
    reach=1.3,
    size=48,
)

FUME = Pose(eyes="angry", mouth="open", lead=(4, -3), rear=(-3, -2), flap=1)
COMMON: Moves = {
    "idle": GETTING_ABOUT["idle"],
    "walk": GETTING_ABOUT["walk"],
    "angry": [
        (replace(FUME, lead_foot=(1, -3), sway=-1, marks=((VEIN, (-11, -19)),)), 150),
        (replace(FUME, body=(0, 1), lead=(4, 0), rear=(-3, 1), flap=0, sway=1), 150),
    ],
    "hurt": HURT,
    "down": [(replace(pose, rear=(2, 3), rear_foot=(2, 0)), ms) for pose, ms in DOWN],
}
HIGH_CUT, LOW_CUT = arc(-1.5, 0.5, 5), arc(-0.9, 1.3, 4)
CROUCH = replace(COIL, body=(-2, 2), lead_foot=(2, 0), rear_foot=(-2, 0))
DART = replace(LUNGE, body=(3, 3), lead_foot=(4, 0), rear_foot=(-3, 0))
OPEN_HAND = replace(DART, body=(2, 1), empty_handed=True)
CENN_MOVES: Moves = {
    **COMMON,
    "slash_ready": [
        (replace(CROUCH, lead=(4, -2), tool=0), 120),
        (replace(CROUCH, body=(-3, 3), lead=(4, -6), tool=0, marks=((GLINT, (4, -22)),)), 380),
    ],
    "slash": [
        (replace(DART, lead=(4, -1), tool=90, marks=((HIGH_CUT, (7, -11)),)), 70),
        (replace(DART, lead=(3, 2), tool=90, marks=((LOW_CUT, (7, -11)),)), 80),
        (replace(DART, lead=(1, 3), tool=90, mouth="rest", flap=0, sway=1), 350),
    ],
    "throw_ready": [
        (replace(COIL, lead=(-4, 1), tool=-90, rear=(-3, 1)), 120),
        (replace(COIL, body=(-2, 0), lead=(-8, -3), tool=0, lead_foot=(3, -4), flap=1), 380),
    ],
    "throw": [
        (replace(OPEN_HAND, lead=(6, -2), marks=((RUSH, (12, -13)),)), 90),
        (replace(OPEN_HAND, lead=(6, 0), eyes="open", mouth="rest", flap=0, sway=1), 400),
    ],
    "catch": [
        (Pose(body=(-1, 1), lead=(5, -4), tool=0, sway=2, marks=((GLINT, (10, -18)),)), 140),
        (Pose(lead=(5, -2), tool=0, eyes="shut", flap=1), 360),
    ],
}
SCOOP = replace(STOOP, body=(1, 3), head=(2, 2), eyes="angry")
PISCI_MOVES: Moves = {
    **COMMON,
    "toss": [
        (replace(COIL, lead=(2, 3), body=(0, 2)), 60),
        (replace(COIL, lead=(2, -6), body=(-2, 0), marks=((part(PEBBLE), (7, -19)),)), 106),
        (replace(LUNGE, lead=(5, -2), marks=((RUSH, (15, -15)),)), 120),
        (replace(LUNGE, lead=(3, 2), eyes="open", mouth="rest", sway=1), 220),
    ],
    "dig": [
        (replace(SCOOP, lead=(3, 4), rear=(5, 1), marks=((CLOD, (15, -8)), (DUST, (13, 0)))), 70),
        (replace(SCOOP, lead=(3, 1), rear=(8, 4), marks=((CLOD, (16, -14)), (DUST, (6, 0)))), 70),
        (replace(SCOOP, lead=(4, -1), rear=(4, 4), flap=1, marks=((CLOD, (-13, -9)),)), 70),
        (replace(SCOOP, lead=(4, 2), rear=(2, 2), flap=1, marks=((CRUMB, (-16, -15)),)), 70),
    ],
}

WALL = """
    .......ddedd..........
    ....DEdeeddcdEDD......
    ..DEEFEddcdEEEEDDDC...
    .DEFFEEEcEEE455EEDDC..
    .DEEEEEEEEE45543DDDCB.
    .CDDEEEEEEED332DDDCBB.
    .DCCDDDDDDDDDDDCCBBBB.
    .DDDCCCCCCCCCCCBBBCBB.
    .DDDDDDCDCCCCCCCCCBBA.
    DDD4554DDDCCCCCCCCBBA.
    DD456543DCCCCECCCBBBA.
    DD455432CCCCCBCC343BA.
    DDC3322BCCCCCCC34432A.
    .DDCBBBCCCCCCCCB222AA.
    .CCDDDDCCCCBBCCCBAABA.
    .BBCCCCBBBBAABBBBBBAAA
    .DDBBBBEDCCCCCBAAAABBA
    .DEDDDDDDCC4554CCCBBBA
    DDDDDDDDCC456543CCBBBA
    DDDEDDDCC4555443BCBBAA
    DDDCDDDCC3444332BBBBA.
    .DDDDDCCCB33222ABBDBA.
    .CD454DCCCBBBAABBBABA.
    .BC432BCCCCCCCCCBBBAA.
    .DBBBBBBBCCCBBBBAAAABA
    DDDDDCCCBBBBACCCBBBBBA
    DDEDDDCCCCCCCCCCB343BA
    D4554DDCCCECCCCB34432A
    456543CCCCBCCCBBB2221A
    3443322CCCCCCBBBBBAAA.
    .33222BBBBBBBBBAAAAA..
    .....BBBBBBAAAAAA.....
"""
CRACK = ".#.... .#.... ..#... ..##.. .#..#. #...#. #....# .....#"


def _wall(text: str, shift: int = 0, chips: tuple[Point, ...] = ()) -> Picture:
    canvas = Canvas(48)
    canvas.stand(part(text), (shift, 0))
    if chips:
        canvas.put(grid(CRACK), (shift - 1, -22))
        canvas.put(PUFF, (14, -2))
    for chip in chips:
        canvas.put(CLOD, chip)
    return canvas.frame()


def sheets() -> dict[str, Sheet]:
    return {
        "enemy_cenn/cenn": CENN.sheet(CENN_MOVES),
        "enemy_cenn/stick": still(centred(part(STICK), 16)),
        "enemy_pisci/pisci": PISCI.sheet(PISCI_MOVES),
        "enemy_pisci/pebble": still(centred(part(PEBBLE), 12)),
        "enemy_pisci_wall/wall": {
            "idle": [(_wall(WALL), 1000)],
            "hurt": [
                (_wall(recoloured(WALL, "ABCDE", "BCDEF"), -2, ((14, -27), (-15, -20))), 80),
                (_wall(WALL, 1, ((17, -25), (-17, -16))), 90),
                (_wall(WALL, 0, ((19, -18), (-19, -8))), 110),
            ],
        },
    }
