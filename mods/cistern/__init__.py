"""The area behind the keep's door. See scenes/cistern.toml, and patch.toml for its doors."""

from mods.inventory import Item

from . import warden
from .flood import Flood

__all__ = ["Flood", "Graft", "Key", "warden"]


class Key(Item):
    text = "Cistern key"
    hint = "It opens the door at the back of the keep."
    icon = "art_cast:key.png"


class Graft(Item):
    text = "Golden graft"
    hint = "A twig for the old oak. Elder Tussock is waiting for it."
    icon = "art_cast:graft.png"
