"""An entity that fights."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal

from graftwood import GraftwoodError, wait
from graftwood.tactics import damage, movement
from graftwood.tactics.cells import CARDINALS, as_cell
from graftwood.tactics.damage import Blow
from graftwood.tactics.entity import Entity, Team
from graftwood.tactics.movement import Route
from graftwood.tactics.procs import ask, need_count


class Unit(Entity):
    """A member of the team "player" or "enemy". An enemy's moves are its `do_action` hook.

    - `role`: for other units' AI to read. The player never sees it.
    - `damage`, `speed`, `luck`: base stats. Without `criticals`, luck is never rolled.
    - `points`: the movement that it has left this turn.
    - `moved`, `acted`: what it has done this turn.
    """

    team: Team = "enemy"
    role: Literal["offensive", "tank", "support"] = "offensive"
    damage: int = 0
    speed: int = 3
    luck: int = 1
    criticals: bool = True
    points: int = 0
    moved: bool = False
    acted: bool = False

    def can_act(self) -> bool:
        """Whether it is alive, and nothing such as being frozen keeps it from moving and acting."""
        return self.alive and ask(self.game, "can_act", self._keys_(), True, unit=self)

    def can_target(self, target: Entity) -> bool:
        """Whether it may pick `target`. Range and sight are for the move itself to check."""
        return damage.is_standing(target) and ask(
            self.game, "can_target", target._keys_(), True, unit=self, target=target
        )

    def attack(
        self, target: Entity, base: int, *, physical: bool = True, cause: str = ""
    ) -> Blow | None:
        """Roll evasion and luck, and deal the damage. None means that nothing was hit."""
        return damage.attack(self, target, need_count(base, "damage"), physical, cause)

    def preview_attack(self, target: Entity, base: int, *, physical: bool = True) -> int:
        """The HP that such an attack would take, if it is neither evaded nor critical."""
        return damage.preview(self, target, need_count(base, "damage"), physical)

    def step(self, direction: Sequence[int]) -> bool:
        """Walk one cardinal step now. If that is refused, nothing changes and this is False."""
        way = as_cell(direction)
        cell = self.cell + way
        if not (self.alive and self.points > 0 and way in CARDINALS and self.grid.is_free(cell)):
            return False
        if (cost := movement.step_cost(self, self.cell, cell)) == math.inf:
            return False
        self.points, self.moved = max(self.points - int(cost), 0), True
        return movement.move(self, cell, "walk", way)

    async def walk(self, steps: Iterable[Sequence[int]]) -> None:
        """Step into each cell in turn, at the picture's pace. A slide drops the rest."""
        for cell in map(as_cell, steps):
            if not self.step(cell - self.cell):
                break
            await wait(self.glide(self._home_))
            if self.cell != cell:
                break
        self._rest_()

    def routes(self) -> list[Route]:
        """The best way to each place that its points reach, cheapest first."""
        return list(movement.routes(self)) if self.alive else []

    def route_to(self, cell: Sequence[int]) -> Route | None:
        """The best route that ends on a cell, or else one that steps into it and slides on."""
        cell, passing = as_cell(cell), None
        is_usual = type(self).routes is Unit.routes and self.alive  # then the search can stop early
        for route in movement.routes(self) if is_usual else self.routes():
            if route.end == cell:
                return route
            passing = passing or (route if route.steps[-1] == cell else None)
        return passing

    def _inspect(self) -> dict[str, object]:
        """What the inspector lists and draws."""
        grid, ends = self.grid, dict.fromkeys(route.end for route in self.routes())
        outlines = [grid._diamond_(0.9, grid.cell_to_local(cell)) for cell in ends]
        return {
            "team": self.team,
            "hp": f"{self.hp}/{self.max_hp}",
            "statuses": ", ".join(f"{s.name} {s.stacks}" for s in self.statuses) or None,
            "standing on": self.state,
            "move": self.battle.move if self.battle.actor is self else None,
            "reach": [list(map(grid.to_global, outline)) for outline in outlines],
        }

    def _begin_turn_(self) -> None:
        super()._begin_turn_()
        self._refill_()

    def _refill_(self) -> None:
        self.points, self.moved, self.acted = self.stat("speed"), False, False

    def _join_(self) -> None:
        if self.team not in ("player", "enemy"):
            self.alive = False
            raise GraftwoodError(f'the team of "{self.name}" must be "player" or "enemy".')
        self._refill_()
        super()._join_()
