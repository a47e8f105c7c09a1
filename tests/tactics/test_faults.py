"""Whatever a mod does wrong, the battle reaches its next turn."""

import inspect

import pytest

from graftwood.game import runtime_of
from graftwood.tactics import hooks
from graftwood.testing import step_until
from tests.tactics.kit import BURN, FOGGY, STICKY, X

HOOKS = [name for name, f in vars(hooks).items() if inspect.isfunction(f) and name != "hookspec"]


@pytest.fixture
def w(workshop):
    """The board of the worked checks, in a game that may be given faulty mods."""
    return workshop(["cell_sticky"]).board(pace=0)


def only_problem(w):
    (problem,) = w.game.problems
    return problem


def test_with_old_code_raising_in_every_hook_a_battle_is_played_to_its_end(workshop):
    w = workshop()
    w.write("gremlin", "\n".join(f"@hookimpl(priority=999)\ndef {name}(): 1 / 0" for name in HOOKS))
    w.scene("battle").battle.scripted = True

    assert step_until(w.game, lambda: w.battle.result, seconds=200) == "won"
    assert {problem.mod for problem in w.game.problems} == {"gremlin"}
    assert 15 < len(w.game.problems) == len({problem.line for problem in w.game.problems})


def test_an_action_that_raises_later_stops_for_that_unit_alone_until_the_next_save(w):
    code = """
        @hookimpl
        async def do_action(battle, unit):
            unit.glide((0, 0))
            await wait(0.1)
            battle.announce(str(1 // (unit.hp - 1)))
    """
    w.write("ai", code)
    w.unit("F", (4, 4))
    w.round()
    w.E.hp = 1

    w.round(3)

    assert (only_problem(w).mod, only_problem(w).line) == ("ai", 7)
    assert w.battle.moves_made == {"E": {"0": 1}, "F": {"0": 4}}
    assert w.E.position == w.grid.cell_to_local(w.E.cell)
    w.write("ai", code.replace("- 1", "+ 1"))
    w.round()
    assert (w.battle.moves_made["E"], w.game.problems) == ({"0": 2}, [])


def test_an_edit_to_a_move_that_raises_the_first_time_is_rolled_back(workshop):
    w = workshop().scene("rematch")
    w.load_dice(0.99, 0.99, 0.99, 0.99)
    w.edit("enemy_cenn/__init__.py", 'cenn.pose("slash")', 'cenn.pos("slash")')

    w.round(2)

    assert "rolled back" in only_problem(w).message
    assert (w.battle.round, w.battle.damage_dealt["Cenn"]) == (3, {"Slash": 2})


def test_an_action_that_waits_for_ever_is_ended_and_its_line_is_named(w):
    w.write("ai", "@hookimpl\nasync def do_action(battle):\n    await battle.closed")

    w.round()

    assert (w.battle.round, only_problem(w).mod, only_problem(w).line) == (2, "ai", 5)


def test_an_endless_loop_in_a_proc_is_interrupted(w):
    w.write("spin", "@hookimpl\ndef on_turn_end(entity):\n    while entity.team == 'enemy': pass")
    runtime_of(w.game).faults.running.seconds = 0.3

    w.round()

    assert w.battle.round == 2
    assert "endless loop" in only_problem(w).message


def test_a_held_node_that_fails_lets_the_turns_go_on(w):
    w.write("talk", "class Talk(Node):\n    def _process(self, dt): 1 / 0")
    w.orders()
    w.battle.hold(w.find("talk:Talk")())

    w.round()

    assert (w.battle.round, only_problem(w).mod) == (2, "talk")


@pytest.mark.parametrize("times", [1, 3], ids=["deep", "wide"])
def test_mods_that_set_each_other_off_are_cut_off_with_one_problem(w, times):
    w.E.health = w.E.hp = 10_000
    w.write("balm", "@hookimpl\ndef on_damage(entity): entity.heal(1)")
    w.write("spite", f"@hookimpl\ndef on_heal(entity): [entity.hurt(1) for _ in range({times})]")

    w.E.hurt(1), w.E.hurt(1)
    w.round()

    assert "procs of balm and spite keep setting each other off" in only_problem(w).message
    assert (only_problem(w).line, w.battle.round) == (4, 2)
    w.remove("spite")
    hp = w.E.hp
    w.E.hurt(1)
    assert (w.E.hp, w.game.problems) == (hp, [])


def test_a_chain_that_is_shallow_but_thousands_long_is_cut_off_too(w):
    code = """
        @hookimpl
        def on_hit(entity, blow):
            for _ in range(6000 * blow.base):
                entity.attack(entity, 0)
    """
    w.write("echo", code)

    w.H.attack(w.E, 1)

    assert "procs of echo keep" in only_problem(w).message


@pytest.mark.parametrize("answer", ["'two'", "-1", "0.5", "float('nan')", "[]"])
def test_a_nonsense_answer_is_ignored_and_trips_no_other_mod(w, answer):
    w.write("bad", f"@hookimpl(priority=1)\ndef cost_to_leave(): return {answer}")
    w.write("good", "@hookimpl\ndef cost_to_leave(cost): return cost + 1")
    w.paint(STICKY, (0, 0))

    assert w.H.step(X) and w.H.points == 0
    assert (only_problem(w).mod, only_problem(w).line) == ("bad", 3)
    assert "a whole number of points" in only_problem(w).message


@pytest.mark.parametrize("hook", ["modify_stat", "on_turn_start", "do_action"])
def test_ctrl_c_inside_a_hook_is_not_swallowed(w, hook):
    w.write("slow", f"@hookimpl\ndef {hook}(): raise KeyboardInterrupt")

    with pytest.raises(KeyboardInterrupt):
        w.round()


def test_an_edit_that_shrinks_the_board_moves_units_in_and_drops_states(t):
    t.paint(FOGGY, t.E.cell)
    t.E.add_status(BURN)

    t.grid.width = 3
    t.game.step()

    assert (t.E.cell, t.kinds(), [s.name for s in t.E.statuses]) == ((2, 5), {}, ["Burn"])
