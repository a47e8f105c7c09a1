"""Darkness, lamps and shadows in the real renderer."""

import math
import shutil

import numpy as np
import pytest

from graftwood import (
    Camera2D,
    CanvasLayer,
    CanvasModulate,
    DirectionalLight2D,
    LightOccluder2D,
    PointLight2D,
    Rectangle2D,
    Sprite,
    TileMap,
    Vector2,
    intersect_ray,
)
from tests.helpers import edit, scene, the_problem
from tests.view.media import png
from tests.window import find_color

DARK, WHITE = (32, 32, 32), (255, 255, 255)
BOX = [(-5, -5), (5, -5), (5, 5), (-5, 5)]


@pytest.fixture
def dark(world):
    """A white floor in the dark."""
    world.add_child(Rectangle2D(width=4000, height=4000))
    return world.add_child(CanvasModulate(color="#202020"))


def floodlight(**fields):
    """Full light everywhere."""
    return PointLight2D(texture="art:white.png", texture_scale=50, shadow_enabled=True, **fields)


def lit(image, *points):
    return [{DARK: False, WHITE: True}[image.getpixel(point)] for point in points]


def test_darkness_and_lamps_keep_to_their_layer(game, world, dark, render):
    hud = world.add_child(CanvasLayer())
    hud.add_child(Rectangle2D(x=90, y=10, color="#808080"))
    assert {color for _, color in render(game).getcolors()} == {DARK, (128, 128, 128)}
    world.add_child(floodlight())
    hud.add_child(CanvasModulate(color="red"))
    assert {color for _, color in render(game).getcolors()} == {WHITE, (128, 0, 0)}


def test_lamps_fade_with_distance_add_up_and_can_darken(game, world, dark, render):
    lamp = world.add_child(PointLight2D(x=30, y=30, radius=20, color="red", energy=0.5))
    reds = np.asarray(render(game))[30, 30:, 0].tolist()
    assert reds[0] == pytest.approx(32 + 128, abs=2)
    assert (reds == sorted(reds, reverse=True), reds[15] > 32, reds[20]) == (True, True, 32)

    world.add_child(PointLight2D(x=30, y=30, radius=20, color="yellow", energy=0.25))
    assert render(game).getpixel((30, 30)) == pytest.approx((224, 96, 32), abs=2)
    lamp.energy = -0.25
    assert render(game).getpixel((30, 30)) == pytest.approx((32, 96, 32), abs=2)
    lamp.energy = None
    assert render(game).getpixel((30, 30)) == pytest.approx((96, 96, 32), abs=2)
    assert '"energy" must be a number' in the_problem(game).message
    lamp.energy, lamp.enabled = 1, False
    dark.hide()
    assert (render(game).getcolors(), game.problems) == ([(6000, WHITE)], [])


def test_a_lamps_texture_follows_it_and_the_camera(game, world, dark, render):
    dark.color = "black"
    lamp = PointLight2D(texture="art:red.png", offset=Vector2(10, 0), x=500, rotation=math.pi / 2)
    world.add_child(lamp).texture_scale = 0.5
    world.add_child(Camera2D(x=500, zoom=2))

    assert find_color(render(game, (200, 60)), "red") == (96, 46, 104, 54)


def test_an_occluder_darkens_what_is_behind_it(game, world, dark, render):
    lamp = world.add_child(floodlight(x=10, y=30))
    box = world.add_child(LightOccluder2D(polygon=BOX, x=40, y=30))
    before, inside, behind, beside = (30, 30), (40, 30), (99, 44), (99, 50)
    assert lit(render(game), before, inside, behind, beside) == [True, False, False, True]
    box.cull_mode = "counter_clockwise"
    for box.scale_x in (1, -1):
        assert lit(render(game), before, inside, behind, beside) == [True, True, False, True]

    lamp.x = -80  # off the screen, with the occluder
    box.x = -40
    assert lit(render(game), (5, 30), (5, 10)) == [False, True]
    box.polygon, box.closed, box.cull_mode = [(0, -900), (0, 900)], False, "disabled"
    box.x = -79.9  # a wall that fills nearly half of the lamp's view
    assert render(game).getcolors() == [(6000, DARK)]
    world.add_child(floodlight())  # one lamp's shadow does not stop the next
    assert render(game).getcolors() == [(6000, WHITE)]


def test_solid_tiles_darken_just_where_a_ray_would_not_reach(game, world, dark, render):
    rows = ["", "", "....##.....#", "....#......", "..........##", "", "......#~"]
    legend = {"#": {"solid": True}, "~": {}}
    walls = world.add_child(TileMap(rows=rows, legend=legend, tile_size=(8, 8)))
    lamp = world.add_child(floodlight(x=60.3, y=30.1))
    image = render(game, (400, 240))
    for x in range(2, 100, 4):
        for y in range(2, 60, 4):
            if walls.get_cell(walls.local_to_map((x, y))) != "#":
                ends = [(x + u, y + v) for u in (-0.5, 0.5) for v in (-0.5, 0.5)]
                reached = {intersect_ray(game, lamp.position, end) is None for end in ends}
                assert lit(image, (4 * x, 4 * y))[0] in reached, (x, y)
    assert lit(image, (4 * 92, 4 * 36), (4 * 20, 4 * 20)) == [True, False]  # a wall is one body

    for cell in ((4, 2), (5, 2), (4, 3)):
        walls.erase_cell(cell)
    assert lit(render(game), (20, 20), (99, 38)) == [True, False]
    walls.occlusion_enabled = False
    assert lit(render(game), (99, 38)) == [True]


def test_the_sun_shines_down_its_y_axis_from_beyond_the_view(game, world, dark, render):
    sun = world.add_child(DirectionalLight2D(shadow_enabled=True))
    box = world.add_child(LightOccluder2D(polygon=BOX, x=40, y=30, cull_mode="counter_clockwise"))
    assert find_color(render(game), DARK) == (35, 35, 45, 60)
    sun.rotation = math.pi / 2
    assert find_color(render(game), DARK) == (0, 25, 35, 35)
    box.x = 600
    assert find_color(render(game), DARK) == (0, 25, 100, 35)
    sun.max_distance = 400
    assert render(game).getcolors() == [(6000, WHITE)]

    world.add_child(TileMap(rows="#", legend={"#": {"solid": True}}, x=64, y=8))
    assert find_color(render(game), DARK) == (0, 8, 64, 24)
    world.add_child(Camera2D(x=50, y=30, rotation=math.pi, ignore_rotation=False))
    game.step()
    assert find_color(render(game), DARK) == (36, 36, 100, 52)
    sun.hide()
    assert render(game).getcolors() == [(6000, DARK)]


@pytest.mark.parametrize(("name", "steps"), [("none", 1), ("pcf5", 5), ("pcf13", 13)])
@pytest.mark.parametrize("is_sun", [False, True])
def test_a_filter_softens_a_shadows_edge_in_steps(game, world, dark, render, name, steps, is_sun):
    dark.color = "black"
    sun = DirectionalLight2D(shadow_enabled=True, rotation=-math.pi / 2, shadow_filter_smooth=20)
    light = world.add_child(sun if is_sun else floodlight(y=30, shadow_filter_smooth=5))
    light.shadow_filter = name
    world.add_child(LightOccluder2D(polygon=[(20, 30), (20, 900)], closed=False))

    down = np.asarray(render(game))[:, 90, 0].tolist()
    assert (down[0], down[-1], len(set(down))) == (255, 0, steps + 1)
    assert down == sorted(down, reverse=True) and down[29] > 127 > down[31]

    light.shadow_filter = "pcf12"
    assert render(game).getcolors() == [(6000, (0, 0, 0))]
    assert 'Did you mean "pcf13"' in the_problem(game).message


@pytest.fixture
def roof(game, world, dark, write):
    """A sprite around (50, 30). Its left half faces left, and its right half faces up."""
    write("mods/art/roof.png", png(["#008080", "#80ff80"], zoom=4))
    code = "uniform sampler2D normals; void fragment() { NORMAL_MAP = texture(normals, UV).rgb; }"
    write("mods/art/relief.glsl", code)
    game.refresh()
    dark.color = "black"
    sprite = world.add_child(Sprite(texture="art:white.png", x=50, y=30, shader="art:relief.glsl"))
    sprite.set_shader_parameter("normals", "art:roof.png")
    return sprite


def reds(image, *points):
    return pytest.approx([image.getpixel(point)[0] for point in points], abs=4)


def test_a_normal_map_is_lit_where_it_faces_the_light(game, world, roof, render):
    left, right, floor = (47, 30), (52, 30), (10, 10)
    sun = world.add_child(DirectionalLight2D())
    assert reds(render(game), left, right, floor) == [0, 255, 255]
    sun.rotation = -math.pi / 2
    assert reds(render(game), left, right, floor) == [255, 0, 255]
    sun.height = 0.5
    assert reds(render(game), left) == [180]
    sun.height = 0

    other = world.add_child(
        DirectionalLight2D(rotation=math.pi / 2)
    )  # from behind: takes none away
    assert reds(render(game), left, right) == [255, 0]
    sun.hide()
    roof.flip_h = True
    assert reds(render(game), left, right) == [0, 255]
    roof.flip_h, roof.rotation = False, math.pi / 2
    assert reds(render(game), (50, 27), (50, 32)) == [0, 255]
    other.hide()

    roof.rotation = 0
    lamp = world.add_child(floodlight(x=17.5, y=30.5, height=40))
    assert reds(render(game, (200, 120)), (95, 61)) == [255 * 3 / 5]
    lamp.shadow_filter = "pcf5"
    world.add_child(LightOccluder2D(polygon=BOX, x=30, y=30))
    assert reds(render(game), left, floor) == [0, 255]


def test_a_sun_and_its_relief_are_edited_saved_rewound_and_removed(
    small_game, roof, write, write_mod, start, render
):
    source = """
        from graftwood import DirectionalLight2D
        class Sun(DirectionalLight2D):
            def _process(self, dt): self.rotation_degrees -= 3
    """
    home = write_mod("sky", source, 'graftwood = ">=0.2"')
    sprite = 'Roof Sprite\nx = 50\ny = 30\ntexture = "art:white.png"\nshader = "art:relief.glsl"'
    sprite += '\nshader_parameters.normals = "art:roof.png"'
    write("scenes/main.toml", scene(sprite, 'Night CanvasModulate\ncolor = "black"', "Sun sky:Sun"))
    game = start(record=True)

    def west():
        return reds(render(game), (47, 30))

    game.step(10)
    game.save(small_game / "sun.save")
    game.step(20)
    assert west() == [255]
    game.rewind(10)
    assert west() == [221]
    game.load(small_game / "sun.save")
    assert west() == [127]
    write("mods/art/roof.png", png(["#ff8080"], zoom=4))
    game.refresh()
    assert west() == [0]
    edit(home / "__init__.py", "-= 3", "+= 12")
    game.refresh()
    game.step(10)
    assert west() == [255]
    shutil.rmtree(home)
    game.refresh()
    assert west() == [0]


@pytest.mark.parametrize(
    ("node", "advice"),
    [
        ("It Light2D", 'Use "PointLight2D"'),
        ('It Sprite\nnormal_map = "art:red.png"', "sets NORMAL_MAP"),
        ("It DirectionalLight2D\nheight = 40", "from 0 to 1"),
    ],
)
def test_a_habit_from_godot_gets_advice(small_game, write, start, node, advice):
    write("scenes/main.toml", scene(node))
    assert advice in the_problem(start()).message


def test_light_is_reloaded_saved_rewound_and_removed_with_its_mod(
    small_game, write, write_mod, start, render
):
    source = """
        from graftwood import PointLight2D
        class Torch(PointLight2D):
            radius = 10
            def _process(self, dt): self.x += 1
    """
    home = write_mod("torch", source, 'graftwood = ">=0.2"')
    floor = "Floor Rectangle2D\nwidth = 400\nheight = 400"
    night = 'Night CanvasModulate\ncolor = "#202020"'
    write("scenes/main.toml", scene(floor, night, "Torch torch:Torch\ny = 30\nenergy = 0.5"))
    game = start(record=True)

    def brightest():
        return int(np.asarray(render(game))[30, :, 0].argmax())

    game.step(20)
    game.save(small_game / "lit.save")
    game.step(30)
    assert brightest() in (49, 50)
    game.rewind(10)
    assert brightest() in (39, 40)
    game.load(small_game / "lit.save")
    edit(home / "__init__.py", "+= 1", "+= 2")
    game.refresh()
    game.step(20)
    assert brightest() in (59, 60)
    shutil.rmtree(home)
    game.refresh()
    assert render(game).getcolors() == [(6000, DARK)]
