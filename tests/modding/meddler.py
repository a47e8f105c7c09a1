"""A game of four mods and all that a person might do to it, for the state machine and the soak."""

import shutil

from graftwood import Game
from tests.helpers import code, scene

NEEDS = {"a": "", "b": 'requires = ["a"]', "c": 'optional = ["b"]', "d": ""}
SPECS = "@hookspec\ndef roll_call(): ..."
BASE = """
RANKS = ["base"]
SIZES = {"base": 0}

def title():
    return "base"

class Ogre(Node):
    health: int = 10
    moves: list[str] = []

    def roar(self):
        return f"base {self.health}"

class Queen(Ogre):
    pass
"""
MEDDLING = (
    "",
    "@around(base.Ogre.roar)\ndef louder(original, ogre):\n    return original(ogre) + ' {mark}'",
    "@around(base.Queen.roar)\ndef regal(original, queen):\n    return '{mark} ' + original(queen)",
    "@around(base.title)\ndef longer(original):\n    return original() + ' {mark}'",
    "old = base.Ogre.roar\nbase.Ogre.roar = lambda self: old(self) + ' {mark}!'",
    "old = base.title\nbase.title = lambda: old() + ' {mark}!'",
    "base.RANKS.insert(1, '{mark}')\nbase.SIZES['{name}'] = len(base.RANKS)",
    "base.RANKS = [*base.RANKS, '{mark}']\nbase.SIZES.pop('base', None)",
)
"""What a mod does to the mod "specs": wrappers, and then monkeypatches."""
SUMS = (
    "",
    '[defaults."specs:Ogre"]\nhealth."$add" = {speed}\nmoves."$append" = ["{name}"]\n',
    '[defaults."specs:Queen"]\nhealth."$multiply" = 2\nmoves."$remove" = ["a"]\n',
    '[[scene.main.node]]\nname = "Queen"\nhealth."$add" = {speed}\n',
    '[defaults."specs:Ogre"]\nhealth = {speed}\n',
)
"""And what its patch does to that mod's values."""
SOURCE = """
{imports}

class Mood(enum.Enum):
    CALM = 1
    CROSS = 2

@dataclass
class Memo:
    token: int = 0

class Thing(Node2D):
    token: int = 0
    mood: Mood = Mood.CALM
    {extra}
    poked = Signal()

    def _ready(self):
        self.poked.connect(self.poke)
        self.poke()

    def poke(self):
        self.after(frames(3), self.rest)

    def rest(self):
        self.poked.emit()

    def _process(self, dt):
        self.x += {speed}

@hookimpl(priority={priority})
def roll_call():
    return "{name}", {speed}, SEEN

from mods import specs as base
SEEN = base.Queen().roar(), base.title(), list(base.RANKS)
{meddling}
"""
EXTRAS = ("", "seen: list[int] = []", "seen: str = ''")
BREAKS = (
    ("__init__.py", lambda text: text + "\ndef broken(:"),
    ("__init__.py", lambda text: text + "\nraise SystemExit"),
    ("__init__.py", lambda text: text.replace("def roll_call", "def rol_call")),
    ("__init__.py", lambda text: text.replace("self.x +=", "self.nope +=")),
    ("__init__.py", lambda text: text.replace("token: int", "tokn: int")),
    ("__init__.py", lambda text: text.replace("CROSS", "CROS")),
    ("__init__.py", lambda text: text[: text.index("class Thing")]),
    ("__init__.py", lambda text: ""),
    ("mod.toml", lambda text: text + "\n= oops"),
    ("mod.toml", lambda text: text.replace("version", "verison")),
    ("patch.toml", lambda text: text[: len(text) // 2]),
    ("patch.toml", lambda text: text.replace(":Thing", ":Thng")),
    ("patch.toml", lambda text: ""),
)


def behavior_of(game):
    base = game.mods["specs"].module
    ogres = [(o.roar(), o.moves) for o in (base.Ogre(), base.Queen(), game.get_node("Queen"))]
    return ogres, base.title(), base.RANKS, [*base.SIZES.items()]


class Meddler:
    """`tokens` is the model: what each mod's node and data must hold whenever the mod is whole."""

    def __init__(self, folder, watch=False):
        self.folder, self.good, self.broken, self.disabled = folder, {}, set(), set()
        self.tokens, self.saved, self._count = {}, None, 0
        self._write("scenes/main.toml", scene("Queen specs:Queen"))
        self._write("mods/specs/mod.toml", 'id = "specs"\nversion = "1"')
        self._write("mods/specs/__init__.py", code(SPECS + BASE))
        self.game = Game(folder, watch=watch)

    def _write(self, path, text):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(text)

    def edit(self, name, speed, priority, extra, meddling=0, sums=0):
        """Add the mod, or save a sound edit of it."""
        imports = "from mods.a import Memo as Theirs" if name == "b" else ""
        needs = NEEDS[name].replace('["a"]', '["a", "specs"]')
        source = SOURCE.format(
            name=name,
            speed=speed,
            priority=priority,
            extra=extra,
            imports=imports,
            meddling=MEDDLING[meddling].format(name=name, mark=f"{name}{speed}"),
        )
        self.good[name] = {
            "mod.toml": f'id = "{name}"\nversion = "1.{priority}"\n{needs}\n'
            + ("" if name == "b" else 'requires = "specs"'),
            "__init__.py": code(source),
            "patch.toml": f'[[scene.main.node]]\nname = "{name}"\n'
            f'type = "{name}:Thing"\ntoken = -1\n' + SUMS[sums].format(name=name, speed=speed),
        }
        self.revert(name)

    def revert(self, name):
        for path, text in self.good.get(name, {}).items():
            self._write(f"mods/{name}/{path}", text)
        self.broken.discard(name)

    def spoil(self, name, how):
        if (self.folder / "mods" / name).exists():
            path, change = BREAKS[how]
            self._write(f"mods/{name}/{path}", change(self.good[name][path]))
            self.broken.add(name)

    def remove(self, name):
        shutil.rmtree(self.folder / "mods" / name, ignore_errors=True)
        self.broken.discard(name)

    def toggle(self, name):
        self.disabled ^= {name}
        self._write("pyproject.toml", f"[tool.graftwood]\ndisabled = {sorted(self.disabled)}")

    def save(self):
        self.game.save(self.folder / "game.save")
        self.saved = dict(self.tokens)

    def load(self):
        if self.saved is not None:
            self.game.load(self.folder / "game.save")
            self.tokens = dict(self.saved)

    def play(self):
        """Apply the files and play on. Each whole mod must have its token, and gets a new one."""
        game = self.game
        game.refresh()
        frame = game.frame
        game.step(2)
        assert game.frame == frame + 2
        for name in self._whole():
            node, module = game.get_node(name), game.mods[name].module
            found = (node.token, node.mood.name, game.root.data(module.Memo).token)
            token = self.tokens.get(name)
            assert found == ((-1, "CALM", 0) if token is None else (token, "CROSS", token)), name
            self._count += 1
            node.token = game.root.data(module.Memo).token = self.tokens[name] = self._count
            node.mood = module.Mood.CROSS

    def _whole(self):
        """Mods that run as their sound files say. One that needs a broken mod may lag behind."""
        unsure = self.broken | ({"b", "c"} if self.broken & {"a", "b"} else set())
        unsure |= {"a", "b"} if self.broken & {"b", "c"} else set()
        return [name for name in NEEDS if name in self.game.mods and name not in unsure]

    def compare_with_a_fresh_start(self):
        with Game(self.folder) as fresh:
            ours, theirs = (
                (
                    [(mod.id, mod.version) for mod in game.mods.values()],
                    game.hook.roll_call(),
                    [node.name for node in game.root.get_children()],
                    game.problems,
                    set(game.warnings),
                    behavior_of(game),
                )
                for game in (self.game, fresh)
            )
        assert ours == theirs
