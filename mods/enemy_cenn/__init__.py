"""Cenn, one of the two bandits: the moves (EN-12), and how they are shown (EN-24, EN-25)."""

import math

from graftwood import Sprite, Vector2, frames, hookimpl, wait
from graftwood.tactics import Unit
from mods.battle_partners import Partner
from mods.battle_rules import draw_target, is_hard, warn
from mods.battle_stage import show

OVERSHOOT = 7.5
FURTHER_BACK = 1.25
"""How far behind the point that it left the stick is caught."""


class Cenn(Partner):
    sheet = "enemy_cenn:cenn.json"
    color = "#a057b5"
    health = 24
    description = "Slashes, or throws a stick that hits twice, at any range. Heals Pisci."
    farewell = "Ow! That was only our warm-up, you hear? Pisci, the exit!"


@hookimpl(key=Cenn)
async def do_action(unit: Cenn) -> None:
    move = boomerang if unit.game.rng.random() < 1 / 2 else slash
    if target := draw_target(unit):
        await move(unit, target)


async def boomerang(cenn: Cenn, target: Unit) -> None:
    out, back = (36, 46) if is_hard(cenn.game) else (44, 54)
    # The stick slows to its turn and gathers speed again, along a sine each way.
    distance = math.dist(cenn.cell, target.cell)
    share = distance / (distance + OVERSHOOT)
    first_hit = max(round(out * math.asin(share) / (math.pi / 2)), 1)
    home_share = (distance + FURTHER_BACK) / (distance + FURTHER_BACK + OVERSHOOT)
    second_hit = out + min(round(back * math.acos(home_share) / (math.pi / 2)), back - 1)

    cenn.battle.announce("Boomerang")
    show.frame(cenn, target)
    cenn.pose("throw_ready")
    warn(target, 0.5 + frames(first_hit))
    await wait(0.5)
    show.sound(cenn, "woosh4")
    cenn.pose("throw")
    woosh = show.looping_sound(cenn, "woosh", pitch=1.2)
    fly(cenn, show.offset(target, 0, 1.25), share, out, back)
    await wait(frames(first_hit))
    cenn.attack(target, 2, physical=False)
    warn(target, frames(second_hit - first_hit))
    await wait(frames(second_hit - first_hit))
    cenn.attack(target, 1, physical=False)
    await wait(frames(out + back - second_hit))
    woosh.queue_free()
    cenn.pose("catch")
    await wait(0.5)


def fly(cenn: Cenn, through: Vector2, share: float, out: int, back: int) -> None:
    if not show.is_watched(cenn):
        return
    start, end = show.offset(cenn, -0.35, 1.25), show.offset(cenn, 0.9, 1.25)
    stick = Sprite(name="Stick", texture="enemy_cenn:stick.png", x=start.x, y=start.y, z_index=10)
    path = show.prop(cenn, stick).create_tween()
    turn = start.lerp(through, 1 / share)
    path.tween_property(stick, "position", turn, frames(out), trans="sine", ease="out")
    path.tween_property(stick, "position", end, frames(back), trans="sine", ease="in")
    path.tween_callback(stick.queue_free)
    turned = math.radians(25) * (out + back)
    stick.create_tween().tween_property(stick, "rotation", turned, frames(out + back))


async def slash(cenn: Cenn, target: Unit) -> None:
    cenn.battle.announce("Slash")
    show.frame(target)
    beside = cenn.grid.cell_to_local((target.cell.x + 0.8, target.cell.y - 0.3))
    await wait(cenn.glide(beside, speed=1.5 * show.WALKING_SPEED) + frames(1))
    cenn.face(cenn.grid.cell_to_local(target.cell))
    cenn.pose("slash_ready")
    show.sound(cenn, "slash2")
    warn(target, 0.5)
    await wait(0.5)
    cenn.pose("slash")
    cenn.attack(target, 2)
    await wait(0.5)
