"""A mod changes what it does not own, and takes the change with it when it goes."""

import io
import shutil

import pytest
from PIL import Image

from tests.helpers import code, edit, line_of, scene, the_problem


def png(color):
    stream = io.BytesIO()
    Image.new("RGB", (2, 2), color).save(stream, "PNG")
    return stream.getvalue()


def color_of(game, name):
    return game.assets.image(name).getpixel((0, 0))[:3]


@pytest.fixture
def game(write, write_mod, start):
    source = """
    GREED = this_mod().settings["greed"]

    @dataclass
    class Fear:
        level: int = 1

    class Bat(Node2D):
        speed: float = 40.0
    class Cub(Bat): ...
    class Swift(Bat):
        speed = 90.0
    """
    write_mod("bats", code(source), "[settings]\ngreed = 1.5", {"Bat.PNG": png("red")})
    nodes = ("A bats:Bat", "B bats:Bat\nspeed = 5", "Cub bats:Cub", "Swift bats:Swift")
    write("scenes/main.toml", scene(*nodes))
    return start()


@pytest.fixture
def patch(game, write_mod):
    def patch(text, id="tweak", source="", **files):
        home = write_mod(id, source and code(source), files={"patch.toml": text, **files})
        game.refresh()
        return home

    return patch


def speeds(game):
    return [node.speed for node in game.root.get_children()]


def test_a_dropped_in_enemy_enters_the_world_and_keeps_its_state_while_away(game, patch, tmp_path):
    home = patch(
        '[[scene.main.node]]\nname = "Rat"\ntype = "tweak:Rat"\nx = 3',
        source="class Rat(Node2D):\n    hp: int = 9",
    )
    game.get_node("Rat").hp = 2
    shutil.move(home, tmp_path / "away")
    game.refresh()
    game.save(tmp_path / "s")
    game.load(tmp_path / "s")
    assert (game.root.get_node_or_null("Rat"), game.problems) == (None, [])
    shutil.move(tmp_path / "away", home)
    game.refresh()
    assert (game.get_node("Rat").x, game.get_node("Rat").hp, game.problems) == (3, 2, [])


def test_an_enemy_that_leaves_or_returns_with_a_slip_in_its_type_keeps_its_state(game, patch):
    text = '[[scene.main.node]]\nname = "Rat"\ntype = "tweak:Rat"\nhp = 5'
    patch(text, source="class Rat(Node2D):\n    hp: int = 9")
    game.get_node("Rat").hp = 2
    for step in ("", text.replace(":Rat", ":Rta"), "", text):
        patch(step)
    assert (game.get_node("Rat").hp, game.problems) == (2, [])


def test_a_value_kept_aside_outlasts_a_slip_in_its_nodes_type(game, patch):
    text, source = '[[scene.main.node]]\nname = "Rat"\ntype = "tweak:Rat"\nhp = 5', "hp: int = 9"
    patch(text, source=f"class Rat(Node2D): {source}")
    game.get_node("Rat").hp = 2
    patch("")
    patch(text.replace(":Rat", ":Rta"), source="class Rat(Node2D): pass")
    patch(text, source=f"class Rat(Node2D): {source}")
    assert (game.get_node("Rat").hp, game.problems) == (2, [])


def test_a_patch_sets_fields_and_removes_nodes_until_it_goes(game, patch):
    home = patch('scene.main.remove = "Cub"\n[[scene.main.node]]\nname = "B"\nspeed = 6')
    assert speeds(game) == [40, 6, 90]
    edit(home / "patch.toml", "6", "7")
    game.refresh()
    assert speeds(game) == [40, 7, 90]
    shutil.rmtree(home)
    game.refresh()
    assert speeds(game) == [40, 5, 40, 90]


def test_a_patched_default_reaches_live_nodes_new_nodes_and_subclasses(game, patch, start):
    home = patch('[defaults."bats:Bat"]\nspeed = 80\n[defaults."bats:Fear"]\nlevel = 4')
    module = game.mods["bats"].module
    assert speeds(game) == speeds(start()) == [80, 5, 80, 90]
    game.root.add_child(module.Bat())
    game.root.add_child(module.Bat(speed=40))
    assert (speeds(game)[-2:], game.root.data(module.Fear).level) == ([80, 40], 4)
    shutil.rmtree(home)
    game.refresh()
    assert (speeds(game), game.root.data(module.Fear).level) == ([40, 5, 40, 90, 40, 40], 1)


def test_of_two_patches_the_later_mod_wins(game, patch):
    patch('[defaults."bats:Bat"]\nspeed = 2', id="zz")
    patch('[defaults."bats:Bat"]\nspeed = 1', id="aa")
    assert game.get_node("A").speed == 2


def test_a_reskin_replaces_a_picture_whatever_the_case_of_its_name(game, patch):
    assert color_of(game, "bats:bat.png") == (255, 0, 0)
    home = patch('[assets]\n"bats:bat.png" = "blue.png"', **{"blue.png": png("blue")})
    assert color_of(game, "bats:bat.png") == (0, 0, 255)
    shutil.rmtree(home)
    game.refresh()
    assert (color_of(game, "bats:bat.png"), game.problems) == ((255, 0, 0), [])


def test_an_edited_picture_changes_without_a_reload_and_a_broken_one_keeps_the_last(game, write):
    mod = game.mods["bats"]
    file = write("mods/bats/Bat.PNG", png("lime"))
    game.refresh()
    file.write_bytes(png("blue")[:30])
    game.refresh()
    assert (color_of(game, "bats:bat.png"), the_problem(game).file) == ((0, 255, 0), str(file))
    file.write_bytes(png("blue"))
    game.refresh()
    assert (game.problems, color_of(game, "bats:bat.png")) == ([], (0, 0, 255))
    assert game.mods["bats"] is mod


def test_a_missing_picture_names_the_nearest(game):
    assert game.assets.image("bats:bta.png") is None
    assert 'Did you mean "bats:Bat.PNG"' in the_problem(game).message


def test_settings_come_from_manifest_then_patch_then_game_then_program(game, patch, write, start):
    assert game.mods["bats"].module.GREED == 1.5
    patch("[settings.bats]\ngreed = 2")
    assert game.mods["bats"].module.GREED == 2
    write("pyproject.toml", "[tool.graftwood.settings.bats]\ngreed = 3")
    game.refresh()
    assert game.mods["bats"].module.GREED == 3
    assert start(settings={"bats": {"greed": 4}}).mods["bats"].module.GREED == 4


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        ('[defaults."bats:Bat"]\nsped = 1', "sped", 'Did you mean "speed"'),
        ('[defaults."bats:Bta"]\nspeed = 1', "Bta", 'Did you mean "bats:Bat"'),
        ('[defaults."bats:Bat"]\nspeed = "x"', "speed", "must be a number"),
        ("[settings.bats]\ngred = 1", "gred", 'Did you mean "greed"'),
        ('[settings.bats]\ngreed = "x"', "greed", "must be a number"),
        ('[assets]\n"bats:bat.png" = "none.png"', "none", 'no file "tweak:none.png"'),
        ('[[scene.mian.node]]\nname = "A"', "mian", 'Did you mean "main"'),
        ('[[scene.main.node]]\nname = "Cubb"\nx = 1', "scene", 'Did you mean "Cub"'),
        ("[default.x]", "default", 'Did you mean "defaults"'),
    ],
)
def test_a_slip_in_a_patch_names_its_line(game, patch, text, line, advice):
    file = patch(f"format = 1\n{text}") / "patch.toml"
    problem = the_problem(game)
    assert (problem.mod, problem.file, problem.line) == ("tweak", str(file), line_of(file, line))
    assert advice in problem.message
    assert speeds(game) == [40, 5, 40, 90]


def test_a_patch_to_a_mod_that_is_not_there_just_waits(game, patch):
    patch('[defaults."x:T"]\na = 1\n[settings.x]\nb = 1\n[[scene."x:s".node]]\nname = "N"')
    assert game.problems == []
