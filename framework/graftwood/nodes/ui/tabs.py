"""Pages, of which a row of tabs shows one at a time."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, Literal

from graftwood.drawing.text import measure_text
from graftwood.nodes.sprite import Box
from graftwood.nodes.ui.anchors import Sides, shrunk
from graftwood.nodes.ui.control import Control, MouseFilter, laid_out
from graftwood.nodes.ui.navigation import DIRECTIONS
from graftwood.nodes.ui.router import is_click
from graftwood.nodes.ui.style import draw_style
from graftwood.nodes.ui.theme import theme_of
from graftwood.scene.branches import ancestors
from graftwood.scene.fields import watched
from graftwood.scene.input import InputEvent
from graftwood.scene.node import Node
from graftwood.scene.signals import Signal

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas

_SIDE, _ABOVE_AND_BELOW, _GAP = 7, 7, 2
_SHOULDERS = {"pad:leftshoulder": -1, "pad:rightshoulder": 1}


class TabContainer(Control):
    """Each child control is a page. It sets their `visible`, and is as large as the largest.

    A click turns the page. So do left and right while the tabs have the focus, and Ctrl+Tab or
    the gamepad's shoulder buttons from anywhere inside.
    """

    _is_container_: ClassVar[bool] = True

    padding: Sides = 6.0
    mouse_filter: MouseFilter = "stop"
    focus_mode: Literal["none", "all"] = "all"

    current_tab: int = watched(0, "_turn_")
    """The index of the page that shows. Past the last, the last shows."""
    titles: tuple[str, ...] = laid_out(())
    """What the tabs say, in order. A page that has none goes by its name."""

    tab_changed = Signal()
    """Emitted with `current_tab` when the player turns the page."""

    def get_current_tab_control(self) -> Control | None:
        """The page that shows, or None if there are none."""
        pages = self._contained_()
        return pages[self._index_()] if pages else None

    def _contained_(self) -> list[Control]:
        return self.get_children(Control)

    def _index_(self) -> int:
        return max(0, min(self.current_tab, len(self._contained_()) - 1))

    def _turn_(self) -> None:
        shown = self.get_current_tab_control()
        for page in self._contained_():
            page.visible = page is shown
        self._reshaped_()

    def _attach_(self, child: Node) -> None:
        if isinstance(child, Control) and child._parent_ is None:
            child.visible = len(self._contained_()) == self.current_tab
        super()._attach_(child)

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        super()._notify_(what)
        if what in ("enter", "restore"):
            self._turn_()

    def _reschedule_(self) -> None:
        super()._reschedule_()
        self._turn_()

    def _lost_child_(self) -> None:
        self._turn_()

    def _advance_(self, dt: float) -> None:
        """A page that is added or shown by hand can leave another showing too."""
        super()._advance_(dt)
        shown = self.get_current_tab_control()
        if any(page.visible != (page is shown) for page in self._contained_()):
            self._turn_()

    # Layout

    def _tabs_(self) -> list[tuple[str, Box]]:
        theme, tabs, x = theme_of(self), [], 3.0
        game = self._tree_.game if self._tree_ else None
        for index, page in enumerate(self._contained_()):
            title = self._tr_(self.titles[index] if index < len(self.titles) else page.name)
            size = measure_text(title, font=theme.font, font_size=theme.font_size, game=game).size
            box = (x, 0.0, size.x // 1 + 2 * _SIDE, size.y + _ABOVE_AND_BELOW)
            tabs.append((title, box))
            x += box[2] + _GAP
        return tabs

    def _face_box_(self) -> Box:
        """The whole row, so that the focus comes to it from anywhere on the page."""
        return 0, 0, self.size.x, self._bar_height_()

    def _bar_height_(self) -> float:
        return max((box[3] for _, box in self._tabs_()), default=0.0)

    def _content_width_(self) -> float:
        return max([super()._content_width_(), *(box[0] + box[2] for _, box in self._tabs_())])

    def _content_height_(self, width: float) -> float:
        return super()._content_height_(width) + self._bar_height_()

    def _rooms_(self, inner: Box) -> Iterable[tuple[Control, Box]]:
        self.queue_redraw()
        return super()._rooms_(shrunk(inner, (0, self._bar_height_(), 0, 0)))

    # Input

    def _choose_(self, index: int) -> None:
        if index != self._index_():
            owner = self._router_().focus_owner()
            was_inside = owner and self in ancestors(owner)
            self.current_tab = index
            if was_inside and self.focus_mode == "all":
                self.grab_focus()
            if sound := theme_of(self).focus_sound:
                self.game.play_sound(sound)
            self.tab_changed.emit(index)

    def _step_(self, sign: int) -> bool:
        if count := len(self._contained_()):
            self._choose_((self._index_() + sign) % count)
        return count > 1

    def _handle_(self, event: InputEvent) -> None:
        if is_click(event) and event.pressed:
            x, y = self.from_screen(event.position)
            for index, (_, (left, _, width, height)) in enumerate(self._tabs_()):
                if left <= x < left + width and y < height:
                    self._choose_(index)

    def _steer_(self, direction: str) -> bool:
        axis, sign = DIRECTIONS[direction]
        return axis == 0 and self._step_(sign)

    def _bubbled_(self, event: InputEvent) -> bool:
        if event.control == "tab" and event.ctrl_pressed:
            return self._step_(-1 if event.shift_pressed else 1)
        return event.control in _SHOULDERS and self._step_(_SHOULDERS[event.control])

    def _paint_(self, canvas: "Canvas") -> None:
        theme, top = theme_of(self), self._bar_height_()
        draw_style(canvas, theme.panel_style, (0, top, self.size.x, self.size.y - top))
        for index, (title, box) in enumerate(self._tabs_()):
            is_open = index == self._index_()
            x, y, width, height = box = shrunk(
                box, (0, 0 if is_open else 2, 0, -1 if is_open else 0)
            )
            draw_style(canvas, theme.button_style, box, 1.2 if is_open else 0.65)
            canvas.draw_text(
                title,
                (x + width // 2, y + (height - 1) // 2),
                theme.color if is_open else theme.dim_color,
                font=theme.font,
                font_size=theme.font_size,
                outline=theme.outline,
                align="center",
                valign="center",
            )
            if is_open:
                self._paint_focus_(canvas, theme.focus_color, box)
