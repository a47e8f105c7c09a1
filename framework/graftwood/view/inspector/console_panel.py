"""The console's tab: what was entered and what came of it, over a line to type in."""

from imgui_bundle import imgui

from graftwood.view.inspector import look
from graftwood.view.inspector.console import Console
from graftwood.view.inspector.session import Session

_INKS = {"input": look.ACCENT, "output": look.INK, "error": look.BAD, "note": look.DIM}


class ConsolePanel:
    def __init__(self, session: Session) -> None:
        self._session, self.console = session, Console(session.transport)
        self._line = self._draft = ""
        self._back = 0
        """How many lines back in the history the one that is shown lies."""
        self._last: object = None
        self._drawn_on = -1

    def draw(self, mono: imgui.ImFont) -> None:
        has_appeared = imgui.get_frame_count() != self._drawn_on + 1
        self._drawn_on = imgui.get_frame_count()
        imgui.push_font(mono, 0)
        with look.scrolling("said", 0, -imgui.get_frame_height_with_spacing(), well=True):
            for kind, text in self.console.entries:
                look.text(">>> " * (kind == "input") + text, _INKS[kind], wrap=True)
            if self._last is not self.console.entries[-1]:
                self._last = self.console.entries[-1]
                imgui.set_scroll_here_y(1.0)
        flags = imgui.InputTextFlags_.enter_returns_true | imgui.InputTextFlags_.callback_history
        imgui.set_next_item_width(-1)
        entered, self._line = imgui.input_text_with_hint(
            "##line", "Type Python, and press Enter", self._line, flags, self._recall
        )
        if entered:
            # Enter lets go of the field. Given the focus anew, it would miss a picture's typing.
            imgui.internal.set_active_id(imgui.get_item_id(), imgui.internal.get_current_window())
            imgui.get_current_context().platform_ime_data.want_text_input = True
            if typed := imgui.internal.get_input_text_state(imgui.get_item_id()):
                typed.reload_user_buf_and_move_to_end()
            line, self._line, self._back = self._line, "", 0
            self._session.later(lambda: self.console.run(line, self._session.selected))
        if has_appeared:
            imgui.set_keyboard_focus_here(-1)
        imgui.pop_font()

    def _recall(self, data: imgui.InputTextCallbackData) -> int:
        history = self.console.history
        if not self._back:
            self._draft = self._line
        step = 1 if data.event_key == imgui.Key.up_arrow else -1
        self._back = min(max(self._back + step, 0), len(history))
        data.delete_chars(0, data.buf_text_len)
        data.insert_chars(0, history[-self._back] if self._back else self._draft)
        return 0
