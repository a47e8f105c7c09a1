import pytest

from graftwood import RigidBody2D, StaticBody2D, TileMap
from tests.helpers import code, scene

LEGEND = {
    "#": {"solid": True},
    "=": {"one_way": True},
    "-": {"shape": [[0, 0], [16, 0], [16, 8], [0, 8]]},
    "\\": {"shape": [[0, 0], [16, 16], [0, 16]]},
}

TOYS = """
class Crate(RigidBody2D):
    log: list[str] = []
    thrust: Vector2 = Vector2()

    def _ready(self):
        self.body_entered.connect(self.note, "+")
        self.body_exited.connect(self.note, "-")

    def note(self, other, sign):
        self.log.append(sign + other.name)

    def _process(self, dt):
        if self.thrust != (0, 0):
            self.apply_force(self.thrust)


class Lift(StaticBody2D):
    size = Vector2(200, 8)
    speed: Vector2 = Vector2()

    def _process(self, dt):
        self.position += self.speed * dt


class Walker(CharacterBody2D):
    size = Vector2(10, 14)
    run: float = 0

    def _process(self, dt):
        self.velocity = Vector2(self.run, self.velocity.y + 600 * dt)
        self.move_and_slide()
"""


class Yard:
    """A running game with the toys above, and short ways to fill it."""

    def __init__(self, game):
        self.game = game

    def add(self, kind=RigidBody2D, name=None, parent=None, **fields):
        cls = getattr(self.game.mods["toys"].module, kind) if isinstance(kind, str) else kind
        return (parent or self.game.root).add_child(cls(name=name, **fields))

    def ground(self, **fields):
        """Its top is at 0."""
        return self.add(StaticBody2D, "Ground", y=50, size=(4000, 100), **fields)

    def tiles(self, *rows, **fields):
        return self.add(TileMap, "Map", rows=list(rows), legend=LEGEND, **fields)


@pytest.fixture
def open_yard(write, write_mod, start):
    write_mod("toys", code(TOYS), 'graftwood = ">=0.2"')
    write("scenes/main.toml", scene())
    return lambda **options: Yard(start(**options))


@pytest.fixture
def yard(open_yard):
    return open_yard(strict=True)
