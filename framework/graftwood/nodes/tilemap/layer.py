"""One layer of a tile map: the node that holds its cells, draws them and makes them solid."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from graftwood.base.problems import GraftwoodError, Problem
from graftwood.drawing.marks import drawn
from graftwood.drawing.transform import Transform
from graftwood.game import runtime_of
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.physics.contact import Part
from graftwood.nodes.physics.shapes import Bounds
from graftwood.nodes.physics.world import World, placement
from graftwood.nodes.tilemap.cells import Cells, Change
from graftwood.nodes.tilemap.decor import paint_image, paint_things
from graftwood.nodes.tilemap.legend import compile_rows
from graftwood.nodes.tilemap.map_cell import MapCell
from graftwood.nodes.tilemap.model import Cell, Layer, MapData, MapObject, filled
from graftwood.nodes.tilemap.painter import Painter
from graftwood.nodes.tilemap.shadows import Edges, TileEdges
from graftwood.nodes.tilemap.solids import Solids
from graftwood.nodes.tilemap.spawns import Spawner
from graftwood.nodes.tilemap.tiles import FLIP_H, FLIP_V, TRANSPOSE, TileData
from graftwood.scene.blueprint import ROOT
from graftwood.scene.branches import ancestors, walk
from graftwood.scene.fields import stored, transient, watched
from graftwood.scene.names import mod_of
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas
    from graftwood.nodes.tilemap.tilemap import TileMap


class _Live:
    """All that a layer works out from its fields and its map's file."""

    def __init__(self, node: "TileMapLayer", data: MapData, layer: Layer, errors: list[str]):
        self.data, self.layer, self.errors = data, layer, errors
        self.cells = Cells(layer, data.tiles, node._edits_, node._changes_)
        self.painter = Painter(self.cells, data.lattice)
        self.solids = Solids(self.cells, data.lattice, node.solid, node.one_way)
        self.edges = TileEdges(self.cells, data.lattice, self.solids.shapes_of)
        self.frames: list[int] = []
        self.joined = False
        self.untold: list[Problem] = []


class TileMapLayer(Node2D):
    """A layer of the `TileMap` above it, whose tiles it uses. A cell is (x, y).

    - `rows`: its cells, a character each. A layer from Tiled has `source_layer`, its id, instead.
    - `solid`, `one_way`: make every tile so.
    - `collision_layer`: bits; None is its map's.
    - `parallax`: how fast its picture scrolls with the camera.
    - `occlusion_enabled`: whether its solid tiles cast shadows. Off on a map, it is off on all.
    """

    _added_ = {"occlusion_enabled": "0.2", "get_surrounding_cells": "0.2"}

    rows: str | list[str] = watched("", "_rebuild_")
    source_layer: int | None = watched(None, "_rebuild_")
    solid: bool = watched(False, "_rebuild_")
    one_way: bool = watched(False, "_rebuild_")
    collision_enabled: bool = True
    """While it is off, none of its tiles is solid."""
    collision_layer: int | None = None
    parallax: Vector2 = drawn(Vector2(1.0, 1.0))
    y_sort: bool = watched(False, "_resort_")
    occlusion_enabled: bool = True
    if TYPE_CHECKING:
        _occlusion_enabled_: bool = True

    _edits_: dict[str, str] = stored({}, "_edits")
    _changes_: list[Change] = stored([], "_changes")
    _clock_: int = stored(0, "_clock")
    """Frames for which its animations have run."""
    _known_: _Live | None = transient(None)

    # Cells

    def get_cell(self, cell: Sequence[int]) -> str | int | None:
        """The key of the tile in a cell: its character, or "tileset:id" in a Tiled map."""
        return data.key if (data := self.get_cell_tile_data(cell)) else None

    def get_cell_tile_data(self, cell: Sequence[int]) -> TileData | None:
        """What kind of tile a cell has, or None if it is empty."""
        cells = self._grid_()._live_().cells
        return cells.tiles[code].data if (code := cells.get(*_to_cell(cell))) else None

    def set_cell(
        self,
        cell: Sequence[int],
        tile: str | int | None,
        *,
        flip_h: bool = False,
        flip_v: bool = False,
        transpose: bool = False,
    ) -> None:
        """Place a tile, given by its key, its name or its picture's number. None erases."""
        node, (x, y) = self._grid_(), _to_cell(cell)
        live = node._live_()
        flips = FLIP_H * bool(flip_h) | FLIP_V * bool(flip_v) | TRANSPOSE * bool(transpose)
        if live.cells.set(x, y, 0 if tile is None else live.data.tiles.need(tile) | flips):
            live.painter.forget(x, y)
            live.edges.forget(x, y)
            node.queue_redraw()
            if node._inside_:
                world = runtime_of(node.game).tree.service(World)
                world.tiles.pop(node, None)
                if world.is_noting:
                    world.touch(live.solids.reach(placement(node), x, y))

    def erase_cell(self, cell: Sequence[int]) -> None:
        """Empty a cell."""
        self.set_cell(cell, None)

    def get_used_cells(self, tile: str | int | None = None) -> list[Cell]:
        """The cells that hold any tile, or one with that key or name, row by row."""
        cells = self._grid_()._live_().cells
        x, y, codes = filled(cells.chunks)
        if tile is not None:
            wanted = cells.tiles[cells.tiles.need(tile)]
            is_name = wanted.data.key != tile and wanted.data.name == tile
            table = [t is wanted or (is_name and t.data.name == tile) for t in cells.tiles.tiles]
            keep = np.array(table)[codes >> 3]
            x, y = x[keep], y[keep]
        order = np.lexsort((x, y))
        return list(zip(x[order].tolist(), y[order].tolist(), strict=True))

    def get_used_rect(self) -> tuple[int, int, int, int]:
        """x, y, width and height around the used cells."""
        x, y, _ = filled(self._grid_()._live_().cells.chunks)
        if not len(x):
            return 0, 0, 0, 0
        return int(x.min()), int(y.min()), int(np.ptp(x)) + 1, int(np.ptp(y)) + 1

    def local_to_map(self, point: Sequence[float]) -> MapCell:
        """The cell at a point in this node's own coordinates."""
        node = self._grid_()
        x, y = point if node is self else node.to_local(self.to_global(point))
        return MapCell(*node._live_().data.lattice.cell(x, y))

    def map_to_local(self, cell: Sequence[int]) -> Vector2:
        """The centre of a cell, in this node's own coordinates."""
        node = self._grid_()
        center = node._live_().data.lattice.center(*_to_cell(cell))
        return center if node is self else self.to_local(node.to_global(center))

    def get_surrounding_cells(self, cell: Sequence[int]) -> list[MapCell]:
        """The four or six cells that share an edge with one, clockwise, used or not."""
        lattice = self._grid_()._live_().data.lattice
        return [MapCell(*other) for other in lattice.around(*_to_cell(cell))]

    # What Tiled adds

    def get_property(self, name: str, default: Any = None) -> Any:
        """A custom property of this layer in Tiled, or of this map."""
        return self._live_().layer.properties.get(name, default)

    def get_objects(self) -> list[MapObject]:
        """The Tiled objects of this layer or this map, as the file has them."""
        live = self._live_()
        found = []
        for layer in (live.layer, *live.layer.walk()):
            for thing in layer.things:
                place = Transform.of(*thing.position + layer.shift, thing.rotation, 1, 1)
                points = tuple(map(place.apply, thing.outline))
                position, properties = Vector2(place.x, place.y), thing.properties
                found.append(
                    MapObject(thing.name, thing.type, position, thing.size, points, properties)
                )
        return found

    # Following the fields and the file

    def _map_(self) -> "TileMap":
        from graftwood.nodes.tilemap.tilemap import TileMap

        found = self.find_parent(TileMap)
        if found is None:
            raise GraftwoodError(f'"{self.name}" is a TileMapLayer. Put it below a TileMap.')
        return found

    def _grid_(self) -> "TileMapLayer":
        """The node whose cells this node's methods address."""
        return self

    def _live_(self) -> _Live:
        if self._known_ is None:
            errors: list[str] = []
            data, layer = self._read_(errors)
            self._known_ = _Live(self, data, layer, errors)
        return self._known_

    def _read_(self, errors: list[str]) -> tuple[MapData, Layer]:
        """The map and this layer of it. An empty error is one that the assets have reported."""
        home = self._map_()._live_()
        data = home.data
        if home.errors:
            errors.append("")
            return data, Layer()
        if self.source_layer is not None:
            layers = (layer for layer in data.top.walk() if layer.id == self.source_layer)
            return data, next(layers, Layer())
        try:
            return data, compile_rows(self.rows, data.tiles)
        except GraftwoodError as error:
            errors.append(str(error))
            return data, Layer()

    def _forget_(self) -> None:
        for node in walk(self):
            if isinstance(node, TileMapLayer):
                node._known_ = None
                node.queue_redraw()

    def _rebuild_(self) -> None:
        self._forget_()
        for node in list(walk(self)) if self._inside_ else ():
            if isinstance(node, TileMapLayer) and node._inside_:
                node._join_(patient=True)

    def _resort_(self) -> None:
        self._restyled_()
        self.queue_redraw()

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what == "enter":
            self._known_ = None
        if what == "exit":
            world = runtime_of(self.game).tree.service(World)
            world.layers.pop(self, None)
            world.touch(None)
            self._report_([])
        elif what != "ready" and self._inside_ and not (self._known_ and self._known_.joined):
            self._join_(restored=what == "restore")

    def _join_(self, patient: bool = False, restored: bool = False) -> None:
        """Become solid, make the nodes that the map asks for, and report what is wrong with it.

        Fields are set one at a time, and new rows may come just before their legend. So after one
        changes, the report waits for the frame. So does that of a missing mod when the map is
        `restored`, as the patch that named the mod may be just about to leave with it.
        """
        try:
            live = self._live_()
        except GraftwoodError as error:
            self._report_([error.problem])
            return
        live.joined = True
        runtime_of(self.game).tree.service(World).layers.setdefault(self, None)
        lost = [
            f'the game placed the tile "{key}", which the map no longer has. Those cells show '
            "the file's tile until it is back."
            for key in dict.fromkeys(live.cells.lost)
        ]
        errors = live.errors or (live.data.warnings if self._map_() is self else []) + lost
        problems = [self._problem_(error) for error in errors if error]
        if self._map_() is self:
            problems += [self._problem_(error, "cells") for error in live.data.bad_cells]
        if self.source_layer is None and not live.errors:
            try:
                problems += Spawner(self, live.data).graft(live.layer)
            except GraftwoodError as error:
                problems.append(error.problem)
        patient |= restored and all(problem.code == "mod-not-running" for problem in problems)
        if patient and problems:
            live.untold = problems
        else:
            self._report_(problems)

    def _report_(self, problems: list[Problem]) -> None:
        if self._known_:
            self._known_.untold = []
        runtime_of(self.game).problems.find(("map", self._id_), problems)

    def _problem_(self, message: str, key: str = "") -> Problem:
        """Placed at `key`, or the map's file, or else at this node in its scene."""
        message = f'map "{self.name}": {message}'
        if (source := self._map_().source) and not self.rows and not key:
            return Problem(message, mod_of(source), self.game.assets.path(source), code="bad-file")
        for host in (self, *ancestors(self)):
            for link in (host._origins_ or {}).values():
                paths = [path for path, node in link.nodes.items() if node is self]
                path = ROOT if host is self else next(iter(paths), "")
                if spec := link.blueprint.nodes.get(path):
                    return spec.place(key or "name").problem(message, key)
        return Problem(message, code="bad-value")

    # Physics

    def _solid_bits_(self) -> int:
        home = self._map_()
        if not (self.collision_enabled and home.collision_enabled):
            return 0
        return (home.collision_layer if self.collision_layer is None else self.collision_layer) or 0

    def _solid_parts_(self, bounds: Bounds, mask: int) -> list[Part]:
        solids, place = self._live_().solids, placement(self)
        cells = solids.cells_near(place, bounds) if self._solid_bits_() & mask else ()
        return [part for cell in cells for part in solids.parts(self, place, *cell)]

    def _stance_(self) -> object:
        """Something that differs whenever what is solid does, but for `set_cell`."""
        live = self._live_()
        return live, self._solid_bits_(), placement(self)

    # Drawing

    def _advance_(self, dt: float) -> None:
        if (live := self._known_) is None:
            return
        if live.untold:
            self._report_(live.untold)
        self._clock_ += 1
        if self._follows_camera_():
            self.queue_redraw()
        elif animated := live.data.tiles.animated:
            frames = [tile.frame_at(self._clock_) for tile in animated]
            if frames != live.frames:
                live.frames = frames
                self.queue_redraw()

    def _shadow_edges_(self, bounds: Bounds) -> Edges | None:
        """Those in or near a rectangle, both in its own coordinates."""
        live = self._known_
        if live and self._occlusion_enabled_ and self._map_()._occlusion_enabled_:
            return live.edges.near(bounds)
        return None

    def _follows_camera_(self) -> bool:
        return self.parallax != (1, 1) or any(self._live_().layer.repeat)

    def _seen_(self) -> Bounds:
        """The part of the map in view."""
        home, (width, height) = self._map_(), self.game.config.viewport
        corners = [home.from_screen((x, y)) for x in (0, width) for y in (0, height)]
        xs, ys = zip(*corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def _paint_(self, canvas: "Canvas") -> None:
        if (live := self._known_) is None:
            return
        shift, layer = Vector2(), live.layer
        left, top, right, bottom = self._seen_() if self._follows_camera_() else (0, 0, 0, 0)
        if self.parallax != (1, 1):
            x, y = Vector2(left + right, top + bottom) / 2 - live.data.parallax_origin
            shift = Vector2(x * (1 - self.parallax[0]), y * (1 - self.parallax[1]))
            canvas.set_transform(shift)
        if layer.image:
            x, y = self._map_().to_local(self.to_global(shift))
            paint_image(canvas, layer, (left - x, top - y, right - x, bottom - y))
        live.painter.paint(canvas, self._clock_, self.y_sort)
        if layer.things:
            spawner = Spawner(self._map_(), live.data)
            things = [thing for thing in layer.things if spawner.is_decor(thing)]
            paint_things(canvas, things, live.data.tiles, self._clock_, shift, self.y_sort)
        canvas.set_transform()


def _to_cell(cell: Sequence[int]) -> Cell:
    try:
        x, y = cell
        if x == int(x) and y == int(y) and abs(x) < 2**30 > abs(y):
            return int(x), int(y)
    except (TypeError, ValueError, OverflowError):
        pass
    raise GraftwoodError(
        f"a cell is two whole numbers, not {cell!r}. local_to_map() gives the cell at a point."
    )
