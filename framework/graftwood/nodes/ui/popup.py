"""What floats over the interface for a while: tooltips, drop-down lists and the keyboard.

Each is ordinary controls on a layer of their own, so it is saved, rewound and themed as they are.
"""

from typing import ClassVar

from graftwood.nodes.canvas_layer import CanvasLayer
from graftwood.nodes.ui.control import Control
from graftwood.nodes.ui.label import Label
from graftwood.nodes.ui.picking import screen_box
from graftwood.nodes.ui.style import StyleBox
from graftwood.nodes.ui.theme import theme_of
from graftwood.nodes.ui.widgets import PanelContainer
from graftwood.scene.input import InputEvent

TOOLTIP = "(tooltip)"
_GAP = 2
_TIP_WIDTH = 22
"""In font sizes."""


class PopupLayer(CanvasLayer):
    _internal_: ClassVar[bool] = True

    layer: int = 1000


class PopupPanel(PanelContainer):
    def _style_(self) -> StyleBox:
        return theme_of(self).popup_style


def pop_up(owner: Control, name: str, content: Control) -> None:
    layer = PopupLayer(name=name)
    layer.add_child(content)
    for node in (layer, *layer.find_children()):
        node._is_part_ = True
    owner.add_child(layer)


def put_beside(owner: Control, panel: Control) -> None:
    """Under its owner, or else over it, and always in the viewport."""
    left, top, _, height = screen_box(owner, {})
    (across, down), size = owner.game.config.viewport, panel.size
    y = top + height + _GAP
    if y + size.y > down:
        y = top - _GAP - size.y if top >= size.y + _GAP else down - size.y
    panel.position = round(max(0, min(left, across - size.x))), round(max(0, y))


def show_tooltip(owner: Control) -> None:
    panel = PopupPanel(name="Panel", mouse_filter="ignore", padding=(4, 2, 4, 3))
    label = panel.add_child(Label(text=owner._tooltip_text_, auto_translate=owner._auto_translate_))
    pop_up(owner, TOOLTIP, panel)
    label.wrap_width = min(
        _TIP_WIDTH * theme_of(owner).font_size, owner.game.config.viewport[0] - 8
    )
    put_beside(owner, panel)


def dismiss(owner: Control, name: str, press: InputEvent) -> None:
    """Close it, and let nothing else act on the press that did."""
    owner._router_().swallow(press)
    close(owner, name)


def close(owner: Control, name: str) -> None:
    if (layer := owner._children_.get(name)) and owner._tree_:
        owner._tree_.free(layer)
