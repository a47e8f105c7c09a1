"""Walk the actor's `path` in a loop. The frequency is the wait at each waypoint."""

from dataclasses import dataclass

from graftwood import hookimpl
from graftwood.overworld import Actor, Vector3


@dataclass
class Patrol:
    waypoint: int = 0


@hookimpl("do_behavior", key=("set_path", 16))
def set_path(actor: Actor, frequency: float = 60) -> None:
    """Walk along the path. A wall halts it for as long as the wall is there (B16)."""
    if not actor.path or is_walled_in(actor):
        actor.stop()
    else:
        walk_on(actor, frequency)


@hookimpl("get_traits", key="set_path")
def patrols_unseen() -> str:
    return "always_active"


@hookimpl("do_behavior", key=("set_path_jump", 27))
def set_path_jump(actor: Actor, frequency: float = 60) -> None:
    """Walk along the path, with a hop as each leg begins and at any wall (B27)."""
    if not actor.path:
        actor.stop()
    elif walk_on(actor, frequency) or (actor.force_move and actor.wall_ahead()):
        actor.hop()


def walk_on(actor: Actor, frequency: float) -> bool:
    """Wait between legs, then begin the next. Says whether it has just begun one."""
    if actor.force_move or not actor.tick_timer():
        return False
    if has_arrived(actor):
        patrol = actor.data(Patrol)
        patrol.waypoint = (patrol.waypoint + 1) % len(actor.path)
    actor.move_to(waypoint(actor))
    actor.action_timer = frequency
    return True


def waypoint(actor: Actor) -> Vector3:
    """An edit may have shortened the path, so this wraps round."""
    return actor.path[actor.data(Patrol).waypoint % len(actor.path)]


def has_arrived(actor: Actor) -> bool:
    return actor.flat_distance_to(waypoint(actor)) ** 2 < 0.375


def is_walled_in(actor: Actor) -> bool:
    return not has_arrived(actor) and actor.wall_ahead(actor.direction_to(waypoint(actor)))
