"""Read what nodes look like. A bad value or a failing `_draw` costs that node, never the frame."""

import struct
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter, call
from typing import TYPE_CHECKING, Any

import numpy as np

from graftwood.base.faults import CAUGHT, explain
from graftwood.base.problems import Problem
from graftwood.drawing.canvas import Canvas
from graftwood.drawing.colors import WHITE, to_rgba
from graftwood.drawing.pictures import Pictures
from graftwood.drawing.quads import Floats
from graftwood.game import runtime_of
from graftwood.nodes.animation.animated_sprite import AnimatedSprite
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.sprite import Sprite
from graftwood.scene.blame import problem_with
from graftwood.view.hierarchy import ROTATION, STYLE_WIDTH, Rows
from graftwood.view.pieces import Look, OneQuad

if TYPE_CHECKING:
    from graftwood.scene.node import Node

Places = tuple[list[float], list[float]]

_STYLE = struct.Struct(f"{STYLE_WIDTH}f")
_pack_style = _STYLE.pack
_NUMBERS = ("rotation", "scale_x", "scale_y", "z_index", "y_sort_origin")
_SPRITE_LOOKS = 4096
_LISTED = 20
"""Ten thousand nodes that go wrong together need not be ten thousand problems."""


def places_of(nodes: list[Node2D]) -> Places:
    return [node._raw_x_ for node in nodes], [node._raw_y_ for node in nodes]


class _Keys(dict[Any, Callable[[Any], Hashable]]):
    """By class, what gives a key that is equal for nodes that look alike, or else None."""

    def __missing__(self, cls: Any) -> Callable[[Any], Hashable]:
        paint = cls._paint_ if cls._draw is Node2D._draw else None
        if paint is Sprite._paint_:
            self[cls] = attrgetter(*(cls._layout_.all[name].slot for name in Sprite._declared_))
        elif paint is AnimatedSprite._paint_ and cls.get_rect is AnimatedSprite.get_rect:
            self[cls] = attrgetter(cls._layout_.all["_pose_"].slot)
        else:
            self[cls] = lambda node: None
        return self[cls]


class NodeReader:
    """Reads the nodes of one game, and keeps a problem open for as long as one cannot be read."""

    def __init__(self, pictures: Pictures) -> None:
        self.pictures = pictures
        self._tree = runtime_of(pictures.game).tree
        self._sprites: dict[Hashable, Look] = {}
        self._keys = _Keys()
        self._wrong: dict[tuple[Node, str], Problem] = {}
        self._unreported = True

    @property
    def has_problems(self) -> bool:
        return bool(self._wrong)

    def positions(self, nodes: list[Node2D], places: Places | None = None) -> bytes:
        """Every x, then every y, as 32-bit floats."""
        pack = struct.Struct(f"{len(nodes)}f").pack
        xs, ys = places or places_of(nodes)
        try:
            packed = pack(*xs) + pack(*ys)
        except (struct.error, OverflowError, TypeError):
            return b"".join(self._number(node, axis) for axis in "xy" for node in nodes)
        if self._wrong:
            read = set(nodes)
            for node, what in list(self._wrong):
                if what in ("x", "y") and node in read:
                    self.clear_problem(node, what)
        return packed

    def styles(self, nodes: list[Node2D]) -> Floats:
        packed = b"".join([self._style(node) for node in nodes])
        return np.frombuffer(packed, np.float32).reshape(-1, STYLE_WIDTH)

    def turn(self, style: Floats, rows: Rows, nodes: list[Node2D]) -> bool:
        """Read only the rotation of `nodes` into their `rows`. False if that changed nothing."""
        if not self._wrong:
            with suppress(struct.error, OverflowError, TypeError):
                packed = struct.pack(f"{len(nodes)}f", *[node._raw_rotation_ for node in nodes])
                before = style[rows, ROTATION].tobytes()
                style[rows, ROTATION] = np.frombuffer(packed, np.float32)
                return packed != before
        style[rows] = self.styles(nodes)
        return True

    def looks(self, nodes: list[Node2D]) -> list[Look]:
        """The `look` of each. In a crowd, most are known by their keys."""
        found: list[Any] = [None] * len(nodes)
        if not self._wrong:
            kinds = {cls: self._keys[cls] for cls in set(map(type, nodes))}
            keys: Iterator[Hashable] = map(call, map(kinds.__getitem__, map(type, nodes)), nodes)
            if len(kinds) == 1:
                keys = map(kinds[type(nodes[0])], nodes)
            with suppress(TypeError):
                found = list(map(self._sprites.get, keys))
        if all(found):
            return found
        return [look or self.look(node) for look, node in zip(found, nodes, strict=True)]

    def look(self, node: Node2D) -> Look:
        cls = type(node)
        if self._wrong:
            self.clear_problem(node, "look")
        if cls._draw is Node2D._draw and cls._paint_ is Node2D._paint_:
            return ()
        return self._sprite(node, self._keys[cls](node))

    def wrong(self, node: "Node", what: str, error: BaseException | str) -> None:
        problem = Problem(error, code="bad-value") if isinstance(error, str) else explain(error)
        if problem.mod is None:  # a line of the engine's own would tell a modder nothing
            problem = replace(problem_with(node, ""), message=problem.message)
        known = self._wrong.get((node, what))
        if known is None or known.line != problem.line:
            message = f'"{node.get_path()}" cannot be drawn: {problem.message}'
            self._wrong[node, what] = replace(problem, message=message)
            self._unreported = True

    def clear_problem(self, node: "Node", what: str) -> None:
        if self._wrong.pop((node, what), None):
            self._unreported = True

    def report(self) -> None:
        for node, what in [key for key in self._wrong if not key[0]._inside_]:
            self.clear_problem(node, what)
        if self._unreported:
            self._unreported = False
            self._tree.problems.find(NodeReader, list(self._wrong.values())[:_LISTED])

    def _number(self, node: Node2D, name: str) -> bytes:
        value = getattr(node, name)
        try:
            packed = struct.pack("f", value)
        except (struct.error, OverflowError, TypeError):
            self.wrong(node, name, f'"{name}" must be a number, not {value!r:.40}.')
            return struct.pack("f", np.nan)
        self.clear_problem(node, name)
        return packed

    def _style(self, node: Node2D) -> bytes:
        try:
            color = node._raw_modulate_
            red, green, blue, alpha = (1.0, 1.0, 1.0, 1.0) if color is WHITE else to_rgba(color)
            packed = _pack_style(
                node._raw_rotation_,
                node._raw_scale_x_,
                node._raw_scale_y_,
                1.0 if node._raw_visible_ else 0.0,
                node._raw_z_index_,
                1.0 if node._raw_y_sort_ else 0.0,
                node._raw_y_sort_origin_,
                red,
                green,
                blue,
                alpha,
            )
        except Exception as error:
            for name in _NUMBERS:
                self._number(node, name)
            if not any((node, name) in self._wrong for name in _NUMBERS):
                self.wrong(node, "style", error)
            return bytes(_STYLE.size)
        if self._wrong:
            for name in (*_NUMBERS, "style"):
                self.clear_problem(node, name)
        return packed

    def _sprite(self, node: Node2D, key: Hashable) -> Look:
        """Sprites with equal fields share one look, so a crowd or an animation is painted once."""
        if key is None:
            return self._paint(node)
        try:
            look = self._sprites.get(key)
        except TypeError:  # a list where a tuple was meant draws as well, but is no key
            return self._paint(node)
        if look is None and (look := self._paint(node)) and self._keys[type(node)](node) == key:
            if len(self._sprites) >= _SPRITE_LOOKS:
                self._sprites.clear()
            look = self._sprites[key] = OneQuad(look) if OneQuad.suits(look) else look
        return look or ()

    def _paint(self, node: Node2D) -> Look:
        canvas, faults = Canvas(self.pictures), self._tree.faults
        try:
            with faults.running:
                node._paint_(canvas)
        except CAUGHT as error:
            self.wrong(node, "look", error)
            return ()
        if type(node)._draw is not Node2D._draw:
            canvas._transform_ = None
            with faults.running:
                faults.call(node._draw, canvas, node=node)
        return [piece for piece in canvas._pieces_ if piece.quads or piece.batch]
