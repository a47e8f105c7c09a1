"""Plain shapes, for a game that has no art yet, or needs none."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from graftwood.drawing.colors import WHITE, Color, to_rgba
from graftwood.drawing.marks import drawn
from graftwood.nodes.checks import check_fields
from graftwood.nodes.node2d import Node2D
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas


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

    def _paint_(self, canvas: "Canvas") -> None:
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

    def _paint_(self, canvas: "Canvas") -> None:
        if self.color:
            canvas.draw_circle((0, 0), self.radius, self.color)
        if self.outline:
            canvas.draw_circle((0, 0), self.radius, self.outline, False, self.outline_width)


class Polygon2D(_Filled):
    """The area within the points of `polygon`. It may be concave, but must not cross itself."""

    polygon: list[Vector2] = drawn([])

    def _paint_(self, canvas: "Canvas") -> None:
        if self.color:
            for triangle in _triangles(self.polygon):
                canvas.draw_polygon(triangle, self.color)
        if self.outline:
            canvas.draw_polygon(self.polygon, self.outline, False, self.outline_width)


class Line2D(Node2D):
    """A line through `points`, and back to the first if it is `closed`."""

    points: list[Vector2] = drawn([])
    color: Color = drawn(WHITE)
    """The colour of the line."""
    width: float = drawn(1.0)
    """The width of the line, in pixels."""
    closed: bool = drawn(False)

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        check_fields(values, color=to_rgba)

    def add_point(self, point: Sequence[float]) -> None:
        """Extend the line to one more point."""
        self.points = [*self.points, Vector2(*map(float, point))]

    def _paint_(self, canvas: "Canvas") -> None:
        ending = self.points[:1] if self.closed else []
        canvas.draw_polyline([*self.points, *ending], self.color, self.width)


def _turn(a: Vector2, b: Vector2, c: Vector2) -> float:
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)


def _triangles(polygon: Sequence[Sequence[float]]) -> Iterator[tuple[Vector2, Vector2, Vector2]]:
    """Cut off, one by one, the corners that hold no other point."""
    points = [Vector2(*point) for point in polygon]
    if sum(_turn(Vector2(), points[i - 1], point) for i, point in enumerate(points)) < 0:
        points.reverse()
    while len(points) >= 3:
        for index, c in enumerate(points):
            a, b = points[index - 2], points[index - 1]
            inside = (
                min(_turn(a, b, p), _turn(b, c, p), _turn(c, a, p)) >= 0
                for p in points
                if p not in (a, b, c)
            )
            if (turn := _turn(a, b, c)) == 0 or (turn > 0 and not any(inside)):
                yield a, b, c
                del points[index - 1]
                break
        else:
            return
