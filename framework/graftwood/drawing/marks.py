"""How nodes tell a view what changed, so that what stands still costs nothing to draw."""

from typing import TYPE_CHECKING, TypeVar

from graftwood.scene.fields import watched

if TYPE_CHECKING:
    from graftwood.scene.node import Node

T = TypeVar("T")


class Marks:
    """The nodes that changed since the last picture.

    A view puts one in `tree.services` under this class. With no view, nothing is collected.
    """

    def __init__(self) -> None:
        self.moved: dict[Node, None] = {}
        self.turned: dict[Node, None] = {}
        self.restyled: dict[Node, None] = {}
        self.redraw: dict[Node, None] = {}
        self.refinished: dict[Node, None] = {}
        """Those with another blend mode, filter or shader."""


def drawn(default: T) -> T:
    """Declare a field that `_draw` reads: giving it another value calls `queue_redraw()`.

    Changing a list or an array in place is not seen; call `queue_redraw()` after that.
    """
    return watched(default, "queue_redraw")


def marks_of(node: "Node") -> Marks:
    """Where its changes are noted until the next picture. With no view, nobody reads them."""
    return (node._tree_ and node._tree_.services.get(Marks)) or Marks()
