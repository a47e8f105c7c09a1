"""OW-1 to OW-13 and OW-21, OW-22 of seeds/overworld.md."""

import pytest
from pytest import approx

from graftwood import Camera2D, Node, frames
from graftwood.overworld import Vector3

pytestmark = pytest.mark.game(
    mods=["behavior_chase", "behavior_face", "behavior_still", "behavior_turn"]
)


def test_ow1_a_hop_peaks_at_one_and_a_quarter_and_cannot_repeat_for_30_frames(stage):
    actor = stage.spawn()
    assert actor.hop()
    heights = stage.watch(lambda: actor.place.y, 30)
    assert max(heights) == approx(1.25)
    assert actor.grounded
    assert actor.hop()

    stage.game.step(10)
    actor.warp(actor.home)
    stage.game.step(19)
    assert not actor.hop()
    stage.game.step()
    assert actor.hop()


def test_ow1_a_place_is_drawn_at_16_pixels_a_unit_and_sorted_by_its_depth(stage):
    actor = stage.spawn(at=(3, 2, 5))
    assert actor.position == (48, -112)
    assert actor.y + actor.y_sort_origin == -80


@pytest.mark.parametrize("kind", ["npc", "enemy", "semi_npc", "object"])
def test_ow2_objects_run_no_behaviour_and_only_enemies_take_conditions(stage, kind):
    actor = stage.spawn("face_player", kind=kind)
    stage.put_player(0)
    stage.game.step()
    assert actor.facing_right == (kind == "object")
    assert actor.add_condition("dizzy", 1) == (kind == "enemy")


def test_ow3_defaults_and_the_leash(stage):
    actor = stage.spawn()
    assert actor.home == actor.place == (10, 0, 10)
    assert (actor.speed, actor.speed_multiplier, actor.body_radius, actor.radius) == (5, 1, 0.5, 4)
    assert (actor.radius_limit, actor.wander_radius, actor.teleport_radius) == (8, 6, 8)
    assert (actor.yaw, actor.path, actor.attack_style) == (0, [], "")
    assert actor.leashed((30, 3, 10)) == (18, 3, 10)
    assert actor.leashed((12, 0, 11)) == (12, 0, 11)


@pytest.mark.parametrize("hiding", [{"concealed": True}, {"invulnerable": 120}])
def test_ow4_the_in_range_slot_is_used_unless_the_player_is_digging_or_invulnerable(stage, hiding):
    actor = stage.spawn("none", "face_player")
    stage.put_player(7)
    stage.game.step(3)
    assert actor.behavior == "face_player"
    for field, value in hiding.items():
        setattr(stage.player, field, value)
    stage.game.step()
    assert (actor.in_range, actor.behavior) == (True, "none")


def test_ow4_with_the_in_range_slot_empty_the_default_one_goes_on(stage):
    actor = stage.spawn("face_player")
    stage.put_player(7)
    stage.game.step(3)
    assert (actor.in_range, actor.behavior) == (True, "face_player")


def test_ow5_range_is_tested_every_third_frame_in_three_dimensions_and_one_interior(stage):
    near, at_radius = stage.spawn(), stage.spawn(at=(17.9, 0, 10))
    indoors, perched = stage.spawn(interior="inn"), stage.spawn(at=(13, 9, 10))
    stage.put_player(13.9)
    at_radius.radius = at_radius.distance_to(stage.player)
    assert stage.watch(lambda: near.in_range, 3) == [False, False, True]
    assert not (at_radius.in_range or indoors.in_range or perched.in_range)


def test_ow5_an_npc_with_a_small_radius_gains_a_little(stage):
    assert stage.spawn(kind="npc", radius=1.0).radius == approx(1.35)
    assert stage.spawn(kind="npc", radius=1.75).radius == 1.75
    assert stage.spawn(radius=1.0).radius == 1


def test_ow5_range_stands_still_in_a_cutscene_and_never_begins_for_the_dizzy(stage):
    actor, dizzy = stage.spawn(), stage.spawn()
    dizzy.add_condition("dizzy", 1)
    stage.world.director = stage.world.add_child(Node())
    stage.put_player(13)
    stage.game.step(6)
    assert not actor.in_range
    stage.world.director.queue_free()
    stage.game.step(6)
    assert (actor.in_range, dizzy.in_range) == (True, False)


def test_ow5_an_enemy_that_loses_the_player_stops_and_wonders_for_70_frames(stage):
    actor = stage.spawn("", "chase_player")
    stage.put_player(13)
    stage.game.step(6)
    stage.send_player_away()
    stage.frames_until(lambda: not actor.in_range)
    assert (actor.animation, actor.velocity) == ("idle", (0, 0, 0))
    assert stage.watch(lambda: actor.emote, 71) == ["question"] * 70 + [""]


def test_ow6_an_actor_out_of_view_stays_put_and_loses_its_force_move(stage):
    stage.world.add_child(Camera2D(position=(160, -160)))
    seen, unseen = stage.spawn(), stage.spawn(at=(100, 0, 10))
    kept = stage.spawn(at=(100, 0, 10), always_active=True)
    indoors = stage.spawn(interior="inn")
    for actor in (seen, unseen, kept):
        actor.move_to(actor.place + Vector3(5))
    stage.game.step(3)
    assert [a.active for a in (seen, unseen, kept, indoors)] == [True, False, True, False]
    assert (unseen.force_move, unseen.place) == (None, unseen.home)
    assert kept.place.x > 100


def test_ow6_depth_limits_are_25_after_50_frames_and_20_for_a_non_enemy(stage):
    stage.world.add_child(Camera2D(position=(160, -160), zoom=0.25))
    deep = stage.spawn(at=(10, 0, 25))
    enemy, npc = (stage.spawn(1, at=(10, 0, 20), kind=kind) for kind in ("enemy", "npc"))
    stage.put_player(0)
    assert stage.watch(lambda: deep.active, 50) == [True] * 49 + [False]
    assert npc.active
    assert (enemy.facing_right, npc.facing_right) == (False, True)


@pytest.mark.parametrize("why", ["dead", "trapped", "paused", "cutscene", "sequence"])
def test_ow7_no_behaviour_runs_while(stage, why):
    actor = stage.spawn("face_player")
    stage.put_player(0)
    if why == "dead":
        actor.alive = False
    elif why == "trapped":
        actor.add_condition("trapped", 1)
    elif why == "paused":
        stage.game.paused = True
    elif why == "cutscene":
        stage.world.director = stage.world.add_child(Node())
    else:
        actor.wait(1, actor.stop)
    stage.game.step(30)
    assert actor.facing_right


def test_ow8_a_frame_is_conditions_contact_behaviour_movement_then_range(
    write_mod, start, new_stage
):
    code = """
        from graftwood import hookimpl
        log = []
        @hookimpl(key="test")
        def on_condition_ended(): log.append("condition")
        @hookimpl
        def on_contact(): log.append("contact")
        @hookimpl(key="test")
        def do_behavior(actor):
            log.append("behaviour")
            actor.walk((1, 0, 0))
        @hookimpl
        def on_player_in_range(actor): log.append(f"range at {actor.place.x:.2f}")
    """
    write_mod("spy", code)
    stage = new_stage(start(strict=True))
    actor = stage.spawn("test", speed=6.0)
    actor.add_condition("test", frames(23))
    stage.game.step(23)
    stage.put_player(11)
    actor.in_range = True
    stage.game.step()
    assert stage.mod("spy").log == ["condition", "contact", "behaviour", "range at 10.10"]


def test_ow8_a_pause_halts_timers_and_movement(stage):
    actor = stage.spawn("turn_fixed_interval", f=30)
    actor.hop()
    stage.game.step(5)
    before = (actor.place, actor.action_timer, actor.age)
    stage.game.paused = True
    stage.game.step(20)
    assert (actor.place, actor.action_timer, actor.age) == before


def test_ow9_both_slots_share_one_timer(stage):
    actor = stage.spawn("turn_fixed_interval", "turn_randomly", f=30)
    stage.game.step(10)
    stage.put_player(13)
    assert stage.frames_until(lambda: not actor.facing_right) == 21
    assert actor.behavior == "turn_randomly"


def test_ow10_facing(stage):
    actor = stage.spawn()
    actor.face((9, 0, 10.5))
    assert (actor.facing_right, actor.showing_back) == (False, False)
    actor.face((10, 0, 10.6))
    assert (actor.facing_right, actor.showing_back) == (False, True)
    actor.move_to((20, 0, 10))
    stage.game.step()
    assert (actor.facing_right, actor.showing_back) == (True, False)


def test_ow12_a_force_move_slows_down_and_ends_just_short_of_its_point(stage):
    actor = stage.spawn()
    actor.move_to((15, 0, 10), multiplier=2)
    stage.game.step(6)
    assert (actor.place.x, actor.animation) == (approx(11), "walk")
    stage.frames_until(lambda: actor.place.x > 14.6)
    stage.game.step()
    assert actor.velocity.x < 7
    stage.frames_until(lambda: actor.force_move is None)
    assert (actor.place.x, actor.animation) == (approx(14.87, abs=0.03), "idle")


def test_ow12_after_500_frames_the_actor_is_put_on_the_spot(stage):
    stage.land("............#.......")
    actor = stage.spawn()
    actor.move_to((15, 0, 10))
    assert stage.frames_until(lambda: actor.force_move is None) == 501
    assert actor.place == approx((15.4, 0, 10))


def test_ow13_edges_and_walls(stage):
    stage.land("  ...#")
    right, left = Vector3(1), Vector3(-1)
    assert stage.spawn(at=(4.1, 0, 5)).ground_ahead(left)
    assert not stage.spawn(at=(3.9, 0, 5)).ground_ahead(left)
    assert stage.spawn(at=(4.5, 4.5, 5)).ground_ahead(left)
    assert not stage.spawn(at=(4.5, 4.6, 5)).ground_ahead(left)
    assert stage.spawn(at=(4.6, 0, 5)).wall_ahead(right)
    assert not stage.spawn(at=(4.4, 0, 5)).wall_ahead(right)


def test_ow13_falling_off_the_map_returns_an_actor_home(stage):
    stage.land("............")
    actor = stage.spawn()
    actor.warp((13, 0, 10))
    assert stage.frames_until(lambda: actor.place == actor.home) > 10


def test_ow13_with_no_ground_under_home_it_waits_there(stage):
    stage.land("~" * 20)
    actor = stage.spawn()
    assert set(stage.watch(lambda: actor.place, 40)) == {actor.home}


def test_ow13_no_speed_carries_a_body_through_a_wall(stage):
    stage.land("............#.......")
    actor = stage.spawn()
    actor.velocity = (600, 0, 60)
    stage.game.step()
    assert 11 < actor.place.x < 12
    assert actor.place.z == approx(11)


def test_ow21_the_aim_point_and_the_arc(stage):
    stage.put_player(10, 14)
    assert stage.spawn().aim_at(stage.player) == (10, 0, 15.5)
    assert Vector3().arc((4, 0, 0), 5, 0.5) == (2, 2.5, 0)


def test_ow22_with_no_player_every_behaviour_that_needs_one_only_stops(
    start_game, new_stage, world_mods
):
    stage = new_stage(start_game(mods=world_mods))
    stage.player.queue_free()
    stage.game.step()
    needy = (1, 2, 3, 6, 10, 11, 17, 18, 19, 20, 21, 24, 30, 35)
    actors = [stage.spawn(number, attack_style="swing") for number in needy]
    for actor in actors:
        actor.move_to((20, 0, 20))
    stage.game.step(60)
    assert [(a.place, a.in_sequence, a.in_range) for a in actors] == [
        ((10, 0, 10), False, False)
    ] * 14
