"""A number that the player drags or steps."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.marks import drawn
from graftwood.nodes.sprite import Box
from graftwood.nodes.ui.anchors import shrunk
from graftwood.nodes.ui.control import Control, MouseFilter
from graftwood.nodes.ui.navigation import DIRECTIONS
from graftwood.nodes.ui.router import is_click
from graftwood.nodes.ui.style import draw_style
from graftwood.nodes.ui.theme import theme_of
from graftwood.scene.fields import stored
from graftwood.scene.input import InputEvent
from graftwood.scene.signals import Signal

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas

_GRABBER, _TRACK, _LEAST_WIDTH = (7, 13), 5, 64
_MOST_PRESSES = 20
"""From end to end by keys, however fine the step."""


class HSlider(Control):
    """Picks a `value` by a drag, or by left and right while it has the focus."""

    mouse_filter: MouseFilter = "stop"
    focus_mode: Literal["none", "all"] = "all"

    value: float = drawn(0.0)
    min_value: float = drawn(0.0)
    """The value at its left end."""
    max_value: float = drawn(100.0)
    """The value at its right end."""
    step: float = 1.0
    """What the player picks is `min_value` and a multiple of this. 0 allows any."""
    editable: bool = drawn(True)
    """While off, it is dimmed and cannot be moved or take the focus."""

    _dragged_: bool = stored(drawn(False), "_dragged")

    value_changed = Signal()
    """Emitted with `value` when the player changes it."""
    drag_ended = Signal()
    """Emitted when the mouse lets go of it."""

    @property
    def ratio(self) -> float:
        """How far along it is, from 0 to 1."""
        span = self.max_value - self.min_value
        return min(1.0, max(0.0, (self.value - self.min_value) / span)) if span > 0 else 0.0

    def _pick_(self, value: float) -> None:
        if self.step > 0 and value < self.max_value:
            value = self.min_value + round((value - self.min_value) / self.step) * self.step
        value = float(round(max(self.min_value, min(value, self.max_value)), 10))
        if value != self.value:
            self.value = value
            self.value_changed.emit(value)

    def _is_enabled_(self) -> bool:
        return self.editable

    def _steer_(self, direction: str) -> bool:
        axis, sign = DIRECTIONS[direction]
        if axis or not self.editable:
            return False
        stride = (self.max_value - self.min_value) / _MOST_PRESSES
        if self.step > 0:
            stride = self.step * max(1, math.floor(stride / self.step + 1e-9))
        self._pick_(self.value + sign * stride)
        return True

    def _handle_(self, event: InputEvent) -> None:
        if is_click(event) and not event.pressed:
            self._let_go_()
        elif is_click(event):
            self._dragged_ = self.editable
        if self._dragged_:
            x, _, width, _ = self._inner_()
            along = self.from_screen(event.position).x - x - _GRABBER[0] / 2
            share = along / max(1, width - _GRABBER[0])
            self._pick_(self.min_value + share * (self.max_value - self.min_value))

    def _let_go_(self) -> None:
        if self._dragged_:
            self._dragged_ = False
            self.drag_ended.emit()

    def _inner_(self) -> Box:
        return shrunk((0, 0, *self.size), self.padding)

    def _content_width_(self) -> float:
        return _GRABBER[0] if self.width else _LEAST_WIDTH

    def _content_height_(self, width: float) -> float:
        return _GRABBER[1]

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        if values.get("min_value", -math.inf) > values.get("max_value", math.inf):
            raise GraftwoodError('"min_value" is above "max_value". Swap them.')

    def _paint_(self, canvas: "Canvas") -> None:
        theme, (x, y, width, height) = theme_of(self), self._inner_()
        light, left = 1.0 if self.editable else 0.6, round((width - _GRABBER[0]) * self.ratio)
        track = (x, y + (height - _TRACK) // 2, width, _TRACK)
        draw_style(canvas, theme.track_style, track, light)
        draw_style(canvas, theme.fill_style, (x + 1, track[1] + 1, left, _TRACK - 2), light)
        grabber = (x + left, y + (height - _GRABBER[1]) // 2, *_GRABBER)
        lively = self.editable and (self._hovered_ or self._focused_)
        draw_style(canvas, theme.grabber_style, grabber, 1.2 if lively else light)
        self._paint_focus_(canvas, theme.focus_color, grabber)
