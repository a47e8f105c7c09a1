"""The options screen. The game keeps what is set here as the player's preferences."""

from .bindings import Bindings, Listener
from .pages import General, Volumes

__all__ = ["Bindings", "General", "Listener", "Volumes"]
