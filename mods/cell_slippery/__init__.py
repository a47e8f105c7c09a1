"""Ice, which carries whoever arrives one cell further (GR-25)."""

from graftwood import Vector2, hookimpl
from graftwood.tactics import Cell, CellState


class Slippery(CellState):
    title = "Slippery"
    description = "Whoever walks or is pushed here slides one cell further."
    sheet = "cell_slippery:cell.json"
    offset = Vector2(0, -10)


@hookimpl(key=Slippery, priority=200)
def slide_to(cell: Cell, direction: Cell | None) -> Cell | None:
    return cell + direction if direction else None
