"""What lies on a cell, and what clings to an entity.

Both are nodes, so when their mod is removed they sleep with their data kept, and the battle no
longer sees them. What they do is in hooks, keyed by their type.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from graftwood import AnimatedSprite, Canvas, Color, GraftwoodError, Node, drawn
from graftwood.kit import WHITE, find_type, is_ready, stored, to_rgba, watched
from graftwood.tactics.cells import Cell, as_cell
from graftwood.tactics.procs import need_count

if TYPE_CHECKING:
    from graftwood.tactics.entity import Entity
    from graftwood.tactics.grid import Grid

Moment = Literal["enter", "restore", "ready", "exit"]


def grid_above(node: Node) -> "Grid":
    from graftwood.tactics.grid import Grid

    if not isinstance(parent := node.get_parent(), Grid):
        raise GraftwoodError(f'"{node.name}" is not on a board. Make it a child of a Grid.')
    return parent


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

    cell: Cell = watched(Cell(), "_relocated_")
    """Where it lies."""
    owner: "Entity | None" = None
    turns: int | None = None
    grants: str = ""
    danger: float = 0.0
    color: Color = drawn("#dd82bd")
    title: str = ""
    description: str = ""

    @property
    def grid(self) -> "Grid":
        """The board that it lies on."""
        return grid_above(self)

    def turn_into(self, kind: "type[CellState] | str", owner: "Entity | None" = None) -> bool:
        """Become another state with the same turns left, and the same owner unless one is given.

        False if `kind` names a mod that is not running.
        """
        if cls := find_type(self.game, kind, CellState):
            self.grid.add_child(cls(cell=self.cell, owner=owner or self.owner, turns=self.turns))
        return cls is not None

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        if values.get("turns") is not None:
            need_count(values["turns"], "a duration", 1)

    def _relocated_(self) -> None:
        if is_ready(self) and self.is_inside_tree():
            self.grid._disturb_()

    def _notify_(self, what: Moment) -> None:
        super()._notify_(what)
        if what == "ready":
            self._validate_({"turns": self.turns})
            self.cell = as_cell(self.cell)
            self.grid._lay_(self)
        elif what != "restore" and is_ready(self):
            self.grid._disturb_()

    def _paint_(self, canvas: "Canvas") -> None:
        super()._paint_(canvas)
        if not self.sheet:
            red, green, blue, alpha = to_rgba(self.color)
            outline = self.grid._diamond_(0.85)
            canvas.draw_polygon(outline, (red, green, blue, alpha * 0.6))
            canvas.draw_polygon(outline, self.color, filled=False)


class Status(AnimatedSprite):
    """Stacks of something on an entity. `entity.add_status` makes one; so does a scene's child.

    - `source`: whoever added stacks last.
    - `tint`: multiplies the bearer's colours. A `sheet` is drawn over the bearer.
    - `title`, `description`, `icon`: what the player is told.
    """

    stacks: int = 1
    """How many of it its bearer has."""
    source: "Entity | None" = None
    tint: Color = WHITE
    title: str = ""
    description: str = ""
    icon: str = ""

    _granted_: bool = stored(False, "_granted")
    """Whether one of the stacks comes from the cell."""

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        need_count(values.get("stacks", 1), "stacks", 1)
