"""An empty overworld with a player in it, run by the shipped mods that a test's mark names."""

import shutil
from pathlib import Path

import pytest

from graftwood.overworld import Actor, Ground, Overworld, Player, Terrain
from tests.window import render

__all__ = ["render"]

ROOT = Path(__file__).parents[2]
FAR = (500, 0, 500)
LEGEND = {
    ".": Ground("grass"),
    "#": Ground("wall", height=2),
    "1": Ground("step", height=1),
    "~": Ground("water", kind="water"),
    "*": Ground("ice"),
}


class Stage:
    """The player starts far away. `land` lays one row of cells along x, from z = 0 to 20."""

    def __init__(self, game):
        self.game = game
        self.world = game.root.add_child(Overworld())
        self.player = self.world.add_child(Player(home=FAR))

    def spawn(self, default="", in_range="", at=(10, 0, 10), f=None, **fields):
        if f is not None:
            fields = {"default_frequency": f, "in_range_frequency": f} | fields
        actor = Actor(home=at, default_behavior=default, in_range_behavior=in_range, **fields)
        return self.world.add_child(actor)

    def land(self, row):
        terrain = self.world.terrain or self.world.add_child(Terrain(legend=LEGEND))
        terrain.rows = f"{row}\n" * 20

    def put_player(self, x, z=10, y=0):
        self.player.home = self.player.place._make((x, y, z))
        self.player.warp((x, y, z))

    def send_player_away(self):
        self.put_player(500, 500)

    def mod(self, name):
        return self.game.mods[name].module

    def watch(self, read, frames):
        """What `read()` gives after each of so many frames."""
        seen = []
        for _ in range(frames):
            self.game.step()
            seen.append(read())
        return seen

    def frames_until(self, condition, limit=2000):
        for frame in range(1, limit + 1):
            self.game.step()
            if condition():
                return frame
        raise AssertionError(f"still not so after {limit} frames")

    @property
    def advantage(self):
        """That of the battle that has begun, or None."""
        return self.world.director.advantage if self.world.in_cutscene else None


@pytest.fixture
def stage(game):
    return Stage(game)


@pytest.fixture
def new_stage():
    return Stage


@pytest.fixture
def copy_mods(folder):
    """Copy shipped mods into the test's own game, to be edited there."""

    def copy_mods(*names):
        for name in names:
            shutil.copytree(ROOT / "mods" / name, folder / "mods" / name)

    return copy_mods


@pytest.fixture
def world_mods():
    """The mods of the shipped overworld, without the battle's."""
    behaviors = sorted(path.name for path in (ROOT / "mods").glob("behavior_*"))
    others = "art_cast art_world sounds woodland hero attacks digging stun ice talk encounters"
    return [*behaviors, *others.split(), "bandits", "keep", "acorns"]
