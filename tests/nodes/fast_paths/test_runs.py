"""Neighbours of one kind advance in one loop, as if each were called alone."""

import pytest

from graftwood import AnimatedSprite, Clip, Node2D, Timer
from tests.helpers import scene, the_problem
from tests.nodes.fast_paths.test_equality import write_strip


class Notes(Node2D):
    noted: list = []

    def note(self, *what):
        self.noted.append(what)

    def look_at_all(self):
        self.note(*(child.x for child in self.get_children(Node2D)))


class Counting(AnimatedSprite):
    advances: int = 0

    def _advance_(self, dt):
        super()._advance_(dt)
        self.advances += 1


@pytest.fixture
def root(folder, write, start):
    write("scenes/main.toml", scene())
    write_strip(folder, ("red",) * 4, (100,) * 4)
    return start().root.add_child(Notes())


def gliders(root, count):
    nodes = [root.add_child(Node2D()) for _ in range(count)]
    return nodes, [n.create_tween().tween_property(n, "position", (60, 0), 1.0) for n in nodes]


def test_a_node_between_two_runs_sees_the_first_advanced_and_not_the_second(root):
    gliders(root, 5)
    timer = root.add_child(Timer(wait_time=0.5, autostart=True))
    timer.timeout.connect(root.look_at_all)
    gliders(root, 5)
    root.game.step(35)
    assert root.noted == [pytest.approx((30,) * 5 + (29,) * 5)]


def test_a_wrong_speed_costs_one_tween_of_a_run_one_frame(root):
    nodes, tweens = gliders(root, 8)
    root.game.step(5)
    tweens[3].speed_scale = "fast"
    root.game.step(5)
    assert [node.x for node in nodes] == pytest.approx([10, 10, 10, 9, 10, 10, 10, 10])
    assert "speed_scale" in the_problem(root.game).message


def test_one_that_an_earlier_of_its_run_removes_stands_still_at_once(root):
    leader = root.create_tween()
    nodes, _ = gliders(root, 6)
    leader.tween_callback(root.remove_child, nodes[4], delay=0.5)
    root.game.step(30)
    assert [node.x for node in nodes] == pytest.approx([30, 30, 30, 30, 29, 30])


def test_a_subclass_with_its_own_advance_is_still_called(root):
    sprites = [root.add_child(Counting(sheet="strip.json")) for _ in range(6)]
    root.game.step(13)
    assert {(sprite.advances, sprite.frame) for sprite in sprites} == {(13, 2)}


def test_a_first_clip_that_is_added_in_place_plays_at_once(root):
    sprite = root.add_child(AnimatedSprite(sheet="strip.json"))
    root.game.step(2)
    sprite.clips["quick"] = Clip((0, 1, 2, 3), fps=30)
    root.game.step(2)
    assert sprite.frame == 2
