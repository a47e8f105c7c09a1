"""Cells in shifted rows or columns: hexagons, and diamonds, which are hexagons with no sides."""

from dataclasses import dataclass
from typing import Any

from graftwood.nodes.physics.shapes import Points
from graftwood.nodes.tilemap.model import Cell, Lattice


@dataclass(frozen=True)
class HexLattice(Lattice):
    """The sums are written for shifted rows. With `by_column`, x and y change places."""

    by_column: bool = False
    shifted: int = 1
    """1 if the odd rows are shifted, and 0 if the even ones are."""
    side: float = 0.0

    def corner(self, x: Any, y: Any) -> tuple[Any, Any]:
        (place, row), (wide, high) = self._swapped(x, y), self._swapped(self.width, self.height)
        shift = (row % 2 == self.shifted) / 2
        return self._swapped((place + shift) * wide, row * ((high + self.side) / 2))

    def cell(self, x: float, y: float) -> Cell:
        across, down = self.cells(x, y)
        return int(across), int(down)

    def cells(self, x: Any, y: Any) -> tuple[Any, Any]:
        """As `cell`, in floats, and also for whole columns of points."""
        (along, down), (wide, high) = self._swapped(x, y), self._swapped(self.width, self.height)
        row, below = divmod(down, (high + self.side) / 2)
        place = along / wide - (row % 2 == self.shifted) / 2
        row = row - (below < abs(place % 1 - 0.5) * (high - self.side))  # beside its tip: row above
        return self._swapped((along / wide - (row % 2 == self.shifted) / 2) // 1, row)

    def span(self, left: float, top: float, right: float, bottom: float) -> tuple[int, ...]:
        x0, y0, x1, y1 = super().span(left, top, right, bottom)
        return x0 - 1, y0 - 1, x1 + 1, y1 + 1

    def around(self, x: int, y: int) -> list[Cell]:
        place, row = self._swapped(x, y)
        right = int(row % 2 == self.shifted)
        steps = [(1, 0), (right, 1), (right - 1, 1), (-1, 0), (right - 1, -1), (right, -1)]
        cells = [self._swapped(place + u, row + v) for u, v in steps if v or self.side]
        return cells[::-1] if self.by_column else cells

    def line(self, x: Any, y: Any) -> Any:
        return 2 * y + (x % 2 == self.shifted) if self.by_column else y

    def shape(self) -> Points:
        wide, high = self._swapped(self.width, self.height)
        upper, lower = (high - self.side) / 2, (high + self.side) / 2
        ring = (wide / 2, 0), (wide, upper), (wide, lower), (wide / 2, high), (0, lower), (0, upper)
        return tuple(dict.fromkeys(self._swapped(*point) for point in ring))

    @property
    def is_square(self) -> bool:
        return False

    def _swapped(self, x: Any, y: Any) -> tuple[Any, Any]:
        return (y, x) if self.by_column else (x, y)
