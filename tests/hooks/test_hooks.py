"""Hooks: plain, keyed, folded, awaitable and wrapped."""

import shutil

import pytest

from graftwood import GraftwoodError, Node
from tests.helpers import code, edit, line_of, the_problem

SPECS = """
@hookspec
def tell(word): ...
@hookspec(combine="first")
def ask(): ...
@hookspec(combine="one")
def act(node, log): ...
@hookspec(fold="amount")
def damage(amount, bonus=1): ...
@hookspec
async def perform(log): ...

class Unit(Node): ...
class Boss(Unit): ...
"""


@pytest.fixture
def hooked(write_mod, start):
    def hooked(**mods):
        write_mod("base", code(SPECS))
        for name, source in mods.items():
            write_mod(name, code(source), 'requires = "base"')
        return start()

    return hooked


def says(name, options=""):
    return f"@hookimpl({options})\ndef tell(): return '{name}'\n"


def test_order_is_priority_then_load_order_and_a_reload_keeps_it(hooked, folder):
    game = hooked(a=says("a"), b=says("b"), c=says("c", "priority=1"), d=says("d", "priority=-1"))
    assert game.hook.tell(word="") == ["c", "a", "b", "d"]
    edit(folder / "mods/a/__init__.py", "'a'", "'A'")
    game.refresh()
    assert game.hook.tell(word="") == ["c", "A", "b", "d"]


def test_for_one_winner_the_last_loaded_wins(hooked):
    answers = {
        name: f"@hookimpl\ndef ask(): return {value}"
        for name, value in {"a": 1, "b": 2, "c": None}.items()
    }
    assert hooked(**answers).hook.ask() == 2


def test_a_call_reaches_its_keys_implementations_and_the_unkeyed(hooked):
    game = hooked(a=says("x", "key='x'") + says("xy", "key=['x', 'y']") + says("any"))
    assert game.hook.tell(key="x", word="") == ["x", "xy", "any"]
    assert game.hook.tell(key="y", word="") == ["xy", "any"]
    assert (game.hook.tell(word=""), game.hook.tell.keys) == (["any"], ["x", "y"])


def test_a_class_as_key_stands_for_its_bases(hooked):
    game = hooked(
        a="from mods.base import Unit\n"
        + says("unit", "key=Unit")
        + says("boss", "key='base:Boss'")
    )
    module = game.mods["base"].module
    assert game.hook.tell(key=module.Boss, word="") == ["unit", "boss"]
    assert game.hook.tell(key=module.Unit, word="") == ["unit"]


def test_a_later_mod_takes_over_a_key_and_an_unkeyed_one_may_veto(hooked, folder):
    claim = "@hookimpl('act', key='k')\ndef go(log): log.append(__mod__.id)"
    game = hooked(
        a="@hookimpl\ndef act(node): return node.is_in_group('stunned') or None", b=claim, c=claim
    )
    log = []
    game.hook.act(key="k", node=Node(), log=log)
    game.hook.act(key="k", node=Node(groups="stunned"), log=log)
    shutil.rmtree(folder / "mods/c")
    game.refresh()
    game.hook.act(key="k", node=Node(), log=log)
    assert log == ["c", "b"]


def test_a_fold_passes_its_value_along(hooked):
    game = hooked(
        a="@hookimpl\ndef damage(amount, bonus): return amount + bonus",
        b="@hookimpl\ndef damage(): pass",
        c="@hookimpl\ndef damage(amount): return amount * 10",
    )
    assert (game.hook.damage(amount=1), game.hook.damage(amount=1, bonus=2)) == (20, 30)


def test_awaitable_implementations_run_in_turn_inside_their_wrappers(hooked):
    game = hooked(
        a="""
        @hookimpl
        async def perform(log):
            await wait(frames(2))
            log.append("a")
            return 1
        """,
        b="@hookimpl\ndef perform(log): log.append('b')",
        w="""
        @hookimpl(wrapper=True)
        def perform(log):
            log.append("<")
            results = yield
            log.append(">")
            return results + [2]
        """,
    )
    log = []
    routine = game.root.start(game.hook.perform(log=log))
    game.step()
    assert log == ["<"]
    game.step()
    assert (log, routine.result) == (["<", "a", "b", ">"], [1, 2])


def test_only_while_drops_the_rest(hooked):
    log = []
    step = "@hookimpl\ndef tell(word): word.append(1)"
    hooked(a=step, b=step).hook.tell(word=log, only_while=lambda: not log)
    assert log == [1]


@pytest.mark.parametrize(
    "broken",
    [
        "@hookimpl\ndef tell(): 1 / 0",
        "@hookimpl(wrapper=True)\ndef tell():\n    1 / 0\n    yield",
        "@hookimpl(wrapper=True)\ndef tell():\n    yield\n    1 / 0",
        "@hookimpl(wrapper=True)\ndef tell():\n    yield\n    yield",
        "@hookimpl(wrapper=True)\ndef tell():\n    return\n    yield",
    ],
)
def test_other_mods_get_their_turn_when_one_raises(hooked, broken):
    game = hooked(a=says("a"), b=broken, c=says("c"))
    assert game.hook.tell(word="") == game.hook.tell(word="") == ["a", "c"]
    assert the_problem(game).mod == "b"


def test_a_hook_is_switched_off_only_for_the_node_it_failed_on(hooked):
    game = hooked(a="@hookimpl(key='k')\ndef act(node, log): log.append(1 / len(node.groups))")
    good, bad, log = game.root.add_child(Node(groups="g")), game.root.add_child(Node()), []
    for node in (bad, good, bad, good):
        game.hook.act(key="k", node=node, log=log)
    assert (log, len(game.problems)) == ([1, 1], 1)


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("@hookimpl\ndef on_frmae(): ...", 'Did you mean "on_frame"'),
        ("@hookimpl\ndef on_frame(gmae): ...", 'Did you mean "game"'),
        ("@hookimpl\nasync def on_frame(): ...", "not awaitable"),
        ("@hookimpl(wrapper=True)\ndef on_frame(): ...", "yields once"),
        ("@hookimpl\ndef on_frame(): yield", "wrapper=True"),
        ("@hookimpl\ndef on_frame(**all): ...", "name each argument"),
        ("class A:\n    @hookimpl\n    def on_frame(self): ...", "outside any class"),
        ("@hookspec\ndef tell(): ...", 'base already has a hook "tell"'),
        ("@hookspec(combine='frist')\ndef new(): ...", 'Did you mean "first"'),
    ],
)
def test_a_wrong_hook_fails_at_load_on_its_line(hooked, folder, source, advice):
    game = hooked(z=source)
    problem, file = the_problem(game), folder / "mods/z/__init__.py"
    assert (problem.mod, problem.file, problem.line) == ("z", str(file), line_of(file, "@hook"))
    assert (advice in problem.message, "z" in game.mods) == (True, False), problem


def test_a_hook_of_another_mod_needs_that_mod_declared(hooked, write_mod):
    write_mod("z", code(says("z")))
    write_mod("y", code("@hookimpl(optional=True)\ndef nowhere(): ..."))
    assert 'Add "base" to `requires`' in the_problem(hooked()).message


def test_a_call_with_the_wrong_arguments_is_refused(hooked):
    with pytest.raises(GraftwoodError, match="takes word"):
        hooked().hook.tell(wrod="")


def test_the_cores_hooks_fire_when_they_say(play):
    game, file = play(
        """
        class Log(Node):
            lines: list = []
        @hookimpl
        def on_frame(game): game.autoload(Log).lines.append(game.frame)
        @hookimpl(key="main")
        def on_scene_ready(game, scene): game.autoload(Log).lines.append(scene.name)
        @hookimpl
        def on_mod_reloaded(game, mod): game.autoload(Log).lines.append(mod.id)
        """,
        manifest='autoload = "Log"',
        strict=True,
    )
    game.step()
    game.paused = True
    game.step()
    edit(file, "= []", "= []  # edited")
    game.refresh()
    assert game.get_node("/root/Log").lines == ["World", 1, "m"]
