"""The time scale."""

import math

import pytest
from pytest import approx

from graftwood import GraftwoodError
from tests.helpers import edit

CLOCKS = """
class Clocks(CharacterBody2D):
    seconds: float = 0
    tweened: float = 0
    rang: dict[str, int] = {}
    velocity = Vector2(60, 0)

    def _ready(self):
        self.after(1, self.ring, "step")
        self.create_tween().tween_property(self, "tweened", 2, 2)
        timer = self.add_child(Timer(wait_time=1, one_shot=True, autostart=True))
        timer.timeout.connect(self.ring, "timer")

    async def nap(self):
        await wait(1)
        self.ring("routine")

    def ring(self, name):
        self.rang[name] = self.game.frame

    def _process(self, dt):
        self.seconds += dt
        self.move_and_slide()

    def slow(self):
        self.game.time_scale = 0.3
"""
NEW = 'graftwood = ">=0.2"'


@pytest.mark.parametrize("scale", [0.25, 1, 3])
def test_everything_keeps_game_time(play, scale):
    game, _ = play(CLOCKS, "Clocks m:Clocks", "Rock RigidBody2D\ny = 99\nlinear_damp = 0")
    clocks, frames = game.get_node("Clocks"), round(60 / scale)
    clocks.start(clocks.nap())
    game.time_scale = scale
    game.step()
    assert clocks.tweened == approx(scale / 60)

    game.step(frames - 1)

    assert clocks.rang == dict.fromkeys(["step", "routine", "timer"], frames)
    assert (clocks.seconds, clocks.tweened, clocks.x) == approx((1, 1, 60))
    assert game.get_node("Rock").linear_velocity.y == approx(980, abs=0.1)


def test_at_zero_frames_go_on_and_nothing_moves(play):
    game, _ = play(CLOCKS, "Clocks m:Clocks", "Rock RigidBody2D\ny = 99", strict=True)
    game.time_scale = 0
    game.step(90)
    clocks = game.get_node("Clocks")
    assert (clocks.x, clocks.tweened, clocks.rang, game.get_node("Rock").y) == (0, 0, {}, 99)


def test_it_is_saved_rewound_and_kept_by_a_reload(play, tmp_path):
    game, source = play(CLOCKS, "Clocks m:Clocks", manifest=NEW, record=True, strict=True)
    clocks = game.get_node("Clocks")
    clocks.after(0.1, clocks.slow)
    game.checkpoint()
    game.step(21)
    game.save(tmp_path / "slow.save")
    game.step(20)
    game.time_scale = 2
    game.step(20)
    expected = game.state_hash()

    game.rewind(58)
    assert game.time_scale == 1
    game.step(38)
    assert game.time_scale == 0.3
    game.load(tmp_path / "slow.save")
    edit(source, "def slow", "# A remark.\n    def slow")
    game.refresh()
    game.step(20)
    game.time_scale = 2
    game.step(20)
    assert game.state_hash() == expected
    game.rewind(5)
    assert game.time_scale == 2


def test_a_released_mod_keeps_its_own_attribute_of_that_name(play):
    source = CLOCKS + "        self.tweened = self.game.time_scale\n"
    game, _ = play(source, "Clocks m:Clocks")
    game.get_node("Clocks").slow()
    assert (game.time_scale, game.get_node("Clocks").tweened) == (1, 0.3)
    assert [each.code for each in game.warnings] == ["kept-name"]


def test_a_wrong_scale_is_refused(play):
    game, _ = play("")
    for wrong in (-1, 17, math.nan, "fast"):
        with pytest.raises(GraftwoodError, match="from 0 to 16"):
            game.time_scale = wrong
    assert game.time_scale == 1
