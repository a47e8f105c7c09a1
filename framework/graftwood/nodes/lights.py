"""Darkness, light and shadow. These nodes only say what there is; the view works out the rest."""

from collections.abc import Mapping
from typing import Any, Literal

from graftwood.drawing.colors import WHITE, Color, to_rgba
from graftwood.nodes.checks import between, check_fields
from graftwood.nodes.node2d import Node2D
from graftwood.scene.vector import Vector2


class CanvasModulate(Node2D):
    """Multiplies all that is drawn in the world, or on its `CanvasLayer`, by `color`.

    This is the light that there is without lamps. Of several, the last that is visible counts.
    """

    color: Color = WHITE

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        check_fields(values, color=to_rgba)


class PointLight2D(Node2D):
    """Lights what is around it in the world, or on its `CanvasLayer`.

    - `enabled`: whether it shines. A hidden light does not.
    - `color`, `energy`: multiplied, they are added to the light there is. Below 0 darkens.
    - `texture`: its shape, centred on it. With none, it fades to nothing at `radius`.
    - `texture_scale`, `offset`: size and move that shape.
    - `shadow_enabled`: whether occluders and solid tiles stop it.
    """

    enabled: bool = True
    color: Color = WHITE
    energy: float = 1.0
    radius: float = 128.0
    texture: str = ""
    texture_scale: float = 1.0
    offset: Vector2 = Vector2()
    shadow_enabled: bool = False

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        size = between(0, 1_000_000)
        check_fields(values, color=to_rgba, radius=size, texture_scale=size)


class LightOccluder2D(Node2D):
    """Casts a shadow from each light that has `shadow_enabled`. It draws nothing itself.

    - `polygon`: its outline, which goes back to the first point if it is `closed`.
    - `cull_mode`: with "disabled" every edge casts a shadow, so its inside is dark. Otherwise,
      edges that run that way round the light cast none. "counter_clockwise" leaves the inside of
      a clockwise polygon lit.
    """

    polygon: list[Vector2] = []
    closed: bool = True
    cull_mode: Literal["disabled", "clockwise", "counter_clockwise"] = "disabled"
