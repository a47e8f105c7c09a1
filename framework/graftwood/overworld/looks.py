"""Draw a body: its shadow, one cel of a sheet, and its emote.

Which cel shows follows from the body's age, so animation is no work for the simulation. Drawing
notes the age at which the picture next changes, and the body asks to be drawn again then.
"""

import math
from typing import TYPE_CHECKING

from graftwood import Canvas, Color
from graftwood.kit import FPS, WHITE, Cel, Sheet, Track, load_sheet
from graftwood.overworld.terrain import ABYSS

if TYPE_CHECKING:
    from graftwood.overworld.body import Body

NEVER = 2**62
_EMOTE_HEIGHT = 1.7


def _cel_at(sheet: Sheet, track: Track, frames: int) -> tuple[Cel, int]:
    """The cel that shows so far into a clip, and for how many more frames it does."""
    seconds = max(frames, 0) / FPS
    if track.loops:
        seconds %= sum(beat.seconds for beat in track.beats)
    for beat in track.beats if len(track.beats) > 1 else ():
        seconds -= beat.seconds
        if seconds < -1e-9:
            return sheet.cels[beat.cel], max(1, math.ceil(-seconds * FPS - 1e-6))
    return sheet.cels[track.beats[-1].cel], NEVER


def draw_clip(
    body: "Body",
    canvas: "Canvas",
    name: str,
    clip: str,
    since: int,
    lift: float = 0.0,
    flip: bool = False,
    color: Color = WHITE,
    angle: float | None = None,
) -> None:
    sheet = load_sheet(body.game, name)
    if sheet is None:
        return
    tracks, world = sheet.tracks, body.world
    track = tracks.get(clip) or tracks.get("idle") or next(iter(tracks.values()))
    cel, lasts = _cel_at(sheet, track, body.age - since)
    body._repaint_at_ = min(body._repaint_at_, body.age + lasts)
    texture = body.game.assets.join(name, sheet.image) if sheet.image else name
    (width, height), (left, top), (u, v, across, down) = cel.size, cel.inset, cel.region
    middle = world.foot_margin - lift - height / 2
    if angle is None:
        canvas.set_transform((0, middle), 0, (-1 if flip else 1, 1))
    else:
        canvas.set_transform((0, middle), angle, (1, -1 if math.cos(angle) < 0 else 1))
    if body.ground_height == ABYSS and body.place.y < 0:  # sinking, so cut it off at the surface
        down = min(down, body.place.y * world.unit - middle + height / 2 - top)
    if down > 0:
        corner = (left - width / 2, top - height / 2)
        canvas.draw_texture(texture, corner, region=(u, v, across, down), color=color)
    canvas.set_transform()


def draw_shadow(body: "Body", canvas: "Canvas") -> None:
    world = body.world
    if world.shadow and body.ground_height != ABYSS and "floats" not in body.traits:
        above = max(0.0, body.place.y - body.ground_height)
        size = canvas.get_texture_size(world.shadow) / (1 + above / 4)
        canvas.draw_texture(world.shadow, (-size.x / 2, above * world.unit - size.y / 2), size=size)


def draw_figure(body: "Body", canvas: "Canvas") -> None:
    if not body.sheet:
        radius = body.world.unit / 2.5
        canvas.draw_circle((0, -radius), radius, WHITE)
        canvas.draw_circle((radius / (2 if body.facing_right else -2), -radius), radius / 4, "#222")
        return
    clip = body.animation
    if body.showing_back and body.has_clip(f"{clip}_back"):
        clip += "_back"
    since, flip = body._clip_start_, not body.facing_right
    draw_clip(body, canvas, body.sheet, clip, since, flip=flip, angle=body.sprite_angle)


def draw_emote(body: "Body", canvas: "Canvas") -> None:
    if name := body.emote:
        _, since, until = body._emote_
        world = body.world
        body._repaint_at_ = min(body._repaint_at_, until + 1)
        sheet = load_sheet(body.game, world.emotes)
        if sheet and name in sheet.tracks:
            draw_clip(body, canvas, world.emotes, name, since, _EMOTE_HEIGHT * world.unit)
        else:
            text = {"alert": "!", "question": "?"}.get(name, name)
            place = (0, -_EMOTE_HEIGHT * world.unit)
            canvas.draw_text(text, place, outline="#222", align="center", valign="bottom")
