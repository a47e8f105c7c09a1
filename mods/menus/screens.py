"""Screens lie over the game, one on another, and pause it for as long as any is open."""

from collections.abc import Callable
from typing import Any

from graftwood import (
    Button,
    Callback,
    CanvasLayer,
    ColorRect,
    Control,
    Game,
    Label,
    LineEdit,
    PauseLock,
)

ROOMY = (460, 280)
"""The most that a screen's frame takes, in its own pixels."""


def zoom_of(game: Game) -> int:
    """Menus are enlarged where the game's pixels are small."""
    width, height = game.config.viewport
    return max(1, min(width // 400, height // 300))


def fit(control: Control) -> None:
    """Make a control fill the viewport, at the size of the menus' pixels."""
    (width, height), zoom = control.game.config.viewport, zoom_of(control.game)
    control.width, control.height = width / zoom, height / zoom
    control.scale_x = control.scale_y = zoom


class Screen(ColorRect):
    """A frame with a heading, a body and a Back button. See scenes/screen.toml."""

    heading: str = ""
    roomy: bool = True
    """Take all the room that there is. Otherwise the frame is as small as its content."""
    is_dialog: bool = False
    """The screen under it shows through."""
    needs: str = ""
    """The mod that its scene is from. It closes when that goes."""

    color = "#100d1cb0"
    modal = True
    autofocus = True

    def _ready(self) -> None:
        fit(self)
        if self.heading:
            self.get_node("Frame/Rows/Heading", Label).text = self.heading
        if self.roomy:
            frame = self.get_node("Frame", Control)
            frame.width = min(self.width - 8, ROOMY[0])
            frame.height = min(self.height - 8, ROOMY[1])

    def say(self, text: str) -> None:
        """Show a line beside the Back button."""
        self.get_node("Frame/Rows/Foot/Status", Label).text = text

    def close(self) -> None:
        self.game.autoload(Menus).close(self)

    def add_choice(self, text: str, action: Callable[..., Any], *args: Any) -> "Screen":
        """Add a button that closes this, and then calls `action`."""
        foot = self.get_node("Frame/Rows/Foot")
        choice = foot.add_child(Button(name=text.replace("/", " "), text=text))
        foot.move_child(choice, -2)
        choice.pressed.connect(self.choose, Callback.of(action, *args))
        self.get_node("Frame/Rows/Foot/Back", Button).text = "Cancel"
        return self

    def choose(self, action: Callback) -> None:
        self.close()
        self.game.call(action)


class NameField(LineEdit):
    action: Callback | None = None

    width = 200
    max_length = 40
    select_all_on_focus = True
    margin = (0, 0, 0, 4)

    def submit(self, text: str) -> None:
        self.game.autoload(Menus).close(self.find_parent(Screen))
        self.answer()

    def answer(self) -> None:
        if self.action:
            self.game.call(self.action, self.text)


class Menus(CanvasLayer):
    """The open screens, of which the last has the player's attention."""

    layer = 100
    process_mode = "always"

    lock: PauseLock | None = None
    """None while no screen is open."""

    @property
    def screens(self) -> list[Screen]:
        return [s for s in self.get_children(Screen) if not s.is_queued_for_deletion()]

    def open(self, scene: str, **fields: Any) -> Any:
        """Show a scene that is an instance of "menus:screen", with these fields set."""
        screen = self.add_child(self.game.instantiate(scene, **fields))
        self.lock = self.lock or self.add_child(PauseLock())
        screen.needs = scene.rpartition(":")[0]
        self._arrange()
        return screen

    def ask(self, heading: str, text: str) -> Screen:
        """Show a dialog. `text` is shown as it is, so translate it first."""
        dialog: Screen = self.open("menus:dialog", heading=heading)
        label = dialog.get_node("Frame/Rows/Body/Scroll/Text", Label)
        scroll = dialog.get_node("Frame/Rows/Body/Scroll")
        scroll.width, scroll.height = min(dialog.width - 32, 280), 1
        label.text = text
        needed = label.size.y + 2 * scroll.padding
        scroll.height = min(needed, dialog.height - 80)
        scroll.focus_mode = "all" if needed > scroll.height else "none"
        return dialog

    def ask_name(self, heading: str, name: str, action: Callable[..., Any], *args: Any) -> None:
        """Have the player type a name, and call `action` with it and then `args`."""
        dialog: Screen = self.open("menus:dialog", heading=heading)
        body = dialog.get_node("Frame/Rows/Body")
        body.get_node("Scroll").visible = False
        field = NameField(name="Name", text=name, action=Callback.of(action, *args))
        body.add_child(field).grab_focus()
        field.text_submitted.connect(field.submit)
        dialog.add_choice(self.game.tr("OK"), field.answer)

    def close(self, screen: Screen | None = None) -> None:
        """Close one screen, or all of them."""
        for each in [screen] if screen else self.screens:
            each.visible = False
            each.queue_free()
        self._arrange()

    def _process(self, dt: float) -> None:
        if self.lock:
            for screen in self.screens:
                if screen.needs and screen.needs not in self.game.mods:
                    self.close(screen)
            self._arrange()

    def _arrange(self) -> None:
        """A screen shows through a dialog, but not through another screen."""
        is_covered = False
        for screen in reversed(self.screens):
            screen.modulate = "#ffffff00" if is_covered else "#ffffff"
            is_covered |= not screen.is_dialog
        if not self.screens and self.lock:
            self.remove_child(self.lock)
            self.lock.queue_free()
            self.lock = None
        elif self.screens and not self.game.paused:
            self.game.paused = True
