"""An immutable 2D vector. y points down, and angles are radians, clockwise on screen."""

import math
from collections.abc import Sequence
from typing import NamedTuple


class Vector2(NamedTuple):
    """A point or a direction. It is a tuple, and any pair of numbers works as the other operand."""

    x: float = 0.0
    y: float = 0.0

    def __add__(self, other: Sequence[float]) -> "Vector2":  # type: ignore[override]
        return Vector2(self.x + other[0], self.y + other[1])

    def __radd__(self, other: Sequence[float]) -> "Vector2":
        return self + other

    def __sub__(self, other: Sequence[float]) -> "Vector2":
        return Vector2(self.x - other[0], self.y - other[1])

    def __rsub__(self, other: Sequence[float]) -> "Vector2":
        return Vector2(other[0] - self.x, other[1] - self.y)

    def __mul__(self, factor: float) -> "Vector2":  # type: ignore[override]
        return Vector2(self.x * factor, self.y * factor)

    def __rmul__(self, factor: float) -> "Vector2":  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> "Vector2":
        return Vector2(self.x / divisor, self.y / divisor)

    def __neg__(self) -> "Vector2":
        return Vector2(-self.x, -self.y)

    def length(self) -> float:
        return math.hypot(self.x, self.y)

    def angle(self) -> float:
        return math.atan2(self.y, self.x)

    def normalized(self) -> "Vector2":
        """The same direction at length 1; zero stays zero."""
        length = self.length()
        return self / length if length else Vector2()

    def rotated(self, angle: float) -> "Vector2":
        cos, sin = math.cos(angle), math.sin(angle)
        return Vector2(self.x * cos - self.y * sin, self.x * sin + self.y * cos)

    def dot(self, other: Sequence[float]) -> float:
        return self.x * other[0] + self.y * other[1]

    def distance_to(self, other: Sequence[float]) -> float:
        return (self - other).length()

    def direction_to(self, other: Sequence[float]) -> "Vector2":
        return (other - self).normalized()

    def lerp(self, other: Sequence[float], weight: float) -> "Vector2":
        return self + (other - self) * weight

    def move_toward(self, other: Sequence[float], distance: float) -> "Vector2":
        """Go `distance` toward `other`, and stop on it."""
        if self.distance_to(other) <= distance:
            return Vector2(other[0], other[1])
        return self + self.direction_to(other) * distance
