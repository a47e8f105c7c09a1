"""The board: its shape, who stands where, what lies where, and who sees whom."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, overload

from graftwood import Canvas, Color, GraftwoodError, Node2D, Problem, Vector2, drawn, transient
from graftwood.kit import find_type, is_ready, report, stored, to_rgba, watched
from graftwood.tactics.cells import CARDINALS, DIAGONALS, Cell, as_cell, crossed
from graftwood.tactics.effects import CellState, Moment
from graftwood.tactics.entity import Entity
from graftwood.tactics.procs import ask, need_count
from graftwood.tactics.unit import Unit

if TYPE_CHECKING:
    from graftwood.tactics.battle import Battle

E = TypeVar("E", bound=Entity)
Pair = Sequence[int]


class _Contents(NamedTuple):
    """What the grid's children say, by cell. Dropped at any change, and made again on demand."""

    roster: list[Entity]
    units: list[Unit]
    entities: dict[Any, Entity]
    states: dict[Any, CellState]


class Grid(Node2D):
    """A rectangle of 2:1 cells, whose top cell's centre is the node's origin.

    It is a child of a `Battle`. Its own children are the entities, in roster order, and the cell
    states. `color` is that of a plain floor; leave it empty to draw your own.
    """

    y_sort = True

    width: int = watched(9, "_disturb_")
    """How many cells it has along x."""
    height: int = watched(7, "_disturb_")
    """How many it has along y."""
    cell_width: float = watched(40.0, "_disturb_")
    """The width of one cell, in pixels."""
    color: Color = drawn("#3f8a45")

    _arrivals_: int = stored(0, "_arrivals")
    _unsettled_: bool = stored(False, "_unsettled")
    _known_: _Contents | None = transient(None)

    @property
    def battle(self) -> "Battle":
        """The battle that it is the board of."""
        from graftwood.tactics.battle import Battle

        if not isinstance(parent := self.get_parent(), Battle):
            raise GraftwoodError(f'the grid "{self.name}" must be a child of a Battle.')
        return parent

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
        if kind is Unit:  # asked in every frame
            return self._contents_().units[:]
        return [entity for entity in self._contents_().roster if isinstance(entity, kind)]

    def entity_at(self, cell: Pair) -> Entity | None:
        """Who stands on a cell, or None."""
        return self._contents_().entities.get(tuple(cell))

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
        *_, entities, states = self._contents_()
        for cell in crossed(as_cell(a), as_cell(b)):
            entity, state = entities.get(cell), states.get(cell)
            keys = entity._keys_() if entity else (type(state),) if state else ()
            opaque = entity is not None and entity.opaque
            if ask(self.game, "blocks_sight", keys, opaque, battle=self.get_parent(), cell=cell):
                return False
        return True

    # Cell states

    def states(self) -> list[CellState]:
        """Oldest first."""
        return list(self._contents_().states.values())

    def state_at(self, cell: Pair) -> CellState | None:
        """The state of a cell, or None."""
        return self._contents_().states.get(tuple(cell))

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
            self._discard_(state)
            self._state_changed_(state.cell, state, None)

    def _lay_(self, state: CellState) -> None:
        if not is_ready(self):
            return
        old = next(
            (s for s in self._all_states_() if s.cell == state.cell and s is not state), None
        )
        if old:
            self._discard_(old)
        self._known_ = None
        state.position = self.cell_to_local(state.cell)
        if state.cell in self:
            self._state_changed_(state.cell, old, state)
        else:
            self._disturb_()

    def _discard_(self, state: CellState) -> None:
        unsettled = self._unsettled_
        self.remove_child(state)
        state.queue_free()
        self._known_, self._unsettled_ = None, unsettled

    def _state_changed_(self, cell: Cell, old: CellState | None, new: CellState | None) -> None:
        if entity := self.entity_at(cell):
            entity._follow_cell_()
        keys = tuple(type(state) for state in (new, old) if state)
        self.battle._fire_("on_cell_state_changed", keys, cell=cell, old=old, new=new)

    # Keeping order

    def _all_states_(self) -> list[CellState]:
        return list(filter(is_ready, self.get_children(CellState)))

    def _contents_(self) -> _Contents:
        if self._known_ is None:
            roster = [c for c in self.get_children(Entity) if c.alive and is_ready(c)]
            self._known_ = _Contents(
                roster,
                [entity for entity in roster if isinstance(entity, Unit)],
                {entity.cell: entity for entity in roster},
                {state.cell: state for state in self._all_states_()},
            )
        return self._known_

    def _disturb_(self) -> None:
        """Something was changed behind the rules' back, so the next frame puts things in order."""
        self._known_, self._unsettled_ = None, True
        self.queue_redraw()

    def _settle_(self) -> None:
        """Restore what the rules take for granted, after an edit or the return of a mod.

        A cell keeps its newest state and its latest arrival; whoever else claims it stands beside.
        On a board that is in order this changes nothing, so a load keeps the hash.
        """
        self._known_ = None
        for state in self._all_states_():
            if self.state_at(state.cell) is not state or state.cell not in self:
                self._discard_(state)
            else:
                state.position = self.cell_to_local(state.cell)
        taken: set[Cell] = set()
        for entity in sorted(self.entities(), key=lambda entity: -entity._arrival_):
            cell: Cell | None = as_cell(entity.cell)
            if cell in taken or entity.cell not in self:
                cell = self.nearest_free(entity.cell)
            if cell is None:
                message = f'there is no room on the board for "{entity.name}". Make it larger.'
                entity.leave()
                report(self.game, Problem(message, code="bad-value"))
            else:
                taken.add(cell)
                entity._settle_(cell)
        self._unsettled_ = False

    def _notify_(self, what: Moment) -> None:
        if what == "restore":
            self._settle_()

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        for name in ("width", "height"):
            need_count(values.get(name, 1), name, 1)
        if not values.get("cell_width", 1) > 0:
            raise GraftwoodError("cell_width must be above 0.")

    def _diamond_(self, scale: float, center: Sequence[float] = (0, 0)) -> list[Vector2]:
        half = self.cell_width / 2 * scale
        corners = ((0, -half / 2), (half, 0), (0, half / 2), (-half, 0))
        return [Vector2(*corner) + center for corner in corners]

    def _paint_(self, canvas: "Canvas") -> None:
        if self.color:
            *light, alpha = to_rgba(self.color)
            shades = ((*light, alpha), (*(part * 0.88 for part in light), alpha))
            for cell in self.cells():
                outline = self._diamond_(1, self.cell_to_local(cell))
                canvas.draw_polygon(outline, shades[(cell.x + cell.y) % 2])
