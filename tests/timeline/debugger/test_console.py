"""What a line in the console shows and changes."""

import shutil

import pytest

from graftwood.game import runtime_of
from tests.timeline.debugger.cat import CAT, END
from tests.timeline.kit import edit, marks


def test_what_the_console_changes_is_rewound_replayed_and_saved(game, console, start, tmp_path):
    assert console("selected.speed = 5; print('faster')") == "faster"
    game.step(20)
    game.rewind(10)
    assert (console("selected.x"), console("_ + 1")) == ("110.0", "111.0")

    console(f"game.save({str(tmp_path / 'a.save')!r})")
    (other := start()).load(tmp_path / "a.save")
    assert other.get_node("Cat").speed == 5

    console("game.rewind(11)")
    assert (game.frame, game.get_node("Cat").speed) == (END - 1, 1)


def test_the_console_can_talk_to_a_brain_with_no_import(console):
    assert console("send(selected, 'boo'), active_states(selected)") == "(True, ['roam'])"


def test_a_line_that_only_looks_keeps_the_loop_and_a_change_takes_over(game, debugger, console):
    debugger.loop()

    assert console("game.frame") == "80" and debugger.transport.span
    assert "70 frames after are gone" in console("shoo(selected)")

    assert (debugger.transport.span, debugger.timeline.history.end) == (None, 80)
    assert marks(game, "edit") == [(80, "shoo(selected)")]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("selected.x +", "SyntaxError"),
        ("shoo(selected, 'far')", "cat/__init__.py:"),
        ("raise SystemExit", "exit"),
        ("game.step()", "cannot be called"),
        ("game.get_node('Dog').bite(selected)", "is async"),
        ("while True: pass", "loop"),
        ("'x' * 10**6", "more characters"),
    ],
)
def test_a_bad_line_is_explained_and_costs_nothing(game, console, line, said):
    runtime_of(game).faults.running.seconds = 0.1
    before = game.state_hash()

    assert said in console(line).replace("\\", "/")

    assert (game.state_hash(), game.problems) == (before, [])


def test_commands_are_listed_reloaded_and_go_with_their_mod(game, console):
    assert console("help()") == "shoo(cat, by=10)\n  Move a cat away."
    assert console("shoo") == "shoo(cat, by=10)\nMove a cat away."

    edit(game, "by=10", "by=100", CAT)
    console("shoo(selected)")
    assert game.get_node("Cat").x == 160

    shutil.rmtree(game.folder / "mods/cat")
    game.refresh()
    assert "NameError" in console("shoo(selected)")


def test_a_mod_that_answers_with_no_dict_of_commands_is_told(game, console, write_mod):
    code = "from graftwood import hookimpl\n@hookimpl\ndef console_commands():\n    return [print]"
    write_mod("odd", code, 'graftwood = ">=0.2"')
    game.refresh()

    assert "shoo" in console("help()")
    assert "a dict of functions" in game.problems[0].message
