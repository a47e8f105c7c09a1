"""The controls through saves, edits and mods that they have never heard of."""

import shutil

import pytest
from PIL import ImageChops

from graftwood.testing import step_until
from tests.window import find_color, play, render  # noqa: F401

STRANGERS = """
from graftwood import hookimpl
from graftwood.tactics import CellState, Entity, Status, Unit

class Geyser(CellState):
    color = "#123456"

class Hiccups(Status):
    pass

class GiantLandSnailOfTheMarsh(Unit):
    color = "teal"

class Barrel(Entity):
    color = "#654321"

@hookimpl(key=Geyser)
def slide_to():
    return (0, 6)
"""


def differ(one, other):
    return ImageChops.difference(one, other).getbbox() is not None


def test_a_load_in_mid_aim_goes_on_as_the_game_would_have(player, tmp_path):
    def strike():
        player.click(player.unit("Pisci"))
        player.wait()
        player.click(player.button("Oil"))
        assert player.unit("Pisci").hp < 20
        return player.game.state_hash()

    player.click(player.button("Maple key"))
    player.game.save(tmp_path / "aiming.save")
    first = strike()
    player.game.load(tmp_path / "aiming.save")
    assert player.controls.ability.name == "Maple key"
    assert strike() == first


@pytest.mark.parametrize("frames", [5, 40, 80])
def test_a_load_in_an_enemys_move_leads_back_to_the_controls(player, provoke, tmp_path, frames):
    provoke("Boomerang")
    player.game.step(frames)
    player.game.save(tmp_path / "ducking.save")
    player.game.load(tmp_path / "ducking.save")
    player.wait()
    assert player.grid.get_node("Stage/Props").get_children() == []
    assert player.grid.get_node("Stage").focus is None
    player.click((3, 3))
    player.wait()
    assert player.unit("Ladybird").cell == (3, 3)


def test_the_controls_survive_edits_to_them_and_their_removal(modder, folder, tmp_path):
    game, bar = modder.game, folder / "mods/battle_ui/bar.py"
    modder.tap("3")
    bar.write_text(bar.read_text().replace('"End turn"', '"Done"'))
    game.refresh()
    modder.click((3, 3))
    modder.wait()
    assert modder.grid.state_at((3, 3)).owner.name == "Ladybird"
    assert [card.title for card in modder.screen("Cards").get_children()].count("Cenn") == 1

    for mod in ("battle_ui", "enemy_cenn"):
        shutil.move(folder / "mods" / mod, tmp_path / mod)
        game.refresh()
        game.step(5)
        shutil.move(tmp_path / mod, folder / "mods" / mod)
        game.refresh()
        modder.wait()
        assert len(modder.screen("Cards").get_children()) == 5

    for _ in ("ask", "confirm"):
        modder.click(modder.button("Done"))
    step_until(game, lambda: modder.battle.team == "enemy", seconds=1)


def test_a_save_whose_fighters_mods_have_gone_is_drawn_at_once(modder, folder, tmp_path, render):  # noqa: F811
    game = modder.game
    modder.tap("1")
    game.save(tmp_path / "aiming.save")
    shutil.rmtree(folder / "mods/enemy_cenn")
    game.refresh()
    game.load(tmp_path / "aiming.save")
    render(game)
    modder.click(modder.screen("Cards/Cenn"))
    assert [card.title for card in modder.screen("Cards").get_children() if card.is_enemy] == [
        "Pisci"
    ]


def test_a_state_a_status_and_an_enemy_from_a_strange_mod_are_shown(modder, write_mod, render):  # noqa: F811
    game, grid, ladybird = modder.game, modder.grid, modder.unit("Ladybird")
    write_mod("strangers", STRANGERS)
    game.refresh()
    strangers, hints = game.mods["strangers"].module, game.mods["battle_ui"].module.hints
    snail = grid.spawn(strangers.GiantLandSnailOfTheMarsh(), (7, 0))
    snail.add_status(strangers.Hiccups, 3, ladybird)
    grid.spawn(strangers.Barrel(), (8, 6))
    grid.paint((3, 3), strangers.Geyser, snail, 12)
    game.step(60)

    picture = render(game, (1280, 720))
    x, y = modder.screen(f"Cards/{snail.name}").position * 2
    assert find_color(picture.crop((x + 20, y, x + 60, y + 56)), "teal"), "a card with its pawn"
    assert find_color(picture, "#123456")
    assert find_color(picture, "#654321")

    modder.point(snail)
    assert "Hiccups 3, by Ladybird" in dict(hints.about_cursor(modder.controls))
    modder.point((3, 3))
    assert f"Geyser: 12 turns, by {snail.name}" in dict(hints.about_cursor(modder.controls))
    assert grid.local_to_cell(modder.controls.get_node("Marks/Ghost").position) == (0, 6)
    modder.tap("mouse:left")
    modder.wait()
    assert ladybird.cell == (0, 6)


def test_a_hero_with_many_abilities_keeps_every_button_on_the_screen(player):
    ability = player.game.mods["battle_abilities"].module.Ability
    for number in range(6):
        player.unit("Ladybird").add_child(ability(name=f"Somersault {number}", aim="self"))
    player.game.step(30)
    assert player.screen("Bar").size.x <= 640
    player.click(player.screen("Bar/Slot10"))
    assert player.controls.ability.name == "Somersault 5"


def test_what_is_kept_from_frame_to_frame_is_never_stale(player, render):  # noqa: F811
    """The HUD is drawn again only when it changes, so compare it with one drawn afresh."""
    game = player.game
    moments = [
        lambda: player.point((4, 3)),
        lambda: player.point(player.button("Frost")),
        lambda: player.tap("2"),
        lambda: player.point(player.unit("Pisci")),
        lambda: (player.tap("space"), game.step(35)),
        player.wait,
        lambda: (player.end_turn(), game.step(70)),
    ]
    for moment in moments:
        before = render(game)
        moment()
        kept = render(game)
        for node in game.root.find_children():
            getattr(node, "queue_redraw", lambda: None)()
        assert differ(before, kept)
        assert not differ(kept, render(game))


def test_it_is_played_in_a_real_window(player, copy, play):  # noqa: F811
    def on_window(what):
        player.point(what)
        return [round(2 * part) for part in player.game.input.mouse_position]

    def gold_around(what):
        """The picked hero's cell is outlined in gold. The cursor's outline would cover it."""
        x, y = on_window(what)
        return lambda picture: find_color(picture.crop((x, y - 6, x + 30, y + 6)), "#ffd559")

    window = play(copy, "--scene", "battle", "--strict")
    window.wait_for_picture(gold_around((2, 3)), "the first turn")
    window.click(*on_window((4, 2)))
    window.move_mouse(5, 400)
    window.wait_for_picture(gold_around((4, 2)), "Ladybird on the cell that was clicked")
    window.key("Tab", "Right")
    window.wait_for_picture(gold_around((1, 2)), "Firefly to be picked")
    assert window.interrupt() == 0
