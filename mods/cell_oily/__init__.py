"""GR-27. Fire and Burn go by name, so oil loads without their mods and then just lies there."""

from graftwood import Vector2, hookimpl, this_mod
from graftwood.tactics import Battle, CellState, Entity, Grid, Status, Unit

SETTINGS = this_mod().settings
BURN, BURNING = "status_burn:Burn", "cell_burning:Burning"


class Oily(CellState):
    title = "Oily"
    description = "If a unit here receives Burn, the oil beside it catches fire."
    sheet = "cell_oily:cell.json"
    offset = Vector2(0, -10)
    danger = 0.5


@hookimpl("on_status_gained", key=Oily, priority=200)
def ignite(battle: Battle, entity: Entity, status: Status, source: Entity | None) -> None:
    oil, grid = entity.state, battle.grid
    if not (isinstance(oil, Oily) and isinstance(entity, Unit) and status is entity.status(BURN)):
        return
    owners = {}
    for near in puddle(grid, oil) if SETTINGS["chain"] else oil_beside(grid, oil):
        if grid.state_at(near.cell) is near and near.turn_into(BURNING, source):
            owners[near.cell] = source or near.owner
    for unit in [unit for unit in battle.units() if unit.cell in owners]:
        unit.add_status(BURN, SETTINGS["burn"], owners.get(unit.cell, source))


def oil_beside(grid: Grid, oil: Oily) -> list[Oily]:
    states = map(grid.state_at, grid.neighbors(oil.cell))
    return [state for state in states if isinstance(state, Oily)]


def puddle(grid: Grid, origin: Oily) -> list[Oily]:
    found = [origin]
    for oil in found:
        found += [near for near in oil_beside(grid, oil) if near not in found]
    return found
