"""The look of a box: flat colours with pixel corners, or a nine-slice picture."""

import math
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.colors import WHITE, Color, Rgba, to_rgba
from graftwood.nodes.sprite import Box
from graftwood.nodes.ui.anchors import Sides, sides

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas
    from graftwood.game import Game


@dataclass(frozen=True)
class StyleBox:
    """How a panel, a button or a bar is drawn. With a `texture`, only `color` also applies.

    - `color`: the fill, or the tint of the texture.
    - `bevel`: from 0 to 1, how much lighter the top edge is, and how much darker the bottom.
    - `patch_margin`: the texture's edges that are not stretched: one number, or left, top,
      right and bottom.
    """

    color: Color = WHITE
    border_color: Color | None = None
    """The colour of its edge."""
    border_width: int = 1
    """The width of its edge, in pixels."""
    corner_radius: int = 2
    """How many pixels are rounded off each corner."""
    bevel: float = 0.0
    texture: str = ""
    patch_margin: Sides = 0.0

    def __post_init__(self) -> None:
        to_rgba(self.color)
        to_rgba(self.border_color or WHITE)
        sides(self.patch_margin)


def check_styles(game: "Game", *styles: StyleBox | None) -> None:
    """Find now what drawing would, so that a game with no window reports it too."""
    for style in styles:
        if not isinstance(style, StyleBox | None):
            raise GraftwoodError(f"a style must be a StyleBox(...), not {style!r}.")
        if style and style.texture:
            game.assets.image(style.texture)


def draw_style(canvas: "Canvas", style: StyleBox, rect: Box, light: float = 1.0) -> None:
    """`light` brightens or dims the whole box."""
    x, y, width, height = rect
    if width <= 0 or height <= 0:
        return
    fill = lit(style.color, light)
    if style.texture:
        canvas.draw_nine_patch(style.texture, rect, sides(style.patch_margin), color=fill)
        return
    edge = max(0, style.border_width) if style.border_color else 0
    border = to_rgba(style.border_color or WHITE)
    radius = int(max(0, min(style.corner_radius, width / 2, height / 2)))
    inner = (x + edge, y + edge, width - 2 * edge, height - 2 * edge)

    def row(top: float) -> tuple[float, float | None, float]:
        """How far in the border and the fill start on a row, and how light the fill is."""
        depth = min(top, max(0.0, height - 1 - top))
        if depth < edge or inner[2] <= 0:
            return _inset(radius, depth), None, 1.0
        bevel = 0.0 if depth >= edge + 1 else style.bevel if top < height / 2 else -style.bevel
        outer = _inset(radius, depth)
        beside = _inset(radius, depth - edge) if edge else outer
        return outer, max(beside, outer + edge), 1 + bevel

    # Border and fill never overlap, so that a translucent box is even.
    top = 0.0
    for (outer, start, shade), rows in groupby(map(row, range(math.ceil(height)))):
        down = min(len(list(rows)), height - top)
        if start is None or 2 * start >= width:
            canvas.draw_rect(
                (x + outer, y + top, width - 2 * outer, down), border if edge else fill
            )
        else:
            canvas.draw_rect((x + start, y + top, width - 2 * start, down), lit(fill, shade))
            for left in (outer, width - start) if edge else ():
                canvas.draw_rect((x + left, y + top, start - outer, down), border)
        top += down


def _inset(radius: int, depth: float) -> float:
    """How far a round corner cuts into the row that lies `depth` rows from the edge."""
    if depth >= radius:
        return 0
    return round(radius - math.sqrt(radius**2 - (radius - depth - 0.5) ** 2))


def lit(color: Color, light: float) -> Rgba:
    red, green, blue, alpha = to_rgba(color)
    return red * light, green * light, blue * light, alpha
