"""Blocking an attack, and the medals that answer a hit (EN-14 and EN-15)."""

import pytest

from graftwood import wait
from tests.tactics.kit import ATTACK_UP, FROZEN, POISON

FROST_BITE, SPIKE_BOD = "medal_frost_bite:FrostBite", "medal_spike_bod:SpikeBod"
POISON_TOUCH = "medal_poison_touch:PoisonTouch"


def press(t, then=0):
    t.autoload("battle_blocking:Guard").press(t.battle)
    t.game.step(then)


def hit(t, base=3, physical=True):
    return t.cenn.attack(t.lead, base, physical=physical).amount


@pytest.mark.parametrize(("late", "taken"), [(0, 1), (3, 1), (4, 2), (19, 2), (20, 3)])
def test_en14_a_press_guards_for_twenty_frames_and_doubly_for_four(fight, late, taken):
    press(fight, then=late)

    assert hit(fight) == taken


@pytest.mark.parametrize(("gap", "taken"), [(36, 3), (37, 1)])
def test_en14_presses_are_ignored_for_thirty_seven_frames(fight, gap, taken):
    press(fight, then=gap), press(fight)

    assert hit(fight) == taken


def test_en14_en32_a_landed_hit_resets_both_timers_and_no_input_is_no_block(fight):
    press(fight, then=5)
    assert [hit(fight), hit(fight)] == [2, 3]

    press(fight)
    assert hit(fight) == 1


def test_en14_attack_up_comes_after_the_block_and_before_the_floor(fight):
    press(fight)
    assert hit(fight, 1) == 0

    fight.cenn.add_status(ATTACK_UP)
    press(fight)
    assert hit(fight, 1) == 0
    press(fight)
    assert hit(fight, 2) == 1


def test_en14_en15_the_frozen_cannot_block_take_one_more_and_thaw(fight):
    fight.lead.add_status(SPIKE_BOD), fight.lead.add_status(FROZEN, 3)
    press(fight)

    assert (hit(fight), fight.lead.stacks(FROZEN), fight.cenn.hp) == (4, 0, 24)


@pytest.mark.parametrize(("base", "enraged", "taken"), [(5, 0, 2), (1, 0, 1), (2, 1, 2)])
def test_en14_en15_frost_bite_halves_a_nonphysical_hit_before_attack_up_and_the_floor(
    fight, base, enraged, taken
):
    fight.lead.add_status(FROST_BITE), fight.lead.add_status(FROZEN)
    fight.cenn.add_status(ATTACK_UP, enraged)

    assert (hit(fight, base, physical=False), fight.cenn.hp) == (taken, 24)


def test_en15_frost_bite_turns_a_blow_back_and_then_freezes_for_three_rounds(t):
    t.H.add_status(FROST_BITE), t.H.add_status(FROZEN, 9)
    rounds, during = [], []

    async def slash():
        rounds.append(t.battle.round)
        if t.battle.round == 1:
            t.E.attack(t.H, 2)
            await wait(0.1)
            during.append(t.E.stacks(FROZEN))

    t.on("do_action", lambda call: slash())
    t.round(5)

    assert (t.H.hp, t.E.hp, during, rounds) == (10, 8, [0], [1, 5])


@pytest.mark.parametrize(
    ("copies", "blocks", "physical", "lost"),
    [(1, 1, 1, 2), (2, 1, 1, 3), (1, 0, 1, 0), (1, 1, 0, 0)],
)
def test_en15_spike_bod_hurts_whoever_is_blocked_by_hand(fight, copies, blocks, physical, lost):
    fight.lead.add_status(SPIKE_BOD, copies)
    if blocks:
        press(fight)

    hit(fight, physical=bool(physical))

    assert fight.cenn.hp == 24 - lost


@pytest.mark.parametrize(("poisoned", "physical", "rounds"), [(1, 1, 2), (0, 1, 0), (1, 0, 0)])
def test_en15_poison_touch_passes_poison_on_by_hand(fight, poisoned, physical, rounds):
    fight.lead.add_status(POISON_TOUCH), fight.lead.add_status(POISON, poisoned)

    hit(fight, physical=bool(physical))

    assert fight.cenn.stacks(POISON) == rounds


@pytest.mark.parametrize("statuses", [[SPIKE_BOD], [FROST_BITE, FROZEN]])
def test_en15_medal_damage_leaves_one_hp(fight, statuses):
    for status in statuses:
        fight.lead.add_status(status)
    fight.cenn.hp = 2
    press(fight)

    hit(fight)

    assert fight.cenn.hp == 1


@pytest.mark.parametrize(
    ("health", "hp", "left"), [(4, 4, 2), (20, 20, 18), (24, 24, 20), (90, 90, 86), (24, 2, 1)]
)
def test_en15_poison_costs_one_or_two_a_round_and_cannot_kill(t, health, hp, left):
    t.E.health, t.E.hp = health, hp
    t.E.add_status(POISON, 2)
    t.round(3)

    assert t.E.hp == left
