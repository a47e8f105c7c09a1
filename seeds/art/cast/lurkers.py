"""The enemies that hide: a grub under the earth and a mimic under a toadstool's cap."""

from dataclasses import replace

from .critter import CRAWLER, CROSS, GAIT, OUCH, Act
from .faces import Face
from .marks import CLOD, CRUMB, DUST, GLINT
from .pixels import Canvas, Picture, Point, add, grid, outlined, part, squashed
from .sheet import Sheet

RING = "..666F. .6666FE 6666FFE 666FFFE F6FFFEE FFFCFED .EEEED."
TAIL = ".66F. 666FE 6FFFE .EEE."
GRUB_HEAD = """
    ..STTSSR...
    .STTSSSSSR.
    STSSSSSSSSR
    SSSSSSSSSSR
    SSSSSSSSSSR
    RSSSSSSSSRR
    RRSSSSSSRRQ
    .QRRRRRRRQ.
    ...........
"""
GRUB_FACE = Face(
    ((2, 1), (6, 1)),
    (2, 5),
    mouths={"rest": "....... .6###6. .66.66.", "open": "..###.. 6#PPP#6 66###66 .6...6."},
)
MOUND = """
    ......DEED......
    ....DEEDDDCC....
    ..DDEDDDC4CCCB..
    .DEDDCDDCCCBCBB.
    DDD54DCCCBCCBBBA
    CCC32CCBCCBBBABA
    .BBCBBBBBBBAAAA.
"""
Spine = tuple[Point, Point, Point, Point, Point]  # tail, three rings, head
RESTING: Spine = ((-10, -3), (-6, -5), (-2, -5), (2, -6), (5, -11))
INCHING: tuple[Spine, ...] = (
    ((-11, -3), (-7, -5), (-2, -5), (2, -5), (6, -9)),
    ((-9, -3), (-6, -7), (-2, -6), (2, -5), (6, -9)),
    ((-8, -3), (-5, -6), (-2, -9), (2, -6), (5, -9)),
    ((-9, -3), (-6, -5), (-2, -6), (2, -8), (6, -11)),
)
REARING: Spine = ((-9, -3), (-5, -5), (-1, -6), (0, -11), (1, -16))
RISING: Spine = ((-8, -3), (-5, -6), (-2, -9), (1, -12), (5, -16))
SOARING: Spine = ((-11, -8), (-7, -11), (-3, -13), (2, -13), (7, -12))
FALLING: Spine = ((-8, -19), (-5, -16), (-1, -14), (2, -11), (6, -6))
DIVING: Spine = ((-4, -18), (-2, -14), (0, -10), (1, -6), (1, -5))
SINKING: Spine = ((-1, -11), (0, -7), (0, -5), (0, -5), (0, -5))


def _grub(spine: Spine | None, act: Act, mound: int | None = None) -> Picture:
    """A grub along `spine`; `mound` heaps earth in front of it, squashed by that much."""
    canvas = Canvas(32)
    if spine:
        parts = [(part(TAIL), spine[0]), *((part(RING), at) for at in spine[1:4])]
        head = grid(GRUB_HEAD) if act.back else GRUB_FACE.on(GRUB_HEAD, act.eyes, act.mouth)
        if mound is None:
            parts.append((outlined(head), add(spine[4], act.head)))
        for picture, centre in reversed(parts) if act.back else parts:
            canvas.put(picture, centre)
    if mound is not None:
        canvas.stand(outlined(squashed(grid(MOUND), mound)))
    for picture, centre in act.marks:
        canvas.put(picture, centre)
    return canvas.frame()


def _spray(beat: int) -> Act:
    lift = (5, 9, 11, 8)[beat]
    return Act(marks=((CLOD, (-7 - 2 * beat, -lift - 1)), (CRUMB, (6 + 2 * beat, -lift))))


def _grub_sheet() -> Sheet:
    def held(name: str, *spines: Spine) -> list[tuple[Picture, int]]:
        return [
            (_grub(spines[index % len(spines)], act), ms)
            for index, (act, ms) in enumerate(CRAWLER[name])
        ]

    return {
        "idle": held("idle", RESTING),
        "walk": held("walk", *INCHING),
        "idle_back": held("idle_back", RESTING),
        "walk_back": held("walk_back", *INCHING),
        "chase": held("chase", *INCHING),
        "hurt": [(_grub(REARING, OUCH), 140), (_grub(INCHING[2], OUCH), 140)],
        "windup": held("windup", INCHING[2], REARING),
        "attack": held("attack", RISING, INCHING[0], RESTING),
        "dig": [
            (_grub(FALLING, Act(eyes="shut")), 110),
            (_grub(DIVING, _spray(0), 2), 130),
            (_grub(SINKING, _spray(1), 0), 130),
            (_grub(None, _spray(2), -1), 130),
        ],
        "buried": [(_grub(None, _spray(i), by), 110) for i, by in enumerate((0, -1, 0, 1))],
        "leap": [(_grub(spine, CROSS), 222) for spine in (RISING, SOARING, FALLING)],
    }


CAP = """
    .......SSRR.......
    .....SSTTSRRQ.....
    ....SSTFFSRRRQ....
    ...SSSSFERRRFEQ...
    ..SFFSRRRRRRRQQQ..
    .SSFERRRRFRRRQQQQ.
    RSRRRRRRRRRQQQQEQQ
    RRQQRRRQQRRQQPQQPP
    .Q..QQP..QQP..PP..
"""
STALK = """
    .DDDDDDDDDD.
    .DDDDDDDDDD.
    .EEEEEEEEED.
    .FFFFFFFEED.
    .F6FFFFFEED.
    FF6FFFFFEEDD
    FFFFFFFEEEDD
    .EEEEEEEDDC.
"""
HOLLOW = """
    .1111111111.
    .1111111111.
    .1111111111.
    .1111111111.
    .F11111111D.
    FF1F1FF1E1DD
    FFFFFFFEEEDD
    .EEEEEEEDDC.
"""
HOLLOW_FACE = Face(
    ((2, 1), (7, 1)),
    (2, 4),
    style={
        "open": ".... .T6. .TT.",
        "shut": ".... .... .SS.",
        "angry": "TT.. .TT6 ..TT",
        "hurt": ".T.. ..T. .T..",
    },
    mouths={"rest": ".", "open": "........ 1PQQQQP1 161661F1"},
)
ROOTS = (
    ((-3, -5), (-8, -7), (-10, -2)),
    ((3, -5), (7, -7), (9, -2)),
    ((2, -5), (4, -4), (4, -2)),
    ((-2, -5), (-5, -4), (-5, -2)),
)
SPORE = grid(".F. F6F .F.")


def _mimic(act: Act, risen: int = 2) -> Picture:
    """`risen` runs from 0, a plain toadstool, through 1, peeking, to 2, up on its roots."""
    canvas = Canvas(32)
    x, y = add(act.body, (0, -3 if risen == 2 else 0))
    if risen == 2:
        for index, (hip, knee, foot) in enumerate(ROOTS):
            step = (0, 0) if act.step is None else GAIT[(act.step + 2 * index) % len(GAIT)]
            canvas.line([add(hip, act.body), add(knee, step), add(foot, step)], "D")
    stalk = grid(STALK) if act.back or not risen else HOLLOW_FACE.on(HOLLOW, act.eyes, act.mouth)
    canvas.stand(outlined(stalk), (x, y))
    cap = outlined(squashed(grid(CAP), act.squash))
    canvas.stand(cap, (x + act.head[0], y - (7 if risen else 5) + max(-1, min(act.head[1], 0))))
    for picture, centre in act.marks:
        canvas.put(picture, centre)
    return canvas.frame()


def _mimic_sheet() -> Sheet:
    spores = ((SPORE, (-12, -19)), (SPORE, (12, -21)), (DUST, (-13, -2)), (DUST, (13, -2)))
    return {
        **{name: [(_mimic(act), ms) for act, ms in clip] for name, clip in CRAWLER.items()},
        "disguise": [(_mimic(Act(), 0), 1000)],
        "wake": [
            (_mimic(Act(head=(-1, 0)), 0), 70),
            (_mimic(Act(head=(1, 0), squash=1), 0), 70),
            (_mimic(Act(marks=((GLINT, (10, -5)),)), 1), 140),
            (_mimic(replace(CROSS, body=(0, -1), head=(0, -1), squash=-2, marks=spores)), 120),
            (_mimic(replace(CROSS, squash=1)), 100),
        ],
        "calm": [
            (_mimic(Act(eyes="angry")), 120),
            (_mimic(Act(eyes="shut", mouth="open", head=(0, -1), squash=-1)), 160),
            (_mimic(Act(eyes="shut", body=(0, 1), squash=2)), 130),
            (_mimic(Act()), 90),
        ],
    }


def sheets() -> dict[str, Sheet]:
    return {"grub": _grub_sheet(), "mimic": _mimic_sheet()}
