"""What lies on a cell, and what clings to an entity.

Both are nodes, so when their mod is removed they sleep with their data kept, and the battle no
longer sees them. What they do is in hooks, keyed by their type.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.drawing.colors import WHITE, Color, to_rgba
from graftwood.drawing.marks import drawn
from graftwood.nodes.animation.animated_sprite import AnimatedSprite
from graftwood.scene.fields import watched
from graftwood.scene.node import Node
from graftwood.scenefile.patches import is_dormant
from graftwood.tactics.cells import Cell, as_cell
from graftwood.tactics.procs import need_count

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas
    from graftwood.game import Game
    from graftwood.tactics.entity import Entity
    from graftwood.tactics.grid import Grid

N = TypeVar("N", bound=Node)
Moment = Literal["enter", "restore", "ready", "exit"]


def find_type(game: "Game", kind: type[N] | str, base: type[N]) -> type[N] | None:
    """The class that `kind` is or names; None while the mod that it names is not running."""
    catalog = game._tree.catalog
    found = catalog.find(kind) if isinstance(kind, str) else kind
    if isinstance(found, type) and issubclass(found, base):
        return found
    if isinstance(kind, str) and is_dormant(kind, catalog.mods):
        return None
    names = catalog.names(lambda cls: issubclass(cls, base) and cls is not base)
    advice = suggest(kind, names) if isinstance(kind, str) else ""
    raise GraftwoodError(
        f"{kind!r} is no {base.__name__}.{advice or ' Give its class, or its name as mod:Class.'}"
    )


def grid_above(node: Node) -> "Grid":
    from graftwood.tactics.grid import Grid

    if not isinstance(node._parent, Grid):
        raise GraftwoodError(f'"{node.name}" is not on a board. Make it a child of a Grid.')
    return node._parent


class CellState(AnimatedSprite):
    """A state of one cell. `grid.paint` makes one; a scene lays terrain as children of the grid.

    - `owner`: the unit that made it, and gets the credit for what it does. Terrain has none.
    - `turns`: how many of its owner's turns it lasts; None is for ever.
    - `grants`: a status, as "mod:Class", of which its occupant holds one extra stack.
    - `danger`: how much HP an AI should think standing here costs. Below 0 it is sought out.
    - `color`: what it looks like while it has no `sheet`.
    - `title`, `description`: what the player is told.
    """

    z_index = -2

    cell: Cell = watched(Cell(), "_relocated")
    owner: "Entity | None" = None
    turns: int | None = None
    grants: str = ""
    danger: float = 0.0
    color: Color = drawn("#dd82bd")
    title: str = ""
    description: str = ""

    @property
    def grid(self) -> "Grid":
        return grid_above(self)

    def turn_into(self, kind: "type[CellState] | str", owner: "Entity | None" = None) -> bool:
        """Become another state with the same turns left, and the same owner unless one is given.

        False if `kind` names a mod that is not running.
        """
        if cls := find_type(self.game, kind, CellState):
            self.grid.add_child(cls(cell=self.cell, owner=owner or self.owner, turns=self.turns))
        return cls is not None

    @classmethod
    def _validate(cls, values: Mapping[str, Any]) -> None:
        if values.get("turns") is not None:
            need_count(values["turns"], "a duration", 1)

    def _relocated(self) -> None:
        if self._is_ready and self._inside:
            self.grid._disturb()

    def _notify(self, what: Moment) -> None:
        super()._notify(what)
        if what == "ready":
            self._validate({"turns": self.turns})
            self.cell = as_cell(self.cell)
            self.grid._lay(self)
        elif what != "restore" and self._is_ready:
            self.grid._disturb()

    def _paint(self, canvas: "Canvas") -> None:
        super()._paint(canvas)
        if not self.sheet:
            red, green, blue, alpha = to_rgba(self.color)
            outline = self.grid._diamond(0.85)
            canvas.draw_polygon(outline, (red, green, blue, alpha * 0.6))
            canvas.draw_polygon(outline, self.color, filled=False)


class Status(AnimatedSprite):
    """Stacks of something on an entity. `entity.add_status` makes one; so does a scene's child.

    - `source`: whoever added stacks last.
    - `tint`: multiplies the bearer's colours. A `sheet` is drawn over the bearer.
    - `title`, `description`, `icon`: what the player is told.
    """

    stacks: int = 1
    source: "Entity | None" = None
    tint: Color = WHITE
    title: str = ""
    description: str = ""
    icon: str = ""

    _granted: bool = False
    """Whether one of the stacks comes from the cell."""

    @classmethod
    def _validate(cls, values: Mapping[str, Any]) -> None:
        need_count(values.get("stacks", 1), "stacks", 1)
