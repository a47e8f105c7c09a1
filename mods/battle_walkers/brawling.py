"""Fighting from the next cell."""

from graftwood import wait
from graftwood.tactics import Cell, Unit
from mods.battle_rules import possible_targets, warn
from mods.battle_stage import show

from .walker import Walker


class Brawler(Walker):
    knockback: int = 0
    """The cells that its blow pushes a hero."""

    def worth_of_blow(self, origin: Cell, hero: Unit) -> float:
        """A weak hero is worth more, and so is one who would end up somewhere nasty."""
        trail = hero.preview_push(origin.direction_to(hero.cell), self.knockback)
        state = hero.grid.state_at(trail[-1] if trail else hero.cell)
        return 2 + (state.danger if state else 0) - hero.hp / 100

    def heroes_beside(self) -> list[Unit]:
        return [hero for hero in possible_targets(self) if hero.cell.is_adjacent(self.cell)]


async def close_in(unit: Brawler) -> None:
    """Walk to the best place to strike from, or else toward the nearest hero."""

    def worth(cell: Cell) -> float:
        return max(
            unit.worth_of_blow(cell, hero)
            if cell.is_adjacent(hero.cell)
            else -cell.distance_to(hero.cell) / 2
            for hero in heroes
        )

    if heroes := possible_targets(unit):
        await unit.reposition(worth)


async def strike(unit: Brawler, move: str, extra: int = 0) -> bool:
    """Hit a hero in the next cell for its `power` and `extra`. It fails if there is none."""
    if not (unit.can_act() and (heroes := unit.heroes_beside())):
        return False
    target = max(heroes, key=lambda hero: unit.worth_of_blow(unit.cell, hero))
    unit.battle.announce(move)
    unit.face(target.position)
    unit.pose("windup")
    warn(target, 0.6)
    await wait(0.6)
    unit.pose("attack")
    show.sound(unit, "strike")
    if unit.attack(target, unit.power + extra) and target.cell.is_adjacent(unit.cell):
        target.push(unit.cell.direction_to(target.cell), unit.knockback)
    await wait(0.5)
    return True
