"""Cells, and the geometry that needs no board."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graftwood import GraftwoodError


class Cell(NamedTuple):
    """A cell, or a direction. On screen, x grows down-right and y down-left.

    It is a tuple, and any pair of whole numbers works in its place.
    """

    x: int = 0
    """Cells down and to the right."""
    y: int = 0
    """Cells down and to the left."""

    def __add__(self, other: Sequence[int]) -> "Cell":  # type: ignore[override]
        return Cell(self.x + other[0], self.y + other[1])

    def __sub__(self, other: Sequence[int]) -> "Cell":
        return Cell(self.x - other[0], self.y - other[1])

    def __rsub__(self, other: Sequence[int]) -> "Cell":
        return -self + other

    def __mul__(self, times: int) -> "Cell":  # type: ignore[override]
        return Cell(self.x * times, self.y * times)

    def __neg__(self) -> "Cell":
        return self * -1

    def __radd__(self, other: Sequence[int]) -> "Cell":
        return self + other

    def __rmul__(self, times: int) -> "Cell":  # type: ignore[override]
        return self * times

    def distance_to(self, other: Sequence[int]) -> int:
        """In cardinal steps."""
        return abs(self.x - other[0]) + abs(self.y - other[1])

    def is_adjacent(self, other: Sequence[int]) -> bool:
        """Whether the two share a side or a corner."""
        return max(abs(self.x - other[0]), abs(self.y - other[1])) == 1

    def direction_to(self, other: Sequence[int]) -> "Cell":
        """The one of the 8 directions that leads toward `other`."""
        x, y = other[0] - self.x, other[1] - self.y
        return Cell((x > 0) - (x < 0), (y > 0) - (y < 0))


CARDINALS = (Cell(1, 0), Cell(0, 1), Cell(-1, 0), Cell(0, -1))
DIAGONALS = (Cell(1, 1), Cell(-1, 1), Cell(-1, -1), Cell(1, -1))


def is_cell(value: object) -> bool:
    return (
        isinstance(value, tuple | list)
        and len(value) == 2
        and type(value[0]) is int
        and type(value[1]) is int
    )


def as_cell(value: Sequence[int]) -> Cell:
    if not is_cell(value):
        raise GraftwoodError(f"a cell is two whole numbers, such as (2, 3), not {value!r}.")
    return value if type(value) is Cell else Cell(*value)


def crossed(a: Cell, b: Cell) -> Iterator[Cell]:
    """The cells whose inside the line between two centres crosses, without its ends."""
    dx, dy = b.x - a.x, b.y - a.y
    length = abs(dx) + abs(dy)
    for x in range(min(a.x, b.x), max(a.x, b.x) + 1):
        for y in range(min(a.y, b.y), max(a.y, b.y) + 1):
            if 2 * abs(dx * (y - a.y) - dy * (x - a.x)) < length and (x, y) not in (a, b):
                yield Cell(x, y)
