"""What the debugger finds out about brains. Its panels are tried in test_story.py."""

import shutil
import sys
from random import Random
from types import SimpleNamespace

import pytest

from graftwood.ai import FAILURE, RUNNING
from graftwood.game import runtime_of
from graftwood.testing import step_until
from graftwood.timeline.transport import Transport
from graftwood.view.inspector.lane import LaneRun, labels_of
from graftwood.view.inspector.thoughts import account, rows_of
from tests.timeline.debugger.cat import CAT, CODE, END, WAKES, Debugger
from tests.timeline.kit import edit, hashes, hold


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
