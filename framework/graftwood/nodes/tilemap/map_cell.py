"""The cell of a tile map or a grid."""

from collections.abc import Sequence
from typing import NamedTuple


class MapCell(NamedTuple):
    """A cell as mods get it. Adding a pair gives another cell."""

    x: int
    y: int

    def __add__(self, other: Sequence[int]) -> "MapCell":  # type: ignore[override]
        return MapCell(self.x + other[0], self.y + other[1])

    def __sub__(self, other: Sequence[int]) -> "MapCell":
        return MapCell(self.x - other[0], self.y - other[1])
