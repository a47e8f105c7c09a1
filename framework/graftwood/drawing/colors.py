"""Colours as people write them, turned into four numbers."""

from functools import lru_cache

from graftwood.base.problems import GraftwoodError

Color = str | tuple[float, ...]
"""Text such as "#ff8800", "#ff880080" or "orange", or 3 or 4 numbers from 0 to 1."""

Rgba = tuple[float, float, float, float]

WHITE = "#ffffff"
_BRIGHTEST = 10.0
"""Above 1 a tint brightens, which makes a hit flash. Above this, 0 to 255 was surely meant."""


def to_rgba(color: Color) -> Rgba:
    """Red, green, blue and alpha, each from 0 to 1. Raises for what is no colour."""
    try:
        if type(color) is tuple and len(color) == 4:  # a fade makes a new one on every frame
            r, g, b, a = color
            if 0.0 <= r <= 1.0 and 0.0 <= g <= 1.0 and 0.0 <= b <= 1.0 and 0.0 <= a <= 1.0:
                return color
        return _parse(color if isinstance(color, str) else tuple(color))
    except (TypeError, ValueError):
        raise GraftwoodError(
            f'{color!r} is not a colour. Write "#rrggbb", "#rrggbbaa", or 3 or 4 numbers '
            "from 0 to 1."
        ) from None


@lru_cache(maxsize=1024)
def _parse(color: Color) -> Rgba:
    if isinstance(color, str):
        from PIL.ImageColor import getrgb

        color = tuple(part / 255 for part in getrgb(color))
    red, green, blue, alpha = (*color, 1.0) if len(color) == 3 else color
    if not all(-1 <= part <= _BRIGHTEST for part in color):
        raise ValueError
    return max(red, 0.0), max(green, 0.0), max(blue, 0.0), min(max(alpha, 0.0), 1.0)
