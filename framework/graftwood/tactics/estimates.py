"""95% confidence intervals over battles, which are the only things that are independent."""

import math
import statistics
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

LEVEL = 0.95
_Z = statistics.NormalDist().inv_cdf((1 + LEVEL) / 2)


class Estimate(NamedTuple):
    """A figure and its 95% confidence interval, whose ends are None with too little to go on."""

    value: float
    """The figure that was measured."""
    low: float | None
    """The lower end of its interval."""
    high: float | None
    """The upper end."""


def proportion(count: int, trials: int) -> Estimate:
    """Wilson's interval, which still has a width when every trial went the same way."""
    return _wilson(count / trials, trials, _Z)


def mean(values: Sequence[float]) -> Estimate:
    """Student's interval, for a quantity that cannot be negative."""
    value, low, high = signed_mean(values)
    return Estimate(value, low and max(low, 0.0), high)


def signed_mean(values: Sequence[float]) -> Estimate:
    """Student's interval."""
    value, count = statistics.fmean(values), len(values)
    if count < 2:
        return Estimate(value, None, None)
    margin = student_t(count - 1) * statistics.stdev(values) / math.sqrt(count)
    return Estimate(value, value - margin, value + margin)


def paired_proportions(gained: int, lost: int, pairs: int) -> Estimate:
    """The change in a rate, from the pairs that went each way.

    This is Wald's interval with one pair added to each, so it has a width when none differed.
    """
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    margin = _Z * math.sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    value, low, high = (gained - lost) / pairs, up - down - margin, up - down + margin
    return Estimate(value, max(min(low, value), -1.0), min(max(high, value), 1.0))


def share(parts: Sequence[int], wholes: Sequence[int]) -> Estimate:
    """The share that `parts` make of `wholes`, with one of each for every battle.

    Moves within a battle depend on each other. So this is Wilson's interval for as many
    independent moves as would give the spread seen between battles, and never more than were made.
    """
    pairs = [(part, whole) for part, whole in zip(parts, wholes, strict=True) if whole]
    total, count = sum(wholes), len(pairs)
    value = sum(parts) / total if total else 0.0
    if count < 2:
        return Estimate(value, None, None)
    variance = sum((part - value * whole) ** 2 for part, whole in pairs) / total**2
    variance *= count / (count - 1)
    trials = min(value * (1 - value) / variance, total) if variance else total
    return _wilson(value, trials, student_t(count - 1))


def _wilson(value: float, trials: float, z: float) -> Estimate:
    pull = z * z / trials
    middle = (value + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * value * (1 - value) + pull * pull / 4) / (1 + pull)
    low, high = max(middle - margin, 0.0), min(middle + margin, 1.0)
    return Estimate(value, min(low, value), max(high, value))


@cache
def student_t(degrees: int) -> float:
    """The t within which `LEVEL` of Student's distribution lies. Bisects on atan(t / √degrees)."""
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        low, high = (angle, high) if _mass_within(angle, degrees) < LEVEL else (low, angle)
    return math.sqrt(degrees) * math.tan(low)


def _mass_within(angle: float, degrees: int) -> float:
    """The finite series for whole degrees of freedom."""
    odd, cosine = degrees % 2, math.cos(angle)
    term, total = cosine if odd else 1.0, 0.0
    for power in range(odd, degrees - 1, 2):
        total += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    total *= math.sin(angle)
    return (angle + total) * 2 / math.pi if odd else total
