import copy

import pytest

from graftwood import Area2D, GraftwoodError, Node2D, StaticBody2D, TileMap
from tests.helpers import edit, line_of, scene

BATS = """
import copy

@dataclass
class Fear:
    level: int = 0

class Bat(Node2D):
    loot: list[str] = []
    wing: Node | None = None
    prey: Node | None = None
    halo: Node | None = None
    nap: Step | None = None
    cries: int = 0
    cried = Signal()

    def _ready(self):
        self.halo = self.add_child(Node2D(name="Halo"))
        self.nap = self.after(1, self.hear)
        self.cried.connect(self.hear)

    def hear(self):
        self.cries += 1

class Cave(Node2D):
    def _ready(self):
        self.add_child(Bat(name="Born")).add_child(Node2D(name="Hat"))

def clone(node):
    return copy.deepcopy([node])

def slip(node):
    return copy.deepcopy(node)
"""
BAT = scene("Wing Node2D\nx = 3", root='name = "Bat"\ntype = "m:Bat"')


@pytest.fixture
def cave(play):
    return play(BATS, "Cave m:Cave", files={"scenes/bat.toml": BAT}, strict=True)


def test_a_duplicate_has_its_own_state_and_its_own_children(cave):
    game, _ = cave
    fear = game.mods["m"].module.Fear
    bat = game.root.add_child(game.instantiate("m:bat", x=7, loot=["fang"], prey=game.root))
    bat.wing, bat.data(fear).level = bat.get_node("Wing"), 2
    bat.add_to_group("bats")
    bat.create_tween().tween_property(bat, "y", 9, 1)

    twin = bat.duplicate()
    assert not twin.is_inside_tree() and twin.nap is None
    game.root.add_child(twin).loot.append("gem")
    twin.data(fear).level += 1
    twin.cried.emit()
    game.step(60)

    assert (twin.x, twin.y, twin.loot, bat.loot) == (7, 0, ["fang", "gem"], ["fang"])
    assert twin.wing is twin.get_node("Wing") and twin.prey is game.root
    assert [child.name for child in twin.get_children()] == ["Wing", "Halo"]
    assert (twin.cries, bat.cries, twin.data(fear).level, bat.data(fear).level) == (2, 1, 3, 2)
    assert game.get_nodes_in_group("bats") == [bat, twin]


def test_what_another_node_added_is_copied_also_after_a_load(cave, start, tmp_path):
    cave[0].save(tmp_path / "a.save")
    game = start()
    game.load(tmp_path / "a.save")
    twin = game.root.add_child(game.get_node("Cave/Born").duplicate())
    assert [child.name for child in twin.get_children()] == ["Hat", "Halo"]


def test_a_duplicate_follows_its_scene_file(cave):
    game, source = cave
    twin = game.root.add_child(game.instantiate("m:bat", loot=["fang"]).duplicate())
    edit(source.parent / "scenes/bat.toml", "x = 3", "x = 4")
    game.refresh()
    assert twin.get_node("Wing").x == 4


def test_a_node_whose_mod_is_away_is_duplicated_with_its_data(play, tmp_path):
    game, source = play(BATS, 'Bat m:Bat\nloot = ["fang"]')
    source.parent.rename(tmp_path / "away")
    game.refresh()
    twin = game.root.add_child(game.get_node("Bat").duplicate())
    (tmp_path / "away").rename(source.parent)
    game.refresh()
    assert type(twin).__name__ == "Bat" and twin.loot == ["fang"] and not game.problems
    game.step()
    assert twin.get_children() == [twin.halo] and twin.halo is not game.get_node("Bat").halo


def test_built_in_nodes_are_duplicated_whole_but_start_afresh(cave):
    game, _ = cave
    level = game.root.add_child(TileMap(rows=["##"], legend={"#": {"solid": True}}, y=500))
    level.erase_cell((0, 0))
    area, _ = game.root.add_child(Area2D()), game.root.add_child(StaticBody2D())
    game.step()
    twin = game.root.add_child(level.duplicate())
    assert twin.get_used_cells() == level.get_used_cells() == [(1, 0)]
    assert area.has_overlapping_bodies() and not area.duplicate().has_overlapping_bodies()

    gone = Node2D()
    gone.queue_free()
    with pytest.raises(GraftwoodError, match="cannot be duplicated"):
        gone.duplicate()


def test_a_mod_that_deep_copies_a_node_is_pointed_to_duplicate(cave):
    game, source = cave
    module = game.mods["m"].module
    module.clone(game.root)
    assert copy.deepcopy(game.root) is game.root and not game.warnings

    assert module.slip(game.root) is game.root

    [warning] = game.warnings
    assert "duplicate()" in warning.message and warning.line == line_of(source, "deepcopy(node)")
