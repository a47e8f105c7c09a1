"""Play a game's cues and `AudioStreamPlayer` nodes through pyglet.

The nodes say what should be heard; this follows them. Pitch, panning and looping are done on the
samples, because pyglet's drivers disagree about the first two and leave a gap between loops.
"""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from graftwood.base.problems import GraftwoodError, Problem, log
from graftwood.game import runtime_of
from graftwood.modding.sounds import Sound, SoundReader, read_sound
from graftwood.nodes.audio import AudioStreamPlayer
from graftwood.scene.blame import problem_with
from graftwood.scene.clock import DT
from graftwood.view.systems import without_decoders

with without_decoders():
    from pyglet import media
    from pyglet.media.codecs import AudioData, AudioFormat
    from pyglet.media.drivers.base import AbstractAudioPlayer

if TYPE_CHECKING:
    from graftwood.game import Game

MOST_CUES = 24
"""Past this many at once, the oldest gives way."""

_BUFFER_SECONDS = 0.25
"""About how far ahead samples are made, and so how late a change of pitch or side is heard."""

_JUMP_SECONDS = 0.05


class Playback(media.Source):
    """One pass through a sound, or endless passes. pyglet reads it on a thread of its own.

    `side` is from -1 at the left to 1, or None for a sound that has no place.
    """

    def __init__(
        self, sound: Sound, seconds: float, pitch: float, loop: bool, side: float | None = None
    ) -> None:
        self.sound, self.pitch, self.loop, self.side = sound, pitch, loop, side
        self._reader, self._last_side = SoundReader(sound), side or 0.0
        # pyglet buffers at least 32 kB, which at a low rate would delay a change of pitch.
        self._stretch = math.ceil(44100 / sound.rate)
        channels = sound.channels if side is None else 2
        self.audio_format: Any = AudioFormat(channels, 16, sound.rate * self._stretch)
        self._at = max(seconds, 0.0) * sound.rate

    def is_precise(self) -> bool:
        return True

    def seek(self, timestamp: float) -> None:
        self._at = timestamp * self.sound.rate

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        length, pitch, loop = self.sound.length, self.pitch / self._stretch, self.loop
        places = self._at + pitch * np.arange(num_bytes // (2 * self.audio_format.channels))
        if not loop:
            places = places[: places.searchsorted(length)]
        if not len(places):
            return None
        self._at = (places[-1] + pitch) % length if loop else places[-1] + pitch
        whole, pairs = np.floor(places), np.empty(2 * len(places), np.intp)
        pairs[::2], pairs[1::2] = whole, whole + 1
        around = self._reader.take(pairs % length if loop else np.minimum(pairs, length - 1))
        share = (places - whole)[:, None]
        samples = around[::2] * (1 - share) + around[1::2] * share
        if self.audio_format.channels == 2 and (side := self.side) is not None:
            sides = np.linspace(self._last_side, side, len(samples))[:, None]  # a jump would click
            samples, self._last_side = samples * np.minimum(1 + sides * (-1, 1), 1), side
        data = samples.astype(np.int16).tobytes()
        return AudioData(data, len(data))


class Voice:
    """A sound that is being heard. Its own `volume` is scaled by the `gain` of its `bus`."""

    def __init__(self, playback: Playback, volume: float, bus: str, gain: float) -> None:
        self.playback, self.player = playback, media.Player()
        self.volume, self.bus = volume, bus
        self.position, self.frame = 0.0, 0
        """Where its node was in the sound, and when, as last seen."""
        self.player.volume = volume * gain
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
        runtime = runtime_of(self._game)
        gain = runtime.audio._gain_
        self.cues = [voice for voice in self.cues if voice.player.source]
        while runtime.cues:
            name, volume, pitch, bus = runtime.cues.popleft()
            if self._playable(name, volume, pitch) and (sound := self._load(name)):
                if len(self.cues) >= MOST_CUES:
                    self.cues.pop(0).stop()
                self.cues.append(Voice(Playback(sound, 0.0, pitch, False), volume, bus, gain(bus)))
        before, self.streams = self.streams, {}
        for node in nodes:
            numbers = (node.volume, node.pitch, node.playback_position)
            if self._playable(node.stream, *numbers) and (sound := self._load(node.stream)):
                self.streams[node._id_] = self._follow(node, sound, before.pop(node._id_, None))
        for voice in before.values():
            voice.stop()
        for voice in [*self.cues, *self.streams.values()]:
            if voice.player.volume != (volume := voice.volume * gain(voice.bus)):
                voice.player.volume = volume

    def close(self) -> None:
        for voice in [*self.cues, *self.streams.values()]:
            voice.stop()
        self.cues, self.streams = [], {}

    def _follow(self, node: AudioStreamPlayer, sound: Sound, voice: Voice | None) -> Voice:
        frame, position = self._game.frame, node.playback_position
        volume, side = self._heard(node)
        if voice is not None:
            drift = position - voice.position - (frame - voice.frame) * DT * node.pitch
            if node.loop:
                drift = (drift + sound.seconds / 2) % sound.seconds - sound.seconds / 2
            jumped = abs(drift) > _JUMP_SECONDS or frame < voice.frame
            old = voice.playback
            if jumped or old.sound != sound or (old.side is None) != (side is None):
                voice.stop()
                voice = None
        if voice is None:
            # A node that has just started has already had this frame's step.
            start = position if position > _JUMP_SECONDS else 0.0
            gain = runtime_of(self._game).audio._gain_(node._bus_)
            playback = Playback(sound, start, node.pitch, node.loop, side)
            voice = Voice(playback, volume, node._bus_, gain)
        playback, voice.volume, voice.bus = voice.playback, volume, node._bus_
        playback.sound, playback.pitch, playback.loop = sound, node.pitch, node.loop
        playback.side = side
        voice.position, voice.frame = position, frame
        return voice

    def _heard(self, node: AudioStreamPlayer) -> tuple[float, float | None]:
        try:
            return node._heard_()
        except (ArithmeticError, GraftwoodError, TypeError, ValueError) as error:
            message = f"it is silent, as its place or its reach is not a number ({error})."
            problem = problem_with(node, message)
            runtime_of(self._game).problems.add(problem, key=("sound", node._id_))
            return 0.0, 0.0

    def _load(self, name: str) -> Sound | None:
        return self._game.assets.load(name, read_sound)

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
