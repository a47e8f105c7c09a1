"""Controls that only show something: panels, colours, pictures and bars."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from graftwood.drawing.batch import Batch
from graftwood.drawing.colors import WHITE, Color, to_rgba
from graftwood.drawing.marks import drawn
from graftwood.drawing.pictures import texture_size
from graftwood.nodes.checks import check_fields
from graftwood.nodes.sprite import Box
from graftwood.nodes.ui.anchors import Sides, along, shrunk
from graftwood.nodes.ui.control import Control, MouseFilter, laid_out
from graftwood.nodes.ui.style import StyleBox, check_styles, draw_style
from graftwood.nodes.ui.theme import FILL, PANEL, TRACK, themed

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas

_BAR = (48.0, 8.0)
"""The size of a bar that is given none."""


class Panel(Control):
    """A box drawn in `style`. Clicks on it do not reach what lies behind."""

    mouse_filter: MouseFilter = "stop"
    style: StyleBox = drawn(PANEL)

    def _check_(self) -> None:
        check_styles(self.game, self.style)

    def _style_(self) -> StyleBox:
        style: StyleBox = themed(self, "style", "panel_style")
        return style

    def _paint_(self, canvas: "Canvas") -> None:
        draw_style(canvas, self._style_(), (0, 0, *self.size))


class PanelContainer(Panel):
    """A panel that grows to fit its children, each of which fills it, inside its `padding`."""

    _is_container_: ClassVar[bool] = True

    padding: Sides = 8.0


class ColorRect(Control):
    """A rectangle of one colour, for a backdrop, a fade or a rule."""

    color: Color = drawn(WHITE)
    """The colour that fills it."""

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        check_fields(values, color=to_rgba)

    def _paint_(self, canvas: "Canvas") -> None:
        canvas.draw_rect((0, 0, *self.size), self.color)


class TextureRect(Control):
    """Shows `texture`, or `region` of it. It is as large as that, unless given a size.

    `stretch_mode` says how the picture meets a rectangle of another size: "keep_centered" at
    its own size, "scale" to fill it, "keep_aspect_centered" as large as fits, or "tile".
    """

    texture: str = laid_out("")
    region: Box | None = laid_out(None)
    stretch_mode: Literal["keep_centered", "scale", "keep_aspect_centered", "tile"] = drawn(
        "keep_aspect_centered"
    )
    flip_h: bool = drawn(False)
    """Mirror the picture left to right."""
    flip_v: bool = drawn(False)
    """Mirror the picture top to bottom."""

    def _source_(self) -> Box:
        shown = self.texture and self._tree_
        return self.region or (0, 0, *(texture_size(self.game, self.texture) if shown else (0, 0)))

    def _content_width_(self) -> float:
        width = self._source_()[2]
        return 0.0 if self.width else width

    def _content_height_(self, width: float) -> float:
        return 0.0 if self.height else self._source_()[3]

    def _paint_(self, canvas: "Canvas") -> None:
        x, y, width, height = shrunk((0, 0, *self.size), self.padding)
        _, _, across, down = source = self._source_()
        if not self.texture or min(width, height, across, down) <= 0:
            return
        if self.stretch_mode == "tile":
            canvas.draw_batch(self._tiles_((x, y, width, height), source))
            return
        if self.stretch_mode != "scale":
            zoom = 1 if self.stretch_mode == "keep_centered" else min(width / across, height / down)
            x, width = along(x, width, across * zoom, 0.5)
            y, height = along(y, height, down * zoom, 0.5)
        canvas.draw_texture(
            self.texture,
            (x, y),
            region=source,
            size=(width, height),
            flip_h=self.flip_h,
            flip_v=self.flip_v,
        )

    def _tiles_(self, rect: Box, source: Box) -> Batch:
        (left, top, width, height), (u, v, across, down) = rect, source
        corners = [
            (column * across, row * down)
            for row in range(math.ceil(height / down))
            for column in range(math.ceil(width / across))
        ]
        return Batch(
            self.texture,
            [left + x for x, _ in corners],
            [top + y for _, y in corners],
            region=[(u, v, min(across, width - x), min(down, height - y)) for x, y in corners],
            flip_h=self.flip_h,
            flip_v=self.flip_v,
        )


class ProgressBar(Control):
    """A bar in `style`, filled with `fill_style` as far as `value` is toward `max_value`.

    It is full only at the maximum and empty only at the minimum, so that the last point of
    health still shows. `padding` is the gap around the fill.
    """

    padding: Sides = 1.0

    value: float = drawn(0.0)
    min_value: float = drawn(0.0)
    """The `value` at which it is empty."""
    max_value: float = drawn(100.0)
    show_percentage: bool = laid_out(False)
    """Write how full it is over the bar."""
    style: StyleBox = drawn(TRACK)
    fill_style: StyleBox = drawn(FILL)

    @property
    def ratio(self) -> float:
        """How full it is, from 0 to 1."""
        span = self.max_value - self.min_value
        return min(1.0, max(0.0, (self.value - self.min_value) / span)) if span > 0 else 0.0

    def _content_width_(self) -> float:
        return 0.0 if self.width else _BAR[0] - 2

    def _content_height_(self, width: float) -> float:
        return 11.0 if self.show_percentage else 0.0 if self.height else _BAR[1] - 2

    def _check_(self) -> None:
        check_styles(self.game, self.style, self.fill_style)

    def _paint_(self, canvas: "Canvas") -> None:
        rect, ratio = (0, 0, *self.size), self.ratio
        x, y, width, height = shrunk(rect, self.padding)
        filled = width * ratio if ratio in (0, 1) else max(1, min(round(width * ratio), width - 1))
        draw_style(canvas, themed(self, "style", "track_style"), rect)
        draw_style(canvas, themed(self, "fill_style"), (x, y, filled, height))
        if self.show_percentage:
            text, middle = f"{math.floor(ratio * 100 + 1e-9)}%", (x + width // 2, y + height // 2)
            canvas.draw_text(text, middle, outline="#17132a", align="center", valign="center")
