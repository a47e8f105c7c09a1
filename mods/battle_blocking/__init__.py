"""Blocking: one well-timed button guards the whole party (EN-14)."""

from graftwood import AnimatedSprite, InputEvent, Node, frames, hookimpl
from graftwood.tactics import Battle, Blow, Entity, Unit
from mods.battle_stage import show

from .ring import Ring

GUARD_FRAMES, SUPER_FRAMES, LOCKED_FRAMES = 20, 4, 37


class Guard(Node):
    pressed_at: int | None = None
    """On the battle's clock."""

    def _input(self, event: InputEvent) -> None:
        battle = self.game.root if event.is_action_pressed("battle_block") else None
        if isinstance(battle, Battle) and battle.team == "enemy" and not battle.result:
            self.press(battle)

    def was_early(self, battle: Battle) -> bool:
        """Whether the last guard has only just dropped."""
        age = -1 if self.pressed_at is None else battle.clock - self.pressed_at
        return GUARD_FRAMES <= age < LOCKED_FRAMES + GUARD_FRAMES

    def press(self, battle: Battle) -> None:
        if self.pressed_at is None or battle.clock - self.pressed_at >= LOCKED_FRAMES:
            self.pressed_at = battle.clock
            for hero in filter(Unit.can_act, battle.units("player")):
                raise_shield(hero)


def raise_shield(hero: Unit) -> None:
    if show.is_watched(hero):
        show.strike_pose(hero, "shield", frames(GUARD_FRAMES))
        bubble = AnimatedSprite(name="Shield", sheet="art_cast:shield.json", y=-11)
        hero.add_child(bubble).after(frames(GUARD_FRAMES), bubble.queue_free)


def block_of(entity: Entity) -> int:
    """How much a hit that landed now would be reduced by."""
    pressed_at = entity.game.autoload(Guard).pressed_at
    if pressed_at is None or not isinstance(entity, Unit) or entity.team != "player":
        return 0
    if entity.alive and not entity.can_act():
        return 0
    age = entity.battle.clock - pressed_at
    return 2 if age < SUPER_FRAMES else 1 if age < GUARD_FRAMES else 0


@hookimpl
def on_battle_start(battle: Battle) -> None:
    battle.game.autoload(Guard).pressed_at = None


@hookimpl(priority=150)
def modify_damage_taken(blow: Blow, amount: float) -> float:
    return amount - block_of(blow.target)


@hookimpl(priority=150)
def limit_damage(blow: Blow, amount: float) -> float | None:
    is_unblocked = blow.is_attack and blow.target.team == "player" and not block_of(blow.target)
    return max(amount, min(blow.base, 1)) if is_unblocked else None


@hookimpl("on_hit", priority=150)
def applaud(entity: Entity) -> None:
    if block := block_of(entity):
        entity.battle.tally(entity, "Super blocks" if block == 2 else "Blocks")
        show.sound(entity, "super_block" if block == 2 else "block")
        show.effect(entity, "block", show.offset(entity, 0, 0.8))
        show.popup(entity, "Super block!" if block == 2 else "Block", "#c2f0f2")
    elif entity.team == "player":
        entity.battle.tally(entity, "Hits not blocked")
        if entity.game.autoload(Guard).was_early(entity.battle):
            show.popup(entity, "Too early", "#adb2bd")


@hookimpl("on_hit", priority=-100)
def reset(entity: Entity) -> None:
    if entity.team == "player":
        entity.game.autoload(Guard).pressed_at = None


@hookimpl
def on_incoming(target: Entity, seconds: float) -> None:
    if show.is_watched(target):
        x, y = show.offset(target, 0, 0.8)
        show.prop(target, Ring(x=x, y=y, left=seconds, guard=frames(GUARD_FRAMES)))
