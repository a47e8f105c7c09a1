"""Notice when something comes into view or leaves it. It needs no window."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.transform import Transform
from graftwood.game import runtime_of
from graftwood.nodes.camera import world_transform
from graftwood.nodes.canvas_layer import CanvasLayer
from graftwood.nodes.checks import check_fields
from graftwood.nodes.node2d import Node2D
from graftwood.scene.callbacks import Callback
from graftwood.scene.clock import Pacing
from graftwood.scene.fields import stored
from graftwood.scene.signals import Signal

if TYPE_CHECKING:
    from graftwood.scene.tree import SceneTree


class VisibleOnScreenNotifier2D(Node2D):
    """Tells when `rect` enters and leaves the viewport, at the end of each frame.

    It goes by the camera and the game's `viewport`, so it is the same with any window or none.
    A hidden one is not on the screen.
    """

    rect: tuple[float, float, float, float] = (-10.0, -10.0, 20.0, 20.0)
    """x, y, width and height, in its own coordinates."""

    _on_screen_: bool = stored(False, "_on_screen")

    _pacing_: ClassVar[Pacing] = "scaled"

    screen_entered = Signal()
    """Emitted when it has come into view, and at the end of its first frame if it starts there."""
    screen_exited = Signal()
    """Emitted when it has left the view."""

    def is_on_screen(self) -> bool:
        """Whether it was in view at the end of the last frame."""
        return self._on_screen_ and self._inside_

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        check_fields(values, rect=_sides)

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what == "ready":  # a duplicate has yet to be seen
            self._on_screen_ = False

    def _advance_(self, dt: float) -> None:
        _sides(self.rect)
        tree = runtime_of(self.game).tree
        due = tree.service(_due)
        if not due:  # once all has moved, the camera too
            tree.deferred.append(Callback(self, "_look_at_all_"))
        due.append(self)

    def _look_at_all_(self) -> None:
        tree = runtime_of(self.game).tree
        due, world = tree.services.pop(_due, ()), world_transform(tree)
        for node in [node for node in due if node._is_in_view_(world) != node._on_screen_]:
            node._on_screen_ = not node._on_screen_
            (node.screen_entered if node._on_screen_ else node.screen_exited).emit()

    def _is_in_view_(self, world: Transform) -> bool:
        if not self._inside_:
            return self._on_screen_
        own = self._global_transform_()
        to_screen = own.then(self._canvas_transform_() if self.find_parent(CanvasLayer) else world)
        left, top, right, bottom = to_screen.bounds(*_sides(self.rect))
        width, height = self.game.config.viewport
        is_within = right >= 0 and bottom >= 0 and left <= width and top <= height
        return is_within and self.is_visible_in_tree()


def _due(tree: "SceneTree") -> list[VisibleOnScreenNotifier2D]:
    return []


def _sides(rect: Any) -> tuple[float, float, float, float]:
    try:
        x, y, width, height = rect
        if math.isfinite(x + y + width + height) and min(width, height) >= 0:
            return x, y, x + width, y + height
    except (TypeError, ValueError):
        pass
    raise GraftwoodError(f"a rectangle is x, y, width and height, not {rect!r:.60}.")
