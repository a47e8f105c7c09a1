"""EN-33 to EN-44, measured on the shipped mods from fixed seeds, within four standard errors."""

import itertools
import math
import statistics
from types import SimpleNamespace

import pytest

from tests.tactics.kit import WALL

both_modes = pytest.mark.parametrize("hard", [False, True], ids=["normal", "hard"])


def assert_share(outcomes, p):
    outcomes = list(outcomes)
    margin = 4 * math.sqrt(p * (1 - p) / len(outcomes))
    assert margin < 0.09, "too few trials to tell"
    assert statistics.fmean(outcomes) == pytest.approx(p, abs=margin)


def assert_mean(values, expected):
    values = list(values)
    margin = 4 * statistics.stdev(values) / math.sqrt(len(values))
    assert margin < expected / 10, "too few trials to tell"
    assert statistics.fmean(values) == pytest.approx(expected, abs=margin)


def rematch(fresh_table, hard):
    t = fresh_table()
    t.game.rng.seed(int(hard))
    t.autoload("battle_rules:Difficulty").hard = hard
    return t.scene("rematch")


def turns_of(t, unit, count, wall_lasts=0):
    """Heroes are healed after each turn, and a wall is removed once it has lasted so many."""
    calls, turns, wall_age, wall = t.log("on_incoming", "on_hit"), [], 0, t.find(WALL)
    for _ in range(count):
        move = t.act(unit)
        hits = [call for call in calls if call.hook == "on_hit"]
        flights = [60 * call.seconds for call in calls if call.hook == "on_incoming"]
        targets, damage = [hit.entity for hit in hits], sum(hit.blow.amount for hit in hits)
        turns.append(SimpleNamespace(move=move, targets=targets, damage=damage, flights=flights))
        calls.clear()
        for hero in t.heroes:
            hero.hp = 16
        wall_age = 0 if move == "Summon" else wall_age + 1
        if wall_age == wall_lasts and (walls := t.grid.entities(wall)):
            t.grid.remove_child(walls[0])
    return turns


@pytest.fixture(scope="module", params=[False, True], ids=["normal", "hard"])
def pisci(fresh_table, request):
    t = rematch(fresh_table, request.param)
    turns = turns_of(t, t.pisci, 1600)
    throws = [turn for turn in turns if turn.move == "Rocks"]
    return SimpleNamespace(hard=request.param, turns=turns, throws=throws)


def test_en33_half_of_the_turns_that_allow_a_summon_are_one(pisci):
    pairs = itertools.pairwise(turn.move for turn in pisci.turns)

    assert_share((now == "Summon" for before, now in pairs if before != "Summon"), 1 / 2)


def test_en34_a_third_of_all_turns_are_summons(pisci):
    assert_share((turn.move == "Summon" for turn in pisci.turns), 1 / 3)


def test_en35_gaps_between_summons_are_geometric_from_two(pisci):
    summons = [number for number, turn in enumerate(pisci.turns) if turn.move == "Summon"]
    gaps = [later - earlier for earlier, later in itertools.pairwise(summons)]

    assert min(gaps) == 2
    for k in (2, 3, 4, 5):
        assert_share((gap == k for gap in gaps), 2 ** -(k - 1))


@pytest.mark.parametrize(("hard", "lasts"), [(False, 1), (True, 3)])
def test_en36_each_turn_that_a_wall_lasts_is_barred(fresh_table, hard, lasts):
    t = rematch(fresh_table, hard)

    assert_share((u.move == "Summon" for u in turns_of(t, t.pisci, 600, lasts)), 1 / (lasts + 2))


def test_en36_an_immortal_wall_is_summoned_once(fight):
    assert [turn.move for turn in turns_of(fight, fight.pisci, 40, math.inf)].count("Summon") == 1


def test_en37_rocks_in_a_throw(pisci):
    shares = {2: 1 / 2, 3: 1 / 2, 4: 0} if pisci.hard else dict.fromkeys((2, 3, 4), 1 / 3)

    for rocks, p in shares.items():
        assert_share((len(throw.targets) == rocks for throw in pisci.throws), p)


def test_en38_damage_of_a_throw(pisci):
    assert_mean((throw.damage for throw in pisci.throws), 5 if pisci.hard else 6)


@both_modes
def test_en38_damage_of_an_enraged_throw(fresh_table, hard):
    t = rematch(fresh_table, hard)
    t.cenn.die()
    turns = turns_of(t, t.pisci, 200, math.inf)

    assert_mean((turn.damage for turn in turns if turn.move == "Rocks"), 7.5 if hard else 9)


def test_en39_damage_of_one_of_piscis_turns(pisci):
    assert_mean((turn.damage for turn in pisci.turns), 10 / 3 if pisci.hard else 4)


@both_modes
@pytest.mark.parametrize(("hp", "trials"), [(14, 2500), (15, 50)])
def test_en3_en40_heal_rate_below_and_at_three_quarters(fresh_table, hard, hp, trials):
    t = rematch(fresh_table, hard)

    def heals():
        t.pisci.hp = hp
        t.act(t.cenn, move=False)
        return t.pisci.hp > hp

    assert_share((heals() for _ in range(trials)), 0 if hp == 15 else 0.41 if hard else 0.31)


def test_en41_the_lead_draws_three_rocks_in_five(pisci):
    names = [target.name for throw in pisci.throws for target in throw.targets]

    for name, p in (("Ladybird", 3 / 5), ("Firefly", 1 / 5), ("Pillbug", 1 / 5)):
        assert_share((each == name for each in names), p)


@pytest.mark.parametrize(("fallen", "p"), [(2, 3 / 4), (0, 1 / 2)])
def test_en27_en41_weights_follow_the_slots_that_are_left_and_not_places(fight, fallen, p):
    fight.lead.teleport((0, 0))
    fight.heroes.pop(fallen).die()
    draw = fight.find("battle_rules:draw_target")

    assert_share((draw(fight.cenn) is fight.heroes[0] for _ in range(3000)), p)


def test_en42_successive_rocks_share_a_target(pisci):
    assert_share((throw.targets[0] is throw.targets[1] for throw in pisci.throws), 11 / 25)


@both_modes
@pytest.mark.parametrize(("enraged", "mean"), [(False, 2.5), (True, 4)])
def test_en43_damage_of_one_of_cenns_turns(fresh_table, hard, enraged, mean):
    t = rematch(fresh_table, hard)
    if enraged:
        t.pisci.die()

    assert_mean((turn.damage for turn in turns_of(t, t.cenn, 500)), mean)


def test_en44_a_rocks_flight(pisci):
    flights = [flight for throw in pisci.throws for flight in throw.flights]

    if pisci.hard:
        assert_mean(flights, 41)
        assert (min(flights), max(flights)) == pytest.approx((38, 44), abs=0.05)
    else:
        assert set(flights) == {47.5}
