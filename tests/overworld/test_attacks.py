"""Charges, shots, blows and burrowing, and the battles that they start."""

import pytest
from pytest import approx

charges = pytest.mark.game(mods=["behavior_charge", "encounters", "stun", "ice"])
shots = pytest.mark.game(mods=["behavior_shoot", "encounters", "stun"])
blows = pytest.mark.game(mods=["behavior_attack", "behavior_chase", "encounters"])
burrows = pytest.mark.game(
    mods=["behavior_burrow", "behavior_attack", "behavior_chase", "behavior_wander", "stun", "ice"]
)


def grown(stage, behavior, **fields):
    """An enemy that is old enough to fight, and runs `behavior` from the next frame."""
    actor = stage.spawn(**fields)
    stage.game.step(21)
    actor.default_behavior = behavior
    return actor


def live_shots(stage):
    return stage.world.get_children(stage.mod("attacks").shots.Shot)


@charges
def test_b17_winds_up_for_15_frames_and_a_sidestep_does_not_bend_the_dash(stage):
    actor = stage.spawn(17, speed_multiplier=2)
    stage.put_player(15)
    assert stage.watch(lambda: actor.attacking, 16) == [False] * 15 + [True]
    assert actor.place.y > 1
    stage.put_player(15, 15)
    stage.game.step()
    assert actor.velocity.flat() == (10, 0, 0)
    stage.frames_until(lambda: not actor.attacking)
    assert (actor.place.x, actor.place.z) == (approx(16.4, abs=0.1), 10)
    assert stage.frames_until(lambda: not actor.in_sequence) == 30
    assert actor.grounded


@charges
def test_b17_ow20_contact_in_the_dash_gives_the_enemy_the_advantage(stage):
    actor = grown(stage, 17)
    stage.put_player(15)
    stage.frames_until(lambda: stage.advantage)
    assert (stage.advantage, actor.in_sequence, actor.attacking) == ("enemy", False, False)


@charges
@pytest.mark.parametrize(("row", "x"), [("." * 40, 18), ("." * 13 + "#" + "." * 26, 12.6)])
def test_b17_the_dash_ends_at_the_leash_or_a_wall(stage, row, x):
    stage.land(row)
    actor = stage.spawn(17)
    stage.put_player(30)
    stage.frames_until(lambda: actor.attacking)
    assert stage.frames_until(lambda: not actor.attacking) < 120
    assert actor.place.x == approx(x, abs=0.2)


@charges
def test_b17_a_flier_tackles_from_the_air(stage):
    wasp, beetle = (stage.spawn(17, sheet=f"art_cast:{name}.json") for name in ("wasp", "beetle"))
    stage.game.step()
    assert (wasp.animation, beetle.animation, wasp.emote) == ("air_tackle", "chase", "alert")


@charges
def test_b18_points_along_the_dash_and_moves_as_b17(stage):
    plain, pointing = stage.spawn(17), stage.spawn(18)
    stage.put_player(30, 30)
    seen = stage.watch(
        lambda: (plain.place == pointing.place, pointing.attacking, pointing.sprite_angle), 140
    )
    assert set(seen) == {(True, False, None), (True, True, seen[20][2])}
    assert seen[20][2] == approx(-0.7854, abs=1e-4)


@charges
def test_ow16_a_sequence_finishes_though_the_player_leaves_range(stage):
    actor = stage.spawn("", 17)
    stage.put_player(13.5)
    stage.frames_until(lambda: actor.attacking)
    stage.send_player_away()
    stage.frames_until(lambda: not actor.in_sequence)
    assert actor.place.x > 14.5


@charges
@pytest.mark.parametrize("by", ["stun", "ice", "the player vanishing"])
def test_ow16_a_cancelled_sequence_leaves_nothing_set(stage, by):
    actor = stage.spawn(18)
    stage.put_player(17)
    stage.game.step(5 if by == "the player vanishing" else 20)
    assert actor.in_sequence
    if by == "stun":
        stage.mod("stun").stun(actor, stage.player, "thrown")
    elif by == "ice":
        stage.mod("ice").freeze(actor)
    else:
        stage.player.queue_free()
    stage.game.step(2)
    assert not (actor.in_sequence or actor.attacking or actor.force_move)
    assert (actor.sprite_angle, actor.velocity.flat()) == (None, (0, 0, 0))


@shots
@pytest.mark.parametrize(
    ("style", "wind_up", "height", "flight", "cap"),
    [("dart", 15, 1.75, 45, 1), ("bomb", 0, 1.25, 80, 1), ("volley", 30, 1.25, 60, 2)],
)
def test_b19_styles_keep_their_timing_and_their_cap(stage, style, wind_up, height, flight, cap):
    actor = stage.spawn(19, attack_style=style)
    stage.put_player(16)
    assert stage.frames_until(lambda: live_shots(stage)) == wind_up + 1
    (shot,) = live_shots(stage)
    assert (shot.place, actor.emote) == ((10, height, 10), "alert")
    stage.put_player(10, 30)
    stage.game.step(flight)
    assert shot.place == approx((17.5, 0, 10))
    stage.game.step()
    assert shot.is_freed
    assert max(stage.watch(lambda: len(live_shots(stage)), 200)) == cap


@shots
@pytest.mark.parametrize("style", ["dart", "bomb", "volley"])
def test_b19_a_player_standing_still_is_hit_at_a_disadvantage(stage, style):
    grown(stage, 19, attack_style=style)
    stage.put_player(14)
    stage.frames_until(lambda: stage.advantage, limit=100)
    assert stage.advantage == "enemy"


@shots
@pytest.mark.parametrize("saved_by", ["shield", "wall", "dizzy shooter", "dead shooter"])
def test_b19_a_shot_comes_to_nothing(stage, saved_by):
    actor = grown(stage, 19, attack_style="dart")
    stage.put_player(15)
    stage.frames_until(lambda: live_shots(stage))
    stage.player.shielded = saved_by == "shield"
    actor.alive = saved_by != "dead shooter"
    if saved_by == "wall":
        stage.land("............#.......")
    elif saved_by == "dizzy shooter":
        actor.add_condition("dizzy", 2)
    assert stage.frames_until(lambda: not live_shots(stage)) < 40
    assert stage.advantage is None
    assert bool(actor.conditions) == (saved_by == "dizzy shooter")


@shots
def test_b19_a_stun_in_the_wind_up_prevents_the_shot_as_does_having_no_style(stage):
    stunned, unarmed = stage.spawn(19, attack_style="dart"), stage.spawn(19)
    stage.put_player(5)
    stage.game.step(10)
    stage.mod("stun").stun(stunned, stage.player, "thrown")
    assert not any(stage.watch(lambda: live_shots(stage), 70))
    assert (unarmed.facing_right, unarmed.emote) == (False, "alert")


@shots
def test_b19_it_wonders_where_the_player_has_gone(stage):
    actor = stage.spawn("", 19, attack_style="dart")
    stage.put_player(13)
    stage.frames_until(lambda: actor.in_sequence)
    stage.send_player_away()
    stage.frames_until(lambda: not actor.in_sequence)
    assert stage.watch(lambda: actor.emote, 61) == ["question"] * 60 + [""]


@shots
def test_b20_does_not_lead_a_moving_player(stage):
    stage.spawn(19, attack_style="dart"), stage.spawn(20, attack_style="dart")
    stage.put_player(16)
    stage.player.velocity = (0, 0, 6)
    seen = stage.watch(lambda: [shot.place for shot in live_shots(stage)], 50)
    assert all(first == second for first, second in seen[15:])


@blows
@pytest.mark.parametrize("f", [11, -1, 2])
def test_b21_a_frequency_out_of_bounds_counts_as_2(stage, f):
    actor = stage.spawn(21, f=f, speed=0, attack_style="swing")
    stage.put_player(12)
    stage.game.step()
    assert not actor.in_sequence
    stage.put_player(11.9)
    stage.game.step()
    assert actor.in_sequence


@blows
def test_b21_a_swing_starts_a_battle_18_frames_later(stage):
    actor = grown(stage, 21, f=2, attack_style="swing")
    stage.put_player(11.8)
    stage.game.step()
    assert actor.in_sequence
    assert stage.frames_until(lambda: stage.advantage) == 18
    assert (stage.advantage, actor.in_sequence) == ("enemy", False)


@blows
def test_b21_backing_off_avoids_the_swing(stage):
    actor = grown(stage, 21, f=2, attack_style="swing")
    stage.put_player(11.8)
    stage.game.step()
    stage.put_player(12.1)
    assert stage.watch(lambda: actor.attacking, 48) == [False] * 11 + [True] * 36 + [False]
    assert stage.advantage is None


@blows
def test_b21_a_leap_arcs_for_40_frames_and_ends_buried_if_still_in_range(stage):
    actor = stage.spawn(21, f=4, attack_style="leap")
    stage.put_player(13)
    stage.player.invulnerable = 500
    heights = stage.watch(lambda: actor.place.y, 40)
    assert (max(heights), actor.place) == (approx(2), approx((14.5, 0, 10)))
    stage.game.step()
    assert actor.data(stage.mod("digging").Digging).dig_time == 100


@blows
def test_b21_a_leap_that_nears_the_player_starts_a_battle(stage):
    grown(stage, 21, f=4, attack_style="leap")
    stage.put_player(13)
    stage.frames_until(lambda: stage.advantage, limit=41)
    assert stage.advantage == "enemy"


@blows
def test_b21_a_wall_ends_a_leap_and_no_style_never_attacks(stage):
    stage.land("...........#........")
    leaper, unarmed = stage.spawn(21, f=4, attack_style="leap"), stage.spawn(21, f=4)
    stage.put_player(13)
    stage.game.step()
    assert (leaper.in_sequence, unarmed.in_sequence) == (True, False)
    assert stage.frames_until(lambda: not leaper.in_sequence) < 20


@burrows
def test_b24_holds_off_until_it_is_buried_and_surfaces_to_attack(stage):
    digging = stage.mod("digging").Digging
    actor = stage.spawn(24, f=3, speed=0, attack_style="swing")
    stage.put_player(12.5)
    seen = stage.watch(lambda: (actor.has_data(digging), actor.in_sequence), 40)
    assert seen == [(True, False)] * 30 + [(False, True)] * 10


@burrows
def test_b25_ow15_spawns_buried_and_neither_ice_nor_blows_reach_it(stage):
    actor = stage.spawn(25)
    stage.game.step()
    assert actor.data(stage.mod("digging").Digging).dig_time == 31
    assert not stage.mod("ice").freeze(actor)
    assert not stage.mod("stun").stun(actor, stage.player, "melee")
    assert stage.frames_until(lambda: actor.force_move) == 120
    assert actor.force_move.max_frames is None


@burrows
def test_ow15_it_surfaces_when_another_behaviour_runs_and_digs_anew_afterwards(stage):
    digging = stage.mod("digging")
    actor = stage.spawn(25, 2)
    stage.put_player(13)
    stage.game.step(4)
    assert not actor.has_data(digging.Digging)
    stage.send_player_away()
    stage.frames_until(lambda: not actor.in_range)
    assert stage.frames_until(lambda: digging.is_buried(actor)) == 30
