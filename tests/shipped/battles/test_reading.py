"""What keeps a crowded board readable."""

from graftwood.testing import step_until


def ui(player):
    return player.game.mods["battle_ui"].module


def test_a_patch_of_one_state_has_one_number(player):
    grid, hero = player.grid, player.unit("Firefly")
    for cell in grid.radius((3, 2), 2):
        grid.paint(cell, "cell_oily:Oily", hero, 4)
    for cell, turns in (((3, 5), 2), ((4, 5), 3)):
        grid.paint(cell, "cell_sticky:Sticky", hero, turns)

    assert sorted(map(len, ui(player).tags.patches_of(grid))) == [1, 1, 13]


def test_the_walk_highlight_is_drawn_over_oil(player):
    oil = player.grid.paint((3, 3), "cell_oily:Oily", player.unit("Firefly"), 4)

    assert player.controls.get_node("Reach").z_index > oil.z_index


def test_fighters_in_a_line_lean_apart_and_stand_straight_again(player):
    cenn, pisci, hero = map(player.unit, ("Cenn", "Pisci", "Pillbug"))
    hero.teleport((5, 2))
    player.game.step(25)
    assert min(abs(cenn.offset.x - other.offset.x) for other in (hero, pisci)) >= 20
    for each in (cenn, pisci, hero):
        player.point(each)
        assert player.controls.cursor == each.cell

    cenn.teleport((8, 3))
    hero.teleport((0, 0))
    player.game.step(25)
    assert cenn.offset.x == pisci.offset.x == hero.offset.x == 0


def test_pointing_at_the_cell_behind_an_enemy_picks_the_cell_unless_aiming_at_enemies(player):
    grid = player.grid
    player.unit("Pisci").teleport((5, 5))
    player.game.step(15)
    behind = grid.to_screen(grid.cell_to_local((5, 2)))
    player.controls.point_at(behind)
    assert player.controls.cursor == (5, 2)

    player.tap("2")
    player.controls.point_at(behind)
    assert player.controls.cursor == player.unit("Cenn").cell


def test_pointing_at_an_enemy_says_what_it_does(player):
    player.point(player.unit("Pisci"))

    assert "rocks" in ui(player).hints.about_cursor(player.controls)[1][0]


def test_no_name_that_the_player_reads_is_a_class_name(player):
    player.grid.spawn(player.game.mods["enemy_pisci_wall"].module.PisciWall(), (4, 3))
    named = [*player.grid.entities(), *(s for e in player.grid.entities() for s in e.statuses)]

    for name in (each.title or each.name for each in named):
        assert name == name.capitalize()


def test_ending_a_turn_with_actions_left_asks_first(player):
    player.tap("t")
    player.game.step(30)
    assert player.controls.is_choosing
    assert "Firefly and Pillbug have yet to act" in ui(player).hints.question(player.controls)[0][0]

    player.tap("escape", "t")
    assert player.controls.is_choosing
    player.tap("t")
    step_until(player.game, lambda: player.battle.team == "enemy", seconds=1)


def test_it_does_not_ask_once_all_have_acted(player):
    for hero in player.battle.units("player"):
        hero.acted = True
    player.tap("t")

    assert not player.battle.awaits_orders
