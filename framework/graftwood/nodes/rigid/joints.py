"""Joints: nodes that tie a rigid body to another body, or to the world."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar, Literal

from graftwood.base.problems import GraftwoodError
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.physics.objects import CollisionObject2D
from graftwood.nodes.physics.world import placement
from graftwood.nodes.rigid.describe import Ranges, check_ranges, numbers, pose_of
from graftwood.nodes.rigid.plans import FARTHEST, ORIGIN, STRONGEST, BodyPlan, JointPlan, Pose
from graftwood.scene.fields import stored
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder

_Grip = tuple[tuple[float, float], tuple[float, float], float]
"""The anchor on each body, and the angle between the bodies."""
_WIDEST = 0.99 * math.pi


class Joint2D(Node2D):
    """The base of joints. It ties `node_a` to `node_b`; one that is None is the world.

    It takes hold of them where it stands, and again whenever it is moved or given other bodies.
    An end that is tied to the world moves with the joint's parent, unless a body carries that.
    It does nothing while one of them is out of the tree. Free it to let go.
    """

    node_a: Node2D | None = None
    node_b: Node2D | None = None
    disable_collision: bool = True
    """The two bodies pass through each other."""

    _grip_: tuple[tuple[Any, ...], _Grip] | None = stored(None, "_grip")
    """Its bodies and its own place when it took hold, and where it did."""

    _ranges_: ClassVar[Ranges] = {}

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        check_ranges(values, cls._ranges_)

    def _plan_(self, bodies: Mapping[str, BodyPlan]) -> JointPlan | None:
        """None while there is nothing for it to do."""
        pair: tuple[Node | None, Node | None] = self.node_a, self.node_b
        if any(type(node) is Placeholder for node in pair):
            return None
        for node in pair:
            if not (node is None or (isinstance(node, CollisionObject2D) and not node._is_area_)):
                raise GraftwoodError(f"{node!r:.60} is no body. Give it a rigid or a static body.")
        if pair[0] is pair[1] is not None:
            raise GraftwoodError(
                '"node_a" and "node_b" are the same. Leave one out, for the world.'
            )
        a, b = ("" if node is None else str(node._id_) for node in pair)
        if any(key and key not in bodies for key in (a, b)):
            return None
        masses = [bodies[key].mass for key in (a, b) if key and bodies[key].mass]
        if not masses:
            return None
        values = numbers(partial(getattr, self), self._ranges_)
        anchor_a, anchor_b, angle = self._hold_(values.get("length", 0.0))
        plan = JointPlan(
            a, b, anchor_a, anchor_b, not self.disable_collision, reference_angle=angle
        )
        return self._finish_(plan, values, 1 / sum(1 / mass for mass in masses))

    def _hold_(self, length: float) -> _Grip:
        stance = self.node_a, self.node_b, self.x, self.y, self.rotation, length
        if self._grip_ is None or self._grip_[0] != stance:
            a, b, own = _pose(self.node_a), _pose(self.node_b), placement(self)
            angle = math.atan2(a[2] * b[3] - a[3] * b[2], a[2] * b[2] + a[3] * b[3])
            anchors = _within(a, *own.apply((0, 0))), _within(b, *own.apply((0, length)))
            self._grip_ = stance, (*anchors, angle)
        anchor_a, anchor_b, angle = self._grip_[1]
        if not ((self.node_a and self.node_b) or self._is_carried_()):
            own = placement(self)
            anchor_a = anchor_a if self.node_a else _within(ORIGIN, *own.apply((0, 0)))
            anchor_b = anchor_b if self.node_b else _within(ORIGIN, *own.apply((0, length)))
        return anchor_a, anchor_b, angle

    def _is_carried_(self) -> bool:
        node = self._parent_
        while node and not getattr(node, "_is_rigid_", False):
            node = node._parent_
        return node is not None

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what == "ready":  # a duplicate takes hold for itself
            self._grip_ = None

    def _finish_(self, plan: JointPlan, values: Mapping[str, float], mass: float) -> JointPlan:
        raise GraftwoodError('"Joint2D" is only a base. Use PinJoint2D or DampedSpringJoint2D.')


def _pose(body: Node | None) -> Pose:
    return (
        pose_of(body, placement(body._parent_)) if isinstance(body, CollisionObject2D) else ORIGIN
    )


def _within(pose: Pose, x: float, y: float) -> tuple[float, float]:
    if not (abs(x) <= FARTHEST and abs(y) <= FARTHEST):
        raise GraftwoodError(f"it must be within {FARTHEST:,} pixels of the origin.")
    x, y, cos, sin = x - pose[0], y - pose[1], pose[2], pose[3]
    return cos * x + sin * y, cos * y - sin * x


class PinJoint2D(Joint2D):
    """A hinge: both bodies turn about the point at which it stands.

    Angles and speeds are those of `node_b` against `node_a`, or of a lone body against the world.
    """

    angular_limit_enabled: bool = False
    """Keep the angle between the two limits. It is 0 when the joint takes hold."""
    angular_limit_lower: float = 0.0
    """In radians, from minus pi."""
    angular_limit_upper: float = 0.0
    """In radians, up to pi."""
    motor_enabled: bool = False
    """Turn the bodies against each other."""
    motor_target_velocity: float = 0.0
    """Radians a second, clockwise."""
    motor_max_torque: float = 1e9
    """The most that the motor can give."""

    _ranges_: ClassVar[Ranges] = {
        "angular_limit_lower": (-3.142, 3.142),
        "angular_limit_upper": (-3.142, 3.142),
        "motor_target_velocity": (-1000, 1000),
        "motor_max_torque": (0, STRONGEST),
    }

    def _finish_(self, plan: JointPlan, values: Mapping[str, float], mass: float) -> JointPlan:
        lower, upper, speed, torque = values.values()
        if self.angular_limit_enabled and lower > upper:
            raise GraftwoodError('"angular_limit_lower" is above "angular_limit_upper". Swap them.')
        if not plan.b:
            anchors = plan.anchor_b, plan.anchor_a
            plan = JointPlan(
                "", plan.a, *anchors, plan.collides, reference_angle=-plan.reference_angle
            )
        limits = max(lower, -_WIDEST), min(upper, _WIDEST)
        return plan._replace(
            limits=limits if self.angular_limit_enabled else None,
            motor=(speed, torque) if self.motor_enabled else None,
        )


class DampedSpringJoint2D(Joint2D):
    """A spring from where it stands, on `node_a`, to `length` down its own y axis, on `node_b`."""

    length: float = 50.0
    rest_length: float = 0.0
    """The length at which it neither pulls nor pushes. 0 is `length`."""
    stiffness: float = 20.0
    """Its force for each pixel that it is stretched."""
    damping: float = 1.0
    """Its force against each pixel a second at which it stretches."""

    _ranges_: ClassVar[Ranges] = {
        "length": (0, FARTHEST),
        "rest_length": (0, FARTHEST),
        "stiffness": (0.001, 1_000_000_000),
        "damping": (0, 1_000_000),
    }

    def _finish_(self, plan: JointPlan, values: Mapping[str, float], mass: float) -> JointPlan:
        length, rest_length, stiffness, damping = values.values()
        return plan._replace(
            length=rest_length or length or 0.001,
            hertz=math.sqrt(stiffness / mass) / math.tau,
            damping_ratio=damping / (2 * math.sqrt(stiffness * mass)),
        )
