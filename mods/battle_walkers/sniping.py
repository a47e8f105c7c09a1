"""Fighting along a line of sight."""

from graftwood import wait
from graftwood.tactics import Cell, Unit
from mods.battle_rules import possible_targets, warn
from mods.battle_stage import show

from .walker import Walker


class Sniper(Walker):
    role = "support"
    reach: int = 5
    missile: str = "art_cast:seed.png"

    def targets(self) -> list[Unit]:
        return possible_targets(self)

    def in_sights(self, origin: Cell, heroes: list[Unit]) -> list[Unit]:
        near = [hero for hero in heroes if origin.distance_to(hero.cell) <= self.reach]
        return [hero for hero in near if self.grid.sees(origin, hero.cell)]


async def take_aim(unit: Sniper) -> None:
    """Walk to the furthest cell from which it sees a hero. It likes a tank of its team nearby."""
    tanks = [ally for ally in unit.battle.units(unit.team) if ally.role == "tank"]

    def worth(cell: Cell) -> float:
        distance = min(cell.distance_to(hero.cell) for hero in heroes)
        cover = 0.2 * any(cell.distance_to(tank.cell) <= 2 for tank in tanks)
        return cover + (1 + distance / 4 if unit.in_sights(cell, heroes) else -distance / 4)

    if heroes := unit.targets():
        await unit.reposition(worth)


async def shoot(unit: Sniper, move: str, status: str = "", paint: str = "") -> bool:
    """Hit the weakest hero in sight, and leave a status or a state. It fails if it sees none."""
    if not (unit.can_act() and (seen := unit.in_sights(unit.cell, unit.targets()))):
        return False
    target = min(seen, key=lambda hero: hero.hp)
    unit.battle.announce(move)
    unit.face(target.position)
    unit.pose("windup")
    warn(target, 0.9)
    await wait(0.4)
    unit.pose("attack")
    show.sound(unit, "shoot")
    start, end = show.offset(unit, 0, 0.6), show.offset(target, 0, 0.8)
    show.throw(unit, unit.missile, start, end, 0.5, height=1, spin=20)
    await wait(0.5)
    blow = unit.attack(target, unit.power, physical=False)
    if blow and blow.amount and status:
        target.add_status(status, 2, unit)
    if blow and paint:
        unit.grid.paint(target.cell, paint, unit, 2)
    await wait(0.4)
    return True
