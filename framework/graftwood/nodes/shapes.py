"""Plain shapes, for a game that has no art yet, or needs none."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from graftwood.drawing.canvas import Canvas, Point, arc
from graftwood.drawing.colors import WHITE, Color, to_rgba
from graftwood.drawing.marks import drawn
from graftwood.nodes.checks import check_fields
from graftwood.nodes.node2d import Node2D
from graftwood.scene.vector import Vector2


class _Filled(Node2D):
    """`color` fills the shape, and `outline` goes round it. None leaves either out."""

    color: Color | None = drawn(WHITE)
    outline: Color | None = drawn(None)
    outline_width: float = drawn(1.0)
    """The width of the outline, in pixels."""

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        check_fields(values, color=to_rgba, outline=to_rgba)


class Rectangle2D(_Filled):
    """A rectangle around the node's position, or with its top left there if not `centered`."""

    width: float = drawn(16.0)
    """In pixels."""
    height: float = drawn(16.0)
    """In pixels."""
    centered: bool = drawn(True)

    def _paint_(self, canvas: Canvas) -> None:
        share = -0.5 if self.centered else 0.0
        rect = (self.width * share, self.height * share, self.width, self.height)
        if self.color:
            canvas.draw_rect(rect, self.color)
        if self.outline:
            canvas.draw_rect(rect, self.outline, False, self.outline_width)


class Circle2D(_Filled):
    """A circle around the node's position. Scale it for an ellipse."""

    radius: float = drawn(8.0)
    """In pixels."""

    def _paint_(self, canvas: Canvas) -> None:
        if self.color and self._shader_:
            points = arc((0, 0), (self.radius, self.radius), 0, math.tau)[:-1]
            canvas.draw_polygon(points, self.color, uvs=_spanning(points))
        elif self.color:
            canvas.draw_circle((0, 0), self.radius, self.color)
        if self.outline:
            canvas.draw_circle((0, 0), self.radius, self.outline, False, self.outline_width)


class Polygon2D(_Filled):
    """The area within the points of `polygon`. It may be concave, but must not cross itself.

    - `texture`: a picture that fills it, and repeats. `color` multiplies it.
    - `uv`: each point's place in that, in its pixels. With none, it is the point itself.
    - `texture_rotation`, `texture_offset`, `texture_scale`: turn, move and then scale those
      places, so a scale of 2 shows the picture half as large.
    """

    _added_ = dict.fromkeys(
        ("texture", "uv", "texture_offset", "texture_rotation", "texture_scale"), "0.2"
    )

    polygon: list[Vector2] = drawn([])
    texture: str = drawn("")
    uv: Sequence[Vector2] = drawn(())
    texture_offset: Vector2 = drawn(Vector2())
    texture_rotation: float = drawn(0.0)
    texture_scale: Vector2 = drawn(Vector2(1.0, 1.0))
    if TYPE_CHECKING:
        _texture_: str = ""
        _uv_: Sequence[Vector2] = ()
        _texture_offset_: Vector2 = Vector2()
        _texture_rotation_: float = 0.0
        _texture_scale_: Vector2 = Vector2()

    def _uvs_(self, canvas: Canvas) -> Sequence[Point] | None:
        if not self._texture_:
            return _spanning(self.polygon) if self._shader_ and self.polygon else None
        (across, down), (x, y) = canvas.get_texture_size(self._texture_), self._texture_scale_
        turned = (Vector2(*at).rotated(self._texture_rotation_) for at in self._uv_ or self.polygon)
        places = (place + self._texture_offset_ for place in turned)
        return [(u * x / across, v * y / down) for u, v in places]

    def _paint_(self, canvas: Canvas) -> None:
        if self.color:
            uvs = self._uvs_(canvas)
            canvas.draw_polygon(self.polygon, self.color, texture=self._texture_, uvs=uvs)
        if self.outline:
            canvas.draw_polygon(self.polygon, self.outline, False, self.outline_width)


class Line2D(Node2D):
    """A line through `points`, and back to the first if it is `closed`.

    - `texture`: a picture along it, as high as the line is wide. `color` multiplies it.
    - `texture_mode`: whether that repeats, or is stretched from end to end.
    """

    _added_ = {"texture": "0.2", "texture_mode": "0.2"}

    points: list[Vector2] = drawn([])
    color: Color = drawn(WHITE)
    """The colour of the line."""
    width: float = drawn(1.0)
    """The width of the line, in pixels."""
    closed: bool = drawn(False)
    texture: str = drawn("")
    texture_mode: Literal["tile", "stretch"] = drawn("tile")
    if TYPE_CHECKING:
        _texture_: str = ""
        _texture_mode_: str = ""

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        check_fields(values, color=to_rgba)

    def add_point(self, point: Sequence[float]) -> None:
        """Extend the line to one more point."""
        self.points = [*self.points, Vector2(*map(float, point))]

    def _paint_(self, canvas: Canvas) -> None:
        points = [*self.points, *(self.points[:1] if self.closed else [])]
        stretch = self._texture_mode_ == "stretch"
        canvas.draw_polyline(
            points, self.color, self.width, texture=self._texture_, stretch=stretch
        )


def _spanning(points: Sequence[Point]) -> list[Point]:
    """For a shader: each point's place in the box around them all, from 0 to 1."""
    xs, ys = zip(*points, strict=True)
    left, top = min(xs), min(ys)
    width, height = max(xs) - left or 1, max(ys) - top or 1
    return [((x - left) / width, (y - top) / height) for x, y in points]
