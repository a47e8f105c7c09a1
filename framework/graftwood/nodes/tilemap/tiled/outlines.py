"""The shapes of Tiled's objects, in a map or in the collision editor."""

from typing import Any

from pytiled_parser import tiled_object as shapes

from graftwood.drawing.transform import Transform
from graftwood.nodes.physics.shapes import Points, ellipse, rectangle


def isometric(width: float, height: float, x: float, y: float) -> Transform:
    """From an isometric map's own pixels, a tile's height to each side of a cell, to the screen."""
    across = width / height / 2
    return Transform(across, 0.5, -across, 0.5, x, y)


def kind_of(thing: shapes.TiledObject) -> Any:
    kind = type(thing).__name__.lower()
    return "point" if kind in ("rectangle", "ellipse") and not any(thing.size) else kind


def outline_of(thing: shapes.TiledObject) -> Points:
    """From the object's position, before its rotation."""
    width, height = thing.size
    if isinstance(thing, shapes.Polygon | shapes.Polyline):
        return tuple((float(x), float(y)) for x, y in thing.points)
    if kind_of(thing) == "point":
        return ()
    if isinstance(thing, shapes.Ellipse):
        return ellipse(width / 2, height / 2, width / 2, height / 2)
    return rectangle(0.0, 0.0, width, height)
