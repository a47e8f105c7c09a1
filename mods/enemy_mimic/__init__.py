"""It sits still until a hero comes near or hurts it. Fog makes it lose its prey."""

from graftwood.ai import Brain, do, machine, selector, state, when
from graftwood.tactics import Unit
from mods.battle_walkers import Brawler, advance, close_in, strike


class Mimic(Brawler):
    title = "Mimic"
    description = "Lurks until it is hurt or neared, then pounces. It loses heroes who are in fog."
    sheet = "art_cast:mimic.json"
    color = "#e3603b"
    role = "tank"
    health = 13
    speed = 4
    power = 4
    brain = "enemy_mimic:mimic"

    def prey(self) -> list[Unit]:
        return list(filter(self.can_target, self.battle.units("player")))


def is_roused(mimic: Mimic) -> bool:
    is_hurt = mimic.hp < mimic.max_hp
    return any(is_hurt or mimic.cell.distance_to(hero.cell) <= 3 for hero in mimic.prey())


def has_lost_them(mimic: Mimic) -> bool:
    return not mimic.prey()


def lurk(mimic: Mimic) -> None:
    mimic.battle.announce("Lurk")


brain = Brain(
    "mimic",
    machine(
        state("lurk", lurk, when(is_roused, "hunt")),
        state(
            "hunt", close_in, selector(do(strike, "Pounce"), advance), when(has_lost_them, "lurk")
        ),
    ),
)
