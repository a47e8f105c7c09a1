"""Find all that is wrong with a game, with no display.

What a game reports as it starts comes first. It stops at one fault for each mod and reads only the
scenes in use, so the modules here look for the rest.
"""

import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from graftwood.base.faults import OFF
from graftwood.base.problems import GraftwoodError, log
from graftwood.config import CONFIG_FILE
from graftwood.game import Game
from graftwood.modding.shelf import Edition
from graftwood.toolkit.check.assets import asset_findings, map_files
from graftwood.toolkit.check.clashes import clashes
from graftwood.toolkit.check.code import hook_problems, source_problems
from graftwood.toolkit.check.finding import Finding
from graftwood.toolkit.check.scenes import entrances, scene_findings
from graftwood.toolkit.project import Lineup, is_game, mod_around
from graftwood.toolkit.staging import link

FRAMES = 2
"""Enough for each node's `_ready` and `_process`, and for those of the nodes that they make."""


@dataclass(frozen=True)
class Report:
    findings: list[Finding]
    lineup: Lineup
    """The very bytes that were checked."""
    scenes: int

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if not finding.warning]


def check(folder: Path) -> Report:
    """`folder` is a game, or a mod outside any game."""
    folder = folder.resolve()
    with TemporaryDirectory(prefix="graftwood-") as scratch, _quiet():
        if mod_around(folder) == folder:
            alone = Path(scratch).resolve() / "game" / "mods" / folder.name
            link(folder, alone)
            report = _check_game(alone.parents[1], Path(scratch))
            moved = [finding.moved(str(alone), str(folder)) for finding in report.findings]
            return replace(report, findings=moved)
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
        disk = game._reloader.disk
        lineup = Lineup.of(disk.shelf.offers, disk.config.disabled)
        editions = [e for e in lineup.editions if e.manifest.id not in disk.config.disabled]
        game.step(FRAMES)
        found = list(map(Finding, game.problems))
        found += map(Finding, source_problems(disk.shelf, lineup, editions))
        found += map(Finding, hook_problems(game, lineup))
        found += asset_findings(game, editions)
        maps = map_files(game, editions)
        scenes = [name for name in game._scenes.library.files if name not in maps]
        found += scene_findings(game, scenes, _idle(game, editions))
        found += clashes(game)
        for scene in entrances(game, scenes):
            with Trial(folder, scene=scene) as other:
                other.step(FRAMES)
                found += _started_alone(scene, other, found)
        failed = {edition.manifest.id for edition in _idle(game, editions)}
        return Report(_tidy(found, failed, folder), lineup, len(scenes))


def _idle(game: Game, editions: list[Edition]) -> list[Edition]:
    return [edition for edition in editions if edition.manifest.id not in game.mods]


def _started_alone(scene: str, game: Game, known: list[Finding]) -> Iterator[Finding]:
    """An exception here is a warning, as the scene may rely on what the game does before it."""
    seen = {(finding.problem.file, finding.problem.line) for finding in known}
    for problem in game.problems:
        if not problem.traceback:
            yield Finding(problem)
        elif (problem.file, problem.line) not in seen:
            message = f'when the scene "{scene}" is started alone: {problem.message}'
            yield Finding(replace(problem, message=message), warning=True)


def _tidy(found: list[Finding], failed: set[str], folder: Path) -> list[Finding]:
    """Each fault once, with a file and a line, and without what only follows from another."""
    placed = {finding.problem.message for finding in found if finding.problem.line}
    kept: dict[object, Finding] = {}
    for finding in found:
        problem = finding.problem
        asleep = re.search(r'[Tt]he mod "(\w+)" is not running', problem.message)
        if (asleep and asleep[1] in failed) or (not problem.line and problem.message in placed):
            continue
        file = problem.file or str(next(folder.glob(CONFIG_FILE), folder))
        message = problem.message.replace(f" {OFF})", ")")
        problem = replace(problem, message=message, file=file, line=problem.line or 1)
        kept.setdefault((file, problem.line, message), replace(finding, problem=problem))
    return sorted(kept.values(), key=lambda f: (f.problem.file, f.problem.line))


@contextmanager
def _quiet() -> Iterator[None]:
    """Keep the games' logs, and what mods print, out of the report."""
    was, log.disabled = log.disabled, True
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        log.disabled = was
