"""What the world keeps about each shape, so that a move or a query works little out again."""

import math
import struct
from typing import TYPE_CHECKING, Any

from graftwood.drawing.transform import Transform
from graftwood.nodes.physics.contact import Part, bounds_of
from graftwood.nodes.physics.shapes import Bounds, turned

if TYPE_CHECKING:
    from graftwood.nodes.physics.objects import CollisionObject2D
    from graftwood.nodes.tilemap.layer import TileMapLayer
    from graftwood.scene.node import Node

Boxed = tuple[float, float, float, float, Part]
"""A part after its left, top, right and bottom."""

ROW = struct.Struct("4d2q")
"""A shape's reach, its layers and its mask."""

_new = tuple.__new__
IDENTITY = Transform()
_BLOCK = 32.0
_BLOCKS = 8192
_CELLS = 32_768


def placement(node: "Node | None") -> Transform:
    """A node's global transform."""
    return Placements()[node]


class Placements(dict[Any, Transform]):
    """Global transforms by node, each worked out once. Clear it when anything may have moved."""

    def __missing__(self, node: Any) -> Transform:
        if node is None or not node._is_2d_:
            return IDENTITY
        parent, x, y = node._parent_, node._raw_x_, node._raw_y_
        found = self[parent] if parent is not None and parent._is_2d_ else IDENTITY
        if node._raw_rotation_ or node._raw_scale_x_ != 1.0 or node._raw_scale_y_ != 1.0:
            found = Transform.of(x, y, node.rotation, node.scale_x, node.scale_y).then(found)
        elif x or y:
            a, b, c, d, u, v = found
            found = _new(Transform, (a, b, c, d, a * x + c * y + u, b * x + d * y + v))
        self[node] = found
        return found


def boxed(parts: list[Part]) -> list[Boxed]:
    found = []
    for part in parts:
        x, y, (a, b, c, d) = part.x, part.y, part.shape.bounds
        found.append((x + a, y + b, x + c, y + d, part))
    return found


class Stand:
    """Where one body or area stands. A move changes only `x`, `y` and `bounds`."""

    __slots__ = ("_parts", "bounds", "foothold", "layers", "mask", "model", "node", "reach", "row",
                 "shapes", "sole", "unfiled", "x", "y")  # fmt: skip

    def __init__(self, node: "CollisionObject2D", parts: list[Part]) -> None:
        self.node, self.model, self.shapes = node, parts, [part.shape for part in parts]
        self.sole = parts[0].shape.sole if len(parts) == 1 else None
        self.unfiled: dict[Stand, None] | None = None
        """For an area, where it waits after a move until the hash is asked about its layers."""
        self.foothold: Any = None
        """What `stride` last found under it."""
        self.layers, self.mask = (node.collision_layer, node.collision_mask) if parts else (0, 0)
        self.x, self.y = parts[0][1:3] if parts else (0.0, 0.0)
        self.bounds: Bounds = bounds_of(parts)
        """Where the spatial hash has it."""
        self.reach: Bounds = bounds_of(self.parts_at(0.0, 0.0))
        """Its bounds from `x` and `y`."""
        self.row = ROW.pack(*self.reach, _folded(self.layers), _folded(self.mask))
        self._parts = parts

    @property
    def parts(self) -> list[Part]:
        parts = self._parts
        if parts and (parts[0].x != self.x or parts[0].y != self.y):
            parts = self._parts = self.parts_at(self.x, self.y)
        return parts

    def parts_at(self, x: float, y: float) -> list[Part]:
        return [_new(Part, (part[0], x, y) + part[3:]) for part in self.model]  # noqa: RUF005


class TumblingStand(Stand):
    """For a rigid body, which turns on every frame. Its bounds hold it at any angle, so its shape
    is turned only when something comes near."""

    __slots__ = ("_outline", "_pose", "_scales", "rotation")

    def __init__(self, node: "CollisionObject2D", parts: list[Part]) -> None:
        super().__init__(node, parts)
        self._outline, outer = node._shapes_ or (), placement(node._parent_)
        self.rotation, self._scales = node.rotation, (node.scale_x, node.scale_y, outer)
        self._pose = x, y, _ = self.x, self.y, self.rotation
        a, b, c, d, _, _ = outer
        stretch = (math.hypot(a + d, b - c) + math.hypot(a - d, b + c)) / 2
        far = max(math.hypot(*point) for shape in self._outline for point in shape.points)
        far = far * stretch * max(abs(node.scale_x), abs(node.scale_y)) + 0.01
        self.reach, self.bounds = (-far, -far, far, far), (x - far, y - far, x + far, y + far)
        self.row = ROW.pack(*self.reach, _folded(self.layers), _folded(self.mask))

    @property
    def parts(self) -> list[Part]:
        if self._pose != (pose := (self.x, self.y, self.rotation)):
            across, down, outer = self._scales
            linear = Transform.of(0.0, 0.0, self.rotation, across, down).then(outer)[:4]
            self._pose, shapes = pose, [turned(shape, *linear) for shape in self._outline]
            self._parts = [Part(shape, self.x, self.y, self.node) for shape in shapes]
        return self._parts


def _folded(bits: int) -> int:
    """Layers that fit a row. Those past the 32nd count as one."""
    return bits & 0xFFFFFFFF | bool(bits >> 32) << 32


class TileBlocks:
    """The solid parts of one layer, kept for the squares of the world that were asked about."""

    def __init__(self, layer: "TileMapLayer", transform: Transform) -> None:
        self.layer, self.live, self.transform = layer, layer._live_(), transform
        self._blocks: dict[tuple[float, ...], list[Boxed]] = {}
        self._cells: dict[tuple[int, int, int], list[Boxed]] = {}

    def around(self, bounds: Bounds) -> list[Boxed]:
        """All the parts that may touch `bounds`, and some more."""
        found, known, solids = [], self._cells, self.live.solids
        if len(known) >= _CELLS:
            known.clear()
        for cell in solids.cells_near(self.transform, bounds):
            if (boxes := known.get(cell)) is None:
                boxes = known[cell] = boxed(solids.parts(self.layer, self.transform, *cell))
            found += boxes
        return found

    def touching(self, bounds: Bounds) -> list[Boxed]:
        left, top, right, bottom = bounds
        if right - left <= _BLOCK and bottom - top <= _BLOCK:
            near = self._blocks.get(key := (left // _BLOCK, top // _BLOCK))
            if near is None:
                if len(self._blocks) >= _BLOCKS:
                    self._blocks.clear()
                x, y = key[0] * _BLOCK, key[1] * _BLOCK
                near = self._blocks[key] = self.around((x, y, x + 2 * _BLOCK, y + 2 * _BLOCK))
        else:
            near = self.around(bounds)
        found = []
        for box in near:
            if box[0] <= right and box[3] >= top and box[2] >= left and box[1] <= bottom:
                found.append(box)
        return found
