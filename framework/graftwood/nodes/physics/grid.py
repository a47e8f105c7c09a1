"""A spatial hash that finds the boxes near a box, whatever their sizes."""

from collections.abc import Hashable
from math import floor
from typing import Generic, TypeVar

from graftwood.nodes.physics.shapes import Bounds

T = TypeVar("T", bound=Hashable)

_FINEST = 32.0
_STEP = 4.0
_COLUMN = 65_537
"""Cells are numbered down columns this long. Those far apart that share a number share a dict."""


def _steps(across: int, down: int) -> list[int]:
    """How the numbers of a block of cells differ from that of its first."""
    return [x * _COLUMN + y for x in range(across) for y in range(down)]


_STEPS = {(across, down): _steps(across, down) for across in (2, 3, 4) for down in (2, 3, 4)}


class SpatialHash(Generic[T]):
    """Each box lies in one cell, by its top left, in the finest grid whose cells can hold it.

    Each set of layer bits has grids of its own, so what a mask leaves out costs nothing.
    """

    def __init__(self) -> None:
        self.tests = 0
        """How many pairs of boxes have been compared."""
        self._grids: dict[tuple[int, float], dict[int, dict[T, Bounds]]] = {}
        self._places: dict[T, tuple[int, float, int, dict[T, Bounds]]] = {}
        """Each item's layers, size of cell, cell's number and cell."""

    def put(self, item: T, bounds: Bounds, layers: int) -> None:
        left, top, right, bottom = bounds
        size = _FINEST
        while size < right - left or size < bottom - top:
            size *= _STEP
        number = floor(left / size) * _COLUMN + floor(top / size)
        place = self._places.get(item)
        if place is None or place[2] != number or place[1] != size or place[0] != layers:
            self.remove(item)
            cell = self._grids.setdefault((layers, size), {}).setdefault(number, {})
            place = self._places[item] = layers, size, number, cell
        place[3][item] = bounds

    def remove(self, item: T) -> None:
        if place := self._places.pop(item, None):
            layers, size, number, cell = place
            del cell[item]
            if not cell:
                del self._grids[layers, size][number]
                if not self._grids[layers, size]:
                    del self._grids[layers, size]

    def near(self, bounds: Bounds, mask: int | None) -> list[T]:
        """What touches `bounds`, in no fixed order. With no mask, on any layer or none."""
        left, top, right, bottom = bounds
        found = []
        for (layers, size), grid in self._grids.items():
            if mask is not None and not layers & mask:
                continue
            x, y = floor(left / size) - 1, floor(top / size) - 1
            across, down = floor(right / size) + 1 - x, floor(bottom / size) + 1 - y
            first, steps = x * _COLUMN + y, _STEPS.get((across, down))
            if steps is None and (across * down > len(grid) or down >= _COLUMN):
                first, steps = 0, list(grid)
            elif steps is None:
                steps = _steps(across, down)
            for step in steps:
                if cell := grid.get(first + step):
                    self.tests += len(cell)
                    for item, (a, b, c, d) in cell.items():
                        if a <= right and c >= left and b <= bottom and d >= top:
                            found.append(item)
        return found
