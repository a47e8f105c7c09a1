"""What the stage hands to the GPU. Nothing here needs GL."""

from collections.abc import Sequence
from typing import NamedTuple

from graftwood.drawing.colors import Rgba
from graftwood.drawing.quads import Quads
from graftwood.drawing.transform import Transform
from graftwood.view.finishes import UNFINISHED, Finish

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""

UNTINTED = (1.0, 1.0, 1.0, 1.0)


class Draw(NamedTuple):
    """One instanced draw call. `transform` leads to the window's pixels."""

    quads: Quads
    transform: Transform
    color: Rgba = UNTINTED
    finish: Finish = UNFINISHED
    scenery: "Scenery | None" = None


class Lamp(NamedTuple):
    """One light, and the quads that cover where it does not reach, in the window's pixels."""

    glow: Draw
    bounds: Bounds
    shadows: Quads | None
    source: tuple[float, float, float, float]
    """x, y, height and 1. For a directional light, the way toward it and 0."""
    taps: int
    """How many looks to each side soften a shadow."""
    spread: float
    """How far apart those are: in radians, or in pixels for a directional light."""


class Scenery(NamedTuple):
    """What the draws of one layer share. Only a layer with light or a shader has one."""

    to_window: Transform
    ambient: Rgba = UNTINTED
    lamps: tuple[Lamp, ...] = ()
    draws: Sequence[Draw] = ()
    """All of the layer's, since those with normal maps are lit together."""
