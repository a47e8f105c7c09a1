"""What the nodes of one layer drew, kept so that a change to one node leaves the rest alone."""

import struct
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from graftwood.drawing.canvas import Piece
from graftwood.drawing.quads import Floats, Indices
from graftwood.view.hierarchy import compact, some

Look = Sequence[Piece]

_ROW = 17
_ROW_BYTES = 4 * _ROW
_GONE = Piece()
_CROWD = 16

_SLACK = 256
"""Quads that may lie unused, on top of as many as are in use, before they are cleared out."""


class OneQuad(list[Piece]):
    """A look such as a sprite's, which is kept ready to be swapped for another like it."""

    __slots__ = ("piece", "row")

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self.piece = look[0]
        self.row = bytes(self.piece.quads) + struct.pack("f", self.piece.sort_origin)

    @staticmethod
    def suits(look: Look) -> bool:
        return len(look) == 1 and len(look[0].quads) == _ROW_BYTES


def stretches(starts: Indices, sizes: Indices) -> Indices:
    """Each start, and so many numbers from it on."""
    rows = np.repeat(starts - (sizes.cumsum() - sizes), sizes)
    rows += np.arange(len(rows))
    return rows


class Pieces:
    """Pieces by number. A look of a new shape is added at the end, and the old one left unused."""

    def __init__(self) -> None:
        self.first, self.counts = np.zeros(0, np.intp), np.zeros(0, np.intp)
        """For each node: the number of its first piece, and how many it has."""
        self._clear()

    def _clear(self) -> None:
        self.pieces: list[Piece] = []
        self.starts, self.sizes = np.zeros(0, np.intp), np.zeros(0, np.intp)
        """For each piece: its first row of quads and how many it has. A large batch has none."""
        self.origins = np.zeros(0, np.float32)
        self._table = bytearray()
        self._unused = 0

    def quads(self, rows: Indices) -> Floats:
        return np.frombuffer(self._table, np.float32).reshape(-1, _ROW).take(rows, axis=0)

    def renumber(self, old: Indices) -> None:
        """`old` has each node's earlier row, or -1 for a new node, which has drawn nothing."""
        gone = np.ones(len(self.counts) + 1, bool)
        gone[old] = gone[-1] = False
        self._let_go(np.flatnonzero(gone))
        self.first, self.counts = np.append(self.first, 0)[old], np.append(self.counts, 0)[old]
        self._tidy()

    def put(self, rows: Indices, looks: list[Look]) -> tuple[bool, bool]:
        """Take these nodes' new looks. Says if any changed its shape, and if any quad changed."""
        if len(looks) > _CROWD and self._swap_quads(rows, looks):
            return False, True
        pieces, rewritten, reshaped = self.pieces, False, []
        firsts, counts = self.first[rows].tolist(), self.counts[rows].tolist()
        for index, (look, first, count) in enumerate(zip(looks, firsts, counts, strict=True)):
            if count != len(look) or not all(map(_fits, pieces[first : first + count], look)):
                reshaped.append(index)
                continue
            for number, piece in enumerate(look, first):
                before, pieces[number] = pieces[number], piece
                if piece.quads != before.quads:
                    start = self.starts.item(number) * _ROW_BYTES
                    self._table[start : start + len(piece.quads)] = piece.quads
                    rewritten = True
        if reshaped:
            rows, looks = rows[reshaped], [looks[index] for index in reshaped]
            self._let_go(rows)
            self.counts[rows] = list(map(len, looks))
            self._append(rows, list(chain.from_iterable(looks)))
            self._tidy()
        return bool(reshaped), rewritten

    def _swap_quads(self, rows: Indices, looks: list[Any]) -> bool:
        """Do it all at once if each look is one quad in place of one, as a crowd's sprites are."""
        try:
            packed = np.frombuffer(b"".join([look.row for look in looks]), np.float32)
        except AttributeError:
            return False
        new, numbers = packed.reshape(-1, _ROW + 1), self.first[rows]
        if some(self.counts[rows] != 1) or some(self.sizes[numbers] != 1):
            return False
        if some(self.origins[numbers] != new[:, _ROW]):
            return False
        pieces = self.pieces
        if isinstance(stretch := compact(numbers), slice):
            pieces[stretch] = [look.piece for look in looks]
        else:
            for number, look in zip(numbers.tolist(), looks, strict=True):
                pieces[number] = look.piece
        table = np.frombuffer(self._table, np.float32).reshape(-1, _ROW)
        table[compact(self.starts[numbers])] = new[:, :_ROW]
        return True

    def _append(self, rows: Indices | slice, pieces: list[Piece]) -> None:
        counts, quads = self.counts[rows], [piece.quads for piece in pieces]
        self.first[rows] = len(self.pieces) + counts.cumsum() - counts
        sizes = np.fromiter(map(len, quads), np.intp, len(quads)) // _ROW_BYTES
        self.starts = np.append(
            self.starts, len(self._table) // _ROW_BYTES + sizes.cumsum() - sizes
        )
        self.sizes = np.append(self.sizes, sizes)
        self.origins = np.append(
            self.origins, np.array([p.sort_origin for p in pieces], np.float32)
        )
        self.pieces += pieces
        self._table += b"".join(quads)

    def _let_go(self, rows: Indices) -> None:
        numbers = stretches(self.first[rows], self.counts[rows])
        self._unused += len(numbers) + int(self.sizes[numbers].sum())
        for number in numbers.tolist():
            self.pieces[number] = _GONE

    def _tidy(self) -> None:
        if 2 * self._unused > len(self.pieces) + len(self._table) // _ROW_BYTES + _SLACK:
            used = [self.pieces[n] for n in stretches(self.first, self.counts).tolist()]
            self._clear()
            self._append(slice(None), used)


def _fits(old: Piece, new: Piece) -> bool:
    return len(old.quads) == len(new.quads) and old.sort_origin == new.sort_origin
