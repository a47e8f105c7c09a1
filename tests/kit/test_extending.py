"""The examples of docs/extending.md, each through a reload, a save, a rewind and its removal."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from graftwood import Game
from tests.helpers import edit, notices, the_problem
from tests.window import COMMAND, find_color, play  # noqa: F401

PAGE = Path(__file__).parents[2] / "docs/extending.md"


@pytest.fixture
def examples(folder, write):
    for text in re.findall(r"```\w+\n(# (?:mods|scenes)/.*?)```", PAGE.read_text(), re.S):
        write(text.split()[1], text)
    return folder / "mods"


def graftwood(folder, *words, **env):
    command = [*COMMAND, *words]
    return subprocess.run(command, cwd=folder, env=os.environ | env, capture_output=True, text=True)


def test_a_kind_of_value_is_kept_by_everything(examples, start, tmp_path):
    game = start(strict=True, record=True)
    goblin = game.get_node("Goblin")
    assert str(goblin.damage) == "2d6"

    game.step(5)
    goblin.damage.count = 3
    game.checkpoint()
    game.save(tmp_path / "a.save")
    game.save_scene(tmp_path / "a.toml")
    assert 'damage = "3d6"' in (tmp_path / "a.toml").read_text()
    game.rewind(3)
    assert str(goblin.damage) == "2d6"

    edit(examples / "dice/__init__.py", "class Dice:", "class Dice:\n    is_new = True\n")
    game.refresh()
    assert (goblin.damage.is_new, str(goblin.damage)) == (True, "2d6")
    game.load(tmp_path / "a.save")
    assert str(game.get_node("Goblin").damage) == "3d6"


def test_a_value_outlives_the_mod_of_its_kind_in_the_game_and_its_saves(examples, start, tmp_path):
    game = start()
    game.get_node("Goblin").damage.count = 9
    shutil.move(examples / "dice", tmp_path / "dice")
    game.refresh()
    game.save(tmp_path / "a.save")
    game.load(tmp_path / "a.save")

    shutil.move(tmp_path / "dice", examples / "dice")
    game.refresh()

    assert (str(game.get_node("Goblin").damage), game.problems) == ("9d6", [])


def test_a_bad_value_in_a_scene_is_blamed_on_its_line(examples, folder, start):
    game = start()
    edit(folder / "scenes/main.toml", "2d6", "two dice")
    game.refresh()

    problem = the_problem(game)
    assert "two dice" in Path(problem.file).read_text().splitlines()[problem.line - 1]
    assert str(game.get_node("Goblin").damage) == "2d6"


def test_an_asset_format_reloads_without_its_code(examples, start):
    game = start(record=True)
    module, file = game.mods["talk"].module, examples / "talk/guard.talk"
    saved = game.snapshot()
    game.step(2)

    edit(file, "Halt", "Stop")
    game.refresh()
    game.step(2)
    game.rewind(1)
    game.restore(saved)

    assert game.assets.load("talk:guard.talk")[0] == ("Guard", "Stop!")
    assert game.mods["talk"].module is module
    assert "Reloaded talk" not in notices(game)

    edit(file, "Guard:", "Guard")
    game.refresh()
    assert the_problem(game).file == str(file)
    assert game.assets.load("talk:guard.talk")[0] == ("Guard", "Stop!")


def test_a_format_follows_an_edit_to_its_reader_and_says_when_that_has_gone(examples, write, start):
    write("scenes/own.talk", "Cat: miaow")
    game = start()
    assert game.assets.load("own.talk") == [("Cat", "miaow")]

    edit(examples / "talk/__init__.py", "words.strip()", "words.strip().upper()")
    game.refresh()
    assert game.assets.load("own.talk") == [("Cat", "MIAOW")]

    shutil.rmtree(examples / "talk")
    game.refresh()
    game.assets.load("own.talk")
    assert "no running mod reads" in the_problem(game).message


def test_a_rule_reports_through_check_for_as_long_as_its_mod_is_there(examples, folder):
    def problems():
        return json.loads(graftwood(folder, "check", "--json").stdout)["problems"]

    edit(folder / "scenes/main.toml", "2d6", "20d6")
    [found] = problems()
    assert (found["code"], found["severity"]) == ("dice-too-strong", "warning")
    assert found["file"] == os.path.join("scenes", "main.toml")

    shutil.rmtree(examples / "balance")
    assert problems() == []


def test_a_package_adds_a_command(examples, folder, write):
    [source] = re.findall(r"```python\n(# graftwood_census\.py.*?)```", PAGE.read_text(), re.S)
    site = write("../site/graftwood_census.py", source).parent
    points = "[graftwood.commands]\ncensus = graftwood_census:command\nlost = nowhere:command"
    write("../site/graftwood_census-1.dist-info/entry_points.txt", points)

    def run(*words):
        return graftwood(folder, *words, PYTHONPATH=str(site))

    assert run("census").stdout == "Goblin 1\n"
    assert "Count the nodes" in run("--help").stdout
    assert "Install its package again" in run("lost").stderr


TAB, BUTTON = (1236, 19), (980, 87)


def test_a_panel_is_worked_in_the_real_window(examples, folder, write_mod, play, tmp_path):  # noqa: F811
    def damage_in(save):
        with Game(folder) as game:
            game.load(save)
            return str(game.get_node("Goblin").damage)

    edit(examples / "balance/__init__.py", "count += 1", "count += 1\n    print('clicked')")
    edit(
        examples / "balance/__init__.py",
        "    for goblin in game",
        "    print('drawn')\n    for goblin in game",
    )
    running = play(folder, env={"XDG_DATA_HOME": str(tmp_path / "data")})
    running.key("F1")
    running.wait_for(lambda: running.click(*TAB) or "drawn" in running.output, "the tab")
    running.wait_for(lambda: running.output.count("drawn") > 2, "its rows")
    running.click(*BUTTON)
    running.wait_for_output("clicked")
    running.key("F5")
    [save] = running.wait_for(lambda: list(tmp_path.glob("data/**/quick.save")), "a save")
    assert damage_in(save) == "3d6"

    edit(examples / "balance/__init__.py", "print('drawn')", "print('redrawn')")
    running.wait_for_output("redrawn")
    shutil.rmtree(examples / "balance")
    running.wait_for_output("Removed balance")
    assert running.interrupt() in (0, 130)
    assert "Traceback" not in running.output
