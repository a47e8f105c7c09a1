"""The win and lose screens, and the way from the overworld to the battles and back."""

import pytest

from graftwood import Game
from graftwood.tactics import Battle
from graftwood.testing import step_until
from tests.shipped.battles.conftest import ROOT
from tests.shipped.battles.player import Player


def lose(player):
    for hero in player.battle.units("player"):
        hero.die()
    return player.see_ending()


def test_a_defeat_offers_the_same_fight_again(player):
    assert lose(player) == "Defeat"
    cards = player.screen("Cards").get_children()
    assert [card.title for card in cards if card.unit is None] == ["Ladybird", "Firefly", "Pillbug"]

    player.click(player.button("Fight again"))
    player.wait()
    assert [unit.hp for unit in player.battle.units()] == [16, 16, 16, 24, 20]
    assert not player.game.get_node("/root/Story").rematch


def test_the_keys_reach_quit(player):
    lose(player)
    player.tap("right", "enter")
    has_quit, player.game.quitting = player.game.quitting, False
    assert has_quit


def test_the_retreat_offers_the_rematch_and_hard_mode_for_it(player):
    player.unit("Cenn").hurt(13)
    player.end_turn()
    player.fight()
    assert player.see_ending() == "Victory!"
    assert "ran off" in player.screen("Ending/Panel/Rows/Verdict").text

    player.tap("h")
    player.click(player.button("Rematch"))
    player.wait()
    assert player.game.get_node("/root/Difficulty").hard
    assert player.unit("Cenn").hurt(99).amount == 24


@pytest.fixture(scope="module")
def village():
    with Game(ROOT, seed=1, strict=True) as game:
        game.step()
        yield game, game.snapshot()


@pytest.fixture
def walker(village):
    game, snapshot = village
    game.restore(snapshot)
    return Player(game)


def go_into_battle(player, name, *keys):
    """The way there is skipped. The last steps, and the talk, are by key."""
    game, world = player.game, player.game.root
    x, y, z = world.get_node(name).place
    world.player.warp((x - 2, y, z))
    game.input.feed("right", 1)
    game.step(12)
    game.input.feed("right", 0)
    for _ in range(200):
        if isinstance(game.root, Battle):
            return player.wait()
        player.tap(*keys)
        game.step(3)
    pytest.fail(f"no battle with {name} began")


def go_back(player, world):
    player.tap("enter")
    player.game.step(3)
    assert player.game.root is world


def test_from_the_overworld_through_the_first_fight_the_retreat_and_the_rematch(walker):
    game, world = walker.game, walker.game.root
    bandit, story = world.get_node("Cenn"), game.get_node("/root/Story")

    go_into_battle(walker, "Cenn", "e")
    partners = walker.battle.units("enemy")
    walker.fight()
    assert all(partner.hp > 0 for partner in partners)
    assert walker.see_ending() == "Victory!"
    go_back(walker, world)
    assert (story.rematch, story.beaten) == (True, False)
    assert bandit.flat_distance_to(bandit.hideout) == 0

    go_into_battle(walker, "Cenn", "e")
    partners = walker.battle.units("enemy")
    walker.fight()
    assert [partner.hp for partner in partners] == [0, 0]
    assert walker.see_ending() == "Victory!"
    go_back(walker, world)
    assert story.beaten
    assert bandit.visible  # he has a key to hand over


def test_en_5_losing_the_first_fight_leads_home_with_the_flag_unset(walker):
    world = walker.game.root
    go_into_battle(walker, "Cenn", "e")
    assert lose(walker) == "Defeat"
    go_back(walker, world)
    assert world.player.flat_distance_to(world.player.home) < 1
    assert not walker.game.get_node("/root/Story").rematch


def test_an_ordinary_encounter_is_won_and_its_enemy_leaves_the_wood(walker):
    game, world = walker.game, walker.game.root
    foe = next(a for a in world.get_children() if getattr(a, "sheet", "").endswith("mite.json"))
    world.player.warp(foe.place)
    step_until(game, lambda: isinstance(game.root, Battle), seconds=5)
    walker.wait()
    assert {enemy.title for enemy in walker.battle.units("enemy")} == {"Mite"}

    walker.fight()
    assert walker.see_ending() == "Victory!"
    go_back(walker, world)
    assert not foe.alive


def start_skirmish(player, foe, advantage):
    encounters = player.game.mods["battle_encounters"].module
    encounters.start_skirmish(player.game, foe, advantage, player.battle.hide)
    player.game.step()
    return player.battle.units("enemy")


def test_whoever_saw_it_coming_has_the_first_move(player):
    enemies = start_skirmish(player, "beetle", "player")
    assert [enemy.stacks("status_dizzy:Dizzy") for enemy in enemies] == [1, 1, 1, 1]
    assert player.battle.team == "player"

    start_skirmish(player, "a stranger", "enemy")
    assert player.battle.team == "enemy"
    player.wait()
    assert player.controls.hero.name == "Ladybird"


def test_every_line_up_takes_the_board(player):
    for foe, line_up in player.game.mods["battle_encounters"].module.LINEUPS.items():
        enemies = start_skirmish(player, foe, "neutral")
        assert [type(enemy).__name__ for enemy in enemies] == [k.split(":")[1] for k in line_up]
        assert all(enemy.description and enemy.sheet for enemy in enemies)


def test_a_restarted_encounter_keeps_its_enemies_and_delivers_its_result(walker):
    game, world = walker.game, walker.game.root
    foe = world.get_node("Mite")
    world.player.warp(foe.place)
    step_until(game, lambda: isinstance(game.root, Battle), seconds=5)

    game.restart_scene()
    walker.wait()

    assert [enemy.title for enemy in walker.battle.units("enemy")] == ["Mite"] * 3
    for enemy in walker.battle.units("enemy"):
        enemy.die()
    assert walker.see_ending() == "Victory!"
    go_back(walker, world)
    assert not foe.alive


def test_a_mod_brings_its_own_line_up(copy, write_mod, start):
    code = """
        from graftwood import hookimpl
        from graftwood.tactics import Unit

        @hookimpl("get_lineup", key="warband")
        def slugs():
            return [Unit(health=number) for number in (1, 2, 3, 4)]
    """
    write_mod("a_slug", code, 'requires = ["battle_encounters"]')
    game = start(scene="battle_encounters:skirmish", strict=True)
    assert [enemy.hp for enemy in game.root.units("enemy")] == [1, 2, 3, 4]


def test_a_cell_can_be_aimed_at_behind_a_fighter(player):
    player.controls.select(player.unit("Firefly"))
    aims = [ability.aim for ability in player.controls.abilities]
    player.controls.pick(aims.index("cell") + 1)
    cenn = player.unit("Cenn")
    player.controls.point_at(cenn.to_screen((0, -1)))
    assert player.controls.cursor == cenn.cell
