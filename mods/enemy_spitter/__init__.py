"""A sniper, who likes a tank of its team nearby."""

from graftwood import hookimpl, wait
from graftwood.tactics import Cell, Unit
from mods.battle_rules import possible_targets, warn
from mods.battle_stage import show
from mods.battle_walkers import Walker


class Spitter(Walker):
    sheet = "art_cast:spitter.json"
    color = "#a9d36a"
    role = "support"
    health = 6
    reach: int = 5

    def in_sights(self, origin: Cell, heroes: list[Unit]) -> list[Unit]:
        near = [hero for hero in heroes if origin.distance_to(hero.cell) <= self.reach]
        return [hero for hero in near if self.grid.sees(origin, hero.cell)]


@hookimpl(key=Spitter)
async def do_action(unit: Spitter) -> None:
    heroes = possible_targets(unit)
    tanks = [ally for ally in unit.battle.units(unit.team) if ally.role == "tank"]

    def worth(cell: Cell) -> float:
        distance = min(cell.distance_to(hero.cell) for hero in heroes)
        cover = 0.2 * any(cell.distance_to(tank.cell) <= 2 for tank in tanks)
        return cover + (1 + distance / 4 if unit.in_sights(cell, heroes) else -distance / 4)

    if not heroes:
        return
    await unit.reposition(worth)
    if not (seen := unit.in_sights(unit.cell, possible_targets(unit))):
        return unit.battle.announce("Advance")
    target = min(seen, key=lambda hero: hero.hp)
    is_venom = unit.game.rng.random() < 1 / 2
    unit.battle.announce("Venom seed" if is_venom else "Sap seed")
    unit.face(target.position)
    unit.pose("windup")
    warn(target, 0.9)
    await wait(0.4)
    unit.pose("attack")
    show.sound(unit, "shoot")
    start, end = show.offset(unit, 0, 0.6), show.offset(target, 0, 0.8)
    show.throw(unit, "art_cast:seed.png", start, end, 0.5, height=1, spin=20)
    await wait(0.5)
    blow = unit.attack(target, 2, physical=False)
    if blow and is_venom and blow.amount:
        target.add_status("status_poison:Poison", 2, unit)
    elif blow and not is_venom:
        unit.grid.paint(target.cell, "cell_sticky:Sticky", unit, 2)
    await wait(0.4)
