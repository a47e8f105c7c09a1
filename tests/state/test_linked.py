"""Data that refers to itself, or is shared, comes back in the same shape."""

from tests.helpers import edit

ROOMS = """
@dataclass(eq=False)
class Room:
    number: int = 0
    doors: list = field(default_factory=list)

class Maze(Node):
    rooms: list = []

    def _ready(self):
        self.rooms = [Room(number) for number in range(SIDE * SIDE)]
        for room in self.rooms:
            near = (room.number + step for step in (-SIDE, -1, 1, SIDE))
            room.doors = [self.rooms[n] for n in near if 0 <= n < len(self.rooms)]
SIDE = 40
"""


def doors(game):
    rooms = game.get_node("Maze").rooms
    assert all(door is rooms[door.number] for room in rooms for door in room.doors)
    return [[door.number for door in room.doors] for room in rooms]


def test_a_grid_of_rooms_is_whole_after_a_reload_a_rewind_and_a_load(play, tmp_path):
    game, file = play(ROOMS, "Maze m:Maze", strict=True, record=True)
    before, state = doors(game), game.state_hash()
    game.save(tmp_path / "a.save")

    game.step(3)
    game.rewind(3)
    assert (doors(game), game.state_hash()) == (before, state)
    edit(file, "    doors:", "    lit: bool = False\n    doors:")
    game.refresh()
    assert doors(game) == before
    game.load(tmp_path / "a.save")
    assert doors(game) == before
    assert type(game.get_node("Maze").rooms[9].doors[0]) is game.mods["m"].module.Room
