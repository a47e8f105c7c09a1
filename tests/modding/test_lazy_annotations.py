import sys

import pytest

pytestmark = pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are lazy from 3.14")

SOURCE = """
from dataclasses import dataclass
from typing import TYPE_CHECKING

from graftwood import Node, hookimpl

if TYPE_CHECKING:
    from graftwood import Game

@dataclass
class Note:
    about: Bat | None = None

class Bat(Node):
    friend: Bat | None = None
    notes: list[Note] = []
    if TYPE_CHECKING:
        no_field: int

    def _process(self, delta: Later) -> None:
        self.notes.append(Note(self))

class Later: ...

@hookimpl
def on_frame(game: Game) -> None:
    game.autoload(Bat).friend = game.autoload(Bat)
"""


def test_an_annotation_may_name_what_is_not_defined_yet(write, write_mod, start, tmp_path):
    write_mod("cave", SOURCE, 'autoload = ["Bat"]')
    write("scenes/main.toml", '[[node]]\nname = "Main"\ntype = "Node"')
    game = start(strict=True)
    game.step()
    game.save(tmp_path / "one.save")
    write_mod("cave", SOURCE + "EDITED = True", 'autoload = ["Bat"]')
    game.refresh()
    game.load(tmp_path / "one.save")

    bat = game.autoload(game.mods["cave"].module.Bat)
    assert bat.friend is bat and [note.about for note in bat.notes] == [bat]
    assert not hasattr(bat, "no_field")
