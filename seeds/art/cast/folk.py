"""The villagers (a moth elder, a bumblebee shopkeeper, an aphid child) and the ant guard."""

from dataclasses import replace

from .biped import Biped, Moves, Pose, Tool
from .faces import Face
from .marks import GLINT, RUSH
from .moves import CHASE, COIL, GETTING_ABOUT, HURT, LUNGE, SLEEP, VILLAGER
from .sheet import Sheet

ELDER = Biped(
    head="""
        ...#....#...
        ....#..#....
        ....5665....
        .5666665554.
        .6566EE6654.
        565D66EE66E4
        55DEEEEEEEED
        55DEEEEEEEED
        45DyE6666EyD
        .45666666665
        ...56666654.
        ....566654..
        ......654...
    """,
    head_back="""
        ...#....#...
        ....#..#....
        ....5665....
        .5666665554.
        .6666655554.
        566655565544
        56556555554D
        55565554554D
        455555455445
        .44554454465
        ..4.44.44.5.
        ............
        ............
    """,
    face=Face(
        ((4, 5), (8, 5)),
        (6, 8),
        style={"open": ".... .#.. .#..", "shut": ".... .... ##..", "happy": ".... .#.. #.#."},
        mouths={"rest": "....", "open": ".... PP.. QQ.."},
    ),
    torso="""
        ..DDCxxxw..
        .DEDCxxxwC.
        .DEDCxxxwC.
        DETDCxxxwCB
        DTPTCxxwwCB
        CDTCBxwwwBB
        CC.BBwwwv.B
    """,
    torso_back="""
        ..DDDBDCC..
        .DEEDBDDCC.
        .DEDDBDDDC.
        DETDDBDDTCB
        DTPTDBDTPTB
        CDTDCBCDTCB
        CC.CC.CC.BB
    """,
    boot="43. 332",
    hand="EE ED",
    sleeve="D",
    feelers=(((-3, -7), (-6, -7)), ((2, -7), (5, -7))),
    feeler_tip="TTTTS S.S.R",
    tool=Tool("DDC. D.CB ..C. ..C. ..C. ..C. ..B. ..B.", (2, 3), carried=0),
    leg=2,
    shoulder=(5, -2),
    neck=(0, 3),
)

BEE_WINGS = ("t6t.. t66t. .ttts ..sss", "..... .t6t. t66ts .ssss")
SHOPKEEPER = Biped(
    head="""
        ...6666665...
        ..666666655..
        ..QRRRRRRQQ..
        .BTTTTTTTTTS.
        BBTTTTTTTTTTS
        BBTTTTTTTTTTS
        ABTTTTTTTTTTS
        ABSTRTTTTTTRS
        .ASSTTTTTTTS.
        ...SSSTTSSS..
    """,
    head_back="""
        ...6666665...
        ..666666655..
        ..QRRRQRRQQ..
        .BCCQRBRQBBS.
        BCCBRBBBQBBAS
        BCBBBBBBBBBAS
        ABBBBBBBBBAAS
        ABBBBBBBBAASS
        .AABBBBAAAAS.
        ...AAAAAAAA..
    """,
    face=Face(((4, 3), (8, 3)), (6, 6)),
    torso="""
        ..TT66665S..
        .BBB66665AA.
        TTTT66665SSS
        TTT6666655SS
        BBB66RRQ55AA
        .SS66RQQ54S.
        ..A555544A..
    """,
    torso_back="""
        ..TTTTTTSS..
        .TTTTTTTTSS.
        BBBBBBBBAAAA
        TTTTTTTTSSSS
        BBBBBBBBAAAA
        .STTTTSSSSS.
        ..SSSSSSSS..
    """,
    boot="CB. BBA",
    hand="TT TS",
    sleeve="B",
    pack=BEE_WINGS,
    pack_at=(-8, -4),
    pack_back=BEE_WINGS,
    pack_back_at=(-6, -4),
    feelers=(((-3, -4), (-5, -7), (-6, -7)), ((3, -4), (5, -7), (6, -7))),
    shoulder=(4, -2),
)

CHILD = Biped(
    head="""
        .....CB.....
        ..DEDCDCCB..
        .DEDDCDCCCB.
        DDCDCDCCBCBB
        CCBCBBCBBBBB
        .yzzzzzzzzy.
        .yzzzzzzzzz.
        .yzzzzzzzzz.
        .yyyzzzzzzy.
        ..xyyzzzyy..
    """,
    head_back="""
        .....CB.....
        ..DEDCDCCB..
        .DEDDCDCCCB.
        DDCDCDCCBCBB
        CDCDCCBCBBBB
        .CBCBBCBBBA.
        .yzzzzzzyyy.
        .yzzzzzyyyy.
        .yyyyyyyyyx.
        ..xxyyyxxx..
    """,
    face=Face(((3, 4), (7, 4)), (5, 7)),
    torso=".T66T. TTTTTS STTSSS",
    torso_back=".TTTS. TTTTTS STTSSS",
    boot="RR. QQQ",
    hand="zz",
    sleeve="T",
    feelers=(((-4, -2), (-6, -6), (-7, -6)), ((3, -2), (5, -6), (6, -6))),
    shoulder=(3, -1),
    reach=0.8,
)

GUARD = Biped(
    head="""
        .....65.....
        ...456543...
        ..45665443..
        .4565544433.
        455444443332
        .3QQQQQQQQQ.
        .3RSSSSSSSSR
        .3RSSSSSSSSR
        .2RRSSSSSSSR
        ..2QR6RRR6Q.
        ....Q66.66..
    """,
    head_back="""
        .....65.....
        ...456543...
        ..45665443..
        .4565544433.
        .4554444333.
        444443333322
        .PPPPPPPPPPQ
        .QRRRRQQQQQQ
        .QQQQQQQQQP.
        ..PQQQQQPPF.
        ....PPPP....
    """,
    face=Face(((3, 5), (7, 5))),
    torso="4566543 4565443 .45443. .BBTBB. .21212.",
    torso_back="4555443 4554433 .44433. .BBBBB. .21212.",
    boot="43. 332",
    hand="RR RQ",
    sleeve="Q",
    pack=(".QRRQ. QRSRQQ PPPPPP QRRQQP .QQPP.",),
    pack_at=(-6, 1),
    pack_back=(".QRRQ. QRSRQQ PPPPPP QRRQQP .QPPP.",),
    pack_back_at=(-2, 2),
    feelers=(((-3, -3), (-5, -6), (-7, -5)), ((2, -4), (3, -7), (5, -8))),
    tool=Tool(".6. .6. 654 654 .3. TTS" + " .D." * 7 + " .C. .C.", (1, 10), carried=0),
    shoulder=(4, -2),
)
LEVELLED = replace(LUNGE, tool=90, body=(-2, 1))
GUARD_MOVES: Moves = {
    **{
        name: [(replace(pose, lead=(4, 1)), ms) for pose, ms in clip]
        for name, clip in GETTING_ABOUT.items()
    },
    "chase": [(replace(pose, tool=90, lead=(0, 2)), ms) for pose, ms in CHASE],
    "hurt": [(replace(pose, lead=(5, 0)), ms) for pose, ms in HURT],
    "windup": [
        (replace(COIL, tool=90, lead=(-2, 2), body=(-2, 1)), 90),
        (replace(COIL, tool=90, lead=(-4, 2), body=(-3, 1), marks=((GLINT, (9, -7)),)), 110),
    ],
    "attack": [
        (replace(LEVELLED, lead=(2, 1), marks=((RUSH, (-13, -12)),)), 120),
        (replace(LEVELLED, lead=(1, 2), sway=1), 200),
    ],
    "sleep": [(replace(pose, lead=(5, -1)), ms) for pose, ms in SLEEP],
}


def sheets() -> dict[str, Sheet]:
    return {
        "npc_elder": ELDER.sheet(_leaning(VILLAGER)),
        "npc_shopkeeper": SHOPKEEPER.sheet(VILLAGER),
        "npc_child": CHILD.sheet(VILLAGER),
        "guard": GUARD.sheet(GUARD_MOVES),
    }


def _leaning(moves: Moves) -> Moves:
    """Slow every move, and keep the cane planted whatever the body does."""

    def lean(pose: Pose) -> Pose:
        return replace(pose, lead=(3, 2 - pose.body[1]))

    return {name: [(lean(pose), ms * 4 // 3) for pose, ms in clip] for name, clip in moves.items()}
