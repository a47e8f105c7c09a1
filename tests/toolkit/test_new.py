import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from graftwood import Game, __version__
from graftwood.cli import main
from graftwood.testing import step_until
from graftwood.toolkit.scaffold import GAME_TEMPLATES, MOD_TEMPLATES
from graftwood.toolkit.shipped import shipped_game


@pytest.mark.parametrize("template", GAME_TEMPLATES)
def test_each_game_passes_check_with_a_mod_of_each_kind(cli, template):
    cli(f"new game '../my game' --template {template}")
    for kind in MOD_TEMPLATES:
        cli(f"new mod my_{kind} --template {kind} --game '../my game'")

    assert "no problems" in cli("check '../my game' --strict")


def test_new_mods_join_the_demos_wood_and_battle(cli, folder, start):
    for part in ("mods", "scenes"):
        (folder / part).rmdir()
    cli("new game . --template demo")
    for kind in ("behavior", "enemy", "cell", "brain"):
        cli(f"new mod my_{kind} --template {kind}")
    game = start(strict=True)

    runner = game.get_node("my_behavior runner")
    step_until(game, lambda: runner.flat_distance_to(game.root.player) < 3, seconds=5)
    guard = game.get_node("my_brain guard")
    step_until(game, lambda: guard.flat_distance_to(guard.path[1]) < 0.6, seconds=8)

    game.change_scene("battle")
    battle = game.root
    enemy, thorns = game.get_node("Grid/my_enemy enemy"), game.get_node("Grid/my_cell cell")
    assert battle.grid.state_at(thorns.cell) is thorns
    battle.team, battle.scripted, home = "enemy", True, enemy.cell
    step_until(game, lambda: enemy.cell != home)


def test_the_demo_is_the_shipped_game_under_a_title_of_its_own(cli, folder):
    cli("new game mine --template demo")

    with Game(folder / "mine") as copy, Game(shipped_game()) as shipped:
        assert list(copy.mods) == list(shipped.mods)
        assert copy.state_hash() == shipped.state_hash()
        assert (copy.config.title, copy.config.viewport) == ("mine", shipped.config.viewport)
    assert sorted(os.listdir("mine")) == [".schemas", "mods", "pyproject.toml", "scenes", "typings"]


def test_each_new_mod_passes_its_own_tests_in_an_empty_folder(cli, tmp_path, monkeypatch):
    (tmp_path / "bare").mkdir()
    monkeypatch.chdir(tmp_path / "bare")
    for kind in MOD_TEMPLATES:
        cli(f"new mod my_{kind} --template {kind}")

    result = subprocess.run([sys.executable, "-m", "pytest", "-v"], capture_output=True, text=True)

    assert result.returncode == 0, result.stdout
    assert all(f"test_my_{kind}.py::" in result.stdout for kind in MOD_TEMPLATES)
    assert "no problems" in cli("check --strict")


def test_a_new_mod_acts_at_once_in_a_running_game(cli, start, eventually):
    game = start(watch=True, strict=True)

    cli("new mod bats")

    eventually(game, lambda: "bats" in game.mods)
    eventually(game, lambda: game.get_node("/root/Overlay/Sprout").x > 20)


def test_new_overwrites_nothing(cli, write, write_mod, listing):
    write_mod("bats").rename("mods/bats-main")
    write("mods/notes/idea.txt", "mine")
    before = listing()

    assert "already holds files" in cli("new game .", status=1)
    assert "mods/bats-main" in cli("new mod bats", status=1)
    assert "is taken" in cli("new mod notes", status=1)
    assert 'such as "my_bats"' in cli("new mod My-Bats", status=2)
    assert listing() == before


def test_a_folder_with_only_git_and_a_virtual_environment_counts_as_empty(cli, write):
    write("work/.git/HEAD", "")
    write("work/venv/pyvenv.cfg", "")

    cli("new game work --template empty")

    made = {".schemas", "mods", "pyproject.toml", "scenes", "typings"}
    assert set(os.listdir("work")) == made | {".git", "venv"}


def test_commands_find_the_game_from_inside_a_mod(cli, write_mod, folder, monkeypatch):
    monkeypatch.chdir(write_mod("bats", files={"scenes/notes.txt": ""}) / "scenes")

    cli("new mod owls")

    assert (folder / "mods/owls/mod.toml").exists()
    assert "2 mods" in cli("check")


def test_outside_any_game_run_plays_the_shipped_one(cli, tmp_path, monkeypatch):
    assert "--template demo" not in cli("run --headless --frames 0")
    (tmp_path / "bare").mkdir()
    monkeypatch.chdir(tmp_path / "bare")

    assert "new game DIR --template demo" in cli("run --headless --frames 0 --scene swarm")
    assert os.listdir() == []


def test_version(cli):
    assert __version__ in cli("--version")


def test_tab_completes_commands_and_mod_ids(cli, write_mod):
    def complete(words):
        env = {"_GRAFTWOOD_COMPLETE": "bash_complete", "COMP_WORDS": words}
        env["COMP_CWORD"] = str(len(words.split()) - 1)
        return CliRunner().invoke(main, env=env, prog_name="graftwood").output.split()

    write_mod("bats")
    write_mod("owls")

    assert complete("graftwood unin") == ["plain,uninstall"]
    assert complete("graftwood mods disable b") == ["plain,bats"]
    assert "_GRAFTWOOD_COMPLETE=fish_complete" in cli("completion fish")
