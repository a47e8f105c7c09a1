"""Call the battle's hooks so that no mod can stall it.

An event may raise events, so a chain that will not end is cut off. A question's answer is used
in sums and look-ups, so one of the wrong kind is reported and ignored.
"""

import math
import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from graftwood.base.ownership import frame_owner
from graftwood.base.problems import GraftwoodError, Problem
from graftwood.hooks.dispatch import _Chain, _Link
from graftwood.hooks.validation import refusal
from graftwood.tactics.cells import is_cell

if TYPE_CHECKING:
    from types import FrameType

    from graftwood.game import Game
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


Check = tuple[Callable[[Any], bool], str]
_COST: Check = (_is_cost, "a whole number of points, 0 or more, or math.inf")
_NUMBER: Check = (is_number, "a number")
_YES_OR_NO: Check = (lambda value: isinstance(value, bool), "True or False")
_ANSWERS: dict[str, Check] = {
    "cost_to_leave": _COST,
    "cost_to_enter": _COST,
    "slide_to": (is_cell, "a cell, such as `cell + direction`"),
    "blocks_sight": _YES_OR_NO,
    "can_target": _YES_OR_NO,
    "can_act": _YES_OR_NO,
    "modify_stat": _NUMBER,
    "modify_damage_taken": _NUMBER,
    "modify_damage_dealt": _NUMBER,
    "limit_damage": _NUMBER,
}


class _CheckedChain(_Chain):
    """A chain whose every answer is checked, so that none trips the implementation after it."""


def ask(game: "Game", name: str, keys: Keys, default: Any, /, **arguments: Any) -> Any:
    """The answer to a question, or `default` where there is none that makes sense."""
    hook = getattr(game.hook, name)
    chain = hook._chains.get(keys)
    if type(chain) is not _CheckedChain:
        wrappers, links = chain or hook._chain(keys)
        links = [link._replace(call=partial(_checked_call, game, link)) for link in links]
        chain = hook._chains[keys] = _CheckedChain(wrappers, links)
    if not chain.links and not chain.wrappers:
        return default
    answer = hook(key=keys, **arguments)
    if chain.wrappers:
        answer = _checked(game, chain.wrappers[0], answer)
    return default if answer is None else answer


def _checked_call(game: "Game", link: _Link, arguments: dict[str, Any]) -> Any:
    return _checked(game, link, link.call(arguments))


def _checked(game: "Game", link: _Link, answer: Any) -> Any:
    name = link.impl.hook
    is_sound, wanted = _ANSWERS[name]
    if answer is None or is_sound(answer):
        return answer
    message = f'"{name}" answered {answer!r:.40}, which was ignored. Return {wanted}, or None.'
    problem = refusal(link.function, link.impl.mod, message).problem
    game._tree.problems.add(problem, key=(problem.file, problem.line))
    return None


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
            with game._tree.faults.running:
                getattr(game.hook, name)(
                    key=keys, only_while=only_while, battle=battle, **arguments
                )
        finally:
            self._depth -= 1


def _report_loop(game: "Game", hook: str) -> None:
    places: dict[str, tuple[str, int]] = {}
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_code.co_name != "_resume":
        if mod := frame_owner(frame):
            places.setdefault(mod, (frame.f_code.co_filename, frame.f_lineno))
        frame = frame.f_back
    mods = sorted(places)
    message = (
        f"procs of {' and '.join(mods) or 'some mods'} keep setting each other off, so the chain "
        f'was cut at "{hook}". Have one check what caused its event, and ignore its own work.'
    )
    problem = Problem(message, mods[0], *places[mods[0]]) if mods else Problem(message)
    game._tree.problems.add(problem, mods, key=("procs", *mods))
