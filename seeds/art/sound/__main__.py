"""Remakes all sound: run `python -m seeds.art.sound` from the checkout."""

import wave
from pathlib import Path

import numpy as np

from . import cues, music
from .synth import RATE, Wave, loudness

FOLDER = Path(__file__).resolve().parents[3] / "mods" / "sounds"
LEVEL_DB = -18
SOFTER_DB = {
    "step": 7,
    "talk": 7,
    "select": 6,
    "land": 4,
    "woosh": 4,
    "music_overworld": 3,
    "music_battle": 3,
    "music_cistern": 3,
    "rush": 4,
}
PAGE = f"""\
# Sounds

Synthesised effects and music: 16-bit mono WAV at {RATE} Hz.
Remake these files, and this page, with `python -m seeds.art.sound`.

Play them all at one volume. Level is the RMS of the loudest 100 ms, with the bass discounted:
{LEVEL_DB} dBFS, or less for the music and for sounds that repeat often.

| File | Use | Seconds | Level (dBFS) |
|---|---|---|---|
"""


def save(name: str, sound: Wave, level_db: int) -> None:
    sound = sound * 10 ** (level_db / 20) / loudness(sound)
    if abs(sound).max() > 0.95:
        raise ValueError(f"{name} would clip. Soften its attack or add it to SOFTER_DB.")
    with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, len(sound), "NONE", ""))
        file.writeframes(np.round(sound * 32767).astype("<i2").tobytes())


def main() -> None:
    groups = {
        "overworld": cues.overworld(),
        "interface": cues.interface(),
        "battle": cues.battle(),
        "Cenn and Pisci": cues.encounter(),
        "Cenn and Pisci; loops": {"woosh": cues.whirl()},
        "overworld; loops": {"rush": cues.rush()},
        "music; loops": {
            "music_overworld": music.overworld(),
            "music_battle": music.battle(),
            "music_cistern": music.cistern(),
        },
    }
    FOLDER.mkdir(parents=True, exist_ok=True)
    page = PAGE
    for use, sounds in groups.items():
        for name, sound in sounds.items():
            level = LEVEL_DB - SOFTER_DB.get(name, 0)
            save(name, sound, level)
            page += f"| `{name}.wav` | {use} | {len(sound) / RATE:.2f} | {level} |\n"
    (FOLDER / "README.md").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
