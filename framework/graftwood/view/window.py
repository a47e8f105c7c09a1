"""A game in a window: its picture, its input and its sound."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from graftwood.base.problems import GraftwoodError, log
from graftwood.game import runtime_of
from graftwood.modding.assets import inline_name
from graftwood.nodes.audio import AudioStreamPlayer
from graftwood.scene.vector import Vector2
from graftwood.scenefile.scenes import scene_of
from graftwood.view import systems
from graftwood.view.display import NoDisplay, open_window
from graftwood.view.drops import receive_drops
from graftwood.view.letterbox import Letterbox
from graftwood.view.messages import PROBLEM, WARNING_SECONDS

if TYPE_CHECKING:
    from PIL.Image import Image

    from graftwood.game import Game
    from graftwood.view.sound import Speaker

_PHOTOGRAPH = (192, 108)


class Overlay(Protocol):
    """Something over the game, such as a tool.

    Its pyglet handlers (`on_key_press` and so on) hear each event before the game does, and
    keep it from the game by returning True.
    """

    def draw(self) -> None:
        """Draw last, with the window's GL context current."""


class Window:
    """Raises `NoDisplay` if it cannot open. Each frame, call `pump`, step the game, and `show`."""

    def __init__(self, game: "Game", *, vsync: bool = True) -> None:
        self.game, runtime = game, runtime_of(game)
        self._title = game.config.title
        self._players: tuple[object, list[AudioStreamPlayer]] = (None, [])
        self._scale = runtime.preferences.values.get("window_scale", 0)
        width, height = game.config.window
        self.native: Any = open_window(
            width=width,
            height=height,
            caption=self._title,
            resizable=True,
            vsync=vsync,
            file_drops=True,
            meanwhile=["graftwood.view.sound"] if self._playing() else [],
        )
        """The pyglet window."""

        import pyglet

        from graftwood.view.controls import Controls
        from graftwood.view.renderer import Renderer
        from graftwood.view.scan_codes import follow_scan_codes

        try:
            self.renderer = Renderer(game)
        except Exception as error:  # the driver cannot compile the shaders
            self.native.close()
            raise NoDisplay(f"no OpenGL 3.3 ({type(error).__name__})") from error
        self.overlays: list[Overlay] = []
        self.muted = False
        """While set, cues are dropped and music stops."""
        self.controls = Controls(game, self.to_viewport)
        self.controls.clipboard = self.native
        follow_scan_codes(self.native, self.controls)
        self.controls.shortcuts.update(
            f5=self._quick_save,
            f6=self.for_modders(lambda: self.attempt(game.restart_scene, "Restart")),
            f9=lambda: self.attempt(game.quick_load, "Quick load"),
            f11=self.toggle_full_screen,
        )
        self.native.set_minimum_size(160, 90)
        systems.adapt(self.native, game.folder)
        self.native.push_handlers(
            self.controls, on_close=self._on_close, on_file_drop=self._on_file_drop
        )
        if self._scale:
            self._resize()
        runtime.photograph = self._photograph
        self._pump_drops = receive_drops(self.native)
        self._events = pyglet.app.platform_event_loop
        self._events.start()
        self.controls.find_gamepads()
        self._speaker: Speaker | None = None

    def add_overlay(self, overlay: Overlay) -> None:
        self.overlays.append(overlay)
        self.native.push_handlers(overlay)

    @property
    def size(self) -> tuple[int, int]:
        """In real pixels, whatever the display's scale."""
        width, height = self.native.get_framebuffer_size()
        return max(width, 1), max(height, 1)

    @property
    def letterbox(self) -> Letterbox:
        return self.renderer.letterbox(self.size)

    def to_viewport(self, x: float, y: float) -> Vector2:
        """From a mouse position as pyglet gives it, to the middle of that pixel in the viewport."""
        (width, height), (across, down) = self.size, self.native.get_size()
        x, y = x * width / max(across, 1), (down - 1 - y) * height / max(down, 1)
        return self.letterbox.to_viewport(x + 0.5, y + 0.5)

    def pump(self) -> None:
        """Hand the events that wait to the overlays and the game."""
        systems.pump(self.native)
        self._pump_drops()
        self._events.dispatch_posted_events()
        if self.controls.has_gamepads and not systems.IS_MAC:
            self._events.step(0)
        self.controls.flush()

    def show(self) -> None:
        self._play_sound()
        self._follow_preferences()
        if self._title != self.game.config.title:
            self._title = self.game.config.title
            self.native.set_caption(self._title)
        self._draw()
        systems.flip(self.native)

    def screenshot(self) -> "Image":
        from graftwood.view.renderer import read_pixels

        self._draw()
        return read_pixels(self.size)

    def attempt(self, action: Callable[[], object], name: str) -> None:
        """Do what a key asks for, and say how it went. A refusal never ends the game."""
        runtime = runtime_of(self.game)
        try:
            action()
        except (GraftwoodError, OSError) as error:
            log.error("%s failed. %s", name, error)
            reason = error if runtime.user.modder_mode else "The log says why."
            self.renderer.messages.say(f"{name} failed. {reason}", PROBLEM)
        else:
            runtime.problems.notice(f"{name} done.")
            if not runtime.user.modder_mode:
                self.renderer.messages.say(f"{name} done.")

    def _quick_save(self) -> None:
        """Not of the title, which would take the place of the player's game."""
        runtime = runtime_of(self.game)
        if scene_of(runtime.tree.scene) == runtime.config.title_scene:
            runtime.tell("There is no game to save yet.", is_bad=True)
        else:
            self.attempt(self.game.quick_save, "Quick save")

    def for_modders(self, action: Callable[[], object]) -> Callable[[], object]:
        """A shortcut that does nothing in a player's mode."""
        return lambda: runtime_of(self.game).user.modder_mode and action()

    def toggle_full_screen(self) -> None:
        runtime_of(self.game).preferences.values["full_screen"] = not self.native.fullscreen
        self._follow_preferences()

    def _follow_preferences(self) -> None:
        runtime = runtime_of(self.game)
        values = runtime.preferences.values
        if values.get("full_screen", False) != self.native.fullscreen:
            self.controls.release_all()
            self.native.set_fullscreen(not self.native.fullscreen)
        if values.get("window_scale", 0) != self._scale and not self.native.fullscreen:
            self._scale = values.get("window_scale", 0)
            self._resize()
        while runtime.news:
            text, is_bad = runtime.news.popleft()
            self.renderer.messages.say(text, *((PROBLEM, WARNING_SECONDS) if is_bad else ()))

    def _resize(self) -> None:
        """Never past the screen, where the options could not be reached to undo it."""
        (width, height), screen = self.game.config.viewport, self.native.screen
        scale = min(self._scale, max(min(screen.width // width, screen.height // height), 1))
        self.native.set_size(
            *((width * scale, height * scale) if scale else self.game.config.window)
        )

    def _photograph(self) -> str:
        self.native.switch_to()
        left, top, width, height, _ = self.letterbox
        picture = self.renderer.picture(self.size, messages=False)
        picture = picture.crop((left, top, left + max(width, 1), top + max(height, 1)))
        picture.thumbnail(_PHOTOGRAPH)
        return inline_name(picture, "jpeg")

    def _on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if self.controls.enabled:
            runtime_of(self.game).dropped.extend(paths)

    def close(self) -> None:
        runtime_of(self.game).photograph = None
        if self._speaker:
            self._speaker.close()
        self.renderer.close()
        self._events.stop()
        self.native.close()

    def _on_close(self) -> bool:
        self.game.quit()
        return True

    def _draw(self) -> None:
        self.renderer.draw(self.size)
        for overlay in self.overlays:
            overlay.draw()

    def _playing(self) -> list[AudioStreamPlayer]:
        index = runtime_of(self.game).tree.index
        if self._players[0] is not index:
            running = index.callers("_advance_")[0]
            self._players = index, [n for n in running if isinstance(n, AudioStreamPlayer)]
        return [node for node in self._players[1] if node.playing and node.stream]

    def _play_sound(self) -> None:
        game, playing = self.game, [] if self.muted else self._playing()
        if self.muted:
            runtime_of(game).cues.clear()
        if self._speaker is None and (playing or runtime_of(game).cues):
            from graftwood.view.sound import Speaker  # opens the audio device, so only on need

            self._speaker = Speaker(game)
        if self._speaker:
            self._speaker.update(playing)
