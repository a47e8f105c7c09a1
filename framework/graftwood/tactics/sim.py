"""Play a battle many times with no window, to weigh its balance.

Each battle gets a game of its own, started from nothing but its seed. So not even a mod's globals
carry over, and it cannot matter which worker plays it or what that worker played before.
"""

import os
import tempfile
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from graftwood import Game, GraftwoodError, Problem
from graftwood.kit import FPS, explain, suggest
from graftwood.tactics import estimates
from graftwood.tactics.battle import Battle
from graftwood.tactics.estimates import Estimate
from graftwood.tactics.procs import need_count
from graftwood.tactics.unit import Unit

LOOKS = "looks"
"""The group of nodes that only show a battle. They are freed before it begins."""
MOST_ROUNDS = 100
LONGEST_ROUND = 10 * 60 * FPS

Settings = Mapping[str, Mapping[str, Any]]
Tally = dict[str, dict[str, int]]


@dataclass(frozen=True)
class SimBattle:
    """One battle. `moves`, `damage` and `tallies` are by unit, and then by what was counted."""

    seed: int
    """The seed of its game."""
    result: Literal["won", "lost", "unfinished"]
    """How it ended for the player."""
    rounds: int
    """How many rounds it took."""
    seconds: float
    """How long it took, in game time."""
    moves: Tally
    damage: Tally
    health: int = 0
    """The HP that the player's units had left."""
    deaths: int = 0
    """How many of the player's units fell."""
    tallies: Tally = field(default_factory=dict)
    """Each unit's "Health left" and "Deaths", and what mods gave to `battle.tally`."""


@dataclass(frozen=True)
class SimDifference:
    """One report's figures less another's. The intervals come from pairs of battles."""

    win_rate: Estimate
    """In the share that the player won."""
    rounds: Estimate
    """In the mean number of rounds."""
    seconds: Estimate
    """In the mean length."""
    health: Estimate
    """In the mean HP that the player's units had left."""
    deaths: Estimate
    """In the mean number of them that fell."""


@dataclass(frozen=True)
class SimReport:
    """What `simulate` found. Each figure is an `Estimate`.

    - `moves`: by unit, the share of its moves that each was.
    - `damage`: by who got the credit and then by cause, the HP taken in a battle.
    """

    battles: tuple[SimBattle, ...]
    """Each battle, in the order of the seeds."""

    @property
    def runs(self) -> int:
        """How many battles were played."""
        return len(self.battles)

    @property
    def win_rate(self) -> Estimate:
        """The share that the player won."""
        return estimates.proportion(sum(b.result == "won" for b in self.battles), self.runs)

    @property
    def rounds(self) -> Estimate:
        """The mean number of rounds."""
        return estimates.mean([battle.rounds for battle in self.battles])

    @property
    def seconds(self) -> Estimate:
        """The mean length, in game time."""
        return estimates.mean([battle.seconds for battle in self.battles])

    @property
    def health(self) -> Estimate:
        """The mean HP that the player's units had left."""
        return estimates.mean([battle.health for battle in self.battles])

    @property
    def deaths(self) -> Estimate:
        """The mean number of the player's units that fell."""
        return estimates.mean([battle.deaths for battle in self.battles])

    @property
    def moves(self) -> dict[str, dict[str, Estimate]]:
        """By unit, the share of its moves that each was."""
        return _by_name([battle.moves for battle in self.battles], estimates.share)

    @property
    def damage(self) -> dict[str, dict[str, Estimate]]:
        """By who got the credit and then by cause, the mean HP taken in a battle."""
        return _by_name([b.damage for b in self.battles], lambda parts, _: estimates.mean(parts))

    @property
    def tallies(self) -> dict[str, dict[str, Estimate]]:
        """By unit, its mean health left and deaths, and what mods gave to `battle.tally`."""
        return _by_name([b.tallies for b in self.battles], lambda parts, _: estimates.mean(parts))

    def minus(self, other: "SimReport") -> SimDifference:
        """How its figures differ from those of a report on the same seeds."""
        if [battle.seed for battle in self.battles] != [battle.seed for battle in other.battles]:
            raise GraftwoodError("the reports are of different seeds. Use one `seed` and `runs`.")
        pairs = list(zip(self.battles, other.battles, strict=True))
        wins = [(ours.result == "won") - (theirs.result == "won") for ours, theirs in pairs]
        return SimDifference(
            estimates.paired_proportions(wins.count(1), wins.count(-1), self.runs),
            *(
                estimates.signed_mean([getattr(a, name) - getattr(b, name) for a, b in pairs])
                for name in ("rounds", "seconds", "health", "deaths")
            ),
        )


def _by_name(
    tallies: Sequence[Tally], estimate: Callable[[list[int], list[int]], Estimate]
) -> dict[str, dict[str, Estimate]]:
    table: dict[str, dict[str, Estimate]] = {}
    for unit in sorted({unit for tally in tallies for unit in tally}):
        rows = [tally.get(unit, {}) for tally in tallies]
        wholes = [sum(row.values()) for row in rows]
        table[unit] = {
            name: estimate([row.get(name, 0) for row in rows], wholes)
            for name in sorted({name for row in rows for name in row})
        }
    return table


def simulate(
    folder: str | os.PathLike[str],
    scene: str,
    runs: int,
    *,
    seed: int = 0,
    settings: Settings | None = None,
    executor: Executor | None = None,
    progress: Callable[[SimBattle], object] | None = None,
) -> SimReport:
    """Play a scene's battle `runs` times, from `seed` upward, with `play_turn` as the player.

    `settings` are as for `Game`. With an `executor`, which is left open, the battles are played
    on it. `progress` is called here with each battle, in order. A problem in any of them raises
    `GraftwoodError`, since the figures would be those of a broken game.
    """
    seeds = range(seed, seed + need_count(runs, "the number of runs", 1))
    plain = {mod: dict(values) for mod, values in (settings or {}).items()}
    play = partial(_play_guarded, Path(os.path.realpath(folder)), scene, plain)
    battles = []
    with closing(_results(play, seeds, executor)) as results:
        for battle in results:
            if isinstance(battle, Problem):
                raise GraftwoodError(battle)
            battles.append(battle)
            if progress:
                progress(battle)
    return SimReport(tuple(battles))


def _results(
    play: Callable[[int], SimBattle | Problem], seeds: range, executor: Executor | None
) -> Generator[SimBattle | Problem, None, None]:
    """In the order of the seeds. Closing it cancels the battles that have not begun."""
    if executor is None:
        yield from map(play, seeds)
        return
    futures = [executor.submit(play, seed) for seed in seeds]
    try:
        for future in futures:
            yield future.result()
    finally:
        for future in futures:
            future.cancel()


def _play_guarded(folder: Path, scene: str, settings: Settings, seed: int) -> SimBattle | Problem:
    """A failure comes back as data, as a mod's exception may not pickle."""
    note = ""
    try:
        with tempfile.TemporaryDirectory() as saves:

            class Sheltered(Game):
                user_folder = Path(saves)

            with Sheltered(folder, scene, seed, strict=True, settings=settings) as game:
                battle = _prepare(game, scene, settings)
                note = f" (In the battle of seed {seed}.)"
                return _play(game, battle, seed)
    except Exception as error:
        problem = explain(error)
        if isinstance(error, GraftwoodError) and not problem.mod:
            problem = error.problem
        return replace(problem, message=problem.message + note)


def _prepare(game: Game, scene: str, settings: Settings) -> Battle:
    for mod in settings:
        if mod not in game.mods:
            advice = suggest(mod, game.mods) or " `graftwood mods list` shows which are."
            raise GraftwoodError(f'a setting is given for "{mod}", but no such mod runs.{advice}')
    root = game.root
    battles = [root] if isinstance(root, Battle) else root.find_children(Battle)
    if len(battles) != 1:
        raise GraftwoodError(
            f'the scene "{scene}" has {len(battles) or "no"} Battle nodes. Name a scene with one.'
        )
    for node in game.get_nodes_in_group(LOOKS):
        node.queue_free()
    battles[0].scripted = True
    return battles[0]


def _play(game: Game, battle: Battle, seed: int) -> SimBattle:
    round, began = 0, game.frame
    met: dict[Unit, list[str]] = {}
    while not battle.result and battle.round <= MOST_ROUNDS:
        game.step()
        if battle.round != round:
            round, began = battle.round, game.frame
            _meet(battle, met)
        elif game.frame - began > LONGEST_ROUND:
            raise GraftwoodError(_why_stuck(battle))
    _meet(battle, met)
    moves, tallies = battle.moves_made, battle._tallies_
    for unit, known in met.items():
        name = unit.title or unit.name
        moves |= {name: dict.fromkeys(known, 0) | moves.get(name, {})} if known else {}
        row = tallies.setdefault(name, {})
        row["Health left"] = row.get("Health left", 0) + unit.hp
        row.setdefault("Deaths", 0)
    party = [unit for unit in met if unit.team == "player"]
    return SimBattle(
        seed,
        battle.result or "unfinished",
        min(battle.round, MOST_ROUNDS),
        battle.clock / FPS,
        moves,
        battle.damage_dealt,
        sum(unit.hp for unit in party),
        sum(not unit.hp for unit in party),
        tallies,
    )


def _meet(battle: Battle, met: dict[Unit, list[str]]) -> None:
    """Note who is there and what they can do, before they fall and are freed."""
    for unit in battle.grid.get_children(Unit):
        if unit not in met:
            answers = battle.game.hook._list_moves_(key=type(unit), unit=unit)
            met[unit] = [str(move) for answer in answers for move in answer]


def _why_stuck(battle: Battle) -> str:
    if not battle.round:
        return 'the battle never began. Give it a unit of the team "player" and one of "enemy".'
    holders = " and ".join(f'"{node.name}"' for node in battle._holders_)
    return (
        f"round {battle.round} went on for ten minutes of game time"
        f"{f', held by {holders}' if holders else ''}. While `battle.scripted` is set, nothing "
        "may wait for the player, and `play_turn` must in the end give no order."
    )
