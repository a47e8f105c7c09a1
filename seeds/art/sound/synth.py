"""Oscillators, noise and mixing. Every voice starts and ends at zero, so nothing clicks."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

RATE = 22050
Wave = NDArray[np.float64]
Voice = Callable[[float, float], Wave]  # (hertz, seconds)

# Timbres: the strength of each harmonic.
SINE = (1.0,)
FLUTE = (1.0, 0.22, 0.12, 0.03)
HOLLOW = (1.0, 0.0, 0.3, 0.0, 0.13, 0.0, 0.05)
REED = (1.0, 0.5, 0.33, 0.2, 0.12, 0.07, 0.03)


def hertz(note: str) -> float:
    """The pitch of a name such as A4, C#5 or Bb3."""
    semitone = "C D EF G A B".index(note[0]) + {"": 0, "#": 1, "b": -1}[note[1:-1]]
    return 440 * 2 ** ((semitone - 9) / 12 + int(note[-1]) - 4)


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _glide(pitches: float | Sequence[float], count: int) -> Wave:
    stops = np.log(np.atleast_1d(pitches))
    return np.asarray(
        np.exp(np.interp(np.linspace(0, 1, count), np.linspace(0, 1, len(stops)), stops))
    )


def shape(wave: Wave, attack: float = 0.004, decay: float = 0) -> Wave:
    """Fade in over `attack` seconds, fall by e^-decay over the whole length, and fade out."""
    t = np.arange(len(wave)) / RATE
    ramps = np.minimum(t / attack, 1) * np.minimum(t[::-1] / min(0.03, t[-1] / 3), 1)
    return np.asarray(wave * np.sin(ramps * np.pi / 2) ** 2 * np.exp(-decay * t / t[-1]))


def tone(
    pitches: float | Sequence[float],
    seconds: float,
    timbre: Sequence[float] = FLUTE,
    decay: float = 2,
    attack: float = 0.004,
    vibrato: tuple[float, float] = (0, 0),
) -> Wave:
    """A note gliding through `pitches`. `vibrato` is a rate in hertz and a depth as a ratio."""
    t = clock(seconds)
    pitch = _glide(pitches, len(t)) * (1 + vibrato[1] * np.sin(2 * np.pi * vibrato[0] * t))
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    wave = np.zeros(len(t))
    for k, strength in enumerate(timbre, 1):
        wave += (
            strength * np.sin(k * phase) * np.clip((9000 - k * pitch) / 2000, 0, 1)
        )  # no aliasing
    return shape(wave, attack, decay)


def _struck(pitch: float, seconds: float, partials: Sequence[tuple[float, float, float]]) -> Wave:
    return mix(
        *(
            level * tone(pitch * ratio, seconds, SINE, decay, 0.002)
            for ratio, level, decay in partials
        )
    )


def bell(pitch: float, seconds: float) -> Wave:
    return _struck(pitch, seconds, ((1, 1, 4.5), (2, 0.3, 6), (2.76, 0.16, 9), (5.4, 0.05, 14)))


def wood(pitch: float, seconds: float) -> Wave:
    return _struck(pitch, seconds, ((1, 1, 5), (2, 0.15, 8), (3.9, 0.25, 16)))


def pluck(pitch: float, seconds: float) -> Wave:
    return _struck(pitch, seconds, [(k, k**-1.4, 2 + 1.6 * k) for k in range(1, 8)])


def band(seconds: float, centre: float, octaves: float = 0.5) -> Wave:
    """Steady noise around `centre` hertz. It is periodic, so it loops without a seam."""
    count = round(seconds * RATE)
    spectrum = np.fft.rfft(np.random.default_rng(count).normal(size=count))
    distance = np.log2(np.fft.rfftfreq(count, 1 / RATE).clip(1) / centre) / octaves
    wave = np.fft.irfft(spectrum * np.exp(-(distance**2) / 2), count)
    return np.asarray(wave / wave.std() * 0.4)


def noise(
    centres: float | Sequence[float], seconds: float, decay: float = 3, attack: float = 0.004
) -> Wave:
    """A burst of noise whose band sweeps through `centres`."""
    height = np.log2(_glide(centres, round(seconds * RATE))) * 2
    wave = np.zeros(len(height))
    for step in range(int(height.min()), int(height.max()) + 2):
        wave += band(seconds, 2 ** (step / 2)) * (1 - abs(height - step)).clip(0)
    return shape(wave, attack, decay)


def after(seconds: float, wave: Wave) -> Wave:
    return np.pad(wave, (round(seconds * RATE), 0))


def mix(*waves: Wave) -> Wave:
    total = np.zeros(max(map(len, waves)))
    for wave in waves:
        total[: len(wave)] += wave
    return total


def run(voice: Voice, notes: str, gap: float, ring: float) -> Wave:
    """Play named notes `gap` seconds apart, each for `ring` seconds."""
    return mix(*(after(i * gap, voice(hertz(note), ring)) for i, note in enumerate(notes.split())))


def loudness(wave: Wave) -> float:
    """The RMS of the loudest tenth of a second, discounting the bass as the ear does."""
    padded = np.pad(wave, RATE // 10)
    pitch = np.fft.rfftfreq(len(padded), 1 / RATE)
    heard = np.fft.irfft(np.fft.rfft(padded) * pitch / np.hypot(pitch, 150), len(padded))
    energy = np.cumsum(heard**2)
    return float(np.sqrt((energy[RATE // 10 :] - energy[: -(RATE // 10)]).max() / (RATE // 10)))
