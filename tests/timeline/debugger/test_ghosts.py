"""An edit in the past leaves a ghost of what happened before it."""

import shutil

import pytest

from graftwood import GraftwoodError
from tests.timeline.debugger.cat import CAT, END, PATH, WAKES
from tests.timeline.kit import edit, marks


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
