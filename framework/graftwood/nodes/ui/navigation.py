"""Which control the focus goes to when the player presses a direction."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.drawing.transform import Transform
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.sprite import Box
from graftwood.nodes.ui.picking import screen_box

if TYPE_CHECKING:
    from graftwood.nodes.ui.control import Control

DIRECTIONS = {"left": (0, -1), "right": (0, 1), "up": (1, -1), "down": (1, 1)}
"""The axis and the sign of each action that moves the focus."""


def check_direction(name: str) -> None:
    if name not in DIRECTIONS:
        raise GraftwoodError(f'"{name}" is no direction.{suggest(name, DIRECTIONS)}')


def neighbor(
    owner: "Control", direction: str, candidates: "Sequence[Control]", wrap: bool
) -> "Control | None":
    """The nearest that way, best in line with `owner`; or with `wrap`, the far end of its line."""
    if path := owner.focus_neighbors.get(direction):
        named = owner.get_node_or_null(path)
        if named in candidates:
            return named  # type: ignore[no-any-return]
    known: dict[Node2D, Transform] = {}
    home, own = _viewer(owner), screen_box(owner, known)
    inside, outside = {}, {}
    for control in candidates:
        if control is not owner:
            box, viewer = screen_box(control, known), _viewer(control)
            if viewer is home:
                inside[control] = box
            elif viewer is None or _overlap(box, screen_box(viewer, known)):
                outside[control] = box
    # A list is walked to its end before it is left, and entered at a row that shows.
    found = _nearest(own, inside, direction, wrap=False) if home else None
    return found or _nearest(own, inside | outside, direction, wrap)


def _viewer(control: "Control") -> "Control | None":
    """The nearest container that clips it."""
    node = control._parent_
    while isinstance(node, Node2D) and not getattr(node, "_clips_", False):
        node = node._parent_
    return node if isinstance(node, Node2D) else None  # type: ignore[return-value]


def _overlap(a: Box, b: Box) -> bool:
    return all(b[i] < a[i] + a[i + 2] and a[i] < b[i] + b[i + 2] for i in (0, 1))


def _nearest(own: Box, boxes: "dict[Control, Box]", direction: str, wrap: bool) -> "Control | None":
    axis, sign = DIRECTIONS[direction]
    middle, _, beside, breadth = _measured(own, axis, sign)
    ahead, behind = [], []
    for index, box in enumerate(boxes.values()):
        other, length, other_beside, other_breadth = _measured(box, axis, sign)
        distance, askew = other - middle, abs(other_beside - beside)
        gap = askew - (breadth + other_breadth) / 2
        if abs(distance) < length / 2:
            continue
        if distance > 0:
            ahead.append((gap >= 0, distance - length / 2 + 2 * max(0, gap), askew, index))
        elif wrap and gap < 0:
            behind.append((False, distance, askew, index))
    return list(boxes)[min(ahead or behind)[-1]] if ahead or behind else None


def _measured(box: Box, axis: int, sign: int) -> tuple[float, float, float, float]:
    """A box's middle and length along the way of travel, and then across it."""
    (start, length), (side, breadth) = box[axis::2], box[1 - axis :: 2]
    return sign * (start + length / 2), length, side + breadth / 2, breadth
