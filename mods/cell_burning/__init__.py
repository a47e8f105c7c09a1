"""Fire, which hurts its occupant as its turn starts and as it ends (GR-24)."""

from graftwood import Vector2, hookimpl, this_mod
from graftwood.tactics import CellState, Entity

DAMAGE = this_mod().settings["damage"]


class Burning(CellState):
    title = "Burning"
    description = f"Its occupant takes {DAMAGE} as its turn starts, and again as it ends."
    sheet = "cell_burning:cell.json"
    offset = Vector2(0, -10)
    danger = 2.0 * DAMAGE


@hookimpl("on_turn_start", key=Burning, priority=200)
@hookimpl("on_turn_end", key=Burning, priority=200)
def scorch(entity: Entity) -> None:
    if isinstance(fire := entity.state, Burning):
        entity.hurt(DAMAGE, fire.owner, "Burning")
