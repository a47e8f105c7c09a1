"""Moving a body's shape through the world: how far it gets, and how it gets out of a wall.

This runs for every body on every frame, so points and motions are pairs of plain floats.
"""

import math
from collections.abc import Collection

from graftwood.nodes.physics.contact import (
    SKIN,
    Collision2D,
    Part,
    clearance,
    collision,
    overlap_at,
    sweep,
    way_out,
)
from graftwood.nodes.physics.shapes import Convex
from graftwood.nodes.physics.stands import Boxed, Stand
from graftwood.nodes.physics.world import World, strides
from graftwood.scene.node import Node
from graftwood.scene.vector import Vector2

_SIDES = (Vector2(0.0, -1.0), Vector2(-1.0, 0.0), Vector2(1.0, 0.0), Vector2(0.0, 1.0))
_SHORT = 24.0
_NEVER = math.inf
_NOWHERE = (math.inf, math.inf, -math.inf, -math.inf)
_BURIED = 8
"""A body under more tiles than this, whichever way it looks, stays where it is."""

Hit = tuple[float, tuple[float, float], Part, Convex]
"""How much of the motion was free, the normal, the part that was met, and the shape that met it."""


class Mover:
    """A body's shape on trial. It has gone `gone_x` and `gone_y`; the node itself is not moved."""

    __slots__ = ("_around", "_known", "_stand", "exclude", "gone_x", "gone_y", "mask", "one_ways",
                 "world", "x", "y")  # fmt: skip

    def __init__(
        self,
        world: World,
        stand: Stand,
        mask: int,
        exclude: Collection[Node],
        reach: float,
    ) -> None:
        """With a short `reach`, it asks the world once for all that moves within that may meet."""
        self.world, self._stand, self.mask = world, stand, mask
        self.exclude, self.x, self.y = exclude, stand.x, stand.y
        self.gone_x = self.gone_y = 0.0
        self.one_ways = True
        if reach < _SHORT and stand.model:
            left, top, right, bottom = stand.bounds
            self._around = left - reach, top - reach, right + reach, bottom + reach
            self._known = world.boxes(self._around, mask, exclude)
        else:
            self._around, self._known = _NOWHERE, []

    def shift(self, x: float, y: float) -> None:
        """Go, whatever is in the way."""
        self.x += x
        self.y += y
        self.gone_x += x
        self.gone_y += y

    def move(self, x: float, y: float) -> Hit | None:
        """Go as far as is free."""
        hit = self.cast(x, y)
        if hit is None:
            self.shift(x, y)
        elif share := hit[0]:
            self.shift(x * share, y * share)
        return hit

    def cast(self, x: float, y: float, through: Collection[Node] = ()) -> Hit | None:
        """The first thing in the way."""
        stand, u, v = self._stand, self.x, self.y
        if not ((x or y) and stand.model):
            return None
        a, b, c, d = stand.reach
        if abs(x) + abs(y) < _SHORT:
            left, right = u + a + x if x < 0.0 else u + a, u + c if x < 0.0 else u + c + x
            top, bottom = v + b + y if y < 0.0 else v + b, v + d if y < 0.0 else v + d + y
            return self._first(left, top, right, bottom, x, y, through, _NEVER, None)[1]
        soonest, best = _NEVER, None
        for bounds, end in strides((u + a, v + b, u + c, v + d), Vector2(x, y)):
            soonest, best = self._first(*bounds, x, y, through, soonest, best)
            if soonest <= end:
                break
        return best

    def contact(self, hit: Hit, x: float = 0.0, y: float = 0.0) -> Collision2D:
        """Describe what `move` met, or what a `cast` of `x` and `y` did."""
        share, normal, fixed, shape = hit
        return collision(shape, self.x + x * share, self.y + y * share, fixed, normal)

    def recover(self, x: float, y: float) -> list[Collision2D]:
        """Get out of whatever has come to overlap the shape, by the shortest way that is free.

        `x` and `y` are the motion that it is about to make.
        """
        inside = self._inside(self.x, self.y)
        return self._get_out(inside, x, y) if inside else []

    def _get_out(self, inside: list[tuple[Part, Part]], x: float, y: float) -> list[Collision2D]:
        for part, fixed in inside:
            if fixed.up and fixed.up.dot((x, y)) <= 0:
                depth = clearance(part, fixed, fixed.up)
                if depth <= fixed.margin + SKIN and self.cast(*fixed.up * depth) is None:
                    self.shift(*fixed.up * depth)
                    inside = self._inside(self.x, self.y)
                    break
        inside = [(part, fixed) for part, fixed in inside if fixed.up is None]
        if not inside:
            return []
        owners = {fixed.owner for _, fixed in inside}
        outs = (way_out(p.shape, p.x - fixed.x, p.y - fixed.y, fixed) for p, fixed in inside)
        ways = dict.fromkeys([*_SIDES, *outs])
        exits = [(far, way) for way in ways if (far := self._escape(way, owners)) is not None]
        if not exits:
            return []
        distance, way = min(exits, key=lambda exit: exit[0])
        part, fixed = max(inside, key=lambda pair: clearance(pair[0], pair[1], way))
        self.shift(*way * distance)
        return [collision(part.shape, self.x, self.y, fixed, way)]

    def _first(
        self,
        left: float,
        top: float,
        right: float,
        bottom: float,
        x: float,
        y: float,
        through: Collection[Node],
        soonest: float,
        best: Hit | None,
    ) -> tuple[float, Hit | None]:
        """Leaves out what only touches these bounds, such as the floor under a level move."""
        for a, b, c, d, fixed in self._near(left, top, right, bottom):
            if not (b < bottom and a < right and c > left and d > top):
                continue
            if (through and fixed.owner in through) or (not self.one_ways and fixed.up):
                continue
            for shape in self._stand.shapes:
                met = sweep(shape, self.x - fixed[1], self.y - fixed[2], fixed, x, y)
                if met and met[0] < soonest:
                    soonest, best = met[0], (met[1], met[2], fixed, shape)
        return soonest, best

    def _near(self, left: float, top: float, right: float, bottom: float) -> list[Boxed]:
        a, b, c, d = self._around
        if a <= left and b <= top and right <= c and bottom <= d:
            return self._known
        return self.world.boxes((left, top, right, bottom), self.mask, self.exclude)

    def _inside(self, x: float, y: float) -> list[tuple[Part, Part]]:
        """Each own part and the other's that it would overlap, were the shape at `x` and `y`."""
        stand, found = self._stand, []
        a, b, c, d = stand.reach
        left, top, right, bottom = x + a, y + b, x + c, y + d
        for a, b, c, d, fixed in self._near(left, top, right, bottom) if stand.model else ():
            if b < bottom and a < right and c > left and d > top:
                for index, shape in enumerate(stand.shapes):
                    is_in = overlap_at(shape, x - fixed[1], y - fixed[2], fixed[0])
                    if is_in and not getattr(fixed.owner, "_gives_way_", False):
                        found.append((stand.parts_at(x, y)[index], fixed))
        return found

    def _escape(self, way: Vector2, owners: Collection[Node]) -> float | None:
        """How far along `way` the shape is free, if nothing but `owners` lies between."""
        distance = 0.0
        for _ in range(_BURIED):
            x, y = way * distance
            inside = self._inside(self.x + x, self.y + y)
            depths = [clearance(part, fixed, way) for part, fixed in inside if fixed.up is None]
            if not depths:
                return None if self.cast(x, y, owners) else distance
            distance += max(depths)
        return None
