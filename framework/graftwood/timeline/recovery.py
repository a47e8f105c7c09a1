"""Keep a played game where `graftwood run --resume` finds it after a crash of the process.

What is kept is a keyframe, which is packed already, and the events since. So nothing is captured
for it, and another thread does the writing. The file is an SQLite database: a write is whole or
absent, and its lock tells a run that is still going from one that has crashed.
"""

import hashlib
import json
import marshal
import os
import sqlite3
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import zstandard

from graftwood.base.problems import GraftwoodError, Problem, log
from graftwood.runtime import Runtime
from graftwood.scene.clock import FPS
from graftwood.state.saves import to_json
from graftwood.timeline.actions import Leg, play_legs, way_here
from graftwood.timeline.history import Keyframe
from graftwood.timeline.moments import Moment, code_of, input_of, moment_of, unpack
from graftwood.timeline.recorder import Recorder
from graftwood.timeline.recording import read_moment

_MINUTE = 60 * FPS
_GRACE = 10 * FPS
"""A start that crashes sooner than this does not replace the play that is waiting."""

_OFFERED, _DECLINED = 0, 1
"""A file's `user_version`."""


class Recovery:
    """Call `step` after each frame, and `close` at the end."""

    def __init__(self, runtime: Runtime, folder: Path) -> None:
        self._runtime, self._folder = runtime, folder
        self._path = folder / f"{_prefix(runtime.game.folder)}-{time.time_ns()}.recovery"
        self._earlier = _find_crashed(folder, runtime.game.folder)
        self._writer = ThreadPoolExecutor(1, "graftwood-recovery")
        self._writing: Future[None] | None = None
        self._database: sqlite3.Connection | None = None
        self._written: dict[str, object] = {}
        self._offered: tuple[int, Moment] | None = None
        self._frames = self._kept_at = 0
        self._quiet_until = _GRACE if self._earlier else 0
        self._is_edited = self._has_failed = False
        self._recorder = runtime.timeline if isinstance(runtime.timeline, Recorder) else None
        runtime.before_change.append(self._before_change)
        if self._recorder:
            self._recorder.on_keyframe.append(self._keyframe)

    # Finding and resuming

    def offer(self) -> None:
        if self.is_waiting:
            self._runtime.problems.notice(
                "The last run ended in a crash. To go on from there, start with --resume"
            )

    @property
    def is_waiting(self) -> bool:
        """Whether a crashed run has left something that the player has not yet passed over."""
        return bool(self._earlier and self._earlier[1] == _OFFERED)

    def resume(self) -> None:
        """Raises if there is nothing to resume. The file stays until this run has its own."""
        if self._earlier is None:
            raise GraftwoodError(
                "there is nothing to resume: no run of this game has crashed. Leave out --resume."
            )
        runtime, path = self._runtime, self._earlier[0]
        try:
            with closing(sqlite3.connect(path)) as database:
                parts = dict(database.execute("SELECT name, data FROM parts"))
            rest = marshal.loads(parts["rest"])
            state = unpack(parts["state"], marshal.loads(parts["blueprints"]))
            moment = read_moment(rest | {"state": state}, code_of(runtime))
        except (sqlite3.Error, zstandard.ZstdError, EOFError, LookupError, TypeError, ValueError):
            raise GraftwoodError(
                "this is damaged. Start without --resume, and load a saved game.",
                file=str(path),
                code="damaged",
            ) from None
        if rest["legs"]:
            runtime.request(lambda: self._play(moment, rest["legs"]))
        else:
            runtime.request(lambda: runtime.load(state))
        runtime.problems.notice(f"Resumed at frame {runtime.tree.frame}")

    def _play(self, moment: Moment, legs: list[Leg]) -> None:
        play_legs(self._runtime, moment, legs)
        if self._recorder:
            self._recorder.checkpoint()

    # Keeping

    def step(self) -> None:
        if self._offered and self._offered[0] + 2 < self._frames:  # two frames have packed it
            self._keep(self._offered[1], [])
        self._frames += 1
        is_first = not self._written and self._frames > self._quiet_until
        if is_first or self._frames >= self._kept_at + _MINUTE:
            self._keep_now()

    def _keyframe(self, keyframe: Keyframe) -> None:
        """The first after an edit is the state before it. That is then kept for a minute."""
        if self._is_edited:
            self._is_edited = False
            if self._frames == self._kept_at:
                self._keep(keyframe.moment, []).result()
        elif self._frames >= self._quiet_until and not (self._writing and self._writing.running()):
            self._offered = self._frames, keyframe.moment

    def _before_change(self) -> None:
        """Importing the edit may end the process, so this waits for the write."""
        if not (self._is_edited and self._frames == self._kept_at):
            self._keep_now().result()
        self._is_edited, self._quiet_until = True, self._frames + _MINUTE

    def _keep_now(self) -> Future[None]:
        runtime = self._runtime
        way = way_here(self._recorder) if self._recorder else None
        return self._keep(*way or (moment_of(runtime, input_of(runtime.input), {}), []))

    def _keep(self, moment: Moment, legs: list[Leg]) -> Future[None]:
        self._kept_at, self._offered = self._frames, None
        off = [[name, node, sorted(mods)] for (name, node), mods in moment.off.items()]
        rest = {"input": moment.input, "off": off, "legs": legs}
        parts = {"state": moment.packed.data, "blueprints": moment.packed.blueprints, "rest": rest}
        changed = {name: part for name, part in parts.items() if self._written.get(name) != part}
        self._written = dict(parts)
        self._writing = self._writer.submit(self._write, changed)
        return self._writing

    def _write(self, parts: dict[str, Any]) -> None:
        if self._has_failed:
            return
        try:
            rows = [(n, p if n == "state" else _dumps(p)) for n, p in parts.items()]
            if self._database is None:
                self._folder.mkdir(parents=True, exist_ok=True)
                self._database = sqlite3.connect(self._path, check_same_thread=False)
                self._database.executescript(
                    "PRAGMA locking_mode=EXCLUSIVE; PRAGMA synchronous=OFF"
                )
            with self._database as database:
                database.execute("BEGIN")
                database.execute("CREATE TABLE IF NOT EXISTS parts (name PRIMARY KEY, data)")
                database.executemany("REPLACE INTO parts VALUES (?, ?)", rows)
        except (OSError, sqlite3.Error) as error:
            self._has_failed = True
            message = f"cannot be written ({error}), so --resume will not work after a crash."
            log.warning("%s", Problem(message, file=str(self._path)))

    def close(self, has_crashed: bool) -> None:
        self._writer.shutdown()
        if self._database:
            self._database.close()
        if has_crashed:
            return
        _remove(self._path)
        if self._earlier:
            with suppress(sqlite3.Error), closing(sqlite3.connect(self._earlier[0])) as database:
                database.execute(f"PRAGMA user_version = {_DECLINED}")


def is_waiting(folder: Path, game: Path) -> bool:
    """As `Recovery.is_waiting`, before the game has started and run any mod."""
    found = _find_crashed(folder, game)
    return bool(found and found[1] == _OFFERED)


def _prefix(game: Path) -> str:
    return hashlib.sha256(os.fsencode(game)).hexdigest()[:12]


def _find_crashed(folder: Path, game: Path) -> tuple[Path, int] | None:
    """The newest file that no run holds, and whether it has been declined. Older ones go."""
    found = None
    for path in sorted(folder.glob(f"{_prefix(game)}-*.recovery"), reverse=True):
        try:
            with closing(sqlite3.connect(path, timeout=0)) as database:
                [[status]] = database.execute("PRAGMA user_version")
                [[has_state]] = database.execute("SELECT count(*) FROM sqlite_master")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                continue
            has_state = False
        if has_state and not found:
            found = path, status
        else:
            _remove(path)
    return found


def _dumps(data: object) -> bytes:
    try:
        return marshal.dumps(data)  # type: ignore[arg-type]
    except ValueError:  # such as the Vector2 of a mouse event
        return marshal.dumps(json.loads(to_json({"data": data}))["data"])


def _remove(path: Path) -> None:
    for each in (path, path.with_name(f"{path.name}-journal")):
        with suppress(OSError):
            each.unlink()
