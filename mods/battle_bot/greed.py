"""Quick play: the most damage for one hero in this turn. Worth is counted in HP."""

from typing import NamedTuple

from graftwood import this_mod
from graftwood.kit import field_default, find_type
from graftwood.tactics import Cell, CellState, Unit
from mods.battle_abilities import Ability

LATER = 0.8
"""What damage in later turns is worth beside damage now."""
ONLY: str = this_mod().settings["only"]


class Order(NamedTuple):
    """Where to stand, and what to use on which cell from there."""

    stand_on: Cell
    ability: Ability | None
    target: Cell


def usable_abilities(hero: Unit) -> list[Ability]:
    if ONLY not in ("", "none"):
        find_type(hero.game, ONLY, CellState)  # a misspelt name would pass for "none"
    allowed = (each for each in hero.get_children(Ability) if not ONLY or each.paint in ("", ONLY))
    return [ability for ability in allowed if not ability.why_unusable()]


def places_for(hero: Unit) -> dict[Cell, float]:
    """The cells that it could act from, each with its worth, safest first."""
    places = {hero.cell: -_danger(hero, hero.cell)}
    for route in [] if hero.moved else hero.routes():
        places.setdefault(route.end, -_danger(hero, route.end) - route.cost / 100)
    return dict(sorted(places.items(), key=lambda item: -item[1]))


def greedy_order(hero: Unit) -> Order:
    return best_order(hero, usable_abilities(hero), places_for(hero))


def best_order(hero: Unit, abilities: list[Ability], places: dict[Cell, float]) -> Order:
    options = [
        (worth, ability, entity.cell)
        for ability in abilities
        for entity in hero.battle.units()
        if (worth := _worth(ability, entity)) > 0
    ]
    best: tuple[float, Cell, Ability, Cell] | None = None
    for worth, ability, cell in sorted(options, key=lambda option: -option[0]):
        for place in places:
            if best and worth + places[place] <= best[0]:
                break
            if not ability.why_not_at(cell, place):
                best = (worth + places[place], place, ability, cell)
    if best:
        return Order(*best[1:])
    enemies = hero.battle.units("enemy")

    def closeness(place: Cell) -> float:
        return places[place] - min(place.distance_to(enemy.cell) for enemy in enemies)

    return Order(max(places, key=closeness), None, hero.cell)


def _danger(hero: Unit, cell: Cell) -> float:
    state = hero.grid.state_at(cell)
    return max(state.danger, 0) if state else 0


def _worth(ability: Ability, target: Unit) -> float:
    hero = ability.hero
    if target.team == hero.team:
        needs_it = ability.aim == "ally" and target.hp <= target.max_hp / 2
        return ability.heal * LATER if needs_it else 0
    if ability.aim in ("ally", "self"):
        return 0
    worth = float(hero.preview_attack(target, ability.damage)) if ability.damage else 0.0
    if ability.status:
        worth += LATER * min(ability.stacks, target.hp)
    if ability.damage:
        worth *= max(1 - target.stat("evasion") / 100, 0.1)
    painted = find_type(hero.game, ability.paint, CellState) if ability.paint else None
    if painted and (danger := field_default(painted, "danger")) >= 1 > _danger(hero, target.cell):
        worth += LATER * min(danger * ability.turns, target.hp)
    is_harmless = target.immovable and not target.can_act()
    return worth and worth * (0.5 if is_harmless else 1) + 1 / target.hp
