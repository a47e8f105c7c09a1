"""Make files that are dropped on a window arrive under X11.

pyglet 2.1 raises when the file manager offers three kinds of data or fewer. And the list of files
comes in an event that only its own main loop, which we do not use, is sure to hand on.
"""

# ruff: noqa: SLF001 (pyglet has no public way to either)

from collections.abc import Callable
from ctypes import byref
from typing import Any


def receive_drops(native: Any) -> Callable[[], None]:
    """Returns what to call after each round of events."""
    if not hasattr(native, "_xdnd_atoms"):
        return lambda: None
    from pyglet.libs.x11 import xlib

    with_many_kinds, event = native._event_drag_enter, xlib.XEvent()

    def entered(message: Any) -> None:
        source, flags, *kinds = message.xclient.data.l
        if flags & 1:
            with_many_kinds(message)
        else:
            files = native._xdnd_atoms["text/uri-list"]
            native._xdnd_source, native._xdnd_version = source, flags >> 24
            native._xdnd_format = files if files in kinds else None

    def pump() -> None:
        wanted = native._x_display, native._window, xlib.SelectionNotify
        while xlib.XCheckTypedWindowEvent(*wanted, byref(event)):
            native.dispatch_platform_event(event)

    native._event_drag_enter = entered
    return pump
