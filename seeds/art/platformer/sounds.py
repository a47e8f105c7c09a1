"""The platformer's effects, and its tune."""

from seeds.art.sound.cues import blip, horn, thump
from seeds.art.sound.music import Loop, shaker
from seeds.art.sound.synth import HOLLOW, REED, Wave, bell, mix, noise, pluck, run, tone, wood

HOP = """
    F5 . C5 . A4 C5 F5 G5    A5 - F5 . D5 - . .     Bb4 . D5 . F5 D5 Bb4 D5   C5 - E5 . G5 - . .
    F5 . C5 . A4 C5 F5 A5    E5 - C5 . A4 - C5 .    D5 F5 Bb5 . A5 G5 F5 D5   E5 . G5 . C5 . E5 .
"""


def music() -> Wave:
    loop = Loop("F Dm Bb C F Am Bb C", eighths=8, bpm=138)
    loop.play(blip, HOP, 0.34, ring=0.06)
    loop.comp(pluck, "{0} - . {0} {1} - {1} .", 0.6, ring=0.1)
    for bar in (". {2} . {3} . {2} . {3}", ". {4} . {4} . {4} . {4}"):
        loop.comp(wood, bar, 0.16, ring=0.1)
    loop.comp(shaker, ". . G7 . . . G7 E7", 0.1)
    return loop.echoed(0.14)


def sounds() -> dict[str, tuple[Wave, int]]:
    """Each sound, with its level in dBFS."""
    return {
        "jump": (tone((300, 420, 700), 0.14, HOLLOW), -23),
        "step": (noise((1400, 700), 0.04, 4), -33),
        "coin": (run(bell, "C6 F6", 0.06, 0.28), -20),
        "stomp": (mix(thump(330, 0.14), 0.5 * noise((2200, 500), 0.1)), -19),
        "spring": (tone((170, 520, 640), 0.32, HOLLOW, vibrato=(26, 0.08)), -20),
        "hurt": (tone((520, 330, 150), 0.28, REED, vibrato=(30, 0.06)), -19),
        "goal": (run(horn, "F4 A4 C5 F5 C5 F5 A5", 0.1, 0.3), -18),
        "lose": (run(horn, "A4 F4 E4 D4", 0.2, 0.4), -19),
        "select": (blip(880, 0.05), -27),
        "confirm": (run(blip, "F5 C6", 0.05, 0.1), -22),
        "music": (music(), -24),
    }
