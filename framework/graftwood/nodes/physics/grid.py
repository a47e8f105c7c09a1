"""A spatial hash that finds the boxes near a box, whatever their sizes."""

from collections.abc import Hashable, Iterable
from math import floor
from typing import Generic, TypeVar

from graftwood.nodes.physics.shapes import Bounds

T = TypeVar("T", bound=Hashable)

_FINEST = 32.0
_STEP = 2.0
_COLUMN = 65_537
"""Cells are numbered down columns this long. Those far apart that share a number share a dict."""


class _Entry(Generic[T]):
    """An item, its bounds, and the edges of the cells that it was in when it was listed."""

    __slots__ = ("bounds", "cells", "item", "key", "room")

    def __init__(self, item: T, bounds: Bounds, layers: int) -> None:
        left, top, right, bottom = bounds
        size = _FINEST
        while size < right - left or size < bottom - top:
            size *= _STEP
        a, b, c, d = (
            floor(left / size),
            floor(top / size),
            floor(right / size),
            floor(bottom / size),
        )
        self.item, self.bounds, self.key = item, bounds, (layers, size)
        self.room = a * size, b * size, (c + 1) * size, (d + 1) * size
        self.cells = [x * _COLUMN + y for x in range(a - 1, c + 1) for y in range(b - 1, d + 1)]


class SpatialHash(Generic[T]):
    """Each box lies in the finest grid whose cells can hold it.

    A cell lists what touches it or its three neighbours to the right and below, so a small query
    reads one cell. Each set of layer bits has grids of its own, so what a mask leaves out costs
    nothing.
    """

    def __init__(self) -> None:
        self.tests = 0
        """How many pairs of boxes have been compared."""
        self._grids: dict[tuple[int, float], dict[int, dict[_Entry[T], None]]] = {}
        self._entries: dict[T, _Entry[T]] = {}

    def put(self, item: T, bounds: Bounds, layers: int) -> None:
        entry = self._entries.get(item)
        if entry is not None and entry.key[0] == layers:
            (left, top, right, bottom), (a, b, c, d) = bounds, entry.room
            if a <= left and b <= top and right < c and bottom < d:
                entry.bounds = bounds
                return
        entry = _Entry(item, bounds, layers)
        self.remove(item)
        self._entries[item], grid = entry, self._grids.setdefault(entry.key, {})
        for number in entry.cells:
            if number in grid:
                grid[number][entry] = None
            else:
                grid[number] = {entry: None}

    def remove(self, item: T) -> None:
        if entry := self._entries.pop(item, None):
            grid = self._grids[entry.key]
            for number in entry.cells:
                del (cell := grid[number])[entry]
                if not cell:
                    del grid[number]
            if not grid:
                del self._grids[entry.key]

    def near(self, bounds: Bounds, mask: int | None) -> list[T]:
        """What touches `bounds`, in no fixed order. With no mask, on any layer or none."""
        left, top, right, bottom = bounds
        found = []
        for (layers, size), grid in self._grids.items():
            if mask is not None and not layers & mask:
                continue
            if right - left < size and bottom - top < size:
                cell = grid.get(floor(left / size) * _COLUMN + floor(top / size))
            else:
                x, y = floor(left / size), floor(top / size)
                cell = _gathered(grid, x, y, floor(right / size), floor(bottom / size))
            if cell:
                self.tests += len(cell)
                for entry in cell:
                    a, b, c, d = entry.bounds
                    if a <= right and c >= left and b <= bottom and d >= top:
                        found.append(entry.item)
        return found


def _gathered(grid: dict[int, dict[T, None]], a: int, b: int, c: int, d: int) -> dict[T, None]:
    """All that touches the cells from one corner to the other, each once."""
    numbers: Iterable[int] = grid
    if (c - a + 1) * (d - b + 1) < 4 * len(grid):
        numbers = [x * _COLUMN + y for x in range(a, c + 1, 2) for y in range(b, d + 1, 2)]
    found: dict[T, None] = {}
    for number in numbers:
        if number in grid:
            found |= grid[number]
    return found
