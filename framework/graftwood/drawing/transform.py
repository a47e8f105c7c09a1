"""A 2D affine transform, for the questions that game code asks about single points."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from graftwood.scene.vector import Vector2

_new = tuple.__new__


class Transform(NamedTuple):
    """Where the x axis (a, b), the y axis (c, d) and the origin (x, y) end up."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    x: float = 0.0
    y: float = 0.0

    @staticmethod
    def of(x: float, y: float, rotation: float, scale_x: float, scale_y: float) -> "Transform":
        """Scale, then rotate, then move."""
        cos, sin = math.cos(rotation), math.sin(rotation)
        return _new(Transform, (cos * scale_x, sin * scale_x, -sin * scale_y, cos * scale_y, x, y))

    def apply(self, point: Sequence[float]) -> Vector2:
        a, b, c, d, x, y = self
        u, v = point[0], point[1]
        return _new(Vector2, (a * u + c * v + x, b * u + d * v + y))

    def bounds(
        self, left: float, top: float, right: float, bottom: float
    ) -> tuple[float, float, float, float]:
        """The upright rectangle around where a rectangle ends up, by the same four sides."""
        a, b, c, d, _, _ = self
        x, y = self.apply(((left + right) / 2, (top + bottom) / 2))
        half_x, half_y = (right - left) / 2, (bottom - top) / 2
        across, down = abs(a) * half_x + abs(c) * half_y, abs(b) * half_x + abs(d) * half_y
        return x - across, y - down, x + across, y + down

    def then(self, outer: "Transform") -> "Transform":
        (a, b, c, d, x, y), (e, f, g, h, u, v) = outer, self
        axes = a * e + c * f, b * e + d * f, a * g + c * h, b * g + d * h
        return _new(Transform, (*axes, a * u + c * v + x, b * u + d * v + y))

    def inverse(self) -> "Transform":
        """The way back. A transform that flattens everything sends every point to the origin."""
        a, b, c, d, x, y = self
        area = a * d - b * c
        k = 1 / area if area else 0.0
        return Transform(d * k, -b * k, -c * k, a * k, (c * y - d * x) * k, (b * x - a * y) * k)
