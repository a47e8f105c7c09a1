"""How rigid bodies move, and how they meet everything else."""

import math
import random

import pytest
from pytest import approx

from graftwood import (
    Area2D,
    DampedSpringJoint2D,
    Node2D,
    PinJoint2D,
    RigidBody2D,
    StaticBody2D,
    Vector2,
    intersect_point,
    intersect_ray,
)
from graftwood.nodes.rigid import terrain

FREE = {"gravity_scale": 0, "linear_damp": 0, "angular_damp": 0}


def test_a_body_falls_by_default_lands_and_sleeps(yard):
    yard.ground()
    crate = yard.add("Crate", y=-500, linear_damp=0)
    yard.game.step(30)
    assert crate.linear_velocity == approx((0, 490), abs=0.01)
    assert crate.y == approx(-500 + 122.5, abs=1)

    yard.game.step(120)

    assert crate.y == approx(-8, abs=0.1) and crate.sleeping
    assert crate.log == ["+Ground"] and crate.get_contact_count() == 1


@pytest.mark.parametrize("can_sleep", [True, False])
def test_a_tower_of_ten_stands_for_a_minute(yard, can_sleep):
    yard.ground()
    chance = random.Random(1)
    tower = [
        yard.add("Crate", x=chance.uniform(-0.3, 0.3), y=-8 - 16 * level, can_sleep=can_sleep)
        for level in range(10)
    ]
    yard.add(x=900, y=-8, can_sleep=False)  # so that the solver is made anew every second

    yard.game.step(3600)

    assert tower[-1].position == approx((0, -152), abs=1.5)
    assert [len(crate.log) for crate in tower] == [2] * 9 + [1]


def test_impulses_and_forces_go_by_mass_and_inertia(yard):
    struck, spun = yard.add(mass=4, **FREE), yard.add(x=100, mass=3, size=(20, 20), **FREE)
    pushed = yard.add("Crate", x=300, mass=2, thrust=Vector2(100, 0), **FREE)
    hovering = yard.add(x=500, mass=2, constant_force=(0, -1960))
    twisted = yard.add(x=700, inertia=50, constant_torque=100, **FREE)
    locked = yard.add(x=900, lock_rotation=True, constant_torque=100, **FREE)
    struck.apply_central_impulse((0, 80))
    spun.apply_impulse((0, 30), (10, 0))
    locked.apply_impulse((0, 30), (10, 0))
    assert struck.linear_velocity == (0, 20)

    yard.game.step(60)

    assert struck.y == approx(20, abs=0.01)
    assert spun.angular_velocity == approx(1.5) and spun.rotation == approx(1.5, abs=0.01)
    assert pushed.linear_velocity.x == approx(50, abs=0.01)
    assert hovering.y == approx(0, abs=0.01)
    assert twisted.angular_velocity == approx(2, abs=0.001)
    assert locked.rotation == 0 and locked.y == approx(30, abs=0.01)


def test_friction_and_bounce_of_both_bodies_count(yard):
    yard.ground()
    yard.add(StaticBody2D, y=1050, size=(4000, 100), friction=0, bounce=0.5)
    moving = {"linear_velocity": (140, 0), "linear_damp": 0, "size": (32, 8)}
    rough, skater = yard.add(y=-4, friction=0.5, **moving), yard.add(y=996, **moving)
    ball = yard.add(x=-200, y=-108, radius=8, bounce=0.8, linear_damp=0)
    dropped = yard.add(x=-200, y=892, radius=8, linear_damp=0)
    heights = []
    for _ in range(70):
        yard.game.step()
        heights.append((-8 - ball.y, 992 - dropped.y))

    assert rough.x == approx(140**2 / 980, abs=1) and skater.linear_velocity.x == approx(140)
    assert [max(each) for each in zip(*heights[30:], strict=True)] == approx([64, 25], rel=0.15)


def test_every_shape_comes_to_rest_on_its_outline(yard):
    yard.ground()
    cup = [(-20, -10), (-14, -10), (-14, 4), (14, 4), (14, -10), (20, -10), (20, 10), (-20, 10)]
    wheel = [Vector2(12, 0).rotated((i + 0.5) * math.tau / 20) for i in range(20)]
    shapes = [
        ({"radius": 5}, -5),
        ({"radius": 5, "capsule_height": 30, "lock_rotation": True}, -15),
        ({"radius": 5, "capsule_height": 30, "rotation": 1.0}, -5),
        ({"polygon": wheel}, -11.85),
        ({"offset": (30, -20)}, 12),
        ({"scale": (-2, 3)}, -24),
        ({"polygon": cup}, -10),
    ]
    bodies = [yard.add(x=200 * i, y=-40, **shape) for i, (shape, _) in enumerate(shapes)]
    in_cup = yard.add(x=bodies[-1].x, y=-70, radius=4)

    yard.game.step(180)

    assert [body.y for body in bodies] == approx([y for _, y in shapes], abs=0.2)
    assert in_cup.y == approx(-10, abs=0.2)


def test_a_character_may_be_a_capsule_too(yard):
    yard.ground()
    walker = yard.add("Walker", y=-40, radius=5, capsule_height=30)
    yard.game.step(40)
    assert walker.y == approx(-15) and walker.is_on_floor()
    assert intersect_point(yard.game, (0, -29)) == [walker]
    assert intersect_point(yard.game, (4.5, -29)) == []


def test_a_box_slides_over_tiles_without_tripping_on_seams(yard):
    yard.tiles("####--##==##-" * 5, "####  ##  ## " * 5)
    box = yard.add("Crate", x=20, y=-8, linear_velocity=(300, 0), friction=0.02, linear_damp=0)

    yard.game.step(150)

    assert box.x == approx(20 + 750 - 61, abs=5) and box.rotation == approx(0, abs=0.01)
    assert box.log == ["+Map"]


def test_slopes_one_way_platforms_and_dug_tiles(yard):
    level = yard.tiles("\\     ===  ", "#\\         ", "###########")
    yard.add(StaticBody2D, x=400, size=(60, 8), one_way=True)
    ball = yard.add(x=6, y=-20, radius=4)
    jumpers = [yard.add(x=x, y=24, linear_velocity=(0, -400)) for x in (120, 400)]
    resting = yard.add(x=168, y=20, size=(10, 10))
    yard.game.step(50)
    assert ball.x > 40 and ball.angular_velocity > 5
    ball.queue_free()
    yard.game.step(150)
    assert [each.y for each in jumpers] == approx([-8, -12], abs=0.2) and resting.sleeping

    level.erase_cell((10, 2))
    yard.game.step(30)

    assert resting.y > 100


def test_no_speed_takes_a_body_through_a_thin_wall_or_a_far_tile(yard):
    yard.add(StaticBody2D, x=1000, y=500, size=(1, 200))
    yard.tiles(" " * 200 + "#")
    bullets = [yard.add(y=y, radius=2, linear_velocity=(9000, 0), **FREE) for y in (500, 8)]
    yard.game.step(40)
    assert [bullet.x for bullet in bullets] == approx([997.5, 3198], abs=0.5)


def test_a_moving_platform_carries_and_a_removed_one_drops_a_sleeper(yard):
    lift, shelf = yard.add("Lift", y=4, speed=Vector2(30, -20)), yard.add("Lift", x=-500, y=4)
    rider, sleepers = yard.add(y=-8), [yard.add(x=-500, y=y) for y in (-8, -24)]
    yard.game.step(200)
    assert rider.position == approx(lift.position - (0, 12), abs=1.5) and sleepers[1].sleeping

    shelf.queue_free()
    yard.game.step(30)

    assert sleepers[1].y > 50


def test_characters_stop_at_bodies_stand_on_them_and_carry_them(yard):
    yard.ground()
    wall, floor = yard.add(x=60, y=-8), yard.add(x=200, y=-8)
    walker, stander = yard.add("Walker", y=-7, run=60), yard.add("Walker", x=200, y=-40)
    porter, load = yard.add("Walker", x=400, y=-7), yard.add(x=400, y=-60, mass=50, size=(8, 8))

    yard.game.step(300)

    assert walker.is_on_wall() and walker.x == approx(wall.x - 13, abs=0.2) and wall.x < 63
    assert stander.is_on_floor() and stander.position == approx((200, -23), abs=0.3)
    assert floor.position == approx((200, -8), abs=0.3)
    assert porter.position == (400, -7) and load.y == approx(-18, abs=0.2)


def test_areas_and_rays_see_a_body_where_it_is_in_that_frame(yard):
    area, body = yard.add(Area2D, y=100), yard.add(rotation=math.pi / 4)
    for _ in range(40):
        yard.game.step()
        assert area.overlaps_body(body) == (abs(body.y - 100) < 8 + 8 * math.sqrt(2))
    hit = intersect_ray(yard.game, (0, 0), (0, 900))
    assert hit.collider is body and hit.position.y == approx(body.y - 8 * math.sqrt(2), abs=0.01)


def test_two_bodies_collide_if_either_looks_for_the_other(yard):
    yard.ground(collision_layer=0b100)
    base = yard.add(y=-8, collision_layer=0b10, collision_mask=0b100)
    seeing = yard.add(y=-30, collision_layer=0, collision_mask=0b10)
    blind = yard.add(y=-60)
    yard.game.step(60)
    assert (base.y, seeing.y) == approx((-8, -24), abs=0.2) and blind.y > 100


def test_fields_may_be_set_at_any_time(yard):
    yard.ground()
    crate = yard.add("Crate", y=-8)
    yard.game.step(90)
    crate.position = 100, -200
    yard.game.step(5)
    assert crate.x == 100 and not crate.sleeping and crate.log == ["+Ground", "-Ground"]

    crate.freeze, held = True, (crate.position, crate.linear_velocity)
    on_top = yard.add(x=100, y=crate.y - 20)
    yard.game.step(40)
    assert (crate.position, crate.linear_velocity) == held
    assert on_top.y == approx(crate.y - 16, abs=0.2)

    crate.freeze, crate.size = False, (40, 40)
    yard.game.step(120)
    assert crate.y == approx(-20, abs=0.2)


def test_a_pause_holds_bodies_and_a_suspended_scene_goes_on(yard):
    body, restless = yard.add(), yard.add(x=100, process_mode="always")
    yard.game.step(10)
    held = body.position, body.linear_velocity
    yard.game.paused = True
    yard.game.step(10)
    assert (body.position, body.linear_velocity) == held and restless.y > body.y + 30

    yard.game.paused = False
    yard.game.push_scene(Node2D())
    yard.game.step(10)
    yard.game.pop_scene()
    yard.game.step(10)
    assert body.linear_velocity.y == approx(321, abs=2)


def test_a_body_falls_straight_down_whatever_its_parent_is(yard):
    yard.ground()
    frame = yard.add(Node2D, x=50, y=-90, rotation=1.0, scale=(-2, 2))
    outer = yard.add(parent=frame, rotation=1.0)
    inner = yard.add(parent=outer, x=40)
    starts = outer.global_position.x, inner.global_position.x
    outer.angular_velocity = 0.01

    yard.game.step(150)

    assert (outer.global_position.x, inner.global_position.x) == approx(starts, abs=0.5)
    assert (outer.global_position.y, inner.global_position.y) == approx((-16, -16), abs=0.2)


def test_a_pin_makes_a_pendulum_a_limit_stops_it_and_a_motor_turns_it(yard):
    bob, flap, wheel = yard.add(x=50), yard.add(x=250), yard.add(x=400, radius=10)
    pin = yard.add(PinJoint2D, node_a=bob)
    limits = {"angular_limit_enabled": True, "angular_limit_upper": 0.5}
    yard.add(PinJoint2D, x=200, node_a=flap, **limits)
    yard.add(PinJoint2D, x=400, node_b=wheel, motor_enabled=True, motor_target_velocity=3)
    lengths = []
    for _ in range(130):
        yard.game.step()
        lengths.append(bob.position.length())
    assert lengths == approx([50] * 130, abs=0.5) and bob.x < 49
    assert flap.rotation == approx(0.5, abs=0.02) and wheel.angular_velocity == approx(3, abs=0.05)

    pin.queue_free()
    yard.game.step(60)
    assert bob.position.length() > 200


def test_a_spring_stretches_by_weight_over_stiffness(yard):
    hook, weight = yard.add(StaticBody2D), yard.add(y=50, mass=2)
    spring = yard.add(DampedSpringJoint2D, node_a=hook, node_b=weight, stiffness=98, damping=20)
    yard.game.step(120)
    assert weight.y == approx(70, abs=0.3)

    spring.rest_length = 100
    yard.game.step(120)
    assert weight.y == approx(120, abs=0.3)


def test_a_long_chain_hangs_steadily(yard):
    links: list[RigidBody2D | None] = [None]
    for index in range(20):
        links.append(yard.add(y=8 + 16 * index, size=(4, 16), can_sleep=False))
        yard.add(PinJoint2D, y=16 * index, node_a=links[-2], node_b=links[-1])
    yard.game.step(120)
    ends = []
    for _ in range(130):
        yard.game.step()
        ends.append(links[-1].y)
    assert max(ends) - min(ends) < 1 and ends[-1] == approx(312, abs=3)


def test_a_pendulum_may_be_moved_and_duplicated_whole(yard):
    clock = yard.add(Node2D)
    bob = yard.add(name="Bob", parent=clock, x=50)
    yard.add(PinJoint2D, parent=clock, node_a=bob)
    wheel = yard.add(y=900)
    yard.add(PinJoint2D, parent=wheel, x=20, node_a=wheel)
    yard.game.step(10)
    twin = yard.game.root.add_child(clock.duplicate())
    clock.x, twin.x = 300, 600

    yard.game.step(70)

    lengths = [each.get_node("Bob").position.length() for each in (clock, twin)]
    assert lengths == approx([50, 50], abs=0.5) and bob.x < 40
    assert wheel.position.distance_to((20, 900)) == approx(20, abs=0.5)


def test_the_tiles_near_many_scattered_bodies_are_worked_out_once(yard, monkeypatch):
    yard.tiles("#", y=-900)
    for index in range(300):
        yard.add(x=index * 512, can_sleep=False, **FREE)
    yard.game.step()
    asked = []
    monkeypatch.setattr(terrain, "shoreline", lambda *arguments: asked.append(arguments))
    yard.game.step(2)
    assert not asked


def test_a_body_that_only_turns_is_seen_at_each_angle_under_a_stretched_parent(yard):
    frame = yard.add(Node2D, scale=(1, 3))
    bar, area = yard.add(parent=frame, size=(60, 2), freeze=True), yard.add(Area2D, y=90)
    for angle, is_upright in [(0, False), (math.pi / 2, True), (math.pi, False)]:
        bar.rotation = angle
        assert intersect_point(yard.game, (0, -85)) == [bar] * is_upright
        yard.game.step()
        assert area.overlaps_body(bar) == is_upright
