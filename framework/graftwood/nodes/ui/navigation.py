"""Which control the focus goes to when the player presses a direction."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from graftwood.base.problems import GraftwoodError, suggest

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
    axis, sign = DIRECTIONS[direction]
    middle, _, beside, breadth = _measured(owner, axis, sign)
    ahead, behind = [], []
    for index, control in enumerate(candidates):
        other, length, other_beside, other_breadth = _measured(control, axis, sign)
        distance, askew = other - middle, abs(other_beside - beside)
        gap = askew - (breadth + other_breadth) / 2
        if control is owner or abs(distance) < length / 2:
            continue
        if distance > 0:
            ahead.append((gap >= 0, distance - length / 2 + 2 * max(0, gap), askew, index))
        elif wrap and gap < 0:
            behind.append((False, distance, askew, index))
    return candidates[min(ahead or behind)[-1]] if ahead or behind else None


def _measured(control: "Control", axis: int, sign: int) -> tuple[float, float, float, float]:
    """A control's middle and length along the way of travel, and then across it."""
    rect = control.get_screen_rect()
    (start, length), (side, breadth) = rect[axis::2], rect[1 - axis :: 2]
    return sign * (start + length / 2), length, side + breadth / 2, breadth
