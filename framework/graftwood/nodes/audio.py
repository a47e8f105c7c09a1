"""Music and other long sounds. What plays is game state, so it is saved and rewound."""

import math
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from graftwood.game import runtime_of
from graftwood.modding.sounds import read_sound
from graftwood.nodes.checks import between, check_fields
from graftwood.nodes.node2d import Node2D
from graftwood.scene.blame import problem_with
from graftwood.scene.buses import MASTER
from graftwood.scene.clock import to_frames
from graftwood.scene.fields import stored
from graftwood.scene.node import Node
from graftwood.scene.signals import Signal
from graftwood.scene.vector import Vector2


class AudioStreamPlayer(Node):
    """Plays `stream`, a file such as "mod:theme.ogg", while `playing` is set and the node runs.

    For a short sound that nobody needs to stop, `game.play_sound` is simpler.

    - `loop`: start again at the end. Otherwise it ends by emitting `finished`.
    - `volume`: 1 is as recorded, 0 is silent.
    - `pitch`: 2 is an octave higher, and twice as fast.
    - `playback_position`: seconds into the sound.
    - `bus`: the one of `game.audio.buses` that it plays through.
    """

    _added_ = {"bus": "0.2", "fade_in": "0.2", "fade_out": "0.2"}

    stream: str = ""
    playing: bool = False
    loop: bool = False
    volume: float = 1.0
    pitch: float = 1.0
    playback_position: float = 0.0
    bus: str = MASTER
    if TYPE_CHECKING:
        _bus_: str = MASTER

    _fade_: float = stored(1.0, "_fade")
    """The share of `volume` that is heard."""
    _fade_frames_: int = stored(0, "_fade_frames")
    """How many frames the fade has left. Below 0 it is a fade out."""

    finished = Signal()

    def play(self, from_position: float = 0.0) -> None:
        """Start so many seconds into the sound. This ends any fade."""
        self.playing, self.playback_position = True, float(from_position)
        self._fade_, self._fade_frames_ = 1.0, 0

    def stop(self) -> None:
        """Fall silent, and go back to the start."""
        self.playing, self.playback_position = False, 0.0
        self._fade_, self._fade_frames_ = 1.0, 0

    def fade_in(self, seconds: float = 1.0) -> None:
        """Start playing, and rise from silence to `volume`. A fade out is turned back."""
        frames = to_frames(seconds)
        if not self.playing:
            self.play(self.playback_position)
            self._fade_ = 0.0
        elif not (self.playback_position or self._fade_frames_):  # nothing has been heard yet
            self._fade_ = 0.0
        self._fade_frames_ = frames

    def fade_out(self, seconds: float = 1.0) -> None:
        """Sink to silence, then stop and emit `finished`. `volume` stays as it is."""
        frames = to_frames(seconds)
        if self.playing and not -frames < self._fade_frames_ < 0:  # one that ends sooner stands
            self._fade_frames_ = -frames

    _pacing_ = "real"

    def _advance_(self, dt: float) -> None:
        runtime = runtime_of(self.game)
        runtime.audio._check_(self._bus_, partial(problem_with, self, key="bus"))
        if not (self.playing and self.stream):
            return
        sound = runtime.assets.load(self.stream, read_sound)
        length = sound.seconds if sound else math.inf
        self.playback_position += dt * self.pitch
        if self.loop and self.playback_position >= length:
            self.playback_position %= length
        if frames := self._fade_frames_:
            self._fade_ += ((frames > 0) - self._fade_) / abs(frames)
            self._fade_frames_ -= 1 if frames > 0 else -1
        if frames == -1 or self.playback_position >= length:
            self.stop()
            self.finished.emit()

    def _heard_(self) -> tuple[float, float | None]:
        """Its volume before its bus, and its place from -1 at the left to 1, if it has one."""
        return self.volume * self._fade_, None


class AudioStreamPlayer2D(AudioStreamPlayer, Node2D):
    """A sound with a place. It is heard from the middle of the view, and to its own side.

    - `max_distance`: how far away, in the world's pixels, it falls silent.
    - `attenuation`: how it falls off. 1 is evenly, 2 is sooner, and 0 is not until the end.
    - `panning_strength`: at 1, the far speaker has half of a sound at the edge of the view.
    """

    bus: str = "SFX"
    max_distance: float = 2000.0
    attenuation: float = 1.0
    panning_strength: float = 1.0

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        rule = between(0, 1_000_000_000)
        check_fields(values, max_distance=rule, attenuation=rule, panning_strength=rule)

    def _heard_(self) -> tuple[float, float | None]:
        view = Vector2(*self.game.config.viewport)
        ears = self._canvas_transform_().inverse().apply(view / 2)
        distance = self.global_position.distance_to(ears)
        if not distance < self.max_distance:
            return 0.0, 0.0
        nearness = (1 - distance / self.max_distance) ** max(self.attenuation, 0)
        side = (self.to_screen().x / view.x - 0.5) * self.panning_strength
        return super()._heard_()[0] * nearness, min(1.0, max(-1.0, side))
