"""Pisci's pillar of earth: it never acts, blocks sight and soaks up attacks (EN-11, EN-29)."""

from graftwood import Vector2, hookimpl
from graftwood.tactics import Battle, Unit


class PisciWall(Unit):
    title = "Earth wall"
    description = "Never acts. It counts as the front enemy."
    sheet = "enemy_pisci_wall:wall.json"
    offset = Vector2(0, -22)
    color = "#bb8550"
    role = "tank"
    health = 4
    criticals = False
    opaque = True
    immovable = True


@hookimpl(key=PisciWall)
def can_act() -> bool:
    return False


@hookimpl
def front_target(battle: Battle) -> Unit | None:
    return next(iter(battle.grid.entities(PisciWall)), None)


@hookimpl("on_death")
@hookimpl("on_turn_start")  # the others may also have gone with their mods
def crumble_when_alone(battle: Battle) -> None:
    enemies = battle.units("enemy")
    if all(isinstance(enemy, PisciWall) for enemy in enemies):
        for wall in enemies:
            wall.die()
