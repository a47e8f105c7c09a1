"""Turn a node's fields into a plan and a pose for the solver, and refuse what it cannot take."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from numbers import Real
from typing import TYPE_CHECKING, Any

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.transform import Transform
from graftwood.nodes.physics.objects import CollisionObject2D, StaticBody2D
from graftwood.nodes.physics.queries import ALL_LAYERS
from graftwood.nodes.physics.world import placement
from graftwood.nodes.rigid.outlines import Linear, balance, ledges, polygons
from graftwood.nodes.rigid.plans import FARTHEST, STRONGEST, BodyPlan, Outline, Pose
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.nodes.rigid.body import RigidBody2D

Ranges = Mapping[str, tuple[float, float]]

ANY = (-STRONGEST, STRONGEST)
SURFACE: Ranges = {"friction": (0, 100), "bounce": (0, 1)}
BODY: Ranges = {
    **SURFACE,
    "mass": (0.001, 1_000_000),
    "inertia": (0, STRONGEST),
    "gravity_scale": (-1000, 1000),
    "linear_damp": (0, 1000),
    "angular_damp": (0, 1000),
}


class OutOfReach(GraftwoodError):
    """A body is too far away to be simulated. Falling for ever is no mistake, so it only warns."""


def number(value: Any, name: str, within: tuple[float, float] = ANY) -> float:
    is_number = type(value) is float or isinstance(value, Real)
    if not (is_number and within[0] <= value <= within[1]):
        least, most = (f"{limit:,.3f}".rstrip("0").rstrip(".") for limit in within)
        span = "an ordinary number" if within is ANY else f"a number from {least} to {most}"
        raise GraftwoodError(f'"{name}" must be {span}, not {value!r:.40}.')
    return float(value)


def vector(value: Any, name: str) -> Vector2:
    try:
        x, y = value
        return Vector2(number(x, name), number(y, name))
    except (GraftwoodError, TypeError, ValueError):
        raise GraftwoodError(f'"{name}" must be two ordinary numbers, not {value!r:.40}.') from None


def numbers(read: Callable[[str], Any], ranges: Ranges) -> dict[str, float]:
    return {name: number(read(name), name, within) for name, within in ranges.items()}


def check_ranges(values: Mapping[str, Any], ranges: Ranges) -> None:
    """For `_validate_`, which gets only the fields that a scene sets."""
    numbers(values.get, {name: within for name, within in ranges.items() if name in values})


def _stance(outer: Transform) -> tuple[float, float, float]:
    """A parent's angle, its scale, and -1 if it mirrors."""
    area = outer.a * outer.d - outer.b * outer.c
    return math.atan2(outer.b, outer.a), math.sqrt(abs(area)), math.copysign(1.0, area)


def pose_of(node: CollisionObject2D, outer: Transform) -> Pose:
    """Where a node is in the world, given where its parent is."""
    x, y = outer.apply((number(node.x, "x"), number(node.y, "y")))
    if not max(abs(x), abs(y)) <= FARTHEST:
        raise OutOfReach(f"it is over {FARTHEST:,} pixels away. Free what falls out of the world.")
    angle, _, mirror = _stance(outer)
    angle += mirror * number(node.rotation, "rotation")
    return x, y, math.cos(angle), math.sin(angle)


def localizer(outer: Transform) -> Callable[[float, float, float], tuple[float, float, float]]:
    """The way back from a position and an angle in the world to a child's own."""
    back, (angle, _, mirror) = outer.inverse(), _stance(outer)
    return lambda x, y, turn: (*back.apply((x, y)), (turn - angle) * mirror)


def _stretch(node: CollisionObject2D, outer: Transform) -> Linear:
    """What scales a free body's shape. It is the same however the body turns."""
    _, scale, mirror = _stance(outer)
    across, down = number(node.scale_x, "scale_x"), number(node.scale_y, "scale_y")
    return round(across * scale, 6), 0.0, 0.0, round(down * scale * mirror, 6)


def _outlines(node: CollisionObject2D, linear: Linear) -> tuple[Outline, ...]:
    a, b, c, d = linear
    if node.disabled:
        return ()
    if isinstance(node, StaticBody2D) and node.one_way:
        found = ledges(node._outline_(), linear, Vector2(-c, -d).normalized())
    elif node.radius and not node.polygon and not (b or c) and abs(a) == abs(d):
        node._outline_()  # which checks the sizes
        (x, y), half = node.offset, max(node._capsule_height_ / 2 - node.radius, 0)
        spine = a * x, d * (y - half), a * x, d * (y + half), abs(a) * node.radius
        found = (("round", tuple(map(float, spine))),)
    else:
        found = polygons(node._outline_(), linear)
    if not all(abs(each) <= FARTHEST for _, numbers in found for each in numbers):
        raise GraftwoodError(f"its shape must be within {FARTHEST:,} pixels of it.")
    return found


def _reach(outline: Outline) -> float:
    kind, each = outline
    farthest = max(map(math.hypot, each[::2], each[1::2]))
    return farthest + each[4] if kind == "round" else farthest


def solid_plan(node: CollisionObject2D, pose: Pose) -> BodyPlan:
    """For a body that code moves: a static, a character or a frozen one."""
    _, _, cos, sin = pose
    a, b, c, d, _, _ = placement(node).then(Transform(cos, -sin, sin, cos))
    linear = round(a, 6), round(b, 6), round(c, 6), round(d, 6)
    layer = int(node.collision_layer) & ALL_LAYERS
    friction, bounce = numbers(node._surface_().get, SURFACE).values()
    return BodyPlan(_outlines(node, linear), layer, friction, bounce)


def mass_of(node: "RigidBody2D", outer: Transform) -> tuple[float, float, tuple[float, float]]:
    """Its mass, its inertia, and its centre of mass before it is turned."""
    mass = number(node.mass, "mass", BODY["mass"])
    inertia = number(node.inertia, "inertia", BODY["inertia"])
    if (found := balance(node._outline_(), _stretch(node, outer))) is None:
        raise GraftwoodError("its shape has no area. Give it a size, and a scale other than 0.")
    return mass, 0.0 if node.lock_rotation else inertia or mass * found[1], found[0]


def free_plan(node: "RigidBody2D", outer: Transform) -> BodyPlan:
    """For a body that the solver moves."""
    values = numbers(partial(getattr, node), BODY)
    outlines = _outlines(node, _stretch(node, outer))
    return BodyPlan(
        outlines,
        int(node.collision_layer) & ALL_LAYERS,
        values["friction"],
        values["bounce"],
        int(node.collision_mask) & ALL_LAYERS,
        *mass_of(node, outer),
        values["gravity_scale"],
        values["linear_damp"],
        values["angular_damp"],
        bool(node.can_sleep),
        bool(node.continuous_cd),
        bool(node.contact_monitor),
        max(map(_reach, outlines), default=0.0),
    )
