"""The player's side of a battle.

`Controls` holds what the player has picked, and gives the orders. The other nodes only show that.
"""

from .bar import ActionBar, HardSwitch
from .controls import Controls
from .ending import Ending
from .hud import Hud
from .marks import Marks

__all__ = ["ActionBar", "Controls", "Ending", "HardSwitch", "Hud", "Marks"]
