"""Close in, then attack in the actor's `attack_style`: see mods/attacks/melee.py."""

from graftwood import hookimpl
from graftwood.overworld import Actor, Player
from mods.attacks import attack


@hookimpl("do_behavior", key=("charge_and_attack", 21))
def charge_and_attack(actor: Actor, player: Player, frequency: float = 2) -> None:
    """Close in, and attack from the distance that the frequency gives (B21)."""
    actor.run_behavior("chase_player")
    if actor.distance_to(player) < (frequency if 0 <= frequency <= 10 else 2):
        actor.stop()
        attack(actor, player)
