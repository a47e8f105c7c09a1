"""Cut polygons and thick lines into quads. A triangle is a quad with two corners alike."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

Point = Sequence[float]
Corners = tuple[int, int, int, int]


def fan(count: int) -> Iterator[Corners]:
    """Which points make each quad, if the first point can see all the others."""
    for index in range(1, count - 1, 2):
        yield index, 0, index + 1, min(index + 2, count - 1)


def filling(polygon: Sequence[Point]) -> Iterator[Corners]:
    """Which points make each quad, for any polygon that does not cross itself."""
    points = [complex(x, y) for x, y in polygon]
    turns = [_turn(points[0], a, b) for a, b in pairwise(points[1:])]
    if not turns or min(turns) >= 0 or max(turns) <= 0:
        return fan(len(points))
    return _ears(points, list(range(len(points)))[:: 1 if sum(turns) >= 0 else -1])


def _ears(points: list[complex], ring: list[int]) -> Iterator[Corners]:
    """Cut off, one by one, the corners that hold no other point."""
    while len(ring) >= 3:
        for index, last in enumerate(ring):
            a, b, c = points[ring[index - 2]], points[ring[index - 1]], points[last]
            inside = (
                min(_turn(a, b, p), _turn(b, c, p), _turn(c, a, p)) >= 0
                for p in map(points.__getitem__, ring)
                if p not in (a, b, c)
            )
            if (turn := _turn(a, b, c)) == 0 or (turn > 0 and not any(inside)):
                yield ring[index - 2], ring[index - 1], last, last
                del ring[index - 1]
                break
        else:
            return


def _turn(a: complex, b: complex, c: complex) -> float:
    return ((b - a).conjugate() * (c - a)).imag


def rungs(points: Sequence[Point], width: float) -> list[tuple[complex, complex]]:
    """The two edges of a line at each of its points. It is closed if the last is the first."""
    path = [complex(x, y) for x, y in points]  # quicker than vectors
    path = path[:1] + [after for before, after in pairwise(path) if after != before]
    ways = [(after - before) / abs(after - before) for before, after in pairwise(path)]
    if not ways:
        return []
    first, last = (ways[-1], ways[0]) if path[0] == path[-1] else (ways[0], ways[-1])
    edges = []
    for point, (into, onward) in zip(path, pairwise([first, *ways, last]), strict=True):
        mitre = into + onward or into
        mitre /= abs(mitre)
        side = mitre * 0.5j * width / max((mitre * into.conjugate()).real, 0.25)
        edges.append((point - side, point + side))
    return edges
