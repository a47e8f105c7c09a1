"""The buttons for time, and the timeline with its playhead, loop and marks."""

from imgui_bundle import ImVec2, imgui

from graftwood.scene.clock import FPS
from graftwood.view.inspector import look
from graftwood.view.inspector.lane import Lane
from graftwood.view.inspector.probes import short_path
from graftwood.view.inspector.session import Session

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0)
PLAYHEAD, SPAN = "#fff3b0", "#3f8f6b"
HEIGHT = 34
_MARKS = {"reload": look.GOOD, "fault": look.BAD, "edit": look.WARNING, "scene": look.ACCENT}
_RULER_SECONDS = (1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600)
_LOOP_SECONDS = 3
_INSET = 8


class Bar:
    def __init__(self, session: Session) -> None:
        self._session, self._transport = session, session.transport
        self._timeline = session.timeline
        self._reach = 10.0 * FPS
        """How many frames the bar shows. It always ends at the last."""
        self._sought: int | None = None
        self._marking: int | None = None
        self._left = self._right = 0.0
        self.lane = Lane(session, self.x_of)

    @property
    def first(self) -> int:
        """The tick at its left end."""
        return round(self._timeline.history.end - self._reach)

    def toggle(self) -> None:
        (self._transport.play if self._transport.paused else self._transport.pause)()

    def move(self, frames: int) -> None:
        if frames == 1:
            self._transport.step()
        else:
            self._transport.seek(self._timeline.tick + frames)

    def toggle_loop(self) -> None:
        transport, now, end = self._transport, self._timeline.tick, self._timeline.history.end
        if transport.span:
            transport.stop_repeating()
        else:
            transport.loop(now if transport.in_past else end - _LOOP_SECONDS * FPS, end)

    def draw(self) -> None:
        self._buttons()
        self._track()

    def x_of(self, tick: float) -> float:
        share = (self._timeline.history.end - tick) / self._reach
        return self._right - share * (self._right - self._left)

    def _tick_at(self, x: float) -> int:
        history = self._timeline.history
        share = min(max((self._right - x) / (self._right - self._left), 0.0), 1.0)
        return max(round(history.end - share * self._reach), history.start)

    def _buttons(self) -> None:
        session, transport, later = self._session, self._transport, self._session.later
        moves = (
            (look.REWIND, "Back a second (F3)", -FPS),
            (look.BACK, "Back a frame", -1),
            (look.PLAY if transport.paused else look.PAUSE, "Pause or play (F2)", 0),
            (look.FORWARD, "On a frame (F4)", 1),
        )
        for icon, words, frames in moves:
            imgui.push_item_flag(imgui.ItemFlags_.button_repeat, frames != 0)
            if look.button(f"{icon}###move{frames}", words, width=32):
                later(self.move, frames) if frames else later(self.toggle)
            imgui.pop_item_flag()
            imgui.same_line()
        imgui.set_next_item_width(68)
        if imgui.begin_combo("##speed", f"{transport.speed:g}\u00d7"):
            for speed in SPEEDS:
                if imgui.selectable(f"{speed:g}\u00d7", speed == transport.speed)[0]:
                    transport.speed = speed
            imgui.end_combo()
        imgui.same_line()
        words = "Play from here to the end, or else the last 3 s, over and over with your inputs. "
        words += "Each save starts it again. Drag with the right button to mark another span."
        if look.button(f"{look.LOOP} Loop", words, on=transport.span is not None, width=70):
            later(self.toggle_loop)
        imgui.same_line()
        words = "Play on from this frame yourself. What came after it is dropped."
        able = transport.in_past or transport.span is not None
        if look.button(f"{look.GAMEPAD} Take over", words, able=able, width=104):
            later(transport.take_over)
        imgui.same_line()
        words = "A click in the world selects. Switch this off to give clicks to the game."
        if look.button(f"{look.PICK} Select", words, on=session.picking, width=76):
            session.picking = not session.picking
        if transport.repeated:
            self._loop_buttons()
        imgui.same_line(0, 14)
        state, ink, advice = self._status()
        look.text(state, ink)
        imgui.same_line(0, 10)
        fits = imgui.calc_text_size(advice).x <= imgui.get_content_region_avail().x
        look.text(advice if fits else f"frame {session.game.frame}", look.DIM)

    def _loop_buttons(self) -> None:
        session = self._session
        imgui.same_line()
        words = "Make your edits of fields at the loop's start, and not at the playhead."
        able = self._transport.span is not None
        if look.button("From start", words, on=session.from_start, able=able):
            session.from_start = not session.from_start
        imgui.same_line()
        if look.button("Keep as test", ""):
            session.later(session.keep_as_test)
        if imgui.is_item_hovered():
            folder = short_path(session.game, str(session.tests_folder))
            look.tip(f"Write this loop's start and inputs, and a pytest file, into {folder}.")

    def _status(self) -> tuple[str, str, str]:
        transport, frame = self._transport, f"frame {self._session.game.frame}"
        ago = (self._timeline.history.end - self._timeline.tick) / FPS
        stop = self._session.thoughts.stopped_at
        if transport.paused and stop and stop[0] == self._timeline.tick:
            return "Paused", PLAYHEAD, f'{frame}. It entered "{stop[1]}".'
        if transport.span and not transport.paused:
            return "Looping", look.GOOD, f"{frame}. Each save starts it again."
        if transport.paused and ago:
            return f"{ago:.2f} s ago", PLAYHEAD, f"{frame}. Save an edit to see this again."
        if transport.paused:
            return "Paused", PLAYHEAD, f"{frame}. Drag the timeline to go back."
        if ago:
            return "Replaying", look.ACCENT, f"{frame}, with your inputs."
        return "Live", look.INK, f"{frame}. Drag the timeline to go back."

    def _track(self) -> None:
        (left, top), width = (*imgui.get_cursor_screen_pos(),), imgui.get_content_region_avail().x
        self._left, self._right = left + _INSET, left + max(width - _INSET, 2 * _INSET)
        flags = imgui.ButtonFlags_.mouse_button_left | imgui.ButtonFlags_.mouse_button_right
        foot = top + HEIGHT + self.lane.height
        imgui.invisible_button("timeline", ImVec2(max(width, 1), foot - top), flags)
        in_lane = imgui.get_mouse_pos().y >= top + HEIGHT
        marked = self._follow_mouse(in_lane)
        history, span, bottom = self._timeline.history, self._transport.span, top + HEIGHT
        earliest = min(self._timeline.tick, span.start.tick if span else history.end)
        self._reach = max(self._reach, history.end - earliest)
        paint = imgui.get_window_draw_list()
        paint.push_clip_rect(ImVec2(left, top), ImVec2(left + width, foot), True)

        def fill(first: float, last: float, color: str, high: float = 0, low: float = 0) -> None:
            corners = ImVec2(round(first), top + high), ImVec2(round(last), bottom - low)
            paint.add_rect_filled(*corners, look.packed(color))

        fill(left, left + width, look.WELL)
        fill(self.x_of(history.start), self._right, look.RAISED)
        for keyframe, until in self._stretches():
            x = self.x_of(keyframe)
            if until is not None:
                fill(x, self.x_of(until), look.PAPER)
            fill(x, x + 1, look.DIM, HEIGHT - 4)
        if shown := marked or (span and (span.start.tick, span.end)):
            fill(self.x_of(min(shown)), self.x_of(max(shown)), SPAN)
        self._ruler(paint, top)
        hovered = imgui.is_item_hovered() and not imgui.is_item_active()
        self._marks(paint, bottom, hovered and not in_lane)
        fill(left, left + width, look.WELL, HEIGHT, bottom - foot)
        self.lane.draw(paint, bottom, max(self.first, history.start))
        if hovered and in_lane:
            self.lane.explain(self._tick_at(imgui.get_mouse_pos().x), bottom)
        if parting := self._session.ghosts.first_parting:
            x = round(self.x_of(parting[0]))
            fill(x - 1, x + 1, look.GHOST, 0, bottom - foot)
            words = f"parts at {parting[1]}"
            size = imgui.calc_text_size(words).x + 8
            x = x - size if x + size > left + width else x
            fill(x, x + size, look.GHOST, HEIGHT - 17)
            paint.add_text(ImVec2(x + 4, bottom - 16), look.packed(look.WELL), words)
        x = round(self.x_of(self._timeline.tick))
        fill(x - 1, x + 2, PLAYHEAD, 0, bottom - foot)
        tip = (ImVec2(x - 6, top), ImVec2(x + 7, top), ImVec2(x + 0.5, top + 8))
        paint.add_triangle_filled(*tip, look.packed(PLAYHEAD))
        paint.pop_clip_rect()

    def _stretches(self) -> list[tuple[int, int | None]]:
        """Each keyframe in view, and where its stretch ends if other code played it."""
        history, found = self._timeline.history, []
        until = self._timeline.known
        for keyframe in reversed(history.keyframes):
            tick = keyframe.position.tick
            found.append((tick, until if keyframe.code != self._timeline.code else None))
            if (until := tick) < history.end - self._reach:
                break
        return found[:: len(found) // 400 + 1]

    def _ruler(self, paint: imgui.ImDrawList, top: float) -> None:
        seconds, end = self._reach / FPS, self._timeline.history.end
        stride = next((s for s in _RULER_SECONDS if seconds / s <= 12), _RULER_SECONDS[-1])
        for ago in range(stride, int(seconds) + 1, stride):
            x = round(self.x_of(end - ago * FPS))
            paint.add_rect_filled(ImVec2(x, top), ImVec2(x + 1, top + 7), look.packed(look.DIM))
            words = f"{ago // 60} min" if ago % 60 == 0 else f"{ago} s"
            paint.add_text(ImVec2(x + 4, top + 1), look.packed(look.INK, 0.65), words)

    def _marks(self, paint: imgui.ImDrawList, bottom: float, hovered: bool) -> None:
        near = []
        for mark in reversed(self._timeline.history.marks):
            if (x := self.x_of(mark.tick)) < self._left - _INSET:
                break
            level = bottom - (18 if mark.kind == "fault" else 8)
            paint.add_ngon_filled(ImVec2(x, level), 7.5, look.packed(look.WELL), 4)
            paint.add_ngon_filled(ImVec2(x, level), 6, look.packed(_MARKS[mark.kind]), 4)
            if hovered and abs(imgui.get_mouse_pos().x - x) < 7:
                near.append(mark)
        if near and imgui.begin_tooltip():
            for mark in reversed(near[:8]):
                look.text(mark.text[:120], _MARKS[mark.kind])
            imgui.end_tooltip()

    def _follow_mouse(self, in_lane: bool) -> tuple[int, int] | None:
        """Seek, zoom or mark. Returns the span that is being marked."""
        io, later, history = imgui.get_io(), self._session.later, self._timeline.history
        longest = max(history.end - history.start, 10 * FPS)
        if imgui.is_item_hovered() and io.mouse_wheel:
            self._reach = min(max(self._reach * 0.75**io.mouse_wheel, FPS), longest)
        if imgui.is_item_active() and io.mouse_pos.x < self._left:
            self._reach = min(self._reach * 1.02, longest)
        tick = self._tick_at(io.mouse_pos.x)
        if in_lane and not imgui.is_mouse_dragging(0):
            tick = self.lane.snapped(tick, io.mouse_pos.x)
        if imgui.is_item_activated():
            self._transport.pause()
            self._marking = tick if io.key_shift or imgui.is_mouse_down(1) else None
        if not imgui.is_item_active():
            if self._marking is not None and self._marking != tick:
                later(self._transport.loop, self._marking, tick)
            elif self._sought is not None and self._sought != tick:
                later(self._transport.seek, tick)
            self._marking = self._sought = None
        elif self._marking is not None:
            return self._marking, tick
        elif tick != self._sought:
            self._sought = tick
            later(self._transport.seek, tick)
        return None
