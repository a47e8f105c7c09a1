import math
import random

import pytest

from graftwood import GraftwoodError, Vector2, intersect_rect
from graftwood.game import runtime_of


def trace(game, body, frames):
    points = []
    for _ in range(frames):
        game.step()
        points.append((body.x, body.y, body.is_on_floor()))
    return points


def test_a_body_lands_exactly_on_tiles_and_walks_over_their_seams_up_to_a_wall(stage):
    level = stage.tiles("........#", "........#", "#########")
    hero = stage.add("Walker", x=8, y=0)
    stage.game.step(30)
    assert (hero.y, hero.velocity, hero.is_on_floor_only()) == (25, (0, 0), True)
    assert hero.get_slide_collisions() == [(level, (0, -1), (8, 32), (0, 2))]

    hero.run = 60
    assert trace(stage.game, hero, 100) == [(9 + n, 25, True) for n in range(100)]

    stage.game.step(30)
    assert (hero.x, hero.get_wall_normal(), hero.is_on_floor()) == (123, (-1, 0), True)


def test_a_body_pressed_to_a_wall_falls_as_fast_as_a_free_one(stage):
    stage.tiles(*[".#"] * 20)
    pressed = stage.add("Walker", x=11, y=9, run=200)
    free = stage.add("Walker", x=-50, y=9)
    stage.game.step(50)
    assert pressed.is_on_wall_only() and pressed.y == pytest.approx(free.y)


def test_a_ceiling_ends_a_jump(stage):
    stage.tiles("#", ".", "#")
    hero = stage.add("Walker", x=8, y=25, velocity=Vector2(0, -400))
    stage.game.step()
    assert (hero.y, hero.velocity.y, hero.is_on_ceiling_only()) == (23, 0, True)


@pytest.mark.parametrize("speed", [2e3, 1e5, 1e12])
def test_no_speed_takes_a_body_through_a_thin_wall(stage, speed):
    wall = stage.add("StaticBody2D", x=500, size=(0.1, 100))
    bullet = stage.add("Walker", run=speed, gravity=0, size=(1, 1))
    stage.game.step(20)
    assert bullet.x == pytest.approx(499.45)
    assert bullet.get_slide_collisions()[0].collider is wall


@pytest.mark.parametrize("shape", [{}, {"radius": 7}])
@pytest.mark.parametrize("run", [60, 175, -60, -175])
def test_a_body_crosses_a_hill_at_its_own_speed_and_never_leaves_the_ground(stage, run, shape):
    stage.tiles("...../#\\.....", "..../###\\....", "#############")
    start = 8 if run > 0 else 200
    hero = stage.add("Walker", x=start, y=25, **shape)
    stage.game.step()
    hero.run = run
    frames = int(190 * 60 / abs(run))
    path = trace(stage.game, hero, frames)
    assert all(on_floor for _, _, on_floor in path)
    assert min(y for _, y, _ in path) == pytest.approx(-7)
    assert hero.position == pytest.approx((start + run * frames / 60, 25))


def test_a_body_stands_still_on_a_slope_and_cannot_walk_up_a_steep_one(stage):
    stage.tiles("./...S", "######")
    idle = stage.add("Walker", x=19, y=-20)
    climber = stage.add("Walker", x=60, y=9, run=100)
    stage.game.step(60)
    assert idle.position == pytest.approx((19, 1))
    assert idle.get_floor_normal() == pytest.approx((-math.sqrt(0.5), -math.sqrt(0.5)))
    assert climber.position == pytest.approx((87, 9), abs=1e-4)
    assert climber.is_on_wall() and climber.is_on_floor()


@pytest.mark.parametrize("kind", ["tiles", "body"])
def test_a_one_way_platform_is_jumped_through_stood_on_and_dropped_through(stage, kind):
    stage.tiles("=" if kind == "tiles" else ".", ".", "#")
    if kind == "body":
        stage.add("StaticBody2D", x=8, y=8, one_way=True)
    hero = stage.add("Walker", x=8, y=25, velocity=Vector2(0, -240))
    stage.game.step(60)
    assert (hero.y, hero.is_on_floor()) == (-7, True)

    for _ in range(2):  # the second time it is on solid ground, and stays there
        hero.drop_through()
        stage.game.step(30)
        assert (hero.y, hero.is_on_floor()) == (25, True)


@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("lift_first", [False, True])
@pytest.mark.parametrize("speed", [(50, 0), (20, -130), (-20, 300)])
def test_a_rider_keeps_its_place_on_a_lift_in_every_frame(stage, speed, lift_first, one_way):
    lift = stage.add("Lift", y=11, one_way=one_way)
    hero = stage.add("Walker", x=3)
    stage.game.root.move_child(lift, 0 if lift_first else -1)
    stage.game.step(2)
    lift.speed = Vector2(*speed)
    for _ in range(20):
        stage.game.step()
        assert hero.position - lift.position == pytest.approx((3, -11))
        assert hero.is_on_floor()
    assert hero.get_platform_velocity() == pytest.approx(speed)


def test_a_rider_is_carried_once_when_it_and_its_floor_share_a_moving_parent(stage):
    ship = stage.add("Drifter", speed=Vector2(120, 0))
    stage.add("Lift", parent=ship, y=11)
    sailor = stage.add("Walker", parent=ship)
    stage.game.step(30)
    assert sailor.position == pytest.approx((0, 0)) and sailor.is_on_floor()


def test_a_lift_does_not_carry_its_rider_through_a_wall(stage):
    stage.add("StaticBody2D", x=20, y=-2)
    stage.add("Lift", y=11, speed=Vector2(30, 0))
    hero = stage.add("Walker")
    stage.game.step(40)
    assert hero.position == pytest.approx((7, 0))


def test_a_rising_one_way_lift_catches_a_falling_body(stage):
    lift = stage.add("Lift", y=100, one_way=True, speed=Vector2(0, -150))
    hero = stage.add("Walker")
    stage.game.step(60)
    assert hero.y == pytest.approx(lift.y - 11)


def test_a_moving_wall_pushes_a_body_and_a_crusher_never_puts_it_under_the_floor(stage):
    stage.tiles(".", "#" * 20)
    pusher = stage.add("Lift", x=-10, y=9, speed=Vector2(60, 0))
    pushed = stage.add("Walker", x=20, y=9)
    stage.add("Lift", x=200, y=-10, speed=Vector2(0, 30))
    crushed = stage.add("Walker", x=200, y=9)
    assert max(y for _, y, _ in trace(stage.game, crushed, 60)) == 9
    assert pushed.position == pytest.approx((pusher.x + 25, 9))


def test_a_body_that_tiles_are_put_over_comes_out_on_top(stage):
    level = stage.tiles(".....", "#####")
    hero = stage.add("Walker", x=40, y=9)
    stage.game.step()
    for x in range(5):
        level.set_cell((x, 0), "#")
    stage.game.step()
    assert hero.position == (40, -7)


def test_masks_choose_what_a_body_collides_with(stage):
    stage.tiles(".", "####", collision_layer=0b10)
    ghost = stage.add("Walker", x=8)
    solid = stage.add("Walker", x=40)
    solid.set_collision_mask_value(2, True)
    stage.game.step(40)
    assert (solid.collision_mask, solid.y) == (0b11, 9) and ghost.y > 100


def test_a_floating_body_slides_along_isometric_walls(stage):
    level = stage.tiles(*[".#"] * 12, orientation="isometric", tile_size=(32, 16))
    hero = stage.add("CharacterBody2D", motion_mode="floating", radius=3)
    hero.position = level.map_to_local((0, 0))
    for _ in range(100):
        hero.velocity = Vector2(0, 90)
        hero.move_and_slide()
    assert level.local_to_map(hero.position) == (0, 4)
    assert hero.is_on_wall_only()


def test_scaled_turned_and_concave_shapes_collide_where_they_are_drawn(stage):
    stage.tiles("#", x=100, y=50, scale=2)
    stage.add("StaticBody2D", x=200, y=50, size=(40, 2), rotation=math.pi / 2)
    cup = [(0, 0), (5, 0), (5, 20), (35, 20), (35, 0), (40, 0), (40, 30), (0, 30)]
    stage.add("StaticBody2D", x=300, y=50, polygon=cup)
    bodies = [stage.add("Walker", x=x) for x in (130, 200, 320)]
    stage.game.step(60)
    assert [body.y for body in bodies] == pytest.approx([43, 23, 63])


def test_gravity_may_point_sideways(stage):
    stage.add("StaticBody2D", x=20, size=(10, 100))
    hero = stage.add("Walker", run=200, gravity=0, up_direction=Vector2(-1, 0))
    stage.game.step(10)
    assert (hero.x, hero.is_on_floor_only()) == (10, True)


def test_move_and_collide_stops_at_the_first_thing_or_only_looks(stage):
    wall = stage.add("StaticBody2D", x=50)
    ball = stage.add("CharacterBody2D")
    assert ball.move_and_collide((100, 0), test_only=True).collider is wall and ball.x == 0
    assert ball.move_and_collide((100, 10))[:3] == (wall, (-1, 0), pytest.approx((42, 1.7)))
    assert ball.position == pytest.approx((34, 3.4))
    assert ball.move_and_collide((-5, 0)) is None


def test_a_body_thrown_about_a_rough_room_never_ends_inside_anything_or_outside_it(stage):
    chance = random.Random(4)
    inner = ["#" + "".join(chance.choices("....#/\\S=", k=8)) + "#" for _ in range(8)]
    level = stage.tiles("#" * 10, *inner, "#" * 10)
    level.erase_cell((4, 4))
    hero = stage.add("CharacterBody2D", x=72, y=72, size=(6, 6))
    for turn in range(600):
        hero.motion_mode = "floating" if turn % 100 > 60 else "grounded"
        hero.velocity = Vector2(chance.choice([30, 600, 9000]), 0).rotated(chance.uniform(0, 7))
        hero.move_and_slide()
        assert 19 <= hero.x <= 141 and 19 <= hero.y <= 141
        if intersect_rect(stage.game, (hero.x - 2.99, hero.y - 2.99, 5.98, 5.98), exclude=[hero]):
            near = [hero.position + Vector2(x, y) for x in (-3, 3) for y in (-3, 3)]
            assert "=" in {level.get_cell(level.local_to_map(point)) for point in near}


def test_a_velocity_that_is_no_number_is_refused_and_the_body_stays(stage):
    hero = stage.add("CharacterBody2D", velocity=Vector2(math.nan, 0))
    with pytest.raises(GraftwoodError, match="velocity must be two finite numbers"):
        hero.move_and_slide()
    assert hero.position == (0, 0)


def test_a_bad_shape_is_reported_by_its_node_and_troubles_nobody_else(stage):
    runtime_of(stage.game).problems.strict = False
    stage.add("StaticBody2D", "Bow", polygon=[(0, 0), (9, 9), (9, 0), (0, 9)])
    stage.add("StaticBody2D", y=30)
    hero = stage.add("Walker")
    stage.game.step(30)
    [problem] = stage.game.problems
    assert '"Bow"' in problem.message and "crosses itself" in problem.message
    assert hero.y == 15


def test_a_rising_body_meets_the_ceiling(stage):
    stage.tiles("###")
    hero = stage.add("Walker", x=24, y=40, gravity=-600)
    stage.game.step(30)
    assert (hero.y, hero.is_on_ceiling(), hero.is_on_floor()) == (23, True, False)
