"""Rules of the house that no linter checks."""

import ast
import inspect
import re
from collections import Counter
from pathlib import Path

from tests.compatibility.surface import members, public_things

ENGINE = Path(__file__).parents[1] / "framework/graftwood"
FILES = [file for file in ENGINE.rglob("*.py") if "templates" not in file.parts]
FOR_BASE_TYPES = {"_notify_", "_advance_", "_paint_", "_validate_", "_added_"}


def nodes_in(files):
    return [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]


def test_no_two_classes_of_the_engine_share_a_name():
    tops = (node for file in FILES for node in ast.parse(file.read_bytes()).body)
    names = Counter(node.name for node in tops if isinstance(node, ast.ClassDef))

    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []


def test_every_public_function_class_and_member_has_a_docstring():
    things = {name: thing for name, thing in public_things().items() if callable(thing)}
    for name, cls in list(things.items()):
        if isinstance(cls, type):
            fields = cls._layout_.all if hasattr(cls, "_layout_") else ()
            things |= {
                f"{name}.{key}": getattr(cls, key)
                for key, member in members(cls).items()
                if key[0] != "_"
                and key not in fields
                and isinstance(member, property | classmethod | staticmethod | type(nodes_in))
            }
    texts = {name: inspect.getdoc(thing) or "" for name, thing in things.items()}

    assert [n for n, text in texts.items() if re.fullmatch(r"([A-Z]+-?\d+\W*)*", text)] == []


def test_only_game_py_reaches_behind_the_face_of_a_game():
    reaching = re.compile(r"\bgame\._[a-z]")

    assert [
        f.name for f in FILES if f.name != "game.py" and reaching.search(f.read_text("utf-8"))
    ] == []


def test_the_kits_use_no_inner_member_of_the_engine():
    kits = [file for file in FILES if file.parent.name in ("overworld", "tactics")]
    nodes = nodes_in(kits)
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)}
    own |= {n.target.id for n in nodes if isinstance(n, ast.AnnAssign) and hasattr(n.target, "id")}
    own |= {f"_{name}_" for name in own}  # the reserved form of their own hooks and members
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}

    assert {name for name in used if re.fullmatch(r"_[a-z]\w*_", name)} - own <= FOR_BASE_TYPES
