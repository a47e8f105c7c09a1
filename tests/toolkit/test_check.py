import io
import json
import os

import pytest
from click.testing import CliRunner
from PIL import Image

from graftwood.cli import main
from graftwood.toolkit.shipped import shipped_game

ROOT = '[[node]]\nname = "Root"\ntype = "Node2D"\n'


def png():
    buffer = io.BytesIO()
    Image.new("RGBA", (16, 16)).save(buffer, "PNG")
    return buffer.getvalue()


def node(kind, line=""):
    """A scene whose line 7 is `line`."""
    return f'{ROOT}[[node]]\nname = "It"\ntype = "{kind}"\n{line}\n'


@pytest.fixture
def found(cli):
    """The report, as {"file:line": message}, with no two problems on one line."""

    def found(status=1):
        problems = json.loads(cli("check --json", status))["problems"]
        by_place = {
            f"{p['file']}:{p['line']}": f"{p['severity']}: {p['message']}" for p in problems
        }
        assert len(by_place) == len(problems), problems
        return by_place

    return found


def assert_found(report, expected):
    assert report.keys() == expected.keys(), report
    for place, words in expected.items():
        assert words in report[place]


def test_the_shipped_game_passes_without_a_warning(cli):
    assert "no problems" in cli(f"check --strict '{shipped_game()}'")


def test_every_problem_is_reported_in_one_run(cli, found, write, write_mod):
    hooks = """
        from graftwood import hookimpl
        @hookimpl
        def on_fram(): ...
        @hookimpl
        def on_frame(gam): ...
        def later():
            from mods.patcher import x
    """
    write_mod("hooks", hooks)
    write_mod("syntax", "x = = 1", files={"b.py": "#\ny = (", "scenes/a.toml": "[[node]"})
    write_mod("imports", "#\nimport no_such_module")
    write_mod("needy", 'ART = "needy:gone.png"', 'requires = ["moon"]')
    write_mod("manifest", "def", "colour = 1")
    write_mod("patcher", files={"patch.toml": '[[scene.cave.node]]\nname = "Nobody"\nx = 1'})
    write_mod("parts", files={"scenes/part.toml": node("Sprite", "speed = 1")})
    write("scenes/main.toml", node("syntax:Bat"))
    write("scenes/cave.toml", node("Sprit"))
    write("scenes/loop.toml", '[[node]]\nname = "A"\ninstance = "loop"')

    report = found()

    assert_found(
        report,
        {
            "mods/hooks/__init__.py:2": 'Did you mean "on_frame"?',
            "mods/hooks/__init__.py:4": 'no argument "gam"',
            "mods/hooks/__init__.py:7": 'add "patcher" to `requires`',
            "mods/syntax/__init__.py:1": "SyntaxError",
            "mods/syntax/b.py:2": "SyntaxError",
            "mods/syntax/scenes/a.toml:1": "not valid TOML",
            "mods/imports/__init__.py:2": "no_such_module",
            "mods/needy/mod.toml:3": 'needs "moon"',
            "mods/needy/__init__.py:1": 'no file "needy:gone.png"',
            "mods/manifest/mod.toml:3": '"colour" means nothing',
            "mods/manifest/__init__.py:1": "SyntaxError",
            "mods/patcher/patch.toml:1": '"Nobody"',
            "mods/parts/scenes/part.toml:7": "no such field",
            "scenes/cave.toml:6": 'Did you mean "Sprite"?',
            "scenes/loop.toml:3": "loop -> loop",
        },
    )
    *lines, summary = cli("check", status=1).splitlines()
    assert lines == [f"{place}: {text.removeprefix('error: ')}" for place, text in report.items()]
    assert summary.endswith("15 errors, 0 warnings.")


def test_an_import_that_fails_at_once_is_reported_once(found, write_mod):
    write_mod("bats", "from mods.caves import x")

    assert_found(found(), {"mods/bats/__init__.py:1": "`requires`"})


def test_missing_and_unreadable_assets_are_errors(found, write, write_mod):
    frame = {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}
    files = {
        "bat.png": png(),
        "torn.png": png()[:40],
        "fly.json": json.dumps({"frames": [frame], "meta": {"image": "fly.png"}}),
        "scenes/a.toml": node("Sprite", 'texture = "bats:bats.png"'),
        "scenes/b.toml": node("Sprite", 'texture = "bats:torn.png"'),
        "scenes/c.toml": node("AnimatedSprite", 'sheet = "bats:fly.json"'),
        "scenes/d.toml": node("Sprite", 'texture = "bat.png"'),
        "scenes/e.toml": node("Sprite", 'texture = "owls:owl.png"'),
    }
    write_mod("bats", '#\nSOUND = "bats:flap.wav"', files=files)
    write("scenes/main.toml", node("AnimatedSprite", 'sheet = "bats:gone.json"'))

    assert_found(
        found(),
        {
            "mods/bats/__init__.py:2": 'error: there is no file "bats:flap.wav"',
            "mods/bats/scenes/a.toml:7": 'Did you mean "bats:bat.png"?',
            "mods/bats/scenes/d.toml:7": 'Did you mean "bats:bat.png"?',
            "mods/bats/scenes/e.toml:7": '"owls" is not running',
            "mods/bats/torn.png:1": "not a whole picture",
            "mods/bats/fly.json:1": 'no file "bats:fly.png"',
            "scenes/main.toml:7": 'no file "bats:gone.json"',
        },
    )


def test_what_only_looks_like_a_fault_passes(folder, write, write_mod):
    code = """
        from typing import TYPE_CHECKING
        if TYPE_CHECKING:
            from mods.caves import Cave
        print("a mod may print")
        def art(game, n):
            game.assets.exists("bats:extra.png")
            return f"bats:bat{n}.png", "bats:{}.png", "https://example.org/a.png", "notes.png"
    """
    files = {
        "tests/test_a.py": "import mods.other",
        "scenes/a.toml": node("Sprite", 'texture = "moon:m.png"'),
    }
    write_mod("bats", code, 'optional = "moon"', files)
    write_mod("off", "x = = 1")
    write("pyproject.toml", '[tool.graftwood]\ndisabled = "off"')
    write("scenes/label.toml", node("Label", 'text = "Saved shot.png"'))
    write("scenes/tiles.png", png())
    write("scenes/map.toml", 'format = 1\ntexture = "tiles.png"\nrows = "#"\nlegend = {"#" = 0}')
    write("scenes/main.toml", node("TileMap", 'source = "map.toml"'))

    result = CliRunner().invoke(main, ["check", "--json", str(folder)])
    assert json.loads(result.stdout)["problems"] == []


def test_the_files_that_a_tiled_map_names_are_checked(found, write, write_mod):
    def tiled(image):
        size = {"tilewidth": 16, "tileheight": 16}
        tiles = {"firstgid": 1, "name": "t", "image": image, "columns": 1, "tilecount": 1}
        tiles |= {"imagewidth": 16, "imageheight": 16, "margin": 0, "spacing": 0, **size}
        layer = {"type": "tilelayer", "name": "L", "width": 1, "height": 1, "data": [1]}
        head = {"type": "map", "version": "1.10", "orientation": "orthogonal", "infinite": False}
        return json.dumps(
            {**head, **size, "width": 1, "height": 1, "layers": [layer], "tilesets": [tiles]}
        )

    files = {"Tiles.png": png(), "a.tmj": tiled("tiles.png"), "b.tmj": tiled("gone.png")}
    files |= {f"scenes/{n}.toml": node("TileMap", f'source = "bats:{n}.tmj"') for n in "ab"}
    write_mod("bats", files=files)

    assert_found(found(), {"mods/bats/a.tmj:1": "differs in case", "mods/bats/b.tmj:1": "gone.png"})


def test_a_name_in_another_case_is_a_warning(cli, found, write, write_mod):
    files = {"Bat.PNG": png(), "scenes/Cave.toml": ROOT}
    write_mod("bats", 'ART = "bats:BAT.png"', files=files)
    write("scenes/main.toml", node("Sprite", 'texture = "bats:bat.png"'))
    write("scenes/other.toml", '[[node]]\nname = "A"\ninstance = "bats:cave"')

    assert_found(
        found(status=0),
        {
            "mods/bats/__init__.py:1": 'warning: "bats:BAT.png" differs in case',
            "scenes/main.toml:7": 'differs in case from its file, "Bat.PNG"',
            "scenes/other.toml:3": 'differs in case from the scene "bats:Cave"',
        },
    )
    assert "scenes/main.toml:7: warning: " in cli("check --strict", status=1)


@pytest.mark.parametrize(
    ("priority", "winner", "loser"), [(0, "owls", "bats"), (1, "bats", "owls")]
)
def test_two_claims_on_one_key_name_both_mods_and_the_winner(
    found, write_mod, start, priority, winner, loser
):
    spec = "from graftwood import hookspec\n@hookspec(combine='one')\ndef think(): ..."
    claim = """
        from graftwood import hookimpl
        @hookimpl("think", key=["hunt", "{0}"], priority={1})
        def think(): return "{0}"
        @hookimpl(key="main")
        def on_scene_ready(): ...
    """
    write_mod("mind", spec)
    write_mod("bats", claim.format("bats", priority), 'requires = "mind"')
    write_mod("owls", claim.format("owls", 0), 'requires = "mind"')

    words = f'"{loser}" (mods/{loser}/__init__.py:2) and "{winner}" both claim "hunt"'
    assert_found(found(status=0), {f"mods/{winner}/__init__.py:2": f"warning: {words}"})
    assert start().hook.think(key="hunt") == winner


def test_two_patches_of_one_field_name_both_mods(found, write, write_mod):
    write("scenes/main.toml", node("Sprite"))
    patch = '[[scene.main.node]]\nname = "It"\n'
    write_mod("bats", files={"patch.toml": patch + "x = 1\ny = 1"})
    write_mod("owls", files={"patch.toml": patch + "rotation = 2\nx = 2"})

    words = '"bats" (mods/bats/patch.toml:3) and "owls" both patch "x" of node "It"'
    assert_found(found(status=0), {"mods/owls/patch.toml:4": f"warning: {words}"})


@pytest.mark.parametrize(("scene", "status", "words"), [("main", 1, "error"), ("cave", 0, "alone")])
def test_a_scene_that_fails_as_it_starts_is_reported(found, write, write_mod, scene, status, words):
    code = (
        "from graftwood import Node\nclass Bat(Node):\n    def _process(self, dt):\n        1 / 0"
    )
    write_mod("bats", code)
    write(f"scenes/{scene}.toml", node("bats:Bat"))

    assert_found(found(status), {"mods/bats/__init__.py:4": words})


def test_check_leaves_saves_and_the_game_alone(cli, write_mod, listing):
    write_mod(
        "bats", "import graftwood\n@graftwood.hookimpl\ndef on_frame(game): game.quick_save()"
    )
    before = listing()

    cli("check")

    assert listing() == before
    assert os.listdir(os.environ["XDG_DATA_HOME"]) == []


def test_a_folder_with_no_game_does_not_pass(cli, tmp_path):
    (tmp_path / "nothing").mkdir()

    assert "no game here" in cli("check ../nothing", status=1)


def test_broken_settings_are_reported_with_the_rest(found, write, write_mod):
    write("pyproject.toml", "tool = 1")
    write_mod("bats", "x = = 1")

    assert found().keys() == {"pyproject.toml:1", "mods/bats/__init__.py:1"}
