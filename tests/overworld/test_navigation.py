"""`navigate_to`, and brains as behaviours."""

import random
import shutil

import pytest

from graftwood import ai
from graftwood.ai import debug
from graftwood.overworld import Ground, Terrain
from tests.helpers import edit, the_problem

LEGEND = {
    ".": Ground(),
    "#": Ground(height=2),
    "1": Ground(height=1),
    "~": Ground(kind="water"),
}
TRAITS = """
from graftwood import hookimpl

@hookimpl("do_behavior", key=["floats", "solid"])
def stay(): pass

@hookimpl("get_traits", key="floats")
def floats(): return "floats"

@hookimpl("get_traits", key="solid")
def solid(): return "solid"
"""
SENTRY = """
from graftwood.ai import *

def hide(actor): actor.interior, actor.yaw = "", actor.yaw + 1
def show(actor): actor.yaw -= 1
def go(actor): return actor.navigate_to((4.5, 0, 0.5))

sentry = Brain("sentry", machine(
    state("wait", on("go", "walk")), state("walk", go, enter=hide, exit=show)
))
"""


@pytest.fixture
def yard(write_mod, start, new_stage):
    write_mod("traits", TRAITS)
    write_mod("m", SENTRY)
    stage = new_stage(start())
    stage.terrain = stage.world.add_child(Terrain(legend=LEGEND))
    return stage


def go(stage, actor, target, **options):
    """How it ends, and the cells that it stood in."""
    cells = set()
    for _ in range(900):
        if (outcome := actor.navigate_to(target, 2, **options)) is not ai.RUNNING:
            return outcome, cells
        stage.game.step()
        cells.add((int(actor.place.x), int(actor.place.z)))
    raise AssertionError(f"stuck at {actor.place} on the way to {target}:\n{stage.terrain.rows}")


@pytest.mark.parametrize("hops", [False, True])
def test_an_actor_arrives_whenever_its_feet_can_and_never_falls(yard, hops):
    chance, arrivals = random.Random(hops), 0
    actor = yard.spawn()
    for _ in range(20):
        rows = [chance.choices(".#1~ ", [12, 2, 3, 1, 1], k=9) for _ in range(9)]
        rows[0][0] = rows[8][8] = "."
        yard.terrain.rows = "\n".join(map("".join, reversed(rows)))
        tops = {
            (x, z): ".1#".index(c)
            for z, r in enumerate(rows)
            for x, c in enumerate(r)
            if c in ".1#"
        }
        reached = [(0, 0)]
        for x, z in reached:
            for to in ((x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)):
                if to in tops and to not in reached and tops[to] <= tops[x, z] + hops:
                    reached.append(to)
        actor.warp((0.5, 0, 0.5))

        outcome, cells = go(yard, actor, (8.5, 0, 8.5), hops=hops)

        assert bool(outcome) == ((8, 8) in reached) and cells <= set(reached)
        arrivals += bool(outcome)
        assert not outcome or actor.flat_distance_to((8.5, 0, 8.5)) <= 0.51
    assert 3 < arrivals < 20


def test_water_is_a_way_only_for_those_that_float(yard):
    yard.terrain.rows, yard.world.water_level = "~~~~~\n~~.~~\n.~.~~", -0.5
    walker, boat = yard.spawn(at=(0.5, 0, 0.5)), yard.spawn("floats", at=(1.5, 0, 0.5))

    assert go(yard, walker, (2.5, 0, 0.5))[0] is ai.FAILURE
    outcome, cells = go(yard, boat, (3.5, 0, 0.5))
    assert outcome is ai.SUCCESS and (2, 2) in cells


def test_a_path_goes_round_solid_actors_and_follows_the_terrain(yard):
    yard.terrain.rows = ".......\n" * 5
    actor, block = yard.spawn(at=(0.5, 0, 1.5)), yard.spawn("solid", at=(3.2, 0, 1.5))

    assert go(yard, actor, (6.5, 0, 1.5))[0] is ai.SUCCESS
    assert go(yard, actor, block, within=1.2)[0] is ai.SUCCESS
    assert actor.navigate_to((0.5, 0, 1.5)) is ai.RUNNING
    assert debug.current_path(actor)[-1] == (8, -24)
    yard.terrain.rows = ".#.....\n" * 5
    assert not actor.navigate_to((0.5, 0, 1.5))


def test_a_brain_is_a_behaviour_that_exits_when_another_takes_over(yard, folder):
    yard.terrain.rows = ".....\n..#..\n..#.."
    game, actor = yard.game, yard.spawn("m:sentry", "traits:none", at=(0.5, 0, 0.5))
    assert "traits:none" in the_problem(game).message
    actor.in_range_behavior = "floats"
    assert ai.send(actor, "go")
    game.step(20)
    assert (ai.active_states(actor), actor.yaw, actor._inspect()["state"]) == (["walk"], 1, "walk")
    before, snapshot = game.state_hash(), game.snapshot()
    game.step(9)
    game.restore(snapshot)
    assert game.state_hash() == before

    actor = game.get_node("Overworld/Actor")
    edit(folder / "mods/m/__init__.py", "4.5", "3.5")
    game.refresh()
    game.step(100)
    assert actor.flat_distance_to((3.5, 0, 0.5)) <= 0.5 and actor.yaw == 1
    yard.put_player(4.5, 2.5)
    game.step(4)
    assert (ai.active_states(actor), actor.yaw) == ([], 0)

    actor.in_range_behavior = ""
    ai.send(actor, "go")
    game.step(2)
    assert actor.yaw == 1
    shutil.rmtree(folder / "mods/m")
    game.refresh()
    game.step(2)
    assert (actor.yaw, the_problem(game).code) == (0, "unknown-behavior")
