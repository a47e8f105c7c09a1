"""A damaged save is refused, and the one before it is there to load."""

import json
import random

import pytest

from graftwood import GraftwoodError
from tests.helpers import edit, the_problem

COUNTER = "class Clock(Node):\n    n: int = 0\n    def _process(self, dt): self.n += 1"


@pytest.fixture
def game(play):
    return play(COUNTER, "Clock m:Clock")[0]


def test_no_flipped_bit_or_cut_loads_as_another_state(game, tmp_path):
    game.step(1234)
    game.save(path := tmp_path / "a.save")
    data, state, chance = path.read_bytes(), game.state_hash(), random.Random(1)
    refused = 0
    for _ in range(300):
        at = chance.randrange(len(data) if chance.random() < 0.8 else 120)
        flipped = data[:at] + bytes([data[at] ^ 1 << chance.randrange(8)]) + data[at + 1 :]
        path.write_bytes(flipped if chance.random() < 0.9 else data[:at])
        try:
            game.load(path)
        except GraftwoodError:
            refused += 1
        assert game.state_hash() == state
    assert refused > 290


def test_a_save_that_an_editor_has_only_laid_out_anew_loads(game, tmp_path):
    game.step(5)
    game.save(path := tmp_path / "a.save")
    text = json.dumps(json.loads(path.read_bytes()), indent=2).replace("\n", "\r\n")
    path.write_bytes(text.encode("utf-8-sig"))
    game.step(5)

    game.load(path)

    assert game.get_node("Clock").n == 5


def test_the_save_before_is_kept_and_offered_and_a_damaged_one_never_replaces_it(game):
    path = game.user_folder / "quick.save"
    for _ in range(2):
        game.step(10)
        game.quick_save()
    edit(path, '"n":20', '"n":90')
    with pytest.raises(GraftwoodError, match=r"The save before it is quick\.save\.previous"):
        game.load(path)
    with pytest.raises(GraftwoodError, match="Quick load again"):
        game.quick_load()
    game.quick_load()
    assert game.get_node("Clock").n == 10

    game.step(5)
    game.quick_save()
    game.load(path.with_name("quick.save.previous"))
    assert game.get_node("Clock").n == 10


def test_a_save_that_could_not_be_loaded_is_not_written(play, tmp_path):
    source = """
    class Box: ...
    value_kind(Box, save=lambda box: 1, load=lambda data: 1 / 0)
    class Shelf(Node):
        box: object = None
        def fill(self):
            self.box = Box()
            self.game.quick_save()
    """
    game, _ = play(source, "Shelf m:Shelf")
    game.quick_save()
    before = (game.user_folder / "quick.save").read_bytes()

    game.call_deferred(game.get_node("Shelf").fill)
    game.step()

    assert "could not be loaded again" in the_problem(game).message
    assert (game.user_folder / "quick.save").read_bytes() == before
