"""A Tiled map's layers and objects, as the model that a `TileMap` shows."""

import math
from typing import TYPE_CHECKING, Any

import pytiled_parser as tiled
from pytiled_parser import tiled_object as shapes
from pytiled_parser.parsers.json.layer import parse as parse_layer
from pytiled_parser.parsers.json.tiled_object import parse as parse_object

from graftwood.base import limits
from graftwood.base.problems import GraftwoodError
from graftwood.drawing.transform import Transform
from graftwood.nodes.physics.shapes import rectangle
from graftwood.nodes.tilemap.legend import tiled_lattice
from graftwood.nodes.tilemap.model import MAX_CELLS, Lattice, Layer, MapData, Thing, paste
from graftwood.nodes.tilemap.tiled.encodings import decode
from graftwood.nodes.tilemap.tiled.files import TiledFile
from graftwood.nodes.tilemap.tiled.outlines import isometric, kind_of, outline_of
from graftwood.nodes.tilemap.tiled.tilesets import Tilesets
from graftwood.nodes.tilemap.tiled.tmx import Raw
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.modding.assets import Assets

_KINDS: dict[str, Any] = {
    "tilelayer": "tiles",
    "objectgroup": "objects",
    "imagelayer": "image",
    "group": "group",
}
_ORDERS = {"right-down": (1, 1), "right-up": (1, -1), "left-down": (-1, 1), "left-up": (-1, -1)}
_SHARES = {"left": 0.0, "top": 0.0, "right": 1.0, "bottom": 1.0}
_HOLLOW: Raw = {"data": None, "chunks": None, "objects": [], "layers": []}


def parse_map(data: bytes, assets: "Assets", name: str) -> MapData:
    file = TiledFile(assets, name, "map", data)
    with file.blamed():
        return _Reader(file).read()


def _lattice(raw: Raw) -> Lattice:
    orientation = raw.get("orientation", "orthogonal")
    width, height = float(raw["tilewidth"]), float(raw["tileheight"])
    if orientation not in ("orthogonal", "isometric", "hexagonal", "staggered"):
        raise GraftwoodError(
            f"{orientation} maps are not supported. In Map Properties, choose another orientation."
        )
    if not (0 < width < math.inf and 0 < height < math.inf):
        raise GraftwoodError("the tile size must be above 0. Set it in Map Properties.")
    if orientation in ("hexagonal", "staggered"):
        return tiled_lattice(raw, width, height)
    if orientation == "isometric":
        return Lattice(width, height, True, left=(raw["height"] - 1) * width / 2)
    return Lattice(width, height, order=_ORDERS[raw.get("renderorder", "right-down")])


def _hex(color: tiled.Color, opacity: float = 1.0) -> str:
    return "#{:02x}{:02x}{:02x}{:02x}".format(*color[:3], round(color.alpha * opacity))


class _Reader:
    def __init__(self, file: TiledFile) -> None:
        self.file, self.lattice = file, _lattice(file.raw)
        self.tilesets = Tilesets(file)
        self.templates: dict[str, TiledFile] = {}
        self.cells = 0
        lattice, self.plane = self.lattice, Transform()
        if lattice.isometric:
            self.plane = isometric(lattice.width, lattice.height, lattice.center(0, 0).x, 0)

    def read(self) -> MapData:
        raw = self.file.complete(self.file.raw)
        top = Layer(kind="group", properties=raw["properties"])
        top.layers = [self._layer(layer, Vector2(1, 1), 1) for layer in raw["layers"]]
        for group in (top, *top.walk()):
            for layer in group.layers:
                layer.shift = group.shift + Vector2(layer.fields["x"], layer.fields["y"])
        origin = Vector2(raw.get("parallaxoriginx", 0), raw.get("parallaxoriginy", 0))
        return MapData(self.lattice, self.tilesets.tiles, top, origin)

    def _layer(self, raw: Raw, parallax: Vector2, depth: int) -> Layer:
        with self.file.blamed(f'layer "{raw.get("name", "")}"'):
            raw = self.file.complete_layer(raw)
            if raw["type"] not in _KINDS:
                raise GraftwoodError(f'layers of type "{raw["type"]}" are not supported.')
            if raw.get("mode", "normal") != "normal":
                raise GraftwoodError(
                    f'the blend mode "{raw["mode"]}" is not supported. Use Normal.'
                )
            if depth > limits.DEPTH // 2:
                raise GraftwoodError(f"groups are nested more than {limits.DEPTH // 2} deep.")
            parsed = parse_layer(raw | _HOLLOW | {"width": None}, "utf-8")  # type: ignore[arg-type]
            parallax = Vector2(
                *(a * b for a, b in zip(parallax, parsed.parallax_factor, strict=True))
            )
            layer = Layer(raw["id"], _KINDS[raw["type"]], parsed.name, properties=raw["properties"])
            tint = parsed.tint_color or tiled.Color(255, 255, 255, 255)
            layer.fields = {
                "x": float(parsed.offset.x),
                "y": float(parsed.offset.y),
                "visible": bool(parsed.visible),
                "blend_mode": "inherit",
                "shader": "inherit",
                "modulate": _hex(tint, min(max(parsed.opacity, 0), 1)),
            }
            if layer.kind == "group":
                layer.layers = [self._layer(below, parallax, depth + 1) for below in raw["layers"]]
                return layer
            layer.fields |= {"source_layer": layer.id, "parallax": list(map(float, parallax))}
            if isinstance(parsed, tiled.ObjectLayer):
                layer.fields["y_sort"] = parsed.draw_order == "topdown"
                layer.things = list(map(self._thing, raw["objects"]))
            elif isinstance(parsed, tiled.ImageLayer):
                layer.image, layer.repeat = raw["image"], (parsed.repeat_x, parsed.repeat_y)
                layer.fields["x"] += raw.get("x", 0)
                layer.fields["y"] += raw.get("y", 0)
            else:
                self._fill(layer, raw)
            return layer

    def _fill(self, layer: Layer, raw: Raw) -> None:
        whole = [raw | {"x": 0, "y": 0}] if raw.get("data") is not None else []
        for block in raw.get("chunks") or whole:
            size = int(block["width"]), int(block["height"])
            self.cells += size[0] * size[1]
            if self.cells > MAX_CELLS or min(size) < 0:
                raise GraftwoodError(f"a map can have {MAX_CELLS:,} cells. Split this one.")
            ids = decode(block["data"], raw.get("encoding", ""), raw.get("compression", ""), *size)
            paste(layer.chunks, self.tilesets.codes(ids), int(block["x"]), int(block["y"]))

    def _thing(self, raw: Raw) -> Thing:
        with self.file.blamed(f'object {raw.get("id", "")} "{raw.get("name", "")}"'):
            template, base = None, None
            if raw.get("template"):
                name = self.file.beside(raw["template"])
                if name not in self.templates:
                    self.templates[name] = TiledFile(self.file.assets, name, "template")
                template = self.templates[name]
                base = template.complete_object(template.raw["object"])
            whole = self.file.complete_object(raw, base)
            code = self.tilesets.code(
                whole.get("gid", 0), None if "gid" in raw else _with_tile(template)
            )
            return self._place(parse_object(whole, "utf-8"), code)  # type: ignore[arg-type]

    def _place(self, thing: shapes.TiledObject, code: int) -> Thing:
        kind, size, outline = kind_of(thing), Vector2(*map(float, thing.size)), outline_of(thing)
        anchor, rotation = self.plane.apply(thing.coordinates), math.radians(thing.rotation)
        class_, text, center = thing.class_, None, Vector2()
        if code:
            tile = self.tilesets.tiles[code]
            size = size if all(size) else Vector2(*tile.size)
            side = self.tilesets.alignment(code) or "unspecified"
            if side == "unspecified":
                side = "bottom" if self.lattice.isometric else "bottomleft"
            across = next((_SHARES[word] for word in ("left", "right") if word in side), 0.5)
            down = next((_SHARES[word] for word in ("top", "bottom") if word in side), 0.5)
            center = Vector2(
                size.x * (0.5 - across + tile.offset[0] / tile.size[0]),
                size.y * (0.5 - down + tile.offset[1] / tile.size[1]),
            )
            kind, class_, outline = "tile", class_ or tile.data.name, rectangle(*size / -2, *size)
        elif isinstance(thing, shapes.Text):
            text = _text(thing)
        else:
            flat = Transform(*self.plane[:4])
            if kind in ("rectangle", "ellipse"):
                center = flat.apply(size / 2)
                kind = "polygon" if self.lattice.isometric else kind
            outline = tuple(flat.apply(point) - center for point in outline)
        position = anchor + center.rotated(rotation)
        if not math.isfinite(sum(position) + sum(size)):
            raise GraftwoodError("its position or size is not a number.")
        return Thing(
            thing.id, kind, thing.name, class_, position, rotation, size, outline,
            bool(thing.visible), anchor.y, thing.properties, code, text,
        )  # fmt: skip


def _with_tile(template: TiledFile | None) -> TiledFile | None:
    return template if template and "tileset" in template.raw else None


def _text(thing: shapes.Text) -> dict[str, Any]:
    align = "left" if thing.horizontal_align == "justify" else thing.horizontal_align
    across, down = _SHARES.get(align, 0.5), _SHARES.get(thing.vertical_align, 0.5)
    return {
        "text": thing.text,
        "position": (thing.size.width * across, thing.size.height * down),
        "color": _hex(thing.color),
        "font_size": max(1, round(thing.font_size)),
        "align": align,
        "valign": thing.vertical_align,
        "width": thing.size.width if thing.wrap else 0,
    }
