"""Keep the bodies' nodes and the solver alike, in both directions.

The notes here are lost at each reload, load and rewind, so they only save looking at a node.
Whether a command is due follows from the node and the solver alone.
"""

import math
from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import numpy as np

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.transform import Transform
from graftwood.nodes.physics.objects import CollisionObject2D
from graftwood.nodes.physics.world import placement
from graftwood.nodes.rigid.describe import (
    BODY,
    free_plan,
    localizer,
    number,
    pose_of,
    solid_plan,
    vector,
)
from graftwood.nodes.rigid.journal import Scribe
from graftwood.nodes.rigid.plans import FARTHEST, STILL, BodyPlan, Speed
from graftwood.scene.node import Node
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.nodes.rigid.body import RigidBody2D
    from graftwood.scene.tree import SceneTree

MISTAKES = (GraftwoodError, TypeError, ValueError, OverflowError)

_BUILD = (
    *("size", "radius", "polygon", "offset", "capsule_height", "scale_x", "scale_y", "disabled"),
    *("collision_layer", "collision_mask", "one_way", *BODY, "lock_rotation", "freeze"),
    *("can_sleep", "continuous_cd", "contact_monitor"),
)
_POSE = ("x", "y", "rotation")
_MOTION = (*_POSE, "linear_velocity", "angular_velocity", "sleeping")
_FORCES = ("_force_", "constant_force", "constant_torque")
_NO_FORCES = (STILL, Vector2(), 0.0)
_new = tuple.__new__


class _Access:
    """Reads and writes the fields of one class past their watchers, which is much quicker."""

    def __init__(self, cls: type[CollisionObject2D]) -> None:
        fields = cls._layout_.all
        names = [f"_{name}_" if f"_{name}_" in fields else name for name in _BUILD]
        self.build = attrgetter("_parent_", *(fields[n].slot for n in names if n in fields))
        slots = [fields[name].slot for name in (_MOTION + _FORCES if cls._is_rigid_ else _POSE)]
        self.motion, self.slots = attrgetter(*slots), slots[: len(_MOTION)]
        watchers = dict.fromkeys(fields[name].notify for name in _POSE if fields[name].notify)
        self.watchers = [getattr(cls, name) for name in watchers]


class Mirror:
    """`refuse` is told of each body whose fields are wrong, and with None once they are right."""

    def __init__(
        self, tree: "SceneTree", scribe: Scribe, refuse: Callable[[Node, Exception | None], None]
    ) -> None:
        self.tree, self.scribe, self._refuse = tree, scribe, refuse
        self.nodes: dict[str, Any] = {}
        """Every body in the tree, by key, in tree order."""
        self.idle: set[Node] = set()
        """Rigid bodies that a pause or their process mode holds still."""
        self._index: object = None
        self._access: dict[type, _Access] = {}
        self._builds: dict[str, tuple[Any, ...]] = {}
        self._motions: dict[str, tuple[Any, ...]] = {}
        self._parents: dict[Node | None, Transform | None] = {}
        self._free: tuple[list[str], Any] | None = None
        keys = [key for key, plan in scribe.solver.plans.items() if plan.mass]
        self._rows = dict(zip(keys, self._read(keys), strict=True))
        """The pose, speed and sleep of each free body after the last step, as its fields got."""

    def _read(self, keys: list[str]) -> list[list[Any]]:
        solver = self.scribe.solver
        rows: list[list[Any]] = solver.read(keys).tolist()
        for row, awake in zip(rows, solver.awake(keys), strict=True):
            row.append(not awake)
        return rows

    def free(self) -> tuple[list[str], Any]:
        """The keys of the bodies that the solver moves, in tree order, and how far each reaches."""
        if self._free is None:
            plans = self.scribe.solver.plans
            keys = [key for key in self.nodes if key in plans and plans[key].mass]
            self._free = keys, np.array([plans[key].reach for key in keys])
        return self._free

    def drop(self, key: str) -> None:
        self.scribe.tell("drop", key)
        self._free = None

    # From the nodes to the solver

    def list_nodes(self) -> None:
        if self._index is (index := self.tree.index):
            return
        self._index, active = index, index.active
        nodes = [node for node in index.of_type(CollisionObject2D) if not node._is_area_]
        idle: set[Node] = {node for node in nodes if node._is_rigid_ and node not in active}
        self._parents = {node._parent_: self._parents.get(node._parent_) for node in nodes}
        if idle != self.idle or nodes != list(self.nodes.values()):
            before, self.nodes = self.nodes, {str(node._id_): node for node in nodes}
            for key in (before.keys() - self.nodes) | {str(n._id_) for n in idle ^ self.idle}:
                for notes in (self._builds, self._motions):
                    notes.pop(key, None)
            self.idle, self._free = idle, None
            for cls in set(map(type, nodes)) - self._access.keys():
                self._access[cls] = _Access(cls)

    def tell_solver(self) -> None:
        builds, motions, parents, access = self._builds, self._motions, self._parents, self._access
        if self._free is None:
            plans = self.scribe.solver.plans
            for key in [key for key in plans if key not in self.nodes and " " not in key]:
                self.drop(key)
            self._rows = {key: row for key, row in self._rows.items() if key in plans}
        moved = {above for above, known in parents.items() if placement(above) != known}
        parents.update({above: placement(above) for above in moved})
        for key, node in self.nodes.items():
            fields = access[type(node)]
            build, motion = fields.build(node), fields.motion(node)
            try:
                is_same = build == builds.get(key) and build[0] not in moved
                if is_same and motion == motions.get(key):
                    continue
            except ValueError:  # an array, where a vector belongs
                is_same = False
            try:
                self._tell_of(key, node, is_same)
            except MISTAKES as error:
                builds.pop(key, None)
                if key in self.scribe.solver.plans:
                    self.drop(key)
                self._refuse(node, error)
            else:
                builds[key] = build
                motions[key] = motion[: len(_MOTION)] + (_NO_FORCES if node._is_rigid_ else ())
                self._refuse(node, None)

    def _tell_of(self, key: str, node: Any, is_same: bool) -> None:
        tell, solver = self.scribe.tell, self.scribe.solver
        known, outer = solver.plans.get(key), placement(node._parent_)
        push = _take_push(node) if node._is_rigid_ else STILL
        pose = pose_of(node, outer)
        if not node._is_rigid_ or node.freeze or node in self.idle:
            if (plan := solid_plan(node, pose)) != known:
                self._make(key, plan, pose, STILL, bool(self.scribe.pages))
            elif pose != solver.targets[key]:
                tell("send", key, pose)
            return
        x, y = vector(node.linear_velocity, "linear_velocity")
        speed = x, y, number(node.angular_velocity, "angular_velocity")
        if (plan := known if known and is_same else free_plan(node, outer)) != known:
            is_asleep = node.sleeping and known is None and speed == STILL
            self._make(key, plan, pose, speed, not is_asleep)
        else:
            x, y, cos, sin, *had, slept = self._rows[key]
            if (node.x, node.y, node.rotation) != localizer(outer)(x, y, math.atan2(sin, cos)):
                self._command("place", key, pose)
            if list(speed) != had:
                self._command("speed", key, speed)
            elif bool(node.sleeping) != slept:
                self._command("sleep", key, not slept)
        if push != STILL:
            tell("push", key, *push)

    def _make(self, key: str, plan: BodyPlan, *motion: Any) -> None:
        self._command("body", key, plan, *motion)
        self._free = None

    def _command(self, name: str, key: str, *arguments: Any) -> None:
        """One after which the node's fields are set, even if the body has not moved."""
        self.scribe.tell(name, key, *arguments)
        self._rows.pop(key, None)

    # From the solver to the nodes

    def tell_nodes(self) -> "list[RigidBody2D]":
        """Set the fields of the bodies that have moved. Returns those that woke or fell asleep."""
        keys, _ = self.free()
        nodes, rows, motions, access = self.nodes, self._rows, self._motions, self._access
        parent: object = self
        has_moved, to_local, stirred = False, None, []
        for key, row in zip(keys, self._read(keys), strict=True):
            node = nodes[key]
            if node._parent_ is not parent:  # which may be a body that has just been set
                parent, outer = node._parent_, placement(node._parent_)
                has_moved = outer != self._parents[node._parent_]
                to_local = None if outer == Transform() else localizer(outer)
            if row == rows.get(key) and not has_moved:
                continue
            x, y, cos, sin, across, down, spin, sleeps = rows[key] = row
            is_near = -FARTHEST <= x <= FARTHEST and -FARTHEST <= y <= FARTHEST
            angle, velocity = math.atan2(sin, cos), _new(Vector2, (across, down))
            if to_local:
                x, y, angle = to_local(x, y, angle)
            fields = access[type(node)]
            x_slot, y_slot, angle_slot, velocity_slot, spin_slot, sleep_slot = fields.slots
            setattr(node, x_slot, x)
            setattr(node, y_slot, y)
            setattr(node, angle_slot, angle)
            setattr(node, velocity_slot, velocity)
            setattr(node, spin_slot, spin)
            if sleeps is not getattr(node, sleep_slot):
                setattr(node, sleep_slot, sleeps)
                stirred.append(node)
            for watcher in fields.watchers:
                watcher(node)
            motions[key] = (x, y, angle, velocity, spin, sleeps, *_NO_FORCES) if is_near else ()
        return stirred


def _take_push(body: "RigidBody2D") -> Speed:
    (x, y, torque), body._force_ = body._force_, STILL
    x, y = vector(vector(body.constant_force, "constant_force") + Vector2(x, y), "force")
    return x, y, number(torque + number(body.constant_torque, "constant_torque"), "torque")
