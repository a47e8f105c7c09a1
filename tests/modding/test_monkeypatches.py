"""A plain monkeypatch neither stacks nor outlives its mod, and gets a warning with the fix."""

import shutil

import pytest

from graftwood import Callback
from tests.helpers import code, edit, line_of, scene, the_problem

OGRES = """
MOVES = ["stomp"]
PRICES = {"club": 1, "sets": {"a": [1]}}
TAGS = {"big"}
SPEED = 2

def loot():
    return 10

def register(move):
    MOVES.append(move)

class Queen(Node2D):
    health: int = 10
    SIZE = 1

    def power(self, base=3):
        return base

def facts(queen):
    return repr(
        (queen.power(), Queen.SIZE, loot(), MOVES, PRICES, sorted(TAGS), SPEED, Queen().health)
    )
"""
HEAD = "from mods import ogres\nfrom mods.ogres import Queen, MOVES\n"
POWER = "old = Queen.power\nQueen.power = lambda self: old(self) + 1"


@pytest.fixture
def meddle(write, write_mod):
    write_mod("ogres", code(OGRES), "[settings]\nspeed = 2")
    write("scenes/main.toml", scene("Queen ogres:Queen"))

    def meddle(source, id="rage"):
        return write_mod(id, f"{HEAD}{source}\n", 'requires = ["ogres"]') / "__init__.py"

    return meddle


def facts(game):
    return game.mods["ogres"].module.facts(game.get_node("Queen"))


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (POWER, "`@around(Queen.power)` above `def wrapper(original, self, base=3)`"),
        ("setattr(Queen, 'power', lambda self: 9)", "@around(Queen.power)"),
        ("old = ogres.loot\nogres.loot = lambda: old() + 1", "@around(loot)"),
        ("ogres.loot.__code__ = (lambda: 7).__code__", "@around(loot)"),
        ("Queen.power.__defaults__ = (5,)", "@around(Queen.power)"),
        ("Queen.SIZE += 1", "patch.toml"),
        ("Queen.health = 50", '`health = ...` under [defaults."ogres:Queen"]'),
        ("ogres.SPEED *= 2", "`speed = ...` under [settings.ogres]"),
        ("MOVES.append('roar')", "MOVES"),
        ("MOVES += ['roar']", "MOVES"),
        ("ogres.PRICES['club'] += 1", "PRICES"),
        ("del ogres.PRICES['club']", "PRICES"),
        ("ogres.PRICES['sets']['a'].append(2)", "PRICES"),
        ("ogres.TAGS.add('mean')", "TAGS"),
    ],
)
def test_it_holds_once_however_often_it_is_saved_and_goes_with_its_mod(
    meddle, start, source, advice
):
    game = start()
    plain = facts(game)
    file = meddle(source)
    game.refresh()
    patched = facts(game)
    assert patched != plain
    for number in range(2):
        meddle(f"{source}\n# {number}")
        game.refresh()
        assert facts(game) == patched
    [warning] = game.warnings
    assert (warning.code, warning.mod, game.problems) == ("monkeypatch", "rage", [])
    assert warning.line == line_of(file, source.splitlines()[-1]) and advice in warning.message

    shutil.rmtree(file.parent)
    game.refresh()
    assert (facts(game), game.warnings) == (plain, [])


def test_the_first_of_two_can_be_taken_out_from_under_the_second(meddle, start):
    first = meddle(POWER, "a")
    meddle(POWER.replace("+ 1", "* 10"), "b")
    game = start()
    assert game.get_node("Queen").power() == 40

    shutil.rmtree(first.parent)
    game.refresh()
    assert game.get_node("Queen").power() == 30


def test_an_import_that_fails_halfway_leaves_the_last_good_patch(meddle, start):
    file = meddle(POWER)
    game = start()
    good = facts(game)
    edit(file, "+ 1", "+ 5\nMOVES.clear()\n1 / 0")
    game.refresh()

    assert (facts(game), the_problem(game).mod) == (good, "rage")


def test_what_a_mod_registers_through_another_is_undone_and_gets_no_warning(meddle, start):
    file = meddle("ogres.register('roar')")
    game = start()
    moves = game.mods["ogres"].module.MOVES
    moves.append("learnt in play")
    edit(file, "roar", "growl")
    game.refresh()
    assert (sorted(moves), game.warnings) == (["growl", "learnt in play", "stomp"], [])

    shutil.rmtree(file.parent)
    game.refresh()
    assert moves == ["stomp", "learnt in play"]


def test_a_callback_that_is_patched_in_runs_until_its_mod_goes(meddle, start):
    game = start()
    game.step()
    file = meddle("def sink(self, dt):\n    self.y += 1\nQueen._process = sink")
    game.refresh()
    game.step(2)
    shutil.rmtree(file.parent)
    game.refresh()
    game.step(2)

    assert (game.get_node("Queen").y, game.problems) == (2, [])


@pytest.mark.parametrize("source", [POWER, "def more(self):\n    self.x += 1\nQueen.power = more"])
def test_a_method_that_is_patched_in_can_still_be_a_callback(meddle, start, source):
    meddle(source)
    game = start(strict=True)

    assert Callback.of(game.get_node("Queen").power).name == "power"


def test_a_patched_game_saves_and_rewinds(meddle, start, tmp_path):
    meddle("def sink(self, dt):\n    self.y += len(MOVES)\nQueen._process = sink\nMOVES.append(1)")
    game = start(record=True)
    game.step(10)
    game.save(tmp_path / "slot")
    game.rewind(4)
    assert game.get_node("Queen").y == 12

    game.load(tmp_path / "slot")
    game.step()
    assert (game.get_node("Queen").y, game.problems) == (22, [])


@pytest.mark.parametrize(("field", "plain"), [("health", 10), ("x", 0.0)])
def test_a_value_given_to_a_field_is_its_default_and_play_is_still_saved(
    meddle, start, tmp_path, field, plain
):
    game = start(record=True)
    queen = game.get_node("Queen")
    file = meddle(f"Queen.{field} = 50")
    game.refresh()
    assert getattr(queen, field) == getattr(start().get_node("Queen"), field) == 50
    assert type(getattr(queen, field)) is type(plain)

    setattr(queen, field, 7)
    game.checkpoint()
    game.save(tmp_path / "a.save")
    game.step(5)
    setattr(queen, field, 8)
    game.rewind(2)
    assert getattr(queen, field) == 7
    other = start()
    other.load(tmp_path / "a.save")
    assert (getattr(other.get_node("Queen"), field), other.problems) == (7, [])

    shutil.rmtree(file.parent)
    game.refresh()
    assert getattr(queen, field) == 7
    assert getattr(game.mods["ogres"].module.Queen(), field) == plain


def test_patches_start_from_a_value_given_to_a_field(meddle, write_mod, start):
    meddle("class Heir(Queen): pass\nQueen.health = 50")
    write_mod("zeal", files={"patch.toml": '[defaults."rage:Heir"]\nhealth."$add" = 1'})
    game = start()
    assert (game.get_node("Queen").health, game.mods["rage"].module.Heir().health) == (50, 51)


def test_a_signal_given_to_a_class_works(meddle, start):
    meddle("from graftwood import Signal\nQueen.crowned = Signal()")
    game = start()
    queen = game.get_node("Queen")
    queen.crowned.connect(queen.queue_free)
    queen.crowned.emit()
    assert queen.is_queued_for_deletion()


def test_a_value_that_cannot_be_copied_is_no_default(meddle, start):
    meddle("Queen.health = (n for n in [1])")
    game = start()
    game.restore(game.snapshot())
    assert "It hides a field" in game.warnings[0].message and game.problems == []
