"""Remakes the platformer's media: run `python -m seeds.art.platformer` from the checkout."""

import wave
from pathlib import Path

import numpy as np

from seeds.art.cast.sheet import write
from seeds.art.sound.synth import RATE, Wave, loudness

from . import figures, land, sounds

MODS = Path(__file__).resolve().parents[3] / "framework/graftwood/templates/platformer/mods"
MOD = MODS / "hop"


def main() -> None:
    for name, sheet in figures.sheets().items():
        write(sheet, MOD / "art" / f"{name}.png")
    for name, sheet in figures.critters().items():
        write(sheet, MODS / "critters" / "art" / f"{name}.png")
    for name, picture in land.pictures().items():
        picture.image().save(MOD / "art" / f"{name}.png", optimize=True)
    write_sounds(sounds.sounds(), MOD / "sounds")


def write_sounds(levelled: dict[str, tuple[Wave, int]], folder: Path) -> None:
    """Write each sound at its level in dBFS."""
    folder.mkdir(exist_ok=True)
    for name, (sound, level_db) in levelled.items():
        sound = sound * 10 ** (level_db / 20) / loudness(sound)
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, len(sound), "NONE", ""))
            file.writeframes(np.round(sound.clip(-1, 1) * 32767).astype("<i2").tobytes())


if __name__ == "__main__":
    main()
