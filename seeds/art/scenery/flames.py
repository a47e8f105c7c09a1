"""One looping flame, shared by the campfire, the burning cell and the fire icons."""

import math

import numpy as np

from .canvas import EMBER, Canvas


def flame(c: Canvas, x: float, foot: float, half: float, height: float, phase: float) -> None:
    """Draw a flame standing on (x, foot). `phase` loops from 0 to 1."""
    turn = phase * math.tau
    height *= 1 + 0.13 * math.sin(turn)
    for colour, size in ((EMBER[2], 1.0), (EMBER[3], 0.74), (EMBER[4], 0.46)):
        up = (foot - c.y - 0.5) / (height * size)
        width = half * size * np.sin(np.pi * up.clip(0, 1) ** 0.55) ** 1.2
        bend = np.sin(up * size * 5 - turn) * up * size * half * 0.45
        c.fill((up > 0) & (up < 1) & (abs(c.x + 0.5 - x - bend) < width + 0.25), colour)
