"""The body that game code steers."""

import math
from collections.abc import Sequence
from typing import Literal

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.transform import Transform
from graftwood.game import runtime_of
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.physics.contact import SKIN, Collision2D
from graftwood.nodes.physics.motion import Mover
from graftwood.nodes.physics.objects import CollisionObject2D
from graftwood.nodes.physics.queries import to_vector
from graftwood.nodes.physics.world import World, placement
from graftwood.scene.branches import walk
from graftwood.scene.fields import stored
from graftwood.scene.vector import Vector2

_SLIDES = 6
_LENIENCE = 0.01
"""Radians, so that a slope of exactly `floor_max_angle` is a floor."""
_STEEPEST_SNAP = 1.4
_NUDGE = 0.1
_STILL = Vector2()

_Side = Literal["floor", "wall", "ceiling"]


class CharacterBody2D(CollisionObject2D):
    """A solid body. Set `velocity`, in pixels a second, and call `move_and_slide()` each frame.

    - `motion_mode`: "grounded" tells floors, walls and ceilings apart by `up_direction` and
      `floor_max_angle`. With "floating", for a view from above, everything is a wall.
    - `floor_snap_length`: stay on a floor that drops this much more than the steepest slope.
    """

    velocity: Vector2 = Vector2()
    motion_mode: Literal["grounded", "floating"] = "grounded"
    up_direction: Vector2 = Vector2(0.0, -1.0)
    floor_max_angle: float = math.pi / 4
    floor_snap_length: float = 1.0

    _collisions_: tuple[Collision2D, ...] = stored((), "_collisions")
    _anchor_: tuple[Node2D, Transform, Transform, Vector2] | None = stored(None, "_anchor")
    """Its floor, and where that, its parent and it itself were when it last stood there."""
    _carried_: Vector2 = stored(Vector2(), "_carried")
    _platform_velocity_: Vector2 = stored(Vector2(), "_platform_velocity")

    def move_and_slide(self) -> bool:
        """Move for one frame, sliding along what is met. True if anything was."""
        world = self._world_()
        if not (dt := world.tree.dt):
            return bool(self._collisions_)
        self._ride_(world)
        if self._carried_ != _STILL or self._platform_velocity_ != _STILL:
            self._platform_velocity_, self._carried_ = self._carried_ / dt, _STILL
        up, was_on_floor = self._up_(), self.is_on_floor()
        velocity = to_vector(self.velocity, "velocity")
        motion, mover = velocity * dt, self._mover_(world)
        rising, across = velocity.dot(up) > SKIN, _slide(motion, up).length()
        mover.look_around(1.5 * motion.length() + self.floor_snap_length)
        met = mover.recover(motion)
        for pushed in met:
            velocity = self._deflect_(velocity, pushed.normal, up, rising)
            motion = velocity * dt
        for _ in range(_SLIDES):
            if (hit := mover.move(motion)) is None:
                break
            normal, rest = hit.collision.normal, motion * (1 - hit.share)
            if any(earlier.normal == normal for earlier in met[:-1]) and not hit.share:
                velocity = Vector2()
                break  # wedged between two faces
            met.append(hit.collision)
            velocity = self._deflect_(velocity, normal, up, rising)
            if self._side_(normal) == "floor":
                level = _slide(rest, up)
                motion = level - up * (level.dot(normal) / up.dot(normal))
            else:
                motion = self._deflect_(rest, normal, up, rising)
        self._collisions_ = tuple(met)
        stayed = not across and self.is_on_floor()
        if was_on_floor and not rising and not stayed and self.floor_snap_length > 0:
            drop = across * math.tan(min(self.floor_max_angle + _LENIENCE, _STEEPEST_SNAP))
            if self._snap_(mover, up * -(self.floor_snap_length + drop)):
                velocity = _slide(velocity, up)
        self.velocity = velocity
        self._go_(mover)
        self._drop_anchor_()
        return bool(self._collisions_)

    def move_and_collide(
        self, motion: Sequence[float], test_only: bool = False
    ) -> Collision2D | None:
        """Go `motion` pixels, or up to the first thing in the way. `test_only` stays put."""
        motion, mover = to_vector(motion, "motion"), self._mover_(self._world_())
        pushed = mover.recover(motion)
        hit = mover.move(motion)
        if not test_only:
            self._go_(mover)
        return hit.collision if hit else next(iter(pushed), None)

    def drop_through(self) -> None:
        """Fall through the floor, if it is a one-way floor."""
        mover, down = self._mover_(self._world_()), -self._up_()
        hit = mover.cast(down * _NUDGE)
        if hit and hit.part.up:
            mover.one_ways = False
            if mover.move(down * (hit.part.margin + 2 * _NUDGE)) is None:
                self._go_(mover)
                self._collisions_, self._anchor_ = (), None

    def is_on_floor(self) -> bool:
        """Whether its last `move_and_slide` met a floor."""
        return self._last_("floor") is not None

    def is_on_wall(self) -> bool:
        """Whether its last `move_and_slide` met a wall."""
        return self._last_("wall") is not None

    def is_on_ceiling(self) -> bool:
        """Whether its last `move_and_slide` met a ceiling."""
        return self._last_("ceiling") is not None

    def is_on_floor_only(self) -> bool:
        """Whether it met a floor, and no wall or ceiling."""
        return self._sides_() == {"floor"}

    def is_on_wall_only(self) -> bool:
        """Whether it met a wall, and no floor or ceiling."""
        return self._sides_() == {"wall"}

    def is_on_ceiling_only(self) -> bool:
        """Whether it met a ceiling, and no floor or wall."""
        return self._sides_() == {"ceiling"}

    def get_floor_normal(self) -> Vector2:
        """The direction out of the floor that it met; zero if it met none."""
        return floor.normal if (floor := self._last_("floor")) else Vector2()

    def get_wall_normal(self) -> Vector2:
        """The direction out of the wall that it met; zero if it met none."""
        return wall.normal if (wall := self._last_("wall")) else Vector2()

    def get_slide_collisions(self) -> list[Collision2D]:
        """What the last `move_and_slide` met, in order."""
        return list(self._collisions_)

    def get_platform_velocity(self) -> Vector2:
        """How fast the floor carried the body before the last `move_and_slide`."""
        return self._platform_velocity_

    # Sliding

    def _up_(self) -> Vector2:
        up = to_vector(self.up_direction, "up_direction").normalized()
        if not (up.x or up.y):
            raise GraftwoodError('up_direction cannot be zero. Set motion_mode = "floating".')
        return up

    def _side_(self, normal: Vector2) -> _Side:
        if self.motion_mode == "floating":
            return "wall"
        if normal == self.up_direction:
            return "floor"
        flatness = normal.dot(self.up_direction) / math.hypot(*self.up_direction)
        if abs(flatness) < max(math.cos(self.floor_max_angle + _LENIENCE), _LENIENCE):
            return "wall"
        return "floor" if flatness > 0 else "ceiling"

    def _sides_(self) -> set[_Side]:
        return {self._side_(met.normal) for met in self._collisions_}

    def _last_(self, side: _Side) -> Collision2D | None:
        for met in reversed(self._collisions_):
            if self._side_(met.normal) == side:
                return met
        return None

    def _deflect_(self, way: Vector2, normal: Vector2, up: Vector2, rising: bool) -> Vector2:
        """What is left of a velocity or a motion once it has met a face."""
        if way.dot(normal) >= 0:
            return way
        if self._side_(normal) == "floor":
            return way if rising else _slide(way, up)
        slid = _slide(way, normal)
        if self.motion_mode == "grounded" and slid.dot(up) > max(way.dot(up), 0) + SKIN:
            return up * way.dot(up)  # pushing into a steep slope does not climb it
        return slid

    def _snap_(self, mover: Mover, reach: Vector2) -> bool:
        """Settle on a floor just below. This also follows a slope over its crest."""
        hit = mover.cast(reach)
        if hit is None or self._side_(hit.collision.normal) != "floor":
            return False
        if hit.share:
            mover.shift(reach * hit.share)
        floor = self._last_("floor")
        if floor is None or floor[:2] != hit.collision[:2]:
            self._collisions_ += (hit.collision,)
        return True

    def _world_(self) -> World:
        world = runtime_of(self.game).tree.service(World)
        if self not in world.parts:
            raise GraftwoodError(f"{self!r} cannot move while it is not in the tree.")
        return world

    def _mover_(self, world: World) -> Mover:
        self.force_update_transform()
        world.sync()
        own = [node for node in walk(self) if node in world.parts] if self._children_ else [self]
        return Mover(world, world.parts[self], self.collision_mask, own)

    def _go_(self, mover: Mover) -> None:
        x, y = mover.travel
        if (outer := placement(self._parent_))[:4] != (1, 0, 0, 1):
            a, b, c, d, _, _ = outer.inverse()
            x, y = a * x + c * y, b * x + d * y
        # Rounding keeps a body that rests on a whole pixel from drifting off it.
        self.x, self.y = round(self.x + x, 9), round(self.y + y, 9)

    # Riding

    def _advance_(self, dt: float) -> None:
        if self._anchor_:
            self._ask_to_settle_()

    def _drop_anchor_(self) -> None:
        floor = self._last_("floor")
        self._anchor_ = floor and (
            floor.collider,
            placement(floor.collider),
            placement(self._parent_),
            self.position,
        )

    def _ride_(self, world: World) -> None:
        if self._anchor_ is None:
            return
        floor, floor_was, parent_was, stood = self._anchor_
        floor_now, parent_now = placement(floor), placement(self._parent_)
        if floor_now == floor_was and parent_now == parent_was:
            return
        if not (floor._inside_ and isinstance(floor, Node2D)):
            return
        held = floor_was.inverse().apply(parent_was.apply(stood))
        carry = floor_now.apply(held) - parent_now.apply(stood)
        if self.position.distance_to(stood) > max(*self.size, 2 * self.radius):
            self._anchor_ = None  # it was put somewhere else
            return
        mover = self._mover_(world)
        mover.exclude = [*mover.exclude, floor]
        if hit := mover.move(carry):
            mover.move(_slide(carry * (1 - hit.share), hit.collision.normal))
        self._carried_ += mover.travel
        self._go_(mover)
        self._drop_anchor_()


def _slide(way: Vector2, normal: Vector2) -> Vector2:
    into = way.x * normal.x + way.y * normal.y
    return Vector2(way.x - normal.x * into, way.y - normal.y * into)
