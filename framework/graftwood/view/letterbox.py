"""Where the viewport lies in a window. Drawing and picking both ask here, so they agree."""

from collections.abc import Sequence
from typing import NamedTuple

from graftwood.drawing.transform import Transform
from graftwood.scene.vector import Vector2


class Letterbox(NamedTuple):
    """The largest centred rectangle of the viewport's shape, in the window's real pixels."""

    left: int
    top: int
    width: int
    height: int
    scale: float

    @staticmethod
    def fit(viewport: Sequence[int], window: Sequence[int]) -> "Letterbox":
        scale = min(max(window[0], 1) / viewport[0], max(window[1], 1) / viewport[1])
        width, height = round(viewport[0] * scale), round(viewport[1] * scale)
        return Letterbox((window[0] - width) // 2, (window[1] - height) // 2, width, height, scale)

    @property
    def transform(self) -> Transform:
        """From the viewport to the window, whose origin is its top left."""
        return Transform(self.scale, 0.0, 0.0, self.scale, self.left, self.top)

    def to_viewport(self, x: float, y: float) -> Vector2:
        return Vector2((x - self.left) / self.scale, (y - self.top) / self.scale)
