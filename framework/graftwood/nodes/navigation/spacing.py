"""What a grid knows of its cells, with or without a tile map: their places and their limits."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.transform import Transform
from graftwood.nodes.navigation.search import Array, Pair
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.nodes.tilemap.hexagons import HexLattice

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
    hexagons: "HexLattice | None" = None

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
