"""Call a brain's functions, so that one that raises costs only its own branch, for one node."""

import inspect
from collections.abc import Callable, Container, Coroutine
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from graftwood.ai.branches import FAILURE, SUCCESS, Branch, Function, Outcome, name_for
from graftwood.ai.shape import SCOPE, BranchShape, Memory
from graftwood.base.faults import CAUGHT
from graftwood.base.ownership import name_of, owner_of
from graftwood.base.problems import GraftwoodError, Problem
from graftwood.scene.node import Node
from graftwood.scene.routines import Routine, _Frames
from graftwood.scene.tree import SceneTree

BROKEN = object()
"""What a call gives if it raises, or has before."""

_last_exits: WeakKeyDictionary[SceneTree, dict[tuple[str, str], Function]] = WeakKeyDictionary()
"""The newest code of every exit that a game has known, for when an edit deletes the function."""


def stored_name(function: Function | None) -> str:
    """The name by which a load finds an exit: none if there is no exit, and "?" for a lambda."""
    if function is None:
        return ""
    return name_of(function) if getattr(function, "__qualname__", "").isidentifier() else "?"


def outcome_of(answer: object) -> Outcome:
    if isinstance(answer, Outcome):
        return answer
    if answer is None or isinstance(answer, bool | np.bool_):
        return SUCCESS if answer is None or answer else FAILURE
    if isinstance(answer, _Frames):
        answer.is_awaited = True  # one message is enough
    if isinstance(answer, Branch | _Frames):
        raise GraftwoodError(
            "a leaf cannot return wait(...) or any other branch. Put that in the tree itself, as "
            "in sequence(leaf, wait(1)).",
            code="bad-answer",
        )
    advice = "Write check(function) for a test that gives other values."
    if inspect.isgenerator(answer):
        advice = "A leaf cannot yield: return RUNNING to be called again."
    raise GraftwoodError(
        f"a leaf returns RUNNING, True, False or None, not {answer!r:.40}. {advice}",
        code="bad-answer",
    )


class BrainCalls:
    """The guard around one brain's functions in one game."""

    def __init__(self, tree: SceneTree, brain: str) -> None:
        self.tree, self.faults, self.brain = tree, tree.faults, brain
        self.exits: dict[str, Function | None] = {}
        """Of today's shape, by key."""
        self._last_exits = _last_exits.setdefault(tree, {})

    def note_exit(self, key: str, function: Function | None) -> None:
        self.exits[key] = function
        if function is not None:
            self._last_exits[self.brain, key] = function

    def switch(self, key: str) -> str:
        """What the guard knows a branch by, while it is off."""
        return f"{self.brain}/{key}"

    def guarded(
        self, shape: BranchShape, function: Function, convert: Callable[[Any], object]
    ) -> Function:
        """`convert(function(node, *values))`, or `BROKEN`."""
        faults, switch, args = self.faults, self.switch(shape.key), shape.branch._args_

        def call(node: Node, *values: Any) -> Any:
            if faults.off and (switch, node._id_) in faults.off:
                return BROKEN
            try:
                return convert(function(node, *args, *values))
            except CAUGHT as error:
                self.caught(error, shape, function, node)
                return BROKEN

        return call

    async def finish(
        self, action: Coroutine[Any, Any, Any], shape: BranchShape, function: Function, node: Node
    ) -> bool:
        """The routine of an `async` leaf."""
        try:
            return outcome_of(await action) is SUCCESS
        except GeneratorExit:
            raise
        except CAUGHT as error:
            self.caught(error, shape, function, node)
            return False

    def caught(
        self, error: BaseException, shape: BranchShape, function: Function, node: Node
    ) -> None:
        outcome = f'The branch "{shape.path}" of {self.brain} fails until you edit the mod.'
        mods = self._report(error, function, outcome, shape.place)
        self.faults.off[self.switch(shape.key), node._id_] = mods | {shape.place.mod or ""}

    def _report(
        self, error: BaseException, function: Function, outcome: str, place: Problem | None
    ) -> frozenset[str]:
        """It counts as having worked since the last edit, so that the rest of that edit stays."""
        faults = self.faults
        where = f"{self.brain}/{name_for(function)}"
        return faults.report(error, where, faults.swaps, owner_of(function), outcome, place)

    def warn_of_no_turns(self, shape: BranchShape) -> None:
        message = (
            f'the cooldown of "{shape.path}" counts turns, which only Brain.act() takes, so here '
            "it never ends. Give it in seconds."
        )
        problem = replace(shape.place, message=message, warning=True)
        self.tree.problems.add(problem, key=(self.brain, shape.key))

    def halt(self, node: Node, memory: Memory, keys: Container[str]) -> None:
        """End the running branches among `keys`, innermost first."""
        for key in [key for key in reversed(memory) if key in keys]:
            held = memory.pop(key, None)
            if type(held) is Routine:
                held.cancel()
            elif key.endswith(SCOPE):
                self._exit(node, key, str(held))

    def _exit(self, node: Node, key: str, name: str) -> None:
        path = key.partition("#")[0].lstrip("/")
        if key in self.exits or not name:
            function = self.exits.get(key)
        elif not (
            function := self.tree.catalog.function(name) or self._last_exits.get((self.brain, key))
        ):
            message = (
                f'"{node.name}" was in the branch "{path}" of {self.brain}, which has gone with '
                "its exit, so that did not run. Keep an exit as a top-level function while saves "
                "need it."
            )
            problem = Problem(message, code="unknown-function", warning=True)
            self.tree.problems.add(problem, key=(self.brain, key))
        if function is not None:
            try:
                function(node)
            except CAUGHT as error:
                outcome = f'The branch "{path}" of {self.brain} was left all the same.'
                self._report(error, function, outcome, None)
