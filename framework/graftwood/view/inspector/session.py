"""What the panels share: the selection, the edits so far, and the way to act on the game."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graftwood.base.faults import explain
from graftwood.base.problems import GraftwoodError
from graftwood.game import runtime_of
from graftwood.modding.installation import Swap
from graftwood.scene.node import Node
from graftwood.timeline.transport import Transport
from graftwood.view.inspector import refuse
from graftwood.view.inspector.ghosts import Ghosts
from graftwood.view.inspector.keeping import keep_as_test, tests_folder
from graftwood.view.inspector.probes import HookLog, ModClock, full_path, short_path
from graftwood.view.inspector.thoughts import ThoughtLog
from graftwood.view.inspector.writeback import home_of, write_back

if TYPE_CHECKING:
    from graftwood.view.window import Window


class Session:
    def __init__(self, window: "Window", transport: Transport) -> None:
        self.window, self.game, self.transport = window, window.game, transport
        self.timeline = transport.timeline
        self.hooks, self.clock = HookLog(self.timeline), ModClock()
        self.thoughts = ThoughtLog(transport)
        self.ghosts = Ghosts(transport, self.thoughts)
        self.from_start = False
        """Whether an edit in a loop is made at the loop's start."""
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
        self._edited_mod: str | None = None
        transport.runtime.on_swap.append(self._swapped)

    def listen(self, listening: bool) -> None:
        """Start or stop all that watches the frames."""
        self.hooks.listen(listening)
        self.ghosts.listen(listening)
        if not listening:
            self.thoughts.follow(None, None)

    def watch(self, first: int) -> None:
        """Keep up with the selection and the loop. A pause traces the past, back to `first`."""
        self.thoughts.follow(self.path, self.selected)
        self.ghosts.update()
        if self.transport.paused:
            self.later(self.thoughts.fill_in, first)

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
        if self.from_start and self.transport.span:
            self.transport.edit_from_start(path, key, written)
        else:
            self.timeline.edit(path, key, written)
        try:
            home_of(self.game, self._find(path) or node, key)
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

    @property
    def tests_folder(self) -> Path:
        return tests_folder(self.game, self.selected, self._edited_mod)

    def keep_as_test(self) -> None:
        test = keep_as_test(self.transport, self.tests_folder, self.path)
        caveat = ". It may fail until the open problems are fixed" * bool(self.game.problems)
        runtime_of(self.game).problems.notice(f"Wrote {short_path(self.game, str(test))}{caveat}")

    def _swapped(self, swap: Swap) -> None:
        self._edited_mod = next(iter((*swap.reloaded, *swap.updated)), self._edited_mod)

    def _find(self, path: str) -> Node | None:
        node: Node | None = runtime_of(self.game).tree.top.get_node_or_null(path)
        return node
