"""A spatial hash that finds the boxes near a box, whatever their sizes."""

from collections.abc import Hashable
from typing import Generic, TypeVar

from graftwood.nodes.physics.shapes import Bounds

T = TypeVar("T", bound=Hashable)

_FINEST = 32
_STEP = 4


class SpatialHash(Generic[T]):
    """Each box lies in one cell, by its top left, in the finest grid whose cells can hold it.

    Each set of layer bits has grids of its own, so what a mask leaves out costs nothing.
    """

    def __init__(self) -> None:
        self.tests = 0
        """How many pairs of boxes have been compared."""
        self._grids: dict[tuple[int, int], dict[tuple[int, int], dict[T, Bounds]]] = {}
        self._places: dict[T, tuple[tuple[int, int], tuple[int, int]]] = {}

    def put(self, item: T, bounds: Bounds, layers: int) -> None:
        left, top, right, bottom = bounds
        size, reach = _FINEST, max(right - left, bottom - top)
        while size < reach:
            size *= _STEP
        place = (layers, size), (int(left // size), int(top // size))
        if self._places.get(item) != place:
            self.remove(item)
            self._places[item] = place
        self._grids.setdefault(place[0], {}).setdefault(place[1], {})[item] = bounds

    def remove(self, item: T) -> None:
        if place := self._places.pop(item, None):
            grid = self._grids[place[0]]
            del grid[place[1]][item]
            if not grid[place[1]]:
                del grid[place[1]]
            if not grid:
                del self._grids[place[0]]

    def near(self, bounds: Bounds, mask: int | None) -> list[T]:
        """What touches `bounds`, in no fixed order. With no mask, on any layer or none."""
        left, top, right, bottom = bounds
        found = []
        for (layers, size), grid in self._grids.items():
            if mask is not None and not layers & mask:
                continue
            x0, x1 = int(left // size) - 1, int(right // size) + 1
            y0, y1 = int(top // size) - 1, int(bottom // size) + 1
            if (x1 - x0) * (y1 - y0) > len(grid):
                cells = list(grid.values())
            else:
                cells = [c for x in range(x0, x1) for y in range(y0, y1) if (c := grid.get((x, y)))]
            for cell in cells:
                self.tests += len(cell)
                for item, (a, b, c2, d) in cell.items():
                    if a <= right and c2 >= left and b <= bottom and d >= top:
                        found.append(item)
        return found
