"""Which nodes each layer draws, as columns that follow the tree without a walk over it."""

import struct
from typing import Any

import numpy as np

from graftwood.drawing.marks import Marks
from graftwood.drawing.quads import Indices
from graftwood.nodes.canvas_layer import CanvasLayer
from graftwood.nodes.node2d import Node2D
from graftwood.scene.branches import ancestors
from graftwood.scene.index import of_kinds
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.tree import SceneTree
from graftwood.view.hierarchy import Rows, compact

_FACTS = struct.Struct("4n")


class Members:
    """The 2D nodes of one layer. Row i is its node i in tree order."""

    def __init__(self, nodes: list[Node2D], chosen: Indices, facts: Indices) -> None:
        """`chosen` says which of all `nodes` are the layer's, and `facts` has a column for each."""
        self._nodes, self._chosen, self.facts = nodes, chosen, facts
        self.ids, self.parent_ids, self.polled, self.turning = facts
        self._sorter = np.append(self.ids.argsort(kind="stable"), -1)
        self._sorted = self.ids[self._sorter[:-1]]
        self._asked: dict[str, tuple[list[Node], Indices, list[Node2D]]] = {}

    def __len__(self) -> int:
        return len(self.ids)

    def at(self, rows: Rows) -> list[Node2D]:
        chosen = self._chosen[rows]
        if len(chosen) > 64 and isinstance(stretch := compact(chosen), slice):
            return self._nodes[stretch]
        return list(map(self._nodes.__getitem__, chosen.tolist()))

    def rows(self, ids: Indices) -> Indices:
        """The row of each of these ids, or -1."""
        if not len(self):
            return np.full(len(ids), -1)
        near = self._sorted.searchsorted(ids)
        return np.where(self._sorted.take(near, mode="clip") == ids, self._sorter[near], -1)

    def among(self, marks: Marks, change: str) -> tuple[Indices, list[Node2D]] | None:
        """The rows and the nodes of this layer that have that mark, if any do."""
        marked, last = list(getattr(marks, change)), self._asked.get(change)
        if last is None or marked != last[0]:  # mostly the same change on each frame
            rows = self.rows(np.array([node._id_ for node in marked], np.intp))
            own = rows[rows >= 0]
            nodes = marked if len(own) == len(rows) else self.at(own)
            last = self._asked[change] = marked, own, nodes
        return last[1:] if last[2] else None


NOBODY = Members([], np.zeros(0, np.intp), np.zeros((4, 0), np.intp))


def members(tree: SceneTree) -> dict[CanvasLayer | None, Members]:
    """Those of the world (None), and of each visible `CanvasLayer` in tree order."""
    roster = tree.index.roster(Members, _drawable, _facts)
    nodes, facts = roster.nodes, np.frombuffer(bytes(roster.table), np.intp).reshape(-1, 4)
    layers: list[CanvasLayer | None] = [None]
    owner = np.zeros(len(nodes), np.intp)
    for fence in tree.index.roster(_fences, _fences).nodes:
        if (fence._children_ and fence is not tree.scene) or isinstance(fence, CanvasLayer):
            shown = isinstance(fence, CanvasLayer) and fence.visible and not _is_lost(fence, tree)
            owner[roster.span(fence)] = len(layers) if shown else -1
            if shown:
                layers.append(fence)
    found = {}
    for number, layer in enumerate(layers):
        chosen = np.flatnonzero(owner == number)
        found[layer] = Members(nodes, chosen, facts.take(chosen, axis=0).T.copy())
    return found


def _drawable(nodes: list[Node]) -> list[Node2D]:
    return of_kinds(Node2D, nodes)


def _fences(nodes: list[Node]) -> list[Any]:
    """What is below these is not drawn with what is around them."""
    return of_kinds((CanvasLayer, Placeholder), nodes)


def _is_lost(node: Node, tree: SceneTree) -> bool:
    return any(type(n) is Placeholder and n is not tree.scene for n in ancestors(node))


def _facts(node: Any) -> bytes:
    """With whether it moves, and whether it turns, untold. The view reads those on each frame."""
    layout = type(node)._layout_
    told = layout.told
    moves = layout.has_process or "x" not in told or "y" not in told
    return _FACTS.pack(node._id_, node._parent_._id_, moves, "rotation" not in told)
