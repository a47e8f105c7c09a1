"""A stand-in for the player. It names no ability, state or enemy, so it plays new ones too."""

from dataclasses import dataclass

from graftwood import GraftwoodError, frames, hookimpl, this_mod
from graftwood.tactics import Battle, Cell, Entity, Unit
from mods.battle_abilities import Ability

from .foresight import tried_order
from .greed import greedy_order, usable_abilities

try:
    from mods.battle_blocking import Guard

    HAS_GUARD = True
except ImportError:
    HAS_GUARD = False

SETTINGS = this_mod().settings
STYLE = SETTINGS["style"]
LEAD_FRAMES = 8
"""How long before a blow it means to press."""

if STYLE not in ("good", "greedy", "random", "idle"):
    raise GraftwoodError(
        f'the setting "style" is "good", "greedy", "random" or "idle", not "{STYLE}".'
    )


@hookimpl
def play_turn(battle: Battle) -> None:
    play = play_at_random if STYLE == "random" else play_well
    for hero in battle.units("player") if STYLE != "idle" else ():
        if not hero.acted and hero.can_act() and play(hero):
            return


@dataclass
class Plan:
    """On a hero who is walking to where it means to use an ability."""

    order: tuple[Cell, Ability | None, Cell] | None = None


def play_well(hero: Unit) -> bool:
    plan = hero.data(Plan)
    planned, plan.order = plan.order, None
    if planned and planned[0] == hero.cell and planned[1] and planned[1].use(planned[2]):
        return True
    order = tried_order(hero) if STYLE == "good" and not hero.moved else greedy_order(hero)
    if order.stand_on != hero.cell:
        plan.order = (order.stand_on, order.ability, order.target)
        return hero.battle.order_move(hero, order.stand_on)
    return order.ability is not None and order.ability.use(order.target)


def play_at_random(hero: Unit) -> bool:
    chance = hero.game.stream("bot")
    if not hero.moved and (routes := hero.routes()):
        return hero.battle.order_move(hero, chance.choice(routes).end)
    aimed = [(each, cells) for each in usable_abilities(hero) if (cells := each.targets())]
    if not aimed:
        return False
    ability, cells = chance.choice(aimed)
    return ability.use(chance.choice(cells))


@hookimpl
def on_incoming(battle: Battle, target: Entity, seconds: float) -> None:
    if battle.scripted and HAS_GUARD and SETTINGS["blocks"] and STYLE != "idle":
        early = battle.game.stream("bot").gauss(LEAD_FRAMES, SETTINGS["timing"])
        battle.after(max(seconds - frames(early), 0), press)


def press(battle: Battle) -> None:
    if HAS_GUARD:
        battle.game.autoload(Guard).press(battle)
