"""Where everything that collides is, in one game.

This is a cache, made anew after each reload, load and rewind. So no answer may depend on its
history: results come oldest node first, and it is brought up to date at the same points of
every frame.
"""

from collections.abc import Collection, Iterable, Iterator
from math import isfinite
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import numpy as np

from graftwood.base.problems import GraftwoodError, Problem
from graftwood.drawing.transform import Transform
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.physics.contact import Part, bounds_of, overlap
from graftwood.nodes.physics.grid import SpatialHash
from graftwood.nodes.physics.pruning import ShapeTable
from graftwood.nodes.physics.shapes import Bounds
from graftwood.nodes.physics.stands import (
    IDENTITY,
    Boxed,
    Placements,
    Stand,
    TileBlocks,
    TumblingStand,
    boxed,
    placement,
)
from graftwood.scene.branches import ancestors
from graftwood.scene.node import Node
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.nodes.physics.objects import Area2D, CollisionObject2D
    from graftwood.nodes.tilemap.layer import TileMapLayer
    from graftwood.scene.tree import SceneTree

__all__ = ["World", "age", "placement", "strides"]

_STRIDE = 64.0
_EVEN_STRIDES = 64
_CROWD = 32
"""More areas than this, all of which may have been disturbed, are sifted as whole arrays."""
age = attrgetter("_id_")


class World:
    """Bodies, areas and tile layers join when they enter the tree, and say when they change."""

    def __init__(self, tree: "SceneTree") -> None:
        self.tree = tree
        self.bodies: SpatialHash[CollisionObject2D] = SpatialHash()
        self.areas: SpatialHash[CollisionObject2D] = SpatialHash()
        self.stands: dict[CollisionObject2D, Stand] = {}
        self.dirty: dict[CollisionObject2D, None] = {}
        """Those whose shape must be worked out again."""
        self.moved: dict[CollisionObject2D, None] = {}
        """Those of which only `x` or `y` has changed."""
        self.below: dict[Node, set[CollisionObject2D]] = {}
        """For a body or an area, those that are anywhere below it."""
        self.placements = Placements()
        """Good from a `sync` until any node moves."""
        self.layers: dict[TileMapLayer, object] = {}
        """Each tile layer, and how it stood when areas last looked."""
        self.tiles: dict[TileMapLayer, TileBlocks] = {}
        self.settles_on = -1
        self._synced_on = -1
        self._stirred: Node | None = None
        """The parent of the body whose move was last taken."""
        self._parents: dict[Any, tuple[Transform | None, set[CollisionObject2D]]] = {}
        self._changed: list[Bounds] | None = None
        """Where something has changed since areas last looked. None is everywhere."""
        self._unfiled: dict[int, dict[Stand, None]] = {}
        """By their layers, areas that have moved. The hash is told only when it is asked."""
        self._area_moves = 0
        self._table: ShapeTable | None = None
        self._is_behind = False
        """Areas have seen each other at places that the hash lacks, so no `touch` names those."""

    def add(self, node: "CollisionObject2D") -> None:
        self.stands.setdefault(node, Stand(node, []))
        self.dirty[node] = None
        self._parents.setdefault(node._parent_, (None, set()))[1].add(node)
        for above in ancestors(node):
            if hasattr(above, "_is_area_"):
                self.below.setdefault(above, set()).add(node)

    def remove(self, node: "CollisionObject2D") -> None:
        self._place(node, [])
        del self.stands[node]
        self.dirty.pop(node, None)
        self.moved.pop(node, None)
        if (parent := node._parent_) in self._parents:
            self._parents[parent][1].discard(node)
            if not self._parents[parent][1]:
                del self._parents[parent]
        for above in ancestors(node) if self.below else ():
            if above in self.below:
                self.below[above].discard(node)
                if not self.below[above]:
                    del self.below[above]

    def sync(self, again: bool = False, beside: Node | None = None) -> None:
        """Catch up with what has changed.

        Plain parents say nothing. They are read once a frame, or `again`, or with a child that has
        changed, or that `beside` names.
        """
        self.placements.clear()
        if are_followed := again or self._synced_on != self.tree.frame:
            self._synced_on = self.tree.frame
            for parent in self._parents:
                self._follow(parent)
        followed: object = self
        if beside is not None:
            self._follow(followed := beside._parent_)
        if self._stirred is not None:
            if self._stirred is not followed and self._stirred in self._parents:
                self._follow(self._stirred)
            self._stirred = None
        dirty, moved = self.dirty, self.moved
        if not (dirty or moved):
            return
        if self.below:
            for node in [*dirty, *moved]:
                if node in self.below:
                    moved.update(dict.fromkeys(self.below[node]))
        for node in () if are_followed else [*dirty, *moved]:
            if node._parent_ is not followed:
                self._follow(followed := node._parent_)
        self._move(moved)
        moved.clear()
        if dirty:
            self.dirty = {}
            for node in dirty:
                self._refresh(node)

    def take_move(self, body: "CollisionObject2D", outer: Transform) -> None:
        """As `moved` would at the next `sync`, for a body that has itself moved since the last."""
        stand, (a, b, c, d, u, v) = self.stands[body], outer
        x, y = body._raw_x_, body._raw_y_
        x, y = (x + u, y + v) if outer is IDENTITY else (a * x + c * y + u, b * x + d * y + v)
        if body in self.below or not (stand.model and isfinite(x + y)):
            self.moved[body] = None
        else:
            stand.x, stand.y, self._stirred = x, y, body._parent_
            self._file(stand, self.bodies)

    def _follow(self, parent: Any) -> None:
        """Children of one parent are always brought up to date together."""
        known, children = self._parents[parent]
        if (now := self.placements[parent]) is not known and now != known:
            self._parents[parent] = now, children
            only_moved = known is not None and known[:4] == now[:4]
            (self.moved if only_moved else self.dirty).update(dict.fromkeys(children))

    def _move(self, nodes: "Iterable[CollisionObject2D]") -> None:
        """Give each its new place. One that had or has none that is a number is dirty instead."""
        parent: object = self
        stands, area_moves = self.stands, 0
        for node in nodes:
            if node._parent_ is not parent:
                parent = node._parent_
                a, b, c, d, u, v = outer = self.placements[parent]
                is_upright = outer is IDENTITY or outer[:4] == (1.0, 0.0, 0.0, 1.0)
            stand, x, y = stands[node], node._raw_x_, node._raw_y_
            try:
                if is_upright:
                    x, y = x + u, y + v
                else:
                    x, y = a * x + c * y + u, b * x + d * y + v
                is_placed: object = isfinite(x + y) and stand.model
                if type(stand) is TumblingStand and stand.rotation != node._raw_rotation_:
                    is_placed = is_placed and isfinite(node._raw_rotation_)
                    stand.rotation = node._raw_rotation_
                    self.touch(stand.bounds)
            except (TypeError, OverflowError):
                is_placed = False
            if not is_placed:
                self.dirty[node] = None
            elif x != stand.x or y != stand.y:
                stand.x, stand.y = x, y
                if stand.unfiled is None:
                    self._file(stand, self.bodies)
                else:
                    area_moves += 1
                    stand.unfiled[stand] = None
        self._area_moves += area_moves

    def _file(self, stand: Stand, grid: "SpatialHash[CollisionObject2D]") -> None:
        (a, b, c, d), x, y, old = stand.reach, stand.x, stand.y, stand.bounds
        bounds = stand.bounds = x + a, y + b, x + c, y + d
        grid.put(stand.node, bounds, stand.layers)
        if self._changed is not None:
            self.touch(old)
            self.touch(bounds)

    def _file_areas(self, mask: int | None) -> None:
        for layers, stands in self._unfiled.items():
            if stands and (mask is None or layers & mask):
                for stand in stands:
                    self._file(stand, self.areas)
                stands.clear()

    def _refresh(self, node: "CollisionObject2D") -> None:
        try:
            self._place(node, node._parts_())
        except (GraftwoodError, TypeError, ValueError, OverflowError) as error:
            self._place(node, [])
            message = f'"{node.get_path()}" collides with nothing: {error}'
            self.tree.problems.add(Problem(message, code="bad-value"), key=("shape", node._id_))

    def _place(self, node: "CollisionObject2D", parts: list[Part]) -> None:
        grid, old = self.areas if node._is_area_ else self.bodies, self.stands[node]
        kind = TumblingStand if parts and node._is_rigid_ else Stand
        stand = self.stands[node] = kind(node, parts)
        self._unfiled.get(old.layers, {}).pop(old, None)
        if node._is_area_:
            stand.unfiled = self._unfiled.setdefault(stand.layers, {})
        self._table = None
        if old.model:
            self.touch(old.bounds)
        if parts:
            grid.put(node, stand.bounds, stand.layers)
            self.touch(stand.bounds)
        else:
            grid.remove(node)

    @property
    def is_noting(self) -> bool:
        """False once so much has changed that every area will look again anyway."""
        return self._changed is not None

    def touch(self, bounds: Bounds | None) -> None:
        """Have the areas in `bounds`, or all of them, look again."""
        if bounds is None or (self._changed and len(self._changed) > 16 + len(self.stands) // 4):
            self._changed = None
        elif self._changed is not None:
            self._changed.append(bounds)

    def take_disturbed(self, areas: "set[Area2D]") -> "Iterable[Area2D]":
        """Those of `areas` that may overlap other things than at the last call."""
        for layer, known in self.layers.items():
            if (now := layer._stance_()) != known:
                self.layers[layer], self._changed = now, None
        is_busy = self._area_moves > _CROWD + len(self.stands) // 8
        if is_busy or self._is_behind:
            self._changed = None
        if not is_busy:
            self._file_areas(None)
        changed, self._changed = self._changed, [] if areas else None
        self._is_behind, self._area_moves = is_busy, 0
        if changed is not None:
            return areas.intersection(n for box in changed for n in self.areas.near(box, None))
        return self._sift(areas) if len(areas) > _CROWD else areas

    def _sift(self, areas: "set[Area2D]") -> "set[Area2D]":
        """Leave out those that overlapped nothing and are near nothing."""
        if self._table is None or self._table.areas is not areas:
            self._table = ShapeTable(self.stands, areas)
        lookers, bounds = self._table.stands, self._table.bounds()
        near = self._table.near_any(bounds)
        for blocks in self.maps(-1):
            if blocks.live.cells.chunks and (bits := blocks.layer._solid_bits_()):
                for index in np.flatnonzero(~near).tolist():
                    if lookers[index].mask & bits:
                        near[index] = bool(blocks.touching(bounds[:, index].tolist()))
        found = [lookers[index].node for index in np.flatnonzero(near).tolist()]
        return areas.intersection(found) | {area for area in areas if area._overlaps_}

    def maps(self, mask: int) -> list[TileBlocks]:
        """For each layer that `mask` meets, oldest first, an object that lasts until it changes."""
        found, layers = [], self.layers
        for layer in sorted(layers, key=age) if len(layers) > 1 else layers:
            if layer._solid_bits_() & mask:
                blocks, now = self.tiles.get(layer), self.placements[layer]
                if blocks is None or blocks.live is not layer._known_ or blocks.transform != now:
                    self.tiles = {each: kept for each, kept in self.tiles.items() if each._inside_}
                    blocks = self.tiles[layer] = TileBlocks(layer, now)
                found.append(blocks)
        return found

    def parts_of(self, node: Any) -> list[Part] | None:
        """The same list until the body moves or changes."""
        return self.stands[node].parts if node in self.stands else None

    def _nodes(
        self, bounds: Bounds, mask: int, bodies: bool, areas: bool
    ) -> "list[CollisionObject2D]":
        nodes = self.bodies.near(bounds, mask) if bodies else []
        if areas:
            self._file_areas(mask)
            nodes += self.areas.near(bounds, mask)
        if len(nodes) > 1:
            nodes.sort(key=age)
        return nodes

    def near(
        self,
        bounds: Bounds,
        mask: int,
        exclude: Collection[Node] = (),
        bodies: bool = True,
        areas: bool = False,
    ) -> list[Part]:
        """The parts that may touch `bounds`."""
        nodes = self._nodes(bounds, mask, bodies, areas)
        parts = [part for node in nodes if node not in exclude for part in self.stands[node].parts]
        if bodies and self.layers:
            for blocks in self.maps(mask):
                if blocks.layer not in exclude:
                    parts += [box[4] for box in blocks.around(bounds)]
        return parts

    def boxes(
        self,
        bounds: Bounds,
        mask: int,
        exclude: Collection[Node],
        bodies: bool = True,
        areas: bool = False,
    ) -> list[Boxed]:
        """The parts that touch `bounds`, in the order of `near`, and quickly if they are small."""
        found = []
        for node in self._nodes(bounds, mask, bodies, areas):
            if node not in exclude:
                found += boxed(self.stands[node].parts)
        for blocks in self.maps(mask) if bodies and self.layers else ():
            if blocks.layer not in exclude:
                found += blocks.touching(bounds)
        return found

    def overlapping(
        self, parts: list[Part], mask: int, exclude: Collection[Node], bodies: bool, areas: bool
    ) -> list[Node2D]:
        """The nodes that overlap any of `parts`, oldest first."""
        found: dict[Node2D, None] = {}
        for box in self.boxes(bounds_of(parts), mask, exclude, bodies, areas) if parts else ():
            other = box[4]
            for part in () if other.owner in found else parts:
                if overlap(part, other):
                    found[other.owner] = None
                    break
        return sorted(found, key=age) if len(found) > 1 else [*found]


def strides(bounds: Bounds, motion: Vector2) -> Iterator[tuple[Bounds, float]]:
    """Cut a path into short boxes, each with the share of `motion` that it ends on.

    One box around a long slanting path would hold half the world.
    """
    left, top, right, bottom = bounds
    length, start, stride, count = motion.length(), 0.0, _STRIDE, 0
    while start < 1:
        end = min(1.0, start + stride / length) if length else 1.0
        x0, x1 = sorted((motion.x * start, motion.x * end))
        y0, y1 = sorted((motion.y * start, motion.y * end))
        yield (left + x0, top + y0, right + x1, bottom + y1), end
        start, count = end, count + 1
        if count >= _EVEN_STRIDES:
            stride *= 2
