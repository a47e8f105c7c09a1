"""Choose the tiles and props that show a terrain, and sort them into layers.

Most of the land lies flat beneath every body. Only what could hide one, which is a prop or the far
edge of a ledge, is y-sorted with the bodies, a row at a time.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from graftwood.overworld import Terrain

from .legend import PROPS

PHASES = 4
CELL = 16
TILES = "art_world:tiles.png"
ROWS = {
    "grass": 0, "bridge_ew": 1, "bridge_ns": 2, "shadow": 3, "dirt": 4, "moss": 5, "flagstone": 6,
    "soil": 7, "ice": 8, "pit": 9, "rim": 10, "wall": 11, "water": 12, "cliff_top": 16,
    "cliff": 17, "wall_face": 18,
}  # fmt: skip
AUTOTILES = ("dirt", "moss", "flagstone", "soil", "ice", "pit", "wall", "water")
MASONRY = ("wall", "flagstone")
SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))
"""Above, right, below and left on screen: the bits of an autotile's column."""
GRASS = (0,) * 14 + (1, 2, 3) * 5 + (4, 5, 6, 7, 8, 9)
BENEATH_ALL = -1e6

Region = tuple[int, int, int, int]


class Stamp(NamedTuple):
    texture: str
    x: int
    y: int
    regions: tuple[Region, ...]


Layers = list[tuple[float, list[Stamp]]]
_recent: dict[object, Layers] = {}


def lay_out(terrain: Terrain) -> Layers:
    """Stamps by sort origin. The last few are remembered, so that a rewind need not redo this."""
    key = (terrain.rows, terrain.heights, tuple(terrain.legend.items()))
    if key not in _recent:
        if len(_recent) > 3:
            _recent.clear()
        _recent[key] = list(Layout(terrain).layers.items())
    return _recent[key]


def ends(before: bool, after: bool) -> int:
    """The column of a strip's tile, given which of its neighbours go on with the strip."""
    return {(False, True): 0, (True, True): 1, (True, False): 2, (False, False): 3}[before, after]


@cache
def regions_of(row: str, column: int) -> tuple[Region, ...]:
    first, count = ROWS[row], PHASES if row == "water" else 1
    return tuple((column * CELL, (first + n) * CELL, CELL, CELL) for n in range(count))


class Layout:
    def __init__(self, terrain: Terrain) -> None:
        self.width, self.depth = terrain.size
        cells = [(x, z) for z in reversed(range(self.depth)) for x in range(self.width)]
        self.grounds = {cell: terrain.get_cell(*cell) for cell in cells}
        self.levels = {
            cell: terrain.get_level(*cell) + (round(ground.height) if ground.name == "wall" else 0)
            for cell, ground in self.grounds.items()
        }
        self.surfaces = {cell: self.find_surface(*cell) for cell in cells}
        self.layers: dict[float, list[Stamp]] = defaultdict(list)
        for x, z in cells:
            if self.grounds[x, z].name != "void":
                self.add_column(x, z)
                self.add_prop(x, z)

    def clamp(self, x: int, z: int) -> tuple[int, int]:
        if 0 <= x < self.width and 0 <= z < self.depth:
            return x, z
        return min(max(x, 0), self.width - 1), min(max(z, 0), self.depth - 1)

    def level(self, x: int, z: int) -> int:
        return self.levels[self.clamp(x, z)]

    def surface(self, x: int, z: int) -> str:
        return self.surfaces[self.clamp(x, z)]

    def find_surface(self, x: int, z: int) -> str:
        ground = self.grounds[x, z]
        if ground.name in ROWS:
            return ground.name
        if ground.kind != "land" or ground.name == "lily_pad":
            return "pit" if ground.kind == "pit" else "water"
        around = (self.grounds[self.clamp(x + i, z + k)] for i in (-1, 0, 1) for k in (-1, 0, 1))
        floors = ("grass", "dirt", "moss", "flagstone", "soil", "ice")
        votes = Counter(each.name for each in around if each.name in floors)
        return votes.most_common(1)[0][0] if votes else "moss"

    def add_column(self, x: int, z: int) -> None:
        level, surface = self.level(x, z), self.surface(x, z)
        hides = any(self.level(x, z + back) <= level - back for back in range(1, level + 1))
        layer = self.layers[-CELL * (z + 1) if hides else BENEATH_ALL]

        def tile(row: str, column: int, up: int = level + 1) -> None:
            layer.append(Stamp(TILES, x * CELL, -(z + up) * CELL, regions_of(row, column)))

        def autotile(row: str, matches: Callable[[int, int], bool]) -> None:
            near = [matches(x + i, z + k) for i, k in SIDES]
            tile(row, sum(1 << bit for bit, found in enumerate(near) if found))
            for bit, ((i, k), (j, m)) in enumerate(zip(SIDES, SIDES[1:] + SIDES[:1], strict=True)):
                if near[bit] and near[(bit + 1) % 4] and not matches(x + i + j, z + k + m):
                    tile(row, 16 + bit)

        def is_alike(i: int, k: int) -> bool:
            other = self.surface(i, k)
            spanned = other.startswith("bridge") and surface in ("water", "pit", "dirt")
            paved = surface == "flagstone" and other == "wall"
            return spanned or paved or (other == surface and self.level(i, k) == level)

        tile("grass", GRASS[(x * 73856093 ^ z * 19349663) % 1009 % len(GRASS)])
        if surface in AUTOTILES:
            autotile(surface, is_alike)
        elif surface == "bridge_ew":
            tile(surface, ends(is_alike(x, z + 1), is_alike(x, z - 1)))
        elif surface == "bridge_ns":
            tile(surface, ends(is_alike(x - 1, z), is_alike(x + 1, z)))
        if level and surface not in MASONRY:
            autotile("rim", lambda i, k: self.level(i, k) >= level)
        for column, (i, k) in enumerate(((x, z + 1), (x - 1, z))):
            if self.level(i, k) > level:
                tile("shadow", column)
        for up in range(self.level(x, z - 1) + 1, level + 1):
            face = "wall_face" if surface in MASONRY else "cliff_top" if up == level else "cliff"
            tile(face, ends(self.level(x - 1, z) >= up, self.level(x + 1, z) >= up), up)

    def add_prop(self, x: int, z: int) -> None:
        ground = self.grounds[x, z]
        if prop := PROPS.get(ground.name):
            width, height = prop.width, prop.height
            left = x * CELL + (CELL - width) // 2 + prop.shift
            top = -(z + self.level(x, z)) * CELL - height - (0 if ground.height else 2)
            regions = tuple((n * width, 0, width, height) for n in range(prop.frames))
            stands_on = ground.height or ground.name == "lily_pad"
            layer = self.layers[-CELL * (z + (0.99 if stands_on else 0.3))]
            layer.append(Stamp(f"art_world:props/{ground.name}.png", left, top, regions))
