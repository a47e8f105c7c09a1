"""GR-8 to GR-14: turns and procs."""

import pytest

from graftwood import Node, wait
from graftwood.tactics import Entity
from graftwood.testing import step_until
from tests.tactics.kit import BURN, BURNING, POISON, SLIPPERY, STICKY, X


async def doing(action=lambda: None):
    action()
    await wait(0.1)


def told(calls):
    names = [getattr(c, "entity", None) or getattr(c, "unit", None) for c in calls]
    return [f"{c.hook} {n.name}" if n else c.hook for c, n in zip(calls, names, strict=True)]


def test_gr8_gr9_a_round_goes_by_team_and_then_by_roster(t):
    t.grid.spawn(Entity(name="Barrel"), (3, 3))
    t.unit("F", (4, 4))
    t.unit("I", (1, 1), team="player")
    calls = t.log("on_battle_start", "on_turn_start", "on_turn_end", "on_pre_move", "do_action")

    t.round()

    assert told(calls) == [
        "on_battle_start",
        *("on_turn_start H", "on_turn_start I", "on_turn_end H", "on_turn_end I"),
        *("on_turn_start E", "on_turn_start F", "on_turn_start Barrel"),
        *("on_pre_move E", "do_action E", "on_pre_move F", "do_action F"),
        *("on_turn_end E", "on_turn_end F", "on_turn_end Barrel"),
        *("on_turn_start H", "on_turn_start I"),
    ]
    assert t.battle.round == 2


def test_gr9_states_count_down_and_points_refill_before_the_turn_starts(t):
    t.orders()
    t.H.step(X)
    t.paint(STICKY, (3, 3), turns=1)
    seen = []
    t.on("on_turn_start", lambda call: seen.append((call.entity.name, t.H.points, len(t.kinds()))))

    t.round()

    assert seen == [("E", 2, 1), ("H", 3, 0)]


def test_gr9_acting_closes_a_movement_already_begun(t):
    t.orders()
    assert t.battle.order_move(t.H, (1, 0))
    assert not t.battle.order_move(t.H, (2, 0)), "one order at a time"
    t.orders()
    assert t.battle.order_action(t.H, "Wave", doing())
    t.orders()

    assert not t.battle.order_move(t.H, (2, 0))
    assert not t.battle.order_action(t.H, "Wave", doing())
    assert t.battle.moves_made == {"H": {"Wave": 1}}


def test_gr9_a_unit_may_act_first_and_the_player_picks_who_goes(t):
    second = t.unit("I", (3, 0), team="player")
    t.orders()
    assert not t.battle.order_move(t.E, (5, 4))
    assert t.battle.order_action(second, "Wave", doing())
    t.orders()
    assert t.battle.order_move(second, (3, 3))
    t.orders()

    assert second.cell == (3, 3)
    assert t.battle.order_move(t.H, (0, 1))


@pytest.mark.parametrize(("fallen", "result"), [("E", "won"), ("H", "lost"), ("EH", "lost")])
def test_gr10_the_battle_ends_once_when_a_team_has_fallen(t, fallen, result):
    t.grid.spawn(Entity(), (3, 3))
    t.orders()
    ends = t.log("on_battle_end")

    t.battle.order_action(t.H, "Blast", doing(lambda: [getattr(t, n).hurt(99) for n in fallen]))
    assert t.battle.result == ""
    t.game.step(120)

    assert (t.battle.result, len(ends)) == (result, 1)


def test_gr10_a_turn_proc_can_end_it(t):
    t.E.hp = 1
    t.paint(BURNING, t.E.cell)
    actions = t.log("do_action")

    t.round()

    assert (t.battle.result, actions) == ("won", [])


def test_gr10_freeing_the_last_hero_loses(t):
    t.orders()
    t.H.queue_free()
    t.game.step(3)

    assert t.battle.result == "lost"


def test_gr11_a_proc_hears_every_hit_and_does_its_own_check(t):
    hits = t.log("on_hit")
    t.on("on_hit", lambda call: call.entity.stacks(BURN) and call.entity.hurt(1))
    t.E.add_status(BURN)

    t.H.attack(t.E, 1), t.E.attack(t.H, 1)

    assert (len(hits), t.E.hp, t.H.hp) == (2, 8, 9)


def test_gr12_harm_and_help_raise_their_events_in_order(t):
    calls = t.log("on_status_gained", "on_hit", "on_damage", "on_heal", "on_death", "on_kill")

    t.E.add_status(BURN, 0), t.E.heal(1)
    t.H.attack(t.E, 0), t.E.hurt(1), t.E.heal(1), t.E.add_status(BURN, 2), t.H.attack(t.E, 99)

    assert told(calls) == [
        *("on_hit E", "on_damage E", "on_heal E", "on_status_gained E"),
        *("on_hit E", "on_damage E", "on_death E", "on_kill H"),
    ]


def test_gr12_exit_and_enter_lie_either_side_of_a_move_with_its_cause_and_direction(t):
    seen = []
    for hook in ("on_cell_exit", "on_cell_enter"):
        t.on(hook, lambda c: seen.append((c.entity.cell, c.cell, c.cause, c.direction)))

    t.H.step(X)

    assert seen == [((0, 0), (0, 0), "walk", X), ((1, 0), (1, 0), "walk", X)]


def test_gr12_a_state_is_told_of_when_set_replaced_and_removed(t):
    calls = t.log("on_cell_state_changed")

    sap, ice = t.paint(STICKY, (2, 2)), t.paint(SLIPPERY, (2, 2))
    t.grid.clear((2, 2)), t.grid.clear((2, 2))

    assert [(call.old, call.new) for call in calls] == [(None, sap), (sap, ice), (ice, None)]


def test_gr12_on_pre_move_may_cancel_the_action(t):
    other = t.unit("F", (4, 4))
    t.on("on_pre_move", lambda call: call.unit is t.E and t.battle.cancel_action())
    actions = t.log("do_action")

    t.round()

    assert [call.unit for call in actions] == [other]


def test_gr13_cell_states_come_before_statuses_and_those_before_the_rest(t):
    t.H.add_status(BURN)
    t.orders()
    t.paint(BURNING, t.H.cell, turns=1)
    calls = t.log("on_damage", "on_turn_end")

    t.round()

    assert [c.blow.cause if c.hook == "on_damage" else c.entity for c in calls][:3] == [
        *("Burning", "Burn", t.H)
    ]


def test_gr13_priority_then_load_order_and_a_raised_event_resolves_first(workshop):
    w = workshop([])
    for mod, priority in (("a", -1), ("b", 0), ("c", 0), ("d", 5)):
        code = f"""
            @hookimpl(priority={priority})
            def on_hit(entity):
                entity.title += "{mod}"
                entity.heal(1 if "{mod}" == "b" else 0)
            @hookimpl
            def on_heal(entity):
                entity.title += "+" if "{mod}" == "a" else ""
        """
        w.write(mod, code)
    w.board().H.attack(w.E, 3)

    assert w.E.title == "db+ca"


def test_gr13_the_pending_procs_of_the_dead_are_dropped_but_for_its_death(t):
    t.unit("F", (4, 4))
    t.E.hp = 2
    t.E.add_status(BURN, 3, t.E)
    t.paint(BURNING, t.E.cell)
    calls = t.log("on_damage", "on_turn_end", "on_death")

    t.round()

    assert [c.hook for c in calls if c.entity is t.E] == ["on_damage", "on_damage", "on_death"]


@pytest.mark.parametrize("pace", [0.25, 1.0])
def test_gr14_turn_procs_are_shown_an_interval_apart_to_the_same_outcome(fresh_table, pace):
    t = fresh_table().board(**{} if pace == 0.25 else {"pace": pace})
    second = t.unit("I", (1, 1), team="player")
    t.orders()
    t.paint(BURNING, t.H.cell, turns=1)
    t.H.add_status(BURN), t.H.add_status(POISON), second.add_status(BURN)
    shown = []
    t.on("on_damage", lambda call: shown.append(t.game.frame / 60 + t.battle.proc_delay))

    t.round()

    assert [time - shown[0] for time in shown] == pytest.approx([0, pace, 2 * pace, 3 * pace])
    assert (t.H.hp, second.hp) == (7, 9)


def test_the_turns_wait_for_a_held_node_until_it_is_freed(t):
    t.orders()
    talk = t.battle.hold(Node())
    t.game.step(30)
    assert not t.battle.end_turn()

    talk.queue_free()
    step_until(t.game, t.battle.end_turn, seconds=0.1)


def test_an_ambush_begins_with_the_enemys_turn(fresh_table):
    t = fresh_table().board(team="enemy")
    calls = t.log("on_turn_start")
    t.orders()

    assert told(calls) == ["on_turn_start E", "on_turn_start H"]
