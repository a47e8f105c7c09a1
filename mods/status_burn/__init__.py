"""A status: each stack costs 1 HP at the end of a turn (GR-19)."""

from graftwood import hookimpl
from graftwood.tactics import Entity, Status


class Burn(Status):
    title = "Burn"
    description = "Takes 1 as its turn ends, and loses a stack."
    icon = "art_battle:status/burn.png"
    tint = (1.15, 0.9, 0.8)


@hookimpl(key=Burn, priority=100)
def on_turn_end(entity: Entity) -> None:
    if burn := entity.status(Burn):
        entity.hurt(1, burn.source, "Burn")
        entity.remove_status(Burn, 1)
