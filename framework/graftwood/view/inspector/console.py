"""Run lines of Python in the game, and record what they change like any write from outside."""

import contextlib
import inspect
import io
from collections import deque
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from graftwood.ai import active_states, send
from graftwood.base.annotations import signature_of
from graftwood.base.faults import CAUGHT, explain
from graftwood.base.hangs import CONSOLE
from graftwood.scene.node import Node
from graftwood.scene.vector import Vector2
from graftwood.state.hashing import state_hash
from graftwood.timeline.history import Mark
from graftwood.timeline.moments import input_of
from graftwood.timeline.transport import Transport

_MOST_ENTRIES, _MOST_CHARACTERS = 300, 4_000
ABOUT = (
    "Python, with game and selected. _ is the last result, and Up and Down go through what "
    "you have entered. help() lists the commands of mods."
)


class ConsoleEntry(NamedTuple):
    kind: Literal["input", "output", "error", "note"]
    text: str


class Console:
    def __init__(self, transport: Transport) -> None:
        self._transport, self._timeline = transport, transport.timeline
        self._runtime = transport.runtime
        self.entries = deque([ConsoleEntry("note", ABOUT)], maxlen=_MOST_ENTRIES)
        self.history: list[str] = []
        self._names: dict[str, Any] = {"__name__": "__console__"}
        self._commands: dict[str, Callable[..., object]] = {}

    def run(self, line: str, selected: Node | None) -> None:
        if not (line := line.strip()):
            return
        if self.history[-1:] != [line]:
            self.history.append(line)
        self._say("input", line)
        self._recorded(lambda: self._execute(line, selected))
        if self._runtime.requests:  # a change of scene, a save or a load
            self._recorded(self._runtime.serve)
        self._timeline.rewind_as_asked()
        if (span := self._transport.repeated) and span.end > self._timeline.history.end:
            self._transport.stop_repeating()

    def _recorded(self, action: Callable[[], None]) -> None:
        """A line that only looks leaves the timeline as it is."""
        timeline, before = self._timeline, self._state()
        code, dropped = timeline.code, timeline.history.end - timeline.tick
        action()
        if timeline.code is code and (before is None or self._state() != before):
            self._transport.stop_repeating()
            timeline.checkpoint()
            timeline.history.add_mark(Mark(timeline.tick, "edit", self.history[-1], is_input=True))
            if dropped:
                self._say("note", f"That changed the past, so the {dropped} frames after are gone.")

    def _state(self) -> object:
        try:
            return state_hash(self._runtime.snapshot()), input_of(self._runtime.input)
        except CAUGHT as error:  # the line that mends it must still run
            self._say("error", explain(error).message)
            return None

    def _execute(self, line: str, selected: Node | None) -> None:
        printed, failure = io.StringIO(), ""
        try:
            with self._runtime.faults.running, contextlib.redirect_stdout(printed):
                self._bind(selected)
                try:
                    code = compile(line, CONSOLE, "eval")
                except SyntaxError:
                    code = compile(line, CONSOLE, "exec")
                value = eval(code, self._names)
                if line in (*self._commands, "help"):
                    self._help(*[value] * (line != "help"))
                elif inspect.iscoroutine(value):
                    value.close()
                    failure = "That is async, and did not run. Try selected.start(...)."
                elif value is not None:
                    self._names["_"] = value
                    print(repr(value))
        except CAUGHT as error:
            failure = _described(error)
        self._say("output", printed.getvalue())
        self._say("error", failure)

    def _bind(self, selected: Node | None) -> None:
        """Commands are asked for anew, so they are always those of today's mods."""
        for name, function in self._commands.items():
            if self._names.get(name) is function:
                del self._names[name]
        answers = self._runtime.hooks._console_commands_()
        self._commands = {name: each for answer in answers for name, each in answer.items()}
        own = {"game": self._runtime.game, "selected": selected, "help": self._help}
        self._names |= self._commands | own
        for each in (send, active_states, Vector2):
            self._names.setdefault(each.__name__, each)

    def _help(self, *things: object) -> None:
        """help() lists the commands that mods have added. help(thing) describes anything."""
        for thing in things:
            print(_signature(getattr(thing, "__name__", type(thing).__name__), thing))
            print(inspect.getdoc(thing) or "It has no docstring.")
        if not things:
            for name, function in sorted(self._commands.items()):
                summary = (inspect.getdoc(function) or "").partition("\n")[0]
                print(_signature(name, function) + f"\n  {summary}" * bool(summary))
            if not self._commands:
                print("No mod adds a command. The hook console_commands does.")

    def _say(self, kind: Literal["input", "output", "error", "note"], text: str) -> None:
        if text := text.rstrip():
            if (more := len(text) - _MOST_CHARACTERS) > 0:
                text = f"{text[:_MOST_CHARACTERS]}... and {more:,} more characters"
            self.entries.append(ConsoleEntry(kind, text))


def _signature(name: str, thing: Any) -> str:
    try:
        return f"{name}{signature_of(thing)}"
    except (TypeError, ValueError):
        return name


def _described(error: BaseException) -> str:
    """With the line of a mod that it came from, if it did."""
    problem = explain(error)
    return f"{problem.message}\n{problem.file}:{problem.line}" if problem.mod else problem.message
