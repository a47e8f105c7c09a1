"""Whatever stands on a cell and has HP."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.scene.fields import watched
from graftwood.tactics import damage, movement
from graftwood.tactics.cells import CARDINALS, DIAGONALS, Cell, as_cell
from graftwood.tactics.effects import CellState, Moment, Status, find_type, grid_above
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
    - `title`: what the player is told, if not its name.
    - `color`: that of the pawn that stands for it while it has no `sheet`.
    """

    cell: Cell = watched(Cell(), "_relocated")
    team: Team | None = None
    health: int = 10
    evasion: int = 0
    hp: int = 0
    alive: bool = True
    opaque: bool = False
    immovable: bool = False
    title: str = ""

    _arrival: int = 0
    """Counts up across the board with each change of cell."""

    @property
    def battle(self) -> "Battle":
        """The battle that it is in, or was in."""
        return self._battle or grid_above(self).battle

    @property
    def grid(self) -> "Grid":
        return self.battle.grid

    @property
    def state(self) -> CellState | None:
        """The state of the cell that it stands on."""
        return self.grid.state_at(self.cell)

    @property
    def max_hp(self) -> int:
        return self.stat("health")

    def stat(self, name: str) -> int:
        """A base stat with what mods add to it, within its range."""
        if name not in _STAT_RANGES:
            raise GraftwoodError(f'there is no stat "{name}".{suggest(name, _STAT_RANGES)}')
        low, high = _STAT_RANGES[name]
        base = getattr(self, name, low)
        value = ask(
            self.game, "modify_stat", self._keys(), base, entity=self, stat=name, value=base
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
            self._fire("on_heal", amount=gained, source=damage.awake(source))
        return max(gained, 0)

    def die(self, source: "Entity | None" = None) -> None:
        """Die now, whatever would limit the damage."""
        if self.alive:
            self._fall()
            damage.tell_of_death(self, source)

    def leave(self) -> None:
        """Go from the board without dying, so that nobody gets a kill."""
        if self.alive:
            self.alive, self.grid._known = False, None
            self._fades_from = self.battle.clock
            self.after(FADE_SECONDS, self.queue_free)

    def _fall(self) -> None:
        self.hp = 0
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
        return [child for child in self._children.values() if isinstance(child, Status)]

    @overload
    def status(self, kind: type[S]) -> S | None: ...
    @overload
    def status(self, kind: str) -> Status | None: ...
    def status(self, kind: type[Status] | str) -> Status | None:
        """Its status of a class, which may be named as "mod:Class"."""
        cls = find_type(self.game, kind, Status)
        return next((status for status in self.statuses if cls and isinstance(status, cls)), None)

    def stacks(self, kind: type[Status] | str) -> int:
        status = self.status(kind)
        return status.stacks if status else 0

    def add_status(
        self, kind: type[Status] | str, stacks: int = 1, source: "Entity | None" = None
    ) -> None:
        """Gain stacks. Nothing happens if `kind` names a mod that is not running."""
        cls, stacks = find_type(self.game, kind, Status), need_count(stacks, "stacks")
        if cls and stacks and self.alive:
            self._tell_of_gain(self._stack(cls, stacks), stacks, source)

    def remove_status(self, kind: type[Status] | str, stacks: int | None = None) -> None:
        """Lose stacks, by default all. One that its cell grants stays."""
        if status := self.status(kind):
            own = status.stacks - status._granted
            self._unstack(status, own if stacks is None else min(need_count(stacks, "stacks"), own))

    def _stack(self, cls: type[Status], stacks: int) -> Status:
        status = self.status(cls) or self.add_child(cls(stacks=0))
        status.stacks += stacks
        return status

    def _unstack(self, status: Status, stacks: int) -> None:
        status.stacks -= stacks
        if status.stacks <= 0:
            self.remove_child(status)
            status.queue_free()

    def _tell_of_gain(self, status: Status, stacks: int, source: "Entity | None") -> None:
        status.source = source
        self._fire("on_status_gained", status=status, stacks=stacks, source=damage.awake(source))

    def _follow_cell(self, quietly: bool = False) -> None:
        """Hold one stack of what its cell grants, and none that another cell granted."""
        state, wanted = self.state, None
        if state and state.grants:
            wanted = self.game._tree.faults.call(_granted_by, state, node=state)
        for status in self.statuses:
            if status._granted and wanted and isinstance(status, wanted):
                wanted = None
            elif status._granted:
                status._granted = False
                self._unstack(status, 1)
        if state and wanted:
            status = self._stack(wanted, 1)
            status._granted = True
            if not quietly:
                self._tell_of_gain(status, 1, state.owner)

    # Hooks

    def _keys(self, cell: Cell | None = None) -> Keys:
        """Its statuses, the state under it or else on `cell`, and its type: nearest first."""
        state = self.grid._contents().states.get(self.cell if cell is None else cell)
        statuses = [type(c) for c in self._children.values() if isinstance(c, Status)]
        return (*statuses, type(state), type(self)) if state else (*statuses, type(self))

    def _fire(self, hook: str, **arguments: Any) -> None:
        """Raise an event about it. If it dies of one proc, the others are dropped."""
        was_alive = self.alive
        self.battle._fire(
            hook, self._keys(), lambda: self.alive or not was_alive, entity=self, **arguments
        )

    def _begin_turn(self) -> None:
        self.hp = min(self.hp, self.max_hp)

    # Joining the board

    @classmethod
    def _validate(cls, values: Mapping[str, Any]) -> None:
        need_count(values.get("health", 1), "health", 1)
        need_count(values.get("hp", 0), "hp")

    def _notify(self, what: Moment) -> None:
        super()._notify(what)
        if what == "ready":
            self._join()
        elif what != "restore" and self._is_ready and self.alive:
            grid_above(self)._disturb()

    def _join(self) -> None:
        grid = grid_above(self)
        self._battle, cell = grid.battle, as_cell(self.cell)
        self.hp = self.hp or self.max_hp
        self._place(cell, arrived=False)
        self._stand(grid.cell_to_local(cell))
        self._rest()
        if grid._is_ready:
            grid._settle()
        if self.alive and self.battle.round:
            movement.arrive(self, "spawn", None)

    def _relocated(self) -> None:
        if self._battle and self._inside:
            self.grid._disturb()

    def _place(self, cell: Cell, arrived: bool = True) -> None:
        grid = self.grid
        unsettled, self.cell = grid._unsettled, cell
        grid._known, grid._unsettled = None, unsettled
        if arrived:
            self._arrival = grid._arrivals = grid._arrivals + 1

    def _settle(self, cell: Cell) -> None:
        if cell != self.cell or not self._arrival:
            self._place(cell)
        if (home := self.grid.cell_to_local(cell)) != self._home:
            self._stand(home)
        self._follow_cell(quietly=True)


def _granted_by(state: CellState) -> type[Status] | None:
    return find_type(state.game, state.grants, Status)


def _way(direction: Sequence[int]) -> Cell:
    if as_cell(direction) not in CARDINALS + DIAGONALS:
        raise GraftwoodError(
            f"{tuple(direction)} is none of the 8 directions. Use cell.direction_to(other)."
        )
    return as_cell(direction)
