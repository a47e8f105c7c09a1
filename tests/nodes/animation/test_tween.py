from itertools import pairwise
from typing import get_args

import pytest

from graftwood import GraftwoodError, Node2D, Sprite, Timer, Vector2
from graftwood.nodes.animation.easing import Ease, Trans, eased


class Notes(Node2D):
    noted: list = []

    def note(self, what):
        self.noted.append((self.game.frame, what))


@pytest.fixture
def game(stage):
    return stage(strict=True)


@pytest.fixture
def node(game):
    return game.root.add_child(Notes())


def test_changes_run_in_turn_and_parallel_ones_side_by_side(game, node):
    tween = node.create_tween().tween_property(node, "x", 60, 1)
    tween.parallel().tween_property(node, "y", 30, 0.5, delay=0.25)
    tween.tween_callback(node.note, "there").tween_interval(0.5)
    tween.tween_property(node, "x", -20, 1 / 3, relative=True)
    tween.finished.connect(node.note, "finished")
    game.step(30)
    assert node.position == (30, 15)
    game.step(70)
    assert node.position == (50, 30)
    game.step(20)
    assert node.noted == [(60, "there"), (110, "finished")]
    assert node.x == 40 and tween.is_freed


def test_set_parallel_lasts_until_chain(game, node):
    tween = node.create_tween().set_parallel()
    tween.tween_property(node, "x", 1, 0.1).tween_property(node, "y", 1, 0.2)
    tween.chain().tween_callback(node.note, "both")
    game.step(20)
    assert node.noted == [(12, "both")]


def test_a_tween_a_timer_and_a_step_of_one_length_end_on_one_frame(game, node):
    def begin():
        node.after(0.25, node.note, "step")
        node.create_tween().tween_interval(0.25).tween_callback(node.note, "tween")
        timer = node.add_child(Timer(wait_time=0.25, one_shot=True, autostart=True))
        timer.timeout.connect(node.note, "timer")

    class Starter(Node2D):
        def _process(self, dt):
            if game.frame == 30:
                begin()

    game.root.add_child(Starter())
    begin()
    game.step(60)
    assert [frame for frame, _ in node.noted] == [15] * 3 + [45] * 3


@pytest.mark.parametrize(
    ("path", "end", "halfway"),
    [
        ("position", (10, 20), Vector2(5, 10)),
        ("scale", 3, Vector2(2, 2)),
        ("modulate", "#000000", (0.5, 0.5, 0.5, 1)),
        ("modulate:a", 0, (1, 1, 1, 0.5)),
        ("offset:y", 8, Vector2(0, 4)),
        ("frame", 7, 4),
    ],
)
def test_numbers_points_colours_and_their_parts_can_be_tweened(game, path, end, halfway):
    sprite = game.root.add_child(Sprite())
    sprite.create_tween().tween_property(sprite, path, end, 1)
    game.step(30)
    value = getattr(sprite, path.partition(":")[0])
    assert value == halfway and type(value) is type(halfway)


@pytest.mark.parametrize("trans", get_args(Trans))
def test_every_curve_runs_from_0_to_1_without_a_jump(trans):
    for ease in get_args(Ease):
        values = [eased(n / 2000, trans, ease) for n in range(2001)]
        assert (values[0], values[-1]) == (0, 1)
        assert max(abs(b - a) for a, b in pairwise(values)) < 0.04


def test_curves_have_their_usual_values():
    assert eased(0.5, "quad", "in") == 0.25 and eased(0.5, "cubic", "out") == 0.875
    assert eased(0.25, "quad", "in_out") == 0.125 and eased(0.25, "quad", "out_in") == 0.375
    assert eased(0.2, "bounce", "out") == pytest.approx(7.5625 * 0.04)
    assert max(eased(n / 100, "back", "out") for n in range(100)) == pytest.approx(1.1, abs=1e-3)


def test_loops_repeat_the_list_and_a_method_gets_each_value(game, node):
    tween = node.create_tween().set_loops(2).tween_method(node.note, 0, 4, 2 / 60)
    game.step(10)
    assert dict(node.noted) == {1: 2, 2: 0, 3: 2, 4: 4}
    assert not tween.is_valid()


def test_an_endless_loop_that_takes_no_time_is_stopped(stage):
    game = stage()
    node = game.root.add_child(Notes())
    node.create_tween().set_loops().tween_callback(node.note, "again")
    game.step(3)
    assert len(node.noted) == 1 and "takes no time" in game.problems[0].message


@pytest.mark.parametrize("ending", ["finish", "kill", "free"])
def test_awaiting_a_tween_always_returns_and_says_whether_it_finished(game, node, ending):
    tween = node.create_tween().tween_property(node, "x", 60, 1)

    async def watch():
        return [await tween, await tween]

    routine = game.root.start(watch())
    game.step(30)
    {"finish": tween.play, "kill": tween.kill, "free": node.queue_free}[ending]()
    game.step(40)
    assert routine.result == [ending == "finish"] * 2
    assert node.x == pytest.approx({"finish": 60, "kill": 30, "free": 31}[ending])


def test_a_tween_waits_while_it_or_the_game_is_paused(game, node):
    tween = node.create_tween().tween_property(node, "x", 60, 1)
    game.paused = True
    game.step(10)
    game.paused = False
    tween.pause()
    game.step(10)
    tween.play()
    tween.speed_scale = 2
    game.step(10)
    assert node.x == 20


def test_a_freed_target_is_skipped_and_a_tween_is_no_child_to_trip_over(game, node):
    other = game.root.add_child(Node2D())
    node.create_tween().tween_property(other, "x", 60, 1).tween_callback(node.note, "end")
    assert node.get_children() == []
    other.queue_free()
    game.step(60)
    assert (other.x, node.noted) == (1, [(60, "end")])


@pytest.mark.parametrize(
    ("args", "options", "message"),
    [
        (("positon", (1, 1), 1), {}, 'Did you mean "position"'),
        (("modulate:alpha", 0, 1), {}, 'no part "alpha"'),
        (("visible", False, 1), {}, "numbers, points or colours"),
        (("x", 1, -1), {}, "0 or more seconds"),
        (("x", 1, 1), {"trans": "bouncy"}, 'Did you mean "bounce"'),
        (("x", 1, 1), {"ease": "out_quad"}, 'trans="quad", ease="out"'),
    ],
)
def test_a_mistake_is_refused_on_the_line_that_makes_it(node, args, options, message):
    with pytest.raises(GraftwoodError, match=message):
        node.create_tween().tween_property(node, *args, **options)


def test_a_timer_repeats_until_it_is_stopped(game, node):
    timer = node.add_child(Timer())
    timer.timeout.connect(node.note, "tick")
    game.step(70)
    timer.start(0.5)
    game.step(75)
    assert timer.time_left == 0.25
    timer.paused = True
    game.step(30)
    timer.paused = False
    game.step(15)
    timer.stop()
    game.step(60)
    assert [frame for frame, _ in node.noted] == [100, 130, 190] and timer.is_stopped()
