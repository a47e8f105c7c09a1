"""The title, the pause menu, the options and the save slots, worked by gamepad events."""

import json
import shutil

import pytest

from graftwood import Game
from graftwood.game import runtime_of
from graftwood.player import ModManager, Preferences, SaveSlots
from graftwood.timeline.recording import write_recording
from graftwood.timeline.replay import Replay
from graftwood.toolkit.scaffold import MENUS, new_game
from tests.menus.hands import breeze, find, front, manifest, press, reach, shown, tap, words, zip_of

CREDITS = {
    "patch.toml": """
        [[scene."menu_title:title".node]]
        name = "Credits"
        parent = "Layer/Page/Rows/Entries"
        type = "menus:Entry"
        text = "Credits"
        order = 60
        opens = "credits:screen"
    """,
    "scenes/screen.toml": """
        [[node]]
        name = "Credits"
        instance = "menus:screen"
        heading = "With thanks"
    """,
}


def entries(game):
    return [c.text for c in shown(game) if c.get_parent().name == "Entries"]


def test_only_a_played_game_meets_the_title_or_the_preferences(folder, played):
    game = played()
    game.audio.set_volume("Music", 0.2)
    game.input.rebind("jump", ["j"])
    ModManager(game).set_enabled({"critters": False})
    assert game.root.name == "Title" and "critters" not in played().mods
    with Game(folder, strict=True) as plain:
        assert plain.root.title == "Morning Meadow" and "critters" in plain.mods
        assert plain.audio.get_volume("Music") == 1 and "j" not in plain.input.actions["jump"]
        plain.audio.set_volume("Music", 0.7)
    assert played().audio.get_volume("Music") == 0.2


def test_every_template_but_the_empty_one_has_the_menus(folder, tmp_path):
    new_game(tmp_path / "empty", "empty")
    assert {path.name for path in (folder / "mods").iterdir()} >= set(MENUS)
    assert list((tmp_path / "empty/mods").iterdir()) == []


def test_a_mod_adds_an_entry_to_the_title_as_it_runs(played, write_mod):
    game = played(strict=True)
    home = write_mod("credits", "", 'requires = ["menu_title"]', CREDITS)
    game.refresh()
    game.step()
    assert entries(game) == ["New game", "Load", "Options", "Mods", "Credits", "Quit"]
    press(game, "Credits")
    assert "With thanks" in words(game)
    shutil.rmtree(home)
    game.refresh()
    game.step()
    assert front(game).name == "Title" and not game.paused and "Credits" not in entries(game)


def test_the_language_is_chosen_in_the_options(played, write_mod):
    po = 'msgid "Options"\nmsgstr "Réglages"\n\nmsgid "Leave this game?"\nmsgstr "Partir ?"'
    write_mod("french", files={"locale/fr.po": po})
    game = played(strict=True)
    press(game, "Options")
    tap(game, "pad:rightshoulder")
    press(game, "Language/Value")
    tap(game, "pad:dpdown", "pad:a")
    game = played(strict=True, at_title=False)
    tap(game, "pad:start")
    press(game, "Title")
    assert "Partir ?" in words(game) and game.tr("Options") == "Réglages"


def test_a_new_game_forgets_the_last(played):
    game = played(strict=True)
    press(game, "New")
    game.get_node("/root/Journey").found = 9
    tap(game, "pad:start")
    press(game, "Title", "Leave", "New")
    assert (game.root.name, game.get_node("/root/Journey").found, game.paused) == (
        "Level",
        0,
        False,
    )


@pytest.mark.parametrize(
    ("mod", "way"),
    [
        ("menu_title", []),
        ("menu_pause", ["pause"]),
        ("menu_options", ["pause", "Options"]),
        ("menu_saves", ["pause", "Load"]),
        ("menu_mods", ["pause", "Mods"]),
    ],
)
def test_each_menu_outlives_a_reload_a_load_and_a_rewind_and_can_be_removed(
    folder, played, mod, way
):
    game = played(strict=True, at_title=not way)
    if way:
        tap(game, "pad:start")
    press(game, *way[1:])
    seen = words(game)
    game.step(20)
    then = game.state_hash()
    tap(game, "pad:dpdown")
    game.rewind(2)
    assert game.state_hash() == then
    game.save(folder / "open.save")
    game.load(folder / "open.save")
    with (folder / "mods" / mod / "__init__.py").open("a") as file:
        file.write("EDITED = True\n")
    game.refresh()
    assert words(game) == seen and game.mods[mod].module.EDITED

    shutil.rmtree(folder / "mods" / mod)
    game.refresh()
    game.step()
    if way[1:]:
        assert front(game).name == "Pause" and way[1] not in entries(game)
        tap(game, "pad:b")
    assert (front(game).name, game.paused, game.warnings) == ("Level", False, [])


def test_a_gamepad_alone_sets_everything_and_it_is_as_left_after_a_restart(played, tmp_path):
    game = played(strict=True)
    press(game, "Options")
    reach(game, "Music/Volume")
    tap(game, *["pad:dpleft"] * 4, "pad:rightshoulder")
    press(game, "Modder's mode/Value")
    tap(game, "pad:rightshoulder")
    press(game, "jump/Gamepad")
    tap(game, "pad:x", "pad:b")
    runtime_of(game).dropped.append(breeze(tmp_path / "breeze.zip"))
    game.step()
    press(game, "Install", "mod breeze")
    reach(game, "option strength/Line/Value")
    tap(game, "pad:dpright", "pad:dpright")
    press(game, "option leaves/Line/Value", "option way/Line/Value")
    tap(game, "pad:dpdown", "pad:a", "pad:b")
    press(game, "New")
    tap(game, "pad:start")
    press(game, "Save", "New", "Name")
    tap(game, "pad:a", "pad:dpright", "pad:a", "pad:start")

    game = played(strict=True)
    assert game.audio.get_volume("Music") == 0.8 and not game.user.modder_mode
    assert game.input.actions["jump"] == ("pad:x", "space", "up", "w", "z")
    assert game.mods["breeze"].settings == {"strength": 5, "leaves": False, "way": "west"}
    press(game, "Load")
    assert words(game).split("\n")[1] == "qw"
    press(game, "Choose")
    assert (front(game).name, game.paused) == ("Level", False)


def test_a_key_that_is_in_use_is_moved_shared_or_left(played):
    game = played(strict=True)
    actions = lambda: [game.input.actions[name][0] for name in ("jump", "right", "pause")]  # noqa: E731
    press(game, "Options")
    tap(game, "pad:leftshoulder")
    press(game, "jump/Keyboard")
    tap(game, "right")
    assert "Right is also used for: Right." in words(game)
    press(game, "Back")
    assert actions() == ["space", "right", "escape"]
    press(game, "jump/Keyboard")
    tap(game, "right")
    press(game, "Move it here")
    assert actions() == ["right", "d", "escape"]
    press(game, "pause/Gamepad")
    tap(game, "pad:b")
    assert "Move it here" not in [c.name for c in shown(game)]  # the menus would lose Cancel
    press(game, "Use for both")
    assert game.input.actions_of("pad:b") == ["cancel", "pause"]
    press(game, "jump/Gamepad")
    game.step(360)
    press(game, "Reset")
    assert actions() == ["space", "right", "escape"] and front(game).name == "Options"


def test_a_recording_with_typing_and_a_rebinding_replays_under_other_preferences(
    played, tmp_path, move_user, caplog
):
    game = played()
    ModManager(game).install(breeze(tmp_path / "breeze.zip"))
    ModManager(game).set_option("breeze", "strength", 9)
    game.audio.set_volume("Music", 0.3)
    SaveSlots(game).save("Earlier")
    game = played(strict=True)
    press(game, "Options")
    reach(game, "Music/Volume")
    tap(game, "pad:dpleft", "pad:leftshoulder")
    press(game, "right/Keyboard")
    tap(game, "l", "pad:b")
    press(game, "New")
    start = game.root.hero.x
    game.input.feed("l")
    game.step(30)
    tap(game, "escape")
    press(game, "Save", "New")
    game.input.type_text("Typed")
    tap(game, "enter", "escape")
    press(game, "Load")
    assert game.root.hero.x > start + 20 and "Typed" in words(game)
    runtime, file = runtime_of(game), tmp_path / "a.recording"
    write_recording(file, runtime, runtime.timeline)
    ending = game.state_hash()

    move_user(tmp_path / "friend")
    other = played()
    ModManager(other).install(tmp_path / "breeze.zip")
    ModManager(other).set_enabled({"critters": False})
    other.input.rebind("right", ["k"])
    other.input.rebind("accept", ["x"])
    other.locale.language = "fr"
    other = played()
    before = (other.user_folder / "preferences.toml").read_bytes()
    replay = Replay(runtime_of(other), file)
    for _ in range(replay.frames):
        replay.timeline.advance()
    assert replay.finished and not replay.differs and other.state_hash() == ending
    assert "Typed" in words(other) and other.mods["breeze"].settings["strength"] == 9
    other.close()
    assert (other.user_folder / "preferences.toml").read_bytes() == before
    assert not (other.user_folder / "saves").exists() and "other files" not in caplog.text


def test_a_save_with_other_mods_says_which_and_offers_to_match_them(played, write_mod):
    homes = [write_mod(name) for name in ("gone", "resting")]
    game = played(at_title=False)
    game.step(5)
    SaveSlots(game).save("Then")
    shutil.rmtree(homes[0])
    write_mod("newcomer")
    ModManager(game).set_enabled({"resting": False})
    game = played()
    press(game, "Continue")
    for line in ("Switched off now: resting", "Added since: newcomer", "Missing: gone 1.0.0"):
        assert line in words(game)
    press(game, "Match and load")
    assert game.root.name == "Level" and {"resting", "newcomer"} & {*game.mods} == {"resting"}
    assert not game.paused and not game.problems


def test_a_huge_paste_is_cut_and_a_damaged_save_offers_the_one_before(played):
    game = played(strict=True, at_title=False)
    tap(game, "pad:start")
    press(game, "Save", "New")
    game.input.type_text("[color=red]{x}%s\n../" * 50_000)
    tap(game, "enter")
    slots = SaveSlots(game)
    [save] = slots.all()
    assert save.name.startswith("[color=red]{x}%s") and len(save.name) == 40
    slots.save("Second", save.file)
    path = game.user_folder / save.file
    assert json.loads(path.read_bytes())["about"]["name"] == "Second"
    path.write_bytes(path.read_bytes()[:-9])
    tap(game, "pad:start")
    press(game, "Load")
    assert find(game, "Slot0/Choose").disabled and "It is damaged." in words(game)
    assert save.name in words(game)
    press(game, "Slot0/Delete", "Delete")
    assert slots.all() == [] and len(list(path.parent.glob("*.deleted"))) == 2


def test_preferences_outlive_a_load_and_wait_for_an_absent_mod(folder, played, write_mod):
    home = write_mod("horn", "", 'buses = ["Horns"]\n[input]\nhonk = ["h"]')
    game = played(at_title=False)
    game.quick_save()
    game.input.rebind("honk", ["k"])
    game.audio.set_muted("Horns", True)
    game.locale.language = "pt_BR"
    Preferences(game).window_scale = 2
    game.quick_load()
    shutil.move(home, folder / "horn")
    played(strict=True).audio.set_volume("SFX", 0.5)
    shutil.move(folder / "horn", home)
    game = played(strict=True)
    assert game.input.actions["honk"] == ("k",) and game.audio.is_muted("Horns")
    assert (game.locale.language, Preferences(game).window_scale) == ("pt_BR", 2)


@pytest.mark.parametrize(
    "data",
    [
        b"\0\xff\xfe",
        b"window_scale = ",
        b"volumes = 3",
        b"[volumes]\nMusic = nan",
        b"language = '?'",
    ],
)
def test_damaged_preferences_are_set_aside_with_a_message(played, data):
    file = played().user_folder / "preferences.toml"
    file.parent.mkdir(parents=True)
    file.write_bytes(data)
    game = played(strict=True)
    assert [warning.code for warning in game.warnings] == ["bad-preferences"]
    assert "preferences.damaged-1.toml" in runtime_of(game).news[0][0]
    assert file.with_suffix(".damaged-1.toml").read_bytes() == data and not file.exists()


def test_preferences_of_a_newer_release_are_left_alone(played):
    file = played().user_folder / "preferences.toml"
    file.parent.mkdir(parents=True)
    file.write_text("format = 2")
    game = played()
    game.audio.set_volume("Music", 0)
    game.close()
    assert "newer" in game.warnings[0].message and file.read_text() == "format = 2"


@pytest.mark.parametrize("was_paused", [False, True])
def test_the_pause_goes_and_returns_with_the_menus_in_play_and_in_a_save(
    folder, played, tmp_path, was_paused
):
    game = played(at_title=False)
    game.paused = was_paused
    game.get_node("/root/Menus").open("menu_pause:pause")
    game.step()
    press(game, "Options")
    game.save(tmp_path / "open.save")
    shutil.move(folder / "mods/menus", tmp_path)
    for change in (game.refresh, lambda: game.load(tmp_path / "open.save"), lambda: game.rewind(1)):
        change()
        game.step(2)
        assert game.paused == was_paused
    shutil.move(tmp_path / "menus", folder / "mods")
    game.refresh()
    game.step()
    assert game.paused and front(game).name == "Options"
    tap(game, "pad:b", "pad:b")
    assert (front(game).name, game.paused) == ("Level", was_paused)


def test_matching_a_save_from_before_an_update_leaves_the_games_new_mods_on(
    played, write_mod, tmp_path
):
    home = write_mod("old")
    game = played(at_title=False)
    SaveSlots(game).save("Then")
    game.step()
    (home / "mod.toml").write_text(manifest("old").replace("1.0.0", "7.0.0"))
    write_mod("sequel")
    game = played()
    ModManager(game).install(zip_of(tmp_path / "hat.zip", hat=manifest("hat")))
    game.step(2)
    press(game, "Continue", "Match and load")
    assert game.root.name == "Level" and {"sequel", "hat"} & {*game.mods} == {"sequel"}
