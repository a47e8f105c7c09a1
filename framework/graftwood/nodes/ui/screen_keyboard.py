"""Keys on the screen, so that a player with only a gamepad can fill in a `LineEdit`."""

from typing import TYPE_CHECKING, Any

from graftwood.nodes.ui import popup
from graftwood.nodes.ui.button import Button
from graftwood.nodes.ui.containers import GridContainer, HBoxContainer, VBoxContainer
from graftwood.nodes.ui.control import Control
from graftwood.scene.input import InputEvent

if TYPE_CHECKING:
    from graftwood.nodes.ui.line_edit import LineEdit

KEYBOARD = "(keyboard)"

_ROWS = ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-")
_COMMANDS = {"Shift": "Aa", "Space": "Space", "Erase": "←", "Done": "OK"}
_BUTTONS = {"pad:x": "Erase", "pad:y": "Space", "pad:start": "Done", "pad:leftstick": "Shift"}


class ScreenKeyboard(Control):
    """Fills the viewport, so that a click beside the keys shuts it."""

    def _line_(self) -> Any:
        return self.get_node("../..")

    def _type_(self, key: Button) -> None:
        self._line_().insert_text_at_caret(key.text)

    def _command_(self, name: str) -> None:
        line = self._line_()
        if name == "Shift":
            for key in self.get_node("Panel/Rows/Keys").get_children():
                key.text = key.text.swapcase()
        elif name == "Space":
            line.insert_text_at_caret(" ")
        elif name == "Erase":
            line._edit_("backspace", False, False)
        else:
            popup.close(line, KEYBOARD)
            line.text_submitted.emit(line.text)

    def _on_key_(self, event: InputEvent) -> None:
        if event.is_action_pressed("cancel"):
            popup.dismiss(self._line_(), KEYBOARD, event)
        elif event.pressed and event.control in _BUTTONS:
            self._router_().swallow(event)
            self._command_(_BUTTONS[event.control])

    def _handle_(self, event: InputEvent) -> None:
        if event.pressed and event.control.startswith("mouse:"):
            popup.dismiss(self._line_(), KEYBOARD, event)


def show_keyboard(line: "LineEdit") -> None:
    screen = ScreenKeyboard(name="Screen", anchor="full_rect", modal=True, mouse_filter="stop")
    panel = screen.add_child(popup.PopupPanel(name="Panel", padding=3))
    rows = panel.add_child(VBoxContainer(name="Rows", separation=1))
    keys = rows.add_child(GridContainer(name="Keys", columns=len(_ROWS[0]), separation=1))
    commands = rows.add_child(HBoxContainer(name="Commands", separation=1))
    for char in "".join(_ROWS):
        key = keys.add_child(Button(name="Key", text=char, width=15, auto_translate=False))
        key.pressed.connect(screen._type_, key)
    for name, text in _COMMANDS.items():
        key = commands.add_child(Button(name=name, text=text, expand=True))
        key.pressed.connect(screen._command_, name)
    commands.get_node("Shift").focus_neighbors = {"left": "../Done"}
    commands.get_node("Done").focus_neighbors = {"right": "../Shift"}
    for key in screen.find_children(Button):
        key.padding = (2.0, 1.0, 1.0, 2.0)
        key.gui_input.connect(screen._on_key_)
    popup.pop_up(line, KEYBOARD, screen)
    popup.put_beside(line, panel)
    keys.get_children()[len(_ROWS[0])].grab_focus()
