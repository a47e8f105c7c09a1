"""A mistake in a mod's `value_kind` costs no value."""

import pytest

from tests.helpers import edit, line_of, the_problem

BOX = """
class Box:
    def __init__(self, n=0): self.n = n
def to_data(box): return box.n
def from_data(n): return Box(n)
value_kind(Box, save=to_data, load=from_data)

class Shelf(Node):
    box: object = None
    def _ready(self): self.box = Box(42)
"""


def is_whole(game):
    game.restore(game.snapshot())
    box = game.get_node("Shelf").box
    return (type(box), box.n, game.problems) == (game.mods["m"].module.Box, 42, [])


def test_a_load_that_returns_nothing_is_held_back(play):
    game, file = play(BOX, "Shelf m:Shelf")

    edit(file, "return Box(n)", "Box(n)")
    game.refresh()

    assert the_problem(game).line == line_of(file, "def from_data")
    assert game.get_node("Shelf").box.n == 42


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("return box.n", "box.n"),
        ("return box.n", "1 / 0"),
        ("value_kind(", "dict(); (lambda *a, **k: 0)("),
    ],
)
def test_a_value_that_cannot_be_saved_is_reported_and_whole_once_that_is_fixed(play, right, wrong):
    game, file = play(BOX.replace(right, wrong), "Shelf m:Shelf")
    game.snapshot()
    assert the_problem(game).code == "unsaved-value"

    edit(file, wrong, right)
    game.refresh()

    assert is_whole(game)
