"""Generated programs: every value that one stores comes back exactly, or is reported.

Each example stores values, has a declaration edited, plays, has the edit undone, and is then saved,
loaded and rewound. The mod describes its own values, with none of the engine's code.
"""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graftwood import Game
from tests.helpers import code, edit, scene

DECLARATIONS = """
import collections, datetime, decimal, fractions, itertools, pathlib, random, zoneinfo
import numpy as np

class Mood(enum.Enum):
    CALM = 1
    CROSS = 2

class Power(enum.Flag):
    JUMP = enum.auto()
    SWIM = enum.auto()
    DIG = enum.auto()

Phase = enum.Enum("Moon", "NEW FULL")
Spot = collections.namedtuple("Place", "row column")

@dataclass
class Item:
    content: object = None
    uses: int = 0
    roll: int = field(default_factory=lambda: random.randrange(2))

@dataclass(frozen=True, eq=False)
class Token:
    name: str = ""

@dataclass(unsafe_hash=True)
class Room:
    name: str = ""
    mood: Mood = Mood.CALM
    doors: dict = field(default_factory=dict, compare=False)

class Pair(NamedTuple):
    left: object
    right: int = 0

@dataclass
class FinalBoss:
    hp: int = 500

def maze(size):
    rooms = [Room(str(n), Mood.CROSS) for n in range(size)]
    for room, other in itertools.permutations(rooms, 2):
        room.doors[other] = len(room.doors)
    return rooms

def twice(value):
    return [value, value]

def describe(value, seen):
    name = type(value).__name__
    if isinstance(value, (list, dict, collections.deque, np.ndarray, Item, Token, Room)):
        if id(value) in seen:
            return "same as", seen[id(value)]
        seen[id(value)] = len(seen)
    if isinstance(value, enum.Enum):
        return name, value.name, type(value) in (Mood, Power, Phase)
    if isinstance(value, dict):
        made = getattr(value, "default_factory", None)
        pairs = [(describe(k, seen), describe(v, seen), k in value) for k, v in value.items()]
        return name, pairs, made and repr(made())
    if isinstance(value, (list, tuple, collections.deque)):
        return name, [describe(v, seen) for v in value], getattr(value, "maxlen", None)
    if hasattr(type(value), "__dataclass_fields__"):
        return name, [describe(getattr(value, f), seen) for f in value.__dataclass_fields__]
    return name, str(getattr(value, "dtype", "")), getattr(value, "__name__", None) or repr(value)

class Keeper(Node):
    boss: FinalBoss = FinalBoss()
    bag: list = []
    def _ready(self):
        self.boss.hp = 7
        self.bag = [Item("drunk", 1), VALUES]
    def story(self):
        return describe([self.boss, self.bag], {})
"""
KEYS = (
    """
1;'a';(1, 2);Mood.CALM;Mood.CROSS;Power.SWIM;Power.JUMP | Power.DIG;Power(0);Phase.FULL;Spot(1, 2)
Spot(1, 3);Pair(1, 2);Pair(1, 3);Token();Vector2(1, 2.5);b'\\0';-0.0;2**80;np.int8(-3);np.str_('é')
np.float32(0.1);fractions.Fraction(1, 3);pathlib.Path('a/b');datetime.date(2001, 2, 3)
""".replace("\n", ";")
    .strip(";")
    .split(";")
)
OTHERS = (
    """
None;True;float('inf');1 + 2j;decimal.Decimal('1.10');datetime.timedelta(-1, 2, 3);np.bool_(1)
datetime.datetime(2001, 2, 3, tzinfo=datetime.UTC);datetime.time(1, 2)
pathlib.PureWindowsPath('c:/a')
np.array(['a', 'bc']);np.arange(6, dtype='int16').reshape(2, 3).T;np.complex64(1j);np.str_('')
np.datetime64('2001-02-03');np.array(5.0);maze(3);Item;twice;collections.Counter('aab')
collections.defaultdict(lambda: 3);collections.defaultdict(lambda: collections.defaultdict(int))
""".replace("\n", ";")
    .strip(";")
    .split(";")
)
UNKEPT = (
    """
{1};range(3);lambda: 1;np.zeros(2, 'i1,f4');np.array([None]);random.Random(1);bytearray(1)
[a := np.arange(4), a[1:]];enum.Enum('Nameless', 'A').A;collections.defaultdict(random.random)
datetime.datetime(2001, 2, 3, fold=1);type('Mine', (str,), {})('a')
__import__('urllib.parse').parse.urlsplit('a')
""".replace("\n", ";")
    .strip(";")
    .split(";")
)
EDITS = [
    ("    SWIM =", "    FLY = enum.auto()\n    SWIM ="),
    ("    SWIM = enum.auto()\n", "    SWIMM = enum.auto()\n"),
    ("CROSS = 2", "CROS = 2"),
    ("uses: int", "usess: int"),
    ("uses: int = 0", "uses: str = ''"),
    ("content: object", "contents: object"),
    ("right: int", "rigt: int"),
    ("row column", "row"),
    ("NEW FULL", "NEW HALF FULL"),
    ("class Token", "class Tokn"),
    ("class Keeper", "class Keper"),
    ('    name: str = ""\n    mood', '    nam: str = ""\n    mood'),
    ("bag: list", "sack: list"),
    ("def twice", "def twise"),
    ("import numpy", "# nothing\nimport numpy"),
]


def containers(inner):
    items = st.lists(inner, max_size=3).map(lambda each: "".join(f"{x}, " for x in each))
    tables = st.dictionaries(st.sampled_from(KEYS), inner, max_size=3).map(
        lambda table: "{" + ", ".join(f"{key}: {item}" for key, item in table.items()) + "}"
    )

    def shaped(parts, *forms):
        return st.builds(str.format, st.sampled_from(forms), parts)

    return (
        shaped(items, "[{}]", "({})", "collections.deque([{}], 5)")
        | shaped(tables, "{}", "collections.OrderedDict({})", "collections.defaultdict(list, {})")
        | shaped(inner, "Item({}, 7)", "Pair({}, 4)", "twice({})")
    )


VALUES = st.recursive(st.sampled_from(KEYS + OTHERS), containers, max_leaves=12)


def check(values, change):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "mods/m").mkdir(parents=True)
        (folder / "scenes").mkdir()
        (folder / "mods/m/mod.toml").write_text('id = "m"\nversion = "1"')
        (folder / "scenes/main.toml").write_text(scene("Keeper m:Keeper"))
        file = folder / "mods/m/__init__.py"
        file.write_text(source := code(DECLARATIONS.replace("VALUES", values)), "utf-8")
        with Game(folder, record=True) as game, Game(folder) as other:
            keeper, bag = game.get_node("Keeper"), game.get_node("Keeper").bag
            if game.problems or game.warnings:
                return [problem.code for problem in (*game.problems, *game.warnings)]
            drunk = bag.pop(0)
            story = keeper.story()
            bag.insert(0, drunk)

            edit(file, *change)
            game.refresh()
            game.step(2)
            if getattr(keeper, "bag", None):
                keeper.bag.pop(0)
            game.restore(game.snapshot())
            file.write_text(source, "utf-8")
            game.refresh()
            if len(keeper.bag) > 1 and getattr(keeper.bag[0], "content", "") == "drunk":
                keeper.bag.pop(0)
            game.checkpoint()
            assert keeper.story() == story

            game.save(folder / "a.save")
            other.load(folder / "a.save")
            assert (other.get_node("Keeper").story(), other.problems) == (story, [])
            game.step(3)
            game.rewind(2)
            assert keeper.story() == story
            game.rewind(1)
            assert game.state_hash() == other.state_hash()
    return []


@settings(max_examples=40)
@given(VALUES, st.sampled_from(EDITS))
def test_values_come_back_exactly(values, change):
    assert check(values, change) == []


@pytest.mark.parametrize("change", EDITS, ids=lambda change: change[1].split()[0])
def test_all_values_at_once_come_back_exactly(change):
    table = ", ".join(f"{key}: {at}" for at, key in enumerate(KEYS))

    assert check(f"{', '.join(KEYS + OTHERS)}, {{{table}}}, Item(1, 5), Item(2, 9)", change) == []


@pytest.mark.parametrize("value", UNKEPT)
def test_what_cannot_come_back_exactly_is_reported_when_first_stored(value):
    assert check(value, EDITS[-1]) in (["unsaved-value"], ["inexact-value"])
