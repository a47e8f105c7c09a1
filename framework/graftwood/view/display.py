"""Get a GL context, or say in one line why there is none.

pyglet picks its platform when `pyglet.window` or `pyglet.gl` is first imported, so the modules
that use them are imported only after one of these functions has run.
"""

import os
import sys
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


def _open(headless: bool = False, **options: Any) -> Any:
    try:
        import pyglet

        if "pyglet.gl" not in sys.modules:
            pyglet.options.debug_gl = pyglet.options.shadow_window = False
            pyglet.options.headless = headless
            pyglet.options.osx_alt_loop = True  # see `systems.repeat`
            if sys.platform == "win32":  # elsewhere the system scales a window itself, or nothing
                pyglet.options.dpi_scaling = "scaled"
        from pyglet import gl, window

        config = gl.Config(double_buffer=True, major_version=3, minor_version=3)  # type: ignore
        return window.Window(config=config, **options)
    except Exception as error:  # each platform and driver has exceptions of its own
        reason = " ".join(str(error).split()).rstrip(".") or type(error).__name__
        raise NoDisplay(f"no display with OpenGL 3.3 ({reason})") from error


def open_window(**options: Any) -> Any:
    """A pyglet window."""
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
