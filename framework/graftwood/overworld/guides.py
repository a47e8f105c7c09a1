"""What an actor is up to, in a form that a debugging tool can draw over the world."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.overworld.actor import Actor
    from graftwood.overworld.vector import Vector3


@dataclass(frozen=True)
class Guides:
    """Points and radii are global 2D coordinates, as `global_position` is.

    - `label`: its behaviour, and its conditions or the next step of its sequence.
    - `circles`: a centre and a radius, by the name of the field that sets them.
    - `target`: the point of its force move, or the player that it is reacting to.
    - `path`: its waypoints.
    """

    label: str
    circles: dict[str, tuple[Vector2, float]]
    target: Vector2 | None
    path: tuple[Vector2, ...]


def guides_of(actor: "Actor") -> Guides:
    world, player = actor.world, actor.world.player

    def shown(point: "Vector3") -> Vector2:
        return world.to_global(world.project(point))

    notes = list(actor.conditions)
    if actor._next:
        notes.append(f"next: {actor._next.name.rpartition(':')[2]}")
    if not actor.active:
        notes.append("inactive")
    label = (actor.behavior or "no behaviour") + (f" ({', '.join(notes)})" if notes else "")
    target = None
    if actor.force_move:
        target = shown(actor.force_move.point)
    elif player and actor.slot == "in_range":
        target = shown(player.place)
    unit = world.to_global((world.unit, 0)).distance_to(world.global_position)
    circles = {
        "radius": (shown(actor.place), actor.radius * unit),
        "radius_limit": (shown(actor.home), actor.radius_limit * unit),
    }
    return Guides(label, circles, target, tuple(map(shown, actor.path)))
