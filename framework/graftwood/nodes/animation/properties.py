"""Read, write and animate what a path such as "position" or "modulate:a" names on a node."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from types import MethodType
from typing import Any

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.drawing.colors import to_rgba
from graftwood.nodes.animation.easing import blender, numbers_of
from graftwood.nodes.animation.uniforms import read_uniform, uniform_named, write_uniform
from graftwood.nodes.node2d import Node2D
from graftwood.scene.node import Node

_CHANNELS = ("r", "g", "b", "a")

_FIELDS = {
    "position": ("_moved_", "x", "y"),
    "rotation": ("_turned_", "rotation"),
    "scale": ("_restyled_", "scale_x", "scale_y"),
    "modulate": ("_restyled_", "modulate"),
}
"""Who is told of a change, and the fields behind each name."""

Line = tuple[float, float, float, float]
"""A point, and how far it goes across and down."""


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

    if part:
        return write_part
    field = type(target)._layout_.all.get(name)
    if field and field.type is int:
        return lambda value: setattr(target, name, round(value))
    return partial(setattr, target, name)


def animator(target: Node, path: str, start: Any, end: Any) -> Callable[[float], None]:
    """What writes the value that is a weight of the way from `start` to `end`."""
    pairs, make = numbers_of(start, end)
    direct, size = _DIRECT.get(path, (None, 0))
    if direct and (len(pairs) if make else 0) == size and _is_plain(target, path):
        ends = (blender(start, end),) if size == 4 else chain.from_iterable(pairs)
        return MethodType(direct, (target, *ends))
    write = writer(target, path)
    if make is None:
        [(a, b)] = pairs
        return lambda weight: write(b if weight == 1.0 else a + (b - a) * weight)
    value_at = blender(start, end)
    return lambda weight: write(value_at(weight))


def line_of(target: Node, path: str, start: Any, end: Any) -> Line | None:
    """The way from `start` to `end`, if those are positions that only the view listens to."""
    if path != "position" or not _is_plain(target, path):
        return None
    pairs, _ = numbers_of(start, end)
    if len(pairs) != 2:
        return None
    (x, to_x), (y, to_y) = pairs
    return x, y, to_x - x, to_y - y


def _is_plain(target: Node, path: str) -> bool:
    """Whether only the view listens to what `path` names, so that its slots may simply be set."""
    cls, name = type(target), path.partition(":")[0]
    notify, *fields = _FIELDS[name]
    if not isinstance(target, Node2D) or getattr(cls, notify) is not getattr(Node2D, notify):
        return False
    own, usual = cls._layout_.all, Node2D._layout_.all
    return (name in fields or getattr(cls, name) is getattr(Node2D, name)) and all(
        own[each].notify == notify
        and own[each].annotation is usual[each].annotation
        and getattr(cls, each) in (getattr(Node2D, each), getattr(cls, f"_raw_{each}_"))
        for each in fields
    )


def _place(way: tuple[Node2D, float, float, float, float], weight: float) -> None:
    node, x, to_x, y, to_y = way
    node._raw_x_ = to_x if weight == 1.0 else x + (to_x - x) * weight
    node._raw_y_ = to_y if weight == 1.0 else y + (to_y - y) * weight
    node._moved_()


def _turn(way: tuple[Node2D, float, float], weight: float) -> None:
    node, angle, end = way
    node._raw_rotation_ = end if weight == 1.0 else angle + (end - angle) * weight
    node._turned_()


def _stretch(way: tuple[Node2D, float, float, float, float], weight: float) -> None:
    node, x, to_x, y, to_y = way
    node._raw_scale_x_ = to_x if weight == 1.0 else x + (to_x - x) * weight
    node._raw_scale_y_ = to_y if weight == 1.0 else y + (to_y - y) * weight
    node._restyled_()


def _tint(way: tuple[Node2D, Callable[[float], Any]], weight: float) -> None:
    node, color_at = way
    node._raw_modulate_ = color_at(weight)
    node._restyled_()


def _fade(way: tuple[Node2D, float, float], weight: float) -> None:
    node, alpha, end = way
    color, alpha = node._raw_modulate_, end if weight == 1.0 else alpha + (end - alpha) * weight
    if type(color) is tuple and len(color) == 4:
        red, green, blue, _ = to_rgba(color)
        node._raw_modulate_ = red, green, blue, alpha
        node._restyled_()
    else:
        write_property(node, "modulate:a", alpha)


_DIRECT: dict[str, tuple[Any, int]] = {
    "position": (_place, 2),
    "rotation": (_turn, 0),
    "scale": (_stretch, 2),
    "modulate": (_tint, 4),
    "modulate:a": (_fade, 0),
}
"""For the commonest paths: what sets their slots, and how many parts their values have."""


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
