"""The place where a battle is fought. A board is a scene of one node, drawn as rows of text."""

from collections.abc import Mapping
from typing import Any

from graftwood import Game, GraftwoodError, Node, Vector2, hookimpl, this_mod
from graftwood.kit import find_type
from graftwood.tactics import Battle, CellState, Entity
from mods.battle_stage import Floor

try:
    from mods.battle_encounters import Skirmish

    HAS_ENCOUNTERS = True
except ImportError:
    HAS_ENCOUNTERS = False

BOARDS: dict[str, str] = this_mod().settings["boards"]
LEGEND = {
    "^": "cell_burning:Burning",
    "*": "cell_slippery:Slippery",
    "s": "cell_sticky:Sticky",
    "o": "cell_oily:Oily",
    "~": "cell_foggy:Foggy",
    "R": "battle_boards:Boulder",
    "C": "battle_boards:Crate",
}


class Boulder(Entity):
    title = "Boulder"
    sheet = "art_world:props/rock_big.png"
    offset = Vector2(0, -6)
    health = 12
    opaque = True
    immovable = True


class Crate(Entity):
    title = "Crate"
    description = "It can be pushed, or broken."
    sheet = "art_world:props/crate.png"
    offset = Vector2(0, -7)
    health = 4


class Board(Node):
    """A child of a battle, which lays its terrain, and lays it again when `rows` is edited.

    - `rows`: a line for each y, and a character of the `legend` for each x. "." is bare.
    - `tiles`, `tints`: the floor's pictures and colours, which alternate from cell to cell.
    """

    rows: str = ""
    legend: dict[str, str] = LEGEND
    tiles: list[str] = ["art_battle:floor_grass.png", "art_battle:floor_moss.png"]
    tints: list[str] = ["#c4cedc", "#ffffff"]

    laid_from: tuple[str, dict[str, str]] | None = None
    laid: list[Node] = []

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        known = [".", *values.get("legend", LEGEND)]
        for char in "".join(values.get("rows", "").split()):
            if char not in known:
                raise GraftwoodError(f'"{char}" is not in the legend. Use one of {" ".join(known)}')

    def _ready(self) -> None:
        self._process(0)

    def _process(self, dt: float) -> None:
        battle = self.get_node("..", Battle)
        if self.laid_from != (self.rows, self.legend):
            self.laid_from = (self.rows, dict(self.legend))
            self.lay(battle)
        floor = battle.grid.get_node_or_null("Stage/Floor")
        if isinstance(floor, Floor) and (floor.tiles, floor.tints) != (self.tiles, self.tints):
            floor.tiles, floor.tints = list(self.tiles), list(self.tints)

    def lay(self, battle: Battle) -> None:
        grid = battle.grid
        for node in self.laid:
            if isinstance(node, CellState) and grid.state_at(node.cell) is node:
                grid.clear(node.cell)
            elif isinstance(node, Entity):
                node.leave()
        self.laid = []
        for y, row in enumerate(self.rows.split()):
            for x, char in enumerate(row):
                cls = find_type(self.game, self.legend[char], Node) if char != "." else None
                if cls and issubclass(cls, Entity):
                    self.laid += [grid.spawn(cls(), (x, y))] if grid.is_free((x, y)) else []
                elif cls and (x, y) in grid:
                    self.laid.append(grid.add_child(cls(cell=(x, y))))


@hookimpl
def on_scene_ready(game: Game, scene: Node) -> None:
    if HAS_ENCOUNTERS and scene.has_data(Skirmish):
        set_out(scene, BOARDS.get(scene.data(Skirmish).ground) or BOARDS["grass"])


@hookimpl("on_scene_ready", key="battle")
def at_the_camp(scene: Node) -> None:
    set_out(scene, BOARDS["battle"])


@hookimpl("on_scene_ready", key="rematch")
def in_the_keep(scene: Node) -> None:
    set_out(scene, BOARDS["rematch"])


def set_out(scene: Node, board: str) -> None:
    if board and isinstance(scene, Battle) and not scene.get_children(Board):
        scene.add_child(scene.game.instantiate(board))
