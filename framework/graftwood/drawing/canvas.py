"""The surface that a node draws on. Everything drawn becomes textured quads; none of it is GL."""

import math
import struct
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.drawing.batch import Batch
from graftwood.drawing.colors import WHITE, Color, Rgba, to_rgba
from graftwood.drawing.fonts import FONT_SIZE, Glyph, find_font
from graftwood.drawing.pictures import PLAIN, Pictures
from graftwood.drawing.polygons import Corners, fan, filling, rungs
from graftwood.drawing.quads import Quads
from graftwood.drawing.text import Align, lay_out
from graftwood.drawing.transform import Transform
from graftwood.scene.vector import Vector2

Point = Sequence[float]
Rect = Sequence[float]
"""x, y, width and height."""

QUAD = struct.Struct("17f")
"""Corners (top left, top right, bottom left, bottom right), the part of the picture as left,
top, right and bottom from 0 to 1, red, green, blue and alpha, and the picture's number."""

_WHOLE = (0.0, 0.0, 1.0, 1.0)
_SHARES = {"left": 0.0, "top": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}
_MERGED = 256
"""A batch of up to this many quads is cheaper to copy than to give a draw call of its own."""


@dataclass(slots=True)
class Piece:
    """What is sorted and drawn as one: some quads, or one large batch."""

    sort_origin: float = 0.0
    quads: bytearray = field(default_factory=bytearray)
    batch: tuple[Batch, Transform] | None = None


class Canvas:
    """What `Node2D._draw` is given. Coordinates are the node's own, and later calls draw on top.

    A point is any pair of numbers, and a rect is `(x, y, width, height)`. A colour is
    "#rrggbb", "#rrggbbaa", or 3 or 4 numbers from 0 to 1. A texture is named "mod:file.png".
    What is drawn stays until the node calls `queue_redraw()` or a `drawn` field changes.
    """

    def __init__(self, pictures: Pictures) -> None:
        self._pictures_ = pictures
        self._pieces_ = [Piece()]
        self._transform_: Transform | None = None

    def get_texture_size(self, texture: str) -> Vector2:
        """A picture's width and height, in pixels."""
        return Vector2(*self._pictures_.texture(texture)[1:])

    def set_transform(
        self, position: Point = (0, 0), rotation: float = 0.0, scale: Point = (1, 1)
    ) -> None:
        """Move, turn and scale all that is drawn from here on. No arguments undo it."""
        self._transform_ = Transform.of(position[0], position[1], rotation, scale[0], scale[1])

    def set_sort_origin(self, y: float) -> None:
        """Y-sort what is drawn from here on as if it stood `y` below the node.

        This lets the rows of a map stand before and behind the characters that walk on it.
        """
        self._pieces_.append(Piece(float(y)))

    # Textures

    def draw_texture(
        self,
        texture: str,
        position: Point = (0, 0),
        *,
        region: Rect | None = None,
        size: Point | None = None,
        flip_h: bool = False,
        flip_v: bool = False,
        color: Color = WHITE,
    ) -> None:
        """Draw a texture, or `region` of it, with its top left at `position`.

        `size` stretches it, a flip mirrors it in place, and `color` multiplies it.
        """
        number, across, down = self._pictures_.texture(texture)
        x, y, width, height = (0, 0, across, down) if region is None else region
        left, right = (x + width, x) if flip_h else (x, x + width)
        top, bottom = (y + height, y) if flip_v else (y, y + height)
        part = (left / across, top / down, right / across, bottom / down)
        box = (*position, width, height) if size is None else (*position, *size)
        self._box(box, to_rgba(color), number, part)

    def draw_nine_patch(
        self,
        texture: str,
        rect: Rect,
        margin: float | Sequence[float],
        *,
        region: Rect | None = None,
        color: Color = WHITE,
    ) -> None:
        """Stretch a texture over `rect`, keeping its corners and the thickness of its edges.

        `margin` is one number, or left, top, right and bottom.
        """
        left, top, right, bottom = (margin,) * 4 if isinstance(margin, int | float) else margin
        source = (0, 0, *self.get_texture_size(texture)) if region is None else region
        for y, height, v, down in _thirds(rect[1::2], source[1::2], top, bottom):
            for x, width, u, across in _thirds(rect[::2], source[::2], left, right):
                part = (u, v, across, down)
                self.draw_texture(texture, (x, y), region=part, size=(width, height), color=color)

    def draw_batch(self, batch: Batch) -> None:
        """Draw many quads at once. Keep a batch that does not change: drawing it again is free."""
        if len(batch) <= _MERGED:
            transform = self._transform_ or Transform()
            self._pieces_[-1].quads += batch._packed_(self._pictures_, transform)
        else:
            batch._quads_(self._pictures_)  # so that a bad texture is blamed on this call
            self._apart(batch)

    # Shapes

    def draw_rect(self, rect: Rect, color: Color, filled: bool = True, width: float = 1.0) -> None:
        """Fill a rectangle, or draw a frame `width` thick just inside it."""
        rgba, (x, y, across, down) = to_rgba(color), rect
        if filled or 2 * width >= min(across, down):
            self._box(rect, rgba)
            return
        for edge in (y, y + down - width):
            self._box((x, edge, across, width), rgba)
        for edge in (x, x + across - width):
            self._box((edge, y + width, width, down - 2 * width), rgba)

    def draw_line(self, start: Point, end: Point, color: Color, width: float = 1.0) -> None:
        """Draw a straight line between two points."""
        self.draw_polyline((start, end), color, width)

    def draw_polyline(
        self,
        points: Sequence[Point],
        color: Color,
        width: float = 1.0,
        *,
        texture: str = "",
        stretch: bool = False,
    ) -> None:
        """Join points with a line. It is closed if the last point is the first.

        A `texture` is as high as the line is wide. It repeats along it, unless `stretch` is set.
        """
        rgba, edges = to_rgba(color), rungs(points, width)
        if not texture:
            for (a, c), (b, d) in pairwise(edges):
                self._quad((a.real, a.imag, b.real, b.imag, c.real, c.imag, d.real, d.imag), rgba)
        elif edges and width:
            sides, (across, down) = np.array(edges), self.get_texture_size(texture)
            along = np.append(0, abs(np.diff(sides.mean(axis=1))).cumsum())
            along /= along[-1] if stretch else abs(width) * across / down
            places = along[:, None] + (0, 1j)
            quads = ((n, n + 2, n + 1, n + 3) for n in range(0, sides.size - 2, 2))
            self._mapped(texture, sides.ravel(), places.ravel(), quads, rgba)

    def draw_polygon(
        self,
        points: Sequence[Point],
        color: Color,
        filled: bool = True,
        width: float = 1.0,
        *,
        texture: str = "",
        uvs: Sequence[Point] | None = None,
    ) -> None:
        """Fill a polygon that does not cross itself, or outline any polygon.

        `uvs` has each point's place in `texture`, from 0 to 1; beyond that the texture repeats.
        Without them, the texture lies at its own size, with its top left at the origin.
        """
        if not filled:
            self.draw_polyline([*points, *points[:1]], color, width, texture=texture)
        elif not texture and uvs is None:
            self._fill(points, filling(points), color)
        else:
            if uvs is None:
                across, down = self.get_texture_size(texture)
                uvs = [(x / across, y / down) for x, y in points]
            if len(uvs) != len(points):
                raise GraftwoodError(
                    f"a polygon of {len(points)} points needs a uv for each, not {len(uvs)}."
                )
            corners, places = ([complex(x, y) for x, y in each] for each in (points, uvs))
            self._mapped(texture, corners, places, filling(points), to_rgba(color))

    def draw_circle(
        self, center: Point, radius: float, color: Color, filled: bool = True, width: float = 1.0
    ) -> None:
        """Draw a disc, or unless `filled`, a ring of that `width`."""
        self.draw_ellipse(center, (radius, radius), color, filled, width)

    def draw_ellipse(
        self, center: Point, radii: Point, color: Color, filled: bool = True, width: float = 1.0
    ) -> None:
        """As `draw_circle`, with one radius across and one down."""
        points = arc(center, radii, 0, math.tau)[:-1]
        if filled:
            self._fill(points, fan(len(points)), color)
        else:
            self.draw_polygon(points, color, False, width)

    def draw_arc(
        self,
        center: Point,
        radius: float | Point,
        start_angle: float,
        end_angle: float,
        color: Color,
        filled: bool = False,
        width: float = 1.0,
    ) -> None:
        """Draw part of a circle, or of an ellipse if `radius` is a pair. Filled, it is a slice."""
        radii = (radius, radius) if isinstance(radius, int | float) else radius
        points = arc(center, radii, start_angle, end_angle)
        if filled:
            self._fill([center, *points], fan(len(points) + 1), color)
        else:
            self.draw_polyline(points, color, width)

    # Text

    def draw_text(
        self,
        text: str,
        position: Point = (0, 0),
        color: Color = WHITE,
        *,
        font_size: int = FONT_SIZE,
        outline: Color | None = None,
        align: Align = "left",
        valign: Literal["top", "center", "bottom"] = "top",
        width: float = 0.0,
        font: str = "",
    ) -> Vector2:
        """Draw text, and return its size. `measure_text` gives that without drawing.

        `position` is the point of the text that `align` and `valign` name: by default its top
        left. Lines wrap at `width`, unless that is 0. The built-in font is drawn at the nearest
        multiple of 8 to `font_size`; `font = "mod:file.ttf"` is drawn at any size.
        """
        face = find_font(self._pictures_.game, font, font_size)
        layout = lay_out(str(text), face, width)
        across = _share(align, "left", "center", "right")
        top = position[1] - math.floor(layout.size.y * _share(valign, "top", "center", "bottom"))
        for ink, is_outline in ((outline, True), (color, False)) if outline else ((color, False),):
            rgba = to_rgba(ink)
            for row, (line, length) in enumerate(zip(layout.lines, layout.widths, strict=True)):
                x, y = position[0] - math.floor(length * across), top + row * face.line_height
                for char in line:
                    if box := face.box(char, is_outline):
                        number = self._pictures_.made(Glyph(face, char, is_outline))
                        self._box((x + box[0], y + box[1], box[2], box[3]), rgba, number)
                    x += face.advance(char)
        return layout.size

    # Internals

    def _apart(self, batch: Batch) -> None:
        """Give a batch a draw call of its own."""
        origin, transform = self._pieces_[-1].sort_origin, self._transform_ or Transform()
        self._pieces_ += [Piece(origin, batch=(batch, transform)), Piece(origin)]

    def _fill(self, points: Sequence[Point], quads: Iterable[Corners], color: Color) -> None:
        rgba = to_rgba(color)
        for a, b, c, d in quads:
            self._quad((*points[a], *points[b], *points[c], *points[d]), rgba)

    def _mapped(
        self,
        texture: str,
        points: ArrayLike,
        places: ArrayLike,
        quads: Iterable[Corners],
        ink: Rgba,
    ) -> None:
        """Quads of `points`, which have these `places` in the texture. Both are complex numbers."""
        picture = np.array([self._pictures_.texture(texture)[0]])
        if rows := list(quads):
            corners, part = (np.array(a, np.complex64)[rows, ...] for a in (points, places))
            zero, color = np.zeros(len(rows), np.float32), np.array([ink], np.float32)
            made = Quads(
                zero, zero, corners.view(np.float32), part.view(np.float32), color, picture
            )
            self._apart(Batch._of_(made, self._pictures_))

    def _box(self, rect: Rect, rgba: Rgba, picture: int = PLAIN, part: Rect = _WHOLE) -> None:
        x, y, width, height = rect
        right, bottom = x + width, y + height
        self._quad((x, y, right, y, x, bottom, right, bottom), rgba, picture, part)

    def _quad(
        self, corners: Sequence[float], rgba: Rgba, picture: int = PLAIN, part: Rect = _WHOLE
    ) -> None:
        if transform := self._transform_:
            corners = [n for i in (0, 2, 4, 6) for n in transform.apply(corners[i : i + 2])]
        try:
            self._pieces_[-1].quads += QUAD.pack(*corners, *part, *rgba, picture)
        except struct.error:
            raise GraftwoodError(
                "a point must be two numbers, and a rect four: x, y, width and height."
            ) from None


def _share(word: str, *choices: str) -> float:
    if word not in choices:
        raise GraftwoodError(f"{word!r} is no alignment.{suggest(str(word), choices)}")
    return _SHARES[word]


def _thirds(
    target: Point, source: Point, before: float, after: float
) -> list[tuple[float, float, float, float]]:
    """Start and length in the target and in the source, for each band of a nine-patch."""
    (start, length), (origin, extent) = target, source
    shrink = min(1.0, length / (before + after)) if before + after else 1.0
    cuts = (start, start + before * shrink, start + length - after * shrink, start + length)
    marks = (origin, origin + before, origin + extent - after, origin + extent)
    bands = zip(pairwise(cuts), pairwise(marks), strict=True)
    return [(a, b - a, u, v - u) for (a, b), (u, v) in bands if b > a]


def arc(center: Point, radii: Point, start: float, end: float) -> list[tuple[float, float]]:
    sweep = max(-math.tau, min(math.tau, end - start))
    around = min(256, 12 + 8 * math.sqrt(max(map(abs, radii))))
    count = max(1, math.ceil(around * abs(sweep) / math.tau))
    angles = (start + sweep * index / count for index in range(count + 1))
    return [
        (center[0] + radii[0] * math.cos(a), center[1] + radii[1] * math.sin(a)) for a in angles
    ]
