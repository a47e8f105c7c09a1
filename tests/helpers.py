"""Small tools for tests that edit a running game."""

import textwrap
import time

from graftwood.game import runtime_of

HEAD = """\
import enum
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from graftwood import *
"""


def code(body):
    """A mod's source, after four lines that import all it could need."""
    return HEAD + textwrap.dedent(body).lstrip("\n")


def scene(*nodes, root='name = "World"\ntype = "Node2D"'):
    """A scene's text. Each node is "Name type", then any lines of its own."""
    text = f"format = 1\n\n[[node]]\n{root}\n"
    for node in nodes:
        first, _, rest = node.partition("\n")
        name, kind = first.split()
        text += f'\n[[node]]\nname = "{name}"\ntype = "{kind}"\n{rest}\n'
    return text


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text, f"{file} has no {old!r}"
    file.write_text(text.replace(old, new), "utf-8", newline="\n")


def line_of(file, text):
    lines = file.read_text("utf-8").splitlines()
    return next(n for n, line in enumerate(lines, 1) if text in line)


def until(game, condition, seconds=20):
    """Play on until the watcher has brought `condition` about."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"never happened; problems: {game.problems}"
        game.step()
        time.sleep(0.002)


def the_problem(game):
    assert len(game.problems) == 1, game.problems
    return game.problems[0]


def notices(game):
    return [notice.text for notice in runtime_of(game).problems.notices]
