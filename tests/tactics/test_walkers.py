"""The enemies that walk, the state that gets the better of each, and the party."""

import pytest

from tests.tactics.kit import BURN, BURNING, FOGGY, OILY, SLIPPERY, STATES, STICKY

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


def test_a_brawler_rides_ice_to_a_hero_that_it_could_not_walk_to(fresh_table):
    t = fresh_table().board(9, 2)
    t.unit("Mite", (8, 0), "enemy_mite:Mite")
    t.paint(SLIPPERY, *((x, 0) for x in range(2, 8)))
    t.round()

    assert t.battle.moves_made == {"Mite": {"Bite": 1}}


def test_ice_flips_a_beetle_which_loses_its_blow_and_its_shell_for_a_turn(t):
    beetle = t.unit("Beetle", (3, 0), BEETLE)
    t.orders()
    t.paint(SLIPPERY, (2, 0), (2, 1), (3, 1), turns=1)
    assert t.H.preview_attack(beetle, 3) == 1
    t.round()
    assert (t.H.hp, t.H.preview_attack(beetle, 3)) == (10, 3)

    t.round()
    assert (t.H.hp < 10, t.H.preview_attack(beetle, 3)) == (True, 1)


@pytest.mark.parametrize(
    ("kind", "state", "under", "bare", "hindered"),
    [
        ("enemy_mite:Mite", STICKY, (1, 0), 3, 0),
        ("enemy_wasp:Wasp", OILY, (1, 0), 3, 0),
        ("enemy_guard:Guard", OILY, None, 5, 2),
        (SPITTER, FOGGY, (0, 0), 3, 0),
        ("enemy_mimic:Mimic", FOGGY, (0, 0), 4, 0),
    ],
)
def test_a_state_spoils_an_enemys_attack(fresh_table, kind, state, under, bare, hindered):
    harm = []
    for cells in ([], [under] if under else [(1, 0), (1, 1), (0, 1)]):
        t = fresh_table().board()
        t.unit("Foe", (1, 0), kind)
        for cell in cells:
            t.paint(state, cell)
        t.round()
        dealt = t.battle.damage_dealt.get(kind.partition(":")[2], {})
        harm.append(sum(amount for cause, amount in dealt.items() if cause != "Poison"))

    assert harm == [bare, hindered]


def test_oil_takes_a_wasps_dodge_and_a_guards_shield(t):
    wasp, guard = t.unit("W", (3, 3), "enemy_wasp:Wasp"), t.unit("G", (4, 3), "enemy_guard:Guard")
    assert (wasp.stat("evasion"), t.H.preview_attack(wasp, 3)) == (50, 2)
    t.paint(OILY, wasp.cell, guard.cell)
    assert (wasp.stat("evasion"), t.H.preview_attack(wasp, 3)) == (0, 3)


def test_a_grub_burns_twice_as_fast_and_regrows_when_wounded(t):
    grub = t.unit("Grub", (5, 0), "enemy_grub:Grub", hp=7)
    t.paint(BURNING, grub.cell)
    t.round()

    assert t.battle.damage_dealt["H"] == {"Burning": 2}
    assert (grub.hp, t.battle.moves_made["Grub"]) == (9, {"Regrow": 1})


def test_sap_tears_a_striders_legs(t):
    strider = t.unit("Strider", (1, 0), "enemy_strider:Strider")
    t.paint(STICKY, strider.cell)
    t.round()

    assert t.battle.damage_dealt["H"] == {"Sap": 3}


def test_a_mimic_lurks_until_it_is_hurt(t):
    mimic = t.unit("Mimic", (5, 0), "enemy_mimic:Mimic")
    t.round()
    assert (mimic.cell, t.battle.moves_made["Mimic"]) == ((5, 0), {"Lurk": 1})

    mimic.hurt(1)
    t.round()
    assert t.battle.moves_made["Mimic"] == {"Lurk": 1, "Pounce": 1}


def test_another_mod_grafts_a_move_onto_an_enemys_brain(workshop):
    t = workshop(strict=True).board()
    t.unit("Beetle", (3, 0), BEETLE)
    code = """
        from graftwood.ai import graft
        def roar(beetle): beetle.battle.announce("Roar")
        graft("enemy_beetle:beetle", roar, before="close_in")
    """
    t.write("roars", code, 'requires = ["enemy_beetle"]')
    t.round()

    assert t.battle.moves_made["Beetle"] == {"Roar": 1, "Butt": 1}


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
