"""Which part of the world is in view. It is game state, so a test sees what a player would."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.transform import Transform
from graftwood.game import runtime_of
from graftwood.nodes.node2d import Node2D
from graftwood.scene.clock import to_frames
from graftwood.scene.fields import stored
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.scene.tree import SceneTree


class Camera2D(Node2D):
    """Puts its own position, or that of the node it follows, in the middle of the viewport.

    With no camera, the world's origin is the viewport's top left.

    - `current`: of the cameras that have it set, the last in the tree is used.
    - `follow`: a node to look at instead. If that leaves the tree, the view stays where it was.
    - `smoothing`: how fast it catches up, per second; 5 is gentle. 0 never lags.
    - `zoom`: 2 shows everything twice as large.
    - `offset`: added to the point looked at.
    - `limit_left` and so on: the view stays within these. A smaller world is centred.
    - `ignore_rotation`: switch it off, and the view turns with the camera's global rotation.
    - `rotation_smoothing`: as `smoothing`, for that turn.
    """

    _added_ = dict.fromkeys(("ignore_rotation", "rotation_smoothing", "get_screen_rotation"), "0.2")

    current: bool = True
    follow: Node2D | None = None
    smoothing: float = 0.0
    zoom: float = 1.0
    offset: Vector2 = Vector2()
    limit_left: float | None = None
    limit_top: float | None = None
    """The least y in view, or None."""
    limit_right: float | None = None
    """The greatest x in view, or None."""
    limit_bottom: float | None = None
    """The greatest y in view, or None."""
    ignore_rotation: bool = True
    rotation_smoothing: float = 0.0
    if TYPE_CHECKING:
        _ignore_rotation_: bool = True
        _rotation_smoothing_: float = 0.0

    _smoothed_angle_: float | None = stored(None, "_smoothed_angle")
    _smoothed_: Vector2 | None = stored(None, "_smoothed")
    _last_seen_: Vector2 | None = stored(None, "_last_seen")
    _shake_strength_: float = stored(0.0, "_shake_strength")
    _shake_frames_: int = stored(0, "_shake_frames")
    _shake_offset_: Vector2 = stored(Vector2(), "_shake_offset")

    def make_current(self) -> None:
        """Use this camera, and switch all others off."""
        for camera in runtime_of(self.game).tree.top.find_children(Camera2D):
            camera.current = False
        self.current = True

    def shake(self, strength: float, seconds: float = 0.3) -> None:
        """Jolt the view by up to `strength` units, dying down. It changes no roll of `game.rng`."""
        self._shake_frames_ = max(self._shake_frames_, to_frames(seconds))
        self._shake_strength_ = max(self._shake_strength_, float(strength))

    def reset_smoothing(self) -> None:
        """Jump to the target at once, as after a teleport."""
        self._smoothed_ = self._smoothed_angle_ = None

    def get_screen_center_position(self) -> Vector2:
        """The point of the world in the middle of the viewport."""
        lagging = self._smoothed_ if self.smoothing > 0 else None
        return self._limited_(self._target_() if lagging is None else lagging) + self._shake_offset_

    def get_screen_rotation(self) -> float:
        """How far the view is turned, in radians."""
        return self._angle_()

    def get_visible_rect(self) -> tuple[float, float, float, float]:
        """x, y, width and height of the part of the world in view, or around it if it is turned."""
        size = self._view_size_()
        if angle := self._angle_():
            size = Vector2(*Transform.of(0, 0, angle, 1, 1).bounds(*-size, *size)[2:])
        return (*(self.get_screen_center_position() - size / 2), *size)

    def world_to_screen(self, point: Sequence[float]) -> Vector2:
        """Where a point of the world lies in the viewport."""
        return self._transform_().apply(point)

    def screen_to_world(self, point: Sequence[float]) -> Vector2:
        """The point of the world that a point of the viewport shows."""
        return self._transform_().inverse().apply(point)

    def _angle_(self) -> float:
        if self._ignore_rotation_:
            return 0.0
        lagging = self._smoothed_angle_ if self._rotation_smoothing_ > 0 else None
        return self.global_rotation if lagging is None else lagging

    def _transform_(self) -> Transform:
        if angle := self._angle_():
            middle = self._view_size_() * (self.zoom / 2)
            turn = Transform.of(*middle, -angle, self.zoom, self.zoom)
            return Transform(1, 0, 0, 1, *-self.get_screen_center_position()).then(turn)
        left, top, _, _ = self.get_visible_rect()
        return Transform(self.zoom, 0.0, 0.0, self.zoom, -left * self.zoom, -top * self.zoom)

    def _view_size_(self) -> Vector2:
        if not isinstance(self.zoom, int | float) or not 0 < self.zoom < math.inf:
            raise GraftwoodError(f"zoom must be a number above 0, not {self.zoom!r}.")
        return Vector2(*self.game.config.viewport) / self.zoom

    def _target_(self) -> Vector2:
        if isinstance(self.follow, Node2D) and self.follow._inside_:
            return self.follow.global_position + self.offset
        lost = self._last_seen_ if self.follow is not None else None
        return (self.global_position if lost is None else lost) + self.offset

    def _limited_(self, center: Vector2) -> Vector2:
        half = self._view_size_() / 2
        return Vector2(
            _between(center.x, half.x, self.limit_left, self.limit_right),
            _between(center.y, half.y, self.limit_top, self.limit_bottom),
        )

    _pacing_ = "scaled"

    def _advance_(self, dt: float) -> None:
        if isinstance(self.follow, Node2D) and self.follow._inside_:
            self._last_seen_ = self.follow.global_position
        if self.smoothing > 0:
            target = self._limited_(self._target_())
            weight = 1 - math.exp(-self.smoothing * dt)
            start = target if self._smoothed_ is None else self._smoothed_
            self._smoothed_ = start.lerp(target, weight)
        else:
            self._smoothed_ = None
        if self._ignore_rotation_ or self._rotation_smoothing_ <= 0:
            self._smoothed_angle_ = None
        else:
            angle, weight = self._angle_(), 1 - math.exp(-self._rotation_smoothing_ * dt)
            turn = math.remainder(self.global_rotation - angle, math.tau)  # the short way round
            self._smoothed_angle_ = math.remainder(angle + turn * weight, math.tau)
        if self._shake_frames_:
            self._shake_strength_ *= 1 - 1 / self._shake_frames_
            self._shake_frames_ -= 1
            reach, chance = self._shake_strength_, self.game.stream("camera")
            self._shake_offset_ = Vector2(*(chance.uniform(-reach, reach) for _ in "xy"))


def _between(center: float, half: float, low: float | None, high: float | None) -> float:
    if low is not None and high is not None and high - low < 2 * half:
        return (low + high) / 2
    if low is not None:
        center = max(center, low + half)
    return center if high is None else min(center, high - half)


def current_camera(tree: "SceneTree") -> Camera2D | None:
    return next((c for c in reversed(tree.index.of_type(Camera2D)) if c.current), None)


def world_transform(tree: "SceneTree") -> Transform:
    """From the world's coordinates to the viewport's."""
    camera = current_camera(tree)
    return camera._transform_() if camera else Transform()
