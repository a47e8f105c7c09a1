"""The preferences that no other part of the API reads in a way that a replay repeats."""

from functools import partial

from graftwood.base.problems import GraftwoodError
from graftwood.player.outside import Outside
from graftwood.preferences import LARGEST_SCALE


class Preferences(Outside):
    """`Preferences(game)`. A played game keeps these, and also whatever is set by `game.audio`,
    `game.input.rebind` and `game.locale.language`."""

    @property
    def full_screen(self) -> bool:
        """Whether the window fills the screen. F11 sets it too."""
        return bool(self._get("full_screen"))

    @full_screen.setter
    def full_screen(self, is_on: bool) -> None:
        self._set("full_screen", bool(is_on))

    @property
    def window_scale(self) -> int:
        """The window's size as a multiple of the viewport's. 0 is the game's own `window`."""
        return int(self._get("window_scale"))

    @window_scale.setter
    def window_scale(self, scale: int) -> None:
        if type(scale) is not int or not 0 <= scale <= LARGEST_SCALE:
            raise GraftwoodError(f"a scale is 0 to {LARGEST_SCALE}, and whole; not {scale!r:.40}.")
        self._set("window_scale", scale)

    @property
    def modder_mode(self) -> bool:
        """As `game.user.modder_mode`."""
        return bool(self._ask("modder_mode", lambda: self._runtime.user.modder_mode))

    @modder_mode.setter
    def modder_mode(self, is_on: bool) -> None:
        self._do("set", partial(setattr, self._runtime.user, "modder_mode", bool(is_on)))

    def get_volume(self, bus: str) -> float:
        """As `game.audio.get_volume`, for a value that is put into a node."""
        return float(self._ask(f"volume {bus}", partial(self._runtime.audio.get_volume, bus)))

    def is_muted(self, bus: str) -> bool:
        """As `game.audio.is_muted`, for a value that is put into a node."""
        return bool(self._ask(f"muted {bus}", partial(self._runtime.audio.is_muted, bus)))

    def _get(self, key: str) -> int:
        value: int = self._ask(key, lambda: self._runtime.preferences.values.get(key, 0))
        return value

    def _set(self, key: str, value: int) -> None:
        self._do("set", partial(self._runtime.preferences.values.update, {key: value}))
