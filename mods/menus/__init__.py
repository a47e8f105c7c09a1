"""What all the menus share. Each menu is a mod of its own, which requires this one."""

from .entries import Entries, Entry
from .parts import DIM, GOLD, RED, button, named, paragraph, picture, refilled, row, screen_of
from .screens import Menus, Screen, fit, zoom_of

__all__ = [
    "DIM",
    "GOLD",
    "RED",
    "Entries",
    "Entry",
    "Menus",
    "Screen",
    "button",
    "fit",
    "named",
    "paragraph",
    "picture",
    "refilled",
    "row",
    "screen_of",
    "zoom_of",
]
