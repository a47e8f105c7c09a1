"""A node that shows a texture."""

from typing import TYPE_CHECKING

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.marks import drawn
from graftwood.drawing.pictures import texture_size
from graftwood.nodes.node2d import Node2D
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas

Box = tuple[float, float, float, float]


def frame_region(sheet: Box, hframes: int, vframes: int, frame: int) -> Box:
    """One cell of a sheet, counted along its rows. Counting goes round past the last."""
    if hframes < 1 or vframes < 1:
        raise GraftwoodError(f"hframes and vframes must be 1 or more, not {hframes}, {vframes}.")
    x, y, width, height = sheet
    width, height = width / hframes, height / vframes
    return x + frame % hframes * width, y + frame // hframes % vframes * height, width, height


class Sprite(Node2D):
    """Shows `texture`, a file named "mod:path.png".

    - `centered`: the node's position is the picture's centre, and otherwise its top left.
    - `offset`: moves the picture, but not the node or its children.
    - `flip_h`, `flip_v`: mirror the picture in place.
    - `region`: x, y, width and height of the part to show; None for all.
    - `hframes`, `vframes`: cut that into a grid, of which cell `frame` is shown.
    """

    texture: str = drawn("")
    centered: bool = drawn(True)
    offset: Vector2 = drawn(Vector2())
    flip_h: bool = drawn(False)
    flip_v: bool = drawn(False)
    region: Box | None = drawn(None)
    hframes: int = drawn(1)
    vframes: int = drawn(1)
    frame: int = drawn(0)

    def get_rect(self) -> Box:
        """x, y, width and height of the picture, in the node's own coordinates."""
        size = texture_size(self.game, self.texture) if self.texture else (0, 0)
        return self._boxes_(*size)[0]

    def _boxes_(self, across: float, down: float) -> tuple[Box, Box]:
        """Where the picture goes, and where in the texture it comes from."""
        region = self.region or (0, 0, across, down)
        if self.hframes != 1 or self.vframes != 1:
            region = frame_region(region, self.hframes, self.vframes, int(self.frame))
        (x, y), (_, _, width, height) = self.offset, region
        if self.centered:
            x, y = x - width / 2, y - height / 2
        return (x, y, width, height), region

    def _paint_(self, canvas: "Canvas") -> None:
        if texture := self.texture:
            rect, region = self._boxes_(*canvas.get_texture_size(texture))
            canvas.draw_texture(
                texture, rect[:2], region=region, flip_h=self.flip_h, flip_v=self.flip_v
            )
