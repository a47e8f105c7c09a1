"""Maps that people write: rows of characters, and a legend that says what each one is."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.drawing.colors import to_rgba
from graftwood.nodes.physics.shapes import Points, convex_parts, rectangle, to_points
from graftwood.nodes.tilemap.hexagons import HexLattice
from graftwood.nodes.tilemap.model import MAX_CELLS, Lattice, Layer, MapData, paste
from graftwood.nodes.tilemap.tiles import FLIP_H, FLIP_V, Tile, TileData, TileSet, TileSheet

HEX_KEYS = ("stagger_axis", "stagger_index", "hex_side_length")
MAP_KEYS = (
    "texture",
    "tile_size",
    "texture_region_size",
    "margin",
    "spacing",
    "orientation",
    *HEX_KEYS,
    "legend",
    "rows",
)
_ENTRY: dict[str, tuple[Any, str]] = {
    "tile": (int | list | tuple, "a picture's number, or a list of them"),
    "frame_time": (int | float, "seconds"),
    "color": (str | list | tuple, 'a colour such as "#rrggbb"'),
    "flip_h": (bool, "true or false"),
    "flip_v": (bool, "true or false"),
    "solid": (bool, "true or false"),
    "one_way": (bool, "true or false"),
    "shape": (list | tuple, "[x, y, width, height], or a list of points"),
    "name": (str, "text"),
    "data": (dict, "a table"),
    "node": (str | dict, "a type, a scene or a table"),
}

SizeOf = Callable[[str], tuple[int, int] | None]
"""Gives the size of a texture, if that can be known."""


class MapError(GraftwoodError):
    """A slip under `key`. `row` counts the lines of `rows` from 0."""

    def __init__(self, message: str, key: str, row: int | None = None) -> None:
        super().__init__(message)
        self.key, self.row = key, row


def compile_map(
    values: Mapping[str, Any], size_of: SizeOf = lambda name: None, lenient: bool = False
) -> MapData:
    """Make a map of `MAP_KEYS`, from a node's fields or from a file.

    Fields have no last good version to go back to. So with `lenient`, a picture that the texture
    does not have is only a warning.
    """
    cell = _size(values, "tile_size", (16, 16))
    lattice = lattice_of(values, *cell)
    texture, legend = values.get("texture", ""), values.get("legend", {})
    gaps = [values.get(key, 0) for key in ("margin", "spacing")]
    for key, fits, wanted in (
        ("texture", isinstance(texture, str), 'a name such as "mod:tiles.png"'),
        ("legend", isinstance(legend, dict), "a table"),
        ("margin", _is_number(gaps[0]) and gaps[0] >= 0, "0 or more pixels"),
        ("spacing", _is_number(gaps[1]) and gaps[1] >= 0, "0 or more pixels"),
    ):
        if not fits:
            raise MapError(f"{key} must be {wanted}, not {values[key]!r}.", key)
    sheet = TileSheet(texture, *_size(values, "texture_region_size", cell), *gaps)
    count = math.inf if texture else 0
    if texture and (size := size_of(texture)):
        columns, rows = sheet.fitting(*size)
        sheet, count = sheet._replace(columns=columns), columns * rows
    known: dict[str, Tile] = {}
    warnings = []
    for key, entry in legend.items():
        try:
            if lenient:
                known[key] = _tile(key, entry, sheet, math.inf)
            known[key] = _tile(key, entry, sheet, count)
        except GraftwoodError as error:
            warnings.append(f'legend "{key}": {error}')
            if key not in known:
                raise MapError(warnings[-1], key) from None
    names = {tile.data.name: tile for tile in reversed(known.values()) if tile.data.name} | known

    def make(key: str | int) -> Tile | None:
        if isinstance(key, str):
            return names.get(key)
        return _tile(key, key, sheet, count) if 0 <= key < count else None

    tiles = TileSet(make, names)
    for key in known:
        tiles.find(key)
    return MapData(lattice, tiles, compile_rows(values.get("rows", ""), tiles), warnings=warnings)


def lattice_of(values: Mapping[str, Any], width: float, height: float) -> Lattice:
    kind = _choice(values, "orientation", "orthogonal", "isometric", "hexagonal", "staggered")
    if kind in ("orthogonal", "isometric"):
        return Lattice(width, height, isometric=kind == "isometric")
    by_column = _choice(values, "stagger_axis", "y", "x") == "x"
    shifted = int(_choice(values, "stagger_index", "odd", "even") == "odd")
    side, most = values.get("hex_side_length"), width if by_column else height
    side = 0 if kind == "staggered" else most / 2 if side is None else side
    if not (_is_number(side) and 0 <= side <= most):
        message = f"the side length of a hexagon must be from 0 to {most:g}, not {side!r}."
        raise MapError(message, "hex_side_length")
    return HexLattice(width, height, by_column=by_column, shifted=shifted, side=side)


def tiled_lattice(raw: Mapping[str, Any], width: float, height: float) -> Lattice:
    """Of a hexagonal or staggered map from Tiled, which rounds their cells down to even sizes."""
    values = {key: raw[name] for key in HEX_KEYS if (name := key.replace("_", "")) in raw}
    values["hex_side_length"] = float(values.get("hex_side_length", 0))
    width, height = (size // 2 * 2 or size for size in (width, height))
    return lattice_of(values | {"orientation": raw["orientation"]}, width, height)


def _choice(values: Mapping[str, Any], key: str, *choices: str) -> str:
    """The first is the default."""
    value: str = values.get(key, choices[0])
    if value not in choices:
        wanted = " or ".join(f'"{choice}"' for choice in choices)
        raise MapError(f"{key} must be {wanted}, not {value!r}.", key)
    return value


def compile_rows(rows: str | Sequence[str], tiles: TileSet) -> Layer:
    lines, layer = _lines(rows), Layer()
    width = max(map(len, lines), default=0)
    if width * len(lines) > MAX_CELLS:
        raise MapError(f"a map can have {MAX_CELLS:,} cells. Split this one.", "rows")
    if not width:
        return layer
    text = "".join(line.ljust(width, "\0") for line in lines)
    letters = np.frombuffer(text.encode("utf-32-le"), "<u4").reshape(len(lines), width)
    table = np.zeros(letters.max() + 1, np.uint32)
    for letter in map(chr, np.flatnonzero(np.bincount(letters.ravel())).tolist()):
        table[ord(letter)] = code = tiles.find(letter)
        if not code and letter not in " .\0":
            row, column = divmod(text.index(letter), width)
            raise MapError(
                f"{letter!r}, in row {row + 1} at column {column + 1}, is not in the legend. "
                'Add it there, or write "." for an empty cell.',
                "rows",
                row,
            )
    paste(layer.chunks, table[letters])
    return layer


def _lines(rows: str | Sequence[str]) -> list[str]:
    """The indentation of the closing quotes comes off every row."""
    if isinstance(rows, list | tuple) and all(isinstance(row, str) for row in rows):
        return list(rows)
    if not isinstance(rows, str):
        raise MapError('rows must be text in """triple quotes""", or a list of texts.', "rows")
    lines = rows.removeprefix("\n").split("\n")
    indent = "" if lines[-1].strip() else lines.pop()
    return [line.removeprefix(indent) for line in lines]


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)


def _size(values: Mapping[str, Any], key: str, default: Iterable[float]) -> tuple[float, float]:
    size = default if values.get(key) is None else values[key]
    pair = size if isinstance(size, list | tuple) else (size, size)
    if len(pair) != 2 or not all(_is_number(number) and number > 0 for number in pair):
        raise MapError(f"{key} must be two numbers above 0, such as [16, 16], not {size!r}.", key)
    return float(pair[0]), float(pair[1])


def _tile(key: str | int, entry: Any, sheet: TileSheet, count: float) -> Tile:
    if not isinstance(entry, dict):
        entry = {"tile": entry}
    for name, value in entry.items():
        if name not in _ENTRY:
            raise GraftwoodError(
                f'there is no key "{name}".{suggest(name, _ENTRY)} Keys of your own go in '
                "data = { ... }."
            )
        if not isinstance(value, _ENTRY[name][0]):
            raise GraftwoodError(f"{name} must be {_ENTRY[name][1]}, not {value!r}.")
    numbers = entry.get("tile", [])
    numbers = [numbers] if isinstance(numbers, int) else numbers
    for number in numbers:
        if not sheet.texture:
            raise GraftwoodError('a picture needs the map to have texture = "mod:tiles.png".')
        if type(number) is not int or not 0 <= number < count:
            holds = f"has {count} pictures," if count < math.inf else "has its pictures"
            raise GraftwoodError(f"there is no picture {number!r}: {sheet.texture} {holds} from 0.")
    if not 0 < (time := entry.get("frame_time", 0.2)) < math.inf:
        raise GraftwoodError(f"frame_time must be above 0, not {time!r}.")
    one_way, node = entry.get("one_way", False), entry.get("node")
    if isinstance(node, dict) and ("type" in node) == ("instance" in node):
        raise GraftwoodError('its node needs either a type or an instance: { type = "Sprite" }.')
    solid = entry.get("solid", one_way or "shape" in entry)
    return Tile(
        TileData(key, entry.get("name", ""), solid, one_way, entry.get("data", {})),
        (sheet.width, sheet.height),
        frames=tuple(map(sheet.picture, numbers)),
        ends=tuple(1000 * time * (index + 1) for index in range(len(numbers))),
        color=to_rgba(entry["color"]) if "color" in entry else None,
        flips=FLIP_H * entry.get("flip_h", False) | FLIP_V * entry.get("flip_v", False),
        outlines=(_outline(entry["shape"]),) if "shape" in entry else (),
        node={"class": node} if isinstance(node, str) else node,
    )


def _outline(shape: Sequence[Any]) -> Points:
    is_rect = len(shape) == 4 and all(map(_is_number, shape))
    points = to_points(rectangle(*shape) if is_rect else shape)
    convex_parts(points)
    return points
