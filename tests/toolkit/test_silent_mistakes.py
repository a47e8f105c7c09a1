"""A mistake that would do nothing gets a warning with the fix, in the game and from `check`."""

import json

import pytest

from graftwood.kit import typo_of
from graftwood.toolkit.check import check
from graftwood.view.inspector.probes import facts_of
from tests.helpers import code, edit, line_of, scene

SHOP = """
@hookspec(fold="price")
def get_price(item: str, price: int): ...

@hookspec
def on_opened(): ...

def sell(game):
    game.hook.on_opened()
    return game.hook.get_price(key="lantern", item="lantern", price=3)
"""
WORLD = """
[[node]]
name = "World"
type = "Overworld"
sounds = { splash = "" }

[[node]]
name = "Bee"
type = "m:Bee"
"""
BEE = """
from graftwood.overworld import Actor, Vector3

class Bee(Actor):
    def _process(self, dt):
        {call}

    def freeze(self):
        self.add_condition("frozen", 1)

@hookimpl(key="frozen")
def do_condition(actor): ...
"""


def warning_of(game):
    """The only one, which `check` gives too."""
    game.step(2)
    [warning] = game.warnings
    [found] = check(game.folder).problems
    assert game.problems == []
    assert (found.warning, found.message, found.line) == (True, warning.message, warning.line)
    return warning


@pytest.mark.parametrize(
    ("source", "words", "fix"),
    [
        ("def on_frame(game): ...", "Put `@hookimpl` above it", ("def", "@hookimpl\ndef")),
        ("@hookimpl(key='x')\ndef on_frame(): ...", "Remove `key=`", ("key='x'", "")),
        ("@hookimpl(key='mian')\ndef on_scene_ready(): ...", '"main"', ("mian", "main")),
        ("@hookimpl(key='shpo')\ndef on_mod_reloaded(): ...", '"shop"', ("shpo", "shop")),
        ("@hookimpl(key='x')\ndef on_opened(): ...", "Remove `key=`", ("key='x'", "")),
        ("@hookimpl(key='latern')\ndef get_price(): ...", '"lantern"', ("latern", "lantern")),
        (
            "class Bat(Node): ...\n@hookimpl(key='m:Batt')\ndef on_death(): ...",
            '"m:Bat"',
            ("Batt", "Bat"),
        ),
    ],
)
def test_a_hook_that_would_never_run(play, write_mod, source, words, fix):
    write_mod("shop", code(SHOP))
    game, file = play(source, manifest='requires = ["shop"]', strict=True)
    warning = warning_of(game)
    assert words in warning.message and (warning.mod, warning.file) == ("m", str(file))
    assert warning.line - line_of(file, fix[0]) in (0, 1)

    edit(file, *fix)
    game.refresh()
    assert game.warnings == []


@pytest.mark.parametrize(
    "source",
    [
        "def on_frame(game): ...\n@hookimpl('on_frame')\ndef each(game):\n    on_frame(game)",
        "def on_death(who, why): ...",
        "@hookimpl(key='sword')\ndef get_price(): ...",
        "@hookimpl(key='absent:Bat')\ndef on_death(): ...",
    ],
)
def test_what_may_be_meant_gets_no_warning(play, write_mod, source):
    write_mod("shop", code(SHOP))
    game, _ = play(source, manifest='requires = ["shop"]')

    assert game.warnings == game.problems == []


def test_a_hook_in_a_file_that_nothing_imports(play):
    game, file = play("X = 1", files={"rules.py": code("@hookimpl\ndef on_frame(): ...")})
    warning = warning_of(game)
    assert "`from . import rules`" in warning.message
    assert (warning.file, warning.line) == (str(file.with_name("rules.py")), 5)

    edit(file, "X = 1", "from . import rules")
    game.refresh()
    assert game.warnings == []


def test_two_mods_that_declare_one_action_with_other_controls(play, write_mod, write):
    write_mod("a", manifest='[input]\ndash = ["x"]\nduck = ["s"]')
    game, _ = play("", manifest='[input]\ndash = ["z"]\nduck = ["s"]')
    warning = warning_of(game)
    assert '"a" declares the action "dash" too' in warning.message and warning.line == 4

    write("pyproject.toml", '[tool.graftwood.input]\ndash = ["x", "z"]')
    game.refresh()
    assert game.warnings == []


@pytest.fixture
def bee(write, write_mod, start):
    def bee(call="pass", more=""):
        home = write_mod("m", code(BEE.format(call=call) + more))
        write("scenes/main.toml", WORLD)
        return start(), home / "__init__.py"

    return bee


@pytest.mark.parametrize(
    ("call", "meant"),
    [
        ("self.show_emote('alret')", "alert"),
        ("self.play_cue('splsh')", "splash"),
        ("self.add_condition('frozn', 1)", "frozen"),
        ("self.remove_condition('Frozen')", "frozen"),
    ],
)
def test_a_misspelt_emote_cue_or_condition(bee, call, meant):
    game, file = bee(call)
    warning = warning_of(game)
    assert f'Did you mean "{meant}"?' in warning.message and warning.line == line_of(file, call)

    edit(file, call.split("'")[1], meant)
    game.refresh()
    game.step(2)
    assert game.warnings == []


def test_check_finds_a_misspelt_name_in_code_that_has_not_run(bee, folder):
    bee("if dt > 1: self.show_emote('alret')")

    assert [problem.code for problem in check(folder).problems] == ["unknown-name"]


def test_inspect_actor_takes_the_shapes_that_inspect_takes(bee):
    shapes = "{'at': Vector2(1, 2), 'who': actor, 'path': [[(0, 0), (4, 4)]], 'notes': ['a'], "
    shapes += "'ring': [Vector3(0, 0, 0), Vector3(1, 0, 1)]}"
    game, _ = bee(more=f"@hookimpl\ndef inspect_actor(actor):\n    return {shapes}")
    facts = facts_of(game.get_node("Bee"))

    assert (facts["at"], facts["path"], facts["notes"]) == ((1, 2), [[(0, 0), (4, 4)]], ["a"])
    assert facts["who"] is game.get_node("Bee") and len(facts["ring"][0]) == 2
    assert game.warnings == game.problems == []


@pytest.mark.parametrize("answer", ["7", "{'a': 1 / 0}"])
def test_a_failure_of_inspect_actor_is_reported_with_its_line(bee, folder, answer):
    game, file = bee(more=f"@hookimpl\ndef inspect_actor(actor):\n    return {answer}")
    facts_of(game.get_node("Bee"))
    [shown], [found] = game.warnings + game.problems, check(folder).problems

    assert shown.file == found.file == str(file) and found.warning
    assert shown.line == found.line >= line_of(file, "def inspect_actor") - 1


def test_check_lists_wrappers_and_warns_of_a_wrong_annotation(write, write_mod, cli):
    write("scenes/main.toml", scene())
    write_mod("ogres", "class Ogre:\n    def damage(self): ...")
    source = """
        from mods.ogres import Ogre

        @around(Ogre.damage)
        def stronger(original, ogre): ...

        @hookimpl
        def on_scene_ready(scene: str): ...
    """
    write_mod("rage", code(source), 'requires = ["ogres"]')
    report = json.loads(cli("check --json"))

    assert "rage wraps ogres:Ogre.damage" in cli("check")
    assert [(w["mod"], w["wraps"]) for w in report["wrappers"]] == [("rage", "ogres:Ogre.damage")]
    assert ['"scene" as Node' in problem["message"] for problem in report["problems"]] == [True]


@pytest.mark.parametrize(
    ("path", "text", "advice"),
    [
        ("patches.toml", "[defaults.Sprite]", "patch.toml"),
        ("patch.toml.txt", "[[scene.main.node]]", "patch.toml"),
        ("_init_.py", "x = 1", "__init__.py"),
        ("main.py", "x = 1", "__init__.py"),
        ("scene/den.toml", "[[node]]", "scenes/NAME.toml"),
        ("patches.txt", "Notes on each release", None),
    ],
)
def test_a_file_under_a_name_that_nothing_reads(write_mod, start, path, text, advice):
    home = write_mod("m", files={path: text})
    game = start()
    found = [(each.code, advice in each.message) for each in game.warnings]
    assert found == [("unused-file", True)] * bool(advice)
    (home / path).unlink()
    game.refresh()
    assert game.warnings == []


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("def process(self, dt): ...", '"_process"'),
        ("died = Signal", "Signal()"),
        ("health: int = 5,", "comma"),
        ("x = 5,", "comma"),
    ],
)
def test_a_slip_in_a_node_class(play, line, advice):
    game, _ = play(f"class Bee(Node2D):\n    {line}")
    [warning] = game.warnings
    assert advice in warning.message and game.problems == []


def test_another_form_of_a_known_word_is_a_typo_and_another_word_is_none():
    known = ["poisoned", "stunned", "burning", "walk_north", "frozen", "bed", "hit_1"]
    meant = {"poison": "poisoned", "stun": "stunned", "Burned": "burning"}
    others = ["walk_south", "unfrozen", "bing", "hit_11", "poisonous"]
    assert {name: typo_of(name, known) for name in meant} == meant
    assert [name for name in others if typo_of(name, known)] == []
