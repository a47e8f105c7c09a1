"""The behaviours that wander, chase, flee and ride the water."""

from itertools import pairwise

import pytest
from pytest import approx

from graftwood import Camera2D, Node

pytestmark = pytest.mark.game(
    mods=["behavior_chase", "behavior_flee", "behavior_wander", "behavior_water"]
)


def test_b2_covers_5_units_in_60_frames_and_never_passes_its_leash(stage):
    actor = stage.spawn(2)
    stage.put_player(30)
    stage.game.step(60)
    assert actor.place.x == approx(15)
    assert (actor.emote, actor.animation, actor.attacking) == ("alert", "chase", False)
    assert max(stage.watch(lambda: actor.place.x, 100)) == approx(18)


def test_b2_halts_about_2_units_before_a_drop(stage):
    stage.land("...............   ....")
    actor = stage.spawn(2)
    stage.put_player(20)
    stage.game.step(100)
    assert actor.place == approx((13, 0, 10), abs=0.1)


def test_b3_flees_beyond_its_leash_and_b11_traces_the_same_positions(stage):
    fleeing, walking = stage.spawn(3), stage.spawn(11)
    stage.put_player(8, 9)
    seen = stage.watch(
        lambda: (fleeing.distance_to(stage.player), fleeing.place, walking.place), 150
    )
    assert all(b[0] > a[0] and b[1] == b[2] for a, b in pairwise(seen))
    assert fleeing.distance_to(fleeing.home) > fleeing.radius_limit
    assert fleeing.animation == "idle"


@pytest.mark.parametrize(("f", "gap"), [(3, 3), (0, 2)])
def test_b10_settles_at_its_gap_past_the_leash(stage, f, gap):
    actor = stage.spawn(10, f=f)
    stage.put_player(25)
    stage.game.step(200)
    assert actor.flat_distance_to(stage.player) == approx(gap, abs=0.1)
    assert (actor.emote, actor.animation) == ("", "idle")


@pytest.mark.parametrize("number", [5, 32, 33, 34], ids=lambda number: f"b{number}")
def test_a_wanderer_first_sets_off_on_frame_121(stage, number):
    actor = stage.spawn(number)
    assert stage.frames_until(lambda: actor.force_move) == 121


def test_b5_targets_lie_in_the_square_and_rests_follow_the_frequency(stage):
    actor = stage.spawn(5, f=30)
    seen = stage.watch(
        lambda: actor.force_move and (actor.force_move.point, actor.action_timer), 1500
    )
    legs = set(filter(None, seen))
    assert len(legs) > 10
    assert all(abs(p.x - 10) <= 2 and abs(p.z - 10) <= 2 and 10 <= rest <= 30 for p, rest in legs)


@pytest.mark.parametrize("radius", ["radius_limit", "teleport_radius"])
def test_b5_put_too_far_away_during_a_rest_it_is_home_a_frame_later(stage, radius):
    actor = stage.spawn(5, **{radius: 3})
    stage.game.step(10)
    actor.warp((13.1, 0, 10))
    stage.game.step()
    assert (actor.place, actor.action_timer) == (actor.home, 100)


def test_b5_stops_short_of_walls_and_edges(stage):
    stage.land("#.....   ")
    actor = stage.spawn(5, at=(3, 0, 10), f=3, wander_radius=15)
    places = stage.watch(lambda: actor.place, 900)
    assert all(1 < place.x < 6 and place.y == 0 for place in places)
    assert len(set(places)) > 100


def test_b5_after_ten_failed_rounds_it_plods_home(stage):
    actor = stage.spawn(33, f=3)
    actor.warp((40, 0, 10))
    assert stage.frames_until(lambda: actor.force_move) > 120 + 500
    assert (actor.force_move.point, actor.force_move.multiplier) == (actor.home, 0.3)
    assert stage.frames_until(lambda: not actor.force_move) == 61


def test_b22_has_a_new_target_on_every_frame(stage):
    actor = stage.spawn(22)
    targets = stage.watch(lambda: actor.force_move and actor.force_move.point, 10)
    assert len(set(filter(None, targets))) == 10


@pytest.mark.parametrize("halt", ["out of view", "paused", "cutscene"])
def test_b32_wanders_where_b5_does_not(stage, halt):
    plain, offscreen = stage.spawn(5), stage.spawn(32)
    if halt == "out of view":
        stage.world.add_child(Camera2D(x=5000))
    elif halt == "paused":
        stage.game.paused = True
    else:
        stage.world.director = stage.world.add_child(Node())
    stage.game.step(200)
    assert plain.place == plain.home
    assert offscreen.place != offscreen.home


def test_b32_taken_out_of_its_slot_the_actor_pauses_like_any_other(stage):
    actor = stage.spawn(32)
    actor.default_behavior = 5
    stage.game.step()
    stage.game.paused = True
    stage.game.step(5)
    assert actor.age == 1


def test_b33_does_not_warp(stage):
    actor = stage.spawn(33)
    actor.warp((40, 0, 10))
    stage.game.step()
    assert actor.place == (40, 0, 10)


def test_b34_ow14_rides_a_changing_water_level_down_to_its_minimum(stage):
    stage.land("~" * 20)
    stage.world.water_level, stage.world.water_min = 1.0, -1.0
    actor = stage.spawn(34)
    for level, height in ((1.0, 1.0), (-0.5, -0.5), (-4.0, -1.5)):
        stage.world.water_level = level
        stage.game.step(70)
        assert actor.place.y == actor.home.y == height
    assert actor.flat_distance_to(actor.home) > 0


@pytest.mark.parametrize(("on_water", "on_land"), [(34, 33), (35, 2)], ids=["b34", "b35"])
def test_without_water_it_matches_its_base(stage, on_water, on_land):
    def trace(number):
        stage.game.rng.seed(1)
        actor = stage.spawn(number, f=20)
        places = stage.watch(lambda: actor.place, 250)
        actor.queue_free()
        stage.game.step()
        return places

    stage.put_player(30)
    places = trace(on_water)
    assert places == trace(on_land)
    assert len(set(places)) > 20


def test_b35_chases_across_water_at_its_surface(stage):
    stage.land("~" * 25 + "...")
    stage.world.water_level = -0.25
    actor = stage.spawn(35)
    stage.put_player(26)
    stage.game.step(60)
    assert actor.place == approx((15, -0.25, 10))
