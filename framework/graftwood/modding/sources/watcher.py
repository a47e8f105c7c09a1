"""Turn file changes into requests to read again.

watchdog calls us on its own thread, and an editor may write several times per save. So this
module only notes which entries to look at; the game takes them between frames.
"""

import math
import os
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from watchdog import events
from watchdog.observers.api import BaseObserver, ObservedWatch
from watchdog.observers.polling import PollingObserver

from graftwood.base.problems import log
from graftwood.config import CONFIG_FILE
from graftwood.modding.sources.files import is_litter
from graftwood.modding.sources.observer import new_observer

_QUIET = 0.003
"""Seconds with no event before a change is taken; `_PATIENCE` is the longest that is waited for."""
_PATIENCE = 0.25
_POLL = 0.25
_DEAF = 0.25 if sys.platform == "win32" else 0.0
"""Seconds for which a new watch may miss edits. On Windows it starts on another thread."""
_OPEN = 3.0
"""Seconds that a writer may keep a file open before it is read as it stands."""
_USELESS_IN_PART = (".py", ".toml", ".zip")
"""For these, that time counts from the last write. Another file may be a log that never closes."""
_WRITES: list[type[events.FileSystemEvent]] = [
    *(events.FileCreatedEvent, events.FileModifiedEvent, events.FileClosedEvent),
    *(events.FileMovedEvent, events.FileDeletedEvent),
    *(events.DirCreatedEvent, events.DirMovedEvent, events.DirDeletedEvent),
    events.EventsLostEvent,
]


class Watcher(events.FileSystemEventHandler):
    """Reports entries of `mods/`, `scenes/` and the settings file. The game's folder means all."""

    def __init__(self, folder: Path, more_mods: Sequence[Path] = ()) -> None:
        self._folder = folder
        self._homes = [folder / "mods", *more_mods]
        self._lock = threading.Lock()
        self._changed: set[Path] = set()
        self._first = self._last = 0.0
        self._targets: dict[Path, Path] = {}
        self._stale: set[Path] = set()
        self._open: dict[Path, tuple[set[Path], float]] = {}
        """Files written and not yet closed: the entries that wait for each, and until when."""
        self._watches: dict[tuple[Path, bool], ObservedWatch] = {}
        self._polling = False
        self._look_again_at = math.inf
        self._observer: BaseObserver = new_observer()
        self._observer.start()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        if event.is_directory and event.event_type == events.EVENT_TYPE_MODIFIED:
            return
        for name in filter(None, (event.src_path, event.dest_path)):
            path = Path(os.fsdecode(name))
            entries, roots = self._entries_for(path)
            if entries:
                with self._lock:
                    self._note(entries)
                    self._note_writer(path, entries, event)
                    if event.is_directory or self._folder in entries:
                        self._stale |= roots

    def on_events_lost(self, event: events.EventsLostEvent) -> None:
        """The system's queue overflowed, so anything may have changed, or been closed."""
        with self._lock:
            self._note({self._folder})
            self._open.clear()

    def _note(self, entries: set[Path]) -> None:
        self._last = time.monotonic()
        self._first = self._first if self._changed else self._last
        self._changed |= entries

    def _note_writer(self, path: Path, entries: set[Path], event: events.FileSystemEvent) -> None:
        """Only Linux says when a file is closed."""
        if not isinstance(event, events.FileModifiedEvent):
            self._open.pop(path, None)
        elif sys.platform == "linux" and not self._polling:
            is_renewed = path.suffix.casefold() in _USELESS_IN_PART
            if is_renewed or path not in self._open:
                self._open[path] = entries, self._last + _OPEN

    def _entries_for(self, path: Path) -> tuple[set[Path], set[Path]]:
        """What a change at `path` bears on, and the watched places that it lies in."""
        entries, roots, homes = set(), set(), self._homes
        if path in (*homes, self._folder / "scenes"):
            return {self._folder}, {Path(os.path.realpath(path))}
        for root, entry in self._targets.items():
            if path.is_relative_to(root):
                parts = path.relative_to(root).parts
                if not any(map(is_litter, parts)):
                    entries.add(
                        entry if entry not in homes else entry / parts[0] if parts else self._folder
                    )
                    roots.add(root)
        return entries, roots

    def take(self) -> set[Path]:
        """What changed, once the writing has paused, but for entries with a file still open."""
        now = time.monotonic()
        if now >= self._look_again_at:
            self._look_again_at = math.inf
            with self._lock:
                self._note({self._folder})
        if not self._changed or (now - self._last < _QUIET and now - self._first < _PATIENCE):
            return set()
        with self._lock:
            held = {e for entries, until in self._open.values() if now < until for e in entries}
            if held and (self._stale or self._folder in self._changed):
                return set()  # either would have everything read
            changed, self._changed = self._changed - held, self._changed & held
            self._first = now
        return changed

    def follow(self, elsewhere: Mapping[Path, Path]) -> bool:
        """Watch the game, and the places that its links lead to. Call it before reading them.

        A watch is made anew when a folder came or went under it, since watchdog does not follow
        every such change. True if any was, as events may have been missed meanwhile.
        """
        own = [*self._homes, self._folder / "scenes", self._folder / CONFIG_FILE]
        self._targets = {Path(os.path.realpath(path)): path for path in own} | dict(elsewhere)
        with self._lock:
            stale, self._stale = self._stale, set()
        wanted = {(self._folder, False)} | {
            (root, True) if root.is_dir() else (root.parent, False)
            for root in self._targets
            if root.parent.is_dir()
        }
        alive = {emitter.watch for emitter in self._observer.emitters if emitter.is_alive()}
        for key, watch in list(self._watches.items()):
            if key not in wanted or key[0] in stale or watch not in alive:
                self._observer.unschedule(self._watches.pop(key))
        added = wanted - self._watches.keys()
        if added and self._watches and _DEAF:  # not as the game starts, which takes longer
            self._look_again_at = time.monotonic() + _DEAF
        for root, recursive in added:
            try:
                self._watches[root, recursive] = self._observer.schedule(
                    self, str(root), recursive=recursive, event_filter=_WRITES
                )
            except (FileNotFoundError, NotADirectoryError):
                self.on_any_event(events.DirDeletedEvent(str(root)))
            except OSError as error:
                if not self._polling:
                    self._start_polling(error)
                    return self.follow(elsewhere)
        return bool(added)

    def _start_polling(self, error: OSError) -> None:
        log.warning(
            "The system cannot watch more files (%s), so edits are now found by polling, which "
            "is slower. On Linux, raise fs.inotify.max_user_watches and max_user_instances.",
            error.strerror or error,
        )
        self.close()
        self._polling, self._watches = True, {}
        self._observer = PollingObserver(timeout=_POLL)
        self._observer.start()

    def close(self) -> None:
        self._observer.stop()
        self._observer.join()
