"""GR-18 to GR-20: damage, credit, Burn and Invisible."""

import pytest

from tests.tactics.kit import BURN, BURNING, INVISIBLE, STICKY


@pytest.mark.parametrize(
    ("base", "flat", "percent", "critical", "dealt"),
    [(3, 0, 0, 0, 3), (3, 0, 50, 0, 4), (3, 2, 50, 0, 7), (3, 0, 50, 1, 8), (3, -9, 50, 1, 0)],
)
def test_gr18_damage_is_floored_then_doubled_and_never_negative(
    t, base, flat, percent, critical, dealt
):
    t.H.damage, t.H.luck, t.H.criticals = percent, 100, bool(critical)
    t.on("modify_damage_dealt", lambda call: call.amount + flat)

    blow = t.H.attack(t.E, base)

    assert (blow.amount, blow.critical, t.E.hp) == (dealt, critical, 10 - dealt)


def test_gr7_gr18_evasion_and_luck_are_percentages(t):
    t.E.evasion, t.H.luck, t.H.criticals = 30, 20, True

    hits = [blow for _ in range(3000) if (blow := t.H.attack(t.E, 0))]

    assert len(hits) / 3000 == pytest.approx(0.7, abs=0.034)
    assert sum(blow.critical for blow in hits) / len(hits) == pytest.approx(0.2, abs=0.035)


def test_gr18_a_miss_cancels_the_damage_and_all_side_effects(t):
    t.E.evasion = 100
    t.E.teleport((1, 0))
    kind = t.find("battle_abilities:Ability")
    ability = t.H.add_child(kind(damage=2, push=1, status=BURN, paint=STICKY))
    calls = t.log("on_miss", "on_hit", "on_damage")
    t.orders()

    assert ability.use(t.E.cell)
    t.orders()

    assert [call.hook for call in calls] == ["on_miss"]
    assert (t.E.hp, t.E.cell, t.E.statuses, t.kinds()) == (10, (1, 0), [], {})


def test_gr18_cell_and_status_damage_is_fixed(t):
    t.H.damage, t.H.luck, t.H.criticals, t.E.evasion = 500, 100, True, 100
    t.on("modify_damage_taken", lambda call: 0)
    t.paint(BURNING, t.E.cell)
    t.E.add_status(BURN, 1, t.H)

    t.round()

    assert t.battle.damage_dealt == {"H": {"Burning": 2, "Burn": 1}}


@pytest.mark.parametrize("owner", ["dead", "ally", "victim"])
def test_gr18_a_push_into_fire_credits_its_owner_whoever_that_is(t, owner):
    t.unit("Survivor", (5, 0))
    painter = t.E if owner == "victim" else t.unit("Painter", (3, 3))
    t.paint(BURNING, (4, 5), owner=painter)
    if owner == "dead":
        painter.die()
        t.game.step(90)
        assert painter.is_freed
    t.E.hp = 1
    kills = t.log("on_kill")

    t.E.push((-1, 0))
    t.round()

    assert [(call.entity, call.victim) for call in kills] == [(painter, t.E)]


def test_gr18_the_dead_leave_at_once_and_healing_stops_at_the_maximum(t):
    t.H.hurt(2), t.E.hurt(99)

    assert (t.H.heal(5), t.H.hp) == (2, 10)
    assert (t.E.hp, t.E.heal(5), t.H.attack(t.E, 1)) == (0, 0, None)
    assert t.H.teleport((5, 5))


def test_gr19_burn_adds_up_and_each_turn_end_costs_one_hp_and_one_stack(t):
    second = t.unit("I", (1, 1), team="player")
    gains = t.log("on_status_gained")
    t.E.add_status(BURN, 1, t.H), t.E.add_status(BURN, 2, second)
    seen = []

    for _ in range(4):
        t.round()
        seen.append((t.E.hp, t.E.stacks(BURN)))

    assert seen == [(9, 2), (8, 1), (7, 0), (7, 0)]
    assert t.battle.damage_dealt == {"I": {"Burn": 3}}
    assert [call.stacks for call in gains] == [1, 2]


def test_gr20_the_invisible_cannot_be_picked_by_opponents_but_can_be_harmed(t):
    ally = t.unit("F", (4, 4))
    t.E.add_status(INVISIBLE, 2)
    t.paint(BURNING, t.E.cell)
    t.E.attack(t.H, 1)

    assert (t.H.can_target(t.E), ally.can_target(t.E)) == (False, True)
    assert t.H.attack(t.E, 1) and not t.grid.is_free(t.E.cell)
    t.round()
    assert (t.E.hp, t.E.stacks(INVISIBLE)) == (7, 1)


def test_gr20_a_stack_goes_as_the_turn_starts(t):
    t.E.add_status(INVISIBLE)
    seen = []
    t.on("do_action", lambda call: seen.append(t.H.can_target(t.E)))

    t.round()

    assert seen == [True]
