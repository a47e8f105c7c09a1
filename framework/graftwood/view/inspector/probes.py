"""Watch a game without changing it: its hook calls, its time by mod, and what a node waits for."""

import inspect
import reprlib
import sys
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, Any, NamedTuple

from graftwood.base.faults import CAUGHT, explain
from graftwood.base.files import decode_text
from graftwood.base.ownership import frame_owner
from graftwood.base.problems import GraftwoodError
from graftwood.game import runtime_of
from graftwood.hooks.markers import Implementation
from graftwood.modding.altering.listing import alterations
from graftwood.scene.blame import problem_with
from graftwood.scene.branches import ancestors
from graftwood.scene.clock import FPS
from graftwood.scene.node import Node
from graftwood.scene.routines import Routine
from graftwood.timeline import Timeline

if TYPE_CHECKING:
    from graftwood.game import Game

_CALLS_KEPT = 40
_SAMPLE_EVERY = 20
_SHORT = reprlib.Repr()
_SHORT.maxother = _SHORT.maxstring = 60


def full_path(node: Node) -> str:
    return "/" + "/".join(each._name_ for each in reversed([node, *ancestors(node)]))


def brief(value: object) -> str:
    if isinstance(value, Node):
        return value._name_ + (" (freed)" if value._freed_ else "")
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, tuple) and 0 < len(value) <= 4 and {*map(type, value)} <= {int, float}:
        return f"({', '.join(f'{part:.4g}' for part in value)})"
    return "none" if value is None else value if isinstance(value, str) else _SHORT.repr(value)


def source_line(game: "Game", file: str | None, line: int | None) -> str:
    """From the mod's own bytes where it can, so that a zip has its lines too."""
    if not file or not line:
        return ""
    try:
        try:
            data = Path(file).read_bytes()
        except OSError:
            held = (mod._edition_.files for mod in game.mods.values())
            data = next((f[path] for f in held for path in f if f.locate(path) == file), b"")
        return "".join(decode_text(data, file).split("\n")[line - 1 : line]).strip()
    except GraftwoodError:
        return ""


def short_path(game: "Game", file: str) -> str:
    path = Path(file)
    return path.relative_to(game.folder).as_posix() if path.is_relative_to(game.folder) else file


@dataclass
class HookCall:
    """One call, or the same call on many frames."""

    hook: str
    mod: str
    answer: str
    first: int
    tick: int
    count: int = 1


class HookLog:
    """The latest hook calls that each node was an argument of."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._game = timeline, timeline.runtime.game
        self._calls: defaultdict[int, deque[HookCall]] = defaultdict(
            lambda: deque(maxlen=_CALLS_KEPT)
        )
        timeline.on_restore.append(self._forget_the_future)

    def of(self, node: Node) -> list[HookCall]:
        return sorted(self._calls.get(node._id_, ()), key=lambda call: call.tick)[::-1]

    def listen(self, listening: bool) -> None:
        self._game.hook._observer_ = self._observe if listening else None
        self._calls.clear()

    def _forget_the_future(self) -> None:
        now = self._timeline.tick
        for calls in self._calls.values():
            for call in list(calls):
                if call.first >= now:
                    calls.remove(call)
                elif call.tick >= now:
                    share = (now - call.first) / (call.tick - call.first + 1)
                    call.tick, call.count = now - 1, max(1, round(call.count * share))

    def _observe(
        self, hook: str, impl: Implementation, arguments: dict[str, Any], result: object
    ) -> None:
        timeline = self._timeline
        if not timeline.in_frame or timeline.is_looking_back:  # the inspector's own questions
            return
        if timeline.runtime.trials:
            return
        running = inspect.iscoroutine(result) or inspect.isgenerator(result)
        answer = "" if result is None or running else brief(result)
        for node in {value for value in arguments.values() if isinstance(value, Node)}:
            calls = self._calls[node._id_]
            for call in reversed(calls):
                if call.hook == hook and call.mod == impl.mod and call.tick >= timeline.tick - 1:
                    call.answer, call.tick, call.count = answer, timeline.tick, call.count + 1
                    break
            else:
                if len(calls) == _CALLS_KEPT:
                    calls.remove(min(calls, key=lambda call: call.tick))
                calls.append(HookCall(hook, impl.mod, answer, timeline.tick, timeline.tick))
        if len(self._calls) > 2 * len(runtime_of(self._game).tree.known):
            for number in self._calls.keys() - runtime_of(self._game).tree.known.keys():
                del self._calls[number]


class ModClock:
    """Milliseconds of a frame by mod, with all that its code calls, until another mod is called.

    Following every call slows a frame down. So one in twenty is followed, to find each mod's
    share, and the others give the time that is shared out.
    """

    def __init__(self) -> None:
        self.frame_ms = 0.0
        self._spent: dict[str | None, float] = {}
        self._count = 0

    def ms(self, mod: str | None) -> float:
        """None is Graftwood itself."""
        return self.frame_ms * self._spent.get(mod, 0.0) / (sum(self._spent.values()) or 1.0)

    def run(self, play: Callable[[], int]) -> None:
        """`play` returns how many frames it played."""
        if self._count % _SAMPLE_EVERY == 1 and sys.getprofile() is None:
            self._count += self._follow(play) > 0
            return
        started = time.perf_counter()
        if (frames := play()) > 0:
            self._count += 1
            ms = (time.perf_counter() - started) * 1e3 / frames
            self.frame_ms += (ms - self.frame_ms) * max(0.03, 1 / self._count)

    def _follow(self, play: Callable[[], int]) -> int:
        spent: defaultdict[str | None, float] = defaultdict(float)
        stack: list[str | None] = [None]
        clock = time.perf_counter
        last = clock()

        def follow(frame: FrameType, event: str, argument: object) -> None:
            nonlocal last
            spent[stack[-1]] += clock() - last
            if event == "call":
                stack.append(frame_owner(frame) or stack[-1])
            elif event == "return" and len(stack) > 1:
                stack.pop()
            last = clock()

        sys.setprofile(follow)
        try:
            frames = play()
        finally:
            sys.setprofile(None)
        if frames > 0:
            older = {mod: seconds * 0.8 for mod, seconds in self._spent.items()}
            self._spent = older | {mod: older.get(mod, 0.0) + s for mod, s in spent.items()}
        return frames


class Waiting(NamedTuple):
    """A pending step, or a routine with the place and the line that it waits on."""

    what: str
    place: str = ""
    source: str = ""


def waits_of(game: "Game", node: Node) -> list[Waiting]:
    """Its steps, its routines, and the routines of other nodes whose code has it in hand."""
    found = [
        Waiting(f"{step.callback.name} in {step.frames_left / FPS:.2f} s")
        for step in runtime_of(game).tree.steps
        if step.node is node and step.pending
    ]
    for routine, frames in _routines_of(node):
        code, line = frames[-1].f_code, frames[-1].f_lineno
        place = f"{short_path(game, code.co_filename)}:{line}"
        source = source_line(game, code.co_filename, line)
        found.append(Waiting(f"{code.co_name} {_waits_for(routine)}", place, source))
    return found


def _routines_of(node: Node) -> Iterator[tuple[Routine, list[FrameType]]]:
    """Each with its frames, outermost first: those of mods, if it has any."""
    for routine in runtime_of(node.game).tree.routines:
        frames = list(routine._stack_())
        if frames and (routine.node is node or any(_holds(frame, node) for frame in frames)):
            yield routine, [frame for frame in frames if frame_owner(frame)] or frames


def _holds(frame: FrameType, node: Node) -> bool:
    return any(value is node for value in frame.f_locals.values())


def _waits_for(routine: Routine) -> str:
    if signal := routine._signal_:
        emitter = signal.emitter
        return f"waits for {f'{emitter._name_}.' if isinstance(emitter, Node) else ''}{signal.name}"
    return f"waits {routine._frames_left_ / FPS:.2f} s"


def wrappers_of(node: Node) -> list[tuple[str, str, bool]]:
    """Each `@around` on its methods: the method, the mod, and whether it is off for this node."""
    faults, found = runtime_of(node.game).faults, alterations(node.game.mods)
    return [
        (each.wrap.name, each.mod, faults.is_off(each.wrap.function, node))
        for cls in type(node).__mro__
        for each in found
        if each.wrap and each.wrap.cls is cls
    ]


def facts_of(node: Node) -> dict[str, object]:
    """What the node's own `_inspect()` says of it, if it has one.

    An action keeps its target in a variable. So the other actors that the node's routines have
    in hand are facts too, under the names of those variables.
    """
    others: dict[str, object] = {
        name: value
        for _, frames in _routines_of(node)
        for frame in frames
        for name, value in frame.f_locals.items()
        if isinstance(value, Node) and value is not node and hasattr(value, "_inspect")
    }
    try:
        with runtime_of(node.game).faults.running:
            facts: Any = getattr(node, "_inspect", dict)()
        own = {str(label): value for label, value in facts.items()}
        return own | {name: value for name, value in others.items() if own.get(name) is None}
    except CAUGHT as error:
        problem = replace(explain(error), warning=True)
        if problem.mod is None:  # it returned something other than a dict
            message = f"_inspect() failed: {problem.message} It must return a dict of values."
            problem = replace(problem_with(node, message, code="bad-answer"), warning=True)
        runtime_of(node.game).problems.add(problem, key=(problem.file, problem.line, "_inspect"))
        place = f"{short_path(node.game, problem.file or '')}:{problem.line}"
        return {"_inspect() failed": f"{place}: {problem.message}"}
