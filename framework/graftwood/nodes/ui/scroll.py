"""A window onto content that is larger than it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, Literal

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.marks import drawn
from graftwood.nodes.sprite import Box
from graftwood.nodes.ui.anchors import Sides, shrunk
from graftwood.nodes.ui.control import Control, MouseFilter, laid_out
from graftwood.nodes.ui.navigation import DIRECTIONS
from graftwood.nodes.ui.router import is_click
from graftwood.nodes.ui.style import draw_style
from graftwood.nodes.ui.theme import theme_of
from graftwood.scene.branches import ancestors
from graftwood.scene.fields import stored, transient
from graftwood.scene.input import InputEvent

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas

ScrollMode = Literal["auto", "disabled"]

_BAR, _GUTTER, _LEAST_GRABBER, _LEAST_VIEW = 6, 8, 10, 24
_NOTCH = 24
"""Pixels for one notch of the wheel, or one step by a key."""

_FIELDS = ("scroll_horizontal", "scroll_vertical")


class ScrollContainer(Control):
    """Shows as much of its child as fits. Give it a `height`, or let it `expand`.

    The wheel, its bars, Page Up and Page Down scroll it. With `focus_mode = "all"` the directions
    do too, which suits content that has nothing to focus.
    """

    _is_container_: ClassVar[bool] = True
    _clips_: ClassVar[bool] = True

    padding: Sides = 1.0
    mouse_filter: MouseFilter = "stop"

    scroll_horizontal: float = laid_out(0.0)
    """Pixels of the content that lie off the left edge. It is kept within what there is."""
    scroll_vertical: float = laid_out(0.0)
    """Likewise, off the top."""
    horizontal_scroll_mode: ScrollMode = laid_out("disabled")
    """With "disabled" the content is as wide as the container, so that text wraps."""
    vertical_scroll_mode: ScrollMode = laid_out("auto")
    """With "auto" it scrolls, and has a bar while there is more to see."""
    follow_focus: bool = True
    """Bring a control into view when it gets the focus."""

    _grip_: tuple[int, float] | None = stored(drawn(None), "_grip")
    """The axis of the bar that the mouse holds, and how far along its grabber."""
    _extent_: tuple[float, float] = transient((0.0, 0.0))

    def ensure_control_visible(self, control: Control) -> None:
        """Scroll as little as brings one of the controls inside it into view."""
        if self not in ancestors(control):
            raise GraftwoodError(f'"{control.name}" is not inside "{self.name}".')
        x, y, width, height = control._face_box_()
        start, end = (
            self.to_local(control.to_global(p)) for p in ((x, y), (x + width, y + height))
        )
        view = self._view_()
        for axis in (0, 1):
            beyond = max(0.0, end[axis] - view[axis] - view[axis + 2])
            self._scroll_by_(axis, min(beyond, start[axis] - view[axis]))

    def _scrolls_(self, axis: int) -> bool:
        return (self.horizontal_scroll_mode, self.vertical_scroll_mode)[axis] != "disabled"

    def _gutters_(self) -> Box:
        """A bar's room is kept even while it is hidden, so that text does not wrap anew."""
        return 0, 0, _GUTTER * self._scrolls_(1), _GUTTER * self._scrolls_(0)

    def _view_(self) -> Box:
        return shrunk(shrunk((0, 0, *self.size), self.padding), self._gutters_())

    def _clip_box_(self) -> Box:
        return shrunk(self._view_(), -1)  # room for the ring of the focus

    def _scroll_by_(self, axis: int, pixels: float) -> bool:
        before = getattr(self, _FIELDS[axis])
        setattr(self, _FIELDS[axis], float(before + pixels))
        return bool(getattr(self, _FIELDS[axis]) != before)

    # Layout

    def _content_width_(self) -> float:
        least = _LEAST_VIEW if self._scrolls_(0) else super()._content_width_()
        return least + self._gutters_()[2]

    def _content_height_(self, width: float) -> float:
        _, _, right, bottom = self._gutters_()
        if self._scrolls_(1):
            return 0.0 if self.height else _LEAST_VIEW + bottom
        return super()._content_height_(max(width - right, super()._content_width_())) + bottom

    def _rooms_(self, inner: Box) -> Iterable[tuple[Control, Box]]:
        x, y, *view = shrunk(inner, self._gutters_())
        width = max(view[0], super()._content_width_())
        extent = width, max(view[1], super()._content_height_(width))
        if extent != self._extent_:
            self._extent_ = extent
            self.queue_redraw()
        for name, whole, seen in zip(_FIELDS, extent, view, strict=True):
            kept = float(round(max(0, min(getattr(self, name), whole - seen))))
            setattr(self, type(self)._layout_.all[name].slot, kept)
        room = (x - self.scroll_horizontal, y - self.scroll_vertical, *extent)
        return ((child, room) for child in self._contained_())

    def _bar_(self, axis: int) -> tuple[Box, Box] | None:
        """The track and the grabber, if there is more to see that way."""
        x, y, width, height = view = self._view_()
        seen, whole = view[axis + 2], self._extent_[axis]
        if whole <= seen or seen <= 0:
            return None
        length = min(seen, max(_LEAST_GRABBER, round(seen * seen / whole)))
        start = round((seen - length) * getattr(self, _FIELDS[axis]) / (whole - seen))
        if axis:
            x += width + _GUTTER - _BAR
            return (x, y, _BAR, height), (x, y + start, _BAR, length)
        y += height + _GUTTER - _BAR
        return (x, y, width, _BAR), (x + start, y, length, _BAR)

    # Input

    def _handle_(self, event: InputEvent) -> None:
        point = self.from_screen(event.position)
        if is_click(event):
            self._grip_ = None
            for axis in (0, 1) if event.pressed else ():
                if (bar := self._bar_(axis)) and point[1 - axis] >= bar[0][1 - axis]:
                    along, length = point[axis] - bar[1][axis], bar[1][axis + 2]
                    self._grip_ = axis, along if 0 <= along < length else length / 2
        if self._grip_ and (bar := self._bar_(axis := self._grip_[0])):
            (start, seen), length = bar[0][axis::2], bar[1][axis + 2]
            share = (point[axis] - self._grip_[1] - start) / max(1, seen - length)
            setattr(self, _FIELDS[axis], share * (self._extent_[axis] - seen))

    def _let_go_(self) -> None:
        self._grip_ = None

    def _bubbled_(self, event: InputEvent) -> bool:
        sign = -1 if event.control.endswith("up") else 1
        if event.control.startswith("wheel:"):
            axis = int(self._scrolls_(1) and not (event.shift_pressed and self._scrolls_(0)))
            return self._scroll_by_(axis, sign * _NOTCH)
        if event.control not in ("pageup", "pagedown", "pad:lefttrigger", "pad:righttrigger"):
            return False
        page = (-1 if event.control == "pad:lefttrigger" else sign) * self._view_()[3]
        self._router_().turn_page(self, page)
        return True

    def _steer_(self, direction: str) -> bool:
        axis, sign = DIRECTIONS[direction]
        return self._scroll_by_(axis, sign * _NOTCH)

    def _reveal_(self, control: Control) -> None:
        if self.follow_focus:
            self.ensure_control_visible(control)

    def _paint_(self, canvas: "Canvas") -> None:
        theme = theme_of(self)
        for axis in (0, 1):
            if bar := self._bar_(axis):
                draw_style(canvas, theme.track_style, bar[0])
                draw_style(canvas, theme.grabber_style, bar[1], 1.2 if self._grip_ else 0.85)
        self._paint_focus_(canvas, theme.focus_color)
