"""A status: it takes a share of its bearer's health, and never kills (EN-15)."""

import math

from graftwood import hookimpl
from graftwood.tactics import Entity, Status


class Poison(Status):
    title = "Poison"
    description = "Takes 1 or 2 as its turn ends, but never its last HP."
    icon = "art_battle:status/poison.png"
    tint = (1.0, 0.85, 1.1)


@hookimpl(key=Poison, priority=100)
def on_turn_end(entity: Entity) -> None:
    if poison := entity.status(Poison):
        damage = min(max(math.ceil(entity.max_hp / 10) - 1, 1), 2)
        entity.hurt(min(damage, entity.hp - 1), poison.source, "Poison")
        entity.remove_status(Poison, 1)
