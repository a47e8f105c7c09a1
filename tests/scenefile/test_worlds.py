"""Scenes that are left with `keep=True` go on when the player comes back."""

import shutil

import pytest

from graftwood import GraftwoodError
from tests.helpers import code, edit, notices, scene

ROOMS = """
class Room(Node2D):
    age: int = 0
    readied: int = 0
    rung: bool = False
    door: str = ""

    def _ready(self):
        self.readied += 1
        self.after(0.1, self.ring)

    def ring(self):
        self.rung = True

    def _process(self, dt):
        self.age += 1
        if door := self.door:
            self.door = ""
            self.game.change_scene(door, keep=True)
"""


def room(name, *nodes):
    return scene(*nodes, root=f'name = "{name}"\ntype = "m:Room"')


@pytest.fixture
def game(write, write_mod, start):
    write_mod("m", code(ROOMS))
    write_mod("dlc", code("class Gem(Node): worth: int = 1"))
    write("mods/dlc/scenes/mine.toml", room("Mine", "Gem dlc:Gem"))
    write("scenes/main.toml", room("Town"))
    write("scenes/cave.toml", room("Cave"))
    return start(record=True)


def test_a_kept_scene_sleeps_and_goes_on_through_edits_and_saves(game, folder, start, tmp_path):
    town = game.root
    town.door = "cave"
    game.step(20)
    assert (game.root.name, game.kept_scenes, town.age, town.rung) == ("Cave", [town], 1, False)
    game.save(tmp_path / "s")
    edit(folder / "mods/m/__init__.py", "age += 1", "age += 10")
    (folder / "scenes/main.toml").write_text(room("Town", "Well m:Room"))
    game.refresh()
    loaded = start()
    loaded.load(tmp_path / "s")
    for each in (game, loaded):
        each.change_scene("main")
        each.step(6)
        assert (each.root.age, each.root.readied, each.root.rung) == (61, 1, True)
        assert (each.get_node("Well").readied, each.kept_scenes, each.problems) == (1, [], [])
    assert game.root is town
    game.change_scene("cave")
    assert game.root.age == 0


def test_a_rewind_crosses_changes_of_scene(game):
    hashes = {}
    for name in ("cave", "main", "cave"):
        game.step(4)
        hashes[game.frame] = game.state_hash()
        game.step()
        game.change_scene(name, keep=True)
    game.step(2)
    for frame in reversed(hashes):
        game.rewind(game.frame - frame)
        assert game.state_hash() == hashes[frame]
    assert (game.root.name, game.kept_scenes, game.warnings) == ("Town", [], [])


def test_a_kept_scene_is_forgotten_by_freeing_it_and_a_wrong_name_costs_nothing(game):
    game.step(3)
    with pytest.raises(GraftwoodError, match='Did you mean "cave"'):
        game.change_scene("cvae", keep=True)
    game.change_scene("main", keep=True)
    assert (game.root.age, game.kept_scenes) == (3, [])
    game.change_scene("cave", keep=True)
    game.kept_scenes[0].queue_free()
    game.change_scene("main")
    assert game.root.age == 0


@pytest.mark.parametrize(("go", "age"), [("keep", 3), ("push", 3), ("change", 0)])
def test_a_save_in_a_removed_mods_scene_opens_elsewhere_and_keeps_it(
    game, folder, start, tmp_path, go, age
):
    game.step(3)
    game.push_scene("dlc:mine") if go == "push" else game.change_scene("dlc:mine", go == "keep")
    game.get_node("Gem").worth = 40
    game.save(tmp_path / "s")
    shutil.move(folder / "mods/dlc", tmp_path / "away")
    other = start(record=True)
    other.load(tmp_path / "s")
    assert (other.root.name, other.root.age, other.problems) == ("Town", age, [])
    assert "dlc:mine" in notices(other)[-1]
    other.step(5)
    other.rewind(3)
    assert (other.root.name, other.root.age) == ("Town", age + 2)
    other.save(tmp_path / "s")
    shutil.move(tmp_path / "away", folder / "mods/dlc")
    other.refresh()
    other.load(tmp_path / "s")
    other.change_scene("dlc:mine")
    assert (other.get_node("Gem").worth, other.problems) == (40, [])
