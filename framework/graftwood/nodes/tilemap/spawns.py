"""The nodes that a map asks for: Tiled's layers and objects, and a legend's `node` entries.

They are described as the tables of a scene file, so that an edit is merged as a scene's is.
"""

import re
from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from graftwood.base.problems import GraftwoodError, Problem, suggest
from graftwood.game import runtime_of
from graftwood.nodes.physics.objects import CollisionObject2D, StaticBody2D
from graftwood.nodes.physics.shapes import Points
from graftwood.nodes.sprite import Sprite
from graftwood.nodes.tilemap.model import Layer, MapData, Thing, filled, pieces
from graftwood.nodes.tilemap.properties import as_field, is_on, with_paths
from graftwood.nodes.tilemap.tiles import FLIP_H, FLIP_V
from graftwood.scene.names import mod_of
from graftwood.scene.node import Node

if TYPE_CHECKING:
    from graftwood.nodes.tilemap.layer import TileMapLayer

_KEY = "map"

Table = dict[str, Any]
Kind = tuple[Table, type[Node]]
"""The `type` or `instance` key of a table, and the class that comes of it."""


class Spawner:
    def __init__(self, host: "TileMapLayer", data: MapData) -> None:
        self.host, self.data, self.game = host, data, host.game
        self.source = host._map_().source
        self.tables: dict[str, Table] = {}
        self._kinds: dict[str, Kind | None] = {}
        self._paths: dict[str, str] = {}
        self._taken: set[str] = set()
        self._waiting: dict[str, tuple[str, str]] = {}
        """By key, those whose mod is not running: the kind, and what wants it."""
        self._misfits: dict[tuple[type, str], str] = {}

    def graft(self, layer: Layer) -> list[Problem]:
        """Make or update the nodes. If any of them is wrong, this raises and none changes.

        Those of a mod that is not running only wait for it, and are the problems returned.
        """
        scenes, version = runtime_of(self.game).scenes, self.game.assets.version
        is_file = layer is self.data.top and self.source
        if is_file and self.data.grafted and self.data.grafted[0] == version:
            scenes.graft(self.host, _KEY, self.data.grafted[1])  # a rewind: no file has changed
            return []
        try:
            self._add_layers(layer, ".")
            self._add_cells(layer)
            for table in self.tables.values():
                table.update(with_paths(table, partial(self._path_for, table)))
        except GraftwoodError as error:
            raise GraftwoodError(self.host._problem_(error.problem.message)) from None
        place = self.host._problem_("")
        if is_file:
            warning = replace(place, code="bad-value", warning=True)
            misfits = (replace(warning, message=message) for message in self._misfits.values())
            runtime_of(self.game).problems.find(("map properties", self.source), misfits)
        scenes.graft_tables(self.host, _KEY, self.tables, place.file, place.mod, self._waiting)
        if is_file and not self._waiting and (link := (self.host._origins_ or {}).get(_KEY)):
            self.data.grafted = version, link.blueprint
        return [self._absent(*each) for each in dict(reversed(self._waiting.values())).items()]

    def is_decor(self, thing: Thing) -> bool:
        """Whether its layer draws it, as it becomes no node of its own."""
        return bool(thing.visible and (thing.code or thing.text)) and not self._kind(thing.type)

    def _kind(self, name: str) -> Kind | None:
        """A name with no mod is looked for in the engine, the map's own mod, then the game."""
        if name not in self._kinds:
            mod = None if mod_of(name) else mod_of(self.source)
            names = ([name, f"{mod}:{name}"] if mod else [name]) if name else []
            types = (
                ({"type": n}, runtime_of(self.game).tree.catalog.find_node_type(n)) for n in names
            )
            scenes = (
                ({"instance": n}, runtime_of(self.game).scenes.root_type(n))
                for n in reversed(names)
            )
            found = ((keys, cls) for group in (types, scenes) for keys, cls in group if cls)
            self._kinds[name] = next(found, None)
        return self._kinds[name]

    def _waits(self, name: str) -> bool:
        mods = runtime_of(self.game).tree.catalog.mods
        return not self._kind(name) and mod_of(name) not in (None, *mods)

    def _absent(self, name: str, what: str) -> Problem:
        mod = mod_of(name) or ""
        message = f'{what} is a "{name}". The mod "{mod}" is not running; its nodes wait for it.'
        return replace(self.host._problem_(message), code="mod-not-running", subject=mod)

    def _need_kind(self, name: str, what: str) -> Kind:
        if kind := self._kind(name):
            return kind
        known = runtime_of(self.game).tree.catalog.names(lambda cls: issubclass(cls, Node))
        raise GraftwoodError(
            f'{what} is a "{name}", which is no node type and no scene.{suggest(name, known)} '
            "If a mod provides it, enable that mod."
        )

    def _add(self, key: str, name: str, suffix: object, parent: str, table: Table) -> str:
        name = name.replace("/", "_") if name.strip(".") else "Layer"
        while (path := name if parent == "." else f"{parent}/{name}") in self._taken:
            name += str(suffix)
        while key in self.tables:  # a file made by a script may use one id twice
            key += "+"
        self._taken.add(path)
        self._paths[key] = path
        self.tables[key] = table | {"name": name, "parent": parent}
        return path

    # A legend

    def _add_cells(self, layer: Layer) -> None:
        tiles = self.data.tiles
        wanted = np.array([tile.node is not None for tile in tiles.tiles])
        if not wanted.any():
            return
        xs, ys, codes = filled(layer.chunks)
        keep = wanted[codes >> 3]
        cells = sorted(zip(ys[keep].tolist(), xs[keep].tolist(), codes[keep].tolist(), strict=True))
        counts = Counter(code for _, _, code in cells)
        for y, x, code in cells:
            key, table = tiles[code].data.key, dict(tiles[code].node or {})
            named = [table.pop(word) for word in ("class", "type", "instance") if word in table]
            kind, what = str(named[0]), f'the node of "{key}"'
            name = str(table.get("name") or _short(named[0]))
            place = "" if "name" in table and counts[code] == 1 else f"_{x}_{y}"
            if self._waits(kind):
                self._waiting[f"{key}{place}"] = kind, what
                self._add(f"{key}{place}", name + place, "_", ".", {})
                continue
            keys, cls = self._need_kind(kind, what)
            if "x" in cls._layout_.fields:  # the table's own x and y count from the centre
                for axis, value in zip("xy", self.data.lattice.center(x, y), strict=True):
                    own = table.get(axis, 0)
                    table[axis] = own + value if isinstance(own, int | float) else own
            self._add(f"{key}{place}", name + place, "_", ".", table | keys)

    # Tiled

    def _add_layers(self, group: Layer, parent: str) -> None:
        for layer in group.layers:
            keys, cls = self._need_kind("Node2D" if layer.kind == "group" else "TileMapLayer", "")
            known, what = _known(cls, layer.properties), f'layer "{layer.name}"'
            table = keys | layer.fields | self._fields(cls, known, what, quiet=layer.fields)
            path = self._add(f"layer {layer.id}", layer.name, layer.id, parent, table)
            self._add_layers(layer, path)
            count = len(self.tables)
            for thing in layer.things:
                self._add_thing(thing, layer, path)
            if len(self.tables) > count and tuple(layer.fields["parallax"]) != (1, 1):
                raise GraftwoodError(
                    f'layer "{layer.name}": parallax is not supported on a layer whose objects '
                    "become nodes. Move those to another layer."
                )

    def _add_thing(self, thing: Thing, layer: Layer, parent: str) -> None:
        key = f"object {thing.id}"
        place = {"x": thing.position.x, "y": thing.position.y}
        if thing.rotation:
            place["rotation"] = thing.rotation
        if not (mod_of(thing.type) or self._kind(thing.type)):
            self._add_bodies(thing, layer, parent, place)
            return
        name = thing.name or f"{_short(thing.type)}{thing.id}"
        what = f'{key} in layer "{layer.name}"'
        if self._waits(thing.type):
            self._add(key, name, thing.id, parent, {})
            self._waiting[next(reversed(self.tables))] = thing.type, what
            return
        keys, cls = self._need_kind(thing.type, what)
        table: Table = place | ({} if thing.visible else {"visible": False})
        if issubclass(cls, CollisionObject2D):
            table |= _shape(thing)
        if thing.code:
            tile = self.data.tiles[thing.code]
            if (
                "type" in keys
                and issubclass(cls, Sprite)
                and not cls._layout_.fields["texture"].default
            ):
                table |= {
                    "texture": tile.frames[0].texture,
                    "region": list(tile.frames[0].region),
                    "scale_x": thing.size.x / tile.frames[0].region[2],
                    "scale_y": thing.size.y / tile.frames[0].region[3],
                }
            flips = {"flip_h": bool(thing.code & FLIP_H), "flip_v": bool(thing.code & FLIP_V)}
            table |= {name: True for name, on in flips.items() if on}
            table |= self._fields(cls, _known(cls, tile.data.custom_data), f"the tile of {key}")
        table = _known(cls, table) | self._fields(cls, thing.properties, key)
        self._add(key, name, thing.id, parent, table | keys)

    def _add_bodies(self, thing: Thing, layer: Layer, parent: str, place: Table) -> None:
        """Make a plain object solid, if it or its tile or its layer says so."""
        tile = self.data.tiles[thing.code]
        rules = {**layer.properties, **tile.data.custom_data, **thing.properties}
        one_way = is_on(rules.get("one_way"))
        if thing.text or not is_on(rules.get("solid", one_way or tile.data.solid)):
            return
        outlines = pieces(thing.kind, thing.outline)
        if tile.outlines:
            across, down = thing.size.x / tile.size[0], thing.size.y / tile.size[1]
            left, top = thing.size / -2
            outlines = [
                tuple((left + x * across, top + y * down) for x, y in flipped)
                for flipped in (
                    tile.flipped(o, thing.code & (FLIP_H | FLIP_V)) for o in tile.outlines
                )
            ]
        table = {"type": "StaticBody2D", **place, "one_way": one_way}
        table["collision_layer"] = self.host.collision_layer or 0
        bits = {"collision_layer": rules.get("collision_layer")}
        table |= self._fields(StaticBody2D, bits, f"object {thing.id}")
        for index, outline in enumerate(outlines):
            name, shape = thing.name or f"Solid{thing.id}", {"polygon": _points(outline)}
            self._add(f"object {thing.id}" + "'" * index, name, f"_{index}", parent, table | shape)

    def _fields(
        self, cls: type[Node], properties: Mapping[str, Any], what: str, quiet: Container[str] = ()
    ) -> Table:
        """Properties as a table's keys, without those whose field cannot hold them.

        Each of those is a warning, unless it is `quiet`: Tiled has a setting of its own for that
        field, so the property must be the game's.
        """
        table, catalog = {}, runtime_of(self.game).tree.catalog
        for name, value in properties.items():
            try:
                if value is not None:
                    table[name] = as_field(catalog, cls, name, value)
            except GraftwoodError as error:
                if name not in quiet:
                    message = (
                        f'{what}: "{name}" stays a plain property, and does not set the field of '
                        f"that name: {error} If it is not meant to, rename it."
                    )
                    self._misfits.setdefault((cls, name), message)
        return table

    def _path_for(self, table: Table, number: int) -> str:
        if (path := self._paths.get(f"object {number}")) is None:
            raise GraftwoodError(
                f'"{table["name"]}" refers to object {number}, which is no node. Give '
                "that object a class, such as Node2D."
            )
        return path


def _short(name: str) -> str:
    return re.split("[:/]", name)[-1]


def _points(outline: Points) -> list[list[float]]:
    return [list(point) for point in outline]


def _shape(thing: Thing) -> Table:
    if thing.kind == "rectangle":
        return {"size": list(thing.size), "radius": 0.0, "polygon": []}
    if thing.kind == "ellipse" and thing.size.x == thing.size.y:
        return {"radius": thing.size.x / 2, "polygon": []}
    if thing.kind == "polyline" and len(thing.outline) > 2:
        raise GraftwoodError(
            f"object {thing.id}: a polyline is not supported as the shape of one area or body. "
            'Close it, or clear its class and give it the property "solid".'
        )
    if thing.kind in ("ellipse", "polygon", "polyline"):
        return {"polygon": _points(thing.outline)}
    return {}


def _known(cls: type[Node], properties: Mapping[str, Any]) -> Table:
    fields = cls._layout_.fields
    return {name: v for name, v in properties.items() if name in fields or name == "groups"}
