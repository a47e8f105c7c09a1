"""The lists that a frame goes by are mended as the tree changes. They must equal fresh ones."""

import random

import pytest

from graftwood import Node, Node2D
from graftwood.game import runtime_of
from graftwood.scene.index import TreeIndex

MODES = ["inherit", "inherit", "pausable", "when_paused", "always", "disabled"]


class Ticker(Node2D):
    def _process(self, dt):
        pass


class Meddler(Node):
    """Changes the tree, and looks at it, in the middle of entering and of leaving."""

    def _enter_tree(self):
        self.get_parent().add_child(Ticker(groups=["a"]))
        for child in self.get_children():
            child.add_to_group("b")
            child.add_child(Ticker())
        assert (
            lists(runtime_of(self.game).tree.index)["a"]
            == lists(TreeIndex(runtime_of(self.game).tree))["a"]
        )

    def _exit_tree(self):
        self.game.get_nodes_in_group("a")
        for child in self.get_children()[:1]:
            self.remove_child(child)


def lists(plan):
    nodes, functions = plan.callers("_process")
    return {
        "nodes": plan.nodes,
        "active": set(plan.active),
        "callers": (nodes, set(functions)),
        "2d": plan.of_type(Node2D),
        **{group: plan.group(group) for group in "ab"},
    }


@pytest.fixture
def game(write, start):
    write("scenes/main.toml", 'format = 1\n[[node]]\nname = "World"\ntype = "Node"\n')
    return start(strict=True)


@pytest.mark.parametrize("seed", range(8))
def test_after_any_changes_the_mended_lists_equal_fresh_ones(game, seed):
    chance, world, spare = random.Random(seed), game.root, []

    def add(node):
        new = chance.choice([Node, Node2D, Ticker, Meddler])(groups=chance.choice(["a", "b", ()]))
        if chance.random() < 0.3:
            new.add_child(Ticker(groups=["a"]))
        node.add_child(new)

    def remove(node):
        if node is not world:
            node.get_parent().remove_child(node)
            spare.append(node)

    changes = [
        *[add] * 4,
        remove,
        lambda node: spare and not (back := spare.pop()).is_freed and node.add_child(back),
        lambda node: node is world or node.queue_free(),
        lambda node: node.get_parent().move_child(node, chance.choice([0, -1])),
        lambda node: node.add_to_group(chance.choice("ab")),
        lambda node: node.remove_from_group(chance.choice("ab")),
        lambda node: setattr(node, "process_mode", chance.choice(MODES)),
        lambda node: chance.random() < 0.2 and setattr(game, "paused", not game.paused),
        lambda node: game.step(),
    ]
    for _ in range(120):
        for change in chance.choices(changes, k=chance.randint(1, 4)):
            change(chance.choice([world, *world.find_children()]))
        assert lists(runtime_of(game).tree.index) == lists(TreeIndex(runtime_of(game).tree))
        assert runtime_of(game).tree.index.nodes[1:] == runtime_of(game).tree.top.find_children()


def test_a_list_that_was_handed_out_does_not_change(game):
    first = game.root.add_child(Ticker())
    before = runtime_of(game).tree.index.callers("_process")[0]

    second = game.root.add_child(Ticker())

    assert runtime_of(game).tree.index.callers("_process")[0] == [first, second]
    assert before == [first]


def test_a_crowd_that_comes_and_goes_always_finds_free_names(game):
    crowd = [game.root.add_child(Node(name="Shot")) for _ in range(30)]
    assert [node.name for node in crowd[:3]] == ["Shot", "Shot2", "Shot3"]
    for _ in range(100):
        game.root.remove_child(crowd.pop(1))
        crowd.append(game.root.add_child(Node(name="Shot")))
    assert [game.get_node(node.name) for node in crowd] == crowd
