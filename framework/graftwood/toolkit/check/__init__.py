"""Find all that is wrong with a game, with no display.

What a game reports as it starts comes first. It stops at one fault for each mod and reads only the
scenes in use, so the modules here look for the rest.
"""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager, redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from graftwood.base.problems import GraftwoodError, Problem, log
from graftwood.config import CONFIG_FILE
from graftwood.game import Game, runtime_of
from graftwood.modding.altering.listing import alterations
from graftwood.modding.sources.duplicates import superseded
from graftwood.modding.sources.edition import Edition
from graftwood.scene.guard import OFF
from graftwood.toolkit.check.annotations import annotation_problems
from graftwood.toolkit.check.assets import asset_problems, map_files
from graftwood.toolkit.check.clashes import clashes
from graftwood.toolkit.check.code import failed_mods_hooks, source_problems
from graftwood.toolkit.check.inspection import inspection_problems
from graftwood.toolkit.check.misspellings import misspelt_names
from graftwood.toolkit.check.names import name_problems
from graftwood.toolkit.check.rules import from_rules
from graftwood.toolkit.check.scenes import entrances, scene_problems
from graftwood.toolkit.check.statements import idle_statements
from graftwood.toolkit.project import Lineup, is_game, mod_around
from graftwood.toolkit.staging import link

FRAMES = 2
"""Enough for each node's `_ready` and `_process`, and for those of the nodes that they make."""


@dataclass(frozen=True)
class Report:
    problems: list[Problem]
    lineup: Lineup
    """The very bytes that were checked."""
    scenes: int
    wrappers: list[Problem]
    """No faults: where each `@around` is. Its `subject` is what it wraps."""

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if not problem.warning]


def check(folder: Path) -> Report:
    """`folder` is a game, or a mod outside any game. A mod's `os.chdir` is undone afterwards."""
    folder = folder.resolve()
    with TemporaryDirectory(prefix="graftwood-") as scratch, _quiet(), chdir("."):
        if mod_around(folder) == folder:
            alone = Path(scratch).resolve() / "game" / "mods" / folder.name
            link(folder, alone)
            report = _check_game(alone.parents[1], Path(scratch))
            moved = [_moved(problem, str(alone), str(folder)) for problem in report.problems]
            wrappers = [_moved(each, str(alone), str(folder)) for each in report.wrappers]
            return replace(report, problems=moved, wrappers=wrappers)
        if not is_game(folder):
            raise GraftwoodError(
                "there is no game here: it has no mods/ and no scenes/. Name a game's folder, or "
                "make one with `graftwood new game DIR`.",
                file=str(folder),
            )
        return _check_game(folder, Path(scratch))


def _check_game(folder: Path, scratch: Path) -> Report:
    class Trial(Game):
        user_folder = scratch / "saves"  # a mod may save as it starts

    with ExitStack() as stack:
        game = stack.enter_context(Trial(folder))
        disk = runtime_of(game).reloader.disk
        lineup = Lineup.of(disk.finder.offers, disk.config.disabled)
        editions = [e for e in lineup.editions if e.manifest.id not in disk.config.disabled]
        older = superseded(editions)
        editions = [edition for edition in editions if edition not in older]
        game.step(FRAMES)
        runtime = runtime_of(game)
        runtime.locale._check_()
        found = runtime.problems.open
        with runtime.faults.running:
            found += from_rules(game.hook._check_game_())
        found += source_problems(disk.finder, lineup, editions)
        found += failed_mods_hooks(game, lineup)
        found += asset_problems(game, editions)
        found += name_problems(disk.own_files, editions)
        maps = map_files(game, editions)
        scenes = [name for name in runtime_of(game).scenes.library.files if name not in maps]
        found += scene_problems(game, scenes, _idle(game, editions))
        found += [*clashes(game), *idle_statements(game)]
        found += misspelt_names(game, scenes)
        found += annotation_problems(game)
        unseen = list(inspection_problems(game))
        for scene in entrances(game, scenes):
            with Trial(folder, scene=scene) as other:
                other.step(FRAMES)
                found += _started_alone(scene, other, found)
                unseen += inspection_problems(other)
        failed = {edition.manifest.id for edition in _idle(game, editions)}
        return Report(_tidy(found + unseen, failed, folder), lineup, len(scenes), _wrappers(game))


def _wrappers(game: Game) -> list[Problem]:
    return [
        replace(each.wrap.problem(str(each)), subject=each.target)
        for each in alterations(game.mods)
        if each.wrap
    ]


def _moved(problem: Problem, old: str, new: str) -> Problem:
    """With one folder's path put in place of another's."""
    file = problem.file and problem.file.replace(old, new)
    return replace(problem, file=file, message=problem.message.replace(old, new))


def _idle(game: Game, editions: list[Edition]) -> list[Edition]:
    return [edition for edition in editions if edition.manifest.id not in game.mods]


def _started_alone(scene: str, game: Game, known: list[Problem]) -> Iterator[Problem]:
    """An exception here is a warning, as the scene may rely on what the game does before it."""
    seen = {(problem.file, problem.line) for problem in known}
    for problem in runtime_of(game).problems.open:
        if not problem.traceback:
            yield problem
        elif (problem.file, problem.line) not in seen:
            message = f'when the scene "{scene}" is started alone: {problem.message}'
            yield replace(problem, message=message, warning=True)


def _tidy(found: list[Problem], failed: set[str], folder: Path) -> list[Problem]:
    """Each fault once, with a file and a line, and without what only follows from another."""
    placed = {problem.message for problem in found if problem.line}
    kept: dict[object, Problem] = {}
    for problem in found:
        follows = problem.code == "mod-not-running" and problem.subject in failed
        if follows or (not problem.line and problem.message in placed):
            continue
        file = problem.file or str(next(folder.glob(CONFIG_FILE), folder))
        message = problem.message.replace(f" {OFF})", ")")
        problem = replace(problem, message=message, file=file, line=problem.line or 1)
        kept.setdefault((file, problem.line, message), problem)
    return sorted(kept.values(), key=lambda problem: (problem.file, problem.line))


@contextmanager
def _quiet() -> Iterator[None]:
    """Keep the games' logs, and what mods print, out of the report."""
    was, log.disabled = log.disabled, True
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        log.disabled = was
