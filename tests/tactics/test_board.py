"""GR-1 to GR-7: the board, and what stands on it."""

import itertools
from fractions import Fraction

import pytest

from graftwood import GraftwoodError
from graftwood.tactics import Cell, Entity, Unit
from tests.tactics.kit import BURNING, FOGGY, X


def test_gr1_cells_lie_isometrically_on_a_rectangle_of_any_size(fresh_table):
    grid = fresh_table().board(4, 3).grid
    grid.cell_width = 64

    assert len(grid.cells()) == 12
    assert [cell in grid for cell in ((3, 2), (4, 2), (3, 3), (-1, 0))] == [1, 0, 0, 0]
    assert [grid.cell_to_local(c) for c in ((0, 0), (1, 0), (1, 2))] == [
        (0, 0),
        (32, 16),
        (-32, 48),
    ]
    for cell, nudge in itertools.product(grid.cells(), ((31, 0), (-31, 0), (0, 15), (0, -15))):
        assert grid.local_to_cell(grid.cell_to_local(cell) + nudge) == cell


def test_gr2_four_neighbours_share_a_side_and_four_a_corner(t):
    cardinal, adjacent = t.grid.neighbors((2, 2)), t.grid.neighbors((2, 2), diagonal=True)

    assert set(cardinal) == {(1, 2), (3, 2), (2, 1), (2, 3)}
    assert set(adjacent) - set(cardinal) == {(1, 1), (1, 3), (3, 1), (3, 3)}
    assert {cell for cell in t.grid.cells() if cell.is_adjacent((2, 2))} == set(adjacent)
    assert set(t.grid.neighbors((0, 0))) == {(1, 0), (0, 1)}


def test_gr3_areas_hold_their_centre_ignore_obstacles_and_are_clipped(t):
    t.grid.spawn(Entity(opaque=True), (2, 3))

    assert (len(t.grid.radius((2, 2), 2)), len(t.grid.square((2, 2), 2))) == (13, 25)
    assert t.grid.radius((2, 2), 0) == [(2, 2)]
    assert set(t.grid.radius((0, 0), 1)) == {(0, 0), (1, 0), (0, 1)}
    assert len(t.grid.square((5, 5), 1)) == 4


def test_a_cell_does_sums_where_a_tuple_would_join_or_repeat():
    way = Cell(1, -2)

    assert [way * 2, 2 * way, -way] == [(2, -4), (2, -4), (-1, 2)]
    assert [(3, 3) + way, (3, 3) - way] == [(4, 1), (2, 5)]  # noqa: RUF005


def test_gr4_nobody_enters_or_passes_an_occupied_cell_not_even_an_allys(t):
    t.unit("Ally", (1, 0), team="player")

    assert not t.H.step(X) and not t.H.teleport((1, 0))
    assert t.H.route_to((2, 0)) is None
    with pytest.raises(GraftwoodError, match="nearest_free"):
        t.unit("Late", (1, 0))


def test_gr5_check_sight_is_blocked_by_fog_on_the_line_and_not_by_a_grazed_corner(t):
    t.paint(FOGGY, (1, 0), (0, 1), (0, 0), (2, 2))
    assert t.grid.sees((0, 0), (2, 2))

    t.paint(FOGGY, (1, 1))
    assert not t.grid.sees((0, 0), (2, 2))


def test_gr5_only_flagged_entities_block_sight(t):
    between = t.unit("Between", (2, 0))
    t.paint(BURNING, (1, 0))
    assert t.grid.sees((0, 0), (4, 0))

    between.opaque = True
    assert not t.grid.sees((0, 0), (4, 0))


def test_gr5_sight_is_symmetric_and_agrees_with_the_segment_itself(t):
    def crosses(a, b):
        """Clip the segment to the open square around (2, 3), one axis at a time."""
        low, high = Fraction(0), Fraction(1)
        for start, end, middle in zip(a, b, (2, 3), strict=True):
            if start == end and start != middle:
                return False
            if start != end:
                sides = [Fraction(2 * (middle - start) + s, 2 * (end - start)) for s in (-1, 1)]
                low, high = max(low, min(sides)), min(high, max(sides))
        return low < high and (2, 3) not in (a, b)

    t.paint(FOGGY, (2, 3))

    for a, b in itertools.product(t.grid.cells(), repeat=2):
        assert t.grid.sees(a, b) is not crosses(a, b), (a, b)


def test_gr6_a_unit_is_on_one_of_two_teams_and_other_entities_take_no_side(t):
    barrel = t.grid.spawn(Entity(health=3), (2, 2))

    assert (barrel.hp, barrel.team, t.H.role) == (3, None, "offensive")
    assert t.grid.entities() == [t.H, t.E, barrel]
    assert (t.battle.units(), t.battle.units("enemy")) == ([t.H, t.E], [t.E])
    with pytest.raises(GraftwoodError, match=r"enemy.*player|player.*enemy"):
        t.grid.spawn(Unit(team="neutral"), (3, 3))


@pytest.mark.parametrize(
    ("stat", "base", "least", "most"),
    [
        ("health", 10, 1, 1010),
        ("damage", 0, 0, 1000),
        ("speed", 3, 1, 1003),
        ("luck", 1, 1, 100),
        ("evasion", 0, 0, 1000),
    ],
)
def test_gr7_a_stat_is_its_base_plus_modifiers_within_its_range(t, stat, base, least, most):
    t.on("modify_stat", lambda call: call.value + bonus if call.stat == stat else None)

    for bonus, expected in ((0, base), (2, base + 2), (-1000, least), (1000, most)):
        assert t.H.stat(stat) == expected, bonus


def test_gr7_hp_above_a_lowered_maximum_goes_as_the_turn_starts(t):
    t.H.health = 6
    t.orders()

    assert t.H.hp == 6


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda t: t.H.stat("spede"), 'Did you mean "speed"'),
        (lambda t: t.battle.units("enemies"), '"player" and "enemy"'),
        (lambda t: t.H.teleport((1.5, 2)), "two whole numbers"),
        (lambda t: t.H.push((2, 0)), "none of the 8 directions"),
        (lambda t: t.H.hurt(-1), "0 or more"),
        (lambda t: t.H.heal(0.5), "whole number"),
        (lambda t: t.H.glide((9, 9), 0), "above 0"),
        (lambda t: t.H.add_status("status_burn:Brun"), 'Did you mean "status_burn:Burn"'),
        (lambda t: t.H.add_status(BURNING), "is no Status"),
        (lambda t: t.paint("Burning", (1, 1)), 'Did you mean "cell_burning:Burning"'),
        (lambda t: t.battle.announce("Bite"), "inside `do_action`"),
        (lambda t: t.battle.finish("drawn"), '"won" or "lost"'),
        (lambda t: t.battle.order_action(t.H, "Bite", print), "async def"),
        (lambda t: t.battle.add_child(Unit()), "child of a Grid"),
    ],
)
def test_a_wrong_call_is_refused_with_advice_and_changes_nothing(t, call, advice):
    with pytest.raises(GraftwoodError, match=advice):
        call(t)

    assert (t.H.hp, t.H.cell, t.H.statuses, t.grid.states()) == (10, (0, 0), [], [])
