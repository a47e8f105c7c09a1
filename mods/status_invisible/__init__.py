"""A status: opponents cannot pick its bearer as a target (GR-20)."""

from graftwood import hookimpl
from graftwood.tactics import Entity, Status, Unit


class Invisible(Status):
    title = "Invisible"
    description = "Opponents cannot pick it as a target."
    icon = "art_battle:status/invisible.png"
    tint = "#d8e4ffa8"


@hookimpl(key=Invisible, priority=100)
def can_target(unit: Unit, target: Entity) -> bool | None:
    return None if unit.team == target.team else False


@hookimpl(key=Invisible, priority=100)
def on_turn_start(entity: Entity) -> None:
    entity.remove_status(Invisible, 1)
