"""pyglet's events become controls. Real keys and clicks are in test_window.py."""

import pytest

from graftwood import Vector2
from graftwood.scene.input import CONTROLS


@pytest.fixture
def controls(game, render):  # `render` has told pyglet which platform it is on
    from graftwood.view.controls import Controls

    return Controls(game, Vector2)


@pytest.fixture
def key(controls):
    from pyglet.window import key

    return key


@pytest.fixture
def heard(game):
    fed = []
    game.input._listeners_.append(lambda feed: fed.append(feed[:2]))
    return fed


def test_every_key_that_an_action_can_name_can_be_pressed(controls, key, heard):
    for symbol in {value for value in vars(key).values() if type(value) is int}:
        controls.on_key_press(symbol, 0)
    assert {control for control, _ in heard} == {name for name in CONTROLS if ":" not in name}


def test_shift_is_down_while_either_shift_key_is(controls, key, heard):
    controls.on_key_press(key.LSHIFT, 0)
    controls.on_key_press(key.RSHIFT, 0)
    controls.on_key_release(key.LSHIFT, 0)
    assert heard == [("shift", 1)]


def test_losing_the_focus_releases_everything(game, controls, key):
    controls.on_key_press(key.D, 0)
    controls.on_button_press("pad", "a")
    controls.on_deactivate()
    controls.on_stick_motion("pad", "leftstick", (0, 1))
    assert not any(map(game.input.is_pressed, game.input.actions))


def test_sticks_and_the_dpad_give_directions_with_y_down(game, controls):
    controls.on_stick_motion("pad", "leftstick", (0.6, 0.1))
    assert game.input.get_vector() == (0.6, 0)
    controls.on_stick_motion("pad", "leftstick", (0, 0))
    controls.on_dpad_motion("pad", (0, 1))
    assert game.input.get_vector() == (0, -1)


def test_a_touchpad_scrolls_in_whole_notches(controls, heard):
    for _ in range(5):
        controls.on_mouse_scroll(0, 0, 0, -0.5)
    assert heard == [("wheel:down", 1), ("wheel:down", 0)] * 2


def test_a_flood_of_mouse_motion_is_one_event_a_frame(game, controls, heard):
    for x in range(50):
        controls.on_mouse_motion(x, 5, 1, 0)
    controls.flush()
    assert len(heard) == 1
    assert game.input.mouse_position == (49, 5)


def test_a_key_that_was_down_in_a_save_does_not_stick(game, controls, key, tmp_path):
    controls.on_key_press(key.RIGHT, 0)
    game.step()
    game.save(tmp_path / "save")
    controls.on_key_release(key.RIGHT, 0)
    controls.on_key_press(key.UP, 0)
    game.load(tmp_path / "save")
    controls.flush()
    assert game.input.get_vector() == (0, -1)


def test_a_game_that_binds_one_of_the_windows_keys_gets_it(game, controls, key):
    saves = []
    controls.shortcuts["f5"] = lambda: saves.append(1)
    controls.on_key_press(key.F5, 0)
    game.input.actions["map"] = ("f5",)
    controls.on_key_press(key.F5, 0)
    assert saves == [1]
    assert game.input.is_pressed("map")
