"""After any order of adding, editing, breaking and removing patches, values are a fresh start's."""

import shutil
import tempfile
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from graftwood import Game
from tests.helpers import code, scene

SOURCE = """
class Ogre(Node2D):
    health: int = {0}
    moves: list[str] = ["a"]
    loot: dict[str, int] = {{"gold": {0}}}

class Chief(Ogre): ...
"""
MANIFEST = """id = "base"\nversion = "1"
[settings]\nhealth = 4\nmoves = ["a"]\nloot = {gold = 1}\nx = 0.5
[options.health]\nmax = 12"""
MAIN = scene("Plain base:Ogre", "Said base:Chief\nhealth = 2\nposition = [1, 1]") + (
    '[[node]]\nname = "Made"\ninstance = "part"\nmoves."$append" = ["m"]'
)
PART = '[[node]]\nname = "Part"\ntype = "base:Ogre"\nhealth."$add" = 1'
NODES = [f'[[scene.main.node]]\nname = "{name}"' for name in ("Plain", "Said", "Made")]
NODES += ['[[scene.part.node]]\nname = "."']
HEADS = ['[defaults."base:Ogre"]', '[defaults."base:Chief"]', "[settings.base]", *NODES]
LINES = {
    "health": ['."$add" = 1', '."$multiply" = 1.5', " = 2", " = 3", '."$append" = [1]'],
    "moves": ['."$append" = ["b"]', '."$remove" = ["a", "b"]', ' = ["c"]', '."$add" = 1'],
    "loot": ['."$merge" = {gem = 2}', '.gold."$add" = 1', '."$remove" = "gold"'],
    "x": ['."$add" = 2', " = 0.0"],
}
ON_NODES = {"position": ['."$multiply" = 2', " = [5, 5]"]}


def table(head):
    lines = LINES | (ON_NODES if head in NODES else {})
    each = st.sampled_from([(key, rest) for key, rests in lines.items() for rest in rests])
    chosen = st.lists(each, min_size=1, max_size=4, unique_by=lambda line: line[0])
    return chosen.map(lambda lines: "\n".join([head, *map("".join, lines), ""]))


patches = st.lists(st.sampled_from(HEADS), min_size=1, max_size=4, unique=True).flatmap(
    lambda heads: st.tuples(*map(table, heads)).map("".join)
)
mods = st.sampled_from(["a", "b", "c"])


def values(game):
    base = game.mods["base"]
    nodes = [*game.root.get_children(), game.instantiate("part"), base.module.Chief()]
    return dict(base.settings), [(n.health, n.moves, n.loot, n.position) for n in nodes]


class Sums(RuleBasedStateMachine):
    """`twin` has each file's last version that parsed, which is what a running game goes by."""

    def __init__(self):
        super().__init__()
        self.top = Path(tempfile.mkdtemp())
        self.live, self.twin = self.top / "live", self.top / "twin"
        self.write("mods/base/mod.toml", MANIFEST)
        self.write("scenes/main.toml", MAIN)
        self.write("scenes/part.toml", PART)
        self.change_default(2)
        self.game = Game(self.live, record=True)
        self.game.save(self.top / "save")

    def teardown(self):
        self.game.close()
        shutil.rmtree(self.top)

    def write(self, path, text):
        for folder in (self.live, self.twin):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text)

    @rule(mod=mods, text=patches)
    def add_or_edit(self, mod, text):
        self.write(f"mods/{mod}/mod.toml", f'id = "{mod}"\nversion = "1"')
        self.write(f"mods/{mod}/patch.toml", text)

    @rule(first=patches, second=patches)
    def edit_two_at_once(self, first, second):
        self.add_or_edit("a", first)
        self.add_or_edit("b", second)

    @rule(mod=mods)
    def break_patch(self, mod):
        if (self.live / "mods" / mod).exists():
            (self.live / "mods" / mod / "patch.toml").write_text("[defaults")

    @rule(mod=mods)
    def remove(self, mod):
        for folder in (self.live, self.twin):
            shutil.rmtree(folder / "mods" / mod, ignore_errors=True)

    @rule(default=st.integers(2, 4))
    def change_default(self, default):
        self.write("mods/base/__init__.py", code(SOURCE.format(default)))

    @rule()
    def load_the_last_save_and_save(self):
        self.game.load(self.top / "save")
        self.game.save(self.top / "save")

    @rule(frames=st.integers(1, 6))
    def rewind(self, frames):
        self.game.rewind(min(frames, self.game.frame))

    @invariant()
    def equals_a_fresh_start(self):
        self.game.refresh()
        self.game.step()
        with Game(self.twin) as fresh:
            assert values(self.game) == values(fresh)


TestSums = Sums.TestCase
TestSums.settings = settings(max_examples=12, stateful_step_count=14, phases=[Phase.generate])
