"""Good play: greedy, one hero and one turn at a time. Worth is counted in HP."""

from graftwood.tactics import Cell, Entity, Unit
from mods.battle_abilities import Ability

LATER = 0.8
"""What damage in later turns is worth beside damage now."""


def best_order(hero: Unit, abilities: list[Ability]) -> tuple[Cell, Ability | None, Cell]:
    """Where to stand, and what to use on which cell from there."""
    grid = hero.grid
    places = {hero.cell: -_danger(hero, hero.cell)}
    for route in [] if hero.moved else hero.routes():
        places.setdefault(route.end, -_danger(hero, route.end) - route.cost / 100)
    options = [
        (worth, ability, entity.cell)
        for ability in abilities
        for entity in grid.entities()
        if (worth := _worth(ability, entity)) > 0
    ]
    ranked = sorted(places, key=lambda place: -places[place])
    best: tuple[float, Cell, Ability, Cell] | None = None
    for worth, ability, cell in sorted(options, key=lambda option: -option[0]):
        for place in ranked:
            if best and worth + places[place] <= best[0]:
                break
            if not ability.why_not_at(cell, place):
                best = (worth + places[place], place, ability, cell)
    if best:
        return best[1:]
    enemies = hero.battle.units("enemy")

    def closeness(place: Cell) -> float:
        return places[place] - min(place.distance_to(enemy.cell) for enemy in enemies)

    return max(places, key=closeness), None, hero.cell


def _danger(hero: Unit, cell: Cell) -> float:
    state = hero.grid.state_at(cell)
    return max(state.danger, 0) if state else 0


def _worth(ability: Ability, target: Entity) -> float:
    hero = ability.hero
    if target.team == hero.team:
        needs_it = ability.aim == "ally" and target.hp <= target.max_hp / 2
        return ability.heal * LATER if needs_it else 0
    if ability.aim in ("ally", "self"):
        return 0
    worth = float(hero.preview_attack(target, ability.damage)) if ability.damage else 0.0
    if ability.status:
        worth += LATER * min(ability.stacks, target.hp)
    if ability.paint.endswith(":Burning") and not _danger(hero, target.cell):
        worth += LATER * min(2 * ability.turns, target.hp)
    is_harmless = not (isinstance(target, Unit) and target.can_act())
    return worth and worth * (0.5 if is_harmless else 1) + 1 / target.hp
