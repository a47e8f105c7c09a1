"""How an entity looks while the rules move it about.

The rules change an entity's cell at once, and its picture follows along a list of waypoints. Each
has a time on the battle's clock, so a battle lasts as many frames whether or not anyone looks.
"""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.colors import WHITE, Color, to_rgba
from graftwood.drawing.marks import drawn
from graftwood.nodes.animation.animated_sprite import AnimatedSprite
from graftwood.scene.clock import FPS, to_frames
from graftwood.scene.vector import Vector2
from graftwood.tactics.effects import Status

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas
    from graftwood.tactics.battle import Battle

FADE_SECONDS = 1.0
_UNTINTED = (1.0, 1.0, 1.0, 1.0)


class Figure(AnimatedSprite):
    """The picture of an `Entity`. Its origin is between its feet."""

    color: Color = drawn("#dfe3e0")

    _battle: "Battle | None" = None
    _home: Vector2 = Vector2()
    _waypoints: list[tuple[Vector2, int, int, str]] = []
    """Where it goes, from when until when, and in which pose."""
    _left_from: Vector2 = Vector2()
    _fades_from: int | None = None
    _tinted: tuple[float, ...] = _UNTINTED

    def pose(self, *clips: str) -> None:
        """Play the first of these clips that its sheet has, if any."""
        for clip in clips:
            if self.sheet and self.has_animation(clip):
                return self.play(clip)

    def face(self, point: Sequence[float]) -> None:
        """Turn toward a point of the grid. Sheets are drawn facing right."""
        if abs(point[0] - self.x) > 1:
            self.flip_h = point[0] < self.x

    def glide(self, point: Sequence[float], speed: float = 5.0, pose: str = "walk") -> float:
        """Move the picture alone to a point of the grid, at `speed` cells a second.

        It goes back to its cell when the action ends. Returns the seconds until it is there.
        """
        if self._battle is None:
            raise GraftwoodError(f'"{self.name}" is not on a board. Use grid.spawn(...) first.')
        if not speed > 0:
            raise GraftwoodError(f"a speed must be above 0, not {speed!r}.")
        now, point = self._battle.clock, Vector2(*point)
        origin, _, begin, _ = self._waypoints[-1] if self._waypoints else (self._left_from, 0, 0, 0)
        if origin != point:
            begin, grid = max(begin, now), self._battle.grid
            cells = origin.distance_to(point) / grid.cell_to_local((1, 0)).length()
            self._waypoints.append((point, begin, begin + to_frames(cells / speed), pose))
        return max(self._arrives_at() - now, 0) / FPS

    def _arrives_at(self) -> int:
        return self._waypoints[-1][2] if self._waypoints else 0

    def _stand(self, point: Vector2) -> None:
        self.position = self._home = self._left_from = point
        self._waypoints = []

    def _rest(self) -> None:
        if self._fades_from is None:
            self.pose("idle")
            self.flip_h = getattr(self, "team", None) == "enemy"

    def _advance(self, dt: float) -> None:
        super()._advance(dt)
        if self._battle is None:
            return
        now = self._battle.clock
        while self._waypoints:
            point, begin, end, pose = self._waypoints[0]
            if now < end:
                if self._fades_from is None:
                    self.pose(pose)
                if pose == "walk":
                    self.face(point)
                self.position = self._left_from.lerp(point, max(now - begin, 0) / (end - begin))
                break
            self.position = self._left_from = point
            del self._waypoints[0]
            if not self._waypoints and self._battle.actor is not self:
                self._rest()
        if self._children or self._fades_from is not None or self._tinted != _UNTINTED:
            self._tint(now)

    def _tint(self, now: int) -> None:
        statuses = [c for c in self._children.values() if isinstance(c, Status)]
        tints = [to_rgba(status.tint) for status in statuses if status.tint != WHITE]
        if self._fades_from is not None:
            left = 1 - (now - self._fades_from) / (FADE_SECONDS * FPS)
            tints.append((1, 1, 1, min(max(2 * left, 0), 1)))
        tint = tuple(map(math.prod, zip(_UNTINTED, *tints, strict=True))) if tints else _UNTINTED
        if tint != self._tinted:
            self.modulate = self._tinted = tint

    def _paint(self, canvas: "Canvas") -> None:
        super()._paint(canvas)
        if not self.sheet:
            canvas.draw_polygon([(-6, 2), (-2, -14), (2, -14), (6, 2)], self.color)
            canvas.draw_circle((0, -16), 5, self.color)
