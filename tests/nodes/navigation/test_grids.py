"""Paths and flow fields on grids, held to a plain Dijkstra."""

import heapq
import math
import random
from itertools import pairwise, product

import numpy as np
import pytest

from graftwood import AStarGrid2D, GraftwoodError, TileMap
from tests.helpers import edit

MODES = ("always", "never", "at_least_one_walkable", "only_if_no_obstacles")


def step_cost(weights, mode, a, b):
    """None for a step that is not allowed. `weights` has the open cells."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    if b not in weights or max(abs(dx), abs(dy)) != 1:
        return None
    sides = ((b[0], a[1]) in weights) + ((a[0], b[1]) in weights)
    if dx and dy and sides < dict(zip(MODES, (0, 3, 1, 2), strict=True))[mode]:
        return None
    return math.hypot(dx, dy) * weights[b]


def dijkstra(weights, mode, start):
    found, queue = {}, [(0.0, start)] if start in weights else []
    while queue:
        cost, (x, y) = heapq.heappop(queue)
        if (x, y) not in found:
            found[x, y] = cost
            for cell in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
                if step := step_cost(weights, mode, (x, y), cell):
                    heapq.heappush(queue, (cost + step, cell))
    return found


@pytest.mark.parametrize("mode", MODES)
def test_paths_and_flows_equal_dijkstras_and_cross_nothing_solid(mode):
    chance, ways = random.Random(mode), 0
    for _ in range(25):
        size, origin = (chance.randint(1, 18), chance.randint(1, 18)), (chance.randint(-5, 5), 2)
        grid, weights = AStarGrid2D(size, mode, origin=origin), {}
        cells = [(x + origin[0], y + origin[1]) for x, y in product(*map(range, size))]
        kinds = chance.choice([[1], [1, 1, 3], [0.25, 1, 1.37, 40]])
        for cell in cells:
            if chance.random() < 0.3:
                grid.set_point_solid(cell)
            elif weights.setdefault(cell, chance.choice(kinds)) != 1:
                grid.set_point_weight_scale(cell, weights[cell])
        start = chance.choice(cells)
        best = dijkstra(weights, mode, start)
        for end in chance.choices(cells, k=5):
            path, flow = grid.get_id_path(start, end), grid.get_flow_field(end)
            assert flow.get_cost(start) == pytest.approx(best.get(end, math.inf), rel=1e-5)
            if end not in best:
                assert path == [] and not flow.get_direction(start)
                continue
            ways += 1
            flowed = [start]
            while way := flow.get_direction(flowed[-1]):
                flowed.append(grid.get_point_id(way + flowed[-1]))
            for each in (path, flowed):
                assert (each[0], each[-1]) == (start, end)
                cost = sum(step_cost(weights, mode, a, b) for a, b in pairwise(each))
                assert cost == pytest.approx(best[end], rel=1e-9)
    assert ways > 25


def test_the_heaviest_weights_overflow_nothing():
    grid = AStarGrid2D((300, 300))
    grid.fill_weight_scale_region((0, 0, 300, 300), 10_000)
    grid.set_point_weight_scale((0, 299), 0.01)

    assert len(grid.get_id_path((0, 0), (299, 299))) == 300


def test_a_partial_path_leads_as_near_as_it_can():
    grid = AStarGrid2D((7, 3), "never", cell_size=(16, 16), offset=(8, 8))
    grid.fill_solid_region((3, -9, 1, 99))

    assert grid.get_point_path((0, 1), (6, 1)) == []
    assert grid.get_point_path((0, 1), (6, 1), True) == [(8, 24), (24, 24), (40, 24)]
    grid.set_point_solid((3, 1), False)
    assert len(grid.get_id_path((0, 1), (6, 1))) == 7


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda grid: grid.get_id_path((0, 0), (-1, 0)), "outside the grid"),
        (lambda grid: grid.set_point_solid((0.5, 0)), "get_point_id"),
        (lambda grid: grid.set_point_weight_scale((0, 0), math.nan), "above 0"),
        (lambda grid: AStarGrid2D((2, 2), "nevr"), 'Did you mean "never"'),
        (lambda grid: AStarGrid2D((2, 2), cell_size=16), "`cell_size` must be two"),
        (lambda grid: AStarGrid2D((10**6, 10**6)), "cannot be"),
        (lambda grid: AStarGrid2D.from_tilemap("Level"), "takes a TileMap"),
    ],
)
def test_a_wrong_call_says_what_to_do(call, words):
    with pytest.raises(GraftwoodError, match=words):
        call(AStarGrid2D((4, 4)))


MAP = """Level TileMap
position = [100, 50]
rows = '''
#######
#..#..#
#..~..#
#.....#
#######
'''
legend."#" = { color = "#888888", solid = true }
legend."~" = { color = "#0000ff", data = { weight = 9 } }
"""
HERD = """
    class Herd(Swarm):
        grid: AStarGrid2D | None = None
        spare: AStarGrid2D = AStarGrid2D(size=(2, 2))

        def _ready(self):
            self.grid = AStarGrid2D.from_tilemap(self.get_node("../Level"))

        def _process(self, dt):
            dx, dy = self.grid.get_flow_field((5, 1)).get_directions(self.xs, self.ys)
            self.xs += dx * 2
            self.ys += dy * 2
"""


def test_a_grid_follows_its_map_through_play_edits_saves_and_rewinds(play, folder, start, tmp_path):
    game, file = play(HERD, MAP, "Herd m:Herd", strict=True, record=True)

    def crossing(game):
        path = game.get_node("Herd").grid.get_id_path((1, 1), (5, 1))
        return [y for x, y in path if x == 3]

    assert crossing(game) == [3]
    assert game.get_node("Herd").grid.get_point_position((1, 1)) == (124, 74)
    game.step()
    game.get_node("Level").set_cell((3, 3), "#")
    assert crossing(game) == [2]
    game.get_node("Herd").grid.set_point_solid((3, 2))
    assert crossing(game) == []

    game.step()
    game.save(tmp_path / "s.save")
    other = start(strict=True)
    other.load(tmp_path / "s.save")
    assert (crossing(other), other.state_hash()) == ([], game.state_hash())
    game.rewind(2)
    assert crossing(game) == [3]

    edit(folder / "scenes/main.toml", "#..#..#", "#.....##")
    edit(file, "* 2", "* 3")
    other.refresh()
    assert crossing(other) == [1]
    assert other.get_node("Herd").grid.is_point_solid((3, 2))


def test_a_swarm_flows_to_its_goal_and_touches_no_wall(play):
    game, _ = play(HERD, MAP, "Herd m:Herd", strict=True)
    herd, chance = game.get_node("Herd"), np.random.default_rng(0)
    herd.spawn(200, xs=chance.uniform(116, 148, 200), ys=chance.uniform(66, 114, 200))

    for _ in range(70):
        game.step()
        costs = herd.grid.get_flow_field((5, 1)).get_costs(herd.xs, herd.ys)
        assert np.isfinite(costs).all()

    assert not costs.any()


@pytest.mark.parametrize("orientation", ["hexagonal", "staggered"])
@pytest.mark.parametrize(("axis", "index"), list(product("xy", ("odd", "even"))))
def test_a_map_of_shifted_rows_is_walked_from_edge_to_edge(start, orientation, axis, index):
    game, chance = start(), random.Random(3)
    legend = {"#": {"solid": True}, "_": {}, "~": {"data": {"weight": 3}}}
    level = game.root.add_child(TileMap(legend=legend, x=7, rotation=0.3, scale_x=2))
    grid = AStarGrid2D.from_tilemap(level, "never")
    tiles = {c: chance.choice("#~____") for c in product(range(-3, 5), range(-1, 7))}
    home = (0, 2)
    for cell, tile in (tiles | {home: "_"}).items():
        level.set_cell(cell, tile)
    grid.get_flow_field(home)  # what it knows of the square map must go
    level.orientation, level.stagger_axis, level.stagger_index = orientation, axis, index
    weights = {c: 3 if level.get_cell(c) == "~" else 1 for c in tiles if level.get_cell(c) != "#"}

    costs, queue = {}, [(0, home)]
    while queue:
        cost, cell = heapq.heappop(queue)
        if costs.setdefault(cell, cost) == cost:
            for near in map(tuple, level.get_surrounding_cells(cell)):
                if near in weights and near not in costs:
                    heapq.heappush(queue, (cost + weights[near], near))

    assert len(costs) > 20
    flow = grid.get_flow_field(home)
    for cell in tiles:
        path, point = grid.get_id_path(home, cell), level.to_global(level.map_to_local(cell))
        assert grid.get_point_position(cell) == pytest.approx(point)
        assert grid.get_point_id(point) == cell
        assert all(b in level.get_surrounding_cells(a) for a, b in pairwise(path))
        assert (sum(weights[c] for c in path[1:]) if path else None) == costs.get(cell)
        if len(path) > 1:
            assert flow.get_cost(point) == pytest.approx(costs[cell] - weights[cell] + 1)
            nexts = map(grid.get_point_position, level.get_surrounding_cells(cell))
            assert any(
                flow.get_direction(point).is_equal_approx(point.direction_to(n)) for n in nexts
            )


def test_uneven_rows_and_a_list_of_goals_are_refused_with_advice():
    with pytest.raises(GraftwoodError, match="all of one length"):
        AStarGrid2D.from_array([[0, 1], [0]])
    with pytest.raises(GraftwoodError, match=r"needs \*"):
        AStarGrid2D((3, 3)).get_flow_field([(1, 1), (2, 2)])
