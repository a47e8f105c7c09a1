"""What holds on any board, whatever is done on it."""

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.tactics.kit import BURN, BURNING, FOGGY, INVISIBLE, OILY, SLIPPERY, STATES, STICKY, WAYS

QUICK = settings(max_examples=50, phases=[Phase.generate])
"""Shrinking a whole battle takes minutes, so a failure is shown as it was found."""
SIZE = 4
CELLS = [(x, y) for x in range(SIZE) for y in range(SIZE)]
cells, ways, who = st.sampled_from(CELLS), st.sampled_from(WAYS), st.integers(0, 4)
kinds = st.sampled_from([*STATES, SLIPPERY, BURNING, OILY, STICKY])
floors = st.lists(st.tuples(kinds, who), min_size=len(CELLS), max_size=len(CELLS))
deeds = st.lists(
    st.tuples(
        st.sampled_from(["step", "push", "teleport", "paint", "burn", "attack", "round"]),
        *(who, who, cells, ways, kinds),
    ),
    min_size=8,
    max_size=25,
)


def crowded(fresh_table, floor):
    t = fresh_table().board(SIZE, SIZE, pace=0)
    t.units = [t.H, t.E, t.unit("F", (2, 1)), t.unit("G", (0, 3))]
    t.units.append(t.unit("I", (1, 2), team="player"))
    t.orders()
    for cell, (kind, owner) in zip(CELLS, floor, strict=True):
        t.paint(kind, cell, owner=t.units[owner])
    return t


def do(t, deed, one, other, cell, way, kind):
    one, other = t.units[one], t.units[other]
    {
        "step": lambda: [one.step(each) for each in (way, *WAYS)],
        "push": lambda: one.push(way, 2),
        "teleport": lambda: one.teleport(cell),
        "paint": lambda: t.paint(kind, cell, owner=one, turns=2),
        "burn": lambda: one.add_status(BURN, 2, other),
        "attack": lambda: other.attack(one, 2),
        "round": lambda: t.battle.end_turn() and t.orders(),
    }[deed]()


@settings(QUICK)
@given(floor=floors, deeds=deeds)
def test_a_cell_never_holds_two_and_points_never_go_negative(fresh_table, floor, deeds):
    t = crowded(fresh_table, floor)

    def check(call=None):
        living = [unit for unit in t.units if unit.alive]
        assert len({unit.cell for unit in living}) == len(living)
        assert all(unit.cell in t.grid and t.grid.entity_at(unit.cell) is unit for unit in living)
        assert all(unit.points >= 0 and 0 <= unit.hp <= 10 for unit in t.units)

    t.on("on_cell_enter", check)
    for deed in deeds:
        do(t, *deed)
        check()
        for unit in t.battle.units():
            assert unit.stacks(INVISIBLE) == isinstance(unit.state, t.find(FOGGY))


@settings(QUICK)
@given(floor=floors, deeds=deeds)
def test_every_kill_has_the_right_source(fresh_table, floor, deeds):
    """The books here are kept from what was done, and never read a state's or a status's owner."""
    t = crowded(fresh_table, floor)
    painters = {cell: t.units[owner] for cell, (_, owner) in zip(CELLS, floor, strict=True)}
    lighters, due, doer = {}, [], None
    for unit in t.units:
        unit.hp = 2

    def fell(call):
        victim = call.entity
        books = {"Attack": doer, "Burn": lighters.get(victim), "Burning": painters[victim.cell]}
        if not victim.hp:
            due.append((books[call.blow.cause], victim))

    t.on("on_cell_state_changed", lambda call: call.new and painters.update({call.cell: doer}))
    t.on(
        "on_status_gained", lambda c: c.status.title == "Burn" and lighters.update({c.entity: doer})
    )
    t.on("on_damage", fell)
    kills, deaths = t.log("on_kill"), t.log("on_death")

    for deed in [*deeds, ("round", 0, 0, None, None, None)]:
        doer = t.units[deed[1 if deed[0] == "paint" else 2]]
        do(t, *deed)

    assert [(call.entity, call.victim) for call in kills] == due
    assert [(call.source, call.entity) for call in deaths] == due
    assert len(due) == sum(not unit.alive for unit in t.units)


@settings(QUICK)
@given(floor=floors, belts=st.dictionaries(cells, cells), way=ways, pick=st.integers(0, 99))
def test_slides_end_where_they_were_foreseen_even_on_belts_that_loop(
    fresh_table, floor, belts, way, pick
):
    t = crowded(fresh_table, floor)
    t.on("slide_to", lambda call: belts.get(call.cell))
    enters = t.log("on_cell_enter")

    if routes := t.H.routes():
        route = routes[pick % len(routes)]
        assert all(t.H.step(cell - t.H.cell) for cell in route.steps)
        assert (tuple(call.cell for call in enters), t.H.points) == (route.trail, 3 - route.cost)
    enters.clear()
    foreseen = t.E.preview_push(way, 2)
    t.E.push(way, 2)

    assert [call.cell for call in enters] == foreseen
    assert len(foreseen) <= 2 * len(CELLS)
