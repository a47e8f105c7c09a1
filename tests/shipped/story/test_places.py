"""The campfire, the shop, the stakes of a fight, and the cistern."""

import pytest

from graftwood import Label
from graftwood.ai import active_states
from graftwood.testing import step_until


@pytest.fixture
def below(she):
    she.set("cistern:Key")
    she.go(64.5, 42)
    she.enter("CisternDoor")
    return she


def test_the_campfire_is_solid_and_too_hot_to_stand_on(she):
    she.go(10.8, 11)
    she.hold("left")
    she.game.step(20)
    assert she.hero.place.x > 9.7
    she.hold()
    she.go(9, 11)
    step_until(she.game, lambda: she.hero.place.y > 1.5, 1)


def test_fights_win_and_lose_berries_which_buy_honey(she):
    she.go(20.8, 13.5)
    with pytest.raises(AssertionError, match='no "A pot of honey'):
        she.talk("A pot of honey, please.")
    she.carry_on("Just looking.")
    she.meet("Beetle")
    assert she.bag == {"Berry": 3}
    assert "+3 Berry" in [label.text for label in she.game.get_node("Hud").find_children(Label)]
    she.meet("Mite")
    she.go(20.8, 13.5)
    she.talk("A pot of honey, please.")
    assert she.bag == {"Berry": 1, "Honey": 1}

    she.result = "lost"
    she.meet("Darter")
    assert she.bag == {"Honey": 1}
    she.tap("escape")
    she.choose("Bag")
    shown = [label.text for label in she.game.get_node("/root/Menus").find_children(Label)]
    assert "Honey" in shown and "Berry" not in shown


def test_a_hurt_hero_drinks_a_pot_of_honey(she):
    she.set("goods:Honey")
    she.game.push_scene("battle_encounters:skirmish")
    for hero in (heroes := she.game.root.units("player")):
        hero.hp = 5
    step_until(she.game, lambda: she.game.root.awaits_orders)
    assert sorted(hero.hp for hero in heroes) == [5, 5, 11] and she.bag == {}


def test_the_red_beetle_leads_the_warband_and_pays_for_it(she):
    she.meet("Warlord")
    assert [title for title, _ in she.fights[-1]] == ["Beetle", "Wasp", "Wasp", "Mite", "Spitter"]
    assert she.bag == {"Berry": 6, "Honey": 2}


def test_a_locked_door_says_so_once_for_each_try(she):
    she.go(64.5, 42)
    she.enter("CisternDoor")
    she.game.step(30)
    assert she.heard == ["It is locked. Behind it, something drips."] and not she.speech


def test_a_key_held_through_a_door_does_not_walk_her_back(she):
    she.set("cistern:Key")
    she.go(64.5, 42)
    she.hold("up")
    she.game.step(120)
    assert she.world.name == "Cistern"


def test_ow5_ow6_the_warden_notices_only_a_player_in_its_vault(below):
    game, warden = below.game, below.game.get_node("Warden")
    below.hero.invulnerable = 0
    game.get_node("Strider").alive = False
    below.go(24.5, 12)
    game.step(30)
    assert warden.distance_to(below.hero) < 2.5 and not (warden.in_range or warden.active)

    below.go(27.5, 7.5)  # with a crate between them
    step_until(game, lambda: active_states(warden) == ["hunt"], 2)
    assert (below.hero.interior, game.get_node("Vault").opacity) == ("Vault", 0)
    assert not game.get_node("FarStrider").active
    step_until(game, lambda: game.suspended_scenes, 4)


def test_ow14_striders_ride_the_flood_which_washes_a_slow_player_back(below):
    game, world, strider = below.game, below.world, below.game.get_node("Strider")
    below.go(22.5, 10)
    below.hero.invulnerable = 9999
    assert strider.place.y == pytest.approx(-0.35)
    below.set("cistern:sluice_open")
    step_until(game, lambda: world.water_level > 0.8, 10)
    assert strider.place.y == world.water_level
    step_until(game, lambda: below.speech, 1)
    assert (below.hero.place, world.water_level) == ((29.5, 0, 4), -0.6)

    below.carry_on()
    below.go(4.5, 6)
    below.enter("KeepDoor")
    assert below.has_heard("holds it shut")
    below.go(4.5, 19)
    below.enter("VillageDoor")
    below.enter("CisternStairs")
    assert (below.world, world.water_level, below.hero.place.y) == (world, -0.6, 2)


def test_all_four_acorns_count_from_another_scene_and_change_the_ending(she):
    she.set("story:asked")
    for count, name in enumerate(("IslandAcorn", "CragAcorn", "FieldAcorn", "KeepAcorn"), 1):
        she.game.get_node(name).taken = True
        assert she.goals[1:] == [f"If you like, find the golden acorns ({count}/4)"][: 4 - count]
    she.game.change_scene("story:ending", keep=True)
    step_until(she.game, lambda: she.speech, 2)
    she.carry_on()
    assert she.has_heard("all four golden acorns")
