"""What the selected node's brains thought on each frame, and the states to pause at.

Only one node is traced, and only while the inspector is open. Frames from before it was selected
are played again during a pause, so nothing has to be noted in advance.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from graftwood.ai import debug
from graftwood.ai.branches import CHOOSERS, FAILURE, RUNNING, WRAPPERS, Outcome
from graftwood.ai.debug import TickTrace
from graftwood.ai.mind import minds_of
from graftwood.ai.shape import BranchShape
from graftwood.scene.clock import FPS
from graftwood.scene.node import Node
from graftwood.timeline.history import Keyframe, Position
from graftwood.timeline.moments import Code
from graftwood.timeline.transport import Transport

NEAR = 60 * FPS
"""Thoughts are sought, and surely kept, this far to each side of the playhead."""

_PATIENCE = 1.0
"""Seconds for which one stretch of the past may hold the window up."""

Past = Callable[[], Iterable[TickTrace]]
"""Gives the ticks of a brain before the one that is shown, the latest first."""


class Thought(NamedTuple):
    """One frame of one node."""

    code: Code
    traces: dict[str, TickTrace]
    """By brain. It lacks those that were not ticked."""
    state: str
    """The states that it ended in, or in a plain tree the branch that it took."""
    leaf: BranchShape | None
    """The last leaf that was ticked."""
    outcome: Outcome | None


def account(thoughts: Mapping[int, Thought], tick: int) -> list[str]:
    """What a node did on a tick, and why it did nothing else."""
    _, traces, _, leaf, outcome = thoughts[tick]
    lines = [f"{leaf.name} is running"] if leaf and outcome is RUNNING else []
    for brain, trace in traces.items():
        rows = rows_of(trace.shape, trace, [], partial(traces_before, thoughts, tick, brain))
        lines += [f"entered {path}" for path in trace.entered]
        lines += [row.reason for row in rows if row.reason]
    return lines


def traces_before(thoughts: Mapping[int, Thought], tick: int, brain: str) -> Iterator[TickTrace]:
    """The latest first, as far as they were traced without a gap, under the same code."""
    for earlier in range(tick - 1, tick - NEAR, -1):
        thought = thoughts.get(earlier)
        if thought is None or thought.code != thoughts[tick].code:
            break
        if brain in thought.traces:
            yield thought.traces[brain]


class BranchRow(NamedTuple):
    """One branch on one tick."""

    branch: BranchShape
    depth: int
    title: str
    detail: str
    outcome: Outcome | None
    why: str
    """Why it was not taken."""
    is_telling: bool
    """Whether that explains the choice: it failed, was passed over, or is a state within reach."""

    @property
    def reason(self) -> str:
        """`why` as a line that stands alone, if it is telling."""
        if not (self.why and self.is_telling):
            return ""
        name = self.branch.name
        return self.why if name in self.why.split(" ") else f"not {name}: {self.why}"


def rows_of(
    shape: BranchShape, trace: TickTrace | None, running: list[BranchShape], past: Past = tuple
) -> Iterator[BranchRow]:
    """With no trace, only what is running is known. A transition follows its state's branches."""
    under_way = {each.key for each in running}

    def rows(branch: BranchShape, depth: int, lost: bool, is_told: bool) -> Iterator[BranchRow]:
        kind, outcome, why, detail = branch.kind, None, "", branch.detail
        if trace is None:
            outcome = RUNNING if branch.key in under_way else None
        else:
            outcome = trace.outcomes.get(branch.key)
            why = trace.why_not(branch, past() if lost else ())
            if branch.key in trace.scores:
                detail = f"{detail} = {trace.scores[branch.key]:g}".lstrip(" =")
        if trace and kind == "state":
            is_within_reach = outcome is None and not why.startswith("no transition")
            lost &= is_within_reach and branch.path not in trace.states
            outcome = RUNNING if branch.path in trace.states else outcome
        if kind not in WRAPPERS and kind not in ("do", "when", "on", "state"):
            detail = f"{kind} {detail}".strip() if not branch.name.startswith(kind) else detail
        if mod := branch.label.removeprefix(branch.name).removeprefix("@"):
            detail = f"{detail} from {mod}".strip()
        ticked = [c for c in branch.children if trace and c.key in trace.outcomes]
        is_cause = outcome is FAILURE and kind not in ("when", "on")
        is_cause &= not any(trace and trace.outcomes[c.key] is FAILURE for c in ticked)
        title = kind if kind in WRAPPERS else branch.name
        is_telling = (lost or is_cause) and not is_told
        yield BranchRow(branch, depth, title, detail, outcome, why, is_telling)
        for place, child in enumerate(branch.children):
            is_above = bool(ticked) and place < branch.children.index(ticked[-1])
            could_win = kind in (*CHOOSERS, "machine") or (kind == "selector" and is_above)
            got = trace.outcomes.get(child.key) if trace else None
            has_lost = outcome is not None and could_win and got in (None, FAILURE)
            yield from rows(child, depth + 1, has_lost, is_told or is_telling)
        for way in branch.transitions:
            yield from rows(way, depth + 1, False, True)

    return rows(trace.shape if trace else shape, 0, False, False)


class ThoughtLog:
    def __init__(self, transport: Transport) -> None:
        self._transport, self._timeline = transport, transport.timeline
        self._runtime = transport.runtime
        self.ticks: dict[int, Thought] = {}
        self.breakpoints: set[tuple[str, str]] = set()
        """The brain and the path of each state that pauses the game when it is entered."""
        self.stopped_at: tuple[int, str] | None = None
        """The tick and the state of the last such pause."""
        self.node_path: str | None = None
        """Of the node that is traced."""
        self._number: int | None = None
        self._traces: dict[str, TickTrace] = {}
        self._tried: set[Position] = set()

    def follow(self, path: str | None, node: Node | None) -> None:
        """Trace the node at a path, once it has a brain. It may be absent on some frames."""
        if path != self.node_path and self.node_path is not None:
            debug.watch_none(self._runtime.game)
            self._timeline.on_frame.remove(self._note)
            self._timeline.on_forget.remove(self._forget)
            self._transport.after_frame.remove(self._pause_if_entered)
            self.node_path = self._number = self.stopped_at = None
            self.ticks, self._traces, self._tried = {}, {}, set()
        if node is None or node._id_ == self._number or not minds_of(node):
            return
        if self.node_path is None:
            self._timeline.on_frame.append(self._note)
            self._timeline.on_forget.append(self._forget)
            self._transport.after_frame.append(self._pause_if_entered)
        self.node_path, self._number = path, node._id_
        debug.watch_none(self._runtime.game)
        debug.watch(node, self._hear)

    def latest(self, brain: str) -> tuple[TickTrace, int] | None:
        """A brain's last tick up to the playhead under today's code, and how many frames ago."""
        for ago in range(NEAR):
            thought = self.ticks.get(self._timeline.tick - ago)
            if thought is None or thought.code != self._timeline.code:
                break
            if brain in thought.traces:
                return thought.traces[brain], ago
        return None

    def fill_in(self, first: int) -> bool:
        """Trace one more stretch of the past, back to the tick `first`. False if none is left."""
        stretches = self._unseen(first) if self.node_path else ()
        now = self._timeline.tick
        nearest = min(stretches, key=lambda each: abs(each[1] - now), default=None)
        if nearest:
            self._tried.add(nearest[0].position)
            self._timeline.look_back(*nearest, _PATIENCE)
        return nearest is not None

    def _unseen(self, first: int) -> Iterator[tuple[Keyframe, int]]:
        timeline = self._timeline
        until, first = timeline.known, max(first, timeline.tick - NEAR)
        for keyframe in reversed(timeline.history.keyframes):
            begins = keyframe.position.tick
            last = min(until, keyframe.until.tick if keyframe.until else until)
            is_near = begins < timeline.tick + NEAR and keyframe.position not in self._tried
            unseen = (tick not in self.ticks for tick in range(begins + 1, last + 1))
            if is_near and keyframe.code == timeline.code and any(unseen):
                yield keyframe, last
            if (until := min(until, begins)) < first:
                break

    def _hear(self, trace: TickTrace) -> None:
        if self._timeline.in_frame and not self._runtime.trials:
            if earlier := self._traces.get(trace.brain):
                trace.entered[:0] = earlier.entered
            self._traces[trace.brain] = trace

    def _note(self) -> None:
        traces, self._traces, now = self._traces, {}, self._timeline.tick
        node = self._runtime.tree.known.get(self._number or 0)
        leaf = outcome = None
        if traces:
            trace = [*traces.values()][-1]
            ticked = [each for each in trace.shape.walk() if each.key in trace.outcomes]
            leaves = (e for e in reversed(ticked) if not (e.children or e.kind in ("when", "on")))
            if leaf := next(leaves, None):
                outcome = trace.outcomes[leaf.key]
            states = [path.rpartition("/")[2] for path in trace.states] or _taken(trace)
        else:
            running = debug.running_branches(node).values() if node and node._inside_ else ()
            states = [
                each.name for branches in running for each in branches if each.kind == "state"
            ]
        self.ticks[now] = Thought(self._timeline.code, traces, " / ".join(states), leaf, outcome)
        if len(self.ticks) > 3 * NEAR and not self._timeline.is_looking_back:
            self.ticks = {t: each for t, each in self.ticks.items() if abs(t - now) <= NEAR}
            self._tried.clear()

    def _forget(self) -> None:
        now = self._timeline.tick
        self.ticks = {tick: thought for tick, thought in self.ticks.items() if tick <= now}
        self._tried.clear()

    def _pause_if_entered(self) -> None:
        now = self._timeline.tick
        for trace in self.ticks[now].traces.values() if now in self.ticks else ():
            for path in trace.entered:
                if (trace.brain, path) in self.breakpoints:
                    self._transport.pause()
                    self.stopped_at = now, path


def _taken(trace: TickTrace) -> list[str]:
    """What the tree's outermost choice fell on."""
    branch = trace.shape
    while ticked := [child for child in branch.children if child.key in trace.outcomes]:
        if branch.kind in ("selector", "best", "chance"):
            order = list(trace.outcomes)
            return [max(ticked, key=lambda child: order.index(child.key)).name]
        branch = ticked[-1]
    return [trace.shape.name]
