"""A slow brawler that regrows. Fire hurts it twice as much."""

from graftwood import hookimpl, wait
from graftwood.ai import Brain, check, cooldown, do, selector, sequence
from graftwood.tactics import Blow
from mods.battle_walkers import Brawler, advance, close_in, strike


class Grub(Brawler):
    title = "Grub"
    description = "Slow, with a hard bite, and it regrows when hurt. Fire hurts it twice as much."
    sheet = "art_cast:grub.json"
    color = "#f5e0a8"
    role = "tank"
    health = 14
    speed = 2
    power = 4
    brain = "enemy_grub:grub"
    regrowth: int = 4


def is_wounded(grub: Grub) -> bool:
    return grub.hp <= grub.max_hp / 2


async def regrow(grub: Grub) -> None:
    grub.battle.announce("Regrow")
    grub.heal(grub.regrowth, grub)
    await wait(0.7)


mend = cooldown(2, sequence("mend", check(is_wounded), regrow), unit="turns")
brain = Brain("grub", sequence(close_in, selector(mend, do(strike, "Gnaw"), advance)))


@hookimpl(key=Grub)
def limit_damage(blow: Blow, amount: float) -> float | None:
    return 2 * amount if blow.cause in ("Burn", "Burning") else None
