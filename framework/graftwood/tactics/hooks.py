"""The hooks of a grid battle.

**Keys.** A hook about an entity is keyed by each status that it bears, by the state of the cell
that it stands on, and by its own type, each with its bases. So `key=Burn` hears those who have
Burn, and `key=Burning` those who stand in fire. A key is a class, or its name as in a scene:
`key="cell_burning:Burning"`. Without a key, an implementation hears every call.

**Order.** Higher priority runs first, then load order. An event raised by a proc resolves before
the next proc runs. Once an entity dies, the procs still due to it are dropped.

**Events** may change anything. **Questions** must change nothing and roll no dice, because
previews and path-finding ask them too. None leaves the answer to the others.

**Faults.** An implementation that raises is switched off for the first node among the hook's
arguments, which is why the entity comes before the battle here.
"""

from typing import TYPE_CHECKING

from graftwood import Game, hookspec
from graftwood.tactics.procs import CELL, COST, NUMBER, YES_OR_NO

if TYPE_CHECKING:
    from graftwood.tactics import Battle, Blow, Cell, CellState, Entity, Status, Unit


# The battle and its turns


@hookspec(keys=())
def on_battle_start(game: "Game", battle: "Battle") -> None:
    """React once, when both teams have a unit on the board and before the first turn."""


@hookspec(keys=())
def on_battle_end(game: "Game", battle: "Battle") -> None:
    """React once, when `battle.result` has become "won" or "lost"."""


@hookspec(keys="types")
def on_turn_start(game: "Game", entity: "Entity", battle: "Battle") -> None:
    """React to an entity's turn starting, after cell states count down and its points refill."""


@hookspec(keys="types")
def on_turn_end(game: "Game", entity: "Entity", battle: "Battle") -> None:
    """React to an entity's turn ending, once its whole team has acted."""


@hookspec(keys="types")
async def on_pre_move(game: "Game", unit: "Unit", battle: "Battle") -> None:
    """Do something before an enemy picks its move, such as heal. It does not cost the move.

    Implementations may be `async`, and are awaited in turn. `battle.cancel_action()` drops the
    rest of them, and the move.
    """


@hookspec(combine="one", keys="types")
async def do_action(game: "Game", unit: "Unit", battle: "Battle") -> None:
    """Pick an enemy's move and perform it. Call `battle.announce(name)` to have it counted.

    One implementation runs: that of the highest priority, then of the nearest key, then the last
    loaded. Routines that it starts on `unit` end with it.
    """


@hookspec(keys="types", since="0.2")
def list_moves(game: "Game", unit: "Unit") -> list[str] | None:
    """Name moves that a unit could make, so that `graftwood sim` lists the unused ones too."""


@hookspec(keys="types")
def on_action_end(game: "Game", unit: "Unit", battle: "Battle") -> None:
    """Tidy up after any unit's action or movement, whether it finished, failed or was cut off."""


@hookspec(combine="one", keys=())
def play_turn(game: "Game", battle: "Battle") -> None:
    """Stand in for the player while `battle.scripted` is set, as it is in `graftwood sim`.

    Give one order: `battle.order_move(...)` or `battle.order_action(...)`. This is called again
    when that is done. Giving none ends the turn.
    """


# The board


@hookspec(keys="types")
def on_cell_exit(
    game: "Game",
    entity: "Entity",
    battle: "Battle",
    cell: "Cell",
    state: "CellState | None",
    cause: str,
    direction: "Cell | None",
) -> None:
    """React just before an entity leaves `cell`. The arguments are those of `on_cell_enter`."""


@hookspec(keys="types")
def on_cell_enter(
    game: "Game",
    entity: "Entity",
    battle: "Battle",
    cell: "Cell",
    state: "CellState | None",
    cause: str,
    direction: "Cell | None",
) -> None:
    """React to an entity arriving on `cell`, even in passing. Painting under it is no arrival.

    `cause` is "walk", "push", "slide", "teleport" or "spawn". The last two have no `direction`.
    """


@hookspec(keys="types")
def on_cell_state_changed(
    game: "Game", battle: "Battle", cell: "Cell", old: "CellState | None", new: "CellState | None"
) -> None:
    """React to a state being set, replaced or removed. The keys are the types of both."""


# Harm and help. These are keyed by the one it happens to.


@hookspec(keys="types")
def on_status_gained(
    game: "Game",
    entity: "Entity",
    battle: "Battle",
    status: "Status",
    stacks: int,
    source: "Entity | None",
) -> None:
    """React to `stacks` being added to any status of an entity, even one that it had already."""


@hookspec(keys="types")
def on_miss(game: "Game", entity: "Entity", battle: "Battle", blow: "Blow") -> None:
    """React to an entity evading an attack."""


@hookspec(keys="types")
def on_hit(game: "Game", entity: "Entity", battle: "Battle", blow: "Blow") -> None:
    """React to an attack connecting, even for no damage. The HP has already fallen."""


@hookspec(keys="types")
def on_damage(game: "Game", entity: "Entity", battle: "Battle", blow: "Blow") -> None:
    """React to HP falling by `blow.amount`, from an attack or from fixed damage."""


@hookspec(keys="types")
def on_heal(
    game: "Game", entity: "Entity", battle: "Battle", amount: int, source: "Entity | None"
) -> None:
    """React to HP rising by `amount`."""


@hookspec(keys="types")
def on_death(game: "Game", entity: "Entity", battle: "Battle", source: "Entity | None") -> None:
    """React to an entity's death. It has already left the board."""


@hookspec(keys="types")
def on_kill(game: "Game", entity: "Entity", battle: "Battle", victim: "Entity") -> None:
    """React to `entity` getting the credit for a death, after `on_death`. It may be dead too."""


# Questions about moving. These are keyed as if the entity stood on `cell`.


@hookspec(fold="cost", answer=COST, keys="types")
def cost_to_leave(entity: "Entity", cell: "Cell", cost: float) -> float | None:
    """Change the points that a step out of `cell` costs. It starts at 1; `math.inf` forbids it."""


@hookspec(fold="cost", answer=COST, keys="types")
def cost_to_enter(entity: "Entity", cell: "Cell", cost: float) -> float | None:
    """Change the cost of that same step again, for the cell that it goes into."""


@hookspec(combine="first", answer=CELL, keys="types")
def slide_to(entity: "Entity", cell: "Cell", direction: "Cell | None") -> "Cell | None":
    """Name the cell that an entity which has just arrived on `cell` is carried on to, near or far.

    It stays if that cell is taken or off the board. A slide that comes round in a circle stops.
    """


# Questions about seeing and acting


@hookspec(combine="first", answer=YES_OR_NO, keys="types")
def blocks_sight(battle: "Battle", cell: "Cell") -> bool | None:
    """Say whether `cell` blocks sight. The keys are its state and its occupant's.

    With no answer, it does if its occupant is `opaque`.
    """


@hookspec(combine="first", answer=YES_OR_NO, keys="types")
def can_target(unit: "Unit", target: "Entity") -> bool | None:
    """Say whether `unit` may pick `target`, whose keys these are. With no answer, it may."""


@hookspec(combine="first", answer=YES_OR_NO, keys="types")
def can_act(unit: "Unit") -> bool | None:
    """Say whether a unit may move and act just now. With no answer, it may."""


@hookspec(fold="value", answer=NUMBER, keys="types")
def modify_stat(entity: "Entity", stat: str, value: float) -> float | None:
    """Change "health", "damage", "speed", "luck" or "evasion", before it is clamped."""


# Questions about damage, in the order that they are asked


@hookspec(fold="amount", answer=NUMBER, keys="types")
def modify_damage_taken(blow: "Blow", amount: float) -> float | None:
    """Change an attack's base damage. The keys are the target's."""


@hookspec(fold="amount", answer=NUMBER, keys="types")
def modify_damage_dealt(blow: "Blow", amount: float) -> float | None:
    """Change it again. The keys are the attacker's. The Damage stat and criticals come next."""


@hookspec(fold="amount", answer=NUMBER, keys="types")
def limit_damage(blow: "Blow", amount: float) -> float | None:
    """Have the last word on any damage, fixed damage too. The keys are the target's."""
