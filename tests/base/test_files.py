"""Lines of keys, limits, and writing a file that is locked."""

import errno
import os
import tomllib
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from graftwood import GraftwoodError
from graftwood.base.files import TomlFile, write_atomically
from graftwood.base.toml_lines import lines_of
from tests.helpers import the_problem

TRICKY = '''\
a = """
[[node]]
speed = 1 \\""" ""
""""
b = 'speed = 2'  # speed = 3
when = 1979-05-27 07:32:00.5
[[node]]
text = \'\'\'
speed = 4\'\'\'
other = { speed = 5 }
"spe\\u0065d" = 6
[[node]]
list = [
  [1.5], # ]
  { "a.b" = "#", c . d = [] },
]
[node.data."m:Fear"]
level = 1
'''


@pytest.mark.parametrize(
    ("within", "key", "line"),
    [
        (("node", 0), "speed", 11),
        (("node", 0, "other"), "speed", 10),
        (("node", 1), "speed", 12),
        (("node", 1), "data.m:Fear.level", 18),
        (("node", 1, "list", 1), "a.b", 15),
        (("node", 5), "speed", 7),
        ((), "when", 6),
    ],
)
def test_a_key_has_its_own_line_whatever_stands_above_it(within, key, line):
    assert TomlFile(TRICKY.encode(), "a.toml").key_line(key, within) == line


def paths(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key)
            yield from paths(item, (*path, key))


TEXT = st.text("a1.\"'\\\n#=[]{}, é", max_size=6)
VALUES = st.recursive(
    TEXT | st.floats() | st.datetimes(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=60)
@given(st.dictionaries(TEXT, VALUES, max_size=4), st.booleans())
def test_the_keys_found_are_those_that_tomllib_finds(data, multiline):
    text = tomli_w.dumps(data, multiline_strings=multiline)
    assert set(lines_of(text)) == set(paths(tomllib.loads(text)))


def test_so_they_are_in_the_projects_own_files():
    root = Path(__file__).parents[2]
    for file in [root / "pyproject.toml", *root.glob("scenes/*.toml")]:
        text = file.read_text("utf-8")
        assert set(lines_of(text)) == set(paths(tomllib.loads(text)))


def test_a_problem_in_a_scene_is_not_placed_in_a_text_above_it(play):
    game, _ = play("", 'L Label\ntext = """\n[[node]]\nwidth = 3\n"""\nwidth = "wide"')
    assert the_problem(game).line == 14


@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "[[{}]]", "x = {{ {} = 1 }}", "{}"])
@pytest.mark.parametrize("part", ["a", ' "a" '])
def test_a_key_of_thousands_of_parts_is_refused_unparsed(form, part, monkeypatch):
    monkeypatch.delattr(tomllib, "loads")
    with pytest.raises(GraftwoodError, match=r"a\.toml:2: .*64 deep"):
        TomlFile(("\n" + form.format(".".join([part] * 5000))).encode(), "a.toml")


def test_dots_in_text_and_comments_are_no_key():
    dots = "a." * 500
    assert len(TomlFile(f'# {dots}\nx = "{dots}"\ny = """\n{dots}"""'.encode(), "").data) == 2


@pytest.mark.parametrize("locks", [3, 99])
def test_a_write_waits_for_a_locked_file_and_then_says_so(tmp_path, monkeypatch, locks):
    replace, tries = os.replace, iter(range(locks))

    def as_on_windows(source, target):
        if next(tries, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    monkeypatch.setattr("graftwood.base.files.LOCK_PAUSES", [0] * 5)
    (file := tmp_path / "a.save").write_bytes(b"old")
    if locks == 3:
        write_atomically(file, b"new")
    else:
        with pytest.raises(GraftwoodError, match="close the program"):
            write_atomically(file, b"new")
    assert [f.read_bytes() for f in tmp_path.iterdir()] == [b"new" if locks == 3 else b"old"]
