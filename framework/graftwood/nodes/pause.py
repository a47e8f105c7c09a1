"""A pause that ends with the node that asked for it."""

from typing import Literal

from graftwood.scene.fields import stored
from graftwood.scene.node import Node


class PauseLock(Node):
    """Pauses the game from entering the tree until the last such node has left it.

    Unlike setting `game.paused`, it cannot outlast its parent, even if the parent's mod is deleted.
    """

    _was_paused_: bool | None = stored(None, "_was_paused")

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what not in ("enter", "exit"):
            return
        game = self.game
        locks = game.get_node("/root").find_children(PauseLock)
        held = [lock._was_paused_ for lock in locks if lock._was_paused_ is not None]
        if what == "enter":
            self._was_paused_, game.paused = held[0] if held else game.paused, True
        elif self._was_paused_ is not None:
            if len(held) == 1:
                game.paused = self._was_paused_
            self._was_paused_ = None
