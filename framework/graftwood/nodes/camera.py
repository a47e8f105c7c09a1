"""Which part of the world is in view. It is game state, so a test sees what a player would."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.transform import Transform
from graftwood.nodes.node2d import Node2D
from graftwood.scene.clock import to_frames
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.scene.tree import SceneTree


class Camera2D(Node2D):
    """Puts its own position, or that of the node it follows, in the middle of the viewport.

    With no camera, the world's origin is the viewport's top left. A camera never rotates.

    - `current`: of the cameras that have it set, the last in the tree is used.
    - `follow`: a node to look at instead. If that leaves the tree, the view stays where it was.
    - `smoothing`: how fast it catches up, per second; 5 is gentle. 0 never lags.
    - `zoom`: 2 shows everything twice as large.
    - `offset`: added to the point looked at.
    - `limit_left` and so on: the view stays within these. A smaller world is centred.
    """

    current: bool = True
    follow: Node2D | None = None
    smoothing: float = 0.0
    zoom: float = 1.0
    offset: Vector2 = Vector2()
    limit_left: float | None = None
    limit_top: float | None = None
    limit_right: float | None = None
    limit_bottom: float | None = None

    _smoothed: Vector2 | None = None
    _last_seen: Vector2 | None = None
    _shake_strength: float = 0.0
    _shake_frames: int = 0
    _shake_offset: Vector2 = Vector2()

    def make_current(self) -> None:
        """Use this camera, and switch all others off."""
        for camera in self.game._tree.top.find_children(Camera2D):
            camera.current = False
        self.current = True

    def shake(self, strength: float, seconds: float = 0.3) -> None:
        """Jolt the view by up to `strength` units, dying down. It changes no roll of `game.rng`."""
        self._shake_frames = max(self._shake_frames, to_frames(seconds))
        self._shake_strength = max(self._shake_strength, float(strength))

    def reset_smoothing(self) -> None:
        """Jump to the target at once, as after a teleport."""
        self._smoothed = None

    def get_screen_center_position(self) -> Vector2:
        """The point of the world in the middle of the viewport."""
        lagging = self._smoothed if self.smoothing > 0 else None
        return self._limited(self._target() if lagging is None else lagging) + self._shake_offset

    def get_visible_rect(self) -> tuple[float, float, float, float]:
        """x, y, width and height of the part of the world in view."""
        size = self._view_size()
        return (*(self.get_screen_center_position() - size / 2), *size)

    def world_to_screen(self, point: Sequence[float]) -> Vector2:
        return self._transform().apply(point)

    def screen_to_world(self, point: Sequence[float]) -> Vector2:
        return self._transform().inverse().apply(point)

    def _transform(self) -> Transform:
        left, top, _, _ = self.get_visible_rect()
        return Transform(self.zoom, 0.0, 0.0, self.zoom, -left * self.zoom, -top * self.zoom)

    def _view_size(self) -> Vector2:
        if not isinstance(self.zoom, int | float) or not 0 < self.zoom < math.inf:
            raise GraftwoodError(f"zoom must be a number above 0, not {self.zoom!r}.")
        return Vector2(*self.game.config.viewport) / self.zoom

    def _target(self) -> Vector2:
        if isinstance(self.follow, Node2D) and self.follow._inside:
            return self.follow.global_position + self.offset
        lost = self._last_seen if self.follow is not None else None
        return (self.global_position if lost is None else lost) + self.offset

    def _limited(self, center: Vector2) -> Vector2:
        half = self._view_size() / 2
        return Vector2(
            _between(center.x, half.x, self.limit_left, self.limit_right),
            _between(center.y, half.y, self.limit_top, self.limit_bottom),
        )

    def _advance(self, dt: float) -> None:
        if isinstance(self.follow, Node2D) and self.follow._inside:
            self._last_seen = self.follow.global_position
        if self.smoothing > 0:
            target = self._limited(self._target())
            weight = 1 - math.exp(-self.smoothing * dt)
            start = target if self._smoothed is None else self._smoothed
            self._smoothed = start.lerp(target, weight)
        else:
            self._smoothed = None
        if self._shake_frames:
            self._shake_strength *= 1 - 1 / self._shake_frames
            self._shake_frames -= 1
            reach, chance = self._shake_strength, self.game.stream("camera")
            self._shake_offset = Vector2(*(chance.uniform(-reach, reach) for _ in "xy"))


def _between(center: float, half: float, low: float | None, high: float | None) -> float:
    if low is not None and high is not None and high - low < 2 * half:
        return (low + high) / 2
    if low is not None:
        center = max(center, low + half)
    return center if high is None else min(center, high - half)


def current_camera(tree: "SceneTree") -> Camera2D | None:
    return next((c for c in reversed(tree.plan.of_type(Camera2D)) if c.current), None)


def world_transform(tree: "SceneTree") -> Transform:
    """From the world's coordinates to the viewport's."""
    camera = current_camera(tree)
    return camera._transform() if camera else Transform()
