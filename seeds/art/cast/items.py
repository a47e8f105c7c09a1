"""Things that are thrown, shot, eaten or sold, each centred in a 16 px frame."""

from PIL import Image

from .pixels import Picture, centred, part
from .sheet import Sheet, still

MAPLE_KEY = """
    .FFE........
    FFEED.......
    FEFED.......
    FEFDD.......
    .EFDC.......
    .EEDC.......
    ..EC........
    ..DC...FFFE.
    .SRQ.EFFEEED
    SRRQDEEDDDDD
    RRPSRCDDDCC.
    .Q.RQ.......
"""
DART = "yx.......... .yxFFFFEE66. ..wEEDDDC5544 .xw......... ww.........."
BOMB = """
    ....C......
    ....D......
    ...343.....
    .xyxxxww...
    xyzyxxxww..
    xyyxxxxww..
    xxxxxxwwv..
    wxxxwwwwv..
    .wwwwwvv...
    ..vvvvv....
"""
FUSES = (
    "......T.... .....T6S... ......S....",
    ".....S.T... ......6.... .....T.R...",
)
SEED = "..FED.. .FECEDB FECEDCB .DCDCB. ..CBB.."
GOODS = {
    "leaf": """
        .......eeeee
        ....eeee6edd
        ...ee6eeecdd
        ..ee6eeecddc
        .eeeeeecdddc
        .eeceecccddc
        .eececddddc.
        .eeccddddcc.
        ..dcccccdc..
        ..cddddcc...
        .D..ccc.....
        DC..........
    """,
    "berry": """
        ....e.ed...
        ..eeddddc..
        .RRdcRdcRQ.
        RSzSRRRRRQQ
        RSSRTRRRTQQ
        RRRRRRRRQQQ
        .RTRRRTRQQ.
        .RRRRRRQQP.
        ..QRTRQSP..
        ...QQQQP...
        ....QPP....
    """,
    "honey": """
        ...DEEDC...
        ...CDDCB...
        ..t66ttts..
        ...tTTSs...
        .ttTTTTSSs.
        t6TTTTTTSSs
        t6TF666FSSs
        tTTF6RR6SRs
        tTTF666FSRs
        .sSSSSSRRr.
        ..ssssrrr..
    """,
    "acorn": """
        .....CB...
        ....CB....
        .DEDCDCCB.
        DDCDCCBCBB
        CBCBBBBBBA
        .STTSSSRR.
        .ST6SSSRR.
        .STSSSSRQ.
        ..SSSSRQ..
        ...RRRQ...
        ....RQ....
    """,
    "graft": """
        ........TT6.
        ..T6...TT6S.
        .TT6S..TSSR.
        .TSSR..ESR..
        ..RRE.ED....
        ....EED.TT6.
        ....ED.ETSS.
        ...EEDDDSR..
        ..EDC.......
        .EDC........
        .DC.........
    """,
    "key": """
        .TTTS.......
        T6..SR......
        T...STTTTTTS
        TS..SRRRSRSR
        .SRRR...S.SR
        ........R.R.
    """,
}


def _spinning(picture: Picture, ms: int) -> Sheet:
    frames = [centred(picture, 16)]
    for _ in range(3):
        frames.append(frames[-1].transpose(Image.Transpose.ROTATE_270))
    return {"idle": [(frame, ms) for frame in frames]}


def sheets() -> dict[str, Sheet]:
    return {
        "maple_key": _spinning(part(MAPLE_KEY), 50),
        "dart": still(centred(part(DART), 16)),
        "bomb": {"idle": [(centred(part(f"{fuse} {BOMB}"), 16), 80) for fuse in FUSES]},
        "seed": _spinning(part(SEED), 70),
        **{name: still(centred(part(text), 16)) for name, text in GOODS.items()},
    }
