"""Decode sound files. soundfile's wheels carry one decoder for every system.

The simulation needs only a sound's length, which its header gives. Samples are decoded when they
are heard: a short sound once, and music a block at a time.
"""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graftwood.base.problems import GraftwoodError, Problem
from graftwood.modding.assets import unreadable

SOUNDS = (".wav", ".ogg", ".oga", ".opus", ".mp3", ".flac", ".aif", ".aiff")
Samples = NDArray[np.int16]
"""A row for each moment, and a column for each of one or two channels."""

_KEPT_SECONDS = 5
"""A sound up to this long stays decoded."""
_BLOCK = 16384
_UNKNOWN_LENGTH = 2**62


@cache
def _file_type() -> Any:
    import soundfile  # type: ignore[import-untyped]

    class Unbroken(soundfile.SoundFile):  # type: ignore[misc]
        def seekable(self) -> bool:
            """Otherwise soundfile seeks after each read, and an MP3 clicks at every block."""
            return False

    return Unbroken


def _silent(message: str) -> GraftwoodError:
    """A warning, as the game plays on just the same without a sound."""
    return GraftwoodError(Problem(message, code="bad-file", warning=True))


@dataclass(frozen=True)
class Sound:
    """A file that can be played. `length` counts its moments, of which a second has `rate`."""

    data: bytes = field(repr=False)
    rate: int
    channels: int
    length: int

    @property
    def seconds(self) -> float:
        return self.length / self.rate

    @cached_property
    def kept(self) -> Samples | None:
        """All of a short sound."""
        if self.seconds > _KEPT_SECONDS:
            return None
        return SoundReader(self).decode(0, self.length)


def read_sound(data: bytes) -> Sound:
    """Open a file, and decode none of it unless its header lacks its length."""
    try:
        with _file_type()(io.BytesIO(data)) as file:
            length = file.frames if file.frames < _UNKNOWN_LENGTH else sum(_counts(file))
            sound = Sound(data, file.samplerate, min(file.channels, 2), length)
    except RuntimeError:
        message = "this is not a whole sound in WAV, Ogg, MP3 or FLAC. Export it again as one."
        raise _silent(unreadable(data, message)) from None
    if not length:
        raise _silent("this sound has no samples. Export it again.")
    return sound


def read_to_the_end(data: bytes) -> None:
    """Raise as `read_sound` does, and also if a sound that opens is damaged further on."""
    sound = read_sound(data)
    with _file_type()(io.BytesIO(data)) as file:
        count = sum(_counts(file))
    if count < sound.length - sound.rate // 10:  # an MP3's header may give only an estimate
        raise _silent(
            f"this sound breaks off after {count / sound.rate:.1f} of its {sound.seconds:.1f} "
            "seconds, and is silent from there. Export or copy it again."
        )


def _counts(file: Any) -> Iterator[int]:
    while count := len(_read(file, _BLOCK)):
        yield count


def _read(file: Any, count: int) -> NDArray[np.float32]:
    """As floats, since libsndfile would not scale a float file to integers. Damage gives none."""
    try:
        return np.asarray(file.read(count, "float32", always_2d=True))
    except RuntimeError:
        return np.zeros((0, file.channels), np.float32)


class SoundReader:
    """One listener's place in a sound. It never raises: what is damaged is silent."""

    def __init__(self, sound: Sound) -> None:
        self.sound = sound
        self._file: Any = None
        self._at = -1
        self._block = lru_cache(maxsize=3)(lambda number: self.decode(number * _BLOCK, _BLOCK))

    def take(self, moments: NDArray[np.intp]) -> Samples:
        """The samples at these moments, which rise but for where a loop starts again."""
        if (kept := self.sound.kept) is not None:
            return kept.take(moments, axis=0)
        runs = np.split(moments, np.flatnonzero(np.diff(moments // _BLOCK)) + 1)
        return np.concatenate([self._block(int(run[0]) // _BLOCK)[run % _BLOCK] for run in runs])

    def decode(self, first: int, count: int) -> Samples:
        samples = np.zeros((count, self.sound.channels), np.int16)
        if first != self._at:
            early = min(first, _BLOCK)  # an MP3 frame draws on those before it
            self._file, self._at = _file_type()(io.BytesIO(self.sound.data)), -1  # damage sticks
            try:
                if first > early:
                    self._file.seek(first - early)
            except RuntimeError:
                return samples
            _read(self._file, early)
        found, self._at = self._mixed(_read(self._file, count)), first + count
        samples[: len(found)] = np.rint(np.nan_to_num(found).clip(-1, 32767 / 32768) * 32768)
        return samples

    def _mixed(self, found: NDArray[np.float32]) -> NDArray[np.float32]:
        """Channels past left and right go to both. Ogg has the centre between those two."""
        if (channels := found.shape[1]) <= 2:
            return found
        front = found[:, [0, 2 if self._file.format == "OGG" and channels != 4 else 1]]
        return front + (found.sum(axis=1) - front.sum(axis=1))[:, None] / 2  # type: ignore[no-any-return]
