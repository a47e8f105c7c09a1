"""Remakes the sounds of the top-down template: run `python -m seeds.art.topdown` from the checkout.

Its pictures are SVG files, which are their own sources.
"""

from pathlib import Path

from seeds.art.platformer.__main__ import write_sounds
from seeds.art.sound.cues import thump
from seeds.art.sound.synth import HOLLOW, bell, mix, noise, pluck, run, tone, wood

MOD = Path(__file__).resolve().parents[2] / "framework/graftwood/templates/topdown/mods/lamp"


def main() -> None:
    sounds = {
        "flare": (mix(noise((500, 2400, 900), 0.3), 0.4 * tone((180, 360), 0.2, HOLLOW)), -23),
        "knock": (wood(150, 0.1), -26),
        "kindle": (mix(run(bell, "D5 A5 D6", 0.08, 0.4), 0.3 * noise((400, 1200), 0.4)), -20),
        "hiss": (noise((5000, 1800), 0.35), -26),
        "hurt": (mix(thump(140, 0.2), tone((330, 110), 0.25, HOLLOW)), -19),
        "gate": (mix(thump(90, 0.4), 0.5 * bell(147, 0.6)), -19),
        "won": (run(bell, "D5 F#5 A5 D6 F#6", 0.12, 0.5), -19),
        "lost": (run(pluck, "D4 Bb3 G3 D3", 0.2, 0.4), -19),
    }
    write_sounds(sounds, MOD / "sounds")


if __name__ == "__main__":
    main()
