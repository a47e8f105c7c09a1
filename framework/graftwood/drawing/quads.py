"""Quads as columns: the one form in which anything reaches the renderer."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graftwood.drawing.transform import Transform

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

_CHUNK = 32
_SLACK = 64


def turned(corners: NDArray[Any], a: Any, b: Any, c: Any, d: Any) -> Floats:
    """Rows of four corners, each put through the linear part of a transform, or of one each."""
    columns = np.ascontiguousarray(corners.T)  # NumPy is quick along long rows
    xs, ys = columns[0::2], columns[1::2]
    across = xs * a + ys * c
    rows = np.empty((across.shape[1], 8), np.float32)
    rows.T[0::2], rows.T[1::2] = across, xs * b + ys * d
    return rows


def spun(
    corners: Floats, count: int, rotation: NDArray[Any] | None, scale: NDArray[Any] | None
) -> Floats:
    """One row of corners, turned and scaled for each quad, as a product of complex numbers.

    A matrix product would do too, but it wakes BLAS threads that then spin through the frame.
    """
    turn = np.ones(count, np.complex64)
    if rotation is not None:
        angles = rotation.astype(np.float32, copy=False)
        turn.real, turn.imag = np.cos(angles), np.sin(angles)
    if scale is not None:
        turn *= scale.astype(np.float32, copy=False)
    points = np.empty((len(turn), 4), np.complex64)
    for index, corner in enumerate(corners[0].view(np.complex64)):
        np.multiply(turn, corner, out=points[:, index])
    return points.view(np.float32)


@dataclass(frozen=True, eq=False)
class Quads:
    """`x` and `y` have a row for each quad. Any other column may have one row that all share.

    Columns are never changed in place, so the renderer uploads only those that it has not seen.
    """

    x: Floats
    y: Floats
    corners: Floats
    """Top left, top right, bottom left and bottom right, from (x, y)."""
    part: Floats
    """Left, top, right and bottom in the picture, from 0 to 1. Or eight numbers, if each corner has
    a place of its own there: then the picture repeats."""
    color: Floats
    picture: Indices

    def __len__(self) -> int:
        return len(self.x)

    @property
    def is_mapped(self) -> bool:
        return bool(self.part.shape[1] == 8)

    @cached_property
    def wraps(self) -> tuple[bool, bool]:
        """Whether it reaches past its picture, across and down."""
        outside = (abs(self.part - 0.5) > 0.5001) & self.is_mapped
        return bool(outside[:, 0::2].any()), bool(outside[:, 1::2].any())

    def by_picture(self) -> "list[Quads]":
        """The same quads in the same order, cut wherever the picture changes."""
        return self._stretches or [self]

    @cached_property
    def _stretches(self) -> "list[Quads]":
        cuts = (np.flatnonzero(np.diff(self.picture)) + 1).tolist()
        ends = pairwise([0, *cuts, len(self)] if cuts else [])
        return [self.select(np.arange(start, stop)) for start, stop in ends]

    def select(self, rows: Indices) -> "Quads":
        columns: list[Any] = [self.corners, self.part, self.color, self.picture]
        rest = (column if len(column) == 1 else column.take(rows, axis=0) for column in columns)
        return Quads(self.x.take(rows), self.y.take(rows), *rest)

    def packed(self, transform: Transform) -> bytes:
        """The rows as a canvas keeps them."""
        corners = self.corners + np.tile(np.column_stack([self.x, self.y]), 4)
        rows = np.empty((len(self), 17), np.float32)
        rows[:, :8] = turned(corners, *transform[:4]) + transform[4:] * 4
        rows[:, 8:12], rows[:, 12:16], rows[:, 16] = self.part, self.color, self.picture
        return rows.tobytes()

    def within(self, left: float, top: float, right: float, bottom: float) -> "Quads | None":
        """The quads in or near a rectangle. While it moves a little, this is the same object."""
        x0, y0, x1, y1 = self._bounds
        if not (x0 <= right and x1 >= left and y0 <= bottom and y1 >= top):
            return None
        key = (left // _SLACK, top // _SLACK, right // _SLACK + 1, bottom // _SLACK + 1)
        if key not in self._last:
            left, top, right, bottom = (edge * _SLACK for edge in key)
            lefts, tops, rights, bottoms = self._chunks
            seen = (lefts <= right) & (rights >= left) & (tops <= bottom) & (bottoms >= top)
            rows = (np.flatnonzero(seen)[:, None] * _CHUNK + np.arange(_CHUNK)).ravel()
            self._last.clear()
            self._last[key] = self.select(rows[rows < len(self)])
        return self._last[key]

    @cached_property
    def _last(self) -> "dict[tuple[float, ...], Quads]":
        return {}

    @cached_property
    def _bounds(self) -> list[float]:
        extremes = (np.fmin, np.fmin, np.fmax, np.fmax)
        return [float(f.reduce(edges)) for f, edges in zip(extremes, self._chunks, strict=True)]

    @cached_property
    def _chunks(self) -> list[Floats]:
        """The bounds of each stretch of consecutive quads, so that culling keeps their order."""
        starts, corners = np.arange(0, len(self), _CHUNK), np.ascontiguousarray(self.corners.T)
        return [
            extreme.reduceat(place + extreme.reduce(corners[axis::2]), starts)
            for extreme in (np.fmin, np.fmax)
            for axis, place in enumerate((self.x, self.y))
        ]


def unpacked(rows: Floats) -> Quads:
    """Quads from rows as a canvas keeps them, where the corners hold the whole position."""
    zero = np.zeros(len(rows), np.float32)
    return Quads(
        zero, zero, rows[:, :8], rows[:, 8:12], rows[:, 12:16], rows[:, 16].astype(np.intp)
    )
