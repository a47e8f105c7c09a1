"""The player's side of a battle.

`Controls` holds what the player has picked, and gives the orders. The other nodes only show that.
"""

from .bar import ActionBar, HardSwitch
from .cards import Cards
from .controls import Controls
from .ending import Ending
from .hud import Curtain, Hud
from .marks import Marks, Reach
from .preview import Preview, preview_of
from .tags import Tags

__all__ = [
    "ActionBar",
    "Cards",
    "Controls",
    "Curtain",
    "Ending",
    "HardSwitch",
    "Hud",
    "Marks",
    "Preview",
    "Reach",
    "Tags",
    "preview_of",
]
