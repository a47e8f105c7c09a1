"""The live tree of one game, and the order in which things happen in a frame."""

import inspect
import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from graftwood.base.faults import CAUGHT, Faults
from graftwood.base.ownership import place_of
from graftwood.base.problems import Problem
from graftwood.scene.blame import problem_with, reset_misfits
from graftwood.scene.callbacks import Callback
from graftwood.scene.clock import DT
from graftwood.scene.fields import fresh, overrides
from graftwood.scene.input import InputEvent
from graftwood.scene.names import mod_of
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.plan import Plan
from graftwood.scene.routines import Routine
from graftwood.scene.steps import Step

if TYPE_CHECKING:
    from graftwood.game import Game
    from graftwood.state.catalog import Catalog

T = TypeVar("T")


class SceneTree:
    """Holds the autoloads and the scene under `top`, and runs their callbacks."""

    def __init__(self, game: "Game", faults: Faults, catalog: "Catalog") -> None:
        self.game, self.faults, self.problems, self.catalog = game, faults, faults.problems, catalog
        faults.problem_with, faults.reset_misfits = problem_with, reset_misfits
        self.frame = 0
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
        self.next_id = 1
        self.known: weakref.WeakValueDictionary[int, Node] = weakref.WeakValueDictionary()
        self.plan = Plan(self)
        """Replaced whenever the tree's shape changes, so `is` tells whether it has."""
        self.epoch = 0
        """Counts reloads, loads and rewinds, which set fields without telling anyone."""
        self.services: dict[object, Any] = {}
        self._building = 0
        self.top = Node(name="root")
        self.enter(self.top)

    def changed(self, branch: Node | None = None, is_last: bool = False) -> None:
        """Something about `branch`, or else about any node, bears on the plan's lists.

        `is_last` says that it has just been put after its siblings.
        """
        self.plan = Plan(self, None if branch is None else self.plan)
        if branch is not None:
            self.plan._lists.note(branch, is_last)

    def service(self, make: "Callable[[SceneTree], T]") -> T:
        """This game's instance of a cache, such as a spatial index. A new epoch drops it."""
        if make not in self.services:
            self.services[make] = make(self)
        found: T = self.services[make]
        return found

    # Entering and leaving

    def adopt(self, node: Node) -> None:
        """Make a new node this game's own."""
        node._tree, node._id = self, self.next_id
        node._is_part |= self._building > 0
        self.known[node._id] = node
        self.next_id += 1
        if self.catalog.defaults:
            self.catalog.apply_patched_defaults(node)
        node._given = ()

    def enter(self, *branches: Node) -> None:
        """All of `branches` enter before any is ready."""
        for branch in branches:
            for node in branch._walk():
                if node._tree is None:
                    self.adopt(node)
        for branch in branches:
            if not branch._inside and (branch is self.top or branch._parent):
                self._enter(branch)
            self.changed(branch)
        for branch in branches:
            self.make_ready(branch)

    def _enter(self, node: Node) -> None:
        node._inside = True
        if node._tree is None:
            self.adopt(node)
        if node._groups:
            self.changed(node)
        self._tell(node, "enter", "_enter_tree")
        for child in list(node._children.values()):
            if not child._inside and child._parent is node and node._inside:
                self._enter(child)

    def make_ready(self, node: Node) -> None:
        for child in list(node._children.values()):
            self.make_ready(child)
        if node._inside:
            self._restore(node)
        if node._inside and not node._is_ready and type(node) is not Placeholder:
            node._is_ready = True
            self._tell(node, "restore", "_restore")
            self._tell(node, "ready", None)
            self._ready(node)
            node.ready.emit()

    def _ready(self, node: Node) -> None:
        first_id, first_step = self.next_id, len(self.steps)
        self._tell(node, None, "_ready")
        if self.faults.off and self.faults.is_off(node._ready, node):
            children = [child for child in node._children.values() if child._id >= first_id]
            self.half_ready[node] = children, self.steps[first_step:]

    def _finish_readying(self) -> None:
        """Run each mended `_ready` again, without the children and steps of its failed run."""
        for node, (children, steps) in list(self.half_ready.items()):
            if node._freed:
                del self.half_ready[node]
            elif type(node) is Placeholder or self.faults.is_off(node._ready, node):
                continue
            elif node._inside:
                del self.half_ready[node]
                for step in steps:
                    step.cancel()
                for child in children:
                    self.free(child)
                self._ready(node)

    def wake(self) -> None:
        """Start the nodes that entered as placeholders, and have their type now."""
        late = [n for n in self.plan.nodes if not n._is_ready and type(n) is not Placeholder]
        for node in late:
            self._enter(node)
        if late:
            self.make_ready(self.top)
        self._finish_readying()

    def exit(self, node: Node) -> None:
        for child in reversed(list(node._children.values())):
            if child._inside:
                self.exit(child)
        self._tell(node, "exit", "_exit_tree")
        node.tree_exiting.emit()
        node._inside = False
        self.changed(node)

    def free(self, branch: Node) -> None:
        if branch._parent:
            branch._parent.remove_child(branch)
        if branch is self.scene:
            self.scene = None
        nodes = list(branch._walk())
        for node in nodes:
            node._freed = True
        for routine in [routine for routine in self.routines if routine.node._freed]:
            routine.cancel()
        for node in nodes:
            for _, routine in node._waiting or ():
                routine.cancel()
            node._connections, node._origins = {}, None

    def restored(self) -> None:
        """Start a new epoch, once state has been set behind the nodes' backs."""
        self.epoch += 1
        self.services.clear()
        self.changed()
        nodes = self.plan.nodes
        inside = set(nodes)
        nodes = nodes + [n for n in self.known.values() if n not in inside and not n._freed]
        classes = set(map(type, nodes)) - {Placeholder}
        listening = {c for c in classes if overrides(c, "_restore") or overrides(c, "_notify")}
        for node in nodes:
            cls = type(node)
            node._unrestored = cls in listening and node._is_ready
            for field in cls._layout.transients if cls in classes else ():
                setattr(node, field.slot, fresh(field.default))
        for node in nodes:
            if node._inside:
                self._restore(node)

    def _restore(self, node: Node) -> None:
        """A node outside the tree gets its `_restore` when it comes back, with all around it."""
        if node._unrestored:
            node._unrestored = False
            self._tell(node, "restore", "_restore")

    def _tell(self, node: Node, what: str | None, method: str | None) -> None:
        cls = type(node)
        self._building += 1
        try:
            if what and cls._notify is not Node._notify:
                self.faults.call(node._notify, what, node=node)
            if method and getattr(cls, method) is not getattr(Node, method):
                self._invoke(getattr(node, method), (), node)
        finally:
            self._building -= 1

    # Calling

    def call(self, callback: Callback, *args: Any, about: Node | None = None) -> Any:
        """Run the newest code behind `callback`. One whose node or mod is away does nothing."""
        node = callback.node
        if self._is_away(callback) or (node is not None and node._freed):
            return None
        function = self._function(callback)
        if not callable(function):
            mod = mod_of(callback.name if node is None else self.catalog.name(type(node)))
            self.problems.add(
                Problem(
                    f'"{callback.name}" was due to be called, but no longer exists, so that call '
                    "was cancelled. Keep the old name as an alias while a game or save needs it.",
                    mod,
                    *place_of(type(node)),
                )
            )
            return None
        return self._invoke(function, (*args, *callback.args), node or about)

    def _function(self, callback: Callback) -> Any:
        if callback.node is None:
            return self.catalog.function(callback.name)
        return None if "__" in callback.name else getattr(callback.node, callback.name, None)

    def _is_away(self, callback: Callback) -> bool:
        if callback.node is not None:
            return type(callback.node) is Placeholder
        mod = mod_of(callback.name)
        return mod is not None and mod not in self.catalog.mods

    def _invoke(
        self, function: Callable[..., Any], args: tuple[Any, ...], node: Node | None
    ) -> Any:
        result = self.faults.call(function, *args, node=node)
        if result is not None and inspect.iscoroutine(result):
            return (node if node and node._tree else self.top).start(result)
        return result

    # A frame

    def step(self, events: list[InputEvent]) -> None:
        """Input, then what is due, then `_process`. What starts in a frame counts from the next."""
        self.frame += 1
        steps, routines = self.steps[:], self.routines[:]
        for event in events:
            self._dispatch(event)
        if steps:
            self._run_steps(steps)
        for routine in routines:
            if routine.running and (routine.node in self.plan.active):
                routine._advance()
        self._run_each("_process")
        self._run_each("_advance")

    def end_frame(self) -> None:
        """Run deferred calls and free what was queued. Calls that they defer wait a frame."""
        deferred, self.deferred = self.deferred, []
        for callback in deferred:
            self.call(callback)
        while self.doomed:
            for node in list(self.doomed):
                if not node._freed:
                    self.free(node)
                del self.doomed[node]

    def _dispatch(self, event: InputEvent) -> None:
        for method in ("_early_input", "_input"):
            for node in reversed(self.plan.callers(method)[0]):
                if node._inside and not event.accepted:
                    self._invoke(getattr(node, method), (event,), node)

    def _run_steps(self, steps: list[Step]) -> None:
        active = self.plan.active
        for step in [step for step in steps if step.node in active]:
            if step.frames_left <= 0:
                continue
            if step.frames_left > 1:
                step.frames_left -= 1
            elif step.node._inside and not self._is_away(step.callback) and not self._is_off(step):
                self._take(step)
        self.steps = [step for step in self.steps if step.frames_left > 0 and not step.node._freed]

    def _take(self, step: Step) -> None:
        """One that raises before its chain goes on is taken back, to run again once mended."""
        node, count = step.callback.node or step.node, len(self.steps)
        layout = type(node)._layout
        before = layout.read(node)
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
        nodes, functions = self.plan.callers(method)
        faults, dt, remaining = self.faults, DT, iter(nodes)
        node, failed = self.top, set()
        while True:
            try:
                if method == "_process":
                    for node in remaining:
                        if node._inside:
                            node._process(dt)
                else:
                    for node in remaining:
                        if node._inside:
                            node._advance(dt)
                break
            except CAUGHT as error:
                function = getattr(type(node), method)
                if function not in failed:
                    failed.add(function)
                    if any(
                        getattr(type(n), method) is function for n in nodes[: nodes.index(node)]
                    ):
                        faults.completed[function] = faults.swaps
                faults.caught(error, function, node)
        faults.completed.update((f, faults.swaps) for f in functions if f not in failed)
