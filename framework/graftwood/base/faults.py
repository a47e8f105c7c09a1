"""Turn an exception into a problem at the line of the mod that caused it."""

import inspect
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from types import FrameType
from typing import Any

from graftwood.base.hangs import Hang
from graftwood.base.hints import about_error, instead_of
from graftwood.base.ownership import PREFIX, frame_owner
from graftwood.base.problems import GraftwoodError, Problem, nearest

CAUGHT = BaseException
"""What mod code may raise without ending the game. `explain` lets Ctrl-C go on and end it."""

_CODES = {
    SyntaxError: "syntax-error",
    ModuleNotFoundError: "missing-module",
    ImportError: "import-error",
    Hang: "hang",
}


def _describe(error: BaseException) -> str:
    if isinstance(error, GraftwoodError):
        return error.problem.message if error.problem.file is None else str(error)
    if isinstance(error, Hang):
        return "this ran too long without returning and was interrupted. Look for an endless loop."
    if isinstance(error, SystemExit):
        return "sys.exit() was called. Remove it; game.quit() ends a game."
    try:
        text = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:
        text = ""
    text = re.sub(rf"{PREFIX}\d+_", "mods.", f"{type(error).__name__}: {text}".rstrip(": ."))
    names: list[str] = []
    wanted = str(getattr(error, "name", ""))
    if isinstance(error, AttributeError):
        names = [name for name in dir(error.obj) if not name.startswith("_")]
    elif isinstance(error, NameError) and error.__traceback__:
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        names = [*frame.f_locals, *frame.f_globals, *frame.f_builtins]
    elif isinstance(error, ImportError) and (found := re.search("import name '(.+?)'", text)):
        text, wanted = re.sub(r" \(.*\)$", "", text), found[1]
        names = dir(sys.modules.get(error.name or ""))
    if hint := about_error(text) or (isinstance(error, AttributeError) and instead_of(wanted)):
        return f"{text}.{hint}"
    close = nearest(wanted, names) if names else None
    if close:
        return f'{text}. Did you mean "{close}"?'
    return text if text.endswith("?") else f"{text}."


def explain(error: BaseException, mod: str | None = None) -> Problem:
    """Turn an exception into a problem at the deepest line of mod code that it passed."""
    if isinstance(error, KeyboardInterrupt):
        raise error
    frames = list(traceback.walk_tb(error.__traceback__))
    own = [(frame, line) for frame, line in frames if frame_owner(frame)]
    if isinstance(error, GraftwoodError) and (error.problem.line or not own):
        return replace(error.problem, mod=error.problem.mod or mod)
    file, line = None, None
    if own or frames:
        frame, line = (own or frames)[-1]
        mod, file = frame_owner(frame) or mod, frame.f_code.co_filename
    if isinstance(error, SyntaxError) and error.filename and not error.filename.startswith("<"):
        file, line = error.filename, error.lineno
    text = "".join(traceback.format_exception(error, limit=-30))
    code = next((code for kind, code in _CODES.items() if isinstance(error, kind)), "exception")
    if isinstance(error, GraftwoodError):
        code = error.problem.code
    return Problem(_describe(error), mod, file, line, text, code=code)


def problem_in(frames: Iterable[FrameType], message: str, code: str) -> Problem:
    """A problem at the first of these stack frames that is a mod's, if any is."""
    for frame in frames:
        if mod := frame_owner(frame):
            return Problem(message, mod, frame.f_code.co_filename, frame.f_lineno, code=code)
    return Problem(message, code=code)


def callers() -> Iterator[FrameType]:
    """The stack frames of the running code, innermost first."""
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        yield frame


def problem_at(function: Callable[..., Any], mod: str | None, message: str, code: str) -> Problem:
    """A problem at the first line of a function."""
    source = inspect.unwrap(function).__code__
    return Problem(message, mod, source.co_filename, source.co_firstlineno, code=code)
