"""The player's own mods folder, and modder's mode."""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest

from graftwood.modding.sources.user import EXPORT_RECORD, User
from graftwood.toolkit.installing import open_bundle, plan_install
from graftwood.toolkit.packing import bundle_of
from graftwood.toolkit.project import Project
from graftwood.view import messages

COUNTER = """
from graftwood import Node

class Counter(Node):
    count: int = 0

    def _process(self, dt):
        self.count += {}
"""


@pytest.fixture
def add(folder, write_mod):
    """Write a mod into the player's folder."""

    def add(name, *parts, **more):
        home = User(folder).mods_folder
        home.mkdir(parents=True, exist_ok=True)
        draft = write_mod(name, *parts, **more)
        shutil.copytree(draft, home / name)
        shutil.rmtree(draft)
        return home / name

    return add


@pytest.fixture
def as_exported(folder, write):
    def mark():
        files = {p.relative_to(folder).as_posix(): 0 for p in folder.rglob("*.toml")}
        write(EXPORT_RECORD, json.dumps({"files": files}))

    return mark


def until(game, condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, game.problems
        game.poll()
        time.sleep(0.002)


def test_a_players_mod_loads_reloads_saves_rewinds_and_goes(start, add, tmp_path):
    game = start(watch=True, record=True, player_mods=True)
    home = add("tally", COUNTER.format(1), 'autoload = ["Counter"]')
    until(game, lambda: "tally" in game.mods)

    def count():
        return game.get_node("/root/Counter").count

    game.step(10)
    game.rewind(4)
    game.save(tmp_path / "six.save")
    assert count() == 6
    (home / "__init__.py").write_text(COUNTER.format(100) + "NEW = 1")
    until(game, lambda: hasattr(game.mods["tally"].module, "NEW"))
    game.step()
    assert count() == 106
    game.load(tmp_path / "six.save")
    assert count() == 6
    shutil.rmtree(home)
    until(game, lambda: "tally" not in game.mods)


def test_only_a_played_or_exported_game_reads_them(start, add, write_mod, as_exported):
    add("theirs")
    write_mod("ours")
    assert set(start().mods) == {"ours"}
    assert set(start(player_mods=True).mods) == {"ours", "theirs"}
    as_exported()
    write_mod("dropped")
    assert set(start().mods) == {"ours", "theirs", "dropped"}
    assert set(start(player_mods=False).mods) == {"ours"}


def test_a_players_copy_hides_the_games_until_it_is_deleted(start, add, write_mod):
    home = add("wind", version="2.0.0")
    write_mod("wind")
    game = start(player_mods=True)
    assert (game.mods["wind"].version, game.problems) == ("2.0.0", [])
    shutil.rmtree(home)
    game.refresh()
    assert game.mods["wind"].version == "1.0.0"


def test_a_zip_is_installed_for_the_player_without_what_the_game_has(folder, write_mod, tmp_path):
    write_mod("base")
    bats = write_mod("bats", manifest='requires = ["base"]')
    (tmp_path / "bats.zip").write_bytes(bundle_of(Project(folder).lineup.editions, "bats.zip"))
    shutil.rmtree(bats)
    project = Project(folder, player_mods=True)

    plan_install(project, open_bundle(tmp_path / "bats.zip"), False).changes.apply()

    assert os.listdir(User(folder).mods_folder) == ["bats.zip"]
    assert os.listdir(folder / "mods") == ["base"]


def test_a_player_is_told_in_one_line_and_a_modder_in_full(
    start, write_mod, as_exported, monkeypatch
):
    write_mod("calm", "x = 1")
    as_exported()
    game = start(record=True)
    shown = messages.Messages(game)
    write_mod("calm", "x = 2")
    write_mod("wind", "1 / 0")
    game.refresh()
    [card], news = shown.cards()
    assert card.heading == 'The mod "wind" is not working. See the Mods screen.'
    assert (card.text, news) == ("", [])
    later = time.monotonic() + 60
    monkeypatch.setattr(messages.time, "monotonic", lambda: later)
    assert shown.cards() == ([], [])

    game.step(5)
    before, snapshot = game.state_hash(), game.snapshot()
    game.user.modder_mode = True
    assert game.state_hash() == before
    game.rewind(3)
    game.restore(snapshot)
    game.refresh()
    assert "mods/wind/__init__.py" in shown.cards()[0][0].heading


@pytest.mark.skipif(sys.platform != "win32", reason="junctions are Windows' own")
def test_the_target_of_a_junction_is_watched(start, folder, write_mod, tmp_path):
    target = shutil.move(write_mod("wind", "SPEED = 1"), tmp_path / "elsewhere")
    subprocess.run(["cmd", "/c", "mklink", "/J", folder / "mods/wind", target])
    if not (folder / "mods/wind/mod.toml").exists():
        pytest.skip("Wine cannot make a junction")
    game = start(watch=True)
    (target / "__init__.py").write_text("SPEED = 2")
    until(game, lambda: game.mods["wind"].module.SPEED == 2)
