"""Turn pyglet's keyboard, mouse and gamepad events into the game's controls."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import pyglet
from pyglet.window import key, mouse

from graftwood.game import runtime_of
from graftwood.nodes.ui.router import Router
from graftwood.scene.control_names import CONTROLS, POSITIONS, names_of
from graftwood.scene.input import DEAD_ZONE, MOTION
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.game import Game

_ALIASES = {
    "return": "enter",
    "num_enter": "enter",
    "quoteleft": "grave",
    **{side + name: name for side in "lr" for name in ("shift", "ctrl", "alt")},
    **dict.fromkeys(("loption", "roption"), "alt"),
    **dict.fromkeys(("lcommand", "rcommand"), "ctrl"),
    # With Num Lock on, X11 still names these keys by what they do with it off.
    **{
        f"num_{name}": f"num_{digit}"
        for digit, name in enumerate(
            (
                "insert",
                "end",
                "down",
                "page_down",
                "left",
                "begin",
                "right",
                "home",
                "up",
                "page_up",
            )
        )
    },
}
_NAMES = {name: name.lower().lstrip("_") for name in vars(key) if name.isupper() or name[0] == "_"}
_KEYS = {
    getattr(key, constant): control
    for constant, name in _NAMES.items()
    if (control := _ALIASES.get(name, name)) in CONTROLS and type(getattr(key, constant)) is int
}
_BUTTONS = {mouse.LEFT: "mouse:left", mouse.MIDDLE: "mouse:middle", mouse.RIGHT: "mouse:right"}


class Controls:
    """Handlers for a window and its gamepads. `locate` takes a mouse position to the viewport.

    `shortcuts` are keys that the window keeps for itself, unless the game binds them to an action.
    While `enabled` is off, as during a replay, the game hears nothing.
    """

    def __init__(self, game: "Game", locate: Callable[[float, float], Vector2]) -> None:
        self.enabled = True
        self.shortcuts: dict[str, Callable[[], object]] = {}
        self.scan_code = 0
        """Of the key whose event is being handled, where the system tells."""
        self.clipboard: Any = None
        """What has the clipboard's text: the pyglet window."""
        self._game, self._locate = game, locate
        self._typed = ""
        self._held: dict[tuple[object, str], float] = {}
        self._pointer: Vector2 | None = None
        self._wheel = 0.0
        self._focused = True
        self._synced: object = runtime_of(game).tree.epoch
        self._manager: Any = None

    @property
    def has_gamepads(self) -> bool:
        """Whether this machine can have any."""
        return self._manager is not None

    def find_gamepads(self) -> None:
        try:
            self._manager = pyglet.input.ControllerManager()
            self._manager.push_handlers(self)
            for controller in self._manager.get_controllers():
                self.on_connect(controller)
        except Exception:  # a container has no input devices to list; the keyboard still works
            self._manager = None

    def flush(self) -> None:
        """End a round of events: send the pointer's last position, and correct what is held.

        A load or a rewind brings back the keys that were down then, which nobody is holding now.
        """
        self._send_pointer()
        self._send_text()
        epoch = runtime_of(self._game).tree.epoch if self.enabled else None
        copied, self._game.input._copied_ = self._game.input._copied_, None
        if copied and self.clipboard and self.enabled and epoch == self._synced:
            self.clipboard.set_clipboard_text(copied)  # but never for a frame that is played again
        if epoch != self._synced:
            self._synced = epoch
            believed = [key for key in self._game.input._held_ if names_of(key)[0] in CONTROLS]
            for control in dict.fromkeys([*believed, *(control for _, control in self._held)]):
                self._send(control)

    def release_all(self, device: object = None) -> None:
        for source, control in list(self._held):
            if device is None or source == device:
                self._set(source, control, 0.0)

    def _set(self, source: object, control: str, strength: float) -> None:
        """`source` tells apart two things with one name, such as the two shift keys."""
        if strength > DEAD_ZONE and self._focused:
            self._held[source, control] = min(strength, 1.0)
        elif self._held.pop((source, control), None) is None:
            return
        self._send_pointer()
        self._send_text()
        self._send(control)

    def _send(self, control: str) -> None:
        if self.enabled:
            strengths = [held for (_, name), held in self._held.items() if name == control]
            self._game.input.feed(control, max(strengths, default=0.0))

    def _send_pointer(self) -> None:
        position, self._pointer = self._pointer, None
        if position is not None and self.enabled and position != self._game.input.mouse_position:
            self._game.input.feed(MOTION, 0.0, position)

    def _send_text(self) -> None:
        typed, self._typed = self._typed, ""
        if typed and self.enabled:
            self._game.input.type_text(typed)

    def _paste(self) -> None:
        """The clipboard is read only for a text field, as what is read goes into recordings."""
        runtime = runtime_of(self._game)
        owner = runtime.tree.service(Router).focus_owner()
        if self.clipboard and self.enabled and owner and owner._takes_text_:
            try:
                text = self.clipboard.get_clipboard_text()
            except UnicodeDecodeError:  # X11 hands over whatever bytes were copied
                text = ""
            self._typed += text
            if not text:
                runtime.problems.notice("The clipboard has no text, or too much to paste")

    # The window

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        name, place = _KEYS.get(symbol, ""), POSITIONS.get(self.scan_code, "")
        if place and (not name or place.isdigit()):  # a Cyrillic letter, or the French "é" on 2
            name = place
        control = f"{name}@{place}" if place and place != name else name
        if name in self.shortcuts and not self._game.input.actions_of(control):
            self.shortcuts[name]()
        elif name:
            self._set(self.scan_code or symbol, control, 1.0)
        chord = modifiers & (key.MOD_ACCEL | key.MOD_ALT | key.MOD_SHIFT)
        if (name, chord) in (("v", key.MOD_ACCEL), ("insert", key.MOD_SHIFT)):
            self._paste()
        return True  # or pyglet would close the window on Escape

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.release_all(self.scan_code or symbol)

    def on_text(self, text: str) -> None:
        self._typed += text.strip("\r")

    def on_mouse_motion(self, x: float, y: float, *rest: object) -> None:
        self._pointer = self._locate(x, y)

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._click(x, y, button, 1.0)

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._click(x, y, button, 0.0)

    def _click(self, x: float, y: float, button: int, strength: float) -> None:
        self._pointer, self._focused = self._locate(x, y), self._focused or bool(strength)
        if button in _BUTTONS:
            self._set(mouse, _BUTTONS[button], strength)

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> None:
        """A touchpad scrolls in fractions, which add up to notches."""
        self._pointer = self._locate(x, y)
        self._wheel += up
        notches = int(self._wheel)
        self._wheel -= notches
        for strength in (1.0, 0.0) * abs(notches):
            self._set(mouse, "wheel:up" if notches > 0 else "wheel:down", strength)

    def on_activate(self) -> None:
        self._focused = True

    def on_deactivate(self) -> None:
        self.release_all()
        self._focused = False

    # Gamepads

    def on_connect(self, controller: Any) -> None:
        try:
            controller.open()
        except (pyglet.input.DeviceException, OSError) as error:
            runtime_of(self._game).problems.notice(
                f"Cannot use the gamepad {controller.name}: {error}"
            )
        else:
            controller.push_handlers(self)

    def on_disconnect(self, controller: Any) -> None:
        controller.remove_handlers(self)
        self.release_all(controller)

    def on_button_press(self, controller: object, name: str) -> None:
        if f"pad:{name}" in CONTROLS:
            self._set(controller, f"pad:{name}", 1.0)

    def on_button_release(self, controller: object, name: str) -> None:
        self._set(controller, f"pad:{name}", 0.0)

    def on_trigger_motion(self, controller: object, name: str, value: float) -> None:
        self._set(controller, f"pad:{name}", value)

    def on_stick_motion(self, controller: object, name: str, vector: Any) -> None:
        side = name.removesuffix("stick")
        self._lean(controller, vector, f"{side}x-", f"{side}x+", f"{side}y-", f"{side}y+")

    def on_dpad_motion(self, controller: object, vector: Any) -> None:
        self._lean(controller, vector, "dpleft", "dpright", "dpup", "dpdown")

    def _lean(self, controller: object, vector: Any, *left_right_up_down: str) -> None:
        x, y = vector  # pyglet's y points up
        for name, strength in zip(left_right_up_down, (-x, x, y, -y), strict=True):
            self._set(controller, f"pad:{name}", strength)
