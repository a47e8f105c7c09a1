"""EN-3 and EN-19 to EN-26: the waits, in frames of the real turn loop."""

import itertools

import pytest

from graftwood.testing import step_until
from tests.tactics.kit import FROZEN


def timeline(t, unit, *rolls, hard=False):
    """What happens in that unit's turn, with the frames since it began."""
    t.autoload("battle_rules:Difficulty").hard = hard
    t.on("can_act", lambda call: call.unit is unit)
    t.load_dice(*rolls)
    calls = t.log("on_status_gained", "on_heal", "on_incoming", "on_hit", "on_cell_enter")
    t.on("on_pre_move", lambda call: calls.append(call) or vars(call).update(when("move")))
    t.on("on_action_end", lambda call: calls.append(call) or vars(call).update(when("end")))

    def when(hook):
        return {"hook": hook, "frame": t.game.frame}

    t.battle.end_turn()
    began = step_until(t.game, lambda: t.battle.actor is unit and t.game.frame)
    t.orders()
    assert unit.position == t.grid.cell_to_local(unit.cell)
    found = {}
    for call in calls:
        found.setdefault(call.hook.removeprefix("on_"), []).append(call.frame - began)
    return found


def test_en19_enraging_applies_after_half_a_second_and_takes_a_whole_one(fight):
    fight.pisci.die()
    seen = timeline(fight, fight.cenn)

    assert (seen["status_gained"], seen["move"]) == ([30], [60])


def test_en20_a_heal_lands_after_a_second_and_a_half_and_takes_two(fight):
    fight.pisci.hp = 5
    seen = timeline(fight, fight.cenn, 0.0)

    assert (seen["heal"], seen["move"]) == ([90], [120])


@pytest.mark.parametrize(("hard", "flights"), [(False, [48]), (True, range(38, 45))])
def test_en3_en21_en22_rocks_fly_for_their_frames_and_overlap(fight, hard, flights):
    seen = timeline(fight, fight.pisci, 0.99, hard=hard)
    launches, hits = seen["incoming"], seen["hit"]

    assert launches[0] == 10
    assert all(27 + 11 <= b - a <= 39 + 11 for a, b in itertools.pairwise(launches))
    assert all(hit - launch in flights for launch, hit in zip(launches, hits, strict=True))
    assert launches[1] - 10 < hits[0], "the next target is drawn while a rock is airborne"
    assert seen["end"][0] >= hits[-1] + 30


def test_en23_the_wall_rises_a_second_after_the_walk_and_a_second_before_the_end(fight):
    digs = []
    fight.on("on_cell_enter", lambda call: digs.append(fight.pisci.animation))
    seen = timeline(fight, fight.pisci, 0.0)
    (rise,), (end,) = seen["cell_enter"], seen["end"]

    assert (digs, end - rise) == (["dig"], 60)
    assert 60 < rise < 120


@pytest.mark.parametrize(("hard", "out", "back"), [(False, 44, 54), (True, 36, 46)])
def test_en3_en24_the_boomerang_hits_once_each_way(fight, hard, out, back):
    seen = timeline(fight, fight.cenn, 0.0, hard=hard)
    going, coming = seen["hit"]

    assert 30 < going < 30 + out < coming < 30 + out + back
    assert seen["end"] == [30 + out + back + 30]


def test_en18_en25_the_slash_follows_an_approach_with_half_a_second_either_side(fight):
    gaps = []
    fight.on("on_hit", lambda c: gaps.append(c.entity.position.distance_to(fight.cenn.position)))
    seen = timeline(fight, fight.cenn, 0.99)
    (ready,), (hit,), (end,) = seen["incoming"], seen["hit"], seen["end"]

    assert (hit - ready, end - hit) == (30, 30)
    assert ready > 0 and gaps[0] < fight.grid.cell_width


def test_en26_they_thaw_speak_in_turn_until_dismissed_and_run_for_fifty_frames(first):
    game, kind = first.game, first.find("battle_stage:Speech")
    first.pisci.hp = 1
    first.pisci.add_status(FROZEN, 3)
    first.battle.end_turn()

    for speaker in (first.cenn, first.pisci):
        (speech,) = step_until(game, lambda: first.battle.find_children(kind))
        game.step(100)
        assert (speech.speaker, speech.is_freed, first.pisci.statuses) == (speaker, False, [])
        speech.queue_free()
        game.step()
    game.step(51)

    assert (first.battle.result, first.cenn.position) == ("", first.grid.cell_to_local((19, 3)))
    game.step()
    assert first.battle.result == "won"
