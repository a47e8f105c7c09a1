"""One node that gives every control below its parent a look."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from graftwood.drawing.colors import WHITE, Color, to_rgba
from graftwood.drawing.fonts import FONT_SIZE, find_font
from graftwood.game import runtime_of
from graftwood.nodes.checks import check_fields
from graftwood.nodes.ui.style import StyleBox, check_styles
from graftwood.scene.fields import watched
from graftwood.scene.node import Node

if TYPE_CHECKING:
    from graftwood.scene.tree import SceneTree

T = TypeVar("T")

PANEL = StyleBox("#241f38f2", "#8783ad", corner_radius=4)
BUTTON = StyleBox("#4d4878", "#17132a", corner_radius=3, bevel=0.3)
TRACK = StyleBox("#37324d", "#17132a")
FILL = StyleBox("#6cb04f", corner_radius=0, bevel=0.25)
FOCUS = "#ffd75e"

_COLORS = ("color", "dim_color", "outline", "focus_color", "selection_color")


def _shared(default: T) -> T:
    return watched(default, "_restyle_")


class Theme(Node):
    """The look of all controls below its parent. As an autoload, it is the whole game's.

    A control takes from the nearest theme each value that it leaves at the engine's default. Of
    two with one parent, the later counts.
    """

    font: str = _shared("")
    """As a label's."""
    font_size: int = _shared(FONT_SIZE)
    """As a label's."""
    color: Color = _shared(WHITE)
    """Of text, ticks and arrows."""
    dim_color: Color = _shared("#a29dc4")
    """Of placeholders, and of the titles of closed tabs."""
    outline: Color | None = _shared(None)
    """Of a line around each letter, or None."""
    focus_color: Color | None = _shared(FOCUS)
    """Of the ring around the control that has the focus."""
    selection_color: Color = _shared("#5560c8")
    """Behind selected text."""
    panel_style: StyleBox = _shared(PANEL)
    """Of panels, and of the pages of tabs."""
    button_style: StyleBox = _shared(BUTTON)
    """Of buttons and closed tabs."""
    hover_style: StyleBox | None = _shared(None)
    """Of a button under the mouse. None brightens `button_style`."""
    pressed_style: StyleBox | None = _shared(None)
    """Of a button that is down. None dims `button_style`."""
    track_style: StyleBox = _shared(TRACK)
    """Of the empty part of bars, sliders and scroll bars."""
    fill_style: StyleBox = _shared(FILL)
    """Of their filled part, and of a ticked box."""
    grabber_style: StyleBox = _shared(StyleBox("#b9b4dc", "#17132a", bevel=0.2))
    """Of the handles of sliders and scroll bars."""
    field_style: StyleBox = _shared(StyleBox("#17132a", "#6a6594"))
    """Of text fields and empty boxes."""
    popup_style: StyleBox = _shared(StyleBox("#17132a", "#8783ad", corner_radius=3))
    """Of tooltips and drop-down lists."""
    press_sound: str = ""
    """As a button's."""
    focus_sound: str = ""
    """As a button's."""

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what == "restore":
            self._check_()
        elif what == "enter":
            self._restyle_()
        elif what == "exit" and self._parent_:  # it is still there now
            runtime_of(self.game).requests.append(partial(_restyle, self._parent_))

    def _restyle_(self) -> None:
        if self._inside_ and self._parent_:
            self._check_()
            _restyle(self._parent_)

    def _check_(self) -> None:
        values = type(self)._layout_.values(self)
        Theme._validate_(values)
        check_styles(self.game, *(values[n] for n in Theme._declared_ if n.endswith("_style")))

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        colors = dict.fromkeys(_COLORS, to_rgba)
        check_fields(values, font_size=partial(find_font, None, ""), **colors)


_PLAIN = Theme()


class _Themes:
    def __init__(self, tree: "SceneTree") -> None:
        self._tree, self._listed = tree, list[Theme]()
        self._by_parent: dict[Node | None, Theme] = {}

    def by_parent(self) -> dict[Node | None, Theme]:
        if (themes := self._tree.index.of_type(Theme)) is not self._listed:
            self._listed, self._by_parent = themes, {theme._parent_: theme for theme in themes}
        return self._by_parent


def theme_of(node: Node) -> Theme:
    """The nearest, or else one with the engine's defaults."""
    themes = node._tree_.service(_Themes).by_parent() if node._tree_ else None
    above: Node | None = node
    while themes and above:
        if above in themes:
            return themes[above]
        above = above._parent_
    return _PLAIN


def themed(node: Node, field: str, key: str = "") -> Any:
    """A field's value, or where that is the engine's default, the theme's `key`."""
    own, key = getattr(node, field), key or field
    return getattr(theme_of(node), key) if own == getattr(_PLAIN, key) else own


def _restyle(top: Node) -> None:
    from graftwood.nodes.ui.control import Control

    controls = [n for n in (top, *top.find_children()) if isinstance(n, Control)]
    for control in controls if top._inside_ else ():
        control.queue_redraw()
        control._invalidate_()
    for control in controls if top._inside_ else ():
        if control._dirty_:
            control._lay_out_()
