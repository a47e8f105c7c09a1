import pytest

from graftwood import CanvasLayer, Node2D
from tests.window import render

__all__ = ["render"]


class World(Node2D):
    """Notes the presses and releases that get past the UI, and whatever it is told."""

    events: list = []
    polled: int = 0
    told: list = []

    def _input(self, event):
        if not event.is_motion:
            self.events.append((event.control, event.pressed))

    def _process(self, dt):
        self.polled += self.game.input.is_just_pressed("click")

    def tell(self, what):
        self.told.append(what)


class Player:
    """A game of 200 by 100 pixels, and hands to play it with."""

    def __init__(self, game):
        self.game = game
        self.world = game.root.add_child(World())
        self.layer = game.root.add_child(CanvasLayer())

    def add(self, node, *children, to=None):
        for child in children:
            node.add_child(child)
        (to or self.layer).add_child(node)
        for button in [node, *node.find_children()]:
            if hasattr(button, "pressed"):
                button.pressed.connect(self.world.tell, button.name)
        return node

    def feed(self, control, strength=1.0):
        self.game.input.feed(control, strength)
        self.game.step()

    def tap(self, *controls):
        for control in controls:
            self.feed(control)
            self.feed(control, 0)

    def point(self, at):
        self.game.input.move_mouse(*(at if isinstance(at, tuple) else at.to_screen(at.size / 2)))
        self.game.step()

    def click(self, at):
        self.point(at)
        self.tap("mouse:left")

    @property
    def focus(self):
        nodes = self.game.root.find_children()
        return " ".join(n.name for n in nodes if hasattr(n, "has_focus") and n.has_focus())


@pytest.fixture
def ui(write, start):
    write("pyproject.toml", "[tool.graftwood]\nviewport = [200, 100]\nwindow = [200, 100]\n")
    write("scenes/main.toml", 'format = 1\n[[node]]\nname = "Stage"\ntype = "Node2D"\n')
    return Player(start(strict=True))
