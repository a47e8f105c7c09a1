"""The live tree of one game, and the order in which things happen in a frame."""

import inspect
import weakref
from collections.abc import Callable
from operator import attrgetter, length_hint
from types import MethodType
from typing import TYPE_CHECKING, Any, TypeVar

from graftwood.base.faults import CAUGHT
from graftwood.base.ownership import place_of
from graftwood.base.problems import Problem
from graftwood.scene.branches import walk
from graftwood.scene.callbacks import RENAMED_METHODS, Callback
from graftwood.scene.clock import DT
from graftwood.scene.fields import fresh, overrides
from graftwood.scene.guard import Faults
from graftwood.scene.index import TreeIndex
from graftwood.scene.input import InputEvent
from graftwood.scene.names import mod_of
from graftwood.scene.node import Node
from graftwood.scene.pace import advance_scaled, begin_frame
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.routines import Routine, start_routine
from graftwood.scene.signals import signal_of
from graftwood.scene.steps import Step

if TYPE_CHECKING:
    from graftwood.game import Game
    from graftwood.state.catalog import Catalog

T = TypeVar("T")
Aside = dict[int, tuple[object, dict[str, list[Any]]]]
"""By the `id` of a record or a dict: that value, and what an edit left it no place for."""

_ENTERING, _EXITING = attrgetter("_notify_", "_enter_tree"), attrgetter("_notify_", "_exit_tree")
_READYING = attrgetter("_notify_", "_restore", "_ready")
_NO_ENTERING, _NO_READYING, _NO_EXITING = _ENTERING(Node), _READYING(Node), _EXITING(Node)
"""Most nodes have none of these callbacks, and are passed over."""

_NOT_NOTED = None, 0


class SceneTree:
    """Holds the autoloads and the scene under `top`, and runs their callbacks."""

    def __init__(self, game: "Game", faults: Faults, catalog: "Catalog") -> None:
        self.game, self.faults, self.problems, self.catalog = game, faults, faults.problems, catalog
        self.frame = 0
        self.dt = DT
        """The game time that passes in this frame."""
        self.paused = False
        self.scene: Node | None = None
        self.suspended: list[Node] = []
        self.suspended_paused: list[bool] = []
        self.steps: list[Step] = []
        self.routines: list[Routine] = []
        self.deferred: list[Callback] = []
        self.doomed: dict[Node, None] = {}
        self.half_ready: dict[Node, tuple[list[Node], list[Step]]] = {}
        """Nodes whose `_ready` raised, with what it had made by then."""
        self.strays: set[str] = set()
        """Undeclared attributes that have been reported."""
        self.aside: Aside = {}
        self.next_id = 1
        self.known: weakref.WeakValueDictionary[int, Node] = weakref.WeakValueDictionary()
        self.index = TreeIndex(self)
        """Replaced whenever the tree's shape changes, so `is` tells whether it has."""
        self.epoch = 0
        """Counts reloads, loads and rewinds, which set fields without telling anyone."""
        self.services: dict[object, Any] = {}
        self._building = 0
        self._noted: dict[str, tuple[object, int]] = {}
        """By method, the callers that `faults` knows to have returned, and its `swaps` then."""
        self.top = Node(name="root")
        self.enter(self.top)

    def changed(self, branch: Node | None = None, is_last: bool = False) -> None:
        """Something about `branch`, or else about any node, bears on the index's lists.

        `is_last` says that it has just been put after its siblings.
        """
        self.index = TreeIndex(self, None if branch is None else self.index)
        if branch is not None:
            self.index.lists.note(branch, is_last)

    def service(self, make: "Callable[[SceneTree], T]") -> T:
        """This game's instance of a cache, such as a spatial index. A new epoch drops it."""
        found: T | None = self.services.get(make)
        if found is None:
            found = self.services[make] = make(self)
        return found

    # Entering and leaving

    def adopt(self, node: Node) -> None:
        """Make a new node this game's own."""
        node._tree_, node._id_ = self, self.next_id
        node._is_part_ = node._is_part_ or self._building
        self.known[node._id_] = node
        self.next_id += 1
        if self.catalog.defaults:
            self.catalog.apply_patched_defaults(node)
        node._given_ = ()

    def enter(self, *branches: Node) -> None:
        """All of `branches` enter before any is ready."""
        for branch in branches:
            for node in walk(branch):
                if node._tree_ is None:
                    self.adopt(node)
        for branch in branches:
            if not branch._inside_ and (branch is self.top or branch._parent_):
                self._enter(branch)
            self.changed(branch)
        for branch in branches:
            self.make_ready(branch)

    def _enter(self, node: Node) -> None:
        node._inside_ = True
        if node._tree_ is None:
            self.adopt(node)
        if node._groups_:
            self.changed(node)
        if _ENTERING(type(node)) != _NO_ENTERING:
            self._tell(node, "enter", "_enter_tree")
        for child in [*node._children_.values()] if node._children_ else ():
            if not child._inside_ and child._parent_ is node and node._inside_:
                self._enter(child)

    def make_ready(self, node: Node) -> None:
        for child in [*node._children_.values()] if node._children_ else ():
            self.make_ready(child)
        if node._inside_ and node._unrestored_:
            self._restore(node)
        if node._inside_ and not node._is_ready_ and type(node) is not Placeholder:
            node._is_ready_ = True
            if _READYING(type(node)) != _NO_READYING:
                self._tell(node, "restore", "_restore")
                self._tell(node, "ready", None)
                self._ready(node)
            if node._connections_ or node._waiting_:
                signal_of(node, "ready").emit()

    def _ready(self, node: Node) -> None:
        first_id, first_step = self.next_id, len(self.steps)
        self._tell(node, None, "_ready")
        if self.faults.off and self._ready_is_off(node):
            children = [child for child in node._children_.values() if child._id_ >= first_id]
            self.half_ready[node] = children, self.steps[first_step:]

    def _ready_is_off(self, node: Node) -> bool:
        return self.faults.is_off(node._ready, node)

    def _finish_readying(self) -> None:
        """Run each corrected `_ready` again, without the children and steps of its failed run."""
        for node, (children, steps) in list(self.half_ready.items()):
            if node._freed_:
                del self.half_ready[node]
            elif type(node) is Placeholder or self._ready_is_off(node):
                continue
            elif node._inside_:
                del self.half_ready[node]
                for step in steps:
                    step.cancel()
                for child in children:
                    self.free(child)
                self._ready(node)

    def wake(self) -> None:
        """Start the nodes that entered as placeholders, and have their type now."""
        late = [n for n in self.index.nodes if not n._is_ready_ and type(n) is not Placeholder]
        for node in late:
            self._enter(node)
        if late:
            self.make_ready(self.top)
        self._finish_readying()

    def exit(self, node: Node) -> None:
        for child in [*node._children_.values()][::-1] if node._children_ else ():
            if child._inside_:
                self.exit(child)
        if _EXITING(type(node)) != _NO_EXITING:
            self._tell(node, "exit", "_exit_tree")
        if node._connections_ or node._waiting_:
            signal_of(node, "tree_exiting").emit()
        node._inside_ = False
        if node._groups_:  # its parent's `remove_child` tells of the whole branch
            self.changed(node)

    def free(self, branch: Node) -> None:
        if branch._parent_:
            branch._parent_.remove_child(branch)
        if branch is self.scene:
            self.scene = None
        nodes = list(walk(branch))
        for node in nodes:
            node._freed_ = True
        for routine in self.routines and [each for each in self.routines if each.node._freed_]:
            routine.cancel()
        for node in nodes:
            for _, routine in node._waiting_ or ():
                routine.cancel()
            node._connections_, node._origins_ = {}, None

    def restored(self) -> None:
        """Start a new epoch, once state has been set behind the nodes' backs."""
        self.epoch += 1
        self.services.clear()
        self._noted.clear()
        self.changed()
        nodes = self.index.nodes
        inside = set(nodes)
        nodes = nodes + [n for n in self.known.values() if n not in inside and not n._freed_]
        classes = set(map(type, nodes)) - {Placeholder}
        listening = {c for c in classes if overrides(c, "_restore") or overrides(c, "_notify_")}
        for node in nodes:
            cls = type(node)
            node._unrestored_ = cls in listening and node._is_ready_
            for field in cls._layout_.transients if cls in classes else ():
                setattr(node, field.slot, fresh(field.default))
        for node in nodes:
            if node._inside_:
                self._restore(node)

    def _restore(self, node: Node) -> None:
        """A node outside the tree gets its `_restore` when it comes back, with all around it."""
        if node._unrestored_:
            node._unrestored_ = False
            self._tell(node, "restore", "_restore")

    def _tell(self, node: Node, what: str | None, method: str | None) -> None:
        outer, self._building = self._building, node._id_
        try:
            if what and type(node)._notify_ is not Node._notify_:
                self.faults.call(node._notify_, what, node=node)
            if method and getattr(type(node), method) is not getattr(Node, method):
                self._invoke(getattr(node, method), (), node)
        finally:
            self._building = outer

    # Calling

    def call(self, callback: Callback, *args: Any, about: Node | None = None) -> Any:
        """Run the newest code behind `callback`. One whose node or mod is away does nothing."""
        return self.call_with(callback, args, about)

    def call_with(
        self, callback: Callback, args: tuple[Any, ...], about: Node | None = None
    ) -> Any:
        node, name = callback.node, callback.name
        function: Any = None
        if node is None:
            if self.is_away(callback):
                return None
        elif node._freed_ or type(node) is Placeholder:
            return None
        elif "__" not in name:
            function = getattr(node, name, None)
        if type(function) is not MethodType and not callable(function := self._function(callback)):
            self._report_missing(callback)
            return None
        if callback.args:
            args = (*args, *callback.args)
        result = self.faults.run(function, args, node or about)
        return None if result is None else self._started(result, node or about)

    def _report_missing(self, callback: Callback) -> None:
        node = callback.node
        mod = mod_of(callback.name if node is None else self.catalog.name(type(node)))
        message = (
            f'"{callback.name}" was due to be called, but no longer exists, so that call '
            "was cancelled. Keep the old name as an alias while a game or save needs it."
        )
        self.problems.add(Problem(message, mod, *place_of(type(node)), code="unknown-function"))

    def _function(self, callback: Callback) -> Any:
        if callback.node is None:
            return self.catalog.function(callback.name)
        node, name = callback.node, callback.name
        if "__" in name:
            return None
        return getattr(node, name, None) or getattr(node, RENAMED_METHODS.get(name, name), None)

    def is_away(self, callback: Callback) -> bool:
        if callback.node is not None:
            return type(callback.node) is Placeholder
        mod = mod_of(callback.name)
        return mod is not None and mod not in self.catalog.mods

    def _invoke(
        self, function: Callable[..., Any], args: tuple[Any, ...], node: Node | None
    ) -> Any:
        return self._started(self.faults.run(function, args, node), node)

    def _started(self, result: Any, node: Node | None) -> Any:
        if result is not None and inspect.iscoroutine(result):
            return start_routine(node if node and node._tree_ else self.top, result)
        return result

    # A frame

    def step(self, events: list[InputEvent]) -> None:
        """Input, then what is due, then `_process`. What starts in a frame counts from the next."""
        self.frame += 1
        self.dt, ticks = begin_frame(self)
        steps, routines = self.steps[:], self.routines[:]
        for event in events:
            self._dispatch(event)
        for tick in range(ticks):
            if tick:
                steps, routines = self.steps[:], self.routines[:]
            if steps:
                self._run_steps(steps)
            for routine in routines:
                if routine.running and (routine.node in self.index.active):
                    routine._advance_()
        self._run_each("_process")
        if self.dt == DT:
            self._run_each("_advance_")
        else:
            advance_scaled(self, ticks)

    def end_frame(self) -> None:
        """Run deferred calls and free what was queued. Calls that they defer wait a frame."""
        deferred, self.deferred = self.deferred, []
        for callback in deferred:
            self.call(callback)
        while self.doomed:
            for node in list(self.doomed):
                if not node._freed_:
                    self.free(node)
                del self.doomed[node]

    def _dispatch(self, event: InputEvent) -> None:
        for method in ("_early_input_",) if event._is_text_ else ("_early_input_", "_input"):
            for node in reversed(self.index.callers(method)[0]):
                if node._inside_ and not event.accepted:
                    self._invoke(getattr(node, method), (event,), node)

    def _run_steps(self, steps: list[Step]) -> None:
        active = self.index.active
        for step in [step for step in steps if step.node in active]:
            if step.frames_left <= 0:
                continue
            if step.frames_left > 1:
                step.frames_left -= 1
            elif step.node._inside_ and not self.is_away(step.callback) and not self._is_off(step):
                self._take(step)
        self.steps = [step for step in self.steps if step.frames_left > 0 and not step.node._freed_]

    def _take(self, step: Step) -> None:
        """One that raises before its chain goes on is taken back, to run again once it is fixed."""
        node, count = step.callback.node or step.node, len(self.steps)
        layout = type(node)._layout_
        before = layout.row(node)
        step.frames_left = 0
        self.call(step.callback, *([] if step.callback.node else [node]), about=step.node)
        if len(self.steps) == count and self._is_off(step):
            for name, value in zip(layout.fields, before, strict=False):
                setattr(node, name, value)
            step.frames_left = 1

    def _is_off(self, step: Step) -> bool:
        callback = step.callback
        return bool(self.faults.off) and self.faults.is_off(
            self._function(callback), callback.node or step.node
        )

    def _run_each(self, method: str) -> None:
        (nodes, runs), faults, failed = self.index.runs(method), self.faults, set()
        known, swaps = self._noted.get(method, _NOT_NOTED)
        is_noted = known is nodes and swaps == faults.swaps
        functions = [] if is_noted else self.index.callers(method)[1]
        for loop, run in runs:
            remaining = iter(run)
            while length_hint(remaining):
                try:
                    loop(remaining, self.dt)
                except CAUGHT as error:
                    node = run[max(len(run) - length_hint(remaining) - 1, 0)]
                    function = getattr(type(node), method)
                    if function not in failed:
                        failed.add(function)
                        earlier = nodes[: nodes.index(node)]
                        if any(getattr(type(n), method) is function for n in earlier):
                            faults.completed[function] = faults.swaps
                    faults.caught(error, function, node)
        if functions:
            faults.completed.update(dict.fromkeys(set(functions) - failed, faults.swaps))
            self._noted[method] = _NOT_NOTED if failed else (nodes, faults.swaps)
