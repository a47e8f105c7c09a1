"""A quick biter. Sap holds it fast."""

import math

from graftwood import hookimpl
from graftwood.ai import Brain, check, do, selector, sequence
from graftwood.tactics import Cell
from mods.battle_walkers import Brawler, advance, close_in, strike

STICKY = "cell_sticky:Sticky"


class Mite(Brawler):
    title = "Mite"
    description = "Runs far, and bites harder beside a friend. In sap it can neither run nor bite."
    sheet = "art_cast:mite.json"
    color = "#f79a3e"
    health = 6
    speed = 5
    power = 3
    brain = "enemy_mite:mite"


def has_friend_beside(mite: Mite) -> bool:
    return any(other.cell.is_adjacent(mite.cell) for other in mite.battle.units(mite.team))


gang_up = sequence("gang up", check(has_friend_beside), do(strike, "Gang up", 1))
brain = Brain("mite", sequence(close_in, selector(gang_up, do(strike, "Bite"), advance)))


@hookimpl(key=Mite)
def cost_to_leave(entity: Mite, cell: Cell) -> float | None:
    return math.inf if entity.finds(STICKY, cell) else None


@hookimpl(key=Mite)
def can_act(unit: Mite) -> bool | None:
    return False if unit.finds(STICKY) else None
