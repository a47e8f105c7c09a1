"""A track fitted to the node that it changes, by the same curves, blends and writers as a tween."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.colors import Color, to_rgba
from graftwood.nodes.animation.easing import ROUNDING, blend, blender
from graftwood.nodes.animation.keyed import AnimationTrack, curve_after
from graftwood.nodes.animation.properties import read_property, writer
from graftwood.nodes.animation.uniforms import uniform_named
from graftwood.scene.node import Node
from graftwood.scenefile.values import ValueReader
from graftwood.state.catalog import Catalog
from graftwood.state.fitting import fits


def split_path(path: str) -> tuple[str, str]:
    """The node's path and the property's. "x" is short for ".:x"."""
    node, colon, rest = path.partition(":")
    return (node or ".", rest) if colon else (".", path)


class Channel:
    """Raises if the node has no such field, or a key does not suit it. It holds no state."""

    def __init__(self, track: AnimationTrack, node: Node, path: str, catalog: Catalog) -> None:
        self.track, self.node, self.cls, self.path = track, node, type(node), path
        self.write = writer(node, path)
        self.times = [key[0] for key in track.keys]
        field = self.cls._layout_.all.get(path)
        if field:
            self.values = [_for_field(key[1], field.type, catalog) for key in track.keys]
        else:
            self.values = [_for_property(key[1], node, path) for key in track.keys]
        self._curves = [curve_after(key, track) for key in track.keys]
        is_text = field is not None and field.type in (str, str | None)
        self._ways = None if track.discrete or is_text else _ways_between(self.values)
        self.glides = self._ways is not None

    def last_key(self, time: float) -> int:
        """The index of the last key that has been reached, or -1."""
        return bisect_right(self.times, time + ROUNDING) - 1

    def sample(self, time: float, loop: float) -> Any:
        """The value at `time`. In a `loop` of that length, the last key leads to the first."""
        times, index = self.times, self.last_key(time)
        start = times[index]
        if 0 <= index < len(times) - 1:
            end = times[index + 1]
        elif loop <= times[-1] - times[0]:
            return self.values[max(index, 0)]
        elif index < 0:
            start, end = start - loop, times[0]
        else:
            end = times[0] + loop
        if self._ways is None or time - start < ROUNDING:
            return self.values[index]
        return self._ways[index](self._curves[index]((time - start) / (end - start)))


def _ways_between(values: list[Any]) -> list[Callable[[float], Any]] | None:
    try:
        return [blender(start, end) for start, end in pairwise([*values, values[0]])]
    except GraftwoodError:
        return None


def _for_field(value: Any, annotation: Any, catalog: Catalog) -> Any:
    """A key's value means what it would mean as that field's value in a scene."""
    if not fits(value, annotation):
        written = list(value) if isinstance(value, tuple) else value
        value = ValueReader(catalog).read(written, annotation)
    if value is not None and annotation in (Color, Color | None):
        to_rgba(value)
    return float(value) if annotation is float else value


def _for_property(value: Any, node: Node, path: str) -> Any:
    """With no annotation to go by, a value must be of a kind with the one that is there."""
    if not uniform_named(node, path):
        now = read_property(node, path)
        if not isinstance(now, str) and _ways_between([now]):
            if not _ways_between([now, value]):
                raise GraftwoodError(f"it must be a value like {now!r}, not {value!r:.60}.")
            return blend(now, value, 1.0)
    return value
