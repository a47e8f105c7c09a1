"""A flier that is hard to hit. Oil clogs its wings."""

from graftwood import hookimpl
from graftwood.ai import Brain, check, do, selector, sequence
from mods.battle_walkers import Sniper, advance, shoot, take_aim

OILY = "cell_oily:Oily"


class Wasp(Sniper):
    title = "Wasp"
    description = "Throws darts, and dodges half of all attacks. In oil it can only crawl out."
    sheet = "art_cast:wasp.json"
    color = "#ffd75e"
    health = 6
    evasion = 50
    speed = 4
    power = 3
    reach = 4
    missile = "art_cast:dart.png"
    brain = "enemy_wasp:wasp"


def is_grounded(wasp: Wasp) -> bool:
    return wasp.finds(OILY)


def crawl(wasp: Wasp) -> None:
    wasp.battle.announce("Crawl")
    wasp.points = 1


grounded = sequence("grounded", check(is_grounded), crawl, take_aim)
flying = sequence("flying", take_aim, selector(do(shoot, "Dart"), advance))
brain = Brain("wasp", selector(grounded, flying))


@hookimpl(key=Wasp)
def modify_stat(entity: Wasp, stat: str) -> int | None:
    return 0 if stat == "evasion" and is_grounded(entity) else None
