"""The inspector's colours and icons, and the few widgets that all its panels share."""

from collections.abc import Iterator
from contextlib import contextmanager

from imgui_bundle import imgui

from graftwood.drawing.colors import to_rgba
from graftwood.view.messages import NOTICE, PENDING, PROBLEM

FONT_SIZE = 15.0
PAPER, WELL, RAISED, HOVER = "#211d2b", "#15121c", "#363045", "#4a4260"
INK, DIM, ACCENT, CHOSEN = "#ece8f2", "#a9a2ba", "#7cc4ff", "#2c5278"
GOOD, WARNING, BAD = NOTICE, PENDING, PROBLEM

PLAY, PAUSE, BACK, FORWARD, REWIND = "\uf04b", "\uf04c", "\uf048", "\uf051", "\uf04a"
LOOP, GAMEPAD, PICK, SAVE = "\uf363", "\uf11b", "\uf05b", "\uf0c7"
OPEN, SHUT = "\uf0d7", "\uf0da"
TICK, CROSS, DOT, ARROW = "\uf00c", "\uf00d", "\uf111", "\uf061"
GHOST = "#e2d4ff"


def color(name: str, alpha: float = 1.0) -> imgui.ImVec4:
    return imgui.ImVec4(*to_rgba(name)[:3], alpha)


def packed(name: str, alpha: float = 1.0) -> int:
    return imgui.color_convert_float4_to_u32(color(name, alpha))


def apply_style() -> None:
    style = imgui.get_style()
    style.frame_rounding = style.grab_rounding = style.tab_rounding = style.popup_rounding = 3
    style.window_border_size, style.scrollbar_size = 0, 11
    style.window_padding, style.frame_padding = imgui.ImVec2(10, 8), imgui.ImVec2(7, 3)
    style.item_spacing, style.indent_spacing = imgui.ImVec2(6, 4), 12
    colors = {
        PAPER: "window_bg",
        WELL: "frame_bg popup_bg scrollbar_bg tab",
        RAISED: "button frame_bg_hovered separator border table_header_bg scrollbar_grab",
        HOVER: "button_hovered header_hovered tab_hovered frame_bg_active",
        CHOSEN: "button_active header header_active tab_selected plot_histogram",
        ACCENT: "check_mark text_link tab_selected_overline",
        INK: "text",
        DIM: "text_disabled",
    }
    for value, names in colors.items():
        for name in names.split():
            style.set_color_(getattr(imgui.Col_, name), color(value))


def text(words: str, ink: str = INK, wrap: bool = False) -> None:
    imgui.push_style_color(imgui.Col_.text, color(ink))
    imgui.push_text_wrap_pos(0.0 if wrap else -1.0)
    imgui.text_unformatted(printable(words))
    imgui.pop_text_wrap_pos()
    imgui.pop_style_color()


def printable(words: str) -> str:
    """imgui takes only what UTF-8 can hold."""
    return words if words.isascii() else words.encode(errors="replace").decode()


def tip(words: str) -> None:
    """Explain the last widget while the mouse rests on it."""
    if words and imgui.begin_item_tooltip():
        imgui.push_text_wrap_pos(420)
        imgui.text_unformatted(printable(words))
        imgui.pop_text_wrap_pos()
        imgui.end_tooltip()


def button(label: str, help: str, *, on: bool = False, able: bool = True, width: float = 0) -> bool:
    imgui.push_style_color(imgui.Col_.button, color(CHOSEN if on else RAISED))
    imgui.begin_disabled(not able)
    pressed = imgui.button(label, imgui.ImVec2(width, 0))
    imgui.end_disabled()
    imgui.pop_style_color()
    tip(help)
    return pressed


@contextmanager
def panel(name: str, left: float, top: float, width: float, height: float) -> Iterator[None]:
    flags = imgui.WindowFlags_
    imgui.set_next_window_pos(imgui.ImVec2(left, top))
    imgui.set_next_window_size(imgui.ImVec2(width, height))
    imgui.begin(name, None, flags.no_decoration | flags.no_move | flags.no_scroll_with_mouse)
    yield
    imgui.end()


@contextmanager
def scrolling(name: str, width: float = 0, height: float = 0, well: bool = False) -> Iterator[None]:
    imgui.push_style_color(imgui.Col_.child_bg, color(WELL, float(well)))
    padded = imgui.ChildFlags_.always_use_window_padding if well else 0
    imgui.begin_child(name, imgui.ImVec2(width, height), padded)
    imgui.pop_style_color()
    yield
    imgui.end_child()
