"""The node that holds what one other node, its parent, remembers of one brain."""

from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Literal

from graftwood.ai.branches import FAILURE, Outcome
from graftwood.ai.calls import BrainCalls, stored_name
from graftwood.ai.library import BrainLibrary, brain_names, tracers
from graftwood.ai.program import BrainProgram
from graftwood.ai.shape import Memory
from graftwood.base.problems import GraftwoodError, suggest
from graftwood.kit import between_frames, problem_with
from graftwood.scene.branches import ancestors
from graftwood.scene.fields import stored, transient, watched
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder

Events = dict[str, tuple[Any, ...]]


class Mind(Node):
    """Made by the first `Brain.tick`. Like a tween, it is left out of lists of children."""

    _internal_: ClassVar[bool] = True

    brain: str = watched("", "_unbind_")
    """The brain's name, as "mod:name"."""

    _memory_: Memory = stored({}, "_memory")
    _memory_of_: str = stored("", "_memory_of")
    """The brain whose branches the memory names."""
    _clock_: int = stored(0, "_clock")
    """The frames that it has been ticked for."""
    _turns_: int = stored(0, "_turns")
    _cooling_: dict[str, int] = stored({}, "_cooling")
    """When each branch with a cooldown last succeeded."""
    _events_: Events = stored({}, "_events")

    _heard_: Events = transient({})
    _why_: str = transient("")
    """What `fail` was last told. Only the debugger reads it."""
    _program_: BrainProgram | None = transient(None)
    _is_bound_: bool = transient(False)
    _is_ticking_: bool = transient(False)
    _must_stop_: bool = transient(False)

    def _think_(self, node: Node, frames: int) -> Outcome:
        if self._is_ticking_:
            raise GraftwoodError(f"{self.brain} is ticked from inside itself. Remove that call.")
        self._is_ticking_ = True
        try:
            if not self._is_bound_:
                self._bind_(node)
            if (program := self._program_) is None:
                return FAILURE
            self._clock_ += frames
            if self._events_ or self._heard_:
                self._heard_, self._events_ = self._events_, {}
            return program.tick(node, self, self._memory_)
        finally:
            self._is_ticking_ = False
            if self._must_stop_:
                self._stop_(node)

    def _today_(self) -> BrainProgram | None:
        return self._tree_.service(BrainLibrary).program(self.brain) if self._tree_ else None

    def _unbind_(self) -> None:
        self._is_bound_ = False

    def _bind_(self, node: Node) -> None:
        """Take up today's shape of the brain. Running branches that are not in it exit."""
        tree, memory, program = self._tree_, self._memory_, self._today_()
        assert tree is not None
        self._is_bound_ = True
        if program is None or self._memory_of_ != self.brain:
            BrainCalls(tree, self._memory_of_).halt(node, memory, memory)
            self._memory_of_, self._cooling_ = self.brain, {}
        else:
            kept, exits = program.shape.kept_keys(memory), program.calls.exits
            program.calls.halt(node, memory, memory.keys() - kept)
            memory.update({key: stored_name(exits[key]) for key in memory if key in exits})
        if program is None:
            self._miss_()
        elif tracer := tracers.get(tree, {}).get(node._id_):
            program = tracer(program)
        self._program_ = program

    def _miss_(self) -> None:
        self.queue_free()

    def _stop_(self, node: Node) -> None:
        """Exit all that is running: now, or else once the tick under way has ended."""
        self._must_stop_ = self._is_ticking_
        if self._memory_ and not self._is_ticking_ and type(node) is not Placeholder:
            if not self._is_bound_:
                self._bind_(node)
            if self._program_:
                self._program_.calls.halt(node, self._memory_, self._memory_)

    def _advance_(self, dt: float) -> None:
        """Even a brain that nothing ticks leaves the branches that an edit has removed."""
        if not self._is_bound_ and (node := self._parent_) and type(node) is not Placeholder:
            self._bind_(node)

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        node, tree = self._parent_, self._tree_
        if what == "restore":
            self._today_()  # so that its exits are known, should an edit come before a frame does
        elif what == "exit" and node and tree and self._memory_:
            if any(each in tree.doomed for each in (self, *ancestors(self))):
                self._stop_(node)
            else:
                between_frames(self.game, partial(self._stop_if_parted_, node))

    def _stop_if_parted_(self, node: Node) -> None:
        """A node that is only moved, or whose scene is suspended, keeps its thought."""
        if self._freed_ or self._parent_ is not node:
            self._stop_(node)


class BrainPlayer(Mind):
    """Gives its parent a brain, and ticks it once a frame, after every `_process`.

    - `brain`: its name, as "mod:name".
    - `active`: while this is off, the brain stands still in mid-thought.
    """

    _internal_: ClassVar[bool] = False

    active: bool = True

    def _advance_(self, dt: float) -> None:
        node = self._parent_
        if not self.active:
            super()._advance_(dt)
        elif node is not None and type(node) is not Placeholder:
            self._think_(node, 1)

    def _miss_(self) -> None:
        if self._tree_:
            advice = suggest(self.brain, brain_names(self.game))
            message = f'no mod has the brain "{self.brain}". Write it as "mod:name".{advice}'
            problem = replace(problem_with(self, message, "brain", "unknown-brain"), mod=None)
            self._tree_.problems.add(problem, key=(BrainPlayer, self.brain))


def minds_of(node: Node) -> list[Mind]:
    """One for each brain that the node has."""
    if not isinstance(node, Node):
        raise GraftwoodError(f"only a node has brains, and {node!r:.60} is none.")
    return [child for child in node._children_.values() if isinstance(child, Mind)]
