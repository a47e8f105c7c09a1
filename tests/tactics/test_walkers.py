"""The two enemies that walk, and the party that meets them."""

from tests.tactics.kit import BURN, BURNING, FOGGY, SLIPPERY, STATES

BEETLE, SPITTER = "enemy_beetle:Beetle", "enemy_spitter:Spitter"


def test_a_beetle_walks_round_fire_to_butt_a_hero(t):
    t.H.teleport((0, 2))
    beetle = t.unit("Beetle", (3, 2), BEETLE)
    t.paint(BURNING, (1, 2), (2, 2), (1, 1), (2, 1))
    t.round()

    assert (beetle.cell, beetle.hp) == ((1, 3), beetle.max_hp)
    assert (t.H.hp, t.H.cell) == (10 - beetle.power, (0, 2))


def test_a_beetle_picks_the_side_that_pushes_a_hero_into_fire(t):
    t.H.teleport((2, 2))
    t.unit("Beetle", (4, 2), BEETLE)
    t.paint(BURNING, (2, 1))
    t.round()

    assert t.H.cell == (2, 1)


def test_a_beetle_rides_ice_to_a_hero_that_it_could_not_walk_to(fresh_table):
    t = fresh_table().board(9, 2)
    t.unit("Beetle", (8, 0), BEETLE)
    t.paint(SLIPPERY, *((x, 0) for x in range(2, 8)))
    t.round()

    assert t.battle.moves_made == {"Beetle": {"Butt": 1}}


def test_a_spitter_steps_out_from_behind_fog_to_shoot(t):
    spitter = t.unit("Spitter", (4, 0), SPITTER)
    t.paint(FOGGY, (2, 0))
    t.round()

    assert t.grid.sees(spitter.cell, t.H.cell) and spitter.cell != (4, 0)
    assert t.H.hp < 10


def test_the_party_can_paint_each_state_push_burn_shoot_and_strike_the_front(fight):
    abilities = fight.grid.find_children(fight.find("battle_abilities:Ability"))

    assert {ability.paint for ability in abilities} >= set(STATES)
    assert any(a.push for a in abilities) and any(a.status == BURN for a in abilities)
    assert any(a.needs_sight for a in abilities) and any(a.aim == "front" for a in abilities)


def test_an_ability_with_a_cooldown_sits_out_that_many_turns(fight):
    fire = fight.heroes[1].get_node("Bonfire")
    fight.on("can_act", lambda call: call.unit.team == "player")
    assert fire.use((3, 2))
    fight.round()
    assert (fire.use((3, 2)), fire.why_unusable()) == (False, "Ready in 1 turn.")

    fight.round()
    assert fire.use((3, 2))
