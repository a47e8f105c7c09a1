"""Short 32x32 effects. Each painter draws the moment `t`, from 0 up to 1."""

import math
from collections.abc import Callable, Iterator

from .canvas import BARK, EMBER, LEAF, STONE, WATER, WHITE, Canvas, Point
from .export import Picture


def _around(turn: float, radius: float) -> Point:
    return 16 + math.cos(turn * math.tau) * radius, 16 + math.sin(turn * math.tau) * radius


def hit(c: Canvas, t: float) -> None:
    if t < 0.5:
        for colour, size in ((EMBER[2], 1.0), (EMBER[4], 0.78), (WHITE, 0.48)):
            reach = (10 + t * 16) * size
            c.fill(
                c.poly(
                    *(
                        _around(i / 16 + 0.03, reach * (1, 0.42, 0.75, 0.42)[i % 4])
                        for i in range(16)
                    )
                ),
                colour,
            )
        if t > 0.3:
            c.pixels[c.oval(16.5, 16.5, 5)] = 0
    else:
        for i in range(8):
            ray = c.line(
                _around(i / 8 + 0.03, 3 + t * 13),
                _around(i / 8 + 0.03, 11 + t * 5),
                width=1 + (t < 0.6),
            )
            c.fill(ray, EMBER[4 - (t > 0.7)])


def block(c: Canvas, t: float) -> None:
    radius = 7 + math.sqrt(t) * 8
    ring = c.oval(16.5, 16.5, radius) & ~c.oval(16.5, 16.5, radius - 3.4 * (1 - t))
    c.bevel(ring & ((t < 0.6) | ((c.x // 3 + c.y // 3) % 2 == 0)), WATER[2:])
    if t < 0.6:
        c.fill(c.star(16, 16, round(12 - t * 18)), WHITE)


def heal(c: Canvas, t: float) -> None:
    for x, y, start in ((9, 26, -0.1), (22, 24, 0.05), (15, 18, 0.2), (25, 14, 0.35), (6, 15, 0.3)):
        age = (t - start) / 0.65
        if 0 <= age < 1:
            arm = 1 + round(math.sin(age * math.pi) * 3)
            c.fill(c.star(x, y - age * 9, arm), LEAF[4])
            c.fill(c.star(x, y - age * 9, arm // 3), WHITE)
    c.outline(LEAF[1])


def puff(c: Canvas, t: float) -> None:
    for i in range(7):
        radius = (6 - i % 2) * (1 - t**1.5)
        c.ball(
            *_around(i / 7 + t * 0.06, 4 + math.sqrt(t) * 8),
            radius,
            radius,
            (STONE[3], STONE[4], WHITE),
        )


def smoke(c: Canvas, t: float) -> None:
    for i in range(4):
        age = (t + i / 4) % 1
        radius = 1 + math.sin(age * math.pi) * 5.5
        c.ball(16 + math.sin(age * 4 + i * 2.4) * 5, 29 - age * 26, radius, radius, STONE[1:5])


def dust(c: Canvas, t: float) -> None:
    for side in (-1, 1):
        for speed, size in ((7, 3.0), (12, 4.0)):
            radius = size * (1 - t * 0.9)
            c.ball(
                16 + side * (2 + math.sqrt(t) * speed),
                28 - t * (16 - speed),
                radius,
                radius,
                BARK[3:],
            )


def pictures() -> Iterator[Picture]:
    once, floor = "Plays once. Anchor at the centre.", "Anchor at the bottom centre."
    painters: tuple[tuple[Callable[[Canvas, float], None], int, int, str], ...] = (
        (hit, 6, 45, once),
        (block, 6, 50, once),
        (puff, 7, 60, once),
        (heal, 10, 70, f"Plays once. {floor}"),
        (dust, 6, 60, f"Plays once. {floor}"),
        (smoke, 10, 90, f"Loops. {floor}"),
    )
    for paint, count, ms, note in painters:
        frames = [Canvas(32, 32) for _ in range(count)]
        for index, frame in enumerate(frames):
            paint(frame, index / count)
        yield Picture(f"fx/{paint.__name__}", {"play": frames}, note, ms, loops=paint is smoke)
