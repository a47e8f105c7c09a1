"""Steps: delayed calls that are plain data, so a save, a rewind or an edit can land before one."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from graftwood.scene.callbacks import Callback

if TYPE_CHECKING:
    from graftwood.scene.node import Node


@dataclass(eq=False)
class Step:
    """What `node.after` returns. It counts down while its node is processing."""

    node: "Node"
    """The node that it counts down with, and ends with."""
    callback: Callback
    """What it will call."""
    frames_left: int
    """The frames until it does."""

    @property
    def pending(self) -> bool:
        """Whether it has yet to run."""
        return self.frames_left > 0 and not self.node.is_freed

    def cancel(self) -> None:
        """Keep it from running."""
        self.frames_left = 0

    def __deepcopy__(self, memo: object) -> "Step":
        return self
