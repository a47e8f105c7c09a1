"""Warn of a misspelt emote, cue or condition. Any name is allowed, so only a near miss is one."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from graftwood import Game, Problem
from graftwood.kit import calling_mods, load_sheet, report, typo_of

if TYPE_CHECKING:
    from graftwood.overworld.world import Overworld

_LACKS = {
    "emote": "the world's `emotes` sheet has no clip",
    "cue": "the world's `sounds` has no cue",
    "condition": "no hook has the condition",
}
_CONDITION_HOOKS = ("resists_condition", "on_condition_added", "do_condition", "on_condition_ended")


def emotes(game: Game, world: "Overworld") -> list[str]:
    is_there = world.emotes and game.assets.exists(world.emotes)
    sheet = load_sheet(game, world.emotes) if is_there else None
    return list(sheet.tracks) if sheet else ["alert", "question"]


def conditions(game: Game) -> list[str]:
    keys = (key for name in _CONDITION_HOOKS for key in getattr(game.hook, name).keys)
    return [key for key in keys if isinstance(key, str)]


def misspelling(kind: str, name: object, known: Iterable[str]) -> str:
    """The warning for `name`, or nothing."""
    close = typo_of(name, known) if isinstance(name, str) and name else None
    return f'{_LACKS[kind]} "{name}". Did you mean "{close}"?' if close else ""


def check(game: Game, kind: str, name: object, known: Iterable[str]) -> None:
    """Warn at the line of the mod that is calling."""
    if message := misspelling(kind, name, known):
        mod, (file, line) = next(iter(calling_mods().items()), (None, (None, None)))
        problem = Problem(message, mod, file, line, code="unknown-name", warning=True)
        report(game, problem, key=(file, line, name))
