"""Stage directions for a move: `show.sound(pisci, "toss13")`.

Each takes an entity first, to find the stage by. None of them waits, so a move's timing is all in
its own routine, and is the same with no stage.
"""

import math
from typing import TypeVar

from graftwood import AnimatedSprite, AudioStreamPlayer, Callback, Node, Vector2
from graftwood.tactics import Entity, Grid

from .crowding import lean_of as lean_of
from .props import Missile, Popup
from .stage import Stage

N = TypeVar("N", bound=Node)

UNIT_HEIGHT = 16
"""Pixels to a stage unit, upward. Along the board a unit is one cell."""
WALKING_SPEED = 4.0


def stage_of(anchor: Entity | Grid) -> Stage | None:
    grid = anchor if isinstance(anchor, Grid) else getattr(anchor, "grid", None)
    stage = grid.get_node_or_null("Stage") if grid else None
    return stage if isinstance(stage, Stage) else None


def is_watched(anchor: Entity) -> bool:
    return stage_of(anchor) is not None


def offset(entity: Entity, x: float, y: float) -> Vector2:
    """A point so many stage units from an entity's feet: x toward the enemy side, y up."""
    return entity.position + entity.grid.cell_to_local((x, 0)) - (0, y * UNIT_HEIGHT)


def height(entity: Entity) -> float:
    """Of the point over its head, in stage units."""
    return max(-entity.offset.y * 1.8, 24) / UNIT_HEIGHT


def over_head(entity: Entity) -> Vector2:
    """Where to write about it: to one side, if someone who stands behind it is there."""
    grid, (x, y) = entity.grid, entity.cell
    is_home = entity.position == grid.cell_to_local(entity.cell)
    aside = (-24, 22) if is_home and grid.entity_at((x - 1, y - 1)) else (0, 0)
    return offset(entity, 0, height(entity)) + aside


def portrait(entity: Entity) -> str:
    """The cast's portrait that goes with its sheet, or nothing."""
    stem = entity.sheet.rpartition(":")[2].removeprefix("hero_").removesuffix(".json")
    name = f"art_cast:portrait_{stem}.png"
    return name if entity.game.assets.exists(name) else ""


# Sound and camera


def sound(anchor: Entity | Grid, name: str, pitch: float = 1.0, delay: float = 0.0) -> None:
    if (stage := stage_of(anchor)) and delay:
        stage.after(delay, _play, name, pitch)
    elif stage:
        _play(stage, name, pitch)


def _play(stage: Stage, name: str, pitch: float) -> None:
    stage.game.play_sound(f"sounds:{name}.wav", pitch=pitch)


def looping_sound(anchor: Entity, name: str, pitch: float = 1.0) -> AudioStreamPlayer:
    """It plays until it is freed, or the action ends."""
    stream = f"sounds:{name}.wav"
    player = AudioStreamPlayer(stream=stream, playing=True, loop=True, pitch=pitch, bus="SFX")
    return prop(anchor, player)


def look_at(anchor: Entity, point: Vector2) -> None:
    """Move the camera there until the action ends."""
    if stage := stage_of(anchor):
        stage.focus = point


def frame(entity: Entity, other: Entity | None = None) -> None:
    """Look at an entity, or midway between two."""
    look_at(entity, entity.position.lerp((other or entity).position, 0.5))


def shake(anchor: Entity, strength: float, seconds: float) -> None:
    if stage := stage_of(anchor):
        stage.camera.shake(strength, seconds)


# Props


def prop(anchor: Entity, node: N) -> N:
    """Put a node on the stage until it is freed, or the action ends."""
    if stage := stage_of(anchor):
        stage.get_node("Props").add_child(node)
    return node


def put_away(node: AnimatedSprite, free_after: float) -> None:
    """Hide a prop now, and free it later, even if that is after the action."""
    if node.is_inside_tree():
        node.hide()
        node.after(free_after, node.queue_free)


def effect(anchor: Entity, name: str, point: Vector2, scale: float = 1.0) -> AnimatedSprite:
    """Play one of art_battle's effects. "smoke" goes on until the action ends."""
    sprite = AnimatedSprite(
        name=name.title(),
        sheet=f"art_battle:fx/{name}.json",
        x=point.x,
        y=point.y,
        offset=Vector2(0, -16 if name in ("heal", "dust", "smoke") else 0),
        scale_x=scale,
        scale_y=scale,
        z_index=12,
        free_when_finished=True,
    )
    if name == "smoke":
        return prop(anchor, sprite)
    return stage.add_child(sprite) if (stage := stage_of(anchor)) else sprite


def emote(entity: Entity, name: str, seconds: float) -> None:
    if is_watched(entity):
        x, y = over_head(entity) - (0, 12)
        bubble = AnimatedSprite(
            name="Emote", sheet="art_cast:emotes.json", animation=name, x=x, y=y, z_index=15
        )
        prop(entity, bubble).after(seconds, bubble.queue_free)


def throw(
    anchor: Entity,
    texture: str,
    start: Vector2,
    end: Vector2,
    seconds: float,
    *,
    height: float = 0.0,
    spin: float = 0.0,
    scale: float = 1.0,
) -> None:
    """`height` lifts the curve's control point, and so the arc by half as much."""
    if is_watched(anchor):
        curve = (start, start.lerp(end, 0.5) - (0, height * UNIT_HEIGHT), end)
        missile = Missile(texture=texture, curve=curve, seconds=seconds, spin=spin)
        missile.position, missile.scale = start, scale
        missile.region = (0, 0, 16, 16) if texture.startswith("art_cast:") else None
        prop(anchor, missile)


def popup(entity: Entity, text: str, color: str = "#fffdf2", texture: str = "") -> None:
    """Words over an entity. Several in one moment stack up."""
    if stage := stage_of(entity):
        delay, (x, y) = entity.battle.proc_delay, over_head(entity)
        words = Popup(text=text, color=color, texture=texture, about=entity, x=x, y=y)
        words.age, words.visible = -delay, not delay
        stage.add_child(words)


def rising(entity: Entity, texture: str) -> None:
    popup(entity, "", texture=texture)


# Entities


def strike_pose(entity: Entity, clip: str, seconds: float) -> None:
    """Hold a pose for a while, unless the entity is busy acting."""
    if is_watched(entity) and entity.alive and entity.battle.actor is not entity:
        entity.pose(clip)
        entity.after(seconds, _relax, clip)


def _relax(entity: Entity, clip: str) -> None:
    if isinstance(entity, Entity) and entity.alive and entity.animation == clip:
        entity.pose("idle")


def sprout(entity: Entity, shift: float, seconds: float, spin: float) -> None:
    """Grow from nothing in a puff, turning `spin` degrees a frame about its upright axis."""
    if is_watched(entity):
        home = entity.position
        entity.position, entity.scale = offset(entity, shift, 0), 0
        effect(entity, "puff", offset(entity, 0, 0.5))
        turned = math.radians(spin) * seconds * 60
        growth = entity.create_tween().set_parallel()
        growth.tween_property(entity, "position", home, seconds)
        growth.tween_method(Callback.of(_grow, entity, turned), 0.0, 1.0, seconds)


def _grow(share: float, entity: Entity, turned: float) -> None:
    """A flat picture turns by narrowing. It ends facing the camera."""
    entity.scale = (share * math.cos(turned * (1 - share)), share)
