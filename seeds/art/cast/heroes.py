"""The three heroes: a ladybird with a trowel, a firefly with a match, a pill bug with a mallet."""

from .biped import Biped, Tool
from .faces import Face
from .moves import DIG, HERO
from .sheet import Sheet

LADYBIRD = Biped(
    head="""
        ...RRRRRQ...
        .RSSRR11RRQ.
        .RSRRR11RRQQ
        RRRRRRRRRRQQ
        R11RFFFFFFFE
        R11FFFFFFFFF
        RRQFFFFFFFFF
        QRQFFFFFFFFF
        .QQEyFFFFFFE
        ...EEEFFFEE.
    """,
    head_back="""
        ...RRRRRQ...
        .RSSRRRR11Q.
        .RSRRRRR11QQ
        RRR11RRRRRQQ
        RRR11RRRRQQE
        RRRRRRR11QQF
        RRRRRRR11QQF
        QRRRRRRQQQQE
        .QQQQQQQQQE.
        ...QQQQQP...
    """,
    face=Face(((4, 4), (8, 4)), (6, 7)),
    torso="""
        STTTTTSS
        .SSSTSS.
        .rsrTrq.
        .rrrSrq.
        .qrrrqq.
    """,
    torso_back="STTTTTSS .SSSSSS. .rrrrrq. .rrrrrq. .qrrrqq.",
    boot="DC. CCB",
    hand="FF FE",
    sleeve="r",
    pack=(
        "...RRRR .RSSRRR .RSR11Q RRRR11Q R1RRRQQ QRRQQQ. .QQQ...",
        "..RRRRR RSSRRRR RSR11RQ RRR11QQ 1RRRQQQ .QQQ... .......",
    ),
    pack_at=(-6, -1),
    pack_back=(
        """
        ..RRRPRRQ.
        .RSSRPR1RQ
        RS1RRPRRRQ
        RRRR1PR1QQ
        QR1RRPRQQQ
        .QQQP.PQQ.
    """,
    ),
    feelers=(((-2, -5), (-3, -8)), ((2, -5), (4, -8))),
    feeler_tip="TT TS",
    tool=Tool(".6. 654 654 554 .2. .C. .C. .B.", (1, 7)),
)

FIREFLY = Biped(
    head="""
        ......yx......
        ....xyyxxw....
        ...xyzyxxxw...
        ..xyyyxxxxww..
        xyyxxwxyxwxxww
        .xwwzzwwzzzwy.
        ..vvzzzzzzzzz.
        ..vvzzzzzzzzz.
        ..vwzzzzzzzzz.
        .vvwyzzzzzzzy.
        .....yyzzzyy..
    """,
    head_back="""
        ......yx......
        ....xyyxxw....
        ...xyzyxxxw...
        ..xyyyxxxxww..
        xyyxxwxyxwxxww
        .xwvvvwwvvvww.
        ..vwwvvvwvvvz.
        ..vwvvwvwvvvz.
        ..vwvvwvvvvvy.
        .vvvvvvvvvvv..
        ....vv.vvv....
    """,
    face=Face(((4, 5), (8, 5)), (6, 8)),
    torso="""
        ..6TT5..
        .xyxxxw.
        .xyxxxw.
        xyxxwxww
        xxwxwwxw
    """,
    torso_back="..xxxw.. .xyxxxw. .xyxxxw. xyxxwxww xxwxwwxw",
    boot="wv. vvv",
    hand="zz zy",
    sleeve="x",
    pack=(
        "tt..... t6t.... .tts... ...#### .TTTSww T66TSww T6TTSw. .TTS...",
        "....... ....... t6tts.. .tts### .T6TTww T666Tww T66TTw. .TTT...",
    ),
    pack_at=(-8, -1),
    pack_back=(
        "t6t...t6t .tts.stt. ...www... ..T6TTS.. ..T6TTS.. ...TSS...",
        "......... t6ts.st6t .t.www.t. ..T66TT.. ..T66TT.. ...TTT...",
    ),
    pack_back_at=(-1, 1),
    feelers=(((0, -5), (0, -7), (2, -8)),),
    feeler_tip="ed",
    tool=Tool(".T. T6S RTR .Q. .E. .E. .D. .D. .D.", (1, 7)),
)

PILLBUG = Biped(
    head="""
        ....rrrrrq....
        ..rsttqssrrq..
        .rsttqstsrrrq.
        .rssqrsrrrrrqq
        rssrqrqqqqqqqp
        rrrqrqEEEEEEED
        qqqqqEFFFFFFFF
        rsrrqEFFFFFFFF
        qrrrqEFFFFFFFF
        .qqqpDEFFFFFE.
    """,
    head_back="""
        ....rrrrrq....
        ..rsttssrrrq..
        .rsttsssrrrrq.
        .qssrrrrrrrqqq
        rsqqqqqqqqqqrq
        rsttsssrrrrrqF
        qrssrrrrrrrqqF
        rqqqqqqqqqqqqE
        qrsssrrrrrqqp.
        .qqqqqqqqqpp..
    """,
    face=Face(((6, 4), (10, 4)), (8, 7)),
    torso="""
        .rrq56654q.
        rsrq666554q
        qqqq444433q
        rsrq565554q
        qrrqBBTTBBp
        .qqp45543p.
    """,
    torso_back="""
        .rsssrrrrq.
        rsttsrrrrqq
        qqqqqqqqqqp
        rsssrrrrrqq
        qqqqqqqqqpp
        .qrrrrrqqp.
    """,
    boot="43. 332",
    hand="FF FE",
    sleeve="r",
    pack=("...rrr .rstsr .qqqqq rstsrr qqqqqq rssrrr qqqqqq .rsrrr ..qqqq",),
    pack_at=(-6, -2),
    feelers=(((2, -5), (1, -8), (-2, -8)), ((4, -4), (5, -7), (7, -7))),
    tool=Tool(".CBEED. CDBFEED CCBEEDD .BBDDC. ...C... ...C... ...B...", (3, 6)),
    stance=3,
    shoulder=(3, -2),
)


def sheets() -> dict[str, Sheet]:
    return {
        "hero_ladybird": LADYBIRD.sheet({**HERO, "dig": DIG}),
        "hero_firefly": FIREFLY.sheet(HERO),
        "hero_pillbug": PILLBUG.sheet(HERO),
    }
