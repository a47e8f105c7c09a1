"""Where everything that collides is, in one game.

This is a cache, made anew after each reload, load and rewind. So no answer may depend on its
history: results come oldest node first, and it is brought up to date at the same points of
every frame.
"""

from collections.abc import Collection, Iterator
from operator import attrgetter
from typing import TYPE_CHECKING

from graftwood.base.problems import GraftwoodError, Problem
from graftwood.drawing.transform import Transform
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.physics.contact import Part, bounds_of, overlap
from graftwood.nodes.physics.grid import SpatialHash
from graftwood.nodes.physics.shapes import Bounds
from graftwood.scene.branches import walk
from graftwood.scene.node import Node
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.nodes.physics.objects import CollisionObject2D
    from graftwood.nodes.tilemap.layer import TileMapLayer
    from graftwood.scene.tree import SceneTree

_IDENTITY = Transform()
_STRIDE = 64.0
_EVEN_STRIDES = 64
_age = attrgetter("_id_")


class World:
    """Bodies, areas and tile layers join when they enter the tree, and say when they change."""

    def __init__(self, tree: "SceneTree") -> None:
        self.tree = tree
        self.bodies: SpatialHash[CollisionObject2D] = SpatialHash()
        self.areas: SpatialHash[CollisionObject2D] = SpatialHash()
        self.parts: dict[CollisionObject2D, list[Part]] = {}
        self.dirty: dict[CollisionObject2D, None] = {}
        self.layers: dict[TileMapLayer, object] = {}
        """Each tile layer, and how it stood when areas last looked."""
        self.settles_on = -1
        self._synced_on = -1
        self._parents: dict[Node2D, tuple[Transform | None, set[CollisionObject2D]]] = {}
        self._changed: list[Bounds] | None = None
        """Where something has changed since areas last looked. None is everywhere."""
        self._bounds: dict[CollisionObject2D, Bounds] = {}

    def add(self, node: "CollisionObject2D") -> None:
        self.parts.setdefault(node, [])
        self.dirty[node] = None
        if isinstance(parent := node._parent_, Node2D):
            self._parents.setdefault(parent, (None, set()))[1].add(node)

    def remove(self, node: "CollisionObject2D") -> None:
        self._place(node, [])
        del self.parts[node]
        self.dirty.pop(node, None)
        if isinstance(parent := node._parent_, Node2D) and parent in self._parents:
            self._parents[parent][1].discard(node)
            if not self._parents[parent][1]:
                del self._parents[parent]

    def sync(self, again: bool = False) -> None:
        """Catch up with what has changed. Plain parents say nothing, and are read once a frame."""
        if again or self._synced_on != self.tree.frame:
            self._synced_on = self.tree.frame
            for parent in self._parents:
                self._follow(parent)
        if self.dirty:
            for node in [node for node in self.dirty if node._children_]:
                self.dirty.update((below, None) for below in walk(node) if below in self.parts)
            for above in {node._parent_ for node in self.dirty}:
                if isinstance(above, Node2D):
                    self._follow(above)
            dirty, self.dirty = self.dirty, {}
            for node in dirty:
                self._refresh(node)

    def _follow(self, parent: Node2D) -> None:
        """Children of one parent are always brought up to date together."""
        known, children = self._parents[parent]
        if (now := placement(parent)) != known:
            self._parents[parent] = now, children
            self.dirty.update(dict.fromkeys(children))

    def _refresh(self, node: "CollisionObject2D") -> None:
        try:
            self._place(node, node._parts_())
        except (GraftwoodError, TypeError, ValueError, OverflowError) as error:
            self._place(node, [])
            message = f'"{node.get_path()}" collides with nothing: {error}'
            self.tree.problems.add(Problem(message, code="bad-value"), key=("shape", node._id_))

    def _place(self, node: "CollisionObject2D", parts: list[Part]) -> None:
        grid = self.areas if node._is_area_ else self.bodies
        self.parts[node] = parts
        if old := self._bounds.pop(node, None):
            self.touch(old)
        if parts:
            bounds = bounds_of(parts)
            grid.put(node, bounds, node.collision_layer)
            self._bounds[node] = bounds
            self.touch(bounds)
        else:
            grid.remove(node)

    @property
    def is_noting(self) -> bool:
        """False once so much has changed that every area will look again anyway."""
        return self._changed is not None

    def touch(self, bounds: Bounds | None) -> None:
        """Have the areas in `bounds`, or all of them, look again."""
        if bounds is None or (self._changed and len(self._changed) > 16 + len(self.parts) // 4):
            self._changed = None
        elif self._changed is not None:
            self._changed.append(bounds)

    def take_disturbed(self) -> "set[CollisionObject2D] | None":
        """The areas near what has changed since the last call. None is all of them."""
        for layer, known in self.layers.items():
            if (now := layer._stance_()) != known:
                self.layers[layer], self._changed = now, None
        changed, self._changed = self._changed, []
        if changed is None:
            return None
        return {area for bounds in changed for area in self.areas.near(bounds, None)}

    def near(
        self,
        bounds: Bounds,
        mask: int,
        exclude: Collection[Node] = (),
        bodies: bool = True,
        areas: bool = False,
    ) -> list[Part]:
        """The parts that may touch `bounds`."""
        nodes = self.bodies.near(bounds, mask) if bodies else []
        if areas:
            nodes += self.areas.near(bounds, mask)
        nodes.sort(key=_age)
        parts = [part for node in nodes if node not in exclude for part in self.parts[node]]
        if bodies and self.layers:
            for layer in sorted(self.layers, key=_age):
                if layer not in exclude:
                    parts += layer._solid_parts_(bounds, mask)
        return parts

    def overlapping(
        self, parts: list[Part], mask: int, exclude: Collection[Node], bodies: bool, areas: bool
    ) -> list[Node2D]:
        """The nodes that overlap any of `parts`, oldest first."""
        found: dict[Node2D, None] = {}
        for other in self.near(bounds_of(parts), mask, exclude, bodies, areas) if parts else ():
            if other.owner not in found and any(overlap(part, other) for part in parts):
                found[other.owner] = None
        return sorted(found, key=_age)


def placement(node: Node | None) -> Transform:
    """A node's global transform, with a short cut for the usual one that is only moved."""
    x = y = 0.0
    above = node
    while isinstance(above, Node2D):
        if above.rotation or above.scale_x != 1.0 or above.scale_y != 1.0:
            return Transform(x=x, y=y).then(above._global_transform_())
        x, y, above = x + above.x, y + above.y, above._parent_
    return Transform(1.0, 0.0, 0.0, 1.0, x, y) if x or y else _IDENTITY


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
