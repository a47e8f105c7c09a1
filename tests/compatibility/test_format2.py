"""Files that release 0.2 wrote. Never change those in format2/: every release must open them."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from graftwood import Game, Placeholder
from graftwood.cli import main
from graftwood.player import ModManager, Preferences, SaveSlots

HOARD = Path(__file__).parent / "format2"


@pytest.fixture
def game():
    with Game(HOARD, strict=True, record=True) as game:
        yield game


def test_a_save_opens_whole_with_its_kept_scene(game):
    game.load(HOARD / "kept.save")
    assert game.root.name == "Pit"
    game.change_scene("main", keep=True)

    hoarder = game.get_node("Hoarder")
    assert list(map(repr, hoarder.things)) == list(map(repr, game.mods["hoard"].module.treasures()))
    assert (hoarder.grabs, game.get_node("Sign").text) == (1, "mine é")
    assert game.get_node("Crate").y > 100


def test_a_slot_saved_inside_an_action_has_its_name_and_goes_on(game):
    shutil.copytree(HOARD / "saves", game.user_folder / "saves")
    [slot] = SaveSlots(game).all()
    SaveSlots(game).load(slot.file)
    assert (slot.name, game.frame, game.get_node("Hoarder").grabs) == ("Reaching", 20, 0)

    game.step(60)
    assert game.get_node("Hoarder").grabs == 1


def test_a_node_of_every_built_in_type_opens(game):
    game.load(HOARD / "every_type.save")
    shelf = game.get_node("Hoarder").things[0]

    assert (len(shelf._children_), shelf.get_children(Placeholder)) == (70, [])


def test_a_recording_replays():
    command = ["replay", str(HOARD / "hoard.recording"), "--game", str(HOARD), "--headless"]
    result = CliRunner().invoke(main, command)

    assert result.exit_code == 0 and "Replayed 80 frames: all" in result.output


def test_preferences_hold(game):
    game.user_folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(HOARD / "preferences.toml", game.user_folder)

    with Game(HOARD, strict=True, preferences=True) as played:
        assert (played.audio.get_volume("Music"), Preferences(played).full_screen) == (0.25, True)
        assert list(played.input.actions["grab"]) == ["j"]
        assert played.mods["hoard"].settings["greed"] == 5


def test_a_packed_profile_installs_with_its_settings(folder):
    with Game(folder, preferences=True, player_mods=True) as game:
        ModManager(game).install(str(HOARD / "greedy.zip"))
        game.step()

        assert ModManager(game).profiles[0] == "Greedy"
        assert game.mods["miser"].settings["thrift"] == 7
