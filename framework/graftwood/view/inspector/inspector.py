"""The panels around the game, and which of the two gets each key and click."""

from typing import TYPE_CHECKING

from imgui_bundle import imgui
from pyglet.window import key, mouse

from graftwood.base.faults import CAUGHT, explain
from graftwood.base.problems import log
from graftwood.game import runtime_of
from graftwood.scene.clock import FPS
from graftwood.timeline.transport import Transport
from graftwood.view.inspector import activity, fields, look, mods, world
from graftwood.view.inspector.backend import Backend
from graftwood.view.inspector.bar import Bar
from graftwood.view.inspector.brain_panel import BrainPanel
from graftwood.view.inspector.console_panel import ConsolePanel
from graftwood.view.inspector.mod_panels import ModPanels
from graftwood.view.inspector.session import Session
from graftwood.view.inspector.tree import TreePanel
from graftwood.view.messages import PROBLEM

if TYPE_CHECKING:
    from graftwood.view.loop import Loop
    from graftwood.view.window import Window

SIDE, BOTTOM = 352, 198
"""In points. At 1280 by 720 they leave the game 16 by 9."""

_BUTTONS = {mouse.LEFT: 0, mouse.RIGHT: 1, mouse.MIDDLE: 2}
_WINDOW_KEYS = (key.F5, key.F6, key.F9, key.F11)


class Inspector:
    """An overlay of the window while it is open. Closed, it is called by nothing."""

    def __init__(self, window: "Window", loop: "Loop", transport: Transport | None = None) -> None:
        self.window, self.game, self._loop = window, window.game, loop
        self._backend: Backend | None = Backend(window)
        self._is_replay = transport is not None
        self.transport = transport or Transport(runtime_of(self.game))
        self.session = session = Session(window, self.transport)
        self.bar, self._tree = Bar(session), TreePanel(session)
        self._fields, self._mods = fields.FieldsPanel(session), mods.ModsPanel(session)
        self._mod_panels = ModPanels(session, self._fields)
        self.brain, self.console = BrainPanel(session), ConsolePanel(session)
        self._plain_step = loop.step
        self._times_mods = self._dragging = False
        self.transport.before_live_frame = self._hear_player

    @property
    def is_open(self) -> bool:
        return self in self.window.overlays

    def open(self) -> None:
        if not self.is_open:
            self._backend = self._backend or Backend(self.window)
            self._plain_step, self._loop.step = self._loop.step, self._tick
            self.window.add_overlay(self)
            self.session.listen(True)
            self._make_room(self._backend)

    def close(self) -> None:
        """Give the game back to the player, at the frame that is shown."""
        window, transport = self.window, self.transport
        window.overlays.remove(self)
        window.native.remove_handlers(self)
        self._loop.step = self._plain_step
        self.session.listen(False)
        transport.speed = 1.0
        transport.stop_repeating()
        if self._is_replay:
            transport.play()
        else:
            transport.take_over()
        window.renderer.margins, window.muted = (0, 0), False
        window.controls.enabled = transport.is_live
        if self._backend:
            self._backend.forget_input()

    # Time

    def _tick(self) -> None:
        self.session.act()
        self.session.watch(self.bar.first)
        if self._times_mods:
            self.session.clock.run(self._play)
        else:
            self._play()
        self.window.controls.enabled = self.transport.is_live
        self.window.muted = self.transport.paused or self.transport.speed != 1

    def _play(self) -> int:
        before = self.session.timeline.tick
        self.transport.tick()
        return self.session.timeline.tick - before

    def _hear_player(self) -> None:
        """The keys that are down now count, and not those that were down in the past."""
        self.window.controls.enabled = True
        self.window.controls.flush()

    # Drawing

    def draw(self) -> None:
        backend = self._backend
        assert backend
        try:
            backend.begin()
            self._panels(backend)
            backend.end()
        except CAUGHT as error:  # whatever a mod's values do to a panel, the game plays on
            problem = explain(error)
            log.error("The inspector failed, and was closed: %s\n%s", problem, problem.traceback)
            self.window.renderer.messages.say(f"The inspector failed: {problem.message}", PROBLEM)
            self.session.select(None)
            self.close()
            self._backend = None
            backend.close()
        else:
            self._make_room(backend)

    def _make_room(self, backend: Backend) -> None:
        self.window.renderer.margins = round(SIDE * backend.scale), round(BOTTOM * backend.scale)

    def _panels(self, backend: Backend) -> None:
        session, (width, height) = self.session, (*backend.io.display_size,)
        facts = activity.facts(session)
        world.draw(session, facts, backend.scale)
        with look.panel("time", 0, height - BOTTOM, width - SIDE, BOTTOM):
            self.bar.draw()
            activity.draw(session, facts, backend.mono)
        with look.panel("side", width - SIDE, 0, SIDE, height):
            self._times_mods = False
            count = len(runtime_of(self.game).problems.open)
            ink = look.BAD if self.game.problems else look.WARNING if count else look.INK
            imgui.begin_tab_bar("tabs", imgui.TabBarFlags_.fitting_policy_scroll)
            if imgui.begin_tab_item_simple("Scene"):
                self._tree.draw(height * 0.3)
                self._fields.draw()
                imgui.end_tab_item()
            if imgui.begin_tab_item_simple("Mods"):
                self._times_mods = True
                self._mods.draw()
                imgui.end_tab_item()
            imgui.push_style_color(imgui.Col_.text, look.color(ink))
            chosen = imgui.begin_tab_item_simple(f"Problems{f' ({count})' * bool(count)}###wrong")
            imgui.pop_style_color()
            if chosen:
                self._mods.draw_problems(backend.mono)
                imgui.end_tab_item()
            if imgui.begin_tab_item_simple("Brain"):
                self.brain.draw()
                imgui.end_tab_item()
            if imgui.begin_tab_item_simple("Console"):
                self.console.draw(backend.mono)
                imgui.end_tab_item()
            self._mod_panels.draw_tabs()
            imgui.end_tab_bar()

    # The window's events. True keeps one from the game.

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        assert self._backend
        transport, later = self.transport, self.session.later
        # imgui takes a picture for each key and one for its text, which fast typing outruns.
        is_text = key.SPACE <= symbol <= key.ASCIITILDE and not modifiers & key.MOD_ACCEL
        if not (is_text and self._backend.io.want_text_input):
            self._backend.renderer.on_key_press(symbol, modifiers)
        if symbol == key.F1:
            self.close()
        elif symbol == key.F2:
            later(self.bar.toggle)
        elif symbol == key.F3:
            later(self.bar.move, -FPS)
        elif symbol == key.F4:
            later(self.bar.move, 1)
        elif symbol in _WINDOW_KEYS:
            if symbol in (key.F6, key.F9):
                transport.stop_repeating()
            return False
        else:
            return bool(self._backend.io.want_text_input)
        return True

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        assert self._backend
        self._backend.renderer.on_key_release(symbol, modifiers)

    def on_text(self, text: str) -> bool:
        assert self._backend
        self._backend.renderer.on_text(text)
        return bool(self._backend.io.want_text_input)

    def on_mouse_motion(self, x: float, y: float, *rest: object) -> bool:
        assert self._backend
        self._backend.move_mouse(x, y)
        return self._dragging or not self._is_in_game(x, y)

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> bool:
        assert self._backend
        self._press(x, y, button, True)
        popup = imgui.is_popup_open("", imgui.PopupFlags_.any_popup)
        self._dragging = popup or not self._is_in_game(x, y)
        if not self._dragging and button == mouse.LEFT and self.session.picking:
            world.pick(self.session, self.window.to_viewport(x, y))
            return True
        return self._dragging

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._press(x, y, button, False)
        self._dragging = False

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> bool:
        assert self._backend
        self._backend.move_mouse(x, y)
        self._backend.io.add_mouse_wheel_event(across, up)
        return not self._is_in_game(x, y)

    def on_deactivate(self) -> None:
        """Alt-Tab to an editor would otherwise leave Alt down."""
        assert self._backend
        self._backend.io.clear_input_keys()

    def _press(self, x: float, y: float, button: int, down: bool) -> None:
        assert self._backend
        self._backend.move_mouse(x, y)
        if button in _BUTTONS:
            self._backend.press_mouse(_BUTTONS[button], down)

    def _is_in_game(self, x: float, y: float) -> bool:
        point, (across, down) = self.window.to_viewport(x, y), self.game.config.viewport
        return 0 <= point.x < across and 0 <= point.y < down
