"""watchdog's observer. The one for Windows is made quick, and unable to stop the game."""

import os
import queue
import sys
import threading

from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver

_BATCH = 0.01
"""Seconds for which Windows' events are gathered before any is passed on. The default is 1."""
_STOPPING = 0.2


def new_observer() -> BaseObserver:
    if sys.platform == "win32":
        return BaseObserver(_WindowsEmitter, timeout=_BATCH)
    return Observer()


if sys.platform == "win32":
    from watchdog.observers.read_directory_changes import WindowsApiEmitter

    class _WindowsEmitter(WindowsApiEmitter):
        def on_thread_start(self) -> None:
            """watchdog opens the folder on another thread, and learns of a failure by a timeout."""
            os.scandir(self.watch.path).close()
            try:
                super().on_thread_start()
            except queue.Empty:
                raise OSError(f"{self.watch.path} could not be opened") from None

        def on_thread_stop(self) -> None:
            """A read that starts just after it was cancelled lasts until the next change."""
            stopping = threading.Thread(target=super().on_thread_stop, daemon=True)
            stopping.start()
            stopping.join(_STOPPING)
