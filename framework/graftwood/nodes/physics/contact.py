"""Exact tests between two convex shapes.

Each pair of shapes becomes a few slabs: along each axis, the range of distances at which they
overlap. They overlap when the distance between them lies in every slab, so every test here is
one of a point against slabs.
"""

import math
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from graftwood.nodes.physics.shapes import Bounds, Convex, distinct_axes
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.nodes.node2d import Node2D

SKIN = 1e-6
"""Shapes no deeper in each other than this only touch. It absorbs rounding, so that a body can
rest exactly on a floor and slide over the seams between tiles."""

_new = tuple.__new__
_NEVER = -math.inf

_Slab = tuple[float, float, float, float, tuple[float, float]]
"""An axis, the range along it in which two shapes overlap, and that in which they touch."""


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
def _slabs(mover: Convex, fixed: Convex) -> tuple[_Slab, ...]:
    slabs = []
    for x, y in distinct_axes(fixed.axes + mover.axes):
        (low, high), (near, far) = fixed.span(x, y), mover.span(x, y)
        low, high = low - far, high - near
        slabs.append((x, y, low + SKIN, high - SKIN, (low, high)))
    return tuple(slabs)


def overlap(mover: Part, fixed: Part) -> bool:
    return overlap_at(mover.shape, mover.x - fixed.x, mover.y - fixed.y, fixed.shape)


def overlap_at(mover: Convex, dx: float, dy: float, fixed: Convex) -> bool:
    for x, y, low, high, _ in _slabs(mover, fixed):  # noqa: SIM110
        if not low < dx * x + dy * y < high:
            return False
    return True


def way_out(mover: Convex, dx: float, dy: float, fixed: Part) -> Vector2:
    """The direction in which a shape that is so far from `fixed` comes out of it soonest."""
    ways = []
    for x, y, _, _, (low, high) in _slabs(mover, fixed.shape):
        along = dx * x + dy * y
        ways += [(along - low, 0.0 - y, 0.0 - x), (high - along, y, x)]
    _, y, x = min(ways)
    return Vector2(x, y)


def clearance(mover: Part, fixed: Part, way: Vector2) -> float:
    """How far `mover` must go along `way` to be out of `fixed`."""
    dx, dy = mover.x - fixed.x, mover.y - fixed.y
    return min(
        ((high if speed > 0 else low) - dx * x - dy * y) / speed
        for x, y, _, _, (low, high) in _slabs(mover.shape, fixed.shape)
        if (speed := way.x * x + way.y * y)
    )


def sweep(
    mover: Convex, dx: float, dy: float, fixed: Part, mx: float, my: float
) -> tuple[float, float, tuple[float, float]] | None:
    """The shares of a motion at which `mover` would sink in and would first touch, and the normal.

    It starts `dx` and `dy` from `fixed`, and goes `mx` and `my`. The hit that counts is the first
    to sink in. At a seam a face and a corner touch at once, and this puts the face first. Parts
    that already overlap block only what would go deeper.
    """
    sinks, leaves, reach = _NEVER, 1.0, abs(mx) + abs(my) + SKIN
    for x, y, low, high, edges in _slabs(mover, fixed[0]):
        along = dx * x + dy * y
        if along - low > reach and high - along > reach:
            continue
        speed = mx * x + my * y
        if low < along and along < high:
            if speed > high - along:
                time = (high - along) / speed
            elif speed < low - along:
                time = (low - along) / speed
            else:
                continue
        else:
            if along <= low and speed > 0.0:
                enters, time = (low - along) / speed, (high - along) / speed
            elif along >= high and speed < 0.0:
                enters, time = (high - along) / speed, (low - along) / speed
            else:
                return None
            if enters > sinks:
                sinks, face = enters, (x, y, along, speed, edges)
        if time < leaves:
            leaves = time
        if sinks >= leaves or leaves <= 0.0:
            return None
    if sinks < 0.0:
        out = way_out(mover, dx, dy, fixed)
        return (0.0, 0.0, out) if fixed.up is None and out.dot((mx, my)) < -SKIN else None
    x, y, along, speed, (low, high) = face
    if speed > 0.0:
        touches, normal = (low - along) / speed, (0.0 - x, 0.0 - y)
    else:
        touches, normal = (along - high) / -speed, (0.0 + x, 0.0 + y)
    if fixed[4] is None or _is_solid_side(fixed, Vector2(*normal)):
        return sinks, 0.0 if touches < 0.0 else touches, normal
    return None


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


def collision(
    mover: Convex, x: float, y: float, fixed: Part, normal: tuple[float, float]
) -> Collision2D:
    """Describe a shape at `x` and `y` that touches a part. The position is the middle of that."""
    shape, u, v, owner, _, _, cell = fixed
    nx, ny, normal, start, end, top, low, high = _faces(mover, shape, normal)
    own, top, other = y * nx - x * ny, top + u * nx + v * ny, v * nx - u * ny
    start, end, low, high = own - start, own - end, other + low, other + high
    middle = ((low if low > end else end) + (high if high < start else start)) / 2
    position = _new(Vector2, (top * nx - middle * ny + 0.0, top * ny + middle * nx + 0.0))
    return _new(Collision2D, (owner, normal, position, cell))


@lru_cache(maxsize=4096)
def _faces(mover: Convex, fixed: Convex, normal: tuple[float, float]) -> tuple[Any, ...]:
    """A normal's parts, that as a vector, and the two faces that meet along it."""
    nx, ny = normal[0] + 0.0, normal[1] + 0.0  # zero has one sign, whichever was asked for first
    return (nx, ny, Vector2(nx, ny), *_face(mover, -nx, -ny)[1:], *_face(fixed, nx, ny))


def _face(shape: Convex, nx: float, ny: float) -> tuple[float, float, float]:
    """How far a shape reaches along a normal, and from where to where across it there."""
    top = shape.span(nx, ny)[1]
    face = [y * nx - x * ny for x, y in shape.points if x * nx + y * ny > top - SKIN]
    return top, min(face), max(face)


def _is_solid_side(part: Part, normal: Vector2) -> bool:
    return part.up is None or normal.dot(part.up) > 0.1
