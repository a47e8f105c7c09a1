"""What the commands share: finding the game, completing ids, and printing."""

import os
import re
import shlex
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import click

from graftwood.base.problems import GraftwoodError, Problem
from graftwood.toolkit.project import Project, game_here, id_of, is_game
from graftwood.toolkit.shipped import shipped_game

F = TypeVar("F", bound=Callable[..., Any])
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path, resolve_path=True)

fast_option = click.option(
    "--fast", is_flag=True, help="Take one step for each picture, and never wait."
)
screenshot_option = click.option(
    "--screenshot",
    metavar="PNG",
    type=click.Path(dir_okay=False, path_type=Path, resolve_path=True),
    help="Save a picture of the last frame.",
)


def game_option(command: F) -> F:
    return click.option(
        "--game",
        metavar="DIR",
        type=FOLDER,
        default=game_here,
        help="The game's folder, if it is not the current one.",
    )(command)


def game_to_play(folder: Path | None) -> Path:
    """The folder given, or the game here, or else the shipped game."""
    if folder or is_game(game_here()):
        return folder or game_here()
    click.echo(
        "There is no game in this folder, so this is the one that comes with Graftwood.\n"
        "For a copy that you can edit: graftwood new game DIR --template demo"
    )
    return shipped_game()


def complete_id(ctx: click.Context, param: click.Parameter, start: str) -> list[str]:
    try:
        offers = Project(ctx.params.get("game") or game_here()).lineup.offers
    except GraftwoodError:
        return []
    return sorted({name for name in map(id_of, offers) if name and name.startswith(start)})


def say(text: str, err: bool = False) -> None:
    """Print text that may quote a stranger's files, without its terminal escapes."""
    text = "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
    encoding = getattr(sys.stderr if err else sys.stdout, "encoding", None) or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding), err=err)


def short(text: object) -> str:
    """With paths below the current folder made relative to it."""
    here = os.path.join(os.getcwd(), "")
    return str(text).replace(here, "") if Path(here).parent != Path(here) else str(text)


def quoted(word: str) -> str:
    """As it must be typed in this system's shell."""
    if sys.platform != "win32":
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"'


def located(problem: Problem, label: str = "") -> str:
    """`file:line: message`, as editors read it. Further lines are indented."""
    message = problem.message.replace("\n", "\n    ")
    return short(replace(problem, message=label + message, mod=None))


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
