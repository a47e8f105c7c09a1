"""Music and other long sounds. What plays is game state, so it is saved and rewound."""

import io
import math
import wave

from graftwood.scene.node import Node
from graftwood.scene.signals import Signal


def _seconds(data: bytes) -> float:
    """The length of a WAV file. Other formats need a decoder, which a test may not have."""
    try:
        with wave.open(io.BytesIO(data)) as sound:
            return sound.getnframes() / sound.getframerate() or math.inf
    except (wave.Error, EOFError, ZeroDivisionError):
        return math.inf


class AudioStreamPlayer(Node):
    """Plays `stream`, a file named "mod:path.wav", while `playing` is set and the node runs.

    For a short sound that nobody needs to stop, `game.play_sound` is simpler.

    - `loop`: start again at the end. Otherwise a WAV file ends by emitting `finished`.
    - `volume`: 1 is as recorded, 0 is silent.
    - `pitch`: 2 is an octave higher, and twice as fast.
    - `playback_position`: seconds into the sound.
    """

    stream: str = ""
    playing: bool = False
    loop: bool = False
    volume: float = 1.0
    pitch: float = 1.0
    playback_position: float = 0.0

    finished = Signal()

    def play(self, from_position: float = 0.0) -> None:
        """Start so many seconds into the sound."""
        self.playing, self.playback_position = True, float(from_position)

    def stop(self) -> None:
        """Fall silent, and go back to the start."""
        self.playing, self.playback_position = False, 0.0

    def _advance_(self, dt: float) -> None:
        if not (self.playing and self.stream):
            return
        length = self.game.assets.load(self.stream, _seconds) or math.inf
        self.playback_position += dt * self.pitch
        if self.playback_position < length:
            return
        if self.loop:
            self.playback_position %= length
        else:
            self.stop()
            self.finished.emit()
