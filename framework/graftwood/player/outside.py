"""What the classes of this package share: each call is a question that a recording keeps."""

from collections.abc import Callable
from typing import Any

from graftwood.game import Game, runtime_of

MOST_LETTERS = 40


def tidy_name(name: str) -> str:
    """Of a save or a profile: one short line."""
    letters = (c if c.isprintable() else " " for c in str(name)[: 10 * MOST_LETTERS])
    return " ".join("".join(letters).split())[:MOST_LETTERS].rstrip()


class Outside:
    def __init__(self, game: Game) -> None:
        self._game, self._runtime = game, runtime_of(game)

    def _ask(self, question: str, function: Callable[[], Any], changes: bool = False) -> Any:
        """Reading a large file is no hang of the mod that asked."""
        with self._runtime.faults.running.excused():
            return self._runtime.answers.ask(question, function, changes)

    def _do(self, deed: str, function: Callable[[], Any]) -> Any:
        return self._ask(deed, function, changes=True)
