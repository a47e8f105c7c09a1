"""What the order under the cursor would do. It asks the rules, so it knows no cell state."""

from typing import NamedTuple

from graftwood.tactics import Cell, Entity, Unit
from mods.battle_abilities import Ability

from .controls import Controls


class Preview(NamedTuple):
    """- `mover`: who would change cell. `steps`: where it would walk, at `cost`.
    - `carried`: the cells that it would then slide or be pushed over.
    - `target`, `hp`: who would be hit or healed, and the change in its HP.
    - `area`: the cells that would be affected. `refusal`: why none of it would happen.
    """

    mover: Entity | None = None
    steps: tuple[Cell, ...] = ()
    cost: int = 0
    carried: tuple[Cell, ...] = ()
    target: Entity | None = None
    hp: int = 0
    area: tuple[Cell, ...] = ()
    refusal: str = ""

    @property
    def end(self) -> Cell | None:
        return next(reversed(self.steps + self.carried), None)

    def change_of(self, entity: Entity) -> int:
        return self.hp if entity is self.target else 0


def preview_of(controls: Controls) -> Preview:
    hero, cursor = controls.hero, controls.cursor
    if hero is None or cursor is None or not controls.is_choosing:
        return Preview()
    if controls.ability:
        return _of_ability(hero, controls.ability, cursor)
    route = None if hero.grid.entity_at(cursor) else hero.route_to(cursor)
    if route is None:
        return Preview()
    return Preview(hero, route.steps, route.cost, route.trail[len(route.steps) :])


def blow_of(controls: Controls) -> Preview:
    """For those who show only HP: it looks for no route."""
    return preview_of(controls) if controls.ability else Preview()


def _of_ability(hero: Unit, ability: Ability, cursor: Cell) -> Preview:
    if refusal := ability.why_unusable() or ability.why_not_at(cursor):
        return Preview(refusal=refusal)
    area = tuple(ability.area(cursor)) if ability.paint else (cursor,)
    if (target := hero.grid.entity_at(cursor)) is None:
        return Preview(area=area)
    left = target.hp
    if ability.damage:
        left -= hero.preview_attack(target, ability.damage, physical=not ability.missile)
    pushed: tuple[Cell, ...] = ()
    if left > 0:
        left += max(min(ability.heal, target.max_hp - left), 0)
        if ability.push and target is not hero:
            pushed = tuple(target.preview_push(hero.cell.direction_to(cursor), ability.push))
    return Preview(target if pushed else None, (), 0, pushed, target, left - target.hp, area)
