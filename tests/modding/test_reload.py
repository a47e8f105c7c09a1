"""Editing code while the game runs."""

import gc
import logging
import os
import shutil
import sys
import threading
import weakref

import pytest

from graftwood import GraftwoodError, Placeholder
from tests.helpers import code, edit, line_of, notices, the_problem, until

BAT = """
class Bat(Node2D):
    hp: int = 10
    hits: int = 0
    poked = Signal()

    def _ready(self):
        self.poked.connect(self.hit)

    def hit(self):
        self.hits += 1

    def _process(self, dt):
        self.x += 1

@hookimpl
def on_frame(game):
    game.root.y += 1
"""


@pytest.fixture
def bat(play, write):
    write("pyproject.toml", "[tool.graftwood]\nhang_seconds = 0.3")

    def bat(**arguments):
        game, file = play(BAT, "B m:Bat", **arguments)
        game.step(5)
        game.get_node("B").hp = 3
        return game, file, game.get_node("B")

    return bat


def test_an_edit_acts_at_once_with_identity_and_state_kept(bat):
    game, file, node = bat(watch=True)
    edit(file, "x += 1", "x -= 1")
    until(game, lambda: notices(game))
    x = node.x
    game.step()
    assert (game.get_node("B"), node.x, node.hp) == (node, x - 1, 3)
    assert isinstance(node, game.mods["m"].module.Bat)


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        ("def broken(:", "SyntaxError"),
        ("import no_such_module", "no_such_module"),
        ("from graftwood import Sprit", 'Did you mean "Sprite"'),
        ("import sys; sys.exit(3)", "sys.exit()"),
        ("Batt", 'Did you mean "Bat"'),
        ("while True: pass", "endless loop"),
        ("(f := lambda: f())()", "RecursionError"),
        ("raise BaseException('odd')", "odd"),
        ("\0", "null byte"),
    ],
)
def test_a_broken_edit_leaves_the_last_good_version_playing(bat, slip, advice):
    game, file, node = bat(watch=True)
    good, mod = file.read_text(), game.mods["m"]
    file.write_text(good.replace("x += 1", "x += 100") + slip + "\n")
    until(game, lambda: game.problems)
    problem = the_problem(game)
    assert (problem.mod, problem.file, problem.line) == ("m", str(file), good.count("\n") + 1)
    assert advice in problem.message
    assert (game.mods["m"], node.x, node.hp) == (mod, game.frame, 3)
    file.write_text(good)
    until(game, lambda: not game.problems)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("self.x += 1", "self.x += self.sped"),
        ("game.root.y += 1", "game.root.y += None"),
        ("self.x += 1", "while True: pass"),
        ("self.x += 1", "self._process(dt)"),
        ("    def hit", "    def _restore(self): 1 / 0\n    def hit"),
    ],
)
def test_an_edit_that_raises_the_first_time_is_rolled_back(bat, old, new):
    game, file, node = bat(watch=True)
    edit(file, old, new)
    until(game, lambda: game.problems)
    problem = the_problem(game)
    assert (problem.line, "rolled back" in problem.message) == (
        line_of(file, new.split("\n")[0]),
        True,
    )
    before = node.x, game.root.y
    game.refresh()
    game.step(10)
    assert (node.x, game.root.y, node.hp) == (before[0] + 10, before[1] + 10, 3)
    edit(file, new, f"{old}  # mended" if "def" not in old else old)
    until(game, lambda: not game.problems)


def test_a_changed_constant_that_breaks_unchanged_code_is_rolled_back(play):
    game, file = play("RATE = 1\n@hookimpl\ndef on_frame(game): game.root.x += 1 / RATE")
    game.step()
    edit(file, "RATE = 1", "RATE = 0")
    game.refresh()
    game.step(3)
    assert (game.mods["m"].module.RATE, game.root.x) == (1, 3)


def test_an_edit_to_a_rare_callback_is_rolled_back_when_it_first_runs(bat):
    game, file, node = bat()
    edit(file, "self.hits += 1", "self.hits += 1 / 0")
    game.refresh()
    game.step(100)
    node.poked.emit()
    game.step()
    node.poked.emit()
    assert (node.hits, "rolled back" in the_problem(game).message) == (1, True)


def test_old_code_that_raises_later_stops_alone_and_the_next_save_revives_it(play, caplog):
    source = BAT.replace("self.x += 1", "self.x += self.hp / self.hp")
    game, file = play(source, "A m:Bat", "B m:Bat", watch=True)
    a, b = game.root.get_children()
    edit(file, "hits += 1", "hits += 2")
    until(game, lambda: notices(game))
    game.step()
    a.hp, x = 0, a.x
    with caplog.at_level(logging.ERROR, "graftwood"):
        game.step(60)
    assert (a.x, b.x, game.root.y, len(caplog.records)) == (x, x + 60, game.frame, 1)
    assert (the_problem(game).line, notices(game)) == (line_of(file, "/ self.hp"), ["Reloaded m"])
    edit(file, "self.hp / self.hp", "1")
    until(game, lambda: a.x > x)
    assert game.problems == []


def test_a_hang_in_a_loop_that_catches_exceptions_is_still_interrupted(play, write):
    write("pyproject.toml", "[tool.graftwood]\nhang_seconds = 0.2")
    game, _ = play(
        """
        @hookimpl
        def on_frame():
            while True:
                try: sum(range(100))
                except Exception: pass
        """
    )
    game.step(3)
    assert "endless loop" in the_problem(game).message


def test_strict_raises_instead(bat):
    game, file, _ = bat(strict=True)
    edit(file, "x += 1", "x += 1 / 0")
    game.refresh()
    with pytest.raises(ZeroDivisionError):
        game.step()
    edit(file, "1 / 0", "= 1")
    with pytest.raises(GraftwoodError, match="SyntaxError"):
        game.refresh()


def test_an_edit_of_the_same_size_and_time_stamp_is_seen(play):
    game, file = play("a = 1")
    stamp = file.stat()
    edit(file, "a = 1", "a = 2")
    os.utime(file, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    game.refresh()
    assert game.mods["m"].module.a == 2
    assert not list(file.parent.rglob("*.pyc"))


def test_five_hundred_reloads_leave_nothing_behind(bat):
    game, file, node = bat(watch=True)
    source, first = file.read_text(), weakref.ref(type(node))
    modules, threads = len(sys.modules), threading.active_count()
    for count in range(500):
        file.write_text(f"{source}\nCOUNT = {count}")
        game.refresh()
        game.step()
    node.poked.emit()
    gc.collect()
    assert (game.mods["m"].module.COUNT, node.hits, game.root.y) == (499, 1, game.frame)
    assert first() is None
    assert len(sys.modules) <= modules + 5
    assert threading.active_count() <= threads + 1


def test_dependents_reload_with_a_mod_and_others_do_not(write_mod, start):
    write_mod("base", "N = 1")
    write_mod("user", "from mods.base import N", 'requires = "base"')
    write_mod("other", "N = 0")
    game = start()
    other = game.mods["other"]
    write_mod("base", "N = 2")
    game.refresh()
    assert (game.mods["user"].module.N, game.mods["other"]) == (2, other)


def test_an_edit_that_breaks_a_dependent_waits_for_it_while_others_go_in(write_mod, start):
    write_mod("base", "OLD = 1")
    write_mod("user", "from mods.base import OLD as N", 'requires = "base"')
    write_mod("other", "N = 0")
    game = start()
    write_mod("base", "NEW = 2")
    write_mod("other", "N = 5")
    game.refresh()
    assert (game.mods["base"].module.OLD, game.mods["other"].module.N) == (1, 5)
    assert (the_problem(game).mod, the_problem(game).line) == ("user", 1)
    write_mod("user", "from mods.base import NEW as N", 'requires = "base"')
    game.refresh()
    assert (game.mods["user"].module.N, game.problems) == (2, [])


@pytest.mark.parametrize("slip", ["= broken", 'requires = "nothing"', 'requires = "m"'])
def test_a_broken_manifest_leaves_the_mod_running(bat, slip):
    game, file, node = bat()
    with (file.parent / "mod.toml").open("a") as manifest:
        manifest.write(slip)
    game.refresh()
    game.step()
    assert (node.x, the_problem(game).line, the_problem(game).mod) == (6, 3, "m")


def test_nodes_of_a_removed_mod_sleep_and_wake_with_their_data(bat, tmp_path):
    game, file, node = bat()
    node.after(1, node.hit)
    shutil.move(file.parent, tmp_path / "away")
    game.refresh()
    game.step(100)
    assert (type(node), node.hp, node.x) == (Placeholder, 3, 5)
    shutil.move(tmp_path / "away", file.parent)
    game.refresh()
    game.step(60)
    assert (node.hp, node.x, node.hits, game.problems) == (3, 65, 1, [])


def test_a_renamed_class_keeps_its_nodes_through_an_alias(play):
    game, file = play("class Bat(Node):\n    hp: int = 1")
    node = game.root.add_child(game.mods["m"].module.Bat(hp=4))
    edit(file, "class Bat", "class Owl")
    game.refresh()
    assert "`Bat = NewName`" in the_problem(game).message
    file.write_text(file.read_text() + "\nBat = Owl")
    game.refresh()
    assert (type(node).__name__, node.hp, game.problems) == ("Owl", 4, [])


ATTACK = """
class Base(Node):
    def land(self):
        self.hits.append("old")

class Boss(Base):
    hits: list = []
    busy: bool = False

    async def attack(self, seconds):
        self.busy = True
        try:
            await wait(seconds)
            super().land()
        finally:
            self.busy = False
"""


def test_an_edit_during_an_await_waits_so_that_nothing_happens_twice(play):
    game, file = play(ATTACK, "B m:Boss", strict=True)
    boss = game.get_node("B")
    boss.start(boss.attack(1))
    edit(file, '"old"', '"new"')
    game.refresh()
    game.step(59)
    assert game.pending == ("m",)
    game.step()
    boss.start(boss.attack(1))
    game.step(60)
    assert (game.pending, boss.hits, boss.busy) == ((), ["old", "new"], False)


def test_a_routine_that_holds_up_an_edit_is_cancelled_after_ten_seconds(play):
    game, file = play(ATTACK, "B m:Boss", strict=True)
    boss = game.get_node("B")
    routine = boss.start(boss.attack(60))
    edit(file, '"old"', '"new"')
    game.refresh()
    game.step(600)
    assert (routine.state, game.pending, boss.hits, boss.busy) == ("cancelled", (), [], False)


def test_a_routine_holds_up_no_edit_to_an_unrelated_mod(play, write_mod):
    write_mod("other", "N = 1")
    game, _ = play(ATTACK, "B m:Boss")
    boss = game.get_node("B")
    boss.start(boss.attack(1))
    write_mod("other", "N = 2")
    game.refresh()
    assert game.mods["other"].module.N == 2
    game.step(60)
    assert boss.hits == ["old"]


STEPS = """
class Bat(Node2D):
    def _ready(self):
        self.after(1, dash, 5)

def dash(bat, reach):
    bat.x += reach
"""


def test_the_next_step_runs_the_newest_code(play):
    game, file = play(STEPS, "B m:Bat", strict=True)
    game.step(30)
    edit(file, "+= reach", "-= reach")
    game.refresh()
    game.step(100)
    assert game.get_node("B").x == -5


def test_a_step_whose_function_has_gone_is_cancelled_and_reported(play):
    game, file = play(STEPS, "B m:Bat")
    edit(file, "dash", "rush")
    game.refresh()
    game.step(100)
    assert (game.get_node("B").x, '"m:dash"' in the_problem(game).message) == (0, True)


def test_closing_a_game_lets_go_of_its_modules_and_threads(write_mod, start):
    write_mod("m", code("from . import part"), files={"part.py": ""})
    threads = set(threading.enumerate())
    game = start(watch=True)
    name = game.mods["m"].module.__name__
    game.close()
    assert [module for module in sys.modules if module.startswith(name)] == []
    assert set(threading.enumerate()) <= threads
