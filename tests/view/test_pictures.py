"""What the real renderer draws: transforms, colours, textures, shapes and text."""

import math

import numpy as np
import pytest
from PIL import ImageFont

from graftwood import Batch, Camera2D, CanvasLayer, Label, Node, Node2D, Sprite, Vector2
from tests.view.media import png
from tests.window import find_color

NAVY = (0, 0, 128)
QUARTERS = ("red", "lime", "blue", "yellow")


def quarters(image):
    """The colours of quarters.png as they stand: top left, top right, bottom left, bottom right."""
    return sorted(QUARTERS, key=lambda color: find_color(image, color)[1::-1])


def drawing(draw, **fields):
    return type("Drawing", (Node2D,), {"_draw": lambda self, canvas: draw(canvas)})(**fields)


def test_an_empty_game_shows_its_background(game, render):
    assert render(game).getcolors() == [(100 * 60, NAVY)]


def test_a_sprite_is_centred_on_its_position_with_y_down(game, world, render):
    world.add_child(Sprite(texture="art:quarters.png", x=20, y=10))
    image = render(game)
    assert find_color(image, "red") == (16, 6, 20, 10)
    assert find_color(image, "yellow") == (20, 10, 24, 14)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"flip_h": True}, "lime red yellow blue"),
        ({"flip_v": True}, "blue yellow red lime"),
        ({"rotation": math.pi / 2}, "blue red yellow lime"),
        ({"scale_x": -1}, "lime red yellow blue"),
        ({"scale_x": -1, "rotation": math.pi / 2}, "yellow lime blue red"),
    ],
)
def test_sprites_flip_and_turn_clockwise(game, world, render, fields, expected):
    world.add_child(Sprite(texture="art:quarters.png", x=20, y=20, **fields))
    assert quarters(render(game)) == expected.split()


def test_a_frame_or_region_shows_only_its_own_pixels(game, world, render):
    sprite = world.add_child(Sprite(texture="art:quarters.png", hframes=2, vframes=2, frame=2))
    sprite.position, sprite.rotation, sprite.scale = (50.3, 30.5), 0.4, 7.3
    assert {color for _, color in render(game).getcolors()} == {NAVY, (0, 0, 255)}
    sprite.hframes, sprite.vframes, sprite.region = 1, 1, (4, 0, 4, 4)
    assert {color for _, color in render(game).getcolors()} == {NAVY, (0, 255, 0)}


def test_children_inherit_position_rotation_and_scale(game, world, render):
    arm = world.add_child(Node2D(x=50, y=10, rotation=math.pi / 2, scale_x=2))
    hand = arm.add_child(Node2D(x=10)).add_child(Sprite(texture="art:red.png", x=5))
    assert find_color(render(game), "red") == (46, 32, 54, 48)
    assert hand.global_position == pytest.approx((50, 40))


def test_a_child_of_a_plain_node_inherits_nothing(game, world, render):
    world.x, world.visible = 30, False
    world.add_child(Node()).add_child(Sprite(texture="art:red.png", centered=False))
    assert find_color(render(game), "red") == (0, 0, 8, 8)


def test_modulate_multiplies_down_the_tree_and_alpha_blends(game, world, render):
    world.modulate = (1, 0.5, 1)
    world.add_child(Sprite(texture="art:white.png", modulate=(1, 1, 0, 0.5)))
    assert render(game).getpixel((1, 1)) == pytest.approx((128, 64, 64), abs=2)


def test_a_tint_above_one_brightens(game, world, render, write):
    write("mods/art/dim.png", png([(100, 100, 100, 255)], zoom=8))
    game.refresh()
    world.add_child(Sprite(texture="art:dim.png", modulate=(2, 1, 4)))
    assert render(game).getpixel((1, 1)) == pytest.approx((200, 100, 255), abs=2)


def test_the_camera_moves_and_zooms_the_world_but_not_a_canvas_layer(game, world, render):
    sprite = world.add_child(Sprite(texture="art:red.png", x=1010, y=500))
    world.add_child(Camera2D(x=1000, y=500, zoom=2))
    world.add_child(CanvasLayer()).add_child(Sprite(texture="art:lime.png", x=4, y=4))
    image = render(game)
    assert find_color(image, "red") == (62, 22, 78, 38)
    assert sprite.to_screen() == (70, 30)
    assert find_color(image, "lime") == (0, 0, 8, 8)


@pytest.mark.parametrize(
    ("size", "picture", "red"),
    [
        ((300, 180), (0, 0, 300, 180), (48, 18, 72, 42)),
        ((500, 120), (150, 0, 350, 120), (182, 12, 198, 28)),
        ((125, 175), (0, 50, 125, 125), (20, 57, 30, 67)),
    ],
)
def test_any_window_shows_the_same_crisp_picture_between_black_bars(
    game, world, render, size, picture, red
):
    world.add_child(Sprite(texture="art:red.png", x=20, y=10))
    world.add_child(Sprite(texture="art:lime.png", x=-5, y=-5))
    image = render(game, size)
    assert find_color(image, NAVY) == picture
    assert find_color(image, "red") == red
    assert {color for _, color in image.getcolors()} <= {NAVY, (255, 0, 0), (0, 0, 0)}


def test_margins_keep_room_beside_the_game_for_a_tool(game, render):
    renderer = render.renderer(game)
    renderer.margins = (100, 20)
    assert find_color(render(game, (300, 180)), NAVY) == (0, 20, 200, 140)
    assert renderer.letterbox((300, 180)).to_viewport(200, 140) == (100, 60)


def test_tiles_leave_no_seams_at_odd_scales(game, world, render):
    xs, ys = np.meshgrid(np.arange(-5, 25) * 8, np.arange(-5, 25) * 8)
    batch = Batch("art:red.png", xs.ravel(), ys.ravel())
    world.add_child(drawing(lambda canvas: canvas.draw_batch(batch)))
    world.add_child(Camera2D(x=50.37, y=33.3, zoom=1.13))
    assert render(game, (135, 81)).getcolors() == [(135 * 81, (255, 0, 0))]


def test_a_large_batch_is_culled_to_what_the_camera_sees(game, world, render):
    from graftwood.view.letterbox import Letterbox

    xs = np.arange(20_000) * 8
    batch = Batch(["art:red.png"] * 19_999 + ["art:lime.png"], xs, 0)
    world.add_child(drawing(lambda canvas: canvas.draw_batch(batch)))
    camera = world.add_child(Camera2D(x=50, y=30))
    assert find_color(render(game), "red") == (0, 0, 100, 8)
    camera.x = float(xs[-1])
    assert find_color(render(game), "lime") == (50, 0, 58, 8)
    draws = render.renderer(game).stage.draws(Letterbox.fit((100, 60), (100, 60)))
    assert sum(len(draw.quads) for draw in draws) < 100


def test_shapes_are_drawn_where_they_are_asked_for(game, world, render):
    def draw(canvas):
        canvas.draw_rect((1, 2, 10, 5), "red")
        canvas.draw_rect((20, 2, 10, 10), "lime", filled=False)
        canvas.draw_circle((50, 30), 10, "blue")
        canvas.draw_line((0, 50), (30, 50), "yellow", width=2)
        canvas.draw_polygon([(70, 0), (90, 0), (70, 20)], "white")

    world.add_child(drawing(draw))
    image = render(game)
    assert find_color(image, "red") == (1, 2, 11, 7)
    assert find_color(image, "lime") == (20, 2, 30, 12)
    assert find_color(image, "blue") == (40, 20, 60, 40)
    assert find_color(image, "yellow") == (0, 49, 30, 51)
    assert image.getpixel((72, 2)) == (255, 255, 255)
    assert {image.getpixel(point) for point in [(25, 7), (41, 21), (88, 18)]} == {NAVY}


def test_a_label_draws_its_letters_dot_for_dot_and_follows_its_text(game, world, render):
    label = world.add_child(Label(text="L", x=10, y=10, color="yellow"))
    image = render(game)
    left, top, right, bottom = find_color(image, "yellow")
    dots = np.asarray(image.crop((left, top, right, bottom)))[..., 0] > 0
    assert left == 10
    assert dots[:, 0].all() and dots[-1].all() and not dots[:-1, 1:].any()
    label.text = "<b>L</b> {x}"
    assert find_color(render(game), "yellow")[2] == 10 + label.get_text_size().x - 1


def test_a_truetype_font_from_a_mod_is_drawn_at_the_size_it_measures(game, world, render, write):
    write("mods/art/face.ttf", ImageFont.load_default(10).font_bytes)
    game.refresh()
    label = world.add_child(Label(text="HH", font="art:face.ttf", font_size=30, color="yellow"))
    left, _, right, bottom = find_color(render(game, (400, 240)), "yellow")
    size = label.get_text_size() * 4
    assert 0.8 * size.x < right - left < size.x
    assert 0.6 * size.y < bottom < size.y


def test_an_edited_texture_changes_live_and_a_broken_one_keeps_the_last(game, world, render, write):
    world.add_child(Sprite(texture="art:red.png", x=20, y=20))
    render(game)
    write("mods/art/red.png", png(["yellow"], zoom=20))
    game.refresh()
    assert find_color(render(game), "yellow") == (10, 10, 30, 30)
    write("mods/art/red.png", b"half a file")
    game.refresh()
    assert find_color(render(game), "yellow") == (10, 10, 30, 30)
    assert "red.png" in str(game.problems[0])


def test_a_missing_texture_is_a_checked_square_and_a_problem(game, world, render):
    world.add_child(Sprite(texture="art:rad.png", x=20, y=20))
    assert find_color(render(game), "magenta") == (12, 12, 28, 28)
    assert "red.png" in game.problems[0].message


def test_textures_do_not_pile_up_however_often_they_are_edited(game, world, render, write):
    from pyglet import gl

    def alive():
        return [sum(map(test, range(1, 400))) for test in (gl.glIsTexture, gl.glIsBuffer)]

    world.add_child(Sprite(texture="art:red.png"))
    render(game)
    before = alive()
    for shade in range(20):
        write("mods/art/red.png", png([(shade, 9, 9, 255)], zoom=300))
        game.refresh()
        assert render(game).getpixel((0, 0)) == (shade, 9, 9)
    assert alive() == before
    assert render.renderer(game).atlas.size == 512


def test_the_atlas_grows_and_every_texture_stays_right(game, world, render, write):
    for index in range(12):
        write(f"mods/art/{index}.png", png([(index * 20, 255, 0, 255)], zoom=200 + 9 * index))
    game.refresh()
    for index in range(12):
        world.add_child(Sprite(texture=f"art:{index}.png", x=index * 5, centered=False))
        image = render(game)
        assert [image.getpixel((n * 5, 0))[0] for n in range(index + 1)] == [
            n * 20 for n in range(index + 1)
        ]


def test_a_full_atlas_drops_unused_textures_and_names_one_that_cannot_fit(
    game, world, render, write
):
    write("mods/art/a.png", png(["red"], zoom=400))
    write("mods/art/b.png", png(["lime"], zoom=400))
    write("mods/art/huge.png", png(["blue"], zoom=600))
    game.refresh()
    render.renderer(game).gpu.largest_texture = 512
    sprite = world.add_child(Sprite(texture="art:a.png"))
    render(game)
    sprite.texture = "art:b.png"
    assert render(game).getpixel((0, 0)) == (0, 255, 0)
    assert game.problems == []
    sprite.texture = "art:huge.png"
    render(game)
    assert '"art:huge.png" (600x600)' in game.problems[0].message


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("x", "left", '"x" must be a number'),
        ("rotation", None, '"rotation" must be a number'),
        ("modulate", (255, 0, 0), "is not a colour"),
        ("hframes", 0, "hframes and vframes"),
        ("texture", 7, "a texture is a name"),
        ("offset", Vector2(1, None), "cannot be drawn"),
    ],
)
def test_a_bad_value_costs_only_its_node_until_it_is_mended(
    game, world, render, field, value, words
):
    bad = world.add_child(Sprite(name="Bad", texture="art:red.png", x=20, y=20))
    world.add_child(Sprite(texture="art:lime.png", x=40, y=20))
    good = getattr(bad, field)
    setattr(bad, field, value)
    image = render(game)
    assert find_color(image, "lime") and not find_color(image, "red")
    [problem] = game.problems
    assert '"Bad"' in problem.message and words in problem.message
    setattr(bad, field, good)
    assert find_color(render(game), "red") == (16, 16, 24, 24)
    assert game.problems == []


def test_a_draw_that_raises_is_blamed_on_its_line_and_revived_by_a_save(
    game, world, render, write_mod
):
    code = """\
        from graftwood import Node2D

        class Blot(Node2D):
            def _draw(self, canvas):
                canvas.draw_rect((0, 0, 5, 5), "{}")
        """
    write_mod("ink", code.format("rad"))
    game.refresh()
    world.add_child(game.mods["ink"].module.Blot())
    render(game)
    [problem] = game.problems
    assert (problem.mod, problem.line) == ("ink", 5)
    write_mod("ink", code.format("red"))
    game.refresh()
    assert find_color(render(game), "red") == (0, 0, 5, 5)
    assert game.problems == []


def test_drawing_changes_no_state(game, world, render):
    world.add_child(Sprite(texture="art:red.png")).add_child(Label(text="hi"))
    world.add_child(Camera2D(smoothing=5)).shake(3)
    game.step()
    before = game.state_hash()
    render(game, messages=True)
    assert game.state_hash() == before
