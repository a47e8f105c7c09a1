"""Patrol, and raise the alarm on seeing the player."""

import math
from dataclasses import dataclass

from graftwood import Canvas, hookimpl, hookspec
from graftwood.overworld import Actor, Player, Vector3

ASLEEP = 5555
ALL_ROUND = 1.5
PLAYER_RADIUS = 0.3
PLAYER_HEIGHT = 1.5
ON_SCREEN = 25
"""Further from the player than this, the lit ground need not follow each step."""


@dataclass
class Vision:
    """Set these in a scene. A negative `spot_event` never spots."""

    spot_event: int = 0
    vision_length: float = 5.0
    vision_width: float = 2.5
    has_spotted: bool = False


@hookspec
def on_spotted(actor: Actor, player: Player, event: int) -> None:
    """React to a guard spotting the player. The key is the guard's `spot_event`.

    It runs once, and not again until the player has left both the guard's vision and its range.
    """


@hookimpl("do_behavior", key=("stealth_ai", 26))
def stealth_ai(actor: Actor, frequency: float = 60) -> None:
    """Keep watch for the player. A frequency of 5555 shows it asleep, but it still sees (B26)."""
    actor.run_behavior("set_path")
    if actor.force_move:
        actor.force_move.max_frames = 1000
    elif frequency == ASLEEP:
        actor.animation = "sleep"
        actor.show_emote("sleep")
    player = actor.world.player
    if player and actor.force_move and actor.distance_to(player) < ON_SCREEN:
        actor.queue_redraw()
    if player and actor.age % 3 == 0:
        if is_in_vision(actor, player):
            try_to_spot(actor, player)
        elif actor.distance_to(player) >= actor.radius:
            actor.data(Vision).has_spotted = False


@hookimpl("get_traits", key="stealth_ai")
def patrols_unseen() -> str:
    return "always_active"


@hookimpl("on_player_in_range", key="stealth_ai")
def try_to_spot(actor: Actor, player: Player) -> None:
    vision = actor.data(Vision)
    if vision.has_spotted or vision.spot_event < 0 or actor.age <= 20 or player.concealed:
        return
    if actor.can_see(player):
        vision.has_spotted = True
        actor.stop()
        event = vision.spot_event
        actor.game.hook.on_spotted(key=event, actor=actor, player=player, event=event)


def vision_box(actor: Actor) -> tuple[Vector3, Vector3, float, float]:
    """The middle of the box at the feet's height, its direction, and half its length and width."""
    vision = actor.data(Vision) if actor.has_data(Vision) else Vision()
    middle = actor.place + actor.ahead * math.floor(vision.vision_length / 2)
    return middle, actor.ahead, vision.vision_length / 2, vision.vision_width / 2


def is_in_vision(actor: Actor, player: Player) -> bool:
    middle, ahead, length, width = vision_box(actor)
    offset = player.place - middle
    in_box = (
        abs(offset.dot(ahead)) <= length + PLAYER_RADIUS
        and abs(offset.dot(ahead.turned(90))) <= width + PLAYER_RADIUS
        and 0.5 - PLAYER_HEIGHT < offset.y < 2.5
    )
    return player.interior == actor.interior and (in_box or actor.distance_to(player) <= ALL_ROUND)


@hookimpl("inspect_actor", key="stealth_ai")
def outline_vision(actor: Actor) -> dict[str, object]:
    middle, ahead, length, width = vision_box(actor)
    along, across = ahead * length, ahead.turned(90) * width
    corners = (along + across, along - across, -along - across, across - along)
    return {"vision": [middle + corner for corner in corners]}


@hookimpl("draw_actor", priority=1)
def show_vision(actor: Actor, canvas: Canvas) -> None:
    """Light the ground that it watches, as far as the first wall, beneath its figure."""
    if actor.behavior != "stealth_ai" or actor.conditions:
        return
    middle, ahead, length, width = vision_box(actor)
    world, height, strips = actor.world, actor.world.get_height, 5
    across = ahead.turned(90) * (2 * width / strips)
    reach = (middle - actor.place).length() + length
    for strip in range(strips):
        start, seen = across * (strip - strips / 2), 0.0
        x, y, z = actor.place + start + across / 2
        while seen < reach and height((x + ahead.x * seen, y, z + ahead.z * seen)) < y + 1:
            seen = min(seen + 0.25, reach)
        end = start + ahead * seen
        corners = (start, start + across, end + across, end)
        canvas.draw_polygon([world.project(corner) for corner in corners], "#ffd75e55")
