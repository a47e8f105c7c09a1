"""Any value survives, and any mangled file gives a problem and never a raw traceback."""

import json
import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graftwood import Game, GraftwoodError, Vector2
from graftwood.state.walk import same
from tests.compatibility.test_saves import FORMAT_1
from tests.helpers import code, scene
from tests.scenefile.test_scenes import BAT, BATS, CAVE

HOLDER = """
class Mood(enum.Enum):
    CALM = 1
    CROSS = "cross"

class Sides(enum.Flag):
    LEFT = 1
    RIGHT = 2

class Pair(NamedTuple):
    a: Any
    b: Any = 0

@dataclass(frozen=True)
class Box:
    content: Any = None

class Holder(Node):
    value: Any = None
"""
FILES = {
    "mods/m/mod.toml": 'id = "m"\nversion = "1.0"\nrequires = ["n>=1"]\nautoload = "Nest"\n'
    '[settings]\ngreed = 1.5\n[input]\nfire = ["x"]\n',
    "mods/m/__init__.py": code(BATS),
    "mods/m/scenes/bat.toml": BAT,
    "mods/n/mod.toml": 'id = "n"\nversion = "1"',
    "mods/n/patch.toml": '[[scene.main.node]]\nname = "B"\nhp = 2\n[defaults."m:Bat"]\nspeed = 1\n'
    '[settings.m]\ngreed = 2\n[assets]\n"n:mod.toml" = "patch.toml"\n',
    "scenes/main.toml": CAVE,
    "pyproject.toml": '[tool.graftwood]\nwindow = [64, 64]\ndisabled = []\ninput = {go = "g"}\n',
}


def game_of(folder, files, **arguments):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    return Game(folder, **arguments)


@pytest.fixture(scope="module")
def holder(tmp_path_factory):
    files = {
        "mods/m/mod.toml": 'id = "m"\nversion = "1"',
        "mods/m/__init__.py": code(HOLDER),
        "scenes/main.toml": scene("H m:Holder"),
    }
    with game_of(tmp_path_factory.mktemp("holder"), files, strict=True) as game:
        yield game


def values(game, text):
    module = game.mods["m"].module
    members = [*module.Mood, module.Sides(0), module.Sides(3), game.root, game.get_node("H")]
    keys = st.none() | st.booleans() | st.integers() | text | st.sampled_from(members)
    arrays = st.builds(
        lambda items, kind: np.array(items, kind).reshape(-1, 1),
        st.lists(st.integers(0, 99)),
        st.sampled_from(["float32", "int64", "bool"]),
    )
    leaves = (
        keys | st.floats() | st.binary() | st.builds(Vector2, st.floats(), st.floats()) | arrays
    )
    return st.recursive(
        leaves,
        lambda inner: (
            st.lists(inner)
            | st.lists(inner).map(tuple)
            | st.dictionaries(keys | st.tuples(keys, keys) | st.builds(module.Box, keys), inner)
            | st.builds(module.Box, inner)
            | st.builds(module.Pair, inner, inner)
        ),
        max_leaves=12,
    )


@settings(max_examples=200)
@given(st.data())
def test_any_field_value_survives_save_and_load(holder, data):
    node, path = holder.get_node("H"), holder.folder / "any.save"
    node.value = value = data.draw(values(holder, st.text(st.characters())))
    before = holder.state_hash()
    holder.save(path)
    node.value = "overwritten"
    holder.load(path)
    assert same(node.value, value)
    assert (repr(node.value), holder.state_hash()) == (repr(value), before)


@settings(max_examples=80)
@given(st.data())
def test_any_field_value_survives_a_scene_file(holder, data):
    holder.get_node("H").value = value = data.draw(values(holder, st.text()))
    holder.save_scene(holder.folder / "scenes/written.toml")
    with Game(holder.folder, scene="written", strict=True) as other:
        assert repr(other.get_node("H").value) == repr(value)


def test_a_value_that_contains_itself_survives(holder):
    node, path = holder.get_node("H"), holder.folder / "any.save"
    node.value = loop = []
    loop.append({"loop": loop})
    before = holder.state_hash()
    holder.save(path)
    holder.load(path)
    assert (node.value[0]["loop"] is node.value, holder.state_hash()) == (True, before)


JUNK = ["", '"', "[", "]]", "=", "\n", ".", "/", ":", "{}", "[]", "[[]]", "1", "-1", "1e999", "nan"]
JUNK += ["true", '""', '".."', '"m:"', '"a/b"', "[1, 2]", '{"$none" = 1}', '{"$type" = 1}', "\0"]
JUNK += ["1979-05-27", '{"$dict" = [1]}', '{"$array" = 1}', '"Placeholder"', '"m:Fear"', "9" * 5000]


@st.composite
def mangled(draw, text):
    lines = text.splitlines()
    for _ in range(draw(st.integers(1, 3))):
        index, junk = draw(st.integers(0, len(lines) - 1)), draw(st.sampled_from(JUNK))
        line, cut = lines[index], draw(st.integers(0, 30))
        key, _, value = line.partition("=")
        others = draw(st.sampled_from(lines))
        lines[index] = draw(
            st.sampled_from(
                [
                    f"{key}= {junk}",
                    f"{key}={others.partition('=')[2]}",
                    f"{junk} ={value}",
                    "",
                    others,
                    line[:cut] + junk,
                ]
            )
        )
    return "\n".join(lines)


@pytest.fixture(scope="module")
def cave(tmp_path_factory):
    with game_of(tmp_path_factory.mktemp("cave"), FILES) as game:
        assert game.problems == []
        yield game


@settings(max_examples=150)
@given(st.sampled_from([path for path in FILES if path.endswith(".toml")]), st.data())
def test_a_mangled_file_never_ends_the_game_and_mending_it_clears_all(cave, path, data):
    file = cave.folder / path
    try:
        file.write_text(data.draw(mangled(FILES[path])))
        cave.refresh()
        with Game(cave.folder) as fresh:
            for game in (cave, fresh):
                game.step()
                game.restore(game.snapshot())
                for problem in game.problems:
                    assert not problem.traceback, problem.traceback
    finally:
        file.write_text(FILES[path])
    cave.refresh()
    assert (cave.problems, list(cave.mods)) == ([], ["n", "m"])


def places(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from places(item)


@pytest.fixture(scope="module")
def vault(tmp_path_factory):
    with Game(shutil.copytree(FORMAT_1, tmp_path_factory.mktemp("vault") / "game")) as game:
        yield game


@settings(max_examples=300)
@given(st.data())
def test_a_mangled_save_is_refused_and_costs_nothing_or_else_plays(vault, data):
    text, path = (FORMAT_1 / "keeper.save").read_text(), vault.folder / "mangled.save"
    save = json.loads(text)
    container, key = data.draw(st.sampled_from(list(places(save))))
    junk = [None, -1, 3, 2.5, "", "x", [], {}, [[]], {"node": 1}, {"same": 0}, {"list": []}, ...]
    container[key] = data.draw(st.sampled_from(junk))
    if container[key] is ...:
        del container[key]
    path.write_text(
        json.dumps(save) if data.draw(st.integers(0, 20)) else text[: len(str(container))]
    )
    vault.load(FORMAT_1 / "keeper.save")
    before = vault.state_hash()
    try:
        vault.load(path)
    except GraftwoodError as error:
        assert (error.problem.file, vault.state_hash()) == (str(path), before)
    vault.step(20)
    vault.restore(vault.snapshot())
    vault.state_hash()
