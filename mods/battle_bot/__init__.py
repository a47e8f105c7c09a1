"""A stand-in for the player. It knows abilities only by their fields, so it plays new ones too."""

from graftwood import GraftwoodError, frames, hookimpl, this_mod
from graftwood.tactics import Battle, Entity, Unit
from mods.battle_abilities import Ability

from .judgement import best_order

try:
    from mods.battle_blocking import Guard

    HAS_GUARD = True
except ImportError:
    HAS_GUARD = False

SETTINGS = this_mod().settings
STYLE = SETTINGS["style"]
LEAD_FRAMES = 8
"""How long before a blow it means to press."""

if STYLE not in ("good", "random", "idle"):
    raise GraftwoodError(f'the setting "style" is "good", "random" or "idle", not "{STYLE}".')


@hookimpl
def play_turn(battle: Battle) -> None:
    play = play_well if STYLE == "good" else play_at_random
    for hero in battle.units("player") if STYLE != "idle" else ():
        if not hero.acted and hero.can_act() and play(hero):
            return


def usable_abilities(hero: Unit) -> list[Ability]:
    return [ability for ability in hero.get_children(Ability) if not ability.why_unusable()]


def play_well(hero: Unit) -> bool:
    stand_on, ability, target = best_order(hero, usable_abilities(hero))
    if stand_on != hero.cell:
        return hero.battle.order_move(hero, stand_on)
    return ability is not None and ability.use(target)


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
