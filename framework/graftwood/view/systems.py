"""What a window needs on one system and not on another.

The parts for macOS follow pyglet's own source, and have not been run on a Mac.
"""

import ctypes
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from graftwood.base.problems import GraftwoodError, log
from graftwood.toolkit.icon import ICON_FILE, read_icon

IS_MAC = sys.platform == "darwin"


def adapt(native: Any, folder: Path) -> None:
    """Call it once the window is open."""
    if (folder / ICON_FILE).exists():
        _set_icon(native, folder / ICON_FILE)
    if sys.platform == "win32":
        _fit_screen(native)
    elif sys.platform == "darwin":
        _quit_by_closing()


def _set_icon(native: Any, file: Path) -> None:
    from pyglet.image import ImageData

    try:
        icon = read_icon(file, 64)
    except GraftwoodError as error:
        log.warning("%s", error)
    else:
        native.set_icon(ImageData(64, 64, "RGBA", icon.tobytes(), -4 * 64))


def _fit_screen(native: Any) -> None:
    """At 200%, a window of 1280 by 720 would be larger than many a laptop's screen."""
    (width, height), screen = native.get_size(), native.screen
    share = 0.9 * min(screen.width / width, screen.height / height)
    if native.scale > 1 and share < 1:
        native.set_size(int(width * share / native.scale), int(height * share / native.scale))
        native.set_location(screen.x + screen.width // 20, screen.y + screen.height // 20)


def _quit_by_closing() -> None:
    """Cmd-Q would end the process on the spot, with nothing written. Make it close the window."""
    from pyglet.libs.darwin import cocoapy

    cocoa: Any = cocoapy
    menu = cocoa.ObjCClass("NSApplication").sharedApplication().mainMenu().itemAtIndex_(0).submenu()
    for item in map(menu.itemAtIndex_, range(menu.numberOfItems())):
        if cocoa.cfstring_to_string(item.keyEquivalent()) == "q":
            item.setAction_(cocoa.get_selector("performClose:"))


@contextmanager
def without_decoders() -> Iterator[None]:
    """Around the import of `pyglet.media`, which is only ever given samples to play.

    It would load FFmpeg and GStreamer, and on Linux run the C compiler three times to find them.
    """
    names = {f"pyglet.media.codecs.{name}" for name in ("ffmpeg_lib", "gstreamer")}
    barred: dict[str, Any] = dict.fromkeys(names - sys.modules.keys())
    sys.modules.update(barred)  # None there makes an import fail
    try:
        yield
    finally:
        for name in barred:
            del sys.modules[name]


def flip(native: Any) -> None:
    """In a window, pyglet leaves vsync to the desktop's compositor, but does not wait for it."""
    native.flip()
    if sys.platform == "win32" and native.vsync and not native.fullscreen:
        ctypes.windll.dwmapi.DwmFlush()


def pump(native: Any) -> None:
    if not IS_MAC:  # there, events arrive between the calls of `repeat`
        native.dispatch_events()


def repeat(frame: Callable[[], bool], has_window: bool) -> None:
    """Call `frame` until it returns False."""
    if IS_MAC and has_window:
        repeat_in_pyglet(frame)
    else:
        while frame():
            pass


def repeat_in_pyglet(frame: Callable[[], bool]) -> None:
    """On Apple silicon, events that are fetched by hand stop coming, so Cocoa runs the loop."""
    import pyglet

    raised: list[BaseException] = []

    def tick(dt: float) -> None:
        try:
            if frame():
                return
        except BaseException as error:  # it cannot pass through Cocoa
            raised.append(error)
        pyglet.clock.unschedule(tick)
        pyglet.app.exit()
        pyglet.app.platform_event_loop.notify()  # Cocoa stops only after another event

    pyglet.clock.schedule(tick)
    pyglet.app.run(None)
    if raised:
        raise raised[0]
