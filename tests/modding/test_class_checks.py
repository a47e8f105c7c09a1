"""What Python accepts but a modder cannot have meant gets a message, and costs no state."""

import pytest

from graftwood import GraftwoodError, Node, Node2D, Vector2
from tests.helpers import code, edit, line_of, notices, scene, the_problem

BAT = """
class Bat(Node2D):
    hp: int = 3

    def _process(self, dt):
        self.x += 1

    # more
"""


@pytest.fixture
def begin(write_mod, write, start):
    def begin(source=BAT, *nodes):
        home = write_mod("m", code(source))
        write("scenes/main.toml", scene(*nodes or ["Bat m:Bat"]))
        return start(), home / "__init__.py"

    return begin


def change(game, file, old, new, frames=1):
    edit(file, old, new)
    game.refresh()
    game.step(frames)


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("class Bat", "@dataclass\nclass Bat", "Remove @dataclass"),
        ("# more", "def __eq__(self, other): return True", "equal only to itself"),
        ("# more", "def __len__(self): return 0", "a node is true"),
        ("# more", "def __init__(self): self.hp = 1", "does not call its base's"),
        ("# more", "def _migrate(self, fields, version): ...", "@classmethod"),
        ("# more", "def _physics_process(self, dt): ...", "Use _process(dt)"),
        ("# more", "def _unhandled_input(self, event): ...", "Use _input(event)"),
        ("# more", "items = []", "`items: list = []`"),
        ("# more", "position = (5, 5)", "Give x and y defaults"),
        ("# more", "groups = ['bats']", "Set it in a scene"),
        ("# more", "visble = False", 'Did you mean "visible"'),
        ("# more", "process_mode = 'alwys'", 'Did you mean "always"'),
        ("# more", "speed: float = 'fast'", "declared as float"),
        ("def _process", "def _proces", 'Did you mean "_process"'),
        ("def _process", "async def _process", "self.start"),
        ("(self, dt)", "(self)", "_process(self, dt)"),
        ("self.x += 1", "yield", "self.after"),
        ("self.x += 1", "self.position.x += 1", "`node.position += (1, 0)`"),
        ("self.x += 1", "self.get_tree()", "Use self.game"),
        ("self.x += 1", "self.game.input.is_action_pressed('up')", "is_pressed(action)"),
        ("self.x += 1", "Bat.hp += 1", "ClassVar"),
        ("self.x += 1", "Color(1, 0, 0)", '"#ff0000"'),
        ("self.x += 1", "Node2D(process_mode='alwys')", 'Did you mean "always"'),
        ("self.x += 1", "Camera2D(follow='Bat')", "declared as"),
        ("class Bat(Node2D", "class M:\n    def _ready(self): ...\nclass Bat(Node2D, M", "Put M"),
    ],
)
def test_a_mistake_in_a_class_is_explained_and_the_last_good_one_plays_on(begin, old, new, advice):
    game, file = begin()
    game.step(5)
    change(game, file, old, new, frames=5)
    problem = the_problem(game)
    assert (advice in problem.message, problem.file) == (True, str(file)), problem
    assert problem.line >= line_of(file, "class Bat") - 1
    assert game.get_node("Bat").x >= 9
    assert game.state_hash()


@pytest.mark.parametrize(
    "member",
    [
        "def _read(self): ...\n    def use(self): self._read()",
        "def __init__(self, **fields): super().__init__(**fields)",
        "kinds: 'ClassVar[dict]' = {}",
        "TABLE = {}",
        "_mine: int = 0",
        "def look(self, other): other._name = self.name",
    ],
)
def test_what_only_looks_like_a_mistake_is_accepted(begin, member):
    game, file = begin()
    change(game, file, "# more", member)
    assert (game.problems, notices(game)) == ([], ["Reloaded m"])


@pytest.mark.parametrize(
    "line",
    [
        "def _ready(self): self.game.input.is_pressed('rihgt')",
        "def _ready(self): self.game.input.is_just_pressed('rihgt')",
        "def _input(self, event): event.is_action_pressed('rihgt')",
    ],
)
def test_an_undeclared_action_is_reported_at_its_line_until_it_is_declared(begin, line):
    game, file = begin(BAT.replace("# more", line))
    game.input.feed("x")
    game.step()
    problem = the_problem(game)
    assert ('Did you mean "right"' in problem.message, problem.line) == (True, line_of(file, line))
    edit(file.with_name("mod.toml"), '"1.0.0"', '"1.0.0"\ninput.rihgt = "r"')
    game.refresh()
    game.input.feed("x", 0)
    game.step()
    assert game.problems == []


TICKER = """
class Bat(Node2D):
    def _ready(self):
        self.add_child(Node(name="Wing"))
        self.after(frames(2), self.tick)
        self.y = 1

    def tick(self):
        self.x += 1
        self.after(frames(2), self.tick)
"""


def ticks(game):
    before = game.get_node("Bat").x
    game.step(10)
    return game.get_node("Bat").x - before


def test_a_chain_of_steps_goes_on_after_a_rollback(begin):
    game, file = begin(TICKER)
    game.step(4)
    change(game, file, "self.x += 1", "self.xx += 1", frames=4)
    assert "rolled back" in the_problem(game).message
    assert ticks(game) == 5


@pytest.mark.parametrize(
    "after", ["self.x += 1", "self.x += 1\n        self.after(frames(2), self.tick)"]
)
def test_a_chain_of_steps_that_raised_goes_on_once_when_mended(begin, after):
    game, file = begin(TICKER.replace(after, after + "\n        assert self.x < 3"))
    game.step(20)
    assert "AssertionError" in the_problem(game).message
    assert ticks(game) == 0
    change(game, file, "assert self.x < 3", "pass")
    assert (ticks(game), game.problems) == (5, [])


def test_a_step_that_raised_pays_only_once(begin):
    line = "def _ready(self): self.after(0, self.pay)\n    def pay(self): self.hp -= 1; nope"
    game, file = begin(BAT.replace("# more", line))
    game.step(3)
    change(game, file, "self.x += 1", "self.x += 2")
    change(game, file, "nope", "pass", frames=3)
    assert (game.get_node("Bat").hp, game.problems) == (2, [])


def test_a_ready_that_raised_runs_again_when_mended_and_doubles_nothing(begin):
    game, file = begin(TICKER.replace("self.y = 1", "self.y = nope"))
    change(game, file, "nope", "7")
    bat = game.get_node("Bat")
    assert (bat.y, [child.name for child in bat.get_children()]) == (7, ["Wing"])
    assert (ticks(game), game.problems) == (5, [])
    change(game, file, "= 7", "= 8")
    assert bat.y == 7


@pytest.mark.parametrize("mend", ["scene", "patch"])
def test_a_rolled_back_edit_goes_in_once_a_scene_has_what_it_needs(begin, write, mend):
    game, file = begin()
    game.step()
    change(game, file, "self.x += 1", "self.y = self.get_node('../Hat').x")
    assert "rolled back" in the_problem(game).message
    if mend == "scene":
        write("scenes/main.toml", scene("Bat m:Bat", "Hat Node2D\nx = 9"))
    else:
        write("mods/m/patch.toml", '[[scene.main.node]]\nname = "Hat"\ntype = "Node2D"\nx = 9')
    game.refresh()
    game.step()
    assert (game.get_node("Bat").y, game.problems) == (9, [])


def test_declaring_a_stray_attribute_keeps_its_value(begin):
    game, file = begin(BAT.replace("self.x += 1", "self.count = getattr(self, 'count', 0) + 1"))
    game.step(5)
    game.snapshot()
    assert '"count" is set but not declared' in the_problem(game).message
    change(game, file, "# more", "count: int = 0")
    game.snapshot()
    assert (game.get_node("Bat").count, game.problems) == (6, [])


def test_a_misspelt_field_names_the_near_one_and_clears_when_mended(begin):
    game, file = begin(BAT.replace("self.x += 1", "self.visble = False"))
    game.step()
    game.snapshot()
    assert 'Did you mean "visible"' in the_problem(game).message
    change(game, file, "visble", "visible")
    game.snapshot()
    assert game.problems == []


def test_a_renamed_dataclass_is_reported_until_it_has_an_alias(begin):
    source = "@dataclass\nclass Memo:\n    n: int = 0\n    def __post_init__(self): self.two = 2\n"
    game, file = begin(source + BAT)
    game.root.data(game.mods["m"].module.Memo).n = 4
    change(game, file, "# more", "# edited")
    assert game.root.data(game.mods["m"].module.Memo).two == 2
    change(game, file, "class Memo", "class Note")
    assert "`Memo = NewName`" in the_problem(game).message
    change(game, file, "class Bat", "Memo = Note\nclass Bat")
    assert (game.root.data(game.mods["m"].module.Note).n, game.problems) == (4, [])


def test_a_fault_outside_mod_code_is_placed_at_the_callback_or_the_scenes_node(begin, folder):
    line = "def _ready(self): self.after(frames(1), self.hit)\n    def hit(self, damage): ..."
    game, file = begin(BAT.replace("# more", line), "Bat m:Bat", 'Go Button\nshortcut = "acept"')
    game.step(2)
    main = folder / "scenes/main.toml"
    assert {(problem.file, problem.line) for problem in game.problems} == {
        (str(file), line_of(file, "def hit")),
        (str(main), line_of(main, "acept")),
    }


def test_a_number_spoilt_by_code_is_reset_so_that_the_node_lives(begin):
    game, file = begin(BAT)
    game.step()
    change(game, file, "self.x += 1", "self.x += 1; self.x = '10'", frames=3)
    assert any("set \"x\" to '10'" in problem.message for problem in game.problems)
    change(game, file, "; self.x = '10'", "")
    before = game.get_node("Bat").x
    game.step(3)
    assert (game.get_node("Bat").x, game.problems) == (before + 3, [])


def test_a_claim_that_loses_says_how_to_win(write_mod, start):
    claim = code('@hookimpl("do_behavior", key="hop")\ndef hop(): ...')
    write_mod("zz", claim)
    game = start()
    write_mod("aa", claim)
    game.refresh()
    assert 'add "zz" to `requires`' in notices(game)[-1]
    write_mod("aa", claim + "\n# again")
    game.refresh()
    assert notices(game)[-1] == "Reloaded aa"


def test_a_list_of_needs_below_a_table_is_not_taken_for_a_setting(write_mod, start):
    write_mod("a", manifest='[settings]\nspeed = 1\nrequires = ["b"]')
    problem = the_problem(start())
    assert ("Move it above" in problem.message, problem.line) == (True, 5)


def test_a_suspended_scene_comes_back_paused_if_it_was(start, tmp_path):
    game = start()
    game.paused = True
    game.push_scene(Node(name="Shop"))
    assert not game.paused
    game.save(tmp_path / "s")
    other = start()
    other.load(tmp_path / "s")
    other.pop_scene()
    assert other.paused


def test_vectors_behave_as_godots_do():
    assert (Vector2(1, 2) * Vector2(2, 3), Vector2(4, 6) / (2, 3)) == ((2, 6), (2, 2))
    assert (bool(Vector2.ZERO), bool(Vector2.UP), 2 * Vector2.LEFT) == (False, True, (-2, 0))
    assert (Vector2(3, 4).limit_length(2.5), round(Vector2(0.6, 2.2))) == ((1.5, 2), (1, 2))
    assert (Vector2(1, 2).bounce(Vector2.UP), Vector2(1, 2).slide(Vector2.UP)) == ((1, -2), (1, 0))
    assert Vector2.RIGHT.angle_to(Vector2.DOWN) == pytest.approx(1.5708, abs=1e-4)


def test_a_reparented_node_stays_where_it_is(start):
    root = start().root
    ship = root.add_child(Node2D(x=10, rotation_degrees=90))
    crate = root.add_child(Node2D(x=10, y=5))
    crate.reparent(ship)
    assert (*crate.position, crate.rotation_degrees) == pytest.approx((5, 0, -90))
    with pytest.raises(GraftwoodError, match="inside itself"):
        ship.reparent(crate)
    assert ship.is_inside_tree()
