"""Buttons that hold a choice: a box to tick, and a list that drops down."""

from typing import TYPE_CHECKING

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.marks import drawn
from graftwood.drawing.text import Align
from graftwood.nodes.ui import popup
from graftwood.nodes.ui.anchors import Sides, shrunk
from graftwood.nodes.ui.button import Button
from graftwood.nodes.ui.containers import VBoxContainer
from graftwood.nodes.ui.control import Control, laid_out
from graftwood.nodes.ui.picking import screen_box
from graftwood.nodes.ui.router import is_click
from graftwood.nodes.ui.scroll import ScrollContainer
from graftwood.nodes.ui.style import StyleBox, draw_style, lit
from graftwood.nodes.ui.theme import theme_of, themed
from graftwood.scene.input import InputEvent
from graftwood.scene.signals import Signal
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas

_BOX = 11
_TICK = ((2, 5), (3, 6), (4, 7), (5, 6), (6, 5), (7, 4), (8, 3))
_ARROW = 7
_LIST = "(list)"
_MOST_ROWS = 8


class CheckBox(Button):
    """A box that a press ticks or clears. `button_pressed` says which, and it emits `toggled`."""

    padding: Sides = (2.0, 2.0, 3.0, 2.0)
    toggle_mode: bool = True
    align: Align = "left"

    def _icon_size_(self) -> Vector2:
        return Vector2(_BOX + 1, _BOX)

    def _is_sunk_(self) -> bool:
        return False

    def _paint_box_(self, canvas: "Canvas", style: StyleBox, light: float) -> None:
        """Only the little box is drawn."""

    def _paint_icon_(self, canvas: "Canvas", x: float, y: float, light: float) -> None:
        theme, box = theme_of(self), (x, y, _BOX, _BOX)
        glow = 1.25 if self._hovered_ and not self.disabled else light
        draw_style(canvas, theme.field_style, box, glow)
        if self.button_pressed:
            draw_style(canvas, theme.fill_style, shrunk(box, 1), glow)
            for across, down in _TICK:
                canvas.draw_rect((x + across, y + down - 1, 1, 2), lit(theme.color, light))


class OptionRow(Button):
    """One line of an open list."""

    padding: Sides = (5.0, 1.0, 5.0, 2.0)
    align: Align = "left"

    def _paint_box_(self, canvas: "Canvas", style: StyleBox, light: float) -> None:
        if self._focused_:
            super()._paint_box_(canvas, style, light)


class OptionButton(Button):
    """Shows one of `items`. A press drops down the list, and "cancel" or a click away shuts it."""

    padding: Sides = (6.0, 3.0, 16.0, 4.0)
    align: Align = "left"

    items: tuple[str, ...] = laid_out(())
    """The choices. It is as wide as the widest."""
    selected: int = drawn(0)
    """The index of the one shown. While it is no index of `items`, such as -1, `text` shows."""

    item_selected = Signal()
    """Emitted with `selected` when the player picks another item."""

    def add_item(self, text: str) -> None:
        """Put one more choice at the end."""
        self.items = (*self.items, text)

    def get_selected_text(self) -> str:
        """The chosen one of `items`, untranslated. It is empty if none is chosen."""
        return self.items[self.selected] if 0 <= self.selected < len(self.items) else ""

    def is_open(self) -> bool:
        """Whether its list is showing."""
        return _LIST in self._children_

    def _caption_(self) -> str:
        return self._tr_(self.get_selected_text() or self.text)

    def _content_width_(self) -> float:
        texts = () if self._clip_text_ else (*self.items, self.text)
        widest = max((self._measured_(self._tr_(text)).size.x for text in texts), default=0.0)
        return widest + self._face_()[2] - self._face_()[1].x

    def _content_height_(self, width: float) -> float:
        return max(self._font_().line_height, super()._content_height_(width))

    def _check_(self) -> None:
        super()._check_()
        if isinstance(self.items, str):
            raise GraftwoodError(f'"items" is a list of texts. Write ["{self.items:.20}"].')

    def _activate_(self) -> None:
        super()._activate_()
        if not self.items or self.is_open() or not self._inside_:
            return
        rows = VBoxContainer(name="Rows", separation=0)
        for index, text in enumerate(self.items):
            row = OptionRow(name=str(index), text=text, auto_translate=self._auto_translate_)
            row.font, row.font_size, row.clip_text = self.font, self.font_size, self._clip_text_
            rows.add_child(row).pressed.connect(self._choose_, index)
            row.gui_input.connect(self._cancel_on_)
        screen = Control(name="Screen", anchor="full_rect", modal=True, mouse_filter="stop")
        screen.gui_input.connect(self._shut_on_click_)
        panel = screen.add_child(popup.PopupPanel(name="Panel", padding=1))
        view = panel.add_child(ScrollContainer(name="View", vertical_scroll_mode="disabled"))
        view.add_child(rows)
        popup.pop_up(self, _LIST, screen)
        panel.width = screen_box(self, {})[2]
        most = min(rows.size.y * _MOST_ROWS / len(self.items), self.game.config.viewport[1] - 4)
        if rows.size.y > most:
            view.vertical_scroll_mode, view.height = "auto", most + 2
        popup.put_beside(self, panel)
        rows.get_children()[self.selected if self.get_selected_text() else 0].grab_focus()

    def _choose_(self, index: int) -> None:
        popup.close(self, _LIST)
        if index != self.selected and index < len(self.items):
            self.selected = index
            self.item_selected.emit(index)

    def _cancel_on_(self, event: InputEvent) -> None:
        if event.is_action_pressed("cancel"):
            popup.dismiss(self, _LIST, event)

    def _shut_on_click_(self, event: InputEvent) -> None:
        if event.pressed and (is_click(event) or event.control.startswith("mouse:")):
            popup.dismiss(self, _LIST, event)

    def _close_popups_(self) -> None:
        super()._close_popups_()
        popup.close(self, _LIST)

    def _is_busy_(self) -> bool:
        return super()._is_busy_() or self.is_open()

    def _paint_(self, canvas: "Canvas") -> None:
        super()._paint_(canvas)
        x, y = self.size.x - _ARROW - 5, self.size.y // 2 - 2 + self._is_sunk_()
        color = lit(themed(self, "color"), 0.55 if self.disabled else 1.0)
        for row in range(4):
            canvas.draw_rect((x + row, y + row, _ARROW - 2 * row, 1), color)
