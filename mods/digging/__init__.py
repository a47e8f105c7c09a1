"""Going underground (OW-15). A behaviour that keeps its actor there has the trait "digs"."""

from dataclasses import dataclass

from graftwood import Canvas, hookimpl
from graftwood.overworld import Actor, Body

BURIED = 30
MOUND = "art_cast:grub.json"


@dataclass
class Digging:
    """An actor has this for as long as it is digging."""

    dig_time: int = 0
    since: int = 0


def dig(actor: Actor, at_least: int = 0) -> None:
    """Dig for this frame. `at_least` skips ahead to that `dig_time`."""
    if not actor.has_data(Digging):
        actor.data(Digging).since = actor.age
        actor.queue_redraw()
    state = actor.data(Digging)
    state.dig_time = max(state.dig_time + (state.dig_time < BURIED), at_least)
    if state.dig_time == BURIED and actor.age - state.since <= BURIED:
        actor.queue_redraw()
    if actor.force_move:
        actor.force_move.max_frames = None


def surface(actor: Actor) -> None:
    if actor.has_data(Digging):
        actor.remove_data(Digging)
        actor.queue_redraw()


def is_buried(actor: Actor) -> bool:
    return actor.has_data(Digging) and actor.data(Digging).dig_time >= BURIED


def draw_mound(body: Body, canvas: Canvas) -> None:
    body.draw_clip(canvas, MOUND, "buried", flip=not body.facing_right)


@hookimpl
def on_behavior_started(actor: Actor, behavior: str) -> None:
    if "digs" not in actor.world.get_traits(behavior):
        surface(actor)


@hookimpl("resists_condition", key=("dizzy", "frozen"))
def is_out_of_reach(actor: Actor) -> bool | None:
    return actor.has_data(Digging) or None


@hookimpl
def draw_actor(actor: Actor, canvas: Canvas) -> bool | None:
    if not actor.has_data(Digging):
        return None
    if is_buried(actor):
        draw_mound(actor, canvas)
    else:
        since = actor.data(Digging).since
        actor.draw_clip(canvas, actor.sheet, "dig", since=since, flip=not actor.facing_right)
    return True
