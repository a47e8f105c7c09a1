"""The world, or one `CanvasLayer`, as a list of draws.

Each stage keeps its result until something that it depends on changes:

    shape -> style -> looks -> order -> dress (pictures and colours) -> turn (corners) -> place

A frame in which nodes only moved or turned runs one of the last two alone, and one in which
nothing changed runs none.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from graftwood.drawing.colors import Rgba
from graftwood.drawing.marks import Marks
from graftwood.drawing.quads import Floats, Indices, Quads, turned, unpacked
from graftwood.drawing.transform import Transform
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.parallax import Parallax2D
from graftwood.view.draws import UNTINTED, Bounds, Draw
from graftwood.view.finishes import UNFINISHED, Finish, Finishes
from graftwood.view.hierarchy import STYLE_WIDTH, Hierarchy, Inherited, Rows, compact
from graftwood.view.members import NOBODY, Members
from graftwood.view.pieces import Pieces, stretches
from graftwood.view.reader import NodeReader, Places, places_of

N = TypeVar("N", bound=Node2D)


class _Run:
    """Quads that are drawn one after another with one finish, and no large batch between them."""

    def __init__(self, owners: Indices, dressed: Quads, tint: Rgba) -> None:
        self.owners: Rows = compact(owners)
        self.quads, self.tint, self._drawn = dressed, tint, dressed.corners

    def turn(self, inherited: Inherited) -> None:
        corners, old = self._drawn, self.quads
        if not inherited.is_upright:
            corners = turned(corners, *inherited.axes[:, self.owners])
        self.quads = Quads(old.x, old.y, corners, old.part, old.color, old.picture)

    def place(self, x: Floats, y: Floats) -> None:
        old = self.quads
        self.quads = Quads(
            x[self.owners], y[self.owners], old.corners, old.part, old.color, old.picture
        )


class DrawLayer:
    def __init__(self, reader: NodeReader) -> None:
        self._reader = reader
        self._members = NOBODY
        self._position = np.zeros((2, 0), np.float32)
        self._style = np.zeros((0, STYLE_WIDTH), np.float32)
        self._pieces = Pieces()
        self._finishes = Finishes(reader)
        self.is_shaded = self._scrolls = False
        self._stale = np.zeros(0, bool)
        self._resting: Places | None = None
        self._inherited: Inherited | None = None
        self._order: Indices | None = None
        self._draws: tuple[object, list[Draw]] = (None, [])
        self._repieced = self._redressed = self._turned = self._moved = True

    # Taking in changes

    def reshape(self, members: Members) -> None:
        """Take the layer's nodes. Only the new ones are read."""
        before, self._members = self._members, members
        if before is not NOBODY and np.array_equal(before.facts, members.facts):
            return
        old = before.rows(members.ids)
        new = np.flatnonzero(old < 0)
        added = members.at(new)
        self._hierarchy = Hierarchy(members.rows(members.parent_ids))
        if len(before):  # a new node, at -1, gets the last row until it is read
            self._position = self._position.take(old, axis=1)
            self._style = self._style.take(old, axis=0)
        else:
            self._position = np.zeros((2, len(old)), np.float32)
            self._style = np.zeros((len(old), STYLE_WIDTH), np.float32)
        self._stale = np.append(self._stale, True)[old]
        self._pieces.renumber(old)
        self._position[:, new] = _pairs(self._reader.positions(added))
        self._style[new] = self._reader.styles(added)
        self._finishes.renumber(old)
        self._finishes.read(members, new, added)

        self._polled_rows = compact(np.flatnonzero(members.polled))
        self._polled = members.at(self._polled_rows)
        self._turning_rows = compact(np.flatnonzero(members.turning))
        self._turning = members.at(self._turning_rows)
        self._last_poll, self._resting = b"", None
        self._inherited = None
        self._repieced = True

    def update(self, marks: Marks) -> None:
        reader, members = self._reader, self._members
        if self._polled:
            self._poll()
        if marks.moved and (found := members.among(marks, "moved")):
            rows, nodes = found
            self._position[0][rows], self._position[1][rows] = _pairs(reader.positions(nodes))
            self._moved = True
        is_wrong = reader.has_problems  # then `turn` reads whole styles
        has_turned = self._turning and reader.turn(self._style, self._turning_rows, self._turning)
        if marks.turned and (found := members.among(marks, "turned")):
            has_turned = reader.turn(self._style, *found) or has_turned
        if has_turned and (is_wrong or reader.has_problems or self._is_sorting()):
            self._inherited = None
        if marks.restyled and (found := members.among(marks, "restyled")):
            self._style[found[0]] = reader.styles(found[1])
            self._inherited = None
        if marks.refinished and (found := members.among(marks, "refinished")):
            self._redressed |= self._finishes.read(members, *found)
        repaint = restyled = self._inherited is None
        if marks.redraw and (found := members.among(marks, "redraw")):
            self._stale[found[0]] = repaint = True
        if self._inherited is None:
            self._inherited = Inherited(self._hierarchy, self._style)
            self._redressed = self._moved = True
        elif has_turned:
            self._moved |= self._inherited.has_turned_parents
            self._inherited.turn()
            self._moved |= self._inherited.has_turned_parents
            self._turned = True
        if repaint and len(rows := (self._stale & self._inherited.shown).nonzero()[0]):
            self._repaint(rows)
        if restyled or self._repieced or self._redressed or self._turned or self._moved:
            self._arrange(self._inherited, restyled)

    def _poll(self) -> None:
        """Read the nodes that move untold. While all rest, their very numbers stay the same."""
        places = places_of(self._polled)
        if self._resting and not self._reader.has_problems:
            with suppress(ValueError):  # an array for a number
                if places == self._resting:
                    return
        poll = self._reader.positions(self._polled, places)
        self._resting = places if poll == self._last_poll else None
        if poll != self._last_poll:
            self._position[:, self._polled_rows] = _pairs(poll)
            self._last_poll, self._moved = poll, True

    def _is_sorting(self) -> bool:
        return bool(self._inherited and self._inherited.sorts)

    def _repaint(self, rows: Indices) -> None:
        self._stale[rows] = False
        looks = self._reader.looks(self._members.at(rows))
        reshaped, rewritten = self._pieces.put(rows, looks)
        self._repieced |= reshaped
        self._redressed |= rewritten
        self._draws = (None, [])

    # Working out the draws

    def _arrange(self, inherited: Inherited, restyled: bool) -> None:
        if self._repieced:
            first, counts = self._pieces.first, self._pieces.counts
            self._numbers = stretches(first, counts)
            self._owner = np.repeat(np.arange(len(counts)), counts)
        resort = self._repieced or restyled
        if resort:
            self._shown = np.flatnonzero(inherited.shown[self._owner])
            origins = self._pieces.origins[self._numbers[self._shown]]
            self._keys = inherited.sort_keys(self._owner[self._shown], origins)
        if self._moved:
            self._x, self._y = inherited.place(*self._position)
        if resort or (self._moved and self._keys.follows_y):
            order = self._shown[self._keys.order(self._y)]
            if self._repieced or self._order is None or not np.array_equal(order, self._order):
                self._order, self._redressed = order, True
        assert self._order is not None
        if self._redressed:
            self._runs = self._dress(inherited, self._order)
        for run, _ in self._runs:
            if isinstance(run, _Run) and (self._redressed or self._turned):
                run.turn(inherited)
            if isinstance(run, _Run) and (self._redressed or self._moved):
                run.place(self._x, self._y)
        self._repieced = self._redressed = self._turned = self._moved = False
        self._draws = (None, [])

    def _dress(self, inherited: Inherited, order: Indices) -> list[tuple[_Run | int, Finish]]:
        """The runs of quads in drawing order, with the number of each large batch's piece."""
        numbers = self._numbers[order]
        sizes = self._pieces.sizes[numbers]
        ends, rows = sizes.cumsum(), stretches(self._pieces.starts[numbers], sizes)
        owners = np.repeat(whose := self._owner[order], sizes)
        quads = unpacked(self._pieces.quads(rows))
        corners, color = quads.corners, quads.color
        if inherited.is_tinted:
            color = color * inherited.color.take(owners, axis=0)

        changes = dict(
            self._finishes.stretches(self._members, self._hierarchy, whose, inherited.color)
        )
        self.is_shaded = any(finish.shader for finish in changes.values())
        self._scrolls = any(finish.parallax is not None for finish in changes.values())
        cuts = sorted({*np.flatnonzero(sizes == 0).tolist(), *changes})
        stops = [*(ends[cuts] - sizes[cuts]).tolist(), len(rows)]
        runs: list[tuple[_Run | int, Finish]] = []
        start, finish = 0, UNFINISHED
        for stop, cut in zip(stops, [*cuts, -1], strict=True):
            if stop > start:
                ink, tint = color, UNTINTED
                if finish.shader:  # which sees the colours drawn, and is tinted afterwards
                    ink, tint = quads.color, tuple(inherited.color[owners[start]].tolist())
                columns: list[NDArray[Any]] = [quads.x, quads.y, corners, quads.part, ink]
                run = Quads(*(column[start:stop] for column in [*columns, quads.picture]))
                runs.append((_Run(owners[start:stop], run, tint), finish))
            start, finish = stop, changes.get(cut, finish)
            if cut >= 0 and not sizes.item(cut):
                runs.append((order.item(cut), finish))
        return runs

    def draws(self, to_window: Transform, view: Bounds) -> list[Draw]:
        """`view` is what can be seen, in the window."""
        if self._draws[0] != (to_window, view) or self._scrolls:
            self._draws = (to_window, view), list(self._in_view(to_window, view))
        return self._draws[1]

    def placed(self, nodes: Sequence[N]) -> Iterator[tuple[N, Transform, list[float]]]:
        """Those that are in this layer and visible, with their global transforms and tints."""
        inherited = self._inherited
        assert inherited
        rows = self._members.rows(np.array([node._id_ for node in nodes], np.intp))
        chosen = np.flatnonzero(np.append(inherited.shown, False)[rows])
        rows = rows[chosen]
        places = np.vstack([inherited.axes[:, rows], self._x[rows], self._y[rows]]).T.tolist()
        tints = inherited.color[rows].tolist()
        for index, place, tint in zip(chosen.tolist(), places, tints, strict=True):
            yield nodes[index], Transform(*place), tint

    def _in_view(self, to_window: Transform, view: Bounds) -> Iterator[Draw]:
        inherited, pictures, last = self._inherited, self._reader.pictures, None
        assert inherited
        copies: dict[Parallax2D | None, list[Transform]] = {None: [to_window]}
        for run, finish in self._runs:
            if (scroller := finish.parallax) is not None and scroller not in copies:
                copies[scroller] = self._copies(scroller, to_window, view)
            for outer in copies[scroller]:
                if isinstance(run, _Run):
                    yield Draw(run.quads, outer, run.tint, finish)
                    continue
                found, row = self._pieces.pieces[self._numbers[run]].batch, self._owner.item(run)
                assert found
                batch, inner = found
                if (row, inner, outer) != last:  # the rows of a map all share this
                    last, (a, b, c, d) = (row, inner, outer), inherited.axes[:, row].tolist()
                    node = Transform(a, b, c, d, self._x.item(row), self._y.item(row))
                    transform, seen = inner.then(node).then(outer), None
                    color = tuple(inherited.color[row].tolist())
                quads: Quads | None = batch._quads_(pictures)
                if quads and batch._cull_:
                    seen = seen or transform.inverse().bounds(*view)
                    quads = quads.within(*seen)
                if quads:
                    yield Draw(quads, transform, color, finish)

    def _copies(self, node: Parallax2D, to_window: Transform, view: Bounds) -> list[Transform]:
        try:
            copies = node._copies_(to_window, view)
        except Exception as error:
            self._reader.wrong(node, "scroll", error)
            return [to_window]
        self._reader.clear_problem(node, "scroll")
        return copies


def _pairs(packed: bytes) -> Floats:
    return np.frombuffer(packed, np.float32).reshape(2, -1)
