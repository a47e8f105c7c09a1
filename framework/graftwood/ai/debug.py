"""What a debugger may ask about a node's brains. None of it changes state, and none is public.

A watched node runs a second program, built with a note around each branch. Every other node runs
the plain one, which has no test for being watched.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from graftwood.ai.branches import FAILURE, RUNNING, SUCCESS, Outcome
from graftwood.ai.library import tracers
from graftwood.ai.mind import Mind, minds_of
from graftwood.ai.program import BrainProgram, Tick
from graftwood.ai.shape import BranchShape, Memory
from graftwood.game import Game, runtime_of
from graftwood.scene.clock import FPS
from graftwood.scene.node import Node
from graftwood.scene.routines import Routine
from graftwood.scene.vector import Vector2


@dataclass
class TickTrace:
    """One tick of one brain. Each dict is by `BranchShape.key`, and lacks what was not ticked."""

    frame: int
    brain: str
    shape: BranchShape
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    reasons: dict[str, str] = field(default_factory=dict)
    """Why each branch that failed did, down to the leaf."""
    scores: dict[str, float] = field(default_factory=dict)
    entered: list[str] = field(default_factory=list)
    """The paths of the states that it entered, in order."""
    states: list[str] = field(default_factory=list)
    """The paths of the states that it ended in, outermost first."""

    def why_not(self, branch: BranchShape, past: Iterable["TickTrace"] = ()) -> str:
        """Why a branch was not taken on this tick, in words. Nothing if it was.

        `past` has the ticks before, the latest first, for a choice that was made on one of them.
        """
        if branch.key in self.outcomes:
            return self.reasons.get(branch.key, "")
        parent = next(s for s in self.shape.walk() if branch in (*s.children, *s.transitions))
        if branch.kind == "state" and branch.path in self.states:
            return ""
        if parent.key not in self.outcomes:
            return self.why_not(parent) or f'"{parent.name}" has only just been entered'
        if parent.kind == "machine":
            return self._why_not_state(parent, branch)
        if branch.key in self.scores:
            worth = "weight" if parent.kind == "chance" else "score"
            return f"its {worth} was {self.scores[branch.key]:g}"
        ticked = [child for child in parent.children if child.key in self.outcomes]
        if not ticked or branch in parent.transitions:
            return self.reasons.get(parent.key, "it was not asked on this tick")
        if parent.kind == "parallel":
            return self.reasons.get(parent.key, "it has finished")
        last = ticked[-1]
        if parent.kind in ("chance", "best") or (
            parent.children.index(branch) < parent.children.index(ticked[0])
        ):
            stays = f'"{parent.name}" does not look back'
            for then in takewhile(lambda each: parent.key in each.outcomes, past):
                if branch.key in then.outcomes or branch.key in then.scores:
                    if why := then.why_not(branch):
                        return f"{why} (on frame {then.frame}, and {stays})"
                    break
            return f'"{ticked[0].name}" was under way, and {stays}'
        verb = {SUCCESS: "succeeded", FAILURE: "failed", RUNNING: "is running"}
        return f'"{last.name}" comes before it, and {verb[self.outcomes[last.key]]}'

    def _why_not_state(self, machine: BranchShape, state: BranchShape) -> str:
        now = next((s for s in machine.children if s.path in self.states), None)
        if now is None or state.kind != "state":
            return "it was not asked on this tick"
        ways = [w for w in (*machine.transitions, *now.transitions) if w.target == state.name]
        reasons = [self.reasons[way.key] for way in ways if way.key in self.reasons]
        for target, verb in zip(now.branch._targets_, ("succeeded", "failed"), strict=True):
            reasons += [f'"{now.name}" has not {verb}'] if target == state.name else []
        if not ways and not reasons:
            return f'no transition leads to it from "{now.name}"'
        return "; ".join(reasons) or f'"{now.name}" has only just been entered'


class TracedProgram(BrainProgram):
    def __init__(self, plain: BrainProgram, listener: Callable[[TickTrace], None]) -> None:
        self.trace = TickTrace(0, plain.calls.brain, plain.shape)
        self._between = ""
        super().__init__(plain.shape, plain.calls)
        root = self.tick

        def tick(node: Node, mind: Mind, memory: Memory) -> Outcome:
            trace = self.trace = TickTrace(self.calls.tree.frame, self.calls.brain, self.shape)
            self._between = mind._why_
            outcome = root(node, mind, memory)
            trace.states = [s.path for s in self.shape.running(memory) if s.kind == "state"]
            listener(trace)
            return outcome

        self.tick = tick

    def build(self, shape: BranchShape) -> Tick:
        step = super().build(shape)

        def tick(node: Node, mind: Mind, memory: Memory) -> Outcome:
            held = memory.get(shape.key)
            if type(held) is Routine:  # it gave its reason between two ticks
                mind._why_ = "it was cancelled" if held.state == "cancelled" else self._between
            else:
                mind._why_ = ""
            outcome = self.trace.outcomes[shape.key] = step(node, mind, memory)
            if outcome is FAILURE:
                self.trace.reasons[shape.key] = self._reason(shape, node, mind)
            mind._why_ = ""
            return outcome

        return tick

    def scorer(self, shape: BranchShape) -> Callable[[Node], float]:
        score = super().scorer(shape)
        return lambda node: self.trace.scores.setdefault(shape.key, score(node))

    def entered(self, state: BranchShape) -> None:
        self.trace.entered.append(state.path)

    def _reason(self, shape: BranchShape, node: Node, mind: Mind) -> str:
        trace, kind, name = self.trace, shape.kind, shape.name
        ticked = [child for child in shape.children if child.key in trace.outcomes]
        failures = [trace.reasons[child.key] for child in ticked if child.key in trace.reasons]
        if (self.calls.switch(shape.key), node._id_) in self.calls.faults.off:
            return f'"{shape.path}" raised an exception'
        if failures:
            return "; ".join(failures)
        if kind == "cooldown":
            length = shape.branch._number_ or 0
            if shape.branch._mode_ == "turns":
                left = length + 1 - mind._turns_ + mind._cooling_[f"{shape.key} in turns"]
                return f"{name} cools down, with {left:g} of {shape.detail} left"
            left = length - mind._clock_ + mind._cooling_[shape.key]
            return f"{name} cools down for {left / FPS:.2f} s more"
        why = f": {mind._why_}" if mind._why_ else ""
        return {
            "do": f"{name} failed{why}",
            "check": f"{name} is false{why}",
            "when": f"{name.removeprefix('when ')} is false{why}",
            "only_if": f"{shape.detail} is false{why}",
            "heard": f'"{shape.branch._mode_}" was not sent',
            "on": f'"{shape.branch._mode_}" was not sent',
            "timeout": f"{name} ran out of its {shape.detail}",
            "invert": f"{name} succeeded, and is inverted",
            "machine": f"{name} ended in failure",
        }.get(kind, f"{name} has nothing to choose")


def shapes_of(node: Node) -> dict[str, BranchShape]:
    """The root of each of a node's brains, with its grafts, by the brain's name."""
    return {mind.brain: program.shape for mind in minds_of(node) if (program := mind._today_())}


def running_branches(node: Node) -> dict[str, list[BranchShape]]:
    """What each brain has under way, states included. It is read from state, and needs no watch."""
    return {
        mind.brain: list(program.shape.running(mind._memory_))
        for mind in minds_of(node)
        if (program := mind._today_())
    }


def watch(node: Node, listener: Callable[[TickTrace], None] | None) -> None:
    """Give `listener` each tick of the node's brains, replayed ones too, until this is given None.

    It lasts through reloads and rewinds, and is called inside the frame.
    """
    watched = tracers.setdefault(runtime_of(node.game).tree, {})
    if listener is None:
        watched.pop(node._id_, None)
    else:
        watched[node._id_] = lambda plain: TracedProgram(plain, listener)
    for mind in minds_of(node):
        mind._unbind_()


def watch_none(game: Game) -> None:
    """End every watch, also of nodes that are not in the tree just now."""
    tree = runtime_of(game).tree
    for number in tracers.pop(tree, ()):
        for mind in minds_of(node) if (node := tree.known.get(number)) else ():
            mind._unbind_()


def current_path(node: Node) -> list[Vector2]:
    """The global points that a node has yet to pass, by `navigate_to` or a navigation agent."""
    finders: list[Any] = [node, *node._children_.values()]
    return next(filter(None, (each._way_() for each in finders if hasattr(each, "_way_"))), [])
