"""The selection in the game's picture: picking it, and drawing its box, ranges and target."""

import itertools
import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

import numpy as np
from imgui_bundle import ImVec2, imgui

from graftwood.ai.debug import current_path
from graftwood.base.faults import CAUGHT, explain
from graftwood.drawing.canvas import QUAD, Canvas
from graftwood.drawing.pictures import Pictures
from graftwood.drawing.transform import Transform
from graftwood.game import runtime_of
from graftwood.nodes.camera import world_transform
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.ui.control import Control
from graftwood.scene.branches import ancestors
from graftwood.scene.node import Node
from graftwood.scene.vector import Vector2
from graftwood.view.inspector import look
from graftwood.view.inspector.session import Session

SELECTION, WAY = "#7cc4fe", "#fff3af"
COLORS = ("#ffb03b", "#ff6ad5", "#5ef2e0", "#ffffff", "#b69cff")
_CAPTION = Vector2(64, 19)
"""About the room that one takes. A caption that would cover another goes above it."""

_REACH = 6
"""Half the size, in the viewport, of a node that does not say how large it is."""

_MOST_GHOSTS = 8

Projection = Callable[[Sequence[float]], ImVec2]
Caption = tuple[str, ImVec2, str]
"""Its words, the point that it stands over, and its colour."""


class Fact(NamedTuple):
    """One entry of a node's `_inspect()`. Those with a colour are drawn, in global coordinates."""

    label: str
    value: object
    color: str = ""
    target: Vector2 | None = None
    outlines: Sequence[Sequence[Vector2]] = ()


class Box(NamedTuple):
    """In the viewport."""

    left: float
    top: float
    right: float
    bottom: float
    is_guess: bool = False


def guides(facts: dict[str, object]) -> list[Fact]:
    """A colour goes by the entry's place, so it holds while others come and go as None."""
    found = []
    for index, (label, value) in enumerate(facts.items()):
        fact, color = Fact(label, value), COLORS[index % len(COLORS)]
        with suppress(TypeError, ValueError):
            if isinstance(value, Vector2) or (isinstance(value, Node2D) and value._inside_):
                x, y = value if isinstance(value, Vector2) else value.global_position
                fact = Fact(label, value, color, Vector2(float(x), float(y)))
            elif isinstance(value, list) and value and isinstance(value[0], list | tuple):
                shapes = [[Vector2(float(x), float(y)) for x, y in shape] for shape in value]
                fact = Fact(label, value, color, None, shapes)
        found.append(fact)
    return found


@contextmanager
def _unless_it_fails() -> Iterator[None]:
    """The view has reported why a node cannot be placed. Only Ctrl-C gets out of here."""
    try:
        yield
    except CAUGHT as error:
        explain(error)


def _rect(node: Node2D) -> tuple[float, float, float, float]:
    """As its `get_rect` has it, or else around all that it draws but batches."""
    if get_rect := getattr(node, "get_rect", None):
        x, y, width, height = get_rect()
        return x, y, width, height
    canvas = Canvas(Pictures(node.game))
    node._paint_(canvas)
    canvas.set_transform()
    node._draw(canvas)
    quads = b"".join(piece.quads for piece in canvas._pieces_)
    if not quads:
        return 0, 0, 0, 0
    corners = np.frombuffer(quads, np.float32).reshape(len(quads) // QUAD.size, -1)[:, :8]
    points = corners.reshape(-1, 2)
    (x, y), (width, height) = points.min(axis=0).tolist(), np.ptp(points, axis=0).tolist()
    return x, y, width, height


def _recent_rect(session: Session, node: Node2D) -> Sequence[float]:
    """To measure a whole map is to paint it, so measuring gets a small share of the time."""
    started, last = time.perf_counter(), session.measured
    if last is None or last[0] is not node or started >= last[2]:
        rect = _rect(node)
        last = session.measured = node, rect, started + 50 * (time.perf_counter() - started)
    return last[1]


def _box(node: Node2D, rect: Sequence[float]) -> Box:
    if isinstance(node, Control):
        x, y, width, height = node.get_screen_rect()
        return Box(x, y, x + width, y + height)
    x, y, width, height = rect
    if width and height:
        corners = [node.to_screen((a, b)) for a in (x, x + width) for b in (y, y + height)]
        xs, ys = zip(*corners, strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))
    x, y = node.to_screen()
    return Box(x - _REACH, y - _REACH, x + _REACH, y + _REACH, is_guess=True)


def pick(session: Session, point: Vector2) -> None:
    """Select what is under a point: actors first, then the smallest, then on with each click."""
    hits: list[tuple[bool, bool, float, int, Node]] = []
    with runtime_of(session.game).faults.running:
        for index, node in enumerate(runtime_of(session.game).tree.index.nodes):
            with _unless_it_fails():
                if isinstance(node, Node2D) and node.visible:
                    left, top, right, bottom, is_guess = _box(node, _rect(node))
                    inside = left <= point.x <= right and top <= point.y <= bottom
                    if inside and node.is_visible_in_tree():
                        line = [node, *ancestors(node)]
                        actor = next((n for n in line if hasattr(n, "_inspect")), None)
                        rank = (is_guess, (right - left) * (bottom - top))
                        hits.append((actor is None, *rank, -index, actor or node))
    nodes = list(dict.fromkeys(hit[-1] for hit in sorted(hits, key=lambda hit: hit[:-1])))
    selected = session.selected
    again, session.picked_at = point.distance_to(session.picked_at) < _REACH, point
    place = nodes.index(selected) + 1 if again and selected is not None and selected in nodes else 0
    session.select(nodes[place % len(nodes)] if nodes else None)


def draw(session: Session, facts: list[Fact], scale: float) -> None:
    flat = partial(_at, session.window.letterbox.transform, scale)
    paint = imgui.get_background_draw_list()
    paint.push_clip_rect(flat((0, 0)), flat(session.game.config.viewport))
    ghosts = _draw_ghosts(session, paint, flat)
    captions = _draw_selected(session, facts, paint, flat) + ghosts
    for index, (words, below, color) in enumerate(captions):
        for _, other, _ in sorted(captions[:index], key=lambda caption: -caption[1].y):
            if abs(other.x - below.x) < _CAPTION.x and abs(other.y - below.y) < _CAPTION.y:
                below.y = other.y - _CAPTION.y
        _caption(paint, words, below, color)
    paint.pop_clip_rect()


def _at(letterbox: Transform, scale: float, point: Sequence[float]) -> ImVec2:
    """From the viewport to imgui's points."""
    return ImVec2(*(n / scale if math.isfinite(n) else -1e6 for n in letterbox.apply(point)))


def _draw_ghosts(session: Session, paint: imgui.ImDrawList, flat: Projection) -> list[Caption]:
    """Each node that goes another way than before the edit: its old path faint, its new bright."""
    ghosts, tree = session.ghosts, runtime_of(session.game).tree
    captions: list[Caption] = []
    paths = [p for p in ghosts.parted if p.rpartition("/")[0] not in ghosts.parted]
    paths.sort(key=lambda path: (path != session.path, ghosts.parted[path], path))
    for path in paths[:_MOST_GHOSTS]:
        node, canvas = tree.top.get_node_or_null(path), Transform()
        with _unless_it_fails(), runtime_of(session.game).faults.running:
            canvas = (
                node._canvas_transform_() if isinstance(node, Node2D) else world_transform(tree)
            )
        old, new = (
            [flat(canvas.apply(point)) for point in ghosts.trail(take, path, 120)]
            for take in (ghosts.earlier, ghosts.now)
        )
        _line(paint, old, look.packed(look.GHOST, 0.6), 10)
        _edged_line(paint, new, SELECTION)
        (tick, frame), now = ghosts.parted[path], session.timeline.tick
        if now >= tick and now in ghosts.earlier and (then := ghosts.earlier[now].of(path)):
            center = flat(canvas.apply(then))
            paint.add_circle_filled(center, 13, look.packed(look.GHOST, 0.55))
            paint.add_circle(center, 13, look.packed(look.GHOST), thickness=1.5)
            words = f"{path.rpartition('/')[2]}, before"
            captions.append((words, center - ImVec2(0, 13), look.GHOST))
        fork = ghosts.now[tick].of(path) or ghosts.earlier[tick].of(path)
        if fork and path == paths[0]:
            center = flat(canvas.apply(fork))
            paint.add_ngon_filled(center, 8, look.packed(look.WELL), 4)
            paint.add_ngon_filled(center, 6, look.packed(look.GHOST), 4)
            captions.append((f"parts at frame {frame}", center + ImVec2(0, 38), look.GHOST))
    if ghosts.earlier and ghosts.is_whole and not ghosts.parted:
        top = flat((session.game.config.viewport[0] / 2, 0))
        captions.append(("Everything moves as before the edit", top + ImVec2(0, 28), look.GHOST))
    return captions


def _line(paint: imgui.ImDrawList, points: list[ImVec2], color: int, width: float) -> None:
    for a, b in itertools.pairwise(points):
        if a.x != b.x or a.y != b.y:
            paint.add_line(a, b, color, width)


def _edged_line(paint: imgui.ImDrawList, points: list[ImVec2], color: str) -> None:
    """It shows on any ground."""
    _line(paint, points, look.packed(look.WELL, 0.7), 5)
    _line(paint, points, look.packed(color), 2.5)


def _draw_selected(
    session: Session, facts: list[Fact], paint: imgui.ImDrawList, flat: Projection
) -> list[Caption]:
    node, placed = session.selected, None
    if not isinstance(node, Node2D):
        return []
    with _unless_it_fails(), runtime_of(session.game).faults.running:
        around = _box(node, _recent_rect(session, node))
        placed = around, node.global_position, node._canvas_transform_(), current_path(node)
    if placed is None:
        return []
    (left, top, right, bottom, _), origin, canvas, way = placed

    def at(point: Sequence[float]) -> ImVec2:
        return flat(canvas.apply(point))

    corner, far = flat((left, top)), flat((right, bottom))
    captions = [(node._name_, ImVec2((corner.x + far.x) / 2, corner.y), SELECTION)]
    for fact in facts:
        for outline in fact.outlines:
            points = [at(point) for point in outline]
            paint.add_concave_poly_filled([*points], look.packed(fact.color, 0.07))
            for a, b in zip(points, points[1:] + points[:1], strict=True):
                paint.add_line(a, b, look.packed(fact.color), 2)
        if points := [at(point) for outline in fact.outlines for point in outline]:
            highest = min(point.y for point in points)
            xs = [point.x for point in points if point.y < highest + 1]
            captions.append((fact.label, ImVec2(sum(xs) / len(xs), highest), fact.color))
        if fact.target is not None:
            _arrow(paint, at(origin), at(fact.target), fact.color)
    _edged_line(paint, [at(point) for point in (origin, *way)], WAY)
    for point in way:
        paint.add_circle_filled(at(point), 5, look.packed(look.WELL, 0.7))
        paint.add_circle_filled(at(point), 3.5, look.packed(WAY))
    paint.add_rect(corner, far, look.packed(SELECTION), 2, thickness=2)
    return captions


def _caption(paint: imgui.ImDrawList, words: str, below: ImVec2, color: str) -> None:
    size = imgui.calc_text_size(words := look.printable(words))
    x, y = round(below.x - size.x / 2), round(below.y - size.y - 4)
    corners = ImVec2(x - 4, y - 1), ImVec2(x + size.x + 4, y + size.y + 1)
    paint.add_rect_filled(*corners, look.packed(look.WELL, 0.8), 3)
    paint.add_text(ImVec2(x, y), look.packed(color), words)


def _arrow(paint: imgui.ImDrawList, start: ImVec2, end: ImVec2, color: str) -> None:
    tip = Vector2(end.x, end.y)
    back = (Vector2(start.x, start.y) - tip).normalized() * 11
    paint.add_line(start, ImVec2(*(tip + back * 0.8)), look.packed(color), 2)
    wings = [ImVec2(*(tip + back.rotated(turn))) for turn in (-0.45, 0.45)]
    paint.add_triangle_filled(end, wings[0], wings[1], look.packed(color))
