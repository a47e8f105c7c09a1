"""Acorn Hop. A scene names these types as "hop:Hero", "hop:Coin" and so on."""

from .backdrop import Scenery
from .hero import Hero
from .journey import Journey
from .level import Level
from .menus import Look, Menu
from .things import Coin, Flag, Lift, Spring, Thorns

__all__ = [
    "Coin",
    "Flag",
    "Hero",
    "Journey",
    "Level",
    "Lift",
    "Look",
    "Menu",
    "Scenery",
    "Spring",
    "Thorns",
]
