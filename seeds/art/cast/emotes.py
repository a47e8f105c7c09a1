"""The bubbles that show over a head what its owner feels."""

import math

from .pixels import Picture, blank, grid, part
from .sheet import Sheet

BUBBLE = """
    ..666666666..
    .66666666666.
    6666666666665
    6666666666665
    6666666666665
    6666666666665
    6666666666665
    6666666666665
    6666666666665
    .66666666655.
    ..555666555..
    .....665.....
    .....65......
"""
SEED = ".666. 66665 66665 .555. ..5.."
ALERT = "RRQ RRQ RRQ RQQ .Q. .Q. ... RRQ QQQ"
QUESTION = ".rrrq. rq..rq rq..rq ...rq. ..rq.. ..rq.. ...... ..rq.. ..qq.."
HEART = ".RR.RQ. RzRRRRQ RRRRRRQ .RRRRQ. ..RQQ.. ...Q..."
BIG_HEART = ".RRR.RRQ. RzzRRRRRQ RzRRRRRRQ RRRRRRRQQ .RRRRRQQ. ..RRRQQ.. ...RQQ... ....Q...."
SMALL_Z = "qqqq ..q. .q.. qqqq"
BIG_Z = "wwwww ...w. ..w.. .w... wwwww"
STAR = "..T.. TT6TT .TTS. .S.S."
FAR_STAR = ".T. TTS .S."


def _bubble(*signs: tuple[str, int, int], lift: int = 0) -> Picture:
    frame = blank(16, 16)
    frame.alpha_composite(part(BUBBLE), (0, 1 - lift))
    for sign, x, y in signs:
        frame.alpha_composite(grid(sign), (x, y - lift))
    return frame


def _popping(sign: str, x: int) -> list[tuple[Picture, int]]:
    seed = blank(16, 16)
    seed.alpha_composite(part(SEED), (4, 9))
    return [(seed, 40), (_bubble((sign, x, 3), lift=1), 90), (_bubble((sign, x, 3)), 400)]


def _stars(turn: float) -> Picture:
    frame = blank(16, 16)
    for angle in sorted((math.tau * (turn + i) / 3 for i in range(3)), key=math.sin):
        star = part(STAR if math.sin(angle) > 0 else FAR_STAR)
        x, y = round(7.5 + 4.9 * math.cos(angle)), round(9 + 3.4 * math.sin(angle))
        frame.alpha_composite(star, (x - star.width // 2, y - star.height // 2))
    return frame


def _talk(raised: int) -> Picture:
    return _bubble(*(("22 11", 4 + 3 * i, 7 - (i == raised)) for i in range(3)))


def sheets() -> dict[str, Sheet]:
    small, big = (SMALL_Z, 3, 7), (BIG_Z, 8, 4)
    emotes = {
        "alert": _popping(ALERT, 6),
        "question": _popping(QUESTION, 5),
        "sleep": [(_bubble(small), 400), (_bubble(small, big, lift=1), 600), (_bubble(big), 400)],
        "dizzy": [(_stars(i / 6), 70) for i in range(6)],
        "talk": [(_talk(i), 170) for i in range(4)],
        "heart": [(_bubble((HEART, 4, 5)), 300), (_bubble((BIG_HEART, 3, 4)), 300)],
    }
    return {"emotes": emotes}
