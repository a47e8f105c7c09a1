"""Nodes that have a shape: the common base, the static body and the area."""

import math
from bisect import insort
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar, Literal

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.marks import Marks
from graftwood.game import runtime_of
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.physics.capsules import capsule
from graftwood.nodes.physics.contact import Part
from graftwood.nodes.physics.shapes import (
    Convex,
    convex_parts,
    ellipse,
    rectangle,
    to_points,
    turned,
)
from graftwood.nodes.physics.world import World, age, placement
from graftwood.scene.callbacks import Callback
from graftwood.scene.fields import stored, transient, watched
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

    _added_ = {"capsule_height": "0.2"}
    _is_area_: ClassVar[bool] = False
    _is_rigid_: ClassVar[bool] = False
    _pacing_ = "scaled"

    # Declared again so that they always report a change, even in a class with a `_process`.
    x: float = watched(0.0, "_moved_")
    y: float = watched(0.0, "_moved_")

    size: Vector2 = watched(Vector2(16.0, 16.0), "_reshaped_")
    radius: float = watched(0.0, "_reshaped_")
    capsule_height: float = watched(0.0, "_reshaped_")
    """With a `radius`, the whole height of an upright capsule in place of the circle."""
    if TYPE_CHECKING:
        _capsule_height_: float = 0.0
    polygon: tuple[Vector2, ...] = watched((), "_reshaped_")
    offset: Vector2 = watched(Vector2(), "_reshaped_")
    disabled: bool = watched(False, "_reshaped_")
    """While set, nothing meets its shape."""
    collision_layer: int = watched(1, "_reshaped_")
    collision_mask: int = watched(1, "_reshaped_")

    _shapes_: tuple[Convex, ...] | None = transient(None)

    _movers_: "dict[CollisionObject2D, None] | None" = transient(None)
    """Its world's `moved`, if nobody else need be told: the view reads what has a `_process`."""

    def _set_position_(self, point: Sequence[float]) -> None:
        x, y = point
        if type(x) is not float or type(y) is not float:
            x, y = float(x), float(y)
        if (movers := self._movers_) is not None:
            if x != self._raw_x_ or y != self._raw_y_:
                movers[self] = None
            self._raw_x_, self._raw_y_ = x, y
        elif type(self).x is _X and type(self).y is _Y:  # tell once, and not for each
            self._put_(x, y)
        else:
            self.x, self.y = x, y

    if not TYPE_CHECKING:
        position = Node2D.position.setter(_set_position_)

    def get_collision_layer_value(self, number: int) -> bool:
        """Whether it is on a layer. Layers count from 1."""
        return bool(self.collision_layer & _bit(number))

    def set_collision_layer_value(self, number: int, on: bool) -> None:
        """Put it on a layer, or take it off. Layers count from 1."""
        self.collision_layer = self.collision_layer & ~_bit(number) | (_bit(number) if on else 0)

    def get_collision_mask_value(self, number: int) -> bool:
        """Whether it meets what is on a layer. Layers count from 1."""
        return bool(self.collision_mask & _bit(number))

    def set_collision_mask_value(self, number: int, on: bool) -> None:
        """Have it meet a layer, or ignore it. Layers count from 1."""
        self.collision_mask = self.collision_mask & ~_bit(number) | (_bit(number) if on else 0)

    def force_update_transform(self) -> None:
        """Let others see at once that a plain node above this one has moved."""
        world = self._tree_.services.get(World) if self._tree_ else None
        if world and self in world.stands:
            world.dirty[self] = None

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if self._inside_ and what != "ready":
            world = runtime_of(self.game).tree.service(World)
            world.add(self)
            cls = type(self)
            is_plain = (cls.x, cls.y, cls._moved_) == (_X, _Y, CollisionObject2D._moved_)
            self._movers_ = world.moved if is_plain and cls._layout_.has_process else None
            if what == "exit":
                world.remove(self)
                self._movers_ = None

    def _moved_(self) -> None:
        if tree := self._tree_:
            if marks := tree.services.get(Marks):
                marks.moved[self] = None
            if (world := tree.services.get(World)) and self in world.stands:
                world.moved[self] = None

    def _turned_(self) -> None:
        super()._turned_()
        self.force_update_transform()

    def _restyled_(self) -> None:
        super()._restyled_()
        self.force_update_transform()

    def _reshaped_(self) -> None:
        self._shapes_ = None
        self.force_update_transform()
        self.queue_redraw()

    def _outline_(self) -> tuple[Convex, ...]:
        (x, y), (width, height) = self.offset, self.size
        if not all(0 <= number < math.inf for number in (width, height, self.radius)):
            raise GraftwoodError("its size and radius must be numbers from 0 up.")
        if not math.isfinite(x + y):
            raise GraftwoodError("its offset must be two ordinary numbers.")
        if self.polygon:
            return convex_parts(tuple((x + u, y + v) for u, v in to_points(self.polygon)))
        if self._capsule_height_:
            return convex_parts(capsule(x, y, self.radius, self._capsule_height_))
        if self.radius:
            return convex_parts(ellipse(x, y, self.radius, self.radius))
        return convex_parts(rectangle(x - width / 2, y - height / 2, width, height))

    def _parts_(self) -> list[Part]:
        if self.disabled:
            return []
        if self._shapes_ is None:
            self._shapes_ = self._outline_()
        a, b, c, d, x, y = placement(self)
        if not math.isfinite(a + b + c + d + x + y):
            raise GraftwoodError("its position, rotation or scale is not a number.")
        return [Part(turned(shape, a, b, c, d), x, y, self) for shape in self._shapes_]

    def _ask_to_settle_(self) -> None:
        """Have `_settle_world_` run once this frame, after all moves and before any freeing."""
        if tree := self._tree_:
            world = tree.services.get(World) or tree.service(World)
            if world.settles_on == tree.frame:
                return
            world.settles_on = tree.frame
            tree.deferred.append(Callback(self, "_settle_world_"))

    def _settle_world_(self) -> None:
        runtime_of(self.game).tree.service(_Settler).settle()

    def _surface_(self) -> dict[str, float]:
        """How rigid bodies slide and bounce on it."""
        return {"friction": 1.0, "bounce": 0.0}

    def _ride_(self, world: World) -> None:
        """Follow the floor, if this kind of node stands on one."""


_X, _Y = CollisionObject2D.x, CollisionObject2D.y


def settle_once(nodes: Sequence[CollisionObject2D]) -> None:
    """As if each had asked."""
    if first := next((node for node in nodes if node._inside_), None):
        first._ask_to_settle_()


class StaticBody2D(CollisionObject2D):
    """Something solid. Moved, it carries whoever stands on it and pushes whoever it runs into.

    With `one_way` it is solid only to what comes from above. Feet that are up to
    `one_way_margin` below its top still land, so that it can rise to meet them.
    """

    one_way: bool = watched(False, "_reshaped_")
    one_way_margin: float = watched(4.0, "_reshaped_")

    _added_ = {"friction": "0.2", "bounce": "0.2"}
    friction: float = 1.0
    """For rigid bodies: 0 is ice."""
    bounce: float = 0.0
    """For rigid bodies: the share of their speed that it gives back."""
    if TYPE_CHECKING:
        _friction_: float = 1.0
        _bounce_: float = 0.0

    def _surface_(self) -> dict[str, float]:
        return {"friction": self._friction_, "bounce": self._bounce_}

    def _parts_(self) -> list[Part]:
        if not self.one_way:
            return super()._parts_()
        up = upward(placement(self))
        return [part._replace(up=up, margin=self.one_way_margin) for part in super()._parts_()]


class Area2D(CollisionObject2D):
    """Notices the bodies, tile maps and areas that overlap it, at the end of each frame.

    `monitoring` is whether it notices, and `monitorable` whether other areas notice it.
    """

    _is_area_: ClassVar[bool] = True

    monitoring: bool = watched(True, "_reshaped_")
    monitorable: bool = watched(True, "_reshaped_")

    _overlaps_: tuple[Node, ...] = stored((), "_overlaps")

    body_entered = Signal()
    """Emitted with a body that has begun to overlap it."""
    body_exited = Signal()
    """Emitted with a body that no longer overlaps it."""
    area_entered = Signal()
    """Emitted with another area that has begun to overlap it."""
    area_exited = Signal()
    """Emitted with another area that no longer overlaps it."""

    def get_overlapping_bodies(self) -> list[Node2D]:
        """The bodies that have entered it and not yet left."""
        return [n for n in self._present_() if not isinstance(n, Area2D)]

    def get_overlapping_areas(self) -> "list[Area2D]":
        """The areas that have entered it and not yet left."""
        return [n for n in self._present_() if isinstance(n, Area2D)]

    def has_overlapping_bodies(self) -> bool:
        """Whether any body is in it."""
        return bool(self.get_overlapping_bodies())

    def has_overlapping_areas(self) -> bool:
        """Whether any other area is in it."""
        return bool(self.get_overlapping_areas())

    def overlaps_body(self, body: Node) -> bool:
        """Whether that body is in it."""
        return body in self.get_overlapping_bodies()

    def overlaps_area(self, area: Node) -> bool:
        """Whether that area is in it."""
        return area in self.get_overlapping_areas()

    def _present_(self) -> list[Node2D]:
        return [node for node in self._overlaps_ if node._inside_ and isinstance(node, Node2D)]

    def _advance_(self, dt: float) -> None:
        self._ask_to_settle_()

    @staticmethod
    def _advance_all_(areas: "Iterable[Area2D]", dt: float) -> None:
        settle_once(list(areas))

    def _reshaped_(self) -> None:
        super()._reshaped_()
        if self._tree_:
            self._tree_.service(_Settler).unsure[self] = None

    def _look_(self, world: World) -> tuple[Node, ...]:
        if not self.monitoring:
            return ()
        met = world.overlapping(world.stands[self].parts, self.collision_mask, (self,), True, True)
        seen: list[Node] = [n for n in met if not isinstance(n, Area2D) or n.monitorable]
        for node in self._overlaps_:
            # One whose mod is away has not left, and must not enter again when the mod is back.
            if type(node) is Placeholder and node._inside_:
                insort(seen, node, key=age)
        return tuple(seen)

    def _announce_(self, other: Node, entered: bool) -> None:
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
        if self._plan is not (nodes := self.tree.index.callers("_advance_")[0]):
            self._plan = nodes
            shaped = [node for node in nodes if isinstance(node, CollisionObject2D)]
            self._bodies = [node for node in shaped if not node._is_area_]
            known, self._areas = self._areas, {n for n in shaped if isinstance(n, Area2D)}
            self.unsure.update(dict.fromkeys(self._areas - known))
        world.sync(again=True)
        for body in self._bodies:
            body._ride_(world)
        world.sync()
        due = {*world.take_disturbed(self._areas), *self._areas.intersection(self.unsure)}
        self.unsure = {}
        exits, entries = [], []
        for area in sorted(due, key=age):
            before, area._overlaps_ = area._overlaps_, area._look_(world)
            if before != area._overlaps_:
                was, now = set(before), set(area._overlaps_)
                exits += [(area, other, False) for other in before if other not in now]
                entries += [(area, other, True) for other in area._overlaps_ if other not in was]
        for area, other, entered in exits + entries:
            area._announce_(other, entered)
