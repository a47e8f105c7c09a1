"""Where agents may walk: each region's outline, less its holes and all that is solid in it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from graftwood.base.problems import GraftwoodError
from graftwood.game import runtime_of
from graftwood.nodes.checks import check_fields, each, to_vector
from graftwood.nodes.navigation.tiles import stamp_of
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.physics.objects import StaticBody2D
from graftwood.nodes.physics.shapes import to_points
from graftwood.nodes.physics.world import placement
from graftwood.nodes.tilemap.layer import TileMapLayer
from graftwood.scene.tree import SceneTree
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.nodes.navigation.floor import Floor

_KEPT_FLOORS = 32


def _outline(points: Sequence[Sequence[float]]) -> None:
    if len(to_points(points)) < 3:
        raise GraftwoodError("an outline needs at least three points.")


class NavigationRegion2D(Node2D):
    """Ground for each `NavigationAgent2D` to walk on. Regions that touch or overlap are one.

    - `polygon`, `holes`: its outline, and outlines to leave out, in its own coordinates.
    - `collision_mask`: static bodies and solid tiles on these layers are left out too.
    - `navigation_layers`: bits. An agent uses the regions that share one with it.
    - `enabled`: while it is off, nobody uses it.
    """

    polygon: tuple[Vector2, ...] = ()
    holes: tuple[tuple[Vector2, ...], ...] = ()
    collision_mask: int = 1
    navigation_layers: int = 1
    enabled: bool = True

    def find_path(
        self, start: Sequence[float], end: Sequence[float], radius: float = 0.0
    ) -> list[Vector2]:
        """The global points of the shortest path that keeps `radius` clear of every edge.

        It may cross other regions on these layers. It is empty if it cannot end within `radius`
        of `end`.
        """
        first, last = to_vector(start, "`start`"), to_vector(end, "`end`")
        floors = runtime_of(self.game).tree.service(Floors)
        path = floors.get(self.navigation_layers, radius).path(first, last)
        return path if path and path[-1].distance_to(last) <= radius + 1e-3 else []

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        check_fields(values, polygon=_outline, holes=each(_outline))

    def _inspect(self) -> dict[str, object]:
        return {"outline": [list(map(self.to_global, o)) for o in (self.polygon, *self.holes)]}


def moment_of(tree: SceneTree) -> object:
    """Equal for as long as what was read of the tree may be used again: within one frame."""
    return (tree.frame, tree.index) if tree.faults.running.busy else object()


class Floors:
    """One game's floors. They are made again when anything that they were made from differs."""

    def __init__(self, tree: SceneTree) -> None:
        self._tree = tree
        self._moment: object = None
        self._stamp: object = None
        self._areas: dict[int, Any] = {}
        self._floors: dict[tuple[int, float], Floor] = {}

    def get(self, layers: int, radius: float) -> "Floor":
        if (moment := moment_of(self._tree)) != self._moment:
            self._moment = moment
            if (stamp := self._read()) != self._stamp:
                self._stamp, self._areas, self._floors = stamp, {}, {}
        if (layers, radius) not in self._floors:
            from graftwood.nodes.navigation.floor import Floor, join

            if not 0 <= radius < 1e9:
                raise GraftwoodError(f"a radius is a number from 0 up, not {radius!r}.")
            if layers not in self._areas:
                regions = [r for r in self._regions() if r.navigation_layers & layers]
                self._areas[layers] = join(list(map(self._area, regions)))
            if len(self._floors) >= _KEPT_FLOORS:
                self._floors.clear()
            self._floors[layers, radius] = Floor(self._areas[layers], radius)
        return self._floors[layers, radius]

    def _regions(self) -> list[NavigationRegion2D]:
        return [r for r in self._tree.index.of_type(NavigationRegion2D) if r.enabled and r.polygon]

    def _bodies(self, mask: int) -> list[StaticBody2D]:
        bodies = self._tree.index.of_type(StaticBody2D)
        return [body for body in bodies if body.collision_layer & mask and not body.disabled]

    def _read(self) -> object:
        regions, mask = self._regions(), 0
        for region in regions:
            mask |= region.collision_mask
        return (
            [
                (
                    placement(r),
                    [*map(tuple, (r.polygon, *r.holes))],
                    r.collision_mask,
                    r.navigation_layers,
                )
                for r in regions
            ],
            [
                (placement(b), b.size, b.radius, tuple(b.polygon), b.offset, b.collision_layer)
                for b in self._bodies(mask)
            ],
            [
                (placement(layer), stamp_of(layer))
                for layer in self._tree.index.of_type(TileMapLayer)
                if layer._solid_bits_() & mask
            ],
        )

    def _area(self, region: NavigationRegion2D) -> Any:
        from graftwood.nodes.navigation.floor import carve

        NavigationRegion2D._validate_({"polygon": region.polygon, "holes": region.holes})
        outline, *holes = (list(map(region.to_global, o)) for o in (region.polygon, *region.holes))
        xs, ys = zip(*outline, strict=True)
        bounds, mask = (min(xs), min(ys), max(xs), max(ys)), region.collision_mask
        parts = [part for body in self._bodies(mask) for part in body._parts_()]
        for layer in self._tree.index.of_type(TileMapLayer):
            parts += layer._solid_parts_(bounds, mask)
        for part in parts:
            if len(part.shape.points) > 2:
                holes.append([Vector2(x + part.x, y + part.y) for x, y in part.shape.points])
        return carve(outline, holes)
