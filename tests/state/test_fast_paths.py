"""The shortcuts of snapshots, keyframes and saves give what the general way gives."""

import json
from random import Random

import numpy as np
import pytest

from graftwood import GraftwoodError, Vector2
from graftwood.game import runtime_of
from graftwood.state import tables
from graftwood.state.encoding import Encoder
from graftwood.state.migration import Migration
from graftwood.state.restore import try_restoring
from graftwood.state.saves import to_json
from graftwood.state.snapshot import capture
from graftwood.timeline.moments import Packed
from tests.helpers import edit

CROWD = """
class Mood(enum.IntEnum):
    CALM = 0

class Pair(NamedTuple):
    a: Any = 0
    b: Any = 0

@dataclass
class Note:
    text: Any = ""

class Fragile: ...
value_kind(Fragile, save=lambda each: 1, load=lambda data: 1 / 0)

class Ant(Node2D):
    load: Any = 0
    home: Any = None
    trail: Any = []
    def _process(self, dt):
        self.x += 1
    def hear(self, *what): ...

class Hill(Node):
    ants: int = 0
    def _ready(self):
        for number in range(self.ants):
            self.add_child(Ant(y=number))
"""
MANY = tables._MANY + 20  # noqa: SLF001
FIELDS = ("load", "home", "trail")


def any_value(chance, game, earlier, depth=0):
    """Many are equal to a default without being it, and some are held twice."""
    module, ants = game.mods["m"].module, game.get_node("Hill").get_children()
    leaves = [0, 0.0, -0.0, False, None, "", 7, module.Mood.CALM, np.zeros(1), (), Vector2(1, 2)]
    leaves += [[], {}, chance.choice(ants), module.Ant(), *earlier[-3:]]
    if depth == 2 or chance.random() < 0.5:
        return chance.choice(leaves)
    a, b = (any_value(chance, game, earlier, depth + 1) for _ in range(2))
    earlier.append(chance.choice([[a, b], (a,), {"k": a}, module.Pair(a, b), module.Note(a)]))
    return earlier[-1]


def meddle(chance, game):
    """Change a few ants among many, so that a sample of them is likely to miss it."""
    earlier, hill = [], game.get_node("Hill")
    for ant in chance.sample(hill.get_children(), 14):
        value = any_value(chance, game, earlier)
        match chance.randrange(9):
            case 0:
                ant.data(game.mods["m"].module.Note).text = value
            case 1:
                ant.ready.connect(ant.hear, value)
            case 2:
                ant.add_to_group("lost")
            case 3:
                hill.move_child(ant, 0)
            case _:
                setattr(ant, chance.choice(FIELDS), value)
    game.checkpoint()


def text(snapshot):
    """With every default spelt out. It tells 0 from 0.0, -0.0 and False, as `==` does not."""
    rows = [
        row | {"fields": snapshot["types"][row["type"]]["defaults"] | row["fields"]}
        for row in snapshot["nodes"]
    ]
    return json.dumps(json.loads(to_json(snapshot | {"nodes": rows})), sort_keys=True)


class NothingIsFlat(dict):
    """But for the two that are never shared, which the general way would share."""

    def __setitem__(self, cls, form):
        pass


def general_snapshot(game, monkeypatch):
    visit = Encoder.visit

    def by_kind(encoder, value, depth):
        is_empty_tuple = type(value) is tuple and not value
        vars(encoder)["_flat"] = NothingIsFlat(
            {Vector2: "vector", tuple: is_empty_tuple and "tuple"}
        )
        return visit(encoder, value, depth)

    with monkeypatch.context() as patch:
        patch.setattr(tables, "_MANY", 10**9)
        patch.setattr(Encoder, "visit", by_kind)
        return game.snapshot()


@pytest.mark.parametrize("seed", range(4))
def test_a_keyframe_of_a_crowd_is_its_snapshot_across_a_reload_and_a_rewind(
    play, monkeypatch, seed
):
    game, file = play(CROWD, f"Hill m:Hill\nants = {MANY}", record=True)
    chance, runtime = Random(seed), runtime_of(game)

    def reload():
        edit(file, "    home:", "    legs: int = 6\n    home:")
        game.refresh()

    for change in (game.step, reload, lambda: game.rewind(2)):
        meddle(chance, game)
        game.step(3)
        change()
        expected = text(general_snapshot(game, monkeypatch))
        keyframe = Packed(capture(runtime.tree, runtime.chance, indexed=True), later=True)
        assert text(game.snapshot()) == expected

        for ant in game.get_node("Hill").get_children():  # before it is packed
            for value in (getattr(ant, name) for name in FIELDS):
                if type(value) is list:
                    value.append(1)
        assert text(keyframe.unpack()) == expected
        game.restore(keyframe.unpack())
    assert game.problems == []


def test_one_value_in_a_crowd_that_only_equals_the_rest_is_kept_as_it_is(play):
    game, _ = play(CROWD, f"Hill m:Hill\nants = {MANY}")
    ant = game.get_node("Hill").get_children()[-2]
    for value in (0.0, -0.0, False, game.mods["m"].module.Mood.CALM, np.zeros(1)):
        ant.load = value
        game.restore(game.snapshot())
        assert repr(ant.load) == repr(value)


@pytest.mark.parametrize("new", ["text: Any = ''", "text: Any = 0", "size: int = 1"])
def test_a_load_gives_flat_records_as_it_gives_others_also_after_an_edit(play, monkeypatch, new):
    game, file = play(CROWD, "Hill m:Hill\nants = 20")
    chance = Random(2)
    for _ in range(8):
        meddle(chance, game)
    saved = game.snapshot()
    edit(file, 'text: Any = ""', new)
    game.refresh()

    game.restore(saved)
    quick = text(game.snapshot())
    monkeypatch.setattr(Migration, "_flat_record", lambda migration, record: None)
    game.restore(saved)

    assert text(game.snapshot()) == quick


def test_a_stray_attribute_and_a_deleted_field_are_found_in_a_crowd(play):
    game, _ = play(CROWD, f"Hill m:Hill\nants = {MANY}")
    ants = game.get_node("Hill").get_children()
    ants[-2].hear = None
    del ants[-3].load

    game.snapshot()

    assert [problem.code for problem in game.problems] == ["bad-value", "undeclared-attribute"]
    assert ants[-3].load == 0


def test_the_trial_before_a_save_refuses_just_what_a_load_would(play):
    game, _ = play(CROWD, "Hill m:Hill\nants = 20")
    chance, tree, module = Random(1), runtime_of(game).tree, game.mods["m"].module
    start, outcomes = game.snapshot(), set()

    def is_refused(snapshot, is_fresh):
        try:
            try_restoring(tree, snapshot, is_fresh)
        except GraftwoodError:
            return True
        return False

    for _ in range(60):
        meddle(chance, game)
        ant, bad = chance.choice(game.get_node("Hill").get_children()), module.Fragile()
        bad = chance.choice([bad, [bad], module.Pair(bad), {1: (bad,)}, module.Ant(load=bad)])
        match chance.randrange(7):
            case 0:
                ant.load = bad
            case 1:
                ant.data(module.Note).text = bad
            case 2:
                ant.ready.connect(ant.hear, bad)
            case 3:
                ant.after(1, ant.hear, bad)
            case 4:
                game.root.get_parent().remove_child(game.root)
        snapshot = game.snapshot()

        outcomes.add(refused := is_refused(json.loads(to_json(snapshot)), is_fresh=False))
        assert is_refused(snapshot, is_fresh=True) == refused
        game.restore(start)
    assert outcomes == {True, False}
