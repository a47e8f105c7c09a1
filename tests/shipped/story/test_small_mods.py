"""Quests, dialogue, doors and items: the manual's example, mistakes, and what must outlast what."""

import shutil

import pytest
from click.testing import CliRunner

from graftwood import Game, GraftwoodError
from graftwood.cli import main
from graftwood.testing import step_until
from tests.helpers import edit
from tests.shipped.story.pages import write_page
from tests.shipped.story.traveller import Hasty


@pytest.fixture
def picnic(copy):
    write_page("quests.md", copy)
    with Game(copy, record=True) as game:
        yield (she := Hasty(game))
        she.hold()


def talk_to_pip(she):
    she.go(*she.game.get_node("Child").place[::2])
    she.tap("e")
    step_until(she.game, lambda: she.tap("e") or she.speech.answers, 2)


def test_the_manuals_quest_through_a_reload_a_save_a_rewind_and_a_removal(picnic, copy, tmp_path):
    she, game = picnic, picnic.game
    talk_to_pip(she)
    assert [answer.text for answer in she.speech.answers] == ["Good luck with that."]
    she.carry_on("Good luck with that.")
    assert she.goals == ["Talk to Elder Tussock", "Bring Pip two berries"]
    she.meet("Wasp")
    assert she.bag == {"Berry": 2, "Leaf": 1}

    talk_to_pip(she)
    game.save(tmp_path / "asking.save")
    for mod in ("quests", "talk"):
        with (copy / "mods" / mod / "__init__.py").open("a") as file:
            file.write("# an edit\n")
    edit(copy / "mods/picnic/patch.toml", "tablecloth", "napkin")
    game.refresh()
    game.step(2)
    asked = game.frame
    she.carry_on("Have two berries.")
    assert she.has_heard("napkin") and she.bag == {"Leaf": 2}
    game.rewind(game.frame - asked)
    assert she.bag == {"Berry": 2, "Leaf": 1} and she.speech.answers
    game.load(tmp_path / "asking.save")
    she.carry_on("Have two berries.")

    shutil.move(copy / "mods/picnic", tmp_path)
    game.refresh()
    assert (she.bag, she.flag("picnic:fed")) == ({}, 0)
    shutil.move(tmp_path / "picnic", copy / "mods")
    game.refresh()
    assert (she.bag, she.flag("picnic:fed")) == ({"Leaf": 2}, 1)
    she.go(13, 7.6)
    she.enter("Shortcut")
    assert (game.root.name, game.problems) == ("Cistern", [])

    shutil.move(copy / "mods/cistern", tmp_path)
    game.refresh()
    she.enter("KeepDoor")
    assert game.root.name == "Wood"
    she.go(13, 7.6)
    she.enter("Shortcut")
    assert she.has_heard("sitting on the key")


def test_a_choice_whose_mod_goes_while_it_shows_leaves_the_player_free(picnic, copy):
    talk_to_pip(picnic)
    shutil.rmtree(copy / "mods/picnic")
    picnic.game.refresh()
    picnic.carry_on("Good luck with that.")
    assert picnic.goals == ["Talk to Elder Tussock"] and picnic.game.problems == []


def test_mistakes_are_named_until_they_are_fixed_and_stop_nothing_else(picnic, copy):
    game, patch = picnic.game, copy / "mods/picnic/patch.toml"
    good = patch.read_text()
    edit(patch, 'until = ["picnic:fed"]', 'until = ["picnic:feed"]')
    edit(patch, "Berry -= 2", "Berry - 2")
    edit(patch, '"goods:Berry += 2"', '"goods:Bery += 2"')
    edit(patch, '"not picnic:fed"', '"not picnik:fed"')
    edit(patch, '"KeepDoor"', '"KeepDor"')
    game.refresh()
    game.step(61)
    shown = "\n".join(problem.message for problem in game.problems)
    assert 'Did you mean "picnic:fed"?' in shown and 'cannot read "goods:Berry - 2"' in shown
    assert '"goods:Bery"' in shown and picnic.goals == ["Talk to Elder Tussock"]
    said = str(game.hook.check_scene(key="main", scene=game.instantiate("main")))
    assert 'Did you mean "KeepDoor"?' in said and "names a mod that is not running" in said

    edit(patch, "cistern:cistern", "cistern:cisturn")
    game.refresh()
    picnic.set("picnic:fed")
    picnic.go(13, 7.6)
    picnic.enter("Shortcut")
    assert game.root.name == "Wood" and "cisturn" in str(game.problems)

    patch.write_text(good)
    game.refresh()
    picnic.go(13, 7.6)
    picnic.enter("Shortcut")
    game.step(61)
    assert game.problems == []


def test_conditions_and_effects(she):
    quests = she.game.mods["quests"].module
    she.set("story:asked = 5", "story:asked -= 2", "goods:Berry -= 9", "absent:flag")
    true = ["story:asked", " story:asked>=3 ", "story:asked < 4", "not goods:Berry", "not absent:x"]
    false = ["not story:asked", "story:asked == 2", "absent:flag", "story:asked => 1", ""]
    assert [quests.holds(she.game, [each]) for each in true + false] == [True] * 5 + [False] * 5
    for name, advice in [
        ("story:askd", 'Did you mean "story:asked"'),
        ("asked", "with its mod"),
        ("bandits:fled", "cannot be set"),
    ]:
        with pytest.raises(GraftwoodError, match=advice):
            quests.set_flag(she.game, name)


def test_a_save_on_any_frame_of_a_door_plays_on_to_the_same_state(she):
    game = she.game
    she.set("cistern:Key")
    she.go(64.5, 43.2)
    moments = [(game.step(4), game.snapshot())[1] for _ in range(8)]
    assert game.root.name == "Cistern"
    end, state = game.frame, game.state_hash()
    for moment in moments[1:5]:
        game.restore(moment)
        game.step(end - game.frame)
        assert game.state_hash() == state


def test_the_story_is_gathered_for_translation_and_shown_translated(copy, start):
    CliRunner().invoke(main, ["translate", "fr", "--game", str(copy)])
    files = {file.parts[-3]: file for file in copy.rglob("fr.po")}
    for owner, text in [
        ("story", "Is it dangerous?"),
        ("cistern", "It is locked. Behind it"),
        ("bandits", "Sorry in advance."),
        ("goods", "Won in fights"),
        ("hero", '"Freeze"'),
        ("scenes", "Old Ermine"),
    ]:
        assert text in files[owner].read_text("utf-8")
    edit(files["story"], 'to Elder Tussock"\nmsgstr ""', 'to Elder Tussock"\nmsgstr "Parlez"')
    edit(files["scenes"], 'soil."\nmsgstr ""', 'soil."\nmsgstr "Je ne dormais pas."')
    she = Hasty(start(strict=True))
    she.game.locale.language = "fr"
    she.go(7, 5)
    she.talk()
    assert (she.goals, she.heard[0]) == (["Parlez"], "Je ne dormais pas.")
