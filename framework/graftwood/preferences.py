"""The player's preferences: one TOML file in the per-user folder, apart from every save.

Only a played game opens the file. Any other keeps its preferences in memory, so that a test or a
simulation never depends on who runs it.
"""

import itertools
import json
import os
import time
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import tomli_w

from graftwood.base import limits
from graftwood.base.files import TomlFile, check_size, read_bytes, replace_file, write_atomically
from graftwood.base.problems import GraftwoodError, Problem
from graftwood.modding.choices import Choices
from graftwood.modding.translation import language_code
from graftwood.scene.blueprint import Place
from graftwood.scene.input import REBIND, Feed
from graftwood.scenefile.tables import Table

if TYPE_CHECKING:
    from graftwood.runtime import Runtime

PREFERENCES_FILE = "preferences.toml"
FORMAT = 1
FIRST_PROFILE = "Default"
LARGEST_SCALE = 16
_DELAY = 0.3
"""Seconds from a change to its writing, so that a dragged slider does not write on every frame."""


def _checked(table: Table) -> dict[str, Any]:
    """The file's values, once all that is used is known to be sound. Other keys pass through."""
    table.check_format(FORMAT)
    for key in ("full_screen", "modder_mode"):
        table.get(key, bool, False)
    scale = table.values.get("window_scale", 0)
    if type(scale) is not int or not 0 <= scale <= LARGEST_SCALE:
        raise table.error(
            f'"window_scale" must be a whole number from 0 to {LARGEST_SCALE}.', "window_scale"
        )
    volumes, muted, profiles = map(table.table, ("volumes", "muted", "profiles"))
    for bus, volume in volumes.values.items():
        if type(volume) not in (int, float) or not 0 <= volume <= 1:
            raise volumes.error("a volume must be a number from 0 to 1.", bus)
    for bus in muted.values:
        muted.get(bus, bool, False)
    for name in profiles.values:
        Choices.read(profiles.table(name))
    table.get("profile", str, "")
    actions = {action: list(controls) for action, controls in table.actions().items()}
    language = language_code(table.get("language", str, "en"))
    return table.values | {"input": actions, "language": language}


class PreferenceStore:
    def __init__(self, runtime: "Runtime") -> None:
        self._runtime = runtime
        self.values: dict[str, Any] = {"format": FORMAT, "input": {}}
        """As the file has them."""
        self.profiles: dict[str, Choices] = {FIRST_PROFILE: Choices()}
        self.profile = FIRST_PROFILE
        self.revision = 0, 0
        """A hash of the mods and choices within this process, and `ModManager.revision` for it."""
        self._path: Path | None = None
        self._written: object = None
        self._due: float | None = None
        self._modder_mode = False

    def open(self, path: Path) -> None:
        """Read and apply them, before any mod has loaded. From now on they are written."""
        runtime, self._path = self._runtime, path
        values = self.values = self.values | self._read(path)
        profiles = Table(values.pop("profiles", {}), Place())
        self.profile = values.pop("profile", FIRST_PROFILE)
        self.profiles = {name: Choices.read(profiles.table(name)) for name in profiles.values}
        runtime.reloader.choose(self.profiles.setdefault(self.profile, Choices()))
        runtime.audio._volumes_ = values.setdefault("volumes", {})
        runtime.audio._muted_ = values.setdefault("muted", {})
        runtime.input._rebound_ = {action: tuple(c) for action, c in values["input"].items()}
        runtime.input._language_ = values.get("language", runtime.input._language_)
        self._modder_mode = values.get("modder_mode", runtime.user.modder_mode)
        runtime.user.modder_mode = self._modder_mode
        runtime.input._listeners_.append(self._fed)
        runtime.locale._on_change_ = self._language_changed
        self._written = deepcopy(self._all())

    def poll(self) -> None:
        if self._path and (self._due or self._all() != self._written):
            self._due = self._due or time.monotonic() + _DELAY
            if time.monotonic() >= self._due:
                self.write()

    def write(self) -> None:
        """If anything has changed. A failure is a warning, and the next change tries again."""
        self._due = None
        if self._path is None or self._all() == self._written:
            return
        self._written = deepcopy(self._all())
        profiles = {name: choices.plain for name, choices in self.profiles.items()}
        values = {key: value for key, value in self.values.items() if value != {}}
        text = tomli_w.dumps(values | {"profile": self.profile, "profiles": profiles})
        try:
            write_atomically(self._path, text.encode(errors="replace"))
        except GraftwoodError as error:
            self._warn(error.problem, "Your preferences could not be written.")

    def _all(self) -> object:
        if self._runtime.user.modder_mode != self._modder_mode:
            self.values["modder_mode"] = self._modder_mode = bool(self._runtime.user.modder_mode)
        return self.values, self.profile, self.profiles

    # A rewind takes bindings and the language back, but only the player's own change is kept.

    def _fed(self, feed: Feed) -> None:
        if feed[0].startswith(REBIND) and not self._runtime.replaying:
            action, controls = json.loads(feed[0].removeprefix(REBIND))
            self.values["input"][action] = controls
            if controls is None:
                del self.values["input"][action]

    def _language_changed(self, code: str) -> None:
        if not self._runtime.replaying:
            self.values["language"] = code

    def _read(self, path: Path) -> dict[str, Any]:
        try:
            check_size(path.stat().st_size, limits.TOML_BYTES, str(path))
            return _checked(Table.of(TomlFile(read_bytes(path), str(path))))
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            problem = Problem(f"could not be read: {error.strerror}.", file=str(path))
        except GraftwoodError as error:
            problem = replace(error.problem, file=str(path))
            if problem.code not in ("newer-format", "locked") and (kept := _set_aside(path)):
                outcome = f"Your preferences were damaged, and are reset. The old file is {kept}."
                self._warn(problem, outcome)
                return {}
        self._path = None
        self._warn(problem, "Your preferences cannot be read, so changes to them will not be kept.")
        return {}

    def _warn(self, problem: Problem, outcome: str) -> None:
        message = f"{problem.message} {outcome}"
        warning = replace(problem, message=message, warning=True, code="bad-preferences")
        self._runtime.problems.find(PreferenceStore, [warning])
        self._runtime.tell(outcome, is_bad=True)


def _set_aside(path: Path) -> str:
    """Its new name, or nothing if it cannot be moved."""
    places = (path.with_suffix(f".damaged-{number}.toml") for number in itertools.count(1))
    place = next(each for each in places if not os.path.lexists(each))
    try:
        replace_file(path, place)
    except OSError:
        return ""
    return place.name
