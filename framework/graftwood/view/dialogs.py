"""The system's own message box, which needs no OpenGL. SDL has one, and tcod carries SDL."""

from collections.abc import Sequence
from typing import Any


def ask(title: str, text: str, buttons: Sequence[str] = ("Close",)) -> int | None:
    """The place of the button that was pressed. Enter presses the first, and Escape the last.

    None if the box was closed in another way, or there is no display.
    """
    import tcod.cffi

    ffi: Any = tcod.cffi.ffi
    sdl: Any = tcod.cffi.lib
    texts = [ffi.new("char[]", each.encode(errors="replace")) for each in (title, text, *buttons)]
    row = ffi.new("SDL_MessageBoxButtonData[]", [(0, n, each) for n, each in enumerate(texts[2:])])
    row[0].flags |= sdl.SDL_MESSAGEBOX_BUTTON_RETURNKEY_DEFAULT
    row[len(buttons) - 1].flags |= sdl.SDL_MESSAGEBOX_BUTTON_ESCAPEKEY_DEFAULT
    flags = sdl.SDL_MESSAGEBOX_WARNING | sdl.SDL_MESSAGEBOX_BUTTONS_LEFT_TO_RIGHT
    box = ffi.new("SDL_MessageBoxData *", (flags, ffi.NULL, *texts[:2], len(buttons), row))
    pressed = ffi.new("int *", -1)
    return pressed[0] if sdl.SDL_ShowMessageBox(box, pressed) and pressed[0] >= 0 else None
