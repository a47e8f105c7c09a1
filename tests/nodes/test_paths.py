import math

import pytest
from pytest import approx

from graftwood import GraftwoodError, Marker2D, Path2D, PathFollow2D
from tests.helpers import edit, the_problem

CART = """
class Cart(PathFollow2D):
    def _process(self, dt):
        self.progress += 60 * dt
"""


@pytest.fixture
def track(play):
    return play(
        CART,
        "Track Path2D\nx = 10\npoints = [[0, 0], [100, 0], [100, 50]]",
        'Cart m:Cart\nparent = "Track"',
        'Seat Marker2D\nparent = "Track/Cart"\nx = 5',
        'Sign PathFollow2D\nparent = "Track"\nprogress_ratio = 0.5\nv_offset = 4',
        record=True,
    )[0]


def test_a_follower_turns_with_its_path_and_loops_or_stops(track):
    cart = track.get_node("Track/Cart")
    assert track.get_node("Track/Sign").position == (75, 4)
    track.step(120)
    assert cart.get_node("Seat", Marker2D).global_position == approx((110, 25))
    assert (cart.rotation, cart.progress_ratio) == approx((math.pi / 2, 0.8))

    track.step(40)
    assert cart.position == approx((10, 0))
    cart.loop = False
    track.step(200)
    assert cart.position == (100, 50) and cart.progress_ratio == 1


def test_a_follower_keeps_its_progress_through_a_rewind_and_an_edit_to_the_path(track, folder):
    track.step(50)
    track.rewind(20)
    edit(folder / "scenes/main.toml", "[100, 0]", "[0, 100]")
    track.refresh()
    assert track.get_node("Track/Cart").position == approx((0, 30))

    edit(folder / "scenes/main.toml", "x = 10", "handles_in = [[1, 1]]")
    track.refresh()
    assert "3 points, but 1 handles" in the_problem(track).message


def test_handles_bend_a_path_and_speed_along_it_is_even():
    k = 55.228  # makes a circle of radius 100
    outs = [(0, k), (-k, 0), (0, -k), (k, 0)]
    ring = Path2D(
        points=[(100, 0), (0, 100), (-100, 0), (0, -100)],
        handles_out=outs,
        handles_in=[(-x, -y) for x, y in outs],
        closed=True,
    )
    assert ring.get_baked_length() == approx(200 * math.pi, abs=0.2)
    assert ring.sample_baked(100) == approx((100 * math.cos(1), 100 * math.sin(1)), abs=0.1)
    assert ring.get_closest_point((0, 300)) == approx((0, 100), abs=0.1)
    assert ring.get_closest_offset((-150, 0)) == approx(100 * math.pi, abs=0.2)
    assert ring.get_baked_points()[-1] == (100, 0)


def test_mistakes_with_paths_are_named(track):
    track.root.add_child(PathFollow2D())
    assert "Make it a Path2D's child" in track.warnings[0].message
    with pytest.raises(GraftwoodError, match="progress must be a finite number"):
        track.get_node("Track/Cart").progress = math.nan
    assert Path2D().sample_baked(5) == (0, 0) and Path2D(points=[(3, 4)]).get_baked_length() == 0
