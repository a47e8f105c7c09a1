"""The arithmetic of layout: where a box goes in the room that it is given."""

import math
from collections.abc import Sequence
from typing import Literal

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.nodes.sprite import Box

Anchor = Literal[
    "",
    "top_left",
    "center_top",
    "top_right",
    "center_left",
    "center",
    "center_right",
    "bottom_left",
    "center_bottom",
    "bottom_right",
    "left_wide",
    "top_wide",
    "right_wide",
    "bottom_wide",
    "hcenter_wide",
    "vcenter_wide",
    "full_rect",
]
Sides = float | tuple[float, ...]
"""One number for all sides; across and down; or left, top, right and bottom."""

_SHARES: dict[str, tuple[float | None, float | None]] = {
    "top_left": (0, 0),
    "center_top": (0.5, 0),
    "top_right": (1, 0),
    "center_left": (0, 0.5),
    "center": (0.5, 0.5),
    "center_right": (1, 0.5),
    "bottom_left": (0, 1),
    "center_bottom": (0.5, 1),
    "bottom_right": (1, 1),
    "left_wide": (0, None),
    "top_wide": (None, 0),
    "right_wide": (1, None),
    "bottom_wide": (None, 1),
    "hcenter_wide": (None, 0.5),
    "vcenter_wide": (0.5, None),
    "full_rect": (None, None),
}


def shares(anchor: str) -> tuple[float | None, float | None]:
    """For each axis, how much of the spare room goes before the box. None stretches the box."""
    if anchor and anchor not in _SHARES:
        raise GraftwoodError(f'"{anchor}" is no anchor.{suggest(str(anchor), _SHARES)}')
    return _SHARES[anchor or "full_rect"]


def sides(value: Sides) -> Box:
    if isinstance(value, float):
        return value, value, value, value
    numbers = tuple(value) if isinstance(value, tuple | list) else (value,)
    if len(numbers) not in (1, 2, 4) or not all(isinstance(n, int | float) for n in numbers):
        raise GraftwoodError(
            f"{value!r} is no margin or padding. Give one number, two (across and down), or four "
            "(left, top, right and bottom)."
        )
    left, top, right, bottom = numbers * (4 // len(numbers))
    return left, top, right, bottom


def shrunk(rect: Box, by: Sides) -> Box:
    (x, y, width, height), (left, top, right, bottom) = rect, sides(by)
    return x + left, y + top, width - left - right, height - top - bottom


def along(start: float, room: float, least: float, share: float | None) -> tuple[float, float]:
    """The start and length of a box on one axis. Centring keeps it on whole pixels."""
    if share is None:
        return start, max(room, least)
    spare = room - least
    return start + (spare if share == 1 else math.floor(spare * share)), least


def shared_out(room: float, least: Sequence[float], expands: Sequence[bool]) -> list[float]:
    """Lengths for boxes in a line. Those that expand get equal ones, where their least allow."""
    lengths = list(least)
    growing = sorted((i for i, grows in enumerate(expands) if grows), key=lambda i: -least[i])
    room -= sum(length for length, grows in zip(least, expands, strict=True) if not grows)
    for done, index in enumerate(growing):
        lengths[index] = max(least[index], math.floor(room / (len(growing) - done)))
        room -= lengths[index]
    return lengths
