"""Kinds of tile, and the numbers that stand for them in a grid."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.drawing.colors import Rgba
from graftwood.nodes.physics.shapes import Points
from graftwood.scene.clock import FPS

FLIP_H, FLIP_V, TRANSPOSE = 4, 2, 1
FLIPS = 7
"""A cell's code is its tile's number times 8, plus these, in Tiled's order. 0 is empty."""


class Picture(NamedTuple):
    texture: str
    region: tuple[float, float, float, float]


class TileSheet(NamedTuple):
    """A texture cut into equal pictures."""

    texture: str
    width: float
    height: float
    margin: float = 0
    spacing: float = 0
    columns: int = 1

    def fitting(self, across: float, down: float) -> tuple[int, int]:
        """The columns and rows that an image of that size holds."""
        slack = self.spacing - self.margin
        columns = (across + slack) // (self.width + self.spacing)
        return max(0, int(columns)), max(0, int((down + slack) // (self.height + self.spacing)))

    def picture(self, number: int) -> Picture:
        row, column = divmod(number, max(1, self.columns))
        x = self.margin + column * (self.width + self.spacing)
        y = self.margin + row * (self.height + self.spacing)
        return Picture(self.texture, (x, y, self.width, self.height))


@dataclass(frozen=True)
class TileData:
    """What a game may ask about a kind of tile. `key` is what `get_cell` gives."""

    key: str | int
    name: str = ""
    """What the legend or the tileset calls it."""
    solid: bool = False
    """Whether bodies and rays meet it."""
    one_way: bool = False
    """Whether it stops only what comes from above."""
    custom_data: Mapping[str, Any] = field(default_factory=dict)
    """Its other properties, by name."""

    def get_custom_data(self, name: str, default: Any = None) -> Any:
        """One of `custom_data`, or `default`."""
        return self.custom_data.get(name, default)


@dataclass(frozen=True, eq=False)
class Tile:
    """One kind of tile. Its box stands on the bottom left of its cell, moved by `offset`."""

    data: TileData
    size: tuple[float, float]
    frames: tuple[Picture, ...] = ()
    ends: tuple[float, ...] = ()
    """The millisecond at which each frame of an animation ends."""
    offset: tuple[float, float] = (0.0, 0.0)
    color: Rgba | None = None
    flips: int = 0
    outlines: tuple[Points, ...] = ()
    """The solid parts, from the top left of the box. With none, it is the whole cell."""
    node: Mapping[str, Any] | None = None

    def frame_at(self, clock: int) -> int:
        if len(self.frames) < 2 or not self.ends[-1]:
            return 0
        return bisect_right(self.ends, (clock * 1000 / FPS + 1e-6) % self.ends[-1])

    def box(self, flips: int) -> tuple[float, float]:
        return (self.size[1], self.size[0]) if flips & TRANSPOSE else self.size

    def flipped(self, points: Points, flips: int) -> Points:
        width, height = self.box(flips)
        if flips & TRANSPOSE:
            points = tuple((y, x) for x, y in points)
        return tuple(
            (width - x if flips & FLIP_H else x, height - y if flips & FLIP_V else y)
            for x, y in points
        )


class TileSet:
    """Numbers a map's tiles as they come into use. The numbers are never saved; keys are."""

    def __init__(self, make: Callable[[str | int], Tile | None], keys: Iterable[str]) -> None:
        self.tiles = [Tile(TileData(""), (0, 0))]
        self.animated: list[Tile] = []
        self._make, self._keys = make, list(keys)
        self._numbers: dict[str | int, int] = {}

    def find(self, key: str | int) -> int:
        """The code of the tile with a key, a name or a picture number; 0 if there is none."""
        if key not in self._numbers:
            if (tile := self._make(key)) is None:
                return 0
            if tile.data.key not in self._numbers:
                self._numbers[tile.data.key] = len(self.tiles)
                self.tiles.append(tile)
                if len(tile.frames) > 1:
                    self.animated.append(tile)
            self._numbers[key] = self._numbers[tile.data.key]
        return self._numbers[key] << 3

    def need(self, key: str | int) -> int:
        if isinstance(key, str | int) and (code := self.find(key)):
            return code
        raise GraftwoodError(f"the map has no tile {key!r}.{suggest(str(key), self._keys)}")

    def __getitem__(self, code: int) -> Tile:
        return self.tiles[code >> 3]
