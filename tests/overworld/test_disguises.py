"""Enemies that hide as scenery until the player comes near (B8, B9 and B28)."""

from itertools import pairwise

import pytest

pytestmark = pytest.mark.game(
    mods=["behavior_disguise", "behavior_chase", "behavior_still", "behavior_wander", "stun"]
)


def is_disguised(stage, actor):
    kind = stage.mod("behavior_disguise").Disguise
    return actor.has_data(kind) and actor.data(kind).disguised


def visit(stage, actor):
    stage.put_player(13)
    stage.frames_until(lambda: not is_disguised(stage, actor), limit=4)
    stage.send_player_away()
    stage.frames_until(lambda: not actor.in_range)


def test_b8_at_home_it_turns_twice_and_hides_after_120_frames(stage):
    actor = stage.spawn(8, 0)
    assert is_disguised(stage, actor)
    visit(stage, actor)
    seen = stage.watch(lambda: (is_disguised(stage, actor), actor.facing_right), 120)
    assert [hidden for hidden, _ in seen] == [False] * 119 + [True]
    assert [n for n, (a, b) in enumerate(pairwise(seen), 2) if a[1] != b[1]] == [40, 80]


def test_b8_further_off_it_stands_for_101_frames_and_then_walks_back(stage):
    actor = stage.spawn(8, 0)
    visit(stage, actor)
    actor.warp((14, 0, 10))
    assert stage.frames_until(lambda: actor.place.x < 14) == 102
    stage.frames_until(lambda: is_disguised(stage, actor), limit=70)
    assert actor.distance_to(actor.home) <= 0.5


@pytest.mark.parametrize("between", ["#", " "], ids=["wall", "edge"])
def test_b8_a_wall_or_an_edge_on_the_way_home_warps_it_there(stage, between):
    stage.land(f"............{between}.......")
    actor = stage.spawn(8, 0)
    visit(stage, actor)
    actor.warp((16, 0, 10))
    stage.frames_until(lambda: actor.place == actor.home, limit=140)


def test_b8_a_stun_reveals_it(stage):
    actor = stage.spawn(8, 0)
    stage.mod("stun").stun(actor, stage.player, "thrown")
    assert not is_disguised(stage, actor)


def test_b9_becomes_a_wanderer_for_good(stage):
    actor = stage.spawn(9, 2, f=33)
    stage.game.step(50)
    assert is_disguised(stage, actor)
    visit(stage, actor)
    assert (actor.default_behavior, actor.default_frequency) == (5, 33)
    assert not any(stage.watch(lambda: is_disguised(stage, actor), 400))
    assert actor.behavior == "wander"


def test_b9_in_the_in_range_slot_it_is_b8(stage):
    actor = stage.spawn(0, 9)
    stage.put_player(13)
    stage.game.step(130)
    assert (actor.default_behavior, is_disguised(stage, actor)) == (0, True)


def test_b28_jumps_out_toward_the_player_within_its_leash(stage):
    actor, tethered = stage.spawn(28, 0), stage.spawn(28, 0, radius_limit=1)
    assert is_disguised(stage, actor)
    stage.put_player(13.9)
    stage.frames_until(lambda: actor.in_sequence)
    heights = []
    stage.frames_until(lambda: heights.append(actor.place.y) or not actor.in_sequence)
    assert max(heights) > 1
    assert (actor.grounded, actor.default_behavior) == (True, 5)
    assert actor.place.x == pytest.approx(12.5, abs=0.1)
    assert tethered.place.x == pytest.approx(11)
