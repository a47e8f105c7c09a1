"""Cut what is drawn inside a scroll container to that container's view.

The quads themselves are cut, so clipping needs nothing of the GPU and splits no draw call. What
lies wholly out of view is not painted at all, so a long list costs only its visible rows.
"""

import numpy as np

from graftwood.drawing.canvas import Piece
from graftwood.drawing.marks import Marks
from graftwood.drawing.pictures import Pictures
from graftwood.drawing.transform import Transform
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.ui.control import Control
from graftwood.nodes.ui.scroll import ScrollContainer
from graftwood.scene.node import Node
from graftwood.view.pieces import Look
from graftwood.view.reader import NodeReader

Edges = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_OVERHANG = 8
"""A control this far out of view is taken to show nothing, and so are its children."""


class ClippingReader(NodeReader):
    def __init__(self, pictures: Pictures) -> None:
        super().__init__(pictures)
        self._edges: dict[Node, Edges | None] = {}
        """What shows of each clipped node, in its own coordinates. None hides its whole branch."""
        self._whole: dict[Node, Look] = {}
        self._shape: object = None
        self._has_views = False

    def follow(self, marks: Marks) -> None:
        """Add to `marks` the nodes that are cut otherwise than in the last picture."""
        index = self._tree.index
        if index is self._shape and not self._has_views:
            return
        views = index.of_type(ScrollContainer)
        self._has_views = bool(views)
        for node in marks.redraw if self._whole else ():
            self._whole.pop(node, None)
        changed = (*marks.moved, *marks.restyled, *marks.redraw) if views else ()
        polled = any(not isinstance(node, Control) for node in self._edges)
        if not (polled or index is not self._shape or any(isinstance(n, Control) for n in changed)):
            return
        before, self._edges, self._shape = self._edges, {}, index
        for view in views:
            if view.is_visible_in_tree() and not self._is_clipped(view):
                self._descend(view, None)
        for node in before.keys() | self._edges.keys():
            was, now = before.get(node, ()), self._edges.get(node, ())
            if was != now:
                marks.redraw[node] = None
                if was is None or now is None:
                    marks.redraw |= dict.fromkeys(node.find_children())
        self._whole = {node: look for node, look in self._whole.items() if self._edges.get(node)}

    def looks(self, nodes: list[Node2D]) -> list[Look]:
        return [self.look(node) for node in nodes] if self._edges else super().looks(nodes)

    def look(self, node: Node2D) -> Look:
        if not self._edges or not self._is_clipped(node):
            return super().look(node)
        if (edges := self._edges.get(node)) is None:
            return ()
        if node not in self._whole:
            self._whole[node] = super().look(node)
        pieces = (_cut(piece, edges, self.pictures) for piece in self._whole[node])
        return [piece for piece in pieces if piece.quads]

    def _is_clipped(self, node: Node | None) -> bool:
        while isinstance(node, Node2D):
            if node in self._edges:
                return True
            node = node._parent_
        return False

    def _descend(self, node: Node2D, edges: Edges | None) -> None:
        if isinstance(node, ScrollContainer):
            x, y, width, height = node._clip_box_()
            own = (x, y, x + width, y + height)
            edges = _overlap(own, edges or own)
        assert edges
        for child in node._children_.values():
            if not isinstance(child, Node2D):
                continue
            try:
                inner = self._edges[child] = _inside(child, edges)
            except (TypeError, ValueError):  # no number for a position, which the reader reports
                inner = self._edges[child] = None
            if inner:
                self._descend(child, inner)


def _overlap(a: Edges, b: Edges) -> Edges:
    left, top = max(a[0], b[0]), max(a[1], b[1])
    return left, top, max(left, min(a[2], b[2])), max(top, min(a[3], b[3]))


def _inside(node: Node2D, edges: Edges) -> Edges | None:
    """A parent's edges in its child's coordinates, or None if the child is out of view."""
    x, y = node.x, node.y
    left, top, right, bottom = edges[0] - x, edges[1] - y, edges[2] - x, edges[3] - y
    if node.rotation or node.scale_x != 1 or node.scale_y != 1:
        back = Transform.of(0, 0, node.rotation, node.scale_x, node.scale_y).inverse()
        left, top, right, bottom = back.bounds(left, top, right, bottom)
    if isinstance(node, Control) and node._home_ is not None:
        width, height = node.size
        if max(-right, -bottom, left - width, top - height) > _OVERHANG:
            return None
    return (left, top, right, bottom) if node.visible else None


def _cut(piece: Piece, edges: Edges, pictures: Pictures) -> Piece:
    """An upright quad is cut exactly. The corners of any other are moved to the edge."""
    data = piece.batch[0]._packed_(pictures, piece.batch[1]) if piece.batch else piece.quads
    rows = np.frombuffer(data, np.float32).reshape(-1, 17)
    corners = rows[:, :8].reshape(-1, 4, 2)
    inside = corners.clip(edges[:2], edges[2:])
    if not piece.batch and (inside == corners).all():
        return piece
    cut = rows.copy()
    cut[:, :8] = inside.reshape(-1, 8)
    start, span = corners[:, 0], corners[:, 3] - corners[:, 0]
    upright = (corners[:, 0, 1] == corners[:, 1, 1]) & span.all(axis=1)
    for corner, part in ((0, slice(8, 10)), (3, slice(10, 12))):
        shares = (inside[upright, corner] - start[upright]) / span[upright]
        cut[upright, part] = (
            rows[upright, 8:10] + shares * (rows[:, 10:12] - rows[:, 8:10])[upright]
        )
    return Piece(piece.sort_origin, bytearray(cut[np.ptp(inside, axis=1).all(axis=1)].tobytes()))
