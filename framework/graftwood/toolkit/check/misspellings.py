"""Misspelt emotes, cues and conditions, also in the code that two frames of play do not reach."""

import ast
from collections.abc import Iterator
from contextlib import suppress

from graftwood.base.problems import GraftwoodError, Problem
from graftwood.game import Game, runtime_of
from graftwood.overworld import Overworld, names
from graftwood.toolkit.check.code import modules

_CALLS = {
    "show_emote": "emote",
    "play_cue": "cue",
    "add_condition": "condition",
    "remove_condition": "condition",
}


def misspelt_names(game: Game, scenes: list[str]) -> Iterator[Problem]:
    """A name that any world of the game has is right."""
    calls = list(_calls(game))
    worlds = list(_worlds(game, scenes)) if calls else []
    known = {
        "emote": [name for world in worlds for name in names.emotes(game, world)],
        "cue": [name for world in worlds for name in world.sounds],
        "condition": names.conditions(game),
    }
    for kind, name, mod, file, line in calls:
        if message := names.misspelling(kind, name, known[kind]):
            yield Problem(message, mod, file, line, code="unknown-name", warning=True)


def _calls(game: Game) -> Iterator[tuple[str, object, str, str, int]]:
    for mod in game.mods.values():
        for file, tree in modules(mod._edition_.files, mod.id):
            for node in () if isinstance(tree, Problem) else ast.walk(tree):
                if isinstance(node, ast.Call) and (
                    kind := _CALLS.get(getattr(node.func, "attr", ""))
                ):
                    given = [
                        *node.args[:1],
                        *(k.value for k in node.keywords if k.arg != "seconds"),
                    ]
                    if given and isinstance(given[0], ast.Constant):
                        yield kind, given[0].value, mod.id, file, node.lineno


def _worlds(game: Game, scenes: list[str]) -> Iterator[Overworld]:
    runtime = runtime_of(game)
    for scene in scenes:
        nodes = runtime.scenes.library.blueprint(scene).nodes.values()
        classes = (runtime.tree.catalog.find(node.type or "") or object for node in nodes)
        if any(issubclass(cls, Overworld) for cls in classes):
            with suppress(GraftwoodError), runtime.faults.running:
                root = game.instantiate(scene)
                yield from (n for n in (root, *root.find_children()) if isinstance(n, Overworld))
