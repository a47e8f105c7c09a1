"""Find an actor's way over the terrain, by the rules that its own feet obey.

The next step depends only on the cells of the actor and its target. So there is no path to save
or to go stale, and all that is kept here is a cache.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from graftwood import AStarGrid2D, Game
from graftwood.ai import RUNNING, SUCCESS, Outcome, fail
from graftwood.kit import FPS, cached
from graftwood.overworld.body import SKIN, STEP_UP
from graftwood.overworld.terrain import ABYSS, HeightMap
from graftwood.overworld.vector import Vector3
from graftwood.overworld.world import SOLID_REACH

if TYPE_CHECKING:
    from graftwood.overworld.actor import Actor

HOP_HEIGHT = 1.25
LONGEST_DROP = 4.5
_LOOK_AHEAD = 12

Square = tuple[int, int]
Errand = tuple[Vector3, bool, bool]
"""The last `navigate_to`: its target, `hops`, and whether its step has yet to be taken."""


class Footing(NamedTuple):
    """All that decides where one actor can go."""

    land: HeightMap
    surface: float | None
    climb: float
    blocked: frozenset[Square]


class Wayfinder:
    def __init__(self, game: Game) -> None:
        self.grid = lru_cache(16)(self._grid)
        self.route = lru_cache(1024)(self._route)

    def _grid(self, footing: Footing) -> tuple[AStarGrid2D, np.ndarray]:
        tops = np.array(footing.land.tops)
        if footing.surface is not None:
            # One that floats rides at the surface over water and low land alike.
            water = [[ground.kind == "water" for ground in row] for row in footing.land.grounds]
            floats = np.array(water) | ((tops != ABYSS) & (tops <= footing.surface + STEP_UP))
            tops = np.where(floats, footing.surface, ABYSS)
        for x, z in footing.blocked:
            tops[z, x] = ABYSS
        solid = tops == ABYSS
        grid = AStarGrid2D.from_array(solid, heights=tops, climb=footing.climb, drop=LONGEST_DROP)
        return grid, tops

    def _route(self, footing: Footing, start: Square, end: Square) -> list[tuple[float, ...]]:
        """The middles of the cells to come. It begins with the furthest that lies straight on."""
        grid, tops = self.grid(footing)
        cells, (x, z), first = grid.get_id_path(start, end), start, 1
        for u, v in cells[2:_LOOK_AHEAD]:
            if np.ptp(tops[min(z, v) : max(z, v) + 1, min(x, u) : max(x, u) + 1]):
                break
            first += 1
        return [(u + 0.5, float(tops[v, u]), v + 0.5) for u, v in cells[first:] or cells]


def navigate(
    actor: "Actor", point: Vector3, multiplier: float, within: float, hops: bool
) -> Outcome:
    way, (_, y, _) = find_way(actor, point, hops), actor.place
    is_level = bool(way) and len(way) <= 2 and abs(way[-1][1] - y) <= STEP_UP
    is_near = actor.flat_distance_to(point) <= within + 1e-6
    if not way or (is_near and (is_level or not actor.world._land_)):
        actor.stop()
        return SUCCESS if way else fail(actor, "there is no way")
    speed = min(actor.speed * multiplier, actor.flat_distance_to(way[0]) * FPS)
    actor.walk(actor.direction_to(way[0]), speed)
    actor._errand_ = point, hops, True
    if hops and way[0][1] > y + STEP_UP:
        actor.hop()
    return RUNNING


def way_of(actor: "Actor") -> list[tuple[float, ...]]:
    """From where it stands to the target, if it was navigating in the last frame."""
    if actor._errand_ is None:
        return []
    way = find_way(actor, *actor._errand_[:2])
    return [actor.place, *way] if way else []


def find_way(actor: "Actor", point: Vector3, hops: bool) -> list[tuple[float, ...]]:
    """The points to walk through, of which the last is over or under `point`. Empty with no way."""
    world = actor.world
    world._survey_()
    if (land := world._land_) is None:
        return [point]
    start, end = ((math.floor(p.x), math.floor(p.z)) for p in (actor.place, point))

    def is_inside(square: Square) -> bool:
        return 0 <= square[0] < land.width and 0 <= square[1] < land.depth

    if not (is_inside(start) and is_inside(end)):
        return []
    blocked = frozenset(filter(is_inside, _blocked(actor, start, end)))
    surface = world.water_surface if "floats" in actor.traits else None
    footing = Footing(land, surface, HOP_HEIGHT if hops else STEP_UP, blocked)
    route = cached(actor.game, Wayfinder).route(footing, start, end)
    return [*route[:-1], (point.x, route[-1][1], point.z)] if route else []


def _blocked(actor: "Actor", start: Square, end: Square) -> Iterator[Square]:
    """The cells whose middles a solid body keeps it from, unless that body is at the target."""
    solids, reach = actor.world._solids_, SOLID_REACH + SKIN
    for solid in () if actor in solids else solids:
        x, _, z = solid.place
        squares = [
            (u, v)
            for u in range(math.floor(x - reach + 0.5), math.ceil(x + reach - 0.5))
            for v in range(math.floor(z - reach + 0.5), math.ceil(z + reach - 0.5))
            if abs(u + 0.5 - x) < reach > abs(v + 0.5 - z)
        ]
        if solid.is_inside_tree() and end not in squares:
            yield from (square for square in squares if square != start)
