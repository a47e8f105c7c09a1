"""GR-21 to GR-24, GR-27 and GR-28: painting, fire, oil and fog."""

import pytest

from graftwood import GraftwoodError
from graftwood.tactics import Entity
from tests.tactics.kit import BURN, BURNING, FOGGY, INVISIBLE, OILY, STICKY, X

PUDDLE = [(1, 1), (2, 1), (3, 1), (2, 2)]


def burning(t):
    return {cell for cell, kind in t.kinds().items() if kind == "Burning"}


@pytest.mark.parametrize("kind", [BURNING, STICKY])
def test_gr21_a_new_state_wholly_replaces_the_old_even_of_its_kind(t, kind):
    enters = t.log("on_cell_enter")
    t.paint(BURNING, t.H.cell, turns=5)

    new = t.paint(kind, t.H.cell, owner=t.E, turns=2)

    assert (t.grid.states(), new.owner, new.turns, enters) == ([new], t.E, 2, [])


def test_gr21_fire_painted_on_oil_ignites_nothing_else(t):
    t.paint(OILY, *PUDDLE)
    t.E.teleport((2, 1))
    t.paint(BURNING, (2, 1))
    t.round()

    assert (burning(t), t.E.stacks(BURN)) == ({(2, 1)}, 0)


def test_gr22_a_state_counts_down_on_its_owners_turn_dead_or_alive_or_as_the_round_ends(t):
    t.orders()
    dead = t.unit("F", (4, 4))
    states = [t.paint(STICKY, (n, 2), owner=o, turns=3) for n, o in enumerate((t.H, t.E, dead))]
    states.append(t.grid.add_child(t.find(STICKY)(cell=(3, 2), turns=3)))
    lasting = t.paint(STICKY, (4, 2))
    dead.die()
    seen = []
    t.on("on_turn_start", lambda call: seen.append([state.turns for state in states]))

    t.round(3)

    assert seen[:4] == [[3, 2, 2, 3], [2, 2, 2, 2], [2, 1, 1, 2], [1, 1, 1, 1]]
    assert t.grid.states() == [lasting]


@pytest.mark.parametrize("turns", [0, -1, 1.5, "2", True, float("inf")])
def test_gr22_any_other_duration_is_rejected_and_the_old_state_stays(t, turns):
    old = t.paint(OILY, (1, 1))

    with pytest.raises(GraftwoodError, match="a duration must be a whole number, 1 or more"):
        t.paint(STICKY, (1, 1), turns=turns)
    assert t.grid.states() == [old]


def test_gr23_painting_needs_an_owner_and_terrain_credits_nobody(t):
    with pytest.raises(GraftwoodError, match="needs a unit as its owner"):
        t.grid.paint((1, 1), BURNING, None)
    t.grid.add_child(t.find(BURNING)(cell=t.E.cell))
    t.E.hp = 2
    calls = t.log("on_death", "on_kill")

    t.round()

    assert [(call.hook, call.source) for call in calls] == [("on_death", None)]


def test_gr24_check_two_turns_of_fire_under_an_enemy_deal_four(t):
    t.orders()
    t.paint(BURNING, t.E.cell, turns=2)
    t.round()
    assert (t.E.hp, len(burning(t))) == (8, 1)
    t.round()

    assert t.battle.damage_dealt == {"H": {"Burning": 4}}
    assert (burning(t), t.E.statuses) == (set(), [])


def test_gr23_gr24_check_the_same_under_its_owner_deals_three(t):
    t.orders()
    t.paint(BURNING, t.H.cell, turns=2)
    t.round(3)

    assert t.H.hp == 7


def test_gr24_crossing_fire_is_harmless_and_a_barrel_in_it_burns(t):
    t.orders()
    barrel = t.grid.spawn(Entity(), (3, 3))
    t.paint(BURNING, (0, 0), (1, 0), (3, 3))
    t.H.step(X), t.H.step(X)
    t.round()

    assert (t.H.hp, barrel.hp) == (10, 8)


def test_gr27_check_burn_in_oil_lights_only_the_cardinal_neighbours(t):
    t.paint(OILY, *PUDDLE, owner=t.E, turns=3)
    t.E.teleport((1, 1))
    beside = t.unit("F", (2, 1))

    t.E.add_status(BURN, 1, t.H)

    assert t.kinds() == dict.fromkeys(PUDDLE, "Oily") | {(2, 1): "Burning"}
    assert (beside.state.owner, beside.state.turns) == (t.H, 3)
    assert (beside.stacks(BURN), beside.status(BURN).source, t.E.stacks(BURN)) == (2, t.H, 1)


def test_gr27_all_cells_convert_before_burn_is_given_in_roster_order(t):
    t.paint(OILY, *t.grid.square((2, 2), 1), owner=t.E)
    t.H.teleport((2, 2))
    units = [t.unit("F", cell) for cell in ((2, 1), (3, 2), (1, 2))]
    seen = []
    t.on("on_status_gained", lambda c: seen.append((c.entity, len(burning(t)), c.source)))

    t.H.add_status(BURN)

    assert seen == [*((unit, 4, t.E) for unit in units), (t.H, 4, None)]
    assert {state.owner for state in t.grid.states()} == {t.E}


def test_gr27_with_the_setting_chain_the_whole_puddle_burns(workshop):
    mods, settings = ["cell_oily", "cell_burning", "status_burn"], {"cell_oily": {"chain": True}}
    w = workshop(mods, settings=settings, strict=True).board()
    w.paint(OILY, *PUDDLE, (4, 2))
    w.E.teleport((1, 1))

    w.E.add_status(BURN, 1, w.H)

    assert (burning(w), w.E.stacks(BURN)) == (set(PUDDLE), 3)


def test_gr27_nothing_but_a_unit_receiving_burn_ignites_oil(t):
    t.H.add_status(BURN, 3), t.E.add_status(BURN, 3)
    t.paint(OILY, (1, 0), (2, 0), (5, 5), (5, 4), (3, 3), (3, 2))
    t.paint(BURNING, (3, 0))
    t.H.step(X)
    t.H.add_status(INVISIBLE)
    t.grid.spawn(Entity(), (3, 3)).add_status(BURN)
    t.round(2)
    assert burning(t) == {(3, 0)}

    t.E.add_status(BURN)
    assert burning(t) == {(3, 0), (5, 4)}


def test_gr28_check_fog_adds_one_stack_and_takes_only_that_away(t):
    t.H.add_status(INVISIBLE, 2)
    t.paint(FOGGY, (1, 0), (2, 0))

    assert [t.H.step(X) and t.H.stacks(INVISIBLE) for _ in range(3)] == [3, 3, 2]


def test_gr28_from_fog_to_fog_neither_adds_a_stack_nor_reveals(t):
    t.paint(FOGGY, (0, 0), (1, 0))
    gains, seen = t.log("on_status_gained"), []
    for hook in ("on_cell_exit", "on_cell_enter", "on_cell_state_changed"):
        t.on(hook, lambda call: seen.append(t.H.stacks(INVISIBLE)))

    t.H.step(X)
    t.paint(FOGGY, (1, 0))

    assert (seen, gains) == ([1, 1, 1], [])


def test_gr28_other_stacks_decay_in_fog_but_never_the_last(t):
    t.paint(FOGGY, t.E.cell)
    t.E.add_status(INVISIBLE, 2)

    assert [t.round() or t.E.stacks(INVISIBLE) for _ in range(3)] == [2, 1, 1]
    t.E.remove_status(INVISIBLE)
    assert not t.H.can_target(t.E)


@pytest.mark.parametrize("end", [lambda t: t.round(), lambda t: t.paint(OILY, t.E.cell)])
def test_gr28_fog_hides_at_once_and_reveals_as_it_expires_or_is_painted_over(t, end):
    t.orders()
    t.paint(FOGGY, t.E.cell, turns=1)
    assert not t.H.can_target(t.E)

    end(t)

    assert t.E.statuses == []
