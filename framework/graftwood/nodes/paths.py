"""A line or a curve, and a node that travels along it."""

import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from numbers import Real
from typing import Any, Literal

from graftwood.base.problems import GraftwoodError
from graftwood.nodes.checks import to_vector
from graftwood.nodes.node2d import Node2D
from graftwood.scene.blame import problem_with
from graftwood.scene.fields import stored, transient, watched
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.vector import Vector2

_PIECE = 4.0
"""The length in pixels of the straight pieces that stand for a curve."""
_MOST_PIECES = 512


class _Baked:
    """A path as straight pieces, with the distance to the start of each."""

    def __init__(self, points: Any, handles_in: Any, handles_out: Any, closed: bool) -> None:
        corners = [to_vector(point, "each of its points") for point in points]
        ins, outs = _handles(handles_in, len(corners)), _handles(handles_out, len(corners))
        found = corners[:1]
        for a, b in pairwise([*range(len(corners)), *([0] if closed and corners else [])]):
            found += _curve(corners[a], outs[a], ins[b], corners[b])
        self.points = found[:1] + [b for a, b in pairwise(found) if a != b]
        self.starts = [0.0, *accumulate(math.dist(*piece) for piece in pairwise(self.points))]
        self.length = self.starts[-1]

    def sample(self, distance: float) -> tuple[Vector2, Vector2]:
        """The point that far along, and the direction there."""
        if len(self.points) < 2:
            return (self.points or [Vector2()])[0], Vector2(1.0, 0.0)
        distance = min(max(distance, 0.0), self.length)
        index = min(bisect_right(self.starts, distance), len(self.points) - 1) - 1
        start, end = self.points[index : index + 2]
        way = (end - start).normalized()
        along = distance - self.starts[index]
        return (end if distance == self.length else start + way * along), way

    def nearest(self, point: Vector2) -> float:
        """How far along the path comes closest to `point`."""
        best = math.inf, 0.0
        for (start, end), before in zip(pairwise(self.points), self.starts, strict=False):
            way = (end - start).normalized()
            along = min(max((point - start).dot(way), 0.0), math.dist(start, end))
            best = min(best, (math.dist(point, start + way * along), before + along))
        return best[1]


def _handles(handles: Any, count: int) -> list[Vector2]:
    if handles and len(handles) != count:
        raise GraftwoodError(
            f"a path has {count} points, but {len(handles)} handles. Give one for each point; "
            "[0, 0] makes a corner."
        )
    return [to_vector(handle, "each of its handles") for handle in handles] or [Vector2()] * count


def _curve(start: Vector2, out: Vector2, back: Vector2, end: Vector2) -> list[Vector2]:
    """The points of a cubic Bézier curve, without its start."""
    if out == back == Vector2():
        return [end]
    controls = start, start + out, end + back, end
    span = sum(math.dist(*side) for side in pairwise(controls))
    count, points = min(max(math.ceil(span / _PIECE), 8), _MOST_PIECES), []
    for t in (index / count for index in range(1, count)):
        row: Sequence[Vector2] = controls
        while len(row) > 1:
            row = [a.lerp(b, t) for a, b in pairwise(row)]
        points.append(row[0])
    return [*points, end]


class Path2D(Node2D):
    """A line through `points`, in its own coordinates. It draws nothing.

    Handles bend it into Bézier curves: one for each point, measured from that point.
    """

    points: tuple[Vector2, ...] = watched((), "_rebake_")
    handles_in: tuple[Vector2, ...] = watched((), "_rebake_")
    """Where the curve comes to each point from."""
    handles_out: tuple[Vector2, ...] = watched((), "_rebake_")
    """Where it heads as it leaves each point."""
    closed: bool = watched(False, "_rebake_")
    """It goes on from the last point to the first."""

    _baked_: _Baked | None = transient(None)

    def get_baked_length(self) -> float:
        """Its length in pixels."""
        return self._bake_().length

    def get_baked_points(self) -> list[Vector2]:
        """The path as straight pieces, such as for a `Line2D`."""
        return list(self._bake_().points)

    def sample_baked(self, offset: float) -> Vector2:
        """The point `offset` pixels along it, or else its nearer end."""
        return self._bake_().sample(_finite(offset, "offset"))[0]

    def get_closest_offset(self, point: Sequence[float]) -> float:
        """How far along it comes closest to a point in its own coordinates."""
        return self._bake_().nearest(to_vector(point, "point"))

    def get_closest_point(self, point: Sequence[float]) -> Vector2:
        """Where it comes closest to a point in its own coordinates."""
        return self.sample_baked(self.get_closest_offset(point))

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        if "points" in values:
            _Baked(
                values["points"], values.get("handles_in", ()), values.get("handles_out", ()), True
            )

    def _bake_(self) -> _Baked:
        if self._baked_ is None:
            self._baked_ = _Baked(self.points, self.handles_in, self.handles_out, self.closed)
        return self._baked_

    def _rebake_(self) -> None:
        self._baked_ = None
        # The points and the handles are set one after another, and may not match just yet.
        if all(len(each) in (0, len(self.points)) for each in (self.handles_in, self.handles_out)):
            for follower in self.get_children(PathFollow2D):
                follower._follow_()


class PathFollow2D(Node2D):
    """Stands `progress` pixels along the `Path2D` that is its parent, and carries its children."""

    progress: float = watched(0.0, "_follow_")
    h_offset: float = watched(0.0, "_follow_")
    """Pixels ahead of that point."""
    v_offset: float = watched(0.0, "_follow_")
    """Pixels to the right of it, as seen along the path."""
    rotates: bool = watched(True, "_follow_")
    """Its x axis points along the path. Without it, the offsets are along the path's x and y."""
    loop: bool = watched(True, "_follow_")
    """Past an end, `progress` starts again at the other. Without it, it stops there."""

    _ratio_: float | None = stored(None, "_ratio")
    """A `progress_ratio` that was set before there was a path."""

    @property
    def progress_ratio(self) -> float:
        """`progress` as a share of the path's length, from 0 to 1."""
        path = self._parent_
        length = path.get_baked_length() if isinstance(path, Path2D) else 0.0
        return self.progress / length if length else self._ratio_ or 0.0

    @progress_ratio.setter
    def progress_ratio(self, ratio: float) -> None:
        self._ratio_ = _finite(ratio, "progress_ratio")
        self._follow_()

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what == "enter":
            self._follow_()
            if self._tree_ and not isinstance(self._parent_, Path2D | Placeholder):
                problem = problem_with(self, "it has no path to follow. Make it a Path2D's child.")
                self._tree_.problems.add(replace(problem, warning=True))

    def _follow_(self) -> None:
        if not isinstance(path := self._parent_, Path2D) or not path.points:
            return
        baked, progress = path._bake_(), _finite(self.progress, "progress")
        if self._ratio_ is not None:
            progress, self._ratio_ = self._ratio_ * baked.length, None
        if not 0 <= progress <= baked.length:
            wraps = self.loop and baked.length
            progress = progress % baked.length if wraps else min(max(progress, 0.0), baked.length)
        setattr(self, type(self)._layout_.all["progress"].slot, progress)
        point, way = baked.sample(progress)
        if self.rotates:
            self.rotation = way.angle()
        else:
            way = Vector2(1.0, 0.0)
        self.position = point + way * self.h_offset + Vector2(-way.y, way.x) * self.v_offset


def _finite(number: Any, name: str) -> float:
    if not isinstance(number, Real) or not math.isfinite(number):
        raise GraftwoodError(f"{name} must be a finite number, not {number!r:.40}.")
    return float(number)
