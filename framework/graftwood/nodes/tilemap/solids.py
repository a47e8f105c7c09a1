"""A layer's solid tiles, as the parts that physics collides with.

They are made only for the cells that a query touches, so the size of a map costs nothing.
"""

from collections.abc import Iterable

from graftwood.drawing.transform import Transform
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.physics.contact import Part
from graftwood.nodes.physics.objects import upward
from graftwood.nodes.physics.shapes import Bounds, Convex, convex_parts, turned
from graftwood.nodes.tilemap.cells import Cells
from graftwood.nodes.tilemap.model import Lattice
from graftwood.nodes.tilemap.tiles import FLIPS

_IDENTITY = Transform()
_new = tuple.__new__


def _around(transform: Transform, bounds: Bounds) -> Bounds:
    corners = [transform.apply((x, y)) for x in bounds[::2] for y in bounds[1::2]]
    xs, ys = zip(*corners, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


class Solids:
    def __init__(self, cells: Cells, lattice: Lattice, all_solid: bool, all_one_way: bool) -> None:
        self._cells, self._lattice = cells, lattice
        self._all_solid, self._all_one_way = all_solid or all_one_way, all_one_way
        self._shapes: dict[int, tuple[Convex, ...]] = {}
        self._measured = 1
        self._any = self._all_solid
        self._overhang = 0.0
        """How far a tile's shape may reach outside its cell."""

    def cells_near(self, transform: Transform, bounds: Bounds) -> Iterable[tuple[int, int, int]]:
        """x, y and code of each filled cell whose tile may touch `bounds`."""
        self._measure()
        if not (self._any and self._cells.chunks):
            return ()
        left, top, right, bottom = bounds
        if transform != _IDENTITY:
            left, top, right, bottom = _around(transform.inverse(), bounds)
        reach = self._overhang
        span = self._lattice.span(left - reach, top - reach, right + reach, bottom + reach)
        return self._cells.within(*span)

    def parts(self, owner: Node2D, transform: Transform, x: int, y: int, code: int) -> list[Part]:
        """Those of one cell."""
        if (shapes := self._shapes.get(code)) is None:
            shapes = self._shapes[code] = self.shapes_of(code)
        a, b, c, d, tx, ty = transform
        u, v = self._lattice.corner(x, y)
        u, v = a * u + c * v + tx, b * u + d * v + ty
        one_way = self._all_one_way or self._cells.tiles[code].data.one_way
        rest = u, v, owner, upward(transform) if one_way else None, 0.0, (x, y)
        return [_new(Part, (turned(shape, a, b, c, d), *rest)) for shape in shapes]

    def reach(self, transform: Transform, x: int, y: int) -> Bounds:
        """The part of the world in which any tile at a cell could be solid."""
        self._measure()
        lattice, extra = self._lattice, self._overhang
        left, top = lattice.corner(x, y)
        right, bottom = left + lattice.width, top + lattice.height
        return _around(transform, (left - extra, top - extra, right + extra, bottom + extra))

    def shapes_of(self, code: int) -> tuple[Convex, ...]:
        tile = self._cells.tiles[code]
        if not (self._all_solid or tile.data.solid):
            return ()
        outlines = self._lattice.outlines(tile, (code ^ tile.flips) & FLIPS)
        return tuple(shape for points in outlines for shape in convex_parts(points))

    def _measure(self) -> None:
        """Take account of the tiles that have come into use since last time."""
        tiles, lattice = self._cells.tiles.tiles, self._lattice
        for tile in tiles[self._measured :]:
            self._any |= tile.data.solid
            for flips in range(FLIPS + 1) if tile.outlines else ():
                for x, y in (p for points in lattice.outlines(tile, flips) for p in points):
                    outside = max(-x, -y, x - lattice.width, y - lattice.height)
                    if lattice.isometric:  # the corners of the box lie outside the cell
                        outside += max(lattice.width, lattice.height) / 2
                    self._overhang = max(self._overhang, outside)
        self._measured = len(tiles)
