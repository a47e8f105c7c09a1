"""The body that game code steers."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Literal

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.transform import Transform
from graftwood.game import runtime_of
from graftwood.nodes.checks import to_vector
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.physics.contact import SKIN, Collision2D
from graftwood.nodes.physics.level import stride
from graftwood.nodes.physics.motion import Mover
from graftwood.nodes.physics.objects import CollisionObject2D, settle_once
from graftwood.nodes.physics.stands import IDENTITY
from graftwood.nodes.physics.world import World
from graftwood.scene.fields import stored
from graftwood.scene.vector import Vector2

_SLIDES = 6
_LENIENCE = 0.01
"""Radians, so that a slope of exactly `floor_max_angle` is a floor."""
_STEEPEST_SNAP = 1.4
_NUDGE = 0.1
_WHOLE = 1.5 * 2.0**52
"""A float this large has no room for a fraction."""
_STILL, _UP = Vector2(), Vector2.UP
_normal = attrgetter("normal")
_new = tuple.__new__

_Side = Literal["floor", "wall", "ceiling"]
_Pair = tuple[float, float]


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
        up = _UP if self.up_direction == _UP else self._up_()
        was_on = self._last_("floor")
        velocity = self.velocity
        vx, vy = velocity if type(velocity) is Vector2 else (None, None)
        if not (type(vx) is float and type(vy) is float and math.isfinite(vx + vy)):
            vx, vy = to_vector(velocity, "velocity")
        x, y, snap = vx * dt, vy * dt, self.floor_snap_length
        floor, steepest = None, _steepest(self.floor_max_angle)
        if was_on is not None and up is _UP and was_on[1] == _UP:
            floor = stride(world, self, was_on[0], x, y, snap + abs(x) * steepest)
        if floor is not None:
            self._collisions_, self.velocity = (floor,), _new(Vector2, (vx + 0.0, 0.0))
            self._go_(world, x + 0.0, 0.0)
        else:
            mover = self._mover_(world, 1.5 * math.hypot(x, y) + snap)
            floor = self._glide_(mover, vx, vy, up, steepest if was_on else None)
            self._go_(world, mover.gone_x, mover.gone_y)
        self._drop_anchor_(world, floor)
        return bool(self._collisions_)

    def move_and_collide(
        self, motion: Sequence[float], test_only: bool = False
    ) -> Collision2D | None:
        """Go `motion` pixels, or up to the first thing in the way. `test_only` stays put."""
        motion, mover = to_vector(motion, "motion"), self._mover_(self._world_())
        pushed = mover.recover(*motion)
        hit = mover.move(*motion)
        if not test_only:
            self._go_(mover.world, mover.gone_x, mover.gone_y)
        return mover.contact(hit) if hit else next(iter(pushed), None)

    def drop_through(self) -> None:
        """Fall through the floor, if it is a one-way floor."""
        mover, down = self._mover_(self._world_()), -self._up_()
        hit = mover.cast(*down * _NUDGE)
        if hit and hit[2].up:
            mover.one_ways = False
            if mover.move(*down * (hit[2].margin + 2 * _NUDGE)) is None:
                self._go_(mover.world, mover.gone_x, mover.gone_y)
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

    def _glide_(
        self, mover: Mover, vx: float, vy: float, up: Vector2, steepest: float | None
    ) -> Collision2D | None:
        """Any move, and its floor. `steepest` is None for a body that was not on one."""
        dt, (ux, uy), snap = mover.world.tree.dt, up, self.floor_snap_length
        x, y = vx * dt, vy * dt
        lift, rising = x * ux + y * uy, vx * ux + vy * uy > SKIN
        across = math.hypot(x - ux * lift, y - uy * lift)
        met, floor = mover.recover(x, y), None
        for pushed in met:
            side = self._side_(pushed.normal)
            floor = pushed if side == "floor" else floor
            vx, vy = self._deflect_(vx, vy, pushed.normal, side, up, rising)
            x, y = vx * dt, vy * dt
        for _ in range(_SLIDES):
            if (hit := mover.move(x, y)) is None:
                break
            share, normal, _, _ = hit
            if not share and len(met) > 1 and normal in map(_normal, met[:-1]):
                vx = vy = 0.0
                break  # wedged between two faces
            met.append(mover.contact(hit))
            x, y, side = x * (1.0 - share), y * (1.0 - share), self._side_(normal)
            vx, vy = self._deflect_(vx, vy, normal, side, up, rising)
            if side == "floor":
                floor, (nx, ny), (x, y) = met[-1], normal, _slide(x, y, up)
                climb = (x * nx + y * ny) / (ux * nx + uy * ny)
                x, y = x - ux * climb, y - uy * climb
            else:
                x, y = self._deflect_(x, y, normal, side, up, rising)
        if steepest is not None and not rising and (across or not floor) and snap > 0:
            # Settle on a floor just below. This also follows a slope over its crest.
            drop = -(snap + across * steepest)
            hit = mover.cast(x := ux * drop, y := uy * drop)
            if hit and self._side_(hit[1]) == "floor":
                if not floor or floor.collider is not hit[2].owner or floor.normal != hit[1]:
                    met.append(floor := mover.contact(hit, x, y))
                if share := hit[0]:
                    mover.shift(x * share, y * share)
                vx, vy = _slide(vx, vy, up)
        self._collisions_, self.velocity = tuple(met), _new(Vector2, (vx, vy))
        return floor

    def _up_(self) -> Vector2:
        if self.up_direction == _UP:
            return _UP
        up = to_vector(self.up_direction, "up_direction").normalized()
        if not (up.x or up.y):
            raise GraftwoodError('up_direction cannot be zero. Set motion_mode = "floating".')
        return up

    def _side_(self, normal: _Pair) -> _Side:
        if self.motion_mode == "floating":
            return "wall"
        if normal == self.up_direction:
            return "floor"
        up = self.up_direction
        if up == _UP:
            flatness = -normal[1]
        else:
            flatness = (normal[0] * up[0] + normal[1] * up[1]) / math.hypot(*up)
        level = abs(flatness)
        if level < _LENIENCE or level < math.cos(self.floor_max_angle + _LENIENCE):
            return "wall"
        return "floor" if flatness > 0 else "ceiling"

    def _sides_(self) -> set[_Side]:
        return {self._side_(met.normal) for met in self._collisions_}

    def _last_(self, side: _Side) -> Collision2D | None:
        for met in self._collisions_[::-1]:
            if self._side_(met[1]) == side:
                return met
        return None

    def _deflect_(
        self, x: float, y: float, normal: _Pair, side: _Side, up: Vector2, rising: bool
    ) -> _Pair:
        """What is left of a velocity or a motion once it has met a face."""
        if x * normal[0] + y * normal[1] >= 0.0:
            return x, y
        if side == "floor":
            return (x, y) if rising else _slide(x, y, up)
        slid, lift = _slide(x, y, normal), up.dot((x, y))
        if self.motion_mode == "grounded" and up.dot(slid) > max(lift, 0) + SKIN:
            return up * lift  # pushing into a steep slope does not climb it
        return slid

    def _world_(self) -> World:
        """The world, up to date with this body and all that is above it."""
        tree = self._tree_ or runtime_of(self.game).tree
        world: World = tree.services.get(World) or tree.service(World)
        if self not in world.stands:
            raise GraftwoodError(f"{self!r} cannot move while it is not in the tree.")
        world.sync(beside=self)
        return world

    def _mover_(self, world: World, reach: float = math.inf) -> Mover:
        own = (self, *world.below[self]) if self in world.below else (self,)
        return Mover(world, world.stands[self], self.collision_mask, own, reach)

    def _go_(self, world: World, x: float, y: float) -> None:
        outer = world.placements[self._parent_]
        if outer is not IDENTITY and outer[:4] != (1.0, 0.0, 0.0, 1.0):
            a, b, c, d, _, _ = outer.inverse()
            x, y = a * x + c * y, b * x + d * y
        x, y = _rounded(self._raw_x_ + x), _rounded(self._raw_y_ + y)
        if self._movers_ is None or (x == self._raw_x_ and y == self._raw_y_):
            self._put_(x, y)
        else:
            self._raw_x_, self._raw_y_ = x, y
            world.take_move(self, outer)

    # Riding

    def _advance_(self, dt: float) -> None:
        if self._anchor_:
            self._ask_to_settle_()

    @staticmethod
    def _advance_all_(bodies: "Iterable[CharacterBody2D]", dt: float) -> None:
        settle_once([body for body in bodies if body._anchor_])

    def _drop_anchor_(self, world: World, floor: Collision2D | None) -> None:
        places, stood = world.placements, _new(Vector2, (self._raw_x_, self._raw_y_))
        self._anchor_ = floor and (floor[0], places[floor[0]], places[self._parent_], stood)

    def _ride_(self, world: World) -> None:
        if self._anchor_ is None:
            return
        floor, floor_was, parent_was, stood = self._anchor_
        floor_now, parent_now = world.placements[floor], world.placements[self._parent_]
        if (floor_now, parent_now) == (floor_was, parent_was):
            return
        if not (floor._inside_ and isinstance(floor, Node2D)):
            return
        held = floor_was.inverse().apply(parent_was.apply(stood))
        carry = floor_now.apply(held) - parent_now.apply(stood)
        if self.position.distance_to(stood) > max(*self.size, 2 * self.radius):
            self._anchor_ = None  # it was put somewhere else
            return
        world.sync(beside=self)
        mover = self._mover_(world)
        mover.exclude = [*mover.exclude, floor]
        if hit := mover.move(*carry):
            mover.move(*_slide(*carry * (1 - hit[0]), hit[1]))
        self._carried_ += (mover.gone_x, mover.gone_y)
        self._go_(world, mover.gone_x, mover.gone_y)
        self._drop_anchor_(world, self._last_("floor"))
        world.sync(beside=self)


@lru_cache(maxsize=64)
def _steepest(floor_max_angle: float) -> float:
    """How far a floor may drop for each pixel across."""
    return math.tan(min(floor_max_angle + _LENIENCE, _STEEPEST_SNAP))


def _rounded(value: float) -> float:
    """`round(value, 9)`, which keeps a body that rests on a whole pixel from drifting off it.

    That goes through decimal digits and takes 1.5 us, so it is left for the doubtful cases.
    """
    scaled = value * 1e9
    whole = scaled + _WHOLE - _WHOLE
    if abs(scaled - whole) < 0.48 and abs(whole) < 1e14:
        return whole / 1e9
    return round(value, 9)


def _slide(x: float, y: float, normal: _Pair) -> _Pair:
    nx, ny = normal
    into = x * nx + y * ny
    return x - nx * into, y - ny * into
