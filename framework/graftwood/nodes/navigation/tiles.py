"""Read a tile map as cells to walk on."""

import numpy as np

from graftwood.drawing.transform import Transform
from graftwood.nodes.navigation.search import Array, Pair
from graftwood.nodes.navigation.spacing import Spacing, WalkableCells, check_size, checked_weight
from graftwood.nodes.tilemap.hexagons import HexLattice
from graftwood.nodes.tilemap.layer import TileMapLayer
from graftwood.nodes.tilemap.model import filled
from graftwood.scene.branches import ancestors, walk
from graftwood.scene.node import Node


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


def spacing_of(layer: Node) -> Spacing | None:
    if not isinstance(layer, TileMapLayer):
        return None
    if hexagons := hexagons_of(layer):
        return Spacing(layer._global_transform_(), hexagons)
    zero, across, down = (layer.to_global(layer.map_to_local(c)) for c in ((0, 0), (1, 0), (0, 1)))
    return Spacing(Transform(*(across - zero), *(down - zero), *zero))


def ways_of(layer: Node, region: tuple[int, int, int, int]) -> dict[Pair, Array] | None:
    """Among hexagons, the cells that have a neighbour in each direction, by odd and even."""
    if (hexagons := hexagons_of(layer)) is None:
        return None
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
