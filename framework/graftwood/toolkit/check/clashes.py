"""Places where two mods want the same thing, and load order decides."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from graftwood.base.problems import Problem
from graftwood.game import Game, runtime_of
from graftwood.hooks.markers import Implementation
from graftwood.scene.blueprint import Place
from graftwood.scene.node import Node
from graftwood.scenefile.keys import current_key
from graftwood.scenefile.operations import is_operation
from graftwood.scenefile.patches import Patch


def clashes(game: Game) -> Iterator[Problem]:
    for problem in (*_hooks(game), *_patches(game)):
        yield replace(problem, code="clash", warning=True)


def _hooks(game: Game) -> Iterator[Problem]:
    specs = runtime_of(game).reloader.running.specs
    claims: dict[tuple[str, object], list[Implementation]] = {}
    for mod in game.mods.values():
        for impl in mod._marked_.impls:
            if impl.hook in specs and specs[impl.hook].combine == "one" and not impl.wrapper:
                for key in impl.keys:
                    claims.setdefault((impl.hook, key), []).append(impl)
    for (hook, key), impls in claims.items():
        *losers, winner = sorted(impls, key=lambda impl: impl.priority)
        for loser in (impl for impl in losers if impl.mod != winner.mod):
            why = "loads later" if loser.priority == winner.priority else "has the higher priority"
            other = loser.problem("")
            message = _both(f'claim "{key}" of the hook "{hook}"', other, winner.mod, why)
            yield winner.problem(message)


def _patches(game: Game) -> Iterator[Problem]:
    """Operations add up. Only a whole value erases what came before it."""
    earlier: dict[str, dict[str, Problem]] = {}
    for name, mod in game.mods.items():
        for thing, written, place, key in _claims(game, mod._edition_.patch):
            losers = {} if is_operation(written) else earlier.pop(thing, {})
            for loser in (problem for other, problem in losers.items() if other != name):
                message = _both(f"patch {thing}", loser, name, "loads later")
                yield replace(place.problem(message, key), mod=name)
            earlier.setdefault(thing, {})[name] = place.problem("", key)


def _claims(game: Game, patch: Patch) -> Iterator[tuple[str, Any, Place, str]]:
    """Each thing that a patch sets, in words, with what it writes, and the place and key."""
    library, catalog = runtime_of(game).scenes.library, runtime_of(game).tree.catalog
    for scene, document in patch.scenes.items():
        name, nodes = library.find(scene) or scene, library.blueprint(scene).nodes
        for entry in document.entries:
            cls = catalog.find(nodes[entry.path].type) if entry.path in nodes else None
            made = {"type": entry.type} if entry.type or entry.instance else {}
            for key, written in (entry.values | made).items():
                now = current_key(catalog, cls or Node, key)
                yield f'"{now}" of node "{entry.path}" in scene "{name}"', written, entry.place, key
    for owner, table in patch.defaults.items():
        former = catalog.former(catalog.find(owner) or Node)
        for key, written in table.values.items():
            yield f'the default "{former.get(key, key)}" of {owner}', written, table.place, key
    for owner, table in patch.settings.items():
        former = game.mods[owner]._edition_.manifest.former_settings if owner in game.mods else {}
        for key, written in table.values.items():
            yield f'the setting "{former.get(key, key)}" of {owner}', written, table.place, key
    for name, other in patch.assets.items():
        yield f'the asset "{name}"', other, patch.assets_place, ""


def _both(deed: str, loser: Problem, winner: str, why: str) -> str:
    return (
        f'"{loser.mod}" ({loser.file}:{loser.line}) and "{winner}" both {deed}. '
        f'"{winner}" wins, as it {why}. If that is not meant, disable one of them.'
    )
