"""Tell the player why something could not be done."""

from collections.abc import Iterator
from contextlib import contextmanager

from graftwood import Game, GraftwoodError
from graftwood.player import ModManager
from mods.menus import Menus


@contextmanager
def attempt(game: Game, about: str = "") -> Iterator[ModManager]:
    try:
        yield ModManager(game)
    except GraftwoodError as error:
        reason = error.problem.message
        text = f"{about}: {reason}" if about else reason[:1].upper() + reason[1:]
        game.autoload(Menus).ask(game.tr("Nothing was changed"), text)
