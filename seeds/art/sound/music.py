"""The tunes. Note tails and echoes wrap round to the start, so the loops have no seam.

A score has one word per eighth note: a pitch, `-` to hold it, or `.` to rest.
"""

import re

import numpy as np

from .cues import horn, thump
from .synth import FLUTE, RATE, Voice, Wave, bell, hertz, noise, pluck, tone, wood

CHORDS = {
    "F": "F2 C3 A3 C4 F4",
    "Dm": "D2 A2 A3 D4 F4",
    "Bb": "Bb2 F2 Bb3 D4 F4",
    "C": "C3 G2 G3 C4 E4",
    "Am": "A2 E2 A3 C4 E4",
    "Gm": "G2 D3 Bb3 D4 G4",
    "A": "A2 E2 A3 C#4 E4",
}
WALTZ = """
    C5 - - A4 C5 F5    E5 - D5 - A4 -    Bb4 - - D5 F5 D5   C5 - G4 - - .
    C5 - - A4 C5 F5    A5 - G5 - E5 -    F5 - D5 F5 E5 D5   E5 - - - . .
    D5 - F5 - Bb5 -    A5 - G5 - E5 G5   A5 - - E5 C5 E5    F5 - - - D5 -
    Bb4 - D5 G5 F5 D5  E5 - C5 - G5 E5   F5 - - - - .       . . G4 - Bb4 -
"""
DRIPS = """
    A5 . . D5 . .    . F5 . . E5 .    D5 . . Bb4 . .   C#5 . E5 . . .
    A5 . . D6 . .    . Bb5 . . G5 .   F5 . . D5 . .    E5 . . A4 . .
"""
SCUFFLE = """
    D5 - . A4 D5 E5 F5 -   E5 D5 . A4 - - C5 .   D5 - . Bb4 D5 F5 - D5  E5 - C5 G4 - - . .
    D5 - . A4 D5 E5 F5 -   A5 G5 . F5 - - D5 .   G5 - . D5 Bb4 D5 G5 F5 E5 - C#5 A4 - - . .
    F5 - - D5 - - Bb5 -    G5 - - E5 - - C5 -    A5 - G5 F5 - C5 F5 G5  A5 - - F5 D5 - . .
    Bb4 D5 G5 - . G5 A5 G5 F5 - D5 Bb4 - D5 F5 - E5 - . E5 F5 E5 C#5 -  A4 - . . A4 . C#5 .
"""


class Loop:
    """One bar for each chord of a progression, mixed on a ring."""

    def __init__(self, chords: str, eighths: int, bpm: int) -> None:
        self.chords = [CHORDS[name].split() for name in chords.split()]
        self.eighths = eighths
        self.step = round(RATE * 30 / bpm)
        self.wave = np.zeros(self.step * eighths * len(self.chords))

    def play(self, voice: Voice, score: str, level: float, ring: float = 0.02) -> None:
        words = score.split()
        if len(words) * self.step != len(self.wave):
            raise ValueError(
                f"The score has {len(words)} eighths; make it {len(self.wave) // self.step}."
            )
        marks = "".join(word if word in "-." else "n" for word in words)
        for note in re.finditer("n-*", marks):
            sound = voice(hertz(words[note.start()]), len(note[0]) * self.step / RATE + ring)
            self.wave[(note.start() * self.step + np.arange(len(sound))) % len(self.wave)] += (
                sound * level
            )

    def comp(self, voice: Voice, bar: str, level: float, ring: float = 0.02) -> None:
        """Repeat one bar under every chord; {0} to {4} are the chord's notes, low to high."""
        self.play(voice, " ".join(bar.format(*chord) for chord in self.chords), level, ring)

    def echoed(self, level: float) -> Wave:
        wave = self.wave + level * np.roll(self.wave, self.step * 3 // 2)
        return wave + level / 2 * np.roll(self.wave, self.step * 3)


def flute(pitch: float, seconds: float) -> Wave:
    return tone(pitch, seconds, FLUTE, 0.9, 0.035, (5.2, 0.004))


def shaker(pitch: float, seconds: float) -> Wave:
    return noise(pitch * 2, min(seconds, 0.07), 4, 0.008)


def overworld() -> Wave:
    loop = Loop("F Dm Bb C F Am Bb C Bb C Am Dm Gm C F C", eighths=6, bpm=132)
    loop.play(flute, WALTZ, 0.5)
    loop.comp(pluck, "{0} - - - - .", 0.6)
    for bar in (". . {2} . {2} .", ". . {3} . {4} .", ". . {4} . . {3}"):
        loop.comp(wood, bar, 0.19, ring=0.25)
    loop.comp(lambda pitch, seconds: tone(pitch, seconds, FLUTE, 0.5, 0.4), "{3} - - - - -", 0.07)
    loop.play(
        lambda pitch, seconds: bell(pitch * 2, seconds),
        ". " * 48 + " ".join(WALTZ.split()[48:]),
        0.1,
        0.4,
    )
    loop.comp(shaker, ". . E7 . E7 G7", 0.07)
    return loop.echoed(0.17)


def cistern() -> Wave:
    loop = Loop("Dm Dm Bb A Dm Gm Bb A", eighths=6, bpm=92)
    loop.play(bell, DRIPS, 0.4, ring=0.9)
    loop.comp(pluck, "{0} - - - {1} -", 0.5, ring=0.3)
    loop.comp(lambda pitch, seconds: tone(pitch, seconds, FLUTE, 0.5, 0.6), "{3} - - - - -", 0.12)
    return loop.echoed(0.35)


def battle() -> Wave:
    loop = Loop("Dm Dm Bb C Dm Dm Gm A Bb C F Dm Gm Bb A A", eighths=8, bpm=168)
    loop.play(horn, SCUFFLE, 0.4)
    loop.comp(pluck, "{0} . {0} {1} - {0} {1} {0}", 0.6, ring=0.1)
    loop.comp(wood, "{2} {4} {3} {4} {2} {4} {3} {4}", 0.22, ring=0.1)
    loop.comp(thump, "E3 . . E3 E3 . . .", 0.55)
    loop.comp(lambda pitch, seconds: noise(pitch, seconds, 6, 0.002), ". . A6 . . . A6 .", 0.5)
    loop.comp(shaker, "G7 " * 8, 0.12)
    return loop.echoed(0.1)
