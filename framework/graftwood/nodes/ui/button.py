"""A control that the player presses, by mouse, keyboard or gamepad."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from graftwood.base.problems import suggest
from graftwood.drawing.colors import Color, to_rgba
from graftwood.drawing.marks import drawn
from graftwood.drawing.pictures import texture_size
from graftwood.drawing.text import Align
from graftwood.game import runtime_of
from graftwood.nodes.checks import check_fields
from graftwood.nodes.ui.anchors import Sides, along, shrunk
from graftwood.nodes.ui.control import MouseFilter, laid_out
from graftwood.nodes.ui.label import SHARES, Lettered
from graftwood.nodes.ui.router import is_click
from graftwood.nodes.ui.style import StyleBox, check_styles, draw_style, lit
from graftwood.nodes.ui.theme import BUTTON, FOCUS, themed
from graftwood.scene.blame import problem_with
from graftwood.scene.fields import stored
from graftwood.scene.input import InputEvent
from graftwood.scene.signals import Signal
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas

_ICON_GAP = 3


class Button(Lettered):
    """Emits `pressed` when a click, or "accept" while it has the focus, is let go on it.

    It grows to fit its `icon`, its `text` and any child controls.

    - `shortcut`: an action that presses it, with or without the focus.
    - `toggle_mode`: each press flips `button_pressed`, and emits `toggled` with that.
    - `hover_style`, `pressed_style`: None brightens or dims `style`.
    - `focus_color`: the ring around it while it has the focus, or None.
    - `press_sound`, `focus_sound`: "mod:file.wav".
    """

    _is_container_: ClassVar[bool] = True

    padding: Sides = (8.0, 3.0, 8.0, 4.0)
    mouse_filter: MouseFilter = "stop"
    focus_mode: Literal["none", "all"] = "all"

    icon: str = laid_out("")
    align: Align = drawn("center")
    """Where its icon and text stand in its width."""
    disabled: bool = drawn(False)
    """While set, it cannot be pressed or take the focus."""
    shortcut: str = ""
    toggle_mode: bool = drawn(False)
    button_pressed: bool = drawn(False)
    style: StyleBox = drawn(BUTTON)
    hover_style: StyleBox | None = drawn(None)
    pressed_style: StyleBox | None = drawn(None)
    focus_color: Color | None = drawn(FOCUS)
    press_sound: str = ""
    focus_sound: str = ""

    _pushed_by_: Literal["", "mouse", "focus", "shortcut"] = stored(drawn(""), "_pushed_by")

    pressed = Signal()
    toggled = Signal()
    button_down = Signal()
    """Emitted when it is pushed down."""
    button_up = Signal()
    """Emitted when it is let go, whether or not that presses it."""

    def _is_enabled_(self) -> bool:
        return not self.disabled

    def _takes_(self, event: InputEvent, focused: bool) -> bool:
        if focused:
            return event.is_action_pressed("accept")
        return not self.disabled and self.shortcut in event.pressed_actions

    def _focus_moved_here_(self) -> None:
        if sound := themed(self, "focus_sound"):
            self.game.play_sound(sound)

    def _let_go_(self) -> None:
        if self._pushed_by_:
            self._pushed_by_ = ""
            self.button_up.emit()

    def _held_changed_(self, event: InputEvent) -> None:
        if event.pressed:
            self._push_(event)
        elif self._pushed_by_ and not self._held_:
            by, self._pushed_by_ = self._pushed_by_, ""
            router = self._router_()
            still_on = {
                "mouse": self in router.under(event.position),
                "focus": self.has_focus(),
                "shortcut": True,
            }[by]
            self.button_up.emit()
            if still_on and not self.disabled and router.is_usable(self):
                self._activate_()

    def _push_(self, event: InputEvent) -> None:
        if self.disabled or len(self._held_) > 1:
            return
        if is_click(event):
            self._pushed_by_ = "mouse"
        elif self.shortcut in event.pressed_actions:
            self._pushed_by_ = "shortcut"
        else:
            self._pushed_by_ = "focus" if event.is_action_pressed("accept") else ""
        if self._pushed_by_:
            self.button_down.emit()

    def _activate_(self) -> None:
        if sound := themed(self, "press_sound"):
            self.game.play_sound(sound)
        if self.toggle_mode:
            self.button_pressed = not self.button_pressed
            self.toggled.emit(self.button_pressed)
        self.pressed.emit()

    def _icon_size_(self) -> Vector2:
        shown = self.icon and self._tree_
        return Vector2(*texture_size(self.game, self.icon)) if shown else Vector2()

    def _face_(self) -> tuple[Vector2, Vector2, float]:
        """The sizes of the icon and of the text, and the width of both side by side."""
        icon, caption = self._icon_size_(), self._caption_()
        text = self._measured_(caption).size if caption else Vector2()
        return icon, text, icon.x + text.x + (_ICON_GAP if icon.x and text.x else 0)

    def _content_width_(self) -> float:
        _, text, both = self._face_()
        return max(both - text.x * self._clip_text_, super()._content_width_())

    def _content_height_(self, width: float) -> float:
        icon, text, _ = self._face_()
        return max(icon.y, text.y, super()._content_height_(width))

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        check_fields(values, focus_color=to_rgba)

    def _check_(self) -> None:
        super()._check_()
        check_styles(self.game, self.style, self.hover_style, self.pressed_style)
        actions = self.game.input.actions
        if self.shortcut and self.shortcut not in actions:
            message = f'its shortcut "{self.shortcut}" is no input action.'
            runtime_of(self.game).problems.add(
                problem_with(self, message + suggest(self.shortcut, actions), "shortcut")
            )

    def _is_sunk_(self) -> bool:
        pushed = (
            self._held_ and self._pushed_by_ and (self._pushed_by_ != "mouse" or self._hovered_)
        )
        return bool(pushed) or (self.toggle_mode and self.button_pressed)

    def _look_(self) -> tuple[StyleBox, float]:
        """Its box, and how light. One with a `style` of its own takes no box from the theme."""
        style = themed(self, "style", "button_style")
        if self.disabled:
            return style, 0.6
        if not (self._is_sunk_() or self._hovered_ or self._focused_):
            return style, 1.0
        name, light = ("pressed_style", 0.75) if self._is_sunk_() else ("hover_style", 1.25)
        special = themed(self, name) if self.style == BUTTON else getattr(self, name)
        return (special, 1.0) if special else (style, light)

    def _paint_box_(self, canvas: "Canvas", style: StyleBox, light: float) -> None:
        draw_style(canvas, style, (0, 0, *self.size), light)

    def _paint_icon_(self, canvas: "Canvas", x: float, y: float, light: float) -> None:
        if self.icon:
            canvas.draw_texture(self.icon, (x, y), color=(light, light, light))

    def _paint_(self, canvas: "Canvas") -> None:
        style, light = self._look_()
        self._paint_box_(canvas, style, light)
        self._paint_focus_(canvas, themed(self, "focus_color"), radius=style.corner_radius)
        left, top, width, height = shrunk((0, 0, *self.size), self.padding)
        icon, text, both = self._face_()
        x, _ = along(left, width, min(both, width), SHARES.get(self.align, 0.0))
        top, light = top + self._is_sunk_(), 0.55 if self.disabled else 1.0
        self._paint_icon_(canvas, x, top + math.floor((height - icon.y) / 2), light)
        caption = self._fitted_(self._caption_(), width - both + text.x)
        at = (x + both - text.x, top + math.floor((height - text.y) / 2))
        self._write_(canvas, caption, at, lit(themed(self, "color"), light))
