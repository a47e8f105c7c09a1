"""A sniper that lays ice. Sap snaps its thin legs."""

from graftwood import hookimpl
from graftwood.ai import Brain, cooldown, do, selector, sequence
from graftwood.tactics import Cell
from mods.battle_walkers import Sniper, advance, shoot, take_aim


class Strider(Sniper):
    title = "Strider"
    description = "Keeps far off, and freezes the ground. Each step out of sap costs it 3 HP."
    sheet = "art_cast:strider.json"
    color = "#c2f0f2"
    health = 10
    speed = 5
    power = 3
    reach = 6
    brain = "enemy_strider:strider"


sleet = cooldown(1, do(shoot, "Sleet", "", "cell_slippery:Slippery", name="sleet"), unit="turns")
brain = Brain("strider", sequence(take_aim, selector(sleet, do(shoot, "Splash"), advance)))


@hookimpl(key=Strider)
def on_cell_exit(entity: Strider, cell: Cell, cause: str) -> None:
    if cause == "walk" and entity.finds("cell_sticky:Sticky", cell) and entity.state:
        entity.hurt(3, entity.state.owner, "Sap")
