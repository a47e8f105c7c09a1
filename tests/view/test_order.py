"""Draw order, and the promise that drawing only what changed gives the same picture."""

import math
import random

import numpy as np
import pytest

from graftwood import Batch, CanvasLayer, Node, Node2D, Sprite, drawn
from graftwood.game import runtime_of
from graftwood.view.letterbox import Letterbox
from graftwood.view.stage import Stage

BOX = Letterbox.fit((100, 60), (100, 60))
NAMES = {(255, 0, 0): "red", (0, 255, 0): "lime", (0, 0, 255): "blue", (0, 0, 128): None}


def square(color, **fields):
    return Sprite(texture=f"art:{color}.png", **fields)


@pytest.fixture
def on_top(game, render):
    return lambda: NAMES[render(game).getpixel((1, 1))]


def test_later_siblings_and_children_are_on_top(world, on_top):
    red = world.add_child(square("red"))
    red.add_child(square("lime"))
    assert on_top() == "lime"
    blue = world.add_child(square("blue"))
    assert on_top() == "blue"
    world.move_child(blue, 0)
    assert on_top() == "lime"
    red.hide()
    assert on_top() == "blue"


def test_z_index_beats_tree_order_and_adds_up(world, on_top):
    holder = world.add_child(Node2D(z_index=2))
    red = holder.add_child(square("red", z_index=-1))
    world.add_child(square("lime"))
    assert on_top() == "red"
    red.z_index = -3
    assert on_top() == "lime"


def test_y_sort_follows_movement_and_the_sort_origin(world, on_top):
    world.y_sort = True
    red, lime = world.add_child(square("red", y=2)), world.add_child(square("lime", y=1))
    assert on_top() == "red"
    lime.y = 3
    assert on_top() == "lime"
    red.y_sort_origin = 5
    assert on_top() == "red"


def test_a_child_is_sorted_whole_unless_it_joins_the_sort(world, on_top):
    world.y_sort = True
    group = world.add_child(Node2D())
    group.add_child(square("red", y=3))
    world.add_child(square("lime", y=1))
    assert on_top() == "lime"
    group.y_sort = True
    assert on_top() == "red"


def test_the_rows_of_one_node_stand_before_and_behind_a_walker(world, on_top):
    class Hedge(Node2D):
        def _draw(self, canvas):
            canvas.set_sort_origin(2)
            canvas.draw_batch(Batch("art:red.png", np.zeros(300), 0))

    world.y_sort = True
    world.add_child(Hedge())
    walker = world.add_child(square("lime", y=1))
    assert on_top() == "red"
    walker.y = 3
    assert on_top() == "lime"


def test_canvas_layers_lie_over_or_under_the_whole_world(world, on_top):
    layer = world.add_child(CanvasLayer())
    layer.add_child(square("red"))
    world.add_child(square("lime", z_index=100))
    assert on_top() == "red"
    layer.layer = -1
    assert on_top() == "lime"
    layer.layer, layer.visible = 1, False
    assert on_top() == "lime"


def test_what_stands_still_is_not_read_again(game, world):
    calls = []

    class Counted(Node2D):
        width: float = drawn(1.0)

        def _draw(self, canvas):
            calls.append(self.name)
            canvas.draw_rect((0, 0, self.width, 1), "red")

    still, hidden = world.add_child(Counted(name="A")), world.add_child(Counted(visible=False))
    stage = Stage(game)
    [first] = stage.draws(BOX)
    game.step()
    assert stage.draws(BOX)[0].quads is first.quads
    still.x = 5
    assert stage.draws(BOX)[0].quads.corners is first.quads.corners
    world.add_child(Node2D())
    hidden.queue_redraw()
    stage.draws(BOX)
    assert calls == ["A"]
    still.width = 2
    stage.draws(BOX)
    assert calls == ["A", "A"]


class Mark(Node2D):
    """Its quads carry `tag` as their red, so that a list of draws says whose each is."""

    tag: float = drawn(0.0)
    many: int = drawn(1)

    def _draw(self, canvas):
        canvas.draw_batch(Batch("", np.ones(self.many), 2, color=(self.tag, 0, 0), cull=False))


class Mover(Mark):
    def _process(self, dt):
        pass


def slowly(top):
    """(tag, count, global point) in drawing order, worked out one node at a time."""

    def members(node):
        for child in node.get_children(Node2D):
            yield child
            if child.y_sort:
                yield from members(child)

    def walk(node):
        if isinstance(node, Node2D) and node.y_sort:
            group = [node, *members(node)]
            for member in sorted(group, key=lambda n: n.global_position.y):
                yield from [member] if member.y_sort else walk(member)
        else:
            yield node
            for child in node.get_children():
                yield from walk(child)

    def z(node):
        return node.z_index + z(node.get_parent()) if isinstance(node, Node2D) else 0

    marks = [n for n in walk(top) if isinstance(n, Mark) and n.is_visible_in_tree()]
    return [(n.tag, *n.to_global((1, 2))) for n in sorted(marks, key=z) for _ in range(n.many)]


def quickly(stage):
    rows = []
    for quads, transform, *_ in stage.draws(BOX):
        points = (quads.x + quads.corners[:, 0], quads.y + quads.corners[:, 1])
        rows.append(
            np.column_stack(np.broadcast_arrays(quads.color[:, 0], *transform.apply(points)))
        )
    return np.concatenate([np.zeros((0, 3)), *rows])


@pytest.mark.parametrize("seed", range(6))
def test_after_any_changes_the_draws_are_those_of_a_plain_walk_of_the_tree(game, world, seed):
    chance, stage = random.Random(seed), Stage(game)

    def add(node):
        kind = chance.choice([Mark, Mover])
        node.add_child(kind(tag=chance.random(), y=chance.uniform(-99, 99), y_sort=coin()))

    def coin():
        return chance.random() < 0.5

    def rehang(node):
        below = node.find_children()
        parent = chance.choice([n for n in [world, *world.find_children()] if n not in below])
        if node is not world and parent is not node:
            node.get_parent().remove_child(node)
            parent.add_child(node)

    changes = [
        *[add] * 4,
        rehang,
        lambda node: node is world or node._children_ or node.queue_free(),
        lambda node: setattr(node, "position", (chance.uniform(-99, 99), chance.uniform(-99, 99))),
        lambda node: setattr(node, "rotation", chance.uniform(0, math.tau)),
        lambda node: setattr(node, "scale", (chance.uniform(0.5, 2), chance.uniform(-2, 2))),
        lambda node: setattr(node, "visible", node is world or chance.random() < 0.7),
        lambda node: setattr(node, "z_index", chance.randint(-1, 1)),
        lambda node: setattr(node, "y_sort", coin()),
        lambda node: node is world or setattr(node, "tag", chance.random()),
        lambda node: node is world or setattr(node, "many", chance.choice([0, 1, 2, 257])),
    ]
    for _ in range(80):
        for change in chance.choices(changes, k=chance.randint(0, 3)):
            change(chance.choice([world, *world.find_children(Node)]))
        game.step()
        expected = np.reshape(slowly(world), (-1, 3))
        np.testing.assert_allclose(quickly(stage), expected, rtol=1e-4, atol=2e-3)


def test_a_crowd_that_comes_and_goes_is_drawn_right_and_does_not_pile_up(game, world):
    chance, stage = random.Random(0), Stage(game)
    hud = runtime_of(game).tree.top.add_child(CanvasLayer()).add_child(Node2D())
    for _ in range(150):
        for parent in (world, hud):
            for node in parent.get_children()[::3]:
                node.queue_free()
            for kind in (Mark, Mover):
                parent.add_child(kind(tag=chance.random(), many=chance.randint(0, 9)))
        game.step()
        expected = np.reshape(slowly(world) + slowly(hud), (-1, 3))
        np.testing.assert_allclose(quickly(stage), expected, rtol=1e-4, atol=2e-3)
    assert all(len(vars(layer)["_pieces"].pieces) < 150 for layer in stage.layers.values())
