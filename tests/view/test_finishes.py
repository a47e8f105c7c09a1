"""In the real renderer: filters, blending, SVG, textured shapes, parallax, a turned view."""

import math
import random
import shutil

import numpy as np
import pytest

from graftwood import (
    AnimatedSprite,
    Batch,
    Camera2D,
    CanvasModulate,
    Label,
    Line2D,
    Node2D,
    Parallax2D,
    Particles2D,
    PointLight2D,
    Polygon2D,
    Rectangle2D,
    Sprite,
    TileMap,
    Vector2,
)
from tests.helpers import edit, scene, the_problem
from tests.view.media import png
from tests.window import find_color

NAVY, RED, LIME, BLUE = (0, 0, 128), (255, 0, 0), (0, 255, 0), (0, 0, 255)
YELLOW, WHITE = (255, 255, 0), (255, 255, 255)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" {}>{}</svg>'


def colors(image):
    return {color for _, color in image.getcolors(1 << 16)}


def at(image, *points):
    return [image.getpixel(point) for point in points]


def drawing(draw, **fields):
    return type("Drawing", (Node2D,), {"_draw": lambda self, canvas: draw(canvas)})(**fields)


def test_a_game_that_uses_none_of_this_makes_none_of_it(game, world, render):
    world.add_child(Sprite(texture="art:red.png"))
    world.add_child(Polygon2D(polygon=[(0, 0), (9, 0), (0, 9)], blend_mode="inherit"))
    render(game)
    renderer = render.renderer(game)

    assert vars(renderer.gpu)["_effects"] is None
    assert len(renderer.stage.draws(renderer.letterbox((100, 60)))) == 1


def test_the_filter_comes_from_the_node_or_its_parents_or_the_game(game, world, render, folder):
    sprite = world.add_child(Node2D()).add_child(Sprite(texture="art:quarters.png", x=50, y=30))
    sprite.scale = 6
    assert len(colors(render(game))) == 5
    world.texture_filter = "linear"
    assert render(game).getpixel((50, 10)) == pytest.approx((106, 149, 0), abs=2)
    sprite.texture_filter = "nearest"
    assert len(colors(render(game))) == 5

    world.texture_filter = sprite.texture_filter = "inherit"
    edit(folder / "pyproject.toml", "window", 'texture_filter = "linear"\nwindow')
    game.refresh()
    assert len(colors(render(game))) > 20
    edit(folder / "pyproject.toml", "linear", "smooth")
    game.refresh()
    assert (the_problem(game).line, len(colors(render(game))) > 20) == (2, True)


def test_nothing_bleeds_into_a_filtered_picture_and_the_pixel_font_stays_sharp(game, world, render):
    world.texture_filter = "linear"
    for name in ("lime", "white", "red"):  # neighbours in the atlas
        world.add_child(Sprite(texture=f"art:{name}.png", x=-50))
    cell = Sprite(texture="art:quarters.png", hframes=2, vframes=2, frame=2, flip_h=True)
    for sprite, x in ((cell, 20.3), (Sprite(texture="art:red.png"), 60.6)):
        world.add_child(sprite)
        sprite.position, sprite.rotation, sprite.scale = (x, 35.5), 0.4, 3.3
    world.add_child(Label(text="Sharp", x=2.4, y=1.3, color="white"))

    assert colors(render(game, (250, 150))) == {NAVY, BLUE, RED, WHITE}


@pytest.mark.parametrize("shader", ["", "art:same.glsl"])
def test_a_filtered_edge_has_no_dark_fringe(small_game, write, start, render, shader):
    write("mods/art/half.png", png(["white", (0, 0, 0, 0)]))
    write("mods/art/same.glsl", "void fragment() {}")
    game = start()
    game.root.add_child(Rectangle2D(width=300, height=300))
    sprite = Sprite(texture="art:half.png", x=50, y=30, texture_filter="linear", shader=shader)
    game.root.add_child(sprite).scale = 30

    assert np.asarray(render(game)).min() >= 254


def test_blend_modes_keep_the_draw_order_and_are_inherited_only_when_asked(game, world, render):
    world.add_child(Rectangle2D(width=100, height=60, centered=False, color="#804020"))
    adds = world.add_child(Rectangle2D(x=10, y=10, color="#202020", blend_mode="add"))
    adds.add_child(Rectangle2D(x=20, color="#202020"))
    adds.add_child(Rectangle2D(x=40, color="#202020", blend_mode="inherit"))
    world.add_child(Rectangle2D(x=70, y=10, color="#808080", blend_mode="multiply"))
    world.add_child(Rectangle2D(x=90, y=10, color="#00000000", blend_mode="multiply"))
    many = Batch("", np.arange(300) % 100, 40, color="#100000")
    world.add_child(drawing(lambda canvas: canvas.draw_batch(many), blend_mode="add"))
    world.add_child(Rectangle2D(x=10, y=40, color="lime"))

    row = at(render(game), (10, 10), (30, 10), (50, 10), (70, 10), (90, 10), (50, 40), (10, 40))
    assert row[:3] == [(160, 96, 64), (32, 32, 32), (160, 96, 64)]
    assert row[3:] == [(64, 32, 16), (128, 64, 32), (176, 64, 32), LIME]

    adds.blend_mode = "additive"
    assert render(game).getpixel((10, 10)) == (32, 32, 32)
    assert "Choose from: add, mix, multiply" in the_problem(game).message
    adds.blend_mode = "add"
    assert (render(game).getpixel((10, 10)), game.problems) == ((160, 96, 64), [])


def test_after_any_changes_the_picture_is_that_of_a_new_renderer(small_game, write, start, render):
    write(
        "mods/art/swap.glsl", "uniform float k = 1.;\nvoid fragment() { COLOR = COLOR.gbra * k; }"
    )
    game, chance = start(), random.Random(1)
    choices = {
        "blend_mode": ["mix", "add", "multiply", "inherit"],
        "texture_filter": ["inherit", "nearest", "linear"],
        "shader": ["", "art:swap.glsl", "inherit"],
        "shader_parameters": [None, {"k": 0.5}, {"k": 0.8}],
        "modulate": ["white", "#ffffffc0"],
        "z_index": [0, 1],
        "visible": [True, True, False],
    }
    kinds = [
        lambda: Sprite(texture="art:quarters.png", scale_x=2.5),
        lambda: Sprite(texture="art:white.png"),
        lambda: Line2D(points=[(0, 0), (30, 9)], width=5, texture="art:quarters.png"),
        lambda: Parallax2D(repeat_size=(70, 0), scroll_offset=(5, 3)),
        lambda: PointLight2D(radius=30),
        lambda: CanvasModulate(color="gray"),
    ]
    for turn in range(80):
        nodes = [game.root, *game.root.find_children()]
        node = chance.choice(nodes).add_child(chance.choice(kinds)())
        node.global_position = chance.randrange(100), chance.randrange(60)
        for other in chance.choices([node, *nodes[1:]], k=3):
            name = chance.choice(list(choices))
            setattr(other, name, chance.choice(choices[name]))
        if turn % 9 == 8:
            chance.choice(nodes[1:]).queue_free()
            game.step()
        kept = render(game)
        if turn % 10 == 9:
            render.renderer(game).stage.forget_pictures()
            assert render(game) == kept
    assert game.problems == []


def test_an_svg_is_as_fine_as_the_window_and_changes_when_saved(small_game, write, start, render):
    shapes = '<rect width="10" height="5" fill="red"/><rect width=".125" height="5" fill="lime"/>'
    text = SVG.format('width="15pt" viewBox="0 0 10 5"', shapes)
    file = write("mods/art/bar.svg", text)
    game = start()
    sprite = game.root.add_child(Sprite(texture="art:bar.svg", centered=False, x=10, y=10))
    assert sprite.get_rect() == (0, 0, 20, 10)
    assert find_color(render(game, (400, 240)), "lime") == (40, 40, 41, 80)  # a quarter of a unit

    for encoding, color in (("utf-8-sig", "blue"), ("utf-16", "yellow")):
        file.write_bytes(text.replace("red", color).encode(encoding))
        game.refresh()
        assert find_color(render(game), color) == (11, 10, 30, 20)

    for text, words in {
        SVG.format('width="9" height="9"', "<g>"): "line 1",
        SVG.format('width="99999" height="9"', ""): "up to 8192",
        SVG.format("", ""): "needs a width",
        SVG.format('viewBox="0 0 9 9"', "<text>Hi</text>"): "Convert it to paths",
        SVG.format('viewBox="0 0 9 9"', '<image href="red.png"/>'): "Embed",
    }.items():
        file.write_text(text)
        game.refresh()
        assert (words in the_problem(game).message, the_problem(game).file) == (True, str(file))
    assert find_color(render(game), "yellow") == (11, 10, 30, 20)


def test_an_svg_is_a_maps_sheet_too(small_game, write, start, render):
    shapes = '<rect width="8" height="8" fill="red"/><rect x="8" width="8" height="8" fill="lime"/>'
    write("mods/art/tiles.svg", SVG.format('width="16" height="8"', shapes))
    keys = 'texture = "art:tiles.svg"\ntile_size = [8, 8]\nrows = "ba"\nlegend = { a = 0, b = 1 }'
    write("mods/art/map.toml", f"format = 1\n{keys}")
    game = start()
    game.root.add_child(TileMap(source="art:map.toml"))
    image = render(game, (400, 240))

    assert (find_color(image, "lime"), game.problems) == ((0, 0, 32, 32), [])
    assert find_color(image, "red") == (32, 0, 64, 32)


def test_a_concave_polygon_is_filled_with_its_texture_which_repeats(game, world, render):
    u = [(0, 0), (8, 0), (8, 16), (16, 16), (16, 0), (24, 0), (24, 24), (0, 24)]
    shape = world.add_child(Polygon2D(polygon=u, texture="art:quarters.png", x=10, y=10))
    world.add_child(drawing(lambda canvas: canvas.draw_polygon(u, "white"), x=50, y=10))
    image = np.asarray(render(game))
    wanted = np.tile(np.asarray(game.assets.image("art:quarters.png"))[..., :3], (3, 3, 1))
    wanted[:16, 8:16] = NAVY
    assert (image[10:34, 10:34] == wanted).all()
    assert ((image[10:34, 50:74] == NAVY) == (wanted == NAVY))[..., 2].all()

    shape.texture_offset, shape.texture_scale = Vector2(8, 0), Vector2(0.5, 0.5)
    assert at(render(game), (17, 17), (17, 18)) == [LIME, YELLOW]
    shape.texture_offset, shape.texture_scale = Vector2(), Vector2(1, 1)
    shape.polygon, shape.uv = [(0, 0), (30, 0), (0, 30)], [(8, 8), (8, 0), (0, 8)]
    assert at(render(game), (12, 12), (32, 12), (12, 32), (32, 32)) == [YELLOW, LIME, BLUE, NAVY]
    shape.uv = [(0, 0)]
    render(game)
    assert "3 points needs a uv for each, not 1" in the_problem(game).message


@pytest.mark.parametrize("first", [0, 1])
def test_a_star_keeps_its_notches_whichever_point_comes_first(game, world, render, first):
    ways = [Vector2(1, 0).rotated(n * math.tau / 10) for n in range(first, first + 10)]
    star = [way * (28 if (n + first) % 2 else 13) for n, way in enumerate(ways)]
    world.add_child(Polygon2D(polygon=star, x=50, y=30))
    image = render(game)

    for point, way in zip(star, ways, strict=True):
        near = [tuple(map(int, point + way * step + Vector2(50, 30))) for step in (-4, 2)]
        assert at(image, *near) == [WHITE, NAVY]


def test_a_line_repeats_or_stretches_its_texture_along_itself(game, world, render):
    points = [(10, 10), (50, 10), (50, 50)]
    line = world.add_child(Line2D(points=points[:2], width=8, texture="art:quarters.png"))
    assert at(render(game), (11, 7), (15, 7), (19, 7), (19, 12)) == [RED, LIME, RED, BLUE]
    line.points, line.texture_mode = points, "stretch"
    assert at(render(game), (35, 7), (35, 12), (52, 30), (47, 30)) == [RED, BLUE, LIME, YELLOW]


def test_particles_go_through_their_frames_and_add_up(game, world, render):
    still = {"initial_velocity_min": 0, "initial_velocity_max": 0, "explosiveness": 1}
    sheet = {"texture": "art:quarters.png", "hframes": 2, "vframes": 2}
    sparks = world.add_child(Particles2D(x=20, y=20, amount=1, **still, **sheet))
    world.add_child(Particles2D(x=60.5, y=20.5, amount=3, color="#200000", **still))
    world.get_children()[-1].blend_mode = "add"
    game.step()
    seen = []
    for _ in range(4):
        seen.append(render(game).getpixel((20, 20)))
        game.step(15)
    assert seen == [RED, LIME, BLUE, YELLOW]
    assert render(game).getpixel((60, 20)) == (96, 0, 128)

    sparks.amount, sparks.anim_speed, sparks.anim_offset_max = 30, 0, 1
    sparks.emission_extents = Vector2(18, 18)
    sparks.restart()
    game.step()
    first = render(game)
    game.step(30)
    assert colors(first) > {RED, LIME, BLUE, YELLOW}
    assert render(game) == first


def test_an_animated_sprite_plays_one_file_for_each_frame(small_game, write, start, render):
    for name, color in {"walk_1": "red", "walk_10": "blue", "walk_2": "lime"}.items():
        write(f"mods/art/hero_{name}.png", png([color], zoom=4))
    write("mods/art/hero_idle.png", png(["white"], zoom=6))
    game = start()
    hero = game.root.add_child(AnimatedSprite(sheet="art:hero_*.png", x=10, y=10))
    assert hero.get_animation_names() == ["idle", "walk"]
    assert find_color(render(game), "white") == (7, 7, 13, 13)

    write("mods/art/hero_walk_3.png", png(["yellow"], zoom=4))
    game.refresh()
    hero.play("walk")
    game.step(3)
    seen = []
    for _ in range(5):
        seen.append(render(game).getpixel((10, 10)))
        game.step(6)
    assert (seen, game.problems) == ([RED, LIME, YELLOW, BLUE, RED], [])

    hero.sheet = "art:heor_*.png"
    game.step()
    assert 'no file matches "art:heor_*.png"' in the_problem(game).message


def test_a_parallax_scrolls_by_its_share_drifts_and_repeats(game, world, render, tmp_path):
    far = world.add_child(Parallax2D(scroll_scale=Vector2(0.25, 0)))
    far.add_child(Sprite(texture="art:red.png", centered=False, x=40, y=8))
    world.add_child(Sprite(texture="art:lime.png", centered=False, x=40, y=30))
    camera = world.add_child(Camera2D(x=70, y=40))
    image = render(game)
    assert (find_color(image, "red"), find_color(image, "lime")[:2]) == ((35, 8, 43, 16), (20, 20))

    far.autoscroll = Vector2(60, 0)
    game.step(10)
    game.save(tmp_path / "drift.save")
    game.step(10)
    assert find_color(render(game), "red")[0] == 55
    game.load(tmp_path / "drift.save")
    assert find_color(render(game), "red")[0] == 45

    far, camera = game.root.find_children(Parallax2D)[0], game.root.find_children(Camera2D)[0]
    far.get_children()[0].x = -4
    far.repeat_size, camera.zoom = Vector2(8, 0), 0.25
    for camera.x in (-100_000.0, 12_345.0):
        assert (np.asarray(render(game))[2] == RED).all()
    far.repeat_size = Vector2(1e-6, 1e-6)
    render(game)
    assert "over 1024 times" in the_problem(game).message


def test_a_camera_turns_the_view_only_when_asked_and_can_lag(game, world, render):
    sprite = world.add_child(Sprite(texture="art:quarters.png", x=220, y=100))
    camera = world.add_child(Node2D(x=200, y=100, rotation=math.pi / 2)).add_child(Camera2D())
    assert find_color(render(game), "red") == (66, 26, 70, 30)

    camera.ignore_rotation = False
    assert find_color(render(game), "red") == (46, 10, 50, 14)
    assert sprite.to_screen() == pytest.approx((50, 10))
    assert camera.screen_to_world((50, 10)) == pytest.approx((220, 100))
    assert camera.get_visible_rect() == pytest.approx((170, 50, 60, 100))

    camera.rotation_smoothing, camera.global_rotation = 5, 3.0
    game.step()
    camera.global_rotation = -3.0
    game.step(4)
    assert 3.0 < camera.get_screen_rotation() < math.pi  # the short way round
    camera.reset_smoothing()
    assert camera.get_screen_rotation() == pytest.approx(-3.0)


def test_the_picture_of_all_these_is_saved_rewound_reloaded_and_goes_with_its_mod(
    small_game, write, write_mod, start, render
):
    source = """
        from graftwood import Camera2D
        class Spinner(Camera2D):
            def _process(self, dt): self.rotation += 0.02
    """
    files = {f"fly_{n}.png": png([color], zoom=6) for n, color in enumerate(("red", "lime"))}
    files["dot.svg"] = SVG.format('width="8" height="8"', '<circle r="8" fill="yellow"/>')
    art, ring = 'texture = "art:quarters.png"', "[[0, 0], [20, 0], [9, 9], [0, 20]]"
    files["scenes/all.toml"] = scene(
        "Eye show:Spinner\nignore_rotation = false\nrotation_smoothing = 4",
        "Far Parallax2D\nautoscroll = [9, 0]\nrepeat_size = [30, 0]",
        'Dot Sprite\nparent = "Far"\ntexture = "show:dot.svg"\ntexture_filter = "linear"',
        'Hex TileMap\norientation = "hexagonal"\nrows = "##"\nlegend."#".color = "gray"',
        f"Rock Polygon2D\nx = -25\npolygon = {ring}\nuv = {ring}\n{art}",
        f"Rope Line2D\ny = -25\nwidth = 4\npoints = {ring}\n{art}",
        f'Fire Particles2D\nhframes = 2\nanim_offset_max = 1\nblend_mode = "add"\n{art}',
        'Fly AnimatedSprite\nx = -15\ny = -15\nsheet = "show:fly_*.png"',
    )
    home = write_mod("show", source, 'graftwood = ">=0.2"', files=files)
    patch = '[[scene.main.node]]\nname = "All"\ninstance = "show:all"\n'
    write("mods/show/patch.toml", patch)
    game = start(record=True)
    game.step(20)
    game.save(small_game / "all.save")
    early = render(game)
    game.step(20)
    late = render(game)
    assert (early != late, game.problems) == (True, [])

    game.rewind(20)
    assert render(game) == early
    game.load(small_game / "all.save")
    edit(home / "__init__.py", "0.02", "2 / 100")
    game.refresh()
    assert render(game) == early
    game.step(20)
    assert render(game) == late
    shutil.rmtree(home)
    game.refresh()
    assert (colors(render(game)), game.problems) == ({NAVY}, [])


def test_a_released_mods_own_names_change_no_picture(small_game, write_mod, start, render):
    source = """
        from graftwood import Polygon2D
        class Rock(Polygon2D):
            texture: str = "rough"
            shader: int = 3
            blend_mode: str = "add"
            shader_parameters: tuple = (1.0, 2.0)
    """
    write_mod("old", source)
    game = start()
    rock = game.mods["old"].module.Rock(polygon=[(0, 0), (20, 0), (0, 20)], color="red")
    game.root.add_child(rock).create_tween().tween_property(rock, "shader_parameters:x", 5, 0)
    game.step(2)

    assert (render(game).getpixel((2, 2)), game.problems) == (RED, [])
    assert rock.shader_parameters == (5, 2)
