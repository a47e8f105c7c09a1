"""The behaviours that follow a path, and the guard's vision."""

from itertools import groupby

import pytest

from graftwood import Camera2D
from graftwood.overworld import Vector3

pytestmark = pytest.mark.game(mods=["behavior_patrol"])
PATH = [(12, 0, 10), (12, 0, 13), (9, 0, 13)]


def test_b16_visits_its_waypoints_in_a_loop_even_out_of_view(stage):
    stage.world.add_child(Camera2D(x=5000))
    actor = stage.spawn(16, f=20, path=PATH)
    seen = stage.watch(lambda: actor.force_move and actor.force_move.point, 260)
    runs = [(point, len(list(run))) for point, run in groupby(seen)]
    assert [point for point, _ in runs if point][:4] == [*PATH, PATH[0]]
    assert all(abs(length - 21) <= 1 for point, length in runs[:-1] if not point)


def test_b16_stands_with_no_path(stage):
    actor = stage.spawn(16)
    stage.game.step(30)
    assert actor.place == actor.home


def test_b16_a_waypoint_against_a_wall_does_not_trap_it(stage):
    stage.land("............#")
    actor = stage.spawn(16, f=0, path=[(11.7, 0, 10), (8, 0, 10)])
    stage.frames_until(lambda: actor.place.x < 9, limit=200)


def test_b27_clears_a_step_that_halts_b16_until_it_is_gone(stage):
    stage.land("..............111111")
    walker, jumper = (stage.spawn(n, f=5, path=[(17, 0, 10)]) for n in (16, 27))
    stage.game.step(600)
    assert 13 < walker.place.x < 14
    assert jumper.flat_distance_to((17, 0, 10)) < 0.6
    stage.land("." * 20)
    stage.frames_until(lambda: walker.place.x > 16, limit=60)


def test_b27_leaves_the_ground_on_every_leg_and_rests_out_of_view(stage):
    actor = stage.spawn(27, f=20, path=PATH)
    seen = stage.watch(lambda: (actor.force_move and actor.force_move.point, actor.place.y), 230)
    legs = [max(y for _, y in run) for point, run in groupby(seen, lambda s: s[0]) if point]
    assert len(legs) == 4
    assert min(legs) > 1
    stage.world.add_child(Camera2D(x=5000))
    stage.game.step()
    assert not actor.active


@pytest.fixture
def watch(copy_mods, write_mod, start, new_stage):
    """A guard at (10, 0, 10) who looks right, and the events that it has fired."""
    copy_mods("behavior_patrol", "behavior_stealth")
    code = """
        from graftwood import hookimpl
        events = []
        @hookimpl
        def on_spotted(event): events.append(event)
    """
    write_mod("alarm", code, 'requires = ["behavior_stealth"]')
    stage = new_stage(start(strict=True))
    stage.guard = stage.spawn(26, kind="npc", radius=2)
    stage.vision = stage.guard.data(stage.mod("behavior_stealth").Vision)
    stage.vision.spot_event, stage.vision.vision_length = 7, 6.0
    stage.events = stage.mod("alarm").events
    return stage


def test_b26_fires_once_and_again_only_after_the_player_has_left(watch):
    watch.put_player(15)
    watch.game.step(20)
    assert watch.events == []
    watch.game.step(60)
    assert watch.events == [7]
    watch.put_player(8.2)
    watch.game.step(6)
    assert watch.events == [7]
    for x in (3, 15):
        watch.put_player(x)
        watch.game.step(9)
    assert watch.events == [7, 7]


def test_b26_a_wall_digging_or_a_negative_event_prevents_it(watch):
    watch.land("............#.......")
    watch.put_player(15)
    watch.game.step(30)
    watch.land("." * 20)
    watch.player.concealed = True
    watch.game.step(9)
    watch.player.concealed, watch.vision.spot_event = False, -1
    watch.game.step(9)
    assert watch.events == []
    watch.vision.spot_event = 0
    watch.game.step(3)
    assert watch.events == [0]


def test_b26_behind_beside_and_beyond_the_box_is_safe_but_not_within_range(watch):
    for x, z in ((7.9, 10), (14, 11.7), (16.5, 10)):
        watch.put_player(x, z)
        watch.game.step(30)
    assert watch.events == []
    watch.guard.in_range_behavior = "set_path"
    watch.put_player(8.1)
    watch.game.step(3)
    assert watch.events == [7]


def test_b26_looks_along_its_travel_with_a_longer_timeout(watch):
    watch.guard.path, watch.guard.speed = [Vector3(10, 0, 19)], 1.0
    watch.put_player(10, 15)
    watch.game.step(10)
    assert watch.guard.force_move.max_frames == 1000
    watch.frames_until(lambda: watch.events, limit=15)
    assert watch.guard.force_move is None


def test_b26_asleep_it_still_sees(watch):
    watch.guard.default_frequency = 5555
    watch.put_player(14)
    watch.game.step(24)
    assert (watch.guard.animation, watch.events) == ("sleep", [7])
