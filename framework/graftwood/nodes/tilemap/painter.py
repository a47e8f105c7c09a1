"""Drawing a layer's cells. They are kept as batches, in bands, so that a change redoes one band."""

from itertools import chain, groupby
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from graftwood.drawing.batch import Batch
from graftwood.nodes.physics.shapes import Points, convex_parts, rectangle
from graftwood.nodes.tilemap.cells import Cells
from graftwood.nodes.tilemap.model import CHUNK, Cell, Codes, Lattice, filled
from graftwood.nodes.tilemap.tiles import FLIP_H, FLIP_V, FLIPS, TRANSPOSE, Tile, TileSet

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas

_BAND = 64
"""Lines of cells. A band in which the game changes a cell is cut into narrower ones."""
_KEPT = 16
"""Batches kept for the phases of one run's animations."""


def _fill(tile: Tile, flips: int, lattice: Lattice) -> Points:
    return lattice.outlines(tile, flips)[0]


def _is_polygon(tile: Tile, lattice: Lattice) -> bool:
    """Whether it is a plain colour in a shape that no quad of a batch can take."""
    if tile.frames or not tile.color:
        return False
    points = _fill(tile, 0, lattice)
    xs, ys = zip(*points, strict=True)
    return set(points) != set(rectangle(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)))


class Run:
    """Cells that are drawn together, in order."""

    def __init__(self, x: Any, y: Any, codes: Codes, tiles: TileSet, lattice: Lattice) -> None:
        self._lattice = lattice
        self._x, self._y = (column.astype(np.float32) for column in lattice.corner(x, y))
        self.level = float(self._y[0]) + lattice.height / 2
        kinds, self._which = np.unique(codes, return_inverse=True)
        self._kinds = [(tiles[code], (code ^ tiles[code].flips) & FLIPS) for code in kinds.tolist()]
        self._batches: dict[tuple[int, ...], Batch] = {}

    def paint(self, canvas: "Canvas", clock: int) -> None:
        phase = tuple(tile.frame_at(clock) for tile, _ in self._kinds)
        if phase not in self._batches:
            if len(self._batches) >= _KEPT:
                del self._batches[next(iter(self._batches))]
            self._batches[phase] = self._batch(phase)
        canvas.draw_batch(self._batches[phase])

    def _batch(self, phase: tuple[int, ...]) -> Batch:
        textures, rows = [], []
        for (tile, flips), frame in zip(self._kinds, phase, strict=True):
            if tile.frames:
                (texture, region), (width, height) = tile.frames[frame], tile.box(flips)
                box = tile.offset[0], tile.offset[1] + self._lattice.height - height, width, height
            else:
                xs, ys = zip(*_fill(tile, flips, self._lattice), strict=True)
                texture, region = "", (0, 0, 1, 1)
                box = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
            textures.append(texture)
            turns = flips & FLIP_H, flips & FLIP_V, flips & TRANSPOSE
            rows.append((*box, *region, *(tile.color or (1, 1, 1, 1)), *turns))
        table = np.array(rows, np.float32)

        def column(start: int, stop: int) -> NDArray[np.float32]:
            part = table[:, start:stop]
            return part[:1] if (part == part[0]).all() else part[self._which]

        return Batch(
            textures[0] if len(set(textures)) == 1 else [textures[i] for i in self._which.tolist()],
            self._x + column(0, 1)[:, 0],
            self._y + column(1, 2)[:, 0],
            size=column(2, 4),
            region=column(4, 8),
            color=column(8, 12),
            flip_h=column(12, 13),
            flip_v=column(13, 14),
            transpose=column(14, 15),
        )


class PolygonRun(Run):
    """Plain colours in slopes and diamonds, for a map that has no art yet."""

    def paint(self, canvas: "Canvas", clock: int) -> None:
        shapes = [convex_parts(_fill(tile, flips, self._lattice)) for tile, flips in self._kinds]
        for x, y, which in zip(self._x.tolist(), self._y.tolist(), self._which, strict=True):
            for shape in shapes[which]:
                color = self._kinds[which][0].color or "white"
                canvas.draw_polygon([(x + u, y + v) for u, v in shape.points], color)


Band = list[Run]


class Painter:
    """A band is named by its first line, its count of lines, and whether it is cut by line."""

    def __init__(self, cells: Cells, lattice: Lattice) -> None:
        self._cells, self._lattice = cells, lattice
        self._bands: dict[tuple[int, int, bool], Band] = {}
        self._squares: dict[int, list[Cell]] = {}
        """The squares that reach into each stretch of `CHUNK` lines, by its first."""
        self._indexed = 0

    def forget(self, x: int, y: int) -> None:
        first = self._lattice.line(x, y) // CHUNK * CHUNK
        for by_line in (False, True):
            self._bands.pop((first, CHUNK, by_line), None)

    def paint(self, canvas: "Canvas", clock: int, by_line: bool) -> None:
        cells = self._cells
        for across, down in list(cells.chunks)[self._indexed :]:
            x, y = across * CHUNK, down * CHUNK
            for index in {self._lattice.line(x + end, y + end) // CHUNK for end in (0, CHUNK - 1)}:
                self._squares.setdefault(index * CHUNK, []).append((across, down))
        self._indexed = len(cells.chunks)
        for wide, group in groupby(sorted(self._squares), lambda first: first // _BAND):
            bands = {(first, CHUNK, by_line): self._squares[first] for first in group}
            if all(map(cells.edited.isdisjoint, bands.values())):
                bands = {(wide * _BAND, _BAND, by_line): list(chain(*bands.values()))}
            for band, squares in bands.items():
                kept = cells.layer.bands if cells.edited.isdisjoint(squares) else self._bands
                if band not in kept:
                    kept[band] = self._build(*band, squares)
                for run in kept[band]:
                    if by_line:
                        canvas.set_sort_origin(run.level)
                    run.paint(canvas, clock)

    def _build(self, first: int, count: int, by_line: bool, squares: list[Cell]) -> Band:
        tiles, lattice = self._cells.tiles, self._lattice
        x, y, codes = filled({square: self._cells.chunks[square] for square in squares})
        lines, cell = lattice.line(x, y), (lattice.width, lattice.height)
        used = np.flatnonzero(np.bincount(codes >> 3)).tolist()
        drawn = {n: tile for n in used if (tile := tiles.tiles[n]).frames or tile.color}
        # Where tiles cannot overlap, the animated ones go apart and spare the rest a rebuild.
        apart = lattice.is_square and all(
            tile.size == cell and not any(tile.offset) for tile in drawn.values()
        )
        kinds = np.full(len(tiles.tiles), -1)
        for number, tile in drawn.items():
            moves = apart and len(tile.frames) > 1
            kinds[number] = 0 if _is_polygon(tile, lattice) else 2 if moves else 1
        kind = kinds[codes >> 3]
        groups = kind + 3 * lines if by_line else kind
        order = np.lexsort((x * lattice.order[0], lines, groups))
        order = order[((kind >= 0) & (lines >= first) & (lines < first + count))[order]]
        return [
            (Run if kind[rows[0]] else PolygonRun)(x[rows], y[rows], codes[rows], tiles, lattice)
            for rows in np.split(order, np.flatnonzero(np.diff(groups[order])) + 1)
            if len(rows)
        ]
