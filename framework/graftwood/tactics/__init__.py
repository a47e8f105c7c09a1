"""Turn-based battles on an isometric grid.

This kit holds the mechanisms. Cell states, statuses, enemies and controls are mods, which plug
into the hooks in `graftwood.tactics.hooks`.
"""

from graftwood.tactics.battle import Battle
from graftwood.tactics.cells import Cell
from graftwood.tactics.damage import Blow
from graftwood.tactics.effects import CellState, Status
from graftwood.tactics.entity import Entity
from graftwood.tactics.estimates import Estimate
from graftwood.tactics.grid import Grid
from graftwood.tactics.movement import Route
from graftwood.tactics.sim import SimBattle, SimDifference, SimReport, simulate
from graftwood.tactics.unit import Unit

__all__ = [
    "Battle",
    "Blow",
    "Cell",
    "CellState",
    "Entity",
    "Estimate",
    "Grid",
    "Route",
    "SimBattle",
    "SimDifference",
    "SimReport",
    "Status",
    "Unit",
    "simulate",
]
