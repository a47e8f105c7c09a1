"""A map's `cells`: tiles that a scene or a patch lays over those of the map's file.

They count as the file's own, so what play changes lies over them, and they go with their mod.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.nodes.tilemap.model import CHUNK, Chunks, Layer, MapData


def check_cells(cells: Any) -> None:
    for cell in cells:
        kinds = list(map(type, cell)) if isinstance(cell, list | tuple) else []
        if kinds[:3] not in ([int, int, str], [int, int, int]) or kinds[3:] not in ([], [str]):
            raise GraftwoodError(
                f'"cells" has {cell!r:.60}. Write each as [x, y, "tile"] or [x, y, "tile", '
                '"layer"], in a list of them.'
            )


def retouched(data: MapData, cells: Any) -> MapData:
    """A copy, since other nodes share `data`. A wrong cell is left out, and noted."""
    layers = [layer for layer in (data.top, *data.top.walk()) if layer.kind == "tiles"]
    changed: dict[Layer, Chunks] = {}
    errors = []
    for cell in cells:
        try:
            check_cells([cell])
            x, y, tile, *name = cell
            layer = next((each for each in layers if name in ([], [each.name])), None)
            if layer is None:
                wanted = "".join(name)
                advice = suggest(wanted, [each.name for each in layers])
                raise GraftwoodError(f'the map has no tile layer "{wanted}".{advice}')
            code = 0 if tile == "" else data.tiles.need(tile)
        except GraftwoodError as error:
            errors.append(f'{cell!r:.60} of its "cells" is left out: {error}')
            continue
        if layer not in changed:
            changed[layer] = dict(layer.chunks)
        chunks, square = changed[layer], (x // CHUNK, y // CHUNK)
        old = chunks.get(square)
        chunks[square] = np.zeros((CHUNK, CHUNK), np.uint32) if old is None else old.copy()
        chunks[square][y % CHUNK, x % CHUNK] = code

    def copy(layer: Layer) -> Layer:
        if layer in changed:
            return replace(layer, chunks=changed[layer], bands={})
        return replace(layer, layers=list(map(copy, layer.layers))) if layer.layers else layer

    return replace(data, top=copy(data.top), bad_cells=errors, grafted=None)
