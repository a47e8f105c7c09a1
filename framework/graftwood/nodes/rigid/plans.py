"""What the solver is told about a body or a joint, as plain values in pixels.

A journal holds these as JSON lists, so their fields keep their order. New ones come last, with
defaults.
"""

from typing import NamedTuple

FARTHEST = 1_000_000
"""Pixels from the origin. There the solver's 32 bits still tell sixteenths of a pixel apart."""
STRONGEST = 1e12
GRAVITY = 980.0

Pose = tuple[float, float, float, float]
"""x, y, and the cosine and sine of the rotation."""
Speed = tuple[float, float, float]
"""Along x, along y, and around the centre of mass."""
Outline = tuple[str, tuple[float, ...]]
"""A kind and its numbers. A "polygon" has the x and y of each corner, and a "round" those of the
two ends of its spine and then a radius. An "edge" is solid from one side: it has its two ends,
between the corners that come before and after."""

ORIGIN: Pose = (0.0, 0.0, 1.0, 0.0)
STILL: Speed = (0.0, 0.0, 0.0)


class BodyPlan(NamedTuple):
    """With no mass, it goes only where it is sent."""

    outlines: tuple[Outline, ...]
    layer: int
    friction: float = 1.0
    bounce: float = 0.0
    mask: int = 0
    mass: float = 0.0
    inertia: float = 0.0
    """0 keeps it from turning."""
    center: tuple[float, float] = (0.0, 0.0)
    gravity_scale: float = 1.0
    linear_damp: float = 0.0
    angular_damp: float = 0.0
    can_sleep: bool = True
    is_bullet: bool = False
    monitors: bool = False
    reach: float = 0.0
    """How far it may reach from its origin."""


class JointPlan(NamedTuple):
    """A spring if it has a `length`, or else a pin. The key "" is the world."""

    a: str
    b: str
    anchor_a: tuple[float, float]
    anchor_b: tuple[float, float]
    collides: bool
    length: float = 0.0
    hertz: float = 0.0
    damping_ratio: float = 0.0
    reference_angle: float = 0.0
    limits: tuple[float, float] | None = None
    motor: tuple[float, float] | None = None
    """Its speed and its greatest torque."""
