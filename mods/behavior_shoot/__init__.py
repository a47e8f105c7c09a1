"""Stand and fire. What is fired is the actor's `attack_style`: see mods/attacks/shots.py."""

from graftwood import frames, hookimpl
from graftwood.overworld import Actor, Player
from mods.attacks import attack


@hookimpl("do_behavior", key=("shoot_projectile", 19))
def shoot_projectile(actor: Actor, player: Player) -> None:
    """Stop, face the player, and fire (B19)."""
    actor.stop()
    actor.face(player)
    actor.show_emote("alert", frames(60))
    attack(actor, player)


@hookimpl("do_behavior", key=("shoot_projectile_predict", 20))
def shoot_projectile_predict(actor: Actor) -> None:
    """Stop, face the player, and fire. Despite its name, it does not lead its target (B20)."""
    actor.run_behavior("shoot_projectile")
