"""The base of enemies that walk."""

from collections.abc import Callable

from graftwood import Vector2
from graftwood.kit import find_type
from graftwood.tactics import Cell, CellState, Unit

PASSING = 0.5
"""How much the danger of a cell counts when it is only crossed."""


class Walker(Unit):
    """`brain` plays its turn, and is written "mod:name". `power` is the damage of its attack."""

    criticals = False
    offset = Vector2(0, -14)
    brain: str = ""
    power: int = 2

    def finds(self, kind: str, cell: Cell | None = None) -> bool:
        """Whether its own cell, or another, has the state "mod:Class". Not if that mod is away."""
        state = self.grid.state_at(self.cell if cell is None else cell)
        cls = find_type(self.game, kind, CellState) if state else None
        return cls is not None and isinstance(state, cls)

    async def reposition(self, worth: Callable[[Cell], float]) -> None:
        """Walk to the cell of the most worth, less its danger and that of the way there."""

        def score(cell: Cell) -> float:
            state = self.grid.state_at(cell)
            return worth(cell) - (state.danger if state else 0)

        for _ in range(self.points):  # a slide ends a walk, but the points left may be used
            here, routes = score(self.cell), self.routes() if self.can_act() else []
            scores = [score(r.end) - PASSING * max(r.danger, 0) - r.cost / 100 for r in routes]
            if not routes or max(scores) <= here:
                return
            route = routes[scores.index(max(scores))]
            await self.walk(route.steps)
            if route.trail == route.steps:
                return


def advance(unit: Walker) -> None:
    """The last resort of a brain, for a turn on which it could do no more than walk."""
    if unit.can_act():
        unit.battle.announce("Advance")
