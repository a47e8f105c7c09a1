"""GR-15 to GR-17, GR-25 and GR-26: walking, being pushed, ice and sap."""

import math

import pytest

from graftwood.tactics import Entity
from graftwood.testing import finish
from tests.tactics.kit import BURNING, FOGGY, INVISIBLE, SLIPPERY, STICKY, WAYS, X, Y


def entered(calls):
    return [(call.cell, call.cause) for call in calls]


def test_gr15_each_cardinal_step_costs_a_point_and_fires_even_in_passing(t):
    t.orders()
    calls = t.log("on_cell_exit", "on_cell_enter")

    t.battle.order_move(t.H, (2, 0))
    t.orders()

    assert [call.cell for call in calls] == [(0, 0), (1, 0), (1, 0), (2, 0)]
    assert t.H.points == 1
    t.round()
    assert t.H.points == 3


@pytest.mark.parametrize(("way", "points"), [((-1, 0), 3), ((1, 1), 3), (Y, 3), (X, 0)])
def test_gr15_a_refused_step_changes_nothing(t, way, points):
    t.E.teleport((0, 1))
    t.H.points = points
    before = t.game.state_hash()

    assert not t.H.step(way)
    assert t.game.state_hash() == before


@pytest.mark.parametrize("way", WAYS)
def test_gr16_a_push_is_single_free_steps_in_any_of_eight_directions(t, way):
    t.E.teleport((3, 2))
    calls = t.log("on_cell_enter")

    t.E.push(way, 2)

    assert entered(calls) == [((3 + n * way[0], 2 + n * way[1]), "push") for n in (1, 2)]
    assert t.E.points == 3


def test_gr16_a_push_stops_harmlessly_at_the_edge_or_before_someone(t):
    t.H.push((1, 1), 9)
    assert t.H.cell == (4, 4)
    t.H.push(X, 9)

    assert (t.H.cell, t.H.hp, t.E.hp, t.E.cell) == ((5, 4), 10, 10, (5, 5))


def test_gr16_a_diagonal_push_slips_between_two_and_the_immovable_stay(t):
    rock = t.grid.spawn(Entity(immovable=True), X)
    t.grid.spawn(Entity(), Y)

    t.H.push((1, 1)), rock.push(X)

    assert (t.H.cell, rock.cell, rock.preview_push(X)) == ((1, 1), X, [])


def test_gr17_gr25_spawning_and_teleporting_enter_with_no_direction_and_so_no_slide(t):
    t.orders()
    t.paint(SLIPPERY, (2, 2), (3, 3))
    calls = t.log("on_cell_enter")

    t.H.teleport((2, 2))
    t.unit("F", (3, 3))

    assert entered(calls) == [((2, 2), "teleport"), ((3, 3), "spawn")]
    assert [call.direction for call in calls] == [None, None]


def test_gr25_check_a_step_onto_two_slippery_cells_ends_beyond_them(t):
    t.paint(SLIPPERY, (1, 0), (2, 0))
    calls = t.log("on_cell_enter")

    t.H.step(X)

    assert (t.H.cell, t.H.points) == ((3, 0), 2)
    assert entered(calls) == [((1, 0), "walk"), ((2, 0), "slide"), ((3, 0), "slide")]


def test_gr25_check_a_blocked_slide_stops_unhurt_and_does_not_resume(t):
    t.paint(SLIPPERY, (1, 0), (2, 0))
    t.E.teleport((3, 0))

    t.H.step(X)
    t.E.teleport((5, 5))
    t.round()

    assert (t.H.cell, t.H.hp, t.E.hp) == ((2, 0), 10, 10)


@pytest.mark.parametrize(("way", "cells", "end"), [((1, 1), 1, (2, 2)), (X, 2, (3, 0))])
def test_gr25_check_the_pushed_slide_too_and_the_push_goes_on(t, way, cells, end):
    t.H.teleport((0, 5)), t.E.teleport((0, 0))
    t.paint(SLIPPERY, way)

    t.E.push(way, cells)

    assert t.E.cell == end


def test_gr25_check_a_border_cell_can_be_slid_into(t):
    t.H.teleport((3, 0))
    t.paint(SLIPPERY, (4, 0), (5, 0))

    t.H.step(X)

    assert t.H.cell == (5, 0)


def test_gr25_painting_ice_underfoot_moves_nobody_and_a_slide_enters_other_states(t):
    t.paint(SLIPPERY, (0, 0), (1, 0))
    t.paint(FOGGY, (2, 0))
    assert t.H.cell == (0, 0)

    t.H.step(X)

    assert (t.H.cell, t.H.stacks(INVISIBLE)) == ((2, 0), 1)


@pytest.mark.parametrize(
    ("proc", "end"), [(lambda h: h.die(), (1, 0)), (lambda h: h.teleport((3, 3)), (3, 3))]
)
def test_gr25_there_is_no_slide_once_another_enter_proc_has_killed_or_moved_it(t, proc, end):
    t.paint(SLIPPERY, (1, 0))
    t.on("on_cell_enter", lambda call: call.cause == "walk" and proc(call.entity))

    t.H.step(X)

    assert t.H.cell == end


def test_gr25_a_slide_discards_the_planned_path_and_keeps_the_points(t):
    t.orders()
    t.paint(SLIPPERY, (1, 0))

    finish(t.game, t.H.walk([(1, 0), (2, 0), (3, 0)]))

    assert (t.H.cell, t.H.points) == ((2, 0), 2)
    assert t.battle.order_move(t.H, (2, 2))


def test_gr26_check_three_points_leave_two_sticky_cells(t):
    t.paint(STICKY, (0, 0), (1, 0), (2, 0))

    steps = [(t.H.step(X), t.H.points) for _ in range(3)]

    assert steps == [(True, 1), (True, 0), (False, 0)]


def test_gr26_walking_in_costs_nothing_extra_and_the_price_is_set_on_leaving(t):
    t.paint(STICKY, (1, 0))
    t.H.step(X)
    t.paint(BURNING, (1, 0))
    t.H.step(X)

    assert t.H.points == 1


def test_gr26_a_slide_ends_in_sap_and_pushes_and_teleports_leave_it_free(t):
    t.paint(SLIPPERY, (1, 0))
    t.paint(STICKY, (2, 0), (3, 0))
    t.H.step(X)
    assert t.H.cell == (2, 0)

    t.H.push(X), t.H.teleport((3, 3))

    assert (t.H.cell, t.H.points) == ((3, 3), 2)


def test_routes_show_slides_and_take_the_safer_of_two_equal_ways(t):
    t.paint(BURNING, (1, 0))
    t.paint(SLIPPERY, (0, 2), (0, 3))

    assert t.H.route_to((1, 1)).steps == ((0, 1), (1, 1))
    slide = t.H.route_to((0, 2))
    assert (slide.steps, slide.end, slide.cost) == (((0, 1), (0, 2)), (0, 4), 2)


def test_moves_and_previews_agree_on_a_pit_and_a_portal_that_they_never_heard_of(t):
    t.on("cost_to_enter", lambda call: math.inf if call.cell == (1, 0) else None)
    t.on("slide_to", lambda call: {(0, 1): (4, 4), (4, 4): (0, 1)}.get(call.cell))

    assert [route.trail for route in t.H.routes()] == [((0, 1), (4, 4))]
    assert not t.H.step(X)
    assert t.H.step(Y) and t.H.cell == (4, 4)
