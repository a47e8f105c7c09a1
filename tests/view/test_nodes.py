"""Node2D, Sprite and Camera2D as game code sees them, with no window."""

import math

import pytest

from graftwood import Camera2D, CanvasLayer, GraftwoodError, Node2D, Sprite


def test_global_and_local_points_are_each_others_inverse(world):
    arm = world.add_child(Node2D(x=10, y=20, rotation=math.pi / 2, scale_x=2, scale_y=3))
    hand = arm.add_child(Node2D(x=5, rotation=0.5))
    assert hand.global_position == pytest.approx((10, 30))
    assert hand.to_local(hand.to_global((3, 4))) == pytest.approx((3, 4))
    hand.global_position = (4, 20)
    assert hand.position == pytest.approx((0, 2))


def test_look_at_points_the_x_axis_at_a_global_position(world):
    eye = world.add_child(Node2D(x=10, rotation=1)).add_child(Node2D())
    eye.look_at((10, 50))
    assert eye.global_rotation == pytest.approx(math.pi / 2)


def test_a_node_is_hidden_by_its_parent_or_its_layer(world):
    layer = world.add_child(CanvasLayer())
    parent = layer.add_child(Node2D())
    child = parent.add_child(Node2D())
    assert child.is_visible_in_tree()
    parent.hide()
    assert not child.is_visible_in_tree()
    parent.show()
    layer.visible = False
    assert not child.is_visible_in_tree()


def test_a_sprite_knows_its_rectangle_without_a_window(world):
    sprite = world.add_child(Sprite(texture="art:quarters.png", hframes=2, offset=(0, -4)))
    assert sprite.get_rect() == (-2, -8, 4, 8)
    sprite.centered = False
    assert sprite.get_rect() == (0, -4, 4, 8)


def test_the_mouse_is_found_in_the_world_through_the_camera_and_not_on_a_layer(game, world):
    world.add_child(Camera2D(x=500, y=300, zoom=2))
    button = world.add_child(CanvasLayer()).add_child(Node2D(x=10))
    game.input.move_mouse(70, 40)
    assert world.get_global_mouse_position() == (510, 305)
    assert button.get_local_mouse_position() == (60, 40)


def test_a_camera_follows_a_node_at_once_or_smoothly(game, world):
    hero = world.add_child(Node2D())
    camera = world.add_child(Camera2D(follow=hero, offset=(0, -5)))
    hero.x = 100
    assert camera.get_screen_center_position() == (100, -5)
    camera.smoothing = 5
    game.step()
    hero.x = 200
    game.step(12)
    assert camera.get_screen_center_position().x == pytest.approx(200 - 100 / math.e)
    camera.reset_smoothing()
    assert camera.get_screen_center_position().x == 200


def test_a_camera_stays_where_its_target_was_freed(game, world):
    hero = world.add_child(Node2D(x=10)).add_child(Node2D(x=70))
    camera = world.add_child(Camera2D(follow=hero))
    game.step()
    hero.queue_free()
    game.step(2)
    assert camera.get_screen_center_position() == (80, 0)


def test_a_camera_stays_within_its_limits_and_centres_a_smaller_world(world):
    limits = {"limit_left": 0, "limit_right": 400, "limit_top": 0, "limit_bottom": 40}
    camera = world.add_child(Camera2D(x=-50, y=999, **limits))
    assert camera.get_visible_rect() == (0, -10, 100, 60)
    camera.x, camera.zoom = 999, 2
    assert camera.get_visible_rect() == (350, 10, 50, 30)


def test_a_zoom_of_zero_is_refused_by_name(world):
    with pytest.raises(GraftwoodError, match="zoom must be a number above 0"):
        world.add_child(Camera2D(zoom=0)).get_visible_rect()


def test_a_shake_dies_down_and_changes_no_roll(game, world):
    camera = world.add_child(Camera2D())
    rolls = game.rng.getstate()
    camera.shake(8, seconds=0.5)
    jolts = []
    for _ in range(30):
        game.step()
        jolts.append(max(map(abs, camera.get_screen_center_position())))
    assert 2 < max(jolts[:10]) <= 8
    assert max(jolts[-4:]) < 1
    assert jolts[-1] == 0
    assert game.rng.getstate() == rolls


def test_the_last_current_camera_is_used_until_another_is_made_current(world):
    first = world.add_child(Camera2D(x=50, y=30))
    world.add_child(Camera2D(x=60, y=30))
    assert world.to_screen() == (-10, 0)
    first.make_current()
    assert world.to_screen() == (0, 0)
