"""Scene files: reading, writing, and edits that reach the live tree."""

import pytest

from graftwood import GraftwoodError, Node, Placeholder, Vector2
from graftwood.game import runtime_of
from tests.helpers import code, edit, line_of, scene, the_problem

BATS = """
class Mood(enum.Enum):
    CALM = 1
    CROSS = 2

@dataclass
class Fear:
    level: int = 0
    of: str = ""

class Bat(Node2D):
    speed: float = 40.0
    hp: int = 3
    mood: Mood = Mood.CALM
    home: Vector2 = Vector2()
    prey: Node2D | None = None
    tags: list[str] = []
    loot: dict[int, tuple[str, float]] = {}
    extra: Any = 0
    heard: list = []
    landed = Signal()

    def hear(self, *words):
        self.heard.append(list(words))

class Nest(Node2D):
    def _ready(self):
        self.add_child(Node(name="Egg"))

def cheer(word):
    CHEERS.append(word)

CHEERS = []
"""
BAT = """
[[node]]
name = "Bat"
type = "m:Bat"
speed = 50
groups = "flyers"

[[node]]
name = "Wing"
type = "Node2D"
x = 4

[[connection]]
signal = "landed"
method = "hear"
args = ["home"]
"""
CAVE = """
[[node]]
name = "Cave"
type = "Node2D"

[[node]]
name = "A"
instance = "m:bat"
hp = 9
mood = "cross"
position = [1, 2]
home = [3, 4]
prey = "B"
tags = "one"
loot = {7 = ["gem", 1]}
groups = ["boss"]
data = {"m:Fear" = {level = 2}}

[[node]]
name = "Wing"
parent = "A"
y = 6

[[node]]
name = "B"
instance = "m:bat"

[[connection]]
signal = "landed"
from = "B"
function = "m:cheer"
args = ["hooray"]
"""


@pytest.fixture
def cave(write, write_mod):
    write_mod("m", code(BATS), files={"scenes/bat.toml": BAT})
    return write("scenes/main.toml", CAVE)


def test_a_scene_sets_fields_by_their_annotations(cave, start):
    game = start(strict=True)
    a, module = game.get_node("A"), game.mods["m"].module
    assert (a.speed, type(a.speed), a.hp, a.mood) == (50, float, 9, module.Mood.CROSS)
    assert (a.position, a.home, type(a.home)) == ((1, 2), (3, 4), Vector2)
    assert (a.prey, a.tags, a.loot) == (game.get_node("B"), ["one"], {7: ("gem", 1.0)})
    assert (a.groups, a.data(module.Fear).level) == (("flyers", "boss"), 2)
    assert (game.get_node("A/Wing").position, game.get_node("B/Wing").position) == ((4, 6), (4, 0))


def test_connections_reach_methods_and_functions(cave, start):
    game = start(strict=True)
    game.get_node("B").landed.emit()
    assert (game.get_node("B").heard, game.get_node("A").heard) == ([["home"]], [])
    assert game.mods["m"].module.CHEERS == ["hooray"]


def test_an_inherited_scene_changes_adds_and_removes(cave, write, start):
    write(
        "scenes/deep.toml",
        """
        remove = ["A/Wing"]
        [[node]]
        name = "Deep"
        instance = "main"
        [[node]]
        name = "B"
        hp = 1
        [[node]]
        name = "C"
        type = "Node"
        """,
    )
    game = start(scene="deep", strict=True)
    assert [node.get_path() for node in game.root.find_children()] == ["A", "B", "B/Wing", "C"]
    assert (game.root.name, game.get_node("B").hp) == ("Deep", 1)


def test_load_write_and_load_gives_the_same_tree(cave, folder, start):
    game = start(strict=True)
    module, b = game.mods["m"].module, game.get_node("B")
    b.extra = {(1, 2): [None, module.Mood.CROSS, module.Fear(1, '"\n[x]\\'), b"\0", game.root]}
    b.speed = 40.0
    b.get_node("Wing").queue_free()
    game.root.add_child(module.Nest(name='a "name" [é]'))
    game.root.add_child(game.instantiate("m:bat", name="C", hp=1))
    runtime_of(game).tree.end_frame()
    game.save_scene(folder / "scenes/copy.toml")
    text = (folder / "scenes/copy.toml").read_text()
    assert text.count('instance = "m:bat"') == 3
    assert "Egg" not in text

    again = start(scene="copy", strict=True)
    assert again.state_hash() == game.state_hash()
    again.save_scene(folder / "scenes/copy.toml")
    assert (folder / "scenes/copy.toml").read_text() == text


def test_writing_keeps_the_settings_of_a_missing_type(write, folder, start):
    write("scenes/main.toml", scene("G gone:Ghost\nboo = 3"))
    start().save_scene(folder / "copy.toml")
    assert 'type = "gone:Ghost"\nboo = 3' in (folder / "copy.toml").read_text()


def test_an_edit_changes_only_what_it_changed(cave, start):
    game = start(strict=True)
    a = game.get_node("A")
    a.x, a.hp = 100.0, 1
    edit(cave, 'mood = "cross"', "speed = 7")
    edit(cave, '["boss"]', '["minion"]')
    game.refresh()
    assert game.get_node("A") is a
    assert (a.x, a.hp, a.speed, a.mood.name) == (100, 1, 7, "CALM")
    assert a.groups == ("flyers", "minion")


def test_an_edit_to_a_scene_reaches_every_instance_even_those_made_in_play(cave, folder, start):
    game = start(strict=True)
    made = game.root.add_child(game.instantiate("m:bat"))
    edit(folder / "mods/m/scenes/bat.toml", '["home"]', '["away"]')
    edit(folder / "mods/m/scenes/bat.toml", "speed = 50", "speed = 60")
    game.refresh()
    made.landed.emit()
    assert (made.speed, game.get_node("A").speed, made.heard) == (60, 60, [["away"]])


def test_nodes_are_added_in_place_and_those_freed_in_play_stay_gone(write, start):
    main = write("scenes/main.toml", scene("A Node", "B Node", "C Node"))
    game = start(strict=True)
    game.get_node("B").queue_free()
    game.step()
    main.write_text(scene("C Node", "New Node", "A Node", "B Node"))
    game.refresh()
    assert [node.name for node in game.root.get_children()] == ["C", "New", "A"]


def test_a_file_that_was_cut_short_for_a_while_costs_no_state(cave, start):
    game = start()
    game.get_node("A").hp, game.get_node("B").hp = 5, 6
    before = game.state_hash()
    for length in range(0, len(CAVE), 7):
        cave.write_text(CAVE[:length])
        game.refresh()
        cave.write_text(CAVE)
        game.refresh()
        assert (length, game.state_hash(), game.problems) == (length, before, [])


def test_changing_a_type_keeps_the_node_and_its_state(cave, write, start):
    main = write("scenes/main.toml", scene("A Node2D"))
    game = start(strict=True)
    node = game.get_node("A")
    node.x = 5.0
    main.write_text(scene("A m:Nest"))
    game.refresh()
    assert (game.get_node("A"), type(node).__name__, node.x) == (node, "Nest", 5)
    assert node.get_node("Egg")


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("hp = 9", "hp = = 9", "not valid TOML"),
        ("hp = 9", "hpp = 9", 'Did you mean "hp"'),
        ("hp = 9", 'hp = "nine"', "must be a whole number"),
        ("hp = 9", "hp = 2024-01-01", "quotes"),
        ('"cross"', '"crass"', 'Did you mean "CROSS"'),
        ('prey = "B"', 'prey = "Bb"', 'Did you mean "B"'),
        ("home = [3, 4]", "home = [3]", "[x, y]"),
        ('parent = "A"', 'parent = "Aa"', 'Did you mean "A"'),
        ('name = "B"\ninstance = "m:bat"', 'name = "B"\ninstance = "m:bta"', 'mean "m:bat"'),
        ('name = "B"', 'name = "A"', "two nodes"),
        ('type = "Node2D"', 'type = "Nod2D"', 'Did you mean "Node2D"'),
        ("{level = 2}", "{levle = 2}", 'Did you mean "level"'),
        ('signal = "landed"', 'signal = "landd"', 'Did you mean "landed"'),
        ('"m:cheer"', '"m:cheeer"', 'Did you mean "m:cheer"'),
        ("[[connection]]", "[[conection]]", 'Did you mean "connection"'),
    ],
)
def test_a_slip_names_its_line_and_the_last_good_scene_plays_on(cave, start, old, new, advice):
    game = start()
    game.get_node("A").hp = 5
    before = game.state_hash()
    edit(cave, old, new)
    game.refresh()
    problem = game.problems[0]
    assert (problem.file, advice in problem.message) == (str(cave), True), problem
    assert new.splitlines()[-1] in cave.read_text().splitlines()[problem.line - 1]
    assert game.state_hash() == before
    cave.write_text(CAVE)
    game.refresh()
    assert (game.problems, game.state_hash()) == ([], before)


def test_a_scene_that_is_broken_at_the_start_begins_once_it_is_mended(cave, start):
    cave.write_text("[[node")
    game = start()
    assert the_problem(game).line == 1
    cave.write_text(CAVE)
    game.refresh()
    assert (game.problems, game.root.name, game.get_node("A").hp) == ([], "Cave", 9)


def test_an_unknown_scene_names_the_nearest(cave, start):
    assert 'Did you mean "main"' in the_problem(start(scene="mian")).message
    with pytest.raises(GraftwoodError, match='Did you mean "m:bat"'):
        start().instantiate("m:bats")


def test_a_node_of_an_unknown_type_waits_for_its_mod(write, write_mod, start):
    write("scenes/main.toml", scene("N m:Nest\nx = 3"))
    game = start()
    assert type(game.get_node("N")) is Placeholder
    assert 'mod "m" is not running' in the_problem(game).message
    write_mod("m", code(BATS))
    game.refresh()
    assert (game.problems, game.get_node("N").x, game.get_node("N/Egg").name) == ([], 3, "Egg")


def test_restarting_runs_ready_again_and_keeps_autoloads(play):
    game, file = play(
        """
        class Score(Node):
            points: int = 0
        class Hero(Node):
            hp: int = 0
            def _ready(self):
                self.hp = 5
        """,
        "H m:Hero",
        manifest='autoload = "Score"',
    )
    game.get_node("/root/Score").points = 3
    edit(file, "hp = 5", "hp = 8")
    game.refresh()
    assert game.get_node("H").hp == 5
    game.restart_scene()
    assert game.get_node("H").hp == 8
    assert game.autoload(game.mods["m"].module.Score).points == 3


def test_a_suspended_scene_stands_still_through_reloads_and_saves(play, write, tmp_path):
    write("scenes/fight.toml", scene(root='name = "Fight"\ntype = "Node"'))
    game, file = play(
        """
        class Walker(Node):
            steps: int = 0
            cache: int = transient(0)
            def _restore(self):
                self.cache = len(self.game.get_nodes_in_group("g"))
            def _process(self, dt):
                self.steps += 1
                if self.steps == 2:
                    self.game.push_scene("fight")
        """,
        "W m:Walker\ngroups = 'g'",
        strict=True,
    )
    walker = game.get_node("W")
    game.step(10)
    assert (game.root.name, walker.steps) == ("Fight", 2)
    edit(file, "+= 1", "+= 100")
    game.refresh()
    game.save(tmp_path / "s")
    game.load(tmp_path / "s")
    game.pop_scene()
    game.step()
    assert (game.get_node("W"), walker.steps, walker.cache) == (walker, 102, 1)


def test_changing_scene_frees_the_old_one(write, start):
    write("scenes/main.toml", scene("A Node"))
    game = start(strict=True)
    old = game.get_node("A")
    game.change_scene(Node(name="Next"))
    assert (old.is_freed, game.root.name) == (True, "Next")


def test_a_scene_that_contains_itself_is_refused_with_the_chain(write, start):
    for name, other in (("main", "a"), ("a", "b"), ("b", "a")):
        write(f"scenes/{name}.toml", scene() + f'[[node]]\nname = "I"\ninstance = "{other}"\n')
    problem = the_problem(start())
    assert "main -> a -> b -> a" in problem.message
    assert problem.file.endswith("b.toml")


def test_scenes_past_the_limits_are_refused_without_being_built(write, start, monkeypatch):
    monkeypatch.setattr("graftwood.base.limits.NODES", 5000)
    for level in range(12):
        links = "".join(f'[[node]]\nname = "{n}"\ninstance = "s{level + 1}"\n' for n in range(10))
        write(f"scenes/s{level}.toml", scene() + links)
    write("scenes/s12.toml", scene())
    assert "more than 5,000 nodes" in the_problem(start(scene="s0")).message

    deep = [f'N Node\nparent = "{"/".join("N" * depth) or "."}"' for depth in range(70)]
    write("scenes/deep.toml", scene(*deep))
    assert "more than 64 deep" in the_problem(start(scene="deep")).message

    write("scenes/nested.toml", scene("N Node\nx = " + "[" * 5000 + "]" * 5000))
    assert "more than 64 deep" in the_problem(start(scene="nested")).message

    monkeypatch.setattr("graftwood.base.limits.TOML_BYTES", 1 << 20)
    write("scenes/big.toml", scene() + "#" * (2 << 20))
    assert "the limit is 1 MB" in the_problem(start(scene="big")).message


def test_a_scene_from_a_newer_format_is_refused(write, start):
    main = write("scenes/main.toml", scene().replace("format = 1", "format = 2"))
    problem = the_problem(start())
    assert ("Upgrade Graftwood" in problem.message, problem.line) == (True, line_of(main, "format"))
