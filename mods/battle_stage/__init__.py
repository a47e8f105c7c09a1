"""What a battle looks and sounds like.

Moves call `show`. What needs no move's help, such as damage numbers, is in `feedback`. Without a
`Stage` in the scene, as in `graftwood sim`, all of it does nothing.
"""

from . import feedback, show
from .speech import Speech
from .stage import Floor, Stage

__all__ = ["Floor", "Speech", "Stage", "feedback", "show"]
