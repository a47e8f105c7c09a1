"""Find which of many areas are near anything, as whole arrays."""

import struct
from collections.abc import Mapping, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graftwood.nodes.physics.stands import Stand

_ROW = np.dtype([("reach", float, 4), ("layers", np.int64), ("mask", np.int64)])
_PAIRS = 256
"""With more pairs than this for each shape, sorting has ruled too little out to be worth it."""


class ShapeTable:
    """Every shape, with those of `areas` first. It lasts while they only move."""

    def __init__(self, stands: Mapping[Any, Stand], areas: Set[Any]) -> None:
        self.areas = areas
        self.stands = [stand for node, stand in stands.items() if node in areas and stand.model]
        self._count = len(self.stands)
        self.stands += [
            stand for node, stand in stands.items() if node not in areas and stand.model
        ]
        rows = np.frombuffer(b"".join([stand.row for stand in self.stands]), _ROW)
        self._reach, self._layers, self._masks = rows["reach"].T, rows["layers"], rows["mask"]
        masks = self._masks[: self._count]
        self._lookers = np.flatnonzero(masks & np.bitwise_or.reduce(self._layers))
        self._seen = np.flatnonzero(self._layers & np.bitwise_or.reduce(masks))

    def bounds(self) -> NDArray[Any]:
        """Their bounds as four rows."""
        pack = struct.Struct(f"{len(self.stands)}d").pack
        x, y = pack(*[stand.x for stand in self.stands]), pack(*[stand.y for stand in self.stands])
        found: NDArray[Any] = self._reach + np.frombuffer(x + y + x + y).reshape(4, -1)
        return found

    def near_any(self, bounds: NDArray[Any]) -> NDArray[np.bool_]:
        """For each area, whether it touches another shape that its mask names."""
        (left, top, right, bottom), near = bounds, np.zeros(self._count, bool)
        lookers, seen = (rows[left[rows].argsort()] for rows in (self._lookers, self._seen))
        # Of two ranges that overlap, one starts within the other.
        for outer, inner, turn in ((lookers, seen, 1), (seen, lookers, -1)):
            starts = left[inner]
            first = starts.searchsorted(left[outer], "left")
            counts = starts.searchsorted(right[outer], "right") - first
            if (total := counts.sum()) > _PAIRS * len(left):
                return np.ones(self._count, bool)
            places = (first - (counts.cumsum() - counts)).repeat(counts) + np.arange(total)
            a, b = (outer.repeat(counts), inner[places])[::turn]
            level = np.flatnonzero((top[a] <= bottom[b]) & (top[b] <= bottom[a]))
            a, b = a[level], b[level]
            near[a[(a != b) & (self._masks[a] & self._layers[b] != 0)]] = True
        return near
