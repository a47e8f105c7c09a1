"""Play a game's cues and `AudioStreamPlayer` nodes through pyglet.

The nodes say what should be heard; this follows them. Pitch and looping are done on the
samples, because pyglet's drivers disagree about pitch and leave a gap between loops.
"""

import io
import math
import wave
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from pyglet import media
from pyglet.media.codecs import AudioData, AudioFormat
from pyglet.media.drivers.base import AbstractAudioPlayer

from graftwood.base.problems import GraftwoodError, Problem, log
from graftwood.game import runtime_of
from graftwood.nodes.audio import AudioStreamPlayer
from graftwood.scene.clock import DT

if TYPE_CHECKING:
    from graftwood.game import Game

MOST_CUES = 24
"""Past this many at once, the oldest gives way."""

_BUFFER_SECONDS = 0.25
"""About how far ahead samples are made, and so how late a change of pitch is heard."""

_JUMP_SECONDS = 0.05


@dataclass(frozen=True)
class Sound:
    """Decoded samples: a row for each moment and a column for each channel."""

    samples: NDArray[np.int16]
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    def sounds_like(self, other: "Sound") -> bool:
        return self.rate == other.rate and np.array_equal(self.samples, other.samples)


def _read(data: bytes, name: str) -> tuple[bytes, int, int, int]:
    """The samples, the number of channels, the bytes to a sample, and the rate."""
    with suppress(wave.Error), wave.open(io.BytesIO(data)) as file:  # pyglet refuses 24 bits
        return file.readframes(file.getnframes()), *file.getparams()[:3]
    source = media.load(name, io.BytesIO(data))
    form: Any = source.audio_format
    chunks = iter(lambda: source.get_audio_data(1 << 20), None)
    samples = b"".join(bytes(chunk.data)[: chunk.length] for chunk in chunks)
    return samples, form.channels, form.sample_size // 8, form.sample_rate


def _decode(data: bytes, name: str) -> Sound:
    try:
        samples, channels, width, rate = _read(data, name)
        raw = np.frombuffer(samples, np.uint8).reshape(-1, channels, width)[:, :2]
        if not (len(raw) and rate):
            raise EOFError
    except Exception:  # each decoder has exceptions of its own
        raise GraftwoodError(
            "this is not a sound that can be played here. A PCM .wav file plays everywhere."
        ) from None
    if width == 1:
        return Sound((raw[..., 0].astype(np.int16) - 128) << 8, rate)
    return Sound(np.ascontiguousarray(raw[..., -2:]).view(np.int16)[..., 0], rate)


class Playback(media.Source):
    """One pass through a sound, or endless passes. pyglet reads it on a thread of its own."""

    def __init__(self, sound: Sound, seconds: float, pitch: float, loop: bool) -> None:
        self.sound, self.pitch, self.loop = sound, pitch, loop
        # pyglet buffers at least 32 kB, which at a low rate would delay a change of pitch.
        self._stretch = math.ceil(44100 / sound.rate)
        rate = sound.rate * self._stretch
        self.audio_format: Any = AudioFormat(sound.samples.shape[1], 16, rate)
        self._at = max(seconds, 0.0) * sound.rate

    def is_precise(self) -> bool:
        return True

    def seek(self, timestamp: float) -> None:
        self._at = timestamp * self.sound.rate

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        samples, pitch = self.sound.samples, self.pitch / self._stretch
        places = self._at + pitch * np.arange(num_bytes // (2 * samples.shape[1]))
        if not self.loop:
            places = places[places < len(samples)]
        if not len(places):
            return None
        self._at = (places[-1] + pitch) % len(samples) if self.loop else places[-1] + pitch
        index = places.astype(np.intp)
        mode: Any = "wrap" if self.loop else "clip"
        before, after = (samples.take(index + n, axis=0, mode=mode) for n in (0, 1))
        share = (places - index)[:, None]
        data = (before * (1 - share) + after * share).astype(np.int16).tobytes()
        return AudioData(data, len(data))


class Voice:
    """A sound that is being heard."""

    def __init__(self, playback: Playback, volume: float) -> None:
        self.playback, self.player = playback, media.Player()
        self.position, self.frame = 0.0, 0
        """Where its node was in the sound, and when, as last seen."""
        self.player.volume = volume
        self.player.queue(playback)
        self.player.play()

    def stop(self) -> None:
        self.player.pause()
        self.player.delete()


class Speaker:
    """Call `update` once a frame."""

    def __init__(self, game: "Game") -> None:
        self._game = game
        self.cues: list[Voice] = []
        self.streams: dict[int, Voice] = {}
        """By node id, which a rewind keeps."""
        AbstractAudioPlayer.audio_buffer_length = _BUFFER_SECONDS
        driver = media.get_audio_driver()  # type: ignore[no-untyped-call]
        if driver is None or type(driver).__name__ == "SilentDriver":
            log.warning("No audio device was found, so the game plays without sound.")

    def update(self, nodes: list[AudioStreamPlayer]) -> None:
        """Play the cues that wait, and exactly these nodes."""
        game = self._game
        self.cues = [voice for voice in self.cues if voice.player.source]
        while runtime_of(game).cues:
            name, volume, pitch = runtime_of(game).cues.popleft()
            if self._playable(name, volume, pitch) and (sound := self._load(name)):
                if len(self.cues) >= MOST_CUES:
                    self.cues.pop(0).stop()
                self.cues.append(Voice(Playback(sound, 0.0, pitch, False), volume))
        before, self.streams = self.streams, {}
        for node in nodes:
            numbers = (node.volume, node.pitch, node.playback_position)
            if self._playable(node.stream, *numbers) and (sound := self._load(node.stream)):
                self.streams[node._id_] = self._follow(node, sound, before.pop(node._id_, None))
        for voice in before.values():
            voice.stop()

    def close(self) -> None:
        for voice in [*self.cues, *self.streams.values()]:
            voice.stop()
        self.cues, self.streams = [], {}

    def _follow(self, node: AudioStreamPlayer, sound: Sound, voice: Voice | None) -> Voice:
        frame, position = self._game.frame, node.playback_position
        if voice is not None:
            drift = position - voice.position - (frame - voice.frame) * DT * node.pitch
            if node.loop:
                drift = (drift + sound.seconds / 2) % sound.seconds - sound.seconds / 2
            jumped = abs(drift) > _JUMP_SECONDS or frame < voice.frame
            old = voice.playback.sound
            if jumped or (old is not sound and not old.sounds_like(sound)):
                voice.stop()
                voice = None
        if voice is None:
            # A node that has just started has already had this frame's step.
            start = position if position > _JUMP_SECONDS else 0.0
            voice = Voice(Playback(sound, start, node.pitch, node.loop), node.volume)
        if voice.player.volume != node.volume:
            voice.player.volume = node.volume
        playback = voice.playback
        playback.sound, playback.pitch, playback.loop = sound, node.pitch, node.loop
        voice.position, voice.frame = position, frame
        return voice

    def _load(self, name: str) -> Sound | None:
        sound: Sound | None = self._game.assets.load(name, _decode, name)
        return sound

    def _playable(self, name: object, volume: Any, pitch: Any, position: Any = 0.0) -> bool:
        try:
            if isinstance(name, str) and 0 <= volume < 100 and 0 < pitch < 100 and position >= 0:
                return True
        except TypeError:
            pass
        message = (
            f"{name!r} cannot be played with volume {volume!r} and pitch {pitch!r}. "
            "A volume is 0 or more and a pitch above 0; 1 is as recorded."
        )
        runtime_of(self._game).problems.add(
            Problem(message, code="bad-call"), key=("sound", repr(name))
        )
        return False
