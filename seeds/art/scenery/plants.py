"""The overworld's natural props: trees, bushes, rocks, mushrooms and flowers."""

import math
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from .canvas import BARK, EMBER, LEAF, PLUM, STONE, WATER, WHITE, Canvas, Mask, shift, shrink
from .export import Picture

Lobe = tuple[float, float, float, float]  # centre x and y, radius x and y


def foliage(c: Canvas, lobes: Sequence[Lobe], ramp: Sequence[str], seed: int) -> None:
    """Heap leafy lobes, first to last; each is a ball of small overlapping sprays."""
    rng = Random(seed)
    for cx, cy, rx, ry in lobes:
        body = c.oval(cx, cy, rx - 1, ry - 1)
        light = c.glow(cx, cy, rx, ry)
        sprays = light.copy()
        for row, y in enumerate(np.arange(cy + ry - 2, cy - ry, -3)):
            for x in np.arange(cx - rx + row % 2 * 2, cx + rx, 4.5):
                px, py = x + rng.uniform(-1, 1), y + rng.uniform(-0.7, 0.7)
                if math.hypot((px - cx) / (rx - 1.5), (py - cy) / (ry - 1.5)) < 1:
                    spray = c.oval(px, py, 2.8, 2.2) | c.dots((px - 1, py + 2))
                    sprays[spray] = light[int(py), int(px)] + rng.uniform(-0.08, 0.08)
                    body |= spray
        c.fill(shift(body, 1, 2) & c.drawn, ramp[0])
        c.tone(body, sprays, ramp)


def trunk(c: Canvas, top: int, half: float) -> None:
    mid, foot = c.width / 2, c.height - 4
    flare = half + (half * 1.1) * np.exp((c.y - foot) / 3.5)
    roots = c.oval(mid - half * 1.5, foot - 1, 3, 2) | c.oval(mid + half * 1.5, foot - 1, 3, 2)
    wood = (abs(c.x + 0.5 - mid) < flare) & (c.y >= top) & (c.y < foot)
    wood = c.column(wood | roots | c.oval(mid - 1, foot - 1, half * 0.7, 3), BARK[1:4])
    for dx, start in ((-half * 0.6, 2), (0, 6), (half * 0.5, 0)):
        groove = c.line((mid + dx, top + start), (mid + dx, foot - 5), (mid + dx * 2, foot))
        c.fill(wood & groove & ((c.y + start) % 9 < 7), BARK[1] if dx <= 0 else BARK[0])


def broadleaf(ramp: Sequence[str], seed: int) -> Canvas:
    c = Canvas(56, 68)
    trunk(c, 34, 5)
    c.fill(c.oval(28, 42, 12, 8) & c.drawn, BARK[0])
    lobes = (
        (28, 35, 17, 10),
        (42, 28, 12, 11),
        (14, 29, 12, 11),
        (37, 16, 13, 11),
        (21, 15, 14, 12),
        (28, 29, 13, 10),
    )
    foliage(c, lobes, ramp, seed)
    return c.ground(20, 5)


def pine() -> Canvas:
    c = Canvas(40, 66)
    trunk(c, 46, 3)
    for top, height, half in ((30, 22, 18), (20, 20, 15), (11, 17, 11.5), (1, 16, 8)):
        dx = c.x + 0.5 - 20
        hem = top + height - (dx / half) ** 2 * 4 + abs(abs(dx) % 5 - 2.5) * 1.2
        tier = (abs(dx) < (c.y - top + 1) / (height - 3) * half) & (c.y < hem) & (abs(dx) < half)
        c.fill(shift(tier, 1, 2) & c.drawn, LEAF[0])
        spread = dx / np.maximum(c.y - top, 1) * height / half
        c.tone(
            tier,
            0.42 - spread * 0.36 + np.sin(spread * 11) * 0.11 - (hem - c.y - 4) * 0.012,
            LEAF[:4],
        )
    return c.ground(15, 4)


def stump() -> Canvas:
    c = Canvas(26, 22)
    trunk(c, 6, 7)
    c.pixels[:, [0, -1]] = 0
    for radius, colour in (
        (7.5, BARK[3]),
        (6.5, BARK[5]),
        (4.6, BARK[3]),
        (3.4, BARK[4]),
        (1.4, BARK[3]),
    ):
        c.fill(c.oval(13, 6, radius, radius * 0.56), colour)
    c.stamp(".ll. lldd .dd.", {"l": LEAF[3], "d": LEAF[2]}, 4, 14)
    return c.ground(13)


def bush(berries: bool) -> Canvas:
    c = Canvas(26, 21)
    c.fill(c.oval(13, 14, 10, 5), LEAF[1])
    foliage(c, ((13, 8, 8, 6), (18, 13, 6, 5), (9, 13, 7, 5.5)), LEAF[1:], 4 + berries)
    if berries:
        for x, y in ((6, 11), (12, 6), (18, 12), (11, 14), (16, 7)):
            c.stamp("lr rd", {"l": PLUM[4], "r": EMBER[2], "d": EMBER[1]}, x, y)
    return c.ground(13)


def rock(size: int) -> Canvas:
    c = Canvas(size, size * 3 // 4 + 2)

    def facet(*points: tuple[int, int]) -> Mask:
        return c.poly(*((1 + x * (size - 3) / 20, 1 + y * (c.height - 4) / 14) for x, y in points))

    body = c.fill(
        facet((0, 9), (3, 3), (8, 0), (14, 1), (18, 5), (20, 11), (17, 14), (3, 14)), STONE[1]
    )
    c.fill(facet((0, 9), (3, 3), (14, 5), (13, 12), (3, 13)) & body, STONE[2])
    c.bevel(
        facet((3, 4), (8, 0), (14, 1), (16, 4), (11, 7), (5, 7)) & body, (STONE[3], *STONE[3:5])
    )
    if size > 16:
        c.fill(c.line((10, 13), (12, 16), (11, 19)), STONE[1])
        c.bevel(body & (c.oval(18, 3, 6, 3) | c.oval(21, 6, 2, 3)), LEAF[2:])
    return c.ground(size / 2)


def cap(c: Canvas, lobe: Lobe, ramp: Sequence[str]) -> None:
    """A spotted mushroom cap, with its gills showing below."""
    cx, cy, rx, ry = lobe
    c.fill(c.oval(cx, cy + 1, rx - 1.5, ry * 0.36), BARK[2])
    dome = c.oval(cx, cy, rx, ry) & (c.y < cy) | c.oval(cx, cy - 1, rx, ry * 0.3)
    c.tone(
        dome,
        c.glow(cx, cy - ry * 0.35, rx, ry * 0.8),
        (ramp[0], ramp[1], ramp[1], ramp[2], ramp[2], ramp[3]),
    )
    for u, v, size in (
        (-0.5, -0.5, 0.17),
        (0.1, -0.76, 0.13),
        (0.56, -0.3, 0.15),
        (-0.03, -0.2, 0.12),
        (-0.8, -0.1, 0.08),
    ):
        spot = c.oval(cx + u * rx, cy + v * ry, max(size * rx, 0.9), max(size * rx * 0.72, 0.8))
        c.fill(spot & shrink(dome), WHITE if u < 0.3 else BARK[5])


def mushroom(width: int, height: int, ramp: Sequence[str]) -> Canvas:
    c = Canvas(width, height)
    mid, brim = width / 2, width * 0.46
    half = width * (0.09 + 0.06 * c.y / height)
    stem = (abs(c.x + 0.5 - mid + np.sin((height - c.y) / 9) * 1.2) < half) & (c.y > brim)
    c.column(stem & c.oval(mid, 0, width, height - 2), BARK[3:])
    if height > width + 4:
        c.bevel(c.oval(mid - 1, brim + 9, width * 0.19, 2), (BARK[3], BARK[5], WHITE))
    cap(c, (mid, brim, mid - 1, brim - 1), ramp)
    return c.ground(width * 0.36)


def blades(c: Canvas, stalks: Sequence[tuple[int, int, int]], sway: int) -> None:
    """Tapering leaves, each given as its root's x, its height and its lean."""
    foot = c.height - 2
    for index, (x, height, lean) in enumerate(stalks):
        blade = c.poly(
            (x - 1, foot),
            (x - 1 + lean / 3, foot - height * 0.55),
            (x + lean + sway, foot - height),
            (x + 1, foot),
        )
        c.tone(blade, (foot - c.y) / height * 0.8 + index % 2 * 0.25, LEAF[2:])


def tall_grass(sway: int) -> Canvas:
    c = Canvas(20, 18)
    blades(c, ((10, 15, 0), (5, 10, -3), (14, 11, 3), (7, 12, -2), (12, 8, 1)), sway)
    return c.outline(LEAF[1])


def reeds(sway: int) -> Canvas:
    c = Canvas(18, 28)
    for x, top in ((5, 6), (11, 2)):
        c.fill(c.line((x + 2, 26), (x + sway, top)), LEAF[3])
        c.column(c.box(x - 1 + sway, top + 1, 3, 6), BARK[1:4])
    blades(c, ((6, 11, -4), (12, 13, 3), (9, 10, 0)), sway)
    return c.outline(LEAF[0])


def flower(petals: Sequence[str], sway: int) -> Canvas:
    c = Canvas(18, 18)
    key = {"d": petals[0], "p": petals[1], "y": EMBER[3]}
    c.stamp("ll....... .ll....ll ..ll..ll.", {"l": LEAF[3]}, 4, 13)
    for x, y in ((3, 2), (10, 6)):
        c.fill(c.line((x + 2 + sway, y + 4), (8 + x // 9, 16)), LEAF[2])
        c.stamp(".pp.. .pppp ppypd ppdd. ..dd.", key, x + sway, y)
    return c.outline(LEAF[0])


def lily_pad() -> Canvas:
    c = Canvas(18, 12)
    c.bevel(c.oval(9, 6.5, 8, 4.5) & ~c.poly((10, 7), (17, 8), (14, 11)), LEAF[2:])
    c.stamp(
        "..w.. p.w.p dpypd .ddd.", {"w": WHITE, "p": PLUM[4], "d": PLUM[3], "y": EMBER[4]}, 4, 2
    )
    return c.outline(WATER[1])


def pictures() -> Iterator[Picture]:
    yield Picture("props/tree_oak", broadleaf(LEAF, 1), "The trunk is about one cell wide.")
    yield Picture("props/tree_amber", broadleaf(EMBER, 2))
    yield Picture("props/tree_pine", pine())
    yield Picture("props/stump", stump())
    yield Picture("props/bush", bush(berries=False))
    yield Picture("props/bush_berry", bush(berries=True))
    yield Picture("props/rock_small", rock(16))
    yield Picture("props/rock_big", rock(30))
    yield Picture("props/mushroom_red", mushroom(36, 36, EMBER))
    yield Picture("props/mushroom_plum", mushroom(28, 42, PLUM[1:]))
    yield Picture("props/mushroom_small", mushroom(14, 15, EMBER))
    yield Picture("props/lily_pad", lily_pad(), "Lies flat on water.")
    breeze = (0, 1, 0, -1)
    for name, petals in (("white", STONE[4:]), ("pink", PLUM[3:]), ("blue", WATER[3:])):
        yield Picture(f"props/flower_{name}", {"idle": [flower(petals, s) for s in breeze]}, ms=380)
    yield Picture("props/tall_grass", {"idle": [tall_grass(s) for s in breeze]}, ms=320)
    yield Picture("props/reeds", {"idle": [reeds(s) for s in breeze]}, ms=360)
