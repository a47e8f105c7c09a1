"""For menus: the player's preferences, save slots and mods.

All of these lie outside the game's state. A recording keeps what they answered in each frame, so a
menu replays exactly on another machine, and a replay changes nothing through them.
"""

from graftwood.player.mod_info import ModInfo
from graftwood.player.mods import ModManager
from graftwood.player.options import Preferences
from graftwood.player.slots import SaveInfo, SaveSlots

__all__ = ["ModInfo", "ModManager", "Preferences", "SaveInfo", "SaveSlots"]
