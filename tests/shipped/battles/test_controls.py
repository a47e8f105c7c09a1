"""Giving orders by mouse and by keyboard."""

import pytest

from graftwood.game import runtime_of
from graftwood.testing import step_until


def advice(player):
    hints = player.game.mods["battle_ui"].module.hints
    return hints.advice(player.controls, player.screen("Bar").hovered())[0]


def test_a_turn_by_mouse_alone(player):
    ladybird, firefly, cenn, pisci = map(player.unit, ("Ladybird", "Firefly", "Cenn", "Pisci"))
    ladybird.criticals = False
    player.click((4, 3))
    player.wait()
    assert (ladybird.cell, ladybird.points) == ((4, 3), 1)

    player.click(player.button("Maple key"))
    player.click(pisci)
    player.wait()
    assert (cenn.hp, pisci.hp < 20) == (24, True)
    assert player.controls.hero is firefly

    player.click(player.button("Oil"))
    player.click((3, 1))
    player.wait()
    assert player.grid.state_at((3, 1)).owner is firefly

    for _ in ("ask", "confirm"):
        player.click(player.button("End turn"))
    step_until(player.game, lambda: player.battle.team == "enemy", seconds=1)


@pytest.mark.parametrize(
    ("right", "up", "accept", "next_hero", "second", "end"),
    [
        ("right", "up", "space", "tab", ["2"], "t"),
        ("d", "w", "enter", "q", ["r", "r"], "t"),
        ("pad:dpright", "pad:dpup", "pad:a", "pad:y", ["pad:rightshoulder"] * 2, "pad:x"),
    ],
)
def test_a_turn_by_keys_alone(player, right, up, accept, next_hero, second, end):
    ladybird, cenn, pisci = map(player.unit, ("Ladybird", "Cenn", "Pisci"))
    player.tap(right, right, up, accept)
    player.wait()
    assert ladybird.cell == (4, 2)

    player.tap(*second)
    assert player.controls.cursor == cenn.cell
    player.tap(right, accept)
    player.wait()
    assert (cenn.hp, pisci.hp < 20) == (24, True)

    player.tap(next_hero)
    assert player.controls.hero.name == "Pillbug"
    player.tap(end, end)
    step_until(player.game, lambda: player.battle.team == "enemy", seconds=1)


@pytest.mark.parametrize("control", ["pad:start", "p"])
def test_the_pause_menu_opens_on_the_players_turn_and_gives_it_back(player, control):
    menus = player.game.get_node("/root/Menus")
    player.tap("2", control)
    assert len(menus.screens) == 1

    player.tap("pad:b")
    assert not menus.screens
    assert player.controls.is_choosing and player.controls.ability.label == "Maple key"


def test_a_held_arrow_runs_to_the_edge_and_stops(player):
    player.game.input.feed("right", 1)
    player.game.step(70)
    player.game.input.feed("right", 0)
    assert player.controls.cursor == (8, 3)


def test_pointing_picks_what_is_seen_there(player):
    for name in ("Ladybird", "Firefly", "Pillbug", "Pisci"):
        for what in (player.unit(name), player.screen(f"Cards/{name}")):
            player.point(what)
            assert player.controls.cursor == player.unit(name).cell
    for cell in player.grid.cells():
        player.point(cell)
        assert player.controls.cursor == cell, "no body hides a whole cell"


def test_clicking_a_hero_or_a_card_picks_that_hero_and_moves_nobody(player):
    player.click(player.unit("Pillbug"))
    assert player.controls.hero.name == "Pillbug"
    player.click(player.screen("Cards/Firefly"))
    assert player.controls.hero.name == "Firefly"
    assert not any(hero.moved for hero in player.battle.units("player"))


def test_the_first_click_on_an_enemy_aims_and_the_second_strikes(player):
    card = player.screen("Cards/Cenn")
    player.click(card)
    assert (player.controls.ability.name, player.battle.actor) == ("Trowel", None)
    player.click(card)
    player.wait()
    assert player.unit("Cenn").hp < 24


@pytest.mark.parametrize("control", ["escape", "m", "mouse:right"])
def test_an_ability_can_be_put_down_again(player, control):
    player.tap("3", control)
    assert player.controls.ability is None


def test_a_refused_order_costs_nothing_and_says_why(player):
    ladybird = player.unit("Ladybird")
    player.grid.paint((4, 3), "cell_foggy:Foggy", ladybird, 2)
    player.unit("Pisci").teleport((2, 6))
    for key, cell, why in (("2", (6, 3), "No line of sight"), ("3", (8, 0), "Out of reach")):
        player.tap(key)
        player.click(cell)
        assert why in advice(player)
        assert runtime_of(player.game).cues[-1].name == "sounds:deny.wav"
    player.tap("9", "m")
    player.click((8, 0))
    assert (ladybird.acted, ladybird.points) == (False, 3)


def test_a_button_counts_down_its_cooldown(player):
    player.tap("4")
    player.click((3, 3))
    player.wait()
    player.click(player.unit("Ladybird"))
    turns = player.unit("Ladybird/Mist").cooldown + 1
    player.point(player.button(f"Mist ({turns})"))
    assert f"Ready in {turns} turns" in advice(player)


def test_the_turn_ends_by_itself_when_nobody_can_do_more(player):
    for name in ("Firefly", "Pillbug"):
        player.unit(name).add_status("status_frozen:Frozen")
    player.click((3, 3))
    player.wait()
    player.tap("1", "space")
    step_until(player.game, lambda: player.battle.team == "enemy", seconds=5)


def test_the_talk_key_still_being_pressed_does_not_end_the_turn(player):
    player.tap(*player.game.input.actions["talk"][:2])
    player.game.step(30)
    assert player.controls.is_choosing
    assert not any(hero.moved or hero.acted for hero in player.battle.units("player"))


def test_hard_mode_is_switched_in_the_first_turn_and_not_later(player):
    difficulty = player.game.get_node("/root/Difficulty")
    player.click(player.button("Hard mode: off"))
    assert difficulty.hard
    player.tap("h")
    assert not difficulty.hard
    player.tap("h", "t", "t")
    player.wait()
    player.tap("h")
    assert difficulty.hard
    assert not player.screen("Hard").visible
