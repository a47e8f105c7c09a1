"""Rules for the values that a scene gives to fields, beyond their types.

A node type applies them in `_validate_`, so that a slip is reported in its scene file while the
last good version plays on.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from graftwood.base.problems import GraftwoodError
from graftwood.scene.vector import Vector2

Rule = Callable[[Any], object]
"""Raises a GraftwoodError for a wrong value."""


def check_fields(values: Mapping[str, Any], **rules: Rule) -> None:
    for name, rule in rules.items():
        try:
            if values.get(name) is not None:
                rule(values[name])
        except GraftwoodError as error:
            raise GraftwoodError(f'"{name}": {error}') from None


def between(least: float, most: float) -> Rule:
    def rule(value: float) -> None:
        if not least <= value <= most:
            raise GraftwoodError(f"it must be from {least:,} to {most:,}, not {value}.")

    return rule


def each(rule: Rule) -> Rule:
    return lambda values: [rule(value) for value in values]


def to_vector(value: Sequence[float], name: str) -> Vector2:
    try:
        x, y = value
        if math.isfinite(x + y):
            return Vector2(float(x), float(y))
    except (TypeError, ValueError):
        pass
    raise GraftwoodError(f"{name} must be two finite numbers, not {value!r}.")
