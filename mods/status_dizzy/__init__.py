"""What an enemy that was stunned in the overworld brings into battle."""

from graftwood import Vector2, hookimpl
from graftwood.tactics import Entity, Status


class Dizzy(Status):
    title = "Dizzy"
    description = "Skips its turn."
    icon = "art_battle:status/dizzy.png"
    sheet = "art_cast:emotes.json"
    animation = "dizzy"
    offset = Vector2(0, -24)


@hookimpl(key=Dizzy, priority=100)
def can_act() -> bool:
    return False


@hookimpl(key=Dizzy, priority=100)
def on_turn_end(entity: Entity) -> None:
    entity.remove_status(Dizzy, 1)
