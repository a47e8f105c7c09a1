"""What is shown before an order is what then happens."""

from random import Random

import pytest

STATES = ["cell_slippery:Slippery"] * 4 + [
    "cell_sticky:Sticky",
    "cell_burning:Burning",
    "cell_oily:Oily",
    "cell_foggy:Foggy",
]


def preview(player):
    return player.game.mods["battle_ui"].module.preview_of(player.controls)


def ghost(player):
    ghost = player.controls.get_node("Marks/Ghost")
    return ghost.sheet and player.grid.local_to_cell(ghost.position)


def litter(player, seed):
    chance = Random(seed)
    for cell in chance.sample(player.grid.cells(), 36):
        player.grid.paint(cell, chance.choice(STATES), player.unit("Firefly"), 3)
    for hero in player.battle.units("player"):
        hero.criticals = False
    player.game.step()
    return chance


def test_a_slide_is_shown_to_its_end(player):
    for cell in ((3, 3), (4, 3)):
        player.grid.paint(cell, "cell_slippery:Slippery", player.unit("Ladybird"), 2)
    player.point((3, 3))
    shown = preview(player)
    assert (shown.steps, shown.carried, shown.cost) == (((3, 3),), ((4, 3), (5, 3)), 1)
    assert ghost(player) == (5, 3)


@pytest.mark.parametrize("seed", range(6))
def test_a_walk_ends_on_its_ghost_at_the_price_shown(player, seed):
    chance, hero = litter(player, seed), player.unit("Ladybird")
    while hero.routes():
        player.point(chance.choice(hero.routes()).steps[-1])
        shown, end, points = preview(player), ghost(player), hero.points
        player.tap("mouse:left")
        player.wait()
        assert (hero.cell, hero.points) == (end or hero.cell, points - shown.cost)
        if not shown.steps:
            break
    assert hero.moved


@pytest.mark.parametrize("way", [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y])
def test_a_push_ends_on_its_ghost_in_each_of_eight_directions(player, way):
    pillbug, cenn = player.unit("Pillbug"), player.unit("Cenn")
    player.unit("Ladybird").teleport((0, 0))
    pillbug.teleport((4, 3))
    cenn.teleport(pillbug.cell + way)
    litter(player, hash(way))
    player.grid.clear(cenn.cell)
    player.click(player.screen("Cards/Pillbug"))
    player.click(player.screen("Cards/Cenn"))
    shown, end = preview(player), ghost(player)

    player.tap("mouse:left")
    player.wait()
    assert end == cenn.cell != pillbug.cell + way
    assert cenn.hp == 24 + shown.hp < 24


@pytest.mark.parametrize("name", ["Ladybird", "Firefly", "Pillbug"])
@pytest.mark.parametrize("key", "1234")
def test_each_ability_does_what_was_shown(player, name, key):
    hero, grid = player.unit(name), player.grid
    hero.criticals, hero.hp = False, 14
    player.unit("Cenn").teleport((2, 4))
    player.unit("Cenn").hp = 2  # the first fight leaves him 1
    player.click(player.screen(f"Cards/{name}"))
    player.tap(key)
    ability, shown = player.controls.ability, preview(player)
    expected = {unit: unit.hp + shown.change_of(unit) for unit in grid.entities()}
    assert not shown.refusal

    player.tap("space")
    player.wait()
    assert hero.acted
    assert {unit: unit.hp for unit in expected} == expected
    assert {state.cell for state in grid.states()} == set(shown.area if ability.paint else ())


def test_pointing_about_changes_no_roll(player):
    before = player.game.rng.getstate()
    for key in "m1234":
        player.tap(key)
        player.point(player.unit("Pisci"))
        player.point((3, 3))
    assert player.game.rng.getstate() == before
