"""A map that names nodes of a mod that is not running."""

import shutil

import pytest

from tests.helpers import scene, the_problem

OWL = """
    from graftwood import Node2D
    class Owl(Node2D):
        hoots: int = 0
"""
TMX = """<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
<objectgroup id="1" name="Things">
<object id="1" name="Hero" class="Node2D" x="8" y="8"/>
<object id="2" name="Owl" class="{}" x="24" y="8"/>
</objectgroup></map>"""
LEGEND = """Map TileMap
rows = "@o"
legend."@".node = {{ type = "Node2D", name = "Hero" }}
legend.o.node = {{ type = "{}", name = "Owl" }}"""


@pytest.mark.parametrize("kind", ["owls:Owl", "owls:owl"])
@pytest.mark.parametrize("is_tiled", [False, True])
def test_only_its_own_nodes_wait_for_a_mod(
    caves, write, write_mod, start, tmp_path, kind, is_tiled
):
    def add_owls():
        files = {"scenes/owl.toml": '[[node]]\nname = "Owl"\ntype = "owls:Owl"'}
        return write_mod("owls", OWL, files=files)

    if is_tiled:
        caves(TMX.format(kind))
    else:
        write("scenes/main.toml", scene(LEGEND.format(kind)))
    game, at = start(record=True), "Map/Things/" if is_tiled else "Map/"
    assert game.get_node(at + "Hero").x == 8
    assert 'The mod "owls" is not running' in the_problem(game).message

    home = add_owls()
    game.refresh()
    assert (game.get_node(at + "Owl").x, game.problems) == (24, [])
    game.get_node(at + "Owl").hoots = 3

    shutil.rmtree(home)
    game.refresh()
    game.step(5)
    game.save(tmp_path / "away.save")
    game.load(tmp_path / "away.save")
    game.step(5)
    game.rewind(2)
    game.step()
    assert the_problem(game).code == "mod-not-running"
    add_owls()
    game.refresh()
    assert (game.get_node(at + "Owl").hoots, game.problems) == (3, [])


def test_an_instance_names_the_mod_that_it_waits_for(write, start):
    write("scenes/main.toml", scene() + '\n[[node]]\nname = "Owl"\ninstance = "owls:owl"')
    assert 'the mod "owls" is not running' in the_problem(start()).message
