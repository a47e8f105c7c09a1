"""The fixed step. Durations are given in seconds and kept as whole frames."""

import math
from typing import Literal

from graftwood.base.problems import GraftwoodError

FPS = 60
DT = 1 / FPS

Pacing = Literal["ticks", "scaled", "real"]


def frames(count: float) -> float:
    """The seconds that `count` frames last: `node.after(frames(15), ...)`."""
    return count / FPS


def to_frames(seconds: float) -> int:
    """Round to whole frames, halves upward. Any wait lasts at least one."""
    if not isinstance(seconds, int | float) or not 0 <= seconds < math.inf:
        raise GraftwoodError(f"a duration must be 0 or more seconds, not {seconds!r}.")
    return max(1, math.floor(seconds * FPS + 0.5 + 1e-9))
