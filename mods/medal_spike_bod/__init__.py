"""A medal: blocking a physical hit hurts the attacker (EN-15)."""

from graftwood import hookimpl
from graftwood.tactics import Blow, Entity, Status
from mods.battle_blocking import block_of


class SpikeBod(Status):
    title = "Spiky shell"
    description = "Blocking a physical hit costs the attacker 1 HP, and 1 more for each copy."
    icon = "art_battle:icons/medal_spike_bod.png"


@hookimpl(key=SpikeBod, priority=101)  # before the hit thaws the wearer, who could not block
def on_hit(entity: Entity, blow: Blow) -> None:
    if blow.physical and block_of(entity) and (attacker := blow.source) and attacker.alive:
        attacker.hurt(min(1 + entity.stacks(SpikeBod), attacker.hp - 1), entity, "Spiky shell")
