"""Last Lamp. A scene names these types as "lamp:Keeper", "lamp:Crate" and so on."""

from .keeper import WALLS, Keeper
from .things import Brazier, Crate, Gate
from .vault import Vault

__all__ = ["WALLS", "Brazier", "Crate", "Gate", "Keeper", "Vault"]
