"""Swarm: columns, spawning and queries, and that it is drawn, saved and reloaded like any node."""

import math
import shutil
from pathlib import Path

import numpy as np
import pytest

from graftwood import Column, Game, GraftwoodError, Swarm
from tests.window import find_color

GNATS = """
    from graftwood import Column, Swarm

    class Gnats(Swarm):
        {}

        def _ready(self):
            self.spawn(3, xs=[10, 20, 30], ys=5)

        def _process(self, dt):
            self.xs += {}
    """


class Bees(Swarm):
    speeds = Column(2.0)
    stings = Column(0)
    homes = Column((0.0, 0.0))


@pytest.fixture
def bees(world):
    swarm = world.add_child(Bees())
    swarm.spawn(4, xs=[0, 10, 20, 30], ys=5, stings=np.arange(4))
    return swarm


@pytest.fixture
def edit(game, write_mod):
    def save(columns, step):
        write_mod("gnats", GNATS.format(columns, step))
        game.refresh()
        assert game.problems == []

    return save


@pytest.fixture
def gnats(game, world, edit):
    edit("speeds = Column(1.0)", "self.speeds")
    return world.add_child(game.mods["gnats"].module.Gnats(name="Gnats"))


def test_spawn_adds_rows_with_defaults_and_remove_keeps_the_order(bees):
    assert bees.spawn(2, speeds=9, homes=(1, 2)).tolist() == [4, 5]
    bees.remove([0])
    bees.remove(bees.xs == 20)
    bees.remove([])
    assert bees.count == 4
    assert bees.stings.tolist() == [1, 3, 0, 0]
    assert bees.speeds.tolist() == [2, 2, 9, 9]
    assert bees.homes[-1].tolist() == [1, 2]
    bees.clear()
    assert (bees.count, bees.nearest((0, 0)), bees.homes.shape) == (0, None, (0, 2))


def test_assigning_a_column_takes_one_value_or_all_and_shares_nothing(bees):
    bees.speeds = 7
    bees.ys = bees.xs
    bees.xs += 1
    assert (bees.speeds.tolist(), bees.ys.tolist()) == ([7] * 4, [0, 10, 20, 30])


def test_range_queries_give_rows(bees):
    assert bees.in_circle((10, 5), 10).tolist() == [0, 1, 2]
    assert bees.in_rect((10, 0, 20, 10)).tolist() == [1, 2]
    assert bees.nearest((27, 0)) == 3


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda bees: bees.spawn(2, sped=1), 'Did you mean "speeds"'),
        (lambda bees: bees.spawn(2, stings=[1, 2, 3]), "one for each of 2 agents"),
        (lambda bees: bees.spawn(-1), "how many agents"),
        (lambda bees: bees.remove([4]), "rows below 4"),
        (lambda bees: setattr(bees, "stings", 0.5), "default such as 0.0"),
        (lambda bees: type("B", (Swarm,), {"rotation": Column(0.0)}), "rotation"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(bees, mistake, words):
    with pytest.raises(GraftwoodError, match=words):
        mistake(bees)
    assert bees.stings.tolist() == [0, 1, 2, 3]
    assert len(bees.xs) == 4


def test_an_edit_keeps_the_agents_and_fills_a_new_column(game, gnats, edit):
    gnats.speeds = [1, 2, 3]
    game.step()
    edit("winds = Column(100.0)", "self.winds")
    game.step()
    assert gnats.xs.tolist() == [111, 122, 133]
    gnats.remove([0])
    edit("speeds = Column((0.0, 0.0))", "0")
    assert gnats.speeds.shape == (2, 2)
    edit("speeds = Column(1.0)", "self.speeds")
    assert gnats.speeds.tolist() == [2, 3]


def test_a_swarm_plays_on_to_the_same_state_from_a_save_or_a_snapshot(game, gnats, tmp_path):
    game.step()
    game.save(tmp_path / "save")
    snapshot = game.snapshot()
    game.step(5)
    later = game.state_hash()
    for go_back in [lambda: game.restore(snapshot)] * 2 + [lambda: game.load(tmp_path / "save")]:
        go_back()
        assert game.get_node("Gnats").xs.tolist() == [11, 21, 31]
        assert game.state_hash() != later
        game.step(5)
        assert game.state_hash() == later


@pytest.mark.parametrize("others", [0, 1000])
def test_agents_are_drawn_with_their_own_frame_turn_scale_and_colour(game, world, render, others):
    class Motes(Swarm):
        frames, rotations, scales = Column(0), Column(0.0), Column(1.0)
        colors = Column((1.0, 1.0, 1.0))

    motes = world.add_child(Motes(texture="art:quarters.png", hframes=2, x=10))
    motes.spawn(others, xs=-100)
    motes.spawn(xs=10, ys=10, rotations=math.pi / 2)
    [last] = motes.spawn(xs=40, ys=20, frames=1, scales=2, colors=(1, 0, 1))
    image = render(game)
    assert find_color(image, "blue") == (16, 8, 20, 12)
    assert find_color(image, "black") == (46, 12, 54, 20)
    motes.ys[last] += 5
    assert find_color(render(game), "black") == (46, 17, 54, 25)


def test_the_shipped_swarm_has_50000_agents_that_flee_a_click(folder):
    shipped = Path(__file__).parents[2]
    shutil.copytree(shipped / "mods/swarm", folder / "mods/swarm")
    shutil.copy(shipped / "scenes/swarm.toml", folder / "scenes")
    (folder / "pyproject.toml").write_text("[tool.graftwood]\nviewport = [640, 360]")
    with Game(folder, scene="swarm", strict=True) as game:
        flies = game.get_node("Fireflies")
        game.input.move_mouse(320, 180)
        game.step(2)
        before = len(flies.in_circle((320, 180), 30))
        game.input.press("click")
        game.step(30)
        assert flies.count == 50_000
        assert len(flies.in_circle((320, 180), 30)) < before / 4
