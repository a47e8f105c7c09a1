"""Shortest paths over arrays of cells, by tcod. Arrays are indexed by x, then y.

tcod counts in 32-bit integers. So weights become whole multiples of a common unit, and a diagonal
gets the closest fraction to the root of 2 with which no path on this grid can overflow.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from tcod.path import CustomGraph

Array = NDArray[Any]
Pair = tuple[int, int]

WEIGHT_STEP = 0.01
UNREACHED = np.iinfo(np.int32).max
_STRAIGHT = ((1, 0), (0, 1), (-1, 0), (0, -1))
_SLANTED = ((1, 1), (-1, 1), (-1, -1), (1, -1))
_LENGTHS = ((2378, 3363), (408, 577), (70, 99), (29, 41), (12, 17), (5, 7))
_BUDGET = UNREACHED // 2  # the other half is for the estimate of what is left


def shifted(cells: Array, dx: int, dy: int) -> Array:
    """What each cell's neighbour in that direction holds, and 0 beyond the edge."""
    width, height = cells.shape
    return np.pad(cells, 1)[1 + dx : 1 + dx + width, 1 + dy : 1 + dy + height]


class CellGraph:
    """The steps that can be taken on a grid as it stands, and what each costs.

    `ways` replaces the steps of a square grid by others, all of one length: for each direction,
    the cells that have it.
    """

    def __init__(
        self,
        solid: Array,
        weights: Array | None,
        diagonals: str,
        heights: tuple[Array, float, float] | None,
        ways: dict[Pair, Array] | None = None,
    ) -> None:
        self._ways = ways
        self.solid, self.weights, self._diagonals, self._heights = (
            solid,
            weights,
            diagonals,
            heights,
        )
        self.shape: Pair = solid.shape[0], solid.shape[1]

    @cached_property
    def _scale(self) -> tuple[Array, int, int, float]:
        """Each cell's cost, a straight and a diagonal step's length, and what 1 of the sum is."""
        costs, unit = (~self.solid).astype(np.int64), 1.0
        if self.weights is not None:
            costs *= np.maximum(np.rint(self.weights / WEIGHT_STEP), 1).astype(np.int64)
            common = max(int(np.gcd.reduce(costs, axis=None)), 1)
            costs, unit = costs // common, WEIGHT_STEP * common
        while int(costs.sum()) * _LENGTHS[-1][1] > _BUDGET:
            costs, unit = (costs + 1) // 2, unit * 2
        total = int(costs.sum())
        straight, slanted = next(pair for pair in _LENGTHS if total * pair[1] <= _BUDGET)
        slanted = straight if self._ways else slanted
        return np.ascontiguousarray(costs, np.int32), straight, slanted, unit / straight

    @cached_property
    def _steps(self) -> dict[Pair, Array]:
        """For each direction, the cells from which it may be taken."""
        free = ~self.solid

        def leads(dx: int, dy: int) -> Array:
            allowed: Array = free & shifted(free, dx, dy)
            if self._heights:
                tops, climb, drop = self._heights
                rise = shifted(tops, dx, dy) - tops
                allowed &= (rise <= climb + 1e-9) & (rise >= -drop - 1e-9)
            return allowed

        if self._ways:
            return {way: cells & leads(*way) for way, cells in self._ways.items()}
        steps = {way: leads(*way) for way in _STRAIGHT}
        for dx, dy in _SLANTED if self._diagonals != "never" else ():
            across = steps[dx, 0] & shifted(steps[0, dy], dx, 0)
            down = steps[0, dy] & shifted(steps[dx, 0], 0, dy)
            steps[dx, dy] = leads(dx, dy)
            if self._heights:  # a diagonal never goes over a cell that is above both its ends
                tops = self._heights[0]
                higher = np.maximum(tops, shifted(tops, dx, dy))
                across &= shifted(tops, dx, 0) <= higher
                down &= shifted(tops, 0, dy) <= higher
            if self._diagonals != "always":
                is_strict = self._diagonals == "only_if_no_obstacles"
                steps[dx, dy] &= across & down if is_strict else across | down
        return steps

    def _graph(self, backward: bool) -> "CustomGraph":
        from tcod.path import CustomGraph

        (costs, straight, slanted, _), graph = self._scale, CustomGraph(self.shape)
        is_plain = self._heights is None and not self._ways
        for (dx, dy), allowed in self._steps.items():
            length = slanted if dx and dy else straight
            if backward:
                graph.add_edge((-dx, -dy), length, cost=shifted(costs, dx, dy) * allowed)
            elif is_plain and (not (dx and dy) or self._diagonals == "always"):
                graph.add_edge((dx, dy), length, cost=costs)
            else:
                condition = np.ascontiguousarray(allowed, np.int8)
                graph.add_edge((dx, dy), length, cost=costs, condition=condition)
        if not backward:
            least = int(costs[costs > 0].min())
            diagonal = 0 if self._diagonals == "never" and not self._ways else slanted * least
            graph.set_heuristic(cardinal=straight * least, diagonal=diagonal)
        return graph

    @cached_property
    def _forward(self) -> "CustomGraph":
        return self._graph(backward=False)

    @cached_property
    def _backward(self) -> "CustomGraph":
        return self._graph(backward=True)

    def path(self, start: Pair, end: Pair, partial: bool) -> list[Pair]:
        """Empty with no way. With `partial`, it ends as near to `end` as can be reached."""
        from tcod.path import Pathfinder

        if self.solid[start] or (self.solid[end] and not partial):
            return []
        finder = Pathfinder(self._forward)
        finder.add_root(start)
        finder.resolve(end)
        if finder.distance[end] == UNREACHED:
            if not partial:
                return []
            xs, ys = np.nonzero(finder.distance != UNREACHED)
            apart = (xs - end[0]) ** 2 + (ys - end[1]) ** 2
            nearest = np.lexsort((finder.distance[xs, ys], apart))[0]
            end = int(xs[nearest]), int(ys[nearest])
        # tcod's own path_to takes a path through every cell of the grid for a loop, and raises.
        cells, before = [end], finder.traversal.item
        while (cell := cells[-1]) != start:
            cells.append((before(*cell, 0), before(*cell, 1)))
        return cells[::-1]

    def flow(self, goals: Iterable[Pair]) -> tuple[Array, Array]:
        """For each cell, the cost to the nearest goal, and the next cell on the way there."""
        from tcod.path import Pathfinder

        finder = Pathfinder(self._backward)
        for goal in goals:
            if not self.solid[goal]:
                finder.add_root(goal)
        finder.resolve()
        costs = np.where(finder.distance == UNREACHED, np.inf, finder.distance * self._scale[3])
        return costs, finder.traversal
