"""From the shapes of nodes and tiles to the outlines that the solver takes."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, pairwise

from graftwood.nodes.physics.contact import Part
from graftwood.nodes.physics.shapes import Bounds, Convex, Points
from graftwood.nodes.rigid.plans import Outline

Linear = tuple[float, float, float, float]
_Point = tuple[float, float]
_Edge = tuple[_Point, _Point]

_MOST_CORNERS = 8
_DIGITS = 4


def _ring(shape: Convex, linear: Linear = (1, 0, 0, 1), x: float = 0, y: float = 0) -> Points:
    """A shape's corners in the order that has its outside on the solver's solid side."""
    a, b, c, d = linear
    points = tuple(
        (round(a * u + c * v + x, _DIGITS) + 0.0, round(b * u + d * v + y, _DIGITS) + 0.0)
        for u, v in shape.points
    )
    return points if sum(p[0] * q[1] - q[0] * p[1] for p, q in _sides(points)) > 0 else points[::-1]


def _sides(ring: Points) -> Iterator[_Edge]:
    return pairwise((*ring, ring[0]))


@lru_cache(maxsize=1024)
def polygons(shapes: tuple[Convex, ...], linear: Linear) -> tuple[Outline, ...]:
    """Convex shapes, cut into fans where they have more corners than the solver takes."""
    return tuple(
        ("polygon", tuple(chain(ring[0], *ring[start : start + _MOST_CORNERS - 1])))
        for ring in (_ring(shape, linear) for shape in shapes)
        for start in range(1, max(len(ring) - 1, 2), _MOST_CORNERS - 2)
    )


@lru_cache(maxsize=1024)
def balance(shapes: tuple[Convex, ...], linear: Linear) -> tuple[_Point, float] | None:
    """The centre of mass, and the inertia about it for a mass of 1. None if there is no area."""
    area = x = y = moment = 0.0
    for (a, b), (c, d) in chain.from_iterable(_sides(_ring(shape, linear)) for shape in shapes):
        twice = a * d - c * b
        area, x, y = area + twice / 2, x + twice * (a + c) / 6, y + twice * (b + d) / 6
        moment += twice * (a * a + a * c + c * c + b * b + b * d + d * d) / 12
    if area < 0.5:
        return None
    x, y = x / area, y / area
    return (round(x, _DIGITS) + 0.0, round(y, _DIGITS) + 0.0), moment / area - x * x - y * y


def ledges(shapes: tuple[Convex, ...], linear: Linear, up: _Point) -> tuple[Outline, ...]:
    """The sides of a one-way body that can be landed on."""
    return _edges([side for s in shapes for side in _facing(_ring(s, linear), up)])


def shoreline(parts: Iterable[Part], within: Bounds) -> tuple[Outline, ...]:
    """The outer edges of some tiles, as far as their middles are `within`.

    A box that slides over tiles which are each a polygon trips on every seam.
    """
    sides: list[_Edge] = []
    tops: list[_Edge] = []
    for part in parts:
        ring = _ring(part.shape, x=part.x, y=part.y)
        if part.up:
            tops += _facing(ring, part.up)
        else:
            sides += _sides(ring)
    # Where a one-way top meets a solid one, the solid tile's side must stop short of the seam.
    starts, ends = {p for p, _ in tops}, {q for _, q in tops}
    sides = tops + [
        (_toward(p, q) if p in starts else p, _toward(q, p) if q in ends else q)
        for p, q in _outer(sides)
    ]
    left, top, right, bottom = within
    return tuple(
        (kind, n)
        for kind, n in _edges(sides)
        if left <= (n[2] + n[4]) / 2 < right and top <= (n[3] + n[5]) / 2 < bottom
    )


def _facing(ring: Points, up: _Point) -> Iterator[_Edge]:
    for p, q in _sides(ring):
        if (q[1] - p[1]) * up[0] - (q[0] - p[0]) * up[1] > 0.1 * math.dist(p, q):
            yield p, q


def _exposed(sides: Iterable[_Edge]) -> list[_Edge]:
    """Without those that lie back to back."""
    known = dict.fromkeys(sides)
    return [(p, q) for p, q in known if (q, p) not in known]


def _outer(sides: list[_Edge]) -> list[_Edge]:
    sides = _exposed(sides)
    corners = sorted({point for side in sides for point in side})
    return _exposed(piece for side in sides for piece in _cut(side, corners))


def _toward(p: _Point, q: _Point) -> _Point:
    share = min(2 / math.dist(p, q), 0.25)
    return p[0] + (q[0] - p[0]) * share, p[1] + (q[1] - p[1]) * share


def _edges(sides: list[_Edge]) -> tuple[Outline, ...]:
    before, after = {q: p for p, q in sides}, dict(sides)
    return tuple(
        ("edge", (*before.get(p, _beyond(q, p)), *p, *q, *after.get(q, _beyond(p, q))))
        for p, q in sides
    )


def _cut(side: _Edge, corners: list[_Point]) -> Iterator[_Edge]:
    """In pieces between the corners that lie on it, as a whole tile's does beside a half."""
    (x, y), (u, v) = start, end = sorted(side)
    low, high = min(y, v), max(y, v)
    on = [
        (a, b)
        for a, b in corners
        if x <= a <= u and low <= b <= high and abs((a - x) * (v - y) - (b - y) * (u - x)) < 1e-3
    ]
    return pairwise(on if side == (start, end) else on[::-1])


def _beyond(p: _Point, q: _Point) -> _Point:
    return 2 * q[0] - p[0], 2 * q[1] - p[1]
