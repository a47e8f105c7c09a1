"""A brain, and the ways to run one."""

from typing import Any

from graftwood.ai.branches import (
    FAILURE,
    RUNNING,
    Branch,
    Outcome,
    as_branch,
    checked_name,
    misplaced,
)
from graftwood.ai.grafts import declaring
from graftwood.ai.library import program_brains
from graftwood.ai.mind import Mind, minds_of
from graftwood.ai.shape import SCOPE
from graftwood.base.problems import GraftwoodError
from graftwood.scene.clock import DT, to_frames
from graftwood.scene.node import Node
from graftwood.scene.routines import wait


class Brain:
    """A named tree or state machine, written at the top level of a mod: `Brain("guard", root)`.

    - `name`: "mod:guard", as scenes and grafts call it.
    - `root`: the branch as it was written, without grafts. Another brain may use it.
    """

    def __init__(self, name: str, root: object = None) -> None:
        if not isinstance(name, str) or root is None:
            raise GraftwoodError('a brain takes a name and then its root: Brain("guard", root).')
        self.root: Branch = as_branch(root)
        self.name: str = checked_name(name)
        if advice := misplaced(self.root, ""):
            raise GraftwoodError(f'"{self.root._name_}" cannot be the root of a brain: {advice}')
        if found := declaring("Brain()"):
            mod, declared = found
            self.name = f"{mod.id}:{name}"
            if declared.brains.setdefault(self.name, self) is not self:
                raise GraftwoodError(f'this mod has two brains named "{name}". Rename one.')
        else:
            program_brains[name] = self
        self._child_ = f"Mind {self.name.replace(':', ' ')}"

    def __repr__(self) -> str:
        return f"<Brain {self.name}>"

    def tick(self, node: Node, dt: float = DT) -> Outcome:
        """Think once for `node`. `dt` is the seconds by which its timers go on.

        Once the root has succeeded or failed, the next tick starts it again.
        """
        try:
            mind: Any = node._children_[self._child_]
        except (KeyError, AttributeError):
            mind = self._mind_(node)
        return mind._think_(node, 1 if dt == DT else to_frames(dt))  # type: ignore[no-any-return]

    async def act(self, node: Node) -> Outcome:
        """Take one turn, as in `do_action`: tick on each frame for as long as a leaf is running.

        States and cooldowns last from turn to turn. What an earlier turn left unfinished exits.
        """
        mind = self._mind_(node)
        mind._turns_ += 1
        if _is_busy(mind):
            mind._bind_(node)
            if program := mind._program_:
                running = program.shape.running(mind._memory_)
                for each in list(running):
                    if not any(below.kind == "machine" for below in each.walk()):
                        own = {each.key + SCOPE} if each.kind == "state" else set()
                        program.calls.halt(node, mind._memory_, each.keys - own)
        while (outcome := mind._think_(node, 1)) is RUNNING and _is_busy(mind):
            await wait(DT)
        return outcome

    def start(self, node: Node) -> None:
        """Let `node` hear events from now on. The first tick does this too."""
        self._mind_(node)

    def stop(self, node: Node) -> None:
        """Exit whatever `node` is running of this brain, so that the next tick starts afresh."""
        for mind in minds_of(node):
            if mind.brain == self.name:
                mind._stop_(node)

    def _mind_(self, node: Node) -> Mind:
        for mind in minds_of(node):
            if mind._name_ == self._child_:
                return mind
        if not node._inside_:
            raise GraftwoodError(f"{node!r} cannot think outside the tree. Add it first.")
        if program_brains.get(self.name, self) is not self:
            raise GraftwoodError(f'a later Brain has taken the name "{self.name}". Rename one.')
        mind = Mind(name=self._child_, brain=self.name)
        mind._is_part_ = True
        return Node.add_child(node, mind)


def _is_busy(mind: Mind) -> bool:
    program = mind._today_()
    running = program.shape.running(mind._memory_) if program else ()
    return any(each.kind in ("do", "wait") for each in running)


def _minds_meant_by(node: Node) -> list[Mind]:
    """A `BrainPlayer` stands for its own brain."""
    return [node] if isinstance(node, Mind) else minds_of(node)


def send(node: Node, event: str, *values: Any) -> bool:
    """Give an event to each of a node's brains, for its next tick. Says whether it has any.

    Of two with one name before that tick, the later counts. The values must suit a field.
    """
    checked_name(event)
    minds = _minds_meant_by(node)
    for mind in minds:
        mind._events_[event] = values
    return bool(minds)


def fail(node: Node, why: str) -> Outcome:
    """`FAILURE`, with a reason for the debugger. A leaf or a test returns it."""
    for mind in minds_of(node):
        mind._why_ = why
    return FAILURE


def active_states(node: Node) -> list[str]:
    """The names of the states that a node's brains are in, outermost first."""
    return [
        each.name
        for mind in _minds_meant_by(node)
        if (program := mind._today_())
        for each in program.shape.running(mind._memory_)
        if each.kind == "state"
    ]
