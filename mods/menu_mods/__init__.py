"""The mods screen, its profiles, and the question that a dropped zip brings up."""

from .details import Details
from .installing import Installer
from .listing import ModList
from .profiles import ProfileButton, Profiles

__all__ = ["Details", "Installer", "ModList", "ProfileButton", "Profiles"]
