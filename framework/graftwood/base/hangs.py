"""Interrupt mod code that never returns.

Timing each callback would cost more than most callbacks do. So a thread looks at the game's
stack ten times a second, and raises `Hang` in it when it keeps finding the same call there.
Python delivers that between bytecodes: one blocking C call is interrupted when it returns.
"""

import ctypes
import inspect
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, ClassVar

from graftwood.base.ownership import frame_owner

_INTERVAL = 0.1
_IDLE_SAMPLES = 10
CONSOLE = "<console>"
"""The file name of a line from the inspector's console, which is watched like a mod's code."""
_MOST_RENEWALS = 100


class Hang(BaseException):
    """Not an `Exception`, so that `except Exception` inside the loop cannot swallow it."""


class _Unrelenting(Hang):
    """For a call that has caught one `Hang` and gone on, as with a bare `except:`.

    Each time that one is made or dropped, the next line of that call raises another. A handler's
    lines lie outside its `try`, so this works its way out of any number of them.
    """

    hung: ClassVar[list[FrameType]]
    """The call, for as long as it lasts."""

    def __init__(self) -> None:
        self._arm()

    def __del__(self) -> None:
        self._arm()

    def _arm(self) -> None:
        here = inspect.currentframe()
        frames = [frame for frame, _ in traceback.walk_stack(here and here.f_back)]
        del here  # or this frame would keep itself, and so the exception, alive
        if any(call in frames for call in self.hung):
            for frame in filter(_is_watched, frames):
                frame.f_trace = self._trace
            sys.settrace(lambda *_: None)

    @classmethod
    def _trace(cls, frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            raise cls
        if event == "return" and frame in cls.hung:
            cls.hung.clear()
            sys.settrace(None)
        return cls._trace


def _is_watched(frame: FrameType) -> bool:
    return bool(frame_owner(frame)) or frame.f_code.co_filename == CONSOLE


def _running_call(frame: FrameType | None) -> FrameType | None:
    """The outermost mod frame, or None while a debugger or a library's import holds it up."""
    call = None
    while frame is not None:
        module = frame.f_globals.get("__name__", "")
        if module == "bdb" or (call is None and module.startswith("importlib.")):
            return None
        if _is_watched(frame):
            call = frame
        frame = frame.f_back
    return None if "pydevd" in sys.modules else call


class HangWatch:
    """A context manager around each stretch in which the game runs mod code."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._depth = 0
        self._stretch = 0
        self._renewals = 0
        self._game_thread = 0
        self._thread: threading.Thread | None = None
        self._closed = threading.Event()

    def __enter__(self) -> None:
        self._depth += 1
        if self._depth > 1:
            return
        self._stretch, self._renewals = self._stretch + 1, 0
        self._game_thread = threading.get_ident()
        if self.seconds > 0 and not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._watch, name="graftwood-hangs", daemon=True)
            self._thread.start()

    def __exit__(self, *error: object) -> None:
        self._depth -= 1

    def renew(self) -> None:
        """Start the count again, for work that is known to be long, but not without end."""
        self._renewals += 1
        self._stretch += self._renewals <= _MOST_RENEWALS

    @property
    def busy(self) -> bool:
        return self._depth > 0

    @contextmanager
    def excused(self) -> Iterator[None]:
        """For the engine's own slow work, which a mod has asked for."""
        seconds, self.seconds = self.seconds, 0
        try:
            yield
        finally:
            self._stretch += 1
            self.seconds = seconds

    def close(self) -> None:
        self._closed.set()
        if self._thread:
            self._thread.join()

    def _watch(self) -> None:
        seen: tuple[int, FrameType | None] = (0, None)
        samples, caught = 0, False
        while not self._closed.wait(_INTERVAL):
            stacks = sys._current_frames() if self._depth else {}  # noqa: SLF001 (documented)
            now = (self._stretch, _running_call(stacks.get(self._game_thread)))
            del stacks
            samples = samples + 1 if now == seen else 0
            seen, caught = now, caught and now == seen
            if now[1] is not None and samples * _INTERVAL >= self.seconds > 0:
                kind = type("Hang", (_Unrelenting,), {"hung": [now[1]]}) if caught else Hang
                samples, caught = 0, True
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(self._game_thread), ctypes.py_object(kind)
                )
            elif not self._depth and samples > _IDLE_SAMPLES:
                return  # so a game that nobody closes leaves no thread behind
