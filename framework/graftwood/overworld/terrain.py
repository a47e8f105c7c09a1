"""The lie of the land: a grid of columns one unit square, written as rows of characters."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from graftwood import Canvas, Color, GraftwoodError, Node2D, transient
from graftwood.kit import field_default, watched

ABYSS = -1000.0
"""The height of the ground where there is none."""


@dataclass(frozen=True)
class Ground:
    """What one character of a terrain stands for.

    `name` is for mods to tell grounds apart. `height` is that of whatever stands in the cell,
    such as a wall or a tree. Bodies fall through water and pits.
    """

    name: str = ""
    height: float = 0.0
    kind: Literal["land", "water", "pit"] = "land"
    """Whether bodies stand on it or fall through."""
    color: Color = "#5d9b4b"
    """What a plain `Terrain` draws it in."""


VOID = Ground("void", kind="pit")
_LEVELS = {str(level): level for level in range(10)} | {".": 0, " ": 0}


def _lines(text: str) -> list[str]:
    """The rows of a map, nearest first."""
    return [line.rstrip() for line in reversed(text.lstrip("\r\n").rstrip().splitlines())]


class HeightMap:
    """A terrain's rows, read. Lists are indexed by z, then x."""

    def __init__(self, rows: str, heights: str, legend: Mapping[str, Ground]) -> None:
        lines, raised = _lines(rows), _lines(heights)
        self.width, self.depth = max(map(len, lines), default=0), len(lines)
        if raised and len(raised) != self.depth:
            raise GraftwoodError(
                f"`heights` has {len(raised)} rows and `rows` has {self.depth}. Make them match."
            )
        known = {" ": VOID, **legend}
        self.grounds: list[list[Ground]] = []
        self.levels: list[list[int]] = []
        for z, line in enumerate(lines):
            digits = (raised[z] if raised else "").ljust(self.width)[: self.width]
            self._check("rows", z, line, known, "Add it to `legend`.")
            self._check("heights", z, digits, _LEVELS, 'Use a digit, or "." for 0.')
            self.grounds.append([known[char] for char in line.ljust(self.width)])
            self.levels.append([_LEVELS[char] for char in digits])
        self.tops = [
            [
                float(level + ground.height) if ground.kind == "land" else ABYSS
                for ground, level in zip(grounds, levels, strict=True)
            ]
            for grounds, levels in zip(self.grounds, self.levels, strict=True)
        ]

    def _check(self, field: str, z: int, line: str, known: Any, advice: str) -> None:
        for x, char in () if set(line).issubset(known) else enumerate(line):
            if char not in known:
                raise GraftwoodError(
                    f'`{field}` has an unknown "{char}" in row {self.depth - z}, column {x + 1}. '
                    f"{advice}"
                )


class Terrain(Node2D):
    """The land of the `Overworld` above it. It draws plain colours, unless a subclass draws it.

    - `rows`: a character for each cell. The last row is at z = 0, and its first cell at x = 0.
    - `heights`: the same shape, with a digit where the land is raised.
    - `legend`: what each character is. A space, and all beyond the edge, is a pit.
    """

    rows: str = watched("", "_reshape_")
    heights: str = watched("", "_reshape_")
    legend: dict[str, Ground] = watched(
        {
            ".": Ground("grass"),
            "#": Ground("wall", height=2.0, color="#a8a4b0"),
            "~": Ground("water", kind="water", color="#3f8fc9"),
        },
        "_reshape_",
    )
    _rows_rise_: ClassVar[bool] = True
    _read_: HeightMap | None = transient(None)

    @property
    def size(self) -> tuple[int, int]:
        """How many cells it has along x and along z."""
        grid = self._grid_()
        return grid.width, grid.depth

    def get_cell(self, x: float, z: float) -> Ground:
        """What the cell at a point is made of. Beyond the edge it is a pit."""
        grid = self._grid_()
        inside = 0 <= x < grid.width and 0 <= z < grid.depth
        return grid.grounds[int(z)][int(x)] if inside else VOID

    def get_level(self, x: float, z: float) -> int:
        """The cell's digit in `heights`."""
        grid = self._grid_()
        return grid.levels[int(z)][int(x)] if 0 <= x < grid.width and 0 <= z < grid.depth else 0

    def _grid_(self) -> HeightMap:
        if self._read_ is None:
            self._read_ = HeightMap(self.rows, self.heights, self.legend)
        return self._read_

    def _reshape_(self) -> None:
        self._read_ = None
        from graftwood.overworld.world import Overworld

        world = self.find_parent(Overworld)
        while world is not None:
            world._surveyed_, world = None, world.find_parent(Overworld)
        self.queue_redraw()

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        HeightMap(
            *(values.get(name, field_default(cls, name)) for name in ("rows", "heights", "legend"))
        )

    def _draw(self, canvas: "Canvas") -> None:
        from graftwood.overworld.world import world_of

        grid, unit = self._grid_(), world_of(self).unit
        for raised in (False, True):
            for z in reversed(range(grid.depth)):
                canvas.set_sort_origin(-unit * (z + 1 if raised else grid.depth + 100))
                for x, (ground, top) in enumerate(zip(grid.grounds[z], grid.tops[z], strict=True)):
                    if ground is not VOID and (top > 0) == raised:
                        rise = max(top, 0) * unit
                        left, near = x * unit, -z * unit
                        canvas.draw_rect(
                            (left, near - unit - rise, unit, unit + rise), ground.color
                        )
                        if raised:
                            canvas.draw_rect((left, near - rise, unit, rise), "#00000055")
