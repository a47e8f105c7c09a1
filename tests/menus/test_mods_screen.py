"""The mods screen, worked by gamepad events."""

from pathlib import Path

import pytest

from graftwood.game import runtime_of
from graftwood.player import ModManager
from tests.menus.hands import breeze, find, front, manifest, press, reach, shown, tap, words, zip_of

SPEAKS = "from graftwood import hookimpl\n@hookimpl\ndef on_frame(game): print(__mod__.id)"


def drop(game, file):
    runtime_of(game).dropped.append(str(file))
    game.step(2)


def listed(game):
    return [c.name[4:] for c in shown(game) if c.name.startswith("mod ")]


def theirs(game):
    return [mod.id for mod in ModManager(game).all() if mod.added_by_player and mod.is_running]


@pytest.fixture
def game(played, tmp_path):
    """At the mods screen, with three mods of the player's, of which "b" requires "a"."""
    game = played(at_title=False)
    needs = {"a": "", "b": 'requires = ["a"]', "c": 'description = "Seagulls"'}
    mods = {n: {"mod.toml": manifest(n, rest), "__init__.py": SPEAKS} for n, rest in needs.items()}
    drop(game, zip_of(tmp_path / "abc.zip", **mods))
    press(game, "Install")
    return game


def test_the_games_own_mods_are_folded_apart_and_a_search_finds_any(game):
    assert listed(game) == ["a", "b", "c"]
    press(game, "Own")
    assert listed(game)[:3] == ["a", "b", "c"] and "critters" in listed(game)
    press(game, "Own")
    reach(game, "Search")
    game.input.type_text("SEAGULL")
    game.step()
    assert listed(game) == ["c"]


def test_a_switch_names_the_dependents_and_takes_effect_at_once(game):
    press(game, "mod a", "On")
    assert "These mods need it: b" in words(game)
    press(game, "Switch off")
    assert theirs(game) == ["c"] and not game.problems and not find(game, "On").button_pressed
    press(game, "mod b", "On")
    assert "which are off: a" in words(game)
    press(game, "Switch on", "Own", "mod menus", "On")
    assert theirs(game) == ["a", "b", "c"] and "could not come back" in words(game)


def test_the_order_changes_where_dependencies_allow(game, played, capsys):
    press(game, "mod b", "Earlier")
    assert "must load before b" in words(game)
    press(game, "Back", "mod c", "Earlier", "Earlier")
    tap(game, "pad:b")
    capsys.readouterr()
    game.step()
    assert capsys.readouterr().out.split() == ["c", "a", "b"]
    assert theirs(played()) == ["c", "a", "b"]


def test_problems_are_in_plain_words_and_a_mod_can_be_removed(game, tmp_path):
    faulty = {"mod.toml": manifest("faulty"), "__init__.py": "\n1 / 0"}
    drop(game, zip_of(tmp_path / "x.zip", faulty=faulty, needy=manifest("needy", 'requires=["z"]')))
    assert 'it needs "z", which is not installed' in words(game)
    press(game, "Install", "mod faulty")
    assert "author needs to fix. Tell them: __init__.py, line 2: ZeroDivisionError" in words(game)
    press(game, "Remove", "Remove", "mod needy")
    assert 'It cannot run, because it needs "z", which is not installed.' in words(game)
    press(game, "On")
    assert not game.problems and "faulty" not in listed(game)


def test_a_typed_option_is_checked(game, tmp_path):
    rest = "[settings]\nlives = 3\n[options.lives]\nmin = 1"
    ModManager(game).install(zip_of(tmp_path / "cat.zip", cat=manifest("cat", rest)))
    game.step(10)
    for typed, lives in (("9", 9), ("0", 9), ("nine", 9)):
        field = find(game, "Line/Value")
        field.grab_focus()
        field.select_all()
        game.input.type_text(typed)
        tap(game, "enter")
        game.step(10)
        if typed != "9":
            assert "It must be" in words(game)
            press(game, "Back")
        assert game.mods["cat"].settings["lives"] == lives and find(game, "Line/Value").text == "9"
    press(game, "Reset")
    assert game.mods["cat"].settings["lives"] == 3 and not game.problems


def test_a_profile_packs_into_one_zip_that_a_friend_drops_in(game, played, tmp_path, move_user):
    press(game, "Profiles", "New")
    game.input.type_text("Windy / wet")
    tap(game, "enter")
    mods = ModManager(game)
    mods.install(breeze(tmp_path / "breeze.zip"))
    mods.set_option("breeze", "way", "west")
    mods.set_enabled({"b": False, "menu_saves": False})
    mods.move("c", later=False)
    order = theirs(game)
    press(game, "Pack")
    file = words(game).rpartition("window:\n")[2].split("\n")[0]
    press(game, "Back", "Choice")
    tap(game, "pad:dpdown", "pad:a")
    assert order == ["a", "c", "breeze"] and theirs(game) == ["a", "b", "c"]

    move_user(tmp_path / "friend")
    friend = played(strict=True)
    ModManager(friend).install(zip_of(tmp_path / "own.zip", own=manifest("own")))
    drop(friend, file)
    assert 'Use the profile "Windy / wet".' in words(friend)
    press(friend, "Install")
    assert theirs(friend) == order and "menu_saves" not in friend.mods
    assert friend.mods["breeze"].settings["way"] == "west"
    press(friend, "Profiles", "Delete", "Delete")
    assert theirs(friend) == ["own"] and ModManager(friend).profiles == ["Default"]


def test_a_bad_drop_says_why_and_changes_nothing(game, tmp_path):
    whole = Path(breeze(tmp_path / "breeze.zip")).read_bytes()
    (tmp_path / "half.zip").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "note.txt").write_text("hello")
    zip_of(tmp_path / "photos.zip", photos={"cat.png": ""})
    zip_of(tmp_path / "typo.zip", typo="id = ")
    before = sorted(game.user.mods_folder.iterdir())
    for name, reason in {
        "half.zip": "not a whole zip file",
        "note.txt": "not a zip",
        "photos.zip": "no mod in this zip",
        "typo.zip": "typo.zip: ",
        "absent.zip": "no such file",
        "breeze.zip": "A mod is code",
    }.items():
        drop(game, tmp_path / name)
        assert reason in words(game)
        tap(game, "pad:a")  # which never installs
        assert front(game).name == "Mods"
    assert sorted(game.user.mods_folder.iterdir()) == before and not game.problems

    (game.user.mods_folder / "half.zip").write_bytes(whole[:99])
    game.refresh()
    game.step(10)
    press(game, "mod half.zip")
    assert "not a whole zip file" in words(game)
    press(game, "Remove", "Remove")
    assert not game.problems


def test_500_mods_and_a_name_full_of_markup_fit_on_the_screen(played, tmp_path):
    name = "[color=red]{0}%s[img]x[/img] " * 500
    mods = {f"m{n:03}": manifest(f"m{n:03}") for n in range(500)}
    mods["m000"] += f'name = "{name}"\ndescription = "{"W" * 5000}"\nauthors = ["{name}"]'
    game = played(strict=True)
    drop(game, zip_of(tmp_path / "many.zip", **mods))
    assert "And 460 more." in words(game)
    press(game, "Install")
    assert len(listed(game)) == 50 and "Your mods (500)" in words(game)
    assert "[color=red]{0}%s[img]x[/img]" in words(game) and not game.warnings
    left, top, width, height = front(game).get_node("Frame").get_screen_rect()
    assert min(left, top) >= 0 and left + width <= 400 and top + height <= 225
    find(game, "More").pressed.emit()
    assert len(listed(game)) == 100
    find(game, "Search").grab_focus()
    game.input.type_text("m499")
    game.step()
    press(game, "mod m499", "On")
    assert len(theirs(game)) == 499


@pytest.mark.parametrize("ways", [("menu_title", "menu_pause"), ("menu_pause", "menu_title")])
def test_the_last_way_to_the_mods_screen_stays_on(game, ways):
    reach(game, "Search")
    game.input.type_text("menu_")
    game.step()
    for way in ways:
        press(game, f"mod {way}", "On")
    assert "could not come back" in words(game)
    assert [way in game.mods for way in ways] == [False, True]


def test_a_new_profile_cannot_take_the_name_of_another(game):
    ModManager(game).use_profile("Quiet")
    press(game, "Profiles", "New")
    game.input.type_text(" Default")
    tap(game, "enter")
    assert 'There is a profile called "Default"' in words(game)
    assert ModManager(game).profiles == ["Quiet", "Default"]
