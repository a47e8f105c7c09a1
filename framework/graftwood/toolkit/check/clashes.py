"""Places where two mods want the same thing, and load order decides."""

from collections.abc import Iterator
from dataclasses import replace

from graftwood.base.problems import Problem
from graftwood.game import Game, runtime_of
from graftwood.hooks.markers import Implementation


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
    claims: dict[str, dict[str, Problem]] = {}
    for name, mod in game.mods.items():
        for thing, place, key in mod._edition_.patch.claims():
            claims.setdefault(thing, {})[name] = place.problem("", key)
    for thing, places in claims.items():
        *losers, winner = places
        for loser in losers:
            message = _both(f"patch {thing}", places[loser], winner, "loads later")
            yield replace(places[winner], message=message, mod=winner)


def _both(deed: str, loser: Problem, winner: str, why: str) -> str:
    return (
        f'"{loser.mod}" ({loser.file}:{loser.line}) and "{winner}" both {deed}. '
        f'"{winner}" wins, as it {why}. If that is not meant, disable one of them.'
    )
