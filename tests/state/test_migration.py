"""Fields that change shape. Every case is tried on a reload and on a load, which must agree."""

import pytest

from tests.helpers import code, edit, line_of, the_problem


@pytest.fixture(params=["reload", "load"])
def change(request, start, tmp_path):
    """Rewrite the mod, and return a game in which the old state has met the new code."""

    def change(game, file, source, version=None):
        game.save(tmp_path / "before.save")
        file.write_text(code(source))
        if version:
            (file.parent / "mod.toml").write_text(f'id = "m"\nversion = "{version}"')
        if request.param == "reload":
            game.refresh()
        else:
            game = start()
            game.load(tmp_path / "before.save")
        return game

    return change


def bat(*lines):
    return "class Bat(Node):\n" + "".join(f"    {line}\n" for line in (*lines, "pass"))


def values(game, name):
    return [getattr(node, name) for node in game.root.get_children()]


def test_a_new_list_is_each_nodes_own(play, change):
    game = change(*play(bat(), "A m:Bat", "B m:Bat"), bat("seen: list[str] = []"))
    game.get_node("A").seen.append("x")
    assert (values(game, "seen"), game.problems) == ([["x"], []], [])


def test_only_nodes_at_the_old_default_take_the_new(play, change):
    game, file = play(bat("speed: float = 40", "path: list = [1]"), "A m:Bat", "B m:Bat")
    game.get_node("B").speed = 55.0
    game.get_node("B").path.append(2)
    game = change(game, file, bat("speed: float = 80", "path: list = [7]"))
    assert (values(game, "speed"), values(game, "path")) == ([80, 55], [[7], [1, 2]])


TYPES = """
class Mood(enum.Enum):
    CALM = enum.auto()
    CROSS = enum.auto()

class Spot(NamedTuple):
    x: int

@dataclass(slots=True)
class Plan:
    mood: Mood = Mood.CALM
    tries: int = 3

class Bat(Node):
    mood: Mood = Mood.CALM
    things: Any = None
    poked = Signal()
    def take(self, thing): self.things = thing
"""


def test_enums_and_dataclasses_move_to_their_new_types_wherever_they_are(play, change):
    game, file = play(TYPES, "A m:Bat", "B m:Bat")
    old, (a, b) = game.mods["m"].module, game.root.get_children()
    plan = old.Plan(old.Mood.CROSS)
    a.things = [plan, {old.Mood.CROSS: (old.Spot(1), plan)}, old.Bat(mood=old.Mood.CROSS)]
    b.after(1, b.take, old.Mood.CROSS)
    game.root.data(old.Plan).tries = 1
    source = TYPES.replace("    CALM =", "    NEW = enum.auto()\n    CALM =")
    game = change(game, file, source.replace("tries: int = 3", "tries: int = 4\n    more: int = 5"))
    game.step(60)
    new, (a, b) = game.mods["m"].module, game.root.get_children()
    plan, table, loose = a.things
    assert (plan, b.things, loose.mood) == (
        new.Plan(new.Mood.CROSS, 4, 5),
        *[new.Mood.CROSS] * 2,
    )
    assert (table[new.Mood.CROSS][1] is plan, type(table[new.Mood.CROSS][0])) == (True, new.Spot)
    assert (type(loose), game.root.data(new.Plan).tries, game.problems) == (new.Bat, 1, [])


@pytest.mark.parametrize("edited", ["health: int = 10", 'hp: str = "full"', ""])
def test_a_value_with_no_place_is_kept_aside_reported_and_comes_back(play, change, edited):
    game, file = play(bat("hp: int = 10"), "A m:Bat", "B m:Bat")
    game.get_node("A").hp = 3
    game = change(game, file, bat(edited))
    problem = the_problem(game)
    assert (problem.file, problem.line) == (str(file), line_of(file, "class Bat"))
    assert '"hp"' in problem.message
    assert '"A" had 3' in problem.message
    game = change(game, file, bat("hp: int = 10"))
    assert (values(game, "hp"), game.problems) == ([3, 10], [])


def test_a_number_follows_its_new_type_where_nothing_is_lost(play, change):
    game, file = play(bat("hp: int = 10"), "A m:Bat\nhp = 3")
    game = change(game, file, bat("hp: float = 10"))
    assert (repr(game.get_node("A").hp), game.problems) == ("3.0", [])


@pytest.mark.parametrize(("old", "new"), [("CROSS", "ANGRY"), ("tries", "goes")])
def test_enum_members_and_dataclass_fields_are_kept_aside_too(play, change, old, new):
    game, file = play(TYPES, "A m:Bat")
    module = game.mods["m"].module
    game.get_node("A").mood = module.Mood.CROSS
    game.get_node("A").data(module.Plan).tries = 1
    before = game.state_hash()
    game = change(game, file, TYPES.replace(old, new))
    assert "kept aside" in the_problem(game).message
    assert isinstance(game.get_node("A").mood, game.mods["m"].module.Mood)
    assert change(game, file, TYPES).state_hash() == before


RENAMED = bat(
    "health: int = 100",
    "@classmethod",
    "def _migrate(cls, fields, version):",
    '    if "hp" in fields: fields["health"] = fields.pop("hp")',
    '    if version < (2,): fields["health"] *= 10',
)


def test_a_mod_migrates_its_own_fields_by_version_and_only_once(play, change):
    game, file = play(bat("hp: int = 10"), "A m:Bat", "B m:Bat")
    game.get_node("A").hp = 3
    game = change(game, file, RENAMED, "2.0")
    assert (values(game, "health"), game.problems) == ([30, 100], [])
    game = change(game, file, RENAMED + "# edited", "2.1")
    assert values(game, "health") == [30, 100]


def test_a_migration_written_afterwards_finds_what_was_kept_aside(play, change):
    game, file = play(bat("hp: int = 10"), "A m:Bat")
    game.get_node("A").hp = 3
    game = change(game, file, bat("health: int = 100"), "2.0")
    game = change(game, file, RENAMED)
    assert (values(game, "health"), game.problems) == ([3], [])


def test_a_dataclass_migrates_too(play, change):
    game, file = play("@dataclass\nclass Fear:\n    level: int = 0")
    game.root.data(game.mods["m"].module.Fear).level = 2
    source = """
    @dataclass
    class Fear:
        dread: float = 0.0
        @classmethod
        def _migrate(cls, fields, version):
            fields["dread"] = fields.pop("level") / 4
    """
    game = change(game, file, source)
    assert (game.root.data(game.mods["m"].module.Fear).dread, game.problems) == (0.5, [])


def test_a_migration_that_raises_changes_nothing(play):
    game, file = play(TYPES, "A m:Bat", "B m:Bat")
    module, (a, b) = game.mods["m"].module, game.root.get_children()
    a.things, b.things = [module.Mood.CROSS], 0
    before = game.state_hash()
    edit(
        file,
        "    poked",
        "    @classmethod\n    def _migrate(cls, f, v): len(f['things'])\n    poked",
    )
    edit(file.parent / "mod.toml", "1.0.0", "2.0.0")
    game.refresh()
    assert (the_problem(game).line, game.state_hash()) == (line_of(file, "_migrate"), before)
    assert (game.mods["m"].module, a.things) == (module, [module.Mood.CROSS])


def test_a_rollback_restores_what_migration_changed(play):
    game, file = play(bat("hp: int = 10", "speed: int = 40"), "A m:Bat", "B m:Bat")
    game.get_node("A").hp, game.get_node("A").speed = 3, 80
    file.write_text(code(RENAMED + "    speed: int = 80\n    def _process(self, dt): 1 / 0"))
    edit(file.parent / "mod.toml", "1.0.0", "2.0.0")
    game.refresh()
    assert (values(game, "health"), values(game, "speed")) == ([30, 100], [80, 80])
    game.step()
    assert (values(game, "hp"), values(game, "speed")) == ([3, 10], [80, 40])
    assert "rolled back" in the_problem(game).message


def test_two_files_of_one_mod_may_each_have_a_class_of_one_name(play, change):
    state = "from dataclasses import dataclass\n@dataclass\nclass State:\n    {}: int = 0"
    files = {"a.py": state.format("x"), "b.py": state.format("y")}
    game, file = play("from . import a, b", files=files)
    module = game.mods["m"].module
    game.root.data(module.a.State).x, game.root.data(module.b.State).y = 1, 2
    game = change(game, file, "from . import b, a")
    module = game.mods["m"].module
    assert (game.root.data(module.a.State).x, game.root.data(module.b.State).y) == (1, 2)
