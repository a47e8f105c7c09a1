"""Asking the world what is somewhere: along a ray, at a point or in a rectangle."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from graftwood.game import runtime_of
from graftwood.nodes.checks import to_vector
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.physics.contact import SKIN, Collision2D, Part, ray
from graftwood.nodes.physics.shapes import convex_parts, rectangle
from graftwood.nodes.physics.world import World, strides
from graftwood.scene.node import Node
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.game import Game

ALL_LAYERS = 0xFFFFFFFF


def intersect_ray(
    game: "Game",
    start: Sequence[float],
    end: Sequence[float],
    *,
    collision_mask: int = ALL_LAYERS,
    exclude: Collection[Node] = (),
    collide_with_bodies: bool = True,
    collide_with_areas: bool = False,
) -> Collision2D | None:
    """The first thing between two global points. A shape that holds `start` is not hit."""
    start = to_vector(start, "start")
    motion = to_vector(end, "end") - start
    if not motion.length():
        return None
    world = runtime_of(game).tree.service(World)
    world.sync()
    best: tuple[float, Vector2, Part] | None = None
    around = start.x - SKIN, start.y - SKIN, start.x + SKIN, start.y + SKIN
    for box, reached in strides(around, motion):
        for part in world.near(
            box, collision_mask, exclude, collide_with_bodies, collide_with_areas
        ):
            hit = ray(start, motion, part)
            if hit and (best is None or hit[0] < best[0]):
                best = (*hit, part)
        if best and best[0] <= reached:
            break
    return best and Collision2D(best[2].owner, best[1], start + motion * best[0], best[2].cell)


def intersect_point(
    game: "Game",
    point: Sequence[float],
    *,
    collision_mask: int = ALL_LAYERS,
    exclude: Collection[Node] = (),
    collide_with_bodies: bool = True,
    collide_with_areas: bool = False,
) -> list[Node2D]:
    """The nodes at a global point, oldest first. A shape holds its top and left edges."""
    return intersect_rect(
        game,
        (*to_vector(point, "point"), 4 * SKIN, 4 * SKIN),
        collision_mask=collision_mask,
        exclude=exclude,
        collide_with_bodies=collide_with_bodies,
        collide_with_areas=collide_with_areas,
    )


def intersect_rect(
    game: "Game",
    rect: Sequence[float],
    *,
    collision_mask: int = ALL_LAYERS,
    exclude: Collection[Node] = (),
    collide_with_bodies: bool = True,
    collide_with_areas: bool = False,
) -> list[Node2D]:
    """The nodes that overlap a global x, y, width and height, oldest first."""
    (x, y), size = to_vector(rect[:2], "a rect's corner"), to_vector(rect[2:], "a rect's size")
    world = runtime_of(game).tree.service(World)
    world.sync()
    parts = [Part(shape, x, y, _NOBODY) for shape in convex_parts(rectangle(0.0, 0.0, *size))]
    return world.overlapping(
        parts, collision_mask, exclude, collide_with_bodies, collide_with_areas
    )


_NOBODY = Node2D()


class RayCast2D(Node2D):
    """A ray from the node to `target_position`, in its own coordinates.

    It is cast whenever it is asked, so it costs nothing otherwise and is never out of date.
    """

    target_position: Vector2 = Vector2(0.0, 50.0)
    enabled: bool = True
    """While it is off, the ray meets nothing."""
    collision_mask: int = 1
    """The layers that it meets, as bits."""
    exclude_parent: bool = True
    """Pass through its own parent."""
    collide_with_bodies: bool = True
    """Meet bodies and solid tiles."""
    collide_with_areas: bool = False
    """Meet areas."""

    def is_colliding(self) -> bool:
        """Whether it meets anything."""
        return self._cast_() is not None

    def get_collider(self) -> Node2D | None:
        """The first thing that it meets, or None."""
        return hit.collider if (hit := self._cast_()) else None

    def get_collision_point(self) -> Vector2:
        """Where it hits, or else where it ends, globally."""
        return hit.position if (hit := self._cast_()) else self.to_global(self.target_position)

    def get_collision_normal(self) -> Vector2:
        """The direction out of the surface that it meets; zero if it meets none."""
        return hit.normal if (hit := self._cast_()) else Vector2()

    def _cast_(self) -> Collision2D | None:
        if not (self.enabled and self._inside_):
            return None
        return intersect_ray(
            self.game,
            self.global_position,
            self.to_global(self.target_position),
            collision_mask=self.collision_mask,
            exclude=[self._parent_] if self._parent_ and self.exclude_parent else (),
            collide_with_bodies=self.collide_with_bodies,
            collide_with_areas=self.collide_with_areas,
        )
