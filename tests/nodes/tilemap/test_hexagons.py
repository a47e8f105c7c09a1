"""Hexagonal and staggered maps: the picture, picking, neighbours and what is solid all agree."""

import math

import pytest

from graftwood import TileMap, intersect_point
from tests.helpers import the_problem
from tests.nodes.tilemap.fixtures import RED, layer, tmx
from tests.window import render

__all__ = ["render"]

COLORS = {"r": (255, 0, 0), "g": (0, 255, 0), "b": (0, 0, 255), "w": (255, 255, 255)}
LEGEND = {key: {"color": "#{:02x}{:02x}{:02x}".format(*rgb)} for key, rgb in COLORS.items()}


@pytest.mark.parametrize(
    ("orientation", "axis", "index", "centers"),
    [
        ("hexagonal", "y", "odd", [(12, 10), (36, 10), (24, 25)]),
        ("hexagonal", "y", "even", [(24, 10), (48, 10), (12, 25)]),
        ("hexagonal", "x", "odd", [(12, 10), (30, 20), (12, 30)]),
        ("staggered", "x", "even", [(12, 20), (24, 10), (12, 40)]),
    ],
)
def test_cells_are_drawn_picked_and_solid_in_the_same_places(
    write, start, render, orientation, axis, index, centers
):
    write("pyproject.toml", '[tool.graftwood]\nviewport = [110, 90]\nbackground = "#000000"')
    write("scenes/main.toml", '[[node]]\nname = "World"\ntype = "Node2D"')
    game = start()
    grid = TileMap(rows=["rgrg", "bwbw", "grgr", "wbwb"], legend=LEGEND, tile_size=(24, 20))
    grid.orientation, grid.stagger_axis, grid.stagger_index = orientation, axis, index
    game.root.add_child(grid).solid = True
    assert [grid.map_to_local(cell) for cell in ((0, 0), (1, 0), (0, 1))] == centers

    image = render(game)
    for x in range(0, 110, 3):
        for y in range(0, 90, 3):
            cells = {grid.local_to_map((x + u, y + v)) for u in (0.4, 0.6) for v in (0.4, 0.6)}
            if len(cells) == 1:  # and so not on an edge
                key = grid.get_cell(*cells)
                assert image.getpixel((x, y)) == COLORS.get(key, (0, 0, 0)), (x, y)
                assert bool(intersect_point(game, (x + 0.5, y + 0.5))) == bool(key), (x, y)

    for cell in ((0, 0), (-3, 1), (2, -5)):
        center, around = grid.map_to_local(cell), grid.get_surrounding_cells(cell)
        assert (grid.local_to_map(center), len(around)) == (cell, 6 if "x" in orientation else 4)
        ways = [grid.map_to_local(other) - center for other in around]
        assert all(0 < (ways[i].angle() - ways[i - 1].angle()) % math.tau < 2.3 for i in range(4))
        for way, other in zip(ways, around, strict=True):
            assert [grid.local_to_map(center + way * n) for n in (0.49, 0.51)] == [cell, other]


def test_a_hexagonal_map_from_tiled_is_drawn_and_takes_its_maps_shader(caves, write, start, render):
    shape = {"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "even"}
    text = tmx(layer([1, 1], [0, 1]), hexsidelength=4, **shape)
    caves(text, files={"swap.glsl": "void fragment() { COLOR.rgb = COLOR.bgr; }"})
    game = start()
    grid = game.get_node("Map")
    width, height = grid.get_tile_size()
    assert grid.map_to_local((0, 0)) == (width / 2, height)
    assert grid.map_to_local((1, 1)) == (width + 2, 1.5 * height)
    point = tuple(map(int, grid.map_to_local((1, 1))))
    assert render(game).getpixel(point) == RED[:3]
    grid.shader = "caves:swap.glsl"
    assert render(game).getpixel(point) == RED[2::-1]

    write("mods/caves/level.tmx", text.replace('hexsidelength="4"', 'hexsidelength="400"'))
    game.refresh()
    assert "side length of a hexagon" in the_problem(game).message
