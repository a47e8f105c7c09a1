"""What a mod draws its tab of the inspector with. The inspector supplies the widgets."""

from collections.abc import Callable
from typing import Any, Protocol

from graftwood.scene.node import Node


class InspectorPanel(Protocol):
    """The `panel` of the `draw_panel` hook. Each call adds a row."""

    def text(self, words: object) -> None:
        """Show a paragraph."""

    def value(self, label: str, value: object) -> None:
        """Show a value that cannot be edited."""

    def field(self, node: Node, name: str) -> None:
        """Show a field of a node in the tree, edited and recorded as on the Scene tab."""

    def button(self, label: str, action: Callable[..., object], *args: Any) -> None:
        """Show a button. A click calls `action(*args)` between frames, and records the result."""
