"""The world, or one `CanvasLayer`, as a list of draws.

Each stage keeps its result until something that it depends on changes:

    shape -> style -> looks -> order -> dress (corners and colours) -> place (positions)

A frame in which nodes only moved runs the last stage alone, and one in which nothing changed
runs none.
"""

from collections.abc import Iterator
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graftwood.drawing.colors import Rgba
from graftwood.drawing.marks import Marks
from graftwood.drawing.quads import Floats, Indices, Quads, turned, unpacked
from graftwood.drawing.transform import Transform
from graftwood.nodes.node2d import Node2D
from graftwood.scene.node import Node
from graftwood.view.hierarchy import STYLE_WIDTH, Hierarchy, Inherited, Rows, compact, upright
from graftwood.view.reader import Look, Reader

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_PATCHED = 16
"""With this many repaints and an eighth of all nodes, listing every piece again is quicker."""

_ROW = 17
_ROW_BYTES = 4 * _ROW


class Draw(NamedTuple):
    """One instanced draw call. `transform` leads to the window's pixels."""

    quads: Quads
    transform: Transform
    color: Rgba = (1.0, 1.0, 1.0, 1.0)


class _Run:
    """Quads that are drawn one after another with no large batch between them."""

    def __init__(self, owners: Indices, dressed: Quads) -> None:
        self.owners: Rows = compact(owners)
        self.quads = dressed

    def place(self, x: Floats, y: Floats) -> None:
        old = self.quads
        self.quads = Quads(
            x[self.owners], y[self.owners], old.corners, old.part, old.color, old.picture
        )


class Layer:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._nodes: list[Node2D] = []
        self._parents: list[Node | None] | None = None
        self._rows: dict[Any, int] = {}
        self._position = np.zeros((2, 0), np.float32)
        self._style = np.zeros((0, STYLE_WIDTH), np.float32)
        self._looks: list[Look] = []
        self._stale = np.zeros(0, bool)
        self._inherited: Inherited | None = None
        self._order: Indices | None = None
        self._draws: tuple[object, list[Draw]] = (None, [])
        self._repieced = self._redressed = self._moved = True

    # Taking in changes

    def reshape(self, nodes: list[Node2D]) -> None:
        """Take the layer's nodes in tree order. Only the new ones are read."""
        parents = [node._parent for node in nodes]
        if nodes == self._nodes and parents == self._parents:
            return
        count, before = len(nodes), list(map(self._rows.get, nodes, repeat(-1)))
        old = np.array(before, np.intp)
        new = np.flatnonzero(old < 0)
        added = [nodes[row] for row in new.tolist()]
        self._nodes, self._parents = nodes, parents
        self._rows = dict(zip(nodes, range(count), strict=True))
        self._hierarchy = Hierarchy(
            np.fromiter(map(self._rows.get, parents, repeat(-1)), np.intp, count)
        )
        # Row -1, where a new node's `old` points, is a spare one.
        self._position = np.pad(self._position, ((0, 0), (0, 1))).take(old, axis=1)
        self._style = np.pad(self._style, ((0, 1), (0, 0))).take(old, axis=0)
        self._stale = np.append(self._stale, True)[old]
        self._looks = list(map([*self._looks, ()].__getitem__, before))
        self._position[:, new] = _pairs(self._reader.positions(added))
        self._style[new] = self._reader.styles(added)

        classes: set[type[Node2D]] = set(map(type, nodes))
        silent = {cls for cls in classes if cls._moves_silently()}
        polled = [row for row, node in enumerate(nodes) if type(node) in silent] if silent else []
        self._polled = [nodes[row] for row in polled]
        self._polled_rows = compact(np.array(polled, np.intp))
        self._last_poll = b""
        self._inherited = None
        self._repieced = True

    def update(self, marks: Marks) -> None:
        reader = self._reader
        if self._polled and (poll := reader.positions(self._polled)) != self._last_poll:
            self._position[:, self._polled_rows] = _pairs(poll)
            self._last_poll, self._moved = poll, True
        if marks.moved and (found := self._mine(marks.moved)):
            self._position[:, found[1]] = _pairs(reader.positions(found[0]))
            self._moved = True
        if marks.restyled and (found := self._mine(marks.restyled)):
            self._style[found[1]] = reader.styles(found[0])
            self._inherited = None
        repaint = self._inherited is None
        if marks.redraw and (found := self._mine(marks.redraw)):
            self._stale[found[1]] = repaint = True
        restyled = self._inherited is None
        if self._inherited is None:
            self._inherited = Inherited(self._hierarchy, self._style)
            self._redressed = self._moved = True
        if repaint:
            self._repaint(np.flatnonzero(self._stale & self._inherited.shown))
        if restyled or self._repieced or self._redressed or self._moved:
            self._arrange(self._inherited, restyled)

    def _mine(self, marked: dict[Node, None]) -> tuple[list[Any], list[int]] | None:
        rows = self._rows
        nodes = [node for node in marked if node in rows]
        return (nodes, [rows[node] for node in nodes]) if nodes else None

    def _repaint(self, rows: Indices) -> None:
        """Run `_draw` again. A look of the same shape as the last is written over it."""
        self._stale[rows] = False
        if len(rows) > _PATCHED + len(self._nodes) // 8:
            self._repieced = True
        looks, nodes, look = self._looks, self._nodes, self._reader.look
        for row in rows.tolist():
            old, looks[row] = looks[row], look(nodes[row])
            new = looks[row]
            if self._repieced or old is new:
                continue
            self._draws = (None, [])
            if _shape(old) != _shape(new):
                self._repieced = True
                continue
            for index, piece in enumerate(new, self._first_piece[row]):
                before, self._pieces[index] = self._pieces[index], piece
                if piece.quads != before.quads:
                    start = int(self._starts[index]) * _ROW_BYTES
                    self._table[start : start + len(piece.quads)] = piece.quads
                    self._redressed = True

    # Working out the draws

    def _arrange(self, inherited: Inherited, restyled: bool) -> None:
        if self._repieced:
            self._list_pieces()
        resort = self._repieced or restyled
        if resort:
            self._shown = np.flatnonzero(inherited.shown[self._owner])
            self._keys = inherited.sort_keys(self._owner[self._shown], self._origin[self._shown])
        if self._moved:
            self._x, self._y = inherited.place(*self._position)
        if resort or (self._moved and self._keys.follows_y):
            order = self._shown[self._keys.order(self._y)]
            if self._repieced or self._order is None or not np.array_equal(order, self._order):
                self._order, self._redressed = order, True
        assert self._order is not None
        if self._redressed:
            self._runs = self._dress(inherited, self._order)
        for run in self._runs:
            if isinstance(run, _Run):
                run.place(self._x, self._y)
        self._repieced = self._redressed = self._moved = False
        self._draws = (None, [])

    def _list_pieces(self) -> None:
        self._pieces = pieces = list(chain.from_iterable(self._looks))
        counts = np.fromiter(map(len, self._looks), np.intp, len(self._looks))
        self._first_piece: list[int] = (counts.cumsum() - counts).tolist()
        self._owner = np.repeat(np.arange(len(counts)), counts)
        self._origin = np.array([piece.sort_origin for piece in pieces], np.float32)
        rows = [piece.quads for piece in pieces]
        self._sizes = np.fromiter(map(len, rows), np.intp, len(rows)) // _ROW_BYTES
        self._starts = self._sizes.cumsum() - self._sizes
        self._table = bytearray().join(rows)

    def _dress(self, inherited: Inherited, order: Indices) -> "list[_Run | int]":
        """The runs of quads in drawing order, with the number of each large batch's piece."""
        sizes = self._sizes[order]
        ends = sizes.cumsum()
        rows = np.repeat(self._starts[order] - (ends - sizes), sizes)
        rows += np.arange(len(rows))
        owners = np.repeat(self._owner[order], sizes)
        table = np.frombuffer(self._table, np.float32).reshape(-1, _ROW)
        quads = unpacked(table.take(rows, axis=0))
        corners, color = quads.corners, quads.color
        if not upright(inherited.axes):
            corners = turned(corners, *inherited.axes.take(owners, axis=1)[:, :, None])
        if (inherited.color != 1).any():
            color = color * inherited.color.take(owners, axis=0)

        runs: list[_Run | int] = []
        start = 0
        batches = np.flatnonzero(sizes == 0)
        stops = [*ends[batches].tolist(), len(rows)]
        for stop, piece in zip(stops, [*order[batches].tolist(), None], strict=True):
            if stop > start:
                columns: list[NDArray[Any]] = [quads.x, quads.y, corners, quads.part, color]
                run = Quads(*(column[start:stop] for column in [*columns, quads.picture]))
                runs.append(_Run(owners[start:stop], run))
            if piece is not None:
                runs.append(piece)
            start = stop
        return runs

    def draws(self, to_window: Transform, view: Bounds) -> list[Draw]:
        """`view` is what can be seen, in the window."""
        if self._draws[0] != (to_window, view):
            self._draws = (to_window, view), list(self._in_view(to_window, view))
        return self._draws[1]

    def _in_view(self, to_window: Transform, view: Bounds) -> Iterator[Draw]:
        inherited, pictures, last = self._inherited, self._reader.pictures, None
        assert inherited
        for run in self._runs:
            if isinstance(run, _Run):
                yield Draw(run.quads, to_window)
                continue
            found, row = self._pieces[run].batch, self._owner.item(run)
            assert found
            batch, inner = found
            if (row, inner) != last:  # the rows of a map all share this
                last, (a, b, c, d) = (row, inner), inherited.axes[:, row].tolist()
                node = Transform(a, b, c, d, self._x.item(row), self._y.item(row))
                transform, seen = inner.then(node).then(to_window), None
                color = tuple(inherited.color[row].tolist())
            quads: Quads | None = batch._quads(pictures)
            if quads and batch._cull:
                seen = seen or transform.inverse().bounds(*view)
                quads = quads.within(*seen)
            if quads:
                yield Draw(quads, transform, color)


def _pairs(packed: bytes) -> Floats:
    return np.frombuffer(packed, np.float32).reshape(2, -1)


def _shape(look: Look) -> list[tuple[float, int]]:
    return [(piece.sort_origin, len(piece.quads)) for piece in look]
