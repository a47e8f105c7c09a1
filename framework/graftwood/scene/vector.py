"""An immutable 2D vector. y points down, and angles are radians, clockwise on screen."""

import math
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

_new = tuple.__new__
"""Makes a vector in half the time of its own constructor, which is written in Python.

The commonest methods also read `self[0]`, which is a little quicker than `self.x`.
"""


def _pair(value: Any) -> Any:
    return value if isinstance(value, (tuple, list)) else (value, value)


class _Coordinates(NamedTuple):
    """The tuple under `Vector2`: `x` is right and `y` is down."""

    x: float = 0.0
    y: float = 0.0


class Vector2(_Coordinates):
    """A point or a direction. It is a tuple, and any pair of numbers works as the other operand."""

    __slots__ = ()

    ZERO: ClassVar["Vector2"]
    """(0, 0)."""
    ONE: ClassVar["Vector2"]
    """(1, 1)."""
    LEFT: ClassVar["Vector2"]
    """(-1, 0)."""
    RIGHT: ClassVar["Vector2"]
    """(1, 0)."""
    UP: ClassVar["Vector2"]
    """(0, -1), since y points down."""
    DOWN: ClassVar["Vector2"]
    """(0, 1)."""

    def __add__(self, other: Sequence[float]) -> "Vector2":  # type: ignore[override]
        return _new(Vector2, (self[0] + other[0], self[1] + other[1]))

    def __radd__(self, other: Sequence[float]) -> "Vector2":
        return self + other

    def __sub__(self, other: Sequence[float]) -> "Vector2":
        return _new(Vector2, (self[0] - other[0], self[1] - other[1]))

    def __rsub__(self, other: Sequence[float]) -> "Vector2":
        return _new(Vector2, (other[0] - self.x, other[1] - self.y))

    def __mul__(self, factor: float | Sequence[float]) -> "Vector2":  # type: ignore[override]
        if type(factor) is float:
            return _new(Vector2, (self[0] * factor, self[1] * factor))
        if type(factor) is int:  # apart, or CPython would give up specialising the line above
            return _new(Vector2, (self[0] * factor, self[1] * factor))
        x, y = _pair(factor)
        return _new(Vector2, (self[0] * x, self[1] * y))

    def __rmul__(self, factor: float | Sequence[float]) -> "Vector2":  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float | Sequence[float]) -> "Vector2":
        x, y = _pair(divisor)
        return _new(Vector2, (self.x / x, self.y / y))

    def __bool__(self) -> bool:
        """As in Godot, zero is false. Test for a missing vector with `is None`."""
        return bool(self.x or self.y)

    def __round__(self) -> "Vector2":
        return Vector2(round(self.x), round(self.y))

    def __neg__(self) -> "Vector2":
        return _new(Vector2, (-self.x, -self.y))

    @staticmethod
    def from_angle(angle: float) -> "Vector2":
        """The direction so many radians clockwise from the right, at length 1."""
        return _new(Vector2, (math.cos(angle), math.sin(angle)))

    def length(self) -> float:
        """Its distance from zero."""
        return math.hypot(self.x, self.y)

    def length_squared(self) -> float:
        """The square of its length."""
        return self.x * self.x + self.y * self.y

    def abs(self) -> "Vector2":
        """With neither part negative."""
        return Vector2(abs(self.x), abs(self.y))

    def floor(self) -> "Vector2":
        """With each part rounded down. They are `int`s, as with `round()`, so they can index."""
        return Vector2(math.floor(self.x), math.floor(self.y))

    def ceil(self) -> "Vector2":
        """With each part rounded up, to an `int`."""
        return Vector2(math.ceil(self.x), math.ceil(self.y))

    def round(self) -> "Vector2":
        """With each part at the nearest `int`. Halves go away from zero, unlike with `round()`."""
        return (self.abs() + (0.5, 0.5)).floor() * self.sign()  # noqa: RUF005

    def sign(self) -> "Vector2":
        """With each part as -1, 0 or 1."""
        return Vector2(*(int(part > 0) - int(part < 0) for part in self))

    def clamp(self, low: float | Sequence[float], high: float | Sequence[float]) -> "Vector2":
        """With each part kept from `low` to `high`, which are corners or numbers."""
        (left, top), (right, bottom) = _pair(low), _pair(high)
        return Vector2(min(max(self.x, left), right), min(max(self.y, top), bottom))

    def snapped(self, step: float | Sequence[float]) -> "Vector2":
        """With each part at the nearest multiple of `step`, halves upward. A step of 0 keeps it."""
        parts = zip(self, _pair(step), strict=True)
        return Vector2(*(math.floor(n / size + 0.5) * size if size else n for n, size in parts))

    def angle(self) -> float:
        """Its direction in radians, clockwise from the right."""
        return math.atan2(self.y, self.x)

    def normalized(self) -> "Vector2":
        """The same direction at length 1; zero stays zero."""
        x, y = self.x, self.y
        length = math.hypot(x, y)
        return _new(Vector2, (x / length, y / length) if length else (0.0, 0.0))

    def limit_length(self, length: float = 1.0) -> "Vector2":
        """The same direction, at no more than that length."""
        return self.normalized() * length if self.length() > length else self

    def angle_to(self, other: Sequence[float]) -> float:
        """The turn from this direction to the other, from -pi to pi."""
        return math.atan2(self.cross(other), self.dot(other))

    def slide(self, normal: Sequence[float]) -> "Vector2":
        """The part that runs along a surface with this unit normal."""
        return self - Vector2(*normal) * self.dot(normal)

    def bounce(self, normal: Sequence[float]) -> "Vector2":
        """Reflected off a surface with this unit normal."""
        return self - Vector2(*normal) * (2 * self.dot(normal))

    def reflect(self, line: Sequence[float]) -> "Vector2":
        """Mirrored in a line that runs in this unit direction. For a normal, use `bounce`."""
        return -self.bounce(line)

    def project(self, other: Sequence[float]) -> "Vector2":
        """The part that runs along `other`, which may have any length."""
        way = Vector2(*other).normalized()
        return way * self.dot(way)

    def orthogonal(self) -> "Vector2":
        """Turned a quarter counter-clockwise, on screen."""
        return Vector2(self.y, -self.x)

    def rotated(self, angle: float) -> "Vector2":
        """Turned by so many radians, clockwise."""
        cos, sin = math.cos(angle), math.sin(angle)
        return _new(Vector2, (self.x * cos - self.y * sin, self.x * sin + self.y * cos))

    def dot(self, other: Sequence[float]) -> float:
        """The dot product."""
        return self.x * other[0] + self.y * other[1]

    def cross(self, other: Sequence[float]) -> float:
        """The cross product: above 0 if `other` points clockwise of this, on screen."""
        return self.x * other[1] - self.y * other[0]

    def distance_to(self, other: Sequence[float]) -> float:
        """The length of the way to another point."""
        return math.hypot(self[0] - other[0], self[1] - other[1])

    def distance_squared_to(self, other: Sequence[float]) -> float:
        """The square of the distance to another point."""
        return (self - other).length_squared()

    def angle_to_point(self, other: Sequence[float]) -> float:
        """The direction of the way to another point, in radians."""
        return math.atan2(other[1] - self.y, other[0] - self.x)

    def is_equal_approx(self, other: Sequence[float]) -> bool:
        """Whether each part is the same but for rounding: within 0.00001, or that share of it."""
        pairs = zip(self, other, strict=True)
        return all(math.isclose(a, b, rel_tol=1e-5, abs_tol=1e-5) for a, b in pairs)

    def is_zero_approx(self) -> bool:
        """Whether it is zero but for rounding."""
        return self.is_equal_approx((0, 0))

    def direction_to(self, other: Sequence[float]) -> "Vector2":
        """The way to another point, at length 1."""
        x, y = other[0] - self[0], other[1] - self[1]
        length = math.hypot(x, y)
        return _new(Vector2, (x / length, y / length) if length else (0.0, 0.0))

    def lerp(self, other: Sequence[float], weight: float) -> "Vector2":
        """The point that is `weight` of the way to `other`."""
        if type(weight) is not float:
            return self + (other - self) * weight
        x, y = self[0], self[1]
        return _new(Vector2, (x + (other[0] - x) * weight, y + (other[1] - y) * weight))

    def move_toward(self, other: Sequence[float], distance: float) -> "Vector2":
        """Go `distance` toward `other`, and stop on it."""
        if self.distance_to(other) <= distance:
            return Vector2(other[0], other[1])
        return self + self.direction_to(other) * distance


Vector2.ZERO, Vector2.ONE = Vector2(0.0, 0.0), Vector2(1.0, 1.0)
Vector2.LEFT, Vector2.RIGHT = Vector2(-1.0, 0.0), Vector2(1.0, 0.0)
Vector2.UP, Vector2.DOWN = Vector2(0.0, -1.0), Vector2(0.0, 1.0)
