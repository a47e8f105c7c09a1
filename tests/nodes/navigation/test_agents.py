"""Regions, and the agents that walk them."""

import heapq
import math
import random
from itertools import combinations, pairwise

import pytest
import shapely

from graftwood import NavigationAgent2D, NavigationRegion2D, StaticBody2D
from graftwood.ai import debug
from graftwood.testing import step_until
from tests.helpers import edit, the_problem

WALKER = """
    class Walker(CharacterBody2D):
        radius = 7
        collision_layer = 2
        arrivals: int = 0

        def _ready(self):
            self.get_node("Way").target_reached.connect(self.arrive)

        def arrive(self):
            self.arrivals += 1

        def _process(self, dt):
            self.velocity = self.get_node("Way").get_velocity(240)
            self.move_and_slide()
"""
YARD = (
    "Yard NavigationRegion2D\npolygon = [[0, 0], [200, 0], [200, 100], [0, 100]]",
    "Wall StaticBody2D\nposition = [100, 35]\nsize = [20, 70]",
    "Walker m:Walker\nposition = [20, 20]",
    'Way NavigationAgent2D\nparent = "Walker"\nradius = 8\ntarget_position = [180, 20]',
)


def box(x, y, width, height):
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)


def shortest(area, start, end):
    """Dijkstra over every pair of corners."""
    roomy = area.buffer(1e-6, join_style="mitre")
    points = [start, end, *map(tuple, shapely.get_coordinates(area).tolist())]
    found, queue = {}, [(0.0, start)]
    while queue:
        cost, at = heapq.heappop(queue)
        if at not in found:
            found[at] = cost
            seen = shapely.covers(roomy, shapely.linestrings([[at, to] for to in points]))
            for to, is_seen in zip(points, seen, strict=True):
                if is_seen and to not in found:
                    heapq.heappush(queue, (cost + math.dist(at, to), to))
    return found.get(end)


def test_paths_equal_dijkstras_and_keep_their_radius_from_all_that_is_solid(start):
    game, chance, bent = start(strict=True), random.Random(0), 0
    region = game.root.add_child(NavigationRegion2D(polygon=box(0, 0, 200, 200)))
    for _ in range(20):
        region.holes = tuple(
            box(*(chance.randrange(0, 200, 10) for _ in "xy"), *chance.choice([(90, 10), (10, 70)]))
            for _ in range(7)
        )
        radius = chance.choice([0, 4])
        area = shapely.box(0, 0, 200, 200) - shapely.union_all(shapely.polygons(region.holes))
        inner = area.buffer(-radius, join_style="mitre")
        points = ((chance.uniform(0, 200), chance.uniform(0, 200)) for _ in range(99))
        first, last, *_ = (point for point in points if inner.contains(shapely.Point(point)))

        path, best = region.find_path(first, last, radius), shortest(inner, first, last)

        if best is None:
            assert path == []
        else:
            bent += len(path) > 2
            assert sum(math.dist(a, b) for a, b in pairwise(path)) == pytest.approx(best)
            assert area.buffer(1e-3 - radius).covers(shapely.LineString(path))
    assert bent > 8


def test_an_agent_walks_round_a_wall_and_saves_and_rewinds_exactly(play, start, tmp_path):
    game, file = play(WALKER, *YARD, strict=True, record=True)
    game.step(20)
    assert debug.current_path(game.get_node("Walker"))[1:] == [(82, 78), (118, 78), (180, 20)]
    game.save(tmp_path / "s.save")
    game.step(20)
    later, other = game.state_hash(), start(strict=True)

    other.load(tmp_path / "s.save")
    game.rewind(25)
    other.step(20)
    game.step(25)

    assert other.state_hash() == game.state_hash() == later
    edit(file, "240", "300")
    game.refresh()
    game.step(40)
    walker = game.get_node("Walker")
    assert walker.get_node("Way").is_target_reached() and walker.arrivals == 1
    assert walker.position.distance_to((180, 20)) <= 10


def test_an_agent_says_when_there_is_no_way_and_follows_edits(play, folder):
    game, _ = play(WALKER, *YARD, strict=True)
    walker, way = game.get_node("Walker"), game.get_node("Walker/Way")
    door = game.root.add_child(StaticBody2D(position=(100, 92), size=(20, 16)))

    step_until(game, way.is_navigation_finished, seconds=2)
    assert not way.is_target_reachable() and not way.is_target_reached() and walker.x < 90
    way.radius = 5
    assert way.is_target_reachable()
    way.radius = 8

    edit(folder / "scenes/main.toml", "size = [20, 70]", "size = [20, 10]")
    game.refresh()
    step_until(game, way.is_target_reached, seconds=2)
    assert door.is_inside_tree() and walker.arrivals == 1


def test_solid_tiles_are_left_out_of_a_region(play):
    level = "Level TileMap\nrows = '...#\\n...#\\n...#'".replace("'", '"')
    game, _ = play("", YARD[0], level + '\nlegend."#" = { color = "#888888", solid = true }')
    yard = game.get_node("Yard")
    assert yard.find_path((10, 10), (100, 10)) == [(10, 10), (48, 48), (64, 48), (100, 10)]

    game.get_node("Level").erase_cell((3, 0))

    assert yard.find_path((10, 10), (100, 10)) == [(10, 10), (100, 10)]


@pytest.mark.parametrize("shape", [{"radius": 20}, {"size": (60, 10), "rotation": 1.2}])
def test_round_and_turned_bodies_are_left_out_too(start, shape):
    root = start(strict=True).root
    region = root.add_child(NavigationRegion2D(polygon=box(0, 0, 200, 100)))
    root.add_child(StaticBody2D(position=(100, 50), **shape))

    path = region.find_path((10, 50), (190, 50), 4)

    assert shapely.LineString(path).distance(shapely.Point(100, 50)) > 23


def test_agents_pass_each_other_and_do_not_pile_up(play):
    game, _ = play(WALKER, YARD[0], strict=True)

    def walker(at, to):
        made = game.mods["m"].module.Walker(position=at)
        made.add_child(NavigationAgent2D(name="Way", radius=8, avoidance_enabled=True))
        made.get_node("Way").target_position = to
        return game.root.add_child(made)

    def gap(nodes):
        return min(a.position.distance_to(b.position) for a, b in combinations(nodes, 2))

    pair, least = [walker((20, 50), (180, 50)), walker((180, 50), (20, 50))], math.inf
    for _ in range(70):
        game.step()
        least = min(least, gap(pair))
    assert least > 10 and [each.arrivals for each in pair] == [1, 1]

    crowd = [walker((100, 20), (100, 50)) for _ in range(6)]
    game.step(60)
    assert gap(crowd) > 10


@pytest.mark.parametrize("regions", [[], ["Bare NavigationRegion2D"]])
def test_an_agent_with_no_region_is_reported(play, regions):
    game, _ = play(WALKER, *regions, *YARD[2:])

    game.step(2)

    assert "no NavigationRegion2D" in the_problem(game).message
