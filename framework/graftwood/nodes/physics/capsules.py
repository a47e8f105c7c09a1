"""The outline of a capsule."""

import math

from graftwood.base.problems import GraftwoodError
from graftwood.nodes.physics.shapes import Points, ellipse


def capsule(x: float, y: float, radius: float, height: float) -> Points:
    """A circle's two halves, drawn apart until it is `height` tall."""
    if not 0 < 2 * radius <= height < math.inf:
        raise GraftwoodError(
            '"capsule_height" needs a "radius" above 0, and must be at least twice that.'
        )
    half, circle = height / 2 - radius, ellipse(0.0, 0.0, radius, radius)
    return tuple((x + u, y + v + math.copysign(half, v)) for u, v in circle)
