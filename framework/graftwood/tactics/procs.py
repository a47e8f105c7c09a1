"""Call the battle's hooks so that no mod can stall it.

An event may raise events, so a chain that will not end is cut off. A question's answer is used
in sums and look-ups, so one of the wrong kind is reported and ignored.
"""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from graftwood import Game, GraftwoodError, Problem
from graftwood.kit import as_frame, calling_mods, report
from graftwood.tactics.cells import is_cell

if TYPE_CHECKING:
    from graftwood.tactics.battle import Battle

MAX_DEPTH = 40
"""How many events may be under way inside each other."""
MAX_EVENTS = 5000
"""How many events one event may lead to."""

Keys = tuple[type, ...]


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and math.isfinite(value)


def _is_cost(value: Any) -> bool:
    return value == math.inf or (is_number(value) and value >= 0 and value == int(value))


def need_count(value: int, what: str, least: int = 0) -> int:
    if not is_number(value) or isinstance(value, bool) or value != int(value) or value < least:
        raise GraftwoodError(f"{what} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


COST = (_is_cost, "a whole number of points, 0 or more, or math.inf")
NUMBER = (is_number, "a number")
CELL = (is_cell, "a cell, such as `cell + direction`")
YES_OR_NO = (lambda value: isinstance(value, bool), "True or False")


def ask(game: "Game", name: str, keys: Keys, default: Any, /, **arguments: Any) -> Any:
    """The answer to a question, or `default` where there is none that makes sense."""
    hook = getattr(game.hook, name)
    answer = hook(key=keys, **arguments) if hook.is_heard(keys) else None
    return default if answer is None else answer


class Procs:
    """Raises one battle's events. Between frames it holds nothing that matters."""

    def __init__(self) -> None:
        self.raised = 0
        self._depth = 0
        self._first = 0
        self._cut = False

    def fire(
        self,
        battle: "Battle",
        name: str,
        keys: Keys,
        only_while: Callable[[], bool] | None = None,
        /,
        **arguments: Any,
    ) -> None:
        game = battle.game
        if not self._depth:
            self._first, self._cut = self.raised, False
        if not self._cut and (self._depth >= MAX_DEPTH or self.raised - self._first >= MAX_EVENTS):
            self._cut = True
            _report_loop(game, name)
        if self._cut:
            return
        self.raised += 1
        self._depth += 1
        try:
            with as_frame(game):
                getattr(game.hook, name)(
                    key=keys, only_while=only_while, battle=battle, **arguments
                )
        finally:
            self._depth -= 1


def _report_loop(game: "Game", hook: str) -> None:
    places = calling_mods()
    mods = sorted(places)
    message = (
        f"procs of {' and '.join(mods) or 'some mods'} keep setting each other off, so the chain "
        f'was cut at "{hook}". Have one check what caused its event, and ignore its own work.'
    )
    place = (mods[0], *places[mods[0]]) if mods else (None, None, None)
    report(game, Problem(message, *place, code="endless-chain"), mods, key=("procs", *mods))
