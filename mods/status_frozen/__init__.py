"""A status: its bearer skips a turn for each stack, and thaws when hit (EN-15)."""

from graftwood import Vector2, hookimpl
from graftwood.tactics import Entity, Status


class Frozen(Status):
    title = "Frozen"
    description = "Cannot move, act or block. A hit deals 1 more, and thaws it."
    icon = "art_battle:status/frozen.png"
    sheet = "art_cast:ice.json"
    offset = Vector2(0, -14)

    is_skipping: bool = False
    """A turn counts only if it began frozen."""


@hookimpl(key=Frozen, priority=100)
def can_act() -> bool:
    return False


@hookimpl(key=Frozen, priority=100)
def on_turn_start(entity: Entity) -> None:
    if ice := entity.status(Frozen):
        ice.is_skipping = True


@hookimpl(key=Frozen, priority=100)
def on_turn_end(entity: Entity) -> None:
    if (ice := entity.status(Frozen)) and ice.is_skipping:
        entity.remove_status(Frozen, 1)


@hookimpl(key=Frozen, priority=100)
def modify_damage_taken(amount: float) -> float:
    return amount + 1


@hookimpl(key=Frozen, priority=100)
def on_hit(entity: Entity) -> None:
    entity.remove_status(Frozen)
