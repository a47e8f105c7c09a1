"""Pass for a piece of scenery until something gives the game away."""

from dataclasses import dataclass

from graftwood import Canvas, frames, hookimpl
from graftwood.overworld import Actor, Player, Vector3

DISGUISES = ("disguise", "disguise_once", "disguise_once_jump_forward")
SPIN_FRAMES = 12


@dataclass
class Disguise:
    """`prop` is a picture to hide as. Without one, it is the clip "disguise" of its own sheet."""

    prop: str = ""
    disguised: bool = False
    disguise_timer: int = 0
    spins_until: int = 0


@hookimpl("do_behavior", key=("disguise", 8))
def disguise(actor: Actor) -> None:
    """Once revealed, it looks about, goes home and hides again (B8)."""
    state = actor.data(Disguise)
    if state.disguised:
        actor.stop()
    elif state.disguise_timer >= 20 or actor.distance_to(actor.home) <= 0.5:
        actor.stop()
        state.disguise_timer -= 1
        if state.disguise_timer in (80, 40):
            actor.turn()
        elif state.disguise_timer <= 0:
            put_on(actor)
            state.spins_until = actor.age + SPIN_FRAMES
    else:
        go_home(actor)
    if actor.age <= state.spins_until:
        actor.queue_redraw()


@hookimpl("do_behavior", key=("disguise_once", 9))
def disguise_once(actor: Actor) -> None:
    """In the default slot, it gives up hiding the first time that the player is in range (B9)."""
    actor.run_behavior("disguise")


@hookimpl("on_player_in_range", key="disguise_once")
def give_up(actor: Actor) -> None:
    if actor.get_behavior("default") == "disguise_once":
        wander_for_good(actor)


@hookimpl("do_behavior", key=("disguise_once_jump_forward", 28))
def disguise_once_jump_forward(actor: Actor) -> None:
    """Hide as B8 does, and come out with a jump at the player (B28)."""
    actor.run_behavior("disguise")


@hookimpl("on_player_in_range", key="disguise_once_jump_forward")
def jump_out(actor: Actor, player: Player) -> None:
    if actor.get_behavior("default") == "disguise_once_jump_forward":
        wander_for_good(actor)
        actor.hop()
        fly(actor, actor.direction_to(player))


def fly(actor: Actor, way: Vector3) -> None:
    if not actor.grounded:
        actor.walk(way, animation="chase")
        actor.leash()
        actor.wait(frames(1), fly, way)


def wander_for_good(actor: Actor) -> None:
    actor.remove_data(Disguise)
    actor.default_behavior = 5  # wander
    actor.queue_redraw()


def go_home(actor: Actor) -> None:
    way = actor.direction_to(actor.home)
    is_under_it = actor.flat_distance_to(actor.home) < 0.1
    if is_under_it or actor.wall_ahead(way) or not actor.ground_ahead(way):
        actor.warp(actor.home)
    else:
        actor.walk(way)


# Putting it on and taking it off


@hookimpl("on_slot_entered", key=DISGUISES)
def put_on(actor: Actor) -> None:
    actor.data(Disguise).disguised = True
    actor.queue_redraw()


@hookimpl("on_slot_left", key=DISGUISES)
@hookimpl("on_condition_added")
def reveal(actor: Actor) -> None:
    if actor.has_data(Disguise):
        state = actor.data(Disguise)
        state.disguised, state.disguise_timer = False, 120
        actor.queue_redraw()


@hookimpl
def on_behavior_started(actor: Actor, behavior: str) -> None:
    if behavior not in DISGUISES:
        reveal(actor)


@hookimpl("get_traits", key=DISGUISES)
def hides_unseen() -> str:
    return "always_active"


@hookimpl
def draw_actor(actor: Actor, canvas: Canvas) -> bool | None:
    if not (actor.has_data(Disguise) and (state := actor.data(Disguise)).disguised):
        return None
    spin = max(0, state.spins_until - actor.age)
    actor.draw_clip(canvas, state.prop or actor.sheet, "disguise", flip=spin % 4 > 1, lift=spin / 3)
    return True
