"""Dear ImGui on the game's window: its context, fonts, colours, and the events that it takes."""

import os
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import imgui_bundle
from imgui_bundle import imgui

from graftwood.view.inspector import look

if TYPE_CHECKING:
    from graftwood.view.window import Window

_FONTS = Path(imgui_bundle.__file__).parent / "assets/fonts"
_NARROWEST = (1100, 600)
"""In a smaller window, everything is drawn smaller."""


def _renderer(native: Any) -> Any:
    if sys.platform == "linux":  # under Wayland it would pick EGL, where pyglet uses X11
        os.environ.setdefault("PYOPENGL_PLATFORM", "glx")
    import OpenGL  # type: ignore[import-untyped, unused-ignore]

    OpenGL.ERROR_CHECKING = False
    backend: Any = __import__("imgui_bundle.python_backends.pyglet_backend", fromlist=["_"])
    renderer = backend.create_renderer(native, attach_callbacks=False)
    renderer._window = native  # noqa: SLF001 (imgui-bundle reads it)
    return renderer


class Backend:
    """All of imgui's sizes are in points, of which a pixel is `1 / scale`."""

    def __init__(self, window: "Window") -> None:
        self._window = window
        self._context = imgui.create_context()
        self.io = io = imgui.get_io()
        io.set_ini_filename("")
        io.config_drag_click_to_input_text = True
        io.config_debug_highlight_id_conflicts = False
        io.fonts.add_font_from_file_ttf(str(_FONTS / "Roboto/Roboto-Regular.ttf"), look.FONT_SIZE)
        merged = imgui.ImFontConfig()
        merged.merge_mode = True
        icons = _FONTS / "Font_Awesome_6_Free-Solid-900.otf"
        io.fonts.add_font_from_file_ttf(str(icons), look.FONT_SIZE - 2, merged)
        mono = _FONTS / "Inconsolata-Medium.ttf"
        self.mono = io.fonts.add_font_from_file_ttf(str(mono), look.FONT_SIZE)
        look.apply_style()
        self.renderer = _renderer(window.native)
        self._then = time.perf_counter()

    @property
    def scale(self) -> float:
        (width, height), native = self._window.size, self._window.native
        return max(min(float(native.scale), width / _NARROWEST[0], height / _NARROWEST[1]), 0.5)

    def move_mouse(self, x: float, y: float) -> None:
        (width, height), (across, down) = self._window.size, self._window.native.get_size()
        x, y = x * width / max(across, 1), (down - 1 - y) * height / max(down, 1)
        self.io.add_mouse_pos_event(x / self.scale, y / self.scale)

    def press_mouse(self, button: int, down: bool) -> None:
        """A tab takes a press only if the mouse was over it a picture ago. imgui sees to that
        for a finger, so a press goes in as one, and a quick click is not lost on a slow machine."""
        sources = imgui.MouseSource
        self.io.add_mouse_source_event(sources.touch_screen if down else sources.mouse)
        self.io.add_mouse_button_event(button, down)
        self.io.add_mouse_source_event(sources.mouse)

    def begin(self) -> None:
        imgui.set_current_context(self._context)
        (width, height), scale, now = self._window.size, self.scale, time.perf_counter()
        self.io.display_size = imgui.ImVec2(width / scale, height / scale)
        self.io.display_framebuffer_scale = imgui.ImVec2(scale, scale)
        self.io.delta_time, self._then = min(max(now - self._then, 1e-4), 0.1), now
        imgui.new_frame()

    def end(self) -> None:
        imgui.render()
        self.renderer.render(imgui.get_draw_data())

    def forget_input(self) -> None:
        self.io.clear_events_queue()
        self.io.clear_input_keys()
        self.io.clear_input_mouse()
        self._window.native.set_mouse_cursor(None)

    def close(self) -> None:
        self.renderer.shutdown()
        imgui.destroy_context(self._context)
