"""The board: its shape, who stands where, what lies where, and who sees whom."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, overload

from graftwood.base.problems import GraftwoodError, Problem
from graftwood.drawing.colors import Color, to_rgba
from graftwood.drawing.marks import drawn
from graftwood.nodes.node2d import Node2D
from graftwood.scene.fields import transient, watched
from graftwood.scene.vector import Vector2
from graftwood.tactics.cells import CARDINALS, DIAGONALS, Cell, as_cell, crossed
from graftwood.tactics.effects import CellState, Moment, find_type
from graftwood.tactics.entity import Entity
from graftwood.tactics.procs import ask, need_count

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas
    from graftwood.tactics.battle import Battle

E = TypeVar("E", bound=Entity)
Pair = Sequence[int]


class _Contents(NamedTuple):
    """What the grid's children say, by cell. Dropped at any change, and made again on demand."""

    roster: list[Entity]
    entities: dict[Any, Entity]
    states: dict[Any, CellState]


class Grid(Node2D):
    """A rectangle of 2:1 cells, whose top cell's centre is the node's origin.

    It is a child of a `Battle`. Its own children are the entities, in roster order, and the cell
    states. `color` is that of a plain floor; leave it empty to draw your own.
    """

    y_sort = True

    width: int = watched(9, "_disturb")
    height: int = watched(7, "_disturb")
    cell_width: float = watched(40.0, "_disturb")
    color: Color = drawn("#3f8a45")

    _arrivals: int = 0
    _unsettled: bool = False
    _known: _Contents | None = transient(None)

    @property
    def battle(self) -> "Battle":
        from graftwood.tactics.battle import Battle

        if not isinstance(self._parent, Battle):
            raise GraftwoodError(f'the grid "{self.name}" must be a child of a Battle.')
        return self._parent

    # Shape

    def __contains__(self, cell: Pair) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def cells(self) -> list[Cell]:
        """Every cell, by x and then y."""
        return [Cell(x, y) for x in range(self.width) for y in range(self.height)]

    def neighbors(self, cell: Pair, *, diagonal: bool = False) -> list[Cell]:
        """The 4 cardinal neighbours that are on the board, and with `diagonal` the other 4 too."""
        ways = CARDINALS + DIAGONALS if diagonal else CARDINALS
        return [near for way in ways if (near := way + cell) in self]

    def radius(self, center: Pair, reach: int) -> list[Cell]:
        """The cells within so many cardinal steps, whatever is in the way."""
        return [cell for cell in self.square(center, reach) if cell.distance_to(center) <= reach]

    def square(self, center: Pair, reach: int) -> list[Cell]:
        """The cells within so many steps in the 8 directions."""
        x, y = center
        return [
            Cell(across, down)
            for across in range(max(x - reach, 0), min(x + reach + 1, self.width))
            for down in range(max(y - reach, 0), min(y + reach + 1, self.height))
        ]

    def cell_to_local(self, cell: Sequence[float]) -> Vector2:
        """The centre of a cell. Fractions lie between cells."""
        x, y = cell
        return Vector2((x - y) * self.cell_width / 2, (x + y) * self.cell_width / 4)

    def local_to_cell(self, point: Sequence[float]) -> Cell:
        """The cell under a point, which may be off the board."""
        across, down = point[0] / self.cell_width, 2 * point[1] / self.cell_width
        return Cell(math.floor(down + across + 0.5), math.floor(down - across + 0.5))

    # Entities

    @overload
    def entities(self) -> list[Entity]: ...
    @overload
    def entities(self, kind: type[E]) -> list[E]: ...
    def entities(self, kind: type[Any] = Entity) -> list[Any]:
        """Those on the board, or those of one type, in roster order."""
        return [entity for entity in self._contents().roster if isinstance(entity, kind)]

    def entity_at(self, cell: Pair) -> Entity | None:
        return self._contents().entities.get(tuple(cell))

    def is_free(self, cell: Pair) -> bool:
        """Whether it is on the board, with nobody on it."""
        return cell in self and self.entity_at(cell) is None

    def nearest_free(self, cell: Pair) -> Cell | None:
        """By cardinal distance, then lower x, then lower y. None on a full board."""
        free = filter(self.is_free, self.cells())
        return min(free, key=lambda other: other.distance_to(cell), default=None)

    def spawn(self, entity: E, cell: Pair) -> E:
        """Put a new entity on a free cell, last in the roster."""
        if not self.is_free(as_cell(cell)):
            raise GraftwoodError(
                f"{entity.name} cannot be put on {tuple(cell)}, which is taken or off the board. "
                "Ask grid.nearest_free(cell) for a place."
            )
        entity.cell = as_cell(cell)
        return self.add_child(entity)

    def sees(self, a: Pair, b: Pair) -> bool:
        """Whether nothing that blocks sight lies between the centres of two cells."""
        _, entities, states = self._contents()
        for cell in crossed(as_cell(a), as_cell(b)):
            entity, state = entities.get(cell), states.get(cell)
            keys = entity._keys() if entity else (type(state),) if state else ()
            opaque = entity is not None and entity.opaque
            if ask(self.game, "blocks_sight", keys, opaque, battle=self._parent, cell=cell):
                return False
        return True

    # Cell states

    def states(self) -> list[CellState]:
        """Oldest first."""
        return list(self._contents().states.values())

    def state_at(self, cell: Pair) -> CellState | None:
        return self._contents().states.get(tuple(cell))

    def paint(
        self, cell: Pair, kind: type[CellState] | str, owner: Entity, turns: int | None = None
    ) -> CellState | None:
        """Give a cell a state in place of any other, for `turns` of its owner's turns or for ever.

        Nothing happens off the board, or if `kind` names a mod that is not running.
        """
        if getattr(owner, "team", None) not in ("player", "enemy"):
            raise GraftwoodError(
                f"a painted state needs a unit as its owner, not {owner!r}. For terrain that "
                "nobody owns, add the state to the grid as a child."
            )
        turns = None if turns is None else need_count(turns, "a duration", 1)
        cls, cell = find_type(self.game, kind, CellState), as_cell(cell)
        if cls is None or cell not in self:
            return None
        return self.add_child(cls(cell=cell, owner=owner, turns=turns))

    def clear(self, cell: Pair) -> None:
        """Remove the state of a cell, if it has one."""
        if state := self.state_at(cell):
            self._discard(state)
            self._state_changed(state.cell, state, None)

    def _lay(self, state: CellState) -> None:
        if not self._is_ready:
            return
        old = next((s for s in self._all_states() if s.cell == state.cell and s is not state), None)
        if old:
            self._discard(old)
        self._known = None
        state.position = self.cell_to_local(state.cell)
        if state.cell in self:
            self._state_changed(state.cell, old, state)
        else:
            self._disturb()

    def _discard(self, state: CellState) -> None:
        unsettled = self._unsettled
        self.remove_child(state)
        state.queue_free()
        self._known, self._unsettled = None, unsettled

    def _state_changed(self, cell: Cell, old: CellState | None, new: CellState | None) -> None:
        if entity := self.entity_at(cell):
            entity._follow_cell()
        keys = tuple(type(state) for state in (new, old) if state)
        self.battle._fire("on_cell_state_changed", keys, cell=cell, old=old, new=new)

    # Keeping order

    def _all_states(self) -> list[CellState]:
        return [c for c in self._children.values() if isinstance(c, CellState) and c._is_ready]

    def _contents(self) -> _Contents:
        if self._known is None:
            children = self._children.values()
            roster = [c for c in children if isinstance(c, Entity) and c.alive and c._is_ready]
            self._known = _Contents(
                roster,
                {entity.cell: entity for entity in roster},
                {state.cell: state for state in self._all_states()},
            )
        return self._known

    def _disturb(self) -> None:
        """Something was changed behind the rules' back, so the next frame puts things in order."""
        self._known, self._unsettled = None, True
        self.queue_redraw()

    def _settle(self) -> None:
        """Restore what the rules take for granted, after an edit or the return of a mod.

        A cell keeps its newest state and its latest arrival; whoever else claims it stands beside.
        On a board that is in order this changes nothing, so a load keeps the hash.
        """
        self._known = None
        for state in self._all_states():
            if self.state_at(state.cell) is not state or state.cell not in self:
                self._discard(state)
            else:
                state.position = self.cell_to_local(state.cell)
        taken: set[Cell] = set()
        for entity in sorted(self.entities(), key=lambda entity: -entity._arrival):
            cell: Cell | None = as_cell(entity.cell)
            if cell in taken or entity.cell not in self:
                cell = self.nearest_free(entity.cell)
            if cell is None:
                message = f'there is no room on the board for "{entity.name}". Make it larger.'
                entity.leave()
                self.game._tree.problems.add(Problem(message))
            else:
                taken.add(cell)
                entity._settle(cell)
        self._unsettled = False

    def _notify(self, what: Moment) -> None:
        if what == "restore":
            self._settle()

    @classmethod
    def _validate(cls, values: Mapping[str, Any]) -> None:
        for name in ("width", "height"):
            need_count(values.get(name, 1), name, 1)
        if not values.get("cell_width", 1) > 0:
            raise GraftwoodError("cell_width must be above 0.")

    def _diamond(self, scale: float, center: Sequence[float] = (0, 0)) -> list[Vector2]:
        half = self.cell_width / 2 * scale
        corners = ((0, -half / 2), (half, 0), (0, half / 2), (-half, 0))
        return [Vector2(*corner) + center for corner in corners]

    def _paint(self, canvas: "Canvas") -> None:
        if self.color:
            *light, alpha = to_rgba(self.color)
            shades = ((*light, alpha), (*(part * 0.88 for part in light), alpha))
            for cell in self.cells():
                outline = self._diamond(1, self.cell_to_local(cell))
                canvas.draw_polygon(outline, shades[(cell.x + cell.y) % 2])
