"""Fog, which blocks sight and hides its occupant (GR-28)."""

from graftwood import Vector2, hookimpl
from graftwood.tactics import CellState


class Foggy(CellState):
    title = "Foggy"
    description = "It blocks sight, and its occupant is Invisible."
    sheet = "cell_foggy:cell.json"
    offset = Vector2(0, -10)
    z_index = 0  # it stands up among the units, just behind its occupant
    y_sort_origin = -1.0
    modulate = "#ffffffd0"
    grants = "status_invisible:Invisible"
    danger = -0.5


@hookimpl(key=Foggy, priority=200)
def blocks_sight() -> bool:
    return True
