"""What happens when a guard whose `spot_event` is 1 sees the player."""

from dataclasses import dataclass, field

from graftwood import Callback, hookimpl
from graftwood.overworld import Actor, Player, Vector3
from mods.talk import say


@dataclass
class Keep:
    """Data for the world's root: where trespassers are put, and what they are told."""

    gate: Vector3 = field(default_factory=Vector3)
    warning: str = "Halt! No visitors past the gate. Out you go."


@hookimpl(key=1, optional=True)
def on_spotted(actor: Actor, player: Player) -> None:
    actor.show_emote("alert", 1)
    actor.play_cue("spotted")
    say(actor, [actor.world.data(Keep).warning], Callback.of(show_out, player))


def show_out(player: Player) -> None:
    if isinstance(player, Player):
        gate = player.world.data(Keep).gate
        player.warp(gate if any(gate) else player.home)
