"""Two enemies that are fought together: EN-2 and EN-5 to EN-7, shown as in EN-19 and EN-20."""

from graftwood import Sprite, frames, hookimpl, this_mod, wait
from graftwood.tactics import Battle, Blow
from mods.battle_rules import is_hard
from mods.battle_stage import show

from .partner import Fight, Partner, Story, is_first_fight
from .retreat import Retreat

__all__ = ["Fight", "Partner", "Retreat", "Story"]

SETTINGS = this_mod().settings
ATTACK_UP = "status_attack_up:AttackUp"


@hookimpl
def on_battle_start(battle: Battle) -> None:
    for partner in battle.grid.entities(Partner)[::-1]:
        battle.data(Fight).has_partners = True
        partner.teleport(partner.cell + (1, 0))  # noqa: RUF005


@hookimpl(key=Partner, priority=-100)
def limit_damage(blow: Blow, amount: float) -> float | None:
    return min(amount, blow.target.hp - 1) if is_first_fight(blow.target.battle) else None


@hookimpl(key=Partner)
def on_death(battle: Battle) -> None:
    if is_first_fight(battle) and not battle.get_children(Retreat):
        battle.cancel_action()
        battle.hold(Retreat())


@hookimpl("on_pre_move", key=Partner, priority=30)
def retreat(battle: Battle) -> None:
    partners = battle.grid.entities(Partner)
    if is_first_fight(battle) and any(each.hp < each.max_hp / 2 for each in partners):
        battle.cancel_action()
        battle.hold(Retreat())


@hookimpl("on_pre_move", key=Partner, priority=20)
async def enrage(unit: Partner) -> None:
    if unit.partner or unit.status(ATTACK_UP) or "status_attack_up" not in unit.game.mods:
        return
    show.sound(unit, "wam")
    show.emote(unit, "alert", frames(30))
    await wait(0.5)
    unit.add_status(ATTACK_UP, 999, unit)
    show.sound(unit, "stat_up")
    show.rising(unit, "art_battle:status/attack_up.png")
    await wait(0.5)


@hookimpl("on_pre_move", key=Partner, priority=10)
async def heal(unit: Partner) -> None:
    partner = unit.partner
    if partner is None or partner.hp >= 0.75 * partner.max_hp:
        return
    if (
        unit.game.rng.random()
        >= SETTINGS["hard_heal_chance" if is_hard(unit.game) else "heal_chance"]
    ):
        return
    show.sound(unit, "ping2")
    show.emote(unit, "alert", frames(30))
    await wait(0.5)
    x, y = show.offset(unit, -0.4, show.height(unit) - 0.1)
    leaf = show.prop(unit, Sprite(name="Leaf", texture="art_cast:leaf.png", x=x, y=y, z_index=10))
    unit.pose("angry")
    show.sound(unit, "item_hold")
    await wait(1)
    leaf.queue_free()
    unit.pose("idle")
    partner.heal(SETTINGS["heal"], unit)
    await wait(0.5)


@hookimpl
def on_battle_end(battle: Battle) -> None:
    if battle.result == "won" and battle.has_data(Fight) and battle.data(Fight).has_partners:
        story = battle.game.autoload(Story)
        story.beaten |= not is_first_fight(battle)
        story.rematch = True
