"""Nodes that have a shape: the common base, the static body and the area."""

import math
from typing import TYPE_CHECKING, ClassVar, Literal

from graftwood.base.problems import GraftwoodError
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.physics.contact import Part
from graftwood.nodes.physics.shapes import (
    Convex,
    convex_parts,
    ellipse,
    rectangle,
    to_points,
    turned,
)
from graftwood.nodes.physics.world import World, placement
from graftwood.scene.callbacks import Callback
from graftwood.scene.fields import transient, watched
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.signals import Signal
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.drawing.transform import Transform
    from graftwood.scene.tree import SceneTree


def upward(transform: "Transform") -> Vector2:
    return Vector2(0.0 - transform.c, 0.0 - transform.d).normalized()


def _bit(number: int) -> int:
    if not isinstance(number, int) or not 1 <= number <= 32:
        raise GraftwoodError(f"layers are numbered from 1 to 32, and {number!r} is not.")
    return 1 << number - 1


class CollisionObject2D(Node2D):
    """The base of bodies and areas.

    Its shape is `polygon` if that has points, or else a circle of `radius` if that is above 0, or
    else a rectangle of `size`, each around `offset`. It is on the layers whose bits are set in
    `collision_layer`, and meets what is on those of `collision_mask`.
    """

    _is_area: ClassVar[bool] = False

    # Declared again so that they always report a change, even in a class with a `_process`.
    x: float = watched(0.0, "_moved")
    y: float = watched(0.0, "_moved")

    size: Vector2 = watched(Vector2(16.0, 16.0), "_reshaped")
    radius: float = watched(0.0, "_reshaped")
    polygon: tuple[Vector2, ...] = watched((), "_reshaped")
    offset: Vector2 = watched(Vector2(), "_reshaped")
    disabled: bool = watched(False, "_reshaped")
    collision_layer: int = watched(1, "_reshaped")
    collision_mask: int = watched(1, "_reshaped")

    _shapes: tuple[Convex, ...] | None = transient(None)

    def get_collision_layer_value(self, number: int) -> bool:
        return bool(self.collision_layer & _bit(number))

    def set_collision_layer_value(self, number: int, on: bool) -> None:
        self.collision_layer = self.collision_layer & ~_bit(number) | (_bit(number) if on else 0)

    def get_collision_mask_value(self, number: int) -> bool:
        return bool(self.collision_mask & _bit(number))

    def set_collision_mask_value(self, number: int, on: bool) -> None:
        self.collision_mask = self.collision_mask & ~_bit(number) | (_bit(number) if on else 0)

    def force_update_transform(self) -> None:
        """Let others see at once that a plain node above this one has moved."""
        world = self._tree.services.get(World) if self._tree else None
        if world and self in world.parts:
            world.dirty[self] = None

    def _notify(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if self._inside and what != "ready":
            world = self.game._tree.service(World)
            world.add(self)
            if what == "exit":
                world.remove(self)

    def _moved(self) -> None:
        super()._moved()
        self.force_update_transform()

    def _restyled(self) -> None:
        super()._restyled()
        self.force_update_transform()

    def _reshaped(self) -> None:
        self._shapes = None
        self.force_update_transform()
        self.queue_redraw()

    def _outline(self) -> tuple[Convex, ...]:
        (x, y), (width, height) = self.offset, self.size
        if not all(0 <= number < math.inf for number in (width, height, self.radius)):
            raise GraftwoodError("its size and radius must be numbers from 0 up.")
        if self.polygon:
            return convex_parts(tuple((x + u, y + v) for u, v in to_points(self.polygon)))
        if self.radius:
            return convex_parts(ellipse(x, y, self.radius, self.radius))
        return convex_parts(rectangle(x - width / 2, y - height / 2, width, height))

    def _parts(self) -> list[Part]:
        if self.disabled:
            return []
        if self._shapes is None:
            self._shapes = self._outline()
        a, b, c, d, x, y = placement(self)
        if not math.isfinite(a + b + c + d + x + y):
            raise GraftwoodError("its position, rotation or scale is not a number.")
        return [Part(turned(shape, a, b, c, d), x, y, self) for shape in self._shapes]

    def _ask_to_settle(self) -> None:
        """Have `_settle_world` run once this frame, when all has moved and nothing is freed yet."""
        if (tree := self._tree) and (world := tree.service(World)).settles_on != tree.frame:
            world.settles_on = tree.frame
            tree.deferred.append(Callback(self, "_settle_world"))

    def _settle_world(self) -> None:
        self.game._tree.service(_Settler).settle()

    def _ride(self, world: World) -> None:
        """Follow the floor, if this kind of node stands on one."""


class StaticBody2D(CollisionObject2D):
    """Something solid. Moved, it carries whoever stands on it and pushes whoever it runs into.

    With `one_way` it is solid only to what comes from above. Feet that are up to
    `one_way_margin` below its top still land, so that it can rise to meet them.
    """

    one_way: bool = watched(False, "_reshaped")
    one_way_margin: float = watched(4.0, "_reshaped")

    def _parts(self) -> list[Part]:
        if not self.one_way:
            return super()._parts()
        up = upward(placement(self))
        return [part._replace(up=up, margin=self.one_way_margin) for part in super()._parts()]


class Area2D(CollisionObject2D):
    """Notices the bodies, tile maps and areas that overlap it, at the end of each frame.

    `monitoring` is whether it notices, and `monitorable` whether other areas notice it.
    """

    _is_area: ClassVar[bool] = True

    monitoring: bool = watched(True, "_reshaped")
    monitorable: bool = watched(True, "_reshaped")

    _overlaps: tuple[Node, ...] = ()

    body_entered = Signal()
    body_exited = Signal()
    area_entered = Signal()
    area_exited = Signal()

    def get_overlapping_bodies(self) -> list[Node2D]:
        return [n for n in self._present() if not isinstance(n, Area2D)]

    def get_overlapping_areas(self) -> "list[Area2D]":
        return [n for n in self._present() if isinstance(n, Area2D)]

    def has_overlapping_bodies(self) -> bool:
        return bool(self.get_overlapping_bodies())

    def has_overlapping_areas(self) -> bool:
        return bool(self.get_overlapping_areas())

    def overlaps_body(self, body: Node) -> bool:
        return body in self.get_overlapping_bodies()

    def overlaps_area(self, area: Node) -> bool:
        return area in self.get_overlapping_areas()

    def _present(self) -> list[Node2D]:
        return [node for node in self._overlaps if node._inside and isinstance(node, Node2D)]

    def _advance(self, dt: float) -> None:
        self._ask_to_settle()

    def _reshaped(self) -> None:
        super()._reshaped()
        if self._tree:
            self._tree.service(_Settler).unsure[self] = None

    def _look(self, world: World) -> tuple[Node, ...]:
        if not self.monitoring:
            return ()
        met = world.overlapping(world.parts[self], self.collision_mask, (self,), True, True)
        seen: list[Node] = [n for n in met if not isinstance(n, Area2D) or n.monitorable]
        # A node whose mod is away has not left, and must not enter again when the mod is back.
        seen += [n for n in self._overlaps if type(n) is Placeholder and n._inside]
        return tuple(sorted(seen, key=lambda node: node._id))

    def _announce(self, other: Node, entered: bool) -> None:
        if isinstance(other, Area2D):
            (self.area_entered if entered else self.area_exited).emit(other)
        else:
            (self.body_entered if entered else self.body_exited).emit(other)


class _Settler:
    """Ends a frame: carries riders along, finds what entered and left each area, and then tells."""

    def __init__(self, tree: "SceneTree") -> None:
        self.tree = tree
        self.unsure: dict[Area2D, None] = {}
        """Areas that must look again, though nothing near them may have changed."""
        self._plan: object = None
        self._bodies: list[CollisionObject2D] = []
        self._areas: set[Area2D] = set()

    def settle(self) -> None:
        world = self.tree.service(World)
        if self._plan is not self.tree.plan:
            self._plan = self.tree.plan
            nodes = self.tree.plan.callers("_advance")[0]
            shaped = [node for node in nodes if isinstance(node, CollisionObject2D)]
            self._bodies = [node for node in shaped if not node._is_area]
            known, self._areas = self._areas, {n for n in shaped if isinstance(n, Area2D)}
            self.unsure.update(dict.fromkeys(self._areas - known))
        world.sync(again=True)
        for body in self._bodies:
            body._ride(world)
        world.sync()
        disturbed, unsure, self.unsure = world.take_disturbed(), self.unsure, {}
        due = self._areas if disturbed is None else self._areas.intersection([*disturbed, *unsure])
        exits, entries = [], []
        for area in sorted(due, key=lambda area: area._id):
            before, area._overlaps = area._overlaps, area._look(world)
            if before != area._overlaps:
                was, now = set(before), set(area._overlaps)
                exits += [(area, other, False) for other in before if other not in now]
                entries += [(area, other, True) for other in area._overlaps if other not in was]
        for area, other, entered in exits + entries:
            area._announce(other, entered)
