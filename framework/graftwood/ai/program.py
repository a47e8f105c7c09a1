"""Turn a shape into closures, once for all the nodes that have the brain.

Each closure ticks one branch. One that does not return `RUNNING` leaves nothing of its own or of
any branch below it in the memory, which is how every enter gets one exit.
"""

import math
from collections.abc import Callable
from types import CoroutineType
from typing import TYPE_CHECKING, Any

from graftwood.ai.branches import FAILURE, RUNNING, SUCCESS, Outcome
from graftwood.ai.calls import BROKEN, BrainCalls, outcome_of, stored_name
from graftwood.ai.shape import SCOPE, BranchShape, Memory
from graftwood.base.faults import CAUGHT
from graftwood.base.problems import GraftwoodError
from graftwood.scene.node import Node
from graftwood.scene.routines import Routine, start_routine

if TYPE_CHECKING:
    from graftwood.ai.mind import Mind

Tick = Callable[[Node, "Mind", Memory], Outcome]


def _ignore(answer: object) -> None:
    pass


def _number(answer: Any) -> float:
    if answer is None or isinstance(answer, str) or not math.isfinite(answer):
        message = f"a weight or score must be a finite number, not {answer!r}."
        raise GraftwoodError(message, code="bad-answer")
    return float(answer)


class BrainProgram:
    """`tick` runs the root. There is a method for each kind of branch, under its name."""

    def __init__(self, shape: BranchShape, calls: BrainCalls) -> None:
        self.shape, self.calls = shape, calls
        self._rivals: frozenset[str] = frozenset()
        """The keys of the branches that the one being built can interrupt."""
        self.tick = self.build(shape)

    def build(self, shape: BranchShape) -> Tick:
        made: Tick = getattr(self, f"_{shape.kind}")(shape)
        return made

    def _steps(self, shape: BranchShape) -> dict[str, Tick]:
        """A composite's children, by label."""
        outer, steps = self._rivals, {}
        for child in shape.children:
            if shape.branch._mode_ == "reactive":
                self._rivals = outer | (shape.keys - child.keys - {shape.key})
            steps[child.label] = self.build(child)
        self._rivals = outer
        return steps

    def scorer(self, shape: BranchShape) -> Callable[[Node], float]:
        function, number = shape.branch._function_, shape.branch._number_ or 0.0
        if function is None:
            return lambda node: number
        call = self.calls.guarded(shape, function, _number)
        return lambda node: 0.0 if (score := call(node)) is BROKEN else score

    def entered(self, state: BranchShape) -> None:
        """Told of each state as it becomes its machine's."""

    # Leaves

    def _do(self, shape: BranchShape) -> Tick:
        function, args, key, calls = (
            shape.branch._function_,
            shape.branch._args_,
            shape.key,
            self.calls,
        )
        faults, switch = calls.faults, calls.switch(key)
        assert function is not None

        def tick(node: Node, mind: "Mind", memory: Memory) -> Outcome:
            held = memory.get(key)
            if held is not None and held is not True:
                return ended(held, memory)
            outcome = FAILURE
            if not (faults.off and (switch, node._id_) in faults.off):
                try:
                    answer: object = function(node, *args) if args else function(node)
                    if answer is RUNNING:
                        memory[key] = True
                        return RUNNING
                    if answer is None or answer is True:
                        outcome = SUCCESS
                    elif type(answer) is CoroutineType:
                        action = calls.finish(answer, shape, function, node)
                        memory[key] = start_routine(node, action)
                        return ended(memory[key], memory)
                    elif answer is not False:
                        outcome = outcome_of(answer)
                except CAUGHT as error:
                    calls.caught(error, shape, function, node)
            if held:
                del memory[key]
            return outcome

        def ended(routine: Routine, memory: Memory) -> Outcome:
            if routine.running:
                return RUNNING
            del memory[key]
            return SUCCESS if routine.result else FAILURE

        return tick

    def _check(self, shape: BranchShape) -> Tick:
        function, args, calls = shape.branch._function_, shape.branch._args_, self.calls
        faults, switch = calls.faults, calls.switch(shape.key)
        assert function is not None

        def tick(node: Node, mind: "Mind", memory: Memory) -> Outcome:
            if faults.off and (switch, node._id_) in faults.off:
                return FAILURE
            try:
                return SUCCESS if (function(node, *args) if args else function(node)) else FAILURE
            except CAUGHT as error:
                calls.caught(error, shape, function, node)
                return FAILURE

        return tick

    _when = _check

    def _heard(self, shape: BranchShape) -> Tick:
        event = shape.branch._mode_
        return lambda node, mind, memory: SUCCESS if event in mind._heard_ else FAILURE

    _on = _heard

    def _wait(self, shape: BranchShape) -> Tick:
        key, length = shape.key, shape.branch._number_

        def tick(node: Node, mind: "Mind", memory: Memory) -> Outcome:
            if mind._clock_ - memory.setdefault(key, mind._clock_) < length:
                return RUNNING
            del memory[key]
            return SUCCESS

        return tick

    # Composites

    def _sequence(self, shape: BranchShape, goes_on: Outcome = SUCCESS) -> Tick:
        key, halt = shape.key, self.calls.halt
        steps = list(self._steps(shape).items())
        rests: dict[str | None, list[tuple[str, Tick]]] = {None: steps}
        is_reactive = shape.branch._mode_ == "reactive"
        rests |= {label: steps[0 if is_reactive else at :] for at, (label, _) in enumerate(steps)}
        keys = {child.label: child.keys for child in shape.children}

        def tick(node: Node, mind: "Mind", memory: Memory) -> Outcome:
            was, outcome, label = memory.get(key), goes_on, None
            for label, step in rests[was]:  # noqa: B007
                if (outcome := step(node, mind, memory)) is not goes_on:
                    break
            if was is not None:
                if label == was and outcome is RUNNING:
                    return RUNNING
                if is_reactive:
                    halt(node, memory, keys[was])
                del memory[key]
            if outcome is RUNNING:
                memory[key] = label
            return outcome

        return tick

    def _selector(self, shape: BranchShape) -> Tick:
        return self._sequence(shape, FAILURE)

    def _parallel(self, shape: BranchShape) -> Tick:
        key, halt, needs_all = shape.key, self.calls.halt, shape.branch._mode_ == "all"
        steps = [(child.label, self.build(child)) for child in shape.children]

        def tick(node: Node, mind: "Mind", memory: Memory) -> Outcome:
            done, result = memory.get(key, ()), SUCCESS
            for label, step in steps:
                if label not in done:
                    outcome = step(node, mind, memory)
                    if outcome is RUNNING:
                        result = RUNNING
                    elif outcome is SUCCESS and needs_all:
                        done += (label,)
                    else:
                        result = outcome
                        break
            if result is RUNNING:
                memory[key] = done
            else:
                halt(node, memory, shape.keys)
            return result

        return tick

    def _best(self, shape: BranchShape) -> Tick:
        key, halt, is_reactive = shape.key, self.calls.halt, shape.branch._mode_ == "reactive"
        steps = self._steps(shape)
        scorers = [(child.label, self.scorer(child)) for child in shape.children]
        keys = {child.label: child.keys for child in shape.children}
        rng = self.calls.tree.game.rng if shape.kind == "chance" else None

        def tick(node: Node, mind: "Mind", memory: Memory) -> Outcome:
            label = was = memory.get(key)
            if was is not None and not is_reactive:
                outcome = steps[was](node, mind, memory)
            else:
                left = {name: score for name, scorer in scorers if (score := scorer(node)) > 0}
                outcome = FAILURE
                while left and outcome is FAILURE:
                    if rng:
                        [label] = rng.choices(list(left), list(left.values()))
                    else:
                        label = max(left, key=lambda name: (left[name], name == was))
                    del left[label]
                    outcome = steps[label](node, mind, memory)
            if was is not None and (label != was or outcome is not RUNNING):
                halt(node, memory, keys[was])
                del memory[key]
            if outcome is RUNNING:
                memory[key] = label
            return outcome

        return tick

    _chance = _best

    # Wrappers

    def _option(self, shape: BranchShape) -> Tick:
        return self.build(*shape.children)

    def _invert(self, shape: BranchShape) -> Tick:
        step = self.build(*shape.children)

        def tick(node: Node, mind: "Mind", memory: Memory) -> Outcome:
            outcome = step(node, mind, memory)
            return FAILURE if outcome is SUCCESS else SUCCESS if outcome is FAILURE else RUNNING

        return tick

    def _only_if(self, shape: BranchShape) -> Tick:
        test, step, keys = self._check(shape), self.build(*shape.children), shape.keys

        def tick(node: Node, mind: "Mind", memory: Memory) -> Outcome:
            if test(node, mind, memory) is SUCCESS:
                return step(node, mind, memory)
            if not keys.isdisjoint(memory):
                self.calls.halt(node, memory, keys)
            return FAILURE

        return tick

    def _cooldown(self, shape: BranchShape) -> Tick:
        step, key, length = self.build(*shape.children), shape.key, shape.branch._number_ or 0
        in_turns, keys = shape.branch._mode_ == "turns", shape.keys
        if in_turns:
            key, length = f"{key} in turns", length + 1

        def tick(node: Node, mind: "Mind", memory: Memory) -> Outcome:
            now, since = mind._turns_ if in_turns else mind._clock_, mind._cooling_.get(key)
            if since is not None and now - since < length and keys.isdisjoint(memory):
                return FAILURE
            if (outcome := step(node, mind, memory)) is SUCCESS:
                mind._cooling_[key] = now
                if in_turns and not now:
                    self.calls.warn_of_no_turns(shape)
            return outcome

        return tick

    def _timeout(self, shape: BranchShape) -> Tick:
        step, key, length = self.build(*shape.children), shape.key, shape.branch._number_

        def tick(node: Node, mind: "Mind", memory: Memory) -> Outcome:
            began = memory.setdefault(key, mind._clock_)
            if (outcome := step(node, mind, memory)) is not RUNNING:
                del memory[key]
            elif mind._clock_ - began >= length:
                self.calls.halt(node, memory, shape.keys)
                return FAILURE
            return outcome

        return tick

    def _repeat(self, shape: BranchShape) -> Tick:
        step, key, times = self.build(*shape.children), shape.key, shape.branch._number_

        def tick(node: Node, mind: "Mind", memory: Memory) -> Outcome:
            outcome = step(node, mind, memory)
            count = memory.get(key, 0) + (outcome is SUCCESS)
            if outcome is FAILURE or (outcome is SUCCESS and times and count >= times):
                memory.pop(key, None)
                return outcome
            memory[key] = count
            return RUNNING

        return tick

    def _opener(self, shape: BranchShape, key: str) -> Callable[[Node, Memory], bool]:
        """Runs the enter, unless it has been. One that raises has not entered, and gets no exit."""
        function, name = shape.branch._function_, stored_name(shape.branch._then_)
        if key not in shape.keys:
            return lambda node, memory: True
        enter = self.calls.guarded(shape, function or _ignore, _ignore)
        self.calls.note_exit(key, shape.branch._then_)
        rivals = self._rivals
        exits = [rival for rival in rivals if function and rival.endswith(SCOPE)]

        def opens(node: Node, memory: Memory) -> bool:
            if key not in memory:
                if any(map(memory.get, exits)):  # or that exit would undo this enter
                    self.calls.halt(node, memory, rivals)
                if enter(node) is BROKEN:
                    return False
                memory[key] = name
            return True

        return opens

    def _scope(self, shape: BranchShape) -> Tick:
        step, opens = self.build(*shape.children), self._opener(shape, shape.key)

        def tick(node: Node, mind: "Mind", memory: Memory) -> Outcome:
            outcome = step(node, mind, memory) if opens(node, memory) else FAILURE
            if outcome is not RUNNING:
                self.calls.halt(node, memory, shape.keys)
            return outcome

        return tick

    # States

    def _state(self, shape: BranchShape) -> Tick:
        return self._sequence(shape) if shape.children else lambda node, mind, memory: RUNNING

    def _machine(self, shape: BranchShape) -> Tick:
        key, halt = shape.key, self.calls.halt
        states = {state.label: state for state in shape.children}
        by_name = {state.name: state for state in shape.children}
        steps = {state: self.build(state) for state in shape.children}
        openers = {state: self._opener(state, state.key + SCOPE) for state in shape.children}

        def way(each: BranchShape) -> tuple[BranchShape, Tick, Callable[..., object] | None]:
            then = each.branch._then_
            return each, self.build(each), then and self.calls.guarded(each, then, _ignore)

        shared = [way(each) for each in shape.transitions]
        ways = {
            state: [w for w in shared if w[0].target != state.name] + [*map(way, state.transitions)]
            for state in shape.children
        }

        def begin(node: Node, memory: Memory, name: str) -> BranchShape:
            state = by_name[name]
            memory[key] = state.label
            self.entered(state)
            openers[state](node, memory)
            return state

        def tick(node: Node, mind: "Mind", memory: Memory) -> Outcome:
            label = memory.get(key)
            state = begin(node, memory, shape.children[0].name) if label is None else states[label]
            left, events_only = iter(ways[state]), False
            while taken := next(left, None):
                each, test, then = taken
                if (events_only and each.kind != "on") or test(node, mind, memory) is FAILURE:
                    continue
                values = mind._heard_.pop(each.branch._mode_) if each.kind == "on" else ()
                halt(node, memory, state.keys)
                if then:
                    then(node, *values)
                if not isinstance(target := each.target, str):
                    del memory[key]
                    return target or FAILURE
                state = begin(node, memory, target)
                left, events_only = iter(ways[state]), True
            outcome = steps[state](node, mind, memory) if openers[state](node, memory) else FAILURE
            if outcome is not RUNNING:
                target = state.branch._targets_[outcome is FAILURE]
                if target is not None:
                    halt(node, memory, state.keys)
                    if not isinstance(target, str):
                        del memory[key]
                        return target
                    begin(node, memory, target)
            return RUNNING

        return tick
