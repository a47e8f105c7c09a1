"""What an actor is up to, in the form that the inspector lists and draws over the world."""

from collections.abc import Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any

from graftwood import Vector2
from graftwood.ai import active_states
from graftwood.overworld.vector import Vector3

if TYPE_CHECKING:
    from graftwood.overworld.actor import Actor


def is_facts(answer: Any) -> bool:
    """Whether it is a dict, or pairs that make one."""
    try:
        dict(answer)
    except (TypeError, ValueError):
        return False
    return True


def _is_outline(value: object) -> bool:
    """A list of points: of the world with three numbers, or of the canvas with two."""
    return isinstance(value, list | tuple) and all(
        isinstance(point, list | tuple)
        and len(point) in (2, 3)
        and all(isinstance(number, Real) for number in point)
        for point in value
    )


def guides_of(actor: "Actor") -> dict[str, object]:
    world = actor.world

    def shown(point: Sequence[float]) -> Vector2:
        return world.to_global(world.project(Vector3(*point)))

    def ring(center: Vector3, radius: float) -> list[Vector3]:
        return [center + Vector3(radius).turned(degrees) for degrees in range(0, 360, 10)]

    guides: dict[str, object] = {
        "behaviour": (actor.behavior or None) if actor.active else "inactive",
        "slot": actor.slot,
        "next step": actor._next_.name.rpartition(":")[2] if actor._next_ else None,
        "conditions": ", ".join(f"{name} {n}" for name, n in actor.conditions.items()) or None,
        "target": world.player if actor.slot == "in_range" else None,
        "heading for": actor.force_move.point if actor.force_move else None,
        f"radius {actor.radius:g}": ring(actor.place, actor.radius),
        f"leash {actor.radius_limit:g}": ring(actor.home, actor.radius_limit),
    }
    if states := active_states(actor):
        guides["state"] = " / ".join(states)
    if actor.path:
        guides["path"] = actor.path
    for more in actor.game.hook.inspect_actor(key=actor._slotted_, actor=actor):
        guides |= more
    for label, value in guides.items():
        if isinstance(value, Vector3):
            guides[label] = shown(value)
        elif isinstance(value, list) and value:
            shapes = [value] if _is_outline(value) else value
            if all(map(_is_outline, shapes)):
                guides[label] = [[shown(p) if len(p) == 3 else p for p in s] for s in shapes]
    return guides
