"""Interrupt mod code that never returns.

Timing each callback would cost more than most callbacks do. So a thread looks at the game's
stack ten times a second, and raises `Hang` in it when it keeps finding the same call there.
Python delivers that between bytecodes: one blocking C call is interrupted when it returns.
"""

import ctypes
import sys
import threading
from types import FrameType

from graftwood.base.ownership import frame_owner

_INTERVAL = 0.1
_IDLE_SAMPLES = 10


class Hang(BaseException):
    """Not an `Exception`, so that `except Exception` inside the loop cannot swallow it."""


def _running_call(frame: FrameType | None) -> FrameType | None:
    """The outermost mod frame, or None while a debugger or a library's import holds it up."""
    call = None
    while frame is not None:
        module = frame.f_globals.get("__name__", "")
        if module == "bdb" or (call is None and module.startswith("importlib.")):
            return None
        if frame_owner(frame):
            call = frame
        frame = frame.f_back
    return None if "pydevd" in sys.modules else call


class HangWatch:
    """A context manager around each stretch in which the game runs mod code."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._depth = 0
        self._stretch = 0
        self._game_thread = 0
        self._thread: threading.Thread | None = None
        self._closed = threading.Event()

    def __enter__(self) -> None:
        self._depth += 1
        if self._depth > 1:
            return
        self._stretch += 1
        self._game_thread = threading.get_ident()
        if self.seconds > 0 and not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._watch, name="graftwood-hangs", daemon=True)
            self._thread.start()

    def __exit__(self, *error: object) -> None:
        self._depth -= 1

    @property
    def busy(self) -> bool:
        return self._depth > 0

    def close(self) -> None:
        self._closed.set()
        if self._thread:
            self._thread.join()

    def _watch(self) -> None:
        seen: tuple[int, FrameType | None] = (0, None)
        samples = 0
        while not self._closed.wait(_INTERVAL):
            stacks = sys._current_frames() if self._depth else {}  # noqa: SLF001 (documented)
            now = (self._stretch, _running_call(stacks.get(self._game_thread)))
            del stacks
            samples = samples + 1 if now == seen else 0
            seen = now
            if now[1] is not None and samples * _INTERVAL >= self.seconds > 0:
                samples = 0
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(self._game_thread), ctypes.py_object(Hang)
                )
            elif not self._depth and samples > _IDLE_SAMPLES:
                return  # so a game that nobody closes leaves no thread behind
