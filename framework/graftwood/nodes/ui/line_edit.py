"""One line of text that the player types."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from itertools import accumulate
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from graftwood.drawing.marks import drawn
from graftwood.drawing.text import shortened
from graftwood.nodes.checks import between, check_fields
from graftwood.nodes.ui import popup
from graftwood.nodes.ui.anchors import Sides, shrunk
from graftwood.nodes.ui.control import MouseFilter
from graftwood.nodes.ui.label import Lettered
from graftwood.nodes.ui.router import FIRST_REPEAT, is_click
from graftwood.nodes.ui.screen_keyboard import KEYBOARD, show_keyboard
from graftwood.nodes.ui.style import draw_style, lit
from graftwood.nodes.ui.theme import theme_of, themed
from graftwood.scene.fields import stored, watched
from graftwood.scene.input import MOST_TYPED, TEXT, InputEvent
from graftwood.scene.signals import Signal

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas

_BLINK, _REPEAT, _DOUBLE_CLICK = 32, 2, 20
"""In frames."""

_LEAST_WIDTH = 10
"""In font sizes."""

_EDITS = ("left", "right", "home", "end", "backspace", "delete")
_PASSED_ON = re.compile(r"up|down|tab|escape|page\w+|f\d+|\w+:.*")
"""The controls that keep their meaning while the player types."""

_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def _one_line(text: str) -> str:
    """Breaks and tabs become spaces, and control characters go."""
    text = re.sub("[\t\n\r\x85\u2028\u2029]+", " ", text.strip("\r\n"))
    return unicodedata.normalize("NFC", _UNSEEN.sub("", text))


class LineEdit(Lettered):
    """One line, with a caret, a selection and the clipboard. Its `text` is never translated.

    While it has the focus, the keys that type belong to it, whatever they are bound to.
    """

    _takes_text_: ClassVar[bool] = True

    padding: Sides = (4.0, 3.0, 4.0, 4.0)
    mouse_filter: MouseFilter = "stop"
    focus_mode: Literal["none", "all"] = "all"

    text: str = watched("", "_rewritten_")
    placeholder_text: str = drawn("")
    """Shown dimly while it is empty."""
    max_length: int = 256
    """The most characters that the player can enter. 0 means 10,000, the most there can be."""
    editable: bool = drawn(True)
    """While off, its text can still be selected and copied."""
    secret: bool = drawn(False)
    """Show dots in place of the text, and refuse to copy it."""
    select_all_on_focus: bool = False
    """So that typing replaces what is there."""
    virtual_keyboard_enabled: bool = True
    """A gamepad's "accept" brings up keys on the screen. Otherwise it submits."""

    _caret_: int = stored(drawn(-1), "_caret")
    """Below 0, this and the next mean the end."""
    _mark_: int = stored(drawn(-1), "_mark")
    """The other end of the selection."""
    _first_: int = stored(drawn(0), "_first")
    """The first character in view."""
    _lit_: bool = stored(drawn(True), "_lit")
    _still_: int = stored(0, "_still")
    """Frames since the caret last moved."""
    _key_: tuple[str, bool, bool, int] | None = stored(None, "_key")
    """The editing key that is down, with Shift and Ctrl, and the frames until it repeats."""
    _clicked_: int = stored(-_DOUBLE_CLICK, "_clicked")
    _dragged_: bool = stored(False, "_dragged")

    text_changed = Signal()
    """Emitted with `text` when the player changes it."""
    text_submitted = Signal()
    """Emitted with `text` on Enter, or on OK of the keys on the screen."""
    text_change_rejected = Signal()
    """Emitted with what did not fit in `max_length`."""

    @property
    def caret_column(self) -> int:
        """How many characters lie before the caret. Setting it ends the selection."""
        return self._within_(self._caret_)

    @caret_column.setter
    def caret_column(self, column: int) -> None:
        self.select(column, column)

    def select(self, start: int = 0, end: int = -1) -> None:
        """Select from one column to another, where the caret then is. -1 is the end."""
        self._mark_, self._caret_ = self._within_(start), self._within_(end)
        self._still_, self._lit_ = 0, True
        self._first_ = self._span_()[0]

    def select_all(self) -> None:
        """Select the whole text."""
        self.select()

    def get_selected_text(self) -> str:
        """What is selected, which may be nothing."""
        return self.text[slice(*self._selection_())]

    def insert_text_at_caret(self, text: str) -> None:
        """Put text in place of the selection, as if the player had typed it."""
        (start, end), before = self._selection_(), self.text
        most = min(self.max_length or MOST_TYPED, MOST_TYPED)
        text, room = _one_line(text), max(0, most - len(before) + end - start)
        head = unicodedata.normalize("NFC", before[:start] + text[:room])
        self.text = head + before[end:]
        self.caret_column = len(head)
        if self.text != before:
            self.text_changed.emit(self.text)
        if text[room:]:
            self.text_change_rejected.emit(text[room:])

    def _within_(self, column: int) -> int:
        return column if 0 <= column <= len(self.text) else len(self.text)

    def _selection_(self) -> tuple[int, int]:
        one, other = self._within_(self._mark_), self.caret_column
        return min(one, other), max(one, other)

    def _rewritten_(self) -> None:
        self._mark_ = self._caret_ = -1
        self.queue_redraw()

    # Measuring

    def _caption_(self) -> str:
        return "•" * len(self.text) if self.secret else _UNSEEN.sub(" ", self.text)

    def _edges_(self) -> list[float]:
        """Where each column is, from the start of the text."""
        return [0.0, *accumulate(map(self._font_().advance, self._caption_()))]

    def _span_(self) -> tuple[int, int]:
        """The columns in view: those that were, moved as little as shows the caret."""
        edges, width = self._edges_(), shrunk((0, 0, *self.size), self.padding)[2]
        caret = self.caret_column
        first = min(self._first_, caret, bisect_left(edges, edges[-1] - width))
        first = min(caret, max(first, bisect_left(edges, edges[caret] - width)))
        return first, max(first, bisect_right(edges, edges[first] + width) - 1)

    def _content_width_(self) -> float:
        return 0.0 if self.width else float(_LEAST_WIDTH * themed(self, "font_size"))

    def _content_height_(self, width: float) -> float:
        return self._font_().line_height

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        check_fields(values, max_length=between(0, MOST_TYPED))

    # Input

    def _takes_(self, event: InputEvent, focused: bool) -> bool:
        if not focused or _PASSED_ON.fullmatch(event.control):
            return focused and event.is_action_pressed("accept")
        return True

    def _handle_(self, event: InputEvent) -> None:
        if event._is_text_:
            typed = event.control.removeprefix(TEXT)
            is_echo = self._repeat_ and len(set(typed)) == 1  # of the S that brought the focus
            if self.editable and not is_echo:
                self.insert_text_at_caret(typed)
        elif is_click(event) or (event.is_motion and self._dragged_):
            self._point_(event)
        elif event.pressed:
            self._press_(event)
        elif self._key_ and event.control == self._key_[0]:
            self._key_ = None

    def _point_(self, event: InputEvent) -> None:
        self._dragged_ = event.is_motion or event.pressed
        if not self._dragged_:
            return
        edges, left = self._edges_(), shrunk((0, 0, *self.size), self.padding)[0]
        x = self.from_screen(event.position).x - left + edges[self._span_()[0]]
        column = min(range(len(edges)), key=lambda at: abs(edges[at] - x))
        if event.is_motion or event.shift_pressed:
            self.select(self._mark_, column)
        elif self.game.frame - self._clicked_ < _DOUBLE_CLICK and column == self.caret_column:
            word = (m.span() for m in re.finditer(r"\w+", self._caption_()))
            self.select(*next((s for s in word if s[0] <= column <= s[1]), (0, -1)))
            self._dragged_ = False
        else:
            self.caret_column, self._clicked_ = column, self.game.frame

    def _press_(self, event: InputEvent) -> None:
        key, self._repeat_ = event.control, None
        if key in _EDITS:
            self._key_ = (key, event.shift_pressed, event.ctrl_pressed, FIRST_REPEAT)
            self._edit_(*self._key_[:3])
        elif key.startswith("pad:") and self.virtual_keyboard_enabled and self.editable:
            if event.is_action_pressed("accept"):
                self._router_().swallow(event)
                show_keyboard(self)
        elif key == "enter" or (":" in key and event.is_action_pressed("accept")):
            self._router_().swallow(event)  # or it would press whatever gets the focus next
            self.text_submitted.emit(self.text)
        elif event.ctrl_pressed and key == "a":
            self.select_all()
        elif event.ctrl_pressed and key in ("c", "x", "insert") and not self.secret:
            self.game.input._copied_ = self.get_selected_text()
            if key == "x" and self.editable:
                self.insert_text_at_caret("")

    def _edit_(self, key: str, shift: bool, by_word: bool) -> None:
        (start, end), back = self._selection_(), key in ("left", "backspace")
        target = {"home": 0, "end": -1}.get(key, self._beside_(back, by_word))
        if key in ("backspace", "delete"):
            if self.editable:
                if start == end:
                    self.select(start, target)
                self.insert_text_at_caret("")
        elif shift:
            self.select(self._mark_, target)
        elif start != end and key in ("left", "right"):
            self.caret_column = start if back else end
        else:
            self.caret_column = target

    def _beside_(self, back: bool, by_word: bool) -> int:
        caret, text = self.caret_column, self._caption_()
        ahead = text[:caret][::-1] if back else text[caret:]
        found = re.match(r"\W*\w*" if by_word else ".?", ahead)
        return caret + (found.end() if found else 0) * (-1 if back else 1)

    def _let_go_(self) -> None:
        self._key_, self._dragged_ = None, False

    def _is_busy_(self) -> bool:
        return super()._is_busy_() or KEYBOARD in self._children_

    def _close_popups_(self) -> None:
        super()._close_popups_()
        popup.close(self, KEYBOARD)

    def _focus_gained_(self) -> None:
        self.select(*((0, -1) if self.select_all_on_focus else (self._mark_, self._caret_)))

    def _advance_(self, dt: float) -> None:
        super()._advance_(dt)
        if not self._focused_:
            self._key_, self._lit_ = None, True
            return
        self._still_ += 1
        self._lit_ = self._still_ // _BLINK % 2 == 0
        if self._key_:
            key, shift, by_word, frames = self._key_
            self._key_ = (key, shift, by_word, frames - 1 or _REPEAT)
            if frames == 1:
                self._edit_(key, shift, by_word)

    def _paint_(self, canvas: "Canvas") -> None:
        theme, font, rect = theme_of(self), self._font_(), (0, 0, *self.size)
        draw_style(canvas, theme.field_style, rect, 1.25 if self._hovered_ else 1.0)
        self._paint_focus_(canvas, theme.focus_color)
        x, y, width, height = shrunk(rect, self.padding)
        y += (height - font.line_height) // 2
        edges, (first, last), color = self._edges_(), self._span_(), themed(self, "color")

        def place(column: int) -> float:
            return x + edges[max(first, min(column, last))] - edges[first]

        start, end = map(place, self._selection_())
        active = self._focused_ or KEYBOARD in self._children_
        if active and start < end:
            canvas.draw_rect((start, y + 1, end - start, font.line_height), theme.selection_color)
        if not self.text:
            hint = shortened(self._tr_(self.placeholder_text), font, width)
            self._write_(canvas, hint, (x, y), theme.dim_color)
        elif active:
            self._write_(canvas, self._caption_()[first:last], (x, y), color)
        else:
            ink = lit(color, 1.0 if self.editable else 0.7)
            self._write_(canvas, shortened(self._caption_(), font, width), (x, y), ink)
        if active and self._lit_ and self.editable:
            canvas.draw_rect((place(self.caret_column) - 1, y + 1, 1, font.line_height), color)
