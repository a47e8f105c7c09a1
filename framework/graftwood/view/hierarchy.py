"""What nodes inherit from their parents, and the order they are drawn in, as whole columns.

Row i of every array is node i in tree order. Work goes one depth at a time, so its cost in
Python follows the depth of the tree and not its size.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from graftwood.drawing.quads import Floats, Indices

ROTATION, SCALE_X, SCALE_Y, VISIBLE, Z, Y_SORT, SORT_ORIGIN, COLOR = range(8)
STYLE_WIDTH = COLOR + 4

Rows = Indices | slice

_UPRIGHT = np.array([[1], [0], [0], [1]], np.float32)


def some(values: NDArray[Any]) -> bool:
    """`values.any()`, in a third of its time on a short array."""
    return bool(np.count_nonzero(values))


def compact(rows: Indices) -> Rows:
    """A slice where rows are consecutive: NumPy then has nothing to copy."""
    if len(rows):
        first = rows.item(0)
        if rows.item(-1) == first + len(rows) - 1 and not some(rows[1:] - rows[:-1] != 1):
            return slice(first, first + len(rows))
    return rows


def _shared(rows: Indices) -> Rows:
    return rows if some(rows != (first := rows.item(0))) else slice(first, first + 1)


class Hierarchy:
    """The shape of one layer. `parent` is -1 for a node that inherits nothing."""

    def __init__(self, parent: Indices) -> None:
        self.parent = parent
        self.levels: list[tuple[Rows, Rows]] = []
        """For each depth below the roots: its rows, and their parents' rows."""
        above = np.zeros(len(parent) + 1, bool)
        above[:-1] = parent < 0
        while len(rows := above[parent].nonzero()[0]):
            self.levels.append((compact(rows), _shared(parent[rows])))
            above = np.zeros(len(above), bool)
            above[rows] = True


class Inherited:
    """Each node's style with its ancestors' applied."""

    def __init__(self, hierarchy: Hierarchy, style: Floats) -> None:
        self._hierarchy, self._style = hierarchy, style
        self.shown = style[:, VISIBLE] != 0
        self.z = style[:, Z].copy()
        self.color = style[:, COLOR:].copy()
        self.is_tinted = some(self.color != 1)
        is_hiding, is_raised = some(~self.shown), some(self.z)
        for rows, parents in hierarchy.levels:
            if is_hiding:
                self.shown[rows] &= self.shown[parents]
            if is_raised:
                self.z[rows] += self.z[parents]
            if self.is_tinted and some(self.color[parents] != 1):
                self.color[rows] *= self.color[parents]
        self.turn()
        self.sorts = self._find_sorts() if some(style[:, Y_SORT]) else []
        """For each nesting of y-sorts, outermost first: where each node's sort starts in tree
        order (its own row if it is in none), and the node that it is sorted with, or -1."""

    def turn(self) -> None:
        """Work out `axes`, as after a change to rotations alone."""
        angle, across, down = self._style[:, :VISIBLE].T.copy()
        cos, sin = np.cos(angle), np.sin(angle)
        self.axes = axes = np.array([cos * across, sin * across, -sin * down, cos * down])
        """Rows a, b, c and d of the global transforms."""
        self.is_upright = upright(axes)
        self._turned: list[bool] = []
        for rows, parents in self._hierarchy.levels:
            self._turned.append(not (self.is_upright or upright(axes[:, parents])))
            if self._turned[-1]:
                (a, b, c, d), (e, f, g, h) = axes[:, parents], axes[:, rows]
                axes[:, rows] = a * e + c * f, b * e + d * f, a * g + c * h, b * g + d * h

    @property
    def has_turned_parents(self) -> bool:
        return any(self._turned)

    def place(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """Global positions from local ones, as new arrays."""
        x, y = x.copy(), y.copy()
        for (rows, parents), turned in zip(self._hierarchy.levels, self._turned, strict=True):
            if turned:
                a, b, c, d = self.axes[:, parents]
                x[rows], y[rows] = a * x[rows] + c * y[rows], b * x[rows] + d * y[rows]
            x[rows] += x[parents]
            y[rows] += y[parents]
        return x, y

    def _find_sorts(self) -> list[tuple[Indices, Indices]]:
        own = np.arange(len(self.z))
        sorting = self._style[:, Y_SORT] != 0
        joins = np.append(sorting, False)[self._hierarchy.parent]
        starts = sorting & ~joins
        nesting = starts.astype(np.intp)
        for rows, parents in self._hierarchy.levels:
            nesting[rows] += nesting[parents]
        sorts = []
        for depth in range(1, nesting.max() + 1):
            # A node that joins one sort never starts another, so `nesting` says which it is in.
            member = (starts | joins) & (nesting == depth)
            start, unit = own.copy(), np.where(member, own, -1)
            for rows, parents in self._hierarchy.levels:
                inside = unit[parents] >= 0
                start[rows] = np.where(inside, start[parents], start[rows])
                unit[rows] = np.where(member[rows], unit[rows], unit[parents])
            sorts.append((start, unit))
        return sorts

    def sort_keys(self, owner: Indices, origin: Floats) -> "SortKeys":
        """Prepare to order pieces, given whose each is and its own sort origin."""
        terms = []
        for start, unit in self.sorts:
            unit = unit[owner]
            below = self._style[unit, SORT_ORIGIN] + np.where(unit == owner, origin, 0)
            terms.append((start[owner], unit, below * self.axes[3, unit]))
        return SortKeys(self.z[owner], terms)


class SortKeys:
    """Orders pieces by z, then by the y-sorts that they are in, then by tree order."""

    def __init__(self, z: Floats, terms: list[tuple[Indices, Indices, Floats]]) -> None:
        self._z, self._terms = z, terms
        self.follows_y = bool(terms)

    def order(self, y: Floats) -> Indices:
        keys: list[NDArray[Any]] = [self._z]
        for start, unit, below in self._terms:
            keys += [start, np.where(unit >= 0, y[unit] + below, 0)]
        keys = [key for key in keys if len(key) and some(key != key[0])]
        return np.lexsort(keys[::-1]) if keys else np.arange(len(self._z))


def upright(axes: Floats) -> bool:
    """Whether none of these transforms turns or scales."""
    return not some(axes != _UPRIGHT)
