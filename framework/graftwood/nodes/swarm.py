"""One node that holds many agents as NumPy columns."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.drawing.batch import Batch
from graftwood.drawing.marks import drawn
from graftwood.drawing.quads import Floats, Indices, Quads, spun
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.sprite import frame_region
from graftwood.scene.fields import stored
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas

Array = NDArray[Any]

_SHAPES: dict[str, list[tuple[int, ...]]] = {
    "xs": [()],
    "ys": [()],
    "rotations": [()],
    "scales": [()],
    "frames": [()],
    "colors": [(3,), (4,)],
}
"""The columns that are drawn, and what one agent's value may look like in each."""

_WHITE = np.ones((1, 4), np.float32)


class Column:
    """Declares a value that each agent of a `Swarm` has: `speeds = Column(40.0)`.

    Reading it gives the NumPy array, to use or change in place. Assigning takes one value for
    all or one for each. The default gives the type, unless `dtype` does, and a tuple makes a
    column of rows. It is the value of new agents, and of all agents when an edit adds the column.
    """

    def __init__(self, default: float | Sequence[float], dtype: DTypeLike | None = None) -> None:
        self.default: Array = np.array(default, dtype)
        if self.default.dtype.kind not in "biuf":
            raise GraftwoodError(f"a column holds numbers or booleans, not {default!r}.")
        self.name = ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, swarm: None, owner: type) -> Self: ...
    @overload
    def __get__(self, swarm: "Swarm", owner: type) -> Array: ...
    def __get__(self, swarm: "Swarm | None", owner: type) -> "Array | Self":
        if swarm is None:
            return self
        if self.name not in swarm._columns_:
            swarm._conform_()
        swarm.queue_redraw()
        return swarm._columns_[self.name]

    def __set__(self, swarm: "Swarm", values: ArrayLike) -> None:
        if values is not (old := self.__get__(swarm, type(swarm))):
            swarm._columns_[self.name] = self._rows_(values, len(old))

    def _rows_(self, values: ArrayLike, count: int) -> Array:
        """A new array with `values` for `count` agents."""
        rows = np.empty((count, *self.default.shape), self.default.dtype)
        given = np.asarray(values)
        if given.dtype.kind not in ("biuf" if rows.dtype.kind == "f" else "biu") and given.size:
            hint = " Declare it with a default such as 0.0." if given.dtype.kind == "f" else ""
            raise GraftwoodError(f'"{self.name}" holds {rows.dtype}, not {given.dtype}.{hint}')
        try:
            rows[...] = given
        except ValueError:
            raise GraftwoodError(
                f'"{self.name}" takes one value for all, or one for each of {count} agents '
                f"(shape {rows.shape}), not shape {given.shape}."
            ) from None
        return rows


class Swarm(Node2D):
    """Many agents in one node, moved by whole-array code in `_process`.

    Row i of every `Column` is agent i. `xs` and `ys` are positions in the swarm's own
    coordinates. Each agent is drawn as `texture`, centred, or as a plain rectangle if that is
    empty; `size` gives it another width and height. Declare any of these columns to vary it:

    - `rotations`, `scales`: about the agent's position.
    - `frames`: which cell of the grid that `hframes` and `vframes` cut the texture into.
    - `colors`: rows of red, green, blue and maybe alpha, from 0 to 1.
    """

    texture: str = drawn("")
    size: Vector2 | None = drawn(None)
    hframes: int = drawn(1)
    vframes: int = drawn(1)

    xs = Column(0.0)
    ys = Column(0.0)

    _columns_: dict[str, Array] = stored({}, "_columns")
    _declared_columns_: ClassVar[dict[str, Column]] = {"xs": xs, "ys": ys}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        members = {name: v for base in reversed(cls.__mro__) for name, v in vars(base).items()}
        cls._declared_columns_ = {n: v for n, v in members.items() if isinstance(v, Column)}
        for name, column in cls._declared_columns_.items():
            if name not in Swarm._declared_columns_ and hasattr(Swarm, name):
                raise GraftwoodError(
                    f'{cls.__name__} cannot have the column "{name}": the node itself uses that '
                    f'name. Try "{name}s".'
                )
            if column.default.shape not in _SHAPES.get(name, [column.default.shape]):
                wanted = "3 or 4 numbers" if name == "colors" else "one number"
                raise GraftwoodError(f'the default of the column "{name}" must be {wanted}.')

    @property
    def count(self) -> int:
        """How many agents there are."""
        return len(self._columns_.get("xs", ()))

    def spawn(self, count: int = 1, **columns: ArrayLike) -> Indices:
        """Add agents at the end, and return their rows. Columns not given take their default."""
        if not isinstance(count, int | np.integer) or count < 0:
            raise GraftwoodError(f"spawn() takes how many agents to add, not {count!r}.")
        declared = self._declared_columns_
        for name in columns.keys() - declared:
            raise GraftwoodError(
                f'{type(self).__name__} has no column "{name}".{suggest(name, declared)}'
            )
        self._conform_()
        first, grown = self.count, {}
        for name, old in self._columns_.items():
            if column := declared.get(name):
                new = column._rows_(columns.get(name, column.default), count)
            else:
                new = np.zeros((count, *old.shape[1:]), old.dtype)
            grown[name] = np.concatenate([old, new])
        self._columns_ = grown
        self.queue_redraw()
        return np.arange(first, first + count)

    def remove(self, which: ArrayLike) -> None:
        """Remove agents, by rows or by a mask. The rest close up and keep their order."""
        keep = np.ones(self.count, bool)
        try:
            if np.size(which):
                keep[np.asarray(which)] = False
        except IndexError as error:
            raise GraftwoodError(
                f"remove() takes rows below {self.count}, or a mask of that length: {error}."
            ) from None
        if not keep.all():
            self._columns_ = {name: rows[keep] for name, rows in self._columns_.items()}
            self.queue_redraw()

    def clear(self) -> None:
        """Remove every agent."""
        self.remove(np.ones(self.count, bool))

    def in_circle(self, center: Sequence[float], radius: float) -> Indices:
        """The rows of the agents at most `radius` from a point, in the swarm's coordinates."""
        return np.flatnonzero(self._squared_distances_(center) <= radius * abs(radius))

    def in_rect(self, rect: Sequence[float]) -> Indices:
        """The rows of the agents inside x, y, width and height, less its right and bottom."""
        (x, y, width, height), xs, ys = rect, self.xs, self.ys
        return np.flatnonzero((xs >= x) & (xs < x + width) & (ys >= y) & (ys < y + height))

    def nearest(self, point: Sequence[float]) -> int | None:
        """The row of the agent closest to a point, or None if there are none."""
        distances = np.nan_to_num(self._squared_distances_(point), copy=False, nan=np.inf)
        return int(distances.argmin()) if len(distances) else None

    def _squared_distances_(self, point: Sequence[float]) -> Array:
        distances: Array = np.square(self.xs - float(point[0]))
        distances += np.square(self.ys - float(point[1]))
        return distances

    def _conform_(self) -> None:
        """Make the arrays match the declarations, which an edit may have changed.

        A column that is no longer declared keeps its values, in case it comes back. So does one
        whose rows have another shape now, under a name that says which.
        """
        columns, count = self._columns_, self.count
        for name, column in self._declared_columns_.items():
            shape, rows = (count, *column.default.shape), columns.get(name)
            if rows is None or np.shape(rows) != shape:
                if rows is not None and len(rows) == count:
                    columns[f"{name} {np.shape(rows)[1:]}"] = np.asarray(rows)
                rows = columns.pop(f"{name} {shape[1:]}", column._rows_(column.default, count))
            columns[name] = np.require(rows, column.default.dtype, ["C", "W"])

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what in ("enter", "restore"):
            self._conform_()

    _pacing_ = "real"

    def _advance_(self, dt: float) -> None:
        self.queue_redraw()  # the arrays may have been changed through a kept reference

    def _paint_(self, canvas: "Canvas") -> None:
        if not self.count:
            return
        number, across, down = canvas._pictures_.texture(self.texture)
        cell = frame_region((0, 0, across, down), self.hframes, self.vframes, 0)[2:]
        corners, parts, picture = _cells(number, *(self.size or cell), self.hframes, self.vframes)
        shown = {name: self._columns_[name] for name in _SHAPES if name in self._declared_columns_}
        if "rotations" in shown or "scales" in shown:
            corners = spun(corners, self.count, shown.get("rotations"), shown.get("scales"))
        if "frames" in shown:
            parts = parts.take(shown["frames"].astype(np.intp) % len(parts), axis=0)
        elif len(parts) > 1:
            parts = parts[:1]
        color = _WHITE
        if "colors" in shown:
            color = shown["colors"].astype(np.float32)
            if color.shape[1] == 3:
                color = np.column_stack([color, np.ones(len(color), np.float32)])
        xs, ys = shown["xs"].astype(np.float32), shown["ys"].astype(np.float32)
        canvas.draw_batch(
            Batch._of_(Quads(xs, ys, corners, parts, color, picture), canvas._pictures_)
        )


@lru_cache(maxsize=64)
def _cells(
    number: int, width: float, height: float, hframes: int, vframes: int
) -> tuple[Floats, Floats, Indices]:
    """The corners of one centred cell, each cell's part of the texture, and the picture."""
    corners = np.array([[-1, -1, 1, -1, -1, 1, 1, 1]]) * ((width / 2, height / 2) * 4)
    cells = [frame_region((0, 0, 1, 1), hframes, vframes, n) for n in range(hframes * vframes)]
    parts = [(x, y, x + w, y + h) for x, y, w, h in cells]
    return corners.astype(np.float32), np.array(parts, np.float32), np.array([number], np.intp)
