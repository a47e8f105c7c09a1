"""A medal: a physical hit on its poisoned wearer poisons the attacker (EN-15)."""

from graftwood import hookimpl
from graftwood.tactics import Blow, Entity, Status
from mods.status_poison import Poison

ROUNDS = 2


class PoisonTouch(Status):
    title = "Poison touch"
    description = "While poisoned: a physical hit poisons the attacker."
    icon = "art_battle:icons/medal_poison_touch.png"


@hookimpl(key=PoisonTouch)
def on_hit(entity: Entity, blow: Blow) -> None:
    if blow.physical and entity.status(Poison) and (attacker := blow.source):
        attacker.add_status(Poison, max(ROUNDS - attacker.stacks(Poison), 0), entity)
