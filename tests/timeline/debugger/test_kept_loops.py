"""A loop is kept as a test."""

import runpy
from types import SimpleNamespace

import pytest

from graftwood.ai import active_states
from graftwood.game import runtime_of
from graftwood.testing import play_recording
from graftwood.timeline.transport import Transport
from tests.timeline.debugger.cat import CAT, END, WAKES, Debugger
from tests.timeline.kit import rewrite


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
