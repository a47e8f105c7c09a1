"""watchdog's observer for Windows, made quick, and unable to stop the game."""

import os
import queue
import threading

from watchdog.observers.api import BaseObserver
from watchdog.observers.read_directory_changes import WindowsApiEmitter

_BATCH = 0.01
"""Seconds for which events are gathered before any is passed on. The default is a whole second."""
_STOPPING = 0.2


class _Emitter(WindowsApiEmitter):
    def on_thread_start(self) -> None:
        """watchdog opens the folder on another thread, and learns of a failure by a timeout."""
        os.scandir(self.watch.path).close()
        try:
            super().on_thread_start()
        except queue.Empty:
            raise OSError(f"{self.watch.path} could not be opened") from None

    def on_thread_stop(self) -> None:
        """A read that starts just after it was cancelled lasts until the folder's next change."""
        stopping = threading.Thread(target=super().on_thread_stop, daemon=True)
        stopping.start()
        stopping.join(_STOPPING)


class Observer(BaseObserver):
    def __init__(self) -> None:
        super().__init__(_Emitter, timeout=_BATCH)
