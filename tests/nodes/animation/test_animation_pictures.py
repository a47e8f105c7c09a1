"""What the real renderer draws for clips, particles and shapes."""

import math

import pytest

from graftwood import (
    AnimatedSprite,
    Camera2D,
    Circle2D,
    Line2D,
    Node2D,
    Particles2D,
    Polygon2D,
    Rectangle2D,
)
from tests.window import find_color

RED, GREEN, BLUE = "#ff0000", "#00ff00", "#0000ff"


@pytest.fixture
def game(stage, write):
    write("pyproject.toml", "[tool.graftwood]\nviewport = [100, 100]\n")
    return stage(strict=True)


@pytest.fixture
def where(game, render):
    return lambda color: find_color(render(game), color)


def test_the_picture_follows_the_clip_and_a_restore(game, where, export):
    export()
    game.refresh()
    game.root.add_child(AnimatedSprite(sheet="strip.json", x=20, y=20))
    start = game.snapshot()
    assert where(RED) == (16, 16, 24, 24)
    game.step(6)
    assert (where(RED), where(GREEN)) == (None, (16, 16, 24, 24))
    game.restore(start)
    assert (where(RED), where(GREEN)) == ((16, 16, 24, 24), None)


def test_a_trimmed_frame_stays_where_it_was_drawn_also_when_flipped(game, where, export):
    trimmed = {"spriteSourceSize": {"x": 2, "y": 6}, "sourceSize": {"w": 20, "h": 16}}
    export(change=lambda document: document["frames"][0].update(trimmed))
    game.refresh()
    sprite = game.root.add_child(AnimatedSprite(sheet="strip.json", centered=False))
    assert where(RED) == (2, 6, 10, 14)
    sprite.flip_h = sprite.flip_v = True
    assert where(RED) == (10, 2, 18, 10)


@pytest.mark.parametrize(("local", "left"), [(False, 48), (True, 58)])
def test_a_particle_flies_falls_and_changes_colour(game, where, local, left):
    particles = Particles2D(
        x=20,
        y=20,
        amount=1,
        direction=(1, 0),
        spread=0,
        gravity=(0, 80),
        color_ramp=[RED, GREEN, BLUE],
        local_coords=local,
    )
    particles.initial_velocity_min = particles.initial_velocity_max = 60
    particles.scale_amount_min = particles.scale_amount_max = 4
    game.root.add_child(particles)
    game.step()
    assert where(RED) == (18, 18, 22, 22)
    particles.x += 10
    game.step(30)
    assert where(GREEN) == (left, 28, left + 4, 32)


def test_shapes_have_their_size_and_a_concave_polygon_its_notch(game, where, render):
    notched = [(0, 0), (10, 0), (10, 20), (20, 20), (20, 0), (30, 0), (30, 30), (0, 30)]
    game.root.add_child(Rectangle2D(x=80, y=10, width=10, height=6, color=RED, outline=BLUE))
    game.root.add_child(Circle2D(x=80, y=50, radius=10, color=GREEN))
    game.root.add_child(Line2D(points=[(0, 90), (50, 90)], width=2, color="#ff00ff"))
    for y, points in ((0, notched), (40, notched[::-1])):
        game.root.add_child(Polygon2D(y=y, polygon=points, color="#ffff00"))
    assert (where(BLUE), where(RED)) == ((75, 7, 85, 13), (76, 8, 84, 12))
    assert (where(GREEN), where("#ff00ff")) == ((70, 40, 90, 60), (0, 89, 50, 91))
    counts = {color: count for count, color in render(game).getcolors()}
    assert counts[255, 255, 0] == 2 * (30 * 30 - 10 * 20)


def test_an_export_that_names_no_picture_uses_the_one_beside_it(game, where, export):
    export(change=lambda document: document["meta"].pop("image"))
    game.refresh()
    game.root.add_child(AnimatedSprite(sheet="strip.json", x=20, y=20))
    assert where(RED) == (16, 16, 24, 24)


class Slice(Node2D):
    def _draw(self, canvas):
        canvas.draw_arc((50, 50), 20, 0, math.pi / 2, GREEN, filled=True)


def test_an_arc_turns_clockwise_and_a_line_grows_by_a_point(game, where):
    game.root.add_child(Slice())
    line = game.root.add_child(Line2D(points=[(0, 90), (20, 90)], width=2, color=RED))
    assert (where(GREEN), where(RED)) == ((50, 50, 70, 70), (0, 89, 20, 91))
    line.add_point((50, 90))
    assert where(RED) == (0, 89, 50, 91)


def test_a_camera_converts_between_the_world_and_the_picture(game, where):
    camera = game.root.add_child(Camera2D(x=200, y=100, zoom=2))
    game.root.add_child(Rectangle2D(x=210, y=100, width=2, height=2, color=RED))
    assert where(RED) == (68, 48, 72, 52)
    assert camera.world_to_screen((210, 100)) == (70, 50)
    assert camera.screen_to_world((70, 50)) == (210, 100)
