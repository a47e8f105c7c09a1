import math

import pytest

from graftwood import Vector2


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        (Vector2(-3, 4).abs(), (3, 4)),
        (Vector2(-0.5, 2.9).floor(), (-1, 2)),
        (Vector2(-5, 50).clamp((0, 0), (10, 20)), (0, 20)),
        (Vector2(-5, 0.5).clamp(-1, 1), (-1, 0.5)),
        (Vector2(23, -8).snapped(16), (16, 0)),
        (Vector2(24, 3.3).snapped((16, 0)), (32, 3.3)),
        (Vector2.from_angle(math.pi / 2), Vector2.DOWN),
        (Vector2(-0.5, 2.1).ceil(), (0, 3)),
        (Vector2(-0.5, 2.5).round(), (-1, 3)),
        (Vector2(-7, 0).sign(), (-1, 0)),
        (Vector2(1, 2).reflect(Vector2.DOWN), (-1, 2)),
        (Vector2(1, 2).project((0, -5)), (0, 2)),
        (Vector2(1, 2).project(Vector2.ZERO), (0, 0)),
        (Vector2.RIGHT.orthogonal(), Vector2.UP),
    ],
)
def test_a_method_gives_a_vector(found, expected):
    assert type(found) is Vector2 and found == pytest.approx(expected)


def test_cross_and_length_squared_give_numbers():
    assert (Vector2.RIGHT.cross(Vector2.DOWN), Vector2(2, 3).cross((4, 5))) == (1, -2)
    assert Vector2(3, 4).length_squared() == 25


def test_two_points_are_compared():
    here = Vector2(1, 1)
    assert (here.distance_squared_to((4, 5)), here.angle_to_point((1, 9))) == (25, math.pi / 2)
    assert here.rotated(math.tau).is_equal_approx(here) and not here.is_equal_approx((1, 1.001))
    assert (here * 1e-9).is_zero_approx() and not here.is_zero_approx()
