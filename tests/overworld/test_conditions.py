"""OW-17 to OW-20: dizziness, ice, contact and the advantage."""

import pytest
from pytest import approx

pytestmark = pytest.mark.game(mods=["stun", "ice", "encounters", "behavior_face"])


@pytest.mark.parametrize(
    ("blow", "length", "push"), [("melee", 120, 5), ("shield", 100, 5), ("thrown", 80, 0)]
)
def test_ow17_each_blow_has_its_length_and_its_push(stage, blow, length, push):
    actor = stage.spawn(radius_limit=2)
    stage.put_player(8)
    assert stage.mod("stun").stun(actor, stage.player, blow)
    assert actor.velocity == (push, 13.5, 0)
    assert stage.watch(lambda: actor.animation, length + 1) == ["hurt"] * length + ["idle"]
    assert actor.place == approx((12 if push else 10, 0, 10))


def test_ow17_for_30_frames_it_can_be_neither_struck_nor_fought(stage):
    actor, stun = stage.spawn(), stage.mod("stun").stun
    stage.game.step(21)
    stun(actor, stage.player, "thrown")
    for _ in range(30):
        assert not stun(actor, stage.player, "thrown")
        stage.player.warp(actor.place)
        stage.game.step()
    assert stage.advantage is None
    stage.game.step()
    assert stage.advantage == "player"


@pytest.mark.parametrize(("boosted", "length"), [(False, 300), (True, 600)])
def test_ow18_ice_ends_dizziness_lasts_and_breaks_with_a_hop(stage, boosted, length):
    actor = stage.spawn("face_player")
    stage.put_player(0)
    actor.add_condition("dizzy", 2)
    assert stage.mod("ice").freeze(actor, boosted)
    assert stage.watch(lambda: list(actor.conditions), length + 1) == [["frozen"]] * length + [
        ["thawing"]
    ]
    assert (actor.place.y > 0, actor.facing_right) == (True, True)
    stage.game.step()
    assert not actor.facing_right


def test_ow18_the_count_stands_still_in_the_air_and_on_icy_ground(stage):
    stage.land("..........*.")
    on_ice, falling = stage.spawn(at=(10.5, 0, 10)), stage.spawn(at=(5, 20, 10))
    for actor in (on_ice, falling):
        stage.mod("ice").freeze(actor)
    stage.game.step(70)
    assert (on_ice.conditions["frozen"], falling.conditions["frozen"]) == (300, 290)


def test_ow18_ow19_the_block_is_solid_and_does_not_fight(stage):
    stage.mod("ice").freeze(stage.spawn())
    stage.put_player(8)
    stage.player.velocity = (5, 0, 0)
    stage.game.step(40)
    assert stage.player.place.x == approx(9, abs=0.1)
    stage.put_player(10, y=3)
    stage.game.step(40)
    assert (stage.player.place.y, stage.advantage) == (1, None)


def test_ow19_ow20_contact_is_inclusive_begins_on_frame_21_and_is_neutral(stage):
    actor = stage.spawn(at=(0, 0, 10))
    stage.put_player(actor.body_radius + 1.1)
    assert stage.frames_until(lambda: stage.advantage) == 21
    assert stage.advantage == "neutral"


@pytest.mark.parametrize("why", ["too far", "paused", "invulnerable", "dead", "npc"])
def test_ow19_no_battle_starts(stage, why):
    actor = stage.spawn(kind="npc" if why == "npc" else "enemy", alive=why != "dead")
    stage.game.step(21)
    stage.put_player(11.61 if why == "too far" else 11)
    stage.game.paused = why == "paused"
    stage.player.invulnerable = 120 if why == "invulnerable" else 0
    stage.game.step(10)
    assert (stage.advantage, actor.conditions) == (None, {})


def test_ow19_a_shield_stuns_instead(stage):
    actor = stage.spawn()
    stage.put_player(11)
    stage.player.shielded = True
    stage.game.step(21)
    assert (stage.advantage, actor.conditions) == (None, {"dizzy": 100})


def test_ow19_ow4_two_enemies_start_one_battle_and_then_leave_the_player_be(stage):
    stage.spawn(), stage.spawn()
    stage.put_player(11)
    stage.game.step(25)
    assert len(stage.world.get_children(stage.mod("encounters").Clash)) == 1
    stage.frames_until(lambda: not stage.advantage)
    assert stage.frames_until(lambda: stage.advantage) == approx(120, abs=1)


def test_ow20_dizziness_outranks_attacking_and_a_beaten_enemy_comes_back(stage):
    stage.world.data(stage.mod("encounters").Encounters).respawn_seconds = 1
    actor = stage.spawn()
    stage.game.step(21)
    actor.add_condition("dizzy", 1)
    actor.attacking = True
    stage.put_player(11)
    stage.game.step()
    assert stage.advantage == "player"
    stage.frames_until(lambda: not actor.alive)
    assert not any(stage.watch(lambda: actor.visible, 100))
    stage.send_player_away()
    stage.frames_until(lambda: actor.alive and actor.visible, limit=61)
