"""Manifests as people save them, and sets of mods."""

import shutil
import zipfile

import pytest

from graftwood import Game, GraftwoodError
from tests.helpers import the_problem


def test_dependencies_load_first_then_ids(write_mod, start):
    write_mod("a", manifest='requires = "z>=1"\noptional = ["m", "absent"]')
    for name in "bmz":
        write_mod(name)
    assert list(start(strict=True).mods) == ["b", "m", "z", "a"]


def test_every_form_of_import_reaches_a_declared_mod(write_mod, start):
    write_mod("caves", "DARK = 1", files={"deep/__init__.py": "", "deep/pit.py": "DEPTH = 2"})
    write_mod(
        "bats",
        """
        import mods.caves.deep.pit
        import mods.caves as alias
        from mods import caves
        from mods.caves import DARK
        from mods.caves.deep import pit
        from .tools.flight import WOBBLE
        from mods.bats.tools import flight
        try:
            import mods.absent
        except ImportError:
            ABSENT = True
        ALL = mods.caves.deep.pit.DEPTH, alias.DARK, caves.DARK, DARK, pit.DEPTH, flight.WOBBLE
        """,
        'requires = ["caves"]\noptional = ["absent"]',
        {"tools/flight.py": "WOBBLE = 3"},
    )
    module = start(strict=True).mods["bats"].module
    assert (module.ALL, module.ABSENT) == ((2, 1, 1, 1, 2, 3), True)


def test_an_undeclared_import_says_what_to_declare(write_mod, start):
    write_mod("a")
    write_mod("b", "\nX = 1\nfrom mods.a import Y")
    problem = the_problem(start())
    assert (problem.mod, problem.line, 'add "a" to `requires`' in problem.message) == ("b", 2, True)


def test_names_in_mods_clash_with_nothing(write_mod, start):
    for name in ("json", "other"):
        source = "import json\nfrom .util import WHO\nTEXT = json.dumps(WHO)"
        write_mod(name, source, files={"util.py": f"WHO = '{name}'"})
    assert [mod.module.TEXT for mod in start(strict=True).mods.values()] == ['"json"', '"other"']


def test_a_mod_reads_its_own_files_and_is_reloaded_when_they_change(write_mod, write, start):
    source = "from graftwood import this_mod\nTEXT = this_mod().read('a.txt')"
    write_mod("m", source, files={"a.txt": "one"})
    game = start(strict=True)
    write("mods/m/a.txt", "two")
    game.refresh()
    assert game.mods["m"].module.TEXT == b"two"


def test_a_missing_dependency_holds_back_only_its_chain_until_it_comes(write_mod, start):
    write_mod("a", manifest='requires = ["b"]')
    write_mod("b", manifest='requires = ["c>=2"]')
    write_mod("free")
    game = start()
    assert list(game.mods) == ["free"]
    chain = next(problem for problem in game.problems if problem.mod == "a")
    assert 'needs "b", which needs "c>=2", which is not installed' in chain.message
    assert chain.line == 3
    write_mod("c")
    game.refresh()
    assert any("version 1.0.0 is installed" in problem.message for problem in game.problems)
    write_mod("c", version="2.0")
    game.refresh()
    assert (list(game.mods), game.problems) == (["c", "b", "a", "free"], [])


def test_a_conflict_holds_back_the_mod_that_declares_it(write_mod, start):
    write_mod("a", manifest='conflicts = ["b<2"]')
    write_mod("b")
    game = start()
    assert (list(game.mods), 'conflicts with "b<2"' in the_problem(game).message) == (["b"], True)
    write_mod("b", version="2")
    game.refresh()
    assert (list(game.mods), game.problems) == (["a", "b"], [])


def test_a_cycle_is_printed(write_mod, start):
    for name, other in ("ab", "bc", "ca"):
        write_mod(name, manifest=f'requires = ["{other}"]')
    write_mod("free")
    game = start()
    assert list(game.mods) == ["free"]
    assert any(ring in game.problems[0].message for ring in ("a -> b -> c", "b -> c -> a"))


def test_the_same_id_twice_names_both_paths_and_the_running_one_runs_on(write_mod, folder, start):
    home = write_mod("a", "X = 1")
    game = start()
    shutil.copytree(home, folder / "mods/a copy")
    game.refresh()
    assert f"{home} and {home} copy" in the_problem(game).message
    assert (game.mods["a"].path, list(start().mods)) == (str(home), [])
    shutil.rmtree(home)
    game.refresh()
    assert (game.mods["a"].path, game.problems) == (f"{home} copy", [])


def test_a_disabled_mod_is_no_problem_but_its_dependents_say_why(write_mod, write, start):
    write_mod("a", "raise SystemExit")
    write_mod("b", manifest='requires = "a"')
    write("pyproject.toml", '[tool.graftwood]\ndisabled = ["a"]')
    assert 'needs "a", which is disabled' in the_problem(start()).message


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ('graftwood = ">=99"', "needs Graftwood >=99"),
        ('python = ["no-such-package>=2", "numpy"]', 'pip install "no-such-package>=2"'),
        ('require = ["b"]', 'Did you mean "requires"'),
        ('requires = ["b => 1"]', "not a range"),
        ('requires = ["my-mod"]', "names no mod"),
        ("requires = 3", "list of text"),
        ('autoload = ["Nope"]', "not a node class"),
        ('input = {jump = "spcae"}', 'Did you mean "space"'),
        ("name = True", "lower case"),
    ],
)
def test_a_slip_in_a_manifest_names_its_line(write_mod, start, line, advice):
    home = write_mod("a", manifest=line)
    game = start()
    problem = the_problem(game)
    assert (problem.mod, problem.file, problem.line) == ("a", str(home / "mod.toml"), 3)
    assert (advice in problem.message, list(game.mods)) == (True, []), problem


@pytest.mark.parametrize("written", ["My-Bats", "my bats.", "\uff4dy_bats"])
def test_an_id_that_could_not_be_imported_is_refused_with_one_that_could(write, start, written):
    write("mods/a/mod.toml", f'id = "{written}"\nversion = "1"')
    assert 'such as "my_bats"' in the_problem(start()).message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
def test_marks_and_line_ends_read_as_the_clean_file(write, start, encoding):
    files = {
        "mods/bats-main (1)/mod.toml": 'id = "bats"\nversion = 1.0\nauthors = "Zoë"\n',
        "mods/bats-main (1)/__init__.py": 'WORD = """é\n"""\n',
        "scenes/main.toml": '[[node]]\nname = "Café"\ntype = "Node2D"\nx = 10\n',
        "pyproject.toml": '[tool.graftwood]\ntitle = "Été"\n',
    }
    for path, text in files.items():
        write(path, text.replace("\n", "\r\n").encode(encoding))
    game = start(strict=True)
    assert (game.mods["bats"].version, game.mods["bats"].module.WORD) == ("1.0", "é\n")
    assert (game.root.name, game.root.x, game.config.title) == ("Café", 10.0, "Été")


def test_a_version_that_toml_would_shorten_asks_for_quotes(write, start):
    write("mods/a/mod.toml", 'id = "a"\nversion = 1.10')
    assert 'Put it in quotes: "1.10"' in the_problem(start()).message


def test_python_with_no_manifest_gets_the_two_lines_to_add(write, start):
    write("mods/bats/__init__.py", "X = 1")
    assert the_problem(start()).message.endswith('id = "bats"\nversion = "1.0.0"')


def test_a_hand_made_zip_loads_under_the_id_in_its_manifest(folder, start):
    with zipfile.ZipFile(folder / "mods/download.zip", "w") as archive:
        archive.writestr("bats-main\\mod.toml", 'id = "bats"\nversion = "1"')
        archive.writestr("bats-main\\__init__.py", "X = 1")
        archive.writestr("__MACOSX/bats-main/._mod.toml", "junk")
    assert start(strict=True).mods["bats"].module.X == 1


def test_a_file_past_the_limit_is_refused_unread(write_mod, start):
    with (write_mod("a") / "film.bin").open("wb") as film:
        film.truncate(300 << 20)
    assert "the limit is 256 MB" in the_problem(start()).message


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("[tool.graftwood]\nwindow = 800", "width and a height"),
        ('[tool.graftwood]\nmainscene = "a"', 'Did you mean "main_scene"'),
        ('[project]\n[tool.graftwod]\ntitle = "a"', "Did you mean [tool.graftwood]"),
    ],
)
def test_a_slip_in_the_games_settings_names_its_line(write, start, text, advice):
    file = write("pyproject.toml", text)
    problem = the_problem(start())
    assert (problem.file, problem.line, advice in problem.message) == (str(file), 2, True)


def test_a_folder_that_is_not_there_is_refused(tmp_path):
    with pytest.raises(GraftwoodError, match="no such folder"):
        Game(tmp_path / "nope")
