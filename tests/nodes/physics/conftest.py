import pytest

from graftwood import TileMap

LEGEND = {
    "#": {"solid": True},
    "=": {"one_way": True},
    "/": {"shape": [[0, 16], [16, 0], [16, 16]]},
    "\\": {"shape": [[0, 16], [16, 0], [16, 16]], "flip_h": True},
    "S": {"shape": [[12, 16], [16, 0], [16, 16]]},
}

ACTORS = """
from graftwood import Area2D, CharacterBody2D, Node, Node2D, StaticBody2D, Vector2


class Walker(CharacterBody2D):
    size = Vector2(10, 14)
    run: float = 0
    gravity: float = 600

    def _process(self, dt):
        self.velocity = Vector2(self.run, self.velocity.y + self.gravity * dt)
        self.move_and_slide()


class Lift(StaticBody2D):
    size = Vector2(40, 8)
    speed: Vector2 = Vector2()

    def _process(self, dt):
        self.position += self.speed * dt


class Drifter(Node2D):
    speed: Vector2 = Vector2()

    def _process(self, dt):
        self.position += self.speed * dt


class Sensor(Area2D):
    log: list[str] = []

    def _ready(self):
        for signal in ("body_entered", "body_exited", "area_entered", "area_exited"):
            getattr(self, signal).connect(self.note, signal)

    def note(self, other, signal):
        self.log.append(f"{signal} {other.name}")
"""


class Stage:
    """A running game with the actors above, and short ways to fill it."""

    source = ACTORS

    def __init__(self, game):
        self.game = game

    def add(self, kind, name=None, parent=None, **fields):
        cls = getattr(self.game.mods["actors"].module, kind)
        return (parent or self.game.root).add_child(cls(name=name, **fields))

    def tiles(self, *rows, **fields):
        return self.game.root.add_child(TileMap(rows=list(rows), legend=LEGEND, **fields))


@pytest.fixture
def stage(write, write_mod, start):
    write_mod("actors", ACTORS)
    write("scenes/main.toml", 'format = 1\n[[node]]\nname = "Stage"\ntype = "Node2D"\n')
    return Stage(start(strict=True))
