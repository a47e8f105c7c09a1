"""All that a game reads from its folder, kept up to date by the watcher or on request."""

import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from graftwood.base.files import LOCK_PAUSES
from graftwood.base.problems import GraftwoodError, Problem
from graftwood.config import CONFIG_FILE, Config, read_config
from graftwood.modding.sources.edition import Broken
from graftwood.modding.sources.files import Files, FolderReader
from graftwood.modding.sources.finder import ModFinder, has_shrunk

if TYPE_CHECKING:
    from graftwood.modding.sources.watcher import Watcher

_GRACE = 0.4
"""Seconds to wait for a file that went, was emptied or is locked: some editors save that way."""
_RETRY = 0.05, 1.0
"""The least and the most seconds between tries at a locked file. No event says that it is free."""


class Disk:
    def __init__(self, folder: Path, watch: bool, player_mods: bool | None = None) -> None:
        self.folder = folder
        self.finder = ModFinder(folder, player_mods)
        self.config = Config(folder.name)
        self.own_files = Files(str(folder / "scenes"), {})
        self.problems: dict[str, Problem] = {}
        self._reader = FolderReader(folder / "scenes")
        self._taken: dict[Path, Files | None] = {}
        """What each place that has been read since held when the game last took a change."""
        self._due: float | None = None
        self._locked: set[Path] = set()
        self._locked_since = self._retry_at = 0.0
        self._watcher: Watcher | None = None
        if watch:
            from graftwood.modding.sources import watcher

            for home in self.finder.homes[1:]:
                with suppress(OSError):  # the game plays on, and installing a mod says why not
                    home.mkdir(parents=True, exist_ok=True)
            self._watcher = watcher.Watcher(folder, self.finder.homes[1:])

    def close(self) -> None:
        if self._watcher:
            self._watcher.close()
            self._watcher = None

    def read_all(self) -> None:
        known = self._locked
        self._read({self.folder})
        for pause in LOCK_PAUSES:
            if self._locked - known:
                time.sleep(pause)
                self._read(self._locked)
        self._accept()

    def poll(self) -> bool:
        """Read what the watcher reports. True if there may be something new to apply."""
        if self._watcher is None:
            return False
        changed, locked = self._watcher.take(), self._locked
        if changed or (locked and time.monotonic() >= self._retry_at):
            self._read(changed | locked)
        if changed or self._locked != locked:
            shrunk = (has_shrunk(was, self._holds(path)) for path, was in self._taken.items())
            is_locked = self._locked if self._due else self._locked - locked
            waiting = is_locked or any(shrunk)
            self._due = (self._due or time.monotonic() + _GRACE) if waiting else 0.0
        if self._due is None or time.monotonic() < self._due:
            return False
        self._accept()
        return True

    def _accept(self) -> None:
        self._taken, self._due = {}, None

    def _holds(self, path: Path) -> Files | None:
        if path == self.folder:
            return Files("", {CONFIG_FILE: self.config.source} if self.config.source else {})
        return self.own_files if path == self._reader.folder else self.finder.holds(path)

    def _read(self, changed: set[Path]) -> None:
        if self._follow():
            changed = {self.folder}
        self._scan(changed)
        if self._follow():  # the scan found a link to follow
            self._scan({self.folder})
        self._note_locks()

    def _note_locks(self) -> None:
        failed = {Path(o.root): o.problem for o in self.finder.offers if isinstance(o, Broken)}
        failed |= {self.folder / name: problem for name, problem in self.problems.items()}
        locked, now = {p for p in failed if failed[p].code == "locked"}, time.monotonic()
        if locked - self._locked:
            self._locked_since = now
        self._locked = locked
        self._retry_at = now + min(max((now - self._locked_since) / 4, _RETRY[0]), _RETRY[1])

    def _follow(self) -> bool:
        if self._watcher is None:
            return False
        return self._watcher.follow(
            self.finder.elsewhere | dict.fromkeys(self._reader.links, self._reader.folder)
        )

    def _scan(self, changed: set[Path]) -> None:
        config, scenes, everything = (
            self.folder / CONFIG_FILE,
            self._reader.folder,
            self.folder in changed,
        )
        before = self.finder.scan(None if everything else changed - {config, scenes})
        own = {path: self._holds(path) for path in (self.folder, scenes)}
        self._taken = before | own | self._taken
        for path in (config, scenes):
            if everything or path in changed:
                self.problems.pop(path.name, None)
                try:
                    if path == config:
                        self.config = read_config(self.folder, self.config)
                    elif (files := self._reader.read()) != self.own_files:
                        self.own_files = files
                except GraftwoodError as error:
                    self.problems[path.name] = error.problem
