"""What the panels share: the selection, the edits so far, and the way to act on the game."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from graftwood.base.faults import explain
from graftwood.base.problems import GraftwoodError
from graftwood.game import runtime_of
from graftwood.scene.branches import ancestors
from graftwood.scene.node import Node
from graftwood.timeline.transport import Transport
from graftwood.view.inspector import refuse
from graftwood.view.inspector.probes import HookLog, ModClock, short_path
from graftwood.view.inspector.writeback import home_of, write_back

if TYPE_CHECKING:
    from graftwood.view.window import Window


def full_path(node: Node) -> str:
    return "/" + "/".join(each._name_ for each in reversed([node, *ancestors(node)]))


class Session:
    def __init__(self, window: "Window", transport: Transport) -> None:
        self.window, self.game, self.transport = window, window.game, transport
        self.timeline = transport.timeline
        self.hooks, self.clock = HookLog(self.timeline), ModClock()
        self.picking = True
        """Whether a click in the world selects, or goes to the game."""
        self.path: str | None = None
        """Of the selected node. A rewind may make it anew, and the selection holds."""
        self.unsaved: dict[tuple[str, str], Any] = {}
        """By path and key, the edits that a scene file could take."""
        self.picked_at = (math.inf, math.inf)
        self.measured: tuple[Node, Sequence[float], float] | None = None
        """The selected node, its rectangle, and the time at which to measure it again."""
        self._actions: list[Callable[[], object]] = []

    @property
    def selected(self) -> Node | None:
        return self._find(self.path) if self.path else None

    def select(self, node: Node | None) -> None:
        self.path = full_path(node) if node and node._inside_ else None

    def later(self, action: Callable[..., object], *args: Any) -> None:
        """Act once the picture is drawn, so that no panel sees the game change under it."""
        self._actions.append(partial(action, *args))

    def act(self) -> None:
        while self._actions:
            try:
                self._actions.pop(0)()
            except GraftwoodError as error:
                refuse(self.window, str(error))
            except Exception as error:  # no slip of the inspector's may cost the game
                if runtime_of(self.game).problems.strict:
                    raise
                refuse(self.window, f"The inspector could not do that. {explain(error)}")

    def edit(self, node: Node, key: str, written: Any) -> None:
        path = full_path(node)
        self.timeline.edit(path, key, written)
        try:
            home_of(self.game, node, key)
        except GraftwoodError:
            return
        self.unsaved[path, key] = written

    def write_back(self) -> None:
        """Edits of nodes that are not in the tree just now stay unsaved."""
        found = {(path, key): node for path, key in self.unsaved if (node := self._find(path))}
        if not found:
            raise GraftwoodError("the edited nodes have left the tree. Go back to where they are.")
        values = {(node, key): self.unsaved[path, key] for (path, key), node in found.items()}
        for file in write_back(self.game, values):
            runtime_of(self.game).problems.notice(f"Wrote {short_path(self.game, file)}")
        self.unsaved = {entry: value for entry, value in self.unsaved.items() if entry not in found}
        self.game.refresh()

    def _find(self, path: str) -> Node | None:
        node: Node | None = runtime_of(self.game).tree.top.get_node_or_null(path)
        return node
