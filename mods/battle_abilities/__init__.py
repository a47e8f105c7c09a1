"""An ability is a child node of a hero. Its fields say what it does, so a new one needs no code."""

from typing import Literal

from graftwood import Node, hookimpl, wait
from graftwood.kit import field_default, find_type
from graftwood.tactics import Cell, Entity, Unit
from mods.battle_rules import first_enemy
from mods.battle_stage import show


class Ability(Node):
    """For anything that the fields cannot say, override `apply`.

    - `aim`: what is picked. "front" is the first enemy alone, wherever it stands.
    - `reach`: in cardinal steps; 1 takes in all 8 adjacent cells. `needs_sight`: fog blocks it.
    - `damage`, `push`, `heal`, `status` and `stacks`: what happens to whoever is picked.
    - `paint`, `turns`, `radius`: the state that is left on the cells around.
    - `cooldown`: the turns after its use on which it cannot be used.
    """

    title: str = ""
    icon: str = ""
    hint: str = ""
    aim: Literal["enemy", "front", "ally", "cell", "self"] = "enemy"
    reach: int = 4
    needs_sight: bool = False
    damage: int = 0
    push: int = 0
    heal: int = 0
    status: str = ""
    stacks: int = 1
    paint: str = ""
    turns: int = 2
    radius: int = 0
    cooldown: int = 0
    pose: str = "cast"
    missile: str = ""
    sound: str = "paint"

    ready_on_round: int = 0

    @property
    def hero(self) -> Unit:
        hero = self.get_parent()
        assert isinstance(hero, Unit), f'the ability "{self.name}" must be a child of a unit'
        return hero

    @property
    def label(self) -> str:
        return self.title or self.name

    def describe(self) -> str:
        turns = f"{self.turns} turn{'s' * (self.turns != 1)}"
        parts = [
            self.damage and f"{self.damage} damage",
            self.push and f"pushes {self.push}",
            self.heal and f"heals {self.heal}",
            self.status and f"{self.stacks} {self._title_of(self.status)}",
            self.paint and f"{self._title_of(self.paint)} for {turns}",
        ]
        return f"{self.label}: {', '.join(part for part in parts if part)}. {self.hint}".strip()

    def _title_of(self, kind: str) -> str:
        cls = find_type(self.game, kind, Node)
        return (cls and field_default(cls, "title")) or kind.rpartition(":")[2]

    # Aiming

    def why_unusable(self) -> str:
        """What keeps it from being used at all just now, or nothing."""
        for name in filter(None, (self.paint, self.status)):
            if (mod := name.partition(":")[0]) not in self.game.mods:
                return f"It needs the mod {mod}."
        if (turns := self.ready_on_round - self.hero.battle.round) > 0:
            return f"Ready in {turns} turn{'s' * (turns > 1)}."
        return "Already acted this turn." if self.hero.acted or not self.hero.can_act() else ""

    def in_range(self, cell: Cell, origin: Cell | None = None) -> bool:
        origin = origin or self.hero.cell
        if self.aim in ("self", "front"):
            return self.aim == "front" or cell == origin
        return origin.distance_to(cell) <= self.reach or origin.is_adjacent(cell)

    def why_not_at(self, cell: Cell, origin: Cell | None = None) -> str:
        """What keeps it from being aimed at a cell, from the hero's own or another, or nothing."""
        hero, grid = self.hero, self.hero.grid
        target = grid.entity_at(cell)
        if cell not in grid or not self.in_range(cell, origin):
            return "Out of reach."
        if self.aim == "front":
            return "" if target and target is first_enemy(hero) else "Only the front enemy."
        if self.aim in ("enemy", "ally"):
            if target is None or (target.team == hero.team) != (self.aim == "ally"):
                return f"Pick an {self.aim}."
            if not hero.can_target(target):
                return "It cannot be seen."
        is_blocked = self.needs_sight and not grid.sees(origin or hero.cell, cell)
        return "No line of sight." if is_blocked else ""

    def targets(self) -> list[Cell]:
        return [cell for cell in self.hero.grid.cells() if not self.why_not_at(cell)]

    def area(self, cell: Cell) -> list[Cell]:
        return self.hero.grid.radius(cell, self.radius)

    # Using

    def use(self, cell: Cell) -> bool:
        """Give the order. False if it is refused."""
        battle = self.hero.battle
        if self.why_unusable() or self.why_not_at(cell):
            return False
        if used := battle.order_action(self.hero, self.label, self._perform(cell)):
            self.ready_on_round = battle.round + 1 + self.cooldown
        return used

    async def _perform(self, cell: Cell) -> None:
        hero, grid = self.hero, self.hero.grid
        point, target = grid.cell_to_local(cell), grid.entity_at(cell)
        if self.aim == "front":
            await wait(hero.glide(point.move_toward(hero.position, 20), speed=12) + 1 / 60)
        hero.face(point)
        hero.pose(self.pose)
        await wait(0.15)
        show.sound(hero, self.sound)
        if self.missile:
            flight = 0.15 + 0.04 * hero.cell.distance_to(cell)
            start, end = show.offset(hero, 0, 0.8), point - (0, 12 if target else 0)
            arc = 0.5 if self.needs_sight else 3
            show.throw(hero, self.missile, start, end, flight, height=arc, spin=15)
            await wait(flight)
        self.apply(cell, target)
        await wait(0.35)

    def apply(self, cell: Cell, target: Entity | None) -> None:
        hero = self.hero
        physical = not self.missile
        if target and self.damage and not hero.attack(target, self.damage, physical=physical):
            return  # GR-18: a miss has no side effects
        if target:
            target.heal(self.heal, hero)
            if self.push and target.cell != hero.cell:
                target.push(hero.cell.direction_to(target.cell), self.push)
            if self.status:
                target.add_status(self.status, self.stacks, hero)
        for each in self.area(cell) if self.paint else ():
            hero.grid.paint(each, self.paint, hero, self.turns)


@hookimpl
def list_moves(unit: Unit) -> list[str]:
    return [ability.label for ability in unit.get_children(Ability)]
