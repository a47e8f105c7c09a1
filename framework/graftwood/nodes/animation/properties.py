"""Read, write and animate what a path such as "position" or "modulate:a" names on a node."""

from collections.abc import Callable
from functools import partial
from types import MethodType
from typing import Any

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.drawing.colors import to_rgba
from graftwood.drawing.marks import Marks
from graftwood.nodes.animation.easing import blender, numbers_of
from graftwood.nodes.animation.uniforms import read_uniform, uniform_named, write_uniform
from graftwood.nodes.node2d import Node2D
from graftwood.scene.node import Node

_CHANNELS = ("r", "g", "b", "a")

_Way = tuple[Node2D, dict[object, Any], float, float, float, float]
"""A node, its tree's services, and two points. One tuple is quicker to reach than a closure."""


def read_property(target: Node, path: str) -> Any:
    """Raises if there is no such field, property or part."""
    if uniform := uniform_named(target, path):
        return read_uniform(target, uniform)
    name, part = _checked(target, path)
    whole = getattr(target, name)
    if not part:
        return whole
    whole, index = _find_part(whole, name, part)
    return whole[index]


def write_property(target: Node, path: str, value: Any) -> None:
    """A field that is declared as `int` gets the nearest whole number."""
    writer(target, path)(value)


def writer(target: Node, path: str) -> Callable[[Any], None]:
    """`write_property` as a function of the value alone. It lasts until the next epoch."""
    if uniform := uniform_named(target, path):
        return partial(write_uniform, target, uniform)
    name, part = _checked(target, path)

    def write_part(value: Any) -> None:
        whole, index = _find_part(getattr(target, name), name, part)
        parts = [*whole]
        parts[index] = value
        setattr(target, name, getattr(whole, "_make", tuple)(parts))

    def write_alpha(value: Any) -> None:
        color = getattr(target, name)
        if type(color) is tuple and len(color) == 4:
            red, green, blue, _ = to_rgba(color)
            setattr(target, name, (red, green, blue, value))
        else:
            write_part(value)

    if part:
        return write_alpha if part == "a" else write_part
    field = type(target)._layout_.all.get(name)
    if field and field.type is int:
        return lambda value: setattr(target, name, round(value))
    return partial(setattr, target, name)


def animator(target: Node, path: str, start: Any, end: Any) -> Callable[[float], None]:
    """What writes the value that is a weight of the way from `start` to `end`."""
    pairs, make = numbers_of(start, end)
    if path in _PAIRS and len(pairs) == 2 and isinstance(target, Node2D) and target._tree_:
        cls, (glide, notify, *fields) = type(target), _PAIRS[path]
        is_plain = all(getattr(cls, name) is getattr(Node2D, name) for name in (path, notify))
        if is_plain and all(cls._layout_.all[name].notify == notify for name in fields):
            (x, to_x), (y, to_y) = pairs
            return MethodType(glide, (target, target._tree_.services, x, y, to_x, to_y))
    write = writer(target, path)
    if make is None:
        [(a, b)] = pairs
        return lambda weight: write(b if weight == 1.0 else a + (b - a) * weight)
    value_at = blender(start, end)
    return lambda weight: write(value_at(weight))


def _place(way: _Way, weight: float) -> None:
    node, services, x, y, to_x, to_y = way
    node._raw_x_ = to_x if weight == 1.0 else x + (to_x - x) * weight
    node._raw_y_ = to_y if weight == 1.0 else y + (to_y - y) * weight
    if marks := services.get(Marks):
        marks.moved[node] = None


def _stretch(way: _Way, weight: float) -> None:
    node, services, x, y, to_x, to_y = way
    node._raw_scale_x_ = to_x if weight == 1.0 else x + (to_x - x) * weight
    node._raw_scale_y_ = to_y if weight == 1.0 else y + (to_y - y) * weight
    if marks := services.get(Marks):
        marks.restyled[node] = None


_PAIRS: dict[str, tuple[Any, str, str, str]] = {
    "position": (_place, "_moved_", "x", "y"),
    "scale": (_stretch, "_restyled_", "scale_x", "scale_y"),
}
"""Where only the view listens, these make no vector, only to take it apart again."""


def _checked(target: Node, path: str) -> tuple[str, str]:
    """The name that `path` starts with, and the part of it that is named, if any."""
    name, _, part = path.partition(":")
    cls = type(target)
    member = getattr(cls, name, None)
    if name not in cls._layout_.all and not (isinstance(member, property) and member.fset):
        known = [n for n in dir(cls) if getattr(getattr(cls, n, None), "fset", None)]
        hint = suggest(name, (n for n in [*known, *cls._layout_.fields] if n[0] != "_"))
        raise GraftwoodError(f'{cls.__name__} has no field "{name}" to animate.{hint}')
    return name, part


def _find_part(whole: Any, name: str, part: str) -> tuple[Any, int]:
    """`whole` as a tuple, and the index of `part` in it."""
    names = getattr(whole, "_fields", None)
    if names is None and isinstance(whole, (str, tuple)):
        whole, names = (whole, ("x", "y")) if len(whole) == 2 else (to_rgba(whole), _CHANNELS)
    if not names or part not in names:
        raise GraftwoodError(f'"{name}" has no part "{part}".{suggest(part, names or ())}')
    return whole, names.index(part)
