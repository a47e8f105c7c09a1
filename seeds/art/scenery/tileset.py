"""Lays the overworld's tiles out as one atlas, one kind to a row."""

from functools import partial

from . import heights, terrain
from .canvas import Canvas
from .export import Picture
from .heights import ENDS
from .terrain import autotile


def atlas() -> Picture:
    clips: dict[str, list[Canvas]] = {
        "grass": terrain.grass(),
        "bridge_ew": [heights.bridge(*ends, crossing_east=True) for ends in ENDS],
        "bridge_ns": [heights.bridge(*ends, crossing_east=False) for ends in ENDS],
        "shadow": heights.shadows(),
    }
    flat = (terrain.dirt, terrain.moss, terrain.flagstone, terrain.soil, terrain.ice, terrain.pit)
    for paint in (*flat, heights.rim, heights.wall_top):
        clips[paint.__name__] = autotile(paint)
    for frame in range(4):
        clips[f"water_{frame}"] = autotile(partial(terrain.water, frame=frame))
    clips["cliff_top"] = [heights.cliff(*ends, turf=True) for ends in ENDS]
    clips["cliff"] = [heights.cliff(*ends, turf=False) for ends in ENDS]
    clips["wall_face"] = [heights.wall_face(*ends) for ends in ENDS]
    return Picture("tiles", clips, "The atlas; each clip names a row.", ms=220)
