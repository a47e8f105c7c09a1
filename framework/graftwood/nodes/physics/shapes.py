"""Convex shapes, and how rectangles, ellipses and any simple polygon become them."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from graftwood.base.problems import GraftwoodError

Points = tuple[tuple[float, float], ...]
Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_CIRCLE_SIDES = 16


class Convex:
    """A convex polygon, a segment or a point. It is compared by identity, which is quick."""

    __slots__ = ("axes", "bounds", "is_box", "points", "sole")

    def __init__(self, points: Points) -> None:
        self.points = points
        xs, ys = zip(*points, strict=True)
        self.bounds: Bounds = min(xs), min(ys), max(xs), max(ys)
        ways = [(a[1] - b[1], b[0] - a[0]) for a, b in _edges(points)]
        if not _area(points):
            ways += [(y, -x) for x, y in ways]
        units = ((x / math.hypot(x, y), y / math.hypot(x, y)) for x, y in ways if x or y)
        self.axes = distinct_axes(units) or ((1.0, 0.0), (0.0, 1.0))
        """The normal of each edge. Two shapes are apart if they are apart along one of these."""
        left, top, right, bottom = self.bounds
        corners = {(left, top), (right, top), (right, bottom), (left, bottom)}
        self.is_box = set(points) == corners and min(right - left, bottom - top) > 0.1
        """Whether it is an upright rectangle, and no sliver."""
        self.sole = _sole(points, bottom)

    def span(self, x: float, y: float) -> tuple[float, float]:
        """How far the shape reaches along an axis, each way."""
        along = [x * px + y * py for px, py in self.points]
        return min(along), max(along)


def _sole(points: Points, bottom: float) -> tuple[float, float] | None:
    """The ends of a level lowest side, if the shape clearly rises from them."""
    xs = [x for x, y in points if y == bottom]
    heel, toe = min(xs, default=0.0), max(xs, default=0.0)
    above = [(x, bottom - y) for x, y in points if y != bottom]
    if toe - heel > 0.1 and above and all(up > 0.1 * max(1, heel - x, x - toe) for x, up in above):
        return heel, toe
    return None


def distinct_axes(axes: Iterable[tuple[float, float]]) -> Points:
    kept: list[tuple[float, float]] = []
    for x, y in axes:
        if all(abs(x * v - y * u) > 1e-9 for u, v in kept):
            kept.append((x, y))
    return tuple(kept)


def rectangle(x: float, y: float, width: float, height: float) -> Points:
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)


def ellipse(x: float, y: float, across: float, down: float) -> Points:
    """A polygon around a centre. It has a flat side at each end, so it rests and slides cleanly."""
    step = math.tau / _CIRCLE_SIDES
    angles = [(index + 0.5) * step for index in range(_CIRCLE_SIDES)]
    # Rounding makes the sides exactly flat, and the same with every maths library.
    unit = [[round(f(a) / math.cos(step / 2), 12) for f in (math.cos, math.sin)] for a in angles]
    return tuple((x + across * u, y + down * v) for u, v in unit)


def to_points(points: Iterable[Sequence[float]]) -> Points:
    try:
        found = tuple((float(x), float(y)) for x, y in points)
    except (TypeError, ValueError):
        found = ()
    if len(found) < 2 or not all(math.isfinite(x + y) for x, y in found):
        raise GraftwoodError(f"{points!r} is no polygon. Write points: [[0, 0], [8, 0], [0, 8]].")
    return found


@lru_cache(maxsize=4096)
def convex_parts(points: Points) -> tuple[Convex, ...]:
    """A polygon as it is if that is convex, and otherwise cut into triangles."""
    ring = [a for a, b in _edges(points) if a != b] or [points[0]]
    if _area(ring) < 0:
        ring.reverse()
    if any(_cross(*a, *b) for a in _edges(ring) for b in _edges(ring)):
        raise GraftwoodError("the polygon crosses itself. Give its points in order around it.")
    if len(ring) < 4 or all(_turn(ring[i - 2], ring[i - 1], c) > -1e-9 for i, c in enumerate(ring)):
        return (Convex(tuple(ring)),)
    parts = []
    while len(ring) > 2:
        index = next((i for i in range(len(ring)) if _is_ear(ring, i)), None)
        if index is None:
            raise GraftwoodError("the polygon touches itself. Split it in two.")
        corner = ring[index - 1], ring[index], ring[(index + 1) % len(ring)]
        if _turn(*corner):
            parts.append(Convex(corner))
        del ring[index]
    return tuple(parts)


@lru_cache(maxsize=4096)
def turned(shape: Convex, a: float, b: float, c: float, d: float) -> Convex:
    """A shape put through the linear part of a transform."""
    if (a, b, c, d) == (1, 0, 0, 1):
        return shape
    return Convex(tuple((a * x + c * y, b * x + d * y) for x, y in shape.points))


_Point = tuple[float, float]


def _edges(points: Sequence[_Point]) -> list[tuple[_Point, _Point]]:
    return list(zip(points, [*points[1:], points[0]], strict=True))


def _area(points: Sequence[_Point]) -> float:
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in _edges(points))


def _turn(a: _Point, b: _Point, c: _Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _cross(a: _Point, b: _Point, c: _Point, d: _Point) -> bool:
    return _turn(a, b, c) * _turn(a, b, d) < 0 and _turn(c, d, a) * _turn(c, d, b) < 0


def _is_ear(ring: list[_Point], index: int) -> bool:
    """Whether the corner at `index` can be cut off without cutting anything else."""
    corner = ring[index - 1], ring[index], ring[(index + 1) % len(ring)]
    if (turn := _turn(*corner)) <= 0:
        return turn == 0
    others = (point for point in ring if point not in corner)
    return not any(all(_turn(a, b, point) >= 0 for a, b in _edges(corner)) for point in others)
