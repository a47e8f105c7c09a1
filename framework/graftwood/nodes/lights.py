"""Darkness, light and shadow. These nodes only say what there is; the view works out the rest."""

from collections.abc import Mapping
from typing import Any, Literal

from graftwood.drawing.colors import WHITE, Color, to_rgba
from graftwood.nodes.checks import between, check_fields
from graftwood.nodes.node2d import Node2D
from graftwood.scene.vector import Vector2

_SIZE = between(0, 1_000_000)


class CanvasModulate(Node2D):
    """Multiplies all that is drawn in the world, or on its `CanvasLayer`, by `color`.

    This is the light that there is without lamps. Of several, the last that is visible counts.
    """

    color: Color = WHITE

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        check_fields(values, color=to_rgba)


class BaseLight(Node2D):
    """What `PointLight2D` and `DirectionalLight2D` share.

    - `enabled`: whether it shines. A hidden light does not.
    - `color`, `energy`: multiplied, they are added to the light there is. Below 0 darkens.
    - `shadow_enabled`: whether occluders and solid tiles stop it.
    - `shadow_filter`: softens the edges of its shadows, in 5 or 13 steps.
    - `shadow_filter_smooth`: from 0 to 64, how wide those steps are.
    """

    enabled: bool = True
    color: Color = WHITE
    energy: float = 1.0
    shadow_enabled: bool = False
    shadow_filter: Literal["none", "pcf5", "pcf13"] = "none"
    shadow_filter_smooth: float = 0.0

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        check_fields(values, color=to_rgba, shadow_filter_smooth=between(0, 64))


class PointLight2D(BaseLight):
    """Lights what is around it in the world, or on its `CanvasLayer`.

    - `enabled`, `color`, `energy` and the `shadow_` fields are those of every light.
    - `texture`: its shape, centred on it. With none, it fades to nothing at `radius`.
    - `texture_scale`, `offset`: size and move that shape.
    - `height`: how many pixels above the picture it hangs. Only normal maps show that.
    """

    radius: float = 128.0
    texture: str = ""
    texture_scale: float = 1.0
    offset: Vector2 = Vector2()
    height: float = 0.0

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        check_fields(values, radius=_SIZE, texture_scale=_SIZE, height=_SIZE)


class DirectionalLight2D(BaseLight):
    """Lights all of the world, or of its `CanvasLayer`, as the sun does: down its own y axis.

    - `height`: from 0, along the picture, to 1, straight onto it. Only normal maps show that.
    - `max_distance`: what is this many pixels outside the view casts no shadow into it.
    """

    height: float = 0.0
    max_distance: float = 10_000.0

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        check_fields(values, height=between(0, 1), max_distance=_SIZE)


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
