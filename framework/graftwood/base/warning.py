"""Warn a mod of a mistake in the line that it is running, from code that has no game at hand."""

import threading
from dataclasses import replace
from types import FrameType

from graftwood.base.faults import callers, problem_in
from graftwood.base.ownership import frame_owner
from graftwood.base.problems import ProblemLog, log


class _Running(threading.local):
    problems: ProblemLog | None = None
    """Of the game whose mod code this thread is running."""


running = _Running()


def warn_caller(message: str, code: str) -> None:
    """A warning at the innermost line of mod code. A program's goes to the log alone."""
    problem = replace(problem_in(callers(), message, code), warning=True)
    if running.problems:
        running.problems.add(problem, key=(problem.file, problem.line or message, code))
    else:
        log.warning("%s", problem)


def is_mod_line(frame: FrameType | None) -> bool:
    return bool(running.problems and frame and frame_owner(frame))
