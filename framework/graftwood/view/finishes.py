"""Which nodes of a layer are not drawn plainly, but blended, filtered, shaded or scrolled.

Until one is, there are no columns here and nothing is worked out.
"""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from graftwood.base.problems import suggest
from graftwood.drawing.quads import Indices
from graftwood.drawing.shaders import INHERIT
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.parallax import Parallax2D
from graftwood.view.hierarchy import Hierarchy
from graftwood.view.members import Members
from graftwood.view.reader import NodeReader


class Finish(NamedTuple):
    """How one draw is made, beyond its quads."""

    blend_mode: str = "mix"
    texture_filter: str = INHERIT
    """If it is still "inherit", it is the game's."""
    shader: str = ""
    tuned: Node2D | None = None
    """The node whose `shader_parameters` apply. They are read for each picture."""
    parallax: Parallax2D | None = None


UNFINISHED = Finish()

_BLEND, _FILTER, _SHADER, _TUNED, _PARALLAX = range(5)
"""The columns. -1 in one stands for the parent's value."""
_BLENDS, _FILTERS = ("mix", "add", "multiply"), ("nearest", "linear")
_ASKED = attrgetter("_blend_mode_", "_texture_filter_", "_shader_")
_NOTHING = (("mix", INHERIT, ""), (INHERIT, INHERIT, INHERIT))


class Finishes:
    def __init__(self, reader: NodeReader) -> None:
        self._reader = reader
        self._own: Indices | None = None
        self._shaders = {"": 0}

    def renumber(self, old: Indices) -> None:
        """`old` has each node's earlier row. A new node, at -1, must then be read."""
        if self._own is not None:
            self._own = self._own.take(old, axis=0) if len(self._own) else None

    def read(self, members: Members, rows: Indices, nodes: list[Node2D]) -> bool:
        """Take in these nodes, which are new or have changed. True if that changed anything."""
        if self._own is not None:
            before = self._own[rows]
            self._own[rows] = self._rows(nodes)
            return not np.array_equal(before, self._own[rows])
        scrolls = any(issubclass(cls, Parallax2D) for cls in set(map(type, nodes)))
        if scrolls or not all(map(_NOTHING.__contains__, map(_ASKED, nodes))):
            self._own = self._rows(members.at(slice(None)))
        return self._own is not None

    def stretches(
        self, members: Members, hierarchy: Hierarchy, owners: Indices, tints: np.ndarray
    ) -> Iterator[tuple[int, Finish]]:
        """Where the finish changes along pieces with these owners, and what it is from there on.

        A shader's result is tinted as a whole, so a stretch of those also has one tint.
        """
        if self._own is None or not len(owners):
            return
        codes = self._own.copy()
        for column in (_TUNED, _PARALLAX):  # 1 becomes the node's row, counted from 1
            codes[:, column] *= np.where(codes[:, column] > 0, np.arange(1, len(codes) + 1), 1)
        for rows, parents in hierarchy.levels:
            codes[rows] = np.where(codes[rows] < 0, codes[parents], codes[rows])
        codes, tints = codes.take(owners, axis=0), tints.take(owners, axis=0)
        codes[:, _FILTER] += 1
        np.maximum(codes, 0, out=codes)
        changes = (codes[1:] != codes[:-1]).any(axis=1)
        changes |= (codes[1:, _SHADER] > 0) & (tints[1:] != tints[:-1]).any(axis=1)
        starts, shaders = [0, *(np.flatnonzero(changes) + 1).tolist()], list(self._shaders)
        for start, row in zip(starts, codes[starts].tolist(), strict=True):
            if not any(row):
                yield start, UNFINISHED
                continue
            tuned, scroller = (members.at(slice(n - 1, n))[0] if n else None for n in row[_TUNED:])
            assert scroller is None or isinstance(scroller, Parallax2D)
            blend, smooth = _BLENDS[row[_BLEND]], (INHERIT, *_FILTERS)[row[_FILTER]]
            yield start, Finish(blend, smooth, shaders[row[_SHADER]], tuned, scroller)

    def _rows(self, nodes: list[Node2D]) -> Indices:
        return np.array(list(map(self._row, nodes)), np.intp).reshape(-1, 5)

    def _row(self, node: Node2D) -> tuple[int, ...]:
        blend, smooth, shader = _ASKED(node)
        if isinstance(shader, str):
            self._reader.clear_problem(node, "shader")
        else:
            message = f'"shader" must be a name such as "mod:file.glsl", not {shader!r:.40}.'
            self._reader.wrong(node, "shader", message)
            shader = ""
        number = -1 if shader == INHERIT else self._shaders.setdefault(shader, len(self._shaders))
        return (
            self._choice(node, "blend_mode", blend, _BLENDS),
            self._choice(node, "texture_filter", smooth, _FILTERS),
            number,
            1 if number and node._shader_parameters_ is not None else min(number, 0),
            1 if isinstance(node, Parallax2D) else -1,
        )

    def _choice(self, node: Node2D, name: str, value: object, choices: tuple[str, ...]) -> int:
        if isinstance(value, str) and (value in choices or value == INHERIT):
            self._reader.clear_problem(node, name)
            return -1 if value == INHERIT else choices.index(value)
        advice = suggest(str(value), choices)
        self._reader.wrong(node, name, f'"{name}" cannot be {value!r:.40}.{advice}')
        return 0
