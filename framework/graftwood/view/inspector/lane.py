"""The selected brain on the timeline: a row of its states, a row of its leaves, and their ghost."""

import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple

from imgui_bundle import ImVec2, imgui

from graftwood.ai.branches import FAILURE, RUNNING, SUCCESS
from graftwood.scene.clock import FPS
from graftwood.view.inspector import look
from graftwood.view.inspector.session import Session
from graftwood.view.inspector.thoughts import Thought, account

ROW = 17
STATES = ("#3b6ea5", "#8a5aa8", "#a8672f", "#2f8586", "#a04a72", "#66792f", "#5b5fc0", "#7a6a55")
FAILED = "#a83238"
_LEAVES = {RUNNING: look.RAISED, SUCCESS: "#2b5f47", FAILURE: FAILED, None: look.WELL}
_SNAP = 5
_MOST_SAMPLES = 1200


class LaneRun(NamedTuple):
    """Frames that are alike. `first` is the tick on which they began."""

    first: int
    last: int
    words: str
    color: str


class Lane:
    def __init__(self, session: Session, x_of: Callable[[float], float]) -> None:
        self._session, self._x_of = session, x_of
        self._colors: dict[str, str] = {}
        self._starts: list[int] = []

    @property
    def height(self) -> int:
        return ROW * (2 + bool(self._earlier)) + 1 if self._session.thoughts.node_path else 0

    @property
    def _earlier(self) -> dict[int, Thought]:
        path, thoughts = self._session.ghosts.earlier_thoughts
        return thoughts if path == self._session.thoughts.node_path else {}

    def snapped(self, tick: int, x: float) -> int:
        """A click near the start of a state, or of a leaf, means that very frame."""
        nearest = min(self._starts, key=lambda start: abs(self._x_of(start) - x), default=tick)
        return nearest if abs(self._x_of(nearest) - x) <= _SNAP else tick

    def draw(self, paint: imgui.ImDrawList, top: float, first: int) -> None:
        self._starts = []
        if not self.height:
            return
        session, span = self._session, self._session.transport.repeated
        ticks = range(first, session.timeline.history.end + 1)
        states = list(_runs(session.thoughts.ticks, ticks, self._state))
        leaves = list(_runs(session.thoughts.ticks, ticks, _leaf))
        self._starts = [run.first for run in (*states, *leaves)]
        self._row(paint, top + 1, states, 1)
        self._row(paint, top + 1 + ROW, leaves, 1)
        if self._earlier and span:
            runs = _runs(self._earlier, range(span.start.tick + 1, span.end + 1), self._ghost)
            self._row(paint, top + 1 + 2 * ROW, list(runs), 0.5)
            corner = ImVec2(self._x_of(span.start.tick) - 44, top + 1 + 2 * ROW)
            paint.add_text(corner, look.packed(look.GHOST), "before")

    def explain(self, tick: int, top: float) -> None:
        """The tip for the frame under the mouse."""
        mouse = imgui.get_mouse_pos()
        tick, is_ghost = self.snapped(tick, mouse.x), mouse.y > top + 2 * ROW + 1
        thoughts = self._earlier if is_ghost else self._session.thoughts.ticks
        thought = thoughts.get(tick)
        if thought is None:
            look.tip("Not traced. A pause fills in what today's code has played.")
        elif imgui.begin_tooltip():
            ago = (self._session.timeline.history.end - tick) / FPS
            look.text(thought.state or "no state", look.ACCENT)
            imgui.same_line()
            look.text(f"{ago:.2f} s ago{', before the edit' * is_ghost}", look.DIM)
            for line in account(thoughts, tick):
                look.text(line[:160])
            imgui.end_tooltip()

    def _state(self, thought: Thought) -> tuple[str, str]:
        if not thought.state:
            return "", look.WELL
        if thought.state not in self._colors:
            self._colors[thought.state] = STATES[len(self._colors) % len(STATES)]
        return thought.state, self._colors[thought.state]

    def _ghost(self, thought: Thought) -> tuple[str, str]:
        """One row has to say both."""
        if thought.outcome is FAILURE:
            return f"{thought.state}: {_leaf(thought)[0]}", FAILED
        return self._state(thought)

    def _row(self, paint: imgui.ImDrawList, top: float, runs: list[LaneRun], alpha: float) -> None:
        def corners(first: int, last: int) -> tuple[ImVec2, ImVec2]:
            left, right = round(self._x_of(first)), round(self._x_of(last + 1))
            return ImVec2(left, top), ImVec2(max(right - 1, left + 1), top + ROW - 1)

        for run in runs:
            paint.add_rect_filled(*corners(run.first, run.last), look.packed(run.color, alpha))
        for run in labels_of(runs):
            start, end = corners(run.first, run.last)
            if end.x - start.x > 15:
                paint.push_clip_rect(start, end, True)
                ink = look.packed(look.INK, (1 + alpha) / 2)
                paint.add_text(ImVec2(start.x + 4, top), ink, look.printable(run.words))
                paint.pop_clip_rect()


def labels_of(runs: list[LaneRun]) -> list[LaneRun]:
    """Words may go on over idle frames, so that a turn of a single frame can be read."""
    labels: list[LaneRun] = []
    before = ""
    for run in runs:
        if labels and labels[-1].last + 1 == run.first and (not run.words or run.words == before):
            labels[-1] = labels[-1]._replace(last=run.last)
        elif run.words:
            labels.append(run)
        before = run.words
    return labels


def _leaf(thought: Thought) -> tuple[str, str]:
    name = thought.leaf.name if thought.leaf else ""
    return name + " fails" * (thought.outcome is FAILURE), _LEAVES[thought.outcome]


def _runs(
    thoughts: dict[int, Thought], ticks: range, show: Callable[[Thought], tuple[str, str]]
) -> Iterator[LaneRun]:
    stride = len(ticks) // _MOST_SAMPLES + 1
    ticks = ticks[-ticks.start % stride :: stride]
    for shown, group in itertools.groupby(ticks, lambda t: t in thoughts and show(thoughts[t])):
        if isinstance(shown, tuple):
            alike = list(group)
            yield LaneRun(alike[0], alike[-1] + ticks.step - 1, *shown)
