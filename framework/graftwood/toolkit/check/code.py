"""Find the mistakes in mods' code that loading misses: it stops at the first, and skips files."""

import ast
import warnings
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from graftwood.base.faults import CAUGHT, explain
from graftwood.base.problems import GraftwoodError, Problem, nearest, suggest
from graftwood.game import Game, runtime_of
from graftwood.modding.loading.importer import load, retire, source_text
from graftwood.modding.loading.oversights import code_files
from graftwood.modding.loading.planner import hook_problems
from graftwood.modding.mod import Mod
from graftwood.modding.sources.edition import Broken, Edition
from graftwood.modding.sources.files import Files
from graftwood.modding.sources.finder import ModFinder
from graftwood.toolkit.project import Lineup


@lru_cache(maxsize=1024)
def parse(data: bytes, file: str, mod: str) -> ast.Module | Problem:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(source_text(data, file, mod), file)
            compile(tree, file, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError, GraftwoodError) as error:
        problem = explain(error, mod)
        line = problem.line if problem.file == file else 1
        return replace(problem, mod=mod or None, file=file, line=line, traceback="")
    return tree


def modules(files: Files, mod: str) -> Iterator[tuple[str, ast.Module | Problem]]:
    for path, data in code_files(files).items():
        yield files.locate(path), parse(data, files.locate(path), mod)


def source_problems(
    finder: ModFinder, lineup: Lineup, editions: list[Edition]
) -> Iterator[Problem]:
    for edition in editions:
        for file, tree in modules(edition.files, edition.manifest.id):
            yield from [tree] if isinstance(tree, Problem) else _undeclared(edition, file, tree)
    for offer in lineup.offers:
        if isinstance(offer, Broken) and offer.problem in lineup.problems:
            trees = modules(_files_at(finder, Path(offer.root)), offer.problem.mod or "")
            yield from (tree for _, tree in trees if isinstance(tree, Problem))


def _files_at(finder: ModFinder, root: Path) -> Files:
    for entry, files in finder.contents.items():
        if files and root.is_relative_to(entry):
            return files if root == entry else files.within(root.relative_to(entry).as_posix())
    return Files(str(root), {})


def _undeclared(edition: Edition, file: str, tree: ast.Module) -> Iterator[Problem]:
    """Imports of other mods that will fail when they are reached."""
    manifest = edition.manifest
    declared = [need.id for need in (*manifest.requires, *manifest.optional)]
    for node in _running(tree):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        prefix = f"{'.' * node.level}{node.module}." if isinstance(node, ast.ImportFrom) else ""
        for top, *rest in ((prefix + alias.name).split(".") for alias in node.names):
            if top == "mods" and rest and rest[0] not in (*declared, manifest.id, "*"):
                advice = suggest(rest[0], declared) if nearest(rest[0], declared) else ""
                error = ImportError(
                    f'add "{rest[0]}" to `requires` in mod.toml before importing it.{advice}'
                )
                yield replace(
                    explain(error), mod=manifest.id, file=file, line=node.lineno, traceback=""
                )


def _running(node: ast.AST) -> Iterator[ast.AST]:
    """All below a node, but what is there for type checkers alone."""
    typing = isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")
    for child in node.orelse if isinstance(node, ast.If) and typing else ast.iter_child_nodes(node):
        yield child
        yield from _running(child)


def failed_mods_hooks(game: Game, lineup: Lineup) -> Iterator[Problem]:
    """Every wrong hook of each mod that failed to load, as far as its import gets."""
    needs, specs = lineup.resolution.needs, runtime_of(game).reloader.running.specs
    blamed = {problem.mod for problem in game.problems if problem.code != "hang"}
    for name, others in needs.items():
        if name in game.mods or name not in blamed or not game.mods.keys() >= set(others):
            continue
        edition = lineup.chosen[name]
        mod = Mod(edition, edition.manifest.settings, {n: game.mods[n] for n in others}, None)
        try:
            with runtime_of(game).faults.running:
                load(mod)
        except KeyboardInterrupt:
            raise
        except CAUGHT:
            pass  # the game has reported it
        finally:
            retire(mod)
        yield from hook_problems(mod, specs)
