"""The edges around a layer's solid tiles, for lights to cast shadows from.

An edge that two tiles share is left out, so a wall is lit as one body and darkens what is behind
it. Edges are found for a square of cells when light first falls on it, and then kept.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from graftwood.nodes.physics.shapes import Bounds, Convex
from graftwood.nodes.tilemap.cells import Cells
from graftwood.nodes.tilemap.model import CHUNK, Cell, Lattice

Edges = NDArray[np.complex128]
"""Rows of a start and an end, clockwise around what is solid."""


class TileEdges:
    def __init__(
        self, cells: Cells, lattice: Lattice, shapes_of: Callable[[int], tuple[Convex, ...]]
    ) -> None:
        self._cells, self._lattice, self._shapes_of = cells, lattice, shapes_of
        self._squares: dict[Cell, Edges] = {}

    def forget(self, x: int, y: int) -> None:
        for u, v in ((u, v) for u in (x - 2, x + 2) for v in (y - 2, y + 2) if self._squares):
            self._squares.pop((u // CHUNK, v // CHUNK), None)

    def near(self, bounds: Bounds) -> Edges | None:
        x0, y0, x1, y1 = self._lattice.span(*bounds)
        columns = range((x0 - 1) // CHUNK, (x1 + 1) // CHUNK + 1)
        rows = range((y0 - 1) // CHUNK, (y1 + 1) // CHUNK + 1)
        chunks = self._cells.chunks
        if (columns.stop - columns.start) * (rows.stop - rows.start) > len(chunks):
            squares = [(x, y) for x, y in chunks if x in columns and y in rows]
        else:
            squares = [(x, y) for y in rows for x in columns if (x, y) in chunks]
        for square in squares:
            if square not in self._squares:
                self._squares[square] = self._trace(*square)
        return np.concatenate([self._squares[square] for square in squares]) if squares else None

    def _trace(self, across: int, down: int) -> Edges:
        left, top = across * CHUNK, down * CHUNK
        shapes: dict[int, tuple[Convex, ...]] = {}
        edges: dict[tuple[complex, complex], bool] = {}
        """With those of the cells around, and for each whether it is this square's own."""
        for x, y, code in self._cells.within(left - 2, top - 2, left + CHUNK + 1, top + CHUNK + 1):
            if code not in shapes:
                shapes[code] = self._shapes_of(code)
            (u, v), is_own = self._lattice.corner(x, y), (x // CHUNK, y // CHUNK) == (across, down)
            for shape in shapes[code]:
                ring = [complex(round(u + p, 3), round(v + q, 3)) for p, q in shape.points]
                edges.update(((ring[i - 1], end), is_own) for i, end in enumerate(ring))
        outer = [edge for edge, is_own in edges.items() if is_own and edge[::-1] not in edges]
        return np.array(outer, np.complex128).reshape(-1, 2)
