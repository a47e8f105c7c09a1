"""Easing curves, and the blending of numbers, points and colours."""

import math
from collections.abc import Callable
from functools import cache, lru_cache, partial
from numbers import Real
from typing import Any, Literal, NamedTuple, get_args

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.drawing.colors import to_rgba
from graftwood.scene.vector import Vector2

Trans = Literal[
    "linear", "sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce"
]
Ease = Literal["in", "out", "in_out", "out_in"]

_EASES = get_args(Ease)
Curve = Callable[[float], float]

ROUNDING = 1e-9
"""A time counts as reached when this little is left, since sums of steps are not exact."""

_OVERSHOOT = 1.70158
"""Makes "back" go a tenth past its end, as in Robert Penner's curves."""

_LONGEST = 1200
"""The frames of a curve that are worth keeping."""

_vector = partial(tuple.__new__, Vector2)


def _bounce(t: float) -> float:
    """Arcs of a ball, each twice as long and four times as high as the one before."""
    time, start, length = t * 2.75, 0.0, 0.25
    while length < 2 and time > start + length:
        start, length = start + length, length * 2
    return (time - start) * (start + length - time)


_EASE_IN: dict[str, Curve] = {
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
    return curve(trans, ease)(t)


def curve(trans: Trans = "linear", ease: Ease = "in_out") -> Curve:
    """`eased` as a function of `t` alone, so that the names are checked once."""
    if trans not in _EASE_IN:
        raise GraftwoodError(f'"{trans}" is no transition.{suggest(str(trans), _EASE_IN)}')
    if ease not in _EASES:
        raise GraftwoodError(
            f'"{ease}" is no ease. Choose from: {", ".join(_EASES)}. The curve is given '
            'apart: trans="quad", ease="out".'
        )
    return _curve(trans, ease)


@cache
def _curve(trans: str, ease: str) -> Curve:
    rise, starts_slowly = _EASE_IN[trans], ease.startswith("in")

    def whole(t: float) -> float:
        if not 0.0 < t < 1.0:
            return float(t >= 1)
        return rise(t) if starts_slowly else 1.0 - rise(1.0 - t)

    def halves(t: float) -> float:
        if 0.0 < t < 0.5:
            return (rise(2.0 * t) if starts_slowly else 1.0 - rise(1.0 - 2.0 * t)) / 2.0
        if 0.5 < t < 1.0:
            t = 2.0 * t - 1.0
            return ((1.0 - rise(1.0 - t) if starts_slowly else rise(t)) + 1.0) / 2.0
        return 0.5 if t == 0.5 else float(t >= 1)

    return halves if "_" in ease else whole


class Weights(NamedTuple):
    """A curve by the frames that have passed."""

    known: dict[float, float]
    """The whole frames that have been asked for."""
    weigh: Curve


@lru_cache(maxsize=64)
def weights_of(trans: Trans, ease: Ease, frames: int) -> Weights:
    known, shape = dict[float, float](), curve(trans, ease)

    def weigh(time: float) -> float:
        weight = shape(time / frames)
        if time % 1.0 == 0.0 and time < _LONGEST:
            known[time] = weight
        return weight

    return Weights(known, weigh)


def blend(start: Any, end: Any, weight: float) -> Any:
    """The value `weight` of the way from `start` to `end`."""
    return blender(start, end)(weight)


def blender(start: Any, end: Any) -> Callable[[float], Any]:
    """`blend` as a function of the weight alone, so that the two ends are checked once."""
    pairs, make = numbers_of(start, end)
    if make is None:
        [(a, b)] = pairs
        return lambda weight: b if weight == 1.0 else a + (b - a) * weight
    if len(pairs) == 2:
        (x, to_x), (y, to_y) = pairs
        return lambda w: make(
            (to_x, to_y) if w == 1.0 else (x + (to_x - x) * w, y + (to_y - y) * w)
        )
    if len(pairs) == 4:
        (r, g, b, a), last = zip(*pairs, strict=True)
        e, f, h, i = (to - at for at, to in pairs)
        return lambda w: make(last if w == 1.0 else (r + e * w, g + f * w, b + h * w, a + i * w))
    return lambda weight: make([b if weight == 1.0 else a + (b - a) * weight for a, b in pairs])


def added(start: Any, change: Any) -> Any:
    pairs, make = numbers_of(start, change)
    sums = [a + b for a, b in pairs]
    return make(sums) if make else sums[0]


def numbers_of(start: Any, end: Any) -> tuple[list[tuple[float, float]], Any]:
    """Each number of `start` with its like in `end`, and what joins them. None if there is one."""
    if _is_number(start) and _is_number(end):
        return [(float(start), float(end))], None
    a, b = start, end
    if isinstance(a, str) or isinstance(b, str) or {_length(a), _length(b)} == {3, 4}:
        a, b = to_rgba(a), to_rgba(b)
    a, b = (a,) * _length(b) if _is_number(a) else a, (b,) * _length(a) if _is_number(b) else b
    if not (_length(a) == _length(b) > 0 and all(map(_is_number, (*a, *b)))):
        raise GraftwoodError(
            f"there is no way from {start!r} to {end!r}. Use two numbers, points or colours."
        )
    named = a if hasattr(a, "_make") else b
    make = _vector if type(named) is Vector2 else getattr(named, "_make", tuple)
    return list(zip(map(float, a), map(float, b), strict=True)), make


def _is_number(value: object) -> bool:
    return type(value) is float or (isinstance(value, Real) and not isinstance(value, bool))


def _length(value: object) -> int:
    return len(value) if isinstance(value, tuple | list) else 0
