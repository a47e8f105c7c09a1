"""One search that tells a whole crowd the way."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from graftwood.nodes.navigation.search import Array, Pair
from graftwood.nodes.navigation.spacing import Spacing
from graftwood.scene.vector import Vector2


class FlowField:
    """The way to the nearest goal from everywhere, as `AStarGrid2D.get_flow_field` gives it.

    It is a cache, which no field can hold: ask the grid for it on each frame.
    """

    def __init__(self, costs: Array, following: Array, origin: Pair, spacing: Spacing) -> None:
        self._costs, self._following = costs, following
        self._origin, self._spacing = origin, spacing

    def get_directions(self, xs: ArrayLike, ys: ArrayLike) -> tuple[Array, Array]:
        """For arrays of points, such as a swarm's, the x and the y of the way to go, at length 1.

        Each points at the middle of the next cell. It is zero in a goal, and with no way.
        """
        x, y = np.asarray(xs, float), np.asarray(ys, float)
        costs, u, v = self._look_up(x, y)
        ahead = self._following[u, v] + self._origin
        to_x, to_y = self._spacing.points(ahead[..., 0], ahead[..., 1])
        dx, dy = to_x - x, to_y - y
        moves = (costs > 0) & (costs < np.inf)
        length = np.where(moves, np.sqrt(dx * dx + dy * dy), 1.0)
        return np.where(moves, dx / length, 0.0), np.where(moves, dy / length, 0.0)

    def get_direction(self, point: Sequence[float]) -> Vector2:
        """As `get_directions`, for one point."""
        return Vector2(*map(float, self.get_directions(point[0], point[1])))

    def get_costs(self, xs: ArrayLike, ys: ArrayLike) -> Array:
        """For arrays of points, the weighted cells to the nearest goal: `inf` with no way."""
        return self._look_up(np.asarray(xs, float), np.asarray(ys, float))[0]

    def get_cost(self, point: Sequence[float]) -> float:
        """As `get_costs`, for one point."""
        return float(self.get_costs(point[0], point[1]))

    def _look_up(self, x: Array, y: Array) -> tuple[Array, Array, Array]:
        (u, v), (width, height) = self._spacing.cells(x, y), self._costs.shape
        u, v = u - self._origin[0], v - self._origin[1]
        inside = (u >= 0) & (u < width) & (v >= 0) & (v < height)
        u, v = np.where(inside, u, 0).astype(np.intp), np.where(inside, v, 0).astype(np.intp)
        return np.where(inside, self._costs[u, v], np.inf), u, v
