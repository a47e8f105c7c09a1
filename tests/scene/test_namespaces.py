"""The engine's names and a mod's never meet, today or after the engine has grown."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import graftwood
from graftwood import Node2D
from tests.helpers import code, edit, line_of, scene
from tests.window import find_color, render  # noqa: F401

NAMES = [
    "_target",
    "_walk",
    "_children",
    "_name",
    "_parent",
    "_tree",
    "_id",
    "_move",
    "_groups",
    "_data",
    "_notify",
    "_advance",
    "_layout",
    "_inside",
    "_connections",
    "_attach",
    "_blank",
    "_freed",
    "_paint",
    "_origins",
    "_aside",
    "_given",
    "_vx",
    "_restyle",
    "_reschedule",
    "_0",
]
FORMS = {
    "field": "{name}: int = 7",
    "method": "def {name}(self): return 7",
    "property": "{name} = property(lambda self: 7)",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_mod_may_use_any_private_name(play, render, tmp_path, form):  # noqa: F811
    members = "\n".join("    " + FORMS[form].format(name=name) for name in NAMES)
    use = ", ".join(f"self.{name}{'()' * (form == 'method')}" for name in NAMES)
    bases = ("Node2D", "Rectangle2D", "CharacterBody2D", "AnimatedSprite", "Button", "Camera2D")
    source = "".join(
        f"class My{base}({base}):\n{members}\n    total: int = 0\n"
        f"    def _process(self, dt): self.total += sum([{use}])\n"
        for base in bases
    )
    nodes = [f"{base} m:My{base}" for base in bases]
    nodes[1] += '\nwidth = 9\nheight = 9\ncolor = "#ff0000"'
    game, file = play(source, *nodes, strict=True, record=True)

    game.step(2)
    game.save(tmp_path / "a.save")
    edit(file, "total: int", "more: int = 0\n    total: int")
    game.refresh()
    game.step(3)
    game.rewind(1)
    game.load(tmp_path / "a.save")

    assert [game.get_node(base).total for base in bases] == [2 * 7 * len(NAMES)] * len(bases)
    assert game.warnings == []
    assert find_color(render(game), "#ff0000")


def test_a_node_with_its_own_start_may_have_an_async_ready(play):
    game, _ = play(
        """
        class Race(Node):
            log: list = []
            def start(self): self.log.append("go")
            async def _ready(self):
                await wait(frames(2))
                self.start()
        """,
        "Race m:Race",
        strict=True,
    )
    game.step(3)

    assert game.get_node("Race").log == ["go"]


def test_a_name_of_the_engines_pattern_gets_a_warning_at_its_line(play):
    game, file = play("class A(Node):\n    def _mine_(self): ...", "A m:A", strict=True)

    [warning] = game.warnings
    assert (warning.code, warning.line) == ("reserved-name", line_of(file, "_mine_"))
    edit(file, "_mine_", "_mine")
    game.refresh()
    assert game.warnings == []


OLD_MOD = """
@hookspec(combine="first")
def on_sparkle(color): ...

@hookimpl
def on_frame(game):
    game.get_node("Gem").log.append(game.hook.on_sparkle(color="red"))

@hookimpl("on_sparkle")
def shine(color):
    return color.upper()

class Gem(Rectangle2D):
    sparkle: str = "a little"
    log: list = []

    def polish(self, how):
        self.sparkle = how

    def _process(self, dt):
        self.x += 1
        self.polish(f"frame {self.game.frame}")
"""
NEW_MOD = """
@hookimpl
def on_sparkle(node):
    print("the engine's hook ran for", node.name)

class Star(Node2D):
    sparkle = 0.5
"""
PLAY = """
import sys
from graftwood import Game
from graftwood.view.display import NoDisplay, hidden_context

with Game(".", strict=True, record=True) as game:
    game.step(5)
    game.rewind(2)
    game.save("a.save")
    game.load(sys.argv[1])
    gem = game.get_node("Gem")
    print(gem.x, gem.sparkle, gem.log)
    hidden_context()
    from graftwood.view.renderer import Renderer
    print(hash(tuple(Renderer(game).picture((64, 64), False).tobytes())))
    print(sorted((w.code, w.message.split(" has ")[0]) for w in game.warnings))
"""


@pytest.fixture
def grown_engine(tmp_path):
    """A copy of the engine in which Node2D has a new field and method, and there is a new hook."""
    copy = tmp_path / "engine/graftwood"
    shutil.copytree(
        Path(graftwood.__file__).parent, copy, ignore=shutil.ignore_patterns("templates")
    )
    added = getattr(Node2D, "_added_", {}) | {"sparkle": "0.2", "polish": "0.2"}
    file = copy / "nodes/node2d.py"
    text = re.sub(r"(?m)^    _added_ \|?= .*$", "", file.read_text())
    members = f"""
    _added_ = {added}
    sparkle: float = 0.0

    def polish(self):
        self._sparkle_ += 1
        self.game.hook._on_sparkle_(node=self)

    def _advance_(self, dt):
        self._polish_()
"""
    file.write_text(re.sub(r"(?m)^(?=    x: float)", members, text, count=1))
    with (copy / "corehooks.py").open("a") as hooks:
        hooks.write('@hookspec(since="0.2")\ndef on_sparkle(game, node): ...')
    return copy.parent


def test_a_mod_plays_draws_and_saves_as_before_once_the_engine_has_taken_its_names(
    folder,
    write,
    write_mod,
    grown_engine,
    render,  # noqa: F811
):
    def play(save, **env):
        command = [sys.executable, "-c", PLAY, save]
        output = subprocess.check_output(command, cwd=folder, env=os.environ | env, text=True)
        return output.splitlines()

    write_mod("old", code(OLD_MOD))
    write("scenes/main.toml", scene("Gem old:Gem\nwidth = 9\nheight = 9"))
    *before, warnings = play("a.save")
    assert (before[0], warnings) == ("3.0 frame 3 ['RED', 'RED', 'RED']", "[]")
    (folder / "a.save").rename(folder / "before.save")

    for save in ("a.save", "before.save"):
        *after, warnings = play(save, PYTHONPATH=str(grown_engine))
        assert after == before
        assert warnings.count("kept-name") == 3, warnings

    write_mod("new", code(NEW_MOD), 'graftwood = ">=0.2"')
    output = play("a.save", PYTHONPATH=str(grown_engine))
    assert "the engine's hook ran for Gem" in output
    assert output[-3:-1] == before


def test_a_mod_that_asks_for_this_version_cannot_declare_one_of_its_hooks(write_mod, start):
    source = code("@hookspec\ndef check_game(game): ...")
    write_mod("old", source)
    write_mod("new", source, 'graftwood = ">=0.2"')

    game = start()

    assert [(w.mod, w.code) for w in game.warnings] == [("old", "kept-name")]
    assert 'graftwood = ">=0.2"' in game.warnings[0].message
    assert ([p.mod for p in game.problems], list(game.mods)) == (["new"], ["old"])


@pytest.mark.parametrize(
    ("member", "advice"),
    [
        ("def _advanse_(self, dt): ...", 'Did you mean "_advance_"'),
        ("def _advance_(self, dt): ...", "Call super()._advance_"),
        ("async def _notify_(self, what): ...", "never runs"),
    ],
)
def test_a_callback_for_base_types_that_would_not_work_gets_a_warning(play, member, advice):
    game, _ = play(f"class A(Timer):\n    {member}", strict=True)

    [warning] = game.warnings
    assert advice in warning.message
