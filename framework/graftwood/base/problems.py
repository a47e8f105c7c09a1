"""Problems: what went wrong, where, and what to do next.

A running game does not raise for a bad mod or file. It keeps a list of open problems,
logs each once, and drops it when the cause is fixed. A warning is a problem that holds nothing
back, and that a strict game does not raise.
"""

import difflib
import logging
from collections import deque
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace

log = logging.getLogger("graftwood")


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong. `mod`, `file` and `line` are None where they do not apply.

    - `message`: what is wrong and what to do next, for a person. Its wording may change.
    - `traceback`: that of the exception behind it, if there was one.
    - `code`: the kind of problem, such as "unknown-hook", for a program.
    - `warning`: the game plays on as it is, though perhaps not as its authors meant.
    - `subject`: the missing type, for "unknown-type"; the mod, for "mod-not-running".
    """

    message: str
    mod: str | None = None
    file: str | None = None
    line: int | None = None
    traceback: str = field(default="", compare=False, repr=False)
    code: str = field(default="other", compare=False, kw_only=True)
    warning: bool = field(default=False, kw_only=True)
    subject: str = field(default="", compare=False, repr=False, kw_only=True)

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        owner = f"[{self.mod}] " if self.mod else ""
        return f"{place}: {owner}{self.message}" if place else f"{owner}{self.message}"


class GraftwoodError(Exception):
    """A refusal that a person can act on. `.problem` says where and what.

    With no `code`, it is "bad-file" if it names a file, and otherwise "bad-call".
    """

    _within_: tuple[str, ...] = ()
    """For a mistake deep in a value from a file, the keys of the tables that lead to it."""

    def __init__(
        self,
        message: str | Problem,
        *,
        mod: str | None = None,
        file: str | None = None,
        line: int | None = None,
        code: str = "",
    ) -> None:
        if isinstance(message, str):
            code = code or ("bad-file" if file else "bad-call")
            message = Problem(message, mod, file, line, code=code)
        self.problem = message
        super().__init__(str(self.problem))


def code_in_file(error: GraftwoodError) -> str:
    """The code for an error that a value in a file caused, and that is now blamed on that line."""
    return "bad-value" if error.problem.code == "bad-call" else error.problem.code


def nearest(name: str, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    """The choice that `name` is most likely a slip for, ignoring case and a `mod:` prefix."""
    folded = {choice.casefold(): choice for choice in choices}
    for key, choice in list(folded.items()):
        folded.setdefault(key.rpartition(":")[2], choice)
    close = difflib.get_close_matches(name.casefold(), folded, n=1, cutoff=likeness)
    return folded[close[0]] if close else None


def suggest(name: str, choices: Iterable[str]) -> str:
    """A sentence to end an "unknown name" message with. It starts with a space, or is empty."""
    known = sorted(set(choices))
    if close := nearest(name, known):
        return f' Did you mean "{close}"?'
    if known and len(known) <= 12:
        return f" Choose from: {', '.join(known)}."
    return ""


@dataclass(frozen=True)
class Notice:
    """News that is no problem, such as a reload. `number` counts up from 1."""

    number: int
    text: str


class ProblemLog:
    """The open problems of one game.

    A *finding* follows from the files as they stand, and is replaced whenever they are read
    again. An *incident* happened while playing, and stays until a mod involved changes.
    """

    def __init__(self, strict: bool = False) -> None:
        self.strict = strict
        self.notices: deque[Notice] = deque(maxlen=50)
        self._findings: dict[Hashable, list[Problem]] = {}
        self._incidents: dict[Hashable, tuple[Problem, frozenset[str]]] = {}

    @property
    def is_empty(self) -> bool:
        return not (self._findings or self._incidents)

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.open if not problem.warning]

    @property
    def warnings(self) -> list[Problem]:
        return [problem for problem in self.open if problem.warning]

    @property
    def open(self) -> list[Problem]:
        found = [problem for problems in self._findings.values() for problem in problems]
        return list(dict.fromkeys(found + [problem for problem, _ in self._incidents.values()]))

    def find(self, topic: Hashable, problems: Iterable[Problem]) -> None:
        """Replace all that is known to be wrong about `topic`."""
        problems = list(dict.fromkeys(problems))
        if problems == self._findings.get(topic, []):
            return
        known = set(self.open)
        self._findings.pop(topic, None)
        if problems:
            self._findings[topic] = problems
        for problem in problems:
            if problem not in known:
                self._announce(problem)

    def add(self, problem: Problem, mods: Iterable[str] = (), key: Hashable = None) -> None:
        """Record an incident, once per `key`. With no mod involved, any change clears it."""
        key = key or problem
        if key not in self._incidents:
            involved = frozenset(mods) | ({problem.mod} if problem.mod else frozenset())
            self._incidents[key] = (problem, involved)
            self._announce(problem)

    def clear_incidents(self, mods: set[str]) -> None:
        """Drop the incidents that a change to `mods` may have fixed."""
        self._incidents = {
            key: (problem, involved)
            for key, (problem, involved) in self._incidents.items()
            if involved and not involved & mods
        }

    def notice(self, text: str) -> None:
        self.notices.append(Notice(self.notices[-1].number + 1 if self.notices else 1, text))
        log.info("%s", text)

    def _announce(self, problem: Problem) -> None:
        if problem.warning:
            labelled = replace(problem, message=f"warning: {problem.message}")
            log.warning("%s", labelled, extra={"problem": problem})
        elif self.strict:
            raise GraftwoodError(problem)
        else:
            log.error("%s", problem, extra={"problem": problem})
