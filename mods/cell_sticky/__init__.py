"""Sap, which costs two points to walk out of (GR-26)."""

from graftwood import Vector2, hookimpl, this_mod
from graftwood.tactics import CellState

COST: int = this_mod().settings["cost"]


class Sticky(CellState):
    title = "Sticky"
    description = f"Walking out of it costs {COST} points."
    sheet = "cell_sticky:cell.json"
    offset = Vector2(0, -10)
    danger = 0.25


@hookimpl(key=Sticky, priority=200)
def cost_to_leave() -> int:
    return COST
