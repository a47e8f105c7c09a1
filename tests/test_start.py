"""A start imports only what the game uses, and the rest is there as soon as it is named."""

import ast
import gc
import json
import shutil
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

import graftwood
from graftwood.cli import main
from tests.helpers import scene
from tests.window import play

__all__ = ["play"]

ROOT = Path(__file__).parents[1]
UNUSED = (
    *("graftwood.nodes.rigid", "graftwood.nodes.physics", "graftwood.nodes.tilemap.layer"),
    *("graftwood.nodes.animation.player", "graftwood.view.inspector.", "graftwood.toolkit.check"),
    *("importlib.metadata", "packaging.requirements", "xml.etree", "tomlkit", "rich", "babel"),
    *("pyglet.media.codecs.ffmpeg", "imgui_bundle", "OpenGL", "fontTools", "tcod", "shapely"),
    "graftwood.toolkit.installing",
)
LISTER = """
    import gc, json, os, sys
    from graftwood import hookimpl

    programs = []
    sys.addaudithook(lambda event, args: event == "subprocess.Popen" and programs.append(args[0]))

    @hookimpl
    def on_frame(game):
        if game.frame == 2:
            print(json.dumps([list(sys.modules), list(map(os.fsdecode, programs)), gc.isenabled()]))
            print("listed")
"""


def in_new_process(folder, code):
    """What `code` prints, with a `game` of that folder."""
    head = "import sys; from graftwood import Game; game = Game(sys.argv[1], strict=True)\n"
    return subprocess.check_output([sys.executable, "-c", head + code, folder], text=True).strip()


def test_the_shipped_game_starts_without_what_it_does_not_use(folder, write_mod, play):
    for name in ("mods", "scenes"):
        shutil.copytree(ROOT / name, folder / name, dirs_exist_ok=True)
    write_mod("lister", LISTER)
    running = play(folder, "--scene", "main")
    running.wait_for_output("listed")
    [line] = [line for line in running.output.splitlines() if line.startswith("[[")]
    modules, programs, collects = json.loads(line)

    assert "graftwood.view.sound" in modules
    assert [name for name in modules if name.startswith(UNUSED)] == []
    assert [name for name in programs if not name.endswith("ldconfig")] == []
    assert collects


def test_editors_are_told_of_the_very_names_that_are_imported_on_use():
    source = ast.parse(Path(graftwood.__file__).read_bytes())
    *imports, listed = next(node for node in source.body if isinstance(node, ast.If)).body
    homes = {alias.name: node.module for node in imports for alias in node.names}

    assert homes == vars(graftwood)["_HOMES"]
    assert sorted(ast.literal_eval(listed.value)) == graftwood.__all__
    assert set(graftwood.__all__) <= set(dir(graftwood)) & vars(graftwood).keys()


def test_a_save_finds_types_that_no_code_has_imported(folder, write, start):
    write("scenes/main.toml", scene())
    write("scenes/pit.toml", scene("Ball RigidBody2D", "Clock Timer", "Show AnimationPlayer"))
    game = start(scene="pit")
    game.step(3)
    game.save(folder / "pit.save")

    code = "game.load(game.folder / 'pit.save'); print(game.state_hash())"
    assert in_new_process(folder, code) == game.state_hash()


def test_a_patched_default_holds_for_a_type_that_is_imported_later(folder, write, write_mod):
    write("scenes/main.toml", scene())
    code = "import graftwood\ndef made(): return graftwood.Marker2D()"
    write_mod("m", code, files={"patch.toml": "[defaults.Node2D]\nz_index = 4\n"})

    assert in_new_process(folder, "print(game.mods['m'].module.made().z_index)") == "4"


def test_a_command_leaves_the_garbage_collector_as_it_was(folder, write):
    write("scenes/main.toml", scene())
    for flags in (["--frames", "1"], ["--scene", "nowhere"], ["--frames", "x"], ["--help"]):
        CliRunner().invoke(main, ["run", str(folder), "--headless", *flags])

        assert gc.isenabled()
        assert not gc.get_freeze_count()
