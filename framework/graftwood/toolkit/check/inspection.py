"""What would fail in the inspector: a node's `_inspect`, and the hooks that it calls."""

from collections.abc import Iterator
from dataclasses import replace

from graftwood.base.faults import CAUGHT, explain
from graftwood.base.problems import Problem
from graftwood.game import Game, runtime_of


def inspection_problems(game: Game) -> Iterator[Problem]:
    """Warnings, since the game plays as it should."""
    runtime = runtime_of(game)
    known, found = set(runtime.problems.open), []
    for node in runtime.tree.index.nodes:
        try:
            with runtime.faults.running:
                getattr(node, "_inspect", dict)()
        except CAUGHT as error:
            found.append(explain(error))
    for problem in (*found, *runtime.problems.open):
        if problem not in known:
            yield replace(problem, warning=True)
