"""EN-15. A medal is a status that never wears off, with a stack for each copy."""

from dataclasses import dataclass

from graftwood import hookimpl
from graftwood.tactics import Blow, Entity, Status, Unit
from mods.status_frozen import Frozen

ROUNDS = 3


class FrostBite(Status):
    title = "Frostbite"
    description = "While frozen: turns a physical hit back and freezes the attacker; halves others."
    icon = "art_battle:icons/medal_frost_bite.png"


@dataclass
class Bitten:
    """On an attacker that freezes when its action ends."""

    by: Entity | None = None


def turns_back(blow: Blow) -> bool:
    return blow.physical and blow.target.status(Frozen) is not None


@hookimpl(key=FrostBite, priority=50)
def modify_damage_taken(blow: Blow, amount: float) -> float | None:
    if not blow.target.status(Frozen):
        return None
    amount -= 1  # the wearer is spared what Frozen added
    return amount if blow.physical else amount // 2


@hookimpl(key=FrostBite, priority=-10)
def limit_damage(blow: Blow) -> int | None:
    return 0 if turns_back(blow) else None


@hookimpl(key=FrostBite, priority=101)  # before the hit thaws the wearer
def on_hit(entity: Entity, blow: Blow) -> None:
    if turns_back(blow) and (attacker := blow.source) and attacker.alive:
        attacker.hurt(min(blow.power, attacker.hp - 1), entity, "Frostbite")
        attacker.data(Bitten).by = entity


@hookimpl
def on_action_end(unit: Unit) -> None:
    if unit.has_data(Bitten):
        unit.add_status(Frozen, ROUNDS, unit.data(Bitten).by)
        unit.remove_data(Bitten)
