"""A map as its file describes it, whichever kind of file that was. None of this is state."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from graftwood.nodes.physics.shapes import Points, rectangle
from graftwood.nodes.tilemap.tiles import Tile, TileSet
from graftwood.scene.blueprint import Blueprint
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.nodes.tilemap.painter import Band

CHUNK = 16
MAX_CELLS = 4096 * 4096

Cell = tuple[int, int]
Codes = NDArray[np.uint32]
Chunks = dict[Cell, Codes]
"""Squares of `CHUNK` cells, so that a map may reach in any direction and have gaps."""


@dataclass(frozen=True)
class Lattice:
    """Where cells lie. `corner` and `line` also take whole columns of cells."""

    width: float = 16.0
    height: float = 16.0
    isometric: bool = False
    left: float = 0.0
    """Where the box around cell (0, 0) starts."""
    order: tuple[int, int] = (1, 1)
    """Whether columns and rows are drawn forwards or backwards."""

    def corner(self, x: Any, y: Any) -> tuple[Any, Any]:
        """The top left of the box around a cell."""
        if self.isometric:
            return self.left + (x - y) * (self.width / 2), (x + y) * (self.height / 2)
        return x * self.width, y * self.height

    def center(self, x: int, y: int) -> Vector2:
        return Vector2(*self.corner(x, y)) + (self.width / 2, self.height / 2)  # noqa: RUF005

    def cell(self, x: float, y: float) -> Cell:
        if self.isometric:
            across, down = (x - self.left) / self.width - 0.5, y / self.height
            return math.floor(down + across), math.floor(down - across)
        return math.floor(x / self.width), math.floor(y / self.height)

    def span(self, left: float, top: float, right: float, bottom: float) -> tuple[int, ...]:
        """The least x and y, and the greatest, of the cells that a rectangle may touch."""
        (x0, y0), (x1, y1) = self.cell(left, top), self.cell(right, bottom)
        if self.isometric:
            y0, y1 = self.cell(right, top)[1], self.cell(left, bottom)[1]
        return x0, y0, x1, y1

    def around(self, x: int, y: int) -> list[Cell]:
        """The cells that share an edge with one, clockwise."""
        return [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]

    def line(self, x: Any, y: Any) -> Any:
        """Cells of one line are level on screen, and lines are drawn in rising order."""
        return x + y if self.isometric else y * self.order[1]

    def outlines(self, tile: Tile, flips: int) -> tuple[Points, ...]:
        """A tile's shape, from the top left of the box around its cell."""
        if tile.outlines:
            left, top = tile.offset[0], tile.offset[1] + self.height - tile.box(flips)[1]
            turned = (tile.flipped(points, flips) for points in tile.outlines)
            return tuple(tuple((left + x, top + y) for x, y in points) for points in turned)
        return (self.shape(),)

    def shape(self) -> Points:
        """The outline of a whole cell."""
        width, height = self.width, self.height
        if self.isometric:
            return (width / 2, 0), (width, height / 2), (width / 2, height), (0, height / 2)
        return rectangle(0, 0, width, height)

    @property
    def is_square(self) -> bool:
        """Whether cells fill their boxes, so that no two boxes overlap."""
        return not self.isometric


@dataclass(frozen=True)
class MapObject:
    """An object of a Tiled map, in the map's coordinates. `type` is its class.

    `position` is the centre of a rectangle, an ellipse or a tile, and otherwise the object's own.
    `points` is its outline, and is empty for a point.
    """

    name: str
    """Its name in Tiled."""
    type: str
    position: Vector2
    size: Vector2
    """Its width and height."""
    points: tuple[Vector2, ...]
    properties: Mapping[str, Any]
    """Its custom properties."""


class ObjectId(int):
    """A property that refers to an object."""


@dataclass(frozen=True, eq=False)
class Thing:
    """An object, with all that drawing it or making a node of it takes."""

    id: int
    kind: Literal["point", "rectangle", "ellipse", "polygon", "polyline", "tile", "text"]
    name: str
    type: str
    position: Vector2
    rotation: float
    size: Vector2
    outline: Points
    """From `position`, before `rotation`."""
    visible: bool
    foot: float
    """The y by which it is sorted."""
    properties: Mapping[str, Any]
    code: int = 0
    text: Mapping[str, Any] | None = None
    """Arguments of `Canvas.draw_text`."""


@dataclass(eq=False)
class Layer:
    id: int = 0
    kind: Literal["tiles", "objects", "image", "group"] = "tiles"
    name: str = ""
    fields: dict[str, Any] = field(default_factory=dict)
    """What its node is given: offset, visibility, tint and the like."""
    shift: Vector2 = field(default_factory=Vector2)
    """Its offset and its groups' together."""
    properties: Mapping[str, Any] = field(default_factory=dict)
    chunks: Chunks = field(default_factory=dict)
    things: list[Thing] = field(default_factory=list)
    image: str = ""
    repeat: tuple[bool, bool] = (False, False)
    layers: "list[Layer]" = field(default_factory=list)
    bands: "dict[tuple[int, int, bool], Band]" = field(default_factory=dict)
    """Its unedited cells, ready to draw. Kept here, they outlast a reload of something else."""

    def walk(self) -> "Iterator[Layer]":
        for layer in self.layers:
            yield layer
            yield from layer.walk()


@dataclass(eq=False)
class MapData:
    lattice: Lattice
    tiles: TileSet
    top: Layer
    """The map's own cells, or the group that holds a Tiled map's layers."""
    parallax_origin: Vector2 = field(default_factory=Vector2)
    warnings: list[str] = field(default_factory=list)
    """Slips that leave the map playable."""
    grafted: tuple[int, Blueprint] | None = None
    """The version of the assets, and the blueprint that its nodes came to then."""
    bad_cells: list[str] = field(default_factory=list)
    """What is wrong with the `cells` of the node that shows it."""

    def textures(self) -> list[str]:
        names = [picture.texture for tile in self.tiles.tiles for picture in tile.frames]
        return list(dict.fromkeys(names + [each.image for each in self.top.walk() if each.image]))


def pieces(kind: str, outline: Points) -> list[Points]:
    """What is solid of an object: its inside, or each stretch of a line."""
    if kind == "polyline":
        return list(pairwise(outline))
    return [outline] if outline else []


def paste(chunks: Chunks, codes: Codes, left: int = 0, top: int = 0) -> None:
    """Put a block of cells into `chunks`, leaving out the squares that it leaves empty."""
    (x0, dx), (y0, dy) = divmod(left, CHUNK), divmod(top, CHUNK)
    height, width = codes.shape
    padded = np.pad(codes, ((dy, -(dy + height) % CHUNK), (dx, -(dx + width) % CHUNK)))
    rows, columns = padded.shape[0] // CHUNK, padded.shape[1] // CHUNK
    squares = np.ascontiguousarray(padded.reshape(rows, CHUNK, columns, CHUNK).swapaxes(1, 2))
    for y, x in np.argwhere(squares.any(axis=(2, 3))).tolist():
        square, old = squares[y, x], chunks.get((x0 + x, y0 + y))
        chunks[x0 + x, y0 + y] = square if old is None else np.where(square, square, old)


def filled(chunks: Chunks) -> tuple[NDArray[np.intp], NDArray[np.intp], Codes]:
    """x, y and code of each cell that is not empty, as columns."""
    stack = np.array(list(chunks.values()), np.uint32).reshape(-1, CHUNK, CHUNK)
    corners = np.array(list(chunks), np.intp).reshape(-1, 2) * CHUNK
    which, y, x = np.nonzero(stack)
    return x + corners[which, 0], y + corners[which, 1], stack[which, y, x]
