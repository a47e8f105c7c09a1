"""The base of enemies that walk. It names no cell state: it reads their `danger`."""

from collections.abc import Callable

from graftwood import Vector2
from graftwood.tactics import Cell, Unit

PASSING = 0.5
"""How much the danger of a cell counts when it is only crossed."""


class Walker(Unit):
    criticals = False
    offset = Vector2(0, -14)

    async def reposition(self, worth: Callable[[Cell], float]) -> None:
        """Walk to the cell of the most worth, less its danger and that of the way there."""

        def score(cell: Cell) -> float:
            state = self.grid.state_at(cell)
            return worth(cell) - (state.danger if state else 0)

        for _ in range(self.points):  # a slide ends a walk, but the points left may be used
            here, routes = score(self.cell), self.routes()
            scores = [score(r.end) - PASSING * max(r.danger, 0) - r.cost / 100 for r in routes]
            if not routes or max(scores) <= here:
                return
            await self.walk(routes[scores.index(max(scores))].steps)
