"""Stand, and turn round now and then. The frequency is the wait between turns."""

from graftwood import hookimpl
from graftwood.overworld import Actor


@hookimpl("do_behavior", key=("turn_fixed_interval", 7))
def turn_fixed_interval(actor: Actor, frequency: float = 120) -> bool:
    """Turn round each time the frequency has passed, and say whether it did (B7)."""
    actor.stop()
    if turns := actor.tick_timer():
        actor.turn()
        actor.action_timer = frequency
    return turns


@hookimpl("do_behavior", key=("turn_randomly", 4))
def turn_randomly(actor: Actor, frequency: float = 120) -> None:
    """Turn round after waits of from half the frequency to twice it (B4)."""
    if turn_fixed_interval(actor, frequency):
        actor.action_timer = round(actor.game.rng.uniform(frequency / 2, frequency * 2))


@hookimpl("on_slot_entered", key=("turn_fixed_interval", "turn_randomly"))
def wait_at_first(actor: Actor, slot: str, frequency: float) -> None:
    if slot == "default":
        actor.action_timer = frequency
