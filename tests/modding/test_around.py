"""`@around`: one mod wraps another's methods, and the two still come apart."""

import shutil

import pytest

from graftwood import GraftwoodError
from graftwood.view.inspector.probes import wrappers_of
from tests.helpers import code, edit, line_of, scene, the_problem
from tests.window import find_color, render

__all__ = ["render"]

OGRES = """
def loot(level):
    return level * 10

def big_loot():
    return loot(5)

class Ogre(Node2D):
    health: int = 10
    hits: int = 0
    log: list[str] = []

    def damage(self, bonus=0):
        self.hits += 1
        return 3 + bonus

    def _process(self, dt):
        self.x += self.damage()

    async def smash(self):
        await wait(frames(3))
        self.log.append("smash")
        return 1

    @property
    def title(self):
        return "ogre"

    @staticmethod
    def kind():
        return "big"

    @classmethod
    def family(cls):
        return cls.__name__

class Queen(Ogre):
    pass

class Rock(Node2D):
    pass
"""
STRONGER = """
@around(Ogre.damage)
def stronger(original, ogre, bonus=0):
    return original(ogre, bonus) + 1
"""


@pytest.fixture
def wrap(write, write_mod):
    """Write a mod that requires "ogres". Returns its file."""
    write_mod("ogres", code(OGRES))
    write("scenes/main.toml", scene("Ogre ogres:Ogre", "Queen ogres:Queen", "Rock ogres:Rock"))

    def wrap(source, id="rage", manifest=""):
        head = "from mods import ogres\nfrom mods.ogres import Ogre, Queen, Rock\n"
        home = write_mod(
            id, code(source).replace("\n", f"\n{head}", 1), f'requires = ["ogres"]\n{manifest}'
        )
        return home / "__init__.py"

    return wrap


def damage(game, name="Ogre"):
    return game.get_node(name).damage()


def test_a_wrapper_comes_and_goes_with_its_mod_and_never_stacks(wrap, start):
    game = start()
    plain = type(game.get_node("Ogre")).damage
    file = wrap(STRONGER)
    game.refresh()
    assert (damage(game), game.get_node("Ogre").damage(bonus=2)) == (4, 6)

    for amount in (2, 3, 4):
        edit(file, f"+ {amount - 1}", f"+ {amount}")
        game.refresh()
        assert damage(game) == damage(game, "Queen") == 3 + amount

    shutil.rmtree(file.parent)
    game.refresh()
    assert type(game.get_node("Ogre")).damage is plain
    assert game.problems == game.warnings == []


def test_it_follows_an_edit_of_the_mod_that_it_wraps(wrap, start, folder):
    wrap(STRONGER)
    game = start()
    edit(folder / "mods/ogres/__init__.py", "3 + bonus", "30 + bonus")
    game.refresh()

    assert damage(game) == 31


def test_a_method_that_nobody_wraps_is_the_authors_own_function(wrap, start):
    wrap(STRONGER)
    ogre = start().mods["ogres"].module.Ogre

    assert hasattr(ogre.damage, "__wrapped__") and not hasattr(ogre.smash, "__wrapped__")


def test_the_last_loaded_is_outermost_and_load_before_turns_that_round(wrap, start):
    doubling = STRONGER.replace("+ 1", "* 2")
    wrap(STRONGER, "a")
    wrap(doubling, "b")
    game = start()
    assert damage(game) == (3 + 1) * 2

    wrap(doubling, "b", 'load_before = ["a"]')
    game.refresh()
    assert (list(game.mods), damage(game)) == (["ogres", "b", "a"], 3 * 2 + 1)


def test_wrapping_an_inherited_method_changes_only_the_class_named(wrap, start):
    wrap(STRONGER.replace("Ogre.", "Queen.").replace("+ 1", "* 2"), "a")
    game = start()
    assert (damage(game), damage(game, "Queen")) == (3, 6)

    wrap(STRONGER, "b")
    game.refresh()
    assert (damage(game), damage(game, "Queen")) == (4, 8)


def test_properties_static_and_class_methods_and_functions_can_be_wrapped(wrap, start):
    file = wrap("""
        @around(Ogre.title)
        def title(original, ogre):
            return original(ogre).upper()

        @around(Ogre.kind)
        def kind(original):
            return original() + "!"

        @around(Ogre.family)
        def family(original, cls):
            return original(cls) + "s"

        @around(ogres.loot)
        def loot(original, level):
            return original(level) + 1
    """)
    game = start()

    def seen():
        queen = game.get_node("Queen")
        return queen.title, queen.kind(), queen.family(), game.mods["ogres"].module.big_loot()

    assert seen() == ("OGRE", "big!", "Queens", 51)
    shutil.rmtree(file.parent)
    game.refresh()
    assert seen() == ("ogre", "big", "Queen", 50)


@pytest.mark.parametrize("name", ["Ogre", "Queen", "Rock"])
def test_a_wrapped_process_runs_for_nodes_that_are_already_there(wrap, start, name):
    game = start()
    game.step()
    file = wrap(f"""
        @around({name}._process)
        def sink(original, node, dt):
            original(node, dt)
            node.y += 1
    """)
    game.refresh()
    game.step(2)
    assert (game.get_node(name).y, game.problems) == (2, [])

    shutil.rmtree(file.parent)
    game.refresh()
    game.step(2)
    assert (game.get_node(name).y, game.problems) == (2, [])


ROAR = """
@around(Ogre.smash)
async def roar(original, ogre):
    ogre.log.append("roar")
    await wait(frames(2))
    return await original(ogre) + 1
"""


def test_an_async_method_is_wrapped_and_an_edit_waits_for_it(wrap, start):
    file = wrap(ROAR)
    game = start()
    ogre = game.get_node("Ogre")
    ogre.start(ogre.smash())
    game.step(2)
    edit(file, '"roar"', '"growl"')
    game.refresh()
    game.step(10)
    ogre.start(ogre.smash())
    game.step(10)

    assert (ogre.log, game.problems) == (["roar", "smash", "growl", "smash"], [])


def test_an_async_wrapper_that_raises_does_not_cost_the_routine(wrap, start):
    file = wrap(ROAR.replace("await original(ogre) + 1", "1 / 0"))
    game = start()
    ogre = game.get_node("Ogre")
    ogre.start(ogre.smash())
    game.step(10)

    assert ogre.log == ["roar", "smash"]
    assert (the_problem(game).mod, the_problem(game).line) == ("rage", line_of(file, "1 / 0"))


@pytest.mark.parametrize("body", ["1 / 0", "original(ogre) / 0", "original(ogre, 1, 2, 3)"])
def test_a_wrapper_that_raises_is_blamed_and_off_and_the_original_runs_once(wrap, start, body):
    file = wrap(STRONGER.replace("original(ogre, bonus) + 1", body))
    game = start()
    game.step(3)
    ogre, problem = game.get_node("Ogre"), the_problem(game)
    assert (ogre.x, ogre.hits) == (9, 3)
    assert (problem.mod, problem.file, problem.line) == ("rage", str(file), line_of(file, body))

    edit(file, body, "7")
    game.refresh()
    assert (damage(game), game.problems) == (7, [])


def test_what_the_original_raises_is_not_the_wrappers_fault(wrap, start, folder):
    edit(folder / "mods/ogres/__init__.py", "3 + bonus", "3 / bonus")
    wrap(STRONGER)
    game = start()
    game.step()

    assert the_problem(game).mod == "ogres"
    assert game.get_node("Ogre").damage(3) == 2


def test_a_wrapper_that_hangs_is_ended(wrap, start, write):
    write("pyproject.toml", "[tool.graftwood]\nhang_seconds = 0.1")
    wrap(STRONGER.replace("    return", "    while True: pass\n    return"))
    game = start()
    game.step(2)

    assert {(problem.mod, problem.code) for problem in game.problems} == {("rage", "hang")}
    assert game.get_node("Ogre").x == 6


@pytest.mark.parametrize("mistake", ["+ nothing", "+ (", "and 'text'"])
def test_a_bad_edit_of_a_wrapper_is_rolled_back(wrap, start, mistake):
    file = wrap(STRONGER)
    game = start()
    game.step(2)
    edit(file, "+ 1", mistake)
    game.refresh()
    game.step(3)
    before = game.get_node("Ogre").x
    game.step()

    assert game.get_node("Ogre").x - before == 4
    assert len(game.problems) == 1


def test_a_strict_game_raises_a_wrappers_exception(wrap, start):
    wrap(STRONGER.replace("+ 1", "/ 0"))

    with pytest.raises(ZeroDivisionError):
        start(strict=True).step()


def test_two_games_do_not_share_a_wrapper(wrap, start):
    first = start()
    wrap(STRONGER)

    assert (damage(start()), damage(first)) == (4, 3)


def test_a_save_and_a_rewind_play_on_under_todays_wrappers(wrap, start, tmp_path):
    file = wrap(STRONGER)
    game = start(record=True)
    game.step(10)
    game.save(tmp_path / "slot")
    game.step(10)
    game.rewind(5)
    assert game.get_node("Ogre").x == 15 * 4

    shutil.rmtree(file.parent)
    game.refresh()
    game.load(tmp_path / "slot")
    game.step()
    assert (game.get_node("Ogre").x, game.problems) == (10 * 4 + 3, [])


@pytest.mark.parametrize(
    ("target", "header", "words"),
    [
        ("Node2D.queue_free", "def f(original, node)", "Implement a hook, or subclass"),
        ("len", "def f(original, x)", "@around takes a method"),
        ("Ogre.health", "def f(original, ogre)", '[defaults."ogres:Ogre"]'),
        ("Ogre.damage", "async def f(original, ogre)", "def f(original, self, bonus=0)"),
        ("Ogre.smash", "def f(original, ogre)", "async def f(original, self)"),
        ("Ogre.damage", "def f(ogre)", "def f(original, self, bonus=0)"),
        ("Ogre.damge", "def f(original, ogre)", "damage"),
        ("Ogre", "def f(original, ogre)", "@around takes a method"),
        ("'Ogre.damage'", "def f(original, ogre)", "@around takes a method"),
    ],
)
def test_a_wrapper_that_cannot_work_is_refused_with_the_fix(wrap, start, target, header, words):
    file = wrap(f"@around({target})\n{header}: ...")
    game = start()
    problem = the_problem(game)

    assert words in problem.message
    assert problem.file == str(file) and problem.line - line_of(file, "@around") in (0, 1)
    assert list(game.mods) == ["ogres"]


def test_around_with_no_target_is_refused(wrap, start):
    wrap("@around\ndef stronger(original, ogre): ...")

    assert "@around(Ogre.damage)" in the_problem(start()).message


def test_around_after_the_import_is_refused(wrap, start):
    wrap("def late():\n    around(Ogre.damage)")

    with pytest.raises(GraftwoodError, match="top level"):
        start().mods["rage"].module.late()


def test_the_inspector_knows_a_nodes_wrappers_and_which_are_off(wrap, start):
    wrap(STRONGER, "a")
    wrap(STRONGER.replace("+ 1", "/ 0").replace("Ogre.", "Queen."), "b")
    game = start()
    game.step()

    assert wrappers_of(game.get_node("Ogre")) == [("damage", "a", False)]
    assert wrappers_of(game.get_node("Queen")) == [("damage", "b", True), ("damage", "a", False)]


def test_a_wrapped_draw_shows_as_its_mod_comes_and_goes(wrap, start, render):
    game = start()
    render(game)
    file = wrap("""
        @around(Rock._draw)
        def moss(original, rock, canvas):
            canvas.draw_rect((0, 0, 9, 9), "#00fe00")
    """)
    game.refresh()
    assert find_color(render(game), "#00fe00") == (0, 0, 9, 9)

    shutil.rmtree(file.parent)
    game.refresh()
    assert find_color(render(game), "#00fe00") is None


def test_a_records_patched_default_outlasts_a_wrapper_of_its_constructor(write_mod, wrap, start):
    write_mod("loot", code("@dataclass\nclass Club:\n    weight: int = 1"))
    patch = {"patch.toml": '[defaults."loot:Club"]\nweight = 5'}
    write_mod("heavy", manifest='requires = ["loot"]', files=patch)
    source = """
        from mods.loot import Club

        @around(Club.__init__)
        def made(original, club, *args, **keywords):
            original(club, *args, **keywords)
            club.weight += 1
    """
    home = write_mod("spiked", code(source), 'requires = ["loot"]')
    game = start(strict=True)
    assert game.mods["loot"].module.Club().weight == 6

    shutil.rmtree(home)
    game.refresh()
    assert game.mods["loot"].module.Club().weight == 5


BAG = """
class Bag(Node):
    seen: list[int] = []

    def items(self, last=3):
        yield from (1, 2, 6 // last)

    async def fill(self):
        self.seen.append(1)

    def _ready(self):
        self.start(self.fill())
"""


@pytest.fixture
def bag(play, write_mod):
    def bag(wrapper):
        write_mod("w", code(f"from mods.m import Bag\n{wrapper}"), 'requires = ["m"]')
        game, _ = play(BAG, "Bag m:Bag")
        game.step(2)
        return game, game.get_node("Bag")

    return bag


def test_a_generators_wrapper_is_guarded_like_any_other(bag):
    wrapper = "def w(original, bag, last=3):\n    for n in original(bag, last): yield 10 // (n - 2)"
    game, node = bag(f"@around(Bag.items)\n{wrapper}")
    assert list(node.items(1)) == [-10, 6]
    assert the_problem(game).mod == "w"
    assert list(node.items(1)) == [1, 2, 6]


def test_what_a_wrapped_generator_raises_passes_through(bag):
    game, node = bag("@around(Bag.items)\ndef w(original, *args): yield from original(*args)")
    with pytest.raises(ZeroDivisionError):
        list(node.items(0))
    assert game.problems == []


def test_an_async_wrapper_may_return_the_call_of_its_original(bag):
    game, node = bag("@around(Bag.fill)\nasync def w(original, bag): return original(bag)")
    assert (node.seen, game.problems, game.warnings) == ([1], [], [])


def test_an_original_that_is_not_awaited_is_named(bag):
    game, _ = bag("@around(Bag.fill)\nasync def w(original, bag): original(bag)")
    [warning] = game.warnings
    assert "`await original(...)`" in warning.message
