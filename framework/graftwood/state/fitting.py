"""Tell whether a value suits an annotation, after the field's type has been edited."""

import types
from collections.abc import Mapping
from typing import Any, Literal, Union, get_args, get_origin

import numpy as np

from graftwood.scene.fields import SCALARS
from graftwood.scene.node import Node
from graftwood.state.kinds.containers import item_types
from graftwood.state.kinds.custom import MissingValue
from graftwood.state.kinds.named import MissingEnum, MissingName, MissingRecord


def options(annotation: Any) -> tuple[Any, ...]:
    """The members of a union, or just the annotation. Aliases are seen through."""
    annotation = getattr(annotation, "__supertype__", annotation)
    if type(annotation).__name__ == "TypeAliasType":
        annotation = annotation.__value__
    if get_origin(annotation) in (Union, types.UnionType):
        return tuple(option for member in get_args(annotation) for option in options(member))
    return (type(None) if annotation is None else annotation,)


def fits(value: Any, annotation: Any) -> bool:
    return any(_fits(value, option) for option in options(annotation))


def _fits(value: Any, annotation: Any) -> bool:
    kind = get_origin(annotation) or annotation
    if kind is Literal:
        return any(type(value) is type(arg) and value == arg for arg in get_args(annotation))
    if kind in (Any, object) or not isinstance(kind, type) or getattr(kind, "_is_protocol", False):
        return True
    if isinstance(value, MissingRecord | MissingEnum | MissingValue | MissingName):
        return kind.__module__ != "builtins" or kind is type
    if isinstance(value, Node):  # its own class may be about to change
        return issubclass(kind, Node)
    if isinstance(value, np.generic) and kind in SCALARS:
        value = value.item()
    if kind in (int, float):
        return isinstance(value, int | kind) and not isinstance(value, bool)
    if hasattr(kind, "__total__"):
        return isinstance(value, dict)
    if not isinstance(value, kind):
        return False
    args = get_args(annotation)
    if isinstance(value, Mapping) and len(args) == 2:
        return all(fits(key, args[0]) and fits(item, args[1]) for key, item in value.items())
    if isinstance(value, list | tuple) and args:
        expected = item_types(annotation, len(value))
        return expected is not None and all(map(fits, value, expected))
    return True


def converted(value: Any, annotation: Any) -> Any:
    """A number as the kind of number that is now wanted, where that loses nothing."""
    if type(value) is int and annotation is float and abs(value) < 2**53:
        return float(value)
    if type(value) is float and annotation is int and value.is_integer():
        return int(value)
    return value
