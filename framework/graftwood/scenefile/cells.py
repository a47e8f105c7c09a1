"""The operation "$cells": change a few characters of a map that is written as rows."""

import re
from typing import Any

from graftwood.base.problems import GraftwoodError

_FORM = '"$cells" takes a list of [x, y, "characters"], such as [[3, 1, "##"]].'


def blank_like(rows: str) -> str:
    """A map of the same shape, with "." in every cell."""
    return re.sub(r"[^\n]", ".", rows.rstrip())


def with_cells(rows: Any, cells: Any, rising: bool) -> str | list[str]:
    """Characters run to the right of their cell. With `rising`, y counts from the last row."""
    if not rows or not (isinstance(rows, str) or _all_are(rows, str)):
        raise GraftwoodError(
            '"$cells" changes a map that is written as rows, and there are none here. For a '
            'map from a file, write `cells."$append" = [[x, y, "tile"]]`.'
        )
    if not _all_are(cells, list):
        raise GraftwoodError(_FORM)
    lines = _lines(rows, rising) if isinstance(rows, str) else list(rows)
    width = max(map(len, lines), default=0)
    for cell in cells:
        if list(map(type, cell)) != [int, int, str] or not cell[2] or "\n" in cell[2]:
            raise GraftwoodError(_FORM)
        x, y, text = cell
        if not (0 <= x <= width - len(text) and 0 <= y < len(lines)):
            raise GraftwoodError(
                f"{cell!r:.60} lies outside the map. Keep x from 0 to {width - 1}, and y from 0 "
                f"to {len(lines) - 1}."
            )
        row = -1 - y if rising else y
        line = lines[row].ljust(x)
        lines[row] = line[:x] + text + line[x + len(text) :]
    return "\n".join([*lines, ""]) if isinstance(rows, str) else lines


def _all_are(items: Any, kind: type) -> bool:
    return isinstance(items, list) and all(isinstance(item, kind) for item in items)


def _lines(rows: str, rising: bool) -> list[str]:
    """As a Terrain, which is the one that rises, or else a TileMap reads them."""
    if rising:
        return rows.lstrip("\r\n").rstrip().splitlines()
    lines = rows.removeprefix("\n").split("\n")
    indent = "" if lines[-1].strip() else lines.pop()
    return [line.removeprefix(indent) or " " for line in lines]
