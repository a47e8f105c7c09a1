"""The turn loop.

What is left to do in a turn is a list in a field, and each frame looks at it afresh. Only an
action is a routine, and the loop goes on when that is no longer running, whatever the reason. So
a fault, a load or a reload on any frame still leads to the next turn.
"""

import inspect
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from graftwood import GraftwoodError, Node, Node2D, Placeholder, Problem, Routine, Signal, transient
from graftwood.kit import (
    FPS,
    checkpoint_if_outside,
    current_routine,
    dry_run,
    has_failed,
    hurry_routines,
    notice,
    report,
    report_exception,
    routine_age,
    routine_problem,
    routines_of,
    run_routine,
    stored,
    to_frames,
)
from graftwood.tactics import movement
from graftwood.tactics.damage import Blow, is_standing
from graftwood.tactics.effects import Status
from graftwood.tactics.entity import Entity, Team
from graftwood.tactics.figure import Figure
from graftwood.tactics.grid import Grid
from graftwood.tactics.procs import Keys, Procs, need_count
from graftwood.tactics.unit import Unit

N = TypeVar("N", bound=Node)
Action = Coroutine[Any, Any, Any]
Task = Literal["open", "start", "orders", "enemies", "act", "close", "end", "next"]

LONGEST_ACTION = 30 * FPS
_GAP = 2
"""Frames from the end of one action to the next, so that on one of them no routine runs."""


class Battle(Node2D):
    """Runs a fight on the `Grid` that is its child. It begins once both teams have a unit.

    - `round`: counts from 1. `team`: whose turn it is; set it beforehand for who goes first.
    - `result`: "won" or "lost" once it is over.
    - `scripted`: the `play_turn` hook stands in for the player.
    - `pace`: the seconds between two procs at the start or the end of a turn.
    - `actor`, `move`: who is acting, and the name of what they do.
    - `clock`: the frames that it has run for.
    - `moves_made`, `damage_dealt`: tallies by unit, and then by move or cause.
    - `tallies`: what else was counted, by unit: "Deaths", and whatever mods give to `tally`.
    """

    _added_ = {"tallies": "0.2", "tally": "0.2", "trial": "0.2", "skip_ahead": "0.2"}

    round: int = 0
    team: Team = "player"
    result: Literal["", "won", "lost"] = ""
    scripted: bool = False
    pace: float = 0.25
    actor: Unit | None = None
    move: str = ""
    clock: int = 0
    moves_made: dict[str, dict[str, int]] = {}
    damage_dealt: dict[str, dict[str, int]] = {}
    tallies: dict[str, dict[str, int]] = {}
    if TYPE_CHECKING:
        _tallies_: dict[str, dict[str, int]] = {}

    _agenda_: list[tuple[Task, Entity | None]] = stored([], "_agenda")
    _action_: Routine | None = stored(None, "_action")
    _action_began_: int = stored(0, "_action_began")
    _holders_: list[Node] = stored([], "_holders")
    _resume_at_: int = stored(0, "_resume_at")
    _closed_: bool = stored(False, "_closed")
    _party_: list[Unit] = stored([], "_party")
    _party_is_away_: bool = stored(False, "_party_is_away")
    _procs_: Procs | None = transient(None)
    _grid_: Grid | None = transient(None)
    _procs_shown_: int = transient(0)
    _borne_: tuple[object, dict[Figure, list[Status]]] = transient((None, {}))
    """A `tree_version`, and who bears what in it."""
    _trial_seed_: str = transient("")
    """Empty, except in a trial."""

    announced = Signal()
    """Emitted with the unit and the name of its move."""
    closed = Signal()
    """Emitted by `close`, with whether the player won."""

    @property
    def grid(self) -> Grid:
        """Its board. Raises if it has none."""
        if (grid := self._grid_) is not None and grid.get_parent() is self:
            return grid
        self._grid_ = next(iter(self.get_children(Grid)), None)
        if self._grid_ is None:
            raise GraftwoodError(f'the battle "{self.name}" has no board. Give it a Grid child.')
        return self._grid_

    def units(self, team: Team | None = None) -> list[Unit]:
        """Those on the board, or one team's, in roster order."""
        if team not in (None, "player", "enemy"):
            raise GraftwoodError(f'the teams are "player" and "enemy", not {team!r}.')
        return [unit for unit in self.grid.entities(Unit) if team in (None, unit.team)]

    @property
    def proc_delay(self) -> float:
        """The seconds from now at which the proc that is running should be shown."""
        return self._procs_shown_ * self.pace

    # The player's orders

    @property
    def awaits_orders(self) -> bool:
        """Whether it is the player's turn, and nothing else is under way."""
        return self._is_free_() and bool(self._agenda_) and self._agenda_[0][0] == "orders"

    def order_move(self, unit: Unit, cell: Sequence[int]) -> bool:
        """Have a unit of the player's walk `unit.route_to(cell)`. False if it cannot just now."""
        route = unit.route_to(cell) if self._obeys_(unit) else None
        if route:
            self._begin_action_(unit, unit.walk(route.steps))
        return route is not None

    def order_action(self, unit: Unit, name: str, action: Action) -> bool:
        """Spend a unit's action on a call of an `async def`. False if it cannot just now."""
        if not inspect.iscoroutine(action):
            raise GraftwoodError("order_action() takes a call of an `async def` as the action.")
        if not self._obeys_(unit) or unit.acted:
            action.close()
            return False
        unit.acted, unit.points = True, 0 if unit.moved else unit.points
        self._begin_action_(unit, action, name)
        return True

    def end_turn(self) -> bool:
        """End the player's turn. False unless the battle awaits orders."""
        if ended := self.awaits_orders:
            del self._agenda_[0]
            checkpoint_if_outside(self.game)
        return ended

    def _obeys_(self, unit: Unit) -> bool:
        return self.awaits_orders and unit in self.units("player") and unit.can_act()

    # Steering it from a mod

    def announce(self, move: str) -> None:
        """Name the acting unit's move, for the player, for its attacks' cause and for the tally."""
        if self.actor is None:
            raise GraftwoodError("nobody is acting. Call announce() inside `do_action`.")
        self.move = str(move)
        _tally(self.moves_made, self.actor, self.move, 1)
        self.announced.emit(self.actor, self.move)

    def tally(self, entity: Entity, what: str, count: int = 1) -> None:
        """Count something that happened to an entity, such as "Blocks", for `graftwood sim`."""
        _tally(self._tallies_, entity, str(what), need_count(count, "a count"))

    def cancel_action(self) -> None:
        """End the action under way, at its next `await` if this is called from inside it."""
        if self._action_:
            self._action_.cancel()

    def hold(self, node: N) -> N:
        """Add `node` as a child, and let the turns wait until it is freed, as for a dialogue.

        They also go on if its code fails or its mod is removed.
        """
        self._holders_.append(node)
        return self.add_child(node)

    def finish(self, result: Literal["won", "lost"]) -> None:
        """End the battle now, whoever still stands."""
        if result not in ("won", "lost"):
            raise GraftwoodError(f'a battle is "won" or "lost", not {result!r}.')
        if not self.result:
            self.result, self._agenda_ = result, []
            self.cancel_action()
            self._fire_("on_battle_end", ())

    def close(self) -> None:
        """Emit `closed`, and go back to the scene that this was pushed over, if there is one."""
        if not self._closed_:
            self._closed_ = True
            self.closed.emit(self.result == "won")
            if self.game.suspended_scenes and self.is_inside_tree() and self.get_path() == ".":
                self.game.pop_scene()

    # Looking ahead

    @contextmanager
    def trial(self) -> Iterator[None]:
        """A `with` block in which to give orders and `skip_ahead`. All of it is then undone.

        The dice are not those of the real battle. In each trial of one moment, a unit has the same.
        """
        if not self.awaits_orders:
            raise GraftwoodError("a trial can begin only while `battle.awaits_orders`.")
        with dry_run(self.game):
            self.scripted, self._trial_seed_ = False, str(self.game.rng.random())
            yield

    def skip_ahead(self) -> bool:
        """In a trial, play on at once until orders are awaited. False if it ends or is held first.

        Actions run with their waits cut short, and no `_process` or `after` runs.
        """
        if not self._trial_seed_:
            raise GraftwoodError("skip_ahead() works only inside `with battle.trial():`.")
        while not (self.awaits_orders or self.result or self._holders_ or self._party_is_away_):
            self.clock += 1
            while self._action_ and self._action_.running and self._is_in_time_():
                self.clock += 1
                hurry_routines(self._action_)
            self._resume_at_ = 0
            self._run_()
        return self.awaits_orders

    def _is_in_time_(self) -> bool:
        return self.clock - self._action_began_ <= LONGEST_ACTION

    # The loop

    def _advance_(self, dt: float) -> None:
        self.clock += 1
        try:
            self._run_()
        except BaseException as error:  # the task is off the agenda, so the next frame goes on
            report_exception(self.game, error, "Battle", "The battle goes on.")

    def _run_(self) -> None:
        if self.grid._unsettled_:
            self.grid._settle_()
        if self.round and self._misses_party_():
            return
        if self._action_:
            self._watch_action_(self._action_)
        if self._holders_:
            self._holders_ = list(filter(self._is_holding_, self._holders_))
        if not self.round and self.units("player") and self.units("enemy"):
            self._begin_()
        while self._is_free_() and self.round:
            teams = {unit.team for unit in self.grid.entities(Unit)}
            if len(teams) < 2:
                self.finish("won" if "player" in teams else "lost")
            elif not self.awaits_orders:
                task, entity = self._agenda_.pop(0) if self._agenda_ else ("next", None)
                if entity is None or is_standing(entity):
                    self._do_(task, entity)
            elif self.scripted:
                self.game.hook.play_turn(battle=self)
                self.end_turn()
            else:
                break

    def _is_free_(self) -> bool:
        is_held = self.result or self._action_ or self._holders_ or self._party_is_away_
        return not is_held and self.clock >= self._resume_at_

    def _misses_party_(self) -> bool:
        """Whether the player's last units went with an edit, which must not lose the battle."""
        self._party_ = self.units("player") or self._party_
        if self._party_ and is_standing(self._party_[0]):  # as on nearly every frame
            self._party_is_away_ = False
            return False
        is_away = not self.result and all(not is_standing(unit) for unit in self._party_)
        is_away = is_away and any(unit.alive and not unit.is_freed for unit in self._party_)
        if is_away and not self._party_is_away_:
            notice(self.game, "The battle waits for the player's units to come back")
        self._party_is_away_ = is_away
        return is_away

    def _is_holding_(self, node: Node) -> bool:
        if has_failed(node) or type(node) is Placeholder:
            node.queue_free()
            return False
        return node.is_inside_tree()

    def _pause_(self, frames: int) -> None:
        """Wait so long, and until every picture has caught up with its entity."""
        arrivals = (entity._arrives_at_() for entity in self.grid.entities())
        self._resume_at_ = max(self._resume_at_, self.clock + frames, *arrivals)

    def _begin_(self) -> None:
        self.round, self._agenda_, self._party_ = 1, [("open", None)], self.units("player")
        for entity in self.grid.entities():
            if entity.alive:
                movement.arrive(entity, "spawn", None)
        self._fire_("on_battle_start", ())
        self._pause_(0)

    def _members_(self) -> list[Entity]:
        """Teamless entities share the enemy's turn, after its units."""
        teamless = [e for e in self.grid.entities() if self.team == "enemy" and e.team is None]
        return [*(e for e in self.grid.entities() if e.team == self.team), *teamless]

    def _do_(self, task: Task, entity: Entity | None) -> None:
        if task == "open":
            self._agenda_ = [("start", member) for member in self._members_()]
            self._agenda_.append(("orders" if self.team == "player" else "enemies", None))
            self._agenda_.append(("close", None))
            self._count_down_(self.team)
        elif task == "enemies":
            self._agenda_[:0] = [("act", unit) for unit in self.units("enemy")]
        elif task == "close":
            self._agenda_ = [("end", member) for member in self._members_()]
        elif task == "next":
            self._next_turn_()
        elif task == "act" and isinstance(entity, Unit):
            if not entity.acted and entity.can_act():
                entity.acted = True
                self._begin_action_(entity, self._enemy_action_(entity))
        elif entity is not None:
            if task == "start":
                entity._begin_turn_()
            self._turn_procs_(f"on_turn_{task}", entity)

    def _next_turn_(self) -> None:
        self._agenda_ = [("open", None)]
        self._pause_(to_frames(self.pace))
        if self.team == "player":
            self.team = "enemy"
        else:
            self._count_down_(None)
            self.team, self.round = "player", self.round + 1

    def _count_down_(self, team: Team | None) -> None:
        grid = self.grid
        for state in grid.states():
            is_due = getattr(state.owner, "team", None) == team
            if is_due and state.turns is not None and grid.state_at(state.cell) is state:
                state.turns -= 1
                if state.turns <= 0:
                    grid.clear(state.cell)

    def _turn_procs_(self, hook: str, entity: Entity) -> None:
        """They all resolve now. Each that raised an event gets a moment of its own to be seen."""
        procs = self._get_procs_()
        seen = procs.raised + 1

        def goes_on() -> bool:
            nonlocal seen
            self._procs_shown_, seen = self._procs_shown_ + (procs.raised > seen), procs.raised
            return entity.alive

        try:
            self._fire_(hook, entity._keys_(), goes_on, entity=entity)
            goes_on()
            self._pause_(self._procs_shown_ * to_frames(self.pace))
        finally:
            self._procs_shown_ = 0

    # Actions

    def _begin_action_(self, unit: Unit, action: Action, name: str = "") -> None:
        self.actor, self.move, self._action_began_ = unit, "", self.clock
        self._action_ = routine = Routine(self)
        if self._trial_seed_:  # so that trials differ by their orders, and not by their luck
            self.game.rng.seed(f"{self._trial_seed_}/{self.round}/{unit.name}")
        fighters = {type(entity) for entity in self.grid.entities()}
        if name:
            self.announce(name)
        # No fighter changes its class in the middle of an action.
        run_routine(routine, action, using=fighters)

    async def _enemy_action_(self, unit: Unit) -> None:
        routine = await current_routine()

        def goes_on() -> bool:
            return routine.running and unit.alive

        await self.game.hook.on_pre_move(
            key=unit._keys_(), only_while=goes_on, battle=self, unit=unit
        )
        if goes_on() and unit.can_act():
            await self.game.hook.do_action(key=unit._keys_(), battle=self, unit=unit)

    def _watch_action_(self, action: Routine) -> None:
        unit, age = self.actor, self.clock - self._action_began_
        overdue = _overdue(action) if action.running and not self._is_in_time_() else None
        if action.running and not overdue and unit and is_standing(unit):
            return
        self._action_, self.actor, self.move = None, None, ""
        self._pause_(_GAP)
        action.cancel()
        for routine in routines_of(unit) if unit else ():
            if routine_age(routine) <= age:
                routine.cancel()
        if isinstance(unit, Unit):
            if is_standing(unit) and not unit.glide(unit._home_, 8):
                unit._rest_()
            self._fire_("on_action_end", unit._keys_(), unit=unit)
            self._pause_(_GAP)
        if overdue and not self._trial_seed_:  # there it may only wait for a timer
            report(self.game, overdue)

    # For the rest of the kit

    def _get_procs_(self) -> Procs:
        if self._procs_ is None:
            self._procs_ = Procs()
        return self._procs_

    def _fire_(
        self, hook: str, keys: Keys, only_while: Callable[[], bool] | None = None, /, **named: Any
    ) -> None:
        self._get_procs_().fire(self, hook, keys, only_while, **named)

    def _count_death_(self, entity: Entity) -> None:
        _tally(self._tallies_, entity, "Deaths", 1)

    def _count_damage_(self, blow: Blow) -> None:
        _tally(self.damage_dealt, blow.source, blow.cause, blow.amount)


def _tally(table: dict[str, dict[str, int]], entity: Entity | None, what: str, count: int) -> None:
    row = table.setdefault((entity.title or entity.name) if entity else "Nobody", {})
    row[what] = row.get(what, 0) + count


def _overdue(action: Routine) -> Problem:
    message = (
        f"this action was still waiting here after {LONGEST_ACTION // FPS} s, and was ended so "
        "that the battle can go on. To wait for the player, use battle.hold(...)."
    )
    return routine_problem(action, message, "long-routine")
