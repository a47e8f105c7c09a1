"""Exact tests between two convex shapes.

Each pair of shapes becomes a few slabs: along each axis, the range of distances at which they
overlap. They overlap when the distance between them lies in every slab, so every test here is
one of a point against slabs.
"""

import math
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from graftwood.nodes.physics.shapes import Bounds, Convex, distinct_axes
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.nodes.node2d import Node2D

SKIN = 1e-6
"""Shapes no deeper in each other than this only touch. It absorbs rounding, so that a body can
rest exactly on a floor and slide over the seams between tiles."""


class Part(NamedTuple):
    """A convex piece of a body, an area or a tile, at its place in the world."""

    shape: Convex
    x: float
    y: float
    owner: "Node2D"
    up: Vector2 | None = None
    """For a one-way part, the side on which it is solid."""
    margin: float = 0.0
    cell: tuple[int, int] | None = None

    def moved(self, x: float, y: float) -> "Part":
        return Part(self.shape, self.x + x, self.y + y, self.owner)


class Collision2D(NamedTuple):
    """What a body or a ray met. `position` is global, and `normal` points out of `collider`."""

    collider: "Node2D"
    normal: Vector2
    position: Vector2
    cell: tuple[int, int] | None = None
    """The cell that was met, if `collider` is a layer of a tile map."""


def bounds_of(parts: list[Part]) -> Bounds:
    if len(parts) == 1:
        x, y, (a, b, c, d) = parts[0].x, parts[0].y, parts[0].shape.bounds
        return x + a, y + b, x + c, y + d
    left = top = math.inf
    right = bottom = -math.inf
    for part in parts:
        x, y, (a, b, c, d) = part.x, part.y, part.shape.bounds
        left, top = min(left, x + a), min(top, y + b)
        right, bottom = max(right, x + c), max(bottom, y + d)
    return left, top, right, bottom


@lru_cache(maxsize=8192)
def _slabs(mover: Convex, fixed: Convex) -> tuple[tuple[float, float, float, float], ...]:
    slabs = []
    for x, y in distinct_axes(fixed.axes + mover.axes):
        (low, high), (near, far) = fixed.span(x, y), mover.span(x, y)
        slabs.append((x, y, low - far, high - near))
    return tuple(slabs)


def overlap(mover: Part, fixed: Part) -> bool:
    dx, dy = mover.x - fixed.x, mover.y - fixed.y
    for x, y, low, high in _slabs(mover.shape, fixed.shape):
        if not low + SKIN < dx * x + dy * y < high - SKIN:
            return False
    return True


def way_out(mover: Part, fixed: Part) -> Vector2:
    """The direction in which two overlapping parts come apart soonest."""
    dx, dy = mover.x - fixed.x, mover.y - fixed.y
    ways = []
    for x, y, low, high in _slabs(mover.shape, fixed.shape):
        along = dx * x + dy * y
        ways += [(along - low, 0.0 - y, 0.0 - x), (high - along, y, x)]
    _, y, x = min(ways)
    return Vector2(x, y)


def clearance(mover: Part, fixed: Part, way: Vector2) -> float:
    """How far `mover` must go along `way` to be out of `fixed`."""
    dx, dy = mover.x - fixed.x, mover.y - fixed.y
    return min(
        ((high if speed > 0 else low) - dx * x - dy * y) / speed
        for x, y, low, high in _slabs(mover.shape, fixed.shape)
        if (speed := way.x * x + way.y * y)
    )


def sweep(mover: Part, fixed: Part, motion: Vector2) -> tuple[float, float, Vector2] | None:
    """The shares of `motion` at which `mover` would sink in and would first touch, and the normal.

    The hit that counts is the first to sink in. At a seam a face and a corner touch at once, and
    this puts the face first. Parts that already overlap block only what would go deeper.
    """
    dx, dy, (mx, my) = mover.x - fixed.x, mover.y - fixed.y, motion
    sinks, leaves, touches, nx, ny = -math.inf, 1.0, 0.0, 0.0, 0.0
    for x, y, low, high in _slabs(mover.shape, fixed.shape):
        along, speed = dx * x + dy * y, mx * x + my * y
        if not speed:
            if not low + SKIN < along < high - SKIN:
                return None
            continue
        if speed < 0:
            x, y, low, high, along, speed = -x, -y, -high, -low, -along, -speed
        if (time := (low + SKIN - along) / speed) > sinks:
            sinks, touches, nx, ny = time, (low - along) / speed, 0.0 - x, 0.0 - y
        leaves = min(leaves, (high - SKIN - along) / speed)
    if sinks >= leaves or leaves <= 0:
        return None
    if sinks < 0:
        normal = way_out(mover, fixed)
        return (0.0, 0.0, normal) if fixed.up is None and normal.dot(motion) < -SKIN else None
    normal = Vector2(nx, ny)
    return (sinks, max(touches, 0.0), normal) if _is_solid_side(fixed, normal) else None


def ray(start: Vector2, motion: Vector2, fixed: Part) -> tuple[float, Vector2] | None:
    """The share of `motion` at which a ray enters a part, and the normal there.

    A ray along an edge belongs to the part above it or left of it. So it cannot slip between two
    tiles, and yet can skim a floor.
    """
    enters, leaves, normal = -math.inf, math.inf, Vector2()
    for x, y in fixed.shape.axes:
        if x + y < 0:
            x, y = -x, -y
        low, high = fixed.shape.span(x, y)
        along, speed = (start.x - fixed.x) * x + (start.y - fixed.y) * y, motion.dot((x, y))
        if not speed:
            if not low + SKIN < along <= high + SKIN:
                return None
            continue
        if speed < 0:
            x, y, low, high, along, speed = -x, -y, -high, -low, -along, -speed
        if (time := (low - along) / speed) > enters:
            enters, normal = time, Vector2(0.0 - x, 0.0 - y)
        leaves = min(leaves, (high - along) / speed)
    slack = SKIN / motion.length()
    if -slack <= enters <= min(leaves, 1.0) + slack and leaves > slack:
        return (max(enters, 0.0), normal) if _is_solid_side(fixed, normal) else None
    return None


def collision(mover: Part, fixed: Part, normal: Vector2) -> Collision2D:
    """Describe two parts that touch. The position is the middle of where they do."""
    nx, ny = normal
    _, start, end = _face(mover.shape, -nx, -ny)
    own = mover.y * nx - mover.x * ny
    top, low, high = _face(fixed.shape, nx, ny)
    top, other = top + fixed.x * nx + fixed.y * ny, fixed.y * nx - fixed.x * ny
    middle = (max(own - end, other + low) + min(own - start, other + high)) / 2
    position = Vector2(top * nx - middle * ny, top * ny + middle * nx)
    return Collision2D(fixed.owner, normal, position, fixed.cell)


@lru_cache(maxsize=4096)
def _face(shape: Convex, nx: float, ny: float) -> tuple[float, float, float]:
    """How far a shape reaches along a normal, and from where to where across it there."""
    top = shape.span(nx, ny)[1]
    face = [y * nx - x * ny for x, y in shape.points if x * nx + y * ny > top - SKIN]
    return top, min(face), max(face)


def _is_solid_side(part: Part, normal: Vector2) -> bool:
    return part.up is None or normal.dot(part.up) > 0.1
