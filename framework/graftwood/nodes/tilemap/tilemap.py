"""The tile map node."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.nodes.tilemap.layer import TileMapLayer
from graftwood.nodes.tilemap.legend import HEX_KEYS, MAP_KEYS, compile_map
from graftwood.nodes.tilemap.model import Layer, MapData
from graftwood.nodes.tilemap.retouching import check_cells, retouched
from graftwood.nodes.tilemap.sources import load_map
from graftwood.scene.fields import transient, watched
from graftwood.scene.namespaces import reserved
from graftwood.scene.node import NodeNotFound
from graftwood.scene.vector import Vector2


class TileMap(TileMapLayer):
    """A grid of tiles: `rows` of characters with a `legend`, or the file named by `source`.

    It is its own first layer. A Tiled map's layers become its children, and its cell methods
    then address the first that has tiles.

    - `texture`: a sheet of pictures of `texture_region_size`, with `margin` and `spacing`.
    - `tile_size`: the size of a cell.
    - `source`: "mod:level.tmx", or a .tmj, .json or .toml file.
    - `cells`: changes to the map as it is read, each [x, y, tile] or [x, y, tile, "layer"].
    - `stagger_axis`, `stagger_index`: in a hexagonal or staggered map, whether rows ("y") or
      columns ("x") are shifted by half a cell, and whether the odd ones or the even.
    - `hex_side_length`: the length of a hexagon's sides along that axis; by default half a cell.
    """

    _added_ = dict.fromkeys((*HEX_KEYS, "cells"), "0.2")

    source: str = watched("", "_rebuild_")
    texture: str = watched("", "_rebuild_")
    tile_size: Vector2 = watched(Vector2(16.0, 16.0), "_rebuild_")
    texture_region_size: Vector2 | None = watched(None, "_rebuild_")
    margin: int = watched(0, "_rebuild_")
    spacing: int = watched(0, "_rebuild_")
    orientation: Literal["orthogonal", "isometric", "hexagonal", "staggered"] = watched(
        "orthogonal", "_rebuild_"
    )
    """Whether its cells are rectangles, diamonds, hexagons, or diamonds in shifted rows."""
    legend: dict[str, Any] = watched({}, "_rebuild_")
    collision_layer: int | None = 1
    stagger_axis: Literal["x", "y"] = watched("y", "_rebuild_")
    stagger_index: Literal["odd", "even"] = watched("odd", "_rebuild_")
    hex_side_length: float | None = watched(None, "_rebuild_")
    cells: list[list[int | str]] = watched([], "_rebuild_")
    if TYPE_CHECKING:
        _cells_: list[list[int | str]] = []

    _first_: TileMapLayer | None = transient(None)

    def get_layer(self, name: str) -> TileMapLayer:
        """The layer of that name, in whichever group."""
        layers = {layer.name: layer for layer in reversed(self.find_children(TileMapLayer))}
        if name not in layers:
            raise NodeNotFound(f'"{self.name}" has no layer "{name}".{suggest(name, layers)}')
        return layers[name]

    def get_tile_size(self) -> Vector2:
        """The size of a cell, whether `tile_size` or the `source` file gives it."""
        lattice = self._live_().data.lattice
        return Vector2(lattice.width, lattice.height)

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        """Refuse a scene whose map has a slip, so that the last good one plays on."""
        if values.get("source") and (values.get("rows") or values.get("legend")):
            raise GraftwoodError(
                "a map with a source has no rows or legend of its own. Move them to that file, "
                "or to a TileMapLayer below it."
            )
        if "cells" not in cls._kept_:
            check_cells(values.get("cells", []))
        fields = cls._layout_.fields
        keys = (key for key in MAP_KEYS if key not in cls._kept_)
        compile_map({key: values.get(key, fields[key].default) for key in keys})

    def _map_(self) -> "TileMap":
        return self

    def _grid_(self) -> TileMapLayer:
        top = self._live_().layer
        if top.kind != "group":
            return self
        wanted = next((layer.id for layer in top.walk() if layer.kind == "tiles"), None)
        first = self._first_
        if first is None or first.source_layer != wanted or first.is_freed:
            layers = (n for n in self.find_children(TileMapLayer) if n.source_layer is not None)
            first = self._first_ = next((n for n in layers if n.source_layer == wanted), None)
        return first or self

    def _read_(self, errors: list[str]) -> tuple[MapData, Layer]:
        if self.source:
            data = load_map(self.game.assets, self.source)
            if data is None:
                errors.append("")
        else:
            try:
                values = {
                    key: getattr(self, reserved(key) if key in HEX_KEYS else key)
                    for key in MAP_KEYS
                }
                data = compile_map(values, self._size_of_, lenient=True)
            except GraftwoodError as error:
                if self._tree_ is None:
                    raise
                data = None
                errors.append(str(error))
        if data and self._cells_:
            data = retouched(data, self._cells_)
        data = data or compile_map({})
        for texture in data.textures() if self._tree_ else ():
            self._size_of_(
                texture
            )  # so that a game with no window also reports one that is missing
        return data, data.top

    def _size_of_(self, texture: str) -> tuple[int, int] | None:
        image = self.game.assets.image(texture) if self._tree_ else None
        return None if image is None else image.size
