"""Box2D, behind a few commands made of plain values. No other module imports it.

Box2D cannot save its contacts, but the same commands always give it the same bits. So a `Solver`
is no more than what its commands have made, and they are what a save holds.

Box2D checks nothing, and a wrong value can end the process. So none of its objects leaves this
module, and each number is checked on its way in, even from a damaged save.
"""

import gc
import math
import weakref
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pyb2d3 as b2  # type: ignore[import-not-found,import-untyped,unused-ignore]
from numpy.typing import NDArray

from graftwood.base.problems import GraftwoodError
from graftwood.nodes.rigid.plans import (
    FARTHEST,
    GRAVITY,
    STILL,
    STRONGEST,
    BodyPlan,
    JointPlan,
    Outline,
    Pose,
    Speed,
)

Command = Sequence[Any]
"""The name of one of the solver's `do_` methods, and then its arguments."""

_METRE = 32.0
"""In pixels. A power of two loses no bits on the way there and back."""
_SUBSTEPS, _CONTACT_HERTZ = 8, 60
"""Twice Box2D's own, with which a tower of ten falls under this gravity."""
_LEAP = 64.0
"""A body that is sent further than this in a frame appears there, and sweeps nothing aside."""
_MOST_WORLDS = 100
"""Box2D has room for 128."""
_EVERYTHING = b2.make_query_filter(category_bits=2**64 - 1, mask_bits=2**64 - 1)
_TO_PIXELS = np.array([_METRE, _METRE, 1, 1, _METRE, _METRE, 1])

_alive: "weakref.WeakSet[Solver]" = weakref.WeakSet()


def _safe(number: float, most: float = STRONGEST) -> float:
    if not -most <= number <= most:
        raise ValueError(f"{number} is out of range")
    return number


def _metres(x: float, y: float, most: float = 4 * FARTHEST) -> tuple[float, float]:
    return _safe(x, most) / _METRE, _safe(y, most) / _METRE


def _rotation(cos: float, sin: float) -> Any:
    _safe(cos * cos + sin * sin - 1, 0.01)
    rotation = b2.Rot(0.0)
    rotation.c, rotation.s = cos, sin
    return rotation


@lru_cache(maxsize=8192)
def _geometry(outline: Outline) -> Any:
    """One of Box2D's shapes, the points of a chain, or None if it is too small to count."""
    kind, numbers = outline
    points = [_metres(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=False)]
    if kind == "round":
        radius = max(_safe(numbers[4], FARTHEST) / _METRE, 0.005)
        is_long = math.dist(*points) > 0.01
        return b2.capsule(*points, radius) if is_long else b2.circle(points[0], radius)
    if kind == "edge":
        _, start, end, _ = points
        return points if math.dist(start, end) > 0.01 else None
    if 3 <= len(points) <= 8 and (hull := b2.compute_hull(np.array(points, np.float32))).count:
        return b2.polygon(hull=hull)
    ends = min(points), max(points)
    return b2.segment(*ends) if math.dist(*ends) > 0.01 else None


class Solver:
    """One Box2D world. Its bodies and joints go by keys."""

    def __init__(self) -> None:
        if len(_alive) >= _MOST_WORLDS:
            gc.collect()
        if len(_alive) >= _MOST_WORLDS:
            raise GraftwoodError(
                f"only {_MOST_WORLDS} games with rigid bodies can run at once. Let go of some.",
                code="limit",
            )
        _alive.add(self)
        self._world = b2.World(gravity=(0, GRAVITY / _METRE), contact_hertz=_CONTACT_HERTZ)
        self._bodies: dict[str, Any] = {"": self._world.create_static_body()}
        self._joints: dict[str, Any] = {}
        self.plans: dict[str, BodyPlan] = {}
        self.joints: dict[str, JointPlan] = {}
        self.targets: dict[str, Pose] = {}
        """Where each body with no mass was last sent."""
        self.is_quiet = False
        """Whether nothing was awake in the last step."""
        self.stirred: set[str] = set()
        """The bodies whose contacts have changed. Whoever looks at them empties this."""
        self._sent: dict[str, None] = {}
        self._gliding: dict[str, None] = {}
        self._pushes: dict[str, tuple[tuple[float, float], float]] = {}
        self._keys: dict[int, str] = {}
        """By the id of each shape."""
        self._contacts: dict[str, dict[tuple[int, ...], str]] = {}
        self._resting: dict[str, list[str]] = {}
        """What sleeping bodies touched in the last solver. Box2D looks only when they wake."""
        self._batch: tuple[Sequence[str], Any] | None = None

    def run(self, commands: Iterable[Command]) -> None:
        for name, *arguments in commands:
            getattr(self, f"do_{name}")(*arguments)

    # Questions

    def read(self, keys: Sequence[str]) -> NDArray[np.float64]:
        """A row of pose and speed for each body. Asking again with the same list is quicker."""
        if not keys:
            return np.zeros((0, 7))
        if self._batch is None or self._batch[0] is not keys:
            self._batch = keys, b2.Bodies()
            for key in keys:
                self._batch[1].append(self._bodies[key])
        batch = self._batch[1]
        columns = batch.get_positions(), batch.get_rotations(), batch.get_linear_velocities()
        rows = np.column_stack([*columns, batch.get_angular_velocities()]).astype(np.float64)
        rows *= _TO_PIXELS
        return rows

    def row(self, key: str) -> list[float]:
        """As `read`, for one body."""
        body = self._bodies[key]
        at, turn, way = body.position, body.rotation, body.linear_velocity
        pose = [at.x * _METRE, at.y * _METRE, turn.c, turn.s]
        return [*pose, way.x * _METRE, way.y * _METRE, body.angular_velocity]

    def awake(self, keys: Iterable[str]) -> list[bool]:
        bodies = self._bodies
        return [bodies[key].awake for key in keys]

    def touching(self, key: str) -> list[str]:
        keys = {*self._contacts.get(key, {}).values(), *self._resting.get(key, ())}
        return sorted(keys & self.plans.keys())

    def successor(self, keys: Iterable[str]) -> list[Command]:
        """The commands that make a new solver with these bodies as they are now."""
        commands: list[Command] = []
        kept = dict.fromkeys(keys)
        for key in kept:
            if (plan := self.plans[key]).mass:
                row, awake = self.row(key), self._bodies[key].awake
                resting = [] if awake else self.touching(key)
                commands.append(("body", key, plan, row[:4], row[4:], awake, resting))
            else:
                commands.append(("body", key, plan, self.targets[key], STILL, False))
        return commands + [("joint", key, plan) for key, plan in self.joints.items()]

    # Commands

    def do_body(
        self,
        key: str,
        values: Sequence[Any],
        pose: Pose,
        speed: Speed = STILL,
        awake: bool = True,
        resting: Sequence[str] = (),
    ) -> None:
        """Make a body, in place of any that has its key. If `awake`, it wakes what is near."""
        plan = values if isinstance(values, BodyPlan) else BodyPlan(*values)
        if key in self._bodies:
            self.do_drop(key)
        made = b2.BodyDef()
        made.position, made.rotation = _metres(*pose[:2]), _rotation(*pose[2:])
        if plan.mass:
            made.type, made.is_awake = b2.BodyType.DYNAMIC, awake
            made.gravity_scale, made.fixed_rotation = _safe(plan.gravity_scale), not plan.inertia
            made.linear_damping = abs(_safe(plan.linear_damp))
            made.angular_damping = abs(_safe(plan.angular_damp))
            made.enable_sleep, made.is_bullet = plan.can_sleep, plan.is_bullet
        body = self._bodies[key] = self._world.create_body_from_def(made)
        self.plans[key], self._batch = plan, None
        self._give_shapes(key, plan)
        self.stirred.add(key)
        if not plan.mass:
            self.targets[key] = pose
            if awake:
                self._wake_around(body)
            return
        body.mass_data = _mass(plan.mass, plan.inertia, plan.center)
        if awake:
            self.do_speed(key, speed)
        elif resting:
            self._resting[key] = list(resting)

    def _give_shapes(self, key: str, plan: BodyPlan) -> None:
        body = self._bodies[key]
        made = _surface(plan.layer, plan.mask, plan.friction, plan.bounce, plan.monitors)
        for outline in plan.outlines:
            geometry = _geometry(outline)
            if isinstance(geometry, list):
                chain = b2.chain_def(geometry, material=made.material)
                chain.filter = made.filter
                shapes = body.create_chain(chain).get_segments()
            else:
                shapes = [] if geometry is None else [body.create_shape(made, geometry)]
            for shape in shapes:
                self._keys[shape.id] = key

    def do_drop(self, key: str) -> None:
        """Destroy a joint, or a body and its joints."""
        if key in self.joints:
            del self.joints[key]
            joint = self._joints.pop(key)
            joint.wake_bodies()
            joint.destroy()
            return
        for name in [name for name, plan in self.joints.items() if key in (plan.a, plan.b)]:
            self.do_drop(name)
        self._wake_around(self._bodies[key])
        del self.plans[key]
        self._bodies.pop(key).destroy()
        for pair, other in self._contacts.pop(key, {}).items():
            del self._contacts[other][pair]
            self.stirred.add(other)
        self._batch = None
        for table in (self.targets, self._sent, self._gliding, self._pushes, self._resting):
            table.pop(key, None)

    def do_place(self, key: str, pose: Pose) -> None:
        """Put a body somewhere else at once."""
        body = self._bodies[key]
        self._wake_around(body)
        body.set_transform(_metres(*pose[:2]), _rotation(*pose[2:]))
        self._wake_around(body)
        body.awake = True

    def do_send(self, key: str, pose: Pose) -> None:
        """Have a body with no mass travel somewhere in the next step."""
        was, self.targets[key] = self.targets[key], pose
        if math.dist(was[:2], pose[:2]) <= _LEAP:
            self._sent[key] = None
        else:
            self.do_place(key, pose)

    def do_speed(self, key: str, speed: Speed) -> None:
        body = self._bodies[key]
        body.awake = True
        body.linear_velocity = _metres(*speed[:2], STRONGEST)
        body.angular_velocity = _safe(speed[2])

    def do_push(self, key: str, x: float, y: float, torque: float) -> None:
        """Apply a force for the next step."""
        self._pushes[key] = _metres(x, y, STRONGEST), _safe(torque) / _METRE**2

    def do_sleep(self, key: str, asleep: bool) -> None:
        self._bodies[key].awake = not asleep

    def do_joint(self, key: str, values: Sequence[Any], wakes: bool = False) -> None:
        """Make a joint, in place of any that has its key."""
        plan = JointPlan(*values)
        if plan.a == plan.b or not any(k and self.plans[k].mass for k in (plan.a, plan.b)):
            raise ValueError("a joint needs two bodies, and one that moves")
        if key in self.joints:
            self.do_drop(key)
        if plan.length:
            made = b2.DistanceJointDef()
            made.length, made.enable_spring = max(_safe(plan.length) / _METRE, 0.005), True
            made.hertz, made.damping_ratio = abs(_safe(plan.hertz)), abs(_safe(plan.damping_ratio))
        else:
            made = b2.RevoluteJointDef()
            made.reference_angle = _safe(plan.reference_angle)
            if plan.limits:
                made.enable_limit = True
                made.lower_angle, made.upper_angle = sorted(map(_safe, plan.limits))
            if plan.motor:
                made.enable_motor, made.motor_speed = True, _safe(plan.motor[0])
                made.max_motor_torque = abs(_safe(plan.motor[1])) / _METRE**2
        made.body_a, made.body_b = self._bodies[plan.a], self._bodies[plan.b]
        made.local_anchor_a, made.local_anchor_b = _metres(*plan.anchor_a), _metres(*plan.anchor_b)
        made.collide_connected = plan.collides
        self.joints[key], self._joints[key] = plan, self._world.create_joint(made)
        if wakes:
            self._joints[key].wake_bodies()

    def do_step(self, dt: float, count: int) -> None:
        """Let `dt` seconds pass, in `count` steps."""
        if not (0 < dt / count < 0.02 and count <= 100):
            raise ValueError(f"{dt} is no step")
        self._glide(dt)
        pushes, self._pushes = self._pushes, {}
        for _ in range(count):
            for key, (force, torque) in pushes.items():
                self._bodies[key].apply_force_to_center(force, True)
                self._bodies[key].apply_torque(torque, True)
            for key in [key for key in self._resting if self._bodies[key].awake]:
                del self._resting[key]
                self.stirred.add(key)
            self._world.step(dt / count, _SUBSTEPS)
            self._note_contacts()
        self.is_quiet = not self._world.get_body_events().move_count

    def _glide(self, dt: float) -> None:
        """Give what was sent the speed that takes it there, so that it carries and pushes."""
        for key in self._gliding:
            if key not in self._sent:
                self.do_speed(key, STILL)
        self._gliding, self._sent = self._sent, {}
        for key in self._gliding:
            body, (x, y, cos, sin) = self._bodies[key], self.targets[key]
            if body.type != b2.BodyType.KINEMATIC:
                body.type = b2.BodyType.KINEMATIC
            u, v, c, s, *_ = self.row(key)
            turn = math.atan2(sin * c - cos * s, cos * c + sin * s)
            self.do_speed(key, ((x - u) / dt, (y - v) / dt, turn / dt))
            self._wake_around(body)

    def _note_contacts(self) -> None:
        events, keys, contacts = self._world.get_contact_events(), self._keys, self._contacts
        for event in events.end_events() if events.end_count else ():
            a, b = event.shape_a, event.shape_b
            pair = (a.id, b.id) if a and b else ()  # or its body was dropped
            for shape in pair:
                contacts.get(keys[shape], {}).pop(pair, None)
                self.stirred.add(keys[shape])
        for event in events.begin_events() if events.begin_count else ():
            pair = event.shape_a.id, event.shape_b.id
            a, b = keys[pair[0]], keys[pair[1]]
            contacts.setdefault(a, {})[pair] = b
            contacts.setdefault(b, {})[pair] = a
            self.stirred.update((a, b))

    def _wake_around(self, body: Any) -> None:
        """Box2D wakes only what it knows to be touching, and a new solver knows of nothing."""
        if body.shape_count:
            found: list[str] = []
            box = body.compute_aabb()
            self._world.overlap_aabb(box, lambda s: found.append(self._keys[s.id]), _EVERYTHING)
            for key in found:
                if self.plans[key].mass:
                    self._bodies[key].awake = True


@lru_cache(maxsize=256)
def _surface(layer: int, mask: int, friction: float, bounce: float, monitors: bool) -> Any:
    # Box2D wants each of two bodies to look for the other. The high bits make one enough.
    bits = b2.make_filter(category_bits=layer | mask << 32, mask_bits=mask | layer << 32)
    # It takes the root of the product of two frictions, so squares give the product.
    material = b2.surface_material(friction=_safe(friction) ** 2, restitution=abs(_safe(bounce)))
    return b2.shape_def(filter=bits, material=material, enable_contact_events=monitors)


@lru_cache(maxsize=256)
def _mass(mass: float, inertia: float, center: tuple[float, float]) -> Any:
    data = b2.MassData()
    data.mass, data.center = max(_safe(mass), 1e-6), _metres(*center)
    data.rotational_inertia = max(_safe(inertia, 1e30) / _METRE**2, 1e-12) if inertia else 0.0
    return data
