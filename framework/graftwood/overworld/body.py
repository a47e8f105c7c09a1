"""Anything that has a place in the overworld, falls, bumps into walls and is drawn there."""

import math
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, Literal, TypeAlias

from graftwood import Canvas, Color, GraftwoodError, Node2D, Signal, drawn, transient
from graftwood.kit import (
    DT,
    FPS,
    WHITE,
    load_sheet,
    mod_of,
    set_quietly,
    stored,
    to_frames,
    watched,
)
from graftwood.overworld import looks, names
from graftwood.overworld.terrain import ABYSS
from graftwood.overworld.vector import Vector3, checked
from graftwood.overworld.world import Overworld, world_of

Target: TypeAlias = "Body | Sequence[float]"

HOP_SPEED = 10.0
HOP_FRAMES = 30
STEP_UP = 0.3
"""A rise up to this high is walked over."""
SKIN = 0.3
"""How near a body's middle comes to a wall that it walks at."""
FALL_LIMIT = 3.0
"""How far below y = 0 a body with nothing under it has fallen off the map."""
_NOT_PIXELS = " Give a body, or its `place`."
_NOT_A_BODY = " To go toward something, give `direction_to(it)`."


def point_of(target: Target) -> Vector3:
    if isinstance(target, Body):
        return target.place
    return target if type(target) is Vector3 else checked(target, "a target", _NOT_PIXELS)


class Body(Node2D):
    """A figure in an `Overworld`. Its `x` and `y` follow from `place`.

    - `home`: where it spawns, and returns to after a fall. Editing it moves the body there.
    - `place`: where its feet are, and `ground_height` is the top of what lies beneath them.
    - `heading`: the flat direction in which it last set off; zero until it has.
    - `interior`: the building that it is in; empty outdoors.
    - `age`: the frames that it has lived, not counting pauses.
    - `sheet`, `animation`: an Aseprite export or a picture, facing right, and the clip to show.
      A clip that the sheet lacks shows as "idle", and "walk_back" stands in for "walk".
    - `sprite_angle`: radians clockwise at which the figure is locked, or None.

    A method that takes a `target` takes a body or a point.
    """

    place: Vector3 = watched(Vector3(), "_check_points_")
    home: Vector3 = watched(Vector3(), "_check_points_")
    ground_height: float = 0.0
    speed: float = 5.0
    """How fast it walks, in units a second."""
    heading: Vector3 = Vector3()
    facing_right: bool = drawn(True)
    """Which way its figure faces."""
    showing_back: bool = drawn(False)
    """Whether it is heading away from the camera."""
    interior: str = ""
    age: int = 0
    sheet: str = drawn("")
    animation: str = watched("idle", "_start_clip_")
    sprite_angle: float | None = drawn(None)

    _vx_: float = stored(0.0, "_vx")
    _vy_: float = stored(0.0, "_vy")
    _vz_: float = stored(0.0, "_vz")
    _walked_: bool = stored(False, "_walked")
    _hopped_: int = stored(-HOP_FRAMES, "_hopped")
    _clip_start_: int = stored(0, "_clip_start")
    _emote_: tuple[str, int, int] = stored(("", 0, 0), "_emote")
    _settled_: tuple[float, float] = stored((0.0, 0.0), "_settled")

    traits: tuple[str, ...] = transient(())
    """What its behaviours and conditions give it, such as "floats"."""
    _world_: Overworld | None = transient(None)
    _last_good_: dict[str, Vector3] = transient({})
    _repaint_at_: int = transient(looks.NEVER)

    fell = Signal()
    """Emitted with the point at which it fell off the map, once it is back `home`."""

    @property
    def world(self) -> Overworld:
        """The `Overworld` above it. Raises if there is none."""
        if self._world_ is None:
            self._world_ = world_of(self)
        return self._world_

    # Where things are

    @property
    def ahead(self) -> Vector3:
        """Its `heading`, or until it has one, the way that it faces."""
        return self.heading if any(self.heading) else Vector3(1.0 if self.facing_right else -1.0)

    def distance_to(self, target: Target) -> float:
        """The straight distance, in units."""
        return math.dist(self.place, point_of(target))

    def flat_distance_to(self, target: Target) -> float:
        """The distance without the difference in height."""
        point, place = point_of(target), self.place
        return math.hypot(point[0] - place[0], point[2] - place[2])

    def direction_to(self, target: Target) -> Vector3:
        """The flat direction, at length 1; zero if it is right there."""
        point, place = point_of(target), self.place
        x, z = point[0] - place[0], point[2] - place[2]
        length = math.hypot(x, z) or 1.0
        return Vector3(x / length, 0.0, z / length)

    def ground_ahead(self, direction: Sequence[float] | None = None) -> bool:
        """Whether there is ground 2 units on, no more than 4.5 below the feet."""
        return self._height_ahead_(direction, 2.0) >= self.place[1] - 4.5

    def wall_ahead(self, direction: Sequence[float] | None = None) -> bool:
        """Whether something solid lies 0.5 units on, at 0.5 above the feet."""
        return self._height_ahead_(direction, 0.5) > self.place[1] + 0.5

    def can_see(self, other: "Body") -> bool:
        """Whether no terrain blocks the line between the two, 1 unit above their feet."""
        eyes = Vector3(y=1.0)
        return self.world.is_clear(eyes + self.place, eyes + other.place)

    # Moving

    @property
    def velocity(self) -> Vector3:
        """Units a second. What is set here lasts until a stop, a wall or a landing takes it."""
        return Vector3(self._vx_, self._vy_, self._vz_)

    @velocity.setter
    def velocity(self, velocity: Sequence[float]) -> None:
        self._vx_, self._vy_, self._vz_ = checked(velocity, "a velocity")
        self._walked_ = False

    @property
    def grounded(self) -> bool:
        """Whether it stands on something, and is not rising."""
        return self.place[1] <= self.ground_height and self._vy_ <= 0

    def walk(
        self, direction: Sequence[float], speed: float | None = None, animation: str = "walk"
    ) -> None:
        """Face a direction and walk that way for this one frame, by default at `speed`."""
        x, _, z = checked(direction, "a direction", _NOT_A_BODY)
        pace = self.speed if speed is None else speed
        if not (isinstance(pace, Real) and math.isfinite(pace)):
            raise GraftwoodError(f"a speed must be a finite number, not {pace!r}.")
        length = math.hypot(x, z)
        if length:
            x, z = x / length, z / length
            self.heading = Vector3(x, 0.0, z)
            self._face_(x, z)
        self._vx_, self._vz_, self._walked_ = x * float(pace), z * float(pace), True
        if self.animation != animation:
            self.animation = animation

    def glide(self, point: Sequence[float]) -> None:
        """Reach a point in this one frame, whatever gravity would do. Walls still stop it."""
        if any(way := self.direction_to(point)):
            self.heading = way
        x, y, z = (checked(point, "a point") - self.place) * FPS
        self._vx_, self._vy_, self._vz_ = x, y + self.world.gravity * DT / 2, z
        self._walked_ = True

    def stop(self) -> None:
        """Stand still. A jump or a fall goes on."""
        self._vx_ = self._vz_ = 0.0
        if self.animation == "walk":
            self.animation = "idle"

    def hop(self) -> bool:
        """Jump, if it is on the ground and has not in the last 30 frames. Says whether it did."""
        if not self.grounded or self.age - self._hopped_ < HOP_FRAMES:
            return False
        self._vy_, self._hopped_ = HOP_SPEED, self.age
        return True

    def warp(self, target: Target) -> None:
        """Be there at once, at rest, and no lower than the ground."""
        x, y, z = checked(point_of(target), "a target")
        self.world._survey_()
        self.ground_height = self.world._height_(x, z, self)
        self.place = Vector3(x, max(y, self.ground_height), z)
        self._vx_ = self._vy_ = self._vz_ = 0.0
        self._project_()
        self.queue_redraw()

    def face(self, target: Target) -> None:
        """Turn its figure toward a target."""
        point, place = point_of(target), self.place
        self._face_(point[0] - place[0], point[2] - place[2])

    def turn(self) -> None:
        """Face the other way."""
        self.facing_right = not self.facing_right

    # Looks and sounds

    @property
    def emote(self) -> str:
        """The emote that is showing, or ""."""
        name, _, until = self._emote_
        return name if self.age <= until else ""

    def show_emote(self, name: str, seconds: float = 0.1) -> None:
        """Show an emote, such as "alert" or "question". Showing it again only prolongs it."""
        since = self._emote_[1]
        if name != self.emote:
            since = self.age
            names.check(self.game, "emote", name, names.emotes(self.game, self.world))
            self.play_cue(name)
            self.queue_redraw()
        self._emote_ = (name, since, self.age + to_frames(seconds))

    def play_cue(self, cue: str) -> None:
        """Play the sound that the world's `sounds` gives to a cue, if there is one."""
        sound = self.world.sounds.get(cue)
        if sound and mod_of(sound) in (None, *self.game.mods):
            self.game.play_sound(sound)
        elif sound is None:
            names.check(self.game, "cue", cue, self.world.sounds)

    @property
    def animation_age(self) -> int:
        """The frames since `animation` last changed."""
        return self.age - self._clip_start_

    def has_clip(self, clip: str) -> bool:
        """Whether its sheet has a clip of that name."""
        sheet = load_sheet(self.game, self.sheet)
        return sheet is not None and clip in sheet.tracks

    def get_mark(self, clip: str) -> int | None:
        """How many frames into a clip the first cel with user data comes, if any does."""
        sheet, seconds = load_sheet(self.game, self.sheet), 0.0
        if sheet and clip in sheet.tracks:
            for beat in sheet.tracks[clip].beats:
                if sheet.cels[beat.cel].events:
                    return round(seconds * FPS)
                seconds += beat.seconds
        return None

    def get_rect(self) -> tuple[float, float, float, float]:
        """x, y, width and height of the figure's frame, in the node's own coordinates."""
        sheet, world = load_sheet(self.game, self.sheet), self.world
        width, height = sheet.cels[0].size if sheet else (world.unit, world.unit)
        return -width / 2, world.foot_margin - height, width, height

    def draw_clip(
        self,
        canvas: "Canvas",
        sheet: str,
        clip: str = "",
        *,
        since: int = 0,
        lift: float = 0.0,
        flip: bool = False,
        color: Color = WHITE,
    ) -> None:
        """Draw a clip that began at the age `since`, standing `lift` pixels above the feet."""
        looks.draw_clip(self, canvas, sheet, clip, since, lift, flip, color)

    def _paint_(self, canvas: "Canvas") -> None:
        self._repaint_at_ = looks.NEVER
        if self.find_parent(Overworld):
            looks.draw_shadow(self, canvas)
            self._draw_figure(canvas)
            looks.draw_emote(self, canvas)

    def _draw_figure(self, canvas: "Canvas") -> None:
        """Draw the figure, over its shadow and under its emote. A subclass may draw another."""
        looks.draw_figure(self, canvas)

    def _start_clip_(self) -> None:
        self._clip_start_ = self.age
        self.queue_redraw()

    def _face_(self, x: float, z: float) -> None:
        if x and self.facing_right != (x > 0):
            self.facing_right = x > 0
        if self.showing_back != (z > 0.5):
            self.showing_back = z > 0.5

    # A life

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        if values.keys() & {"x", "y", "position"} and not values.keys() & {"home", "place"}:
            raise GraftwoodError(
                "x and y follow from where it is in the overworld. Write `home = [x, y, z]`, "
                "in units, with y up."
            )
        for name, value in values.items():
            numbers = value if isinstance(value, Vector3) else (value,)
            if any(isinstance(n, float) and not math.isfinite(n) for n in numbers):
                raise GraftwoodError(f'"{name}" cannot hold inf or nan. Write an ordinary number.')

    def _check_points_(self) -> None:
        """Turn a tuple into a `Vector3`. Take back what is no point, and raise at its writer."""
        good = self._last_good_
        for name in ("place", "home"):
            if (value := getattr(self, name)) is not good.get(name):
                try:
                    good[name] = checked(value, f"`{name}`")
                finally:
                    set_quietly(self, name, good.get(name, Vector3()))

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what == "restore":
            self._check_points_()
        if what == "enter":
            self._world_ = None
        elif what == "ready":
            self.home = self.home if any(self.home) else self.place
            self._settle_(self.place if any(self.place) else self.home)
        elif what == "restore" and self.age and self._settled_ != self.home[::2]:
            self._settle_(self.home)

    def _settle_(self, start: Sequence[float]) -> None:
        x, y, z = self.home
        self.home = Vector3(x, max(y, self.world.get_height(self.home)), z)
        self.warp(start)
        self._settled_ = self.home[::2]

    def _advance_(self, dt: float) -> None:
        self.age += 1
        self.world._survey_()
        self._move_(self._vx_ * DT, self._vz_ * DT)
        self._end_stride_()

    def _end_stride_(self) -> None:
        if self._walked_:
            self._vx_ = self._vz_ = 0.0
            self._walked_ = False
        elif self.animation == "walk":
            self.animation = "idle"

    def _move_(self, dx: float, dz: float) -> None:
        """Go so far unless a wall is in the way, and then fall or land."""
        world = self.world
        x, y, z = self.place
        above = y - self.ground_height
        if dx or dz:
            x, z = self._slide_(x, y, z, dx, dz)
        self.ground_height = ground = world._height_(x, z, self)
        if self.traits and "floats" in self.traits and world.water_surface is not None:
            self.ground_height = y = world.water_surface
            self._vy_ = 0.0
            if self.home.y != y:
                self.home = self.home._replace(y=y)
        elif self._vy_ or (y != ground and not (ground == ABYSS and self._stays_up_(x, z))):
            y += (self._vy_ - world.gravity * DT / 2) * DT
            self._vy_ -= world.gravity * DT
            if y <= ground + 1e-9:
                y, self._vy_ = ground, 0.0
        if (x, y, z) != self.place:
            self.place = Vector3(x, y, z)
        self._project_()
        if y - self.ground_height != above or self.age >= self._repaint_at_:
            self.queue_redraw()
        if y < -FALL_LIMIT and y > self.ground_height:
            self._fall_off_()

    def _stays_up_(self, x: float, z: float) -> bool:
        """With no ground under `home` it waits there, or it would fall and return for ever."""
        return (x, self.place.y, z) == self.home

    def _slide_(self, x: float, y: float, z: float, dx: float, dz: float) -> tuple[float, float]:
        """Each axis moves by itself, so that a body slides along a wall that it meets aslant."""
        world = self.world
        if world._land_ is None and not world._solids_:
            return x + dx, z + dz
        height, reach = world._height_, y + STEP_UP
        count = min(int(max(abs(dx), abs(dz)) / SKIN) + 1, 1000)
        dx, dz = dx / count, dz / count
        for _ in range(count):
            if dx and height(x + dx + math.copysign(SKIN, dx), z, self) > reach:
                dx = self._vx_ = 0.0
            x += dx
            if dz and height(x, z + dz + math.copysign(SKIN, dz), self) > reach:
                dz = self._vz_ = 0.0
            z += dz
        return x, z

    def _fall_off_(self) -> None:
        where = self.place
        self.stop()
        self.warp(self.home)
        self.fell.emit(where)

    def _height_ahead_(self, direction: Sequence[float] | None, distance: float) -> float:
        x, _, z = direction if direction and (direction[0] or direction[2]) else self.ahead
        world, place, scale = self.world, self.place, distance / math.hypot(x, z)
        world._survey_()
        return world._height_(place[0] + x * scale, place[2] + z * scale, self)

    def _project_(self) -> None:
        (x, y, z), unit = self.place, self.world.unit
        if self.x != x * unit:
            self.x = x * unit
        if self.y != -(y + z) * unit:
            self.y = -(y + z) * unit
        if self.y_sort_origin != y * unit:
            self.y_sort_origin = y * unit
