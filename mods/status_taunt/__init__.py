"""Forcing the enemies' attention (EN-13)."""

from graftwood import hookimpl
from graftwood.tactics import Entity, Status, Unit


class Taunt(Status):
    title = "Taunt"
    description = "Enemies attack nobody else."
    icon = "art_battle:status/taunt.png"


@hookimpl(priority=100)
def forced_target(heroes: list[Unit]) -> Unit | None:
    return next((hero for hero in heroes if hero.status(Taunt)), None)


@hookimpl(key=Taunt, priority=100)
def on_turn_start(entity: Entity) -> None:
    entity.remove_status(Taunt, 1)
