"""Where controls are in the viewport, and which of them lie under a point."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from graftwood.drawing.transform import Transform
from graftwood.nodes.canvas_layer import CanvasLayer
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.sprite import Box
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.nodes.ui.control import Control

Point = tuple[float, float]
_UPRIGHT = (1.0, 0.0, 0.0, 1.0)


def hits(controls: "Iterable[Control]", point: Vector2) -> "list[Control]":
    """Those whose rectangle holds a point of the viewport, where no container clips it away."""
    known: dict[Node2D, Point | None] = {}
    return [c for c in controls if _holds(c, _local(c, point, known))]


def _local(node: Node2D, point: Vector2, known: dict[Node2D, Point | None]) -> Point | None:
    """A point of the viewport in the node's coordinates; None if it cannot reach the node.

    This runs for every control on every frame, so siblings share their parent's answer.
    """
    parent, outer = node._parent_, None
    if not isinstance(parent, Node2D):
        outer = tuple(node._canvas_transform_().inverse().apply(point))
    elif parent in known:
        outer = known[parent]
    else:
        inner = _local(parent, point, known)
        cut_off = getattr(parent, "_clips_", False) and not _holds(parent, inner)  # type: ignore[arg-type]
        outer = known[parent] = None if cut_off else inner
    if outer is None or not (node.visible and node.scale_x and node.scale_y):
        return None
    x, y = outer[0] - node.x, outer[1] - node.y
    if node.rotation:
        x, y = Vector2(x, y).rotated(-node.rotation)
    return x / node.scale_x, y / node.scale_y


def _holds(control: "Control", point: Point | None) -> bool:
    if point is None or point[0] < 0 or point[1] < 0:
        return False
    width, height = control.size
    return point[0] < width and point[1] < height


def is_shown(node: Node2D, known: dict[Node2D, bool]) -> bool:
    """`is_visible_in_tree`, for many nodes that share their ancestors."""
    parent = node._parent_
    if not isinstance(parent, Node2D):
        return node.is_visible_in_tree()
    if parent not in known:
        known[parent] = is_shown(parent, known)
    return known[parent] and node.visible and node._inside_


def screen_box(control: "Control", known: dict[Node2D, Transform]) -> Box:
    """The upright rectangle of the viewport around the part of a control that has the focus."""
    x, y, width, height = control._face_box_()
    transform = _to_screen(control, known)
    if transform[:4] == _UPRIGHT:
        return x + transform.x, y + transform.y, width, height
    left, top, right, bottom = transform.bounds(x, y, x + width, y + height)
    return left, top, right - left, bottom - top


def _to_screen(node: Node2D, known: dict[Node2D, Transform]) -> Transform:
    if node not in known:
        parent, pose = node._parent_, (node.rotation, node.scale_x, node.scale_y)
        outer = (
            _to_screen(parent, known) if isinstance(parent, Node2D) else node._canvas_transform_()
        )
        if pose == (0, 1, 1) and outer[:4] == _UPRIGHT:  # as nearly all of a long list are
            known[node] = Transform(*_UPRIGHT, outer.x + node.x, outer.y + node.y)
        else:
            known[node] = Transform.of(node.x, node.y, *pose).then(outer)
    return known[node]


def front_first(controls: "list[Control]") -> "list[Control]":
    """Controls that are given in tree order, in the reverse of the order they are drawn in."""

    def depth(control: "Control") -> tuple[int, int]:
        layer, z = control.find_parent(CanvasLayer), 0
        node: object = control
        while isinstance(node, Node2D):
            z, node = z + node.z_index, node._parent_
        return layer.layer if layer else 0, z

    return sorted(controls, key=depth)[::-1]
