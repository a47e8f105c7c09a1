"""A layer of the picture that the camera does not move."""

from graftwood.scene.fields import watched
from graftwood.scene.node import Node


class CanvasLayer(Node):
    """Draws all below it in viewport pixels, for a HUD, a menu or a backdrop.

    Layers are drawn from the lowest `layer` to the highest. The world is layer 0, so a
    negative one lies behind it.
    """

    layer: int = watched(1, "_reschedule_")
    visible: bool = watched(True, "_reschedule_")
    """While it is off, nothing below the layer is drawn."""
