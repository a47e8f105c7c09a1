"""The body that physics moves."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal

from graftwood.nodes.node2d import Node2D
from graftwood.nodes.physics.objects import CollisionObject2D
from graftwood.nodes.physics.world import placement
from graftwood.nodes.rigid.describe import BODY, check_ranges, mass_of, number, pose_of, vector
from graftwood.nodes.rigid.plans import STILL, Speed
from graftwood.nodes.rigid.space import Space
from graftwood.scene.fields import stored
from graftwood.scene.node import Node
from graftwood.scene.signals import Signal
from graftwood.scene.vector import Vector2


class RigidBody2D(CollisionObject2D):
    """A body that falls, tumbles and bounces. It moves once a frame, after every `_process`.

    Any field may be set at any time, its position too. Velocities, forces and impulses are in the
    world's directions. A force or an impulse acts at `position`, measured from the body's origin
    in those directions, or else at its centre of mass.
    """

    mass: float = 1.0
    inertia: float = 0.0
    """How hard it is to turn. 0 works that out from its mass and shape."""
    friction: float = 1.0
    """0 is ice. The frictions of two bodies are multiplied."""
    bounce: float = 0.0
    """The share of its speed that an impact gives back. Of two bodies, the greater counts."""
    gravity_scale: float = 1.0
    """1 is 980 pixels a second squared, downward."""
    linear_damp: float = 0.1
    """How quickly it slows down by itself, per second."""
    angular_damp: float = 1.0
    """How quickly it stops turning by itself, per second."""
    linear_velocity: Vector2 = Vector2()
    """Pixels a second."""
    angular_velocity: float = 0.0
    """Radians a second, clockwise."""
    constant_force: Vector2 = Vector2()
    """Applied in every frame."""
    constant_torque: float = 0.0
    """Applied in every frame."""
    lock_rotation: bool = False
    """Nothing turns it."""
    freeze: bool = False
    """While set, it acts as a `StaticBody2D`. It keeps its velocity for later."""
    can_sleep: bool = True
    """Whether it falls asleep after half a second at rest."""
    sleeping: bool = False
    """While set, it stays exactly where it is, until something disturbs it."""
    continuous_cd: bool = False
    """Keep it from passing through moving bodies at speed. It never passes through still ones."""
    contact_monitor: bool = True
    """Whether it keeps track of what it touches."""

    _force_: Speed = stored(STILL, "_force")
    """The force and the torque that have been applied since the last step."""
    _touching_: tuple[Node, ...] = stored((), "_touching")

    _is_rigid_: ClassVar[bool] = True

    body_entered = Signal()
    """Emitted with a body or a tile map that it has begun to touch."""
    body_exited = Signal()
    """Emitted with a body or a tile map that it no longer touches."""
    sleeping_state_changed = Signal()
    """Emitted when it has fallen asleep or been woken by physics."""

    def apply_impulse(
        self, impulse: Sequence[float], position: Sequence[float] | None = None
    ) -> None:
        """Strike it once: its velocity changes at once by `impulse / mass`."""
        push, (mass, _, _) = vector(impulse, "impulse"), mass_of(self, placement(self._parent_))
        if position is not None:
            self.apply_torque_impulse(self._leverage_(push, position))
        self.linear_velocity = vector(self.linear_velocity, "linear_velocity") + push / mass

    def apply_central_impulse(self, impulse: Sequence[float]) -> None:
        """Strike it once, without turning it."""
        self.apply_impulse(impulse)

    def apply_torque_impulse(self, torque: float) -> None:
        """Spin it once: its angular velocity changes at once by `torque / inertia`."""
        torque, (_, inertia, _) = number(torque, "torque"), mass_of(self, placement(self._parent_))
        if inertia:
            self.angular_velocity += torque / inertia

    def apply_force(self, force: Sequence[float], position: Sequence[float] | None = None) -> None:
        """Push it during this frame. Call it in each frame for as long as the push lasts."""
        push, (x, y, torque) = vector(force, "force"), self._force_
        torque += 0.0 if position is None else self._leverage_(push, position)
        self._force_ = x + push.x, y + push.y, torque

    def apply_central_force(self, force: Sequence[float]) -> None:
        """Push it during this frame, without turning it."""
        self.apply_force(force)

    def apply_torque(self, torque: float) -> None:
        """Twist it during this frame, clockwise."""
        x, y, so_far = self._force_
        self._force_ = x, y, so_far + number(torque, "torque")

    def get_colliding_bodies(self) -> list[Node2D]:
        """The bodies and tile maps that it touches, oldest first."""
        return [node for node in self._touching_ if node._inside_ and isinstance(node, Node2D)]

    def get_contact_count(self) -> int:
        """How many of those there are."""
        return len(self.get_colliding_bodies())

    @property
    def _gives_way_(self) -> bool:
        """It rests a little inside what it lies on, and that must not push a character aside."""
        return not self.freeze

    def _turned_(self) -> None:
        Node2D._turned_(self)
        self._moved_()  # which is all that a `TumblingStand` needs

    def _leverage_(self, push: Vector2, position: Sequence[float]) -> float:
        outer = placement(self._parent_)
        (_, _, cos, sin), (_, _, (u, v)) = pose_of(self, outer), mass_of(self, outer)
        x, y = vector(position, "position") - (cos * u - sin * v, sin * u + cos * v)
        return x * push.y - y * push.x

    def _surface_(self) -> dict[str, float]:
        return {"friction": self.friction, "bounce": self.bounce}

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        check_ranges(values, BODY)

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        super()._notify_(what)
        if self._tree_ and self._inside_ and what != "ready":
            space = self._tree_.service(Space)
            space.leave(self) if what == "exit" else space.join(self)

    def _advance_(self, dt: float) -> None:
        if tree := self._tree_:
            space = tree.services.get(Space) or tree.service(Space)
            if space.stepped_on != tree.frame:
                space.step(dt)
