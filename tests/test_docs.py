"""The manual is complete, its links lead somewhere, and its examples work.

A fenced block whose first line is a comment that names a file (`# scenes/main.toml`) is written
to that file, in an empty game of the page's own. A block named `example.py` is then run there,
and so are the page's tests. Any other block of Python or TOML must at least parse.
"""

import ast
import importlib
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from urllib.parse import unquote

import click
import pytest
from markdown_it import MarkdownIt

from graftwood import Game
from graftwood.runtime import builtin_specs
from tests.compatibility.surface import MODULES, commands

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
STANDING_ALONE = [page for page in PAGES[1:] if page.name not in ("expansion.md", "quests.md")]
"""The examples of those two need the shipped game, and tests/shipped/story runs them."""
FILE_NAME = re.compile(r"(?:#|//) ([\w./-]+\.(?:py|toml|json|txt|csv|glsl))(?::.*)?$")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def tokens(page):
    """With the line of the block that each is in."""
    for token in MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8")):
        for each in (token, *(token.children or ())):
            yield each, token.map[0] + 1 if token.map else 0


def code_in(*pages):
    kinds = ("code_inline", "fence")
    return "\n".join(t.content for page in pages for t, _ in tokens(page) if t.type in kinds)


def lacking(names, text):
    return [name for name in names if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text)]


@pytest.mark.parametrize("module", MODULES)
def test_every_node_type_and_public_name_is_in_the_docs(module):
    assert lacking(importlib.import_module(module).__all__, code_in(*PAGES)) == []


def test_every_hook_is_in_the_docs_and_has_a_docstring():
    specs = {spec.name: spec for spec in builtin_specs().values()}

    assert lacking(specs, code_in(*PAGES)) == []
    assert [name for name, spec in specs.items() if not spec.function.__doc__] == []


def test_every_code_of_a_problem_is_in_the_docs():
    def codes(call):
        """Given by keyword, or as the last argument of a function that makes a problem."""
        given = [each.value for each in call.keywords if each.arg == "code"]
        if re.search(r"problem|Problem|warn", ast.unparse(call.func)):
            given += call.args[-1:]
        texts = (n.value for each in given for n in ast.walk(each) if isinstance(n, ast.Constant))
        return [text for text in texts if re.fullmatch(r"[a-z]+(-[a-z]+)+", str(text))]

    files = (file for folder in ("framework", "mods") for file in (ROOT / folder).rglob("*.py"))
    trees = (ast.parse(file.read_bytes()) for file in files)
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    found = sorted({code for call in calls for code in codes(call)})

    assert "unknown-hook" in found
    assert lacking(found, code_in(ROOT / "docs/problems.md")) == []


def test_every_command_and_option_is_in_the_docs():
    found = dict(commands())
    options = {flag for c in found.values() for p in c.params for flag in p.opts if flag[0] == "-"}

    assert lacking(found, code_in(ROOT / "docs/cli.md")) == []
    assert lacking(sorted(options), code_in(*PAGES)) == []


def test_every_command_has_an_example_in_its_help():
    helps = {path: c.get_help(click.Context(c, terminal_width=500)) for path, c in commands()}

    assert [path for path, text in helps.items() if path not in text] == []


def test_the_readme_links_to_every_page():
    linked = {(ROOT / target.partition("#")[0]).resolve() for target, _ in links(PAGES[0])}

    assert [page.name for page in PAGES[1:] if page.resolve() not in linked] == []


def links(page):
    for token, line in tokens(page):
        target = token.attrs.get("href") or token.attrs.get("src")
        if target and not re.match(r"\w+:", target):
            yield unquote(target), line


def anchors(page):
    """As GitHub makes them from headings."""
    found = [token for token, _ in tokens(page)]
    titles = [found[at + 1].content for at, t in enumerate(found) if t.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@each_page
def test_links_lead_somewhere(page):
    broken = []
    for target, line in links(page):
        path, _, anchor = target.partition("#")
        file = page.parent / path if path else page
        if not file.exists() or (anchor and file.suffix == ".md" and anchor not in anchors(file)):
            broken.append(f"{page.name}:{line}: {target}")

    assert broken == []


@pytest.mark.parametrize("page", STANDING_ALONE, ids=lambda page: page.name)
def test_examples_work(page, folder, write, monkeypatch):
    monkeypatch.chdir(folder)
    write("scenes/main.toml", '[[node]]\nname = "Main"\ntype = "Node2D"\n')
    for token, line in tokens(page):
        if token.type != "fence":
            continue
        in_place = "\n" * line + token.content  # so that an error gives the page's own line
        if token.info == "python":
            compile(in_place, page, "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        elif token.info == "toml":
            tomllib.loads(in_place)
        if named := FILE_NAME.match(token.content.partition("\n")[0]):
            write(named[1], token.content)
            if named[1] == "example.py":
                runpy.run_path("example.py", run_name="__main__")

    with Game(folder) as game:
        game.step(10)
        assert [str(problem) for problem in game.problems] == []
    if any(folder.rglob("test_*.py")):
        result = subprocess.run([sys.executable, "-Pm", "pytest"], capture_output=True, text=True)
        assert result.returncode == 0, result.stdout


def test_the_readmes_mod_does_what_it_says_in_the_shipped_game(folder, write, start):
    for name in ("mods", "scenes"):
        shutil.copytree(ROOT / name, folder / name, dirs_exist_ok=True)
    blocks = [token.content for token, _ in tokens(PAGES[0]) if token.type == "fence"]
    files = {m[1]: text for text in blocks if (m := FILE_NAME.match(text.partition("\n")[0]))}
    assert sum(text.count("\n") - 1 for text in files.values()) < 20
    game = start()

    def after(frames, turn="89"):
        for path, text in files.items():
            write(path, text.replace("89", turn))
        game.refresh()
        game.step(frames)
        return game.get_node("My wasp").place - game.get_node("Hero").place

    places = [after(20) for _ in range(20)]
    assert len({(place.x > 0, place.z > 0) for place in places}) == 4
    assert max(place.flat().length() for place in places) < 3
    fled = after(30, "180").flat().length()
    assert fled > places[-1].flat().length() + 0.5
    assert game.problems == []

    after(1, "180(,")
    assert [(Path(p.file).name, p.line) for p in game.problems] == [("__init__.py", 7)]
    assert game.get_node("My wasp").velocity.length() > 0

    shutil.rmtree(folder / "mods/wasp")
    game.refresh()
    game.step()
    assert (game.root.get_node_or_null("My wasp"), game.problems) == (None, [])
