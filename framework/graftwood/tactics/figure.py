"""How an entity looks while the rules move it about.

The rules change an entity's cell at once, and its picture follows along a list of waypoints. Each
has a time on the battle's clock, so a battle lasts as many frames whether or not anyone looks.
"""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from graftwood import AnimatedSprite, Canvas, Color, GraftwoodError, Vector2, drawn
from graftwood.kit import FPS, WHITE, stored, to_frames, to_rgba, tree_version
from graftwood.tactics.effects import Status

if TYPE_CHECKING:
    from graftwood.tactics.battle import Battle

FADE_SECONDS = 1.0
_UNTINTED = (1.0, 1.0, 1.0, 1.0)


class Figure(AnimatedSprite):
    """The picture of an `Entity`. Its origin is between its feet."""

    color: Color = drawn("#dfe3e0")
    """The colour of the pawn that stands for it while it has no `sheet`."""

    _battle_: "Battle | None" = stored(None, "_battle")
    _home_: Vector2 = stored(Vector2(), "_home")
    _waypoints_: list[tuple[Vector2, int, int, str]] = stored([], "_waypoints")
    """Where it goes, from when until when, and in which pose."""
    _left_from_: Vector2 = stored(Vector2(), "_left_from")
    _fades_from_: int | None = stored(None, "_fades_from")
    _tinted_: tuple[float, ...] = stored(_UNTINTED, "_tinted")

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
        if self._battle_ is None:
            raise GraftwoodError(f'"{self.name}" is not on a board. Use grid.spawn(...) first.')
        if not speed > 0:
            raise GraftwoodError(f"a speed must be above 0, not {speed!r}.")
        now, point = self._battle_.clock, Vector2(*point)
        origin, _, begin, _ = (
            self._waypoints_[-1] if self._waypoints_ else (self._left_from_, 0, 0, 0)
        )
        if origin != point:
            begin, grid = max(begin, now), self._battle_.grid
            cells = origin.distance_to(point) / grid.cell_to_local((1, 0)).length()
            self._waypoints_.append((point, begin, begin + to_frames(cells / speed), pose))
        return max(self._arrives_at_() - now, 0) / FPS

    def _arrives_at_(self) -> int:
        return self._waypoints_[-1][2] if self._waypoints_ else 0

    def _stand_(self, point: Vector2) -> None:
        self.position = self._home_ = self._left_from_ = point
        self._waypoints_ = []

    def _rest_(self) -> None:
        if self._fades_from_ is None:
            self.pose("idle")
            self.flip_h = getattr(self, "team", None) == "enemy"

    def _advance_(self, dt: float) -> None:
        super()._advance_(dt)
        if self._battle_ is None:
            return
        now = self._battle_.clock
        while self._waypoints_:
            point, begin, end, pose = self._waypoints_[0]
            if now < end:
                if self._fades_from_ is None:
                    self.pose(pose)
                if pose == "walk":
                    self.face(point)
                self.position = self._left_from_.lerp(point, max(now - begin, 0) / (end - begin))
                break
            self.position = self._left_from_ = point
            del self._waypoints_[0]
            if not self._waypoints_ and self._battle_.actor is not self:
                self._rest_()
        statuses = self._statuses_()
        if statuses or self._fades_from_ is not None or self._tinted_ != _UNTINTED:
            self._tint_(now, statuses)

    def _statuses_(self) -> list[Status]:
        """Every frame and every rule asks, so they are kept until the tree changes."""
        battle, version = self._battle_, tree_version(self)
        if battle is None or version is None:
            return self.get_children(Status)
        as_of, known = battle._borne_
        if as_of is not version:
            battle._borne_ = version, (known := {})
        if self not in known:
            known[self] = self.get_children(Status)
        return known[self]

    def _tint_(self, now: int, statuses: list[Status]) -> None:
        tints = [to_rgba(status.tint) for status in statuses if status.tint != WHITE]
        if self._fades_from_ is not None:
            left = 1 - (now - self._fades_from_) / (FADE_SECONDS * FPS)
            tints.append((1, 1, 1, min(max(2 * left, 0), 1)))
        tint = tuple(map(math.prod, zip(_UNTINTED, *tints, strict=True))) if tints else _UNTINTED
        if tint != self._tinted_:
            self.modulate = self._tinted_ = tint

    def _paint_(self, canvas: "Canvas") -> None:
        super()._paint_(canvas)
        if not self.sheet:
            canvas.draw_polygon([(-6, 2), (-2, -14), (2, -14), (6, 2)], self.color)
            canvas.draw_circle((0, -16), 5, self.color)
