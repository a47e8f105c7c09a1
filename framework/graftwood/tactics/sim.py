"""Play a battle many times with no window, to weigh its balance.

Each battle gets a game of its own, started from nothing but its seed. So not even a mod's globals
carry over, and it cannot matter which worker plays it or what that worker played before.
"""

import os
import tempfile
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from graftwood import Game, GraftwoodError, Problem
from graftwood.kit import FPS, explain, suggest
from graftwood.tactics import estimates
from graftwood.tactics.battle import Battle
from graftwood.tactics.estimates import Estimate
from graftwood.tactics.procs import need_count

LOOKS = "looks"
"""The group of nodes that only show a battle. They are freed before it begins."""
MOST_ROUNDS = 100
LONGEST_ROUND = 10 * 60 * FPS

Settings = Mapping[str, Mapping[str, Any]]
Tally = dict[str, dict[str, int]]


@dataclass(frozen=True)
class SimBattle:
    """One battle. `moves` and `damage` are by unit, and then by move or cause."""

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
    def moves(self) -> dict[str, dict[str, Estimate]]:
        """By unit, the share of its moves that each was."""
        return _by_name([battle.moves for battle in self.battles], estimates.share)

    @property
    def damage(self) -> dict[str, dict[str, Estimate]]:
        """By who got the credit and then by cause, the mean HP taken in a battle."""
        return _by_name([b.damage for b in self.battles], lambda parts, _: estimates.mean(parts))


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
    while not battle.result and battle.round <= MOST_ROUNDS:
        game.step()
        if battle.round != round:
            round, began = battle.round, game.frame
        elif game.frame - began > LONGEST_ROUND:
            raise GraftwoodError(_why_stuck(battle))
    return SimBattle(
        seed,
        battle.result or "unfinished",
        min(battle.round, MOST_ROUNDS),
        battle.clock / FPS,
        battle.moves_made,
        battle.damage_dealt,
    )


def _why_stuck(battle: Battle) -> str:
    if not battle.round:
        return 'the battle never began. Give it a unit of the team "player" and one of "enemy".'
    holders = " and ".join(f'"{node.name}"' for node in battle._holders_)
    return (
        f"round {battle.round} went on for ten minutes of game time"
        f"{f', held by {holders}' if holders else ''}. While `battle.scripted` is set, nothing "
        "may wait for the player, and `play_turn` must in the end give no order."
    )
