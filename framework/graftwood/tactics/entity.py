"""Whatever stands on a cell and has HP."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from graftwood import GraftwoodError
from graftwood.kit import find_type, guarded, is_ready, stored, suggest, watched
from graftwood.tactics import damage, movement
from graftwood.tactics.cells import CARDINALS, DIAGONALS, Cell, as_cell
from graftwood.tactics.effects import CellState, Moment, Status, grid_above
from graftwood.tactics.figure import FADE_SECONDS, Figure
from graftwood.tactics.procs import Keys, ask, need_count

if TYPE_CHECKING:
    from graftwood.tactics.battle import Battle
    from graftwood.tactics.grid import Grid

S = TypeVar("S", bound=Status)
Team = Literal["player", "enemy"]

_STAT_RANGES = {
    "health": (1, None),
    "damage": (0, None),
    "speed": (1, None),
    "luck": (1, 100),
    "evasion": (0, None),
}


class Entity(Figure):
    """A child of a `Grid`, such as a barrel. One that fights is a `Unit`.

    - `cell`: where it starts. To move it later, use `teleport` or `push`.
    - `health`, `evasion`: base stats. `stat(name)` gives one with its modifiers.
    - `hp`: what it has left. It starts full unless this is set.
    - `alive`: whether it is on the board. The dead fade, and are then freed.
    - `opaque`: it blocks sight. `immovable`: it ignores pushes.
    - `title`: what the player is told, if not its name. `description`: what it does.
    - `color`: that of the pawn that stands for it while it has no `sheet`.
    """

    _added_ = {"description": "0.2"}

    cell: Cell = watched(Cell(), "_relocated_")
    team: Team | None = None
    """Whose turn it shares. One with none shares the enemy's."""
    health: int = 10
    evasion: int = 0
    hp: int = 0
    alive: bool = True
    opaque: bool = False
    immovable: bool = False
    title: str = ""
    description: str = ""

    _arrival_: int = stored(0, "_arrival")
    """Counts up across the board with each change of cell."""

    @property
    def battle(self) -> "Battle":
        """The battle that it is in, or was in."""
        return self._battle_ or grid_above(self).battle

    @property
    def grid(self) -> "Grid":
        """The board of its battle."""
        return self.battle.grid

    @property
    def state(self) -> CellState | None:
        """The state of the cell that it stands on."""
        return self.grid.state_at(self.cell)

    @property
    def max_hp(self) -> int:
        """Its health, with what mods add."""
        return self.stat("health")

    def stat(self, name: str) -> int:
        """A base stat with what mods add to it, within its range."""
        if name not in _STAT_RANGES:
            raise GraftwoodError(f'there is no stat "{name}".{suggest(name, _STAT_RANGES)}')
        low, high = _STAT_RANGES[name]
        base = getattr(self, name, low)
        value = ask(
            self.game, "modify_stat", self._keys_(), base, entity=self, stat=name, value=base
        )
        return int(max(low, value if high is None else min(value, high)))

    # Harm and help

    def hurt(self, amount: int, source: "Entity | None" = None, cause: str = "") -> "damage.Blow":
        """Take fixed damage, which nothing scales, evades or blocks. `source` gets the credit."""
        return damage.hurt(self, need_count(amount, "damage"), source, cause)

    def heal(self, amount: int, source: "Entity | None" = None) -> int:
        """Gain HP, up to the maximum. Returns how many it gained."""
        gained = min(need_count(amount, "healing"), self.max_hp - self.hp) if self.alive else 0
        if gained > 0:
            self.hp += gained
            self._fire_("on_heal", amount=gained, source=damage.awake(source))
        return max(gained, 0)

    def die(self, source: "Entity | None" = None) -> None:
        """Die now, whatever would limit the damage."""
        if self.alive:
            self._fall_()
            damage.tell_of_death(self, source)

    def leave(self) -> None:
        """Go from the board without dying, so that nobody gets a kill."""
        if self.alive:
            self.alive, self.grid._known_ = False, None
            self._fades_from_ = self.battle.clock
            self.after(FADE_SECONDS, self.queue_free)

    def _fall_(self) -> None:
        self.hp = 0
        self.battle._count_death_(self)
        self.leave()
        self.pose("down", "hurt")

    # Being moved

    def push(self, direction: Sequence[int], cells: int = 1) -> None:
        """Be moved so many steps in one of the 8 directions, or until something is in the way."""
        movement.push(self, _way(direction), need_count(cells, "a push"))

    def preview_push(self, direction: Sequence[int], cells: int = 1) -> list[Cell]:
        """The cells that such a push would take it over, slides included."""
        return movement.preview_push(self, _way(direction), need_count(cells, "a push"))

    def teleport(self, cell: Sequence[int]) -> bool:
        """Go straight to a cell. False if that is not free."""
        return movement.move(self, as_cell(cell), "teleport", None)

    # Statuses

    @property
    def statuses(self) -> list[Status]:
        """What it bears, oldest first."""
        return self.get_children(Status)

    @overload
    def status(self, kind: type[S]) -> S | None: ...
    @overload
    def status(self, kind: str) -> Status | None: ...
    def status(self, kind: type[Status] | str) -> Status | None:
        """Its status of a class, which may be named as "mod:Class"."""
        cls = find_type(self.game, kind, Status)
        return next((status for status in self.statuses if cls and isinstance(status, cls)), None)

    def stacks(self, kind: type[Status] | str) -> int:
        """How many stacks it has of a status; 0 if none."""
        status = self.status(kind)
        return status.stacks if status else 0

    def add_status(
        self, kind: type[Status] | str, stacks: int = 1, source: "Entity | None" = None
    ) -> None:
        """Gain stacks. Nothing happens if `kind` names a mod that is not running."""
        cls, stacks = find_type(self.game, kind, Status), need_count(stacks, "stacks")
        if cls and stacks and self.alive:
            self._tell_of_gain_(self._stack_(cls, stacks), stacks, source)

    def remove_status(self, kind: type[Status] | str, stacks: int | None = None) -> None:
        """Lose stacks, by default all. One that its cell grants stays."""
        if status := self.status(kind):
            own = status.stacks - status._granted_
            self._unstack_(
                status, own if stacks is None else min(need_count(stacks, "stacks"), own)
            )

    def _stack_(self, cls: type[Status], stacks: int) -> Status:
        status = self.status(cls) or self.add_child(cls(stacks=0))
        status.stacks += stacks
        return status

    def _unstack_(self, status: Status, stacks: int) -> None:
        status.stacks -= stacks
        if status.stacks <= 0:
            self.remove_child(status)
            status.queue_free()

    def _tell_of_gain_(self, status: Status, stacks: int, source: "Entity | None") -> None:
        status.source = source
        self._fire_("on_status_gained", status=status, stacks=stacks, source=damage.awake(source))

    def _follow_cell_(self, quietly: bool = False) -> None:
        """Hold one stack of what its cell grants, and none that another cell granted."""
        state, wanted = self.state, None
        if state and state.grants:
            wanted = guarded(state, _granted_by, state)
        for status in self.statuses:
            if status._granted_ and wanted and isinstance(status, wanted):
                wanted = None
            elif status._granted_:
                status._granted_ = False
                self._unstack_(status, 1)
        if state and wanted:
            status = self._stack_(wanted, 1)
            status._granted_ = True
            if not quietly:
                self._tell_of_gain_(status, 1, state.owner)

    # Hooks

    def _keys_(self, cell: Cell | None = None) -> Keys:
        """Its statuses, the state under it or else on `cell`, and its type: nearest first."""
        state = self.battle.grid._contents_().states.get(self.cell if cell is None else cell)
        statuses = map(type, self._statuses_())
        return (*statuses, type(state), type(self)) if state else (*statuses, type(self))

    def _fire_(self, hook: str, **arguments: Any) -> None:
        """Raise an event about it. If it dies of one proc, the others are dropped."""
        was_alive = self.alive
        self.battle._fire_(
            hook, self._keys_(), lambda: self.alive or not was_alive, entity=self, **arguments
        )

    def _begin_turn_(self) -> None:
        self.hp = min(self.hp, self.max_hp)

    # Joining the board

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        need_count(values.get("health", 1), "health", 1)
        need_count(values.get("hp", 0), "hp")

    def _notify_(self, what: Moment) -> None:
        super()._notify_(what)
        if what == "ready":
            self._join_()
        elif what != "restore" and is_ready(self) and self.alive:
            grid_above(self)._disturb_()

    def _join_(self) -> None:
        grid = grid_above(self)
        self._battle_, cell = grid.battle, as_cell(self.cell)
        self.hp = self.hp or self.max_hp
        self._place_(cell, arrived=False)
        self._stand_(grid.cell_to_local(cell))
        self._rest_()
        if is_ready(grid):
            grid._settle_()
        if self.alive and self.battle.round:
            movement.arrive(self, "spawn", None)

    def _relocated_(self) -> None:
        if self._battle_ and self.is_inside_tree():
            self.grid._disturb_()

    def _place_(self, cell: Cell, arrived: bool = True) -> None:
        grid = self.grid
        unsettled, self.cell = grid._unsettled_, cell
        grid._known_, grid._unsettled_ = None, unsettled
        if arrived:
            self._arrival_ = grid._arrivals_ = grid._arrivals_ + 1

    def _settle_(self, cell: Cell) -> None:
        if cell != self.cell or not self._arrival_:
            self._place_(cell)
        if (home := self.grid.cell_to_local(cell)) != self._home_:
            self._stand_(home)
        self._follow_cell_(quietly=True)


def _granted_by(state: CellState) -> type[Status] | None:
    return find_type(state.game, state.grants, Status)


def _way(direction: Sequence[int]) -> Cell:
    if as_cell(direction) not in CARDINALS + DIAGONALS:
        raise GraftwoodError(
            f"{tuple(direction)} is none of the 8 directions. Use cell.direction_to(other)."
        )
    return as_cell(direction)
