"""The forest clearing behind the battle board, kept to the palette's darkest tones."""

import math
from random import Random

import numpy as np

from .canvas import BARK, EMBER, INK, LEAF, PLUM, STONE, WATER, Canvas, Field, shift
from .plants import foliage

HORIZON = 112


def _dither(c: Canvas) -> Field:
    order = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])
    return np.asarray(order[c.y % 4, c.x % 4] / 16 - 0.47)


def _trunk(c: Canvas, x: int, half: int, foot: int, ramp: tuple[str, ...]) -> None:
    dx = c.x - x - np.sin(c.y / 47 + x) * 3
    width = half * (1 + 1.1 * np.exp((c.y - foot) / (half * 0.9 + 2)).clip(0, 2))
    across = dx / width
    wood = (abs(across) < 1) & (c.y < foot + (np.cos(across * 9) - across**2 * 2) * half * 0.16)
    grain = np.sin(across * 15 + np.sin(c.y / 11 + across * 7) * 0.9)
    c.tone(wood, 0.85 - abs(across + 0.55) * 0.55 - (grain > 0.8) * 0.35, ramp)


def _sedge(c: Canvas, x: int, y: int, size: int, dark: str, light: str) -> None:
    """A fan of arching blades, each lit along its upper left."""
    fan = Canvas(size * 3, size * 2)
    for lean, length in ((0.1, 1.25), (-0.4, 1.1), (0.55, 1.0), (-0.95, 0.65), (1.05, 0.6)):
        blade = ~fan.all
        for t in np.linspace(0, 1, size * 2):
            radius = 0.5 + size * 0.075 * math.sin(math.pi * (0.15 + t * 0.85))
            blade |= fan.oval(
                size * (1.5 + lean * t**1.6),
                size * (1.5 - length * math.sin(t * (1.2 + abs(lean)))),
                radius,
            )
        fan.fill(blade, dark)
        fan.fill(blade & ~shift(blade, 1, 1), light)
    c.paste(fan, x - size * 3 // 2, y - size * 3 // 2)


def _thicket(c: Canvas, x: int, y: int, radius: int, ramp: tuple[str, ...]) -> None:
    heap = Canvas(radius * 2 + 8, radius * 2)
    foliage(heap, [(radius + 4, radius, radius, radius * 0.68)], ramp, x)
    c.paste(heap, x - radius - 4, y - radius)


def _glowcap(c: Canvas, x: int, y: int, size: int, ramp: tuple[str, ...]) -> None:
    c.fill(c.oval(x, y, size * 0.8, size * 0.2 + 1), INK)
    c.column(c.box(x - size / 5, y - size * 1.2, size * 0.4, size * 1.2), STONE[:3])
    brim = y - size
    dome = c.ball(
        x, brim, size, size * 0.85, ramp[:3], c.oval(x, brim - size, size * 2.2, size * 1.15)
    )
    for u, v in ((-0.5, 0.3), (0.05, 0.58), (0.5, 0.2)):
        c.fill(
            dome & c.oval(x + u * size, brim - v * size, size * 0.1 + 0.6, size * 0.07 + 0.5),
            ramp[3],
        )


def clearing() -> Canvas:
    c = Canvas(640, 360)
    rng = Random(7)
    grit = _dither(c)
    c.tone(
        c.all,
        0.95 - np.hypot((c.x - 320) / 520, (c.y - 85) / 130) + grit * 0.14,
        (INK, WATER[0], WATER[0], WATER[1]),
    )
    for x in range(14, 640, 37):
        _trunk(c, x + rng.randrange(-9, 9), rng.randrange(3, 7), HORIZON, (WATER[0],))
    for x in (118, 206, 283, 392, 462, 540):
        _trunk(c, x, rng.randrange(7, 12), HORIZON, (INK, STONE[0], STONE[0]))
    c.fill(c.y > HORIZON - 6, LEAF[0])
    for x in range(0, 660, 27):
        _thicket(
            c,
            x,
            HORIZON - rng.randrange(0, 12),
            rng.randrange(18, 26),
            (INK, LEAF[0], LEAF[0], LEAF[1]),
        )

    land = c.y > HORIZON - abs(c.x * 5 % 11 - 5) * 0.6
    away = (
        np.hypot((c.x - 320) / 300, (c.y - 205) / 128) + np.sin(c.x / 19 + np.sin(c.y / 7)) * 0.015
    )
    c.fill(land, LEAF[0])
    c.fill(land & (away + grit * 0.14 < 0.7), LEAF[1])
    c.fill(land & (away + grit * 0.14 > 1.17) & (c.y > 200), INK)
    for _ in range(260):
        x, y = rng.randrange(640), rng.randrange(HORIZON + 8, 356)
        colour = LEAF[0] if away[y, x] < 0.66 or away[y, x] > 1.15 else LEAF[1]
        c.stamp(rng.choice(("x.x .x.", "..x.. x.x.x .xxx.", "x..x x.x.")), {"x": colour}, x, y)

    for x, half, foot in ((150, 14, 124), (500, 16, 126), (40, 30, 160), (606, 33, 168)):
        _trunk(c, x, half, foot, (INK, BARK[0], BARK[0], BARK[1]))
    for y, ramp in ((16, (INK, LEAF[0], LEAF[0], LEAF[1])), (-6, (INK, INK, LEAF[0]))):
        for x in range(0, 670, 36):
            _thicket(
                c, x, y + abs(x - 320) ** 2 // 3000 - rng.randrange(16), rng.randrange(28, 38), ramp
            )
    for x, y, size in (
        (88, 172, 20),
        (556, 178, 19),
        (190, 128, 13),
        (452, 128, 12),
        (70, 272, 20),
        (580, 280, 22),
    ):
        _sedge(c, x, y, size, LEAF[1], LEAF[2])
    for x, y, size, glow in (
        (112, 150, 17, PLUM),
        (134, 156, 8, PLUM),
        (528, 150, 15, WATER),
        (508, 154, 7, WATER),
        (36, 236, 12, WATER),
        (54, 242, 6, WATER),
        (606, 244, 14, PLUM),
        (498, 306, 7, PLUM),
        (150, 304, 6, WATER),
    ):
        _glowcap(c, x, y, size, glow)
    for x, y, size in ((14, 366, 70), (96, 370, 34), (626, 368, 74), (544, 370, 32)):
        _sedge(c, x, y, size, LEAF[0], LEAF[1])
    for _ in range(70):
        x, y = rng.randrange(640), rng.randrange(40, 320)
        if away[y, x] > 0.78 and rng.random() < 0.6:
            c.stamp(
                rng.choice((".g. gyg .g.", "l")), {"g": LEAF[2], "y": EMBER[4], "l": LEAF[4]}, x, y
            )
    return c
