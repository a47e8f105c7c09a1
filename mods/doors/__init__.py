"""Ways into other scenes, and into rooms of this one. docs/quests.md is the guide."""

from .door import Curtain, Door, Passage, travel
from .interior import Interior

__all__ = ["Curtain", "Door", "Interior", "Passage", "travel"]
