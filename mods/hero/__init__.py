"""The ladybird that the player steers, and the reminder of her controls."""

from .controls import Controls
from .hero import Hero
from .maple_key import MapleKey

__all__ = ["Controls", "Hero", "MapleKey"]
