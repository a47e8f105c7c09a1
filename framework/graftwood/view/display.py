"""Get a GL context, or say in one line why there is none.

pyglet picks its platform when `pyglet.window` or `pyglet.gl` is first imported, so the modules
that use them are imported only after one of these functions has run.
"""

import ctypes
import importlib
import os
import sys
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from graftwood.base.problems import GraftwoodError

if TYPE_CHECKING:
    from PIL.Image import Image

    from graftwood.game import Game


class NoDisplay(GraftwoodError):
    """There is no display, or no OpenGL 3.3 on it."""


def _has_display() -> bool:
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY"))


def _open(headless: bool = False, meanwhile: Sequence[str] = (), **options: Any) -> Any:
    try:
        config = _search_for_config(headless).result()
        from pyglet import window

        with ThreadPoolExecutor(1, "graftwood-import") as helper:
            for module in meanwhile if sys.platform == "linux" else ():
                helper.submit(importlib.import_module, module)  # if it fails, it will again
            return window.Window(config=config, **options)
    except Exception as error:  # each platform and driver has exceptions of its own
        reason = " ".join(str(error).split()).rstrip(".") or type(error).__name__
        raise NoDisplay(f"no display with OpenGL 3.3 ({reason})") from error
    finally:
        _search_for_config.cache_clear()


def prepare_window() -> None:
    """Let the graphics driver load while the game does. Call it if a window is to follow."""
    if sys.platform == "linux" and _has_display():
        with suppress(Exception):  # `open_window` meets it again, and reports it
            _search_for_config(False)


@cache
def _search_for_config(headless: bool) -> Future[Any]:
    """Kept until a window takes it. Under X11 this loads the driver, which is slow."""
    import pyglet

    if "pyglet.gl" not in sys.modules:
        pyglet.options.debug_gl = pyglet.options.shadow_window = False
        pyglet.options.headless = headless
        pyglet.options.osx_alt_loop = True  # see `systems.repeat`
        if sys.platform == "win32":  # elsewhere the system scales a window itself, or nothing
            pyglet.options.dpi_scaling = "scaled"
    from pyglet import gl

    wanted = gl.Config(double_buffer=True, major_version=3, minor_version=3)  # type: ignore
    is_glx = sys.platform == "linux" and not pyglet.options.headless
    screen = pyglet.display.get_display().get_default_screen() if is_glx else None
    helper = ThreadPoolExecutor(1, "graftwood-driver")
    search = helper.submit(lambda: _best_glx_config(wanted, screen) if screen else wanted)
    helper.shutdown(wait=False)
    return search


def _best_glx_config(wanted: Any, screen: Any) -> Any:
    """The one that pyglet would take, but without asking the driver about hundreds of others."""
    from pyglet import gl

    backend: Any = gl.xlib
    glx, count, server = backend.glx, ctypes.c_int(), screen.display._display  # noqa: SLF001
    info = backend.glx_info.GLXInfo(server)
    asked = (ctypes.c_int * 6)(glx.GLX_DOUBLEBUFFER, True, glx.GLX_X_RENDERABLE, True)
    found = glx.glXChooseFBConfig(server, screen.display.x_screen, asked, ctypes.byref(count))
    if not (found and count.value):
        return wanted  # and pyglet says why there is none
    best = backend.XlibDisplayConfig(
        backend.XlibCanvas(screen.display, None), info, found[0], wanted
    )
    best.screen = screen
    return best


def open_window(**options: Any) -> Any:
    """A pyglet window. The modules in `meanwhile` are imported while the driver makes it.

    That is only on Linux, where no audio device minds which thread opens it.
    """
    if not _has_display():
        raise NoDisplay("no display (DISPLAY is not set)")
    return _open(**options)


@cache
def hidden_context() -> Any:
    """One unseen window for the whole process. With no display it is an EGL surface."""
    return _open(headless=not _has_display(), width=16, height=16, visible=False)


def screenshot(game: "Game") -> "Image":
    """One picture of a game that has no window."""
    hidden_context().switch_to()
    from graftwood.view.renderer import Renderer

    renderer = Renderer(game)
    try:
        return renderer.picture(game.config.window)
    finally:
        renderer.close()
