"""Tell whether the last run of a game ended in a crash, however early that came."""

import os
import sqlite3
import zlib
from contextlib import suppress
from pathlib import Path


class StartMark:
    """A file that exists while the game runs. Its lock tells a second copy that this one lives."""

    def __init__(self, folder: Path, game: Path) -> None:
        self._path = folder / f"{zlib.crc32(os.fsencode(game)):08x}.running"
        self._lock: sqlite3.Connection | None = None
        self.was_left = False
        try:
            folder.mkdir(parents=True, exist_ok=True)
            was_there = self._path.exists()
            self._lock = sqlite3.connect(self._path, timeout=0)
            self._lock.executescript("PRAGMA journal_mode=MEMORY; BEGIN EXCLUSIVE")
            self.was_left = was_there
        except (OSError, sqlite3.Error):  # another copy runs, or nothing can be written
            self.leave()

    def leave(self) -> None:
        """Let go of the file, as a crash would."""
        if self._lock:
            self._lock.close()
            self._lock = None

    def remove(self) -> None:
        if self._lock:
            self.leave()
            with suppress(OSError):
                self._path.unlink()
