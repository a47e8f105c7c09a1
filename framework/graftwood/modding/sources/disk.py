"""All that a game reads from its folder, kept up to date by the watcher or on request."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

from graftwood.base.problems import GraftwoodError, Problem
from graftwood.config import CONFIG_FILE, Config, read_config
from graftwood.modding.sources.files import Files, FolderReader
from graftwood.modding.sources.finder import ModFinder, has_shrunk

if TYPE_CHECKING:
    from graftwood.modding.sources.watcher import Watcher

_GRACE = 0.4
"""Seconds to wait for a file that went or was emptied: some editors save that way."""


class Disk:
    def __init__(self, folder: Path, watch: bool) -> None:
        self.folder = folder
        self.finder = ModFinder(folder)
        self.config = Config(folder.name)
        self.own_files = Files(str(folder / "scenes"), {})
        self.problems: dict[str, Problem] = {}
        self._reader = FolderReader(folder / "scenes")
        self._taken: dict[Path, Files | None] = {}
        """What each place that has been read since held when the game last took a change."""
        self._due: float | None = None
        self._watcher: Watcher | None = None
        if watch:
            from graftwood.modding.sources import watcher

            self._watcher = watcher.Watcher(folder)

    def close(self) -> None:
        if self._watcher:
            self._watcher.close()
            self._watcher = None

    def read_all(self) -> None:
        self._read({self.folder})
        self._accept()

    def poll(self) -> bool:
        """Read what the watcher reports. True if there may be something new to apply."""
        if self._watcher and (changed := self._watcher.take()):
            self._read(changed)
            waiting = any(has_shrunk(was, self._holds(p)) for p, was in self._taken.items())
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
