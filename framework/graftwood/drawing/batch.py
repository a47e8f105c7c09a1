"""Many quads given as NumPy columns, for tile maps, particles and swarms."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.colors import WHITE, Color, to_rgba
from graftwood.drawing.pictures import Pictures
from graftwood.drawing.quads import Floats, Quads, turned
from graftwood.drawing.transform import Transform

_UNIT = np.array([0, 0, 1, 0, 0, 1, 1, 1], np.float32)


class Batch:
    """Quads for `Canvas.draw_batch`, drawn in order. It copies what it is given.

    `x` and `y` have one number for each quad. Every other argument is either one value for
    all, or a column with one for each:

    - `texture`: "mod:file.png", or "" for plain rectangles.
    - `region`: x, y, width and height in the texture; all of it by default.
    - `size`: width and height on the canvas; the region's by default.
    - `origin`: the point of the quad that lies at (x, y), from (0, 0), its top left, to (1, 1).
    - `rotation` and `scale`: about that point.
    - `color`: a colour, or rows of red, green, blue and maybe alpha, from 0 to 1.
    - `flip_h`, `flip_v`, `transpose`: as in Tiled, where the transposition comes first.

    With `cull`, only the part in view is drawn; that works best when neighbours in the
    columns are neighbours on the canvas, as the rows of a map are. Turn it off for a batch that
    is made anew each frame.
    """

    _last_packed: tuple[object, bytes] = (None, b"")

    def __init__(
        self,
        texture: str | Sequence[str],
        x: ArrayLike,
        y: ArrayLike,
        *,
        region: ArrayLike | None = None,
        size: ArrayLike | None = None,
        origin: ArrayLike = (0.0, 0.0),
        rotation: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        color: Color | ArrayLike = WHITE,
        flip_h: ArrayLike = False,
        flip_v: ArrayLike = False,
        transpose: ArrayLike = False,
        cull: bool = True,
    ) -> None:
        self._count_ = np.size(x)
        self._cull_ = cull
        self._resolved_: dict[Pictures, Quads] = {}
        self._x, self._y = self._column("x", x)[:, 0], self._column("y", y)[:, 0]
        if len(self._y) != self._count_:
            self._y = np.repeat(self._y, self._count_)
        textures = [texture] if isinstance(texture, str) else texture
        self._textures = {name: index for index, name in enumerate(dict.fromkeys(textures))}
        which = [self._textures[name] for name in textures] if len(self._textures) > 1 else 0
        self._which = self._column("texture", which)[:, 0].astype(np.intp)
        self._region = None if region is None else self._column("region", region, 4)
        self._size = None if size is None else self._column("size", size, 2)
        self._origin = self._column("origin", origin, 2)
        self._rotation = self._column("rotation", rotation)
        self._scale = self._column("scale", scale)
        self._flips = self._column("flip_h", flip_h) != 0, self._column("flip_v", flip_v) != 0
        self._transpose = self._column("transpose", transpose) != 0
        colors: Any = color
        if isinstance(colors, str) or np.ndim(colors) < 2:
            colors = to_rgba(colors)
        elif np.shape(colors)[1] == 3:
            colors = np.column_stack([colors, np.ones(len(colors))])
        self._color = self._column("color", colors, 4)

    @classmethod
    def _of_(cls, quads: Quads, pictures: Pictures) -> "Batch":
        """A batch for one frame, from columns that are ready."""
        batch = cls.__new__(cls)
        batch._count_, batch._cull_, batch._resolved_ = len(quads), False, {pictures: quads}
        return batch

    def __len__(self) -> int:
        return self._count_

    def _column(self, name: str, value: ArrayLike, width: int = 1) -> Floats:
        try:
            rows = np.array(value, np.float32, order="C")
        except (TypeError, ValueError):
            rows = None
        if rows is None or value is None or rows.size not in (width, width * self._count_):
            each = "a number" if width == 1 else f"{width} numbers"
            raise GraftwoodError(
                f'"{name}" must be {each}, or a column with that for each of {self._count_} quads.'
            )
        return rows.reshape(-1, width)

    def _quads_(self, pictures: Pictures) -> Quads:
        """The batch as the view takes it. This waits for the view, which knows texture sizes."""
        known = self._resolved_.get(pictures)
        if known is None:
            self._resolved_.clear()
            known = self._resolved_[pictures] = self._resolve(pictures)
        return known

    def _resolve(self, pictures: Pictures) -> Quads:
        table = np.array([pictures.texture(name) for name in self._textures or [""]], np.float32)
        number, whole = table[self._which, 0], table[self._which, 1:]
        start, extent = np.zeros((1, 2), np.float32), whole
        if self._region is not None:
            start, extent = self._region[:, :2], self._region[:, 2:]
        size = self._size
        if size is None:
            size = np.where(self._transpose, extent[:, ::-1], extent)
        # Flips move the corners and leave the texture be, so one layout serves all eight.
        unit: NDArray[Any] = np.where(self._transpose, _UNIT[[1, 0, 3, 2, 5, 4, 7, 6]], _UNIT)
        for axis, flip in enumerate(self._flips):
            unit = np.where(flip & (np.arange(8) % 2 == axis), 1 - unit, unit)
        corners = (unit - np.tile(self._origin, 4)) * np.tile(size, 4) * self._scale
        if self._rotation.any():
            cos, sin = np.cos(self._rotation[:, 0]), np.sin(self._rotation[:, 0])
            corners = turned(corners, cos, sin, -sin, cos)
        part = np.hstack(np.broadcast_arrays(start / whole, (start + extent) / whole))
        return Quads(self._x, self._y, corners, part, self._color, number.astype(np.intp))

    def _packed_(self, pictures: Pictures, transform: Transform) -> bytes:
        if self._count_ and self._last_packed[0] != (pictures, transform):
            self._last_packed = (pictures, transform), self._quads_(pictures).packed(transform)
        return self._last_packed[1]
