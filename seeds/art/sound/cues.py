"""The sound effects. Tuned ones centre on F major and D minor, the keys of the music."""

import numpy as np

from .synth import (
    HOLLOW,
    REED,
    SINE,
    Wave,
    after,
    band,
    bell,
    clock,
    hertz,
    mix,
    noise,
    pluck,
    run,
    tone,
    wood,
)


def blip(pitch: float, seconds: float) -> Wave:
    return tone(pitch, seconds, HOLLOW)


def horn(pitch: float, seconds: float) -> Wave:
    return tone(pitch, seconds, REED, 1.2, 0.012, (6, 0.004))


def thump(pitch: float, seconds: float) -> Wave:
    return tone((pitch, pitch * 0.45, pitch * 0.3), seconds, decay=3.5, attack=0.002)


def bubble(pitch: float, seconds: float) -> Wave:
    return tone((pitch * 0.6, pitch * 1.4), seconds, SINE, 3)


def scrape(pitch: float, seconds: float) -> Wave:
    return mix(noise((pitch * 4, pitch * 2), seconds, 2.5, 0.012), 0.4 * thump(pitch, seconds))


def whirl() -> Wave:
    """Four turns of a thrown stick; both the noise and its swell repeat exactly."""
    swell = np.sin(np.pi * clock(0.48) / 0.12) ** 2
    return np.asarray(
        band(0.48, 480, 0.35) * (0.15 + swell) + 0.5 * band(0.48, 1200, 0.4) * swell**3
    )


def rush() -> Wave:
    """Water through a sluice."""
    swell = 0.8 + 0.2 * np.sin(2 * np.pi * clock(1.5) / 0.75)
    return np.asarray(band(1.5, 420, 0.8) * swell + 0.35 * band(1.5, 2400, 0.7))


def overworld() -> dict[str, Wave]:
    return {
        "jump": tone((260, 440, 700), 0.16, HOLLOW, 1.5),
        "land": mix(thump(220, 0.11), 0.5 * noise(700, 0.07)),
        "strike": mix(noise((3000, 800), 0.14, 2, 0.025), after(0.05, 0.7 * wood(349, 0.1))),
        "throw": mix(noise((600, 2400), 0.2, 1.5, 0.06), 0.25 * tone((400, 880), 0.2, attack=0.04)),
        "shield": mix(
            tone((220, 440, 440), 0.34, attack=0.03, vibrato=(16, 0.03)),
            after(0.08, 0.4 * bell(1319, 0.28)),
        ),
        "freeze": mix(
            run(bell, "A6 E6 F6 C6 D6", 0.045, 0.26), 0.4 * noise((5500, 3000), 0.4, 3, 0.03)
        ),
        "thaw": mix(
            noise(3200, 0.09, 5),
            0.6 * bell(1760, 0.12),
            after(0.06, run(bubble, "A5 D6 F5", 0.07, 0.1)),
        ),
        "dig": run(scrape, "F3 A3 G3", 0.1, 0.11),
        "alert": run(blip, "A5 D6", 0.06, 0.13),
        "question": mix(tone(523, 0.08), after(0.09, tone((440, 466, 784), 0.2, decay=1.2))),
        "stun": mix(wood(294, 0.12), after(0.05, 0.6 * tone((1175, 698), 0.42, vibrato=(13, 0.1)))),
        "shoot": mix(tone((1200, 480, 300), 0.14, HOLLOW, 3), 0.5 * noise(2200, 0.04)),
        "splash": mix(
            noise((900, 2600, 1500), 0.4, 4, 0.015), 0.45 * run(bubble, "D4 A4 F5 C5", 0.07, 0.09)
        ),
        "talk": tone((470, 540, 500), 0.055, decay=1),
        "pickup": run(bell, "F5 A5 C6 F6", 0.055, 0.24),
        "spotted": mix(run(horn, "Bb5 E5 Bb5 E5", 0.09, 0.1), 0.7 * thump(260, 0.2)),
        "encounter": mix(
            0.6 * run(blip, "D4 A4 F4 D5 A4 F5 D5 A5", 0.045, 0.08),
            0.5 * noise((400, 3500), 0.38, 0, 0.3),
            after(0.37, mix(0.5 * run(horn, "D4 A4 D5", 0, 0.33), thump(200, 0.25))),
        ),
    }


def interface() -> dict[str, Wave]:
    return {
        "select": wood(1047, 0.07),
        "confirm": run(wood, "C5 F5 C6", 0.045, 0.14),
        "deny": run(horn, "Bb3 G3", 0.11, 0.1),
    }


def battle() -> dict[str, Wave]:
    crackle = run(lambda pitch, seconds: noise(pitch * 4, seconds), "A5 D5 G5 C5 F5", 0.063, 0.02)
    return {
        "step": mix(wood(262, 0.07), 0.4 * noise(1300, 0.05)),
        "slide": mix(
            0.6 * noise((2200, 4200), 0.28, 1.5, 0.05),
            0.4 * tone((700, 1250), 0.28, SINE, 1.5, 0.05),
        ),
        "hit": mix(thump(380, 0.18), 0.9 * noise((2400, 600), 0.13, 4, 0.002)),
        "block": mix(wood(587, 0.16), 0.5 * bell(880, 0.18), 0.5 * noise(2000, 0.04)),
        "super_block": mix(
            0.8 * wood(587, 0.12), run(bell, "D6 A6", 0.05, 0.36), 0.4 * noise(4000, 0.06)
        ),
        "miss": mix(noise((1800, 600), 0.2, 2, 0.05), 0.3 * tone((620, 330), 0.2, SINE, 2, 0.03)),
        "burn": mix(noise((300, 1000, 500), 0.42, 2, 0.05), after(0.05, 0.6 * crackle)),
        "paint": mix(0.7 * noise((1600, 500), 0.16), run(bubble, "A4 D5", 0.07, 0.12)),
        "push": mix(thump(240, 0.14), noise((400, 1100), 0.22, 2, 0.03)),
        "death": mix(
            tone((700, 520, 130), 0.4, HOLLOW, 1.5, vibrato=(18, 0.05)),
            after(0.3, noise((1400, 400), 0.22)),
        ),
        "win": mix(
            run(horn, "C5 F5 G5 A5 G5", 0.11, 0.12),
            0.6 * run(pluck, "F3 C3 F3", 0.29, 0.5),
            after(
                0.58,
                mix(0.5 * run(horn, "F5 A5 C6", 0, 0.7), 0.4 * run(bell, "C6 F6 A6", 0.09, 0.7)),
            ),
        ),
        "lose": mix(
            run(tone, "A4 F4 G4 E4", 0.2, 0.26),
            after(0.8, 0.6 * run(pluck, "D3 F3 A3 D4", 0.03, 0.75)),
        ),
    }


def encounter() -> dict[str, Wave]:
    return {
        "wam": mix(thump(260, 0.3), 0.5 * run(horn, "D3 G#3", 0, 0.24), noise((1600, 300), 0.2)),
        "stat_up": run(
            lambda pitch, seconds: tone((pitch, pitch * 1.26), seconds, HOLLOW),
            "F4 A4 C5 F5 A5",
            0.07,
            0.16,
        ),
        "ping2": bell(hertz("F6"), 0.32),
        "item_hold": run(pluck, "G4 C5 G5", 0.08, 0.28),
        "heal": mix(run(bell, "F5 C6 A5 F6 C6 A6", 0.065, 0.3), 0.4 * tone(349, 0.6, attack=0.15)),
        "toss13": mix(noise((500, 1500), 0.14, 1.5, 0.04), 0.5 * bubble(392, 0.12)),
        "dig2": mix(run(scrape, "D3 F3 C3 E3 G3 D3", 0.085, 0.13), noise(170, 0.62, 1, 0.06)),
        "woosh4": noise((350, 2000, 700), 0.3, 1.5, 0.12),
        "slash2": mix(
            noise((1500, 5000, 2000), 0.24, 2.5, 0.05), after(0.05, 0.3 * bell(1976, 0.28))
        ),
        "flee": mix(
            run(wood, "F4 C5 G4 D5 A4 E5 Bb4 F5", 0.05, 0.07),
            after(0.3, 0.6 * noise((800, 3000), 0.3, 3, 0.08)),
        ),
    }
