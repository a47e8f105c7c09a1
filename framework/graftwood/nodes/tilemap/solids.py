"""A layer's solid tiles, as the parts that physics collides with.

They are made only for the cells that a query touches, so the size of a map costs nothing.
"""

from graftwood.drawing.transform import Transform
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.physics.contact import Part
from graftwood.nodes.physics.objects import upward
from graftwood.nodes.physics.shapes import Bounds, Convex, convex_parts, turned
from graftwood.nodes.tilemap.cells import Cells
from graftwood.nodes.tilemap.model import Lattice
from graftwood.nodes.tilemap.tiles import FLIPS
from graftwood.scene.vector import Vector2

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

    def parts(self, owner: Node2D, transform: Transform, bounds: Bounds) -> list[Part]:
        cells, lattice = self._cells, self._lattice
        self._measure()
        if not self._any:
            return []
        a, b, c, d, tx, ty = transform
        left, top, right, bottom = bounds
        if transform != _IDENTITY:
            left, top, right, bottom = _around(transform.inverse(), bounds)
        reach = self._overhang
        x0, y0, x1, y1 = lattice.span(left - reach, top - reach, right + reach, bottom + reach)
        parts, kinds = [], dict[int, tuple[list[Convex], Vector2 | None]]()
        for x, y, code in cells.within(x0, y0, x1, y1):
            if code not in kinds:
                if code not in self._shapes:
                    self._shapes[code] = self.shapes_of(code)
                one_way = self._all_one_way or cells.tiles[code].data.one_way
                shapes = [turned(shape, a, b, c, d) for shape in self._shapes[code]]
                kinds[code] = shapes, upward(transform) if one_way else None
            shapes, up = kinds[code]
            for shape in shapes:
                u, v = lattice.corner(x, y)
                u, v = a * u + c * v + tx, b * u + d * v + ty
                parts.append(_new(Part, (shape, u, v, owner, up, 0.0, (x, y))))
        return parts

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
