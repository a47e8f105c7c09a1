"""Learn which physical key an event is about. pyglet gives only a symbol, which Shift and the
layout change, so this listens just before pyglet's own handlers.

macOS needs nothing: there pyglet's symbols go by position already.
"""

import ctypes
import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from pyglet.window import key

if TYPE_CHECKING:
    from graftwood.view.controls import Controls

_X11_OFFSET = 8
"""An X11 key code is the scan code and this."""

_LEVELS = 0b1000_0011
"""The bits of an X11 event's state for AltGr, Caps Lock and Shift."""

_WINDOWS_KEY_MESSAGES = (0x100, 0x101, 0x104, 0x105)


def follow_scan_codes(native: Any, controls: "Controls") -> None:
    """Keep `controls.scan_code` at the key whose event is being handled."""
    if hasattr(native, "_event_text_symbol"):
        _follow_x11(native, controls)
    elif sys.platform == "win32":
        handlers = native._event_handlers  # noqa: SLF001
        for message in _WINDOWS_KEY_MESSAGES:
            handlers[message] = partial(_on_windows_key, controls, handlers[message])


def _on_windows_key(
    controls: "Controls", handler: Callable[..., Any], message: int, word: int, details: int
) -> Any:
    controls.scan_code = details >> 16 & 0x1FF  # with the bit that sets the media keys apart
    try:
        return handler(message, word, details)
    finally:
        controls.scan_code = 0  # Shift comes by another message


def _follow_x11(native: Any, controls: "Controls") -> None:
    """A key gets the symbol that it has without Shift, and keeps that until it is let go.

    Otherwise "!" goes down and "1" comes up, and pyglet takes every later "!" for a repeat.
    """
    from pyglet.libs.x11 import xlib

    read, down = native._event_text_symbol, dict[int, int]()  # noqa: SLF001

    def unshifted(event: Any) -> int:
        plain, symbol = xlib.XKeyEvent.from_buffer_copy(event), xlib.KeySym()
        plain.state &= ~_LEVELS
        xlib.XLookupString(plain, ctypes.create_string_buffer(8), 7, ctypes.byref(symbol), None)
        return int(symbol.value)

    def text_and_symbol(event: Any) -> tuple[str | None, int | None]:
        code, plain = event.xkey.keycode, unshifted(event.xkey)
        text, symbol = read(event)
        if not code or not symbol:  # what an input method composed
            return text, symbol
        controls.scan_code = code - _X11_OFFSET
        if key.symbol_string(plain).isdigit():  # pyglet has no name for it
            plain = key.user_key(code)
        if event.type == xlib.KeyPress:
            return text, down.setdefault(code, plain)
        return text, down.pop(code, plain)

    def on_deactivate() -> None:  # the releases will go to another window
        down.clear()
        native.pressed_keys.clear()

    native._event_text_symbol = text_and_symbol  # noqa: SLF001
    native.push_handlers(on_deactivate)
