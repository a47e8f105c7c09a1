"""A layer's cells as they are now: its file's, under the changes that the game has made.

Only the changes are state. A square of 16 by 16 cells that has any is one short string, with a
character for each cell that picks from a list of distinct changes. Strings are immutable, so
snapshots share them. A change names its tiles by key, and so outlives an edit that renumbers
them. It also names the tile that it replaced, and yields once the file has another there.
"""

from collections.abc import Iterator

import numpy as np

from graftwood.base.problems import GraftwoodError
from graftwood.nodes.tilemap.model import CHUNK, Cell, Chunks, Layer
from graftwood.nodes.tilemap.tiles import FLIPS, TileSet

Change = tuple[str | int | None, int, str | int | None, int]
"""The key and flips of the file's tile, and then of the game's. None is an empty cell."""

_SAME = "."
_FIRST = ord("0")
_MOST = 0xD800 - _FIRST
_UNCHANGED = _SAME * CHUNK**2
_EMPTY = np.zeros((CHUNK, CHUNK), np.uint32)


class Cells:
    """Reads and writes through to `edits` and `changes`, which are fields of the node."""

    def __init__(
        self, layer: Layer, tiles: TileSet, edits: dict[str, str], changes: list[Change]
    ) -> None:
        self.layer, self.tiles = layer, tiles
        self.chunks: Chunks = dict(layer.chunks)
        self.edited: set[Cell] = set()
        """The squares that have been changed, which are ours and not the file's."""
        self.lost: list[str | int] = []
        """Tiles that the game placed and the map no longer has."""
        self._edits, self._changes = edits, changes
        self._letters = {tuple(change): chr(_FIRST + i) for i, change in enumerate(changes)}
        if edits:
            self._apply_edits()

    def get(self, x: int, y: int) -> int:
        chunk = self.chunks.get((x // CHUNK, y // CHUNK))
        return 0 if chunk is None else int(chunk.item(y % CHUNK, x % CHUNK))

    def set(self, x: int, y: int, code: int) -> bool:
        """True if that changed the cell."""
        (across, x), (down, y) = divmod(x, CHUNK), divmod(y, CHUNK)
        square, name = (across, down), f"{across},{down}"
        was = self.layer.chunks.get(square, _EMPTY).item(y, x)
        letter = _SAME if code == was else self._letter((*self._name(was), *self._name(code)))
        text, index = self._edits.get(name, _UNCHANGED), y * CHUNK + x
        if text[index] == letter:
            return False
        text = self._edits[name] = text[:index] + letter + text[index + 1 :]
        if text == _UNCHANGED:
            del self._edits[name]
        self._own(square)
        self.chunks[square][y, x] = code
        return True

    def within(self, x0: int, y0: int, x1: int, y1: int) -> Iterator[tuple[int, int, int]]:
        """x, y and code of the filled cells between two corners, both included."""
        columns, rows = range(x0 // CHUNK, x1 // CHUNK + 1), range(y0 // CHUNK, y1 // CHUNK + 1)
        if (columns.stop - columns.start) * (rows.stop - rows.start) > 4 + len(self.chunks):
            squares = sorted((y, x) for x, y in self.chunks if x in columns and y in rows)
        else:
            squares = [(y, x) for y in rows for x in columns if (x, y) in self.chunks]
        for down, across in squares:
            left, top = across * CHUNK, down * CHUNK
            u, v = max(0, x0 - left), max(0, y0 - top)
            block = self.chunks[across, down][v : y1 - top + 1, u : x1 - left + 1]
            for y, row in enumerate(block.tolist(), top + v):
                for x, code in enumerate(row, left + u):
                    if code:
                        yield x, y, code

    def _own(self, square: Cell) -> None:
        if square not in self.edited:
            self.edited.add(square)
            self.chunks[square] = self.chunks.get(square, _EMPTY).copy()

    def _name(self, code: int) -> tuple[str | int | None, int]:
        return (self.tiles[code].data.key, code & FLIPS) if code else (None, 0)

    def _code(self, key: str | int | None, flips: int) -> int:
        """-1 for a tile that has gone."""
        if key is None:
            return 0
        return code | flips if (code := self.tiles.find(key)) else -1

    def _letter(self, change: Change) -> str:
        if change not in self._letters:
            if len(self._changes) >= _MOST:
                raise GraftwoodError(f"a layer can hold {_MOST} kinds of change. Use more layers.")
            self._letters[change] = chr(_FIRST + len(self._changes))
            self._changes.append(change)
        return self._letters[change]

    def _apply_edits(self) -> None:
        table = np.full((_FIRST + len(self._changes), 2), -1, np.int64)
        for row, (was, was_flips, now, flips) in enumerate(self._changes, _FIRST):
            table[row] = self._code(was, was_flips), self._code(now, flips)
        text = "".join(self._edits.values())
        letters = np.frombuffer(text.encode("utf-32-le"), "<u4").reshape(-1, CHUNK, CHUNK)
        for name, square_letters in zip(self._edits, letters, strict=True):
            across, down = map(int, name.split(","))
            self._own((across, down))
            chunk, (was, now) = self.chunks[across, down], table[square_letters].transpose(2, 0, 1)
            applies = (chunk == was) & (now >= 0)
            chunk[applies] = now[applies]
        self.lost = [
            key
            for index, (_, _, key, _) in enumerate(self._changes, _FIRST)
            if key is not None and table[index, 1] < 0 and chr(index) in text
        ]
