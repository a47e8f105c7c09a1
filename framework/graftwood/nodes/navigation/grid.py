"""Shortest paths on a grid."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.drawing.transform import Transform
from graftwood.nodes.checks import to_vector
from graftwood.nodes.navigation.flow import FlowField
from graftwood.nodes.navigation.search import Array, CellGraph, Pair
from graftwood.nodes.navigation.spacing import Spacing, WalkableCells, check_size, checked_weight
from graftwood.nodes.tilemap.map_cell import MapCell
from graftwood.scene.fields import stored
from graftwood.scene.node import Node
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:  # a grid that has no map is spared importing them
    from graftwood.nodes.tilemap.layer import TileMapLayer

DiagonalMode = Literal["always", "never", "at_least_one_walkable", "only_if_no_obstacles"]
_OPEN, _SOLID = 1, 2
_KEPT_FLOWS = 16


class _Caches:
    """Slots, which are no part of a record's state. A load leaves them unset."""

    __slots__ = ("_graph_", "_read_")
    _read_: tuple[object, WalkableCells]
    _graph_: tuple[object, CellGraph, dict[object, FlowField]] | None


@dataclass(eq=False)
class AStarGrid2D(_Caches):
    """Finds shortest paths between cells, each an (x, y). It is no node, and a field can hold one.

    - `size`, `origin`: how many cells it has each way, and the first of them.
    - `diagonal_mode`: "always", "never", "at_least_one_walkable" or "only_if_no_obstacles". The
      last two are about the two cells that a diagonal step passes between.
    - `cell_size`, `offset`: the point of a cell is `offset + cell * cell_size`.

    A grid from a tile map takes all but `diagonal_mode` from the map.
    """

    size: tuple[int, int] = (1, 1)
    diagonal_mode: DiagonalMode = "always"
    cell_size: Vector2 = Vector2.ONE
    offset: Vector2 = Vector2.ZERO
    origin: tuple[int, int] = (0, 0)

    _marks_: Array | None = field(default=None, init=False, repr=False, metadata={stored: "_marks"})
    """The cells that were made open or solid. 0 leaves one to the map."""
    _weights_: Array | None = field(
        default=None, init=False, repr=False, metadata={stored: "_weights"}
    )
    _marked_from_: tuple[int, int] = field(
        default=(0, 0), init=False, repr=False, metadata={stored: "_marked_from"}
    )
    _heights_: tuple[Array, float, float] | None = field(
        default=None, init=False, repr=False, metadata={stored: "_heights"}
    )
    _map_: Node | None = field(default=None, init=False, repr=False, metadata={stored: "_map"})
    _reading_: tuple[int, str] = field(
        default=(0, ""), init=False, repr=False, metadata={stored: "_reading"}
    )

    def __post_init__(self) -> None:
        self.size, self.origin = _pair(self.size, "`size`"), _pair(self.origin, "`origin`")
        self.cell_size = to_vector(self.cell_size, "`cell_size`")
        self.offset = to_vector(self.offset, "`offset`")
        self._check_()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)

    @classmethod
    def from_tilemap(
        cls,
        tilemap: "TileMapLayer",
        diagonal_mode: DiagonalMode = "only_if_no_obstacles",
        *,
        weight: str = "weight",
        collision_mask: int = 0xFFFFFFFF,
    ) -> "AStarGrid2D":
        """A grid that follows a map and all its layers, through `set_cell` and edits of its file.

        Solid tiles are solid, the custom data named by `weight` gives weights, and points are the
        global middles of cells. On a hexagonal or staggered map, each step crosses an edge.
        """
        from graftwood.nodes.tilemap.layer import TileMapLayer

        if not isinstance(tilemap, TileMapLayer):
            raise GraftwoodError(f"from_tilemap() takes a TileMap or a layer, not {tilemap!r}.")
        grid = cls(diagonal_mode=diagonal_mode)
        grid._map_, grid._reading_ = tilemap, (collision_mask, weight)
        return grid

    @classmethod
    def from_array(
        cls,
        solid: ArrayLike,
        diagonal_mode: DiagonalMode = "only_if_no_obstacles",
        *,
        heights: ArrayLike | None = None,
        climb: float = 0.0,
        drop: float = math.inf,
    ) -> "AStarGrid2D":
        """A grid from rows of booleans, indexed by y and then x.

        With `heights` of the same shape, a step may rise by `climb` and fall by `drop` at most.
        """
        misshapen = GraftwoodError(
            "from_array() takes rows of booleans, all of one length, and heights of the same shape."
        )
        try:
            cells = np.array(solid, bool).T
            tops = None if heights is None else np.array(heights, float).T.copy()
        except ValueError:
            raise misshapen from None
        if cells.ndim != 2 or (tops is not None and tops.shape != cells.shape):
            raise misshapen
        grid = cls((cells.shape[0], cells.shape[1]), diagonal_mode)
        grid._marks_ = np.ascontiguousarray(cells * _SOLID, np.uint8)
        grid._heights_ = None if tops is None else (tops, float(climb), min(float(drop), 1e300))
        return grid

    # Cells

    @property
    def region(self) -> tuple[int, int, int, int]:
        """x, y, width and height of its cells."""
        if cells := self._map_cells_():
            return (*cells.origin, cells.solid.shape[0], cells.solid.shape[1])
        return (*self.origin, *self.size)

    def is_in_bounds(self, cell: Sequence[int]) -> bool:
        """Whether a cell is in its `region`."""
        (x, y), (left, top, width, height) = _pair(cell), self.region
        return 0 <= x - left < width and 0 <= y - top < height

    def set_point_solid(self, cell: Sequence[int], solid: bool = True) -> None:
        """Close a cell, or open it. This holds whatever a map has there."""
        self._fill_("_marks_", self._index_(cell), _SOLID if solid else _OPEN)

    def is_point_solid(self, cell: Sequence[int]) -> bool:
        """Whether no path may enter a cell."""
        return bool(self._search_().solid[self._index_(cell)])

    def set_point_weight_scale(self, cell: Sequence[int], weight_scale: float) -> None:
        """Multiply the cost of each step into a cell. Weights count to the nearest 0.01."""
        self._fill_("_weights_", self._index_(cell), checked_weight(weight_scale))

    def get_point_weight_scale(self, cell: Sequence[int]) -> float:
        """A cell's weight, which is 1 unless it was given another."""
        index, weights = self._index_(cell), self._search_().weights
        return 1.0 if weights is None else float(weights[index])

    def fill_solid_region(self, region: Sequence[int], solid: bool = True) -> None:
        """As `set_point_solid`, for the part of an (x, y, width, height) that is in the grid."""
        self._fill_("_marks_", self._slices_(region), _SOLID if solid else _OPEN)

    def fill_weight_scale_region(self, region: Sequence[int], weight_scale: float) -> None:
        """As `set_point_weight_scale`, for the part of a rectangle that is in the grid."""
        self._fill_("_weights_", self._slices_(region), checked_weight(weight_scale))

    def get_point_position(self, cell: Sequence[int]) -> Vector2:
        """The point of a cell."""
        return self._spacing_().point(_pair(cell))

    def get_point_id(self, point: Sequence[float]) -> MapCell:
        """The cell whose point is nearest. It may be out of bounds."""
        return MapCell(*map(int, self._spacing_().cells(*point)))

    # Paths

    def get_id_path(
        self, from_id: Sequence[int], to_id: Sequence[int], allow_partial_path: bool = False
    ) -> list[MapCell]:
        """The cells of a cheapest path, both ends included. It is empty if there is no way.

        With `allow_partial_path` it then leads as near as it can. Raises for a cell out of bounds.
        """
        cells = self._search_().path(self._index_(from_id), self._index_(to_id), allow_partial_path)
        left, top, _, _ = self.region
        return [MapCell(x + left, y + top) for x, y in cells]

    def get_point_path(
        self, from_id: Sequence[int], to_id: Sequence[int], allow_partial_path: bool = False
    ) -> list[Vector2]:
        """As `get_id_path`, but with the point of each cell."""
        cells = self.get_id_path(from_id, to_id, allow_partial_path)
        return list(map(self._spacing_().point, cells))

    def get_flow_field(self, *goals: Sequence[int]) -> FlowField:
        """The way from everywhere to the nearest of these cells. Asking again costs little."""
        if not goals or any(isinstance(goal, list) and np.ndim(goal) > 1 for goal in goals):
            raise GraftwoodError(
                "get_flow_field() takes the cell to go to, or several. A list needs * before it."
            )
        graph, spacing = self._search_(), self._spacing_()
        assert self._graph_ is not None
        flows, cells = self._graph_[2], tuple(map(self._index_, goals))
        found = flows.pop((cells, spacing), None)
        flows[cells, spacing] = found or FlowField(*graph.flow(cells), self.region[:2], spacing)
        if len(flows) > _KEPT_FLOWS:
            del flows[next(iter(flows))]
        return flows[cells, spacing]

    # Internals

    def _check_(self) -> None:
        if self.diagonal_mode not in (modes := get_args(DiagonalMode)):
            advice = suggest(str(self.diagonal_mode), modes)
            raise GraftwoodError(f"`diagonal_mode` cannot be {self.diagonal_mode!r}.{advice}")
        if not all(self.cell_size):
            raise GraftwoodError("`cell_size` cannot be 0 either way.")
        check_size(*self.size)

    def _spacing_(self) -> Spacing:
        if self._map_ is not None:
            from graftwood.nodes.navigation import tiles

            if spacing := tiles.spacing_of(self._map_):
                return spacing
        width, height = self.cell_size
        return Spacing(Transform(width, 0.0, 0.0, height, *self.offset))

    def _map_cells_(self) -> WalkableCells | None:
        if self._map_ is None:
            return None
        from graftwood.nodes.navigation import tiles

        layers = tiles.layers_of(self._map_)
        stamp = list(map(tiles.stamp_of, layers))
        if not hasattr(self, "_read_") or self._read_[0] != stamp:
            self._read_ = stamp, tiles.read_cells(layers, *self._reading_)
        return self._read_[1]

    def _index_(self, cell: Sequence[int]) -> Pair:
        (x, y), (left, top, width, height) = _pair(cell), self.region
        if not (0 <= x - left < width and 0 <= y - top < height):
            raise GraftwoodError(
                f"the cell {(x, y)} is outside the grid, which goes from {(left, top)} to "
                f"{(left + width - 1, top + height - 1)}. Ask is_in_bounds() first."
            )
        return x - left, y - top

    def _slices_(self, region: Sequence[int]) -> tuple[slice, slice]:
        what = "each half of (x, y, width, height)"
        (x, y), (width, height) = _pair(region[:2], what), _pair(region[2:], what)
        x, y = x - self.region[0], y - self.region[1]
        return slice(max(x, 0), max(x + width, 0)), slice(max(y, 0), max(y + height, 0))

    def _fitted_(self, cells: Array) -> Array:
        """An array of ours, moved to today's region. What is new there holds 0."""
        left, top, width, height = self.region
        x, y = self._marked_from_[0] - left, self._marked_from_[1] - top
        if (x, y, *cells.shape) == (0, 0, width, height):
            return cells
        fitted = np.zeros((width, height), cells.dtype)
        part = cells[max(-x, 0) : max(width - x, 0), max(-y, 0) : max(height - y, 0)]
        x, y = max(x, 0), max(y, 0)
        fitted[x : x + part.shape[0], y : y + part.shape[1]] = part
        return fitted

    def _fill_(self, name: str, where: tuple[Any, Any], value: float) -> None:
        region = self.region
        if getattr(self, name) is None:
            setattr(self, name, np.zeros((0, 0), np.uint8 if name == "_marks_" else float))
        if self._marked_from_ != region[:2] or getattr(self, name).shape != region[2:]:
            self._marks_ = None if self._marks_ is None else self._fitted_(self._marks_)
            self._weights_ = None if self._weights_ is None else self._fitted_(self._weights_)
            if self._heights_:
                self._heights_ = self._fitted_(self._heights_[0]), *self._heights_[1:]
            self._marked_from_ = region[:2]
        getattr(self, name)[where] = value
        self._graph_ = None

    def _search_(self) -> CellGraph:
        cells, region = self._map_cells_(), self.region
        stamp = region, self.diagonal_mode, cells and self._read_[0]
        known: tuple[object, CellGraph, object] | None = getattr(self, "_graph_", None)
        if known and known[0] == stamp:
            return known[1]
        self._check_()
        solid = cells.solid if cells else np.zeros(region[2:], bool)
        weights, heights = cells.weights if cells else None, self._heights_
        if self._marks_ is not None:
            marks = self._fitted_(self._marks_)
            solid = (marks == _SOLID) | (solid & (marks != _OPEN))
        if self._weights_ is not None:
            own = self._fitted_(self._weights_)
            weights = np.where(own, own, 1.0 if weights is None else weights)
        if heights:
            heights = self._fitted_(heights[0]), *heights[1:]
        ways = None
        if self._map_ is not None:
            from graftwood.nodes.navigation import tiles

            ways = tiles.ways_of(self._map_, region)
        self._graph_ = stamp, CellGraph(solid, weights, self.diagonal_mode, heights, ways), {}
        return self._graph_[1]


def _pair(cell: Sequence[int], what: str = "a cell") -> Pair:
    try:
        x, y = cell
        if x == int(x) and y == int(y):
            return int(x), int(y)
    except (TypeError, ValueError, OverflowError):
        pass
    advice = " get_point_id() gives the cell at a point." if what == "a cell" else ""
    raise GraftwoodError(f"{what} is two whole numbers, not {cell!r}.{advice}")
