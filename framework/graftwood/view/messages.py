"""Problems, pending swaps and notices, shown over the game. What they quote is plain text."""

import time
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from graftwood.base.problems import Problem
from graftwood.drawing.canvas import Canvas
from graftwood.drawing.pictures import Pictures
from graftwood.drawing.quads import unpacked
from graftwood.drawing.text import measure_text
from graftwood.drawing.transform import Transform
from graftwood.game import runtime_of
from graftwood.view.draws import Draw

if TYPE_CHECKING:
    from graftwood.game import Game

PROBLEM, PENDING, NOTICE = "#ff5c5c", "#ffc94d", "#6fe08a"
"""The colour of the bar beside each kind of message."""

NOTICE_SECONDS, WARNING_SECONDS = 3.0, 15.0
_PAPER, _INK = "#16121fe6", "#f4f0e8"
_MOST, _MOST_LINES, _MOST_LETTERS = 4, 5, 600
_MOST_PROBLEMS = 100
_GAP, _LINE = 3, 11


@dataclass(frozen=True)
class Card:
    color: str
    heading: str
    text: str = ""


class Messages:
    """Problems stay at the top of the window until they are fixed; news passes at the bottom."""

    def __init__(self, game: "Game") -> None:
        self._game = game
        self._seen = 0
        self._warned: dict[Problem, float] = {}
        self._told: dict[str | None, float] = {}
        self._news: list[tuple[float, Card]] = []
        self._made: tuple[object, list[Draw]] = (None, [])

    def say(self, text: str, color: str = NOTICE, seconds: float = NOTICE_SECONDS) -> None:
        self._news.append((time.monotonic() + seconds, Card(color, text)))
        del self._news[:-_MOST]

    def cards(self) -> tuple[list[Card], list[Card]]:
        """What stands at the top, and what at the bottom."""
        game, runtime = self._game, runtime_of(self._game)
        notices = runtime.problems.notices
        if not runtime.user.modder_mode:
            return self._for_player(), [card for end, card in self._news if end >= time.monotonic()]
        if notices and notices[-1].number > self._seen:
            for notice in notices:
                if notice.number > self._seen:
                    self.say(notice.text)
            self._seen = notices[-1].number
        while self._news and self._news[0][0] < time.monotonic():
            del self._news[0]
        if runtime.problems.is_empty and not (self._warned or self._news or game.pending):
            return [], []
        top = [_problem_card(problem, game.folder) for problem in self._open()[:_MOST_PROBLEMS]]
        bottom = [card for _, card in self._news]
        if game.pending:
            mods = ", ".join(game.pending)
            bottom.append(Card(PENDING, f"Reload of {mods} waits for a routine to end"))
        return top, bottom

    def _for_player(self) -> list[Card]:
        """One passing line for each mod that fails. Its files and the news are in the log."""
        runtime, now = runtime_of(self._game), time.monotonic()
        self._seen = runtime.problems.notices[-1].number if runtime.problems.notices else 0
        failing = dict.fromkeys(problem.mod for problem in runtime.problems.errors)
        self._told = {mod: self._told.get(mod, now + WARNING_SECONDS) for mod in failing}
        mods = [mod for mod, end in self._told.items() if now < end]
        if len(mods) > _MOST:
            return [Card(PROBLEM, f"{len(mods)} mods are not working. See the Mods screen.")]
        names = (f'The mod "{mod}"' if mod else "Something in this game" for mod in mods)
        return [Card(PROBLEM, f"{name} is not working. See the Mods screen.") for name in names]

    def _open(self) -> list[Problem]:
        """Errors first. A warning shows for a while, and then only in the inspector."""
        problems, now = runtime_of(self._game).problems, time.monotonic()
        self._warned = {w: self._warned.get(w, now + WARNING_SECONDS) for w in problems.warnings}
        return problems.errors + [warning for warning, end in self._warned.items() if now < end]

    def draws(self, pictures: Pictures, size: tuple[int, int]) -> list[Draw]:
        top, bottom = self.cards()
        if not top and not bottom:
            return []
        key = (top, bottom, pictures, size)
        if key != self._made[0]:
            scale = max(1, min(size[0] // 560, size[1] // 320))
            canvas, width = Canvas(pictures), max(size[0] // scale - 2 * _GAP, 40)
            y = _GAP
            for shown, card in enumerate(top):
                if shown and y * scale > size[1] / 3:
                    more = Card(PROBLEM, f"{len(self._open()) - shown} more: see the terminal")
                    _draw_card(canvas, more, y, width, 0)
                    break
                y += _draw_card(canvas, card, y, width, 0) + _GAP
            y = size[1] // scale - _GAP - _LINE - 2  # a game often has a strip of hints there
            for card in reversed(bottom):
                y -= _draw_card(canvas, card, y, width, 1) + _GAP
            rows = np.frombuffer(canvas._pieces_[0].quads, np.float32).reshape(-1, 17)
            self._made = key, [Draw(unpacked(rows), Transform(scale, 0, 0, scale))]
        return self._made[1]


@lru_cache(maxsize=_MOST_PROBLEMS)
def _problem_card(problem: Problem, folder: Path) -> Card:
    file = problem.file
    if file and Path(file).is_relative_to(folder):
        file = Path(file).relative_to(folder).as_posix()
    parts = (problem.mod and f"[{problem.mod}]", file, problem.line and f"line {problem.line}")
    heading = "  ".join(str(part) for part in parts if part)
    if problem.warning:
        return Card(PENDING, f"Warning  {heading}".strip(), problem.message)
    return Card(PROBLEM, heading or "Problem", problem.message)


def _draw_card(canvas: Canvas, card: Card, y: int, room: int, upward: int) -> int:
    """Draw a card down from `y`, or up from it, and return its height."""
    rows: list[tuple[str, float, str]] = []
    for text, color in ((card.heading, card.color), (card.text, _INK)):
        if text:
            layout = measure_text(text[:_MOST_LETTERS], width=room - 12)
            lines = zip(layout.lines[:_MOST_LINES], layout.widths, strict=False)
            rows += [(line, width, color) for line, width in lines]
    height = len(rows) * _LINE + 4
    y -= height * upward
    canvas.draw_rect((_GAP, y, max((row[1] for row in rows), default=0) + 10, height), _PAPER)
    canvas.draw_rect((_GAP, y, 2, height), card.color)
    for index, (line, _, color) in enumerate(rows):
        canvas.draw_text(line, (_GAP + 6, y + 2 + index * _LINE), color)
    return height
