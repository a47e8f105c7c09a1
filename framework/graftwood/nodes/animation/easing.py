"""Easing curves, and the blending of numbers, points and colours."""

import math
from collections.abc import Callable
from numbers import Real
from typing import Any, Literal, get_args

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.drawing.colors import to_rgba

Trans = Literal[
    "linear", "sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce"
]
Ease = Literal["in", "out", "in_out", "out_in"]

_OVERSHOOT = 1.70158
"""Makes "back" go a tenth past its end, as in Robert Penner's curves."""


def _bounce(t: float) -> float:
    """Arcs of a ball, each twice as long and four times as high as the one before."""
    time, start, length = t * 2.75, 0.0, 0.25
    while length < 2 and time > start + length:
        start, length = start + length, length * 2
    return (time - start) * (start + length - time)


_EASE_IN: dict[str, Callable[[float], float]] = {
    "linear": lambda t: t,
    "sine": lambda t: 1 - math.cos(t * math.pi / 2),
    "quad": lambda t: t**2,
    "cubic": lambda t: t**3,
    "quart": lambda t: t**4,
    "quint": lambda t: t**5,
    "expo": lambda t: (1024**t - 1) / 1023,
    "circ": lambda t: 1 - math.sqrt(1 - t * t),
    "back": lambda t: t * t * ((_OVERSHOOT + 1) * t - _OVERSHOOT),
    "elastic": lambda t: (1024**t - 1) / 1023 * math.cos((1 - t) * math.tau / 0.3),
    "bounce": _bounce,
}


def eased(t: float, trans: Trans = "linear", ease: Ease = "in_out") -> float:
    """How far along a tween is, from 0 to 1, when `t` of its time has passed."""
    if trans not in _EASE_IN:
        raise GraftwoodError(f'"{trans}" is no transition.{suggest(str(trans), _EASE_IN)}')
    if ease not in get_args(Ease):
        raise GraftwoodError(
            f'"{ease}" is no ease. Choose from: {", ".join(get_args(Ease))}. The curve is given '
            'apart: trans="quad", ease="out".'
        )
    if not 0 < t < 1:
        return float(t >= 1)
    if ease == "in":
        return _EASE_IN[trans](t)
    if ease == "out":
        return 1 - _EASE_IN[trans](1 - t)
    first, second = ease.split("_")
    half: Any = first if t < 0.5 else second
    return (eased(2 * t % 1, trans, half) + (t >= 0.5)) / 2


def blend(start: Any, end: Any, weight: float) -> Any:
    """The value `weight` of the way from `start` to `end`."""
    return _combine(start, end, lambda a, b: b if weight == 1 else a + (b - a) * weight)


def added(start: Any, change: Any) -> Any:
    return _combine(start, change, lambda a, b: a + b)


def _combine(start: Any, end: Any, how: Callable[[float, float], float]) -> Any:
    if _is_number(start) and _is_number(end):
        return float(how(start, end))
    a, b = start, end
    if isinstance(a, str) or isinstance(b, str) or {_length(a), _length(b)} == {3, 4}:
        a, b = to_rgba(a), to_rgba(b)
    a, b = (a,) * _length(b) if _is_number(a) else a, (b,) * _length(a) if _is_number(b) else b
    if not (_length(a) == _length(b) > 0 and all(map(_is_number, (*a, *b)))):
        raise GraftwoodError(
            f"there is no way from {start!r} to {end!r}. Use two numbers, points or colours."
        )
    parts = [float(how(*pair)) for pair in zip(a, b, strict=True)]
    make = getattr(a, "_make", None) or getattr(b, "_make", tuple)
    return make(parts)


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _length(value: object) -> int:
    return len(value) if isinstance(value, tuple | list) else 0
