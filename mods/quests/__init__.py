"""Flags that outlast a scene, and what follows them. docs/quests.md is the guide."""

from graftwood import Node, Node2D
from graftwood.overworld import Actor

from .flags import Flags, apply, get_flag, holds, set_flag
from .goals import Goal, Goals

__all__ = ["Flags", "Goal", "Goals", "OnlyWhen", "apply", "get_flag", "holds", "set_flag"]


class OnlyWhen(Node):
    """Its parent is there only while `when` holds: otherwise unseen and, if an actor, not alive."""

    when: list[str] = []
    held: bool | None = None

    def _ready(self) -> None:
        self._process(0)

    def _process(self, dt: float) -> None:
        if (held := holds(self.game, self.when)) != self.held:
            parent = self.get_node("..", Node2D)
            self.held = parent.visible = held
            if isinstance(parent, Actor):
                parent.alive = held

    def get_flag_uses(self) -> tuple[list[str], list[str]]:
        return self.when, []
