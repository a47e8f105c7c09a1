"""How an attack begins and ends, whatever its style."""

from graftwood import GraftwoodError, frames, hookspec
from graftwood.overworld import Actor, Player


@hookspec(combine="one")
def do_attack(actor: Actor, player: Player) -> None:
    """Begin the sequence of an attack. The key is the actor's `attack_style`.

    The actor has stopped, and faces the player. Make `finish_attack` the last step.
    """


def attack(actor: Actor, player: Player) -> None:
    hook, style = actor.game.hook.do_attack, actor.attack_style
    if style in hook.keys:
        hook(key=style, actor=actor, player=player)
    elif style not in ("", "none"):
        raise GraftwoodError(
            f'"{actor.name}" has the attack_style "{style}", which no mod provides. '
            f"Choose from: {', '.join(map(str, hook.keys))}."
        )


def finish_attack(actor: Actor) -> None:
    if not actor.in_range:
        actor.show_emote("question", frames(60))
