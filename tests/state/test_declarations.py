"""Declarations that once lost or rewrote state."""

import sys

import pytest

from graftwood import GraftwoodError
from tests.helpers import edit, line_of, the_problem

POWERS = """
class Power(enum.Flag):
    JUMP = enum.auto()
    SWIM = enum.auto()
    ALL = JUMP | SWIM
class Hero(Node):
    powers: Power = Power(0)
"""


@pytest.mark.parametrize("written", ['"JUMP|SWIM"', '["jump", "SWIM"]', '"ALL"', "3"])
def test_flags_in_a_scene_go_by_name_and_a_group_may_grow(play, tmp_path, written):
    game, file = play(POWERS, f"Hero m:Hero\npowers = {written}", strict=True)
    game.save(tmp_path / "a.save")

    edit(file, "    ALL = JUMP", "    FLY = enum.auto()\n    ALL = FLY | JUMP")
    edit(file, "    JUMP =", "    DIG = enum.auto()\n    JUMP =")
    game.refresh()
    game.load(tmp_path / "a.save")

    assert game.get_node("Hero").powers.name == "JUMP|SWIM"
    game.save_scene(tmp_path / "a.toml")
    assert 'powers = "JUMP|SWIM"' in (tmp_path / "a.toml").read_text()


COUNTED = """
import itertools
numbers = itertools.count(START)
@dataclass
class Tag:
    number: int = field(default_factory=lambda: next(numbers))
    words: list = field(default_factory=lambda: ["old"])
class Box(Node):
    serial: int = field(default_factory=lambda: next(numbers))
    tag: Tag = Tag()
    # more
"""


def test_a_factory_that_varies_rewrites_nothing_and_a_constant_one_is_a_default(play):
    game, file = play(COUNTED.replace("START", "0"), "A m:Box", "B m:Box", strict=True)
    boxes = [game.get_node(name) for name in "AB"]
    before = [(box.serial, box.tag.number) for box in boxes]
    assert boxes[0].serial != boxes[1].serial

    edit(file, "count(0)", "count(100)")
    edit(file, "# more", "extra: int = field(default_factory=lambda: next(numbers))")
    game.refresh()

    assert [(box.serial, box.tag.number) for box in boxes] == before
    assert boxes[0].extra != boxes[1].extra
    boxes[0].tag.number = -1
    edit(file, '"old"', '"new"')
    game.refresh()
    assert (boxes[0].tag.number, boxes[0].tag.words) == (-1, ["new"])


@pytest.mark.parametrize(
    ("member", "is_shared"),
    [
        ("stats = Stats()", True),
        ("grid = numpy.zeros(3)", True),
        ("trail = collections.deque()", True),
        ("bag = ['rope']\n    def take(self): self.bag.append(1)", True),
        ("moves = ['bite']", False),
        ("GRID = numpy.zeros(3)", False),
        ("stats: 'ClassVar[Stats]' = Stats()", False),
    ],
)
def test_a_mutable_class_attribute_gets_a_warning_with_the_fix(play, member, is_shared):
    source = "import collections, numpy\n@dataclass\nclass Stats:\n    hp: int = 1\n"
    game, file = play(f"{source}class Bat(Node):\n    {member}", strict=True)

    found = [(w.code, w.line, "To make it a field" in w.message) for w in game.warnings]
    assert found == [("shared-attribute", line_of(file, "class Bat"), True)] * is_shared


LIBRARY = """
import dataclasses
made = []
@dataclasses.dataclass
class Log:
    path: str = ""
    def __post_init__(self): made.append(self.path)
"""


@pytest.fixture
def library(write, monkeypatch):
    monkeypatch.syspath_prepend(write("../site/some_library.py", LIBRARY).parent)
    yield __import__("some_library")
    del sys.modules["some_library"]


@pytest.mark.parametrize("annotation", ["object", "Log | None", "list[Log] | Log | None"])
def test_a_scene_makes_a_librarys_type_only_if_a_field_declares_it(play, library, annotation):
    source = f"from some_library import Log\nclass A(Node):\n    v: {annotation} = None"

    game, _ = play(source, "A m:A\nv = {'$type' = 'some_library/Log', path = 'x'}")

    if annotation == "object":
        assert (library.made, the_problem(game).code) == ([], "unknown-type")
    else:
        assert (game.get_node("A").v.path, game.problems) == ("x", [])


def test_a_save_cannot_make_a_type_that_no_mod_names(play, library, tmp_path):
    source = (
        "@dataclass\nclass Note:\n    path: str = ''\nclass A(Node):\n    v: object = Note('x')"
    )
    game, _ = play(source, "A m:A")
    game.save(path := tmp_path / "a.save")
    edit(path, "m:Note", "some_library/Log")
    with pytest.raises(GraftwoodError, match="on purpose"):
        game.load(path)
    edit(path, path.read_text().split('"')[9], "edited")

    game.load(path)

    assert not isinstance(game.get_node("A").v, library.Log)
    assert (game.get_node("A").v.path, the_problem(game).code) == ("x", "unknown-type")


def test_freed_listeners_do_not_pile_up(play, tmp_path):
    game, _ = play(
        """
        class Gun(Node):
            jammed = Signal()
            def _process(self, dt):
                bullet = self.add_child(Node())
                self.jammed.connect(bullet.queue_free)
                bullet.after(frames(2), bullet.queue_free)
        """,
        "Gun m:Gun",
    )
    game.step(100)

    assert len(game.snapshot()["nodes"]) < 8
    assert len(game.get_node("Gun")._connections_["jammed"]) < 70


def test_many_nodes_of_a_type_come_back_as_a_few_do(play):
    source = """
    class Bee(Node2D):
        queen: Node | None = None
        load: object = 0
    class Hive(Node):
        def _ready(self):
            for number in range(400):
                load = [0, 0.0, False, [1]][number // 100]
                self.add_child(Bee(queen=self, x=number // 399, load=load))
    """
    game, _ = play(source, "Hive m:Hive", record=True)

    def story():
        return [(b.queen is b.get_parent(), repr(b.x), repr(b.load)) for b in bees]

    bees = game.get_node("Hive").get_children()
    before = story()
    game.step()
    for bee in bees:
        bee.x, bee.load, bee.queen = 5, None, None
    game.rewind(1)
    bees = game.get_node("Hive").get_children()

    assert story() == before
