"""Drawing what is not in a grid: a Tiled map's image layers, tile objects and text."""

import math
from typing import TYPE_CHECKING

import numpy as np

from graftwood.drawing.batch import Batch
from graftwood.nodes.physics.shapes import Bounds
from graftwood.nodes.tilemap.model import Layer, Thing
from graftwood.nodes.tilemap.tiles import FLIP_H, FLIP_V, TileSet
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas

_MOST_REPEATS = 512


def paint_image(canvas: "Canvas", layer: Layer, seen: Bounds) -> None:
    """Draw the image once, or as often as fills `seen`."""
    starts = []
    for axis, length in enumerate(canvas.get_texture_size(layer.image)):
        first, last = (math.floor(edge / length) for edge in seen[axis::2])
        count = min(last + 1 - first, _MOST_REPEATS)
        starts.append((first + np.arange(count)) * length if layer.repeat[axis] else np.zeros(1))
    x, y = np.meshgrid(*starts)
    canvas.draw_batch(Batch(layer.image, x.ravel(), y.ravel(), cull=False))


def paint_things(
    canvas: "Canvas", things: list[Thing], tiles: TileSet, clock: int, shift: Vector2, sort: bool
) -> None:
    for thing in things:
        if sort:
            canvas.set_sort_origin(thing.foot)
        canvas.set_transform(thing.position + shift, thing.rotation)
        if thing.text:
            canvas.draw_text(**thing.text)
        elif (tile := tiles[thing.code]).frames:
            texture, region = tile.frames[tile.frame_at(clock)]
            canvas.draw_texture(
                texture,
                thing.size / -2,
                region=region,
                size=thing.size,
                flip_h=bool(thing.code & FLIP_H),
                flip_v=bool(thing.code & FLIP_V),
            )
