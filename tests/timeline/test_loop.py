"""Pause, step, speed and loop: all that the inspector's bar does, without the window."""

import pytest

from graftwood.game import runtime_of
from graftwood.timeline.transport import Transport
from tests.timeline.kit import edit, hashes, hold, marks
from tests.view.media import wav


@pytest.fixture
def transport(game):
    return Transport(runtime_of(game))


def run(transport, ticks):
    for _ in range(ticks):
        transport.tick()


def places(game):
    return game.frame, game.get_node("Postman").x, game.get_node("Dog").x


def test_pause_step_and_speed(game, transport):
    transport.pause()
    run(transport, 10)
    assert game.frame == 0

    transport.step()
    run(transport, 10)
    assert game.frame == 1

    transport.play()
    for speed, frame in ((0.25, 3), (4, 35)):
        transport.speed = speed
        run(transport, 8)
        assert game.frame == frame


def test_seeking_keeps_what_came_later_and_play_goes_live_at_its_end(game, transport):
    hold(game, "right", 50)
    seen = hashes(game, 100)

    for tick in (70, 140, 55, 150, 120):
        transport.seek(tick)
        assert game.state_hash() == seen[tick]
    transport.play()
    run(transport, 29)
    assert not transport.is_live
    run(transport, 1)

    assert transport.is_live and game.state_hash() == seen[150]


def test_taking_over_drops_what_came_later(game, transport):
    game.step(20)
    hold(game, "right", 50)

    transport.seek(10)
    transport.take_over()
    run(transport, 60)

    assert places(game)[:2] == (70, 100)


def test_a_loop_repeats_its_span_with_the_recorded_inputs(game, transport):
    game.step(75)
    hold(game, "right", 20)
    seen = hashes(game, 30)

    transport.loop(70, 100)
    for _ in range(3):
        assert game.frame == 70
        run(transport, 30)
        assert game.state_hash() == seen[100]
        run(transport, 1)


def test_every_save_replays_the_span_from_its_start_with_the_new_code(game, transport):
    game.step(80)
    hold(game, "right", 20)
    game.step(30)
    transport.loop(72, 112)

    for old, new in (("0.25", "1"), ("1", "2"), ("2", "0.25")):
        run(transport, 1)
        edit(game, f"PACE = {old}", f"PACE = {new}")
        assert places(game) == (72, 100, 282)
        run(transport, 40)
        assert places(game) == (112, 120, 282 - 40 * float(new))


def test_a_save_while_paused_in_the_past_plays_from_there_to_the_end_again(game, transport):
    game.step(80)
    hold(game, "right", 20)
    transport.seek(72)

    edit(game, "PACE = 0.25", "PACE = 1")
    run(transport, 28)

    assert places(game) == (100, 120, 282 - 28)
    assert marks(game, "reload") == [(72, "Reloaded yard")]


def test_an_edit_while_paused_inside_an_action_replays_that_action(game, transport):
    game.step(70)
    hold(game, "accept", 30)
    transport.pause()
    assert game.get_node("Postman").health == 49

    for old, new in ((1, 10), (10, 20)):
        edit(game, f"HURT = {old}", f"HURT = {new}")
        assert (game.frame, game.pending, game.get_node("Postman").health) == (70, (), 50)
        run(transport, 100)
        assert (game.frame, game.get_node("Postman").health) == (100, 50 - new)

    transport.play()
    run(transport, 100)
    assert (game.get_node("Postman").health, game.get_node("Dog").biting) == (30, False)


def test_a_loop_that_starts_inside_an_action_takes_in_all_of_it(game, transport):
    game.step(70)
    hold(game, "accept", 60)

    transport.loop(95, 120)
    edit(game, "HURT = 1", "HURT = 10")
    run(transport, 50)

    assert (game.frame, game.get_node("Postman").health) == (120, 40)


def test_a_broken_edit_leaves_the_loop_running_on_the_last_good_code(game, transport):
    seen = hashes(game, 100)
    transport.loop(70, 100)

    edit(game, "PACE = 0.25", "PACE = = 1")
    run(transport, 30)
    assert game.state_hash() == seen[100]

    edit(game, "PACE = = 1", "PACE = None")
    run(transport, 1)
    while game.frame < 100:
        run(transport, 1)
    assert game.state_hash() == seen[100]
    assert ["rolled back" in problem.message for problem in game.problems] == [True]
    assert marks(game, "fault") == [(70, "Rolled back yard")]


def test_an_edited_scene_holds_on_every_pass(game, transport):
    hold(game, "right", 100)
    transport.loop(70, 100)

    edit(game, 'type = "yard:Postman"', 'type = "yard:Postman"\nspeed = 2', "scenes/main.toml")

    for _ in range(2):
        run(transport, 30)
        assert places(game)[:2] == (100, 230)
        run(transport, 1)


def test_an_inspector_edit_is_replayed_like_an_input_under_new_code_too(game, transport):
    game.input.press("right")
    game.step(80)
    for dragged in (1.5, 2.5, 3):
        transport.timeline.edit("/root/Yard/Postman", "speed", dragged)
    game.step(20)

    transport.seek(70)
    assert game.get_node("Postman").speed == 1
    edit(game, "PACE = 0.25", "PACE = 1")
    run(transport, 30)

    assert places(game)[:2] == (100, 240)
    assert marks(game, "edit") == [(80, "Set Postman.speed")]


def test_an_inspector_edit_in_the_past_keeps_the_inputs_that_follow(game, transport):
    game.step(80)
    hold(game, "right", 50)

    transport.seek(70)
    transport.timeline.edit("/root/Yard/Postman", "speed", 2)
    transport.seek(130)

    assert places(game)[:2] == (130, 200)


def test_a_loop_is_heard_and_a_drag_is_not(game, transport, write):
    write("mods/yard/woof.wav", wav())
    edit(game, "self.barks += 1", 'self.game.play_sound("yard:woof.wav")')
    game.step(55)

    transport.loop(50, 40)
    transport.seek(50)
    assert not runtime_of(game).cues
    transport.play()
    run(transport, 11)

    assert len(runtime_of(game).cues) == 1


def test_a_mods_change_of_scene_is_marked(game):
    edit(game, "self.barks += 1", 'self.game.change_scene("street")')
    game.step(50)

    game.rewind(2)

    assert marks(game, "scene") == [(45, "Went to Street")]
