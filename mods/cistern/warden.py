"""The vault's guard. It sleeps until it is disturbed, then hunts the player round the crates."""

from graftwood.ai import RUNNING, Brain, Outcome, machine, state, wait, when
from graftwood.overworld import Actor


def doze(warden: Actor) -> Outcome:
    warden.animation = "sleep"
    warden.show_emote("sleep")
    return RUNNING


def is_disturbed(warden: Actor) -> bool:
    """A player outside its interior is never in range, however near the wall she stands."""
    player = warden.world.player
    return player is not None and warden.in_range and not player.invulnerable


def has_lost_her(warden: Actor) -> bool:
    return not is_disturbed(warden)


def start_up(warden: Actor) -> None:
    warden.animation = "idle"
    warden.show_emote("alert", 0.8)
    warden.hop()


def hunt(warden: Actor) -> Outcome:
    return warden.navigate_to(warden.world.player or warden.home)


def go_back(warden: Actor) -> Outcome:
    return warden.navigate_to(warden.home, 0.6)


brain = Brain(
    "warden",
    machine(
        state("sleep", doze, when(is_disturbed, "wake")),
        state("wake", start_up, wait(0.8), then="hunt"),
        state("hunt", hunt, when(has_lost_her, "return")),
        state("return", go_back, when(is_disturbed, "hunt"), then="sleep"),
    ),
)
