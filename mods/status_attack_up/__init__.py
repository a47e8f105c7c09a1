"""A status: one more damage on every hit, for a round a stack (EN-6)."""

from graftwood import hookimpl
from graftwood.tactics import Entity, Status


class AttackUp(Status):
    title = "Attack up"
    description = "Deals 1 more with every hit."
    icon = "art_battle:status/attack_up.png"


@hookimpl(key=AttackUp, priority=100)
def modify_damage_dealt(amount: float) -> float:
    return amount + 1


@hookimpl(key=AttackUp, priority=100)
def on_turn_end(entity: Entity) -> None:
    entity.remove_status(AttackUp, 1)
