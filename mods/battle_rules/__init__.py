"""The rules that the shipped battle's mods share (EN-3, EN-13, EN-30 and EN-31)."""

from random import Random

from graftwood import Game, Node, hookimpl, hookspec, this_mod
from graftwood.tactics import Battle, Blow, Entity, Unit

LEAD_WEIGHT = 3
HARD_ARMOR: int = this_mod().settings["hard_armor"]


class Difficulty(Node):
    hard: bool = this_mod().settings["hard"]


class Hero(Unit):
    """One of the player's three. The `lead` draws more attacks; the `swallowed` draw none."""

    team = "player"
    health = 16
    lead: bool = False
    swallowed: bool = False


@hookspec(combine="first")
def forced_target(battle: Battle, heroes: list[Unit]) -> Unit | None:
    """Name the one of the available `heroes` that enemies must attack. It is a question."""


@hookspec(combine="first")
def front_target(battle: Battle) -> Unit | None:
    """Name the enemy that counts as the first on the ground, seen or not. It is a question."""


@hookspec
def on_incoming(game: Game, battle: Battle, target: Entity, seconds: float) -> None:
    """React to an enemy's blow being on its way, to land on `target` in so many seconds."""


def is_hard(game: Game) -> bool:
    return game.autoload(Difficulty).hard


def available_heroes(battle: Battle) -> list[Unit]:
    return [unit for unit in battle.units("player") if not getattr(unit, "swallowed", False)]


def possible_targets(enemy: Unit) -> list[Unit]:
    """Whoever forces its attention; or else those that it sees; or else, blindly, all of them."""
    heroes = available_heroes(enemy.battle)
    if forced := enemy.game.hook.forced_target(battle=enemy.battle, heroes=heroes):
        return [forced]
    return [hero for hero in heroes if enemy.can_target(hero)] or heroes


def draw_target(enemy: Unit, chance: Random | None = None) -> Unit | None:
    """One of the possible targets, by the weight of its slot. None if no hero is available."""
    if not (heroes := possible_targets(enemy)):
        return None
    weights = [LEAD_WEIGHT if getattr(hero, "lead", False) else 1 for hero in heroes]
    return (chance or enemy.game.rng).choices(heroes, weights)[0]


def first_enemy(hero: Unit) -> Unit | None:
    """The only one that a front-only ability may pick."""
    front: Unit | None = hero.game.hook.front_target(battle=hero.battle)
    seen = filter(hero.can_target, hero.battle.units("enemy"))
    return front or min(seen, key=lambda enemy: enemy.cell, default=None)


def warn(target: Entity, seconds: float) -> None:
    """Tell the player when to block."""
    if target.alive:
        target.game.hook.on_incoming(battle=target.battle, target=target, seconds=seconds)


@hookimpl("modify_damage_taken")
def hard_armor(blow: Blow, amount: float) -> float | None:
    """The rest of EN-3 leaves hard mode no harder, as Pisci throws fewer rocks in it."""
    if blow.target.team == "enemy" and is_hard(blow.target.game):
        return max(amount - HARD_ARMOR, min(amount, 1))
    return None


@hookimpl("on_turn_start")
@hookimpl("on_action_end")
def lose_without_heroes(battle: Battle) -> None:
    if not available_heroes(battle):
        battle.finish("lost")
