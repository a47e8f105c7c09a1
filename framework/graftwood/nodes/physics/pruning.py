"""Find which of many areas are near anything, as whole arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from graftwood.nodes.physics.stands import Stand

_ROW = np.dtype([("reach", float, 4), ("layers", np.int64), ("mask", np.int64)])
_PAIRS = 256
"""With more pairs than this for each shape, sorting has ruled too little out to be worth it."""


def table(stands: list[Stand]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Their bounds as four rows, and their layers and masks."""
    rows = np.frombuffer(b"".join([stand.row for stand in stands]), _ROW)
    x, y = np.array([stand.x for stand in stands]), np.array([stand.y for stand in stands])
    return rows["reach"].T + np.array([x, y, x, y]), rows


def near_any(areas: int, bounds: NDArray[Any], rows: NDArray[Any]) -> NDArray[np.bool_]:
    """For each of the first `areas` shapes, whether it touches another that its mask names."""
    layers, masks = rows["layers"], rows["mask"][:areas]
    lookers = np.flatnonzero(masks & np.bitwise_or.reduce(layers))
    seen = np.flatnonzero(layers & np.bitwise_or.reduce(masks))
    near = np.zeros(areas, bool)
    # Of two ranges that overlap, one starts within the other.
    for outer, inner, turn in ((lookers, seen, 1), (seen, lookers, -1)):
        inner = inner[bounds[0, inner].argsort()]
        first = bounds[0, inner].searchsorted(bounds[0, outer], "left")
        counts = bounds[0, inner].searchsorted(bounds[2, outer], "right") - first
        if (total := counts.sum()) > _PAIRS * len(rows):
            return np.ones(areas, bool)
        places = np.repeat(first - (counts.cumsum() - counts), counts) + np.arange(total)
        a, b = (np.repeat(outer, counts), inner[places])[::turn]
        level = (bounds[1, a] <= bounds[3, b]) & (bounds[1, b] <= bounds[3, a])
        near[a[level & (a != b) & (masks[a] & layers[b] != 0)]] = True
    return near
