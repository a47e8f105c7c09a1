"""The log of one run, which a player can send to an author, and the mods' own `logging`."""

import logging
import os
import platform
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self, TextIO

from graftwood.base.faults import callers
from graftwood.base.ownership import frame_owner
from graftwood.base.problems import Problem, log
from graftwood.base.version import VERSION
from graftwood.game import Game, runtime_of
from graftwood.modding.loading.loggers import MODS

RUNS_KEPT = 10
MOST_CHARACTERS = 2_000_000
"""Past this a log takes problems only, and past twice this, nothing."""


class RunLog(logging.Handler):
    """While entered, it prints what mods log, and keeps all that is logged for the file.

    Enter it before the game starts, since mods log as they are imported, and then call `open`.
    """

    def __init__(self, say: Callable[[str, bool], None]) -> None:
        super().__init__()
        self.path: Path | None = None
        self._say = say
        self._file: TextIO | None = None
        self._early: list[str] | None = []
        self._size = 0
        self._mods: list[str] = []
        self._has_problems = False

    def __enter__(self) -> Self:
        self._root_level = logging.root.level
        logging.root.addHandler(self)
        logging.root.setLevel(min(self._root_level, logging.INFO))
        return self

    def __exit__(self, kind: object, error: BaseException | None, where: object) -> None:
        logging.root.removeHandler(self)
        logging.root.setLevel(self._root_level)
        if isinstance(error, Exception):
            self._write("The run failed:\n" + "".join(traceback.format_exception(error)), True)
        self._write("The run ended.", True)
        if self._file:
            with suppress(OSError):
                self._file.close()
            if self._has_problems:
                self._say(f"The log of this run is {self.path}", False)

    def open(self, game: Game) -> None:
        """Start the file, in the game's per-user folder. If that fails, the game plays on."""
        folder, now = game.user_folder / "logs", time.localtime()
        early, self._early = self._early or [], None
        self.path = folder / f"{time.strftime('%Y-%m-%d_%H-%M-%S', now)}_{os.getpid()}.log"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._file = self.path.open("a", 1, "utf-8", "backslashreplace")
        except OSError as error:
            self._say(f"This run has no log: {folder}: {error.strerror}.", True)
            return
        for old in sorted(folder.glob("????-??-??_??-??-??_*.log"))[:-RUNS_KEPT]:
            with suppress(OSError):  # on Windows, another run has it open
                old.unlink()
        self._write(
            f"{game.config.title}, started {time.strftime('%Y-%m-%d %H:%M:%S', now)}\n"
            f"Graftwood {VERSION}, Python {platform.python_version()}, "
            f"{platform.system()} {platform.release()} {platform.machine()}",
            True,
        )
        self._list_mods(game)
        for text in early:
            self._write(text, True)
        runtime_of(game).on_swap.append(lambda swap: self._list_mods(game))

    def _list_mods(self, game: Game) -> None:
        mods = [f"  {mod.id} {mod.version}" for mod in game.mods.values()]
        if mods != self._mods:
            self._mods = mods
            self._write("\n".join(["Mods, in load order:", *mods]), True)

    def emit(self, record: logging.LogRecord) -> None:
        try:
            text = self.format(record)
        except Exception as error:  # such as too few values for its "%s"
            text = f"{record.pathname}:{record.lineno}: cannot log {record.msg!r}: {error}."
        problem, is_bad = getattr(record, "problem", None), record.levelno > logging.INFO
        if isinstance(problem, Problem):
            self._has_problems |= not problem.warning
            text = f"{text} ({problem.code})\n{problem.traceback}"
        elif record.name != log.name:
            mod = _mod_behind(record)
            if mod is None and not is_bad:  # a library's chatter
                return
            level = "" if record.levelno == logging.INFO else f"{record.levelname.lower()}: "
            text = f"[{mod or record.name}] {level}{text}"
            with suppress(OSError):
                self._say(text, is_bad)
        stamp = time.strftime("%H:%M:%S", time.localtime(record.created))
        self._write(f"{stamp} {text.rstrip()}".replace("\n", "\n    "), problem is not None)

    def _write(self, text: str, is_vital: bool) -> None:
        if self._size > MOST_CHARACTERS * (2 if is_vital else 1):
            return
        home = os.path.join(os.path.expanduser("~"), "")
        if len(home) > 3:  # it has the player's name in it
            text = text.replace(home, os.path.join("~", ""))
        self._size += len(text)
        if self._size > MOST_CHARACTERS and not is_vital:
            text = "This log is full. Only problems follow."
        if self._early is not None:
            self._early.append(text)
        elif self._file:
            with suppress(OSError, ValueError):
                self._file.write(text + "\n")


def _mod_behind(record: logging.LogRecord) -> str | None:
    """By its logger, or else by the line that logged, as with a plain `logging.info(...)`."""
    top, _, rest = record.name.partition(".")
    if top == MODS and rest:
        return rest.partition(".")[0]
    frames = (frame for frame in callers() if frame.f_code.co_filename == record.pathname)
    return next(map(frame_owner, frames), None)
