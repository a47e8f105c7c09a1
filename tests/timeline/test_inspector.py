"""What the inspector finds out and writes. Its panels are tried in test_window.py."""

import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from graftwood import Game, GraftwoodError, Node2D, Vector2
from graftwood.game import runtime_of
from graftwood.timeline.transport import Transport
from graftwood.toolkit.origins import of_node
from graftwood.view.inspector import world
from graftwood.view.inspector.probes import HookLog, ModClock, facts_of, waits_of
from graftwood.view.inspector.session import Session
from tests.timeline.kit import CODE, ROOT, edit, hold, rewrite


def session_of(game):
    return Session(SimpleNamespace(game=game), Transport(runtime_of(game)))


@pytest.fixture
def session(game):
    return session_of(game)


def test_until_f1_is_pressed_imgui_is_not_even_imported():
    program = "import sys, graftwood.cli.run; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()

    assert [name for name in loaded if "imgui" in name or ".inspector." in name] == []


def test_edits_are_written_into_the_scene_and_its_comments_stay(game, session, start):
    file = game.folder / "scenes/main.toml"
    before = file.read_text()
    session.edit(game.get_node("Postman"), "speed", 2.5)
    session.edit(game.get_node("Dog"), "color", "#00ff00")
    session.edit(game.get_node("Dog"), "data.yard:Collar.tag", "Rex")
    game.step(8)

    session.write_back()

    assert file.read_text() == before.replace('fe"\n', 'fe"\nspeed = 2.5\n').replace(
        '"#fe0000"\n', '"#00ff00"\ndata = {"yard:Collar" = {tag = "Rex"}}\n'
    )
    assert (session.unsaved, game.problems, game.get_node("Dog").x) == ({}, [], 298)
    assert start().get_node("Postman").speed == 2.5


def test_an_edit_of_x_is_written_beside_a_position(game, session, start):
    session.edit(game.get_node("Postman"), "x", 7.0)

    session.write_back()

    again = start()
    assert (again.get_node("Postman").position, again.problems) == ((7, 40), [])


def test_an_edit_inside_an_instance_becomes_an_override(yard, start):
    game = start(scene="street", record=True)
    session = session_of(game)
    session.edit(game.get_node("Postman"), "speed", 3)

    session.write_back()

    assert start(scene="street").get_node("Postman").speed == 3
    assert start(scene="main").get_node("Postman").speed == 1


def test_a_value_that_a_patch_sets_is_written_to_that_patch(yard, write_mod, start):
    patch = '[[scene.main.node]]\nname = "Postman"\nspeed = 2 # in a hurry\n'
    mod = write_mod("hurry", files={"patch.toml": patch})
    game = start(record=True)
    session = session_of(game)
    session.edit(game.get_node("Postman"), "speed", 3)

    session.write_back()

    assert (mod / "patch.toml").read_text() == patch.replace("2", "3")


def test_a_scene_that_has_changed_meanwhile_is_not_written_over(game, session):
    session.edit(game.get_node("Postman"), "speed", 3)
    rewrite(file := game.folder / "scenes/main.toml", "Beware", "Take care")

    with pytest.raises(GraftwoodError, match="changed since"):
        session.write_back()

    assert "Take care" in file.read_text() and session.unsaved


def test_a_value_of_the_wrong_kind_is_refused_and_not_recorded(game, session):
    with pytest.raises(GraftwoodError, match="number"):
        session.edit(game.get_node("Postman"), "speed", "fast")

    assert (game.get_node("Postman").speed, session.timeline.history.events) == (1, {})


def test_a_node_that_code_made_can_be_edited_but_has_no_file(game, session):
    cat = game.root.add_child(Node2D(name="Cat"))

    session.edit(cat, "x", 4)

    assert (cat.x, session.unsaved) == (4, {})


def test_it_shows_the_pending_step_and_the_line_that_a_routine_waits_on(game):
    hold(game, "accept", 15)

    step, routine = waits_of(game, game.get_node("Dog"))

    assert step.what == "bark in 0.50 s"
    assert routine == ("bite waits 0.10 s", f"{CODE}:48", "await wait(frames(20))")
    assert waits_of(game, game.get_node("Postman")) == [routine]


def test_going_back_keeps_the_hook_calls_that_led_there():
    with Game(ROOT, record=True) as game:
        log, mite = HookLog(runtime_of(game).timeline), game.get_node("Mite")
        log.listen(True)
        game.step(60)
        runtime_of(game).timeline.checkpoint()
        game.step(30)
        game.rewind(30)

        newest = log.of(mite)[0]
        assert (newest.hook, newest.tick) == ("do_behavior", 59)


def test_a_unit_of_the_shipped_battle_shows_its_reach_target_line_and_hook_calls():
    with Game(ROOT, scene="battle", record=True) as game:
        calls, cenn = HookLog(runtime_of(game).timeline), game.get_node("Grid/Cenn")
        calls.listen(True)
        game.root.scripted = True
        while not (game.root.actor is cenn and game.root.move):
            game.step()
            assert game.frame < 3000

        facts = {fact.label: fact for fact in world.guides(facts_of(cenn))}

        assert facts["target"].value.team == "player" and facts["target"].target
        assert "reach" in facts
        assert waits_of(game, cenn)[-1].place.startswith("mods/enemy_cenn/")
        assert ("do_action", "enemy_cenn") in [(call.hook, call.mod) for call in calls.of(cenn)]


def test_time_is_put_down_to_the_mod_that_spends_it(game, write_mod, monkeypatch):
    monkeypatch.setattr(time, "perf_counter", lambda: game.get_node("Dog").barks / 1000)
    hook = "def on_frame(game):\n    game.get_node('Dog').barks += 5"
    write_mod("slow", f"from graftwood import hookimpl\n@hookimpl\n{hook}")
    game.refresh()
    clock = ModClock()

    for _ in range(5):
        clock.run(lambda: game.step() or 1)

    assert (clock.ms("slow"), clock.ms("yard")) == (pytest.approx(5), 0)


def test_a_click_selects_what_is_under_it_and_the_selection_outlives_a_rewind(game, session):
    game.step(20)

    world.pick(session, Vector2(302, 107))
    game.rewind(10)
    assert session.selected is game.get_node("Dog")

    world.pick(session, Vector2(200, 200))
    assert session.selected is None


@pytest.mark.parametrize("method", ["get_rect", "_inspect"])
def test_only_ctrl_c_gets_out_of_the_mod_code_that_the_inspector_calls(game, session, method):
    def ask():
        world.pick(session, Vector2(300, 100))
        return facts_of(game.get_node("Dog"))

    edit(game, "    def bark", f"    def {method}(self):\n        raise SystemExit\n\n    def bark")
    assert ("_inspect() failed" in ask()) == (method == "_inspect")

    edit(game, "SystemExit", "KeyboardInterrupt")
    with pytest.raises(KeyboardInterrupt):
        ask()


def test_a_sum_is_explained_and_not_written_over(yard, write_mod, start):
    patch = '[[scene.main.node]]\nname = "Postman"\nspeed."$multiply" = 2\n'
    write_mod("hurry", files={"patch.toml": patch})
    game = start(record=True)
    postman, session = game.get_node("Postman"), session_of(game)

    sources = of_node(runtime_of(game), postman, "speed")
    session.edit(postman, "speed", 3)

    assert [(float(s.value), s.layer) for s in sources] == [(1, "default"), (2, "patch of hurry")]
    assert (session.unsaved, postman.speed) == ({}, 3)
