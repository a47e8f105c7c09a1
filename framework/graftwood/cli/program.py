"""The program of an exported game: `run`, for someone with no terminal, and the modder's tools."""

import ctypes
import io
import os
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path

import click

from graftwood import cli
from graftwood.base.problems import GraftwoodError
from graftwood.cli import run
from graftwood.cli.common import say, short
from graftwood.modding.sources.finder import ModFinder
from graftwood.modding.sources.user import title_of, user_folder
from graftwood.timeline.recovery import is_waiting
from graftwood.toolkit.project import game_here
from graftwood.toolkit.start_mark import StartMark
from graftwood.view.dialogs import ask
from graftwood.view.display import NoDisplay

_ABSENT = ("export", "completion")
TOOLS = [name for name in cli.COMMANDS if name not in ("run", *_ABSENT)]
_HELP = """Play this game. Edits to its mods show at once.

F5 saves, F9 loads, and F11 fills the screen. With modder's mode on in the options, F1 inspects and
rewinds, and F6 restarts the scene.
"""
RESUME, WITHOUT, AFRESH = "Resume", "Start without my mods", "Start again"


def main() -> None:
    if multiprocessing := sys.modules.get("multiprocessing"):
        multiprocessing.freeze_support()  # a worker of `sim` goes no further
    has_terminal = _find_terminal()
    name, words = Path(sys.executable).name, sys.argv[1:]
    if words[:2] == ["new", "game"]:
        sys.exit("This program has only its own game. To make another, install Graftwood.")
    if words and words[0] in _ABSENT:
        sys.exit(f'This program has no command "{words[0]}". For that, install Graftwood.')
    if words and words[0] in (*TOOLS, "--version"):
        cli.main(words, name)
    run.command.help = _HELP
    run.command.epilog = f"For modders, it also takes the commands {', '.join(TOOLS)}."
    try:
        with run.command.make_context(name, words[words[:1] == ["run"] :]) as context:
            sys.exit(play(context, game_here()))
    except click.exceptions.Exit as done:
        sys.exit(done.exit_code)
    except click.ClickException as error:
        error.show()
        if not has_terminal:  # such as a file that was dropped on the program
            ask(name, f"{error.format_message()}\nMods go in {game_here() / 'mods'}")
        sys.exit(error.exit_code)


def _find_terminal() -> bool:
    """On Windows the program opens no console, but prints to one that it was started from."""
    has_console = True
    if sys.platform == "win32" and sys.stdout is None:
        has_console = bool(ctypes.windll.kernel32.AttachConsole(-1))
        sys.stdout = open("CONOUT$" if has_console else os.devnull, "w")  # noqa: SIM115
    sys.stderr = sys.stderr or sys.stdout
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    return has_console


def play(context: click.Context, folder: Path) -> int:
    """Do as `run` does, with a dialog after a crash and for a failure. Returns the status."""
    title, flags = title_of(folder), context.params
    home, has_dialogs = user_folder(title), not (flags["headless"] or flags["strict"])
    flags["folder"] = flags["folder"] or folder
    mark = StartMark(home / "recovery", folder)
    if has_dialogs and not flags["resume"]:
        choice = _after_crash(title, folder, is_waiting(home / "recovery", folder), mark.was_left)
        flags["resume"] = choice == RESUME
        flags["no_player_mods"] |= choice == WITHOUT
    try:
        run.command.invoke(context)
    except SystemExit:
        why, details = "its first scene cannot be loaded", ""
    except NoDisplay as error:
        why = "it needs OpenGL 3.3, which this computer does not offer. Update the graphics driver"
        details = f"Found {error}."
    except GraftwoodError as error:
        why, details = error.problem.message.rstrip("."), short(error)
    except Exception as error:
        why, details = f"{type(error).__name__}: {error}"[:300], traceback.format_exc()
        mark.leave()
    else:
        mark.remove()
        return 0
    mark.remove()
    text = f"{title} cannot run: {why}."
    text += _logged(home / "logs", f"{text}\n{details}\n")
    say(f"{details}\n{text}".lstrip(), err=True)
    if has_dialogs:
        ask(title, text)
    return 1


def _after_crash(title: str, folder: Path, can_resume: bool, has_crashed: bool) -> str:
    if not (can_resume or has_crashed):
        return AFRESH
    finder = ModFinder(folder, player_mods=True)
    finder.scan()
    has_mods = any(map(finder.is_players, finder.contents))
    choices = [RESUME] * can_resume + [WITHOUT] * has_mods + [AFRESH]
    if choices == [AFRESH]:
        return AFRESH
    text = f"{title} did not close properly last time."
    text += "\nA mod that you added may be the cause." * has_mods
    pressed = ask(title, text, choices)
    return AFRESH if pressed is None else choices[pressed]


def _logged(logs: Path, text: str) -> str:
    """Add to this run's log, or start one if it did not get that far. Returns where to look."""
    ending = f"_{os.getpid()}.log"
    with suppress(OSError):
        logs.mkdir(parents=True, exist_ok=True)
        fresh = logs / f"{time.strftime('%Y-%m-%d_%H-%M-%S')}{ending}"
        path = max(logs.glob(f"*{ending}"), default=fresh)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text)
        return f"\n\nThe details are in this file:\n{path}"
    return ""
