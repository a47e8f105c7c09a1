"""Turn a layer's lights into quads for the light map. Nothing here needs GL.

A shadow is all that lies behind an edge, as seen from the light: a quad for each edge, whose far
corners are pushed out of the light's reach, and a triangle that closes the gap between those.
A directional light's rays are parallel, so its shadows have no such gap.
"""

import math
from functools import cache, lru_cache
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.drawing.colors import to_rgba
from graftwood.drawing.pictures import PLAIN
from graftwood.drawing.quads import Quads
from graftwood.drawing.transform import Transform
from graftwood.nodes.lights import (
    BaseLight,
    CanvasModulate,
    DirectionalLight2D,
    LightOccluder2D,
    PointLight2D,
)
from graftwood.view.draws import UNTINTED, Bounds, Draw, Lamp, Scenery
from graftwood.view.layer import DrawLayer
from graftwood.view.reader import NodeReader

if TYPE_CHECKING:
    from graftwood.scene.tree import SceneTree

Points = NDArray[np.complex128]

_WHOLE = np.array([[0, 0, 1, 1]], np.float32)
_WHITE = np.ones((1, 4), np.float32)
_SQUARE = np.array([[-1, -1, 1, -1, -1, 1, 1, 1]], np.float32)
_ORIGIN = np.zeros(1, np.float32)
_TAPS = {"none": 0, "pcf5": 2, "pcf13": 6}
_FINEST = 2048
"""With no smoothing, a soft shadow's steps are this share of a turn, or of the view's diagonal."""


def has_light(tree: "SceneTree") -> bool:
    """Asked of the types in the tree, so that a game without light keeps no list of lights."""
    kinds = tree.index.lists.updated().all.kinds
    return any(n and issubclass(cls, (CanvasModulate, BaseLight)) for cls, n in kinds.items())


class Lighting:
    """The light on one layer, for one picture. A bad value costs its node, and nothing else."""

    def __init__(
        self, tree: "SceneTree", layer: DrawLayer, reader: NodeReader, to_window: Transform
    ) -> None:
        self._index, self._layer, self._reader = tree.index, layer, reader
        self._to_window, self._zoom = to_window, math.hypot(*to_window[:2])
        self._occluders: Points | None = None

    def scenery(self, view: Bounds) -> Scenery | None:
        tints = self._each(CanvasModulate, lambda node, *_: to_rgba(node.color))
        lamps = self._each(PointLight2D, lambda *placed: self._lamp(*placed, view=view))
        lamps += self._each(DirectionalLight2D, lambda *placed: self._sun(*placed, view=view))
        if not tints and not lamps:
            return None
        return Scenery(self._to_window, tints[-1] if tints else UNTINTED, tuple(lamps))

    def _each(self, kind: type[Any], work: Any) -> list[Any]:
        """`work(node, transform, modulate)` for the visible nodes of a type, where it gives any."""
        results = []
        for node, transform, tint in self._layer.placed(self._index.of_type(kind)):
            try:
                result = work(node, transform, tint)
            except (GraftwoodError, TypeError, ValueError, ArithmeticError) as error:
                self._reader.wrong(node, "light", error)
            else:
                self._reader.clear_problem(node, "light")
                results += [] if result is None else [result]
        return results

    def _lamp(
        self, node: PointLight2D, transform: Transform, tint: list[float], *, view: Bounds
    ) -> Lamp | None:
        _check_numbers(node, "radius", "texture_scale", "height")
        if not node.enabled or not node.energy:
            return None
        if node.texture:
            picture, width, height = self._reader.pictures.texture(node.texture)
            half = width / 2, height / 2
        else:
            picture, half = self._reader.pictures.made(_soft_disc), (node.radius, node.radius)
        to_window = transform.then(self._to_window)
        across, down = (side * node.texture_scale for side in half)
        shape = Transform(across, 0, 0, down, *node.offset).then(to_window)
        left, top, right, bottom = shape.bounds(-1, -1, 1, 1)
        seen = max(left, view[0]), max(top, view[1]), min(right, view[2]), min(bottom, view[3])
        if not (seen[0] < seen[2] and seen[1] < seen[3]):
            return None
        shadows = self._shadows(to_window.x, to_window.y, seen) if node.shadow_enabled else None
        source = to_window.x, to_window.y, node.height * self._zoom, 1.0
        glow = _glow(node, tint, picture, shape)
        return Lamp(glow, seen, shadows, source, *_softness(node, math.tau))

    def _sun(
        self, node: DirectionalLight2D, transform: Transform, tint: list[float], *, view: Bounds
    ) -> Lamp | None:
        _check_numbers(node, "height", "max_distance")
        way = complex(*transform.then(self._to_window)[2:4])
        if not node.enabled or not node.energy or not 0 < abs(way) < math.inf:
            return None
        way, (left, top, right, bottom) = way / abs(way), view
        across, down = (right - left) / 2, (bottom - top) / 2
        glow = _glow(node, tint, PLAIN, Transform(across, 0, 0, down, left + across, top + down))
        reach = max(node.max_distance, 0) * self._zoom
        shadows = self._parallel_shadows(way, reach, view) if node.shadow_enabled else None
        height = min(max(node.height, 0), 0.9999)  # so that the source still tells the way
        source = way.real * (height - 1), way.imag * (height - 1), height, 0.0
        return Lamp(glow, view, shadows, source, *_softness(node, 2 * math.hypot(across, down)))

    def _shadows(self, x: float, y: float, seen: Bounds) -> Quads | None:
        """An edge matters if it may stand between the light and what is seen of its glow."""
        area = min(seen[0], x), min(seen[1], y), max(seen[2], x), max(seen[3], y)
        light = complex(x, y)
        a, b = (self._edges_in(area) - light).T
        casts = (a.conj() * b).imag > 1e-6
        if not casts.any():
            return None
        a, b = a[casts], b[casts]
        reach = math.hypot(area[2] - area[0], area[3] - area[1])
        far = 2 * max(reach, abs(a).max(), abs(b).max())
        to_a, to_b = a / abs(a), b / abs(b)
        between = to_a * np.exp(0.5j * np.angle(to_b / to_a)) * far
        to_a, to_b = to_a * far, to_b * far
        rows = [np.column_stack(each) for each in ([a, b, to_a, to_b], [to_a, to_b, between, to_b])]
        return _covering(np.concatenate(rows) + light)

    def _parallel_shadows(self, way: complex, reach: float, view: Bounds) -> Quads | None:
        (left, top, right, bottom), back = view, -way * reach
        x, y = back.real, back.imag
        area = left + min(x, 0), top + min(y, 0), right + max(x, 0), bottom + max(y, 0)
        middle, half = complex(left + right, top + bottom) / 2, math.dist(view[:2], view[2:]) / 2
        a, b = ((self._edges_in(area) - middle) / way).T  # the light now shines along x
        casts = (a.imag < b.imag) & (a.imag < half) & (b.imag > -half)
        if not casts.any():
            return None
        a, b = a[casts], b[casts]
        far = max(half, a.real.max(), b.real.max())
        ends = np.column_stack([a, b, far + 1j * a.imag, far + 1j * b.imag])
        return _covering(ends * way + middle)

    def _edges_in(self, area: Bounds) -> Points:
        """Those of occluders and solid tiles, in the window."""
        from graftwood.nodes.tilemap.layer import TileMapLayer

        if self._occluders is None:
            self._occluders = _joined(self._each(LightOccluder2D, self._outline))

        def walls(node: TileMapLayer, transform: Transform, _: object) -> Points | None:
            to_window = transform.then(self._to_window)
            edges = node._shadow_edges_(to_window.inverse().bounds(*area))
            return None if edges is None else _moved(edges, to_window)

        edges = _joined([self._occluders, *self._each(TileMapLayer, walls)])
        near = np.ones(len(edges), bool)
        for along, low, high in ((edges.real, *area[::2]), (edges.imag, *area[1::2])):
            near &= (along.max(axis=1) >= low) & (along.min(axis=1) <= high)
        return edges[near]

    def _outline(self, node: LightOccluder2D, transform: Transform, _: object) -> Points:
        edges = _edges(tuple(map(tuple, node.polygon)), bool(node.closed), node.cull_mode)
        return _moved(edges, transform.then(self._to_window))


def _check_numbers(node: BaseLight, *names: str) -> None:
    for name in ("energy", "shadow_filter_smooth", *names):
        value = getattr(node, name)
        if not isinstance(value, Real) or not math.isfinite(value):
            raise GraftwoodError(f'"{name}" must be a number, not {value!r:.40}.')


def _glow(node: BaseLight, tint: list[float], picture: int, shape: Transform) -> Draw:
    *rgb, alpha = (a * b for a, b in zip(to_rgba(node.color), tint, strict=True))
    red, green, blue = (part * alpha * node.energy for part in rgb)
    quads = Quads(_ORIGIN, _ORIGIN, _SQUARE, _WHOLE, _WHITE, np.array([picture]))
    return Draw(quads, shape, (red, green, blue, 1.0))


def _softness(node: BaseLight, whole: float) -> tuple[int, float]:
    if (name := node.shadow_filter) not in _TAPS:
        advice = suggest(str(name), _TAPS)
        raise GraftwoodError(f'"shadow_filter" cannot be {name!r:.40}.{advice}')
    return _TAPS[name], whole * (1 + node.shadow_filter_smooth) / _FINEST


def _covering(rows: Points) -> Quads:
    """From rows of four corners."""
    corners, zeros = rows.astype(np.complex64).view(np.float32), np.zeros(len(rows), np.float32)
    return Quads(zeros, zeros, corners, _WHOLE, _WHITE, np.array([PLAIN]))


@lru_cache(maxsize=4096)
def _edges(polygon: tuple[tuple[float, float], ...], closed: bool, cull_mode: str) -> Points:
    """Rows of a start and an end. An edge casts a shadow if it runs clockwise round the light."""
    points = np.array([complex(x, y) for x, y in polygon], np.complex128)
    edges = np.column_stack([points, np.roll(points, -1)])[: None if closed else -1]
    ways = {"counter_clockwise": [edges], "clockwise": [edges[:, ::-1]]}
    ways["disabled"] = [edges, edges[:, ::-1]]
    if cull_mode not in ways:
        raise GraftwoodError(
            f'"cull_mode" cannot be {cull_mode!r}. Choose from: {", ".join(ways)}.'
        )
    return np.concatenate(ways[cull_mode])


def _moved(edges: Points, transform: Transform) -> Points:
    a, b, c, d, x, y = transform
    moved: Points = edges.real * complex(a, b) + edges.imag * complex(c, d) + complex(x, y)
    return moved[:, ::-1] if a * d < b * c else moved  # a mirror keeps the inside inside


def _joined(parts: list[Points]) -> Points:
    return np.concatenate([np.zeros((0, 2), np.complex128), *parts])


@cache
def _soft_disc() -> Image.Image:
    along = np.linspace(-1, 1, 256)
    near = np.clip(1 - np.hypot(along, along[:, None]), 0, 1)
    image = Image.new("RGBA", near.shape, "white")
    image.putalpha(Image.fromarray(np.rint(255 * near**2 * (3 - 2 * near)).astype(np.uint8)))
    return image
