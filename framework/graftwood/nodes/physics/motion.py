"""Moving a body's shape through the world: how far it gets, and how it gets out of a wall."""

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
from graftwood.nodes.physics.world import World, strides
from graftwood.scene.node import Node
from graftwood.scene.vector import Vector2

_SIDES = (Vector2(0.0, -1.0), Vector2(-1.0, 0.0), Vector2(1.0, 0.0), Vector2(0.0, 1.0))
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

    def shift(self, motion: Vector2) -> None:
        """Go, whatever is in the way."""
        if motion.x or motion.y:
            self.parts = [part.moved(*motion) for part in self.parts]
            self.travel += motion

    def move(self, motion: Vector2) -> Hit | None:
        """Go as far as is free."""
        hit = self.cast(motion)
        self.shift(motion * hit.share if hit else motion)
        return hit

    def cast(self, motion: Vector2, through: Collection[Node] = ()) -> Hit | None:
        """The first thing in the way."""
        if not self.parts or not (motion.x or motion.y):
            return None
        best: tuple[tuple[float, float, Vector2], Part, Part] | None = None
        for bounds, end in strides(bounds_of(self.parts), motion):
            for fixed in self.world.near(bounds, self.mask, self.exclude):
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
        return Hit(share, collision(part.moved(*motion * share), fixed, normal), fixed)

    def recover(self, motion: Vector2) -> list[Collision2D]:
        """Get out of whatever has come to overlap the shape, by the shortest way that is free."""
        inside = self._inside(self.parts)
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

    def _inside(self, parts: list[Part]) -> list[tuple[Part, Part]]:
        near = self.world.near(bounds_of(parts), self.mask, self.exclude) if parts else []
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
