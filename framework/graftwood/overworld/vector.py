"""A point or a direction in the overworld: x is right, y is up and z leads away."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from graftwood import GraftwoodError


class Vector3(NamedTuple):
    """Immutable. It is a tuple, and any three numbers work as the other operand."""

    x: float = 0.0
    """Units to the right."""
    y: float = 0.0
    """Units up."""
    z: float = 0.0
    """Units away from the camera."""

    def __add__(self, other: Sequence[float]) -> "Vector3":  # type: ignore[override]
        return Vector3(self.x + other[0], self.y + other[1], self.z + other[2])

    def __sub__(self, other: Sequence[float]) -> "Vector3":
        return Vector3(self.x - other[0], self.y - other[1], self.z - other[2])

    def __mul__(self, factor: float) -> "Vector3":  # type: ignore[override]
        return Vector3(self.x * factor, self.y * factor, self.z * factor)

    def __rmul__(self, factor: float) -> "Vector3":  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> "Vector3":
        return Vector3(self.x / divisor, self.y / divisor, self.z / divisor)

    def __neg__(self) -> "Vector3":
        return Vector3(-self.x, -self.y, -self.z)

    def length(self) -> float:
        """Its distance from zero."""
        return math.hypot(*self)

    def flat(self) -> "Vector3":
        """The same without its height."""
        return Vector3(self.x, 0.0, self.z)

    def normalized(self) -> "Vector3":
        """The same direction at length 1; zero stays zero."""
        length = self.length()
        return self / length if length else Vector3()

    def turned(self, degrees: float) -> "Vector3":
        """Turned clockwise, seen from above."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return Vector3(self.x * cos + self.z * sin, self.y, self.z * cos - self.x * sin)

    def dot(self, other: Sequence[float]) -> float:
        """The dot product."""
        return self.x * other[0] + self.y * other[1] + self.z * other[2]

    def lerp(self, other: Sequence[float], weight: float) -> "Vector3":
        """The point that is `weight` of the way to `other`."""
        return self + (self - other) * -weight

    def arc(self, end: Sequence[float], height: float, weight: float) -> "Vector3":
        """A point on a quadratic Bézier curve with its control point `height` above the middle."""
        rise = 2 * weight * (1 - weight) * height
        return self.lerp(end, weight) + Vector3(y=rise)


def checked(value: Any, what: str, advice: str = "") -> Vector3:
    """Three finite numbers as a vector. Anything else raises, before it can get into the state."""
    try:
        x, y, z = value
        if math.isfinite(x + y + z):
            return Vector3(float(x), float(y), float(z))
    except (TypeError, ValueError):
        pass
    raise GraftwoodError(
        f"{what} must be three finite numbers, (x, y, z) with y up, not {value!r}.{advice}"
    )
