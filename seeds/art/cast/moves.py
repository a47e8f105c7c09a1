"""The key poses and timing of everything that two-legged characters do."""

from dataclasses import replace

from .biped import Moves, Pose
from .marks import CLOD, CRUMB, DUST, FLARE, GLINT, RUSH, SPARK, SWEAT, SWISH

STAND = Pose()
BREATHE = Pose(body=(0, 1), sway=1, flap=1)
IDLE = [
    (STAND, 420),
    (BREATHE, 420),
    (STAND, 420),
    (BREATHE, 420),
    (STAND, 300),
    (Pose(eyes="shut"), 120),
    (BREATHE, 420),
]
STRIDE = [
    Pose(lead_foot=(2, 0), rear_foot=(-2, -1), lead=(1, 3), rear=(1, 3)),
    Pose(body=(0, -1), lead_foot=(0, 0), rear_foot=(1, -2), sway=-1, flap=1),
    Pose(body=(0, -1), lead_foot=(-2, 0), rear_foot=(3, -1), lead=(3, 2), rear=(-2, 3), flap=1),
    Pose(lead_foot=(-4, -1), rear_foot=(4, 0), lead=(3, 2), rear=(-3, 2)),
    Pose(body=(0, -1), lead_foot=(-1, -2), rear_foot=(2, 0), sway=-1, flap=1),
    Pose(body=(0, -1), lead_foot=(1, -2), rear_foot=(0, 0), lead=(1, 3), rear=(0, 3), flap=1),
]
GETTING_ABOUT: Moves = {
    "idle": IDLE,
    "walk": [(pose, 90) for pose in STRIDE],
    "idle_back": [(replace(pose, back=True), 420) for pose in (STAND, BREATHE)],
    "walk_back": [(replace(pose, back=True), 90) for pose in STRIDE],
}
CHASE = [
    (replace(pose, head=(1, 0), eyes="angry", mouth="open", tool=45, lead=(1, 3)), 65)
    for pose in STRIDE
]

REEL = Pose(body=(-1, 0), head=(-1, 0), lead=(4, -1), rear=(-4, 0), eyes="hurt", mouth="open")
HURT = [
    (replace(REEL, lead_foot=(2, -2), sway=2, flap=1, marks=((SWEAT, (-11, -20)),)), 140),
    (replace(REEL, head=(-1, 1), lead=(4, 1), rear=(-3, 2), sway=-1), 140),
]
FLAT = Pose(lying=True, eyes="hurt", mouth="open", empty_handed=True, rear=(1, 3), lead=(3, 1))
DOWN = [(FLAT, 900), (replace(FLAT, lead_foot=(3, 0), lead=(4, 0), sway=1), 160)]

COIL = Pose(body=(-1, 1), rear=(-2, 2), rear_foot=(-1, 0), eyes="angry", mouth="flat", sway=1)
LUNGE = Pose(body=(1, 1), head=(1, 0), lead_foot=(2, 0), rear_foot=(-2, 0), rear=(-3, 1))
LUNGE = replace(LUNGE, eyes="angry", mouth="open", sway=-2, flap=1)
STRIKE = [
    (replace(COIL, lead=(5, -5), tool=0), 70),
    (replace(LUNGE, lead=(3, -1), tool=45, marks=((SWISH, (12, -19)),)), 50),
    (replace(LUNGE, lead=(2, 1), tool=90, marks=((SWISH, (12, -14)),)), 110),
    (replace(LUNGE, lead=(1, 2), tool=90, body=(0, 1), mouth="flat", sway=1), 90),
]
THROW = [
    (replace(COIL, head=(-1, 0), rear=(-5, -3), lead=(4, 0), lead_foot=(1, -2)), 120),
    (replace(LUNGE, lead=(6, -1), marks=((RUSH, (13, -14)),)), 80),
    (replace(LUNGE, lead=(5, 2), mouth="rest", eyes="open", sway=1), 140),
]
THROW = [(replace(pose, empty_handed=True), ms) for pose, ms in THROW]
CALL = Pose(body=(0, -1), lead=(6, -4), rear=(-4, 0), mouth="open", tool=0, flap=1)
CAST = [
    (Pose(body=(0, 1), lead=(1, 2), rear=(2, 2), eyes="shut", marks=((GLINT, (11, -12)),)), 160),
    (replace(CALL, eyes="shut", marks=((SPARK, (10, -25)), (GLINT, (-11, -15)))), 110),
    (replace(CALL, sway=1, marks=((FLARE, (10, -25)), (SPARK, (-12, -19)))), 160),
    (replace(CALL, sway=-1, marks=((GLINT, (13, -27)), (GLINT, (-12, -23)))), 130),
]
BRACE = replace(COIL, head=(0, 1), lead=(7, 0), rear=(4, 2), lead_foot=(1, 0), tool=0)
CHEER = Pose(lead=(6, -4), rear=(-5, -3), eyes="happy", mouth="open", tool=0)
AIR = Pose(body=(0, -2), lead=(5, -2), rear=(-4, -1), lead_foot=(1, -3), rear_foot=(-1, -1), flap=1)

HERO: Moves = {
    **GETTING_ABOUT,
    "jump": [
        (Pose(body=(0, 1), head=(0, 1), rear=(-3, 2)), 50),
        (replace(AIR, mouth="open", sway=-1), 200),
        (replace(AIR, lead=(5, -4), rear=(-5, -3), lead_foot=(1, -1), flap=0, sway=1), 250),
    ],
    "strike": STRIKE,
    "throw": THROW,
    "cast": CAST,
    "shield": [(BRACE, 240), (replace(BRACE, sway=-1, marks=((GLINT, (11, -17)),)), 240)],
    "hurt": HURT,
    "down": DOWN,
    "win": [
        (Pose(body=(0, 1), eyes="happy", lead=(5, 1), rear=(-2, 1), tool=0), 160),
        (replace(CHEER, body=(0, -2), lead_foot=(1, -3), rear_foot=(-1, -2), flap=1), 200),
        (replace(CHEER, sway=1, marks=((SPARK, (-12, -21)),)), 200),
        (replace(CHEER, sway=-1, marks=((GLINT, (-12, -23)),)), 200),
    ],
}
STOOP = Pose(body=(0, 1), head=(1, 1), rear=(3, 2), mouth="flat", rear_foot=(-1, 0))
DIG = [
    (replace(STOOP, lead=(4, -3), tool=135, head=(0, 0)), 90),
    (replace(STOOP, lead=(3, 0), tool=135, eyes="shut", marks=((DUST, (13, -7)),)), 90),
    (replace(STOOP, lead=(2, 2), tool=90, marks=((CLOD, (12, -11)), (CRUMB, (-10, -5)))), 90),
    (replace(STOOP, lead=(4, 0), tool=45, marks=((CLOD, (12, -19)), (CRUMB, (-13, -10)))), 90),
]

DOZE = Pose(body=(0, 2), head=(1, 1), lead_foot=(3, 0), rear_foot=(2, 0), eyes="shut", sway=2)
DOZE = replace(DOZE, lead=(2, 1), rear=(1, 2))
SLEEP = [(DOZE, 800), (replace(DOZE, head=(1, 0), mouth="open", sway=1, flap=1), 800)]
VILLAGER: Moves = {
    **GETTING_ABOUT,
    "talk": [
        (Pose(mouth="open", rear=(-4, 0), sway=1), 150),
        (Pose(rear=(-4, 1), head=(0, 1)), 130),
        (Pose(mouth="open", eyes="happy", rear=(-5, -1), flap=1, sway=-1), 180),
        (Pose(rear=(-3, 2)), 150),
    ],
    "sleep": SLEEP,
}
