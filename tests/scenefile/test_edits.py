"""Edits of what scenes rely on: defaults, and the names of nodes, classes, fields and scenes."""

import pytest

from graftwood import GraftwoodError
from tests.helpers import code, edit, scene, the_problem


def test_what_a_scene_states_stays_when_the_default_changes(play, start, tmp_path):
    source = """
    @dataclass
    class Fear:
        level: int = 3
    class Bat(Node2D):
        x = 3.0
        hp: int = 3
        own: Fear = Fear()
    """
    said = 'hp = 3\nposition = [3, 0]\nown = {level = 3}\ndata."m:Fear".level = 3'
    game, file = play(source, f"A m:Bat\n{said}", "B m:Bat", record=True)
    game.step(5)
    game.save(tmp_path / "s")
    edit(file, "= 3", "= 9")

    def values(game):
        a, b, fear = game.get_node("A"), game.get_node("B"), game.mods["m"].module.Fear
        return a.hp, a.x, a.own.level, a.data(fear).level, b.hp, b.x, b.own.level

    for action in (game.refresh, lambda: game.rewind(3), lambda: game.load(tmp_path / "s")):
        action()
        assert values(game) == values(start()) == (3, 3, 3, 3, 9, 9, 9)


def test_an_override_whose_node_was_renamed_is_not_saved_over(write, start, folder):
    lamp = write("scenes/lamp.toml", scene("Glow Circle2D"))
    text = '[[node]]\nname = "Lamp"\ninstance = "lamp"\n[[node]]\nname = "Glow"\nradius = 27\n'
    main = write("scenes/main.toml", text)
    game = start()
    edit(lamp, "Glow", "Halo")
    game.refresh()
    with pytest.raises(GraftwoodError, match=r"main.toml:4.*Halo.*would lose"):
        game.save_scene(main)
    assert main.read_text() == text
    game.save_scene(folder / "scenes/other.toml")


@pytest.mark.parametrize(("old", "new"), [("class Bat", "class Owl"), ("hp: ", "health: ")])
def test_a_rename_that_many_nodes_feel_is_one_problem(play, old, new):
    nodes = [f"N{number} m:Bat\nhp = 1" for number in range(30)]
    game, file = play("class Bat(Node): hp: int = 1", *nodes)
    edit(file, old, new)
    game.refresh()
    assert "29 more nodes" in the_problem(game).message
    edit(file, new, old)
    game.refresh()
    assert game.problems == []


@pytest.mark.parametrize("first", ["code", "manifest"])
def test_patches_saves_and_play_follow_a_renamed_field(play, write_mod, start, tmp_path, first):
    source = "@dataclass\nclass Kit: hp: int = 1\nclass Bat(Node):\n hp: int = 3\n kit: Kit = Kit()"
    patch = '[defaults."m:Bat"]\nhp = 4\n[[scene.main.node]]\nname = "A"\nhp."$add" = 1'
    write_mod("old", files={"patch.toml": patch})
    game, file = play(source, "A m:Bat\nhp = 10\nkit = {hp = 6}", "B m:Bat", "C m:Bat")
    game.get_node("C").hp = 77
    game.save(tmp_path / "s")
    formerly = '[formerly.fields]\nBat.health = "hp"\nKit.health = ["life", "hp"]'
    steps = [lambda: edit(file, "hp:", "health:"), lambda: write_mod("m", manifest=formerly)]
    for step in steps if first == "code" else reversed(steps):
        step()
        game.refresh()
    write_mod("zz", files={"patch.toml": '[[scene.main.node]]\nname = "A"\nhealth."$multiply" = 2'})
    for action in (game.refresh, lambda: game.load(tmp_path / "s")):
        action()
        assert [bat.health for bat in game.root.get_children()] == [22, 4, 77]
        assert (game.get_node("A").kit.health, game.problems, game.warnings) == (6, [], [])
    assert [bat.health for bat in start().root.get_children()] == [22, 4, 4]


def test_renaming_a_key_in_the_scene_too_keeps_what_play_made_of_it(play, write_mod, folder):
    game, _ = play("class Bat(Node): hp: int = 3", "A m:Bat\nhp = 10")
    game.get_node("A").hp = 6
    write_mod("m", code("class Bat(Node): life: int = 3"), '[formerly]\nfields.Bat.life = "hp"')
    edit(folder / "scenes/main.toml", "hp", "life")
    game.refresh()
    assert (game.get_node("A").life, game.problems) == (6, [])


def test_patches_instances_and_saves_follow_a_renamed_scene(write, write_mod, start, tmp_path):
    home = write_mod("m", files={"scenes/den.toml": scene("Door Node2D")})
    write_mod("old", files={"patch.toml": '[[scene."m:den".node]]\nname = "Door"\nx = 5'})
    write("scenes/main.toml", '[[node]]\nname = "Top"\ninstance = "m:den"')
    game = start(scene="m:den")
    game.get_node("Door").y = 8
    game.save(tmp_path / "s")
    (home / "scenes/den.toml").unlink()
    write("mods/m/scenes/lair.toml", 'formerly = "den"\n' + scene("Door Node2D", "New Node"))
    game.refresh()
    game.load(tmp_path / "s")
    assert (game.get_node("Door").position, game.get_node("New").name) == ((5, 8), "New")
    assert (game.problems, start(strict=True).get_node("Door").x) == ([], 5)
