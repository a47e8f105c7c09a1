"""Moving an entity, and foreseeing where it would go.

Both ask the same two things, `step_cost` and `_next_slide`, so a preview agrees with the move on
a cell state that neither has heard of.
"""

import heapq
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from graftwood.tactics.cells import CARDINALS, Cell
from graftwood.tactics.procs import ask

if TYPE_CHECKING:
    from graftwood.tactics.entity import Entity
    from graftwood.tactics.unit import Unit

_GLIDES = {"walk": (5.0, "walk"), "push": (12.0, "hurt"), "slide": (9.0, "hurt")}


class Route(NamedTuple):
    """A way to walk. Only its last step can start a slide.

    - `steps`: the cells to step into, for `unit.walk`.
    - `trail`: those, and then the cells of the slide.
    - `cost`: the points that it takes.
    - `danger`: the sum over its trail of each cell state's `danger`.
    """

    steps: tuple[Cell, ...]
    trail: tuple[Cell, ...]
    cost: int
    danger: float

    @property
    def end(self) -> Cell:
        """The cell on which it comes to rest."""
        return self.trail[-1]


def step_cost(entity: "Entity", origin: Cell, cell: Cell) -> float:
    return _entry_cost(entity, cell, _exit_cost(entity, origin))


def _exit_cost(entity: "Entity", cell: Cell) -> float:
    keys = entity._keys_(cell)
    return float(ask(entity.game, "cost_to_leave", keys, 1, entity=entity, cell=cell, cost=1))


def _entry_cost(entity: "Entity", cell: Cell, cost: float) -> float:
    if cost == math.inf:
        return cost
    keys = entity._keys_(cell)
    return float(ask(entity.game, "cost_to_enter", keys, cost, entity=entity, cell=cell, cost=cost))


def _is_open(entity: "Entity", cell: Cell) -> bool:
    """In a preview the entity still stands where it set out from, and is not in its own way."""
    grid = entity.grid
    return cell in grid and grid.entity_at(cell) in (None, entity)


def _next_slide(entity: "Entity", cell: Cell, way: Cell | None) -> tuple[Cell, Cell | None] | None:
    keys = entity._keys_(cell)
    answer = ask(entity.game, "slide_to", keys, None, entity=entity, cell=cell, direction=way)
    if answer is None or (onward := Cell(*answer)) == cell or not _is_open(entity, onward):
        return None
    return onward, onward - cell if onward.is_adjacent(cell) else None


def _slides(entity: "Entity", cell: Cell, way: Cell | None) -> Iterator[tuple[Cell, Cell | None]]:
    """Each cell is asked for only once the one before has been reached. None is entered twice."""
    passed = {cell}
    while (slide := _next_slide(entity, cell, way)) and slide[0] not in passed:
        yield slide
        cell, way = slide
        passed.add(cell)


# Moving


def move(entity: "Entity", cell: Cell, cause: str, way: Cell | None) -> bool:
    """Change cell, with all that follows from it. False if it did not get there."""
    if not _relocate(entity, cell, cause, way):
        return False
    arrive(entity, cause, way)
    return True


def arrive(entity: "Entity", cause: str, way: Cell | None) -> None:
    if _enter(entity, cause, way):
        for cell, onward in _slides(entity, entity.cell, way):
            if not (_relocate(entity, cell, "slide", onward) and _enter(entity, "slide", onward)):
                break


def push(entity: "Entity", way: Cell, cells: int) -> None:
    for _ in range(0 if entity.immovable else cells):
        if not move(entity, entity.cell + way, "push", way):
            break


def _relocate(entity: "Entity", cell: Cell, cause: str, way: Cell | None) -> bool:
    grid, arrival = entity.grid, entity._arrival_
    if not (entity.alive and grid.is_free(cell)):
        return False
    entity._fire_("on_cell_exit", cell=entity.cell, state=entity.state, cause=cause, direction=way)
    if not (entity.alive and entity._arrival_ == arrival and grid.is_free(cell)):
        return False
    entity._place_(cell)
    entity._home_ = grid.cell_to_local(cell)
    if way is None and not entity._waypoints_:
        entity._stand_(entity._home_)
    else:
        entity.glide(entity._home_, *(_GLIDES[cause] if way else (math.inf, "idle")))
    return True


def _enter(entity: "Entity", cause: str, way: Cell | None) -> bool:
    """True if the entity is still alive and there afterwards."""
    arrival = entity._arrival_
    entity._follow_cell_()
    if entity.alive and entity._arrival_ == arrival:
        state = entity.state
        entity._fire_("on_cell_enter", cell=entity.cell, state=state, cause=cause, direction=way)
    return entity.alive and entity._arrival_ == arrival


# Foreseeing


def preview_push(entity: "Entity", way: Cell, cells: int) -> list[Cell]:
    trail = [entity.cell]
    for _ in range(0 if entity.immovable or not entity.alive else cells):
        if not _is_open(entity, cell := trail[-1] + way):
            break
        trail += [cell, *(slid for slid, _ in _slides(entity, cell, way))]
    return trail[1:]


def routes(unit: "Unit") -> Iterator[Route]:
    """Dijkstra's search, by cost and then danger. A slide ends a route, as it ends a walk."""
    grid, found = unit.grid, set[tuple[Cell, Cell]]()
    left: set[Cell] = set()
    queue = [(0, 0.0, 0, Route((), (unit.cell,), 0, 0.0))]
    count = 0
    while queue:
        *_, route = heapq.heappop(queue)
        origin = route.end
        if route.steps and (way_in := (route.steps[-1], origin)) not in found:
            found.add(way_in)
            yield route
        has_slid = bool(route.steps) and route.trail != route.steps
        if has_slid or origin in left or route.cost >= unit.points:
            continue
        left.add(origin)
        leaving = _exit_cost(unit, origin)
        for way in CARDINALS:
            cell = origin + way
            if not _is_open(unit, cell):
                continue
            slide = [slid for slid, _ in _slides(unit, cell, way)]
            if (cell in left and not slide) or (
                price := _entry_cost(unit, cell, leaving)
            ) == math.inf:
                continue
            states = filter(None, map(grid.state_at, (cell, *slide)))
            danger = route.danger + sum(state.danger for state in states)
            cost, steps = min(route.cost + int(price), unit.points), (*route.steps, cell)
            count += 1
            heapq.heappush(
                queue, (cost, danger, count, Route(steps, (*steps, *slide), cost, danger))
            )
