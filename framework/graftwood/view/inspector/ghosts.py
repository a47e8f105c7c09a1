"""Where each node went in a loop, before an edit and after it, and where the two first part.

Places are noted only while a loop is marked.
"""

import math
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graftwood.ai.mind import minds_of
from graftwood.base.faults import CAUGHT, explain
from graftwood.nodes.camera import Camera2D
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.ui.control import Control
from graftwood.scene.clock import FPS
from graftwood.timeline.transport import Span, Transport
from graftwood.view.inspector.probes import full_path
from graftwood.view.inspector.thoughts import Thought, ThoughtLog

MOST_NODES, MOST_FRAMES = 500, 60 * FPS
_APART = 0.01
"""Pixels."""
_ONE_DRAG = 0.5
"""Seconds. Edits of a field that follow each other faster are one edit."""


class Places(NamedTuple):
    """The global positions on one frame."""

    rows: dict[str, int]
    points: NDArray[np.float64]

    def of(self, path: str) -> list[float] | None:
        return self.points[self.rows[path]].tolist() if path in self.rows else None


Take = dict[int, Places]
"""One version of a loop, by tick."""


class Ghosts:
    def __init__(self, transport: Transport, thoughts: ThoughtLog) -> None:
        self._transport, self._timeline, self._thoughts = transport, transport.timeline, thoughts
        self._tree = transport.runtime.tree
        self.earlier: Take = {}
        self.now: Take = {}
        self.parted: dict[str, tuple[int, int]] = {}
        """By a node's path, the first tick on which it is elsewhere, and that frame's number."""
        self.earlier_thoughts: tuple[str | None, dict[int, Thought]] = (None, {})
        """The path of the node that was traced then, and what it thought."""
        self._ticks = range(0)
        self._outgoing: Take = {}
        self._outgoing_thoughts: tuple[str | None, dict[int, Thought]] = (None, {})
        self._edited_at = 0.0
        self._listed: object = None
        self._nodes: list[Node2D] = []
        self._rows: dict[str, int] = {}

    def listen(self, listening: bool) -> None:
        transport, timeline = self._transport, self._timeline
        pairs: tuple[tuple[list[Any], object], ...] = (
            (timeline.on_frame, self._note),
            (timeline.on_forget, self._forget),
            (transport.before_replay, self._finish_take),
            (transport.on_replay, self._begin_take),
        )
        for listeners, own in pairs:
            listeners.append(own) if listening else listeners.remove(own)
        self._keep_to(None)

    @property
    def first_parting(self) -> tuple[int, int, str] | None:
        """The tick, the frame's number and the node's path."""
        return min(((*when, path) for path, when in self.parted.items()), default=None)

    @property
    def is_whole(self) -> bool:
        """Whether today's version has been played to the end."""
        return len(self.now) == len(self._ticks)

    def update(self) -> None:
        """The ghosts go with their loop."""
        self._keep_to(self._transport.repeated)

    def trail(self, take: Take, path: str, most: int) -> list[list[float]]:
        """The points that a node passed, thinned out to about `most`."""
        ticks = [tick for tick in self._ticks if tick in take]
        ticks = ticks[:: len(ticks) // most + 1] + ticks[-1:]
        return [point for tick in ticks if (point := take[tick].of(path)) is not None]

    def _keep_to(self, span: Span | None) -> None:
        ticks = range(span.start.tick + 1, span.end + 1)[:MOST_FRAMES] if span else range(0)
        if ticks != self._ticks:
            self._ticks, self.earlier, self.now, self._outgoing, self.parted = ticks, {}, {}, {}, {}
            self.earlier_thoughts = self._outgoing_thoughts = None, {}
            self._listed, self._nodes, self._rows = None, [], {}

    def _note(self) -> None:
        self.update()
        if (tick := self._timeline.tick) not in self._ticks or tick in self.now:
            return
        if self._listed is not self._tree.index:
            self._list_nodes()
        try:
            points = np.array([node.global_position for node in self._nodes], float).reshape(-1, 2)
        except CAUGHT as error:  # the view reports a node that cannot be placed
            explain(error)
            return
        self.now[tick] = places = Places(self._rows, points)
        if tick in self.earlier:
            for path in _apart(self.earlier[tick], places):
                when = tick, self._tree.frame
                self.parted[path] = min(self.parted.get(path, when), when)

    def _list_nodes(self) -> None:
        index = self._listed = self._tree.index
        nodes = [n for n in index.of_type(Node2D) if not isinstance(n, Control | Camera2D)]
        if len(nodes) > MOST_NODES:
            nodes.sort(key=lambda node: not (hasattr(node, "_inspect") or minds_of(node)))
        self._nodes = nodes[:MOST_NODES]
        rows = {full_path(node): row for row, node in enumerate(self._nodes)}
        self._rows = self._rows if rows == self._rows else rows

    def _forget(self) -> None:
        now = self._timeline.tick
        self.now = {tick: places for tick, places in self.now.items() if tick <= now}
        self.parted = {path: when for path, when in self.parted.items() if when[0] <= now}

    def _finish_take(self, span: Span) -> None:
        """See the rest of the version that is about to go, if it has been played before."""
        timeline, thoughts = self._timeline, self._thoughts
        self._keep_to(span)
        if self._ticks and not self.is_whole and self._ticks[-1] <= timeline.known:
            timeline.go(span.start)
            if timeline.base and timeline.base.code == timeline.code:
                timeline.play_on(self._ticks[-1])
        self._outgoing = dict(self.now) if self.is_whole else {}
        self._outgoing_thoughts = thoughts.node_path, dict(thoughts.ticks)

    def _begin_take(self) -> None:
        """A version that never got to the end, such as one that was rolled back, is no ghost."""
        is_reload, last = self._timeline.base is None, self._edited_at
        self._edited_at = 0.0 if is_reload else time.monotonic()
        if self._outgoing and (is_reload or self._edited_at - last > _ONE_DRAG):
            self.earlier, self.earlier_thoughts = self._outgoing, self._outgoing_thoughts
        self.now, self.parted, self._outgoing = {}, {}, {}


def _apart(before: Places, after: Places) -> Iterator[str]:
    """The nodes that are elsewhere, or in only one of the two."""
    if before.rows == after.rows:
        differs = np.hypot(*(before.points - after.points).T) > _APART
        if differs.any():
            yield from (path for path, row in after.rows.items() if differs[row])
        return
    for path in before.rows | after.rows:
        old, new = before.of(path), after.of(path)
        if old is None or new is None or math.dist(old, new) > _APART:
            yield path
