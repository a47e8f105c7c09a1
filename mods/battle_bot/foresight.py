"""Good play: try each promising order, play on from it under the real rules, and take it back.

Nothing here knows what a cell state or an enemy does. What one is worth shows in the HP that each
side has left afterwards.
"""

from collections.abc import Iterator
from typing import Literal

from graftwood import this_mod
from graftwood.tactics import Battle, Cell, Unit
from mods.battle_abilities import Ability

from .greed import Order, best_order, places_for, usable_abilities

ROUNDS: int = this_mod().settings["foresight"]
ALIVE = 4
"""What a unit is worth for still standing, in HP."""
OURS = 0.6
"""What a hero's HP is worth beside an enemy's. Trials block nothing, and a fight has to end."""
DOUBT = 0.5
"""What another order must gain over the greedy one, since a trial has one set of dice."""


def tried_order(hero: Unit) -> Order:
    orders = list({(order.ability, order.target): order for order in promising(hero)}.values())
    return max(orders, key=lambda order: worth_of(hero, order) + DOUBT * (order is orders[0]))


def promising(hero: Unit) -> Iterator[Order]:
    """Each ability at the few cells where it is likeliest to tell, with the greedy order first."""
    abilities, places = usable_abilities(hero), places_for(hero)
    yield best_order(hero, abilities, places)
    for ability in abilities:
        if ability.paint:
            for cell in _spots(ability):
                reaching = (place for place in places if not ability.why_not_at(cell, place))
                if (place := next(reaching, None)) is not None:
                    yield Order(place, ability, cell)
        elif ability.aim == "self":
            yield Order(place := next(iter(places)), ability, place)
        elif (order := best_order(hero, [ability], places)).ability:
            yield order


def _spots(ability: Ability) -> list[Cell]:
    """Over each enemy, and over the party. Either way, where it covers the most of that team."""
    battle, reach = ability.hero.battle, ability.radius
    heroes, enemies = battle.units("player"), battle.units("enemy")

    def best(cells: list[Cell], team: list[Unit], others: list[Unit]) -> Cell:
        def cover(cell: Cell) -> tuple[int, int]:
            covered = sum(cell.distance_to(unit.cell) <= reach for unit in team)
            return covered, -min(cell.distance_to(unit.cell) for unit in others)

        return max(cells, key=cover)

    spots = [enemy.cell for enemy in enemies if not enemy.immovable]
    return [*spots, best([c for h in heroes for c in ability.area(h.cell)], heroes, enemies)]


def worth_of(hero: Unit, order: Order) -> float:
    battle = hero.battle
    with battle.trial():
        carry_out(hero, order)
        for _ in range(ROUNDS):
            _play_greedily(battle)
            if not (battle.end_turn() and battle.skip_ahead()):
                break
        return _strength(battle, "player") * OURS - _strength(battle, "enemy")


def carry_out(hero: Unit, order: Order) -> None:
    battle = hero.battle
    if order.stand_on != hero.cell and battle.order_move(hero, order.stand_on):
        battle.skip_ahead()
    if order.ability and hero.alive and order.ability.use(order.target):
        battle.skip_ahead()


def _play_greedily(battle: Battle) -> None:
    for hero in battle.units("player"):
        if battle.awaits_orders and not hero.acted and hero.can_act():
            abilities = usable_abilities(hero)
            order = best_order(hero, abilities, {hero.cell: 0})
            if hero.state or not order.ability:  # finding routes is what takes the time
                order = best_order(hero, abilities, places_for(hero))
            carry_out(hero, order)


def _strength(battle: Battle, team: Literal["player", "enemy"]) -> float:
    return sum(unit.hp + ALIVE * (not unit.immovable) for unit in battle.units(team))
