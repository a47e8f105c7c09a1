"""What ordinary enemies are made of: two ways to fight, as leaves for a brain.

They name no cell state. They read each one's `danger`, and so avoid a mod's too.
"""

from graftwood import GraftwoodError, hookimpl
from graftwood.ai import find_brain

from .brawling import Brawler, close_in, strike
from .sniping import Sniper, shoot, take_aim
from .walker import Walker, advance

__all__ = [
    "Brawler",
    "Sniper",
    "Walker",
    "advance",
    "close_in",
    "shoot",
    "strike",
    "take_aim",
]


@hookimpl(key=Walker)
async def do_action(unit: Walker) -> None:
    if brain := find_brain(unit.game, unit.brain):
        await brain.act(unit)
    elif unit.brain:
        raise GraftwoodError(f'no mod has the brain "{unit.brain}". Write it as "mod:name".')
