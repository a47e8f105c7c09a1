"""The behaviours that keep to one spot, and those that follow an animation."""

import json
from itertools import pairwise

import pytest

pytestmark = pytest.mark.game(mods=["behavior_face", "behavior_still", "behavior_turn", "stun"])
animated = pytest.mark.game(mods=["behavior_animated", "behavior_chase", "behavior_wander"])


def turn_frames(stage, actor, frames):
    facing = [actor.facing_right, *stage.watch(lambda: actor.facing_right, frames)]
    return [frame for frame, (a, b) in enumerate(pairwise(facing), 1) if a != b]


def test_b0_none_ends_a_force_move_in_one_frame(stage):
    actor = stage.spawn(0)
    actor.move_to((20, 0, 10))
    stage.game.step()
    assert (actor.force_move, actor.place) == (None, actor.home)


def test_b1_faces_the_player_and_b6_does_the_opposite(stage):
    toward, away = stage.spawn(1), stage.spawn(6)
    for x, right in ((5, False), (15, True), (5, False)):
        stage.put_player(x)
        stage.game.step()
        assert (toward.facing_right, away.facing_right) == (right, not right)


def test_b4_turns_on_frame_61_and_then_at_varying_gaps(stage):
    turns = turn_frames(stage, stage.spawn(4, f=60), 1500)
    gaps = {b - a for a, b in pairwise(turns)}
    assert turns[0] == 61
    assert len(gaps) > 5
    assert 31 <= min(gaps) < 60 < max(gaps) <= 121


def test_b7_turns_on_frames_31_62_and_93(stage):
    assert turn_frames(stage, stage.spawn(7, f=30), 100) == [31, 62, 93]


@pytest.mark.parametrize(
    ("number", "yaw", "right", "back"),
    [
        pytest.param(12, 0, True, False, id="b12"),
        pytest.param(13, 0, False, False, id="b13"),
        pytest.param(14, 0, None, True, id="b14"),
        pytest.param(15, 0, None, False, id="b15"),
        pytest.param(14, 90, True, False, id="b14-yaw"),
        pytest.param(15, 180, None, True, id="b15-yaw"),
    ],
)
def test_faces_along_its_own_axis_from_the_moment_it_spawns(stage, number, yaw, right, back):
    actor = stage.spawn(number, yaw=yaw, facing_right=not right, showing_back=not back)
    expected = (True if right is None else right, back)
    assert (actor.facing_right, actor.showing_back) == expected
    actor.facing_right, actor.showing_back = not right, not back
    stage.game.step()
    assert (actor.facing_right, actor.showing_back) == expected


@pytest.mark.parametrize("slots", [(23, 0), (0, 23)])
def test_b23_is_dizzy_for_120_frames_and_does_not_move(stage, slots):
    actor = stage.spawn(*slots)
    stage.put_player(8)
    stage.mod("stun").stun(actor, stage.player, "melee")
    seen = stage.watch(lambda: ("dizzy" in actor.conditions, actor.place), 121)
    assert seen == [(True, actor.home)] * 120 + [(False, actor.home)]


def test_b23_does_not_even_stop(stage):
    actor = stage.spawn(23)
    actor.move_to((20, 0, 10))
    stage.game.step(12)
    assert actor.place.x == pytest.approx(11)


@animated
def test_b29_shows_one_frequency_near_the_player_and_the_other_further_off(stage):
    actor = stage.spawn(29, 29, default_frequency=5, in_range_frequency=14, wander_radius=3)
    actor.data(stage.mod("behavior_animated").Animations).clips[5] = "bow"
    for x, clip in ((12.9, "bow"), (13, "sleep"), (12.9, "bow")):
        stage.put_player(x)
        stage.game.step(4)
        assert actor.animation == clip


@animated
def test_ow11_animation_ids_name_clips(stage):
    ids = {0: "idle", 1: "walk", 11: "hurt", 14: "sleep", 23: "chase", 26: "air_tackle"}
    actors = [stage.spawn(29, f=number) for number in ids]
    stage.game.step()
    assert [actor.animation for actor in actors] == list(ids.values())


@animated
def test_b30_keeps_still_during_the_lead_in_and_then_chases(stage):
    slow, quick = stage.spawn(30, f=100), stage.spawn(30, f=23)
    stage.put_player(17)
    assert stage.frames_until(lambda: quick.place != quick.home) == 2
    assert slow.animation == "100"
    assert stage.frames_until(lambda: slow.place != slow.home) == 30


def test_b30_a_mark_in_the_clip_ends_the_lead_in(folder, copy_mods, start, new_stage):
    copy_mods("behavior_animated", "behavior_chase", "art_cast")
    file = folder / "mods/art_cast/mimic.json"
    sheet = json.loads(file.read_text())
    first = next(tag["from"] for tag in sheet["meta"]["frameTags"] if tag["name"] == "wake")
    sheet["frames"][first]["duration"] = 100
    sheet["meta"]["layers"] = [{"cels": [{"frame": first + 1, "data": "go"}]}]
    file.write_text(json.dumps(sheet))
    stage = new_stage(start(strict=True))
    actor = stage.spawn(30, f=100, sheet="art_cast:mimic.json")
    actor.data(stage.mod("behavior_animated").Animations).clips[100] = "wake"
    assert stage.frames_until(lambda: actor.animation == "chase") == 1 + 6


@animated
def test_b31_plays_its_lead_in_after_a_chase_and_then_wanders(stage):
    actor = stage.spawn(31, 30, default_frequency=101, in_range_frequency=23)
    stage.put_player(13.5)
    stage.frames_until(lambda: actor.animation == "chase")
    stage.game.step(2)
    stage.send_player_away()
    stage.frames_until(lambda: actor.behavior == "walk_when_anim")
    spot = actor.place
    assert stage.watch(lambda: (actor.animation, actor.place), 30) == [("101", spot)] * 30
    stage.frames_until(lambda: actor.force_move, limit=110)


@animated
def test_b31_put_to_idle_at_once_it_does_not_wander_for_20_frames(stage):
    actor = stage.spawn(31, f=101, animation="chase")
    stage.game.step()
    assert actor.animation == "101"
    actor.animation = "idle"
    assert not any(stage.watch(lambda: actor.force_move, 20))


@animated
def test_b31_has_no_opening_wait(stage):
    actor = stage.spawn(31, f=101)
    assert stage.frames_until(lambda: actor.force_move) == 1
