"""Damage, from the roll to the credit."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from graftwood import Placeholder
from graftwood.tactics.procs import ask

if TYPE_CHECKING:
    from graftwood.tactics.entity import Entity
    from graftwood.tactics.unit import Unit


@dataclass
class Blow:
    """One attack, or one dose of fixed damage.

    - `source`: who gets the credit. It may be dead, or nobody.
    - `cause`: the name of the move or the hazard.
    - `base`, `power`, `amount`: the damage as asked for, then with its modifiers, and then the
      HP that was lost once `limit_damage` had spoken.
    """

    target: "Entity"
    """Who takes it."""
    source: "Entity | None"
    cause: str
    base: int
    is_attack: bool = False
    """False for fixed damage."""
    physical: bool = False
    """Whether the attacker touches the target."""
    critical: bool = False
    """Whether luck doubled it."""
    power: int = 0
    amount: int = 0


def awake(entity: "Entity | None") -> "Entity | None":
    """One whose mod has gone is no use to a hook."""
    return None if isinstance(entity, Placeholder) else entity


def is_standing(entity: "Entity") -> bool:
    return awake(entity) is not None and entity.alive and entity.is_inside_tree()


def attack(unit: "Unit", target: "Entity", base: int, physical: bool, cause: str) -> Blow | None:
    if not is_standing(target):
        return None
    rng, battle = unit.game.rng, unit.battle
    cause = cause or (battle.move if battle.actor is unit else "") or "Attack"
    blow = Blow(target, unit, cause, base, True, physical)
    if (evasion := target.stat("evasion")) and rng.randrange(100) < evasion:
        target._fire_("on_miss", blow=blow)
        return None
    blow.critical = unit.criticals and rng.randrange(100) < unit.stat("luck")
    blow.power = _power(unit, blow)
    return _land(blow)


def preview(unit: "Unit", target: "Entity", base: int, physical: bool) -> int:
    if not is_standing(target):
        return 0
    blow = Blow(target, unit, "", base, True, physical)
    blow.power = _power(unit, blow)
    return _limited(blow)


def hurt(target: "Entity", amount: int, source: "Entity | None", cause: str) -> Blow:
    blow = Blow(target, awake(source), cause or "Other", amount, power=amount)
    return _land(blow) if is_standing(target) else blow


def _power(unit: "Unit", blow: Blow) -> int:
    amount = blow.base
    for hook, side in (("modify_damage_taken", blow.target), ("modify_damage_dealt", unit)):
        amount = ask(unit.game, hook, side._keys_(), amount, blow=blow, amount=amount)
    scaled = math.floor(amount * (100 + unit.stat("damage")) / 100)
    return max(scaled * (2 if blow.critical else 1), 0)


def _limited(blow: Blow) -> int:
    target, power = blow.target, blow.power
    amount = ask(target.game, "limit_damage", target._keys_(), power, blow=blow, amount=power)
    return int(max(min(amount, target.hp), 0))


def _land(blow: Blow) -> Blow:
    target = blow.target
    blow.amount = _limited(blow)
    target.hp -= blow.amount
    if fatal := target.hp <= 0:
        target._fall_()
    if blow.amount:
        target.battle._count_damage_(blow)
    if blow.is_attack:
        target._fire_("on_hit", blow=blow)
    if blow.amount and (fatal or target.alive):
        target._fire_("on_damage", blow=blow)
    if fatal:
        tell_of_death(target, blow.source)
    return blow


def tell_of_death(victim: "Entity", source: "Entity | None") -> None:
    source = awake(source)
    victim._fire_("on_death", source=source)
    if source is not None:
        source._fire_("on_kill", victim=victim)
