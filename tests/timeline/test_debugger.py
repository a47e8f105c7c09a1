"""What the debugger finds out, keeps and changes. Its panels are tried in test_story.py."""

import runpy
import shutil
import sys
from random import Random
from types import SimpleNamespace

import pytest

from graftwood import GraftwoodError
from graftwood.ai import FAILURE, RUNNING, active_states
from graftwood.game import runtime_of
from graftwood.testing import play_recording, step_until
from graftwood.timeline.transport import Transport
from graftwood.view.inspector.console import Console
from graftwood.view.inspector.lane import LaneRun, labels_of
from graftwood.view.inspector.session import Session
from graftwood.view.inspector.thoughts import account, rows_of
from tests.timeline.kit import edit, hashes, hold, marks, rewrite

CAT, PATH = "mods/cat/__init__.py", "/root/Yard/Cat"
CODE = """
from graftwood import Node2D, hookimpl
from graftwood.ai import *

class Cat(Node2D):
    speed: float = 1.0

def is_called(cat):
    return cat.get_node("../Postman").x > 120

def is_hungry(cat):
    return False

def eat(cat):
    pass

def run(cat):
    cat.x += cat.speed * 1
    return RUNNING

brain = Brain("cat", machine(
    state("nap", wait(60), when(is_called, "roam")),
    state("roam", selector(sequence("dine", check(is_hungry), eat), run, reactive=True)),
))

@hookimpl
def console_commands(game):
    def shoo(cat, by=10):
        '''Move a cat away.'''
        cat.x += by
    return {"shoo": shoo}
"""
NODES = """
[[node]]
name = "Cat"
type = "cat:Cat"

[[node]]
name = "Brain"
parent = "Cat"
type = "BrainPlayer"
brain = "cat:cat"
"""
WAKES, END = 91, 150


class Debugger(Session):
    """The inspector without its panels."""

    def run(self, ticks):
        for _ in range(ticks):
            self.act()
            self.watch(0)
            self.transport.tick()

    def lane(self):
        return {tick: thought.state for tick, thought in self.thoughts.ticks.items()}

    def loop(self):
        self.transport.loop(70, END)
        self.run(10)


@pytest.fixture
def game(yard, write_mod, start):
    """The cat has napped, and has roamed since the postman came."""
    write_mod("cat", CODE, 'graftwood = ">=0.2"')
    with (yard / "scenes/main.toml").open("a") as scene:
        scene.write(NODES)
    game = start(record=True)
    game.step(70)
    hold(game, "right", 30)
    game.step(50)
    return game


@pytest.fixture
def debugger(game):
    debugger = Debugger(SimpleNamespace(game=game), Transport(runtime_of(game)))
    debugger.listen(True)
    debugger.select(game.get_node("Cat"))
    return debugger


@pytest.fixture
def console(debugger):
    console = Console(debugger.transport)

    def enter(line):
        console.entries.clear()
        console.run(line, debugger.selected)
        return "\n".join(text for kind, text in console.entries if kind != "input")

    return enter


# Brains


@pytest.mark.parametrize("biting", [False, True])
def test_a_pause_fills_in_the_lane_and_leaves_the_game_as_it_was(game, debugger, start, biting):
    twin = start()
    twin.step(70), hold(twin, "right", 30), twin.step(50)
    for each in (game, twin):
        hold(each, "accept" if biting else "left", 5)
    cat = game.get_node("Cat")

    debugger.transport.pause()
    debugger.run(6)

    assert debugger.lane() == {t: "nap" if t < WAKES else "roam" for t in range(1, END + 6)}
    assert game.get_node("Cat") is cat and hashes(game, 60) == hashes(twin, 60)
    assert game.problems == game.warnings == []


def test_it_says_why_the_branch_above_and_the_next_state_were_not_taken(game, debugger):
    debugger.transport.seek(120)
    debugger.run(5)

    trace, ago = debugger.thoughts.latest("cat:cat")
    rows = {row.title: row for row in rows_of(trace.shape, trace, [])}

    assert (trace.frame, ago) == (120, 0)
    assert [rows[name].outcome for name in ("dine", "eat", "run")] == [FAILURE, None, RUNNING]
    assert rows["dine"].why == "is_hungry is false"
    assert account(debugger.thoughts.ticks, 120) == [
        "run is running",
        "not dine: is_hungry is false",
    ]
    assert "not roam: is_called is false" in account(debugger.thoughts.ticks, 50)


TOAD = """
from graftwood import hookimpl
from graftwood.ai import *
from graftwood.tactics import Unit

class Toad(Unit):
    pass

async def spit(toad):
    await wait(0.1)

async def leap(toad):
    await wait(0.1)
    return fail(toad, "the pond is dry")

async def croak(toad):
    await wait(1)

brain = Brain("toad", selector(cooldown(1, spit, unit="turns"), leap, croak))

@hookimpl(key=Toad)
async def do_action(unit):
    await brain.act(unit)
"""
POND = """format = 1
node = [
    { name = "Battle", type = "Battle" },
    { name = "Grid", type = "Grid" },
    { name = "Hero", parent = "Grid", type = "Unit", team = "player", cell = [1, 1] },
    { name = "Toad", parent = "Grid", type = "toad:Toad", cell = [4, 1] },
]
"""


def test_in_a_turn_it_still_says_why_the_choice_was_made(write_mod, write, start):
    write_mod("toad", TOAD, 'graftwood = ">=0.2"')
    write("scenes/main.toml", POND)
    game = start(record=True)
    for _ in range(2):
        step_until(game, lambda: game.root.awaits_orders)
        game.root.end_turn()
        game.checkpoint()
        game.step(50)
    debugger = Debugger(SimpleNamespace(game=game), Transport(runtime_of(game)))
    debugger.listen(True)
    debugger.select(game.get_node("Grid/Toad"))
    debugger.transport.pause()
    debugger.run(10)

    said = account(debugger.thoughts.ticks, debugger.timeline.tick)

    assert [line.partition(" (on frame")[0] for line in said] == [
        "croak is running",
        "spit cools down, with 1 of 1 turn left",
        "leap failed: the pond is dry",
    ]


def test_what_is_played_in_a_trial_is_not_shown_and_pauses_nothing(write_mod, write, start, capsys):
    seer = """
@hookimpl
def on_frame(game):
    if game.frame == 20:
        with game.root.trial():
            game.root.end_turn(), game.root.skip_ahead()
            print("foresaw", active_states(game.get_node("Grid/Toad")))
"""
    toad = TOAD.replace('"toad", selector(', '"toad", machine(state("hunt", selector(')
    write_mod("toad", toad.replace("croak))", "croak))))") + seer, 'graftwood = ">=0.2"')
    write("scenes/main.toml", POND)
    game = start(record=True, strict=True)
    game.mods["toad"].module.brain.start(game.get_node("Grid/Toad"))
    game.checkpoint()
    debugger = Debugger(SimpleNamespace(game=game), Transport(runtime_of(game)))
    debugger.listen(True)
    debugger.select(game.get_node("Grid/Toad"))
    debugger.thoughts.breakpoints.add(("toad:toad", "hunt"))

    debugger.run(30)

    assert "foresaw ['hunt']" in capsys.readouterr().out
    assert game.frame == 30 and set(debugger.lane().values()) == {""}
    assert "do_action" not in [call.hook for call in debugger.hooks.of(debugger.selected)]


def test_the_name_of_a_short_turn_goes_on_over_the_idle_frames_after_it():
    runs = [(1, 1, "rest"), (2, 9, ""), (10, 10, "rest"), (11, 19, "bite"), (20, 20, "bite")]

    labels = labels_of([LaneRun(*run, "") for run in runs])

    assert [each[:3] for each in labels] == [(1, 9, "rest"), (10, 10, "rest"), (11, 20, "bite")]


def test_it_pauses_where_a_state_is_entered_also_after_a_reload_but_not_in_a_seek(game, debugger):
    debugger.thoughts.breakpoints.add(("cat:cat", "roam"))
    debugger.loop()
    debugger.transport.speed = 4
    debugger.run(20)
    assert (game.frame, debugger.transport.paused) == (WAKES, True)

    edit(game, "> 120", "> 125", CAT)
    debugger.run(20)
    assert game.frame == WAKES + 5

    debugger.transport.seek(80), debugger.transport.seek(140)
    assert game.frame == 140


def test_the_lane_follows_rewinds_loads_and_the_removal_of_the_mod(game, debugger, tmp_path):
    debugger.run(5)
    game.save(tmp_path / "roaming.save")
    game.rewind(100)
    debugger.run(60)
    assert (max(debugger.lane()), debugger.lane()[115]) == (115, "nap")

    game.load(tmp_path / "roaming.save")
    debugger.run(1)
    assert debugger.lane()[116] == "roam"

    shutil.rmtree(game.folder / "mods/cat")
    game.refresh()
    debugger.run(1)
    debugger.transport.pause()
    debugger.run(5)
    assert (debugger.lane()[117], debugger.thoughts.latest("cat:cat")) == ("", None)


def test_closed_again_it_adds_not_one_call_to_a_frame(game, start):
    def calls_in_a_frame(game):
        calls = []
        game.step(3)
        sys.setprofile(lambda frame, event, _: event == "call" and calls.append(frame.f_code))
        game.step()
        sys.setprofile(None)
        return calls

    before = calls_in_a_frame(game)
    debugger = Debugger(SimpleNamespace(game=game), Transport(runtime_of(game)))
    debugger.listen(True)
    debugger.select(game.get_node("Cat"))
    debugger.run(1)
    assert len(calls_in_a_frame(game)) > len(before)

    debugger.listen(False)

    assert calls_in_a_frame(game) == before


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_done_in_time_the_debugger_changes_nothing(game, debugger, start, seed):
    """A twin with no debugger is given the same moves."""
    twin, chance = start(record=True), Random(seed)
    twin.step(70), hold(twin, "right", 30), twin.step(50)
    plain = Debugger(SimpleNamespace(game=twin), Transport(runtime_of(twin)))
    for _ in range(25):
        a, b, move = chance.randrange(200), chance.randrange(200), chance.randrange(8)
        if move == 0:
            (game.folder / CAT).write_text(CODE.replace("* 1", f"* {a % 3}"))
        for each in (debugger, plain):
            transport, played = each.transport, each.game
            moves = {
                0: (played.refresh,),
                1: (transport.seek, a),
                2: (transport.loop, a, b),
                3: (transport.take_over,),
                4: (transport.pause,),
                5: (transport.play,),
                6: (each.edit, played.get_node("Cat"), "speed", a / 100),
            }
            each.from_start = b % 2
            action, *arguments = moves.get(move, (played.input.feed, "enter", a % 2))
            if move < 7 or transport.is_live:
                action(*arguments)
            each.run(b % 40)

        assert game.state_hash() == twin.state_hash()
        for tick, thought in debugger.thoughts.ticks.items():
            assert [trace.frame for trace in thought.traces.values()] == [tick]


# Ghosts


def ends(debugger):
    ghosts = debugger.ghosts
    return [take[END].of(PATH)[0] for take in (ghosts.earlier, ghosts.now)]


def test_an_edit_in_the_past_leaves_a_ghost_and_the_frame_where_they_part(game, debugger):
    debugger.transport.seek(70)
    debugger.run(1)

    edit(game, "cat.speed * 1", "cat.speed * 2", CAT)
    debugger.run(80)
    assert debugger.ghosts.parted == {PATH: (WAKES, WAKES)} and ends(debugger) == [60, 120]

    edit(game, "> 120", "> 110", CAT)
    debugger.run(80)
    assert debugger.ghosts.first_parting[0] == WAKES - 10 and ends(debugger) == [120, 140]
    assert debugger.ghosts.earlier_thoughts[1][WAKES - 1].state == "nap"

    debugger.transport.take_over()
    debugger.run(1)
    assert (debugger.ghosts.earlier, debugger.ghosts.parted) == ({}, {})


def test_an_edit_that_is_rolled_back_or_only_adds_a_test_is_no_ghost(game, debugger, write):
    debugger.loop()
    edit(game, "PACE = 0.25", "PACE = None")
    debugger.run(90)
    assert "Rolled back" in marks(game, "fault")[-1][1]
    assert debugger.ghosts.is_whole and not debugger.ghosts.parted

    edit(game, "cat.speed * 1", "cat.speed * 3", CAT)
    debugger.run(80)
    debugger.transport.pause()
    write("mods/cat/tests/test_nothing.py", "")
    game.refresh()
    debugger.run(3)

    assert (game.frame, debugger.transport.paused) == (END, True)
    assert ends(debugger) == [60, 180]


def test_a_node_whose_mod_is_removed_parts_from_its_ghost(game, debugger):
    debugger.loop()
    shutil.rmtree(game.folder / "mods/cat")
    game.refresh()
    debugger.run(80)

    assert debugger.ghosts.parted == {PATH: (71, 71)}


def test_a_field_is_edited_from_the_loops_start(game, debugger):
    debugger.loop()
    debugger.transport.seek(140)
    debugger.edit(game.get_node("Cat"), "speed", 9.0)
    debugger.transport.seek(END), debugger.transport.seek(120)
    debugger.from_start = True

    for speed in (2.0, 3.0):
        debugger.edit(game.get_node("Cat"), "speed", speed)
        assert (game.frame, game.get_node("Cat").x) == (120, 30 * speed)
    debugger.transport.play()
    debugger.run(30 + 81)

    assert ends(debugger) == [140, 180] and game.get_node("Cat").x == 180
    assert marks(game, "edit") == [(70, "Set Cat.speed")]
    edit(game, "cat.speed * 1", "cat.speed * 2", CAT)
    debugger.run(80)
    assert ends(debugger) == [180, 360]


def test_an_edit_from_the_start_of_a_node_that_came_later_is_refused(game, debugger, console):
    console("from graftwood import Node2D; game.root.add_child(Node2D(name='Bird'))")
    game.step(10)
    debugger.transport.loop(70, 160)
    debugger.transport.seek(155)
    debugger.from_start = True

    with pytest.raises(GraftwoodError, match='"Bird" is not there when the loop starts'):
        debugger.edit(game.get_node("Bird"), "x", 2.0)

    assert (game.frame, game.get_node("Bird").x) == (155, 0)


# Keep as a test


def test_a_kept_loop_passes_and_plays_under_later_code(game, debugger, start):
    debugger.loop()
    debugger.from_start = True
    debugger.edit(game.get_node("Cat"), "speed", 2.0)
    debugger.run(10)
    before = game.state_hash()

    debugger.keep_as_test()
    debugger.keep_as_test()

    tests = game.folder / "mods/cat/tests"
    assert game.state_hash() == before and len([*tests.iterdir()]) == 4
    run = runpy.run_path(str(tests / "test_cat_loop.py"))["test_cat_loop"]
    run(fresh := start(strict=True))
    assert (fresh.frame, fresh.get_node("Cat").x) == (END, 120)
    rewrite(game.folder / CAT, "cat.speed * 1", "cat.speed * cat.legs")
    rewrite(game.folder / CAT, "    speed: float", "    legs: int = 4\n    speed: float")
    run(fresh := start(strict=True))
    assert fresh.get_node("Cat").x == 480
    rewrite(game.folder / CAT, "cat.legs", "None")
    with pytest.raises(TypeError):
        run(start(strict=True))


def test_a_test_can_watch_each_frame_stop_early_and_play_on(game, debugger, start):
    debugger.loop()
    debugger.select(None)
    debugger.keep_as_test()
    loop, fresh, frames = game.folder / "tests/loop.recording", start(strict=True), []

    def roams():
        return active_states(fresh.get_node("Cat")) == ["roam"]

    play_recording(fresh, loop, each_frame=lambda: frames.append(fresh.frame), until=roams)
    fresh.step(20)

    assert frames == [*range(71, WAKES + 1)] and fresh.get_node("Postman").x == 141
    with pytest.raises(AssertionError, match="ended after 80 frames"):
        play_recording(fresh, loop, until=lambda: False)


def test_a_callback_that_a_fault_had_switched_off_runs_in_the_kept_test(yard, start):
    rewrite(yard / "mods/yard/__init__.py", "PACE = 0.25", "PACE = None")
    game = start(record=True)
    game.step(20)
    debugger = Debugger(SimpleNamespace(game=game), Transport(runtime_of(game)))
    debugger.transport.loop(10, 20)
    debugger.keep_as_test()
    rewrite(yard / "mods/yard/__init__.py", "PACE = None", "PACE = 1")

    play_recording(fresh := start(strict=True), yard / "tests/loop.recording")

    assert fresh.get_node("Dog").x == 290


def test_a_nodes_name_stays_text_in_the_kept_test(game, debugger, start):
    game.get_node("Cat").name = 'Größe "1" {x} \\'
    game.checkpoint()
    game.step(10)
    debugger.select(game.root.get_children()[-1])
    debugger.transport.loop(END, END + 10)

    debugger.keep_as_test()

    (test,) = (game.folder / "mods/cat/tests").glob("*.py")
    rewrite(test, "# from", "from"), rewrite(test, "# assert", "assert")
    runpy.run_path(str(test))[test.stem](start(strict=True))


# The console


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
