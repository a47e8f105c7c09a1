"""Exact shortest paths through a polygon with holes.

Such a path bends only at corners that jut into the polygon, and only grazes them. This is A* over
those corners, which tests a line of sight only when the search comes to rely on it. Importing this
module imports shapely.
"""

import heapq
import zlib
from typing import Any

import numpy as np
import shapely

from graftwood.scene.vector import Vector2

_SLACK = 1e-4
"""How far a path may stray outside, so that rounding never closes a way along an edge."""


class Island:
    """One connected piece of floor."""

    def __init__(self, polygon: shapely.Polygon) -> None:
        self.polygon = polygon
        self._roomy = polygon.buffer(_SLACK, join_style="mitre")
        shapely.prepare(self._roomy)
        turned = shapely.orient_polygons(polygon)
        rings = [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(turned)]
        points = np.concatenate(rings)
        back = np.concatenate([np.roll(ring, 1, axis=0) for ring in rings]) - points
        on = np.concatenate([np.roll(ring, -1, axis=0) for ring in rings]) - points
        juts = _cross(back, on) > 0
        self._corners, self._back, self._on = points[juts], _unit(back[juts]), _unit(on[juts])

    def nearest(self, point: Vector2) -> Vector2:
        if shapely.intersects_xy(self._roomy, *point):
            return point
        return Vector2(*shapely.shortest_line(self.polygon, shapely.Point(point)).coords[0])

    def path(self, start: Vector2, end: Vector2) -> list[Vector2]:
        """Both must be on this island."""
        if start == end or self._roomy.covers(shapely.LineString([start, end])):
            return [start, end]
        points = np.vstack([self._corners, end, start])
        goal, first = len(points) - 2, len(points) - 1
        left = _length(points - end)
        came = {first: first}
        is_open = np.ones(goal + 1, bool)
        queue: list[tuple[float, int, int]] = []
        fans: dict[int, tuple[Any, Any]] = {}

        def reach(at: int, walked: float) -> None:
            ways = points[:first] - points[at]
            wanted = is_open.copy()
            wanted[:goal] &= _grazes(ways[:goal], self._back, self._on)
            if at != first:
                wanted &= _grazes(ways, self._back[at], self._on[at])
            others = np.flatnonzero(wanted)
            totals = walked + _length(ways[others]) + left[others]
            order = np.argsort(totals, kind="stable")
            fans[at] = others[order], totals[order]
            offer(at, 0)

        def offer(at: int, index: int) -> None:
            others, totals = fans[at]
            while index < len(others) and not is_open[others[index]]:
                index += 1
            if index < len(others):
                heapq.heappush(queue, (float(totals[index]), at, index))

        reach(first, 0.0)
        while queue and goal not in came:
            total, at, index = heapq.heappop(queue)
            to = int(fans[at][0][index])
            if is_open[to] and self._roomy.covers(shapely.linestrings(points[[at, to]])):
                came[to], is_open[to] = at, False
                if to != goal:
                    reach(to, total - left[to])
            offer(at, index + 1)
        chain = [goal] if goal in came else []
        while chain and chain[-1] != first:
            chain.append(came[chain[-1]])
        return [Vector2(*points[at].tolist()) for at in reversed(chain)]


class Floor:
    """Where the middle of an agent of one radius may be. `digest` tells one floor from another."""

    def __init__(self, area: shapely.Geometry, radius: float) -> None:
        inner = shapely.buffer(area, -radius, join_style="mitre", mitre_limit=1.5)
        inner = shapely.normalize(shapely.simplify(inner, 0))
        self._parts = [part for part in shapely.get_parts(inner) if part.area > 0]
        self._islands: dict[int, Island] = {}
        self.digest = zlib.crc32(shapely.to_wkb(inner))

    def path(self, start: Vector2, end: Vector2) -> list[Vector2]:
        """From the floor nearest `start` to as near `end` as that leads. Empty with no floor."""
        if not self._parts:
            return []
        at = int(np.argmin(shapely.distance(self._parts, shapely.Point(start))))
        if at not in self._islands:
            self._islands[at] = Island(self._parts[at])
        island = self._islands[at]
        return island.path(island.nearest(start), island.nearest(end))


def carve(outline: list[Vector2], obstacles: list[list[Vector2]]) -> shapely.Geometry:
    whole, *holes = (
        shapely.make_valid(shapely.Polygon(points), method="structure", keep_collapsed=False)
        for points in (outline, *obstacles)
    )
    return shapely.difference(whole, shapely.union_all(holes))


def join(areas: list[shapely.Geometry]) -> shapely.Geometry:
    return shapely.union_all(areas)


def _cross(a: Any, b: Any) -> Any:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def _length(ways: Any) -> Any:
    return np.sqrt((ways * ways).sum(axis=-1))


def _unit(ways: Any) -> Any:
    return ways / _length(ways)[:, None]


def _grazes(ways: Any, back: Any, on: Any) -> Any:
    """Whether each line leaves both edges of its corner on one side."""
    one, other = _cross(ways, back), _cross(ways, on)
    return (np.minimum(one, other) > -_SLACK) | (np.maximum(one, other) < _SLACK)
