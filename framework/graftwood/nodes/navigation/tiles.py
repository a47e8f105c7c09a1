"""Read a tile map as cells to walk on."""

from typing import Any, NamedTuple

import numpy as np

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.transform import Transform
from graftwood.nodes.navigation.search import Array, Pair
from graftwood.nodes.tilemap.hexagons import HexLattice
from graftwood.nodes.tilemap.layer import TileMapLayer
from graftwood.nodes.tilemap.model import filled
from graftwood.scene.branches import ancestors, walk
from graftwood.scene.node import Node
from graftwood.scene.vector import Vector2

MOST_CELLS = 2048 * 2048
MOST_WEIGHT = 10_000


class WalkableCells(NamedTuple):
    origin: Pair
    solid: Array
    weights: Array | None


class Spacing(NamedTuple):
    """Where the middles of cells lie. `points` and `cells` take numbers, or arrays of them."""

    transform: Transform
    """From a cell to its global point; with `hexagons`, from their map's own coordinates."""
    hexagons: HexLattice | None = None

    def point(self, cell: Pair) -> Vector2:
        return Vector2(*self.points(*cell))

    def points(self, u: Any, v: Any) -> tuple[Any, Any]:
        if self.hexagons:
            u, v = self.hexagons.corner(u, v)
            u, v = u + self.hexagons.width / 2, v + self.hexagons.height / 2
        a, b, c, d, x, y = self.transform
        return a * u + c * v + x, b * u + d * v + y

    def cells(self, x: Any, y: Any) -> tuple[Any, Any]:
        a, b, c, d, left, top = self.transform.inverse()
        u, v = a * x + c * y + left, b * x + d * y + top
        if not self.hexagons:
            return np.floor(u + 0.5), np.floor(v + 0.5)
        with np.errstate(invalid="ignore"):
            return self.hexagons.cells(u, v)


def check_size(width: int, height: int) -> None:
    if width < 1 or height < 1 or width * height > MOST_CELLS:
        raise GraftwoodError(
            f"a grid has from 1 to {MOST_CELLS:,} cells, so it cannot be {width} by {height}.",
            code="limit" if width > 0 < height else "",
        )


def checked_weight(weight: object, whose: str = "a weight") -> float:
    if not isinstance(weight, int | float | np.number) or not 0 < float(weight) <= MOST_WEIGHT:
        raise GraftwoodError(
            f"{whose} must be above 0 and at most {MOST_WEIGHT:,}, not {weight!r}. Make a cell "
            "solid to close it."
        )
    return float(weight)


def layers_of(top: Node) -> list[TileMapLayer]:
    """Every call of a grid asks, so this does not walk through all that the map has spawned."""
    if top._tree_ is None or not top._inside_:
        return [node for node in walk(top) if isinstance(node, TileMapLayer)]
    layers = top._tree_.index.of_type(TileMapLayer)
    return [layer for layer in layers if layer is top or top in ancestors(layer)]


def stamp_of(layer: TileMapLayer) -> object:
    """Something that differs whenever the layer's cells, or which of them are solid, do."""
    return layer._live_(), layer._solid_bits_(), dict(layer._edits_)


def hexagons_of(node: Node | None) -> HexLattice | None:
    lattice = node._live_().data.lattice if isinstance(node, TileMapLayer) else None
    return lattice if isinstance(lattice, HexLattice) else None


def spacing_of(layer: TileMapLayer) -> Spacing:
    if hexagons := hexagons_of(layer):
        return Spacing(layer._global_transform_(), hexagons)
    zero, across, down = (layer.to_global(layer.map_to_local(c)) for c in ((0, 0), (1, 0), (0, 1)))
    return Spacing(Transform(*(across - zero), *(down - zero), *zero))


def ways_of(hexagons: HexLattice, region: tuple[int, int, int, int]) -> dict[Pair, Array]:
    """For each direction, the cells that have a neighbour that way. It goes by odd and even."""
    ways: dict[Pair, Array] = {}
    for u, v in ((0, 0), (0, 1), (1, 0), (1, 1)):
        x, y = region[0] + u, region[1] + v
        for across, down in hexagons.around(x, y):
            ways.setdefault((across - x, down - y), np.zeros(region[2:], bool))[u::2, v::2] = True
    return ways


def read_cells(layers: list[TileMapLayer], mask: int, weight: str) -> WalkableCells:
    """The box around all tiles. A cell is solid if any layer's is, and has its greatest weight."""
    used = [(layer, *filled(layer._live_().cells.chunks)) for layer in layers]
    used = [entry for entry in used if len(entry[1])]
    if not used:
        return WalkableCells((0, 0), np.zeros((1, 1), bool), None)
    xs, ys = np.concatenate([e[1] for e in used]), np.concatenate([e[2] for e in used])
    left, top, size = int(xs.min()), int(ys.min()), (int(np.ptp(xs)) + 1, int(np.ptp(ys)) + 1)
    check_size(*size)
    solid, weights = np.zeros(size, bool), np.zeros(size)
    for layer, x, y, codes in used:
        tiles = [tile.data for tile in layer._live_().cells.tiles.tiles]
        cells, kinds = (x - left, y - top), codes >> 3
        if layer._solid_bits_() & mask:
            blocks = [layer.solid or layer.one_way or tile.solid for tile in tiles]
            solid[cells] |= np.array(blocks)[kinds]
        table = [
            checked_weight(tile.custom_data[weight], f'"{weight}" of the tile "{tile.key}"')
            if weight in tile.custom_data
            else 0.0
            for tile in tiles
        ]
        weights[cells] = np.maximum(weights[cells], np.array(table)[kinds])
    return WalkableCells(
        (left, top), solid, np.where(weights, weights, 1) if weights.any() else None
    )
