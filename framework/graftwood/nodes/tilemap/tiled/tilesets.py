"""A Tiled map's tilesets, and what each global tile id stands for."""

import math
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
from pytiled_parser import ObjectLayer, Tileset
from pytiled_parser.parsers.json.tileset import parse as parse_tileset

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.transform import Transform
from graftwood.nodes.physics.shapes import Points, convex_parts
from graftwood.nodes.tilemap.model import Codes, pieces
from graftwood.nodes.tilemap.properties import is_on
from graftwood.nodes.tilemap.sources import image_size
from graftwood.nodes.tilemap.tiled.files import TiledFile
from graftwood.nodes.tilemap.tiled.outlines import isometric, kind_of, outline_of
from graftwood.nodes.tilemap.tiled.tmx import Raw
from graftwood.nodes.tilemap.tiles import Picture, Tile, TileData, TileSet, TileSheet

_ID = 0x0FFFFFFF
_UNUSED = ("wangsets", "transformations", "backgroundcolor", "source")


@dataclass
class _Source:
    name: str
    tileset: Tileset
    sheet: TileSheet | None
    shapes: dict[int, tuple[Points, ...]]

    def picture(self, number: int) -> Picture | None:
        if self.sheet:
            return self.sheet.picture(number) if 0 <= number < self.tileset.tile_count else None
        tile = (self.tileset.tiles or {}).get(number)
        if tile is None or tile.image is None:
            return None
        return Picture(tile.image.as_posix(), (tile.x, tile.y, tile.width, tile.height))


class Tilesets:
    """A tile's key is "tileset:id", which stays the same when other tilesets come and go."""

    def __init__(self, file: TiledFile) -> None:
        self._cell = float(file.raw["tilewidth"]), float(file.raw["tileheight"])
        self._sources: dict[str, _Source] = {}
        self._external: dict[str, _Source] = {}
        self._classes: dict[str, str] = {}
        self._starts = {raw["firstgid"]: self._add(file, raw) for raw in file.raw["tilesets"]}
        self.tiles = TileSet(self._make, self._classes)

    def codes(self, ids: Codes) -> Codes:
        kinds, which = np.unique(ids, return_inverse=True)
        table = np.array([self.code(kind) for kind in kinds.tolist()], np.uint32)
        return table[which].reshape(ids.shape)

    def code(self, gid: int, template: TiledFile | None = None) -> int:
        """An id in a template counts in the template's own tileset."""
        starts, number = self._starts, gid & _ID
        if template:
            raw = template.raw["tileset"]
            starts = {raw["firstgid"]: self._add(template, raw)}
        if not number:
            return 0
        start = max((start for start in starts if start <= number), default=None)
        if start is None or not (code := self.tiles.find(f"{starts[start].name}:{number - start}")):
            raise GraftwoodError(
                f"it uses tile {number}, which none of the map's tilesets has. In Tiled such a "
                "tile shows as a red cross: replace it."
            )
        return code | gid >> 29

    def alignment(self, code: int) -> str | None:
        name = str(self.tiles[code].data.key).rpartition(":")[0]
        return self._sources[name].tileset.alignment

    def _add(self, file: TiledFile, raw: Raw) -> _Source:
        path = file.beside(raw["source"]) if "source" in raw else ""
        if path in self._external:
            return self._external[path]
        if path:
            file = TiledFile(file.assets, path, "tileset")
            raw = file.raw
        name = raw.get("name") or "tiles"
        with file.blamed(f'tileset "{name}"'):
            while name in self._sources:
                name += "'"
            source = self._sources[name] = _read(file, raw, name)
        if path:
            self._external[path] = source
        for number, tile in (source.tileset.tiles or {}).items():
            if tile.class_:
                self._classes.setdefault(tile.class_, f"{name}:{number}")
        return source

    def _make(self, key: str | int) -> Tile | None:
        if isinstance(key, int):
            key = f"{next(iter(self._sources), '')}:{key}"
        name, _, digits = self._classes.get(key, key).rpartition(":")
        source = self._sources.get(name)
        if not (source and digits.isdecimal() and (picture := source.picture(int(digits)))):
            return None
        number, tileset = int(digits), source.tileset
        tile = (tileset.tiles or {}).get(number)
        data: dict[str, Any] = dict(tile.properties or {}) if tile else {}
        frames = (tile.animation if tile else None) or []
        outlines, one_way = source.shapes.get(number, ()), is_on(data.get("one_way"))
        solid = is_on(data.get("solid", one_way or outlines))
        width, height = size = picture.region[2:]
        x, y = tileset.tile_offset or (0, 0)
        if tileset.tile_render_size == "grid":
            across, down = self._cell[0] / width, self._cell[1] / height
            if tileset.fill_mode == "preserve-aspect-fit":
                across = down = min(across, down)
            size = width * across, height * down
            x = x * across + (self._cell[0] - size[0]) / 2
            y = y * down - (self._cell[1] - size[1]) / 2
            outlines = tuple(tuple((u * across, v * down) for u, v in o) for o in outlines)
        return Tile(
            TileData(f"{name}:{number}", (tile and tile.class_) or "", solid, one_way, data),
            size,
            frames=tuple(source.picture(f.tile_id) or picture for f in frames) or (picture,),
            ends=tuple(accumulate(frame.duration for frame in frames)),
            offset=(x, y),
            outlines=outlines,
        )


def _read(file: TiledFile, raw: Raw, name: str) -> _Source:
    raw = {key: value for key, value in file.complete(raw).items() if key not in _UNUSED}
    raw = {"margin": 0, "spacing": 0} | raw | {"name": name, "tiles": _tiles(file, raw)}
    sheet = None
    if image := raw.get("image"):
        sheet = TileSheet(image, raw["tilewidth"], raw["tileheight"], raw["margin"], raw["spacing"])
        is_counted = raw.get("tilecount") and raw.get("columns")
        if size := _actual_size(file, raw) if is_counted else _size(file, raw):
            # Tiled counts in the picture, which may have changed since the tileset was saved.
            columns, rows = sheet.fitting(*size)
            raw |= {"columns": columns, "tilecount": max(columns * rows, raw.get("tilecount", 0))}
        sheet = sheet._replace(columns=raw["columns"])
    raw.setdefault("tilecount", len(raw["tiles"]))
    source = _Source(name, parse_tileset(raw, 1, "utf-8"), sheet, {})  # type: ignore[arg-type]
    for number, tile in (source.tileset.tiles or {}).items():
        if isinstance(tile.objects, ObjectLayer) and (picture := source.picture(number)):
            with file.blamed(f'tileset "{name}", tile {number}'):
                source.shapes[number] = _shapes(source.tileset, tile.objects, picture.region[3])
    return source


def _actual_size(file: TiledFile, raw: Raw) -> tuple[int, int] | None:
    """None for a picture that cannot be read, which is reported where it is drawn."""
    with suppress(GraftwoodError):
        return image_size(file.assets, raw["image"].partition("#")[0])
    return None


def _size(file: TiledFile, raw: Raw) -> tuple[int, int]:
    if raw.get("imagewidth") and raw.get("imageheight"):
        return _actual_size(file, raw) or (raw["imagewidth"], raw["imageheight"])
    return image_size(file.assets, raw["image"].partition("#")[0])


def _tiles(file: TiledFile, raw: Raw) -> list[Raw]:
    """Before version 1.2, JSON kept tiles and their properties in tables by id."""
    listed = raw.get("tiles", [])
    if isinstance(listed, dict):
        listed = [tile | {"id": int(number)} for number, tile in listed.items()]
    tiles = {tile["id"]: tile for tile in listed}
    for number, properties in raw.get("tileproperties", {}).items():
        kinds = raw.get("tilepropertytypes", {}).get(number, {})
        extra = {"id": int(number), "properties": properties, "propertytypes": kinds}
        tiles[int(number)] = tiles.get(int(number), {}) | extra
    done = list(map(file.complete, tiles.values()))
    for tile in done:
        if tile.get("image"):
            tile["imagewidth"], tile["imageheight"] = _size(file, tile)
        if shapes := tile.get("objectgroup"):
            objects = list(map(file.complete_object, shapes.get("objects", [])))
            tile["objectgroup"] = file.complete_layer(shapes | {"type": "objectgroup"})
            tile["objectgroup"]["objects"] = objects
    return done


def _shapes(tileset: Tileset, layer: ObjectLayer, height: float) -> tuple[Points, ...]:
    """What was drawn in the collision editor, from the top left of the tile's picture."""
    plane = Transform()
    if (grid := tileset.grid) and grid.orientation == "isometric":
        x, y = tileset.tile_offset or (0, 0)
        plane = isometric(grid.width, grid.height, grid.width / 2 - x, height - grid.height - y)
    shapes: list[Points] = []
    for thing in layer.tiled_objects:
        place = Transform.of(*plane.apply(thing.coordinates), math.radians(thing.rotation), 1, 1)
        whole = Transform(*plane[:4]).then(place)
        points = tuple(whole.apply(point) for point in outline_of(thing))
        shapes += pieces(kind_of(thing), points)
    for shape in shapes:
        convex_parts(shape)
    return tuple(shapes)
