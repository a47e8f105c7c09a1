"""The force move: a standing order to walk to a point, carried out over later frames."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from graftwood.kit import FPS
from graftwood.overworld.vector import Vector3

if TYPE_CHECKING:
    from graftwood.overworld.actor import Actor

OVERSHOOT = 0.4
ARRIVAL = 0.3
"""The squared distance from the spot at which the move is over."""


@dataclass
class ForceMove:
    """What `actor.move_to` orders. It heads for `spot`, a little past `point`, and slows near it.

    Once `frames` passes `max_frames` the actor is put on the spot; None means never.
    """

    point: Vector3
    spot: Vector3
    multiplier: float = 1.0
    """Multiplies the actor's `speed`."""
    max_frames: int | None = 500
    stops_at_walls: bool = False
    """Whether a wall ahead ends the move."""
    frames: int = 0


def steer(actor: "Actor", move: ForceMove) -> None:
    """Set the actor's velocity for this frame, or end the move."""
    x, z = move.spot[0] - actor.place[0], move.spot[2] - actor.place[2]
    squared = x * x + z * z
    move.frames += 1
    if squared <= ARRIVAL or (move.stops_at_walls and actor.wall_ahead()):
        actor.stop()
    elif move.max_frames is not None and move.frames > move.max_frames:
        actor.stop()
        actor.warp(move.spot)
    else:
        distance = math.sqrt(squared)
        pace = min(actor.speed * move.multiplier * min(squared, 1.0), distance * FPS) / distance
        actor._vx_, actor._vz_ = x * pace, z * pace
        actor.heading = Vector3(x / distance, 0.0, z / distance)
        actor._face_(x, z)
