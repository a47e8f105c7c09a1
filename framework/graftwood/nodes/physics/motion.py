"""Moving a body's shape through the world: how far it gets, and how it gets out of a wall."""

import math
from collections.abc import Collection
from typing import NamedTuple

from graftwood.nodes.physics.contact import (
    SKIN,
    Collision2D,
    Part,
    bounds_of,
    clearance,
    collision,
    overlap,
    sweep,
    way_out,
)
from graftwood.nodes.physics.shapes import Bounds
from graftwood.nodes.physics.world import World, strides
from graftwood.scene.node import Node
from graftwood.scene.vector import Vector2

_SIDES = (Vector2(0.0, -1.0), Vector2(-1.0, 0.0), Vector2(1.0, 0.0), Vector2(0.0, 1.0))
_SHORT = 24
_NOWHERE = (math.inf, math.inf, -math.inf, -math.inf)
_BURIED = 8
"""A body under more tiles than this, whichever way it looks, stays where it is."""


class Hit(NamedTuple):
    share: float
    """How much of the motion was free."""
    collision: Collision2D
    part: Part


class Mover:
    """A body's shape on trial. `travel` is how far it has gone; the node itself is not moved."""

    def __init__(self, world: World, parts: list[Part], mask: int, exclude: Collection[Node]):
        self.world, self.parts, self.mask, self.exclude = world, parts, mask, exclude
        self.travel = Vector2()
        self.one_ways = True
        self._bounds = bounds_of(parts)
        self._known: tuple[Bounds, list[Part]] | None = None

    def look_around(self, reach: float) -> None:
        """Ask the world once for all that a few short moves may meet."""
        if self.parts and reach < _SHORT:
            left, top, right, bottom = self._bounds
            around = left - reach, top - reach, right + reach, bottom + reach
            self._known = around, self.world.near(around, self.mask, self.exclude)

    def shift(self, motion: Vector2) -> None:
        """Go, whatever is in the way."""
        if motion.x or motion.y:
            self.parts = [part.moved(*motion) for part in self.parts]
            self.travel += motion
            self._bounds = bounds_of(self.parts)

    def move(self, motion: Vector2) -> Hit | None:
        """Go as far as is free."""
        hit = self.cast(motion)
        if hit is None or hit.share:
            self.shift(motion * hit.share if hit else motion)
        return hit

    def cast(self, motion: Vector2, through: Collection[Node] = ()) -> Hit | None:
        """The first thing in the way."""
        if not self.parts or not (motion.x or motion.y):
            return None
        best: tuple[tuple[float, float, Vector2], Part, Part] | None = None
        (x, y), (left, top, right, bottom) = motion, self._bounds
        left, right = (left + x, right) if x < 0 else (left, right + x)
        top, bottom = (top + y, bottom) if y < 0 else (top, bottom + y)
        whole = [((left, top, right, bottom), 1.0)]
        for bounds, end in whole if abs(x) + abs(y) < _SHORT else strides(self._bounds, motion):
            for fixed in self._near(bounds):
                if fixed.owner in through or (fixed.up and not self.one_ways):
                    continue
                for part in self.parts:
                    met = sweep(part, fixed, motion)
                    if met and (best is None or met[0] < best[0][0]):
                        best = met, part, fixed
            if best and best[0][0] <= end:
                break
        if best is None:
            return None
        (_, share, normal), part, fixed = best
        part = part.moved(x * share, y * share) if share else part
        return Hit(share, collision(part, fixed, normal), fixed)

    def recover(self, motion: Vector2) -> list[Collision2D]:
        """Get out of whatever has come to overlap the shape, by the shortest way that is free."""
        if not (inside := self._inside(self.parts)):
            return []
        for part, fixed in inside:
            if fixed.up and fixed.up.dot(motion) <= 0:
                depth = clearance(part, fixed, fixed.up)
                if depth <= fixed.margin + SKIN and self.cast(fixed.up * depth) is None:
                    self.shift(fixed.up * depth)
                    inside = self._inside(self.parts)
                    break
        inside = [(part, fixed) for part, fixed in inside if fixed.up is None]
        if not inside:
            return []
        owners = {fixed.owner for _, fixed in inside}
        ways = dict.fromkeys([*_SIDES, *(way_out(part, fixed) for part, fixed in inside)])
        exits = [(far, way) for way in ways if (far := self._escape(way, owners)) is not None]
        if not exits:
            return []
        distance, way = min(exits, key=lambda exit: exit[0])
        part, fixed = max(inside, key=lambda pair: clearance(pair[0], pair[1], way))
        self.shift(way * distance)
        return [collision(part.moved(*way * distance), fixed, way)]

    def _near(self, bounds: Bounds) -> list[Part]:
        """Also leaves out what only touches `bounds`, such as the floor under a level move."""
        left, top, right, bottom = bounds
        (a, b, c, d), parts = self._known or (_NOWHERE, [])
        if not (a <= left and b <= top and right <= c and bottom <= d):
            parts = self.world.near(bounds, self.mask, self.exclude)
        found = []
        for part in parts:
            x, y, (a, b, c, d) = part.x, part.y, part.shape.bounds
            if y + b < bottom and x + a < right and x + c > left and y + d > top:
                found.append(part)
        return found

    def _inside(self, parts: list[Part]) -> list[tuple[Part, Part]]:
        near = self._near(bounds_of(parts)) if parts else []
        near = [p for p in near if not getattr(p.owner, "_gives_way_", False)]
        return [(part, fixed) for fixed in near for part in parts if overlap(part, fixed)]

    def _escape(self, way: Vector2, owners: Collection[Node]) -> float | None:
        """How far along `way` the shape is free, if nothing but `owners` lies between."""
        distance = 0.0
        for _ in range(_BURIED):
            inside = self._inside([part.moved(*way * distance) for part in self.parts])
            depths = [clearance(part, fixed, way) for part, fixed in inside if fixed.up is None]
            if not depths:
                return None if self.cast(way * distance, owners) else distance
            distance += max(depths)
        return None
