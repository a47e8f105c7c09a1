"""An armoured brawler. Ice flips it over."""

from graftwood import Vector2, hookimpl
from graftwood.ai import Brain, do, selector, sequence
from graftwood.tactics import Blow, Status
from mods.battle_walkers import Brawler, advance, close_in, strike


class Beetle(Brawler):
    title = "Beetle"
    description = "Butts a hero back. Its shell softens attacks, until a slide on ice flips it."
    sheet = "art_cast:beetle.json"
    color = "#dd82bd"
    role = "tank"
    health = 14
    speed = 4
    power = 6
    knockback = 1
    brain = "enemy_beetle:beetle"
    shell: int = 2


class Flipped(Status):
    title = "Flipped"
    description = "On its back until its next turn, with its soft belly up."
    icon = "art_battle:status/dizzy.png"
    sheet = "art_cast:emotes.json"
    animation = "dizzy"
    offset = Vector2(0, -24)


brain = Brain("beetle", sequence(close_in, selector(do(strike, "Butt"), advance)))


@hookimpl(key=Beetle)
def modify_damage_taken(blow: Blow, amount: float) -> float | None:
    beetle = blow.target
    assert isinstance(beetle, Beetle)
    return None if beetle.status(Flipped) else max(amount - beetle.shell, min(amount, 1))


@hookimpl(key=Beetle)
def on_cell_enter(entity: Beetle, cause: str) -> None:
    if cause == "slide" and not entity.status(Flipped):
        entity.add_status(Flipped)


@hookimpl(key=Flipped)
def can_act() -> bool:
    return False


@hookimpl(key=Flipped)
def on_turn_start(entity: Beetle) -> None:
    entity.remove_status(Flipped)
