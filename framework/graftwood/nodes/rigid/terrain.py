"""The solid tiles around the rigid bodies, in square patches, so a map's size costs nothing."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from graftwood.nodes.physics.queries import ALL_LAYERS
from graftwood.nodes.physics.world import World, placement
from graftwood.nodes.rigid.outlines import shoreline
from graftwood.nodes.rigid.plans import FARTHEST, BodyPlan

if TYPE_CHECKING:
    from graftwood.nodes.tilemap.layer import TileMapLayer
    from graftwood.scene.tree import SceneTree

_PATCH = 128
_FASTEST = 12_800
"""Pixels a second. The solver lets nothing go faster."""
_SPARE = 1024
"""How many patches that no body is near any more are remembered."""
_WIDEST = 32
"""How many patches to each side of it a body meets, however large it is."""


class SolidTiles:
    """A patch's key is its layer's id, its column and its row: "7 -1 3"."""

    def __init__(self, tree: "SceneTree") -> None:
        self.layers = tree.service(World).layers
        self._known: dict[TileMapLayer, tuple[object, dict[str, BodyPlan | None]]] = {}
        self._is_new = True

    def catch_up(self) -> bool:
        """Forget the patches of layers that have changed. True if any has."""
        before, self._known = self._known, {}
        for layer in sorted(self.layers, key=lambda layer: layer._id_):
            stance = layer._stance_(), dict(layer._edits_)
            kept = before.get(layer)
            self._known[layer] = kept if kept and kept[0] == stance else (stance, {})
        was_new, self._is_new = self._is_new, False
        is_same = all(before.get(layer) is known for layer, known in self._known.items())
        return was_new or not is_same or len(before) != len(self._known)

    def near(self, rows: NDArray[np.float64], reach: NDArray[np.float64], dt: float) -> list[str]:
        """The keys of the patches that bodies with these rows and radii may meet within `dt`."""
        if not self._known:
            return []
        tile = max(map(_tile_size, self._known))
        speed = np.minimum(np.hypot(rows[:, 4], rows[:, 5]), _FASTEST)
        reach = np.minimum(reach + speed * 2 * dt + tile + 16, _WIDEST * _PATCH)[:, None]
        boxes = np.hstack([rows[:, :2] - reach, rows[:, :2] + reach])
        boxes = boxes[(abs(boxes) < 2 * FARTHEST).all(axis=1)] // _PATCH
        places = {
            (x, y)
            for left, top, right, bottom in set(map(tuple, boxes.astype(int).tolist()))
            for x in range(left, right + 1)
            for y in range(top, bottom + 1)
        }
        for _, patches in self._known.values():
            if len(patches) > 2 * len(places) + _SPARE:
                patches.clear()
        return [f"{layer._id_} {x} {y}" for layer in self._known for x, y in sorted(places)]

    def plan(self, key: str) -> BodyPlan | None:
        """None for a patch with no edge in it, or whose layer has gone."""
        for layer, (_, patches) in self._known.items():
            if key in patches:
                return patches[key]
            if key.startswith(f"{layer._id_} "):
                _, x, y = (int(part) * _PATCH for part in key.split())
                rim = _tile_size(layer) + 1
                wider = x - rim, y - rim, x + _PATCH + rim, y + _PATCH + rim
                edges = shoreline(layer._solid_parts_(wider, -1), (x, y, x + _PATCH, y + _PATCH))
                plan = BodyPlan(edges, layer._solid_bits_() & ALL_LAYERS) if edges else None
                patches[key] = plan
                return plan
        return None


def _tile_size(layer: "TileMapLayer") -> float:
    lattice, (a, b, c, d, _, _) = layer._live_().data.lattice, placement(layer)
    return max(lattice.width, lattice.height) * max(abs(a) + abs(c), abs(b) + abs(d))
