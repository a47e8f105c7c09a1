"""A brawler."""

from graftwood import hookimpl, wait
from graftwood.tactics import Cell, Unit
from mods.battle_rules import possible_targets, warn
from mods.battle_stage import show
from mods.battle_walkers import Walker


class Beetle(Walker):
    sheet = "art_cast:beetle.json"
    color = "#dd82bd"
    role = "tank"
    health = 9
    speed = 4
    power: int = 3


def worth_of_butt(origin: Cell, hero: Unit) -> float:
    """A weak hero is worth more, and so is one who would end up somewhere nasty."""
    trail = hero.preview_push(origin.direction_to(hero.cell))
    state = hero.grid.state_at(trail[-1] if trail else hero.cell)
    return 2 + (state.danger if state else 0) - hero.hp / 100


@hookimpl(key=Beetle)
async def do_action(unit: Beetle) -> None:
    heroes = possible_targets(unit)

    def worth(cell: Cell) -> float:
        return max(
            worth_of_butt(cell, hero)
            if cell.is_adjacent(hero.cell)
            else -cell.distance_to(hero.cell) / 2
            for hero in heroes
        )

    if not heroes:
        return
    await unit.reposition(worth)
    beside = [hero for hero in possible_targets(unit) if hero.cell.is_adjacent(unit.cell)]
    if not beside:
        return unit.battle.announce("Advance")
    target = max(beside, key=lambda hero: worth_of_butt(unit.cell, hero))
    unit.battle.announce("Butt")
    unit.face(target.position)
    unit.pose("windup")
    warn(target, 0.6)
    await wait(0.6)
    unit.pose("attack")
    show.sound(unit, "strike")
    if unit.attack(target, unit.power) and target.cell.is_adjacent(unit.cell):
        target.push(unit.cell.direction_to(target.cell))
    await wait(0.5)
