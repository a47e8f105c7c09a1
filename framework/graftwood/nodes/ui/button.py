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
from graftwood.nodes.ui.label import Lettered
from graftwood.nodes.ui.router import is_click
from graftwood.nodes.ui.style import StyleBox, check_styles, draw_style, lit
from graftwood.scene.blame import problem_with
from graftwood.scene.fields import stored
from graftwood.scene.input import InputEvent
from graftwood.scene.signals import Signal
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas

_ICON_GAP = 3
_SHARES = {"left": 0.0, "center": 0.5, "right": 1.0}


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
    style: StyleBox = drawn(StyleBox("#4d4878", "#17132a", corner_radius=3, bevel=0.3))
    hover_style: StyleBox | None = drawn(None)
    pressed_style: StyleBox | None = drawn(None)
    focus_color: Color | None = drawn("#ffd75e")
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
        if self.focus_sound:
            self.game.play_sound(self.focus_sound)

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
        if self.press_sound:
            self.game.play_sound(self.press_sound)
        if self.toggle_mode:
            self.button_pressed = not self.button_pressed
            self.toggled.emit(self.button_pressed)
        self.pressed.emit()

    def _face_(self) -> tuple[Vector2, Vector2, float]:
        """The sizes of the icon and of the text, and the width of both side by side."""
        shown = self.icon and self._tree_
        icon = Vector2(*texture_size(self.game, self.icon)) if shown else Vector2()
        text = self._measured_(self.text).size if self.text != "" else Vector2()
        return icon, text, icon.x + text.x + (_ICON_GAP if icon.x and text.x else 0)

    def _content_width_(self) -> float:
        return max(self._face_()[2], super()._content_width_())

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

    def _paint_(self, canvas: "Canvas") -> None:
        rect = (0, 0, *self.size)
        pushed = (
            self._held_ and self._pushed_by_ and (self._pushed_by_ != "mouse" or self._hovered_)
        )
        down = bool(pushed) or (self.toggle_mode and self.button_pressed)
        style, light = self.style, 1.0
        if self.disabled:
            light = 0.6
        elif down:
            style, light = (self.pressed_style, 1.0) if self.pressed_style else (style, 0.75)
        elif self._hovered_ or self._focused_:
            style, light = (self.hover_style, 1.0) if self.hover_style else (style, 1.25)
        draw_style(canvas, style, rect, light)
        if self._focused_ and self.focus_color:
            ring = StyleBox("#00000000", self.focus_color, 1, style.corner_radius + 1)
            draw_style(canvas, ring, shrunk(rect, -1))
        left, top, width, height = shrunk(rect, self.padding)
        icon, text, both = self._face_()
        x, _ = along(left, width, both, _SHARES.get(self.align, 0.5))
        top, light = top + down, 0.55 if self.disabled else 1.0
        if self.icon:
            place = (x, top + math.floor((height - icon.y) / 2))
            canvas.draw_texture(self.icon, place, color=(light, light, light))
        canvas.draw_text(
            self.text,
            (x + both - text.x, top + math.floor((height - text.y) / 2)),
            lit(self.color, light),
            font_size=self.font_size,
            outline=self.outline,
            font=self.font,
        )
