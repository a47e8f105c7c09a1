import random

import pytest

from graftwood import Node2D, RayCast2D, Vector2, intersect_point, intersect_ray, intersect_rect
from graftwood.game import runtime_of
from graftwood.nodes.physics.world import World


def test_an_area_tells_once_of_each_body_and_area_that_enters_and_leaves(stage):
    sensor = stage.add("Sensor", x=40)
    hero = stage.add("Walker", "Hero", run=60, gravity=0)
    stage.add("Area2D", "Aura", parent=hero, radius=12)
    stage.game.step(27)
    assert sensor.log == ["area_entered Aura"]  # the hero only touches
    stage.game.step()
    assert sensor.get_overlapping_bodies() == [hero] and sensor.overlaps_body(hero)
    stage.game.step(60)
    assert sensor.log[1:] == ["body_entered Hero", "body_exited Hero", "area_exited Aura"]


def test_an_area_under_a_plain_moving_node_notices_in_the_same_frame(stage):
    sensor = stage.add("Sensor", parent=stage.add("Drifter", speed=Vector2(600, 0)))
    stage.add("StaticBody2D", "Post", x=40)
    stage.game.step(3)
    assert sensor.log == ["body_entered Post"]


def test_an_area_notices_solid_tiles_as_they_come_and_go(stage):
    level, sensor = stage.tiles(".", name="Level"), stage.add("Sensor", x=8, y=8)
    for change in (".", "#", None):
        if change != ".":
            level.set_cell((0, 0), change)
        stage.game.step(2)
    assert sensor.log == ["body_entered Level", "body_exited Level"]


@pytest.mark.parametrize(
    ("who", "field", "value"),
    [
        ("Other", "disabled", True),
        ("Other", "monitorable", False),
        ("Other", "collision_layer", 2),
        ("Other", "offset", Vector2(50, 0)),
        ("Other", "scale_x", 0.1),
        ("Sensor", "monitoring", False),
        ("Sensor", "disabled", True),
        ("Sensor", "collision_mask", 2),
    ],
)
def test_a_still_area_sees_each_change_that_ends_an_overlap(stage, who, field, value):
    sensor = stage.add("Sensor")
    stage.add("Area2D", "Other", x=12)
    stage.game.step(3)
    setattr(stage.game.get_node(who), field, value)
    stage.game.step()
    assert sensor.log == ["area_entered Other", "area_exited Other"]


def test_what_is_freed_exits(stage):
    sensor, crate = stage.add("Sensor"), stage.add("StaticBody2D", "Crate")
    stage.game.step()
    crate.queue_free()
    stage.game.step()
    assert not sensor.has_overlapping_bodies()
    stage.game.step(2)
    assert sensor.log == ["body_entered Crate", "body_exited Crate"]


def test_no_signal_fires_again_after_a_load_a_reload_or_a_suspended_scene(stage, write_mod, folder):
    game = stage.game
    stage.add("Sensor")
    stage.add("Walker", "Hero", gravity=0)
    game.step(2)
    game.save(folder / "game.save")
    game.load(folder / "game.save")
    game.step(2)
    write_mod("actors", stage.source + "\nEDITED = True\n")
    game.refresh()
    game.step(2)
    game.push_scene(Node2D())
    game.step(2)
    game.pop_scene()
    game.step(2)
    assert game.mods["actors"].module.EDITED
    assert game.get_node("Sensor").log == ["body_entered Hero"]


def test_a_restored_game_plays_on_to_the_same_hash(stage, start, folder):
    game, chance = stage.game, random.Random(1)
    level = stage.tiles("#..........#", "#..==......#", "#...../\\...#", "############")
    level.set_cell((9, 2), "#")
    stage.add("Lift", x=40, y=0, speed=Vector2(20, -5))
    stage.add("Sensor", parent=stage.add("Drifter", y=30, speed=Vector2(90, 0)))
    for _ in range(6):
        x, run = chance.uniform(25, 170), chance.uniform(-50, 50)
        stage.add("Walker", x=x, y=chance.uniform(-30, -12), run=run)
        stage.add("Sensor", x=x, y=35)
    game.step(25)
    game.save(folder / "game.save")
    snapshot = game.snapshot()
    game.step(45)
    expected = game.state_hash()
    assert sum(len(node.log) for node in game.root.find_children() if hasattr(node, "log")) > 10

    game.restore(snapshot)
    for _ in range(9):  # with every cache thrown away again and again
        game.step(5)
        game.restore(game.snapshot())
    other = start(strict=True)
    other.load(folder / "game.save")
    other.step(45)
    assert game.state_hash() == other.state_hash() == expected


def test_ten_times_the_bodies_take_about_ten_times_the_pair_tests(stage):
    game, chance = stage.game, random.Random(2)
    world, counts = runtime_of(game).tree.service(World), []
    stage.add("StaticBody2D", y=-5000, size=(9000, 9000))
    for side, before in ((7, 0), (22, 7)):
        for x, y in ((x, y) for x in range(side) for y in range(side) if max(x, y) >= before):
            body = stage.add("Walker", x=40 * x, y=40 * y, run=chance.uniform(-60, 60), gravity=0)
            stage.add("Area2D", parent=body, radius=20)
        world.bodies.tests = world.areas.tests = 0
        game.step(2)
        counts.append((world.bodies.tests + world.areas.tests) / side**2)
    assert 0 < counts[1] < 1.5 * counts[0]


def test_still_areas_take_no_pair_tests(stage):
    for x in range(50):
        stage.add("Area2D", x=10 * x)
    stage.game.step(2)
    grid = runtime_of(stage.game).tree.service(World).areas
    before = grid.tests
    stage.game.step(5)
    assert grid.tests == before > 0


def test_a_ray_gives_the_first_thing_with_its_point_normal_and_cell(stage):
    game, level = stage.game, stage.tiles("......../#", "##########")
    crate, zone = stage.add("StaticBody2D", x=60, y=8, collision_layer=2), stage.add("Area2D", x=30)
    assert intersect_ray(game, (0, 4), (1e9, 4)) == (crate, (-1, 0), pytest.approx((52, 4)), None)
    assert intersect_ray(game, (0, 4), (500, 4), collide_with_areas=True).collider is zone
    assert intersect_ray(game, (0, 4), (51, 4)) is None
    for options in ({"collision_mask": 1}, {"exclude": [crate]}):
        hit = intersect_ray(game, (0, 4), (500, 4), **options)
        assert (hit.collider, hit.cell, hit.position) == (level, (8, 0), pytest.approx((140, 4)))
        assert hit.normal == pytest.approx(Vector2(-1, -1).normalized())


def test_a_ray_skims_a_floor_but_never_slips_between_tiles(stage):
    game = stage.game
    stage.tiles("..#.", "..#.", "####", "....", "=#..", "#...")
    assert intersect_ray(game, (0, 16), (60, 16)).position == (32, 16)
    assert intersect_ray(game, (16, 0), (16, 60)).position == (16, 32)
    assert intersect_ray(game, (0, 32), (30, 32)) is None
    assert intersect_ray(game, (24, 88), (8, 72)).position == (16, 80)
    assert intersect_ray(game, (8, 50), (8, 70)).position == (8, 64)
    assert intersect_ray(game, (-8, 70), (8, 70)) is None  # a one-way tile has no sides


def test_a_ray_node_follows_its_parent_and_ignores_it(stage):
    floor, hero = stage.add("StaticBody2D", y=30), stage.add("CharacterBody2D")
    ray = hero.add_child(RayCast2D(y=-20, target_position=Vector2(0, 60)))
    assert (ray.get_collider(), ray.get_collision_point()) == (floor, (0, 22))
    assert ray.get_collision_normal() == (0, -1)
    hero.x = 50
    assert not ray.is_colliding()


def test_points_and_rectangles_find_what_is_there(stage):
    level, crate = stage.tiles("#"), stage.add("StaticBody2D", x=16, y=16)
    assert intersect_point(stage.game, (0, 0)) == [level]
    assert intersect_point(stage.game, (10, 10)) == [level, crate]
    assert intersect_rect(stage.game, (16, 0, 50, 50)) == [crate]
    assert intersect_rect(stage.game, (24, 0, 50, 50)) == []


def test_an_area_catches_up_with_what_happened_while_it_did_not_run(stage):
    sensor = stage.add("Sensor")
    stage.add("Area2D", x=500)
    stage.game.step()
    sensor.process_mode = "disabled"
    stage.add("StaticBody2D", "Crate")
    stage.game.step(2)
    assert sensor.log == []
    sensor.process_mode = "inherit"
    stage.game.step()
    assert sensor.log == ["body_entered Crate"]


def test_a_body_whose_mod_goes_and_comes_back_does_not_enter_again(stage, write_mod):
    code = "from graftwood import StaticBody2D\nclass Crate(StaticBody2D): pass\n"
    game, sensor = stage.game, stage.add("Sensor")
    runtime_of(game).problems.strict = False
    write_mod("crates", code)
    game.refresh()
    crate = game.root.add_child(game.mods["crates"].module.Crate())
    for version, present in ((code, [crate]), ("GONE = True", []), (code, [crate])):
        write_mod("crates", version)
        game.refresh()
        game.step(2)
        assert sensor.get_overlapping_bodies() == present
    assert sensor.log == ["body_entered Crate"]


def test_layers_and_masks_are_set_by_number_and_decide_what_an_area_sees(stage):
    sensor, other = stage.add("Sensor"), stage.add("Area2D", "Other")
    other.set_collision_layer_value(1, False)
    other.set_collision_layer_value(3, True)
    stage.game.step()
    assert (other.collision_layer, other.get_collision_layer_value(3)) == (4, True)
    assert (sensor.get_collision_mask_value(3), sensor.has_overlapping_areas()) == (False, False)
    sensor.set_collision_mask_value(3, True)
    stage.game.step()
    assert sensor.has_overlapping_areas() and sensor.overlaps_area(other)
